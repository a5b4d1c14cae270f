"""Iterative deepening: it runs any other algorithm, one ply deeper each time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tutor.algorithms.deepening.search import deepen, require_evaluations
from tutor.model.tree import Tree
from tutor.model.values import Value
from tutor.search.algorithm import Algorithm, Report, Words
from tutor.search.options import OFF, ON, Option
from tutor.search.recorder import Recorder
from tutor.search.settings import Settings

if TYPE_CHECKING:
    from tutor.search.frame import Frame

_DETAILS = {"best": "deepening", "root": "deepening, root sorted", "none": "deepening, same order"}


class Deepening:
    options: Sequence[Option] = (
        Option(
            "deepen",
            (OFF, ON),
            OFF,
            "Iterative deepening: search to depth 1, then 2, and so on.",
            title="iterative deepening",
        ),
        Option(
            "reorder",
            ("none", "root", "best"),
            "best",
            "Between passes: keep the order, sort the root's moves, or best move first.",
            needs="deepen",
        ),
    )
    reads_every_level = True

    def __init__(self, inner: Algorithm) -> None:
        self._inner, self.title = inner, inner.title

    def rule(self, settings: Settings) -> str:
        return self._inner.rule(settings)

    def details(self, settings: Settings) -> list[str]:
        return [*self._inner.details(settings), _DETAILS[settings.choice("reorder")]]

    def refuse(self, tree: Tree, settings: Settings) -> None:
        self._inner.refuse(tree, settings)
        require_evaluations(tree, settings.depth)

    def search(self, record: Recorder, node: int) -> Value:
        return deepen(self._inner, record)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.deepening.words import DeepeningWords

        return DeepeningWords(frame, self._inner.words(frame))

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.deepening.report import DeepeningReport

        return DeepeningReport(record, self._inner.report(record))


ALGORITHM = Deepening
