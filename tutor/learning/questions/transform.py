"""The questions on transformed leaves: the new result, what changed, and what could have."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import ClassVar

from tutor.algorithms.transform.effect import TransformEffect, pruned_nodes
from tutor.algorithms.transform.leaves import transformed
from tutor.core.depth_first import require_values
from tutor.core.frame import Frame
from tutor.core.options import NONE, TRANSFORM
from tutor.core.recorder import Recorder
from tutor.core.run import solve, true_values, unsearched_frame
from tutor.core.settings import Settings
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT, Kind, Tree
from tutor.core.values import Value, is_finite, show
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.numbers import YES_OR_NO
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
from tutor.learning.questions.generator import Level, TreeSurvey, WrappingGenerator, rank
from tutor.learning.questions.rules import FIRST_MOVE_KEEPS_A_TIE
from tutor.learning.questions.tree_spec import (
    TreeSpec,
    blank_tree_for,
    one_of,
    random_tree,
    shuffled,
)
from tutor.system.errors import TutorError
from tutor.system.text import listed

TRANSFORMS = "transforms"  # a skill
CHANGES = "changes"
GUARANTEE = "guarantee"

_LESSON = "transform"
_PRACTICE_TRANSFORMS = ("2*u + 1", "10*u", "u^2", "u^2", "u^2", "abs(u)", "u^3", "10 - u")
_MOST_VALUES_IN_A_HINT = 9
_A_HUNDREDTH = Fraction(1, 100)

KEEPING_THE_OLD_RESULT = Misconception(
    "assuming that the same move stays best",
    "Unless the transform is sure to keep the move, search again with the new values.",
    _LESSON,
)
ORDER_IS_ENOUGH = Misconception(
    "trusting the order alone under chance",
    "An average depends on the gaps between values, so only a linear, rising transform is safe.",
    _LESSON,
)
ONLY_LINEAR_IS_SAFE = Misconception(
    "thinking that only a linear transform is safe",
    "With no chance nodes the search only compares, so any transform that keeps the order is safe.",
    _LESSON,
)


def _has_finite_values(effect: TransformEffect) -> bool:
    """Return whether every value is finite, so that order and linearity settle what can change."""
    new_values = effect.transformed.new_values
    return all(map(is_finite, [*new_values, *new_values.values()]))


def _has_cuts_to_compare(effect: TransformEffect) -> bool:
    """Return whether to ask about cuts. Chance often leaves room for none, so it must have one."""
    if effect.tree.has_chance:
        return bool(pruned_nodes(effect.before) or pruned_nodes(effect.after))
    return effect.can_cut


class _Comparison:
    """The searches of a tree before and after its transform, and the questions on them."""

    def __init__(self, end: Frame) -> None:
        self._end = end
        self._effect = TransformEffect(end.trace)
        self._transformed = self._effect.transformed
        self._blank = unsearched_frame(self._transformed.original, end.settings)

    def _in_context(self, question: Question, part: str, hints: tuple[str, str]) -> Question:
        """Return a question as one of a part. In practice, it is asked on the old tree."""
        situation = _premise(self._end.settings)
        context = StepContext(ROOT, self._blank, self._blank, situation, hints)
        return replace(question, part=part, skill=TRANSFORMS, context=lambda: context)

    def _new_values(self) -> str:
        """Return a sentence on what the lowest few values become."""
        pairs = sorted(self._transformed.new_values.items())
        changes = [f"{show(old)} → {show(new)}" for old, new in pairs[:_MOST_VALUES_IN_A_HINT]]
        return f"The leaves change: {listed(changes, len(pairs))}."

    def _worths(self) -> str:
        """Return a sentence with the new value of each of the root's children."""
        tree = self._end.tree
        value_of = true_values(self._transformed.original, self._end.settings)
        moves = self._end.move_order.reachable_children(ROOT)
        worths = [f"{tree.name(move)} = {show(value_of(move))}" for move in moves]
        return f"With the new values, {listed(worths)}."

    def value_question(self) -> Question:
        question = depth_first.root_value_question(self._end)
        right = question.answer
        question.prompt = "What is the root worth, after the transform?"
        question.explain = fixed_explanation(
            f"{self._worths()} So the root is worth {phrases.exact_and_decimal(right)}."
        )
        if self._transformed.places is not None and is_finite(right):  # the key is rounded too
            question.accepts = lambda given: abs(given - right) < _A_HUNDREDTH
        old_value = self._effect.before.result.value
        if old_value in self._transformed.new_values and not self._end.tree.has_chance:
            kept = self._transformed.new_values[old_value]
            question.predict = fixed_predictions((KEEPING_THE_OLD_RESULT, kept))
        hints = ("Change each leaf first, and then search as usual.", self._new_values())
        return self._in_context(question, ROOT_VALUE, hints)

    def move_question(self) -> Question:
        end = self._end
        question = depth_first.move_question(end)
        question.slot = ""  # the tree that is drawn has the old values
        question.prompt = f"Which is {end.tree.kinds[ROOT].name}'s best move, after the transform?"
        question.explain = fixed_explanation(self._worths())
        question.predict = fixed_predictions(
            (KEEPING_THE_OLD_RESULT, self._effect.before.result.best_move)
        )
        hints = ("Compare the moves by their new values.", self._worths())
        return self._in_context(question, BEST_MOVE, hints)

    def change_questions(self) -> Iterator[Question]:
        """Yield the questions of whether the move changed, and whether the cuts did."""
        effect = self._effect
        tree = self._end.tree
        rule = "Search the tree with its old values, and then with its new ones."
        if effect.has_move:
            question = Question(
                label="move changes",
                answer_type=YES_OR_NO,
                answer=effect.changed_move,
                prompt="Does the transform change the move that is chosen?",
                aliases=("move changed",),
                explain=fixed_explanation(f"{effect.move_sentence()} {self._worths()}"),
            )
            old = f"The old move is {phrases.move_name(tree, effect.before.result.best_move)}."
            yield self._in_context(question, CHANGES, (rule, f"{old} {self._worths()}"))
        if _has_cuts_to_compare(effect):
            question = Question(
                label="cuts change",
                answer_type=YES_OR_NO,
                answer=effect.changed_cuts,
                prompt="Does the transform change which leaves are pruned?",
                aliases=("cuts changed", "pruning changes"),
                explain=fixed_explanation(effect.cuts_sentence()),
            )
            skipped = phrases.names_of(tree, pruned_nodes(effect.before))
            yield self._in_context(question, CHANGES, (rule, f"The old search prunes: {skipped}."))

    def guarantee_question(self) -> Question:
        """Return the question of whether anything could have changed, in any tree of this kind."""
        effect = self._effect
        keeps_the_order = effect.disorder is None
        if effect.averaging_node == NO_NODE:
            trees = "no chance nodes"
            belief = (ONLY_LINEAR_IS_SAFE, keeps_the_order and effect.is_linear)
        else:
            trees = "chance nodes allowed"
            belief = (ORDER_IS_ENOUGH, keeps_the_order)
        question = Question(
            label="could change",
            answer_type=YES_OR_NO,
            answer=not effect.is_safe,
            prompt=f"Could it change the move in some tree, with these leaf values and {trees}?",
            explain=fixed_explanation(effect.reason()),
            predict=fixed_predictions((belief[0], not belief[1])),
        )
        rule = "To compare, the leaves must keep their order. To average, it must be linear too."
        return self._in_context(question, GUARANTEE, (rule, self._new_values()))

    def questions(self, part: str) -> list[Question]:
        if part == ROOT_VALUE:
            return [self.value_question()]
        if part == BEST_MOVE:
            return [self.move_question()]
        if part == CHANGES:
            return list(self.change_questions())
        return [self.guarantee_question()]


