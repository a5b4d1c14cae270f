"""Reading what a user types at a node: a value, a row of values, or the node's children."""

import re
from collections.abc import Sequence

from tutor.core.algorithm import Algorithm
from tutor.core.draft import Draft, NodeContent
from tutor.core.move_order import MoveOrder
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import ROOT, PlayoutCounts, Tree
from tutor.core.values import UNKNOWNS, Value, can_be_letter, parse_value, parse_values, show
from tutor.formats.document import Document
from tutor.formats.labels import read_score
from tutor.session.selection import next_leaf
from tutor.system.errors import TutorError
from tutor.system.jobs import with_checkpoints
from tutor.system.text import quoted

# What can be typed into a node. None leaves it blank.
Content = Value | NodeContent | None

_BLANKS = ("_", "?")


def split_values(text: str) -> list[str]:
    """Split a row of values such as `2,4,6`, `2 4 6` or `2;4;6` into the text of each value.

    Among semicolons, `2,5` is two and a half. Raise TutorError if a value is missing, or if the
    commas could be read in two ways.
    """
    text = re.sub(r"^\[([^\[\]]*)\]$", r"\1", text.strip())
    if re.search(r"\d,\d", text):
        has_semicolons = re.search(r";\s*\S", text)
        has_separating_commas = re.search(r",\s|,\d+[,.]", text)
        may_be_thousands = re.search(r"\d,0\d", text)
        has_separating_spaces = re.search(r"\d[^\S\n]+[-+\d]", text)
        if has_semicolons and not has_separating_commas:
            text = text.replace(",", ".")
        elif has_semicolons or may_be_thousands or has_separating_spaces:
            raise TutorError(
                f"The commas in {quoted(text)} could separate values, or be part of them. "
                "Write 2.5 and 1000, with commas or spaces between values."
            )
    if re.search(r"^[,;]|[,;]\s*[,;]", text):
        raise TutorError(f"A value is missing in {quoted(text)}. Write _ for a blank.")
    return re.findall(r"[^\s,;]+", text)


def _split_tuples(text: str) -> list[str]:
    """Split a row such as `(1,2) (3,4)` into its tuples. Text with no brackets is one tuple."""
    if "(" not in text and "[" not in text:
        return [text]
    return re.findall(r"[(\[][^()\[\]]*[)\]]|[^\s,;]+", text)


def split_row(text: str, algorithm: Algorithm) -> list[str]:
    """Split a typed row into the text for each node: a number, or a tuple if one is needed."""
    return _split_tuples(text) if algorithm.uses_utilities else split_values(text)


def next_to_fill(document: Document, node: int) -> int | None:
    """Return the node that takes the next value of a typed row, or None if there is none.

    After a leaf, it is the next leaf. After an inner node, it is the next inner node on the same
    level, or on a lower one if the search evaluates every inner node. In a tree with counts for
    MCTS, every node takes some, level by level.
    """
    tree = document.tree
    if tree.playout_counts:
        return node + 1 if node + 1 < len(tree) else None
    if tree.is_leaf(node):
        return next_leaf(MoveOrder(tree, document.settings), node, 1)
    for other in range(node + 1, len(tree)):
        if tree.is_leaf(other):
            continue
        is_on_same_level = tree.depths[other] == tree.depths[node]
        if is_on_same_level or document.settings.implementation.needs_inner_evaluations:
            return other
        return None
    return None


def parse_content(document: Document, node: int, text: str) -> Content:
    """Return what the text puts in a node: a number, a tuple, an unknown, counts, or None.

    Raise TutorError if the text is none of these, or if this node cannot hold it.
    """
    tree = document.tree
    algorithm = document.settings.implementation
    if text in _BLANKS:
        return None
    if takes_counts(document) and "/" in text and node not in tree.unknowns:
        return read_score(text)
    letter = _typed_letter(tree, text)
    if not (algorithm.uses_utilities or letter):
        return parse_value(text)
    if node in tree.playout_counts or not tree.is_leaf(node):
        raise TutorError("Only a leaf with no counts can be a tuple or an unknown.")
    if not algorithm.uses_utilities:
        return letter
    return _parse_tuple(text)


