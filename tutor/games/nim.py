"""Nim: take sticks from one heap. The position says how many at most, and if the last one loses."""

import re
from collections.abc import Sequence
from functools import reduce
from operator import xor

from tutor.games.game import EMPTY, Board, BoardStyle, Cell, GameRecord, GameRules, Rows
from tutor.system.errors import TutorError
from tutor.system.text import counted, quoted

NimState = tuple[tuple[int, ...], bool]  # the heaps' sizes, and whether the first player is to move
NimMove = tuple[int, int]  # the index of a heap, and how many sticks to take

_HEAP_NAMES = "ABCDEFGH"
_STICK = "|"
_USUAL_HEAPS = "3 4 5"
_MAX_STICKS = 190  # in all: each may be a ply, and a ply takes 1 off a quick win's 200
_MAX_STICKS_WITHOUT_TABLE = 14
_EDITOR_MIN_HEAPS = 5
_EDITOR_MIN_WIDTH = 21

# The clauses that a position may have besides its heaps.
_LIMIT_CLAUSE = (
    r"\b(?:take +(?:at most|up to|1 *(?:to|-))|take|at most|up to|max|limit)[ =:]*([0-9]{1,3})\b"
)
_ENDING_CLAUSE = r"\b(?:last[ -](?:stick[ -]|one[ -])?(loses|wins)|mis[eè]re)\b"
_MOVER_CLAUSE = r"\bplayer ([12]) to move\b"
_FILLER_WORDS = r"(?i)\b(?:sticks?|match(?:es)?|stones?|heaps?|piles?|of|and)\b"


def _take_clause(pattern: str, text: str) -> tuple[re.Match[str] | None, str]:
    """Return the first match of a clause in the text, if any, and the text without it."""
    match = re.search(pattern, text, re.I)
    return match, text.replace(match[0], " ", 1) if match else text


def _read_heaps(text: str, position: str) -> tuple[int, ...]:
    """Return the heaps' sizes from what is left of `position` once its clauses are taken out.

    Raises TutorError if anything else is left, or if there are too many heaps or sticks.
    """
    text = re.sub(_FILLER_WORDS, " ", text)
    items = re.findall(r"[^\s,;\[\]()]+", text if text.strip(" ,;") else _USUAL_HEAPS)
    heaps = tuple(int(item) for item in items if re.fullmatch("[0-9]{1,9}", item))
    are_all_numbers = len(heaps) == len(items)
    if not (are_all_numbers and 0 < len(heaps) <= len(_HEAP_NAMES) and sum(heaps) <= _MAX_STICKS):
        raise TutorError(
            f"{quoted(position)} is not a position. Give up to {len(_HEAP_NAMES)} heaps, of "
            f'{_MAX_STICKS} sticks in all: "3 4 5", or "21, take at most 3, last stick loses".'
        )
    return heaps


