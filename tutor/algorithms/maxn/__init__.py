"""Max^n: any number of players, each of whom wants its own number to be large."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.algorithm import Algorithm
from tutor.core.options import LET
from tutor.core.tree import ROOT

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.move_order import MoveOrder
    from tutor.core.presenter import Presenter
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings
    from tutor.core.trace import Trace
    from tutor.core.tree import Tree


class MaxN(Algorithm):
    """Minimax for tuples: each player chooses the child in which its own number is largest."""

    title = "max^n"
    summary = "maxn takes tuples: more players, or not zero-sum."
    accepted_options = frozenset({LET})  # for an unknown probability
    uses_utilities = True

    def validate(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.maxn.search import require_utilities

        require_utilities(tree)

    def new_trace(self, tree: Tree, settings: Settings, move_order: MoveOrder | None) -> Trace:
        from tutor.algorithms.maxn.search import MaxNTrace

        return MaxNTrace(tree, settings, move_order)

    def run(self, recorder: Recorder) -> None:
        from tutor.algorithms.maxn.search import MaxNSearch

        recorder.finish(MaxNSearch(recorder).search(ROOT))

    def no_cuts_reason(self, tree: Tree) -> str:
        from tutor.algorithms.maxn.report import why_no_pruning

        return why_no_pruning(tree)

    def widest_label(self, trace: Trace, node: int) -> str:
        from tutor.algorithms.maxn.presenter import widest_label

        return widest_label(trace, node)

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.maxn.presenter import MaxNPresenter

        return MaxNPresenter(frame)

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.maxn.report import MaxNReport

        return MaxNReport(recorder)


ALGORITHM = MaxN
