"""What tic-tac-toe and Connect Four share: rows of X and O, and moves that are one digit."""

import re
from typing import Any

from tutor.games.game import EMPTY, GameRecord, GameRules, Rows
from tutor.system.errors import TutorError
from tutor.system.text import quoted

# The two players' marks as bits, whether X is to move, and then whatever else the game needs.
GridState = tuple[Any, ...]

_BRACKETED_PAIR = r"[(\[]\s*\d[\s,;]+\d\s*[)\]]"
_LONE_PAIR = r"\s*(?:\d\d|[(\[]+\s*\d[\s,;]+\d\s*[)\]]+)\s*"


class GridGame(GameRules[GridState, int]):
    """A game of X and O on a grid. Moves count from 0 in the code, and from 1 for people."""

    players = ("X", "O")
    palette = f"{EMPTY}XO"
    highest_move: int  # as people count
    numbering_help: str  # a sentence that says which number is which move

    def position_text(self, rows: Rows, is_first_players_turn: bool) -> str:
        """Return a position such as `X.O/.X./...`, with `O to move` if the marks leave it open."""
        cells = "/".join(map("".join, rows))
        if cells.count("X") == cells.count("O") and not is_first_players_turn:
            return f"{cells} O to move"
        return cells

    def is_first_players_turn(self, state: GridState) -> bool:
        return bool(state[2])

    def describe_ending(self, state: GridState, move: int) -> str:
        return f"makes {self.goal}" if self.result(self.play(state, move)) else "fills the board"

    def label(self, state: GridState, move: int) -> str:
        return str(move + 1)

    def short_name(self, state: GridState, move: int) -> str:
        mark = "X" if self.is_first_players_turn(state) else "O"
        return mark + self.label(state, move)

    def read_record(self, text: str, notes: list[str]) -> GameRecord:
        """Split moves such as `5 1 9`, `[5, 1, 9]` or `519`.

        Raises TutorError if they look like rows and columns, or are counted from 0.
        """
        moves = re.findall(r"[^\s,;\[\]()]+", text)
        if len(re.findall(_BRACKETED_PAIR, text)) > 1:
            raise self._row_and_column_error()
        if len(moves) == 1 and moves[0].isdecimal():
            moves = list(moves[0])
        if re.fullmatch(_LONE_PAIR, text):
            notes.append(f"{quoted(text)} is read as two moves, not as a row and a column.")
        if "0" in moves:
            message = f"Move {moves.index('0') + 1}: {self._zero_move_message()}"
            are_digits = all(re.fullmatch("[0-9]", move) for move in moves)
            if are_digits and str(self.highest_move) not in moves:
                renumbered = " ".join(str(int(move) + 1) for move in moves)
                message += f' If yours count from 0, give --moves "{renumbered}".'
            raise TutorError(message)
        return GameRecord(moves)

    def read_move(self, state: GridState, typed: str) -> int | None:
        if typed == "0":
            raise TutorError(self._zero_move_message())
        return next((move for move in self.moves(state) if str(move + 1) == typed), None)

    def _row_and_column_error(self) -> TutorError:
        """Return the error for moves that were given as a row and a column each."""
        return TutorError(
            f"A move is one number from 1 to {self.highest_move}, not a row and a column. "
            f"{self.numbering_help}"
        )

    def _zero_move_message(self) -> str:
        """Return the sentence that says why 0 is not a move."""
        return f"Moves are numbered from 1 to {self.highest_move}, not from 0."
