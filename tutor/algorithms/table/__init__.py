"""A transposition table: it remembers what any other algorithm found at each position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.options import OFF, ON, Option
from tutor.core.wrapper import Wrapper

if TYPE_CHECKING:
    from tutor.core.depth_first import DepthFirstSearch
    from tutor.core.frame import Frame
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings
    from tutor.core.words import Words


class Table(Wrapper):
    options = (
        Option(
            "table",
            (OFF, ON),
            OFF,
            "A transposition table: a position that is met again is looked up.",
            title="transposition table",
        ),
    )

    def option_labels(self, settings: Settings) -> list[str]:
        return [*self.inner.option_labels(settings), "table"]

    def new_search(self, record: Recorder) -> DepthFirstSearch:
        from tutor.algorithms.table.search import TableSearch

        search = self.inner.new_search(record)
        search.value = TableSearch(record, search.value).value
        return search

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.table.words import TableWords

        return TableWords(frame, self.inner.words(frame))

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.table.report import TableReport

        return TableReport(record, self.inner.report(record))


ALGORITHM = Table
