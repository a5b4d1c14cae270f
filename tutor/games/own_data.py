"""The states, moves and boards of a user's game, whatever types they chose for them."""

import re
from collections.abc import Hashable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from tutor.games.game import EMPTY
from tutor.system.text import printable

MOST_MOVES = 1_000
_UNCHANGEABLE = (int, str, float, bool, bytes, frozenset, type(None))


@dataclass(frozen=True)
class Move:
    label: str
    own: Any = field(compare=False)


def copy_of(state: Any) -> Any:
    """Students' functions often change the state that they are given."""
    if type(state) in _UNCHANGEABLE:
        return state
    if type(state) in (tuple, list):
        return type(state)(map(copy_of, state))
    return deepcopy(state)


def frozen_key(state: Any) -> Hashable:
    """A key that goes by what a state holds, and not by which object it is."""
    if isinstance(state, list | tuple):
        return tuple(map(frozen_key, state))
    if isinstance(state, set):
        return frozenset(state)
    if isinstance(state, dict):
        return frozenset((key, frozen_key(item)) for key, item in state.items())
    if hasattr(state, "tolist"):
        return frozen_key(state.tolist())
    kind: Any = type(state)
    if kind.__hash__ in (None, object.__hash__) and hasattr(state, "__dict__"):
        return kind, frozen_key(vars(state))
    hash(state)
    frozen: Hashable = state
    return frozen


def _label(move: object) -> str:
    """One word, so that a record of moves can be read again."""
    is_group = isinstance(move, tuple | list)
    words = [*map(_label, move)] if isinstance(move, tuple | list) else [str(move)]
    text = ",".join(re.sub(r"[\s;]+" if is_group else r"[\s,;()\[\]]+", "_", w) for w in words)
    return printable(f"({text})" if is_group else text.strip("_"))


def loosely(label: str) -> str:
    return re.sub(r"[_()\[\]'\"]", "", label).casefold()


def labelled(moves: Iterable[object]) -> list[Move]:
    return [Move(_label(move), move) for move, _ in zip(moves, range(MOST_MOVES + 1), strict=False)]


def board_rows(board: Iterable[Any]) -> tuple[list[str], bool]:
    """The rows as text, and whether they are a grid of single characters."""
    if isinstance(board, str):
        return [*map(printable, board.strip("\n").split("\n"))], False
    rows = list(board)
    if not all(isinstance(row, Iterable) for row in rows) or all(len(row) < 2 for row in rows):
        rows = [rows]
    cells = [[printable("" if c is None else str(c)).strip() or EMPTY for c in row] for row in rows]
    widest = max((len(cell) for row in cells for cell in row), default=0)
    is_plain = all(cell.isascii() for row in cells for cell in row)
    if widest == 1 and is_plain and len({*map(len, cells)}) == 1:
        return [*map("".join, cells)], True
    return [" ".join(cell.rjust(widest) for cell in row) for row in cells], False


def natural_order(move: Move) -> tuple[list[int | str], str]:
    """For moves that come as a set, which has no order of its own: 2 goes before 10."""
    parts = re.split(r"([0-9]{1,30})", move.label)
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], move.label
