"""The Words and the Report of an algorithm that runs another: the inner one's, until overridden."""

from collections.abc import Mapping, Sequence
from typing import Any

from tutor.model.values import Value
from tutor.search.algorithm import Explanation, Listing, Report, SideTable, Window, Words, Worked
from tutor.search.frame import Frame
from tutor.search.recorder import Recorder
from tutor.search.tally import Tally


class WrappedWords:
    def __init__(self, frame: Frame, inner: Words) -> None:
        self.frame, self.inner, self.tree = frame, inner, frame.tree

    def narration(self) -> Explanation:
        return self.inner.narration()

    def listing(self) -> Listing:
        return self.inner.listing()

    def inspection(self, node: int) -> Explanation:
        return self.inner.inspection(node)

    def question(self) -> Explanation | None:
        return self.inner.question()

    def held(self, node: int) -> Mapping[str, Value]:
        return self.inner.held(node)

    def changed(self) -> str:
        return self.inner.changed()

    def variables(self) -> Sequence[str]:
        return self.inner.variables()

    def worked(self, node: int, in_full: bool = False) -> Worked:
        return self.inner.worked(node, in_full)

    def window(self) -> Window | None:
        return self.inner.window()

    def note(self, node: int) -> str:
        return self.inner.note(node)

    def counters(self) -> list[str]:
        return self.inner.counters()

    def table_names(self) -> list[str]:
        return self.inner.table_names()

    def side_table(self, name: str, most: int | None = None) -> SideTable:
        return self.inner.side_table(name, most)

    def data(self) -> dict[str, Any]:
        return self.inner.data()

    def without_cuts(self) -> str:
        return self.inner.without_cuts()


class WrappedReport:
    def __init__(self, record: Recorder, inner: Report) -> None:
        self.record, self.inner = record, inner

    def reading(self) -> str:
        return self.inner.reading()

    def savings(self) -> str:
        return self.inner.savings()

    def facts(self, tally: Tally, with_nodes: bool) -> list[tuple[str, str]]:
        return self.inner.facts(tally, with_nodes)

    def remarks(self) -> list[str]:
        return self.inner.remarks()

    def data(self, tally: Tally, with_nodes: bool) -> dict[str, Any]:
        return self.inner.data(tally, with_nodes)
