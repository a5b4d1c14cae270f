"""Making one call of a learner's function, as a request describes it (see `protocol.py`)."""

from __future__ import annotations

import copy
import random
import sys
from collections import defaultdict
from contextlib import nullcontext, suppress
from types import ModuleType
from typing import Any, Callable

from . import read_tracking, stand_ins, step_meter
from .boards import LearnerBoard
from .protocol import JsonObject
from .tracing import CallTracer
from .tree_data import DataTree
from .tree_objects import NodeObject, ObjectTree

_seed_random = random.seed  # kept, because `stand_ins` replaces it with one that does nothing
_PLACEHOLDERS: dict[str, Callable[[], Any]] = {
    "set": set,
    "counter": lambda: defaultdict(int),
    "stand_in": stand_ins.StandIn,
}


def _tree_parts_among(arguments: Any) -> list[Any]:
    """Return the arguments that know which node of our tree they stand for."""
    return [
        argument
        for argument in arguments
        if isinstance(argument, (NodeObject, read_tracking.Tagged))
        and "tutor_node" in vars(argument)
    ]


def _record_entered_nodes(arguments: Any) -> None:
    for part in _tree_parts_among(arguments):
        read_tracking.entered[part.tutor_node] = None


def _node_among(arguments: list[Any]) -> int | None:
    """Return the node that a call with these arguments is about, unless that is in doubt."""
    parts = _tree_parts_among(arguments)
    # A leaf's bare number may be passed as a bound, so it counts only where nothing else does.
    non_numbers = [part for part in parts if not isinstance(part, read_tracking.TreeNumber)]
    nodes = {part.tutor_node for part in non_numbers or parts[:1]}
    return nodes.pop() if len(nodes) == 1 else None


class FunctionCall:
    """One call of a learner's function, on a tree or a board that is built for it."""

    def __init__(self, module: ModuleType, request: JsonObject, path: str) -> None:
        self._globals = vars(module)
        self._request = request
        self._built_inputs: dict[str, Any] = {}
        read_tracking.reset()
        input_format = request["format"]
        self._input: Any
        if "cells" in request:
            self._input = LearnerBoard(request["cells"], input_format, self._resolve)
        elif input_format["kind"] == "objects":
            self._input = ObjectTree(request["tree"], input_format, self._resolve)
        else:
            self._input = DataTree(request["tree"], input_format, self._resolve)
        self._tracer = None
        if request.get("trace"):
            position_of = self._input.cells_among if "cells" in request else _node_among
            self._tracer = CallTracer(path, position_of)

    def _resolve(self, description: Any) -> Any:
        """Return the value that a request describes."""
        if not isinstance(description, dict) or not description:
            return copy.copy(description)
        if "expression" in description:
            return eval(description["expression"], self._globals)
        if "placeholder" in description:
            return _PLACEHOLDERS[description["placeholder"]]()
        if "instance" in description:
            return self._construct(**description["instance"])
        if "helper" in description:
            return self._input.helper_function(description["helper"])
        name = description["input"]
        if name == "board":
            return self._input.board
        if name not in self._built_inputs:
            self._built_inputs[name] = self._input.build(name)
        return self._built_inputs[name]

    def _assign(self, namespace: dict[str, Any], descriptions: JsonObject) -> None:
        """Set globals or attributes to the values that a request describes."""
        for name, description in descriptions.items():
            if description == {"input": "board"}:
                namespace[name] = self._input.copy_into(namespace.get(name))
            else:
                namespace[name] = self._resolve(description)

    def _construct(self, class_name: str, arguments: JsonObject, attributes: JsonObject) -> Any:
        """Return an object of the learner's class, with these attributes set on it.

        Its constructor may ask for input or start the game. It is then stopped, and what it has
        set so far stays.
        """
        learner_class = self._globals[class_name]
        learner_class.__abstractmethods__ = frozenset()
        instance = object.__new__(learner_class)
        call_limit = step_meter.limit
        keywords = {name: self._resolve(argument) for name, argument in arguments.items()}
        stand_ins.is_loading = True
        step_meter.on_visit = step_meter.refuse_to_search
        step_meter.limit = step_meter.used + step_meter.STEPS_TO_SET_UP
        with suppress(BaseException):
            instance.__init__(**keywords)
        stand_ins.is_loading = False
        step_meter.on_visit = None
        step_meter.limit = call_limit
        self._assign(vars(instance), attributes)
        return instance

    def run(self) -> Any:
        """Call the function and return its result. Whatever it raises is passed on."""
        request = self._request
        self._assign(self._globals, request["globals"])
        if request["self"]:
            function = getattr(self._resolve(request["self"]), request["function"])
        else:
            function = self._globals[request["function"]]
        arguments = [self._resolve(argument) for argument in request["arguments"]]
        keywords = {name: self._resolve(value) for name, value in request["keywords"].items()}
        _seed_random(0)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(0)
        read_tracking.read.clear()  # a constructor may have looked at the tree
        is_board = isinstance(self._input, LearnerBoard)
        step_meter.on_visit = self._input.record_visit if is_board else _record_entered_nodes
        try:
            with self._tracer or nullcontext():
                result = function(*arguments, **keywords)
        except SystemExit:  # a game may end itself once its move wins
            if not is_board:
                raise
            result = None
        if result is None and isinstance(self._input, ObjectTree):
            return self._input.value_stored_in_root()
        return result

    def observations(self, result: Any) -> JsonObject:
        """Return what the function was seen to do, whether or not it returned."""
        observed: JsonObject = {"calls": self._tracer.calls} if self._tracer else {}
        if isinstance(self._input, LearnerBoard):
            returned_board = self._input.read_cells(result)
            shared_board = self._input.read_cells(self._input.board)
            observed["visited"] = [*self._input.visited]
            observed["board_after"] = returned_board or shared_board
        else:
            observed["read"] = [*read_tracking.read]
            observed["entered"] = [*read_tracking.entered]
            observed["generated"] = [*read_tracking.generated]
        return observed
