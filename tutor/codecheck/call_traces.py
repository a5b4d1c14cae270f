"""What each call of a learner's search returned, and the first of them that was wrong."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from tutor.codecheck.harness.protocol import JsonObject
from tutor.core.values import INF, Value

_Window = tuple[Value, Value]
_OPEN_WINDOW: _Window = (-INF, INF)


def is_close(given: float | None, true_value: Value) -> bool:
    """Return whether a program's number is this value, allowing for floating-point error."""
    return given is not None and math.isclose(given, true_value, abs_tol=1e-9)


class TracedCall(NamedTuple):
    """One call, as `harness/tracing.py` records it."""

    function: str
    caller: int | None  # its index among the calls
    position: Any  # its node or its board
    result: Any = ...  # the Ellipsis if it did not return
    line: int | None = None  # that returned

    @property
    def has_returned(self) -> bool:
        return self.result is not ...

    @property
    def return_location(self) -> str:
        """The line that returned, or the function's name if that line is in another file."""
        return f"line {self.line}" if self.line else self.function


def traced_calls(reply: JsonObject) -> list[TracedCall]:
    """Return the calls that the child recorded for a request with `trace`."""
    return [TracedCall(**call) for call in reply.get("calls", ())]


class PositionOracle(NamedTuple):
    """The truth about the nodes of a tree, or about tic-tac-toe boards."""

    is_position: Callable[[Any], bool]
    is_child: Callable[[Any, Any], bool]  # whether the first is a child of the second
    value: Callable[[Any], Value]  # from MAX's side
    player_sign: Callable[[Any], int]  # 1 for MAX, -1 for MIN and 0 for chance


def true_windows(
    calls: Sequence[TracedCall], oracle: PositionOracle
) -> Iterator[tuple[int, _Window]]:
    """Yield each call's index, and the narrowest α and β that it could rightly have been given.

    They follow the program's own order of moves. A call is left out, with all below it, if it is
    neither about its caller's position nor about a child of that.
    """
    windows: dict[int, _Window] = {}  # each call's, as its children so far have narrowed it
    for index, call in enumerate(calls):
        if not oracle.is_position(call.position):
            continue
        if call.caller is None:
            window = _OPEN_WINDOW
        elif call.caller not in windows:
            continue
        elif (parent := calls[call.caller].position) == call.position:
            window = windows[call.caller]
        elif oracle.is_child(call.position, parent):
            window = windows[call.caller]
            alpha, beta = window
            if oracle.player_sign(parent) > 0:
                windows[call.caller] = max(alpha, oracle.value(call.position)), beta
            elif oracle.player_sign(parent) < 0:
                windows[call.caller] = alpha, min(beta, oracle.value(call.position))
            else:
                window = _OPEN_WINDOW
        else:
            continue
        windows[index] = window
        yield index, window


def first_wrong_call(
    calls: Sequence[TracedCall],
    oracle: PositionOracle,
    value_of: Callable[[TracedCall], float | None],
    may_prune: bool,
) -> TracedCall | None:
    """Return the first call to return a wrong value. `value_of` reads one, from MAX's side.

    Where the search may prune, a value outside the window need only be on the right side of it.
    """
    wrong_indexes = []
    for index, window in true_windows(calls, oracle):
        given = value_of(calls[index])
        alpha, beta = window if may_prune else _OPEN_WINDOW
        true_value = oracle.value(calls[index].position)
        if given is None or is_close(given, true_value):
            continue
        is_valid_bound = max(given, true_value) <= alpha or min(given, true_value) >= beta
        if not is_valid_bound:
            wrong_indexes.append(index)
    if not wrong_indexes:
        return None
    first = wrong_indexes[0]
    for index in wrong_indexes[1:]:  # a call returns only after those below it
        if not _is_descendant(calls, index, first):
            break
        first = index
    return calls[first]


def _is_descendant(calls: Sequence[TracedCall], index: int | None, ancestor: int) -> bool:
    """Return whether the call at `index` was made, directly or not, by the one at `ancestor`."""
    while index is not None and index > ancestor:
        index = calls[index].caller
    return index == ancestor
