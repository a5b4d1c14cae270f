"""Pruning under chance (Ballard's Star1): alpha-beta, given limits on the leaves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.model.values import show
from tutor.search.options import BOUNDS, Option, read_range
from tutor.search.wrapper import Wrapper

if TYPE_CHECKING:
    from tutor.model.tree import Tree
    from tutor.search.frame import Frame
    from tutor.search.recorder import Recorder
    from tutor.search.recursion import Search
    from tutor.search.report import Report
    from tutor.search.route import Route
    from tutor.search.settings import Settings
    from tutor.search.trace import Trace
    from tutor.search.words import Words


class Star1(Wrapper):
    options = (
        Option(
            BOUNDS,
            (),
            "",
            "All leaves lie in this range, so chance nodes can be pruned. inf is allowed.",
            title="bounds on the leaves",
            parse=read_range,
            form="L,H",
        ),
    )

    def details(self, settings: Settings) -> list[str]:
        return [*self.inner.details(settings), f"bounds {settings.choice(BOUNDS)}"]

    def givens(self, settings: Settings) -> list[str]:
        low, high = map(show, settings.ends(BOUNDS))
        return [*self.inner.givens(settings), f"Every leaf lies from {low} to {high}."]

    def refuse(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.star1.search import require_within_bounds

        super().refuse(tree, settings)
        require_within_bounds(tree, settings)

    def trace(self, tree: Tree, settings: Settings, route: Route | None) -> Trace:
        from tutor.algorithms.star1.trace import Star1Trace

        return Star1Trace(tree, settings, route)

    def recursion(self, record: Recorder) -> Search:
        from tutor.algorithms.star1.search import Star1Search

        return Star1Search(record)

    def widest_label(self, trace: Trace, node: int) -> str:
        from tutor.algorithms.star1.interval import widest_label

        return widest_label(trace, node)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.star1.words import Star1Words

        return Star1Words(frame)

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.star1.words import Star1Report

        return Star1Report(record)


ALGORITHM = Star1
