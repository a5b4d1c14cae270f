"""All that an algorithm says about a finished search."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from tutor.core.counting import CountingRecorder
    from tutor.core.recorder import Recorder

Fact = tuple[str, str]  # a label, and what follows it


class TextAndData(NamedTuple):
    """A result, as lines of text and as JSON data."""

    lines: list[str]
    data: dict[str, Any]


class Report(ABC):
    describes_one_search = True  # or else the recorder's counts and nodes are no part of the answer

    def __init__(self, record: Recorder) -> None:
        self.recorder, self.tree, self.settings = record, record.tree, record.settings

    @abstractmethod
    def answer(self) -> list[Fact]: ...

    @abstractmethod
    def reading(self) -> str:
        """`read 6 of 8 leaves`"""

    def savings(self) -> str:
        """`, with 1 cut`"""
        return ""

    def facts(self, tally: CountingRecorder, with_nodes: bool) -> list[Fact]:
        return []

    def remarks(self) -> list[str]:
        """What a reader of the answer should know about it."""
        return []

    def other_cases(self) -> list[str]:
        """Lines for under a figure, which can show only one search."""
        return []

    def data(self, tally: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        """Its own fields of `solve --json`."""
        return {}

    def working(self) -> TextAndData | None:
        """The worked answer, where that is not a table of one search's calls."""
        return None
