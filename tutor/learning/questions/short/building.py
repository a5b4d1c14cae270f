"""The parts from which the makers of short questions build their trees and their sets."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tutor.core.draft import Draft
from tutor.core.frame import BEFORE_START, Frame
from tutor.core.settings import Settings
from tutor.core.trace import Trace
from tutor.core.values import Value
from tutor.formats.document import Document
from tutor.learning.answers.answer_type import AnswerType
from tutor.learning.answers.numbers import NUMBER
from tutor.learning.question import Question, QuestionSet, StepContext


def leaf_drafts(values: Iterable[Value]) -> list[Draft]:
    """Return a leaf for each of these values."""
    return [Draft(value=value) for value in values]


def alphabeta_settings(settings: Settings) -> Settings:
    """Return the settings of alpha-beta from left to right, under the learner's convention."""
    return Settings().with_changes(**settings.convention_rules)


def number_type(noun: str, example: str) -> AnswerType:
    """Return the type of a number whose field is labelled with this noun, and not as a value."""
    return replace(NUMBER, field_label=f"{noun}:", advice=f"Write it like {example}.")


def unsearched_context(
    trace: Trace, node: int, after: Frame, situation: str, hints: tuple[str, str]
) -> Callable[[], StepContext]:
    """Return a `Question.context` function, for a question that is asked before the search."""
    before = Frame.at(trace, BEFORE_START)
    return lambda: StepContext(
        node=node, before=before, after=after, situation=situation, hints=hints
    )


def stepwise_set(document: Document, trace: Trace, questions: Sequence[Question]) -> QuestionSet:
    """Return the set of these questions, each of which is asked with its own context."""
    return QuestionSet(document=document, questions=questions, trace=trace, is_stepwise=True)
