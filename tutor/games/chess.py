"""Chess, through python-chess. A position that comes up a third time is a draw."""

import re
from collections.abc import Hashable, Sequence

import chess

from tutor.games.game import (
    EMPTY,
    Board,
    BoardStyle,
    Cell,
    GameRecord,
    GameRules,
    Piece,
    Rows,
    ScoreUnit,
)
from tutor.games.record_tokens import ambiguous_move_error, without_fen_label
from tutor.system.errors import TutorError
from tutor.system.text import quoted

_PIECES = {
    chess.PAWN: Piece("pawn", "pawns", 100),
    chess.KNIGHT: Piece("knight", "knights", 300),
    chess.BISHOP: Piece("bishop", "bishops", 300),
    chess.ROOK: Piece("rook", "rooks", 500),
    chess.QUEEN: Piece("queen", "queens", 900, is_unique=True),
}
_PIECE_VALUES = {kind: piece.value for kind, piece in _PIECES.items()}
_MIDDLE_FILES = chess.BB_FILE_C | chess.BB_FILE_D | chess.BB_FILE_E | chess.BB_FILE_F
_MIDDLE_RANKS = chess.BB_RANK_3 | chess.BB_RANK_4 | chess.BB_RANK_5 | chess.BB_RANK_6
_MIDDLE_SQUARES = _MIDDLE_FILES & _MIDDLE_RANKS

