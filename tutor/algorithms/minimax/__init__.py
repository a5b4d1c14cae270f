"""Minimax. Its parts are imported when they are asked for, to keep every start quick."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.model.tree import Tree
from tutor.search.algorithm import Algorithm
from tutor.search.recorder import Recorder
from tutor.search.recursion import Search, require_values
from tutor.search.settings import Settings

if TYPE_CHECKING:
    from tutor.search.frame import Frame
    from tutor.search.report import Report
    from tutor.search.words import Words


class Minimax(Algorithm):
    title = "minimax"
    about = "minimax reads every leaf."
    takes = frozenset({"depth", "quiet_leaves", "table", "deepen", "reorder", "let"})

    def refuse(self, tree: Tree, settings: Settings) -> None:
        require_values(tree, settings.depth)

    def recursion(self, record: Recorder) -> Search:
        from tutor.algorithms.minimax.search import MinimaxSearch

        return MinimaxSearch(record)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.minimax.words import MinimaxWords

        return MinimaxWords(frame)

    def report(self, record: Recorder) -> Report:
        from tutor.explain.report import RecursionReport

        return RecursionReport(record)


ALGORITHM = Minimax
