"""Running a search."""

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

if TYPE_CHECKING:
    from tutor.core.trace import Trace

AnyRecorder = TypeVar("AnyRecorder", bound=Recorder)
_LONGER_WITH_A_TABLE = 10


def run_search(recorder: AnyRecorder) -> AnyRecorder:
    recorder.algorithm.validate(recorder.tree, recorder.settings)
    recorder.algorithm.run(recorder)
    return recorder


def empty_trace(tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> Trace:
    return settings.implementation.new_trace(tree, settings, move_order)


def record_trace(tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> Trace:
    return run_search(empty_trace(tree, settings, move_order))


def solve(tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> CountingRecorder:
    return run_search(CountingRecorder(tree, settings, move_order))


def solve_for_counts(tree: Tree, settings: Settings) -> CountingRecorder:
    return run_search(new_counting_recorder(tree, settings))


def new_counting_recorder(tree: Tree, settings: Settings) -> CountingRecorder:
    """For a result without its lists of nodes. That leaves a table room for a longer search."""
    tally = CountingRecorder(tree, settings, lists_nodes=False)
    if tally.step_budget and settings.is_on("table") and tally.move_order.tree is not tree:
        tally.step_budget *= _LONGER_WITH_A_TABLE
    return tally


def solve_exhaustively(
    tree: Tree, settings: Settings
) -> tuple[CountingRecorder, Callable[[int], Value]]:
    """A search that skips nothing under the same depth limit, and every node's exact value."""
    values: dict[int, Value] = {}
    tally = CountingRecorder(
        tree, settings.without_speedups()._replace(algorithm=EXHAUSTIVE, depth=settings.depth_limit)
    )
    tally.on_return = lambda node, value, best: values.__setitem__(node, value)
    return run_search(tally), values.__getitem__


def true_values(tree: Tree, settings: Settings) -> Callable[[int], Value]:
    return solve_exhaustively(tree, settings)[1]


def true_value(tree: Tree, settings: Settings, node: int) -> Value:
    """One node's exact value: it is searched once, with the widest window."""
    tally = CountingRecorder(tree, settings.without_speedups())
    return tally.algorithm.search(tally, node)
