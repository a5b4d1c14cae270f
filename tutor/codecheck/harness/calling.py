"""One call of a learner's function, as a request describes it.

A request gives each argument, global and attribute as JSON: a plain value, `{"expression": ...}`
for something of the learner's own, or `{"prop": ...}` for a part of the tree or the board.
"""

from __future__ import annotations

import copy
import math
import random
import sys
from collections import defaultdict
from contextlib import nullcontext, suppress
from decimal import Decimal
from numbers import Integral, Real
from types import ModuleType
from typing import Any

from . import meter, stand_ins, watching
from .boards import Board
from .tracing import Tracer
from .tree_data import DataTree
from .tree_objects import Data, Node, ObjectTree

_MOST_ITEMS, _MOST_LEVELS = 12, 3
_seed = random.seed  # the learner's own calls of it do nothing
_SPARE = {"set": set, "tally": lambda: defaultdict(int), "blank": stand_ins.Blank}


def encoded(thing: Any, levels: int = _MOST_LEVELS) -> Any:
    node = getattr(thing, "__dict__", {}).get("tutor_node")
    if thing is None or isinstance(thing, (bool, str)):
        return thing[:60] if isinstance(thing, str) else thing
    if isinstance(thing, (Real, Decimal)):
        exact: Any = thing
        if abs(exact) > sys.float_info.max:
            return math.inf if exact > 0 else -math.inf
        number = int(thing) if isinstance(thing, Integral) else float(thing)
        return number if node is None else {"number": number, "node": node}
    if node is not None:
        return {"node": node}
    if levels and (isinstance(thing, (list, tuple)) or type(thing).__name__ == "ndarray"):
        return [encoded(each, levels - 1) for each in thing[:_MOST_ITEMS]]
    fields = thing if isinstance(thing, dict) else getattr(thing, "__dict__", {})
    items = [*fields.items()][: _MOST_ITEMS if levels else 0]
    return {"fields": {str(key): encoded(each, levels - 1) for key, each in items}}


def _parts_of_the_tree(arguments: Any) -> list[Any]:
    return [
        argument
        for argument in arguments
        if isinstance(argument, (Node, watching.OfNode)) and "tutor_node" in vars(argument)
    ]


def _enter(arguments: Any) -> None:
    for part in _parts_of_the_tree(arguments):
        watching.entered[part.tutor_node] = None


def _node_among(arguments: list[Any]) -> int | None:
    """Return the node that a call with these arguments is about, unless that is in doubt."""
    tagged = _parts_of_the_tree(arguments)
    # A leaf's bare number may be passed as a bound, so it counts only where nothing else does.
    tagged = [a for a in tagged if not isinstance(a, watching.TreeNumber)] or tagged[:1]
    nodes = {argument.tutor_node for argument in tagged}
    return nodes.pop() if len(nodes) == 1 else None


class Call:
    def __init__(self, module: ModuleType, request: Data, path: str) -> None:
        self._names, self._request, form = vars(module), request, request["form"]
        self._props: dict[str, Any] = {}
        watching.looked.clear()
        watching.entered.clear()
        watching.generated.clear()
        self._subject: Any
        if "cells" in request:
            self._subject = Board(request["cells"], form, self._resolve)
        else:
            kind = ObjectTree if form["kind"] == "objects" else DataTree
            self._subject = kind(request["tree"], form, self._resolve)
        self._tracer = None
        if request.get("trace"):
            place_of = self._subject.cells_among if "cells" in request else _node_among
            self._tracer = Tracer(path, place_of, encoded)

    def _resolve(self, given: Any) -> Any:
        if not isinstance(given, dict) or not given:
            return copy.copy(given)
        if "expression" in given:
            return eval(given["expression"], self._names)
        if "spare" in given:
            return _SPARE[given["spare"]]()  # type: ignore[operator]
        if "instance" in given:
            return self._instance(**given["instance"])
        if "helper" in given:
            return self._subject.helper(given["helper"])
        if (prop := given["prop"]) == "board":
            return self._subject.board
        if prop not in self._props:
            is_root = prop == "root"
            self._props[prop] = self._subject.node(0) if is_root else getattr(self._subject, prop)()
        return self._props[prop]

    def _set(self, names: dict[str, Any], wanted: Data) -> None:
        for name, given in wanted.items():
            is_board = given == {"prop": "board"}
            names[name] = (
                self._subject.move_into(names.get(name)) if is_board else self._resolve(given)
            )

    def _instance(self, owner: str, making: Data, attributes: Data) -> Any:
        """Its constructor may ask for input or start the game: what it has set by then stays."""
        kind = self._names[owner]
        kind.__abstractmethods__ = frozenset()
        instance, limit = object.__new__(kind), meter.limit
        given = {name: self._resolve(each) for name, each in making.items()}
        stand_ins.is_loading, meter.on_visit = True, meter.refuse_to_search
        meter.limit = meter.used + meter.STEPS_TO_SET_UP
        with suppress(BaseException):
            instance.__init__(**given)
        stand_ins.is_loading, meter.on_visit, meter.limit = False, None, limit
        self._set(vars(instance), attributes)
        return instance

    def make(self) -> Any:
        request, subject = self._request, self._subject
        self._set(self._names, request["globals"])
        name, owner = request["function"], request["self"]
        function = getattr(self._resolve(owner), name) if owner else self._names[name]
        given = [self._resolve(each) for each in request["arguments"]]
        named = {key: self._resolve(each) for key, each in request["keywords"].items()}
        _seed(0)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(0)
        watching.looked.clear()
        meter.on_visit = subject.on_visit if isinstance(subject, Board) else _enter
        try:
            with self._tracer or nullcontext():
                result = function(*given, **named)
        except SystemExit:  # a game may end itself once its move wins
            if not isinstance(subject, Board):
                raise
            result = None
        if result is None and isinstance(subject, ObjectTree):
            return subject.stored_value()
        return result

    def observed(self, result: Any) -> Data:
        """Return what the function was seen to do, whether or not it returned."""
        subject = self._subject
        seen: Data = {"calls": self._tracer.calls} if self._tracer else {}
        if isinstance(subject, Board):
            boards = [subject.cells_of(each) for each in (result, subject.board)]
            return {**seen, "seen": [*subject.seen], "after": next(filter(None, boards), "")}
        seen["looked"] = [*watching.looked]
        seen["entered"] = [*watching.entered]
        seen["generated"] = [*watching.generated]
        return seen
