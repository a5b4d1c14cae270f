"""Pythons that lack optional modules, UTF-8 mode, and the Windows code against stand-ins."""

import ctypes
import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from tutor.cli.output import _ProgressLine
from tutor.system import hangup
from tutor.system.jobs import Job

OPTIONAL_MODULES = (
    "_lzma _bz2 zlib _zstd _ctypes _ssl _hashlib _sqlite3 _uuid _curses readline _tkinter"
)
HIDE_OPTIONAL_MODULES = (
    f"import sys; sys.modules.update(dict.fromkeys({OPTIONAL_MODULES.split()})); "
)
IMPORT_EVERYTHING = """
import importlib, pkgutil, tutor
for module in pkgutil.walk_packages(tutor.__path__, "tutor."):
    if not module.name.endswith("__main__") and ".harness." not in module.name:
        importlib.import_module(module.name)
"""


def run_python(code, *arguments, env=None):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


def test_every_module_imports_without_the_optional_ones():
    assert run_python(HIDE_OPTIONAL_MODULES + IMPORT_EVERYTHING).stderr == ""


def test_a_file_that_this_python_cannot_decompress_is_reported():
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.writestr("ada.py", "", zipfile.ZIP_LZMA)
        archive.writestr("bob.py", "", zipfile.ZIP_BZIP2)
        archive.writestr("cy.py", "", zipfile.ZIP_DEFLATED)
    done = run_python(HIDE_OPTIONAL_MODULES + "import tutor.__main__", "check", "class.zip")
    assert done.stdout.count("Compression requires the (missing)") == 3


@pytest.mark.slow
def test_a_pdf_names_the_module_that_this_python_lacks():
    code = "import sys; sys.modules['pyexpat'] = None; import tutor.__main__"
    assert "A PDF needs pyexpat" in run_python(code, "export", "tie", "-o", "tie.pdf").stderr


@pytest.mark.skipif(not Path("/proc/self/environ").exists(), reason="needs Linux's /proc")
@pytest.mark.parametrize(
    ("variables", "has_unicode"),
    [
        ({"LC_CTYPE": "C.UTF-8"}, True),
        ({}, False),
        ({"LANG": "C"}, False),
        ({"LC_CTYPE": "C", "LANG": "C.UTF-8"}, False),
    ],
)
def test_only_the_users_own_lc_ctype_counts_in_utf8_mode(variables, has_unicode):
    """UTF-8 mode is the default from Python 3.15."""
    code = "from tutor.system.environment import can_show_unicode; print(can_show_unicode())"
    done = run_python(code, env={"TERM": "xterm", "PYTHONUTF8": "1", **variables})
    assert done.stdout == f"{has_unicode}\n"


def test_progress_is_written_in_the_encoding_of_standard_error(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="utf-16-le")
    with monkeypatch.context() as patch:
        patch.setattr(os, "isatty", lambda descriptor: True)
        patch.setattr(sys, "stderr", console)
        _ProgressLine().show(Job(lambda: None, "Marking"))
    assert "Marking…" in console.buffer.getvalue().decode("utf-16-le")


@pytest.mark.parametrize(("event", "expected"), [(2, ["save", 129]), (6, ["save", 129]), (0, [])])
def test_closing_a_windows_console_saves_first(event, expected, monkeypatch):
    handlers = []
    calls = []
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, add: handlers.append(handler))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    monkeypatch.setattr(hangup, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(hangup, "os", SimpleNamespace(_exit=calls.append))
    hangup.HangUpGuard(save=lambda: calls.append("save")).start(terminal=0)
    assert handlers[0](event) == bool(expected) and calls == expected
