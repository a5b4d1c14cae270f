"""The questions that any depth-first search can ask on values and moves.

Each is read from the trace and explained in the search's own words. An algorithm's module adds its
own misconceptions, and the context in which to ask it at a step.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache

from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import CombiningRule, rule_at
from tutor.core.run import true_values
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, MAX, ROOT, Tree
from tutor.core.values import Value, is_finite, show
from tutor.explain import phrases
from tutor.learning.answers.answer_type import Response
from tutor.learning.answers.entries import ROOT_LABELS
from tutor.learning.answers.nodes import move_type
from tutor.learning.answers.numbers import NODE_VALUE, NUMBER, claimed_bound
from tutor.learning.question import (
    BEST_MOVE,
    MOVE,
    ROOT_VALUE,
    VALUES,
    Evidence,
    Misconception,
    Prediction,
    Question,
    StepContext,
)
from tutor.render.terminal.highlights import VALUE, Highlights

UNWEIGHTED = Misconception(
    "not weighting the outcomes", "Each outcome counts by its own probability.", "chance"
)
CHOOSING_AT_CHANCE = Misconception(
    "choosing at a chance node", "Nobody chooses there: it is worth the weighted average.", "chance"
)
FIRST_LEAF, LAST_LEAF = (
    Misconception(
        f"copying the {side} leaf into every node",
        "A node's value comes from comparing its children.",
        "minimax",
        Evidence.SHORTCUT,
    )
    for side in ("leftmost", "rightmost")
)


def frames_of(trace: Trace) -> Iterator[Frame]:
    """Yield the frame of each step of a search, in order."""
    return (Frame.at(trace, index) for index in range(len(trace)))


def narration_text(trace: Trace, step: int) -> str:
    """Return the sentence that the tutor says at this step."""
    return Frame.at(trace, step).presenter.narration().why


def inner_nodes(move_order: MoveOrder) -> list[int]:
    """Return the nodes whose children are searched, level by level, as a sheet lists them."""
    return sorted(node for node in move_order.postorder() if move_order.children(node))


def last_step_of(end: Frame, node: int) -> int:
    """Return the step at which a node returns, or is cut off."""
    return end.return_index(node) if end.state(node) else end.cut_above(node) or 0


def backed_up_value(tree: Tree, node: int, children: Sequence[tuple[int, Value]]) -> Value:
    """Return a node's value from its children's: their max, min, average or other rule."""
    if tree.kinds[node] is CHANCE:
        return sum(tree.probability(child) * value for child, value in children)
    rule = rule_at(tree, node)
    if isinstance(rule, CombiningRule):
        v = rule.start
        values = []
        for child, value in children:
            values.append(value)
            v = rule.combine(tree, v, child, values)
        return v
    choose = max if tree.kinds[node] is MAX else min
    return choose(value for _, value in children)


def step_context(
    frame: Frame, situation: str, hints: tuple[str, str], spoken: str = "", hides: bool = False
) -> Callable[[], StepContext]:
    """Return a `Question.context` function, for a question that this frame's step answers.

    The question is asked with the step before on show. `hides` says that what is written on the
    current node would give the answer away.
    """
    node = frame.current
    highlights = Highlights(asked=node, masked={node: "?"}) if hides else None
    before = Frame.at(frame.trace, frame.index - 1)
    return lambda: StepContext(
        node=node,
        before=before,
        after=frame,
        situation=situation,
        hints=hints,
        spoken=spoken,
        marks=highlights,
    )


def chance_predictions(outcomes: Sequence[Value]) -> Iterator[Prediction]:
    """Yield the wrong answers at a chance node whose outcomes have these values."""
    if all(map(is_finite, outcomes)):
        yield Prediction(UNWEIGHTED, Fraction(sum(outcomes)) / len(outcomes), habit="mean")
        yield Prediction(UNWEIGHTED, sum(outcomes), habit="sum")
        yield Prediction(CHOOSING_AT_CHANCE, min(outcomes), habit=min)
        yield Prediction(CHOOSING_AT_CHANCE, max(outcomes), habit=max)


def leaf_shortcuts(move_order: MoveOrder, node: int) -> Iterator[Prediction]:
    """Yield the values of a node for someone who copies its outermost leaf."""
    for shortcut, side in ((FIRST_LEAF, 0), (LAST_LEAF, -1)):
        leaf = node
        while children := move_order.reachable_children(leaf):
            leaf = children[side]
        yield Prediction(shortcut, move_order.tree.value(leaf))


def value_question(end: Frame, node: int, sign: int = 1) -> Question:
    """Return the question of what a node returns. `sign` is -1 if that is from MIN's side."""
    tree = end.tree
    state = end.state(node)
    step = last_step_of(end, node)

    def comment(response: Response) -> str:
        if state is None or sign < 0 or claimed_bound(response.text) in (None, state.bound):
            return ""
        here = phrases.node_subject(tree, node)
        worth = phrases.bound_in_words(state)
        return f"{here} has the right number but the wrong bound: it is worth {worth}."

    return Question(
        label=tree.name(node),
        answer_type=NODE_VALUE,
        answer=sign * state.v if state else None,
        node=node,
        slot=VALUE,
        part=VALUES,
        skill="values",
        prompt=f"What value does {phrases.node_name(tree, node)} return?",
        step=step,
        explain=lambda given: narration_text(end.trace, step),
        comment=comment,
        predict=lambda: leaf_shortcuts(end.move_order, node),
    )


def numbers_only(question: Question) -> Question:
    """Make a value question accept only numbers, and return it.

    At its own step a node is known to be visited, so x is no answer there.
    """
    question.answer_type = NUMBER
    return question


def root_value_question(end: Frame) -> Question:
    """Return the question of what the root returns, answered on a line under the tree."""
    value = end.trace.result.value
    return Question(
        label="root",
        answer_type=NUMBER,
        answer=value,
        part=ROOT_VALUE,
        skill="values",
        prompt="What value does the root return?",
        aliases=(*ROOT_LABELS, "value", end.tree.name(ROOT)),
        explain=lambda given: (
            f"The search ends with {phrases.exact_and_decimal(value)} at the root."
        ),
    )


def best_move_question(end: Frame, best: int) -> Question:
    """Return the question of the root's best move, with nothing said of ties or of why."""
    tree = end.tree
    return Question(
        label="best move",
        answer_type=move_type(tree, tree.children(ROOT)),
        answer=best,
        slot=MOVE,
        part=BEST_MOVE,
        skill="best move",
        prompt=f"Which is {tree.kinds[ROOT].name}'s best move?",
        aliases=("best", "move", "bestmove", "best-move"),
    )


def move_question(end: Frame) -> Question:
    """Return the question of the root's best move. Any that ties with the search's is right."""
    tree = end.tree
    best = end.trace.result.line[0]
    exact_values = cache(lambda: true_values(tree, end.settings))

    def explain(move: int) -> str:
        value_of = exact_values()
        reason = f"{phrases.node_subject(tree, best)} is worth {show(value_of(best))}"
        if move == best:
            return f"{reason}, and no move is better."
        return (
            f"{reason}. {phrases.node_subject(tree, move)} is really worth {show(value_of(move))}."
        )

    def comment(response: Response) -> str:
        if response.value == best:
            return ""
        return (
            f"It ties with {phrases.move_name(tree, best)}: both are worth "
            f"{show(exact_values()(best))}. The search keeps the one that it met first."
        )

    question = best_move_question(end, best)
    question.accepts = lambda move: exact_values()(move) == exact_values()(best)
    question.explain = explain
    question.comment = comment
    return question
