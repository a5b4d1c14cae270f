"""Each request and reply is a line of JSON. The first request loads the file."""

from __future__ import annotations

import inspect
import json
import os
import re
import sys
import traceback
from contextlib import suppress
from functools import partial
from typing import Any

from . import loading, meter, stand_ins
from .calling import Call, encoded
from .tree_objects import Data, Misplays
from .watching import Mismatch

_MOST_MEMORY = 2 << 30
_RELOADS_WITHIN = 20_000  # steps: a script that builds large tables is loaded only once
_PLAINLY = {
    "TutorNode": "Node", "TutorGame": "Game", "TreeList": "list", "TreeDict": "dict",
    "TreeNumber": "int", "TreeName": "str", "TreeTuple": "tuple",
}  # fmt: skip
_OURS = re.compile("|".join(_PLAINLY))
_STOPS = (
    meter.Overtime, meter.Endless, meter.Waits, stand_ins.Asks, stand_ins.Missing,
    stand_ins.NotWritten, Misplays, Mismatch,
)  # fmt: skip


def _described(error: BaseException, path: str) -> Data:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == path]
    traceback.clear_frames(error.__traceback__)  # gives back runaway memory
    kind, words = type(error).__name__, f"{error!s:.200}"
    if isinstance(error, SyntaxError):
        return {"kind": "SyntaxError", "words": error.msg, "line": error.lineno}
    if not isinstance(error, _STOPS) and _OURS.search(words):
        kind = kind if "NoneType" in words else "Misfit"
        words = _OURS.sub(lambda found: _PLAINLY[found[0]], words)
    if isinstance(error, RecursionError):  # the line where the stack ran out says nothing
        lines = [max(lines, key=lines.count)] if lines else []
    return {"kind": kind, "words": words, "line": lines[-1] if lines else None}


def _constants(names: Data) -> Data:
    """Its plain globals; of a container, only that it is there."""
    return {
        name: value if value is None or type(value) in (bool, int, float, str) else []
        for name, value in names.items()
        if not (name.startswith("__") or isinstance(value, stand_ins.Blank))
    }


def _is_function(thing: object) -> bool:
    return inspect.isroutine(thing) or isinstance(thing, partial)


class _Server:
    def __init__(self) -> None:
        self.path = ""

    def load(self, request: Data) -> Data:
        self.path = request["path"]
        self._script = script = loading.load(self.path, request["source"], request["folder"])
        self._module = self._fresh()
        constants = _constants(vars(self._module))
        return {
            "outline": script.outline,
            "beside": loading.outlines_beside,
            "constants": constants,
            "callables": [name for name in constants if _is_function(vars(self._module)[name])],
            "unset": {n: why for n, why in script.unset.items() if n not in vars(self._module)},
            "absent": script.absent_stars,
            "is_python_2": script.is_python_2,
        }

    def _fresh(self) -> Any:
        stand_ins.is_loading, meter.on_visit = True, None
        meter.start(self._script.steps + meter.STEPS_TO_SET_UP)
        module = self._script.fresh()
        stand_ins.is_loading = False
        return module

    def call(self, request: Data) -> Data:
        module = self._fresh() if self._script.steps < _RELOADS_WITHIN else self._module
        meter.start(request["steps"])
        call, reply, result = Call(module, request), {}, None
        try:
            result = call.make()
            reply["result"] = encoded(result)
        except BaseException as error:
            reply["crash"] = _described(error, self.path)
        return {**reply, **call.observed(result)}


def main() -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)  # for the learner's print and input
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    del sys.path[0]
    meter.install()
    stand_ins.install()
    server = _Server()
    print(json.dumps({"version": sys.version_info[:2]}), file=replies, flush=True)
    for line in requests:
        request, began = json.loads(line), meter.cpu_seconds()
        try:
            reply = (server.load if "source" in request else server.call)(request)
        except BaseException as error:
            reply = {"crash": _described(error, server.path)}
        meter.stop()
        reply.update(steps=meter.used, seconds=meter.cpu_seconds() - began)
        print(json.dumps(reply), file=replies, flush=True)
