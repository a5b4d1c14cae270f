"""A row or a column of leaf values, which stands for a uniform tree."""

import re
from math import log2

from tutor.core.draft import Draft
from tutor.formats.checks import size
from tutor.formats.checks.ambiguities import is_numbering
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import Atom, Item, LiteralParser, check_separators, skip_blank_text
from tutor.formats.lookahead import DECLARATION, LEAVES_LABEL
from tutor.formats.readers.brackets import start_parser
from tutor.formats.shape import apply_branching, branching_problem
from tutor.system.errors import SourceError
from tutor.system.text import counted, quoted


def read(context: ReadingContext) -> Document:
    """Read bare numbers as the leaves of a binary tree, or of the shape in `--branching`."""
    if label := re.compile(f"{LEAVES_LABEL}|{DECLARATION}").match(context.text, context.start):
        context.start = skip_blank_text(context.text, label.end())
    is_binary = context.branching in ((), (2,))
    parser = start_parser(context, size.count_binary_row if is_binary else size.count_row)
    parser.skip("comma")  # the empty columns of a sheet
    items, line_lengths = _read_items(parser)
    leaves = [_read_leaf(context, item) for item in items]
    advice = _advice_on_lines(context, items, line_lengths, leaves)
    _check_commas(context, parser, items, advice)
    if advice:
        _report_advice(context, items, len(line_lengths), advice)
    row = Draft(leaves, offset=items[0].offset)
    # `3 5 2 9` is the usual way to write the smallest tree, and needs no suggestions.
    suggest_others = not advice and len(leaves) > 4
    try:
        root = apply_branching(context, row, binary_by_default=True, suggest_others=suggest_others)
        return context.build_document(root)
    except SourceError as error:
        if len(line_lengths) > 1 and leaves[0].value == log2(len(leaves) - 1):
            problem = f"If the first line is the depth, delete it. {error}"
            raise SourceError(problem, error.offset) from None
        raise


def _read_items(parser: LiteralParser) -> tuple[list[Item], list[int]]:
    """Read to the end, and return all the items and how many of them each line holds."""
    items: list[Item] = []
    line_lengths = []
    line_start = 0
    while parser.kind != "end" or not items:
        items.append(parser.read_item())
        if parser.kind == "comma":
            parser.advance()
            _skip_trailing_commas(parser)
        if parser.kind in ("line", "end"):
            line_lengths.append(len(items) - line_start)
            line_start = len(items)
        parser.skip("line", "comma")
    return items, line_lengths


def _skip_trailing_commas(parser: LiteralParser) -> None:
    """Pass over empty cells at the end of a line. Raise SourceError for one between two values."""
    if parser.kind != "comma":
        return
    rest_of_line = parser.text[parser.offset : parser.offset + 200].partition("\n")[0]
    if rest_of_line.strip(",; \t"):
        raise SourceError("A value is missing here. Write ? for a blank.", parser.offset)
    parser.skip("comma")


def _read_leaf(context: ReadingContext, item: Item) -> Draft:
    """Return the leaf that an item is. Raise SourceError for brackets, a bar or a label."""
    if not isinstance(item, Atom):
        problem = "A row of leaves has no brackets. Put one pair around the whole tree."
    elif item.text == "|":
        problem = "Bars do not group leaves. Put brackets around each node's children."
    elif item.text[:1].isalpha() and not (item.is_value or context.letters.is_possible(item.text)):
        problem = (
            f"{quoted(item.text)} is not a number, and a row of leaves has no labels. A tree is "
            "written in brackets, [[3, 5], [2, 9]]; as a row of leaves; as an indented outline; "
            "or as lines such as a: [b, c]."
        )
    else:
        return item.to_leaf()
    raise UnusableTextError(problem, item.offset, ExampleTree.LEAVES)


def _check_commas(
    context: ReadingContext, parser: LiteralParser, items: list[Item], advice: str
) -> None:
    """Raise SourceError if commas within lines may be decimal points, or make a table's rows.

    With `--branching` they are taken as separators, with a note if they may be decimal points.
    """
    try:
        check_separators(parser.text, items, parser.decimal_commas)
    except SourceError as error:
        decimal = r"(?<![\d,])\d+,\d+(?![\d,])|,0\d|\s0\d"
        may_be_decimal = re.search(decimal, context.text[context.start :])
        if not context.branching:
            is_about_rows = advice and not may_be_decimal
            cause = "Rows can be read in several ways." if is_about_rows else str(error)
            raise SourceError(f"{cause} {advice}".strip(), error.offset) from None
        if may_be_decimal:
            line = context.line_number_at(error.offset or 0)
            context.add_note(f"Line {line}: {error} Here it is read as a separator.")


def _report_advice(
    context: ReadingContext, items: list[Item], line_count: int, advice: str
) -> None:
    """Give advice on the lines in a note; or in a SourceError, if the leaves fill no tree."""
    if problem := branching_problem(context.branching, len(items)):
        # No other shape is suggested, as that would hide the cause.
        raise SourceError(f"{problem} {advice}", items[0].offset)
    shape = "" if context.branching else " of a binary tree"
    context.add_note(
        f"The {line_count:,} lines are read as one row: {len(items):,} leaves{shape}. {advice}"
    )


def _advice_on_lines(
    context: ReadingContext, items: list[Item], line_lengths: list[int], leaves: list[Draft]
) -> str:
    """Return what else the lines may mean and what to do then, or "" for a plain row or column."""
    if len(line_lengths) == 1:
        return ""
    if_header = (
        f"If line {context.line_number_at(items[0].offset)} is a header or a count, delete it"
    )
    if len(line_lengths) == len(items):
        if _is_indented(context.text, items[:50]):
            return "Indentation is ignored. For an outline, name its root and put that first."
        first_counts_the_rest = len(leaves) > 3 and leaves[0].value == len(leaves) - 1
        return f"{if_header}." if first_counts_the_rest else ""
    if len(set(line_lengths)) > 1:
        return (
            f"The first line has {counted(line_lengths[0], 'number')} and the next has "
            f"{line_lengths[1]:,}. {if_header}, and give the shape with --branching. "
            "If each line is one node's children, put brackets around each and around the whole."
        )
    return _advice_on_grid(context, leaves, line_lengths, f"{if_header}.")


def _advice_on_grid(
    context: ReadingContext, leaves: list[Draft], line_lengths: list[int], if_header: str
) -> str:
    """Return what else lines of equal length may mean, and what to do then."""
    height = len(line_lengths)
    width = line_lengths[0]
    sentences = []
    if height > 2 and is_numbering([leaf.value for leaf in leaves[::width]]):
        sentences.append("If the first column only numbers the lines, delete it.")
    if not context.branching:
        if (height, width) != (2, 2):
            sentences.append(
                f"If each line is one node's children, add --branching {height},{width}."
            )
        sentences.append(if_header)
        if width <= 3:
            columns = ",".join(["parent", "child", "value"][:width])
            sentences.append(f"If each line is an edge, put {columns} above them.")
    return " ".join(sentences)


def _is_indented(text: str, column: list[Item]) -> bool:
    """Return whether the numbers line up neither at their left ends nor at their right ends."""
    margins = [text.rfind("\n", 0, item.offset) for item in column]
    starts = {item.offset - margin for item, margin in zip(column, margins, strict=True)}
    ends = {text.find("\n", margin + 1) - margin for margin in margins[:-1]}
    return len(starts) > 1 and len(ends) > 1
