"""Iterative deepening, as the screen lists it."""

from itertools import count, islice

from tutor.core.algorithm import Algorithm
from tutor.core.depth_first import list_node_names
from tutor.core.move_order import MoveOrder
from tutor.core.recorder import Recorder, SearchResult, StepBudgetExceeded
from tutor.core.steps import INFINITE_GUESS
from tutor.core.tree import CHANCE, MAX, NO_NODE, ROOT, Tree
from tutor.core.values import Value
from tutor.games.position_tree import PositionTree
from tutor.system.errors import TutorError

# Why a pass is the last.
NO_GUESSES, WON, AT_LIMIT = "no guesses", "won", "at the limit"


def deepen(inner: Algorithm, record: Recorder) -> Value:
    memory = _Memory(record)
    for depth in count(0 if record.settings.depth == 0 else 1):
        record.begin_pass(memory.route_to(depth))
        try:
            v = inner.search(record, ROOT)
        except StepBudgetExceeded:
            if len(record.passes) == 1:
                raise
            break  # the last finished pass has the answer
        if record.end_pass(v, memory.reason_to_stop):
            break
    return v


class _Memory:
    """What the passes so far have found, for the next one to use."""

    def __init__(self, record: Recorder) -> None:
        self._record, self._tree = record, record.move_order.tree
        self._mode = record.settings.choice("reorder")
        self._values: dict[int, Value] = {}  # of the root's children
        self._next = MoveOrder(self._tree, record.settings._replace(depth=None))
        if self._mode == "root":
            record.on_return = self._note_value
        elif self._mode == "best" and not record.settings.is_on("table"):  # which has the moves
            record.on_return = self._note_best

    def _note_value(self, node: int, value: Value, best: int) -> None:
        if self._tree.depths[node] == 1:
            self._values[node] = value

    def _note_best(self, node: int, value: Value, best: int) -> None:
        if best != NO_NODE and not self._record.move_order.is_past_the_limit(node):
            self._next.put_first(node, best)

    def route_to(self, depth: int) -> MoveOrder:
        kind, orders = self._tree.kinds[ROOT], self._next.reordered
        if self._values and kind is not CHANCE:
            last, sign = self._record.move_order.children(ROOT), -1 if kind is MAX else 1
            known = [child for child in last if child in self._values]
            known.sort(key=lambda child: sign * self._values[child])
            orders[ROOT] = (*known, *(child for child in last if child not in self._values))
        return MoveOrder(self._tree, self._record.settings._replace(depth=depth), dict(orders))

    def reason_to_stop(self, outcome: SearchResult) -> str:
        if not outcome.guess_flags:
            return NO_GUESSES
        if self._is_won(outcome):
            return WON
        return (
            AT_LIMIT if self._record.move_order.depth_limit == self._record.settings.depth else ""
        )

    def _is_won(self, outcome: SearchResult) -> bool:
        tree, end = self._record.tree, outcome.line[-1] if outcome.line else ROOT
        if isinstance(tree, PositionTree):
            # A table or a capture can show a win past the limit, while a nearer one is unseen.
            is_within = (tree.winning_ply(outcome.value) or 0) <= (
                self._record.move_order.depth_limit or 0
            )
            return tree.winner(outcome.value) is not None and is_within
        return tree.is_leaf(end) and tree.is_win(end) and not outcome.guess_flags & INFINITE_GUESS


def require_evaluations(tree: Tree, limit: int | None) -> None:
    """Every level is some pass's depth limit."""
    if tree.is_lazy:
        return
    levels = islice(tree.stored().levels(), 1, None if limit is None else limit + 1)
    if missing := [node for level in levels for node in level if tree.value(node) is None]:
        raise TutorError(
            f"Deepening stops at every level in turn, and {list_node_names(tree, missing)} "
            f"{'has' if len(missing) == 1 else 'have'} no evaluation. Give each inner node one, "
            "or open the example called deepening."
        )
