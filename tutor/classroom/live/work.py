"""A student's work on one activity of a lab: a poll, a round or an exam.

It is ordinary practice, saved with the student's own so that their progress counts it. The host
marks the answers that it is sent by putting them into its own copy, which it never saves.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tutor.classroom.live.json_lines import MalformedError, from_data, to_data
from tutor.classroom.live.messages import LONGEST_ANSWER, ActivityKind, Answers, LabActivity
from tutor.core.frame import Frame
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.core.trace import Trace
from tutor.core.tree import ROOT
from tutor.explain.hiding import hide_parts
from tutor.formats.document import Document
from tutor.formats.reading import read_received_text
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.grading import grade
from tutor.learning.lessons.loader import LessonQuestion
from tutor.learning.lessons.question import FREE_TEXT, question_on
from tutor.learning.practice.drill import drill_record, quiz_as_text
from tutor.learning.practice.exam import Exam, answer_fields, fill_in
from tutor.learning.practice.history import DRILLS, evidence_fields
from tutor.learning.practice.levels import levels
from tutor.learning.practice.rounds import Quiz
from tutor.learning.practice.session import SavedPractice
from tutor.learning.practice.skills import SKILLS
from tutor.learning.practice.step_practice import StepPractice
from tutor.learning.question import Question, QuestionSet, StepContext, context_of
from tutor.learning.questions.next_step import next_question
from tutor.learning.result import Outcome, Result
from tutor.render.terminal.highlights import Highlights
from tutor.system.errors import TutorError
from tutor.system.text import printable, shorten

_LONGEST_CHOICE = 24  # characters of a poll's answer that are shown


class Mistake(NamedTuple):
    """A misconception, as the journal keeps it."""

    name: str
    rule: str
    lesson: str


class Marks(NamedTuple):
    """What a student's answers to one activity come to."""

    answered: int
    right: int
    out_of: int  # in an exam, each cut that is made or missed is one of these
    is_finished: bool
    mistakes: Sequence[Mistake] = ()  # one for each error whose cause is known
    skills: Sequence[tuple[str, str]] = ()  # each, with a 1 or a 0 for each answer on it
    choice: str = ""  # a poll's answer, in its one spelling


class LabWork(SavedPractice):
    """What a poll, a round and an exam in a lab share. Each change is saved and then passed on."""

    document: Document

    def __init__(self, activity: LabActivity) -> None:
        super().__init__()
        self.activity = activity
        self.on_change: Callable[[Answers], None] = lambda answers: None
        self.answers = Answers(activity.number)  # as of the last save

    def _current_answers(self) -> Answers:
        """Return the answers as they now stand, with no revision."""
        raise NotImplementedError

    def _put_in(self, answers: Answers) -> None:
        """Replace all the answers by these. Raise TutorError or KeyError if they do not fit."""
        raise NotImplementedError

    def marks(self) -> Marks:
        """Return the marks of the answers as they now stand."""
        raise NotImplementedError

    def restore(self, answers: Answers) -> None:
        """Go back to answers that were saved. Raise TutorError if they do not fit the questions."""
        self._enter(answers)
        self.answers = answers

    def _enter(self, answers: Answers) -> None:
        """Replace all the answers by these. Raise TutorError if they do not fit the questions."""
        texts = [*answers.texts, *(text for _path, _slot, text in answers.written)]
        if any(len(text or "") > LONGEST_ANSWER for text in texts):
            raise TutorError(f"An answer may have at most {LONGEST_ANSWER} characters.")
        try:
            self._put_in(answers)
        except KeyError:
            raise TutorError("The answers name a node that the tree does not have.") from None

    def take_up(self, record_key: str, at_host: Answers | None) -> None:
        """Go on from this student's own record or from the host's, whichever is the later.

        The record is known by `record_key`, so that joining twice never counts an answer twice.
        """
        self._path = self.RECORDS.path_for(record_key)
        with suppress(TutorError, MalformedError, KeyError):  # usually there is no record yet
            self.restore(from_data(self.RECORDS.read(self._path)["lab"], Answers))
        if at_host and at_host.revision > self.answers.revision:
            self.restore(at_host)
            super().save()

    def save(self) -> None:
        """Save the answers if they have changed, and pass them to `on_change`."""
        revision = self.answers.revision
        current = self._current_answers()._replace(revision=revision)
        if to_data(current) != to_data(self.answers):
            self.answers = current._replace(revision=revision + 1)
            super().save()
            self.on_change(self.answers)

    def _record(self) -> dict[str, Any]:
        return {**self._usual_record(), "lab": to_data(self.answers)}

    def _usual_record(self) -> dict[str, Any]:
        """Return the fields that the same practice would save outside a lab."""
        return super()._record()


