"""Making a move by pointing at the cells of a board. A cell is its row and its column."""

from tutor.games.game import Board, BoardStyle, Cell, Rows
from tutor.session.turn import Turn
from tutor.system.errors import TutorError
from tutor.system.text import listed

_MOST_MOVES_LISTED = 6


def is_upside_down(board: Board, is_first_player: bool) -> bool:
    """Return whether to draw the board upside down, to put the user's pieces at the bottom."""
    return board.style is (BoardStyle.CHECKERS if is_first_player else BoardStyle.CHESS)


class Pointer:
    """A cursor on one turn's board, and the cells of a move that have been picked so far."""

    def __init__(self, turn: Turn, cursor: Cell | None = None) -> None:
        """Put the cursor on the first cell of a legal move, near `cursor` or else the centre."""
        self.turn = turn
        self._game = turn.position.game
        self._state = turn.position.state
        # For each move that can be pointed at, by its label, the cells to pick in order.
        self.routes: dict[str, tuple[Cell, ...]] = {}
        for label, move in turn.moves.items():
            if cells := tuple(self._game.cells(self._state, move)):
                self.routes[label] = cells
        self.chosen: tuple[Cell, ...] = ()
        centre = (len(turn.board.rows) // 2, turn.board.width // 2)
        self.cursor = self._nearest_first_cell(cursor or centre)

    def _nearest_first_cell(self, target: Cell) -> Cell | None:
        """Return the cell nearest the target at which a move begins, or None if there is none.

        A cell in the same column is preferred.
        """
        if not self.routes:
            return None
        row, column = target
        if self.turn.board.style is BoardStyle.DISCS:
            row = self._game.cell_to_select(self._state, target)[0]
        first_cells = [cells[0] for cells in self.routes.values()]
        return min(first_cells, key=lambda cell: abs(cell[0] - row) + 3 * abs(cell[1] - column))

    def _moves_beginning_with(self, prefix: tuple[Cell, ...]) -> dict[str, tuple[Cell, ...]]:
        """Return the cells of each move that begins with these cells, by the move's label."""
        return {
            label: cells for label, cells in self.routes.items() if cells[: len(prefix)] == prefix
        }

    @property
    def next_cells(self) -> list[Cell]:
        """The cells that can be picked next."""
        moves = self._moves_beginning_with(self.chosen)
        return [cells[len(self.chosen)] for cells in moves.values()]

    def move(self, down: int, across: int) -> None:
        """Move the cursor by so many rows and columns, keeping it on the board."""
        if self.cursor:
            cell = offset_cell(self.turn.board.rows, self.cursor, down, across)
            self.cursor = self._game.cell_to_select(self._state, cell)

    def pick(self, cell: Cell) -> str | None:
        """Pick a cell, and return the move's label once that is certain, or else None.

        Picking the same cell again puts the piece down, and another piece may be picked up at any
        time. Raise TutorError if no move goes on or begins with this cell.
        """
        cell = self._game.cell_to_select(self._state, cell)
        self.cursor = cell
        if self.chosen and self.chosen[-1] == cell:
            self.chosen = ()
            return None
        for prefix in ((*self.chosen, cell), (cell,)):
            moves = self._moves_beginning_with(prefix)
            if not moves:
                continue
            label, cells = next(iter(moves.items()))
            is_certain = cells == prefix or (len(moves) == 1 and len(prefix) > 1)
            self.chosen = () if is_certain else prefix
            return label if is_certain else None
        if self.chosen:
            raise TutorError("That piece cannot go there. It can go to the squares marked *.")
        if self._game.is_forced(self._state):
            labels = list(self.turn.moves)
            choices = listed(labels[:_MOST_MOVES_LISTED], len(labels), "or")
            raise TutorError(f"No move begins there. You must play {choices}.")
        raise TutorError("No move begins there.")


def offset_cell(rows: Rows, cell: Cell, down: int, across: int) -> Cell:
    """Return the cell that is so many rows down and columns across from this one.

    The result stays on the board, and passes over any row with no cells.
    """
    start_row, column = cell
    row = start_row + down
    while down and 0 <= row < len(rows) and not rows[row]:
        row += down
    if not 0 <= row < len(rows):
        row = start_row
    return row, max(0, min(column + across, len(rows[row]) - 1))
