"""The questions on what changes if MIN plays at random, beside those on minimax's own answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar

from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.depth_first import require_values
from tutor.core.editing import filled_tree, with_random_opponent
from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.run import record_trace, true_values, unsearched_frame
from tutor.core.trace import Trace
from tutor.core.tree import MAX, MIN, ROOT, Kind, Tree
from tutor.core.values import Value, is_finite, show
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.nodes import search_leaves
from tutor.learning.answers.numbers import NUMBER
from tutor.learning.question import (
    BEST_MOVE,
    ROOT_VALUE,
    Misconception,
    Question,
    StepContext,
    fixed_explanation,
    fixed_predictions,
)
from tutor.learning.questions import depth_first
from tutor.learning.questions.generator import Level, WrappingGenerator
from tutor.learning.questions.tree_spec import one_of, shuffled
from tutor.system.errors import TutorError
from tutor.system.text import listed

RANDOM_PLAY = "random play"  # a skill
RANDOM_MIN = "random-min"  # a part of a sheet
INSTRUCTION = (
    "Now suppose that MIN plays at random, each of its moves being as likely, and that MAX knows "
    "it. An answer may be rounded to two decimals."
)

_LESSON = "opponents"
_SITUATION = "Suppose that MIN plays at random: each of its moves is as likely. MAX knows it."
_RULE = "A node of MIN's is then worth the average of its children. MAX still takes the largest."

FEARING_THE_WORST = Misconception(
    "expecting the worst of a random opponent",
    "An opponent who plays at random is a chance node, worth the average of its moves.",
    _LESSON,
)
HOPING_FOR_THE_BEST = Misconception(
    "counting on a random opponent's worst move",
    "Each of its moves is as likely as any other, so they all count.",
    _LESSON,
)


def can_ask(document: Document) -> bool:
    """Return whether MAX moves first, MIN has a choice, and every value can be averaged."""
    tree = document.tree
    move_order = MoveOrder(tree, document.settings)
    values = [tree.value(leaf) for leaf in search_leaves(move_order)]
    has_a_choice = any(
        tree.kinds[node] is MIN and len(move_order.children(node)) > 1
        for node in move_order.postorder()
    )
    are_finite = all(value is not None and is_finite(value) for value in values)
    return tree.kinds[ROOT] is MAX and has_a_choice and are_finite


def against_random_play(document: Document) -> Document:
    """Return the document with a chance node in place of each of MIN's."""
    return Document(with_random_opponent(document.tree.stored()), document.settings)


class _RandomOpponent:
    """A tree's values when MIN plays at random, and the questions on them."""

    def __init__(self, end: Frame) -> None:
        """`end` is the last frame of minimax's own search."""
        self._tree = end.tree
        self._blank = unsearched_frame(end.tree, end.settings)
        self._minimax_value = true_values(end.tree, end.settings)
        changed = against_random_play(Document(end.tree, end.settings))
        self._end = Frame.last(record_trace(changed.tree, changed.settings))
        self.moves = end.move_order.reachable_children(ROOT)

    def _value(self, node: int) -> Value:
        return self._end.final_state(node).v

    def _hopeful_value(self, node: int) -> Value:
        """Return the largest leaf under a node."""
        return max(map(self._value, search_leaves(self._end.move_order, node)))

    def _worths(self, nodes: Iterable[int]) -> str:
        return listed([f"{self._tree.name(node)} = {show(self._value(node))}" for node in nodes])

    def _in_context(self, question: Question, node: int) -> Question:
        """Return a question on a node as it is asked in practice, and in the part of a sheet."""
        children = self._end.move_order.reachable_children(node)
        hints = (_RULE, f"Its children are then worth {self._worths(children)}.")
        context = StepContext(node, self._blank, self._blank, _SITUATION, hints)
        return replace(question, part=RANDOM_MIN, skill=RANDOM_PLAY, context=lambda: context)

    def value_question(self, node: int) -> Question:
        """Return the question of what an inner node is worth against random play."""
        name = "the root" if node == ROOT else phrases.node_name(self._tree, node)
        working = self._end.presenter.inspection(node).working[0]
        question = Question(
            label="random value" if node == ROOT else f"random {self._tree.name(node)}",
            answer_type=NUMBER,
            answer=self._value(node),
            prompt=f"If MIN plays at random, what is {name} worth?",
            explain=fixed_explanation(
                f"Against random play, {working} = {show(self._value(node))}."
            ),
            predict=fixed_predictions(
                (FEARING_THE_WORST, self._minimax_value(node)),
                (HOPING_FOR_THE_BEST, self._hopeful_value(node)),
            ),
        )
        return self._in_context(question, node)

    def move_question(self) -> Question:
        """Return the question of the best move against random play. Any that ties is right."""
        question = replace(
            depth_first.move_question(self._end),
            label="random move",
            slot="",
            aliases=(),
            prompt="If MIN plays at random, which is MAX's best move?",
            explain=fixed_explanation(f"Against random play, {self._worths(self.moves)}."),
            predict=fixed_predictions(
                (FEARING_THE_WORST, max(self.moves, key=self._minimax_value)),
                (HOPING_FOR_THE_BEST, max(self.moves, key=self._hopeful_value)),
            ),
        )
        return self._in_context(question, ROOT)


