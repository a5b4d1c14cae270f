"""An algorithm that runs another. All that it does not change is the inner one's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.search.algorithm import Algorithm

if TYPE_CHECKING:
    from tutor.model.tree import Tree
    from tutor.search.frame import Frame
    from tutor.search.recorder import Recorder
    from tutor.search.recursion import Search
    from tutor.search.report import Report
    from tutor.search.route import Route
    from tutor.search.settings import Settings
    from tutor.search.trace import Trace
    from tutor.search.words import Account, Words


class Wrapper(Algorithm):
    def __init__(self, inner: Algorithm) -> None:
        self.inner, self.title = inner, inner.title
        self.reads_every_level, self.grows_a_tree = inner.reads_every_level, inner.grows_a_tree
        self.reads_utilities, self.reads_scores = inner.reads_utilities, inner.reads_scores

    def rule(self, settings: Settings) -> str:
        return self.inner.rule(settings)

    def details(self, settings: Settings) -> list[str]:
        return self.inner.details(settings)

    def givens(self, settings: Settings) -> list[str]:
        return self.inner.givens(settings)

    def refuse(self, tree: Tree, settings: Settings) -> None:
        self.inner.refuse(tree, settings)

    def needs_lasting_nodes(self, settings: Settings) -> bool:
        return self.inner.needs_lasting_nodes(settings)

    def trace(self, tree: Tree, settings: Settings, route: Route | None) -> Trace:
        return self.inner.trace(tree, settings, route)

    def frame(self, trace: Trace, index: int) -> Frame:
        return self.inner.frame(trace, index)

    def recursion(self, record: Recorder) -> Search:
        return self.inner.recursion(record)

    def widest_label(self, trace: Trace, node: int) -> str:
        return self.inner.widest_label(trace, node)

    def words(self, frame: Frame) -> Words:
        return self.inner.words(frame)

    def report(self, record: Recorder) -> Report:
        return self.inner.report(record)

    def contest(self, tree: Tree, settings: Settings, games: int | None) -> Account | None:
        return self.inner.contest(tree, settings, games)
