"""Step practice, round after round."""

from collections.abc import Mapping
from typing import Any

from tutor.formats.document import Document
from tutor.learning.practice.history import ROUNDS, skill_results
from tutor.learning.practice.rounds import Round
from tutor.learning.practice.session import PracticeSession


class StepPractice(PracticeSession):
    """A practice session in which each question is asked at its own step of the search."""

    RECORDS = ROUNDS
    NOUN = "round"
    round: Round

    @property
    def is_over(self) -> bool:
        return self.round.is_over

    def _set_up(self, document: Document, level: str, saved: Mapping[str, Any] | None) -> Document:
        is_thorough = False if saved is None else saved.get("thorough", True)
        new_round = Round(document, level, is_thorough)
        if saved:
            new_round.replay(None if text is None else str(text) for text in saved["answers"])
        self.round = new_round
        return new_round.document

    def _typed_answers(self) -> list[str | None]:
        """Return the text of each answer so far, with None for one that a hint showed."""
        return [result.response.text if result.response else None for result in self.round.results]

    def _answer_lines(self) -> list[str]:
        return [
            f"Question {number}: {'shown by a hint' if text is None else text}"
            for number, text in enumerate(self._typed_answers(), 1)
        ]

    def _describe_progress(self, saved: Mapping[str, Any]) -> str:
        return f"at question {len(saved['answers']) + 1}"

    def _record_fields(self) -> dict[str, Any]:
        return {
            "thorough": self.round.is_thorough,
            "answers": self._typed_answers(),
            "skills": skill_results(self.round.results, self.level),
            "mistakes": [diagnosis.name for diagnosis in self.round.misconceptions() if diagnosis],
        }

    def report(self) -> list[str]:
        """Return the lines that end a round, under its score."""
        return [*self.round.summary(), *self.recent_score_lines()]

    def exit_message(self) -> str:
        return f"Score {self.round.score}"
