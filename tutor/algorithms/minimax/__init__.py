"""Minimax. Its parts are imported when they are asked for, to keep every start quick."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tutor.algorithms.minimax.search import MinimaxSearch
from tutor.model.tree import Tree
from tutor.model.values import Value
from tutor.search.options import Option
from tutor.search.recorder import Recorder
from tutor.search.recursion import Search, require_values
from tutor.search.settings import Settings

if TYPE_CHECKING:
    from tutor.codecheck.protocol import Checker
    from tutor.formats.document import Document
    from tutor.practice.protocol import Coach
    from tutor.search.algorithm import Report, Words
    from tutor.search.frame import Frame
    from tutor.worksheets.protocol import Key


class Minimax:
    title = "minimax"
    options: Sequence[Option] = ()
    reads_every_level = False

    def rule(self, settings: Settings) -> str:
        return ""

    def details(self, settings: Settings) -> list[str]:
        return []

    def refuse(self, tree: Tree, settings: Settings) -> None:
        require_values(tree, settings.depth)

    def needs_lasting_nodes(self, settings: Settings) -> bool:
        return False

    def recursion(self, record: Recorder) -> Search:
        return MinimaxSearch(record)

    def search(self, record: Recorder, node: int) -> Value:
        return self.recursion(record).value(node)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.minimax.words import MinimaxWords

        return MinimaxWords(frame)

    def report(self, record: Recorder) -> Report:
        from tutor.explain.report import RecursionReport

        return RecursionReport(record)

    def coach(self) -> Coach:
        from tutor.algorithms.minimax.teaching import MinimaxCoach

        return MinimaxCoach()

    def key(self, document: Document) -> Key:
        from tutor.algorithms.minimax.teaching import MinimaxKey

        return MinimaxKey(document)

    def checker(self) -> Checker:
        from tutor.algorithms.minimax.teaching import MinimaxChecker

        return MinimaxChecker()


ALGORITHM = Minimax
