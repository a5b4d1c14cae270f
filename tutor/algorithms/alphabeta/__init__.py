"""Alpha-beta: minimax that skips the children which cannot change the root's value."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.algorithm import Algorithm
from tutor.core.depth_first import DepthFirstSearch, require_values
from tutor.core.options import CONVENTION_KEYS, CONVENTION_OPTIONS
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.tree import Tree

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.presenter import Presenter
    from tutor.core.report import Report


class AlphaBeta(Algorithm):
    """Finds the minimax value, and skips the children that cannot change it."""

    title = "alpha-beta"
    summary = "alphabeta skips what cannot change the value."
    options = CONVENTION_OPTIONS
    accepted_options = frozenset(
        {"depth", "bounds", "quiet_leaves", "table", "window", "deepen", "reorder", "let"}
    ).union(CONVENTION_KEYS, ["transform"])
    follows_node_rules = True

    def main_rule(self, settings: Settings) -> str:
        return "cuts on equality" if settings.prune == "equal" else "no cuts on equality"

    def option_labels(self, settings: Settings) -> list[str]:
        return [settings.convention]

    def validate(self, tree: Tree, settings: Settings) -> None:
        require_values(tree, settings.depth, may_skip=True)

    def new_search(self, recorder: Recorder) -> DepthFirstSearch:
        from tutor.algorithms.alphabeta.search import AlphaBetaSearch

        return AlphaBetaSearch(recorder)

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.alphabeta.presenter import AlphaBetaPresenter

        return AlphaBetaPresenter(frame)

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.alphabeta.report import AlphaBetaReport

        return AlphaBetaReport(recorder)


ALGORITHM = AlphaBeta
