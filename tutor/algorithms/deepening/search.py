"""Iterative deepening, as the screen lists it."""

from collections.abc import Sequence
from itertools import count, islice

from tutor.model.tree import CHANCE, MAX, NO_NODE, ROOT, Tree
from tutor.model.values import Value, is_finite
from tutor.search.algorithm import Algorithm
from tutor.search.recorder import Outcome, OverBudget, Recorder
from tutor.search.recursion import some_names
from tutor.search.route import Route
from tutor.system.errors import TutorError

# Why a pass is the last.
NO_GUESSES, WON, AT_LIMIT = "no guesses", "won", "at the limit"


def deepen(inner: Algorithm, record: Recorder) -> Value:
    memory = _Memory(record)
    for depth in count(0 if record.settings.depth == 0 else 1):
        record.begin_pass(memory.route_to(depth))
        try:
            v = inner.search(record, ROOT)
        except OverBudget:
            if len(record.passes) == 1:
                raise
            break  # the last finished pass has the answer
        if record.end_pass(v, memory.reason_to_stop):
            break
    return v


class _Memory:
    """What the passes so far have found, for the next one to use."""

    def __init__(self, record: Recorder) -> None:
        self._record, self._tree = record, record.tree
        self._mode = record.settings.choice("reorder")
        self._usual = Route(record.tree, record.settings._replace(depth=None))
        self._values: dict[int, Value] = {}  # of the root's children
        self._orders: dict[int, Sequence[int]] = {}
        self._has_guessed = self._has_guessed_infinity = False
        record.on_return = self._note

    def _note(self, node: int, value: Value, best: int) -> None:
        tree = self._tree
        if tree.parents[node] == ROOT:
            self._values[node] = value
        if best != NO_NODE and self._mode == "best":
            usual = self._usual.children(node)
            if best == usual[0]:
                self._orders.pop(node, None)
            else:
                self._orders[node] = (best, *(child for child in usual if child != best))
        is_news = not self._has_guessed or not is_finite(value)
        if is_news and tree.depths[node] == self._record.route.limit and not tree.is_leaf(node):
            self._has_guessed = True
            self._has_guessed_infinity |= not is_finite(value)

    def route_to(self, depth: int) -> Route:
        kind = self._tree.kinds[ROOT]
        if self._mode == "root" and self._values and kind is not CHANCE:
            last, sign = self._record.route.children(ROOT), -1 if kind is MAX else 1
            known = [child for child in last if child in self._values]
            known.sort(key=lambda child: sign * self._values[child])
            self._orders[ROOT] = (*known, *(child for child in last if child not in self._values))
        self._has_guessed = self._has_guessed_infinity = False
        return Route(self._tree, self._record.settings._replace(depth=depth), dict(self._orders))

    def reason_to_stop(self, outcome: Outcome) -> str:
        if not self._has_guessed:
            return NO_GUESSES
        end = outcome.line[-1] if outcome.line else ROOT
        if self._tree.is_leaf(end) and self._tree.is_win(end) and not self._has_guessed_infinity:
            return WON
        return AT_LIMIT if self._record.route.limit == self._record.settings.depth else ""


def require_evaluations(tree: Tree, limit: int | None) -> None:
    """Every level is some pass's depth limit."""
    if tree.grows:
        return
    levels = islice(tree.stored().levels(), 1, None if limit is None else limit + 1)
    if missing := [node for level in levels for node in level if tree.value(node) is None]:
        raise TutorError(
            f"Deepening stops at every level in turn, and {some_names(tree, missing)} "
            f"{'has' if len(missing) == 1 else 'have'} no evaluation. Give each inner node one, "
            "or open the example called deepening."
        )
