"""Iterative deepening, as the screen lists it."""

from itertools import count, islice

from tutor.core.algorithm import Algorithm
from tutor.core.depth_first import list_node_names
from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import is_player_node
from tutor.core.recorder import Recorder, SearchResult, StepBudgetExceeded
from tutor.core.steps import INFINITE_GUESS
from tutor.core.tree import MAX, NO_NODE, ROOT, Tree
from tutor.core.values import Value
from tutor.games.position_tree import PositionTree
from tutor.system.errors import TutorError

# The reasons for which a pass is the last.
NO_GUESSES = "no guesses"
WON = "won"
AT_LIMIT = "at the limit"


def deepen(inner: Algorithm, recorder: Recorder) -> Value:
    """Run the inner search one ply deeper each time, and return the last finished pass's value."""
    planner = _PassPlanner(recorder)
    first_depth = 0 if recorder.settings.depth == 0 else 1
    for depth in count(first_depth):
        recorder.begin_pass(planner.move_order_for(depth))
        try:
            v = inner.search(recorder, ROOT)
        except StepBudgetExceeded:
            if len(recorder.passes) == 1:
                raise
            break  # the last finished pass has the answer
        if recorder.end_pass(v, planner.reason_to_stop):
            break
    return v


class _PassPlanner:
    """Remembers what the passes so far have found, to order the next one's moves or to stop."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._tree = recorder.move_order.tree
        self._root_values: dict[int, Value] = {}  # by child of the root
        self._next_order = MoveOrder(self._tree, recorder.settings._replace(depth=None))
        reorder = recorder.settings.choice("reorder")
        if reorder == "root":
            recorder.on_return = self._note_root_value
        elif reorder == "best" and not recorder.settings.is_on("table"):  # that keeps best moves
            recorder.on_return = self._note_best_child

    def _note_root_value(self, node: int, value: Value, best_child: int) -> None:
        if self._tree.depths[node] == 1:
            self._root_values[node] = value

    def _note_best_child(self, node: int, value: Value, best_child: int) -> None:
        if best_child != NO_NODE and not self._recorder.move_order.is_past_the_limit(node):
            self._next_order.put_first(node, best_child)

    def move_order_for(self, depth: int) -> MoveOrder:
        """Return the order of moves for the pass to this depth."""
        reordered = self._next_order.reordered
        if self._root_values and is_player_node(self._tree, ROOT):
            children = self._recorder.move_order.children(ROOT)
            known = [child for child in children if child in self._root_values]
            unknown = [child for child in children if child not in self._root_values]
            known.sort(key=self._root_values.__getitem__, reverse=self._tree.kinds[ROOT] is MAX)
            reordered[ROOT] = (*known, *unknown)
        settings = self._recorder.settings._replace(depth=depth)
        return MoveOrder(self._tree, settings, dict(reordered))

    def reason_to_stop(self, result: SearchResult) -> str:
        """Return why the pass with this result is the last, or nothing if another should follow."""
        if not result.guess_flags:
            return NO_GUESSES
        if self._is_forced_win(result):
            return WON
        if self._recorder.move_order.depth_limit == self._recorder.settings.depth:
            return AT_LIMIT
        return ""

    def _is_forced_win(self, result: SearchResult) -> bool:
        """Return whether a pass has found a win for either player that no deeper one can alter."""
        tree = self._recorder.tree
        if isinstance(tree, PositionTree):
            # A table or a capture can show a win past the limit, while a nearer one is unseen.
            limit = self._recorder.move_order.depth_limit or 0
            is_within_limit = (tree.winning_ply(result.value) or 0) <= limit
            return tree.winner(result.value) is not None and is_within_limit
        end = result.line[-1] if result.line else ROOT
        return tree.is_leaf(end) and tree.is_win(end) and not result.guess_flags & INFINITE_GUESS


def require_evaluations(tree: Tree, depth_limit: int | None) -> None:
    """Raise TutorError if a node below the root lacks a value, since some pass stops at each."""
    if tree.is_lazy:
        return
    levels = islice(tree.stored().levels(), 1, None if depth_limit is None else depth_limit + 1)
    missing = [node for level in levels for node in level if tree.value(node) is None]
    if missing:
        verb = "has" if len(missing) == 1 else "have"
        raise TutorError(
            f"Deepening stops at every level in turn, and {list_node_names(tree, missing)} "
            f"{verb} no evaluation. Give each inner node one, or open the example called deepening."
        )
