"""A starting window: the root's first α and β, as in an aspiration search."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.model.values import show
from tutor.search.options import WINDOW, Option, read_range
from tutor.search.wrapper import Wrapper
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.model.tree import Tree
    from tutor.model.values import Value
    from tutor.search.recorder import Recorder
    from tutor.search.report import Report
    from tutor.search.settings import Settings


class StartingWindow(Wrapper):
    options = (
        Option(
            WINDOW,
            (),
            "",
            "The root's first α and β. A value outside them is only a bound.",
            title="starting window",
            parse=read_range,
            form="A,B",
        ),
    )

    def details(self, settings: Settings) -> list[str]:
        return [*self.inner.details(settings), f"window {settings.choice(WINDOW)}"]

    def givens(self, settings: Settings) -> list[str]:
        alpha, beta = map(show, settings.ends(WINDOW))
        return [*self.inner.givens(settings), f"Start with α = {alpha}, β = {beta}."]

    def refuse(self, tree: Tree, settings: Settings) -> None:
        if settings.is_on("deepen"):
            raise TutorError(
                "Deepening needs each pass's value and best move, "
                "and a window may give only a bound. Turn one of them off."
            )
        super().refuse(tree, settings)

    def search(self, record: Recorder, node: int) -> Value:
        from tutor.algorithms.window.search import search_within

        return search_within(self.inner, record)

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.window.report import WindowReport

        return WindowReport(record, self.inner.report(record))


ALGORITHM = StartingWindow
