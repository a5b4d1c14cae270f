"""Minimax. Its parts are imported when they are asked for, to keep every start quick."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.algorithm import Algorithm
from tutor.core.depth_first import DepthFirstSearch, require_values
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.tree import Tree

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.report import Report
    from tutor.core.words import Words


class Minimax(Algorithm):
    title = "minimax"
    summary = "minimax reads every leaf."
    accepted_options = frozenset({"depth", "quiet_leaves", "table", "deepen", "reorder", "let"})

    def validate(self, tree: Tree, settings: Settings) -> None:
        require_values(tree, settings.depth)

    def new_search(self, record: Recorder) -> DepthFirstSearch:
        from tutor.algorithms.minimax.search import MinimaxSearch

        return MinimaxSearch(record)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.minimax.words import MinimaxWords

        return MinimaxWords(frame)

    def report(self, record: Recorder) -> Report:
        from tutor.explain.report import RecursionReport

        return RecursionReport(record)


ALGORITHM = Minimax
