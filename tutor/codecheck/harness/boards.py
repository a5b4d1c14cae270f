"""Building a tic-tac-toe board in the learner's own format, and reading it back.

The tutor writes a board as `cells`: a string of nine `X`, `O` or `.`.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any, Callable, Sequence

from .errors import ImportFailure, ModuleMissing
from .protocol import JsonObject, Resolver

_MAX_BOARDS_RECORDED = 6
_MAX_VISITS_INSPECTED = 12


def _split_into_rows(cells: Sequence[Any]) -> list[Any]:
    return [cells[:3], cells[3:6], cells[6:]]


def _numpy_array(cells: Any) -> Any:
    try:
        return import_module("numpy").array(cells)
    except ImportError:
        failure = ImportFailure("numpy, which is not installed", is_installed=False)
        raise ModuleMissing(failure) from None


_LAYOUTS: dict[str, Callable[[list[Any]], Any]] = {
    "grid": _split_into_rows,
    "list": list,
    "list from 1": lambda cells: [cells.pop(), *cells],  # a tenth, unused cell goes first
    "list after #": lambda cells: ["#", *cells],
    "dict from 1": lambda cells: dict(enumerate(cells, 1)),
    "dict from 0": lambda cells: dict(enumerate(cells)),
    "dict of digits": lambda cells: {str(number): cell for number, cell in enumerate(cells, 1)},
    "dict of pairs": lambda cells: {divmod(index, 3): cell for index, cell in enumerate(cells)},
    "text": lambda cells: "".join(map(str, cells)),
    "tuple": tuple,
    "tuples": lambda cells: tuple(_split_into_rows(tuple(cells))),
    "array": lambda cells: _numpy_array(_split_into_rows(cells)),
    "flat array": _numpy_array,
}


def _flatten(board: Any) -> list[Any]:
    """Return the cells of a board in any layout as one list, which is empty for a non-container."""
    if type(board).__name__ == "ndarray":
        board = board.tolist()
    if isinstance(board, dict):
        return [*board.values()]
    if not isinstance(board, (list, tuple, str)):
        return []
    if len(board) == 3 and all(isinstance(row, (list, tuple)) for row in board):
        return [cell for row in board for cell in row]
    return [*board[1:]] if len(board) == 10 else [*board]


class LearnerBoard:
    """One position in the learner's format, with the first boards that their search came to."""

    def __init__(self, cells: str, board_format: JsonObject, resolve: Resolver) -> None:
        self._marks = dict(zip("XO", map(resolve, board_format["marks"])))
        self._empty_values = [resolve(value) for value in board_format["empty_values"]]
        contents = [
            self._marks.get(cell, self._empty_values[index]) for index, cell in enumerate(cells)
        ]
        if board_format["layout"] == "list from 1":
            contents.append(self._empty_values[0])
        self.board = _LAYOUTS[board_format["layout"]](contents)
        self._board_attribute = board_format.get("board_attribute", "")
        self._visit_count = 0
        self.visited = {cells: None}  # an ordered set

    def copy_into(self, existing: Any) -> Any:
        """Overwrite the program's existing board in place if it fits. Return the board to use.

        The existing board may be known by other names too, such as a parameter's default.
        """
        if type(existing) is not type(self.board) or len(_flatten(existing)) != 9:
            return self.board
        has_same_shape = getattr(existing, "shape", 0) == getattr(self.board, "shape", 1)
        if isinstance(existing, dict):
            existing.clear()
            existing.update(self.board)
            self.board = existing
        elif isinstance(existing, list) or has_same_shape:
            existing[:] = self.board
            self.board = existing
        return self.board

    def read_cells(self, value: Any) -> str:
        """Return the value as nine cells, or "" if it is no board. An unknown cell is a `?`."""
        contents = _flatten(getattr(value, self._board_attribute, value))
        if len(contents) != 9 or any(isinstance(cell, (list, tuple, dict)) for cell in contents):
            return ""
        return "".join(self._read_cell(index, content) for index, content in enumerate(contents))

    def _read_cell(self, index: int, content: Any) -> str:
        meanings = {".": self._empty_values[index], **self._marks}
        return next((cell for cell, value in meanings.items() if value == content), "?")

    def cells_among(self, arguments: Sequence[Any]) -> str:
        """Return the board that a call is about: one that it is given, or else the shared one."""
        return next(filter(None, map(self.read_cells, [*arguments, self.board])), "?")

    def record_visit(self, arguments: Sequence[Any]) -> None:
        """Note the board of a recursive call with these arguments, if it is among the first few."""
        self._visit_count += 1
        if self._visit_count <= _MAX_VISITS_INSPECTED and len(self.visited) < _MAX_BOARDS_RECORDED:
            self.visited[self.cells_among(arguments)] = None
