"""Reading a game of chess in PGN, with `chess.pgn`.

`chess.pgn` passes over whatever it does not know, so it would read `nf3` as `f3`, and it stops at a
blank line. It is therefore given one tidy line, with a null move in the place of each written move.
It finds the main line, whose moves are then read as typed moves are, by `Chess.read_move`.
"""

import io

import chess
import chess.pgn

from tutor.games.game import Record
from tutor.games.records import Kind, Token, tokenize
from tutor.system.errors import TutorError
from tutor.system.text import quoted

_NULL_MOVE = "--"


def read_pgn(text: str, notes: list[str]) -> Record:
    """Return the start and the main line of one game. Raises TutorError if it cannot be read."""
    tags, movetext = tokenize(text, notes)
    movetext = _without_bare_numbers(movetext)
    headers = chess.pgn.Headers({})
    if "Variant" in tags:
        headers["Variant"] = tags["Variant"]
    _require_standard_chess(headers)
    written = [token.text for token in movetext if token.kind is Kind.MOVE]
    tidied = " ".join(_NULL_MOVE if token.kind is Kind.MOVE else token.text for token in movetext)
    moves = chess.pgn.read_game(io.StringIO(tidied), Visitor=lambda: _MainLine(written))
    return Record(moves or [], tags.get("FEN", ""))


def _require_standard_chess(headers: chess.pgn.Headers) -> None:
    try:
        is_standard = headers.variant() is chess.Board and not headers.is_chess960()
    except ValueError:
        is_standard = False
    if not is_standard:
        variant = quoted(headers["Variant"])
        raise TutorError(f"The Variant tag says {variant}, but only standard chess can be played.")


def _without_bare_numbers(movetext: list[Token]) -> list[Token]:
    """Drop the numbers of `1 e4 e5 2 Nf3`. Any other number stays, to be refused as a move."""
    if len(movetext) < 2 or movetext[0].text != "1":
        return movetext
    kept, next_number = [], 1
    for token in movetext:
        if token.text == str(next_number):
            next_number += 1
        else:
            kept.append(token)
    return kept


class _MainLine(chess.pgn.BaseVisitor[list[str]]):
    """Collects the written moves that stand in no variation."""

    def __init__(self, written: list[str]) -> None:
        self._written = iter(written)
        self._moves: list[str] = []
        self._depth = 0

    def begin_variation(self) -> None:
        self._depth += 1

    def end_variation(self) -> None:
        self._depth -= 1

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        written = next(self._written)
        if self._depth == 0:
            self._moves.append(written)

    def result(self) -> list[str]:
        return self._moves
