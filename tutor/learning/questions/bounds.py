"""The questions on pruning under chance, where the leaves have bounds: intervals, and cuts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random
from typing import ClassVar

from tutor.algorithms.alphabeta.cuts import cut_cause
from tutor.algorithms.star1.interval import interval
from tutor.algorithms.star1.narration import Star1Narrator
from tutor.algorithms.star1.search import is_strict, with_the_rest
from tutor.core.depth_first import require_values
from tutor.core.draft import Draft
from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import weighted_term
from tutor.core.options import BOUNDS
from tutor.core.run import record_trace, true_value
from tutor.core.steps import Bound, Event
from tutor.core.stored_tree import StoredTree
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, MIN, NO_NODE, ROOT, Kind, Tree
from tutor.core.values import Utilities, Value, is_finite, show, show_as_factor
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.nodes import search_leaves
from tutor.learning.answers.numbers import INTERVAL, NUMBER
from tutor.learning.question import (
    BEST_MOVE,
    PRUNED,
    ROOT_VALUE,
    Answers,
    Misconception,
    Question,
    fixed_explanation,
    fixed_predictions,
)
from tutor.learning.questions import depth_first, pruning
from tutor.learning.questions.depth_first import UNWEIGHTED, step_context
from tutor.learning.questions.generator import Level, WrappingGenerator, shown_misconceptions
from tutor.system.errors import TutorError
from tutor.system.text import listed

INTERVALS = "intervals"  # a skill, and a part of a sheet

_LESSON = "bounds"
_CUT_SKILL = "chance cuts"

LEFT_OUT = Misconception(
    "leaving out the unread outcomes",
    "Each unread outcome may still be anything from the lower bound to the upper.",
    _LESSON,
)
UNWEIGHTED_BOUNDS = Misconception(
    "not weighting the bounds", "A bound counts only for the probability that is left.", _LESSON
)
BY_THE_SUM = Misconception(
    "cutting on the sum so far",
    "A chance node cuts only if it is outside the window whatever its unread outcomes are.",
    _LESSON,
)
NEVER_CUTS = Misconception(
    "never cutting at a chance node",
    "With bounds on the leaves, an average can be out of reach before it is complete.",
    _LESSON,
)


def _interval_question(end: Frame, node: int, known: Sequence[tuple[int, Value]]) -> Question:
    """Return the question of what a chance node can be worth, given these outcomes' values."""
    tree = end.tree
    lowest = end.trace.lowest_leaf
    highest = end.trace.highest_leaf
    so_far: Value = 0
    for child, value in known:
        so_far = with_the_rest(so_far, tree.probability(child), value)
    rest = 1 - sum(tree.probability(child) for child, _ in known)
    least = with_the_rest(so_far, rest, lowest)
    most = with_the_rest(so_far, rest, highest)
    terms = " + ".join(weighted_term(tree, child, value) for child, value in known)
    return Question(
        label=f"interval {tree.name(node)}",
        answer_type=INTERVAL,
        answer=(least, most),
        node=node,
        part=INTERVALS,
        skill=INTERVALS,
        explain=fixed_explanation(
            f"So far {terms} = {show(so_far)}. "
            f"The least is {show(so_far)} + {show(rest)}×{show_as_factor(lowest)} = {show(least)}, "
            f"and the most {show(so_far)} + {show(rest)}×{show_as_factor(highest)} = {show(most)}."
        ),
        predict=fixed_predictions(
            (LEFT_OUT, (so_far, so_far)),
            (LEFT_OUT, (so_far, most)),
            (
                UNWEIGHTED_BOUNDS,
                (with_the_rest(so_far, 1, lowest), with_the_rest(so_far, 1, highest)),
            ),
        ),
    )


def _first_interval_question(end: Frame, node: int) -> Question:
    """Return the question that a sheet asks: the interval once the first outcome is known."""
    tree = end.tree
    first = end.move_order.children(node)[0]
    value = true_value(tree, end.settings, first)
    step = depth_first.last_step_of(end, first)
    return replace(
        _interval_question(end, node, [(first, value)]),
        prompt=f"Between which numbers does {phrases.node_name(tree, node)} lie, given "
        f"{phrases.node_name(tree, first)}?",
        aliases=[] if node == ROOT else [tree.name(node)],
        step=step + 1 if end.state(first) else step,
    )


