"""A learner's file, running in a child process that can be stopped. It is no sandbox."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from tutor.codecheck.cases import Case

_LOAD_SECONDS, _CALL_SECONDS, _ALL_SECONDS = 4.0, 2.0, 7.5
_GRACE = 0.5  # for the child to report its own overtime, with the line


class Run(NamedTuple):
    value: float = 0
    read: tuple[tuple[int, ...], ...] = ()  # the paths whose value it read, in order
    error: str = ""
    line: int | None = None
    kind: str = ""  # of the exception


class Candidate:
    def __init__(self) -> None:
        self.deadline = time.monotonic() + _ALL_SECONDS
        self._process = subprocess.Popen(
            [sys.executable, "-B", str(Path(__file__).with_name("runner.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._last_words: dict[str, Any] | None = None
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> "Candidate":
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(OSError, AttributeError):  # with anything that it has started
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def _listen(self) -> None:
        for line in self._process.stdout or ():
            self._replies.put(line)
        self._replies.put(b"")

    @property
    def is_spent(self) -> bool:
        """Whether another call would be futile, or slow."""
        return self._last_words is not None or time.monotonic() > self.deadline - 1

    def _ask(self, seconds: float, **request: Any) -> dict[str, Any]:
        if self._last_words:
            return self._last_words
        seconds = max(0.01, min(seconds, self.deadline - time.monotonic()))
        try:
            assert self._process.stdin is not None
            self._process.stdin.write(json.dumps({**request, "seconds": seconds}).encode() + b"\n")
            self._process.stdin.flush()
            reply = dict(json.loads(self._replies.get(timeout=seconds + _GRACE)))
        except Empty:
            reply = {"error": "It did not finish in time: an endless loop?", "kind": "Overtime"}
        except (OSError, ValueError, TypeError):
            reply = {"error": "It ended the whole process.", "kind": "Exit"}
        if reply.get("kind") in ("Overtime", "MemoryError", "Exit"):
            self._last_words = reply
        return reply

    def load(self, path: str, source: str) -> dict[str, list[str]] | Run:
        """The file's functions with their parameters, or how loading it failed."""
        reply = self._ask(_LOAD_SECONDS, path=path, source=source)
        return dict(reply["defined"]) if "defined" in reply else Run(**reply)

    def call(self, function: str, case: Case, takes_window: bool) -> Run:
        window = case.window if takes_window else ()
        rest = [case.depth, *window, case.maximizing]
        run = Run(**self._ask(_CALL_SECONDS, function=function, tree=case.shape, rest=rest))
        return run._replace(read=tuple(map(tuple, run.read)))
