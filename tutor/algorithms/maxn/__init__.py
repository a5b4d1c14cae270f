"""Max^n: any number of players, each of whom wants its own number to be large."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.model.tree import ROOT
from tutor.search.algorithm import Algorithm

if TYPE_CHECKING:
    from tutor.model.tree import Tree
    from tutor.search.frame import Frame
    from tutor.search.recorder import Recorder
    from tutor.search.report import Report
    from tutor.search.route import Route
    from tutor.search.settings import Settings
    from tutor.search.trace import Trace
    from tutor.search.words import Words


class MaxN(Algorithm):
    title = "max^n"
    about = "maxn takes tuples: more players, or not zero-sum."
    reads_utilities = True

    def refuse(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.maxn.search import require_utilities

        require_utilities(tree)

    def trace(self, tree: Tree, settings: Settings, route: Route | None) -> Trace:
        from tutor.algorithms.maxn.trace import MaxNTrace

        return MaxNTrace(tree, settings, route)

    def run(self, record: Recorder) -> None:
        from tutor.algorithms.maxn.search import MaxNSearch

        record.finish(MaxNSearch(record).search(ROOT))

    def widest_label(self, trace: Trace, node: int) -> str:
        from tutor.algorithms.maxn.words import widest_label

        return widest_label(trace, node)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.maxn.words import MaxNWords

        return MaxNWords(frame)

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.maxn.report import MaxNReport

        return MaxNReport(record)


ALGORITHM = MaxN