class LabPoll(LabWork):
    """A question on the next step, or a lesson's. Its answer can be changed until the reveal."""

    RECORDS = DRILLS
    NOUN = "question"

    def __init__(self, activity: LabActivity, document: Document) -> None:
        super().__init__(activity)
        self.document = document
        trace = record_trace(document.tree, document.settings)
        hide_parts(trace, frozenset(activity.hidden))
        if activity.asks:
            self.question = _lesson_question(activity.asks, document, trace, activity.step)
        else:
            self.question = next_question(trace, activity.step)
        self.context = context_of(self.question)
        questions = [self.question]
        self._quiz = Quiz(
            [QuestionSet(document=document, questions=questions, trace=trace, is_stepwise=True)]
        )

    @property
    def result(self) -> Result:
        """The verdict on the answer, which is blank until one is given."""
        if self._quiz.results:
            return self._quiz.results[0]
        return Result(self.question, None, Outcome.BLANK, self.question)

    @property
    def choice(self) -> str:
        """The answer that was given, in its one spelling; or "" if there is none."""
        return self.spelling_of(self.result.given) if self._quiz.results else ""

    def picture(self, is_revealed: bool) -> tuple[Frame, Highlights]:
        """Return a frame and its highlights, which hide the answer until it is revealed."""
        if is_revealed:
            return self.context.after, Highlights()
        return self.context.before, self.context.highlights

    def spelling_of(self, answer: object) -> str:
        """Return an answer as it is shown to a class, which is never as it was typed."""
        if self.question.answer_type is FREE_TEXT and not self.question.is_right(answer):
            return "something else"
        return printable(shorten(self.question.answer_type.describe(answer), _LONGEST_CHOICE))

    def answer(self, text: str) -> None:
        """Give an answer in place of any other. Raise TutorError if the text is no answer."""
        self._enter(Answers(self.activity.number, texts=[text.strip()]))
        self.save()

    def _current_answers(self) -> Answers:
        return Answers(self.activity.number, texts=self._quiz.typed_answers())

    def _put_in(self, answers: Answers) -> None:
        if len(answers.texts) != 1 or not answers.texts[0]:
            raise TutorError("This question takes one answer.")
        self.question.answer_type.parse(answers.texts[0])
        self._quiz.replay(answers.texts)

    def marks(self) -> Marks:
        return _quiz_marks(self._quiz)._replace(choice=self.choice)

    def _usual_record(self) -> dict[str, Any]:
        return drill_record(self._quiz)

    def _work_as_text(self) -> str:
        return quiz_as_text(self._quiz)


class LabRound(LabWork, StepPractice):
    """A round of step practice that the teacher has set."""

    def __init__(self, activity: LabActivity, document: Document) -> None:
        super().__init__(activity)
        self.start(document, activity.level)

    def _current_answers(self) -> Answers:
        texts = self.round.typed_answers()
        hinted = [index for index in sorted(self.round.hinted) if index < len(texts)]
        return Answers(self.activity.number, texts=texts, hinted=hinted or ())

    def _put_in(self, answers: Answers) -> None:
        if len(answers.texts) > len(self.round.questions):
            raise TutorError("There are more answers than questions.")
        self.round.hinted = set(answers.hinted)
        self.round.replay(answers.texts)

    def marks(self) -> Marks:
        return _quiz_marks(self.round)


