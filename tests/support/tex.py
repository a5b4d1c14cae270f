"""Compiling LaTeX, where it is installed."""

import shutil
import subprocess
from pathlib import Path

import pytest

_HAS_PACKAGES = shutil.which("kpsewhich") and all(
    subprocess.run(["kpsewhich", name], capture_output=True).stdout
    for name in ("forest.sty", "standalone.cls", "beamer.cls")
)
needs_tex = pytest.mark.skipif(
    not _HAS_PACKAGES, reason="needs pdflatex with forest, standalone and beamer"
)


def compiled(tex):
    """Compile a document to figure.pdf, and return the log."""
    Path("figure.tex").write_text(tex, encoding="ascii")
    command = ["pdflatex", "-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode"]
    done = subprocess.run([*command, "figure.tex"], capture_output=True)
    assert done.returncode == 0, done.stdout[-2000:]
    return Path("figure.log").read_text("latin-1")