def _narrowing_question(frame: Frame) -> Question:
    """Return the question of what a chance node can be worth, as it takes in an outcome."""
    tree = frame.tree
    node = frame.current
    trace = frame.trace
    outcomes = frame.returned_children(node)
    here = phrases.node_name(tree, node)
    known = interval(frame, node)
    read = [
        f"{outcome.bound_text} with probability {show(tree.probability(outcome.node))}"
        for outcome in outcomes
    ]
    situation = (
        f"Leaves lie in [{show(trace.lowest_leaf)}, {show(trace.highest_leaf)}]. "
        f"So far {here} has {listed(read)}."
    )
    question = _interval_question(frame, node, [(outcome.node, outcome.v) for outcome in outcomes])
    question.label = f"interval after {len(outcomes)}"
    question.step = frame.index
    is_exact = all(outcome.bound is Bound.EXACT for outcome in outcomes)
    if not (is_exact and known.rest):
        question.explain = fixed_explanation(frame.presenter.narration().why)

    if known.low != known.high:
        hints = (
            "Put the lower bound in for all that is unknown, and then the upper.",
            f"The sum so far is {show(frame.step.v)}, and probability {show(known.rest)} is left.",
        )
        return replace(
            question,
            answer=(known.low, known.high),
            prompt=f"What are the least and the most that {here} can be?",
            context=step_context(frame, situation, hints, hides=True),
        )

    terms = " + ".join(weighted_term(tree, outcome.node, outcome.v) for outcome in outcomes)
    if is_exact and not known.rest:
        question.explain = fixed_explanation(f"{terms} = {show(known.low)}.")
    total = sum(outcome.v for outcome in outcomes if is_finite(outcome.v))
    hints = ("It is the weighted average of its outcomes.", terms)
    return replace(
        question,
        answer_type=NUMBER,
        answer=known.low,
        prompt=f"What is {here} worth?",
        predict=fixed_predictions((UNWEIGHTED, Fraction(total) / len(outcomes))),
        context=step_context(frame, situation, hints, hides=True),
    )


def _cut_question(test: Frame) -> Question:
    """Return the question of whether a node cuts at this test, with a chance node's hints."""
    question = pruning.cut_question(test)
    question.skill = _CUT_SKILL
    if test.tree.kinds[test.current] is not CHANCE:
        return question
    step = test.step
    narrator = Star1Narrator(test)
    wrong = [(NEVER_CUTS, False)]
    if step.v <= step.alpha or step.v >= step.beta:
        wrong.append((BY_THE_SUM, True))
    last_read = phrases.node_name(test.tree, step.child)
    situation = (
        f"{phrases.node_subject(test.tree, step.node)} has searched its outcomes as far as "
        f"{last_read}. It lies in {narrator.known.as_text()}, "
        f"and holds {phrases.window_text(step.alpha, step.beta)}."
    )
    hints = ("It cuts if its whole interval is out of the window.", narrator.cut_test_text())
    return replace(
        question,
        explain=lambda given: narrator.cause() if step.test_passed else narrator.why_test(),
        predict=fixed_predictions(*wrong),
        context=step_context(test, situation, hints),
    )


def _cut_question_on_a_sheet(end: Frame, test: Frame) -> Question:
    """Return a cut question whose answer may follow from the learner's own intervals."""

    def follows(is_cut: bool, answers: Answers) -> bool:
        above = (node for node in test.stack if _has_an_interval(end.move_order, node))
        return any(_decides_otherwise(end, node, answers) for node in above)

    return replace(_cut_question(test), follows=follows)


def _decides_otherwise(end: Frame, node: int, answers: Answers) -> bool:
    """Return whether just one of the learner's interval and the key's would cut at a node."""
    question = _first_interval_question(end, node)
    entry = end.trace[end.entry_index(node)]

    def cuts(ends: Utilities) -> bool:
        least, most = ends
        is_tied = most == entry.alpha or least == entry.beta
        return most < entry.alpha or least > entry.beta or (is_tied and not is_strict(end.settings))

    return cuts(answers.get(question.key, question.answer)) != cuts(question.answer)


def _has_an_interval(move_order: MoveOrder, node: int) -> bool:
    """Return whether a node is a chance node with more than one outcome."""
    return move_order.tree.kinds[node] is CHANCE and len(move_order.children(node)) > 1


def _nodes_with_intervals(move_order: MoveOrder) -> list[int]:
    """Return the chance nodes that have more than one outcome, level by level."""
    return [
        node for node in depth_first.inner_nodes(move_order) if _has_an_interval(move_order, node)
    ]


def _skipped_at_a_bound(end: Frame) -> set[int]:
    """Return the leaves that are skipped only because the root's α and β start at the bounds.

    Many courses start them at -∞ and ∞, so these leaves cost no marks either way.
    """
    leaves: set[int] = set()
    for index in end.trace.cut_steps:
        cut = Frame.at(end.trace, index)
        if end.tree.kinds[cut.current] is CHANCE:
            continue
        cause = cut_cause(cut)
        if cause is not None and cause.node == NO_NODE:
            for child in end.move_order.siblings_after(cut.step.child):
                leaves.update(search_leaves(end.move_order, child))
    return leaves


