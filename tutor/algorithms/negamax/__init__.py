"""Negamax: alpha-beta as one function, with every node scored for its own mover."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.algorithms.alphabeta import AlphaBeta
from tutor.search.algorithm import Algorithm
from tutor.search.recursion import require_values
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.model.tree import Tree
    from tutor.search.frame import Frame
    from tutor.search.recorder import Recorder
    from tutor.search.recursion import Search
    from tutor.search.report import Report
    from tutor.search.settings import Settings
    from tutor.search.trace import Trace
    from tutor.search.words import Words


class Negamax(Algorithm):
    title = "negamax"
    about = "negamax is alpha-beta with a change of sign at each edge."
    takes = frozenset({"depth", "window", "let"})

    def rule(self, settings: Settings) -> str:
        return AlphaBeta().rule(settings)

    def details(self, settings: Settings) -> list[str]:
        return [settings.convention]

    def refuse(self, tree: Tree, settings: Settings) -> None:
        if not tree.alternates:
            cause = "a chance node" if tree.has_chance else "a player who moves twice running"
            raise TutorError(
                f"Negamax needs MAX and MIN to take turns, and this tree has {cause}. "
                "Use alphabeta."
            )
        require_values(tree, settings.depth, may_skip=True)

    def recursion(self, record: Recorder) -> Search:
        from tutor.algorithms.negamax.search import NegamaxSearch

        return NegamaxSearch(record)

    def widest_label(self, trace: Trace, node: int) -> str:
        from tutor.algorithms.negamax.words import widest_label

        return widest_label(trace.tree)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.negamax.words import NegamaxWords

        return NegamaxWords(frame)

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.negamax.words import NegamaxReport

        return NegamaxReport(record)


ALGORITHM = Negamax
