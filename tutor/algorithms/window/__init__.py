"""A starting window: the root's first α and β, as in an aspiration search."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.options import WINDOW, Option, read_range
from tutor.core.values import show
from tutor.core.wrapper import Wrapper
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings
    from tutor.core.tree import Tree
    from tutor.core.values import Value


class StartingWindow(Wrapper):
    """Runs another search with a narrower α and β at the root than -∞ and ∞."""

    options = (
        Option(
            key=WINDOW,
            choices=(),
            default="",
            help="The root's first α and β. A value outside them is only a bound.",
            conflicts_with="deepen",
            title="starting window",
            parse=read_range,
            metavar="A,B",
        ),
    )

    def option_labels(self, settings: Settings) -> list[str]:
        return [*self.inner.option_labels(settings), f"window {settings.choice(WINDOW)}"]

    def question_premises(self, settings: Settings) -> list[str]:
        alpha, beta = map(show, settings.option_range(WINDOW))
        return [*self.inner.question_premises(settings), f"Start with α = {alpha}, β = {beta}."]

    def validate(self, tree: Tree, settings: Settings) -> None:
        if settings.is_on("deepen"):
            raise TutorError(
                "Deepening needs each pass's value and best move, "
                "and a window may give only a bound. Turn one of them off."
            )
        super().validate(tree, settings)

    def search(self, recorder: Recorder, node: int) -> Value:
        from tutor.algorithms.window.search import search_in_window

        return search_in_window(self.inner, recorder)

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.window.search import WindowReport

        return WindowReport(self.inner.report(recorder))


ALGORITHM = StartingWindow
