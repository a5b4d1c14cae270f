"""The question on a lesson's screen. Its type is found from the way that its answer is written."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tutor.core.move_order import MoveOrder
from tutor.core.panels import Interval
from tutor.core.tree import ROOT
from tutor.core.values import is_finite, looks_numeric
from tutor.formats.document import Document
from tutor.learning.answers.answer_type import AnswerType, Response
from tutor.learning.answers.conditions import condition_type, describe_counter_example, formula_type
from tutor.learning.answers.nodes import sequence_type, skipped_type
from tutor.learning.answers.numbers import COUNTS, NUMBER, YES_OR_NO, tuple_type
from tutor.learning.answers.ranges import ranges_type
from tutor.learning.answers.tokens import Tokens, texts
from tutor.learning.grading import grade
from tutor.learning.lessons.loader import LessonQuestion, ScreenSpec
from tutor.learning.question import Question, QuestionSet
from tutor.system.errors import TutorError

# An answer that is just one of these facts is marked by what it means.
_FACTS_IN_LETTERS: Mapping[str, Callable[[Sequence[str]], AnswerType]] = {
    "formula": formula_type,
    **dict.fromkeys(("pruned-when", "best-when", "nothing-pruned-when"), condition_type),
}
_FACTS_IN_RANGES = ("pruned-for", "best-for")


def _parse_free_text(tokens: Tokens) -> tuple[str, ...]:
    """Parse any text as its words in lower case, without a final full stop."""
    words = texts(tokens)
    return words[:-1] if words[-1:] == (".",) else words


FREE_TEXT = AnswerType(grammar=_parse_free_text, show=" ".join, noun="an answer", advice="")


def _quoted_fact(screen: ScreenSpec | LessonQuestion) -> str:
    """Return the name of the fact that is a screen's whole answer, as `formula`; or nothing."""
    match = re.fullmatch(r"\{([a-z-]+)( [^{}]+)?\}", screen.written_answer)
    return match[1] if match else ""


def _answer_type(screen: ScreenSpec | LessonQuestion, document: Document) -> AnswerType:
    """Return the type of a screen's answer, judged by how the lesson writes that answer."""
    answer = screen.answer
    tree = document.tree
    if screen.written_answer == "{pruned}":
        return skipped_type(MoveOrder(tree, document.settings))
    fact = _quoted_fact(screen)
    if fact in _FACTS_IN_LETTERS:
        return _FACTS_IN_LETTERS[fact](tree.letters)
    if fact in _FACTS_IN_RANGES and len(tree.letters) == 1:
        low, high = tree.stored().letter_range(tree.letters[0])
        return ranges_type(tree.letters[0], Interval(low, high, is_finite(low), is_finite(high)))
    if answer.startswith("(") and "," in answer:
        return tuple_type(answer.count(",") + 1)
    if re.fullmatch(r"[0-9.]+/[0-9]+", answer) and tree.playout_counts:  # 2/4 is not 1/2 here
        return COUNTS
    if looks_numeric(answer):
        return NUMBER
    if answer.casefold() in ("yes", "no"):
        return YES_OR_NO
    nodes = sequence_type(tree, range(len(tree)))
    with suppress(TutorError):
        nodes.parse(answer)
        return replace(nodes, noun="a node, or a list of nodes", advice="Type their names.")
    return FREE_TEXT


def question_on(screen: ScreenSpec | LessonQuestion, document: Document) -> Question:
    """Return the question that a lesson's screen asks about its document."""
    answer_type = _answer_type(screen, document)
    answer = answer_type.parse(screen.answer)
    is_a_line_of_play = screen.written_answer == "{line}"
    is_a_condition = _FACTS_IN_LETTERS.get(_quoted_fact(screen)) is condition_type

    def explain(given: Any) -> str:
        """Return a sentence with values for which a wrong condition fails; or else nothing."""
        if not is_a_condition or answer_type.same(given, answer):
            return ""
        return describe_counter_example(given, answer)

    return Question(
        label="answer",
        answer_type=answer_type,
        answer=answer,
        prompt=screen.ask,
        explain=explain,
        accepts=lambda given: is_a_line_of_play and (ROOT, *given) == answer,
    )


def is_right(screen: ScreenSpec, text: str) -> bool:
    """Return whether the text is the right answer. Raise TutorError if it is no answer at all."""
    question = question_on(screen, screen.start.document)
    response = Response(text, question.answer_type.parse(text))
    questions = QuestionSet(document=screen.start.document, questions=[question], is_stepwise=True)
    return not grade(questions, {question.key: response}).errors


def counter_example_to(screen: ScreenSpec, text: str) -> str:
    """Return a sentence with values for which a typed condition fails, if one was asked for."""
    question = question_on(screen, screen.start.document)
    return question.explain(question.answer_type.parse(text))
