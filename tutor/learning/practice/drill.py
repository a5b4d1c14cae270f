"""A drill: a few questions on chosen skills, each on a tree of its own."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tutor.core.settings import Settings
from tutor.formats.writing import write_text
from tutor.learning.practice.drill_questions import Need, choose_questions
from tutor.learning.practice.history import DRILLS, evidence_fields
from tutor.learning.practice.rounds import Quiz
from tutor.learning.practice.session import SavedPractice
from tutor.learning.practice.skills import SKILLS
from tutor.learning.question import Question

_QUESTIONS_IN_A_DRILL = range(4, 6)
_QUESTIONS_AFTER_A_LESSON = range(3, 5)


class Drill(SavedPractice):
    """A short quiz whose answers are saved one by one. It is too short to need resuming."""

    RECORDS = DRILLS
    NOUN = "drill"

    def __init__(
        self, needs: Sequence[Need], settings: Settings, random: Random, lesson: str = ""
    ) -> None:
        """Generate the questions. They are fewer if they are those that end a `lesson`."""
        super().__init__()
        self.lesson = lesson
        self.skills = [need.skill for need in needs]
        sizes = _QUESTIONS_AFTER_A_LESSON if lesson else _QUESTIONS_IN_A_DRILL
        self.round = Quiz(choose_questions(needs, sizes, settings, random))

    @property
    def is_over(self) -> bool:
        return self.round.is_over

    @property
    def title(self) -> str:
        """What a heading calls it."""
        if self.lesson:
            return "Questions on the lesson"
        asked = dict.fromkeys(question.skill for question in self.round.questions)
        return f"Drill: {', '.join(asked)}"

    def settings_to_show(self, question: Question) -> Settings | None:
        """Return the settings of a question's search; or None, if its answer needs none of them.

        They are left out where possible, since the learner may not yet have been taught them.
        """
        if not SKILLS[question.skill].needs_settings:
            return None
        return self.round.question_set_of(question).document.settings

    def _record(self) -> dict[str, Any]:
        return drill_record(self.round, self.lesson)

    def _work_as_text(self) -> str:
        return quiz_as_text(self.round)

    def exit_message(self) -> str:
        return f"Score {self.round.score}"


def _tree_text(quiz: Quiz, question: Question) -> str:
    return write_text(quiz.question_set_of(question).document)


def drill_record(quiz: Quiz, lesson: str = "") -> dict[str, Any]:
    """Return the fields of the saved record of a quiz that has a tree for each question."""
    unhelped = quiz.results_without_help()
    trees = []
    for question, answer in zip(quiz.questions, quiz.typed_answers(), strict=False):
        results = [result for result in unhelped if result.question is question]
        trees.append(
            {
                "tree": _tree_text(quiz, question),
                "question": question.prompt,
                "answer": answer,
                **evidence_fields(results, SKILLS),
            }
        )
    return {"lesson": lesson, "trees": trees}


def quiz_as_text(quiz: Quiz) -> str:
    """Return each question that has been answered, with its tree and the answer."""
    lines = []
    for question, answer in zip(quiz.questions, quiz.typed_answers(), strict=False):
        given = "shown by a hint" if answer is None else answer
        lines += [_tree_text(quiz, question), f"{question.prompt} Your answer: {given}", ""]
    return "\n".join(lines)
