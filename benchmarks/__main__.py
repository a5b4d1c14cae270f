"""python -m benchmarks [NAME...] prints the tables in docs/performance.md. It needs Linux."""

import os
import sys
from contextlib import chdir
from importlib import import_module
from tempfile import TemporaryDirectory

NAMES = (
    "stepping",
    "wire",
    "reading",
    "letters",
    "exporting",
    "games",
    "mcts",
    "classroom",
    "lab",
    "diagnosis",
    "course",
    "checking",
)

modules = [import_module(f"benchmarks.{name}") for name in sys.argv[1:] or NAMES]
with TemporaryDirectory() as folder, chdir(folder):
    os.environ.update(XDG_STATE_HOME=folder, TERM="xterm-256color", LC_ALL="C.UTF-8")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for module in modules:
        module.main()
