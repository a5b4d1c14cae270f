"""What each call of a learner's search returned, and the first of them that was wrong."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from tutor.codecheck.sandbox.process import Data
from tutor.codecheck.trees.judging import is_close
from tutor.codecheck.trees.result_formats import Key, number, parts
from tutor.core.values import INF, Value

Window = tuple[Value, Value]


class TracedCall(NamedTuple):
    """One call, as `harness/tracing.py` records it."""

    function: str
    caller: int | None  # its index among the calls
    place: Any  # its node or its board
    result: Any = ...  # the Ellipsis if it did not return
    line: int | None = None  # that returned

    @property
    def origin(self) -> str:
        """The line that returned, or the function's name if that line is in another file."""
        return f"line {self.line}" if self.line else self.function

    def number(self, key: Key) -> float | None:
        """Return this part of its result; or the whole, where a leaf gives a bare number."""
        return number(parts(self.result).get(key, self.result))


def calls_in(reply: Data) -> list[TracedCall]:
    return [TracedCall(**call) for call in reply.get("calls", ())]


def keys_of(calls: Sequence[TracedCall]) -> list[Key]:
    return [*dict.fromkeys(key for call in calls for key in parts(call.result))]


class GameFacts(NamedTuple):
    """The truth about the places in a tree, or on a board."""

    is_place: Callable[[Any], bool]
    is_child: Callable[[Any, Any], bool]  # of the second
    value: Callable[[Any], Value]  # from MAX's side
    player: Callable[[Any], int]  # 1 for MAX, -1 for MIN and 0 for chance


def true_windows(calls: Sequence[TracedCall], game: GameFacts) -> Iterator[tuple[int, Window]]:
    """Yield each call's index, and the narrowest α and β that it could rightly have been given.

    They follow the program's own order of moves. A call is left out, with all below it, if it is
    neither about its caller's place nor about a child of that.
    """
    windows: dict[int, Window] = {}  # each call's, as its children so far have narrowed it
    for index, call in enumerate(calls):
        if not game.is_place(call.place):
            continue
        if call.caller is None:
            window: Window = (-INF, INF)
        elif call.caller not in windows:
            continue
        elif (above := calls[call.caller].place) == call.place:
            window = windows[call.caller]
        elif game.is_child(call.place, above):
            alpha, beta = window = windows[call.caller]
            if game.player(above) > 0:
                windows[call.caller] = max(alpha, game.value(call.place)), beta
            elif game.player(above) < 0:
                windows[call.caller] = alpha, min(beta, game.value(call.place))
            else:
                window = -INF, INF
        else:
            continue
        windows[index] = window
        yield index, window


def first_wrong_call(
    calls: Sequence[TracedCall],
    game: GameFacts,
    value_of: Callable[[TracedCall], float | None],
    may_prune: bool,
) -> TracedCall | None:
    """Return the first call to return a wrong value. `value_of` reads one, from MAX's side.

    Where the search may prune, a value outside the window need only be on the right side of it.
    """
    wrong = []
    for index, window in true_windows(calls, game):
        given = value_of(calls[index])
        alpha, beta = window if may_prune else (-INF, INF)
        true = game.value(calls[index].place)
        if given is None or is_close(given, true):
            continue
        if not (max(given, true) <= alpha or min(given, true) >= beta):
            wrong.append(index)
    if not wrong:
        return None
    first = wrong[0]
    for index in wrong[1:]:  # a call returns only after those below it
        if not _is_below(calls, index, first):
            break
        first = index
    return calls[first]


def _is_below(calls: Sequence[TracedCall], index: int | None, ancestor: int) -> bool:
    while index is not None and index > ancestor:
        index = calls[index].caller
    return index == ancestor
