"""English draughts. Squares are 1 to 32 from Black's side, and each set of pieces is 32 bits.

In the code a square counts from 0, so that it is the index of its bit.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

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
from tutor.games.record_tokens import (
    RecordTokenKind,
    ambiguous_move_error,
    tokenize_record,
    without_fen_label,
)
from tutor.system.errors import TutorError
from tutor.system.text import quoted


class CheckersState(NamedTuple):
    """The squares that each side's pieces and all the kings stand on, as bits, and the turn."""

    black: int
    white: int
    kings: int
    is_blacks_turn: bool
    idle_plies: int = 0  # since the last capture or move of a man


# The squares that a piece stands on in turn, and the bits of the pieces that it captures.
CheckersMove = tuple[tuple[int, ...], int]

_MAN = Piece("man", "men", 100)
_KING = Piece("king", "kings", 150)
_STARTING_FEN = "B:W21-32:B1-12"
_ENGLISH_DRAUGHTS = "21"  # in PDN's GameType tag
_DRAWN_AFTER_IDLE_PLIES = 80  # forty moves each
_CELL_OF_SQUARE = [(square // 4, square % 4 * 2 + 1 - square // 4 % 2) for square in range(32)]
_SQUARE_OF_CELL = {cell: square for square, cell in enumerate(_CELL_OF_SQUARE)}
_CELL_NAMES = {cell: str(square + 1) for cell, square in _SQUARE_OF_CELL.items()}
_ROW_BITS = [0xF << (4 * row) for row in range(8)]
_CROWNING_ROW = {True: _ROW_BITS[7], False: _ROW_BITS[0]}  # by whether the man is Black's


def _diagonals_table(row_steps: tuple[int, ...]) -> list[list[tuple[int, int | None]]]:
    """Return, for each square, its diagonal neighbours in these directions (1 is down).

    Each comes with the square beyond it, where a jump would land, or None at the board's edge.
    """
    directions = [(dy, dx) for dy in row_steps for dx in (-1, 1)]
    return [
        [
            (_SQUARE_OF_CELL[y + dy, x + dx], _SQUARE_OF_CELL.get((y + 2 * dy, x + 2 * dx)))
            for dy, dx in directions
            if (y + dy, x + dx) in _SQUARE_OF_CELL
        ]
        for y, x in _CELL_OF_SQUARE
    ]


# A man's diagonals are by whether it is Black's.
_MAN_DIAGONALS = {True: _diagonals_table((1,)), False: _diagonals_table((-1,))}
_KING_DIAGONALS = _diagonals_table((-1, 1))


def _squares_in(pieces: int) -> Iterator[int]:
    """Yield the squares whose bits are set, from the lowest."""
    while pieces:
        yield (pieces & -pieces).bit_length() - 1
        pieces &= pieces - 1


def _legal_moves(state: CheckersState) -> list[CheckersMove]:
    """Return the captures if there are any, or else the plain moves. Draws are not considered."""
    black, white, kings, is_blacks_turn, _ = state
    movers = black if is_blacks_turn else white
    enemies = white if is_blacks_turn else black
    steps: list[CheckersMove] = []
    jumps: list[CheckersMove] = []

    def add_jumps(route: tuple[int, ...], captured: int) -> None:
        """Add every complete chain of jumps that continues this route to `jumps`.

        A man stops on the far row, since it has no way forwards from there.
        """
        jumps_before = len(jumps)
        for over, landing in diagonals[route[-1]]:
            if (
                landing is not None
                and (enemies ^ captured) >> over & 1
                and not occupied >> landing & 1
            ):
                add_jumps((*route, landing), captured | (1 << over))
        if captured and len(jumps) == jumps_before:
            jumps.append((route, captured))

    for square in _squares_in(movers):
        diagonals = _KING_DIAGONALS if kings >> square & 1 else _MAN_DIAGONALS[is_blacks_turn]
        occupied = (movers | enemies) ^ (1 << square)
        add_jumps((square,), 0)
        steps += [((square, to), 0) for to, _ in diagonals[square] if not occupied >> to & 1]
    return jumps or steps


def _read_fen(position: str) -> CheckersState:
    """Read a position such as `B:W21,22,K30:B1-4`. Raises TutorError if it is not one."""
    text = "".join(without_fen_label(position).upper().split()).replace("–", "-").removesuffix(".")
    turn, *sides = re.sub(r":[HF]\d+", "", text).split(":")  # H and F are counts of moves
    if turn not in ("B", "W") or sorted(side[:1] for side in sides) != ["B", "W"]:
        problem = "give who moves and each side's squares, as in B:W21,22,K30:B1,2"
        raise _fen_error(position, problem)
    black, white, kings = _read_pieces(position, sides)
    on_far_rows = (black & _CROWNING_ROW[True]) | (white & _CROWNING_ROW[False])
    if uncrowned := on_far_rows & ~kings:
        square = uncrowned.bit_length()
        raise _fen_error(position, f"a man on {square} would have been crowned, so write K{square}")
    last_movers_pieces = white if turn == "B" else black
    if not last_movers_pieces:
        raise _fen_error(position, "the side that has just moved has no pieces")
    return CheckersState(black, white, kings, is_blacks_turn=turn == "B")


def _read_pieces(position: str, sides: list[str]) -> tuple[int, int, int]:
    """Return the bits of Black's pieces, White's and the kings, from lists such as `W21,K30`.

    Raises TutorError, quoting `position`, if a square does not exist or is given twice.
    """
    pieces = {"B": 0, "W": 0}
    kings = 0
    for side in sides:
        for item in filter(None, side[1:].split(",")):
            match = re.fullmatch(r"(K?)([0-9]{1,2})(?:-([0-9]{1,2}))?", item)
            first = int(match[2]) if match else 0
            last = int(match[3]) if match and match[3] else first
            if not 1 <= first <= last <= 32:
                raise _fen_error(position, f"{quoted(item)} is not a square from 1 to 32")
            bits = (1 << last) - (1 << (first - 1))
            if repeated := bits & (pieces["B"] | pieces["W"]):
                raise _fen_error(position, f"square {repeated.bit_length()} is given twice")
            pieces[side[0]] |= bits
            if item.startswith("K"):
                kings |= bits
    return pieces["B"], pieces["W"], kings


def _fen_error(position: str, problem: str) -> TutorError:
    """Return the error that says why a position cannot be read."""
    return TutorError(f"{quoted(position)} is not a position: {problem}.")


def _fen_squares(rows: Rows, letter: str) -> str:
    """Return a FEN's list of the squares, such as `21,K30`, that hold the pieces `b` or `w`."""
    return ",".join(
        f"K{name}" if rows[y][x].isupper() else name
        for (y, x), name in _CELL_NAMES.items()
        if rows[y][x].lower() == letter
    )


class Checkers(GameRules[CheckersState, CheckersMove]):
    rules = "Capturing is forced. Type a move as 11-15, or a capture as 22x15, then Enter."
    players = ("Black", "White")
    win = 10_000
    depth = 5
    playouts = 500
    unit = ScoreUnit(_MAN.name, _MAN.plural, _MAN.value)
    has_captures = True
    palette = f"{EMPTY}bwBW"

    def start(self, position: str, notes: list[str]) -> CheckersState:
        return _read_fen(position or _STARTING_FEN)

    def is_first_players_turn(self, state: CheckersState) -> bool:
        return state.is_blacks_turn

    def moves(self, state: CheckersState) -> Sequence[CheckersMove]:
        return [] if state.idle_plies >= _DRAWN_AFTER_IDLE_PLIES else _legal_moves(state)

    def play(self, state: CheckersState, move: CheckersMove) -> CheckersState:
        black, white, kings, is_blacks_turn, idle_plies = state
        route, captured = move
        start = 1 << route[0]
        end = 1 << route[-1]
        idle_plies = idle_plies + 1 if kings & start and not captured else 0
        king_at_end = end if kings & start else end & _CROWNING_ROW[is_blacks_turn]
        kings = (kings & ~(start | captured)) | king_at_end
        if is_blacks_turn:
            return CheckersState((black ^ start) | end, white ^ captured, kings, False, idle_plies)
        return CheckersState(black ^ captured, (white ^ start) | end, kings, True, idle_plies)

    def result(self, state: CheckersState) -> int | None:
        """Return a loss for a player who cannot move, a draw after forty idle moves, or None."""
        black, white, kings, is_blacks_turn, idle_plies = state
        # Finding one plain move is much quicker than listing the legal moves, and usually enough.
        for square in _squares_in(black if is_blacks_turn else white):
            diagonals = _KING_DIAGONALS if kings >> square & 1 else _MAN_DIAGONALS[is_blacks_turn]
            if any(not (black | white) >> to & 1 for to, _ in diagonals[square]):
                break
        else:
            if not _legal_moves(state):
                return -1 if is_blacks_turn else 1
        return 0 if idle_plies >= _DRAWN_AFTER_IDLE_PLIES else None

    def unclaimed_draw(self, state: CheckersState) -> str:
        return "the forty-move rule" if self.result(state) == 0 else ""

    def terms(self, state: CheckersState) -> dict[str, int]:
        """Score Black's lead: 100 for a man, 150 for a king, and 2 for each row a man has gone."""
        black, white, kings, _, _ = state
        black_men = black & ~kings
        white_men = white & ~kings
        advance = sum(
            row * (black_men & squares).bit_count() - (7 - row) * (white_men & squares).bit_count()
            for row, squares in enumerate(_ROW_BITS)
        )
        return {
            "men": _MAN.value * (black_men.bit_count() - white_men.bit_count()),
            "kings": _KING.value * ((black & kings).bit_count() - (white & kings).bit_count()),
            "advance": 2 * advance,
        }

    def key(self, state: CheckersState, plies_left: int | None) -> Hashable:
        """Return the state, without its count of idle plies if the search cannot reach a draw."""
        may_draw = plies_left is None or state.idle_plies + plies_left >= _DRAWN_AFTER_IDLE_PLIES
        return state if may_draw else state[:-1]

    def is_capture(self, state: CheckersState, move: CheckersMove) -> bool:
        _, captured = move
        return bool(captured)

    def is_forced(self, state: CheckersState) -> bool:
        return any(captured for _, captured in self.moves(state))

    def describe_ending(self, state: CheckersState, move: CheckersMove) -> str:
        after = self.play(state, move)
        if not (after.black and after.white):
            return "takes all that is left"
        return "leaves no move to make" if self.result(after) else "draws by the forty-move rule"

    def describe_move(self, state: CheckersState, move: CheckersMove) -> str:
        if self.is_promotion(state, move):
            return "crowns a man"
        return "forces a capture" if self.is_forced(self.play(state, move)) else ""

    def captured_pieces(self, state: CheckersState, move: CheckersMove) -> Sequence[Piece]:
        _, captured = move
        return [_KING if state.kings >> square & 1 else _MAN for square in _squares_in(captured)]

    def is_promotion(self, state: CheckersState, move: CheckersMove) -> bool:
        route, _ = move
        is_man = not state.kings >> route[0] & 1
        return is_man and bool(_CROWNING_ROW[state.is_blacks_turn] >> route[-1] & 1)

    def label(self, state: CheckersState, move: CheckersMove) -> str:
        route, captured = move
        separator = "x" if captured else "-"
        return separator.join(str(square + 1) for square in route)

    def read_record(self, text: str, notes: list[str]) -> GameRecord:
        """Read one game in PDN, or a list of moves. A move may have spaces in it: `11 - 15`."""
        tags, movetext = tokenize_record(re.sub(r"(?<=\d) *([-–x×]) *(?=\d)", r"\1", text), notes)
        game_type = tags.get("GameType", _ENGLISH_DRAUGHTS).partition(",")[0].strip()
        if game_type.isdecimal() and game_type != _ENGLISH_DRAUGHTS:
            raise TutorError(
                f"The GameType tag says {game_type}, but only English draughts, which is "
                f"{_ENGLISH_DRAUGHTS}, can be played."
            )
        moves = []
        variation_depth = 0
        for token in movetext:
            if token.kind is RecordTokenKind.OPEN:
                variation_depth += 1
            elif token.kind is RecordTokenKind.CLOSE:
                variation_depth -= 1
            elif variation_depth == 0:
                moves.append(token.text)
        return GameRecord(moves, tags.get("FEN", ""))

    def read_move(self, state: CheckersState, typed: str) -> CheckersMove | None:
        """Return the legal move that the text means. A chain of jumps may be given by its ends.

        Raises TutorError if several chains have those ends, or if a capture is forced instead.
        """
        numbers = re.split("[-–xX×:]", typed.rstrip("!?*"))
        if len(numbers) < 2 or not all(re.fullmatch("[0-9]{1,2}", number) for number in numbers):
            return None
        legal_moves = _legal_moves(state)
        matches = _moves_along(tuple(int(number) - 1 for number in numbers), legal_moves)
        if len(matches) > 1:
            raise ambiguous_move_error(typed, [self.label(state, move) for move in matches])
        if matches:
            return matches[0]
        if legal_moves and self.is_capture(state, legal_moves[0]):
            captures = " or ".join(self.label(state, move) for move in legal_moves)
            raise TutorError(f"{quoted(typed)} cannot be played: {captures} is forced.")
        return None

    def board(self, state: CheckersState, last_move: CheckersMove | None) -> Board:
        rows = [[EMPTY] * 8 for _ in range(8)]
        for letter, pieces in (("b", state.black), ("w", state.white)):
            for square in _squares_in(pieces):
                y, x = _CELL_OF_SQUARE[square]
                rows[y][x] = letter.upper() if state.kings >> square & 1 else letter
        destination = self.cells(state, last_move)[-1:] if last_move else []
        return Board(
            BoardStyle.CHECKERS, rows, destination, cell_names=_CELL_NAMES, pieces=("bB", "wW")
        )

    def cells(self, state: CheckersState, move: CheckersMove) -> Sequence[Cell]:
        route, _ = move
        return [_CELL_OF_SQUARE[square] for square in route]

    def put(self, rows: list[list[str]], cell: Cell, piece: str) -> None:
        if cell not in _SQUARE_OF_CELL:
            raise TutorError("Pieces stand only on the dark squares.")
        super().put(rows, cell, piece)

    def position_text(self, rows: Rows, is_first_players_turn: bool) -> str:
        turn = "B" if is_first_players_turn else "W"
        return f"{turn}:W{_fen_squares(rows, 'w')}:B{_fen_squares(rows, 'b')}"


def _moves_along(squares: tuple[int, ...], moves: list[CheckersMove]) -> list[CheckersMove]:
    """Return the moves whose route is these squares, or failing that has them as its two ends."""
    exact = [(route, captured) for route, captured in moves if route == squares]
    by_ends = [(route, captured) for route, captured in moves if (route[0], route[-1]) == squares]
    return exact or by_ends


RULES = Checkers
