"""Chess, through python-chess. A position has no history, so repetition is never a draw."""

import re
from collections.abc import Sequence

import chess

from tutor.games.game import Board
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_WORTH = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}
_MIDDLE_FILES = chess.BB_FILE_C | chess.BB_FILE_D | chess.BB_FILE_E | chess.BB_FILE_F
_MIDDLE = _MIDDLE_FILES & (chess.BB_RANK_3 | chess.BB_RANK_4 | chess.BB_RANK_5 | chess.BB_RANK_6)

_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, "♙♟")
_NOT_MOVES = (
    r'\[\w+ "[^"]*"\]|\{[^}]*\}|\$\d+|(?<!\w)\d+(?:\.+|…)|\be\.p\.'
    r"|(?<!\S)(?:1-0|0-1|1/2-1/2|½-½|\*)\s*$"
)


def _legal(board: chess.Board, spelling: str) -> chess.Move | None:
    """None for a null move too, which is false."""
    try:
        return board.parse_san(spelling) or None
    except chess.AmbiguousMoveError:
        square = re.findall("[a-h][1-8]", spelling)[-1]
        labels = (board.copy(stack=False).san(move) for move in board.legal_moves)
        meant = [label for label in labels if label[0] == spelling[0] and square in label]
        raise _ambiguous(spelling, meant) from None
    except ValueError:
        return None


def _ambiguous(typed: str, labels: list[str]) -> TutorError:
    return TutorError(f"{quoted(typed)} could be {listed(sorted(labels), joiner='or')}. Say which.")


class Chess:
    rules = "Capitals are White. Type a move as Nf3 or g1f3."
    players = ("White", "Black")
    pieces = ("PNBRQK", "pnbrqk")
    win = 20_000
    depth: int | None = 3
    step_budget = 500_000

    def start(self, position: str, notes: list[str]) -> chess.Board:
        try:
            board = chess.Board(position or chess.STARTING_FEN)
        except ValueError as error:
            problem = str(error).partition(":")[0]
            raise TutorError(f"{quoted(position)} is not a FEN: {problem}.") from None
        board.castling_rights = board.clean_castling_rights()
        if not board.is_valid():
            problem = (board.status().name or "").lower().replace("_", " ").replace("|", ", ")
            raise TutorError(f"This position cannot arise in chess: {problem}.")
        return board

    def is_first_players_turn(self, state: chess.Board) -> bool:
        return state.turn == chess.WHITE

    def moves(self, state: chess.Board) -> Sequence[chess.Move]:
        """Captures first, the largest first: without that, three plies can take many seconds."""
        if self._is_drawn(state):
            return []

        def prize(move: chess.Move) -> int:
            return state.piece_type_at(move.to_square) or 0

        return sorted(state.legal_moves, key=prize, reverse=True)

    def play(self, state: chess.Board, move: chess.Move) -> chess.Board:
        after = state.copy(stack=False)
        after.push(move)
        return after

    def _is_drawn(self, state: chess.Board) -> bool:
        return state.is_insufficient_material() or state.is_seventyfive_moves()

    def result(self, state: chess.Board) -> int | None:
        if any(state.generate_legal_moves()):
            return 0 if self._is_drawn(state) else None
        return 0 if not state.is_check() else -1 if state.turn == chess.WHITE else 1

    def terms(self, state: chess.Board) -> dict[str, int]:
        """In hundredths of a pawn."""
        material = placement = safety = 0
        for colour, sign in ((chess.WHITE, 1), (chess.BLACK, -1)):
            own = state.occupied_co[colour]
            for piece, worth in _WORTH.items():
                material += sign * worth * state.pieces_mask(piece, colour).bit_count()
            light = own & (state.pawns | state.knights | state.bishops)
            placement += sign * 10 * (light & _MIDDLE).bit_count()
            placement += sign * 10 * (light & chess.BB_CENTER).bit_count()
            placement += sign * 10 * (light & ~state.pawns & ~chess.BB_BACKRANKS).bit_count()
            king = own & state.kings
            shield = chess.BB_KING_ATTACKS[chess.msb(king)] & own & state.pawns
            safety += sign * (5 * shield.bit_count() + 20 * bool(king & ~_MIDDLE_FILES))
        return {"material": material, "placement": placement, "king safety": safety}

    def label(self, state: chess.Board, move: chess.Move) -> str:
        return state.copy(stack=False).san(move)  # `san` plays the move, and threads share `state`

    def split_moves(self, text: str, notes: list[str]) -> list[str]:
        """PGN's tags, comments, variations, move numbers and result are no moves."""
        moves, depth, bare = [], 0, re.sub(_NOT_MOVES, " ", text)
        for word in re.findall(r"[()]|[^\s,;()]+", bare):
            depth += word == "("
            if depth <= 0:
                moves.append(word.translate(_FIGURINES))
            depth -= word == ")"
        if depth > 0:
            raise TutorError("A variation begins with '(' and is never closed.")
        if "(" in bare:
            notes.append("Moves in round brackets are read as variations, and are not played.")
        return moves

    def read_move(self, state: chess.Board, typed: str) -> chess.Move | None:
        """python-chess decides. Case is mended only in what it would not take as it stands."""
        typed = typed.rstrip("!?").replace("–", "-")
        if re.fullmatch(r"b[a-h][1-8][+#]?", typed):  # no pawn's move is written so
            typed = typed.capitalize()
        spellings = {typed}
        if not chess.SAN_REGEX.match(typed):
            spellings |= {typed.capitalize(), typed.lower(), typed.upper()}
        found = {move for spelling in spellings if (move := _legal(state, spelling))}
        if len(found) > 1:
            raise _ambiguous(typed, [self.label(state, move) for move in found])
        if not found and (meant := _legal(state, typed[:1].swapcase() + typed[1:])):
            raise TutorError(
                f"{quoted(typed)} is not a legal move here: B is a bishop, and b a pawn's file. "
                f"Did you mean {self.label(state, meant)}?"
            )
        return found.pop() if found else None

    def board(self, state: chess.Board, last: chess.Move | None) -> Board:
        rows = [line.split() for line in str(state).split("\n")]
        marked = [(7 - last.to_square // 8, last.to_square % 8)] if last else []
        return Board(rows, marked, "87654321", "abcdefgh")
