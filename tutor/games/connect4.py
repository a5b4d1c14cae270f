"""Connect Four on bitboards. A column is seven bits: six cells from the bottom up, and a gap.

A state holds X's discs, O's discs, whether X is to move, and then each player's line counts: three
bits for each of the 69 lines of four, which count that player's discs in it. A move adds to all of
its lines at once, so a win and the evaluation take a few operations on integers, and no loop.
"""

from collections.abc import Hashable, Sequence

from tutor.games.game import EMPTY, Board, BoardStyle, Cell
from tutor.games.grid import GridGame, GridState
from tutor.games.grid_reader import read_grid, resolve_turn
from tutor.system.errors import TutorError

_COLUMNS = range(7)
_ROWS = range(6)
_DIRECTIONS = (1, 6, 7, 8)  # in bits: up, down and right, right, up and right


def _cell_bit(column: int, row: int) -> int:
    """Return the bit of a cell. Rows count from the bottom."""
    return 1 << (7 * column + row)


_BOTTOM_BITS = [_cell_bit(column, 0) for column in _COLUMNS]
_TOP_BITS = [_cell_bit(column, 5) for column in _COLUMNS]
_CELL_BITS = [_cell_bit(column, row) for column in _COLUMNS for row in _ROWS]
_FULL_BOARD = sum(_CELL_BITS)
_TOP_ROW = sum(_TOP_BITS)
_CENTRE_COLUMN = sum(_cell_bit(3, row) for row in _ROWS)


def _lines_of_four() -> list[int]:
    """Return the bits of every line of four cells that lies on the board."""
    lines = (
        sum(1 << (start + direction * step) for step in range(4))
        for start in range(49)
        for direction in _DIRECTIONS
    )
    return [line for line in lines if not line & ~_FULL_BOARD]


def _free_columns_table() -> dict[int, tuple[int, ...]]:
    """Return the columns that are not full, for each set of discs in the top row."""
    table: dict[int, tuple[int, ...]] = {0: ()}
    for column, top_bit in enumerate(_TOP_BITS):
        with_room = {discs: (*free, column) for discs, free in table.items()}
        filled = {discs | top_bit: free for discs, free in table.items()}
        table = with_room | filled
    return table


_LINES = _lines_of_four()
_FREE_COLUMNS = _free_columns_table()
# What a disc on each cell adds to its player's line counts.
_COUNT_INCREMENTS = {
    cell: sum(1 << (3 * index) for index, line in enumerate(_LINES) if line & cell)
    for cell in _CELL_BITS
}
_ONES = sum(1 << (3 * index) for index in range(len(_LINES)))  # the low bit of every count
_FOURS = 4 * _ONES  # the high bit of every count, which is set only by four in a line


