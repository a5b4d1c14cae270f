"""The child's main loop, which answers the requests that `protocol.py` describes."""

from __future__ import annotations

import errno
import inspect
import json
import os
import re
import sys
import traceback
from functools import partial
from types import ModuleType

from . import confine, loading, protocol, stand_ins, step_meter
from .calling import FunctionCall
from .errors import CallNotUnderstood, Interruption, MemberNotOffered, ModuleMissing
from .protocol import JsonObject, encode_result

_MAX_STEPS_TO_RELOAD = 20_000  # a script that builds large tables is loaded only once
# What the harness's own types are called in an error that a learner reads.
_FAMILIAR_TYPE_NAMES = {
    "TutorNode": "Node",
    "TutorGame": "Game",
    "TreeList": "list",
    "TreeDict": "dict",
    "TreeNumber": "int",
    "TreeName": "str",
    "TreeTuple": "tuple",
}
_HARNESS_TYPE_NAME = re.compile("|".join(_FAMILIAR_TYPE_NAMES))


def _describe_crash(error: BaseException, path: str) -> JsonObject:
    """Return an exception as a reply's `crash`. Its line is the last one in the file at `path`."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == path]
    traceback.clear_frames(error.__traceback__)  # gives back runaway memory
    if isinstance(error, SyntaxError):
        return {"kind": "SyntaxError", "message": error.msg, "line": error.lineno}
    if isinstance(error, RecursionError) and lines:
        lines = [max(lines, key=lines.count)]  # the line where the stack ran out says nothing
    kind, message = _kind_and_message(error, path)
    crash: JsonObject = {"kind": kind, "message": message, "line": lines[-1] if lines else None}
    if isinstance(error, ModuleMissing):
        crash["is_module_installed"] = error.failure.is_installed
    return crash


def _kind_and_message(error: BaseException, path: str) -> tuple[str, str]:
    """Return an exception's kind, and its message without the harness's own paths and types."""
    kind = type(error).__name__
    message = f"{error!s:.200}"
    if isinstance(error, CallNotUnderstood):
        return protocol.WRONG_TREE_FORMAT, message
    if isinstance(error, OSError):
        kind = protocol.DISK_LIMIT_REACHED if error.errno == errno.EFBIG else "OSError"
        message = message.replace(os.path.join(os.path.dirname(path), ""), "")
    is_from_harness = isinstance(error, (Interruption, MemberNotOffered))
    if not is_from_harness and _HARNESS_TYPE_NAME.search(message):
        if "NoneType" not in message:
            kind = protocol.WRONG_TREE_FORMAT
        message = _HARNESS_TYPE_NAME.sub(lambda match: _FAMILIAR_TYPE_NAMES[match[0]], message)
    if kind == "TypeError" and "ObjectTree" in message:
        return protocol.WRONG_TREE_FORMAT, "it calls a node's method with unexpected arguments"
    return kind, message


def _summarize_globals(namespace: JsonObject) -> JsonObject:
    """Return a module's globals as JSON data. Anything but a plain value is given as `[]`."""
    return {
        name: value if value is None or type(value) in (bool, int, float, str) else []
        for name, value in namespace.items()
        if not (name.startswith("__") or isinstance(value, stand_ins.StandIn))
    }


def _is_function(value: object) -> bool:
    return inspect.isroutine(value) or isinstance(value, partial)


class _Server:
    """Holds the loaded program between requests."""

    def __init__(self) -> None:
        self.path = ""

    def answer(self, request: JsonObject) -> JsonObject:
        if "scratch" in request:
            confine.limit_resources(request["scratch"], request["folder"])
            if "ruleset" in request:
                confine.confine(request["ruleset"], bytes.fromhex(request["filter"]))
            return {}
        return self._load(request) if "source" in request else self._call(request)

    def _load(self, request: JsonObject) -> JsonObject:
        self.path = request["path"]
        self._program = loading.load_program(self.path, request["source"])
        self._module = self._reload()
        namespace = vars(self._module)
        constants = _summarize_globals(namespace)
        reasons = self._program.unset_reasons
        return {
            "syntax_tree": self._program.syntax_tree,
            "imported_syntax_trees": loading.imported_syntax_trees,
            "constants": constants,
            "callables": [name for name in constants if _is_function(namespace[name])],
            "unset_reasons": {name: reasons[name] for name in reasons if name not in namespace},
            "failed_star_imports": self._program.failed_star_imports,
            "is_python_2": self._program.is_python_2,
        }

    def _reload(self) -> ModuleType:
        stand_ins.is_loading = True
        step_meter.on_visit = None
        step_meter.start(self._program.steps_to_load + step_meter.STEPS_TO_SET_UP)
        module = self._program.reload()
        stand_ins.is_loading = False
        return module

    def _call(self, request: JsonObject) -> JsonObject:
        is_quick_to_reload = self._program.steps_to_load < _MAX_STEPS_TO_RELOAD
        module = self._reload() if is_quick_to_reload else self._module
        step_meter.start(request["steps"])
        call = FunctionCall(module, request, self.path)
        reply: JsonObject = {}
        result = None
        try:
            result = call.run()
            reply["result"] = encode_result(result)
            reply["is_tuple"] = isinstance(result, tuple)
        except BaseException as error:
            reply["crash"] = _describe_crash(error, self.path)
        return {**reply, **call.observations(result)}


def main() -> None:
    """Answer requests from standard input until it closes."""
    requests = os.fdopen(os.dup(0))
    replies = os.fdopen(os.dup(1), "w")
    null_device = os.open(os.devnull, os.O_RDWR)  # for the learner's print and input
    os.dup2(null_device, 0)
    os.dup2(null_device, 1)
    del sys.path[0]  # the folder that holds the harness
    step_meter.install_clock()
    stand_ins.install()
    server = _Server()
    greeting = {"version": sys.version_info[:2], "libraries": confine.library_folders()}
    print(json.dumps(greeting), file=replies, flush=True)
    for line in requests:
        request = json.loads(line)
        started = step_meter.cpu_seconds()
        try:
            reply = server.answer(request)
        except BaseException as error:
            reply = {"crash": _describe_crash(error, server.path)}
        step_meter.stop()
        reply.update(steps=step_meter.used, seconds=step_meter.cpu_seconds() - started)
        print(json.dumps(reply), file=replies, flush=True)