def _has_window(frame: Frame) -> bool:
    """Return whether the current node's α or β may be more than a bound on the leaves."""
    if not (is_finite(frame.step.alpha) or is_finite(frame.step.beta)):
        return False
    return any(
        frame.tree.kinds[node] is CHANCE or frame.returned_children(node)
        for node in frame.stack[:-1]
    )


class BoundsQuestions(WrappingGenerator):
    """Asks for chance nodes' intervals and cuts, where the leaves have bounds."""

    option = "bounds"
    lesson = _LESSON
    misconceptions: ClassVar[Sequence[Misconception]] = (
        LEFT_OUT,
        UNWEIGHTED_BOUNDS,
        UNWEIGHTED,
        BY_THE_SUM,
        NEVER_CUTS,
    )
    levels: ClassVar[Mapping[str, Level]] = {
        "chance": Level(
            about="Pruning under chance: each interval, and cut or no cut.",
            skills=(INTERVALS, _CUT_SKILL),
            exam_about="Pruning under chance: intervals and cuts.",
            exam_parts=(INTERVALS, PRUNED, ROOT_VALUE, BEST_MOVE),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {INTERVALS: 3, PRUNED: 3, ROOT_VALUE: 1, BEST_MOVE: 1}
    instructions: ClassVar[Mapping[str, str]] = {
        INTERVALS: "Give the least and the most that each chance node can be worth, if only its "
        "first outcome is known, as in: [2, 7.5]."
    }
    shape: ClassVar[Sequence[int]] = (3, 3)
    needs_chance = True

    def prepare_practice(self, document: Document) -> Document:
        """Return the document with bounds. If it has none, they are its extreme numbers."""
        tree = document.tree
        settings = document.settings
        if not tree.has_chance:
            raise TutorError("This tree has no chance node. Open the example called bounds.")
        require_values(tree, settings.depth)
        if BOUNDS in settings.active_options:
            return document
        values = [value for value in map(tree.value, range(len(tree))) if value is not None]
        bounds = min(values), max(*values, min(values) + 1)
        return document._replace(settings=settings.with_changes(bounds=bounds))

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        for frame in depth_first.frames_of(trace):
            step = frame.step
            if trace.tree.kinds[step.node] is not CHANCE:
                continue
            if frame.event is Event.FOLD:
                yield _narrowing_question(frame)
            elif (
                frame.event is Event.TEST
                and _has_window(frame)
                and frame.move_order.siblings_after(step.child)
            ):
                yield _cut_question(frame)

    def parts_for(self, document: Document) -> list[str]:
        has_intervals = bool(_nodes_with_intervals(MoveOrder(document.tree, document.settings)))
        return [part for part in super().parts_for(document) if has_intervals or part != INTERVALS]

    def rules(self, document: Document) -> list[str]:
        tree = document.tree
        settings = document.settings
        reach = "below α or above β" if is_strict(settings) else "at most α or at least β"
        sentences = [
            *settings.implementation.question_premises(settings),
            *super().rules(document),
            f"A chance node cuts as soon as its value is sure to be {reach}.",
        ]
        move_order = MoveOrder(tree, settings)
        outcomes = (
            child for node in _nodes_with_intervals(move_order) for child in tree.children(node)
        )
        if any(map(move_order.children, outcomes)):
            sentences.append(
                "It hands each outcome the α and β at which that would happen, kept within the "
                "bounds (Star1)."
            )
        return sentences

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        if part == INTERVALS:
            return [
                _first_interval_question(end, node)
                for node in _nodes_with_intervals(end.move_order)
            ]
        if part == PRUNED:
            make_cut = partial(_cut_question_on_a_sheet, end)
            return [pruning.skipped_question(end, make_cut, _skipped_at_a_bound(end))]
        if part == BEST_MOVE:
            return [depth_first.move_question(end)]
        return [depth_first.root_value_question(end)]

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        def chance_node() -> Draft:
            quarters = random.choice([(2, 2), (3, 1), (2, 1, 1), (1, 3)])
            leaves = [
                Draft(value=random.randrange(0, 13, 2), probability=Fraction(share, 4))
                for share in quarters
            ]
            return Draft(leaves, kind=CHANCE)

        return StoredTree(Draft([chance_node() for _ in range(3)], kind=root))

    def is_worth_practising(self, document: Document) -> bool:
        """Return whether it has a cut, and a place where the sum so far suggests one falsely."""
        document = self.prepare_practice(document)
        trace = record_trace(document.tree, document.settings)
        needed = set(self.misconceptions)
        if document.tree.kinds[ROOT] is MIN:  # the sum so far only grows, so it misleads only MAX
            needed.remove(BY_THE_SUM)
        shown = shown_misconceptions(self.step_questions(trace, "chance", is_thorough=False))
        return shown >= needed and trace.result.first_tie == NO_NODE
