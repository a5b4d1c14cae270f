"""An algorithm that runs another. All that it does not change is the inner one's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.algorithm import Algorithm

if TYPE_CHECKING:
    from tutor.core.depth_first import DepthFirstSearch
    from tutor.core.frame import Frame
    from tutor.core.move_order import MoveOrder
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report, TextAndData
    from tutor.core.settings import Settings
    from tutor.core.trace import Trace
    from tutor.core.tree import Tree
    from tutor.core.words import Words


class Wrapper(Algorithm):
    def __init__(self, inner: Algorithm) -> None:
        self.inner, self.title = inner, inner.title
        self.needs_inner_evaluations, self.grows_a_tree = (
            inner.needs_inner_evaluations,
            inner.grows_a_tree,
        )
        self.uses_utilities, self.uses_playout_counts = (
            inner.uses_utilities,
            inner.uses_playout_counts,
        )

    def main_rule(self, settings: Settings) -> str:
        return self.inner.main_rule(settings)

    def option_labels(self, settings: Settings) -> list[str]:
        return self.inner.option_labels(settings)

    def question_premises(self, settings: Settings) -> list[str]:
        return self.inner.question_premises(settings)

    def validate(self, tree: Tree, settings: Settings) -> None:
        self.inner.validate(tree, settings)

    def needs_permanent_ids(self, settings: Settings) -> bool:
        return self.inner.needs_permanent_ids(settings)

    def new_trace(self, tree: Tree, settings: Settings, move_order: MoveOrder | None) -> Trace:
        return self.inner.new_trace(tree, settings, move_order)

    def new_frame(self, trace: Trace, index: int) -> Frame:
        return self.inner.new_frame(trace, index)

    def new_search(self, record: Recorder) -> DepthFirstSearch:
        return self.inner.new_search(record)

    def widest_label(self, trace: Trace, node: int) -> str:
        return self.inner.widest_label(trace, node)

    def words(self, frame: Frame) -> Words:
        return self.inner.words(frame)

    def report(self, record: Recorder) -> Report:
        return self.inner.report(record)

    def contest(self, tree: Tree, settings: Settings, games: int | None) -> TextAndData | None:
        return self.inner.contest(tree, settings, games)
