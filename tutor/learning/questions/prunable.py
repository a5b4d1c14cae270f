"""The questions on which leaves can ever be pruned, whatever the unknown leaves turn out to be."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import ClassVar

from tutor.algorithms.unknown.formulas import when_text
from tutor.core.editing import blank_tree
from tutor.core.frame import Frame
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT, Kind, Tree
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.answer_type import AnswerType
from tutor.learning.answers.nodes import search_leaves, skipped_type
from tutor.learning.answers.numbers import YES_OR_NO
from tutor.learning.answers.tokens import Tokens
from tutor.learning.question import Misconception, Question, fixed_explanation, fixed_predictions
from tutor.learning.questions.generator import Level, TreeSurvey
from tutor.learning.questions.letters import LetteredTree, LetterQuestions
from tutor.learning.questions.tree_spec import TreeSpec, blank_tree_for, one_of, shuffled
from tutor.system.errors import TutorError

PRUNABLE = "prunable"  # a skill, and a part of a sheet

_LESSON = "prunable"
_MOST_SINGLE_LEAVES = 4  # that are asked about one at a time, in a round
_MOST_PRACTICE_LEAVES = 11
_LONGEST_CONDITION = 40  # characters, of one that an explanation quotes
_RULE = "A leaf can be pruned only if MAX and MIN have each finished a child above it."

ANY_LATER_CHILD = Misconception(
    "thinking that any later child can be pruned",
    "A cut needs two choices to compare: one of MAX's, and one of MIN's.",
    _LESSON,
)
FIRST_CHILD_IS_SAFE = Misconception(
    "thinking that a first child is always read",
    "A leaf is also pruned when a node above it is.",
    _LESSON,
)


def has_only_unknown_leaves(tree: Tree) -> bool:
    """Return whether a stored tree has several leaves, and each is blank or a letter."""
    if tree.is_lazy or tree.utilities or tree.playout_counts:
        return False
    stored = tree.stored()
    return (stored.leaf_count() or 0) > 1 and all(
        leaf in stored.unknowns or stored.value(leaf) is None for leaf in stored.leaves()
    )


class _PrunableLeaves:
    """The leaves of a tree with letters that some values prune, and the questions on them."""

    def __init__(self, tree: Tree, settings: Settings) -> None:
        self._lettered = LetteredTree(tree, settings)
        self._tree = self._lettered.tree
        self._conditions = conditions = self._lettered.conditions
        self._move_order = move_order = conditions.move_order
        self.leaves = conditions.leaves
        self.prunable = frozenset(
            leaf for leaf in self.leaves if conditions.pruned_when(leaf) is not False
        )
        self.moves = [move for move in move_order.children(ROOT) if move_order.children(move)]
        first_children = {
            leaf for leaf in self.leaves if move_order.children(tree.parents[leaf])[0] == leaf
        }
        self._beliefs = {
            ANY_LATER_CHILD: self.prunable | (frozenset(self.leaves) - first_children),
            FIRST_CHILD_IS_SAFE: self.prunable - first_children,
        }

    def shows_each_misconception(self) -> bool:
        return self.prunable not in self._beliefs.values()

    def _reason(self, leaf: int) -> str:
        """Return the sentences on whether a leaf can be pruned, and why."""
        name = phrases.node_subject(self._tree, leaf)
        why = self._conditions.why_pruned_or_not(leaf)
        if leaf not in self.prunable:
            return f"{name} is never pruned. {why}"
        when = when_text(self._conditions.pruned_when(leaf))
        if len(when) > _LONGEST_CONDITION:
            return f"{name} can be pruned. MAX and MIN have each finished a child above it by then."
        return f"{name} is pruned {when}. {why}"

    def telling_leaves(self) -> list[int]:
        """Return a few leaves, from the left: some that are misjudged, and one of each kind."""
        groups = [believed ^ self.prunable for believed in self._beliefs.values()]
        groups += [self.prunable, frozenset(self.leaves[1:]) - self.prunable]
        chosen: list[int] = []
        for group in groups:
            chosen += [leaf for leaf in self.leaves if leaf in group and leaf not in chosen][-1:]
        return sorted(chosen[:_MOST_SINGLE_LEAVES], key=self.leaves.index)

    def leaf_question(self, leaf: int) -> Question:
        """Return the question of whether one leaf can be pruned."""
        path = phrases.path_text(self._tree, self._tree.lineage(leaf))
        return Question(
            label=f"prunable {self._tree.name(leaf)}",
            answer_type=YES_OR_NO,
            answer=leaf in self.prunable,
            node=leaf,
            skill=PRUNABLE,
            prompt=f"Can {phrases.node_name(self._tree, leaf)} be pruned, for some values?",
            explain=fixed_explanation(self._reason(leaf)),
            predict=fixed_predictions(
                *((mistake, leaf in believed) for mistake, believed in self._beliefs.items())
            ),
            context=self._lettered.context(
                leaf, (_RULE, f"Go down {path}. Who has already finished a child?")
            ),
        )

    def _leaves_type(self, move: int, below: frozenset[int]) -> AnswerType:
        """Return the type of a set of the leaves below a move."""
        any_leaves = skipped_type(self._move_order)

        def grammar(tokens: Tokens) -> frozenset[int]:
            leaves: frozenset[int] = any_leaves.grammar(tokens)
            if strays := leaves - below:
                stray = phrases.node_subject(self._tree, min(strays))
                raise TutorError(f"{stray} is not under {phrases.node_name(self._tree, move)}.")
            return leaves

        names = [self._tree.name(leaf) for leaf in below]
        return replace(any_leaves, grammar=grammar, field_label="leaves:", words=[*names, "none"])

    def list_question(self, move: int) -> Question:
        """Return the question of which leaves under one of the root's moves can be pruned."""
        in_order = search_leaves(self._move_order, move)
        below = frozenset(in_order)
        right = self.prunable & below
        name = self._tree.name(move)
        answer_type = self._leaves_type(move, below)

        def explain(given: frozenset[int]) -> str:
            telling = (given ^ right) or right or {in_order[-1]}
            return self._reason(next(leaf for leaf in in_order if leaf in telling))

        def partial_credit(given: frozenset[int]) -> Fraction:
            """Each leaf that is listed wrongly cancels one that is listed rightly."""
            return Fraction(max(0, len(given & right) - len(given - right)), max(1, len(right)))

        return Question(
            label=f"under {name}",
            answer_type=answer_type,
            answer=right,
            part=PRUNABLE,
            skill=PRUNABLE,
            prompt=f"Which leaves under {phrases.node_name(self._tree, move)} can be pruned?",
            aliases=[f"prunable under {name}", f"pruned under {name}"],
            explain=explain,
            partial_credit=partial_credit,
            predict=fixed_predictions(
                *((mistake, believed & below) for mistake, believed in self._beliefs.items())
            ),
            context=self._lettered.context(
                move, (_RULE, self._reason(in_order[0])), answer_type.advice
            ),
        )


