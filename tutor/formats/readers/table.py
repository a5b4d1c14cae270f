"""An edge list or a table of nodes, as a spreadsheet saves it or as columns of words."""

import csv
import re
from collections.abc import Iterator

from tutor.formats.checks import ambiguities, size
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral, without_comments
from tutor.formats.parsing.edges import UNCLEAR_COLUMNS, Row, add_edge_rows, add_node_table
from tutor.formats.parsing.fields import field_for_key, find_delimiter, is_table_header
from tutor.formats.parsing.graph import NodeGraph
from tutor.system.errors import SourceError
from tutor.system.jobs import with_checkpoints
from tutor.system.text import quoted


def read(context: ReadingContext) -> Document:
    """Read a tree from rows of cells, with or without a header."""
    start = context.start
    size.check_node_count(context.text, start, size.count_table)
    text = without_comments(context.text)
    first_line = text[start : start + 2000].partition("\n")[0]
    first_line_end = start + len(first_line)
    delimiter = find_delimiter(first_line)
    has_header = is_table_header(first_line)
    if has_header and delimiter not in text[first_line_end:]:  # typed above rows of another style
        second_line = text[first_line_end : first_line_end + 2000].strip().partition("\n")[0]
        delimiter = find_delimiter(second_line)
        text = text[:start] + re.sub(r"[,;\t|]", delimiter, first_line) + text[first_line_end:]
    rows = list(_split_rows(text, start, delimiter))
    if delimiter == ";":
        ambiguities.note_possible_thousands(context, decimal_commas=True)
    graph = NodeGraph(context)
    if has_header:
        header = rows[0]
        body = [row for row in rows[1:] if _cell_texts(row) != _cell_texts(header)]
        add_node_table(graph, [_row_as_dict(header, row) for row in body])
    else:
        add_edge_rows(graph, [_trim_row(row) for row in rows])
    return context.build_document(graph.build())


def _cell_texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def _split_rows(text: str, start: int, delimiter: str) -> Iterator[Row]:
    """Yield each line's cells with their offsets, leaving out empty rows and Markdown's rules."""
    if delimiter != " ":  # the first line may begin with empty cells
        start = text.rfind("\n", 0, start) + 1
    for line in with_checkpoints(re.compile(r"[^\n]+").finditer(text, start)):
        tidied = " ".join(line[0].split()) if delimiter == " " else line[0].rstrip()
        try:  # a line at a time, so that a stray quote cannot swallow the rows below it
            reader = csv.reader([tidied], delimiter=delimiter, skipinitialspace=True, strict=True)
            cells = next(reader, [])
        except csv.Error as error:
            raise SourceError(f"This row is not well-formed CSV: {error}.", line.start()) from None
        row = []
        column = 0
        for cell in map(str.strip, cells):
            column = max(column, line[0].find(cell, column))
            row.append(Atom(cell, line.start() + column))
            column += len(cell)
        if any(cell.text.strip("-:") for cell in row):
            yield row


def _with_decimal_point(cell: Atom) -> Atom:
    """Return a cell such as `2,5` as `2.5`. `1,200` may be thousands, and is left to fail later."""
    is_decimal = re.fullmatch(r"[-−]?[0-9]+,(?![0-9]{3}$)[0-9]+", cell.text)
    return cell._replace(text=cell.text.replace(",", ".")) if is_decimal else cell


def _trim_row(row: Row) -> Row:
    """Return a row without the empty cells at its ends.

    Raise UnusableTextError if the rest has a gap or an `=`, or is only one cell.
    """
    cells = list(row)
    while not cells[-1].text:
        cells.pop()
    while not cells[0].text:
        cells.pop(0)
    bad_cell = next((cell for cell in cells if not cell.text or "=" in cell.text), None)
    if bad_cell or len(cells) < 2:
        raise UnusableTextError(UNCLEAR_COLUMNS, (bad_cell or cells[0]).offset, ExampleTree.LEAVES)
    return list(map(_with_decimal_point, cells))


def _row_as_dict(header: Row, row: Row) -> DictLiteral:
    """Return a row's filled cells, each under the key that its column has in the header."""
    pairs: list[tuple[Atom, Item]] = []
    for column, cell in enumerate(row):
        key = header[column] if column < len(header) else None
        if not cell.text or cell.text == "-":
            continue
        if key is None or not key.text:
            if column == 0:  # the row numbers that a data frame is saved with
                continue
            raise SourceError(f"{quoted(cell.text)} is in a column with no header.", cell.offset)
        if field_for_key(key.text) in ("children", "probabilities"):
            words = re.findall(r"""[^\s,;|\[\]()'"]+""", cell.text)
            items: list[Item] = [Atom(word, cell.offset) for word in words]
            pairs.append((key, ListLiteral(items, cell.offset, "")))
        else:
            pairs.append((key, _with_decimal_point(cell)))
    return DictLiteral(pairs, row[0].offset)
