"""Running a search."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from tutor.model.tree import Tree
from tutor.model.values import Value
from tutor.search.catalogue import EXHAUSTIVE
from tutor.search.recorder import Recorder
from tutor.search.route import Route
from tutor.search.settings import Settings
from tutor.search.tally import Tally

if TYPE_CHECKING:
    from tutor.search.trace import Trace

AnyRecorder = TypeVar("AnyRecorder", bound=Recorder)
_LONGER_WITH_A_TABLE = 10


def run(recorder: AnyRecorder) -> AnyRecorder:
    recorder.algorithm.refuse(recorder.tree, recorder.settings)
    recorder.algorithm.run(recorder)
    return recorder


def empty_trace(tree: Tree, settings: Settings, route: Route | None = None) -> Trace:
    return settings.search.trace(tree, settings, route)


def record(tree: Tree, settings: Settings, route: Route | None = None) -> Trace:
    return run(empty_trace(tree, settings, route))


def solve(tree: Tree, settings: Settings, route: Route | None = None) -> Tally:
    return run(Tally(tree, settings, route))


def count(tree: Tree, settings: Settings) -> Tally:
    return run(counter(tree, settings))


def counter(tree: Tree, settings: Settings) -> Tally:
    """For a result without its lists of nodes. That leaves a table room for a longer search."""
    tally = Tally(tree, settings, lists_nodes=False)
    if tally.step_budget and settings.is_on("table") and tally.route.tree is not tree:
        tally.step_budget *= _LONGER_WITH_A_TABLE
    return tally


def solve_in_full(tree: Tree, settings: Settings) -> tuple[Tally, Callable[[int], Value]]:
    """A search that skips nothing under the same depth limit, and every node's exact value."""
    values: dict[int, Value] = {}
    tally = Tally(tree, settings.plain()._replace(algorithm=EXHAUSTIVE, depth=settings.limit))
    tally.on_return = lambda node, value, best: values.__setitem__(node, value)
    return run(tally), values.__getitem__


def true_values(tree: Tree, settings: Settings) -> Callable[[int], Value]:
    return solve_in_full(tree, settings)[1]


def value_of(tree: Tree, settings: Settings, node: int) -> Value:
    """One node's exact value: it is searched once, with the widest window."""
    tally = Tally(tree, settings.plain())
    return tally.algorithm.search(tally, node)
