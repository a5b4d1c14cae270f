"""Reading a position of X and O, as people type it and as their programs hold or print it.

A board may be plain (`X.O/.X./...`), a program's data (`[[1, 0, -1], ...]`), or ruled: printed with
bars between its cells and horizontal rules between its rows.
"""

import re
from collections.abc import Iterator

from tutor.system.errors import TutorError
from tutor.system.text import quoted

_STATED_MOVER = r"(?i)(?:^|[\s,;]+)([XO]) (?:to move|to play|moves)\.?$"
# An item of a program's list: in double quotes, in single quotes, or bare. `1.0` is read as `1`.
_DATA_ITEM = r"""["“”]([^"“”]*)["“”]|['‘’]([^'‘’]*)['‘’]|(-?\w+|[.*-])(?:(?<=\d)\.0*)?"""
_EMPTY_SPELLINGS = ("", ".", "_", "-", "*", "NONE", "NULL", "EMPTY", "E", *"0123456789")

_BARS = "|│┃║"
_BAR = re.compile(f"[{_BARS}]")
_RULE = re.compile(r"[-–—_=+:|\s\u2500-\u257f]+")  # the range holds the box-drawing characters
_HORIZONTAL_STROKE = re.compile(r"[-–—_=─━═]")
_RULED_CELL = re.compile(r"-?[0-9]+|[XO.*·-]?", re.IGNORECASE)
# Which of a ruled board's lines are its rows.
_ROW_LAYOUTS = (
    slice(None),  # no rules
    slice(0, None, 2),  # a rule between rows
    slice(1, None, 2),  # a rule above each row
    slice(1, -1),  # a frame
    slice(0, -1),  # a floor
    slice(1, None),  # a lid
)


def read_grid(
    position: str, height: int, width: int, example: str, notes: list[str]
) -> tuple[str, bool | None]:
    """Return a position's cells in reading order, as X, O or a dot, and whether X is to move.

    The turn is None if the players have as many marks and the text does not say. Raises TutorError,
    showing `example` if there is one, when the text is not such a position.
    """
    stated_mover = re.search(_STATED_MOVER, position)
    board = position[: stated_mover.start()] if stated_mover else position
    cell_count = height * width
    if not board:
        cells = "." * cell_count
    elif _is_ruled(board, height, width):
        cells = _read_cells(", ".join(_ruled_cells(board, height, width)), cell_count, notes)
    else:
        cells = _read_cells(board, cell_count, notes)
    if len(cells) != cell_count or set(cells) - set("XO."):
        such_as = f', such as "{example}"' if example else ""
        raise TutorError(
            f"{quoted(position)} is not a position. Give {cell_count} cells of X, O or a dot, row "
            f"by row from the top{such_as}; or use --moves."
        )
    return cells, _turn_from_marks(cells, stated_mover[1].upper() if stated_mover else None)


def _turn_from_marks(cells: str, stated_mover: str | None) -> bool | None:
    """Return whether X is to move, or None if neither the marks nor the text say.

    Raises TutorError if the numbers of marks are impossible, or contradict the stated mover.
    """
    x_count = cells.count("X")
    o_count = cells.count("O")
    counts = f"X has {x_count} marks and O has {o_count}"
    if abs(x_count - o_count) > 1:
        raise TutorError(f"{counts}, but the players take turns.")
    if x_count == o_count:
        return None if stated_mover is None else stated_mover == "X"
    mover = "X" if x_count < o_count else "O"
    if stated_mover not in (None, mover):
        raise TutorError(f"{counts}, so it is not {stated_mover}'s turn.")
    return mover == "X"


def resolve_turn(is_x_turn: bool | None, x_has_won: bool, o_has_won: bool) -> bool:
    """Return whether X is to move, given what `read_grid` found and who has a winning line.

    Where the turn is open it is X's, unless X has just won a game that O began. Raises TutorError
    if the player to move has won already.
    """
    if is_x_turn is None:
        is_x_turn = o_has_won or not x_has_won
    mover_has_won = x_has_won if is_x_turn else o_has_won
    if mover_has_won:
        mover = "X" if is_x_turn else "O"
        raise TutorError(f"This position cannot arise: {mover} had won before the last move.")
    return is_x_turn


