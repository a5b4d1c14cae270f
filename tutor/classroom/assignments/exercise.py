"""One numbered question of a sheet: a tree with its parts, or a question to answer in words.

In the code it is an exercise, since a `Question` is one thing to answer.
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from string import ascii_lowercase

from tutor.core.move_order import MoveOrder
from tutor.core.options import QUIET_LEAVES
from tutor.core.run import validate
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import ROOT
from tutor.core.unknowns import substitute_unknowns
from tutor.core.values import show
from tutor.formats.document import Document
from tutor.formats.writing import write_text
from tutor.games.position_tree import PositionTree
from tutor.games.unfolding import unfolded
from tutor.learning.answers.tokens import spelling
from tutor.learning.question import QuestionSet
from tutor.learning.questions import catalogue
from tutor.system.errors import TutorError

MOST_NODES = 600
WRITTEN_LABEL = "answer"

_PLAIN_NAME = re.compile(r"[^\W\d_](?:[\w' ]{0,22}[\w'])?")
_RESERVED_NAME = re.compile(
    r"(?i)inf(inity)?|alpha|beta|[αβ]|none|skipped|pruned|best|move|read|order"
    r"|(q|question|problem|exercise|task|tree) *\d+\b.*"
)


def marks_in_words(marks: Fraction) -> str:
    """Return a number of marks with its noun, such as `1 mark` or `2.5 marks`."""
    return f"{show(marks)} {'mark' if marks == 1 else 'marks'}"


class TreeExercise:
    """One tree on a student's sheet, with the parts that are asked and their marks."""

    def __init__(
        self,
        source: Document,
        marks: Mapping[str, Fraction],
        title: str = "",
        text: str = "",
        document: Document | None = None,
    ) -> None:
        """`marks` are by part, in order. `document` is the source as it is set, if known."""
        self.source = source
        self.marks = marks
        self.title = title
        self.text = text
        self.document = document or document_for_sheet(source)
        self.generator = catalogue.generator_for(self.document.tree, self.document.settings)

    @property
    def out_of(self) -> Fraction:
        """The marks that all its parts are worth together."""
        return sum(self.marks.values(), Fraction(0))

    @cached_property
    def questions(self) -> QuestionSet:
        """The questions of all its parts, with their answers. The tree is searched for them."""
        return self.generator.sheet(self.document, list(self.marks))

    @cached_property
    def rules(self) -> str:
        """The sentences that name the search and state its rules."""
        title = self.document.settings.implementation.title
        return " ".join([f"Use {title}.", *self.generator.rules(self.document)])

    @cached_property
    def tree_text(self) -> str:
        """The text of the tree's file. A bundled game is kept as a game, for its boards.

        A user's own game is written out, so that no sheet ever runs a user's code.
        """
        tree = self.source.tree
        is_bundled_game = isinstance(tree, PositionTree) and not tree.position.runs_users_code
        kept = self.source if is_bundled_game else self.document
        return write_text(Document(kept.tree, kept.settings))

    def lettered_parts(self) -> list[tuple[str, str]]:
        """Return each part after its letter, as in `("(a)", "values")`."""
        return [
            (f"({letter})", part) for letter, part in zip(ascii_lowercase, self.marks, strict=False)
        ]


class WrittenExercise:
    """A question that is answered in words, and marked by the teacher."""

    def __init__(self, text: str, out_of: Fraction, title: str = "") -> None:
        self.text = text
        self.out_of = out_of
        self.title = title


Exercise = TreeExercise | WrittenExercise


def heading_of(exercise: Exercise, number: int) -> str:
    """Return an exercise's heading, such as `Question 2. Alpha-beta`."""
    return f"Question {number}. {exercise.title}" if exercise.title else f"Question {number}"


def _can_be_typed(tree: StoredTree, may_repeat: bool) -> bool:
    """Return whether an answer can name each node, and be taken for nothing else."""
    for name in tree.given_names.values():
        if not _PLAIN_NAME.fullmatch(name) or _RESERVED_NAME.fullmatch(name):
            return False
    names = [tree.name(node) for node in range(len(tree))]
    spellings = set(map(spelling, names))
    is_root_clear = ("root",) not in spellings - {spelling(names[ROOT])}
    return is_root_clear and len(spellings) == len(set(names) if may_repeat else names)


def document_for_sheet(source: Document) -> Document:
    """Return the document as a sheet has it: written out, with names that can be typed.

    Raise TutorError if no question can be set on it.
    """
    tree, settings = substitute_unknowns(source.tree, source.settings)
    if tree.is_lazy and not catalogue.generator(settings.algorithm).unfolds_games:
        raise TutorError(f"A question on {settings.implementation.title} needs a tree, not a game.")
    validate(tree, settings)
    tree = unfolded(tree, settings, MOST_NODES, "A question")
    if settings.is_on(QUIET_LEAVES):  # the captures are now part of the tree
        settings = settings.with_changes(**{QUIET_LEAVES: False}, depth=None)
    if not MoveOrder(tree, settings).children(ROOT):
        raise TutorError("The search reads one value and stops, so there is nothing to ask.")
    generator = catalogue.generator_for(tree, settings)
    is_a_game = isinstance(tree, PositionTree)
    notes = []
    if is_a_game or not _can_be_typed(tree, may_repeat=generator.shares_names):
        if not is_a_game:
            if generator.shares_names:
                raise TutorError("Name its nodes with plain words, which students can type.")
            notes.append("Its nodes are renamed with letters: their own names would be ambiguous.")
        tree = tree.with_default_names()
    return generator.prepare_sheet(Document(tree, settings, notes=tuple(notes)))