class Nim(GameRules[NimState, NimMove]):
    players = ("Player 1", "Player 2")
    win = 200
    longest = _MAX_STICKS
    verb = "take"
    palette = EMPTY + _STICK

    def start(self, position: str, notes: list[str]) -> NimState:
        """Read a position such as `21, take at most 3, last stick loses`, and adopt its rules."""
        limit, rest = _take_clause(_LIMIT_CLAUSE, position)
        ending, rest = _take_clause(_ENDING_CLAUSE, rest)
        mover, rest = _take_clause(_MOVER_CLAUSE, rest)
        if limit and re.match(r"(?:[\s,;]|or|and)*[0-9]", position[limit.end() :]):
            raise TutorError(
                f"In {quoted(position)}, more numbers follow the limit. The heaps come first, and "
                'a limit allows any number up to it: "21, take at most 3".'
            )
        heaps = _read_heaps(rest, position)
        self._set_variant(
            take_limit=int(limit[1]) if limit else None,
            last_stick_wins=not ending or (ending[1] or "").lower() == "wins",
        )
        self.needs_a_table = sum(heaps) > _MAX_STICKS_WITHOUT_TABLE
        is_first_players_turn = not mover or mover[1] == "1"
        return heaps, is_first_players_turn

    def _set_variant(self, take_limit: int | None, last_stick_wins: bool) -> None:
        """Adopt these rules, and describe them in the title and the instructions."""
        if take_limit == 0:
            raise TutorError("A player must be allowed to take at least 1 stick.")
        self._max_take = take_limit or _MAX_STICKS
        self._last_stick_wins = last_stick_wins
        self._variant_clauses = []
        sentences = [f"The last stick {'wins' if last_stick_wins else 'loses'}."]
        if take_limit:
            self._variant_clauses.append(f"take at most {take_limit}")
            sentences.append(f"Take at most {take_limit}.")
        if not last_stick_wins:
            self._variant_clauses.append("last stick loses")
        self.title = ", ".join(["Nim", *self._variant_clauses])
        self.rules = " ".join([*sentences, "A1 takes 1 stick from heap A."])

    def is_first_players_turn(self, state: NimState) -> bool:
        return state[1]

    def moves(self, state: NimState) -> Sequence[NimMove]:
        heaps, _ = state
        return [
            (heap, count)
            for heap, size in enumerate(heaps)
            for count in range(min(size, self._max_take), 0, -1)
        ]

    def play(self, state: NimState, move: NimMove) -> NimState:
        heaps, is_first_players_turn = state
        heap, count = move
        return (*heaps[:heap], heaps[heap] - count, *heaps[heap + 1 :]), not is_first_players_turn

    def result(self, state: NimState) -> int | None:
        heaps, is_first_players_turn = state
        if any(heaps):
            return None
        # The player who is not to move took the last stick.
        return -1 if is_first_players_turn == self._last_stick_wins else 1

    def terms(self, state: NimState) -> dict[str, int]:
        """Return 1 or -1 for who is ahead by the XOR of the heaps, under a name that says why.

        By Bouton's theorem this is never wrong. Under a limit of k sticks a move, each heap counts
        modulo k + 1.
        """
        heaps, is_first_players_turn = state
        residues = [size % (self._max_take + 1) for size in heaps]
        nim_sum = reduce(xor, residues)
        is_reversed = not self._last_stick_wins and max(residues) < 2
        mover_is_ahead = bool(nim_sum) != is_reversed
        first_is_ahead = mover_is_ahead == is_first_players_turn
        leader = self.players[0 if first_is_ahead else 1]
        reason = f"the XOR is {nim_sum}, good for {leader}"
        if max(heaps) > self._max_take:
            reason = f"with heaps mod {self._max_take + 1} {reason}"
        return {reason: 1 if first_is_ahead else -1}

    def label(self, state: NimState, move: NimMove) -> str:
        heap, count = move
        return f"{_HEAP_NAMES[heap]}{count}"

    def move_in_words(self, state: NimState, move: NimMove) -> str:
        heap, count = move
        return f"{count} from {_HEAP_NAMES[heap]}"

    def move_as_subject(self, state: NimState, move: NimMove) -> str:
        return f"taking {self.move_in_words(state, move)}"

    def describe_ending(self, state: NimState, move: NimMove) -> str:
        return "takes the last stick"

    def describe_move(self, state: NimState, move: NimMove) -> str:
        """Return the heaps that a move leaves, with their XOR where that alone decides the game."""
        heaps = [size for size in self.play(state, move)[0] if size]
        if len(heaps) == 1:
            return f"leaves {counted(heaps[0], 'stick')}"
        text = f"leaves {' '.join(map(str, heaps))}"
        is_decided_by_xor = max(heaps) <= self._max_take and (
            self._last_stick_wins or max(heaps) > 1
        )
        return f"{text} (XOR {reduce(xor, heaps)})" if is_decided_by_xor else text

    def read_record(self, text: str, notes: list[str]) -> GameRecord:
        unnumbered = re.sub(r"\b\d+\.+(?=\s*[A-Za-z])", " ", text)
        return GameRecord(re.findall(r"[^\s,;]+", unnumbered))

    def read_move(self, state: NimState, typed: str) -> NimMove | None:
        """Return the legal move written as `B3` or `2:3`, or as `3` if there is only one heap."""
        heaps, _ = state
        if typed.startswith("0:"):
            raise TutorError("Heaps are lettered from A, or numbered from 1, not from 0.")
        if len(heaps) == 1 and typed.isdecimal():
            typed = f"A{typed}"
        for move in self.moves(state):
            heap, count = move
            if typed.upper() in (self.label(state, move), f"{heap + 1}:{count}"):
                return move
        return None

    def board(self, state: NimState, last_move: NimMove | None) -> Board:
        """Return a row of sticks for each heap, with highlighted gaps for those just taken."""
        heaps, _ = state
        rows = [_STICK * size for size in heaps]
        gaps = []
        if last_move:
            heap, count = last_move
            rows[heap] += EMPTY * count
            gaps = [(heap, heaps[heap] + offset) for offset in range(count)]
        return Board(
            BoardStyle.HEAPS, rows, gaps, row_names=_HEAP_NAMES[: len(rows)], pieces=("", "")
        )

    def evaluation_input(self, state: NimState) -> object:
        heaps, _ = state
        return list(heaps)

    def cells(self, state: NimState, move: NimMove) -> Sequence[Cell]:
        """Return the leftmost stick that the move takes. All those to its right go with it."""
        heaps, _ = state
        heap, count = move
        return [(heap, heaps[heap] - count)]

    def editable_rows(self, state: NimState) -> list[list[str]]:
        """Return the heaps as rows, with spare rows and cells in which to add sticks."""
        heaps, _ = state
        sizes = [*heaps] + [0] * (_EDITOR_MIN_HEAPS - len(heaps))
        width = max(*sizes, _EDITOR_MIN_WIDTH)
        return [list((_STICK * size).ljust(width, EMPTY)) for size in sizes]

    def put(self, rows: list[list[str]], cell: Cell, piece: str) -> None:
        """Resize a heap so that it ends with a stick on this cell, or just before an empty one."""
        heap, column = cell
        size = column + 1 if piece == _STICK else column
        rows[heap][:] = (_STICK * size).ljust(len(rows[heap]), EMPTY)

    def position_text(self, rows: Rows, is_first_players_turn: bool) -> str:
        sizes = " ".join(str(row.count(_STICK)) for row in rows)
        clauses = [re.sub("( 0)+$", "", sizes), *self._variant_clauses]
        if not is_first_players_turn:
            clauses.append("Player 2 to move")
        return ", ".join(clauses)


RULES = Nim
