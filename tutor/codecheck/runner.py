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


_read: dict[tuple[int, ...], None] = {}  # the paths whose value was read, in order


class Node:
    def __init__(self, tree: Any, path: tuple[int, ...] = ()) -> None:
        self._value: float = tree[0]
        self._path = path
        self.children = [Node(child, (*path, at)) for at, child in enumerate(tree[1])]
        self.is_leaf = not self.children

    @property
    def value(self) -> float:
        _read[self._path] = None
        return self._value

    @value.setter
    def value(self, value: float) -> None:
        self._value = value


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
    codes = {n: getattr(f, "__code__", None) for n, f in vars(module).items() if callable(f)}
    return {"defined": {n: c.co_varnames[: c.co_argcount] if c else () for n, c in codes.items()}}


def _call(module: ModuleType, request: dict[str, Any]) -> dict[str, Any]:
    _read.clear()
    value = getattr(module, request["function"])(Node(request["tree"]), *request["rest"])
    if isinstance(value, bool) or not isinstance(value, Real):
        return {"error": f"It returned {value!r:.60}, which is not a number."}
    return {"value": float(value), "read": list(_read)}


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