def _typed_letter(tree: Tree, text: str) -> str:
    """Return the unknown that a text names, or "" if it names none.

    A letter may have digits after it, as in `V2`. A longer word, an `o` or an `l` is more likely a
    mistyped number, so it needs `=` before it. Raise TutorError if no unknown follows the `=`.
    """
    if text.startswith("="):
        if not can_be_letter(text[1:]):
            raise TutorError(f"{quoted(text[1:])} cannot be an unknown. Try a letter, as in =A.")
        return text[1:]
    if text in tree.unknowns.values():
        return text
    if text.lower() in UNKNOWNS:
        return text.lower()
    return text if re.fullmatch("(?![oOl])[A-Za-z][0-9]*", text) and can_be_letter(text) else ""


def show_content(content: Content) -> str:
    if isinstance(content, PlayoutCounts | str):
        return str(content)
    return "?" if content is None else show(content)


def parse_row(document: Document, first: int, text: str) -> dict[int, Content]:
    """Return each typed value under the node that it is for, starting at node `first`.

    Raise TutorError if any value cannot be read, or if there are more values than nodes.
    """
    tree = document.tree.stored()
    items = split_row(text, document.settings.implementation)
    contents: dict[int, Content] = {}
    node: int | None = first
    for item in with_checkpoints(items, len(items)):
        if node is None:
            raise _too_many_values_error(tree, list(contents), len(items))
        try:
            contents[node] = parse_content(document, node, item)
        except TutorError as error:
            if len(items) > 1 or not tree.is_leaf(node):
                raise TutorError(f"{error} Nothing was changed.") from None
            raise TutorError(f"{error} Node {tree.name(node)} keeps its value.") from None
        node = next_to_fill(document, node)
    return contents


def _too_many_values_error(tree: StoredTree, nodes: list[int], count: int) -> TutorError:
    """Return the error for a row of `count` values, when only these nodes are left to fill."""
    first = tree.name(nodes[0])
    if len(nodes) > 1:
        limit = f"there is room for only {len(nodes):,}, from {first} to {tree.name(nodes[-1])}"
    elif tree.playout_counts:
        limit = f"{first} is the last node"
    elif tree.is_leaf(nodes[0]):
        limit = f"{first} is the last leaf"
    else:
        limit = f"{first} is the last inner node on its level"
    return TutorError(f"You typed {count:,} values, but {limit}. Nothing was changed.")


def takes_counts(document: Document) -> bool:
    """Return whether `3/5` is wins and visits in this document, and not a fraction."""
    return (
        bool(document.tree.playout_counts) or document.settings.implementation.uses_playout_counts
    )


def reads_own_number(document: Document, node: int) -> bool:
    """Return whether the search reads a number at this node: a value, evaluation or counts."""
    tree = document.tree
    settings = document.settings
    if tree.is_leaf(node) or tree.playout_counts or tree.depths[node] == settings.depth:
        return True
    return settings.implementation.needs_inner_evaluations and node != ROOT


def lists_children(document: Document, node: int, text: str) -> bool:
    """Return whether a text that is typed at a node gives it children, and not a number.

    Round brackets always do, except where they make a tuple. So does a row or a probability at a
    node that has no number of its own to read.
    """
    if document.settings.implementation.uses_utilities:
        return not document.tree.is_leaf(node)
    if "(" in text:
        return True
    return not reads_own_number(document, node) and bool(re.search(r"[,;:\s\[]", text))


def parse_children(document: Document, text: str) -> Sequence[Draft]:
    """Return the children that a text lists. Raise TutorError if it cannot be read.

    They may have names, probabilities and children of their own, and brackets may be left open.
    """
    # These are not needed until a user types some children, and would delay the first frame.
    from tutor.formats.readers.named_brackets import read_children
    from tutor.formats.unfinished import with_brackets_closed

    if not text.strip():
        raise TutorError("Type the children's values, such as 3,12,8. Write _ for a blank.")
    if document.settings.implementation.uses_utilities:
        return [Draft(extra=_parse_tuple(item)) for item in _split_tuples(text)]
    return read_children(with_brackets_closed(text.strip()), takes_counts(document))


def _parse_tuple(text: str) -> tuple[Value, ...] | None:
    """Return a number for each player, or None for a blank. Raise TutorError for one number."""
    if text in _BLANKS:
        return None
    utilities = parse_values(text)
    if len(utilities) < 2:
        raise TutorError("Type a number for each player, such as 3,5.")
    return utilities
