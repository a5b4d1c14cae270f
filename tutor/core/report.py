"""The Report: all that an algorithm says about a finished search."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from tutor.core.counting import CountingRecorder
    from tutor.core.recorder import Recorder

Fact = tuple[str, str]  # a label and its text, as in ("Best move", "B")


class TextAndData(NamedTuple):
    """A result, as lines of text and as JSON data."""

    lines: list[str]
    data: dict[str, Any]


class Report(ABC):
    """An algorithm's account of a finished search, for `solve` and for the last step."""

    # False if the answer covers many searches, so that the recorder's counts are no part of it.
    describes_one_search = True

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.tree = recorder.tree
        self.settings = recorder.settings

    @abstractmethod
    def answer(self) -> list[Fact]:
        """Return what the search found, such as the value and the best move."""

    def answer_lines(self) -> list[str]:
        """Return the answer as `solve` prints it."""
        return [f"{label}: {text}" for label, text in self.answer()]

    @abstractmethod
    def work_done(self) -> str:
        """Return the work that the search did, as in `read 6 of 8 leaves`."""

    def savings(self) -> list[str]:
        """Return each way in which the search saved work, as in `1 cut`."""
        return []

    def work_and_savings(self) -> str:
        """Return the work and the savings together, as in `read 6 of 8 leaves, with 1 cut`."""
        savings = self.savings()
        if not savings:
            return self.work_done()
        return f"{self.work_done()}, with {' and '.join(savings)}"

    def rules(self) -> list[Fact]:
        """Return the rules that the search followed, where courses differ on them."""
        return []

    def details(self, recorder: CountingRecorder, with_nodes: bool) -> list[Fact]:
        """Return the algorithm's own further lines of `solve`, with lists of nodes if asked."""
        return []

    def remarks(self) -> list[str]:
        """Return sentences that a reader of the answer should know."""
        return []

    def other_cases(self) -> list[str]:
        """Return lines on the other searches in the answer, since a figure can show only one."""
        return []

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        """Return the algorithm's own fields of `solve --json`."""
        return {}

    def worked_answer(self) -> TextAndData | None:
        """Return the worked answer, or None if that is the usual table of one search's calls."""
        return None
