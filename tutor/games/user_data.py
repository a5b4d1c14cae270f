"""Handling the states, moves and boards of a user's game, whatever types they chose for them."""

import re
from collections.abc import Hashable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from tutor.games.game import EMPTY
from tutor.system.text import printable

MAX_MOVES = 1_000  # in one position
_IMMUTABLE_TYPES = (int, str, float, bool, bytes, frozenset, type(None))


@dataclass(frozen=True)
class UserMove:
    """A move of a user's game. Moves are compared by label, since theirs may not compare."""

    label: str
    original: Any = field(compare=False)  # what the user's `moves` gave


def copy_state(state: Any) -> Any:
    """Return a deep copy, because students' functions often change the state they are given."""
    if type(state) in _IMMUTABLE_TYPES:
        return state
    if type(state) in (tuple, list):
        return type(state)(map(copy_state, state))
    return deepcopy(state)


def hashable_key(state: Any) -> Hashable:
    """Return a key that depends on what a state holds, and not on which object it is.

    Raises TypeError if some part of it cannot be hashed.
    """
    if isinstance(state, list | tuple):
        return tuple(map(hashable_key, state))
    if isinstance(state, set):
        return frozenset(state)
    if isinstance(state, dict):
        return frozenset((key, hashable_key(item)) for key, item in state.items())
    if hasattr(state, "tolist"):  # a numpy array
        return hashable_key(state.tolist())
    state_type: Any = type(state)
    if state_type.__hash__ in (None, object.__hash__) and hasattr(state, "__dict__"):
        return state_type, hashable_key(vars(state))
    hash(state)  # so that it fails here, where the error is reported as the user's
    key: Hashable = state
    return key


def _label_of(move: object) -> str:
    """Return a move as one word, such as `(1,2)` or `take_one`, so that it can be typed back."""
    if isinstance(move, tuple | list):
        items = (re.sub(r"[\s;]+", "_", _label_of(item)) for item in move)
        return printable(f"({','.join(items)})")
    return printable(re.sub(r"[\s,;()\[\]]+", "_", str(move)).strip("_"))


def normalise_label(label: str) -> str:
    """Return a label without its case, brackets, quotes and underscores, for a lenient match."""
    return re.sub(r"[_()\[\]'\"]", "", label).casefold()


def label_moves(moves: Iterable[object]) -> list[UserMove]:
    """Return the moves with their labels. It stops at one more than MAX_MOVES."""
    return [UserMove(_label_of(move), move) for move in islice(moves, MAX_MOVES + 1)]


def natural_sort_key(move: UserMove) -> tuple[list[int | str], str]:
    """Return a key that sorts moves by label, with 2 before 10."""
    pieces = re.split(r"([0-9]{1,30})", move.label)  # the numbers are at the odd indexes
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], move.label


def board_rows(board: Iterable[Any]) -> tuple[list[str], bool]:
    """Return a user's board as lines of text, and whether it is a grid of single characters.

    The board may be text, a list of rows of cells, or just one row.
    """
    if isinstance(board, str):
        return [printable(line) for line in board.strip("\n").split("\n")], False
    rows = list(board)
    is_one_row = not all(isinstance(row, Iterable) for row in rows) or all(
        len(row) < 2 for row in rows
    )
    if is_one_row:
        rows = [rows]
    return _join_cells([[_cell_text(cell) for cell in row] for row in rows])


def _cell_text(cell: object) -> str:
    """Return how one cell of a user's board is shown. None and blanks are EMPTY."""
    text = "" if cell is None else printable(str(cell)).strip()
    return text or EMPTY


def _join_cells(rows: list[list[str]]) -> tuple[list[str], bool]:
    """Join each row's cells, and return whether they make a rectangle of single ASCII characters.

    Any other cells are lined up in columns.
    """
    cell_width = max((len(cell) for row in rows for cell in row), default=0)
    is_ascii = all(cell.isascii() for row in rows for cell in row)
    is_rectangle = len({len(row) for row in rows}) == 1
    if cell_width == 1 and is_ascii and is_rectangle:
        return ["".join(row) for row in rows], True
    return [" ".join(cell.rjust(cell_width) for cell in row) for row in rows], False
