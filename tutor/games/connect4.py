"""Connect Four. A column is seven bits: six cells from the bottom up, and a gap.

A state holds X's discs, O's, whether X is to move, and then each player's tallies: three bits for
each of the 69 lines of four, which count that player's discs in it. A move adds to all its lines
at once, so a win and the evaluation take a few operations on whole numbers, and no loop.
"""

from collections.abc import Hashable, Sequence

from tutor.games.game import EMPTY, Board, Cell, Look
from tutor.games.grid import GridGame, State, read_grid, whose_turn
from tutor.system.errors import TutorError

_COLUMNS, _ROWS = range(7), range(6)
_DIRECTIONS = (1, 6, 7, 8)  # up, down-right, right, up-right


def _bit(column: int, row: int) -> int:
    return 1 << 7 * column + row


_BOTTOMS, _TOPS = ([_bit(column, row) for column in _COLUMNS] for row in (0, 5))
_CELLS = [_bit(column, row) for column in _COLUMNS for row in _ROWS]
_ALL, _TOP_ROW, _CENTRE = sum(_CELLS), sum(_TOPS), sum(_bit(3, row) for row in _ROWS)
_LINES = [
    line
    for start in range(49)
    for step in _DIRECTIONS
    if not (line := sum(1 << start + step * n for n in range(4))) & ~_ALL
]
_TALLY_OF = {
    cell: sum(1 << 3 * number for number, line in enumerate(_LINES) if line & cell)
    for cell in _CELLS
}
_ONES = sum(1 << 3 * number for number in range(len(_LINES)))
_FOURS = 4 * _ONES
_FREE_COLUMNS: dict[int, tuple[int, ...]] = {0: ()}  # by the discs in the top row
for _column, _top in enumerate(_TOPS):
    _FREE_COLUMNS = {full: (*free, _column) for full, free in _FREE_COLUMNS.items()} | {
        full | _top: free for full, free in _FREE_COLUMNS.items()
    }


class ConnectFour(GridGame):
    rules = "Four in a line wins. Type a column's number."
    last_move = 7
    numbering = "It is the column, counted from the left."
    win = 1000
    longest = 42
    depth = 5
    solving_depth = 13

    def start(self, position: str, notes: list[str]) -> State:
        cells, is_x = read_grid(position, 6, 7, "", notes)
        if any(above != "." == below for above, below in zip(cells, cells[7:], strict=False)):
            raise TutorError(
                "This position has a disc with nothing under it. Give the top row first."
            )
        x, o = (
            [_bit(at % 7, 5 - at // 7) for at, cell in enumerate(cells) if cell == mark]
            for mark in "XO"
        )
        tallies = [sum(map(_TALLY_OF.__getitem__, discs)) for discs in (x, o)]
        return sum(x), sum(o), whose_turn(is_x, *(bool(t & _FOURS) for t in tallies)), *tallies

    def moves(self, state: State) -> Sequence[int]:
        x, o, _, x_tally, o_tally = state
        return () if (x_tally | o_tally) & _FOURS else _FREE_COLUMNS[(x | o) & _TOP_ROW]

    def play(self, state: State, move: int) -> State:
        x, o, is_x, x_tally, o_tally = state
        taken = x | o
        disc = (taken + _BOTTOMS[move]) & ~taken  # the carry stops at the first empty cell
        if is_x:
            return x | disc, o, False, x_tally + _TALLY_OF[disc], o_tally
        return x, o | disc, True, x_tally, o_tally + _TALLY_OF[disc]

    def result(self, state: State) -> int | None:
        x, o, _, x_tally, o_tally = state
        return 1 if x_tally & _FOURS else -1 if o_tally & _FOURS else 0 if x | o == _ALL else None

    def terms(self, state: State) -> dict[str, int]:
        """Lines of four that hold two, or three, of one player's discs and none of the other's."""
        x, o, _, x_tally, o_tally = state
        x_pairs, o_pairs = x_tally >> 1 & _ONES, o_tally >> 1 & _ONES  # two discs, or three
        x_open = x_pairs ^ x_pairs & (o_tally | o_pairs)
        o_open = o_pairs ^ o_pairs & (x_tally | x_pairs)
        threes = (x_open & x_tally).bit_count() - (o_open & o_tally).bit_count()
        twos = x_open.bit_count() - o_open.bit_count() - threes
        centre = (x & _CENTRE).bit_count() - (o & _CENTRE).bit_count()
        return {"centre": 3 * centre, "twos": 2 * twos, "threes": 5 * threes}

    def key(self, state: State, plies_left: int | None) -> Hashable:
        return state[:3]

    def spoken(self, state: State, move: int) -> str:
        return f"column {move + 1}"

    def board(self, state: State, last: int | None) -> Board:
        x, o = state[:2]
        rows = [
            ["X" if x & _bit(c, row) else "O" if o & _bit(c, row) else EMPTY for c in _COLUMNS]
            for row in reversed(_ROWS)
        ]
        filled = [] if last is None else [(y, last) for y in _ROWS if rows[y][last] != EMPTY]
        return Board(Look.DISCS, rows, filled[:1], column_names="1234567")

    def cells(self, state: State, move: int) -> Sequence[Cell]:
        return [self.pointed_at(state, (0, move))]

    def pointed_at(self, state: State, cell: Cell) -> Cell:
        """Where a disc would land."""
        height = sum(bool((state[0] | state[1]) & _bit(cell[1], row)) for row in _ROWS)
        return max(5 - height, 0), cell[1]
