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
from typing import NamedTuple

from tutor.codecheck.harness import protocol
from tutor.codecheck.harness.protocol import JsonObject
from tutor.codecheck.sandbox import confinement
from tutor.codecheck.sandbox.scratch_folder import ScratchFolder
from tutor.system.errors import TutorError, reason
from tutor.system.files import user_path
from tutor.system.jobs import checkpoint
from tutor.system.text import printable

_START_HARNESS = (
    "import sys; sys.path[:] = [sys.argv[1], *filter(None, sys.path)]; "
    "from harness.server import main; main()"
)
_DESCRIBE_PYTHON = (
    "import importlib.util, json, sys; assert sys.version_info >= (3, 8); "
    "print(json.dumps([sys.executable, importlib.util.find_spec('_ctypes') is not None]))"
)
# Python may need these to start and to find its libraries. The child then deletes them.
_STARTUP_VARIABLES = ("HOME", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONUSERBASE", "SYSTEMROOT")
_FIXED_VARIABLES = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8:replace"}
# The child keeps its own time. This is for one that has switched that off, and waits for ever.
_MAX_SECONDS = 120
_POLL_SECONDS = 0.02
_MAX_REPLY_BYTES = 128 << 20


class LearnerProgram(NamedTuple):
    """A learner's main file, with the other files that it may import or read."""

    path: PurePosixPath  # within its submission
    source: str
    other_files: Mapping[PurePosixPath, str] = {}  # the text of each, by its path


class Interpreter(NamedTuple):
    """The Python that runs the programs."""

    path: str = sys.executable
    is_confined: bool = True
    has_ctypes: bool = True  # without which it cannot confine itself

    @staticmethod
    def find(name: str | None) -> "Interpreter":
        """Return the Python with this name or path, or in this environment's folder.

        None means the tutor's own. Raises TutorError unless it is Python 3.8 or later.
        """
        if name is None:
            return Interpreter()
        places = [str(user_path(name) / end) for end in ("bin/python", "Scripts/python.exe", "")]
        executable = next(filter(None, map(shutil.which, [*places, name])), None)
        if not executable:
            raise TutorError(f"--python: there is no program called {printable(name)}.")
        # It may be a script, as pyenv's is, which needs the user's variables to choose a Python.
        command = [os.path.abspath(executable), "-I", "-c", _DESCRIBE_PYTHON]
        try:
            finished = subprocess.run(command, capture_output=True, input=b"", timeout=_MAX_SECONDS)
            path, has_ctypes = json.loads(finished.stdout)
        except OSError as error:
            raise TutorError(f"Cannot run {printable(executable)}: {reason(error)}.") from None
        except (ValueError, TypeError, subprocess.TimeoutExpired):
            raise TutorError(f"{printable(executable)} is not Python 3.8 or later.") from None
        return Interpreter(path, has_ctypes=has_ctypes)

    def why_unconfinable(self) -> str:
        """Return why its programs cannot be confined, or "" if they can."""
        if not self.has_ctypes:
            return "the Python that --python names lacks ctypes"
        return confinement.why_unavailable()


class ProgramProcess:
    """The child process that runs one program. If it dies, the next call starts another.

    Use it in a `with` statement, which makes its scratch folder and removes it.
    """

    def __init__(self, program: LearnerProgram, python: Interpreter) -> None:
        self._program = program
        self._python = python
        self._process: subprocess.Popen[bytes] | None = None
        self._exchanges = ThreadPoolExecutor(1)  # so that a child that is stuck never blocks us
        self.python_version = ""

    def __enter__(self) -> "ProgramProcess":
        program = self._program
        self._scratch = ScratchFolder({**program.other_files, program.path: program.source})
        return self

    def __exit__(self, *error: object) -> None:
        try:
            self._kill()
        finally:
            self._scratch.remove()
            self._exchanges.shutdown(wait=False)

    def load(self) -> JsonObject:
        """Start a process, and run the program's top level in it. Return what it defines."""
        path = self._scratch.path_for(self._program.path)
        self._start(path.parent if path.parent.is_dir() else self._scratch.path)
        reply = self._ask({"path": str(path), "source": self._program.source})
        return self._stop_for_full_disk() if self._scratch.is_overfull(measure_now=True) else reply

    def call(self, request: JsonObject) -> JsonObject:
        """Call one of its functions and return the reply, as `harness/protocol.py` describes."""
        # A restart must not find the folder full, which would pass for a Python that cannot start.
        if self._scratch.is_overfull(measure_now=self._process is None):
            return self._stop_for_full_disk()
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
            self.python_version = ".".join(map(str, greeting["version"]))
            setup: JsonObject = {"scratch": str(self._scratch.path), "folder": str(folder)}
            if rules:
                rules.allow_reading(greeting["libraries"])
                setup["ruleset"] = rules.fileno()
                setup["filter"] = confinement.system_call_filter(self._process.pid).hex()
            if crash := self._ask(setup).get("crash"):
                message = crash.get("message") or "it ended"
                raise TutorError(f"Cannot set up {python} to run a program safely: {message}.")
        except OSError as error:
            raise TutorError(f"Cannot run {python}: {reason(error)}.") from None
        finally:
            if rules:
                rules.close()

    def _spawn(self, descriptors: list[int]) -> "subprocess.Popen[bytes]":
        """Start Python outside the scratch folder, so that nothing in that can run unconfined."""
        variables = {name: os.environ[name] for name in _STARTUP_VARIABLES if name in os.environ}
        harness_parent = Path(__file__).parents[1]
        return subprocess.Popen(
            [self._python.path, "-B", "-c", _START_HARNESS, str(harness_parent)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=harness_parent,
            env=variables | _FIXED_VARIABLES,
            pass_fds=descriptors,
            start_new_session=True,
        )

    def _ask(self, request: JsonObject | None) -> JsonObject:
        """Send the request, if there is one, and return the child's next reply."""
        assert self._process
        exchange = self._exchanges.submit(_exchange, self._process, request)
        deadline = time.monotonic() + _MAX_SECONDS
        while time.monotonic() < deadline:
            checkpoint()
            try:
                return dict(json.loads(exchange.result(_POLL_SECONDS)))
            except TimeoutError:
                if self._scratch.is_overfull():
                    return self._stop_for_full_disk()
            except (ValueError, TypeError, OSError, RecursionError):
                if -self._kill() == getattr(signal, "SIGXCPU", None):
                    return {"crash": {"kind": protocol.OUT_OF_TIME}}
                return {"crash": {"kind": protocol.PROCESS_ENDED}}
        self._kill()
        return {"crash": {"kind": protocol.WAITS_FOREVER}}

    def _stop_for_full_disk(self) -> JsonObject:
        """Kill the child, and return a reply that says that it wrote too much."""
        self._kill()
        return {"crash": {"kind": protocol.DISK_LIMIT_REACHED}}

    def _kill(self) -> int:
        """Kill the child, and return its exit status."""
        process = self._process
        self._process = None
        if process is None:
            return 0
        with suppress(OSError, AttributeError):  # if unconfined, it may have started others
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        self._exchanges.submit(_close_pipes, process)
        return process.wait()


def _exchange(process: "subprocess.Popen[bytes]", request: JsonObject | None) -> bytes:
    """Write the request, if there is one, and block until a line of reply comes."""
    assert process.stdin and process.stdout
    if request is not None:
        process.stdin.write(json.dumps(request).encode() + b"\n")
        process.stdin.flush()
    return process.stdout.readline(_MAX_REPLY_BYTES)


def _close_pipes(process: "subprocess.Popen[bytes]") -> None:
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
