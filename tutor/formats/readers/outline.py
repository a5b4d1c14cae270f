"""An indented outline, with or without bullets or the `├──` of a directory listing."""

import re

from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.indentation import Indentation
from tutor.formats.labels import read_label, refuse_unmarked_shares
from tutor.formats.literal import Atom, without_comments
from tutor.formats.place import OUTLINE_LINE
from tutor.formats.shape import shaped
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.jobs import tracked


def read(source: Source) -> Document:
    size_check.refuse_if_too_many(source.text, source.start, size_check.in_lines)
    lines = _lines(without_comments(source.text), source.text.rfind("\n", 0, source.start) + 1)
    outline, inner = Indentation(), []
    below = [indent for indent, _ in lines[1:]] + [0]
    for (indent, label), next_indent in tracked(zip(lines, below, strict=True), len(lines)):
        is_leaf = next_indent <= indent
        node = read_label(source, label, is_leaf)
        is_bare = node.name is None and node.kind is None and "[" not in label.text
        for each in node.children if is_leaf and is_bare and node.children else [node]:
            each.offset = label.offset
            outline.add(indent, each, is_leaf)
        if not is_leaf:
            inner.append(node)
    root = outline.finish(source.start)
    for node in inner:
        refuse_unmarked_shares(node)
    if len(root.children) == 1 and root.children[0].children:
        source.note(
            "The first line is read as the root, with one child. If it is a title, delete it."
        )
    return source.document(shaped(source, root, is_leaves=False))


def _lines(text: str, start: int) -> list[tuple[int, Atom]]:
    """Each node's indent and label."""
    # In `|---3` the last dash may be a minus sign. The shortest connector tells.
    dashes = min(
        map(len, re.findall(r"(?m)^[\s|]*+[+`\\']?(?<=[|+`\\'])(--++)", text[start:])), default=0
    )
    lines = []
    for line in re.compile(OUTLINE_LINE, re.M).finditer(text, start):
        prefix, label = line["prefix"], line["label"].rstrip(" \t,;")
        if label[:1].isdigit() and dashes and prefix.endswith("-" * (dashes + 1)):
            prefix, label = prefix[:-1], f"-{label}"
        at = line.start() + len(prefix)
        if re.search(r"[\[({]\s*[\[({]", label):
            problem = "A line of an outline holds one node. Keep to one form: lines or brackets."
            raise SourceError(problem, at)
        if label:
            lines.append((len(prefix.expandtabs(4)), Atom(label, at)))
    return lines
