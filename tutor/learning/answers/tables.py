"""Rewrites a table of answers as lines of the form `label = answer`.

A table may have a row for each node or a column for each, under headers such as `Value` and `α`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from tutor.learning.answers.tokens import Phrases, normalize, tokenize

NodeTest = Callable[[str], bool]  # whether a cell holds only the name of a node

_NODE, _VALUE = "node", ""
_HEADERS = Phrases(
    {
        **dict.fromkeys(("node", "nodes", "name", "label", "item", "state"), _NODE),
        **dict.fromkeys(("value", "values", "v", "val", "answer", "returns", "returned"), _VALUE),
        **dict.fromkeys(("return value", "returned value", "minimax value", "result"), _VALUE),
        **dict.fromkeys(("α", "last α", "final α"), "alpha "),
        **dict.fromkeys(("β", "last β", "final β"), "beta "),
    }
)
_RULE = re.compile(r"[\s|:+=]*-{3,}[-\s|:+=]*")


def _cells(line: str) -> list[str]:
    """Split a row at its bars or tabs; or else at its commas, or its spaces."""
    line = normalize(line).strip(" ")
    if "|" in line:
        cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    elif "\t" in line:
        cells = line.split("\t")
    else:
        cells = re.split(r"\s*[,;]\s*|(?<![<>=≤≥])\s+", line)
    return [cell.strip() for cell in cells]


def _header(cell: str) -> str | None:
    """Return what goes before a node's name, in the label of the answer under this header."""
    tokens = tokenize(cell.rstrip(":"))
    found = _HEADERS.match(tokens, 0)
    return found.meaning if found and found.end == len(tokens) else None


def _column_headers(cells: Sequence[str]) -> list[str] | None:
    """Return the headers after the first, if the row is a header such as `Node | Value | α`."""
    if len(cells) < 2 or (cells[0] and _header(cells[0]) != _NODE):
        return None
    headers = [_header(cell) for cell in cells[1:]]
    known = [header for header in headers if header is not None and header != _NODE]
    return known if len(known) == len(headers) else None


def _entries(labels: Iterable[str], cells: Iterable[str]) -> Iterator[str]:
    return (f"{label} = {cell}" for label, cell in zip(labels, cells, strict=False) if cell)


def as_entries(lines: Iterable[str], is_node: NodeTest) -> Iterator[str]:
    """Yield the lines, with those of any table replaced by a line for each of its cells."""
    headers: list[str] = []  # of a table that has a row for each node
    nodes: list[str] = []  # of a table that has a column for each
    waiting: list[str] = []  # a row of names, until the next row shows that it heads a table
    for line in lines:
        if not line.strip() or _RULE.fullmatch(line):
            continue
        cells = _cells(line)
        is_entry = "=" in line and not re.search(r"[<>]=|\|", line)
        if nodes and not is_entry:
            header = _header(cells[0])
            values = cells if header is None else cells[1:]
            if len(values) == len(nodes) and not all(map(is_node, values)):
                yield from _entries([f"{header or ''}{node}" for node in nodes], values)
                waiting = []
                continue
        yield from waiting
        nodes, waiting = [], []

        names = cells[1:] if not cells[0] or _header(cells[0]) == _NODE else cells
        if columns := _column_headers(cells):
            headers = columns
        elif len(names) > 1 and all(map(is_node, names)):
            nodes, waiting = list(names), [line]
        elif headers and not is_entry and is_node(cells[0]) and _fills(line, cells, headers):
            yield from _entries([header + cells[0] for header in headers], cells[1:])
        elif "|" in line:
            yield f"{cells[0]} = {' '.join(cells[1:])}" if cells[1:] else cells[0]
        else:
            yield line
    yield from waiting


def _fills(line: str, cells: Sequence[str], headers: Sequence[str]) -> bool:
    """Return whether it is clear which header each cell is under."""
    has_columns = "|" in line or "\t" in line
    return len(cells) - 1 == len(headers) or (has_columns and len(cells) - 1 < len(headers))
