"""Step practice, round after round."""

from collections.abc import Mapping
from typing import Any

from tutor.formats.document import Document
from tutor.practice.history import ROUNDS, tally
from tutor.practice.rounds import Round
from tutor.practice.sitting import Sitting
from tutor.system.jobs import parts


class Practice(Sitting):
    RECORDS, NOUN = ROUNDS, "round"
    round: Round

    @property
    def is_over(self) -> bool:
        return self.round.is_over

    def _set(self, document: Document, level: str, saved: Mapping[str, Any] | None) -> Document:
        begun = Round(document, level, saved is not None and saved.get("thorough", True))
        for typed in parts(saved["answers"]) if saved else ():
            if begun.is_over:  # the search may now cut sooner than when this was saved
                break
            if typed is None:
                begun.reveal()
            else:
                begun.answer(str(typed))
        self.round = begun
        return begun.document

    def _answer_lines(self) -> list[str]:
        return [
            f"Question {number}: {'shown by a hint' if mark.typed is None else mark.typed}"
            for number, mark in enumerate(self.round.marks, 1)
        ]

    def _place(self, saved: Mapping[str, Any]) -> str:
        return f"at question {len(saved['answers']) + 1}"

    def _fields(self) -> dict[str, Any]:
        marks = self.round.marks
        return {
            "thorough": self.round.is_thorough,
            "answers": [mark.typed for mark in marks],
            "skills": tally((mark.question.skill, mark.scores) for mark in marks),
            "mistakes": self.round.mistakes(),
        }

    def report(self) -> list[str]:
        """The end of a round, under its score."""
        return [*self.round.summary(), *self.lately()]

    def parting_words(self) -> str:
        return f"Score {self.round.score}"