def _discs_of(mark: str, cells: str) -> list[int]:
    """Return the bit of each cell that holds this mark. The cells are in reading order."""
    indexes = (index for index, cell in enumerate(cells) if cell == mark)
    return [_cell_bit(index % 7, 5 - index // 7) for index in indexes]


def _mark_at(bit: int, x: int, o: int) -> str:
    """Return X, O or EMPTY for the cell with this bit, given each player's discs."""
    if x & bit:
        return "X"
    return "O" if o & bit else EMPTY


def _fullest_open_line(cell: int, discs: int, others: int) -> int:
    """Return the most of these discs in a line through a cell that has none of the others."""
    open_lines = (line for line in _LINES if line & cell and not line & others)
    return max(((line & discs).bit_count() for line in open_lines), default=0)


class ConnectFour(GridGame):
    rules = "Four in a line wins. Type a column's number, then Enter."
    highest_move = 7
    numbering_help = "The number is the column, counted from the left."
    win = 1000
    longest = 42
    depth = 5
    solving_depth = 13
    goal = "four in a line"

    def start(self, position: str, notes: list[str]) -> GridState:
        cells, is_x_turn = read_grid(position, 6, 7, example="", notes=notes)
        vertical_pairs = zip(cells, cells[7:], strict=False)
        if any(above != EMPTY and below == EMPTY for above, below in vertical_pairs):
            raise TutorError(
                "This position has a disc with nothing under it. Give the top row first."
            )
        x_discs = _discs_of("X", cells)
        o_discs = _discs_of("O", cells)
        x_counts = sum(_COUNT_INCREMENTS[disc] for disc in x_discs)
        o_counts = sum(_COUNT_INCREMENTS[disc] for disc in o_discs)
        is_x_turn = resolve_turn(is_x_turn, bool(x_counts & _FOURS), bool(o_counts & _FOURS))
        return sum(x_discs), sum(o_discs), is_x_turn, x_counts, o_counts

    def moves(self, state: GridState) -> Sequence[int]:
        x, o, _, x_counts, o_counts = state
        return () if (x_counts | o_counts) & _FOURS else _FREE_COLUMNS[(x | o) & _TOP_ROW]

    def play(self, state: GridState, move: int) -> GridState:
        x, o, is_x_turn, x_counts, o_counts = state
        taken = x | o
        disc = (taken + _BOTTOM_BITS[move]) & ~taken  # the carry stops at the first empty cell
        if is_x_turn:
            return x | disc, o, False, x_counts + _COUNT_INCREMENTS[disc], o_counts
        return x, o | disc, True, x_counts, o_counts + _COUNT_INCREMENTS[disc]

    def result(self, state: GridState) -> int | None:
        x, o, _, x_counts, o_counts = state
        if x_counts & _FOURS:
            return 1
        if o_counts & _FOURS:
            return -1
        return 0 if x | o == _FULL_BOARD else None

    def terms(self, state: GridState) -> dict[str, int]:
        """Score X's lead in centre discs, and in open lines that hold two discs or three.

        A line of four is open if it holds none of the other player's discs.
        """
        x, o, _, x_counts, o_counts = state
        x_pairs = (x_counts >> 1) & _ONES  # the lines with two of X's discs, or three
        o_pairs = (o_counts >> 1) & _ONES
        x_open = x_pairs ^ (x_pairs & (o_counts | o_pairs))
        o_open = o_pairs ^ (o_pairs & (x_counts | x_pairs))
        threes = (x_open & x_counts).bit_count() - (o_open & o_counts).bit_count()
        twos = x_open.bit_count() - o_open.bit_count() - threes
        centre = (x & _CENTRE_COLUMN).bit_count() - (o & _CENTRE_COLUMN).bit_count()
        return {"centre": 3 * centre, "twos": 2 * twos, "threes": 5 * threes}

    def key(self, state: GridState, plies_left: int | None) -> Hashable:
        """Return the discs and the turn. The line counts follow from those."""
        return state[:3]

    def move_in_words(self, state: GridState, move: int) -> str:
        return f"column {move + 1}"

    def with_turn_passed(self, state: GridState) -> GridState:
        x, o, is_x_turn, x_counts, o_counts = state
        return x, o, not is_x_turn, x_counts, o_counts

    def describe_move(self, state: GridState, move: int) -> str:
        """Return the fullest open line that the disc joins or spoils, or that it is central."""
        x, o, is_x_turn, *_ = state
        own, other = (x, o) if is_x_turn else (o, x)
        disc = ((x | o) + _BOTTOM_BITS[move]) & ~(x | o)
        joined = _fullest_open_line(disc, own | disc, other)
        spoiled = _fullest_open_line(disc, other, own)
        if max(joined, spoiled) < 2:
            return "is in the centre" if disc & _CENTRE_COLUMN else ""
        verb = "makes" if joined >= spoiled else "spoils"
        return f"{verb} an open {'three' if max(joined, spoiled) == 3 else 'two'}"

    def board(self, state: GridState, last_move: int | None) -> Board:
        x, o, *_ = state
        rows = [
            [_mark_at(_cell_bit(column, row), x, o) for column in _COLUMNS]
            for row in reversed(_ROWS)
        ]
        top_disc = []
        if last_move is not None:
            top_disc = [(y, last_move) for y in _ROWS if rows[y][last_move] != EMPTY][:1]
        return Board(BoardStyle.DISCS, rows, top_disc, column_names="1234567")

    def cells(self, state: GridState, move: int) -> Sequence[Cell]:
        return [self.cell_to_select(state, (0, move))]

    def cell_to_select(self, state: GridState, cell: Cell) -> Cell:
        """Return the cell where a disc would land in this cell's column."""
        x, o, *_ = state
        _, column = cell
        height = sum(1 for row in _ROWS if (x | o) & _cell_bit(column, row))
        return max(5 - height, 0), column


RULES = ConnectFour
