"""Chess, through python-chess. A position that comes up a third time is a draw."""

import re
from collections.abc import Hashable, Sequence

import chess

from tutor.games.game import EMPTY, Board, Cell, Game, Look, Record, Rows
from tutor.games.records import ambiguous, without_label
from tutor.system.errors import TutorError
from tutor.system.text import quoted

_WORTH = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}
_MIDDLE_FILES = chess.BB_FILE_C | chess.BB_FILE_D | chess.BB_FILE_E | chess.BB_FILE_F
_MIDDLE = _MIDDLE_FILES & (chess.BB_RANK_3 | chess.BB_RANK_4 | chess.BB_RANK_5 | chess.BB_RANK_6)

_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, "♙♟")
_PIECES = ("PNBRQK", "pnbrqk")
_LONGEST_CLOCK = 150  # plies with no capture and no pawn's move: the seventy-five-move rule
_TO_RETURN_TWICE = 5  # the fewest plies in which a position that was seen once can make a draw


class _Position(chess.Board):
    earlier: tuple[Hashable, ...] = ()  # since the last capture or pawn's move


def _identity(board: chess.Board) -> Hashable:
    """What must be the same for a repetition."""
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    passed = board.ep_square if board.has_legal_en_passant() else None
    return *pieces, board.occupied_co[chess.WHITE], board.turn, board.castling_rights, passed


def _cell(square: chess.Square) -> Cell:
    return 7 - square // 8, square % 8


def _legal(board: chess.Board, spelling: str) -> chess.Move | None:
    """None for a null move too, which is false."""
    try:
        return board.parse_san(spelling) or None
    except chess.AmbiguousMoveError:
        square = re.findall("[a-h][1-8]", spelling)[-1]
        labels = (board.copy(stack=False).san(move) for move in board.legal_moves)
        meant = [label for label in labels if label[0] == spelling[0] and square in label]
        raise ambiguous(spelling, meant) from None
    except ValueError:
        return None


