"""Notes on text that has a second ordinary meaning, each with the way to get that one."""

import re
from collections.abc import Iterator

from tutor.core.draft import Draft
from tutor.core.values import Value, show_ascii
from tutor.formats.checks.misplaced_probabilities import check_leaves_for_probabilities
from tutor.formats.context import ReadingContext
from tutor.formats.document import LeafGroupNote
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral, walk_items, without_comments
from tutor.system.text import quoted

_MAX_EXAMPLE_LENGTH = 70


def _all_nodes(root: Draft) -> Iterator[Draft]:
    stack = [root]
    while stack:
        node = stack.pop()
        yield node
        stack += node.children


def _list_tokens(node: Draft, unwrap_leaves: bool) -> Iterator[str]:
    """Yield a subtree as the pieces of a nested list. With `unwrap_leaves`, `[3]` becomes `3`."""
    if unwrap_leaves and len(node.children) == 1 and not node.children[0].children:
        node = node.children[0]
    if not node.children:
        yield "?" if node.value is None else show_ascii(node.value)
        return
    for index, child in enumerate(node.children):
        yield ", " if index else "["
        yield from _list_tokens(child, unwrap_leaves)
    yield "]"


def _ending_with_example(root: Draft, unwrap_leaves: bool = False) -> str:
    """Return `, as in [[3, 5], 2]` to end a sentence; or `.`, if that is long or omits a player."""
    text = ""
    for token in _list_tokens(root, unwrap_leaves):
        text += token
        if len(text) > _MAX_EXAMPLE_LENGTH:
            return "."
    return "." if any(node.kind for node in _all_nodes(root)) else f", as in {text}"


def note_possible_node_tuples(context: ReadingContext, other_reading: Draft) -> None:
    """Add a note that each inner node's first number may be its own value, and not a leaf."""
    context.add_note(
        "The number that stands first in each inner node is read as one more leaf. If it is the "
        "node's own value, write None in its place or leave it out"
        f"{_ending_with_example(other_reading)}"
    )


def note_wrapped_leaves(context: ReadingContext, root: Draft) -> None:
    """Add a note if every leaf stands alone in brackets, as in `((3) (5))`, which adds a level."""
    parents_of_leaves = (
        node for node in _all_nodes(root) if not all(child.children for child in node.children)
    )
    if len(root.children) > 1 and all(
        len(node.children) == 1 and not (node.name or node.kind) for node in parents_of_leaves
    ):
        context.add_note(
            "Each leaf has brackets of its own, so it is read as a node's only child, which adds "
            "a level. If that is not meant, leave those brackets out"
            f"{_ending_with_example(root, unwrap_leaves=True)}"
        )


def note_possible_list_of_trees(
    context: ReadingContext, brackets: ListLiteral, root: Draft
) -> None:
    """Add a note if the root is a bare list whose items are each written as a whole tree is."""
    if root.name or root.kind or len(root.children) < 2:
        return
    are_dicts = all(isinstance(item, DictLiteral) for item in brackets.items)
    if all(node.children and (are_dicts or node.name) for node in root.children):
        context.add_note(
            f"The list is read as one tree, whose root has {len(root.children):,} children. If it "
            "is a list of several trees, open each one separately."
        )


def note_possible_inner_values(context: ReadingContext, root: Draft) -> None:
    """Add a note if each node's first number is its minimax value or a filler.

    An example is `[3, [3, 3, 5], [2, 2, 9]]`.
    """
    if len(root.children) < 3 or not root.children[1].children:
        return
    filler = root.children[0].value
    for node in _all_nodes(root):
        if not node.children:
            continue
        first, *rest = node.children
        if first.children or len(rest) < 2:
            return
        values = [(child.children or [child])[0].value or 0 for child in rest]
        if first.value not in (filler, min(values), max(values)):
            return
    context.add_note(
        "The first number in each pair of brackets is read as a leaf. If it is that node's own "
        "value, delete it."
    )


def is_numbering(column: list[Value | None]) -> bool:
    """Return whether the values count up in ones, from 0 or from 1."""
    return column in ([*range(len(column))], [*range(1, len(column) + 1)])


