"""Tic-tac-toe. Cells are 1 to 9 in reading order, and each player's marks are nine bits.

A state has the marks of the player to move first.
"""

import re
from collections.abc import Sequence

from tutor.games.game import EMPTY, Board, Cell, Look, Record
from tutor.games.grid import GridGame, State, read_grid, whose_turn

_LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
_HAS_LINE = {marks for line in _LINES for marks in range(line, 512) if marks & line == line}
_FREE_CELLS: list[tuple[int, ...]] = [()]  # by the bits of the cells that are taken
for _cell in range(9):
    _FREE_CELLS = [(*free, _cell) for free in _FREE_CELLS] + _FREE_CELLS
_CELL_NAMES = {divmod(cell, 3): str(cell + 1) for cell in range(9)}
_PLACES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


class TicTacToe(GridGame):
    rules = "Three in a line wins. Type a cell's number."
    last_move = 9
    numbering = "The cells are 1 2 3 in the top row, then 4 5 6, then 7 8 9."
    win = 100
    longest = 9
    verb = "take"
    subtracted_terms = ("O's open lines",)

    def start(self, position: str, notes: list[str]) -> State:
        cells, is_x = read_grid(position, 3, 3, ', such as "X.O/.X./..."', notes)
        x, o = (sum(1 << at for at, cell in enumerate(cells) if cell == mark) for mark in "XO")
        return (x, o, True) if whose_turn(is_x, x in _HAS_LINE, o in _HAS_LINE) else (o, x, False)

    def read_record(self, text: str, notes: list[str]) -> Record:
        digits = re.findall(r"[0-9]", text)
        pairs = re.findall(r"(?<![0-9])[0-3][\s,;]*[0-3](?![0-9])", text)
        is_all_pairs = bool(pairs) and len(digits) == 2 * len(pairs)
        could_be_cells = "0" not in digits and len(set(digits)) == len(digits)
        is_bare_list = re.fullmatch(r"\s*[0-9](?:\s+[0-9])*\s*|[0-9](?:,\s*[0-9])*", text)
        if is_all_pairs and not could_be_cells and not is_bare_list:
            raise self.not_rows_and_columns()
        return super().read_record(text, notes)

    def moves(self, state: State) -> Sequence[int]:
        mover, other, _ = state
        return () if other in _HAS_LINE else _FREE_CELLS[mover | other]

    def play(self, state: State, move: int) -> State:
        mover, other, is_x = state
        return other, mover | 1 << move, not is_x

    def result(self, state: State) -> int | None:
        mover, other, is_x = state
        if other in _HAS_LINE:
            return -1 if is_x else 1
        return None if _FREE_CELLS[mover | other] else 0

    def _x_and_o(self, state: State) -> tuple[int, int]:
        mover, other, is_x = state
        return (mover, other) if is_x else (other, mover)

    def terms(self, state: State) -> dict[str, int]:
        x, o = self._x_and_o(state)
        return {
            "X's open lines": sum(not line & o for line in _LINES),
            "O's open lines": -sum(not line & x for line in _LINES),
        }

    def board(self, state: State, last: int | None) -> Board:
        x, o = self._x_and_o(state)
        cells = ["X" if x >> at & 1 else "O" if o >> at & 1 else EMPTY for at in range(9)]
        marked = () if last is None else self.cells(state, last)
        return Board(Look.GRID, [cells[:3], cells[3:6], cells[6:]], marked, cell_names=_CELL_NAMES)

    def cells(self, state: State, move: int) -> Sequence[Cell]:
        return [divmod(move, 3)]

    def spoken(self, state: State, move: int) -> str:
        return f"the {_PLACES[move]}"
