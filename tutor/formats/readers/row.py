"""A row or a column of leaf values, which stands for a uniform tree."""

import re
from math import log2

from tutor.core.stored_tree import Draft
from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.literal import Atom, Item, Parser, refuse_mixed_separators, skip_nothing
from tutor.formats.place import DECLARATION, LEAVES_LABEL
from tutor.formats.readers.brackets import parser_for
from tutor.formats.readers.doubts import is_numbering
from tutor.formats.refusals import Example, Refusal
from tutor.formats.shape import misfit, shaped
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.text import counted, quoted


def read(source: Source) -> Document:
    if label := re.compile(f"{LEAVES_LABEL}|{DECLARATION}").match(source.text, source.start):
        source.start = skip_nothing(source.text, label.end())
    is_binary = source.branching in ((), (2,))
    parser = parser_for(source, size_check.in_binary_row if is_binary else size_check.in_row)
    parser.skip("comma")  # the empty columns of a sheet
    items, lines = _items(parser)
    leaves = [_leaf(item) for item in items]
    doubt = _doubt(source, items, lines, leaves)
    _weigh_commas(source, parser, items, doubt)
    if doubt:
        if problem := misfit(source, len(leaves)):  # no shape is advised: it would hide the cause
            raise SourceError(f"{problem} {doubt}", items[0].offset)
        leaves_of = f"{len(items):,} leaves{'' if source.branching else ' of a binary tree'}"
        source.note(f"The {len(lines):,} lines are read as one row: {leaves_of}. {doubt}")
    row = Draft(leaves, offset=items[0].offset)
    advises = not doubt and len(leaves) > 4  # `3 5 2 9` is the usual way to write the least tree
    try:
        return source.document(shaped(source, row, is_leaves=True, advises=advises))
    except SourceError as error:
        if len(lines) > 1 and leaves[0].value == log2(len(leaves) - 1):
            raise SourceError(
                f"If the first line is the depth, delete it. {error}", error.offset
            ) from None
        raise


def _weigh_commas(source: Source, parser: Parser, items: list[Item], doubt: str) -> None:
    """Commas within lines but not between them: decimal points, or the rows of a table."""
    try:
        refuse_mixed_separators(parser.text, items, parser.decimal_commas)
    except SourceError as error:
        may_be_decimal = re.search(
            r"(?<![\d,])\d+,\d+(?![\d,])|,0\d|\s0\d", source.text[source.start :]
        )
        if source.branching and may_be_decimal:
            source.note(f"Line {source.line_at(error.offset or 0)}: {error} Here it separates two.")
        elif not source.branching:
            cause = (
                str(error) if may_be_decimal or not doubt else "Rows can be read in several ways."
            )
            raise SourceError(f"{cause} {doubt}".strip(), error.offset) from None


def _items(parser: Parser) -> tuple[list[Item], list[int]]:
    """The items, and how many each line holds."""
    items: list[Item] = []
    lines, counted_so_far = [], 0
    while parser.kind != "end" or not items:
        items.append(parser.item())
        if parser.kind == "comma":
            parser.advance()
            rest_of_line = (
                parser.kind == "comma" and parser.text[parser.offset : parser.offset + 200]
            )
            if rest_of_line and rest_of_line.split("\n")[0].strip(",; \t"):
                raise SourceError("A value is missing here. Write ? for a blank.", parser.offset)
            parser.skip("comma")
        if parser.kind in ("line", "end"):
            lines.append(len(items) - counted_so_far)
            counted_so_far = len(items)
        parser.skip("line", "comma")
    return items, lines


def _leaf(item: Item) -> Draft:
    if not isinstance(item, Atom):
        problem = "A row of leaves has no brackets. Put one pair around the whole tree."
        raise Refusal(problem, item.offset, Example.LEAVES)
    if item.text == "|":
        problem = "Bars do not group leaves. Put brackets around each node's children."
        raise Refusal(problem, item.offset, Example.LEAVES)
    if not (item.is_value or item.is_unknown) and item.text[:1].isalpha():
        problem = (
            f"{quoted(item.text)} is not a number, and a row of leaves has no labels. A tree is "
            "written in brackets, [[3, 5], [2, 9]]; as a row of leaves; as an indented outline; "
            "or as lines such as a: [b, c]."
        )
        raise Refusal(problem, item.offset, Example.LEAVES)
    return item.leaf()


def _doubt(source: Source, items: list[Item], lines: list[int], leaves: list[Draft]) -> str:
    """What else the lines may mean, and what to do then; or nothing, for a plain row or column."""
    if len(lines) == 1:
        return ""
    header = f"If line {source.line_at(items[0].offset)} is a header or counts, delete it"
    if len(lines) == len(items):
        if _is_indented(source.text, items[:50]):
            return "Indentation is ignored. For an outline, name its root and put that first."
        return f"{header}." if leaves[0].value == len(leaves) - 1 > 2 else ""
    if len(set(lines)) > 1:
        return (
            f"The first line has {counted(lines[0], 'number')} and the next has {lines[1]:,}. "
            f"{header}, and give the shape with --branching. "
            "If each line is one node's children, put brackets around each and around the whole."
        )
    numbering = ""
    if len(lines) > 2 and is_numbering([leaf.value for leaf in leaves[:: lines[0]]]):
        numbering = "If the first column only numbers the lines, delete it."
    if source.branching:
        return numbering
    by_line = f"If each line is one node's children, add --branching {len(lines)},{lines[0]}."
    columns = ",".join(["parent", "child", "value"][: lines[0]])
    edges = f"If each line is an edge, put {columns} above them." if lines[0] <= 3 else ""
    return " ".join(
        filter(None, [numbering, "" if lines == [2, 2] else by_line, f"{header}.", edges])
    )


def _is_indented(text: str, column: list[Item]) -> bool:
    """Whether the numbers line up neither at their left ends nor at their right ends."""
    margins = [text.rfind("\n", 0, item.offset) for item in column]
    starts = {item.offset - margin for item, margin in zip(column, margins, strict=True)}
    ends = {text.find("\n", margin + 1) - margin for margin in margins[:-1]}
    return len(starts) > 1 and len(ends) > 1
