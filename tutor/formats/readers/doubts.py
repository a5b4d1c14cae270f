"""Notes on text that has a second ordinary meaning, each with the way to get that one."""

import re
from collections.abc import Iterator

from tutor.core.stored_tree import Draft
from tutor.core.values import Value, show_ascii
from tutor.formats.literal import Atom, Group, Item, Mapping, walk, without_comments
from tutor.formats.probabilities import refuse_probabilities_as_leaves
from tutor.formats.source import Source
from tutor.system.text import quoted

_LONGEST_SHOWN = 70


def _nodes(root: Draft) -> Iterator[Draft]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.children


def _as_list(node: Draft, is_wrapped: bool) -> Iterator[str]:
    if is_wrapped and len(node.children) == 1 and not node.children[0].children:
        node = node.children[0]
    if not node.children:
        yield "?" if node.value is None else show_ascii(node.value)
        return
    for number, child in enumerate(node.children):
        yield ", " if number else "["
        yield from _as_list(child, is_wrapped)
    yield "]"


def _written_out(root: Draft, is_wrapped: bool = False) -> str:
    """`: [[3, 5], 2]`, where that is short and leaves out no player."""
    text = ""
    for piece in _as_list(root, is_wrapped):
        if len(text := text + piece) > _LONGEST_SHOWN:
            return "."
    return "." if any(node.kind for node in _nodes(root)) else f", as in {text}"


def inner_numbers(source: Source, other: Draft) -> None:
    source.note(
        "The number that stands first in each inner node is read as one more leaf. If it is the "
        f"node's own value, write None in its place or leave it out{_written_out(other)}"
    )


def wrapped_leaves(source: Source, root: Draft) -> None:
    parents = (node for node in _nodes(root) if not all(child.children for child in node.children))
    if len(root.children) > 1 and all(
        len(node.children) == 1 and not (node.name or node.kind) for node in parents
    ):
        source.note(
            "Each leaf has brackets of its own, so it is read as a node's only child, which adds "
            f"a level. If that is not meant, leave those brackets out{_written_out(root, True)}"
        )


def several_trees(source: Source, top: Item, root: Draft) -> None:
    """A bare list whose items are each written as a whole tree is."""
    if not isinstance(top, Group) or root.name or root.kind or len(root.children) < 2:
        return
    is_objects = all(isinstance(item, Mapping) for item in top.items)
    if all(node.children and (is_objects or node.name) for node in root.children):
        source.note(
            f"The list is read as one tree, whose root has {len(root.children):,} children. If it "
            "is a list of several trees, give each one alone."
        )


def values_written_first(source: Source, root: Draft) -> None:
    """`[3, [3, 3, 5], [2, 2, 9]]`, where each node's first number is its own value or a filler."""
    if len(root.children) < 3 or not root.children[1].children:
        return
    filler = root.children[0].value
    for node in filter(lambda node: node.children, _nodes(root)):
        own, *rest = node.children
        if own.children or len(rest) < 2:
            return
        values = [(child.children or [child])[0].value or 0 for child in rest]
        if own.value not in (filler, min(values), max(values)):
            return
    source.note(
        "The first number in each pair of brackets is read as a leaf. If it is that node's own "
        "value, delete it."
    )


def is_numbering(column: list[Value | None]) -> bool:
    return column in ([*range(len(column))], [*range(1, len(column) + 1)])


def numbered_nodes(source: Source, root: Draft) -> None:
    """`[[0, 1], [0, 2], [1, 3], [1, 4]]`, or rows that begin with their own number."""
    rows = [[leaf.value for leaf in row.children] for row in root.children[:200]]
    if (
        len(rows) < 4
        or {*map(len, rows)} not in ({2}, {3})
        or root.children[0].children[0].children
    ):
        return
    firsts, seconds = ([row[at] for row in rows] for at in (0, 1))
    is_edges = len({*seconds}) == len(rows) > len({*firsts}) and len({*firsts} - {*seconds}) == 1
    if is_edges or is_numbering(firsts):
        source.note(
            "Each inner list is read as a node and its leaves. If the numbers name nodes, write "
            "the rows as CSV, under a header such as parent,child,value or id,parent,value."
        )


def utilities(source: Source, top: Item) -> None:
    """Innermost tuples of one length, in a tree that is otherwise written with other brackets."""
    if "(" not in source.text:
        return
    lengths: set[int] = set()
    has_other_brackets, example = False, top
    for item in walk(top):
        if isinstance(item, Group) and all(
            isinstance(x, Atom) and (x.is_value or x.is_unknown) for x in item.items
        ):
            if item.bracket != "(" or len(lengths := lengths | {len(item.items)}) > 1:
                return
            example = item
        elif isinstance(item, Group):
            has_other_brackets |= item.bracket != "("
    if has_other_brackets and isinstance(example, Group) and min(lengths, default=0) > 1:
        numbers = ", ".join(item.text for item in example.items[:4] if isinstance(item, Atom))
        source.note(
            f"A tuple such as {quoted(f'({numbers})')} is read as a node and its leaves. If it is "
            "one leaf's utilities, one for each player, this is not your answer: add "
            "--algorithm maxn, or press A in the tutor and choose maxn."
        )


def paired_probabilities(source: Source, root: Draft) -> None:
    """Refuse leaves that are evidently probabilities, and note those that may be either."""
    if re.search(r"[./][0-9]", source.text) and refuse_probabilities_as_leaves(root):
        source.note(
            "Numbers between 0 and 1 are read as leaves. If they are probabilities, "
            "use an outline: `B chance` on a line, then `3 p=0.5` indented under it."
        )


def thousands(source: Source, decimal_commas: bool) -> None:
    """A mark before three digits, where the numbers are otherwise separated by another."""
    if not re.search(r"[0-9][.,\u00a0\u202f ][0-9]{3}", source.text):
        return
    bare = without_comments(source.text)[source.start :]
    if re.search(r"""[0-9]["']?\s*;\s*["']?[-−]?[0-9]""", bare):
        marks = r"[.,\u00a0\u202f ]"
    elif re.search(r"[0-9](?:, +|\t)[-−]?[0-9]", bare):
        marks = r"[,\u00a0\u202f ]"
    else:
        marks = r"[\u00a0\u202f ]" if re.search(r"[0-9],[-−]?[0-9]", bare) else ""
    if marks and (found := re.search(rf"(?<![\w.])[1-9][0-9]{{0,2}}({marks})[0-9]{{3}}\b", bare)):
        is_decimal = found[1] == "." or (found[1] == "," and decimal_commas)
        whole, part = found[0].split(found[1])
        reading = f"{whole}.{part}".rstrip("0").rstrip(".") if is_decimal else "two numbers"
        source.note(
            f"{quoted(found[0])}, on line {source.line_at(source.start + found.start())}, is read "
            f"as {reading}. If the mark separates thousands, write {whole}{part}."
        )
