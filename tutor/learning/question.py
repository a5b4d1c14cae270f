"""The one model of a question.

Step practice asks questions in order, an exam asks them all at once, a worksheet is an exam with
marks, and a lesson asks one. `grading.grade` judges the answers in every case.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from tutor.core.frame import BEFORE_START, Frame
from tutor.core.run import record_trace, unsearched_frame
from tutor.core.trace import Trace
from tutor.core.tree import ROOT
from tutor.formats.document import Document
from tutor.learning.answers.answer_type import AnswerType, Response
from tutor.render.terminal.highlights import EDGE, VALUE, Highlights

# A slot is a place for an answer at a node. VALUE and EDGE, the edge above it, are slots too.
ALPHA = "α"
BETA = "β"
MOVE = "move"
NODE_SLOTS = (ALPHA, BETA, VALUE)

Key = tuple[int, str]  # a node, and a slot or else a label: it tells a question from the others
Answers = Mapping[Key, Any]  # the values that a learner gave

SKIPPED_KEY: Key = (ROOT, EDGE)  # the question of which leaves are skipped
MOVE_KEY: Key = (ROOT, MOVE)  # the question of the root's best move

# The parts of a sheet that several algorithms have, by their names in an assignment's `ask`.
VALUES = "values"
PRUNED = "pruned"
WINDOWS = "alpha-beta"  # each node's last α and β
BEST_MOVE = "best-move"
ROOT_VALUE = "value"

_TOPICS = {PRUNED: "pruning", BEST_MOVE: "the best move", WINDOWS: "α and β"}


def topic_of(part: str) -> str:
    """Return what a part of a sheet is about, in words that fit into a sentence."""
    return _TOPICS.get(part, part)


class Evidence(Enum):
    """The kind of evidence that is needed before a misconception is named."""

    HABIT = "habit"  # it gives this answer, and fits the other answers best
    PLAIN = "plain"  # it only describes this answer, and is named when no habit is borne out
    SHORTCUT = "shortcut"  # it gives a whole part's answers with no search, so they earn nothing
    CONVENTION = "convention"  # the answer is right under another course's rules


class Misconception(NamedTuple):
    """A mistaken belief about a search, with the rule and the lesson that correct it.

    Saved rounds and exams refer to a misconception by its name.
    """

    name: str  # it completes "This looks like ..."
    rule: str  # what is true instead, in any tree
    lesson: str
    evidence: Evidence = Evidence.HABIT


class Prediction(NamedTuple):
    """The answer that a learner with some misconception would give."""

    misconception: Misconception
    answer: Any
    habit: Hashable = None  # which form of the misconception it is, if it has several
    topic: Hashable = None  # a right answer counts against a habit only within its topic
    explain: Callable[[], str] | None = None  # the misconception's rule, with this tree's numbers
    is_telling: bool = True  # False where a simpler error gives the same answer


class StepContext(NamedTuple):
    """What a learner is shown when a question is asked at its own step of the search."""

    node: int  # the node that the question is about
    before: Frame  # on show while it is asked
    after: Frame  # on show once it is answered
    situation: str  # where the search stands: enough to answer with the picture
    hints: tuple[str, str]  # the rule, and then the numbers to put into it
    spoken: str = ""  # what else is needed to answer without the picture
    marks: Highlights | None = None  # what to hide, where the picture would give the answer away

    @property
    def highlights(self) -> Highlights:
        """The highlights to draw while it is asked: its own marks, or else its node's."""
        return self.marks or Highlights(asked=self.node)


