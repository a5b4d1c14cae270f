"""A transposition table: it remembers what any other algorithm found at each position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.options import BOUNDS, OFF, ON, Option
from tutor.core.wrapper import Wrapper

if TYPE_CHECKING:
    from tutor.core.depth_first import DepthFirstSearch
    from tutor.core.frame import Frame
    from tutor.core.presenter import Presenter
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings


class Table(Wrapper):
    """Runs another search with a transposition table, which remembers positions' values."""

    options = (
        Option(
            key="table",
            choices=(OFF, ON),
            default=OFF,
            help="A transposition table: a position that is met again is looked up.",
            conflicts_with=BOUNDS,
            title="transposition table",
        ),
    )

    def option_labels(self, settings: Settings) -> list[str]:
        return [*self.inner.option_labels(settings), "table"]

    def new_search(self, recorder: Recorder) -> DepthFirstSearch:
        from tutor.algorithms.table.search import TableSearch

        search = self.inner.new_search(recorder)
        search.value = TableSearch(recorder, search.value).value
        return search

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.table.presenter import TablePresenter

        return TablePresenter(self.inner.presenter(frame))

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.table.report import TableReport

        return TableReport(self.inner.report(recorder))


ALGORITHM = Table
