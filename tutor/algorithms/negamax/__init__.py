"""Negamax: alpha-beta as one function, with every node scored for its own mover."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.algorithms.alphabeta import AlphaBeta
from tutor.core.algorithm import Algorithm
from tutor.core.depth_first import require_values
from tutor.core.options import CONVENTION_KEYS
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.core.depth_first import DepthFirstSearch
    from tutor.core.frame import Frame
    from tutor.core.presenter import Presenter
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings
    from tutor.core.trace import Trace
    from tutor.core.tree import Tree


class Negamax(Algorithm):
    """Alpha-beta written as one function, with each value seen by the player who moves."""

    title = "negamax"
    summary = "negamax is alpha-beta with a change of sign at each edge."
    accepted_options = frozenset({*CONVENTION_KEYS, "depth", "window", "let", "transform"})

    def main_rule(self, settings: Settings) -> str:
        return AlphaBeta().main_rule(settings)

    def option_labels(self, settings: Settings) -> list[str]:
        return [settings.convention]

    def validate(self, tree: Tree, settings: Settings) -> None:
        if not tree.alternates:
            cause = "a chance node" if tree.has_chance else "a player who moves twice running"
            raise TutorError(
                f"Negamax needs MAX and MIN to take turns, and this tree has {cause}. "
                "Use alphabeta."
            )
        require_values(tree, settings.depth, may_skip=True)

    def new_search(self, recorder: Recorder) -> DepthFirstSearch:
        from tutor.algorithms.negamax.search import NegamaxSearch

        return NegamaxSearch(recorder)

    def widest_label(self, trace: Trace, node: int) -> str:
        from tutor.algorithms.negamax.presenter import widest_label

        return widest_label(trace.tree)

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.negamax.presenter import NegamaxPresenter

        return NegamaxPresenter(frame)

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.negamax.presenter import NegamaxReport

        return NegamaxReport(recorder)


ALGORITHM = Negamax