class PrunableQuestions(LetterQuestions):
    """Asks which leaves can ever be pruned. It can ask all else about letters too."""

    lesson = _LESSON
    other_lessons: ClassVar[Mapping[str, str]] = dict.fromkeys(
        LetterQuestions.parts, LetterQuestions.lesson
    )
    misconceptions: ClassVar[Sequence[Misconception]] = (ANY_LATER_CHILD, FIRST_CHILD_IS_SAFE)
    levels: ClassVar[Mapping[str, Level]] = {
        "prunable": Level(
            about="Which leaves can ever be pruned?",
            skills=(PRUNABLE,),
            exam_about="Which leaves can ever be pruned?",
            exam_parts=(PRUNABLE,),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {PRUNABLE: 6, **LetterQuestions.parts}
    extra_parts: ClassVar[Sequence[str]] = tuple(LetterQuestions.parts)
    instructions: ClassVar[Mapping[str, str]] = {
        PRUNABLE: "Name the leaves that are pruned for at least one choice of the values, or "
        "write none.",
        **LetterQuestions.instructions,
    }
    shape: ClassVar[Sequence[int]] = (3, 2, 3)

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        leaves = _PrunableLeaves(trace.tree, trace.settings)
        yield from map(leaves.leaf_question, leaves.telling_leaves())
        yield from map(leaves.list_question, leaves.moves)

    def parts_for(self, document: Document) -> list[str]:
        others = super().parts_for(document)
        if _PrunableLeaves(document.tree, document.settings).prunable:
            return [PRUNABLE, *others]
        return others

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        if part != PRUNABLE:
            return super().part_questions(end, part)
        leaves = _PrunableLeaves(end.tree, end.settings)
        return map(leaves.list_question, leaves.moves)

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        shape = one_of(random, ((3, 2, 2), (3, 2, 2), (3, 3, 2)))
        tree = blank_tree(shape).with_first_player(root)
        while (tree.leaf_count() or 0) > _MOST_PRACTICE_LEAVES:
            tree = _with_one_leaf_fewer(tree, random)
        return _with_numbered_letters(_with_one_leaf_fewer(tree, random))

    def is_worth_practising(self, document: Document) -> bool:
        return _PrunableLeaves(document.tree, document.settings).shows_each_misconception()

    def random_document(self, spec: TreeSpec, settings: Settings, random: Random) -> Document:
        """Return a tree that lacks a quarter of its shape's leaves, since the shape is the task."""
        tree = blank_tree_for(spec, random)
        for _ in range((tree.leaf_count() or 0) // 4):
            tree = _with_one_leaf_fewer(tree, random)
        return Document(_with_numbered_letters(tree), settings)

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Return a tree's survey. It is better if each misconception would get it wrong."""
        leaves = _PrunableLeaves(document.tree, document.settings)
        return TreeSurvey(
            work={"leaves": len(leaves.leaves), "leaves that can be pruned": len(leaves.prunable)},
            move=NO_NODE,
            answer=frozenset(map(document.tree.name, leaves.prunable)),
            merit=lambda: int(leaves.shows_each_misconception()),
        )


def _with_one_leaf_fewer(tree: StoredTree, random: Random) -> StoredTree:
    """Return a blank tree without some leaf. A node that is left with one leaf becomes that leaf.

    The root keeps all its moves, and each of those keeps at least two children.
    """
    drafts = tree.drafts()
    for leaf in shuffled(random, tree.leaves()):
        parent = tree.parents[leaf]
        others = [child for child in tree.children(parent) if child != leaf]
        if parent != ROOT and len(others) > 1:
            drafts[parent].children = [drafts[child] for child in others]
            break
        if tree.depths[parent] > 1 and len(others) == 1 and tree.is_leaf(others[0]):
            drafts[parent].children = []
            break
    return StoredTree(drafts[ROOT]).with_default_names()


def _with_numbered_letters(tree: StoredTree) -> StoredTree:
    """Return the tree with V1, V2 and so on at its leaves, from the left."""
    leaves = sorted(tree.leaves(), key=tree.path)
    return tree.with_values({leaf: f"V{number}" for number, leaf in enumerate(leaves, 1)})
