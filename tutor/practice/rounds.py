"""One round of practice: the questions on one tree, the answers so far, and their marks."""

from collections import Counter
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tutor.algorithms.alphabeta.mistakes import Mistake
from tutor.algorithms.alphabeta.prompts import Prompts
from tutor.algorithms.alphabeta.questions import LEVELS, Question, questions
from tutor.algorithms.alphabeta.situation import Answer, Ask
from tutor.explain import phrases
from tutor.explain.phrases import Explanation
from tutor.formats.document import Document
from tutor.model.editing import unfolded
from tutor.model.values import show
from tutor.practice.answers import read_answer, show_answer
from tutor.practice.diagnosis import Diagnoser, convention_for, other_conventions
from tutor.search.run import record, true_values
from tutor.system.errors import TutorError
from tutor.system.text import counted

MOST_NODES = 1_000
_ROUNDING = Fraction(1, 200)


class Verdict(Enum):
    RIGHT = "right"
    OTHER_CONVENTION = "other convention"
    WRONG = "wrong"
    SHOWN = "shown"  # the last hint gave the answer


class Mark(NamedTuple):
    question: Question
    typed: str | None
    given: Answer | None
    verdict: Verdict
    feedback: Explanation  # its `why` is empty where there is nothing to add to "Right."

    @property
    def scores(self) -> bool:
        return self.verdict in (Verdict.RIGHT, Verdict.OTHER_CONVENTION)


class Round:
    def __init__(self, document: Document, level: str) -> None:
        tree = unfolded(document.tree, document.settings, MOST_NODES, "Practice")
        self.level = level
        self.document = document._replace(tree=tree).overridden(
            {"algorithm": LEVELS[level].algorithm}
        )
        self.trace = record(self.document.tree, self.document.settings)
        self.questions = questions(self.trace, LEVELS[level].asks)
        if not self.questions:
            raise TutorError("The search reads one value and stops, so there is nothing to ask.")
        self.marks: list[Mark] = []
        self.hints_given = 0
        self._diagnoser = Diagnoser()
        self._named: Counter[Mistake | None] = Counter()

    @property
    def is_over(self) -> bool:
        return len(self.marks) == len(self.questions)

    @property
    def question(self) -> Question:
        return self.questions[len(self.marks)]

    @property
    def score(self) -> str:
        return f"{sum(mark.scores for mark in self.marks)}/{len(self.marks)}"

    def hint(self) -> Mark | None:
        """Give one more hint. The third is the answer, which ends the question with no point."""
        self.hints_given += 1
        return self.reveal() if self.hints_given > 2 else None

    def reveal(self) -> Mark:
        question = self.question
        headline = f"The answer is {show_answer(question.situation, question.answer)}."
        return self._add(None, None, Verdict.SHOWN, headline, Prompts(question).reasoning())

    def answer(self, text: str) -> Mark:
        """Mark an answer. Text that is no answer raises TutorError and costs nothing."""
        question = self.question
        situation, right = question.situation, question.answer
        given = read_answer(situation, text)
        if given == right or self._is_rounded(given):
            self._diagnoser.observe(situation, right, right)
            return self._add(text, given, Verdict.RIGHT, "Right.", "")
        ours, theirs = show_answer(situation, right), show_answer(situation, given)
        reasoning = Prompts(question).reasoning()
        if situation.ask is Ask.MOVE and isinstance(given, int):
            value = true_values(situation.tree, situation.settings)(given)
            if value == question.after.step.v:
                why = f"Both are worth {show(value)}. The search keeps the one that it met first."
                return self._add(text, given, Verdict.RIGHT, f"Right: it ties with {ours}.", why)
            name = phrases.name(situation.tree, given)
            reasoning += f" {name} is really worth {show(value)}."
        elif other := convention_for(situation, given) or self._other_answers.get(
            (question.key, given)
        ):
            headline = f"Right under another convention: {other}."
            why = f"Under {situation.settings.convention} the answer is {ours}. {reasoning}"
            return self._add(text, given, Verdict.OTHER_CONVENTION, headline, why)
        self._diagnoser.observe(situation, right, given)
        mistake = self._diagnoser.diagnose(situation, given)
        self._named[mistake] += 1
        if mistake:
            reasoning = (
                f"This looks like {mistake.name}. {mistake.explain(situation, given)}\n" + reasoning
            )
        headline = f"The answer is {ours}, not {theirs}."
        if situation.ask is Ask.CUT:
            headline = f"There is {'a' if right else 'no'} cut here."
        return self._add(text, given, Verdict.WRONG, headline, reasoning)

    def _is_rounded(self, given: Answer) -> bool:
        """0.33 will do for an average of 1/3."""
        right = self.question.answer
        if not isinstance(right, Fraction) or "/" not in show(right) or isinstance(given, tuple):
            return False
        return right - _ROUNDING <= given <= right + _ROUNDING

    @cached_property
    def _other_answers(self) -> dict[tuple[object, Answer], str]:
        """What whole searches under the other conventions answer to the same questions."""
        found: dict[tuple[object, Answer], str] = {}
        for words, settings in other_conventions(self.document.settings):
            for question in questions(record(self.document.tree, settings)):
                found.setdefault((question.key, question.answer), words)
        return found

    def _add(
        self, typed: str | None, given: Answer | None, verdict: Verdict, headline: str, why: str
    ) -> Mark:
        self.marks.append(Mark(self.question, typed, given, verdict, Explanation([headline], why)))
        self.hints_given = 0
        return self.marks[-1]

    def mistakes(self) -> Counter[Mistake | None]:
        """Each wrong answer's diagnosis, in the light of the whole round."""
        return Counter(
            self._diagnoser.diagnose(mark.question.situation, mark.given)
            for mark in self.marks
            if mark.verdict is Verdict.WRONG and mark.given is not None
        )

    def summary(self) -> list[str]:
        mistakes, verdicts = self.mistakes(), Counter(mark.verdict for mark in self.marks)
        lines = [
            f"{count} × {mistake.name}. {mistake.rule}"
            for mistake, count in mistakes.most_common()
            if mistake
        ]
        others = {
            "with no known cause": mistakes[None],
            "shown by a hint": verdicts[Verdict.SHOWN],
            "right under another convention": verdicts[Verdict.OTHER_CONVENTION],
        }
        for what, count in others.items():
            if count:
                noun = "wrong answer" if what.startswith("with") else "answer"
                lines.append(f"{counted(count, noun)} {what}.")
        if mistakes != self._named:
            lines.append("In the light of your later answers, some earlier diagnoses have changed.")
        return lines or ["No mistakes."] * bool(self.marks)
