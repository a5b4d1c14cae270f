"""The Presenter and the Report of an algorithm that runs another.

Each passes on to the inner algorithm's whatever a subclass does not override.
"""

from typing import Any

from tutor.core.counting import CountingRecorder
from tutor.core.panels import Counters, Panel
from tutor.core.presenter import Explanation, Listing, NodeView, Presenter
from tutor.core.report import Fact, Report, TextAndData


class WrappedPresenter(Presenter):
    """A presenter that says what its inner one says."""

    def __init__(self, inner: Presenter) -> None:
        super().__init__(inner.frame)
        self.inner = inner

    def narration(self) -> Explanation:
        return self.inner.narration()

    def summary(self) -> Explanation:
        return self.inner.summary()

    def listing(self) -> Listing:
        return self.inner.listing()

    def inspection(self, node: int) -> Explanation:
        return self.inner.inspection(node)

    def node_view(self, node: int) -> NodeView:
        return self.inner.node_view(node)

    def settings_text(self, is_brief: bool = False) -> str:
        return self.inner.settings_text(is_brief)

    def panels(self) -> list[Panel]:
        return self.inner.panels()

    def question(self) -> Explanation | None:
        return self.inner.question()

    def question_node(self) -> int:
        return self.inner.question_node()

    def annotations(self, node: int) -> list[list[str]]:
        return self.inner.annotations(node)

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        return self.inner.lesson_facts(node)

    def json_fields(self) -> dict[str, Any]:
        return self.inner.json_fields()


def with_first_counter(panels: list[Panel], counter: str) -> list[Panel]:
    """Return the panels with one more counter, in front of the others."""
    return [
        Counters([counter, *panel.texts]) if isinstance(panel, Counters) else panel
        for panel in panels
    ]


class WrappedReport(Report):
    """A report that says what its inner one says."""

    def __init__(self, inner: Report) -> None:
        super().__init__(inner.recorder)
        self.inner = inner
        self.describes_one_search = inner.describes_one_search

    def answer(self) -> list[Fact]:
        return self.inner.answer()

    def answer_lines(self) -> list[str]:
        return self.inner.answer_lines()

    def work_done(self) -> str:
        return self.inner.work_done()

    def savings(self) -> list[str]:
        return self.inner.savings()

    def rules(self) -> list[Fact]:
        return self.inner.rules()

    def details(self, recorder: CountingRecorder, with_nodes: bool) -> list[Fact]:
        return self.inner.details(recorder, with_nodes)

    def remarks(self) -> list[str]:
        return self.inner.remarks()

    def other_cases(self) -> list[str]:
        return self.inner.other_cases()

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        return self.inner.json_fields(recorder, with_nodes)

    def worked_answer(self) -> TextAndData | None:
        return self.inner.worked_answer()
