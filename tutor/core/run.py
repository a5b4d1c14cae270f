"""Running a search: with a trace to step through, or only for its result."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.counting import CountingRecorder
from tutor.core.move_order import MoveOrder
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.core.values import Value
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.trace import Trace

AnyRecorder = TypeVar("AnyRecorder", bound=Recorder)
_BUDGET_FACTOR_WITH_A_TABLE = 10


def run_search(recorder: AnyRecorder) -> AnyRecorder:
    """Run the search that an empty recorder was made for, and return the recorder.

    Raise TutorError if the algorithm cannot search the tree.
    """
    validate(recorder.tree, recorder.settings)
    recorder.algorithm.run(recorder)
    return recorder


def validate(tree: Tree, settings: Settings) -> None:
    """Raise TutorError, with the reason, if these settings cannot search this tree."""
    algorithm = settings.implementation_for(tree)
    if tree.rules and not algorithm.follows_node_rules:
        node, rule = next(iter(tree.rules.items()))
        raise TutorError(
            f"{tree.name(node)} has the rule {rule.text(tree)}, which "
            f"{settings.describe(is_brief=True)} cannot follow. Use plain minimax or alphabeta."
        )
    algorithm.validate(tree, settings)


def empty_trace(tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> Trace:
    """Return a trace with no steps yet, for `run_search` to fill."""
    return settings.implementation.new_trace(tree, settings, move_order)


def unsearched_frame(tree: Tree, settings: Settings) -> Frame:
    """Return the frame that shows a tree before its search begins. Nothing is searched."""
    from tutor.core.frame import BEFORE_START, Frame  # `solve` starts sooner without it

    return Frame.at(empty_trace(tree, settings), BEFORE_START)


def record_trace(tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> Trace:
    """Search a tree, and return the trace of every step."""
    return run_search(empty_trace(tree, settings, move_order))


def solve(tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> CountingRecorder:
    """Search a tree, and return the result with the nodes that were visited, but no steps."""
    return run_search(CountingRecorder(tree, settings, move_order))


def solve_for_counts(tree: Tree, settings: Settings) -> CountingRecorder:
    """Search a tree, and return the result with its counts only. This takes the least memory."""
    return run_search(new_counting_recorder(tree, settings))


def new_counting_recorder(tree: Tree, settings: Settings) -> CountingRecorder:
    """Return an empty recorder that counts nodes and does not list them.

    A game then keeps none of its tree, which leaves a table the memory for a longer search.
    """
    recorder = CountingRecorder(tree, settings, lists_nodes=False)
    is_transient = recorder.move_order.tree is not tree
    if recorder.step_budget and settings.is_on("table") and is_transient:
        recorder.step_budget *= _BUDGET_FACTOR_WITH_A_TABLE
    return recorder


def solve_exhaustively(
    tree: Tree, settings: Settings
) -> tuple[CountingRecorder, Callable[[int], Value]]:
    """Run minimax to the same depth, and return its result and a look-up of each node's value."""
    values: dict[int, Value] = {}

    def note_value(node: int, value: Value, best_child: int) -> None:
        values[node] = value

    exhaustive = settings.without_speedups()._replace(
        algorithm=EXHAUSTIVE, depth=settings.depth_limit
    )
    recorder = CountingRecorder(tree, exhaustive)
    recorder.on_return = note_value
    return run_search(recorder), values.__getitem__


def true_values(tree: Tree, settings: Settings) -> Callable[[int], Value]:
    """Return a function that gives any node's minimax value under the depth limit."""
    _, value_of = solve_exhaustively(tree, settings)
    return value_of


def true_value(tree: Tree, settings: Settings, node: int) -> Value:
    """Return one node's minimax value, by searching that node alone with the widest window."""
    recorder = CountingRecorder(tree, settings.without_speedups())
    return recorder.algorithm.search(recorder, node)
