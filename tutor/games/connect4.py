"""Connect Four. A column is seven bits: six cells from the bottom up, and a gap.

A state has X's discs first.
"""

from collections.abc import Sequence

from tutor.games.game import Board
from tutor.games.grid import GridGame, State, read_grid, whose_turn
from tutor.system.errors import TutorError

_COLUMNS, _ROWS = range(7), range(6)
_DIRECTIONS = (1, 6, 7, 8)  # up, down-right, right, up-right


def _bit(column: int, row: int) -> int:
    return 1 << 7 * column + row


_ALL = sum(_bit(column, row) for column in _COLUMNS for row in _ROWS)
_CENTRE = sum(_bit(3, row) for row in _ROWS)
_FOURS = [
    four
    for start in range(49)
    for step in _DIRECTIONS
    if not (four := sum(1 << start + step * n for n in range(4))) & ~_ALL
]


def _has_four(discs: int) -> bool:
    for step in _DIRECTIONS:
        pairs = discs & discs >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


class ConnectFour(GridGame):
    rules = "Four in a line wins. Type a column's number."
    last_move = 7
    win = 1000
    depth: int | None = 5
    step_budget = 3_000_000

    def start(self, position: str, notes: list[str]) -> State:
        cells, is_x = read_grid(position, 42, "", notes)
        if any(above != "." == below for above, below in zip(cells, cells[7:], strict=False)):
            raise TutorError(
                "This position has a disc with nothing under it. Give the top row first."
            )
        x, o = (
            sum(_bit(at % 7, 5 - at // 7) for at, cell in enumerate(cells) if cell == mark)
            for mark in "XO"
        )
        return x, o, whose_turn(is_x, _has_four(x), _has_four(o))

    def moves(self, state: State) -> Sequence[int]:
        taken = state[0] | state[1]
        is_over = self.result(state) is not None
        return [] if is_over else [column for column in _COLUMNS if not taken & _bit(column, 5)]

    def play(self, state: State, move: int) -> State:
        x, o, is_x = state
        disc = ((x | o) + _bit(move, 0)) & ~(x | o)  # the carry stops at the first empty cell
        return (x | disc, o, False) if is_x else (x, o | disc, True)

    def result(self, state: State) -> int | None:
        x, o, _ = state
        return 1 if _has_four(x) else -1 if _has_four(o) else 0 if x | o == _ALL else None

    def terms(self, state: State) -> dict[str, int]:
        """Lines of four that hold two, or three, of one player's discs and none of the other's."""
        x, o, _ = state
        lead = [0] * 5
        for four in _FOURS:
            if not four & o:
                lead[(four & x).bit_count()] += 1
            elif not four & x:
                lead[(four & o).bit_count()] -= 1
        centre = (x & _CENTRE).bit_count() - (o & _CENTRE).bit_count()
        return {"centre": 3 * centre, "twos": 2 * lead[2], "threes": 5 * lead[3]}

    def board(self, state: State, last: int | None) -> Board:
        x, o, _ = state
        rows = [
            ["X" if x & _bit(c, row) else "O" if o & _bit(c, row) else "." for c in _COLUMNS]
            for row in reversed(_ROWS)
        ]
        filled = [] if last is None else [(y, last) for y in _ROWS if rows[y][last] != "."]
        return Board(rows, filled[:1], column_names="1234567")
