"""An algorithm that runs another, as a transposition table or iterative deepening does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.algorithm import Algorithm

if TYPE_CHECKING:
    from tutor.core.depth_first import DepthFirstSearch
    from tutor.core.frame import Frame
    from tutor.core.move_order import MoveOrder
    from tutor.core.presenter import Presenter
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report, TextAndData
    from tutor.core.settings import Settings
    from tutor.core.trace import Trace
    from tutor.core.tree import Tree


class Wrapper(Algorithm):
    """Passes on to the inner algorithm whatever a subclass does not override.

    `run` and `search` are the exceptions. They call this object's own `new_search`, so a subclass
    may override any one of the three.
    """

    def __init__(self, inner: Algorithm) -> None:
        self.inner = inner
        self.title = inner.title
        self.needs_inner_evaluations = inner.needs_inner_evaluations
        self.uses_utilities = inner.uses_utilities
        self.uses_playout_counts = inner.uses_playout_counts
        self.follows_node_rules = inner.follows_node_rules
        self.is_exact = inner.is_exact
        self.may_return_a_bound = inner.may_return_a_bound

    def validate(self, tree: Tree, settings: Settings) -> None:
        self.inner.validate(tree, settings)

    def new_search(self, recorder: Recorder) -> DepthFirstSearch:
        return self.inner.new_search(recorder)

    def needs_permanent_ids(self, settings: Settings) -> bool:
        return self.inner.needs_permanent_ids(settings)

    def new_trace(self, tree: Tree, settings: Settings, move_order: MoveOrder | None) -> Trace:
        return self.inner.new_trace(tree, settings, move_order)

    def new_frame(self, trace: Trace, index: int) -> Frame:
        return self.inner.new_frame(trace, index)

    def presenter(self, frame: Frame) -> Presenter:
        return self.inner.presenter(frame)

    def report(self, recorder: Recorder) -> Report:
        return self.inner.report(recorder)

    def main_rule(self, settings: Settings) -> str:
        return self.inner.main_rule(settings)

    def option_labels(self, settings: Settings) -> list[str]:
        return self.inner.option_labels(settings)

    def question_premises(self, settings: Settings) -> list[str]:
        return self.inner.question_premises(settings)

    def no_cuts_reason(self, tree: Tree) -> str:
        return self.inner.no_cuts_reason(tree)

    def widest_label(self, trace: Trace, node: int) -> str:
        return self.inner.widest_label(trace, node)

    def with_deadline(self, settings: Settings, is_timed: bool) -> Settings:
        return self.inner.with_deadline(settings, is_timed)

    def settings_to_repeat(self, recorder: Recorder) -> Settings:
        return self.inner.settings_to_repeat(recorder)

    def most_tried_moves(self, recorder: Recorder) -> dict[int, str]:
        return self.inner.most_tried_moves(recorder)

    def play_against_alphabeta(
        self, tree: Tree, settings: Settings, games: int | None
    ) -> TextAndData | None:
        return self.inner.play_against_alphabeta(tree, settings, games)
