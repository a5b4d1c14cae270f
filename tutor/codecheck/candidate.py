"""A learner's file, running in a child process that can be stopped. It is no sandbox."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from tutor.system.errors import TutorError, reason
from tutor.system.files import user_path
from tutor.system.jobs import checkpoint
from tutor.system.text import printable

Data = dict[str, Any]

_START = (
    "import sys; sys.path[:] = [sys.argv[1], *filter(None, sys.path)]; "
    "from harness.main import main; main()"
)
_SETTLED = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace", "OPENBLAS_NUM_THREADS": "1"}
# The child keeps its own time. This is for one that has switched that off, and waits for ever.
_POLL, _MOST_POLLS = 0.1, 1_200


class Program(NamedTuple):
    path: str
    source: str
    python: str = sys.executable
    cwd: Path | None = None


def interpreter(name: str | None) -> str:
    """From a program's name or path, or from an environment's folder."""
    if name is None:
        return sys.executable
    places = (user_path(name) / each for each in ("bin/python", "Scripts/python.exe", ""))
    if not (found := next(filter(None, map(shutil.which, (*map(str, places), name))), None)):
        raise TutorError(f"--python: there is no program called {printable(name)}.")
    with Candidate(Program("", "", os.path.abspath(found))) as trial:
        trial.start()
    return os.path.abspath(found)


class Candidate:
    """If the process dies, the next call starts another."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self.version = ""  # of its Python

    def __enter__(self) -> "Candidate":
        return self

    def __exit__(self, *error: object) -> None:
        self._end()

    def _end(self) -> int:
        process, self._process = self._process, None
        if process is None:
            return 0
        with suppress(OSError, AttributeError):  # with anything that it has started
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        with suppress(OSError):
            process.stdin.close() if process.stdin else None
        return process.wait()

    def start(self) -> None:
        python = self._program.python
        try:
            self._process = subprocess.Popen(
                [python, "-B", "-c", _START, str(Path(__file__).parent)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self._program.cwd,
                env={**os.environ, **_SETTLED},
                start_new_session=True,
            )
        except OSError as error:
            raise TutorError(f"Cannot run {printable(python)}: {reason(error)}.") from None
        self._replies = SimpleQueue()
        threading.Thread(target=_listen, args=(self._process, self._replies), daemon=True).start()
        if not (version := self._reply().get("version")):
            raise TutorError(f"{printable(python)} is not Python 3.8 or later.")
        self.version = ".".join(map(str, version))

    def _reply(self) -> Data:
        kind = "Waits"
        for _ in range(_MOST_POLLS):
            checkpoint()
            try:
                return dict(json.loads(self._replies.get(timeout=_POLL)))
            except Empty:
                continue
            except (ValueError, TypeError):
                kind = "Exit"
                break
        is_overtime = -self._end() == getattr(signal, "SIGXCPU", None)
        return {"crash": {"kind": "Overtime" if is_overtime else kind}, "is_last": True}

    def _ask(self, request: Data) -> Data:
        assert self._process and self._process.stdin
        with suppress(OSError):  # then there is no reply either
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
        return self._reply()

    def load(self) -> Data:
        self.start()
        path = os.path.abspath(self._program.path)
        return self._ask(
            {"path": path, "source": self._program.source, "folder": os.path.dirname(path)}
        )

    def call(self, request: Data) -> Data:
        if self._process is None and "crash" in (loaded := self.load()):
            return loaded
        return self._ask(request)


def _listen(process: subprocess.Popen[bytes], replies: SimpleQueue[bytes]) -> None:
    assert process.stdout
    with process.stdout as lines:
        for line in lines:
            replies.put(line)
    replies.put(b"")
