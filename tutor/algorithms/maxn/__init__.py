"""Max^n: any number of players, each of whom wants its own number to be large."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.algorithm import Algorithm
from tutor.core.tree import ROOT

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.move_order import MoveOrder
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings
    from tutor.core.trace import Trace
    from tutor.core.tree import Tree
    from tutor.core.words import Words


class MaxN(Algorithm):
    title = "max^n"
    summary = "maxn takes tuples: more players, or not zero-sum."
    uses_utilities = True

    def validate(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.maxn.search import require_utilities

        require_utilities(tree)

    def new_trace(self, tree: Tree, settings: Settings, move_order: MoveOrder | None) -> Trace:
        from tutor.algorithms.maxn.trace import MaxNTrace

        return MaxNTrace(tree, settings, move_order)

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
