"""Questions asked in order: a round on one tree, or a drill on several."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from tutor.core.presenter import Explanation
from tutor.core.trace import Trace
from tutor.formats.document import Document
from tutor.learning.answers.answer_type import Response
from tutor.learning.grading import grade
from tutor.learning.practice.levels import document_at, levels
from tutor.learning.practice.telling import most_telling
from tutor.learning.question import (
    PRUNED,
    Evidence,
    Misconception,
    Question,
    QuestionSet,
    StepContext,
    context_of,
)
from tutor.learning.result import Outcome, Result
from tutor.system.errors import TutorError
from tutor.system.text import counted

MOST_QUESTIONS = 20  # in a round

_FREE_HINTS = 2


def convention_advice(misconceptions: Iterable[Misconception]) -> list[str]:
    """Return a line on how to change the convention, if the learner seems to follow another."""
    if any(misconception.evidence is Evidence.CONVENTION for misconception in misconceptions):
        return [
            "If your course has other rules, choose its convention in Learn, or add --convention."
        ]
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
    if question.part == PRUNED and isinstance(question.answer, bool):
        headline = f"There is {'a' if question.answer else 'no'} cut here."
    return Explanation([headline], result.explanation)


class Quiz:
    """Questions that are asked one at a time, on one tree or several, and the results so far."""

    def __init__(self, question_sets: Sequence[QuestionSet]) -> None:
        self._set_of = {
            question: question_set
            for question_set in question_sets
            for question in question_set.questions
        }
        self.questions = list(self._set_of)
        if not self.questions:
            raise TutorError("The search makes no decision, so there is nothing to ask.")
        self._responses: dict[Question, Response] = {}
        self.results: list[Result] = []  # each as it was diagnosed when it was answered
        self.hints_given = 0  # on the current question
        self.hinted: set[int] = set()  # the indexes of the questions on which a hint was given

    @property
    def is_over(self) -> bool:
        return len(self.results) == len(self.questions)

    @property
    def question(self) -> Question:
        """The question that is being asked."""
        return self.questions[len(self.results)]

    def question_set_of(self, question: Question) -> QuestionSet:
        """Return the set that a question came from, which has its tree."""
        return self._set_of[question]

    @property
    def _current_set(self) -> QuestionSet:
        return self._set_of[self.questions[-1] if self.is_over else self.question]

    @property
    def document(self) -> Document:
        """The document of the current question; or of the last, once all are answered."""
        return self._current_set.document

    @property
    def trace(self) -> Trace:
        """The search of `document`."""
        return self._current_set.solved_frame.trace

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
        self.hinted.add(len(self.results))
        return self._record() if self.hints_given > _FREE_HINTS else None

    def answer(self, text: str) -> Result:
        """Grade an answer. Text that is no answer raises TutorError, and costs nothing."""
        question = self.question
        self._responses[question] = Response(text, question.answer_type.parse(text))
        return self._record()

    def replay(self, texts: Iterable[str | None]) -> None:
        """Give the answers of a saved round. None stands for one that a hint showed."""
        count = 0
        self._responses = {}
        # There may be more answers than questions: the search may now cut sooner than it did.
        for question, text in zip(self.questions, texts, strict=False):
            count += 1
            if text is not None:
                self._responses[question] = question.answer_type.read(text)
        self.results = self._graded(self.questions[:count])

    def _record(self) -> Result:
        """Grade the current question, move on to the next, and return the result."""
        question = self.question
        response = self._responses.get(question)
        asked = [question]
        if response and not question.is_right(response.value):  # earlier answers help to diagnose
            asked = list(self.questions[: len(self.results) + 1])
        self.results.append(self._graded(asked)[-1])
        self.hints_given = 0
        return self.results[-1]

    def _graded(self, questions: Sequence[Question]) -> list[Result]:
        """Return the results of these questions, given the answers so far on every tree."""
        results = []
        for question_set, group in groupby(questions, self.question_set_of):
            asked = list(group)
            responses = {
                question.key: self._responses[question]
                for question in asked
                if question in self._responses
            }
            elsewhere = [
                result
                for result in self.results
                if self._set_of[result.question] is not question_set
            ]
            results += grade(replace(question_set, questions=asked), responses, elsewhere).results
        return results

    def final_results(self) -> list[Result]:
        """Return the results, each diagnosed in the light of all the answers so far."""
        if not any(result.outcome is Outcome.WRONG for result in self.results):
            return self.results
        return self._graded(self.questions[: len(self.results)])

    def results_without_help(self) -> list[Result]:
        """Return the final results, but for the right answers that followed a hint."""
        return [
            result
            for index, result in enumerate(self.final_results())
            if result.is_error or index not in self.hinted
        ]

    def misconceptions(self) -> list[Misconception | None]:
        """Return each wrong answer's diagnosis, in the light of all the answers so far."""
        results = self.final_results()
        return [result.misconception for result in results if result.outcome is Outcome.WRONG]

    def typed_answers(self) -> list[str | None]:
        """Return the text of each answer so far, with None for one that a hint showed."""
        return [result.response.text if result.response else None for result in self.results]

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


class Round(Quiz):
    """The questions of one level on one tree."""

    def __init__(
        self,
        document: Document,
        level: str,
        is_thorough: bool = False,
        asked: Container[int] | None = None,
    ) -> None:
        """Set the questions. If `is_thorough`, those with obvious answers may be asked too.

        `asked` holds the indexes of those to ask, among all that the level has on this tree. By
        default they are the most telling.
        """
        self.is_thorough = is_thorough
        steps = levels()[level].generator.steps(document_at(level, document), level, is_thorough)
        if asked is None:
            asked = most_telling(steps.questions, MOST_QUESTIONS)
        self.asked = [index for index in range(len(steps.questions)) if index in asked]
        super().__init__(
            [replace(steps, questions=[steps.questions[index] for index in self.asked])]
        )