_FIGURINES_TO_LETTERS = str.maketrans("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, "♙♟")
_PIECE_LETTERS = ("PNBRQK", "pnbrqk")
_MAX_HALFMOVE_CLOCK = 150  # plies with no capture and no pawn's move: the seventy-five-move rule
_PLIES_TO_REPEAT_TWICE = 5  # the fewest in which a position that was seen once can make a draw


class _ChessState(chess.Board):
    """A board that remembers just enough of its past to see a repetition."""

    history: tuple[Hashable, ...] = ()  # repetition keys since the last capture or pawn's move


def _repetition_key(board: chess.Board) -> Hashable:
    """Return everything that must be the same for a position to count as repeated."""
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    en_passant = board.ep_square if board.has_legal_en_passant() else None
    return *pieces, board.occupied_co[chess.WHITE], board.turn, board.castling_rights, en_passant


def _cell_of(square: chess.Square) -> Cell:
    """Return a square's row from the top and its column, with White at the bottom."""
    return 7 - square // 8, square % 8


def _greater_piece_attacked(
    before: chess.Board, after: chess.Board, move: chess.Move
) -> Piece | None:
    """Return the best piece that the moved one can now take, if that is worth more than itself."""
    mover = before.piece_type_at(move.from_square)
    if mover not in _PIECES or after.is_pinned(before.turn, move.to_square):
        return None
    targets = after.attacks(move.to_square) & after.occupied_co[after.turn]
    kinds = [after.piece_type_at(square) for square in targets]
    victims = [_PIECES[kind] for kind in kinds if kind in _PIECES]
    greater = [victim for victim in victims if victim.value > _PIECE_VALUES[mover]]
    return max(greater, key=lambda victim: victim.value, default=None)


def _parse_move(board: chess.Board, spelling: str) -> chess.Move | None:
    """Return the legal move that python-chess reads, or None. A null move is not legal.

    Raises TutorError if the text could be more than one move.
    """
    try:
        return board.parse_san(spelling) or None  # a null move is false
    except chess.AmbiguousMoveError:
        square = re.findall("[a-h][1-8]", spelling)[-1]
        labels = (board.copy(stack=False).san(move) for move in board.legal_moves)
        candidates = [label for label in labels if label[0] == spelling[0] and square in label]
        raise ambiguous_move_error(spelling, candidates) from None
    except ValueError:
        return None


def _read_fen(fen: str) -> _ChessState:
    """Return the board of a FEN. Raises TutorError if it is malformed or could never arise."""
    try:
        board = _ChessState(fen)
    except ValueError as error:
        problem = str(error).partition(":")[0]
        raise TutorError(f"{quoted(fen)} is not a FEN: {problem}.") from None
    board.castling_rights = board.clean_castling_rights()
    if not board.is_valid():
        problem = (board.status().name or "").lower().replace("_", " ").replace("|", ", ")
        raise TutorError(f"This position cannot arise in chess: {problem}.")
    return board


class Chess(GameRules[_ChessState, chess.Move]):
    rules = "Type a move as Nf3 or g1f3, then Enter."
    letters_note = "Capital letters are White's pieces."
    players = ("White", "Black")
    win = 20_000
    depth = 3
    step_budget = 500_000
    playouts = 50
    unit = ScoreUnit("pawn", "pawns", _PIECE_VALUES[chess.PAWN])
    goal = "mate"
    blocking_verb = "stops"
    has_captures = True
    palette = EMPTY + "".join(_PIECE_LETTERS)

    def start(self, position: str, notes: list[str]) -> _ChessState:
        """Read a FEN, which may have a label; or UCI's `position`, which may go on with moves."""
        fen, *moves = re.split(r"\s+moves\b", position, maxsplit=1, flags=re.IGNORECASE)
        is_usual_start = re.fullmatch(r"(?:(?:position\s+)?startpos)?", fen, re.IGNORECASE)
        board = _read_fen(chess.STARTING_FEN if is_usual_start else without_fen_label(fen))
        for number, typed in enumerate("".join(moves).split(), 1):
            move = self.read_move(board, typed)
            if move is None:
                raise TutorError(f"Move {number} of the position, {quoted(typed)}, is not legal.")
            board = self.play(board, move)
        return board

    def is_first_players_turn(self, state: _ChessState) -> bool:
        return state.turn == chess.WHITE

    def moves(self, state: _ChessState) -> Sequence[chess.Move]:
        """Return the legal moves with captures first, from that of the largest piece.

        Without that order, a search of three plies can take many seconds.
        """
        if self._is_drawn(state):
            return []

        def victim_rank(move: chess.Move) -> int:
            return state.piece_type_at(move.to_square) or 0

        return sorted(state.legal_moves, key=victim_rank, reverse=True)

    def play(self, state: _ChessState, move: chess.Move) -> _ChessState:
        after = state.copy(stack=False)
        after.push(move)
        if after.halfmove_clock:
            after.history = *state.history, _repetition_key(state)
        return after

    def _is_drawn(self, state: _ChessState) -> bool:
        """Return whether it is a draw by lack of material, seventy-five moves or repetition."""
        is_automatic_draw = state.is_insufficient_material() or state.is_seventyfive_moves()
        return is_automatic_draw or bool(self.unclaimed_draw(state))

    def unclaimed_draw(self, state: _ChessState) -> str:
        is_third_time = len(state.history) >= 8 and state.history.count(_repetition_key(state)) >= 2
        return "threefold repetition" if is_third_time else ""

    def key(self, state: _ChessState, plies_left: int | None) -> Hashable:
        """Return the position, with as much of its past as could still lead to a draw."""
        horizon = _MAX_HALFMOVE_CLOCK if plies_left is None else plies_left
        min_count = 1 if horizon >= _PLIES_TO_REPEAT_TWICE else 2
        counts = ((past, state.history.count(past)) for past in state.history)
        repeatable = frozenset((past, count) for past, count in counts if count >= min_count)
        clock = max(0, state.halfmove_clock + horizon + 1 - _MAX_HALFMOVE_CLOCK)
        return _repetition_key(state), repeatable, clock

    def is_capture(self, state: _ChessState, move: chess.Move) -> bool:
        return state.is_capture(move)

    def capture_rank(self, state: _ChessState, move: chess.Move) -> int:
        """Rank a capture by the material gained after a recapture, and then by the piece taken."""
        victim = state.piece_type_at(move.to_square) or chess.PAWN  # en passant, if it is empty
        attacker = state.piece_type_at(move.from_square)
        gain = _PIECE_VALUES[victim]
        if attacker in _PIECE_VALUES and state.is_attacked_by(not state.turn, move.to_square):
            gain -= _PIECE_VALUES[attacker]
        return gain + victim

    def is_forced(self, state: _ChessState) -> bool:
        return state.is_check()

    def result(self, state: _ChessState) -> int | None:
        if any(state.generate_legal_moves()):
            return 0 if self._is_drawn(state) else None
        if not state.is_check():
            return 0  # stalemate
        return -1 if state.turn == chess.WHITE else 1

    def terms(self, state: _ChessState) -> dict[str, int]:
        """Score White's lead in material, placement and king safety, in hundredths of a pawn."""
        material = placement = safety = 0
        for colour, sign in ((chess.WHITE, 1), (chess.BLACK, -1)):
            pieces = state.occupied_co[colour]
            for piece, value in _PIECE_VALUES.items():
                material += sign * value * state.pieces_mask(piece, colour).bit_count()
            pawns_and_minors = pieces & (state.pawns | state.knights | state.bishops)
            developed_minors = pawns_and_minors & ~state.pawns & ~chess.BB_BACKRANKS
            placement += sign * 10 * (pawns_and_minors & _MIDDLE_SQUARES).bit_count()
            placement += sign * 10 * (pawns_and_minors & chess.BB_CENTER).bit_count()
            placement += sign * 10 * developed_minors.bit_count()
            king = pieces & state.kings
            pawn_shield = chess.BB_KING_ATTACKS[chess.msb(king)] & pieces & state.pawns
            safety += sign * 5 * pawn_shield.bit_count()
            if king & ~_MIDDLE_FILES:
                safety += sign * 20
        return {"material": material, "placement": placement, "king safety": safety}

    def label(self, state: _ChessState, move: chess.Move) -> str:
        return state.copy(stack=False).san(move)  # `san` plays the move, and threads share `state`

    def describe_ending(self, state: _ChessState, move: chess.Move) -> str:
        after = self.play(state, move)
        if after.is_checkmate():
            return "gives mate"
        return "gives stalemate" if after.is_stalemate() else "draws the game"

    def describe_move(self, state: _ChessState, move: chess.Move) -> str:
        after = self.play(state, move)
        piece = state.piece_type_at(move.from_square)
        destination = chess.BB_SQUARES[move.to_square]
        if move.promotion:
            return f"makes a {chess.piece_name(move.promotion)}"
        if after.is_check():
            return "gives check"
        if state.is_check():
            return "gets out of check"
        if state.is_castling(move):
            return "castles"
        if victim := _greater_piece_attacked(state, after, move):
            return f"attacks {'the' if victim.is_unique else 'a'} {victim.name}"
        leaves_home = chess.square_rank(move.from_square) == (0 if state.turn == chess.WHITE else 7)
        if piece in (chess.KNIGHT, chess.BISHOP) and leaves_home:
            return f"develops a {_PIECES[piece].name}"
        return "goes to the centre" if destination & chess.BB_CENTER else ""

    def with_turn_passed(self, state: _ChessState) -> _ChessState | None:
        return None if state.is_check() else self.play(state, chess.Move.null())

    def captured_pieces(self, state: _ChessState, move: chess.Move) -> Sequence[Piece]:
        if not state.is_capture(move):
            return ()
        victim = state.piece_type_at(move.to_square) or chess.PAWN  # en passant, if it is empty
        return (_PIECES[victim],)

    def capturer(self, state: _ChessState, move: chess.Move) -> str:
        piece = state.piece_type_at(move.from_square)
        assert piece
        return "a pawn" if piece == chess.PAWN else f"the {chess.piece_name(piece)}"

    def is_promotion(self, state: _ChessState, move: chess.Move) -> bool:
        return move.promotion is not None

    def read_record(self, text: str, notes: list[str]) -> GameRecord:
        """Read one game in PGN, or a list of moves."""
        if not text.strip():
            return GameRecord([])
        from tutor.games.pgn import read_pgn  # chess.pgn is slow to import

        return read_pgn(text, notes)

    def read_move(self, state: _ChessState, typed: str) -> chess.Move | None:
        """Return the move that python-chess reads, trying other cases only if it is malformed.

        Raises TutorError if it is ambiguous, or confuses a bishop's B with the file b.
        """
        typed = typed.translate(_FIGURINES_TO_LETTERS).rstrip("!?").replace("–", "-")
        if re.fullmatch(r"b[a-h][1-8][+#]?", typed):  # no pawn's move is written so
            typed = typed.capitalize()
        spellings = {typed}
        if not chess.SAN_REGEX.match(typed):
            spellings |= {typed.capitalize(), typed.lower(), typed.upper()}
        matches = {move for spelling in spellings if (move := _parse_move(state, spelling))}
        if len(matches) > 1:
            raise ambiguous_move_error(typed, [self.label(state, move) for move in matches])
        if matches:
            return matches.pop()
        if intended := _parse_move(state, typed[:1].swapcase() + typed[1:]):
            raise TutorError(
                f"{quoted(typed)} is not a legal move here: B is a bishop, and b a pawn's file. "
                f"Did you mean {self.label(state, intended)}?"
            )
        return None

    def board(self, state: _ChessState, last_move: chess.Move | None) -> Board:
        return Board(
            BoardStyle.CHESS,
            rows=[line.split() for line in str(state).split("\n")],
            marked=[_cell_of(last_move.to_square)] if last_move else [],
            row_names="87654321",
            column_names="abcdefgh",
            pieces=_PIECE_LETTERS,
        )

    def evaluation_input(self, state: _ChessState) -> object:
        return state.copy(stack=False)

    def cells(self, state: _ChessState, move: chess.Move) -> Sequence[Cell]:
        """Return the move's two squares. A promotion to anything but a queen must be typed."""
        if move.promotion not in (None, chess.QUEEN):
            return []
        return [_cell_of(move.from_square), _cell_of(move.to_square)]

    def position_text(self, rows: Rows, is_first_players_turn: bool) -> str:
        """Return the rows as a FEN, in which a king and a rook that stand at home may castle."""
        ranks = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(map("".join, rows)))
        turn = "w" if is_first_players_turn else "b"
        return chess.Board(f"{ranks} {turn} KQkq").fen()


RULES = Chess