class Chess(Game[_Position, chess.Move]):
    rules = "Type a move as Nf3 or g1f3. Where pieces are letters, capitals are White."
    players = ("White", "Black")
    win = 20_000
    depth = 3
    step_budget = 500_000
    playouts = 50
    has_captures = True
    palette = EMPTY + "".join(_PIECES)

    def start(self, position: str, notes: list[str]) -> _Position:
        """Read a FEN, which may have a label; or UCI's `position`, which may go on with moves."""
        fen, *moves = re.split(r"\s+moves\b", position, maxsplit=1, flags=re.IGNORECASE)
        is_usual = re.fullmatch(r"(?:(?:position\s+)?startpos)?", fen, re.IGNORECASE)
        board = self._read_fen(chess.STARTING_FEN if is_usual else without_label(fen))
        for number, typed in enumerate("".join(moves).split(), 1):
            move = self.read_move(board, typed)
            if move is None:
                raise TutorError(f"Move {number} of the position, {quoted(typed)}, is not legal.")
            board = self.play(board, move)
        return board

    def _read_fen(self, fen: str) -> _Position:
        try:
            board = _Position(fen)
        except ValueError as error:
            problem = str(error).partition(":")[0]
            raise TutorError(f"{quoted(fen)} is not a FEN: {problem}.") from None
        board.castling_rights = board.clean_castling_rights()
        if not board.is_valid():
            problem = (board.status().name or "").lower().replace("_", " ").replace("|", ", ")
            raise TutorError(f"This position cannot arise in chess: {problem}.")
        return board

    def is_first_players_turn(self, state: _Position) -> bool:
        return state.turn == chess.WHITE

    def moves(self, state: _Position) -> Sequence[chess.Move]:
        """Captures first, the largest first: without that, three plies can take many seconds."""
        if self._is_drawn(state):
            return []

        def prize(move: chess.Move) -> int:
            return state.piece_type_at(move.to_square) or 0

        return sorted(state.legal_moves, key=prize, reverse=True)

    def play(self, state: _Position, move: chess.Move) -> _Position:
        after = state.copy(stack=False)
        after.push(move)
        if after.halfmove_clock:
            after.earlier = *state.earlier, _identity(state)
        return after

    def _is_drawn(self, state: _Position) -> bool:
        is_dead = state.is_insufficient_material() or state.is_seventyfive_moves()
        return is_dead or bool(self.unclaimed_draw(state))

    def unclaimed_draw(self, state: _Position) -> str:
        is_third = len(state.earlier) >= 8 and state.earlier.count(_identity(state)) >= 2
        return "threefold repetition" if is_third else ""

    def key(self, state: _Position, plies_left: int | None) -> Hashable:
        """With as much of the past as could still make a draw."""
        reach = _LONGEST_CLOCK if plies_left is None else plies_left
        least = 1 if reach >= _TO_RETURN_TWICE else 2
        counts = ((each, state.earlier.count(each)) for each in state.earlier)
        clock = max(0, state.halfmove_clock + reach + 1 - _LONGEST_CLOCK)
        return _identity(state), frozenset(each for each in counts if each[1] >= least), clock

    def is_capture(self, state: _Position, move: chess.Move) -> bool:
        return state.is_capture(move)

    def capture_rank(self, state: _Position, move: chess.Move) -> int:
        """Rank by the material that is left after a recapture, and then by the piece taken."""
        victim = state.piece_type_at(move.to_square) or chess.PAWN  # en passant, if it is empty
        attacker = state.piece_type_at(move.from_square)
        gain = _WORTH[victim]
        if attacker in _WORTH and state.is_attacked_by(not state.turn, move.to_square):
            gain -= _WORTH[attacker]
        return gain + victim

    def is_forced(self, state: _Position) -> bool:
        return state.is_check()

    def result(self, state: _Position) -> int | None:
        if any(state.generate_legal_moves()):
            return 0 if self._is_drawn(state) else None
        return 0 if not state.is_check() else -1 if state.turn == chess.WHITE else 1

    def terms(self, state: _Position) -> dict[str, int]:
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

    def label(self, state: _Position, move: chess.Move) -> str:
        return state.copy(stack=False).san(move)  # `san` plays the move, and threads share `state`

    def read_record(self, text: str, notes: list[str]) -> Record:
        if not text.strip():
            return Record([])
        from tutor.games.pgn import read_pgn  # chess.pgn is slow to import

        return read_pgn(text, notes)

    def read_move(self, state: _Position, typed: str) -> chess.Move | None:
        """python-chess decides. Case is mended only in what it would not take as it stands."""
        typed = typed.translate(_FIGURINES).rstrip("!?").replace("–", "-")
        if re.fullmatch(r"b[a-h][1-8][+#]?", typed):  # no pawn's move is written so
            typed = typed.capitalize()
        spellings = {typed}
        if not chess.SAN_REGEX.match(typed):
            spellings |= {typed.capitalize(), typed.lower(), typed.upper()}
        found = {move for spelling in spellings if (move := _legal(state, spelling))}
        if len(found) > 1:
            raise ambiguous(typed, [self.label(state, move) for move in found])
        if not found and (meant := _legal(state, typed[:1].swapcase() + typed[1:])):
            raise TutorError(
                f"{quoted(typed)} is not a legal move here: B is a bishop, and b a pawn's file. "
                f"Did you mean {self.label(state, meant)}?"
            )
        return found.pop() if found else None

    def board(self, state: _Position, last: chess.Move | None) -> Board:
        rows = [line.split() for line in str(state).split("\n")]
        marked = [_cell(last.to_square)] if last else []
        return Board(Look.CHESS, rows, marked, "87654321", "abcdefgh", pieces=_PIECES)

    def for_evaluation(self, state: _Position) -> object:
        return state.copy(stack=False)

    def cells(self, state: _Position, move: chess.Move) -> Sequence[Cell]:
        """A pawn that is pointed to the last rank becomes a queen."""
        is_plain = move.promotion in (None, chess.QUEEN)
        return [_cell(move.from_square), _cell(move.to_square)] if is_plain else []

    def spelled(self, rows: Rows, is_first_players_turn: bool) -> str:
        """A king and a rook that stand at home may castle."""
        ranks = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(map("".join, rows)))
        return chess.Board(f"{ranks} {'w' if is_first_players_turn else 'b'} KQkq").fen()
