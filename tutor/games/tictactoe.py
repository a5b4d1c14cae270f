"""Tic-tac-toe. Cells are 1 to 9 in reading order, and each player's marks are nine bits.

A state holds the marks of the player to move, the other player's marks, and whether X is to move.
"""

import re
from collections.abc import Sequence

from tutor.games.game import EMPTY, Board, BoardStyle, Cell, GameRecord, ScoreUnit
from tutor.games.grid import GridGame, GridState
from tutor.games.grid_reader import read_grid, resolve_turn
from tutor.system.text import counted


def _free_cells_table() -> list[tuple[int, ...]]:
    """Return the free cells for each set of taken cells, indexed by the bits of that set."""
    table: list[tuple[int, ...]] = [()]
    for cell in range(9):
        table = [(*free, cell) for free in table] + table
    return table


_LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)  # an octal digit is a row
_WINNING_MARKS = {marks for line in _LINES for marks in range(line, 512) if marks & line == line}
_FREE_CELLS = _free_cells_table()
_CELL_NAMES = {divmod(cell, 3): str(cell + 1) for cell in range(9)}
_CELL_DESCRIPTIONS = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


class TicTacToe(GridGame):
    rules = "Three in a line wins. Type a cell's number, then Enter."
    highest_move = 9
    numbering_help = "The cells are 1 2 3 in the top row, then 4 5 6, then 7 8 9."
    win = 100
    longest = 9
    verb = "take"
    unit = ScoreUnit("open line", "open lines")
    goal = "three in a line"
    subtracted_terms = ("O's open lines",)

    def start(self, position: str, notes: list[str]) -> GridState:
        cells, is_x_turn = read_grid(position, 3, 3, example="X.O/.X./...", notes=notes)
        x = sum(1 << index for index, cell in enumerate(cells) if cell == "X")
        o = sum(1 << index for index, cell in enumerate(cells) if cell == "O")
        if resolve_turn(is_x_turn, x in _WINNING_MARKS, o in _WINNING_MARKS):
            return x, o, True
        return o, x, False

    def read_record(self, text: str, notes: list[str]) -> GameRecord:
        """Split the moves, and also refuse rows and columns without brackets: `1,1 0,1`."""
        digits = re.findall(r"[0-9]", text)
        pairs = re.findall(r"(?<![0-9])[0-3][\s,;]*[0-3](?![0-9])", text)
        is_all_pairs = bool(pairs) and len(digits) == 2 * len(pairs)
        could_be_cells = "0" not in digits and len(set(digits)) == len(digits)
        is_bare_list = re.fullmatch(r"\s*[0-9](?:\s+[0-9])*\s*|[0-9](?:,\s*[0-9])*", text)
        if is_all_pairs and not could_be_cells and not is_bare_list:
            raise self._row_and_column_error()
        return super().read_record(text, notes)

    def moves(self, state: GridState) -> Sequence[int]:
        mover, other, _ = state
        return () if other in _WINNING_MARKS else _FREE_CELLS[mover | other]

    def play(self, state: GridState, move: int) -> GridState:
        mover, other, is_x_turn = state
        return other, mover | (1 << move), not is_x_turn

    def result(self, state: GridState) -> int | None:
        mover, other, is_x_turn = state
        if other in _WINNING_MARKS:
            return -1 if is_x_turn else 1
        return None if _FREE_CELLS[mover | other] else 0

    def _x_and_o_marks(self, state: GridState) -> tuple[int, int]:
        """Return the bits of X's marks and of O's, whoever is to move."""
        mover, other, is_x_turn = state
        return (mover, other) if is_x_turn else (other, mover)

    def terms(self, state: GridState) -> dict[str, int]:
        """Count the lines that each player could still complete. O's count is negative."""
        x, o = self._x_and_o_marks(state)
        return {
            "X's open lines": sum(not line & o for line in _LINES),
            "O's open lines": -sum(not line & x for line in _LINES),
        }

    def with_turn_passed(self, state: GridState) -> GridState:
        mover, other, is_x_turn = state
        return other, mover, not is_x_turn

    def describe_move(self, state: GridState, move: int) -> str:
        """Return how many lines through the cell its player could still complete."""
        _, other, _ = state
        count = sum(1 for line in _LINES if line >> move & 1 and not line & other)
        return f"is on {counted(count, 'open line')}" if count else ""

    def board(self, state: GridState, last_move: int | None) -> Board:
        x, o = self._x_and_o_marks(state)
        cells = [EMPTY] * 9
        for index in range(9):
            if x >> index & 1:
                cells[index] = "X"
            elif o >> index & 1:
                cells[index] = "O"
        rows = [cells[:3], cells[3:6], cells[6:]]
        highlighted = () if last_move is None else self.cells(state, last_move)
        return Board(BoardStyle.GRID, rows, highlighted, cell_names=_CELL_NAMES)

    def cells(self, state: GridState, move: int) -> Sequence[Cell]:
        return [divmod(move, 3)]

    def move_in_words(self, state: GridState, move: int) -> str:
        return f"the {_CELL_DESCRIPTIONS[move]}"

    def explained_label(self, state: GridState, move: int) -> str:
        return f"{self.label(state, move)}, {self.move_in_words(state, move)}"


RULES = TicTacToe
