"""Step practice, round after round."""

from collections.abc import Mapping
from typing import Any

from tutor.formats.document import Document
from tutor.learning.practice.history import ROUNDS, tally
from tutor.learning.practice.rounds import Round
from tutor.learning.practice.session import PracticeSession


class StepPractice(PracticeSession):
    RECORDS = ROUNDS
    NOUN = "round"
    round: Round

    @property
    def is_over(self) -> bool:
        return self.round.is_over

    def _set_up(self, document: Document, level: str, saved: Mapping[str, Any] | None) -> Document:
        begun = Round(document, level, saved is not None and saved.get("thorough", True))
        if saved:
            begun.replay(None if text is None else str(text) for text in saved["answers"])
        self.round = begun
        return begun.document

    def _typed(self) -> list[str | None]:
        return [result.response.text if result.response else None for result in self.round.results]

    def _answer_lines(self) -> list[str]:
        return [
            f"Question {number}: {'shown by a hint' if text is None else text}"
            for number, text in enumerate(self._typed(), 1)
        ]

    def _describe_progress(self, saved: Mapping[str, Any]) -> str:
        return f"at question {len(saved['answers']) + 1}"

    def _fields(self) -> dict[str, Any]:
        return {
            "thorough": self.round.is_thorough,
            "answers": self._typed(),
            "skills": tally(self.round.results, self.level),
            "mistakes": [each.name for each in self.round.misconceptions() if each],
        }

    def report(self) -> list[str]:
        """Return the lines that end a round, under its score."""
        return [*self.round.summary(), *self.lately()]

    def parting_words(self) -> str:
        return f"Score {self.round.score}"
