"""Rewrites a table of answers as lines of the form `label = answer`.

A table may have a row for each node or a column for each, under headers such as `Value` and `α`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from tutor.learning.answers.tokens import Phrases, normalize, tokenize

NodeTest = Callable[[str], bool]  # whether a cell holds only the name of a node

# A header means that its column holds nodes' names, or else gives the start of its answers' labels.
_NODE = "node"
_VALUE = ""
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


def _has_column_bars(line: str) -> bool:
    """Return whether a line's bars divide cells. In `x = A < 3 || A > 5` they are in the answer."""
    first_cell, bar, _ = normalize(line).partition("|")
    return bool(bar) and not re.search("[=<>≤≥]", first_cell)


def _cells(line: str) -> list[str]:
    """Split a row at its bars or tabs; or else at its commas, or its spaces."""
    line = normalize(line).strip(" ")
    if _has_column_bars(line):
        cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    elif "\t" in line:
        cells = line.split("\t")
    else:
        cells = re.split(r"\s*[,;]\s*|(?<![<>=≤≥])\s+", line)
    return [cell.strip() for cell in cells]


def _label_prefix(cell: str) -> str | None:
    """Return what goes before a node's name, in the label of the answer under this header."""
    tokens = tokenize(cell.rstrip(":"))
    match = _HEADERS.match(tokens, 0)
    return match.meaning if match and match.end == len(tokens) else None


def _column_headers(cells: Sequence[str]) -> list[str] | None:
    """Return the headers after the first, if the row is a header such as `Node | Value | α`."""
    if len(cells) < 2 or (cells[0] and _label_prefix(cells[0]) != _NODE):
        return None
    headers = [_label_prefix(cell) for cell in cells[1:]]
    known = [header for header in headers if header is not None and header != _NODE]
    return known if len(known) == len(headers) else None


def _entries(labels: Iterable[str], cells: Iterable[str]) -> Iterator[str]:
    """Yield `label = answer` for each cell that is not empty."""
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
        if nodes and not _is_an_entry(line):
            entries = _entries_under_nodes(nodes, cells, is_node)
            if entries is not None:
                yield from entries
                waiting = []
                continue
        yield from waiting
        nodes = []
        waiting = []

        if columns := _column_headers(cells):
            headers = columns
        elif names := _node_headers(cells, is_node):
            nodes = names
            waiting = [line]
        else:
            yield from _entries_in_row(line, cells, headers, is_node)
    yield from waiting


def _is_an_entry(line: str) -> bool:
    """Return whether a line already has the form `label = answer`, and so is no table's row."""
    return "=" in line and not (re.search("[<>]=", line) or _has_column_bars(line))


def _node_headers(cells: list[str], is_node: NodeTest) -> list[str]:
    """Return the names in a row such as `Node | A | B`; or none, if it holds anything else."""
    names = cells[1:] if not cells[0] or _label_prefix(cells[0]) == _NODE else cells
    return names if len(names) > 1 and all(map(is_node, names)) else []


def _entries_under_nodes(
    nodes: Sequence[str], cells: Sequence[str], is_node: NodeTest
) -> Iterator[str] | None:
    """Return the entries in a row under a row of nodes' names; or None, if it does not fit."""
    header = _label_prefix(cells[0])
    values = cells if header is None else cells[1:]
    if len(values) != len(nodes) or all(map(is_node, values)):
        return None
    return _entries([f"{header or ''}{node}" for node in nodes], values)


def _entries_in_row(
    line: str, cells: Sequence[str], headers: Sequence[str], is_node: NodeTest
) -> Iterator[str]:
    """Yield the entries in one node's row of a table; or the line itself, if it is no such row."""
    if (
        headers
        and not _is_an_entry(line)
        and is_node(cells[0])
        and _fits_the_headers(line, cells, headers)
    ):
        yield from _entries([header + cells[0] for header in headers], cells[1:])
    elif not _has_column_bars(line):
        yield line
    elif len(cells) > 1:
        yield f"{cells[0]} = {' '.join(cells[1:])}"
    else:
        yield cells[0]


def _fits_the_headers(line: str, cells: Sequence[str], headers: Sequence[str]) -> bool:
    """Return whether it is clear which header each cell is under."""
    has_columns = _has_column_bars(line) or "\t" in line
    return len(cells) - 1 == len(headers) or (has_columns and len(cells) - 1 < len(headers))
