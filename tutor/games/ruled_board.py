"""Reading a board as programs print it: with bars between cells, and rules between rows."""

import re
from collections.abc import Iterator

_BARS = "|│┃║"
_BAR = re.compile(f"[{_BARS}]")
_RULE = re.compile(r"[-–—_=+:|\s\u2500-\u257f]+")  # the range holds the box-drawing characters
_STROKE = re.compile(r"[-–—_=─━═]")
_CELL = re.compile(r"-?[0-9]+|[XO.*·-]?", re.IGNORECASE)
_PLACES_OF_ROWS = (
    slice(None),  # no rules
    slice(0, None, 2),  # a rule between rows
    slice(1, None, 2),  # a rule above each row
    slice(1, -1),  # a frame
    slice(0, -1),  # a floor
    slice(1, None),  # a lid
)


def is_ruled(board: str, height: int, width: int) -> bool:
    """Return whether the text has several lines, with bars in them or rules between them."""
    lines = _lines(board)
    if len(lines) < 2:
        return False
    has_long_rule = any(_is_rule(line) and len(line) > width for line in lines)
    return bool(_BAR.search(board)) or (has_long_rule and len(lines) > height)


def ruled_cells(board: str, height: int, width: int) -> list[str]:
    """Return the cells in reading order, with a dot for a blank one.

    A row of empty cells can look like a rule, and a row of numbered cells like a heading. So each
    layout is tried, and the list is empty unless just one gives `height` rows of `width` cells.
    """
    readings = set()
    for lines in _with_and_without_column_numbers(_lines(board), width):
        for rows in _possible_rows(lines):
            if len(rows) == height and (cells := _read_rows(rows, width)):
                readings.add(cells)
    return list(readings.pop()) if len(readings) == 1 else []


def _lines(board: str) -> list[str]:
    return [line.strip() for line in board.splitlines() if line.strip()]


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and _STROKE.search(line))


def _with_and_without_column_numbers(lines: list[str], width: int) -> Iterator[list[str]]:
    """Yield the lines, and again without a first or last line that numbers the columns."""
    numberings = ["".join(map(str, range(first, first + width))) for first in (0, 1)]
    yield lines
    if re.sub(rf"[\s{_BARS}]", "", lines[0]) in numberings:
        yield lines[1:]
    if re.sub(rf"[\s{_BARS}]", "", lines[-1]) in numberings:
        yield lines[:-1]


def _possible_rows(lines: list[str]) -> Iterator[list[str]]:
    """Yield each choice of the lines that leaves out only rules, in one of the usual layouts."""
    yield [line for line in lines if not _is_rule(line)]
    for place in _PLACES_OF_ROWS:
        left_out = lines.copy()
        del left_out[place]
        if all(map(_is_rule, left_out)):
            yield lines[place]


def _read_rows(lines: list[str], width: int) -> tuple[str, ...]:
    """Return the cells if every line is a row, and all are written alike; otherwise nothing."""
    for read_row in (_cells_between_bars, _cells_side_by_side):
        rows = [read_row(line, width) for line in lines]
        if all(len(row) == width and all(map(_CELL.fullmatch, row)) for row in rows):
            return tuple("." if cell in ("", "·") else cell for row in rows for cell in row)
    return ()


def _cells_between_bars(line: str, width: int) -> list[str]:
    """Read `X | O | `, or `| X | O |   |`. Underscores may pad a cell."""
    cells = [cell.strip() for cell in _BAR.split(line)]
    if len(cells) == width + 2 and not cells[0] and not cells[-1]:
        cells = cells[1:-1]
    if "" in cells and any(len(cell) > 1 and "_" in cell for cell in cells):
        return []  # `|X__|` is a whole row in a frame
    return [cell.strip("_") for cell in cells]


def _cells_side_by_side(line: str, width: int) -> list[str]:
    """Read `X O .` or `|XO.|`, where no cell can be blank."""
    return [cell.strip("_") for cell in re.sub(rf"[\s,{_BARS}]", "", line)]
