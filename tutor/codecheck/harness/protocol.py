"""The messages between the tutor and the child process. Each is one line of JSON.

The child first greets the tutor with its `version` and `libraries`. It then answers requests:

1. Set up: `scratch` and `folder`, and for confinement `ruleset` and `filter`.
2. Load: `path` and `source`. The reply has the program's syntax tree and its globals.
3. Any number of calls: `function`, `self`, `arguments`, `keywords`, `globals` and `steps`, with a
   `tree` or a board's `cells`, the `format` in which to build that, and perhaps `trace`. The reply
   has the `result`, and what the function was seen to do.

Any reply may have a `crash`, with a `kind`, a `message` and a `line`.

A request describes each argument, global or attribute as a plain value, or as one of these:

    {"expression": "Player.MAX"}    something of the learner's own, evaluated in their module
    {"input": "root"}               the tree or the board, or a part of it
    {"helper": "value"}             a function that answers for the tree, by its member role
    {"instance": {...}}             an object of the learner's class
    {"placeholder": "set"}          an empty container, or a stand-in
"""

from __future__ import annotations

import math
import sys
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Callable, Dict

from . import errors

JsonObject = Dict[str, Any]
Resolver = Callable[[Any], Any]  # turns a request's description of a value into the value

# The kinds of crash that are not one of Python's exceptions or the learner's.
OUT_OF_TIME = errors.StepLimitReached.__name__
ENDLESS_LOOP = errors.LoopNeverEnds.__name__
WAITS_FOREVER = errors.WaitsForever.__name__
INPUT_REQUESTED = errors.InputRequested.__name__
STARTER_NOT_FINISHED = errors.StarterNotFinished.__name__
MODULE_MISSING = errors.ModuleMissing.__name__
MOVE_NOT_OFFERED = errors.MoveNotOffered.__name__
MOVE_OUT_OF_TURN = errors.MoveOutOfTurn.__name__
MEMBER_NOT_OFFERED = errors.MemberNotOffered.__name__
WRONG_TREE_FORMAT = "WrongTreeFormat"  # the search cannot use the tree as it was built
DISK_LIMIT_REACHED = "DiskLimitReached"
PROCESS_ENDED = "ProcessEnded"

_MAX_ITEMS = 12
_MAX_NESTING = 3
_MAX_TEXT_LENGTH = 60


def encode_result(value: Any, nesting: int = _MAX_NESTING) -> Any:
    """Return what a learner's function returned as JSON data, cut down to a small size.

    A part of our tree becomes `{"node": 4}`, with a `number` too if it is a leaf's value. A dict
    or any other object becomes `{"fields": {...}}`.
    """
    node = getattr(value, "__dict__", {}).get("tutor_node")
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value[:_MAX_TEXT_LENGTH]
    if isinstance(value, (Real, Decimal)):
        return _encode_number(value, node)
    if node is not None:
        return {"node": node}
    is_sequence = isinstance(value, (list, tuple)) or type(value).__name__ == "ndarray"
    if nesting and is_sequence:
        return [encode_result(item, nesting - 1) for item in value[:_MAX_ITEMS]]
    fields = value if isinstance(value, dict) else getattr(value, "__dict__", {})
    items = [*fields.items()][:_MAX_ITEMS] if nesting else []
    return {"fields": {str(key): encode_result(item, nesting - 1) for key, item in items}}


def _encode_number(value: Any, node: int | None) -> Any:
    if abs(value) > sys.float_info.max:
        return math.inf if value > 0 else -math.inf
    number = int(value) if isinstance(value, Integral) else float(value)
    return number if node is None else {"number": number, "node": node}
