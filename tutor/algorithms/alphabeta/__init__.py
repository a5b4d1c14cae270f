"""Alpha-beta. Its parts are imported when they are asked for, to keep every start quick."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.model.tree import Tree
from tutor.search.algorithm import Algorithm
from tutor.search.options import CONVENTION
from tutor.search.recorder import Recorder
from tutor.search.recursion import Search, require_values
from tutor.search.settings import Settings

if TYPE_CHECKING:
    from tutor.search.frame import Frame
    from tutor.search.report import Report
    from tutor.search.words import Words


class AlphaBeta(Algorithm):
    title = "alpha-beta"
    about = "alphabeta skips what cannot change the value."
    options = CONVENTION
    takes = frozenset(
        {"depth", "bounds", "quiet_leaves", "table", "window", "deepen", "reorder", "let"}
    )

    def rule(self, settings: Settings) -> str:
        return "cuts on equality" if settings.prune == "equal" else "no cuts on equality"

    def details(self, settings: Settings) -> list[str]:
        return [settings.convention]

    def refuse(self, tree: Tree, settings: Settings) -> None:
        require_values(tree, settings.depth, may_skip=True)

    def recursion(self, record: Recorder) -> Search:
        from tutor.algorithms.alphabeta.search import AlphaBetaSearch

        return AlphaBetaSearch(record)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.alphabeta.words import AlphaBetaWords

        return AlphaBetaWords(frame)

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.alphabeta.report import AlphaBetaReport

        return AlphaBetaReport(record)


ALGORITHM = AlphaBeta
