"""Each request and reply is a line of JSON. The first request sets the process up, the second
loads the file, and each later one calls a function."""

from __future__ import annotations

import errno
import inspect
import json
import os
import re
import sys
import traceback
from functools import partial
from typing import Any

from . import confine, loading, meter, stand_ins
from .calling import Call, encoded
from .tree_objects import Data, Misplays
from .watching import Mismatch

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
    if isinstance(error, OSError):
        kind = "Overfull" if error.errno == errno.EFBIG else "OSError"
        words = words.replace(os.path.join(os.path.dirname(path), ""), "")
    if not isinstance(error, _STOPS) and _OURS.search(words):
        kind = kind if "NoneType" in words else "Misfit"
        words = _OURS.sub(lambda found: _PLAINLY[found[0]], words)
    if kind == "TypeError" and "ObjectTree" in words:  # one of our methods, called in its own way
        kind, words = "Misfit", "it gives a method other arguments than ours takes"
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

    def answer(self, request: Data) -> Data:
        if "scratch" in request:
            confine.settle_in(request["scratch"], request["folder"])
            if "ruleset" in request:
                confine.confine(request["ruleset"], bytes.fromhex(request["filter"]))
            return {}
        return self.load(request) if "source" in request else self.call(request)

    def load(self, request: Data) -> Data:
        self.path = request["path"]
        self._script = script = loading.load(self.path, request["source"])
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
        call, reply, result = Call(module, request, self.path), {}, None
        try:
            result = call.make()
            reply["result"] = encoded(result)
            reply["is_tuple"] = isinstance(result, tuple)
        except BaseException as error:
            reply["crash"] = _described(error, self.path)
        return {**reply, **call.observed(result)}


def main() -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)  # for the learner's print and input
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    del sys.path[0]
    meter.install()
    stand_ins.install()
    server = _Server()
    greeting = {"version": sys.version_info[:2], "libraries": confine.library_folders()}
    print(json.dumps(greeting), file=replies, flush=True)
    for line in requests:
        request, began = json.loads(line), meter.cpu_seconds()
        try:
            reply = server.answer(request)
        except BaseException as error:
            reply = {"crash": _described(error, server.path)}
        meter.stop()
        reply.update(steps=meter.used, seconds=meter.cpu_seconds() - began)
        print(json.dumps(reply), file=replies, flush=True)
