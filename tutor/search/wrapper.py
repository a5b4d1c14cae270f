"""An algorithm that runs another. All that it does not change is the inner one's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tutor.model.tree import Tree
    from tutor.model.values import Value
    from tutor.search.algorithm import Algorithm
    from tutor.search.options import Option
    from tutor.search.recorder import Recorder
    from tutor.search.recursion import Search
    from tutor.search.settings import Settings


class Wrapper:
    options: Sequence[Option]

    def __init__(self, inner: Algorithm) -> None:
        self.inner, self.title = inner, inner.title
        self.reads_every_level = inner.reads_every_level

    def rule(self, settings: Settings) -> str:
        return self.inner.rule(settings)

    def refuse(self, tree: Tree, settings: Settings) -> None:
        self.inner.refuse(tree, settings)

    def needs_lasting_nodes(self, settings: Settings) -> bool:
        return self.inner.needs_lasting_nodes(settings)

    def recursion(self, record: Recorder) -> Search:
        return self.inner.recursion(record)

    def search(self, record: Recorder, node: int) -> Value:
        return self.recursion(record).value(node)
