"""A transposition table: it remembers what any other algorithm found at each position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.search.options import OFF, ON, Option
from tutor.search.wrapper import Wrapper

if TYPE_CHECKING:
    from tutor.search.frame import Frame
    from tutor.search.recorder import Recorder
    from tutor.search.recursion import Search
    from tutor.search.report import Report
    from tutor.search.settings import Settings
    from tutor.search.words import Words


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

    def details(self, settings: Settings) -> list[str]:
        return [*self.inner.details(settings), "table"]

    def recursion(self, record: Recorder) -> Search:
        from tutor.algorithms.table.search import TableSearch

        search = self.inner.recursion(record)
        search.value = TableSearch(record, search.value).value
        return search

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.table.words import TableWords

        return TableWords(frame, self.inner.words(frame))

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.table.report import TableReport

        return TableReport(record, self.inner.report(record))


ALGORITHM = Table