def note_possible_numbered_nodes(context: ReadingContext, root: Draft) -> None:
    """Add a note if the inner lists may be edges between numbered nodes, or numbered rows.

    An example is `[[0, 1], [0, 2], [1, 3], [1, 4]]`.
    """
    rows = [[leaf.value for leaf in row.children] for row in root.children[:200]]
    if len(rows) < 4 or {*map(len, rows)} not in ({2}, {3}):
        return
    if root.children[0].children[0].children:
        return
    first_column = [row[0] for row in rows]
    parents = set(first_column)
    children = {row[1] for row in rows}
    has_one_root = len(parents - children) == 1
    are_edges = has_one_root and len(children) == len(rows) and len(parents) < len(rows)
    if are_edges or is_numbering(first_column):
        context.add_note(
            LeafGroupNote(
                "Each inner list is read as a node and its leaves. If the numbers name nodes, "
                "write the rows as CSV, under a header such as parent,child,value or "
                "id,parent,value."
            )
        )


def note_possible_utilities(context: ReadingContext, tree: Item) -> None:
    """Add a note if the innermost tuples may each be one leaf's utilities, as in `[(4, 1)]`."""
    example = _find_utility_tuple(tree) if "(" in context.text else None
    if example is None:
        return
    numbers = ", ".join(item.text for item in example.items[:4] if isinstance(item, Atom))
    context.add_note(
        LeafGroupNote(
            f"A tuple such as {quoted(f'({numbers})')} is read as a node and its leaves. If it is "
            "one leaf's utilities, one for each player, this is not your answer: add "
            "--algorithm maxn, or press A in the tutor and choose maxn."
        )
    )


def _find_utility_tuple(tree: Item) -> ListLiteral | None:
    """Return an innermost tuple, if all have one length and the tree has other brackets too."""
    example = None
    has_other_brackets = False
    for item in walk_items(tree):
        if not isinstance(item, ListLiteral):
            continue
        if all(map(_is_leaf_word, item.items)):
            if item.bracket != "(" or (example and len(item.items) != len(example.items)):
                return None
            example = item
        elif item.bracket != "(":
            has_other_brackets = True
    return example if has_other_brackets and example and len(example.items) > 1 else None


def _is_leaf_word(item: Item) -> bool:
    return isinstance(item, Atom) and (item.is_value or item.is_unknown)


def check_fractional_leaves(context: ReadingContext, root: Draft) -> None:
    """Raise UnusableTextError if leaves are evidently probabilities; add a note if they may be."""
    if re.search(r"[./][0-9]", context.text) and check_leaves_for_probabilities(root):
        context.add_note(
            LeafGroupNote(
                "Numbers between 0 and 1 are read as leaves. If they are probabilities, "
                "use an outline: `B chance` on a line, then `3 p=0.5` indented under it."
            )
        )


def note_possible_thousands(context: ReadingContext, decimal_commas: bool) -> None:
    """Add a note if a number such as `1,200` or `1.200` may have a thousands separator in it."""
    if not re.search(r"[0-9][.,\u00a0\u202f ][0-9]{3}", context.text):
        return
    text = without_comments(context.text)[context.start :]
    separator = _thousands_separator_pattern(text)
    if separator is None:
        return
    number = re.search(rf"(?<![\w.])[1-9][0-9]{{0,2}}({separator})[0-9]{{3}}\b", text)
    if number is None:
        return
    is_decimal = number[1] == "." or (number[1] == "," and decimal_commas)
    before, after = number[0].split(number[1])
    reading = f"{before}.{after}".rstrip("0").rstrip(".") if is_decimal else "two numbers"
    line = context.line_number_at(context.start + number.start())
    context.add_note(
        f"{quoted(number[0])}, on line {line}, is read as {reading}. If that separates "
        f"thousands, write {before}{after}."
    )


def _thousands_separator_pattern(text: str) -> str | None:
    """Return a pattern of the characters that may separate thousands, as the items use another."""
    if re.search(r"""[0-9]["']?\s*;\s*["']?[-−]?[0-9]""", text):
        return r"[.,\u00a0\u202f ]"
    if re.search(r"[0-9](?:, +|\t)[-−]?[0-9]", text):
        return r"[,\u00a0\u202f ]"
    if re.search(r"[0-9],[-−]?[0-9]", text):
        return r"[\u00a0\u202f ]"
    return None