def _read_cells(board: str, cell_count: int, notes: list[str]) -> str:
    """Return the cells of a plain board or of a program's data, for the caller to check."""
    is_data = re.search(r"""[\[("'“‘1-9]""", board)
    if not is_data:
        return re.sub(r"[\s/|,]", "", board.upper()).translate(str.maketrans("-_0", "..O"))
    data = re.sub(r"^[\w. ]*=|\b(?:np\.)?array\b", "", board.upper(), flags=re.I)
    items = ["".join(groups) for groups in re.findall(_DATA_ITEM, data.replace("−", "-"))]
    if len(items) != cell_count:  # each item is a whole row
        items = [cell for row in items for cell in re.findall(r"-?[12]|.", row)]
    marks = {item.strip() for item in items}
    if marks & {"X", "O"} or not marks & {"1", "-1", "2"}:
        return "".join("." if item.strip() in _EMPTY_SPELLINGS else item.strip() for item in items)
    o_code = "2" if "2" in marks else "-1"
    if marks - {"1", o_code} not in (set(), {"0"}, {"NONE"}):
        return ""
    notes.append(f"1 is read as X, who is MAX, and {o_code} as O; the other cells are empty.")
    return "".join({"1": "X", o_code: "O"}.get(item, ".") for item in items)


# Ruled boards


def _is_ruled(board: str, height: int, width: int) -> bool:
    """Return whether the text has several lines, with bars in them or rules between them."""
    lines = _nonblank_lines(board)
    if len(lines) < 2:
        return False
    has_long_rule = any(_is_rule(line) and len(line) > width for line in lines)
    return bool(_BAR.search(board)) or (has_long_rule and len(lines) > height)


def _ruled_cells(board: str, height: int, width: int) -> list[str]:
    """Return a ruled board's cells in reading order, with a dot for a blank one.

    A row of empty cells can look like a rule, and a row of numbered cells like a heading. So each
    layout is tried, and the list is empty unless just one gives `height` rows of `width` cells.
    """
    readings = set()
    for lines in _with_and_without_column_numbers(_nonblank_lines(board), width):
        for rows in _possible_rows(lines):
            if len(rows) == height and (cells := _read_rows(rows, width)):
                readings.add(cells)
    return list(readings.pop()) if len(readings) == 1 else []


def _nonblank_lines(board: str) -> list[str]:
    return [line.strip() for line in board.splitlines() if line.strip()]


def _is_rule(line: str) -> bool:
    """Return whether a line could be a horizontal rule, such as `--+---+--`."""
    return bool(_RULE.fullmatch(line) and _HORIZONTAL_STROKE.search(line))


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
    for layout in _ROW_LAYOUTS:
        left_out = lines.copy()
        del left_out[layout]
        if all(map(_is_rule, left_out)):
            yield lines[layout]


def _read_rows(lines: list[str], width: int) -> tuple[str, ...]:
    """Return the cells if every line is a row, and all are written alike; otherwise nothing."""
    for read_row in (_cells_between_bars, _cells_side_by_side):
        rows = [read_row(line, width) for line in lines]
        if all(len(row) == width and all(map(_RULED_CELL.fullmatch, row)) for row in rows):
            return tuple("." if cell in ("", "·") else cell for row in rows for cell in row)
    return ()


def _cells_between_bars(line: str, width: int) -> list[str]:
    """Return the cells of a row such as `X | O | ` or `| X | O |   |`. Underscores may pad them."""
    cells = [cell.strip() for cell in _BAR.split(line)]
    if len(cells) == width + 2 and not cells[0] and not cells[-1]:
        cells = cells[1:-1]
    if "" in cells and any(len(cell) > 1 and "_" in cell for cell in cells):
        return []  # `|X__|` is a whole row in a frame
    return [cell.strip("_") for cell in cells]


def _cells_side_by_side(line: str, width: int) -> list[str]:
    """Return the cells of a row such as `X O .` or `|XO.|`, where no cell can be blank."""
    return [cell.strip("_") for cell in re.sub(rf"[\s,{_BARS}]", "", line)]
