"""An indented outline, with or without bullets or the `├──` of a directory listing."""

import re
from collections.abc import Iterator

from tutor.core.draft import Draft
from tutor.formats.checks import size
from tutor.formats.checks.misplaced_probabilities import check_misplaced_probabilities
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.labels import children_given_twice_error, read_label
from tutor.formats.literal import Atom, without_comments
from tutor.formats.lookahead import OUTLINE_LINE
from tutor.formats.parsing.indentation import OutlineBuilder
from tutor.formats.parsing.inline_leaves import split_off_leaves
from tutor.formats.shape import apply_branching
from tutor.system.errors import SourceError
from tutor.system.jobs import with_checkpoints

_NUMBERING = re.compile(r"\(?(?P<number>[0-9]+(?:\.[0-9]+)*)(?P<mark>[.)])?\s+(?=\S)")


def read(context: ReadingContext) -> Document:
    """Read a tree from lines that are each indented under their parent."""
    size.check_node_count(context.text, context.start, size.count_lines)
    lines = outline_lines(context)
    outline = OutlineBuilder(context.letters)
    indents = [0, *(indent for indent, _ in lines), 0]
    for index, (indent, label) in enumerate(with_checkpoints(lines, len(lines))):
        indent_above, _, indent_below = indents[index : index + 3]
        is_leaf = indent_below <= indent
        node = _read_line(context, label, is_leaf)
        is_row = is_leaf and _is_row_of_leaves(node, label)
        for added in node.children if is_row else [node]:
            added.offset = label.offset
            outline.add(indent, added, is_complete=is_leaf)
        if is_row and (indent_above >= indent or indent_below == indent):
            context.add_note(
                "Numbers that share a line are each read as a leaf of the node above. If a line "
                "is a node of its own, begin it with a name and a colon, as in B: 3 5. If "
                "its first number is a label, put a colon after that."
            )
    root = outline.finish(context.start)
    check_misplaced_probabilities(context.text, root)
    if len(root.children) == 1 and root.children[0].children:
        context.add_note(
            "The first line is read as the root, with one child. If it is a title, delete it."
        )
    return context.build_document(apply_branching(context, root, binary_by_default=False))


def _read_line(context: ReadingContext, label: Atom, is_leaf: bool) -> Draft:
    """Return the node on one line, where named leaves may follow the node's own label."""
    parent_and_leaves = split_off_leaves(label, context.letters)
    if parent_and_leaves is None:
        return read_label(context, label, is_leaf)
    if not is_leaf:
        raise children_given_twice_error(label)
    parent_label, leaves = parent_and_leaves
    parent = read_label(context, parent_label, is_leaf=False)
    parent.children = leaves
    return parent


def _is_row_of_leaves(node: Draft, label: Atom) -> bool:
    """Return whether a line holds only leaves, which then belong to the node above it."""
    has_label = node.name or node.kind or node.rule
    return bool(node.children) and not has_label and "[" not in label.text


def outline_lines(context: ReadingContext) -> list[tuple[int, Atom]]:
    """Return each line's indent, and its label without any bullet, branch or list number."""
    start = context.text.rfind("\n", 0, context.start) + 1
    return list(_without_numbering(_split_lines(context, start)))


def _without_numbering(lines: list[tuple[int, Atom]]) -> Iterator[tuple[int, Atom]]:
    """Yield the lines without list numbers: `1.`, `(1)`, or `1.2` below an item numbered 1."""
    numbers_seen = set()
    for indent, label in lines:
        if numbering := _NUMBERING.match(label.text):
            number = numbering["number"]
            rest = label.text[numbering.end() :]
            is_word = rest[0].isalpha() and not Atom(rest, 0).is_value
            if numbering["mark"] or number.rpartition(".")[0] in numbers_seen:
                label = Atom(rest, label.offset + numbering.end())
            if label.text == rest or is_word:
                numbers_seen.add(number)
        yield indent, label


def _split_lines(context: ReadingContext, start: int) -> list[tuple[int, Atom]]:
    """Return each line's indent and label, deciding whether a dash is a bullet or a minus sign."""
    matches = re.compile(OUTLINE_LINE, re.M).finditer(without_comments(context.text), start)
    rows = [
        (line.start(), line["prefix"], label)
        for line in matches
        if (label := line["label"].rstrip(" \t,;"))
    ]
    branch_dashes = _count_branch_dashes([prefix for _, prefix, _ in rows[1:]])
    has_tight_bullets = _have_tight_bullets([label for _, _, label in rows[1:]])
    lines = []
    for offset, prefix, label in rows:
        if has_tight_bullets and label[0] == "-":
            prefix += "-"
            label = label[1:]
        elif prefix.endswith("-" * (branch_dashes + 1)) and Atom(label, 0).is_value:
            prefix = prefix[:-1]
            label = f"-{label}"
            if not branch_dashes:
                context.add_note(
                    "In |-3 the dash is read as a minus sign. If it is not one, write |- 3."
                )
        if re.search(r"[\[({]\s*[\[({]", label):
            problem = "A line of an outline holds one node. Use either lines or brackets, not both."
            raise SourceError(problem, offset + len(prefix))
        lines.append((len(prefix.expandtabs(4)), Atom(label, offset + len(prefix))))
    return lines


def _have_tight_bullets(labels: list[str]) -> bool:
    """Return whether every label begins with a dash that is a bullet, as the one in `-B` is."""
    return all(label[0] == "-" for label in labels) and any(
        label[1:2].isalpha() and not Atom(label, 0).is_value for label in labels
    )


def _count_branch_dashes(prefixes: list[str]) -> int:
    """Return how many dashes a branch such as `|--` has, going by the shortest.

    Any further dash, as in `|---3`, is a minus sign.
    """
    branches = (
        prefix.rstrip().removesuffix(">") for prefix in prefixes if re.search(r"[|+`\\']", prefix)
    )
    lengths = {len(branch) - len(branch.rstrip("-")) for branch in branches}
    return 0 if lengths == {0, 1} else min(lengths - {0}, default=0)
