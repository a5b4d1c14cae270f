"""The questions on negamax: every change of sign."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

from tutor.algorithms.negamax.narration import NegamaxNarrator, movers_view
from tutor.algorithms.negamax.search import sign_at
from tutor.core.editing import filled_tree
from tutor.core.frame import Frame
from tutor.core.run import solve
from tutor.core.steps import Event
from tutor.core.trace import Trace
from tutor.core.tree import ROOT, Kind, Tree
from tutor.core.values import is_finite, show
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.numbers import NUMBER, window_type
from tutor.learning.question import (
    BEST_MOVE,
    PRUNED,
    VALUES,
    Answers,
    Key,
    Misconception,
    Question,
    fixed_explanation,
    fixed_predictions,
)
from tutor.learning.questions import depth_first, pruning, rules
from tutor.learning.questions.alphabeta.rework import rework
from tutor.learning.questions.depth_first import step_context
from tutor.learning.questions.generator import Level, QuestionGenerator
from tutor.render.terminal.highlights import EDGE, VALUE
from tutor.system.text import listed

_LESSON = "negamax"
_SIGNS = "signs"
_WINDOWS = "negated windows"
_LEAVES_ASKED = 2
_OWN_WORKING = "That is what follows from your earlier answers, which differ from the key's."

NO_MINUS = Misconception(
    "forgetting the minus",
    "A child's value is for the other player, so it is negated on its way up.",
    _LESSON,
)
MINIMUM = Misconception(
    "taking a minimum", "Every node takes a maximum: the change of sign does MIN's work.", _LESSON
)
MAX_SIDE = Misconception(
    "scoring a leaf from MAX's side",
    "A leaf is scored for the player whose turn it is there.",
    _LESSON,
)
NO_SWAP = Misconception(
    "negating without swapping",
    "A child's window is (-β, -α): negating turns the order round.",
    _LESSON,
)
NO_NEGATING = Misconception(
    "not negating the window",
    "A child's window is (-β, -α), so that it is from the child's side.",
    _LESSON,
)


def _leaf_question(frame: Frame) -> Question:
    """Return the question of what the current leaf returns, from its mover's side."""
    narrator = NegamaxNarrator(frame)
    return Question(
        label="leaf",
        answer_type=NUMBER,
        answer=narrator.step.v,
        node=frame.current,
        skill=_SIGNS,
        prompt=f"What does {narrator.here} return?",
        step=frame.index,
        explain=fixed_explanation(frame.presenter.narration().why),
        predict=fixed_predictions((MAX_SIDE, frame.step.v)),
        context=step_context(
            frame,
            f"{narrator.subject} is {show(frame.step.v)} from MAX's side.",
            (MAX_SIDE.rule, f"It is {narrator.player_name}'s turn at {narrator.here}."),
        ),
    )


def _window_question(frame: Frame) -> Question:
    """Return the question of which window the current node is handed, as it is entered."""
    narrator = NegamaxNarrator(frame)
    alpha = narrator.previous_step.alpha
    beta = narrator.previous_step.beta
    return Question(
        label="starting window",
        answer_type=window_type(),
        answer=(narrator.step.alpha, narrator.step.beta),
        node=frame.current,
        skill=_WINDOWS,
        prompt=f"Which α and β does {narrator.here} start with?",
        step=frame.index,
        explain=fixed_explanation(frame.presenter.narration().why),
        predict=fixed_predictions(
            (NO_SWAP, (-alpha, -beta)), (NO_NEGATING, (alpha, beta)), (NO_NEGATING, (beta, alpha))
        ),
        context=step_context(
            frame,
            f"Its parent holds {phrases.window_text(alpha, beta)}.",
            ("The call is negamax(c, -β, -α).", f"α = -({show(beta)}), β = -({show(alpha)})"),
        ),
    )


def _cut_question(test: Frame) -> Question:
    """Return the question of whether the current node cuts at this test, with its hints."""
    narrator = NegamaxNarrator(test)
    return replace(
        pruning.cut_question(test),
        skill=_WINDOWS,
        context=step_context(
            test,
            f"{narrator.subject} has v = {narrator.v}.",
            (f"Every node cuts when v {narrator.relation} β.", narrator.cut_test_text()),
            spoken=f"It holds {phrases.window_text(narrator.step.alpha, narrator.step.beta)}.",
        ),
    )


