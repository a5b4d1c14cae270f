"""Tic-tac-toe. Cells are 1 to 9 in reading order, and each player's marks are nine bits."""

from collections.abc import Sequence

from tutor.games.game import Board
from tutor.games.grid import played_on, read_cells

State = tuple[int, int]  # the marks of the player to move, and of the one who has just moved

_LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
_HAS_LINE = {marks for line in _LINES for marks in range(line, 512) if marks & line == line}
_FREE_CELLS: list[tuple[int, ...]] = [()]  # by the bits of the cells that are taken
for _cell in range(9):
    _FREE_CELLS = [(*free, _cell) for free in _FREE_CELLS] + _FREE_CELLS


class TicTacToe:
    rules = "Three in a line wins. Type a cell's number."
    players = pieces = ("X", "O")
    win = 100
    depth: int | None = None
    step_budget = 3_000_000

    def start(self, position: str) -> State:
        cells = read_cells(position or "." * 9, 9, ', such as "X.O/.X./..."')
        x, o = (sum(1 << at for at, cell in enumerate(cells) if cell == mark) for mark in "XO")
        mover, other = (x, o) if x.bit_count() == o.bit_count() else (o, x)
        if mover in _HAS_LINE:
            raise played_on("X" if mover == x else "O")
        return mover, other

    def is_first_players_turn(self, state: State) -> bool:
        return state[0].bit_count() == state[1].bit_count()

    def moves(self, state: State) -> Sequence[int]:
        mover, other = state
        return () if other in _HAS_LINE else _FREE_CELLS[mover | other]

    def play(self, state: State, move: int) -> State:
        return state[1], state[0] | 1 << move

    def result(self, state: State) -> int | None:
        mover, other = state
        if other in _HAS_LINE:
            return 1 if other.bit_count() > mover.bit_count() else -1
        return None if _FREE_CELLS[mover | other] else 0

    def _x_and_o(self, state: State) -> State:
        return state if self.is_first_players_turn(state) else (state[1], state[0])

    def terms(self, state: State) -> dict[str, int]:
        x, o = self._x_and_o(state)
        return {
            "X's open lines": sum(not line & o for line in _LINES),
            "minus O's": -sum(not line & x for line in _LINES),
        }

    def spellings(self, state: State, move: int) -> Sequence[str]:
        return [str(move + 1)]

    def board(self, state: State, last: int | None) -> Board:
        x, o = self._x_and_o(state)
        cells = ["X" if x >> at & 1 else "O" if o >> at & 1 else str(at + 1) for at in range(9)]
        return Board([cells[:3], cells[3:6], cells[6:]], [] if last is None else [divmod(last, 3)])
