"""Pruning under chance (Ballard's Star1): alpha-beta, given limits on the leaves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.options import BOUNDS, Option, read_range
from tutor.core.values import show
from tutor.core.wrapper import Wrapper

if TYPE_CHECKING:
    from tutor.core.algorithm import Algorithm
    from tutor.core.depth_first import DepthFirstSearch
    from tutor.core.frame import Frame
    from tutor.core.move_order import MoveOrder
    from tutor.core.presenter import Presenter
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings
    from tutor.core.trace import Trace
    from tutor.core.tree import Tree


class Star1(Wrapper):
    """Alpha-beta that also prunes under chance nodes, given bounds on every leaf."""

    options = (
        Option(
            key=BOUNDS,
            choices=(),
            default="",
            help="All leaves lie in this range, so chance nodes can be pruned. inf is allowed.",
            conflicts_with="table",
            title="bounds on the leaves",
            parse=read_range,
            metavar="L,H",
        ),
    )

    def __init__(self, inner: Algorithm) -> None:
        super().__init__(inner)
        self.follows_node_rules = False

    def option_labels(self, settings: Settings) -> list[str]:
        return [*self.inner.option_labels(settings), f"bounds {settings.choice(BOUNDS)}"]

    def question_premises(self, settings: Settings) -> list[str]:
        low, high = map(show, settings.option_range(BOUNDS))
        return [*self.inner.question_premises(settings), f"Every leaf lies from {low} to {high}."]

    def validate(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.star1.search import require_within_bounds

        super().validate(tree, settings)
        require_within_bounds(tree, settings)

    def new_trace(self, tree: Tree, settings: Settings, move_order: MoveOrder | None) -> Trace:
        from tutor.algorithms.star1.trace import Star1Trace

        return Star1Trace(tree, settings, move_order)

    def new_search(self, recorder: Recorder) -> DepthFirstSearch:
        from tutor.algorithms.star1.search import Star1Search

        return Star1Search(recorder)

    def widest_label(self, trace: Trace, node: int) -> str:
        from tutor.algorithms.star1.interval import widest_label

        return widest_label(trace, node)

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.star1.presenter import Star1Presenter

        return Star1Presenter(frame)

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.star1.presenter import Star1Report

        return Star1Report(recorder)


ALGORITHM = Star1
