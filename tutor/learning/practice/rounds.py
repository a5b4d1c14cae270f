"""One round of step practice: the questions on one tree, asked in order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from tutor.core.presenter import Explanation
from tutor.formats.document import Document
from tutor.learning.answers.answer_type import Response
from tutor.learning.answers.numbers import YES_OR_NO
from tutor.learning.grading import grade
from tutor.learning.practice.levels import document_at, levels
from tutor.learning.question import Evidence, Key, Misconception, Question, StepContext
from tutor.learning.result import Outcome, Result
from tutor.system.errors import TutorError
from tutor.system.text import counted

_FREE_HINTS = 2


def convention_advice(misconceptions: Iterable[Misconception]) -> list[str]:
    """Return a line on how to change the convention, if the learner seems to follow another."""
    if any(misconception.evidence is Evidence.CONVENTION for misconception in misconceptions):
        return ["If your course has other rules, practise under them: add --convention."]
    return []


def feedback_on(result: Result) -> Explanation:
    """Return what is said once a question is answered. Its `why` is empty if nothing need be."""
    question = result.question
    if not result.is_error:
        return Explanation(["Right."], result.comment)
    right = question.answer_type.describe(question.answer)
    if result.outcome is Outcome.BLANK:
        return Explanation([f"The answer is {right}."], result.explanation)
    headline = f"The answer is {right}, not {question.answer_type.describe(result.given)}."
    if question.answer_type is YES_OR_NO:
        headline = f"There is {'a' if question.answer else 'no'} cut here."
    return Explanation([headline], result.explanation)


class Round:
    """The questions on one tree, asked one at a time, and the results so far."""

    def __init__(self, document: Document, level: str, is_thorough: bool = False) -> None:
        """Set the questions. If `is_thorough`, those with obvious answers are asked too."""
        self.level = level
        self.is_thorough = is_thorough
        self.document = document_at(level, document)
        self._question_set = levels()[level].generator.steps(self.document, level, is_thorough)
        self.trace = self._question_set.solved_frame.trace
        self.questions = self._question_set.questions
        if not self.questions:
            raise TutorError("The search makes no decision, so there is nothing to ask.")
        self._responses: dict[Key, Response] = {}
        self.results: list[Result] = []  # each as it was diagnosed when it was answered
        self.hints_given = 0

    @property
    def is_over(self) -> bool:
        return len(self.results) == len(self.questions)

    @property
    def question(self) -> Question:
        """The question that is being asked."""
        return self.questions[len(self.results)]

    @property
    def context(self) -> StepContext:
        """What the learner is shown while the current question is asked."""
        return context_of(self.question)

    @property
    def score(self) -> str:
        """The right answers out of those given so far, such as `7/8`."""
        return f"{sum(not result.is_error for result in self.results)}/{len(self.results)}"

    def hint(self) -> Result | None:
        """Give one more hint, and return None.

        The third hint is the answer. It ends the question with no point, and its result is
        returned.
        """
        self.hints_given += 1
        return self._record() if self.hints_given > _FREE_HINTS else None

    def answer(self, text: str) -> Result:
        """Grade an answer. Text that is no answer raises TutorError, and costs nothing."""
        question = self.question
        self._responses[question.key] = Response(text, question.answer_type.parse(text))
        return self._record()

    def replay(self, texts: Iterable[str | None]) -> None:
        """Give the answers of a saved round. None stands for one that a hint showed."""
        count = 0
        # There may be more answers than questions: the search may now cut sooner than it did.
        for question, text in zip(self.questions, texts, strict=False):
            count += 1
            if text is not None:
                self._responses[question.key] = question.answer_type.read(text)
        self.results = self._graded(self.questions[:count])

    def _record(self) -> Result:
        """Grade the current question, move on to the next, and return the result."""
        question = self.question
        response = self._responses.get(question.key)
        asked = [question]
        if response and not question.is_right(response.value):  # earlier answers help to diagnose
            asked = list(self.questions[: len(self.results) + 1])
        self.results.append(self._graded(asked)[-1])
        self.hints_given = 0
        return self.results[-1]

    def _graded(self, questions: Iterable[Question]) -> list[Result]:
        """Return the results of these questions, given the answers so far."""
        return grade(
            replace(self._question_set, questions=list(questions)), self._responses
        ).results

    def misconceptions(self) -> list[Misconception | None]:
        """Return each wrong answer's diagnosis, in the light of all the answers so far."""
        if not any(result.outcome is Outcome.WRONG for result in self.results):
            return []
        results = self._graded(self.questions[: len(self.results)])
        return [result.misconception for result in results if result.outcome is Outcome.WRONG]

    def summary(self) -> list[str]:
        """Return the lines that sum up the round's mistakes, the commonest first."""
        diagnoses = Counter(self.misconceptions())
        named = [
            (misconception, count)
            for misconception, count in diagnoses.most_common()
            if misconception
        ]
        lines = [
            f"{count} × {misconception.name}. {misconception.rule}"
            for misconception, count in named
        ]
        if diagnoses[None]:
            lines.append(f"{counted(diagnoses[None], 'wrong answer')} with no known cause.")
        if shown := sum(result.outcome is Outcome.BLANK for result in self.results):
            lines.append(f"{counted(shown, 'answer')} shown by a hint.")
        errors = [result for result in self.results if result.outcome is Outcome.WRONG]
        at_the_time = Counter(error.misconception for error in errors)
        if diagnoses != at_the_time:
            lines.append("In the light of your later answers, some earlier diagnoses have changed.")
        lines += convention_advice(misconception for misconception, _ in named)
        return ["No mistakes."] if self.results and not lines else lines


def context_of(question: Question) -> StepContext:
    """Return the context of a question that is asked at a step."""
    assert question.context is not None
    return question.context()