def part_questions(end: Frame) -> list[Question]:
    """Return the questions of a sheet's part on random play: the root's value, and the move."""
    opponent = _RandomOpponent(end)
    return [opponent.value_question(ROOT), opponent.move_question()]


class RandomPlayQuestions(WrappingGenerator):
    """Asks for minimax's move, and then for the values and the move against a random MIN."""

    algorithm = EXHAUSTIVE
    lesson = _LESSON
    misconceptions: ClassVar[Sequence[Misconception]] = (FEARING_THE_WORST, HOPING_FOR_THE_BEST)
    levels: ClassVar[Mapping[str, Level]] = {
        "random": Level(
            about="What if MIN plays at random?",
            skills=("best move", RANDOM_PLAY),
            exam_about="Minimax, and then a MIN who plays at random.",
            exam_parts=(ROOT_VALUE, BEST_MOVE, RANDOM_MIN),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {ROOT_VALUE: 1, BEST_MOVE: 1, RANDOM_MIN: 2}
    instructions: ClassVar[Mapping[str, str]] = {
        ROOT_VALUE: "Give the root's minimax value, for a MIN who plays its best.",
        BEST_MOVE: "Name minimax's move, for a MIN who plays its best.",
        RANDOM_MIN: INSTRUCTION,
    }

    def prepare_practice(self, document: Document) -> Document:
        require_values(document.tree, document.settings.depth)
        if not can_ask(document):
            raise TutorError(
                "Questions on random play need MAX at the root, a choice for MIN below it, and "
                "finite leaves."
            )
        return document

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        end = Frame.last(trace)
        tree = end.tree
        opponent = _RandomOpponent(end)
        worths = [f"{tree.name(move)} = {show(end.final_state(move).v)}" for move in opponent.moves]
        hints = ("MIN takes the smallest child, and MAX the largest.", f"{listed(worths)}.")
        blank = unsearched_frame(tree, end.settings)
        usual = depth_first.move_question(end)
        usual.context = lambda: StepContext(ROOT, blank, end, "First, MIN plays its best.", hints)
        yield usual
        for move in opponent.moves:
            if end.move_order.children(move):
                yield opponent.value_question(move)
        yield opponent.move_question()

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        if part == ROOT_VALUE:
            return [depth_first.root_value_question(end)]
        if part == BEST_MOVE:
            return [replace(depth_first.move_question(end), slot="")]  # a line, like the others
        return part_questions(end)

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        """Return a tree of three moves. MAX has them, since it is MIN who plays at random."""
        shape = (3, one_of(random, (2, 3)))
        return filled_tree(shape, shuffled(random, range(1, 20)))

    def is_worth_practising(self, document: Document) -> bool:
        """Return whether each average is a whole number or a half, and the best move changes."""
        tree = document.tree
        moves = tree.children(ROOT)
        minimax_value = true_values(tree, document.settings)
        average = true_values(against_random_play(document).tree, document.settings)
        is_easy = all(2 * average(move) % 1 == 0 for move in moves)
        are_distinct = len(set(map(average, moves))) == len(moves)
        return is_easy and are_distinct and max(moves, key=average) != max(moves, key=minimax_value)