def _value_question(end: Frame, node: int) -> Question:
    """Return the question of what a node returns, from the side of the player who moves there."""
    question = depth_first.value_question(end, node, sign_at(end.tree, node))
    question.skill = _SIGNS
    if question.answer is None:
        return question
    frame = Frame.at(end.trace, end.return_index(node))
    narrator = NegamaxNarrator(frame)
    values = [movers_view(frame, child).v for child in frame.returned_children(node)]
    largest = f"max({', '.join(show(-value) for value in values)})"
    rule = "Negate each, and take the largest."
    if end.settings.fail == "hard":
        rule += " Fail-hard keeps that within the window."
    shortcuts = question.predict
    misconceptions = fixed_predictions(
        (NO_MINUS, max(values)),
        (MINIMUM, -max(values)),
        (NO_MINUS, min(values)),
        (NO_MINUS, -question.answer),
    )
    situation = (
        f"{narrator.player_name} moves at {narrator.here}. "
        f"Its children returned {listed([show(value) for value in values])}."
    )
    return replace(
        question,
        explain=lambda given: (
            f"Negated, its children give {largest}. {frame.presenter.narration().why}"
        ),
        predict=lambda: [*misconceptions(), *shortcuts()],
        context=step_context(frame, situation, (rule, largest), hides=True),
    )


def _answer_in_the_key(end: Frame, key: Key) -> object:
    """Return the key's answer on a node's value, or on whether its edge is cut."""
    node, slot = key
    state = end.state(node)
    if slot == EDGE:
        return state is None
    return sign_at(end.tree, node) * state.v if state else None


class NegamaxQuestions(QuestionGenerator):
    """Asks for negamax's values, windows and cuts, each with its sign."""

    lesson = _LESSON
    misconceptions: ClassVar[Sequence[Misconception]] = (
        NO_MINUS,
        MINIMUM,
        MAX_SIDE,
        NO_SWAP,
        NO_NEGATING,
    )
    levels: ClassVar[Mapping[str, Level]] = {
        "negamax": Level(
            about="Negamax: signs, windows and cuts.",
            skills=(_SIGNS, _WINDOWS),
            exam_about="Negamax: values with their signs, and cuts.",
            exam_parts=(VALUES, PRUNED, BEST_MOVE),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {VALUES: 4, PRUNED: 4, BEST_MOVE: 1}
    shape: ClassVar[Sequence[int]] = (3, 2, 2)
    compares_only = True

    def has_conventions(self) -> bool:
        return True

    def value_sign(self, tree: Tree, node: int) -> int:
        return sign_at(tree, node)

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        end = Frame.last(trace)
        for frame in depth_first.frames_of(trace):
            step = frame.step
            if frame.event is Event.LEAF and frame.current != ROOT:
                if trace.counts(frame.index).evaluated <= _LEAVES_ASKED:
                    yield _leaf_question(frame)
            elif frame.event is Event.ENTER and frame.current != ROOT:
                if is_finite(step.alpha) or is_finite(step.beta):
                    yield _window_question(frame)
            elif frame.event is Event.TEST and frame.move_order.siblings_after(step.child):
                if is_finite(pruning.cut_limit(frame)):
                    yield _cut_question(frame)
            elif frame.event is Event.RETURN:
                yield depth_first.numbers_only(_value_question(end, frame.current))

    def rules(self, document: Document) -> list[str]:
        return [
            "The leaves are written from MAX's side.",
            "A node's value is for the player who moves there.",
            *rules.order_rules(document),
            rules.tie_rule(document.settings, "a node cuts when v {max} β"),
            rules.return_rule(document.settings),
        ]

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        if part == VALUES:
            return [_value_question(end, node) for node in depth_first.inner_nodes(end.move_order)]
        if part == PRUNED:
            return [pruning.skipped_question(end, _cut_question)]
        return [depth_first.move_question(end)]

    def rework(self, end: Frame, parts: Sequence[str], answers: Answers) -> Mapping[Key, Question]:
        """Rework the tree as alpha-beta, which differs only in writing values from MAX's side."""

        def with_other_sign(key: Key, answer: Any) -> Any:
            node, slot = key
            is_a_value = slot == VALUE and answer is not None
            return sign_at(end.tree, node) * answer if is_a_value else answer

        from_max_side = {key: with_other_sign(key, answer) for key, answer in answers.items()}
        reworked = {}
        for key, question in rework(end, parts, from_max_side).items():
            answer = with_other_sign(key, question.answer)
            if key[1] not in (VALUE, EDGE):
                reworked[key] = question
            elif answer != _answer_in_the_key(
                end, key
            ):  # elsewhere the key's own explanation holds
                reworked[key] = Question(
                    label=question.label,
                    answer_type=question.answer_type,
                    answer=answer,
                    explain=fixed_explanation(_OWN_WORKING),
                )
        return reworked

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        values = [size * random.choice((1, 1, -1)) for size in random.sample(range(1, 10), 8)]
        return filled_tree((2, 2, 2), values, root)

    def is_worth_practising(self, document: Document) -> bool:
        return solve(document.tree, document.settings).result.counts.cuts == 2