def _premise(settings: Settings) -> str:
    """Return the sentence that states the transform."""
    return settings.implementation.question_premises(settings)[-1]


def _possible_parts(search: Recorder) -> list[str]:
    """Return the parts that can be asked about a finished search of a transformed tree."""
    effect = TransformEffect(search)
    can_ask = {
        ROOT_VALUE: True,
        BEST_MOVE: effect.has_move,
        CHANGES: effect.has_move or _has_cuts_to_compare(effect),
        GUARANTEE: effect.has_move and _has_finite_values(effect),
    }
    return [part for part, is_possible in can_ask.items() if is_possible]


def _has_one_best_move(tree: Tree, settings: Settings) -> bool:
    value_of = true_values(tree, settings)
    return list(map(value_of, tree.children(ROOT))).count(value_of(ROOT)) <= 1


def _has_no_tie(document: Document) -> bool:
    """Return whether one move is best before the transform, and one after it."""
    old_settings = document.settings.with_changes(transform=NONE)
    return _has_one_best_move(document.tree, old_settings) and _has_one_best_move(
        document.tree, document.settings
    )


class TransformQuestions(WrappingGenerator):
    """Asks for the result after a transform, whether it changed, and whether it could have."""

    option = TRANSFORM
    lesson = _LESSON
    misconceptions: ClassVar[Sequence[Misconception]] = (
        KEEPING_THE_OLD_RESULT,
        ORDER_IS_ENOUGH,
        ONLY_LINEAR_IS_SAFE,
    )
    levels: ClassVar[Mapping[str, Level]] = {
        "transform": Level(
            about="Transformed leaves: what changes?",
            skills=(TRANSFORMS,),
            exam_about="Transformed leaves: what changes?",
            exam_parts=(ROOT_VALUE, BEST_MOVE, CHANGES, GUARANTEE),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {ROOT_VALUE: 2, BEST_MOVE: 1, CHANGES: 2, GUARANTEE: 1}
    instructions: ClassVar[Mapping[str, str]] = {
        ROOT_VALUE: "Search the tree with its new values.",
        BEST_MOVE: "Name the child of the root that is now the best move.",
        CHANGES: "Compare that with the search of the old values. Write yes or no.",
        GUARANTEE: "Think of other trees too, of any shape. Write yes or no.",
    }
    shape: ClassVar[Sequence[int]] = (3, 3)
    sample_size = 300
    options_for_one_tree: ClassVar[Sequence[str]] = (TRANSFORM,)

    def prepare_practice(self, document: Document) -> Document:
        """Return the document with a transform. If it has none, its leaves decide which."""
        tree = document.tree
        require_values(tree, document.settings.depth)
        if TRANSFORM not in document.settings.active_options:
            random = Random(" ".join(map(tree.stored().leaf_text, tree.stored().leaves())))
            chosen = document.settings.with_changes(transform=one_of(random, _PRACTICE_TRANSFORMS))
            document = document._replace(settings=chosen)
        return self.prepare_sheet(document)

    def prepare_sheet(self, document: Document) -> Document:
        tree = document.tree
        require_values(tree, document.settings.depth)
        if transformed(tree, document.settings).places is not None and tree.has_chance:
            raise TutorError(
                "Some of the new values have to be rounded, so their averages could not be marked "
                "exactly. Choose leaves that the transform makes into exact numbers."
            )
        return document

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        """Yield what could change first, since that is to be judged before any search."""
        comparison = _Comparison(Frame.last(trace))
        possible = _possible_parts(trace)
        for part in (GUARANTEE, BEST_MOVE, CHANGES, ROOT_VALUE):
            if part in possible:
                yield from comparison.questions(part)

    def parts_for(self, document: Document) -> list[str]:
        return _possible_parts(solve(document.tree, document.settings))

    def rules(self, document: Document) -> list[str]:
        sentences = [_premise(document.settings), *super().rules(document), FIRST_MOVE_KEEPS_A_TIE]
        if not document.tree.has_chance:  # the rules of chance say this already
            sentences.append("An answer may be rounded to two decimals.")
        return sentences

    def instruction(self, end: Frame, part: str) -> str:
        """Return a part's instruction. The first states the transform, for an exam's screen."""
        usual = super().instruction(end, part)
        return f"{_premise(end.settings)} {usual}" if part == ROOT_VALUE else usual

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        return _Comparison(end).questions(part)

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        """Return a small tree. Some have chance nodes, and some have negative leaves."""
        spec = one_of(random, (TreeSpec((3, 2), root), TreeSpec((2, 2), root, chance=(2,))))
        tree = blank_tree_for(spec, random)
        lowest = one_of(random, (1, 1, -4))
        values: list[Value] = [*shuffled(random, range(lowest, lowest + 9))]
        return tree.with_values(dict(zip(tree.leaves(), values, strict=False)))

    def is_worth_practising(self, document: Document) -> bool:
        """Return whether some leaf changes, no moves tie, and there is an average or a cut."""
        document = self.prepare_practice(document)
        effect = TransformEffect(solve(document.tree, document.settings))
        has_cuts = bool(pruned_nodes(effect.before) or pruned_nodes(effect.after))
        has_effect = any(old != new for old, new in effect.transformed.new_values.items())
        return has_effect and _has_no_tie(document) and (has_cuts or document.tree.has_chance)

    def random_document(self, spec: TreeSpec, settings: Settings, random: Random) -> Document:
        """Return a random tree. Its values are all positive if the transform needs that."""
        tree = random_tree(spec, settings, random)
        values = {node: value for node in tree.walk() if (value := tree.value(node)) is not None}
        try:
            transformed(tree, settings)
        except TutorError:
            shift = 1 - min(values.values())
            tree = tree.with_values({node: value + shift for node, value in values.items()})
        return Document(tree, settings)

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Return a tree's survey. It is better with no tie, and with a cut before the transform."""
        effect = TransformEffect(solve(document.tree, document.settings))
        return TreeSurvey(
            work={},
            move=effect.after.result.best_move,
            answer=(effect.changed_move, effect.changed_cuts),
            merit=lambda: rank(_has_no_tie(document), bool(pruned_nodes(effect.before))),
        )
