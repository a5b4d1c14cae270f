"""The questions on iterative deepening: each pass's result, and what the last pass reads."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from fractions import Fraction
from typing import Any, ClassVar

from tutor.algorithms.deepening.report import pass_answer
from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.recorder import Pass
from tutor.core.run import solve, true_values
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, ROOT
from tutor.core.values import Value
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.nodes import search_leaves, sequence_type, value_and_move_type
from tutor.learning.answers.numbers import NUMBER, is_close
from tutor.learning.question import (
    Answers,
    Misconception,
    Question,
    fixed_explanation,
    fixed_predictions,
)
from tutor.learning.questions.generator import (
    LEAVES_READ,
    TreeSurvey,
    WrappingGenerator,
    rank,
    usual_survey,
)

PASSES = "passes"
READ = "read"

NO_REORDERING = Misconception(
    "not reordering between passes", "A pass begins with what the last one found best.", "ordering"
)

_REORDERING_RULES = {
    "best": "In a later pass, each node first tries the child that last gave it its value. The "
    "others keep their order.",
    "root": "Before a later pass, sort the root's moves by what they last returned, the best "
    "first. Equal ones keep their order.",
    "none": "Every pass keeps the same order.",
}


def _as_one_search(settings: Settings, search_pass: Pass) -> Settings:
    """Return the settings of a single search to the depth of this pass."""
    return settings.with_changes(deepen=False, depth=search_pass.move_order.depth_limit)


def _pass_label(depth: int | None) -> str:
    return f"depth {depth}"


def _pass_question(end: Frame, number: int) -> Question:
    """Return the question of the value and the best move that one pass finds.

    The passes are numbered from 0.
    """
    tree = end.tree
    search_pass, *later = end.trace.passes[number:]
    outcome = search_pass.outcome
    depth = search_pass.move_order.depth_limit
    assert outcome is not None
    question = Question(
        label=_pass_label(depth),
        answer_type=NUMBER,
        answer=outcome.value,
        part=PASSES,
        prompt=f"What does the pass to depth {depth} find?",
        aliases=[f"pass {number + 1}"],
        step=later[0].first_step - 1 if later else None,
        explain=fixed_explanation(f"That pass ends with the value {pass_answer(tree, outcome)}."),
    )
    if tree.kinds[ROOT] is CHANCE:
        return question
    value_of = true_values(tree, _as_one_search(end.settings, search_pass))
    best = outcome.line[0]

    def accepts(given: tuple[Value, int]) -> bool:
        value, move = given
        return is_close(value, outcome.value) and value_of(move) == value_of(best)

    answer_type = value_and_move_type(tree)
    return replace(question, answer_type=answer_type, answer=(outcome.value, best), accepts=accepts)


def _reading_question(end: Frame) -> Question:
    """Return the question of which values the last pass reads, in order."""
    tree = end.tree
    last = end.trace.final_pass
    settings = _as_one_search(end.settings, last)
    depth = last.move_order.depth_limit or 1

    def read_along(move_order: MoveOrder) -> tuple[int, ...]:
        return tuple(solve(tree, settings, move_order).evaluated)

    def follows(nodes: Sequence[int], answers: Answers) -> bool:
        """Return whether this is what is read with the learner's last best move put first."""
        earlier: Any = answers.get((ROOT, _pass_label(depth - 1)))
        if not isinstance(earlier, tuple) or end.settings.choice("reorder") == "none":
            return False
        move_order = MoveOrder(tree, settings, dict(last.move_order.reordered))
        move_order.put_first(ROOT, earlier[1])
        return nodes == read_along(move_order)

    def partial_credit(nodes: Sequence[int]) -> Fraction:
        runs = SequenceMatcher(None, nodes, right).get_matching_blocks()
        return Fraction(sum(run.size for run in runs), max(len(nodes), len(right)))

    right = read_along(last.move_order)
    moves = last.move_order.children(ROOT)
    return Question(
        label="read",
        answer_type=sequence_type(tree, search_leaves(last.move_order)),
        answer=right,
        part=READ,
        prompt=f"Which values does the pass to depth {depth} read? Name the nodes, in order.",
        aliases=("leaves read", "evaluated"),
        step=last.first_step,
        explain=fixed_explanation(
            f"That pass takes the root's moves in the order {phrases.node_names(tree, moves, 9)}."
        ),
        predict=fixed_predictions((NO_REORDERING, read_along(MoveOrder(tree, settings)))),
        follows=follows,
        partial_credit=partial_credit,
    )


class DeepeningQuestions(WrappingGenerator):
    """Asks for each pass's result, and for the order in which the last pass reads."""

    option = "deepen"
    lesson = "ordering"
    parts: ClassVar[Mapping[str, int]] = {PASSES: 3, READ: 2}
    instructions: ClassVar[Mapping[str, str]] = {
        PASSES: "Give the root's value and the best move after each pass, as in: 4 by B.",
        READ: "Follow the last pass in full.",
    }
    sample_size = 600

    def rules(self, document: Document) -> list[str]:
        settings = document.settings
        return [
            "Search to depth 1, then 2, and so on. At a pass's depth, take a node's evaluation.",
            _REORDERING_RULES[settings.choice("reorder")],
            *super().rules(document._replace(settings=settings._replace(depth=None))),
        ]

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        if part == READ:
            return [_reading_question(end)]
        return [
            _pass_question(end, number)
            for number, search_pass in enumerate(end.trace.passes)
            if search_pass.outcome
        ]

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Return a tree's survey. It is better if the best move, and so the order, changes."""
        search = solve(document.tree, document.settings)
        usual = usual_survey(document, search)
        outcomes = (search_pass.outcome for search_pass in search.passes)
        moves = {tuple(outcome.line[:1]) for outcome in outcomes if outcome}
        last = search.final_pass
        assert last.outcome is not None
        is_reordered = len(moves) > 1 and ROOT in last.move_order.reordered
        return TreeSurvey(
            work={LEAVES_READ: last.outcome.counts.evaluated},
            move=usual.move,
            answer=usual.answer,
            merit=lambda: rank(is_reordered, after=usual.merit()),
        )
