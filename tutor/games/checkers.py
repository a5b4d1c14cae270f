"""English draughts. Squares are 1 to 32 from Black's side, and each set of pieces is 32 bits."""

import re
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from tutor.games.game import EMPTY, Board, Cell, Game, Look, Record, Rows
from tutor.games.records import Kind, ambiguous, tokenize, without_label
from tutor.system.errors import TutorError
from tutor.system.text import quoted


class State(NamedTuple):
    black: int
    white: int
    kings: int
    is_black: bool
    idle: int = 0  # plies since the last capture or man's move


Move = tuple[tuple[int, ...], int]  # the squares that a piece stands on in turn, and what it takes

_START = "B:W21-32:B1-12"
_ENGLISH_DRAUGHTS = "21"  # in PDN's GameType tag
_MOST_IDLE = 80  # forty moves each
_CELLS = [(at // 4, at % 4 * 2 + 1 - at // 4 % 2) for at in range(32)]
_SQUARES = {cell: at for at, cell in enumerate(_CELLS)}
_NAMES = {cell: str(at + 1) for cell, at in _SQUARES.items()}
_ROWS = [0xF << 4 * row for row in range(8)]
_CROWNING = {True: _ROWS[7], False: _ROWS[0]}  # by whether it is Black's man


def _neighbours(downs: tuple[int, ...]) -> list[list[tuple[int, int | None]]]:
    """For each square, the next one on each diagonal, and the one beyond it."""
    ways = [(down, across) for down in downs for across in (-1, 1)]
    return [
        [
            (_SQUARES[y + dy, x + dx], _SQUARES.get((y + 2 * dy, x + 2 * dx)))
            for dy, dx in ways
            if (y + dy, x + dx) in _SQUARES
        ]
        for y, x in _CELLS
    ]


_FORWARDS = {True: _neighbours((1,)), False: _neighbours((-1,))}
_EVERY_WAY = _neighbours((-1, 1))


def _squares(pieces: int) -> Iterator[int]:
    while pieces:
        yield (pieces & -pieces).bit_length() - 1
        pieces &= pieces - 1


def _legal_moves(state: State) -> list[Move]:
    black, white, kings, is_black, _ = state
    own, other = (black, white) if is_black else (white, black)
    steps: list[Move] = []
    jumps: list[Move] = []

    def jump_on(route: tuple[int, ...], taken: int) -> None:
        """A man stops on the far row, for it has no way forwards from there."""
        found = len(jumps)
        for over, landing in ways[route[-1]]:
            if landing is not None and (other ^ taken) >> over & 1 and not full >> landing & 1:
                jump_on((*route, landing), taken | 1 << over)
        if taken and len(jumps) == found:
            jumps.append((route, taken))

    for square in _squares(own):
        ways = _EVERY_WAY if kings >> square & 1 else _FORWARDS[is_black]
        full = (own | other) ^ 1 << square
        jump_on((square,), 0)
        steps += [((square, to), 0) for to, _ in ways[square] if not full >> to & 1]
    return jumps or steps


def _read_fen(position: str) -> State:
    def refusal(problem: str) -> TutorError:
        return TutorError(f"{quoted(position)} is not a position: {problem}.")

    bare = "".join(without_label(position).upper().split()).replace("–", "-").removesuffix(".")
    turn, *sides = re.sub(r":[HF]\d+", "", bare).split(":")
    if turn not in ("B", "W") or sorted(side[:1] for side in sides) != ["B", "W"]:
        raise refusal("give who moves and each side's squares, as in B:W21,22,K30:B1,2")
    pieces, kings = {"B": 0, "W": 0}, 0
    for side in sides:
        for word in filter(None, side[1:].split(",")):
            found = re.fullmatch(r"(K?)([0-9]{1,2})(?:-([0-9]{1,2}))?", word)
            if not found or not 1 <= int(found[2]) <= int(found[3] or found[2]) <= 32:
                raise refusal(f"{quoted(word)} is not a square from 1 to 32")
            bits = (1 << int(found[3] or found[2])) - (1 << int(found[2]) - 1)
            if twice := bits & (pieces["B"] | pieces["W"]):
                raise refusal(f"square {twice.bit_length()} is given twice")
            pieces[side[0]] |= bits
            kings |= bits if found[1] else 0
    black, white = pieces["B"], pieces["W"]
    if uncrowned := (black & _CROWNING[True] | white & _CROWNING[False]) & ~kings:
        square = uncrowned.bit_length()
        raise refusal(f"a man on {square} would have been crowned, so write K{square}")
    if not (white if turn == "B" else black):
        raise refusal("the side that has just moved has no pieces")
    return State(black, white, kings, turn == "B")


class Checkers(Game[State, Move]):
    rules = "Capturing is forced. Type a move as 11-15, or a capture as 22x15."
    players = ("Black", "White")
    win = 10_000
    depth = 5
    playouts = 500
    has_captures = True
    palette = f"{EMPTY}bwBW"

    def start(self, position: str, notes: list[str]) -> State:
        return _read_fen(position or _START)

    def is_first_players_turn(self, state: State) -> bool:
        return state.is_black

    def moves(self, state: State) -> Sequence[Move]:
        return [] if state.idle >= _MOST_IDLE else _legal_moves(state)

    def play(self, state: State, move: Move) -> State:
        (black, white, kings, is_black, idle), (route, taken) = state, move
        start, end = 1 << route[0], 1 << route[-1]
        idle = idle + 1 if kings & start and not taken else 0
        crown = end if kings & start else end & _CROWNING[is_black]
        kings = kings & ~(start | taken) | crown
        if is_black:
            return State(black ^ start | end, white ^ taken, kings, False, idle)
        return State(black ^ taken, white ^ start | end, kings, True, idle)

    def result(self, state: State) -> int | None:
        """Whoever cannot move has lost."""
        black, white, kings, is_black, idle = state
        for square in _squares(black if is_black else white):
            ways = _EVERY_WAY if kings >> square & 1 else _FORWARDS[is_black]
            if any(not (black | white) >> to & 1 for to, _ in ways[square]):
                break
        else:
            if not _legal_moves(state):
                return -1 if is_black else 1
        return 0 if idle >= _MOST_IDLE else None

    def unclaimed_draw(self, state: State) -> str:
        return "the forty-move rule" if self.result(state) == 0 else ""

    def terms(self, state: State) -> dict[str, int]:
        """A man is 100, a king 150, and each row that a man has advanced is 2."""
        black, white, kings, _, _ = state
        black_men, white_men = black & ~kings, white & ~kings
        advance = sum(
            row * (black_men & squares).bit_count() - (7 - row) * (white_men & squares).bit_count()
            for row, squares in enumerate(_ROWS)
        )
        return {
            "men": 100 * (black_men.bit_count() - white_men.bit_count()),
            "kings": 150 * ((black & kings).bit_count() - (white & kings).bit_count()),
            "advance": 2 * advance,
        }

    def key(self, state: State, plies_left: int | None) -> Hashable:
        may_draw = plies_left is None or state.idle + plies_left >= _MOST_IDLE
        return state if may_draw else state[:4]

    def is_capture(self, state: State, move: Move) -> bool:
        return bool(move[1])

    def is_forced(self, state: State) -> bool:
        return any(taken for _, taken in self.moves(state))

    def label(self, state: State, move: Move) -> str:
        return ("x" if move[1] else "-").join(str(square + 1) for square in move[0])

    def read_record(self, text: str, notes: list[str]) -> Record:
        """Read one game in PDN, or a list of moves. A move may have spaces in it: `11 - 15`."""
        tags, movetext = tokenize(re.sub(r"(?<=\d) *([-–x×]) *(?=\d)", r"\1", text), notes)
        game_type = tags.get("GameType", _ENGLISH_DRAUGHTS).partition(",")[0].strip()
        if game_type.isdecimal() and game_type != _ENGLISH_DRAUGHTS:
            raise TutorError(
                f"The GameType tag says {game_type}, but only English draughts, which is "
                f"{_ENGLISH_DRAUGHTS}, can be played."
            )
        moves, depth = [], 0
        for token in movetext:
            if token.kind is Kind.OPEN:
                depth += 1
            elif token.kind is Kind.CLOSE:
                depth -= 1
            elif depth == 0:
                moves.append(token.text)
        return Record(moves, tags.get("FEN", ""))

    def read_move(self, state: State, typed: str) -> Move | None:
        """A chain of jumps may be given by its two ends, if only one chain has them."""
        words = re.split("[-–xX×:]", typed.rstrip("!?*"))
        if len(words) < 2 or not all(re.fullmatch("[0-9]{1,2}", word) for word in words):
            return None
        route, legal = tuple(int(word) - 1 for word in words), _legal_moves(state)
        found = [move for move in legal if move[0] == route]
        found = found or [move for move in legal if (move[0][0], move[0][-1]) == route]
        if found[1:]:
            raise ambiguous(typed, [self.label(state, move) for move in found])
        if not found and legal and legal[0][1]:
            captures = " or ".join(self.label(state, move) for move in legal)
            raise TutorError(f"{quoted(typed)} cannot be played: {captures} is forced.")
        return found[0] if found else None

    def board(self, state: State, last: Move | None) -> Board:
        rows = [[EMPTY] * 8 for _ in range(8)]
        for letter, pieces in (("b", state.black), ("w", state.white)):
            for square in _squares(pieces):
                y, x = _CELLS[square]
                rows[y][x] = letter.upper() if state.kings >> square & 1 else letter
        marked = [_CELLS[last[0][-1]]] if last else []
        return Board(Look.CHECKERS, rows, marked, cell_names=_NAMES, pieces=("bB", "wW"))

    def cells(self, state: State, move: Move) -> Sequence[Cell]:
        return [_CELLS[square] for square in move[0]]

    def put(self, rows: list[list[str]], cell: Cell, piece: str) -> None:
        if cell not in _SQUARES:
            raise TutorError("Pieces stand only on the dark squares.")
        super().put(rows, cell, piece)

    def spelled(self, rows: Rows, is_first_players_turn: bool) -> str:
        white, black = (
            ",".join(
                ("K" if rows[y][x].isupper() else "") + name
                for (y, x), name in _NAMES.items()
                if rows[y][x].lower() == letter
            )
            for letter in "wb"
        )
        return f"{'B' if is_first_players_turn else 'W'}:W{white}:B{black}"
