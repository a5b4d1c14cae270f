"""Reading a game of chess in PGN, with `chess.pgn`.

`chess.pgn` passes over whatever it does not know, so it would read `nf3` as `f3`, and it stops at a
blank line. It is therefore given one tidy line, with a null move in the place of each written move.
It finds the main line, whose moves are then read as typed moves are, by `Chess.read_move`.
"""

import io

import chess
import chess.pgn

from tutor.games.game import GameRecord
from tutor.games.record_tokens import RecordToken, RecordTokenKind, tokenize_record
from tutor.system.errors import TutorError
from tutor.system.text import quoted

_NULL_MOVE = "--"


def read_pgn(text: str, notes: list[str]) -> GameRecord:
    """Return the start and the main line of one game. Raises TutorError if it cannot be read."""
    tags, movetext = tokenize_record(text, notes)
    movetext = _without_bare_numbers(movetext)
    headers = chess.pgn.Headers({})
    if "Variant" in tags:
        headers["Variant"] = tags["Variant"]
    _require_standard_chess(headers)
    written_moves = [token.text for token in movetext if token.kind is RecordTokenKind.MOVE]
    skeleton = " ".join(
        _NULL_MOVE if token.kind is RecordTokenKind.MOVE else token.text for token in movetext
    )
    moves = chess.pgn.read_game(
        io.StringIO(skeleton), Visitor=lambda: _MainLineVisitor(written_moves)
    )
    return GameRecord(moves or [], tags.get("FEN", ""))


def _require_standard_chess(headers: chess.pgn.Headers) -> None:
    """Raise TutorError if the Variant tag names anything but standard chess."""
    try:
        is_standard = headers.variant() is chess.Board and not headers.is_chess960()
    except ValueError:
        is_standard = False
    if not is_standard:
        variant = quoted(headers["Variant"])
        raise TutorError(f"The Variant tag says {variant}, but only standard chess can be played.")


def _without_bare_numbers(movetext: list[RecordToken]) -> list[RecordToken]:
    """Drop the numbers of `1 e4 e5 2 Nf3`. Any other number stays, to be refused as a move."""
    if len(movetext) < 2 or movetext[0].text != "1":
        return movetext
    kept = []
    next_number = 1
    for token in movetext:
        if token.text == str(next_number):
            next_number += 1
        else:
            kept.append(token)
    return kept


class _MainLineVisitor(chess.pgn.BaseVisitor[list[str]]):
    """Collects the written moves that stand in no variation."""

    def __init__(self, written_moves: list[str]) -> None:
        self._written_moves = iter(written_moves)
        self._moves: list[str] = []
        self._depth = 0

    def begin_variation(self) -> None:
        self._depth += 1

    def end_variation(self) -> None:
        self._depth -= 1

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        """Take the written move for which this null move stands, and keep it if played."""
        written_move = next(self._written_moves)
        if self._depth == 0:
            self._moves.append(written_move)

    def result(self) -> list[str]:
        return self._moves
