"""Step practice, round after round."""

import sys
from collections.abc import Mapping
from typing import Any

from tutor.core.settings import Settings
from tutor.formats.document import Document
from tutor.learning.practice.history import ROUNDS, evidence_fields
from tutor.learning.practice.levels import levels
from tutor.learning.practice.rounds import Round
from tutor.learning.practice.session import PracticeSession
from tutor.learning.question import Question

_EVERY_QUESTION = range(sys.maxsize)  # what a round asked before version 3 of its record


class StepPractice(PracticeSession):
    """A practice session in which each question is asked at its own step of the search."""

    RECORDS = ROUNDS
    NOUN = "round"
    round: Round

    @property
    def is_over(self) -> bool:
        return self.round.is_over

    @property
    def title(self) -> str:
        """What a heading calls it."""
        return f"Practice: {self.level}"

    def settings_to_show(self, question: Question) -> Settings | None:
        """Return the settings of the search that a question is on."""
        return self.document.settings

    def _set_up(self, document: Document, level: str, saved: Mapping[str, Any] | None) -> Document:
        if saved:
            asked = saved.get("asked", _EVERY_QUESTION)
            new_round = Round(document, level, saved.get("thorough", True), asked)
            new_round.hinted = set(saved.get("hinted", ()))
            new_round.replay(None if text is None else str(text) for text in saved["answers"])
        else:
            new_round = Round(document, level)
        self.round = new_round
        return new_round.document

    def _answer_lines(self) -> list[str]:
        return [
            f"Question {number}: {'shown by a hint' if text is None else text}"
            for number, text in enumerate(self.round.typed_answers(), 1)
        ]

    def _describe_progress(self, saved: Mapping[str, Any]) -> str:
        return f"at question {len(saved['answers']) + 1}"

    def _record_fields(self) -> dict[str, Any]:
        return {
            "thorough": self.round.is_thorough,
            "answers": self.round.typed_answers(),
            "asked": self.round.asked,
            "hinted": sorted(self.round.hinted),
        }

    def evidence(self) -> dict[str, Any]:
        return evidence_fields(self.round.results_without_help(), levels()[self.level].level.skills)

    def exit_message(self) -> str:
        return f"Score {self.round.score}"