@dataclass(eq=False, kw_only=True)
class Question:
    """One thing to answer, with its right answer and the means to judge and explain others."""

    label: str  # what is typed before its answer on a sheet
    answer_type: AnswerType
    answer: Any
    node: int = ROOT
    slot: str = ""  # empty for an answer that is written on a line under the tree
    part: str = ""  # the part of a sheet that it is in, such as `values`
    skill: str = ""
    prompt: str = ""
    aliases: Sequence[str] = ()  # other labels that a learner may type
    caption: str = ""  # its name in a sentence, if that is not the label
    key_text: str = ""  # the right answer, where a key says more than is marked
    step: int | None = None  # the search's step that shows the answer; None for the last
    weight: int = 1  # its share of its part; with 0, it earns nothing but costs if it is wrong

    explain: Callable[[Any], str] = lambda given: ""  # the reasoning, fitted to a wrong answer
    accepts: Callable[[Any], bool] = lambda given: False  # answers that are as good as the key's
    comment: Callable[[Response], str] = lambda response: ""  # a remark on a right answer
    predict: Callable[[], Iterable[Prediction]] = tuple  # what each misconception would answer
    is_a_tie: bool = False  # whether the rule for equality alone decides its answer
    is_reworkable: bool = True  # False if no earlier error could excuse a wrong answer
    # Whether an answer follows from the learner's other answers, where `rework` does not say.
    follows: Callable[[Any, Answers], bool] = lambda given, answers: False
    partial_credit: Callable[[Any], Fraction] = lambda given: Fraction(0)
    # For an answer that holds several decisions: a question on each, with what was decided.
    break_down: Callable[[Any], Iterable[tuple[Question, Any]]] | None = None
    context: Callable[[], StepContext] | None = None  # if it can be asked at a step

    @property
    def key(self) -> Key:
        """The node, and the slot or else the label, that tell this question from the others."""
        return self.node, self.slot or self.label

    @property
    def solution(self) -> str:
        """The right answer, as a key prints it."""
        return self.key_text or self.answer_type.show(self.answer)

    @cached_property
    def predictions(self) -> list[Prediction]:
        """The answer that each misconception would give. They are worked out on first use."""
        return list(self.predict())

    @property
    def wrong_predictions(self) -> list[Prediction]:
        """The predictions that would be marked wrong here."""
        return [
            prediction for prediction in self.predictions if not self.is_right(prediction.answer)
        ]

    def is_right(self, given: Any) -> bool:
        """Return whether a parsed answer is the key's, or is as good as that."""
        return self.answer_type.same(given, self.answer) or self.accepts(given)


def context_of(question: Question) -> StepContext:
    """Return the context of a question that is asked at a step."""
    assert question.context is not None
    return question.context()


def fixed_predictions(*pairs: tuple[Misconception, Any]) -> Callable[[], list[Prediction]]:
    """Return a `Question.predict` function, given misconceptions and the answer of each."""
    return lambda: [
        Prediction(misconception, answer, habit=(misconception, index))
        for index, (misconception, answer) in enumerate(pairs)
    ]


def fixed_explanation(text: str) -> Callable[[Any], str]:
    """Return a `Question.explain` function that gives this text whatever was answered."""
    return lambda given: text


@dataclass(eq=False, kw_only=True)
class QuestionSet:
    """The questions on one tree."""

    document: Document
    questions: Sequence[Question]
    trace: Trace | None = None  # of the document, if it has been searched
    instructions: Mapping[str, str] = field(default_factory=dict)  # for each part, in order
    # Whether each question is asked with the search's own numbers on show. If so, no answer can
    # follow from an earlier one.
    is_stepwise: bool = False
    can_prune: bool = False  # whether the search is one that may skip nodes
    # Given a learner's answers: each question as it stands in their own working of the tree.
    rework: Callable[[Answers], Mapping[Key, Question]] = lambda answers: {}
    # The same questions under each other convention, with the name for following that one.
    variants: Callable[[], Sequence[tuple[Misconception, QuestionSet]]] = tuple

    @cached_property
    def by_key(self) -> dict[Key, Question]:
        return {question.key: question for question in self.questions}

    def in_slots(self, *slots: str) -> list[Question]:
        """Return the questions whose answers go in any of these slots, at any node."""
        return [question for question in self.questions if question.slot in slots]

    def in_part(self, part: str) -> list[Question]:
        """Return the questions of one part of the sheet, such as `values`."""
        return [question for question in self.questions if question.part == part]

    @cached_property
    def solved_frame(self) -> Frame:
        """The last frame of the search, which shows every answer."""
        return Frame.last(self.trace or record_trace(self.document.tree, self.document.settings))

    @cached_property
    def blank_frame(self) -> Frame:
        """A frame from before the search, which shows only what the question gives."""
        if self.solved_frame.tree is not self.document.tree:  # the search gave it other values
            return unsearched_frame(self.document.tree, self.document.settings)
        return Frame.at(self.solved_frame.trace, BEFORE_START)

    @property
    def lines(self) -> list[Question]:
        """The questions that are answered on a line under the tree."""
        return self.in_slots("")

    def solutions(self) -> dict[str, str]:
        """Return the right answers by label, as a key prints them."""
        return {question.label: question.solution for question in self.questions}
