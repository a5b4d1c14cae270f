"""Minimax. It is the plain recursion, so the shared presenter and report suit it as they are."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.algorithm import Algorithm
from tutor.core.depth_first import DepthFirstSearch, require_values
from tutor.core.options import CONVENTION_KEYS
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.tree import Tree

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.presenter import Presenter
    from tutor.core.report import Report


class Minimax(Algorithm):
    """Finds a tree's value by reading every leaf."""

    title = "minimax"
    summary = "minimax reads every leaf."
    # A convention changes nothing here, but it can be set while switching to and from alpha-beta.
    accepted_options = frozenset(
        {
            *CONVENTION_KEYS,
            "depth",
            "quiet_leaves",
            "table",
            "deepen",
            "reorder",
            "let",
            "transform",
        }
    )
    ignored_options = CONVENTION_KEYS
    follows_node_rules = True

    def validate(self, tree: Tree, settings: Settings) -> None:
        require_values(tree, settings.depth)

    def no_cuts_reason(self, tree: Tree) -> str:
        return "Minimax never cuts."

    def new_search(self, recorder: Recorder) -> DepthFirstSearch:
        from tutor.algorithms.minimax.search import MinimaxSearch

        return MinimaxSearch(recorder)

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.explain.depth_first import DepthFirstPresenter

        return DepthFirstPresenter(frame)

    def report(self, recorder: Recorder) -> Report:
        from tutor.explain.report import DepthFirstReport

        return DepthFirstReport(recorder)


ALGORITHM = Minimax