class LabExam(LabWork, Exam):
    """An exam that the teacher has set."""

    def __init__(self, activity: LabActivity, document: Document) -> None:
        super().__init__(activity)
        self.start(document, activity.level)

    def _unfinished_records(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        """Return none: answers that were given outside the lab must not be taken up, and sent."""
        return iter(())

    def _current_answers(self) -> Answers:
        fields = {name: field for name, field in answer_fields(self.sheet).items() if field}
        return Answers(
            self.activity.number,
            says_nothing_is_skipped=self.sheet.says_nothing_is_skipped,
            is_handed_in=self.is_over,
            **fields,
        )

    def _put_in(self, answers: Answers) -> None:
        sheet = AnswerSheet(self.sheet.questions)
        fill_in(sheet, answers._asdict())
        sheet.says_nothing_is_skipped = answers.says_nothing_is_skipped
        self.sheet = sheet
        self.grading = None
        if answers.is_handed_in:
            self.hand_in()

    def marks(self) -> Marks:
        """Return the marks; or until the exam is handed in, those of the sheet as it stands."""
        sheet = self.sheet
        grading = self.grading or grade(sheet.questions, sheet.responses())
        attempted = [result for result in grading.shown if not result.is_omission]
        return Marks(
            answered=len(attempted),
            right=grading.points,
            out_of=len(grading.shown),
            is_finished=self.is_over,
            mistakes=_mistakes_in(attempted),
            skills=_skills_in(attempted),
        )

    def exit_message(self) -> str:
        return super().exit_message() if self.is_over else "The exam is not handed in."


def _lesson_question(asks: LessonQuestion, document: Document, trace: Trace, step: int) -> Question:
    """Return a lesson's question, with the same step on show before and after its answer."""
    frame = Frame.at(trace, min(step, len(trace) - 1))
    context = StepContext(ROOT, frame, frame, asks.situation, hints=("", ""), marks=Highlights())
    question = question_on(asks, document)
    own_reason = question.explain
    question.explain = lambda given: f"{own_reason(given)} {asks.explanation}".strip()
    question.context = lambda: context
    return question


def _quiz_marks(quiz: Quiz) -> Marks:
    results = quiz.final_results()
    return Marks(
        answered=len(results),
        right=sum(not result.is_error for result in results),
        out_of=len(quiz.questions),
        is_finished=quiz.is_over,
        mistakes=_mistakes_in(results),
        skills=_skills_in(quiz.results_without_help()),
    )


def _mistakes_in(results: Iterable[Result]) -> list[Mistake]:
    named = filter(None, (result.misconception for result in results))
    return [Mistake(mistake.name, mistake.rule, mistake.lesson) for mistake in named]


def _skills_in(results: Iterable[Result]) -> list[tuple[str, str]]:
    return list(evidence_fields(results, SKILLS)["skills"].items())


def open_work(activity: LabActivity) -> LabWork:
    """Return an activity's questions, unanswered. Raise TutorError if they cannot be made."""
    document = read_received_text(activity.tree)
    if activity.kind is ActivityKind.POLL:
        return LabPoll(activity, document)
    if activity.level not in levels():
        raise TutorError("The teacher has set a level that this tutor does not have.")
    if activity.kind is ActivityKind.ROUND:
        return LabRound(activity, document)
    return LabExam(activity, document)


def generated_document(level: str, course: Settings, seed: str) -> Document:
    """Return a seed's tree for a level of practice, under the convention and order of `course`."""
    settings = Settings(
        algorithm=levels()[level].algorithm,
        prune=course.prune,
        update=course.update,
        fail=course.fail,
        order=course.order,
    )
    practice = StepPractice()
    practice.start_generated(level, settings, seed)
    return practice.document
