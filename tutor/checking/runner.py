"""The child process: it loads a learner's file, and calls its functions on the trees it is sent.

It is run by its path and imports nothing of the tutor. Each request and reply is a line of JSON.
"""

import json
import os
import signal
import sys
import traceback
from contextlib import suppress
from numbers import Real
from types import ModuleType
from typing import Any

MOST_MEMORY = 1 << 30


class Overtime(BaseException):
    """Not an Exception, so that the learner's own `except` does not swallow it."""


class Node:
    __slots__ = ("_path", "_read", "_value", "children", "is_leaf")

    def __init__(self, tree: Any, path: tuple[int, ...], read: dict[tuple[int, ...], None]) -> None:
        self._value, below = tree
        self._path, self._read = path, read
        self.children = [Node(child, (*path, at), read) for at, child in enumerate(below)]
        self.is_leaf = not below

    @property
    def value(self) -> int:
        self._read[self._path] = None
        return int(self._value)


def _overtime(number: int, frame: object) -> None:
    raise Overtime


def _set_alarm(seconds: float) -> None:
    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGALRM, _overtime)
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _load(module: ModuleType, request: dict[str, Any]) -> dict[str, Any]:
    module.__file__ = request["path"]
    sys.path[0] = os.path.dirname(os.path.abspath(request["path"]))
    exec(compile(request["source"], request["path"], "exec"), vars(module))
    return {"defined": [name for name, thing in vars(module).items() if callable(thing)]}


def _call(module: ModuleType, request: dict[str, Any]) -> dict[str, Any]:
    read: dict[tuple[int, ...], None] = {}
    value = getattr(module, request["function"])(Node(request["tree"], (), read), *request["rest"])
    if isinstance(value, bool) or not isinstance(value, Real):
        return {"error": f"It returned {value!r:.60}, which is not a number."}
    return {"value": float(value), "read": list(read)}


def _describe(error: BaseException, path: str) -> dict[str, Any]:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == path]
    traceback.clear_frames(error.__traceback__)  # gives back runaway memory
    if isinstance(error, SyntaxError):
        return {"error": f"It has a syntax error: {error.msg}.", "line": error.lineno}
    words = {
        Overtime: "It did not finish in time: an endless loop?",
        MemoryError: "It ran out of memory.",
        RecursionError: "It recursed without end.",
        NotImplementedError: "It is not written yet.",
    }.get(type(error)) or f"It raised {type(error).__name__}: {error!s:.200}"
    return {"error": words, "line": lines[-1] if lines else None, "kind": type(error).__name__}


def main() -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)  # for the learner's print and input
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))  # in case the tutor itself is killed
    module = sys.modules["checked"] = ModuleType("checked")
    for line in requests:
        request = json.loads(line)
        try:
            _set_alarm(request["seconds"])
            reply = (_load if "source" in request else _call)(module, request)
            _set_alarm(0)
        except BaseException as error:
            _set_alarm(0)
            reply = _describe(error, module.__file__ or "")
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
