"""Alpha-beta. Its parts are imported when they are asked for, to keep every start quick."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.algorithm import Algorithm
from tutor.core.depth_first import DepthFirstSearch, require_values
from tutor.core.options import CONVENTION_OPTIONS
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.tree import Tree

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.report import Report
    from tutor.core.words import Words


class AlphaBeta(Algorithm):
    title = "alpha-beta"
    summary = "alphabeta skips what cannot change the value."
    options = CONVENTION_OPTIONS
    accepted_options = frozenset(
        {"depth", "bounds", "quiet_leaves", "table", "window", "deepen", "reorder", "let"}
    )

    def main_rule(self, settings: Settings) -> str:
        return "cuts on equality" if settings.prune == "equal" else "no cuts on equality"

    def option_labels(self, settings: Settings) -> list[str]:
        return [settings.convention]

    def validate(self, tree: Tree, settings: Settings) -> None:
        require_values(tree, settings.depth, may_skip=True)

    def new_search(self, record: Recorder) -> DepthFirstSearch:
        from tutor.algorithms.alphabeta.search import AlphaBetaSearch

        return AlphaBetaSearch(record)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.alphabeta.words import AlphaBetaWords

        return AlphaBetaWords(frame)

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.alphabeta.report import AlphaBetaReport

        return AlphaBetaReport(record)


ALGORITHM = AlphaBeta
