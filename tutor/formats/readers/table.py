"""An edge list or a table of nodes, as a spreadsheet saves it or as columns of words."""

import csv
import re
from collections.abc import Iterator

from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.graph import Graph
from tutor.formats.literal import Atom, Group, Item, Mapping, without_comments
from tutor.formats.readers import doubts
from tutor.formats.readers.edges import NO_COLUMNS, Row, add_rows, add_table
from tutor.formats.readers.fields import field_of
from tutor.formats.refusals import Example, Refusal
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.jobs import tracked
from tutor.system.text import quoted


def _delimiter(line: str) -> str:
    return next((mark for mark in "\t;,|" if mark in line.strip()), " ")


def is_header(line: str) -> bool:
    fields = [field_of(cell.strip(" \"'")) for cell in line.split(_delimiter(line))]
    links = {"parent", "children", "side"}
    return bool(links & {*fields}) and bool({"child", "id", "name"} & {*fields})


def read(source: Source) -> Document:
    size_check.refuse_if_too_many(source.text, source.start, size_check.in_table)
    text = without_comments(source.text)
    first = text[source.start : source.start + 2000].partition("\n")[0]
    delimiter = _delimiter(first)
    has_header, header_end = is_header(first), source.start + len(first)
    if has_header and delimiter not in text[header_end:]:  # typed above rows of another style
        delimiter = _delimiter(text[header_end : header_end + 2000].strip().partition("\n")[0])
        text = text[: source.start] + re.sub(r"[,;\t|]", delimiter, first) + text[header_end:]
    rows, graph = list(_rows(text, source.start, delimiter)), Graph(source)
    if delimiter == ";":
        doubts.thousands(source, decimal_commas=True)
    if has_header:
        header = rows[0]
        body = [row for row in rows[1:] if _texts(row) != _texts(header)]
        add_table(graph, [_with_keys(header, row) for row in body])
    else:
        add_rows(graph, [_filled(row) for row in rows])
    return source.document(graph.root())


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def _rows(text: str, start: int, delimiter: str) -> Iterator[Row]:
    start = text.rfind("\n", 0, start) + 1 if delimiter != " " else start
    for line in tracked(re.compile(r"[^\n]+").finditer(text, start)):
        typed = " ".join(line[0].split()) if delimiter == " " else line[0].rstrip()
        try:  # a line at a time, so that a stray quote cannot swallow the rows below it
            cells = next(
                csv.reader([typed], delimiter=delimiter, skipinitialspace=True, strict=True), []
            )
        except csv.Error as error:
            raise SourceError(f"This row is not well-formed CSV: {error}.", line.start()) from None
        row, at = [], 0
        for cell in map(str.strip, cells):
            at = max(at, line[0].find(cell, at))
            row.append(Atom(cell, line.start() + at))
            at += len(cell)
        if any(cell.text.strip("-:") for cell in row):
            yield row


def _with_point(cell: Atom) -> Atom:
    """`2,5` in one cell is two and a half. `1,200` is left to be refused: it may be thousands."""
    is_decimal = re.fullmatch(r"[-−]?[0-9]+,(?![0-9]{3}$)[0-9]+", cell.text)
    return cell._replace(text=cell.text.replace(",", ".")) if is_decimal else cell


def _filled(row: Row) -> Row:
    cells = list(row)
    while not cells[-1].text:
        cells.pop()
    while not cells[0].text:
        cells.pop(0)
    odd = next((cell for cell in cells if not cell.text or "=" in cell.text), None)
    if odd or len(cells) < 2:
        raise Refusal(NO_COLUMNS, (odd or cells[0]).offset, Example.LEAVES)
    return list(map(_with_point, cells))


def _with_keys(header: Row, row: Row) -> Mapping:
    pairs: list[tuple[Atom, Item]] = []
    for at, cell in enumerate(row):
        key = header[at] if at < len(header) else None
        if not cell.text or cell.text == "-":
            continue
        if key is None or not key.text:
            if at == 0:  # the row numbers that a data frame is saved with
                continue
            raise SourceError(f"{quoted(cell.text)} is in a column with no header.", cell.offset)
        if field_of(key.text) in ("children", "probabilities"):
            names = re.findall(r"""[^\s,;|\[\]()'"]+""", cell.text)
            pairs.append((key, Group([Atom(name, cell.offset) for name in names], cell.offset, "")))
        else:
            pairs.append((key, _with_point(cell)))
    return Mapping(pairs, row[0].offset)
