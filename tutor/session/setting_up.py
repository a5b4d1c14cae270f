"""Setting up a game's position on the board, and keeping it safe until it is finished."""

from collections.abc import Sequence
from contextlib import suppress

from tutor.games.game import EMPTY, Board, BoardStyle
from tutor.games.position import Position
from tutor.session.pointer import offset_cell
from tutor.system.errors import TutorError
from tutor.system.records import RecordFolder

SAVED_BOARDS = RecordFolder(
    "boards", "board", {"game": str, "start": str, "rows": list, "first_to_move": bool}
)


class BoardEditor:
    """A board on which pieces are freely put down and taken up. It need not be legal yet."""

    def __init__(self, position: Position) -> None:
        self.piece = position.game.palette[1]  # the piece in hand
        self._load(position)

    def _load(self, position: Position) -> None:
        """Replace the board by this position's."""
        self.original = position  # as it was before any piece was put down
        self.game = position.game
        self.rows = self.game.editable_rows(position.state)
        self.is_first_players_turn = position.is_first_players_turn
        self._original_rows = self.game.editable_rows(position.state)
        self._original_board = self.game.board(position.state, None)
        is_heaps = self._original_board.style is BoardStyle.HEAPS
        self.cursor = (0, 0) if is_heaps else (len(self.rows) - 1, 0)

    def take_text(self, text: str) -> None:
        """Replace the board by a position typed as for `--position`, or raise TutorError."""
        self._load(self.original.with_start(text))

    def restore(self, start: str, rows: Sequence[object], is_first_players_turn: bool) -> None:
        """Put up a saved board. If it is not one of this game's, raise TutorError instead."""
        position = self.original.with_start(start)
        cells = [list(str(row)) for row in rows]
        if not _fits_game(cells, position):
            raise TutorError("The saved board is damaged.")
        self._load(position)
        self.rows = cells
        self.cursor = offset_cell(self.rows, self.cursor, down=0, across=0)
        self.is_first_players_turn = is_first_players_turn

    @property
    def board(self) -> Board:
        """The board to draw."""
        row_names = self._original_board.row_names
        if self._original_board.style is BoardStyle.HEAPS:
            row_names = "ABCDEFGH"[: len(self.rows)]
        return self._original_board._replace(rows=self.rows, row_names=row_names)

    @property
    def _is_unchanged(self) -> bool:
        has_same_mover = self.is_first_players_turn == self.original.is_first_players_turn
        return has_same_mover and self.rows == self._original_rows

    @property
    def text(self) -> str:
        """The board as it would be typed for `--position`."""
        if self._is_unchanged and self.original.start and not self.original.moves:
            return self.original.start
        return self.game.position_text(self.rows, self.is_first_players_turn)

    def position(self) -> Position:
        """Return the position on the board. Raise TutorError, with the reason, if it is illegal."""
        return self.original if self._is_unchanged else self.original.with_start(self.text)

    def move(self, down: int, across: int) -> None:
        """Move the cursor by so many rows and columns, keeping it on the board."""
        self.cursor = offset_cell(self.rows, self.cursor, down, across)

    def put(self, piece: str) -> None:
        """Put a piece at the cursor and keep that kind in hand. EMPTY clears the cell."""
        self.game.put(self.rows, self.cursor, piece)
        if piece != EMPTY:
            self.piece = piece

    def toggle(self) -> None:
        """Put the piece in hand at the cursor; or take it up, if it is there already."""
        row, column = self.cursor
        self.put(EMPTY if self.rows[row][column] == self.piece else self.piece)

    def clear(self) -> None:
        """Take every piece off the board."""
        self.rows = [[EMPTY] * len(row) for row in self.rows]

    def switch_mover(self) -> None:
        """Change who is to move. Raise TutorError if the pieces on the board decide that."""
        self.is_first_players_turn = not self.is_first_players_turn
        try:
            position = self.position()
        except TutorError:
            return
        if position.is_first_players_turn != self.is_first_players_turn:
            self.is_first_players_turn = position.is_first_players_turn
            raise TutorError(f"{position.mover} has fewer marks, so it is {position.mover}'s turn.")


def _fits_game(rows: list[list[str]], position: Position) -> bool:
    """Return whether the rows hold only this game's pieces, and have a shape that it allows."""
    game = position.game
    usual_rows = game.editable_rows(position.state)
    pieces = {EMPTY, *game.palette}.union(*usual_rows)
    if not rows or not all(row and set(row) <= pieces for row in rows):
        return False
    if (
        game.board(position.state, None).style is BoardStyle.HEAPS
    ):  # moves since the start shorten them
        return len(rows) <= len(usual_rows)
    return [len(row) for row in rows] == [len(row) for row in usual_rows]


class BoardDraft:
    """The saved copy of a board that is half set up, which outlives a dropped connection.

    It lasts until the board is accepted or cancelled.
    """

    def __init__(self, editor: BoardEditor) -> None:
        self.problem = ""  # why the board is not being saved
        self._editor = editor
        self._path = SAVED_BOARDS.new_path()
        self._saved_record = self._record()

    def _record(self) -> dict[str, object]:
        """Return the fields that are saved of the board as it stands."""
        editor = self._editor
        return {
            "game": editor.original.name,
            "start": editor.original.start,  # it may hold rules, such as Nim's
            "rows": ["".join(row) for row in editor.rows],
            "first_to_move": editor.is_first_players_turn,
        }

    def restore(self) -> bool:
        """Put up this game's newest unfinished board, and return whether there was one."""
        for path, data in SAVED_BOARDS.newest_first([]):
            if data["game"] != self._editor.original.name:
                continue
            try:
                self._editor.restore(data["start"], data["rows"], data["first_to_move"])
            except TutorError:
                continue
            with suppress(OSError):  # a copy that is still running will write its own file again
                path.rename(self._path)
            self._saved_record = self._record()
            return True
        return False

    def save(self) -> None:
        """Write the board if it has changed. A failure is noted in `problem`."""
        record = self._record()
        if record == self._saved_record and not self.problem:
            return
        try:
            SAVED_BOARDS.write(self._path, record)
        except TutorError as error:
            self.problem = f"This board is not being saved. {error}"
        else:
            self._saved_record = record
            self.problem = ""

    def discard(self) -> None:
        """Delete the saved copy, and write no other until the board changes again."""
        self._saved_record = self._record()
        self.problem = ""
        with suppress(OSError):
            self._path.unlink()

    def unsaved_text(self) -> str:
        """Return the board as a position to type if it could not be saved, or else ""."""
        if not self.problem:
            return ""
        return f"{self._editor.game.title}: {self._editor.text}\n"
