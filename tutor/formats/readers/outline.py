"""An indented outline, with or without bullets or the `├──` of a directory listing."""

import re
from collections.abc import Iterator

from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.indentation import Indentation
from tutor.formats.labels import read_line
from tutor.formats.literal import Atom, without_comments
from tutor.formats.place import OUTLINE_LINE
from tutor.formats.probabilities import refuse_misplaced_probabilities
from tutor.formats.shape import shaped
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.jobs import tracked

_NUMBERING = re.compile(r"\(?(?P<number>[0-9]+(?:\.[0-9]+)*)(?P<mark>[.)])?\s+(?=\S)")


def read(source: Source) -> Document:
    size_check.refuse_if_too_many(source.text, source.start, size_check.in_lines)
    lines = outline_lines(source)
    outline = Indentation()
    indents = [0, *(indent for indent, _ in lines), 0]
    for number, (indent, label) in enumerate(tracked(lines, len(lines))):
        above, _, below = indents[number : number + 3]
        is_leaf = below <= indent
        node = read_line(source, label, is_leaf)
        is_bare = node.name is None and node.kind is None and "[" not in label.text
        is_row = is_leaf and is_bare and bool(node.children)
        for each in node.children if is_row else [node]:
            each.offset = label.offset
            outline.add(indent, each, is_leaf)
        if is_row and (above >= indent or below == indent):
            source.note(
                "Numbers that share a line are each read as a leaf of the node above. If a line "
                "is a node of its own, begin it with a name and a colon, as in B: 3 5. If "
                "its first number is a label, put a colon after that."
            )
    root = outline.finish(source.start)
    refuse_misplaced_probabilities(source.text, root)
    if len(root.children) == 1 and root.children[0].children:
        source.note(
            "The first line is read as the root, with one child. If it is a title, delete it."
        )
    return source.document(shaped(source, root, is_leaves=False))


def outline_lines(source: Source) -> list[tuple[int, Atom]]:
    start = source.text.rfind("\n", 0, source.start) + 1
    return list(_without_numbering(_lines(source, start)))


def _without_numbering(lines: list[tuple[int, Atom]]) -> Iterator[tuple[int, Atom]]:
    """`1.` and `(1)` number a list's items. So does `1.2`, below an item numbered 1."""
    numbers = set()
    for indent, label in lines:
        if found := _NUMBERING.match(label.text):
            number, rest = found["number"], label.text[found.end() :]
            is_word = rest[0].isalpha() and not Atom(rest, 0).is_value
            if found["mark"] or number.rpartition(".")[0] in numbers:
                label = Atom(rest, label.offset + found.end())
            if label.text == rest or is_word:
                numbers.add(number)
        yield indent, label


def _lines(source: Source, start: int) -> list[tuple[int, Atom]]:
    """Each node's indent and label."""
    found = re.compile(OUTLINE_LINE, re.M).finditer(without_comments(source.text), start)
    rows = [(line.start(), line["prefix"], line["label"].rstrip(" \t,;")) for line in found]
    rows = [row for row in rows if row[2]]
    dashes = _dashes_of_a_branch([prefix for _, prefix, _ in rows[1:]])
    labels = [label for _, _, label in rows[1:]]
    has_tight_bullets = all(label[0] == "-" for label in labels) and any(
        label[1:2].isalpha() and not Atom(label, 0).is_value for label in labels
    )
    lines = []
    for at, prefix, label in rows:
        if has_tight_bullets and label[0] == "-":
            prefix, label = f"{prefix}-", label[1:]
        elif prefix.endswith("-" * (dashes + 1)) and Atom(label, 0).is_value:
            prefix, label = prefix[:-1], f"-{label}"
            if not dashes:
                source.note(
                    "In |-3 the dash is read as a minus sign. If it is not one, write |- 3."
                )
        if re.search(r"[\[({]\s*[\[({]", label):
            problem = "A line of an outline holds one node. Keep to one form: lines or brackets."
            raise SourceError(problem, at + len(prefix))
        lines.append((len(prefix.expandtabs(4)), Atom(label, at + len(prefix))))
    return lines


def _dashes_of_a_branch(prefixes: list[str]) -> int:
    """In `|---3` the last dash may be a minus sign. The shortest branch tells."""
    bare = (each.rstrip().removesuffix(">") for each in prefixes if re.search(r"[|+`\\']", each))
    lengths = {len(prefix) - len(prefix.rstrip("-")) for prefix in bare}
    return 0 if lengths == {0, 1} else min(lengths - {0}, default=0)
