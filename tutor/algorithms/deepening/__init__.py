"""Iterative deepening: it runs any other algorithm, one ply deeper each time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.depth_first import require_values
from tutor.core.options import OFF, ON, WINDOW, Option
from tutor.core.wrapper import Wrapper

if TYPE_CHECKING:
    from tutor.core.algorithm import Algorithm
    from tutor.core.frame import Frame
    from tutor.core.presenter import Presenter
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings
    from tutor.core.tree import Tree
    from tutor.core.values import Value

_LABELS = {"best": "deepening", "root": "deepening, root sorted", "none": "deepening, same order"}


class Deepening(Wrapper):
    """Runs another search to depth 1, then to depth 2, and so on."""

    options = (
        Option(
            key="deepen",
            choices=(OFF, ON),
            default=OFF,
            help="Iterative deepening: search to depth 1, then 2, and so on.",
            conflicts_with=WINDOW,
            title="iterative deepening",
        ),
        Option(
            key="reorder",
            choices=("none", "root", "best"),
            default="best",
            help="Between passes: keep the order, sort the root's moves, or best move first.",
            needs="deepen",
        ),
    )

    def __init__(self, inner: Algorithm) -> None:
        super().__init__(inner)
        self.needs_inner_evaluations = True

    def option_labels(self, settings: Settings) -> list[str]:
        return [*self.inner.option_labels(settings), _LABELS[settings.choice("reorder")]]

    def validate(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.deepening.search import require_evaluations

        super().validate(tree, settings)
        require_values(tree, settings.depth)
        require_evaluations(tree, settings.depth)

    def needs_permanent_ids(self, settings: Settings) -> bool:
        is_by_node = settings.choice("reorder") == "best" and not settings.is_on("table")
        return is_by_node or super().needs_permanent_ids(settings)

    def search(self, recorder: Recorder, node: int) -> Value:
        from tutor.algorithms.deepening.search import deepen

        return deepen(self.inner, recorder)

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.deepening.presenter import DeepeningPresenter

        return DeepeningPresenter(self.inner.presenter(frame))

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.deepening.report import DeepeningReport

        return DeepeningReport(self.inner.report(recorder))


ALGORITHM = Deepening
