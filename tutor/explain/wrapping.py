"""The Words and the Report of an algorithm that runs another: the inner one's, until overridden."""

from collections.abc import Mapping, Sequence
from typing import Any

from tutor.core.counting import CountingRecorder
from tutor.core.frame import Frame
from tutor.core.panels import CallWorking, NumberLine, Phases, SideTable
from tutor.core.presenter import Explanation, Listing
from tutor.core.recorder import Recorder
from tutor.core.report import Fact, Report, TextAndData
from tutor.core.values import Value
from tutor.core.words import Words


class WrappedWords(Words):
    def __init__(self, frame: Frame, inner: Words) -> None:
        super().__init__(frame)
        self.inner = inner

    def narration(self) -> Explanation:
        return self.inner.narration()

    def listing(self) -> Listing:
        return self.inner.listing()

    def question(self) -> Explanation | None:
        return self.inner.question()

    def changed(self) -> str:
        return self.inner.changed()

    def counters(self) -> list[str]:
        return self.inner.counters()

    def data(self) -> dict[str, Any]:
        return self.inner.data()

    def without_cuts(self) -> str:
        return self.inner.without_cuts()

    def iteration_beside(self, by: int) -> int | None:
        return self.inner.iteration_beside(by)

    def inspection(self, node: int) -> Explanation:
        return self.inner.inspection(node)

    def label(self, node: int) -> str:
        return self.inner.label(node)

    def standing(self, node: int) -> str:
        return self.inner.standing(node)

    def edge(self, node: int) -> str:
        return self.inner.edge(node)

    def note(self, node: int) -> str:
        return self.inner.note(node)

    def held(self, node: int) -> Mapping[str, Value]:
        return self.inner.held(node)

    def variables(self) -> Sequence[str]:
        return self.inner.variables()

    def worked(self, node: int, in_full: bool = False) -> CallWorking:
        return self.inner.worked(node, in_full)

    def jotted(self, node: int) -> list[list[str]]:
        return self.inner.jotted(node)

    def facts(self, node: int | None) -> dict[str, str]:
        return self.inner.facts(node)

    def window(self) -> NumberLine | None:
        return self.inner.window()

    def phases(self) -> Phases | None:
        return self.inner.phases()

    def table_names(self) -> list[str]:
        return self.inner.table_names()

    def table_in_use(self) -> str | None:
        return self.inner.table_in_use()

    def side_table(self, name: str, most: int | None = None) -> SideTable:
        return self.inner.side_table(name, most)


class WrappedReport(Report):
    def __init__(self, record: Recorder, inner: Report) -> None:
        super().__init__(record)
        self.inner = inner

    def answer(self) -> list[Fact]:
        return self.inner.answer()

    def reading(self) -> str:
        return self.inner.reading()

    def savings(self) -> str:
        return self.inner.savings()

    def facts(self, tally: CountingRecorder, with_nodes: bool) -> list[Fact]:
        return self.inner.facts(tally, with_nodes)

    def remarks(self) -> list[str]:
        return self.inner.remarks()

    def other_cases(self) -> list[str]:
        return self.inner.other_cases()

    def data(self, tally: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        return self.inner.data(tally, with_nodes)

    def working(self) -> TextAndData | None:
        return self.inner.working()
