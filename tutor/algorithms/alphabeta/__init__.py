"""Alpha-beta. Its parts are imported when they are asked for, to keep every start quick."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tutor.algorithms.alphabeta.search import AlphaBetaSearch
from tutor.model.tree import Kind, Tree
from tutor.model.values import Value
from tutor.search.options import CONVENTION, Option
from tutor.search.recorder import Recorder
from tutor.search.recursion import Search, require_values
from tutor.search.settings import Settings

if TYPE_CHECKING:
    from tutor.codecheck.protocol import Checker
    from tutor.formats.document import Document
    from tutor.practice.protocol import Coach
    from tutor.search.algorithm import Report, Words
    from tutor.search.frame import Frame
    from tutor.worksheets.protocol import Key, Problems


class AlphaBeta:
    title = "alpha-beta"
    options: Sequence[Option] = CONVENTION
    reads_every_level = False

    def rule(self, settings: Settings) -> str:
        return "cuts on equality" if settings.prune == "equal" else "no cuts on equality"

    def details(self, settings: Settings) -> list[str]:
        return [settings.convention]

    def refuse(self, tree: Tree, settings: Settings) -> None:
        require_values(tree, settings.depth)

    def needs_lasting_nodes(self, settings: Settings) -> bool:
        return False

    def recursion(self, record: Recorder) -> Search:
        return AlphaBetaSearch(record)

    def search(self, record: Recorder, node: int) -> Value:
        return self.recursion(record).value(node)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.alphabeta.words import AlphaBetaWords

        return AlphaBetaWords(frame)

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.alphabeta.report import AlphaBetaReport

        return AlphaBetaReport(record)

    def coach(self) -> Coach:
        from tutor.algorithms.alphabeta.coach import AlphaBetaCoach

        return AlphaBetaCoach()

    def problems(
        self, shape: Sequence[int], root: Kind, settings: Settings, leaves_read: int | None
    ) -> Problems:
        from tutor.algorithms.alphabeta.problems import DeepCutProblems

        return DeepCutProblems(shape, root, settings, leaves_read)

    def key(self, document: Document) -> Key:
        from tutor.algorithms.alphabeta.marking import AlphaBetaKey

        return AlphaBetaKey(document)

    def checker(self) -> Checker:
        from tutor.algorithms.alphabeta.checker import AlphaBetaChecker

        return AlphaBetaChecker()


ALGORITHM = AlphaBeta
