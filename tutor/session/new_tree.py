"""Making a new tree from what has been typed so far, however unfinished that is."""

import re
from collections.abc import Mapping, Sequence
from math import prod
from random import Random
from typing import NamedTuple

from tutor.core import catalogue, editing
from tutor.core.draft import RuleSpec
from tutor.core.options import NONE
from tutor.core.run import validate
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import Kind
from tutor.core.values import UNKNOWNS
from tutor.formats.document import Document
from tutor.formats.lookahead import is_meant_as_number
from tutor.formats.reading import read_text
from tutor.formats.shape import Branching, branching_by_level
from tutor.formats.sources import read_with_flags
from tutor.formats.unfinished import finished
from tutor.session.blanks import wants_a_value
from tutor.session.changes import with_a_title, with_random_values
from tutor.session.typed_values import parse_content, split_row, split_values
from tutor.system.errors import TutorError
from tutor.system.text import counted, quoted

_USUAL_SHAPE = (2, 2, 2)
_SHAPE_FLAG = " --branching "


class TreeSketch(NamedTuple):
    """All that a user has said about a new tree."""

    text: str = ""  # the tree in brackets; if there is none, the shape and the leaves are used
    shape: str = ""  # the children per node on each level, such as `3,2`; or one number for all
    leaves: str = ""  # a row of values
    level_kinds: Mapping[int, Kind | RuleSpec] = {}  # by depth, for the levels that were changed
    seed: int | None = None  # if there is one, blank leaves get random values

    def as_draft(self) -> str:
        """Return what has been typed as one text, which is also how a command line would say it."""
        if self.text.strip():
            return self.text
        return f"{self.leaves}{_SHAPE_FLAG}{self.shape}" if self.shape else self.leaves

    @staticmethod
    def from_draft(draft: str) -> "TreeSketch":
        """Return the sketch of which `as_draft` gave this text."""
        leaves, flag, shape = draft.partition(_SHAPE_FLAG)
        if flag and not re.search(r"[(\[]| --", leaves + shape):
            return TreeSketch(shape=shape, leaves=leaves)
        return TreeSketch(text=draft)

    def resized_shape(self, more_levels: int, more_children: int) -> str:
        """Return the shape with more levels, and more children per node; or fewer, down to one."""
        shape = list(_shape_of(self, len(split_values(self.leaves))))
        shape = (shape + shape[-1:])[: max(1, len(shape) + more_levels)]
        return ",".join(str(max(1, children + more_children)) for children in shape)


def sketched_document(sketch: TreeSketch, previous: Document) -> Document:
    """Return the document that a sketch describes. Raise TutorError if it cannot be read.

    It is searched as the `previous` document was, where that search suits it.
    """
    settings = _settings_after(previous)
    if _is_row(sketch.text):
        sketch = sketch._replace(text="", leaves=sketch.text)
    text_chooses_search = False
    if sketch.text.strip():
        document = read_with_flags(sketch.text, _read_unfinished)
        text_chooses_search = document.settings != Settings()
        if not text_chooses_search:
            document = document.with_settings(settings)
    else:
        document = _uniform_document(sketch, settings)
    for depth, kind in sorted(sketch.level_kinds.items()):
        tree = document.tree.stored()
        if depth < tree.height:
            document = document._replace(tree=editing.with_level_kind(tree, depth, kind))
    if sketch.seed is not None:
        document = document._replace(tree=_with_blanks_drawn(document, Random(sketch.seed)))
    if not (text_chooses_search or _can_be_searched(document)):
        document = document.with_settings(_plain_settings(settings), keep_algorithm=False)
    return with_a_title(document)


def uniform_sketch(depth: int, branching: int, seed: int | None) -> TreeSketch:
    """Return the sketch of a tree with this many levels, and this many children at each node."""
    shape = branching_by_level((branching,), depth, depth)
    return TreeSketch(shape=",".join(map(str, shape)), seed=seed)


def _is_row(text: str) -> bool:
    """Return whether a text is only a row of values, with no brackets and no flags."""
    words = re.findall(r"[^\s,;]+", text)
    if not words or re.search(r"[(\[{:]| --", text):
        return False
    return is_meant_as_number(words[0]) or words[0] in (*UNKNOWNS, "-")


def _read_unfinished(text: str, branching: Branching, letters: Sequence[str] = ()) -> Document:
    return read_text(text if _is_row(text) else finished(text), "", branching, letters)


# A shape and a row of leaves


def _shape_of(sketch: TreeSketch, leaf_count: int) -> Sequence[int]:
    """Return the children per node on each level. Raise TutorError if that is mistyped.

    A single number, or else 2, is repeated for as many levels as `leaf_count` leaves need.
    """
    words = re.findall(r"[^\s,;x×*]+", sketch.shape)
    if not all(re.fullmatch("[1-9][0-9]{0,6}", word) for word in words):
        raise TutorError(
            f"{quoted(sketch.shape)} is not a shape. Give the number of children on each level, "
            "from the root down, such as 3,2,2."
        )
    if not words and not leaf_count:
        return _USUAL_SHAPE
    shape = [int(word) for word in words] or [2]
    if len(shape) == 1 and shape != [1]:
        while prod(shape) < leaf_count:
            shape.append(shape[0])
    return shape


def _uniform_document(sketch: TreeSketch, settings: Settings) -> Document:
    """Return a tree of the sketch's shape, with its values from the left and then blanks."""
    without_lone_sign = re.sub(r"(?<![^\s,;])[-+−]$", "", sketch.leaves)
    values = split_row(without_lone_sign, settings.implementation) if sketch.leaves.strip() else []
    tree = editing.blank_tree(_shape_of(sketch, len(values)))
    room = tree.leaf_count() or 0
    if len(values) > room:
        raise TutorError(
            f"You typed {len(values):,} values, but this shape has "
            f"{counted(room, 'leaf', 'leaves')}."
        )
    blank = Document(tree, settings)
    contents = {
        leaf: parse_content(blank, leaf, value)
        for leaf, value in zip(tree.leaves(), values, strict=False)
    }
    return Document(tree.with_values(contents), settings)


def _with_blanks_drawn(document: Document, random: Random) -> StoredTree:
    """Return the tree with random values wherever it lacks one. A tree with counts is kept."""
    tree = document.tree.stored()
    if tree.playout_counts:
        return tree
    given = {node: tree.value(node) for node in range(len(tree)) if tree.value(node) is not None}
    return with_random_values(document, random).with_values({**given, **tree.extras})


# The search


def _settings_after(previous: Document) -> Settings:
    """Return a document's settings, without those that are about its own tree."""
    if previous.tree.playout_counts:
        return _plain_settings(previous.settings)
    return previous.settings.with_changes(depth=None, let=NONE, playouts=NONE, transform=NONE)


def _plain_settings(settings: Settings) -> Settings:
    """Return the default search, under the same convention."""
    return settings._replace(algorithm=catalogue.DEFAULT, depth=None, extras=())


def _can_be_searched(document: Document) -> bool:
    """Return whether a document's search accepts its tree, or may once the blanks are filled in."""
    if document.tree.rules and not document.settings.implementation.follows_node_rules:
        return False
    if any(wants_a_value(document, leaf) for leaf in document.tree.leaves()):
        return True
    try:
        validate(document.tree, document.settings)
    except TutorError:
        return False
    return True
