"""Keeping a board that is half set up, so that it is there again after a dropped connection."""

from contextlib import suppress

from tutor.session.setting_up import SetUp
from tutor.system.errors import TutorError
from tutor.system.records import RecordFolder

BOARDS = RecordFolder(
    "boards", "board", {"game": str, "start": str, "rows": list, "first_to_move": bool}
)


class BoardDraft:
    """The saved copy of one `SetUp`. It lasts until the board is accepted or cancelled."""

    def __init__(self, set_up: SetUp) -> None:
        self.set_up = set_up
        self.problem = ""  # why the board is not being saved
        self._path = BOARDS.new_path()
        self._saved = self._fields()

    def _fields(self) -> dict[str, object]:
        set_up = self.set_up
        return {
            "game": set_up.origin.name,
            "start": set_up.origin.start,  # it may hold rules, such as Nim's
            "rows": ["".join(row) for row in set_up.rows],
            "first_to_move": set_up.is_first_players_turn,
        }

    def restore(self) -> bool:
        """Put up this game's newest unfinished board, and return whether there was one."""
        for path, data in BOARDS.newest_first([]):
            if data["game"] != self.set_up.origin.name:
                continue
            try:
                self.set_up.restore(data["start"], data["rows"], data["first_to_move"])
            except TutorError:
                continue
            with suppress(OSError):  # a copy that is still running will write its own file again
                path.rename(self._path)
            self._saved = self._fields()
            return True
        return False

    def save(self) -> None:
        """Write the board if it has changed. A failure is noted in `problem`."""
        fields = self._fields()
        if fields == self._saved and not self.problem:
            return
        try:
            BOARDS.write(self._path, fields)
        except TutorError as error:
            self.problem = f"This board is not being saved. {error}"
        else:
            self._saved = fields
            self.problem = ""

    def discard(self) -> None:
        self._saved = self._fields()
        self.problem = ""
        with suppress(OSError):
            self._path.unlink()

    def unsaved_text(self) -> str:
        """Return the board as a position to type, if it could not be saved."""
        if not self.problem:
            return ""
        return f"{self.set_up.game.title}: {self.set_up.text}\n"
