"""Iterative deepening: it runs any other algorithm, one ply deeper each time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.depth_first import require_values
from tutor.core.options import OFF, ON, Option
from tutor.core.wrapper import Wrapper

if TYPE_CHECKING:
    from tutor.core.algorithm import Algorithm
    from tutor.core.frame import Frame
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings
    from tutor.core.tree import Tree
    from tutor.core.values import Value
    from tutor.core.words import Words

_DETAILS = {"best": "deepening", "root": "deepening, root sorted", "none": "deepening, same order"}


class Deepening(Wrapper):
    options = (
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

    def __init__(self, inner: Algorithm) -> None:
        super().__init__(inner)
        self.needs_inner_evaluations = True

    def option_labels(self, settings: Settings) -> list[str]:
        return [*self.inner.option_labels(settings), _DETAILS[settings.choice("reorder")]]

    def validate(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.deepening.search import require_evaluations

        super().validate(tree, settings)
        require_values(tree, settings.depth)
        require_evaluations(tree, settings.depth)

    def needs_permanent_ids(self, settings: Settings) -> bool:
        is_by_node = settings.choice("reorder") == "best" and not settings.is_on("table")
        return is_by_node or super().needs_permanent_ids(settings)

    def search(self, record: Recorder, node: int) -> Value:
        from tutor.algorithms.deepening.search import deepen

        return deepen(self.inner, record)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.deepening.words import DeepeningWords

        return DeepeningWords(frame, self.inner.words(frame))

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.deepening.report import DeepeningReport

        return DeepeningReport(record, self.inner.report(record))


ALGORITHM = Deepening
