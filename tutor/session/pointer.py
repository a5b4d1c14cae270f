"""Making a move by pointing at the board: a cursor, and the cells that have been chosen so far."""

from collections.abc import Sequence

from tutor.games.game import Board, Cell, Look, Rows
from tutor.session.turn import Turn
from tutor.system.errors import TutorError
from tutor.system.text import listed


def moved(rows: Rows, cell: Cell, down: int, across: int) -> Cell:
    """The cursor stays on the board, and passes over a row with nothing in it."""
    row = cell[0] + down
    while down and 0 <= row < len(rows) and not rows[row]:
        row += down
    row = row if 0 <= row < len(rows) else cell[0]
    return row, max(0, min(cell[1] + across, len(rows[row]) - 1))


def is_turned(board: Board, is_first_player: bool) -> bool:
    """So that a player's own pieces are at the bottom."""
    return board.look is (Look.CHECKERS if is_first_player else Look.CHESS)


class Pointer:
    def __init__(self, turn: Turn, cursor: Cell | None = None) -> None:
        self.turn, self._game, self._state = turn, turn.position.game, turn.position.state
        cells = {
            label: tuple(self._game.cells(self._state, move)) for label, move in turn.moves.items()
        }
        self.routes = {label: route for label, route in cells.items() if route}
        self.chosen: tuple[Cell, ...] = ()
        rows, self.cursor = turn.board.rows, None
        if starts := [route[0] for route in self.routes.values()]:
            y, x = cursor or (len(rows) // 2, turn.board.width // 2)
            if turn.board.look is Look.DISCS:
                y = self._game.pointed_at(self._state, (y, x))[0]
            self.cursor = min(starts, key=lambda cell: abs(cell[0] - y) + 3 * abs(cell[1] - x))

    def _following(self, chosen: Sequence[Cell]) -> dict[str, tuple[Cell, ...]]:
        return {
            label: route for label, route in self.routes.items() if route[: len(chosen)] == chosen
        }

    @property
    def next_cells(self) -> list[Cell]:
        return [route[len(self.chosen)] for route in self._following(self.chosen).values()]

    def move(self, down: int, across: int) -> None:
        if self.cursor:
            cell = moved(self.turn.board.rows, self.cursor, down, across)
            self.cursor = self._game.pointed_at(self._state, cell)

    def pick(self, cell: Cell) -> str | None:
        """The move, once its cells are all chosen. Another piece may be picked up at any time."""
        cell = self.cursor = self._game.pointed_at(self._state, cell)
        if self.chosen[-1:] == (cell,):
            self.chosen = ()
            return None
        for chosen in ((*self.chosen, cell), (cell,)):
            if routes := self._following(chosen):
                label, move_order = next(iter(routes.items()))
                is_plain = move_order == chosen or (len(routes) == 1 and len(chosen) > 1)
                self.chosen = () if is_plain else chosen
                return label if is_plain else None
        if self.chosen:
            raise TutorError("That piece cannot go there. The squares with a * are open to it.")
        labels = listed(list(self.turn.moves)[:6], len(self.turn.moves), "or")
        forced = f" You must play {labels}." if self._game.is_forced(self._state) else ""
        raise TutorError(f"No move begins there.{forced}")
