"""One round of practice: the questions on one tree, the answers so far, and their marks."""

from collections import Counter
from typing import NamedTuple

from tutor.formats.document import Document
from tutor.practice.levels import levels, no_questions
from tutor.practice.protocol import Judgement, Question, Verdict
from tutor.search.catalogue import WRAPPERS
from tutor.search.lets import settled
from tutor.search.options import LET
from tutor.search.run import record
from tutor.search.unfolding import unfolded
from tutor.search.words import Explanation
from tutor.system.errors import TutorError
from tutor.system.text import counted

MOST_NODES = 1_000
_FREE_HINTS = 2


class Mark(NamedTuple):
    question: Question
    typed: str | None
    judgement: Judgement

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def feedback(self) -> Explanation:
        return Explanation([self.judgement.headline], self.judgement.why)

    @property
    def scores(self) -> bool:
        return self.verdict in (Verdict.RIGHT, Verdict.OTHER_CONVENTION)


def set_at(level: str, document: Document) -> Document:
    """The tree written out, under that level's algorithm."""
    offer = levels()[level]
    tree, settings, *_ = document = document.overridden({"algorithm": offer.algorithm})
    if offer.option != LET:
        tree, settings = settled(tree, settings)
    if others := [key for key in settings.in_force if key in WRAPPERS and key != offer.option]:
        raise no_questions(settings, others[0])
    if not (tree.grows and settings.search.grows_a_tree):
        tree = unfolded(tree, settings, MOST_NODES, "Practice")
    return offer.coach.prepared(document._replace(tree=tree, settings=settings))


class Round:
    def __init__(self, document: Document, level: str, is_thorough: bool = False) -> None:
        self.level, self.is_thorough = level, is_thorough
        self.document = set_at(level, document)
        coach = levels()[level].coach
        self.trace = record(self.document.tree, self.document.settings)
        self._quiz = coach.quiz(self.trace, level, is_thorough)
        self.questions = self._quiz.questions
        if not self.questions:
            raise TutorError("The search reads one value and stops, so there is nothing to ask.")
        self.marks: list[Mark] = []
        self.hints_given = 0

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
        return self.reveal() if self.hints_given > _FREE_HINTS else None

    def reveal(self) -> Mark:
        return self._add(None, self.question.wording.solution())

    def answer(self, text: str) -> Mark:
        """Mark an answer. Text that is no answer raises TutorError and costs nothing."""
        return self._add(text, self._quiz.judge(len(self.marks), text))

    def _add(self, typed: str | None, judgement: Judgement) -> Mark:
        self.marks.append(Mark(self.question, typed, judgement))
        self.hints_given = 0
        return self.marks[-1]

    def mistakes(self) -> list[str]:
        return [mistake.name for mistake in self._quiz.mistakes() if mistake]

    def summary(self) -> list[str]:
        mistakes = Counter(self._quiz.mistakes())
        verdicts = Counter(mark.verdict for mark in self.marks)
        named = Counter(m.judgement.mistake for m in self.marks if m.verdict is Verdict.WRONG)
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
        if mistakes != named:
            lines.append("In the light of your later answers, some earlier diagnoses have changed.")
        return ["No mistakes."] if self.marks and not lines else lines
