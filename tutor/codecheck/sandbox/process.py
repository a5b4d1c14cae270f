"""A learner's program, running in a child process that is confined and can be stopped."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from tutor.codecheck.sandbox import confinement
from tutor.codecheck.sandbox.scratch_folder import ScratchFolder
from tutor.system.errors import TutorError, reason
from tutor.system.files import user_path
from tutor.system.jobs import checkpoint
from tutor.system.text import printable

Data = dict[str, Any]

_START = (
    "import sys; sys.path[:] = [sys.argv[1], *filter(None, sys.path)]; "
    "from harness.main import main; main()"
)
_DESCRIBE = (
    "import importlib.util, json, sys; assert sys.version_info >= (3, 8); "
    "print(json.dumps([sys.executable, importlib.util.find_spec('_ctypes') is not None]))"
)
# Python may need these to start and to find its libraries. The child then deletes them.
_NEEDED_TO_START = ("HOME", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONUSERBASE", "SYSTEMROOT")
_FIXED_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8:replace"}
# The child keeps its own time. This is for one that has switched that off, and waits for ever.
_MOST_SECONDS, _POLL_SECONDS = 120, 0.02
_MOST_REPLY_BYTES = 128 << 20


class Program(NamedTuple):
    path: PurePosixPath  # within its submission
    source: str
    beside: Mapping[PurePosixPath, str] = {}  # the text of the submission's other files


class Interpreter(NamedTuple):
    """The Python that runs the programs."""

    path: str = sys.executable
    is_confined: bool = True
    has_ctypes: bool = True  # without which it cannot confine itself

    @staticmethod
    def named(name: str | None) -> "Interpreter":
        """Find it from a program's name or path, or from an environment's folder."""
        if name is None:
            return Interpreter()
        places = [str(user_path(name) / end) for end in ("bin/python", "Scripts/python.exe", "")]
        if not (found := next(filter(None, map(shutil.which, [*places, name])), None)):
            raise TutorError(f"--python: there is no program called {printable(name)}.")
        # It may be a script, as pyenv's is, which needs the user's variables to choose a Python.
        command = [os.path.abspath(found), "-I", "-c", _DESCRIBE]
        try:
            done = subprocess.run(command, capture_output=True, input=b"", timeout=_MOST_SECONDS)
            path, has_ctypes = json.loads(done.stdout)
        except OSError as error:
            raise TutorError(f"Cannot run {printable(found)}: {reason(error)}.") from None
        except (ValueError, TypeError, subprocess.TimeoutExpired):
            raise TutorError(f"{printable(found)} is not Python 3.8 or later.") from None
        return Interpreter(path, has_ctypes=has_ctypes)

    def why_unconfinable(self) -> str:
        """Return why its programs cannot be confined, or "" if they can."""
        if not self.has_ctypes:
            return "the Python that --python names lacks ctypes"
        return confinement.why_unavailable()


class Candidate:
    """Use it in a `with` statement. If the process dies, the next call starts another."""

    def __init__(self, program: Program, python: Interpreter) -> None:
        self._program, self._python = program, python
        self._process: subprocess.Popen[bytes] | None = None
        self._exchanges = ThreadPoolExecutor(1)  # so that a child that is stuck never blocks us
        self.version = ""  # of its Python

    def __enter__(self) -> "Candidate":
        program = self._program
        self._scratch = ScratchFolder({**program.beside, program.path: program.source})
        return self

    def __exit__(self, *error: object) -> None:
        try:
            self._end()
        finally:
            self._scratch.remove()
            self._exchanges.shutdown(wait=False)

    def load(self) -> Data:
        """Start a process, and run the program's top level in it. Return what it defines."""
        path = self._scratch.place_of(self._program.path)
        self._start(path.parent if path.parent.is_dir() else self._scratch.path)
        reply = self._ask({"path": str(path), "source": self._program.source})
        return self._overfull() if self._scratch.is_overfull(look_now=True) else reply

    def call(self, request: Data) -> Data:
        """Call one of its functions, as `harness/calling.py` describes."""
        # A restart must not find the folder full, which would pass for a Python that cannot start.
        if self._scratch.is_overfull(look_now=self._process is None):
            return self._overfull()
        if self._process is None and "crash" in (loaded := self.load()):
            return loaded
        return self._ask(request)

    def _start(self, folder: Path) -> None:
        """Start the child and have it confine itself. Raises TutorError if either fails."""
        python = printable(self._python.path)
        rules = None
        try:
            if self._python.is_confined:
                rules = confinement.FileRules(self._scratch.path)
            self._process = self._spawn([rules.fileno()] if rules else [])
            greeting = self._ask(None)
            if "version" not in greeting:
                raise TutorError(f"Cannot run {python}: it ended as soon as it began.")
            self.version = ".".join(map(str, greeting["version"]))
            setup: Data = {"scratch": str(self._scratch.path), "folder": str(folder)}
            if rules:
                rules.allow_reading(greeting["libraries"])
                setup["ruleset"] = rules.fileno()
                setup["filter"] = confinement.system_call_filter(self._process.pid).hex()
            if crash := self._ask(setup).get("crash"):
                words = crash.get("words") or "it ended"
                raise TutorError(f"Cannot set up {python} to run a program safely: {words}.")
        except OSError as error:
            raise TutorError(f"Cannot run {python}: {reason(error)}.") from None
        finally:
            if rules:
                rules.close()

    def _spawn(self, descriptors: list[int]) -> "subprocess.Popen[bytes]":
        """Python starts outside the scratch folder, so nothing in it can run unconfined."""
        variables = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
        package = Path(__file__).parents[1]
        return subprocess.Popen(
            [self._python.path, "-B", "-c", _START, str(package)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=package,
            env=variables | _FIXED_SETTINGS,
            pass_fds=descriptors,
            start_new_session=True,
        )

    def _ask(self, request: Data | None) -> Data:
        """Send the request, if there is one, and return the child's next reply."""
        assert self._process
        exchange = self._exchanges.submit(_exchange, self._process, request)
        deadline = time.monotonic() + _MOST_SECONDS
        while time.monotonic() < deadline:
            checkpoint()
            try:
                return dict(json.loads(exchange.result(_POLL_SECONDS)))
            except TimeoutError:
                if self._scratch.is_overfull():
                    return self._overfull()
            except (ValueError, TypeError, OSError, RecursionError):
                is_overtime = -self._end() == getattr(signal, "SIGXCPU", None)
                return {"crash": {"kind": "Overtime" if is_overtime else "Exit"}}
        self._end()
        return {"crash": {"kind": "Waits"}}

    def _overfull(self) -> Data:
        self._end()
        return {"crash": {"kind": "Overfull"}}

    def _end(self) -> int:
        """Kill the child, and return its exit status."""
        process, self._process = self._process, None
        if process is None:
            return 0
        with suppress(OSError, AttributeError):  # if unconfined, it may have started others
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        self._exchanges.submit(_close_pipes, process)
        return process.wait()


def _exchange(process: "subprocess.Popen[bytes]", request: Data | None) -> bytes:
    assert process.stdin and process.stdout
    if request is not None:
        process.stdin.write(json.dumps(request).encode() + b"\n")
        process.stdin.flush()
    return process.stdout.readline(_MOST_REPLY_BYTES)


def _close_pipes(process: "subprocess.Popen[bytes]") -> None:
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
