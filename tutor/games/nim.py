"""Nim: take sticks from one heap. The position says how many at most, and if the last one loses."""

import re
from collections.abc import Sequence
from functools import reduce
from operator import xor

from tutor.games.game import EMPTY, Board, Cell, Game, Look, Record, Rows
from tutor.system.errors import TutorError
from tutor.system.text import quoted

State = tuple[tuple[int, ...], bool]  # the heaps, and whether the first player is to move
Move = tuple[int, int]  # a heap, and how many to take

_HEAP_NAMES = "ABCDEFGH"
_STICK = "|"
_MOST_STICKS = 190  # in all: each may be a ply, and a ply takes 1 off a quick win's 200
_LARGEST_WITHOUT_A_TABLE = 14  # sticks
_LIMIT = (
    r"\b(?:take +(?:at most|up to|1 *(?:to|-))|take|at most|up to|max|limit)[ =:]*([0-9]{1,3})\b"
)
_ENDING = r"\b(?:last[ -](?:stick[ -]|one[ -])?(loses|wins)|mis[eè]re)\b"
_SECOND = r"\bplayer ([12]) to move\b"


class Nim(Game[State, Move]):
    players = ("Player 1", "Player 2")
    win = 200
    longest = _MOST_STICKS
    verb = "take"
    palette = EMPTY + _STICK

    def start(self, position: str, notes: list[str]) -> State:
        rest, said = position, []
        for pattern in (_LIMIT, _ENDING, _SECOND):
            said.append(found := re.search(pattern, rest, re.I))
            rest = rest.replace(found[0], " ", 1) if found else rest
        limit, ending, mover = said
        rest = re.sub(r"(?i)\b(?:sticks?|match(?:es)?|stones?|heaps?|piles?|of|and)\b", " ", rest)
        words = re.findall(r"[^\s,;\[\]()]+", rest if rest.strip(" ,;") else "3 4 5")
        heaps = tuple(int(word) for word in words if re.fullmatch("[0-9]{1,9}", word))
        if limit and re.match(r"(?:[\s,;]|or|and)*[0-9]", position[limit.end() :]):
            raise TutorError(
                f"In {quoted(position)}, more numbers follow the limit. The heaps come first, and "
                'a limit allows any number up to it: "21, take at most 3".'
            )
        if not 0 < len(heaps) == len(words) <= len(_HEAP_NAMES) or sum(heaps) > _MOST_STICKS:
            raise TutorError(
                f"{quoted(position)} is not a position. Give up to {len(_HEAP_NAMES)} heaps, of "
                f'{_MOST_STICKS} sticks in all: "3 4 5", or "21, take at most 3, last stick loses".'
            )
        self._most = int(limit[1]) if limit else _MOST_STICKS
        if not self._most:
            raise TutorError("A player must be allowed to take at least 1 stick.")
        self._last_wins = not ending or (ending[1] or "").lower() == "wins"
        self._variations = [f"take at most {self._most}"] if limit else []
        self._variations += [] if self._last_wins else ["last stick loses"]
        self.title = ", ".join(["Nim", *self._variations])
        self.needs_a_table = sum(heaps) > _LARGEST_WITHOUT_A_TABLE
        self.rules = (
            f"The last stick {'wins' if self._last_wins else 'loses'}. "
            + (f"Take at most {self._most}. " if limit else "")
            + "A1 takes 1 stick from heap A."
        )
        return heaps, not mover or mover[1] == "1"

    def is_first_players_turn(self, state: State) -> bool:
        return state[1]

    def moves(self, state: State) -> Sequence[Move]:
        return [
            (heap, take)
            for heap, size in enumerate(state[0])
            for take in range(min(size, self._most), 0, -1)
        ]

    def play(self, state: State, move: Move) -> State:
        (heaps, is_first), (heap, take) = state, move
        return (*heaps[:heap], heaps[heap] - take, *heaps[heap + 1 :]), not is_first

    def result(self, state: State) -> int | None:
        return None if any(state[0]) else -1 if state[1] == self._last_wins else 1

    def terms(self, state: State) -> dict[str, int]:
        """By Bouton's theorem this guess is never wrong about who is ahead. Under a limit, a heap
        counts as what is left of it after whole rounds of one more than the limit."""
        heaps, is_first = [size % (self._most + 1) for size in state[0]], state[1]
        nim_sum = reduce(xor, heaps)
        is_reversed = not self._last_wins and max(heaps) < 2
        mover_is_ahead = bool(nim_sum) != is_reversed
        first_is_ahead = mover_is_ahead == is_first
        leader = self.players[0 if first_is_ahead else 1]
        reason = f"the XOR is {nim_sum}, good for {leader}"
        if max(state[0]) > self._most:
            reason = f"with heaps mod {self._most + 1} {reason}"
        return {reason: 1 if first_is_ahead else -1}

    def label(self, state: State, move: Move) -> str:
        return f"{_HEAP_NAMES[move[0]]}{move[1]}"

    def spoken(self, state: State, move: Move) -> str:
        return f"{move[1]} from {_HEAP_NAMES[move[0]]}"

    def read_record(self, text: str, notes: list[str]) -> Record:
        unnumbered = re.sub(r"\b\d+\.+(?=\s*[A-Za-z])", " ", text)
        return Record(re.findall(r"[^\s,;]+", unnumbered))

    def read_move(self, state: State, typed: str) -> Move | None:
        if typed.startswith("0:"):
            raise TutorError("Heaps are lettered from A, or numbered from 1, not from 0.")
        if len(state[0]) == 1 and typed.isdecimal():
            typed = f"A{typed}"
        for move in self.moves(state):
            if typed.upper() in (self.label(state, move), f"{move[0] + 1}:{move[1]}"):
                return move
        return None

    def board(self, state: State, last: Move | None) -> Board:
        heaps, (heap, taken) = state[0], last or (0, 0)
        rows = [_STICK * size + EMPTY * taken * (row == heap) for row, size in enumerate(heaps)]
        marked = [(heap, heaps[heap] + stick) for stick in range(taken)]
        return Board(Look.HEAPS, rows, marked, _HEAP_NAMES[: len(rows)], pieces=("", ""))

    def for_evaluation(self, state: State) -> object:
        return list(state[0])

    def cells(self, state: State, move: Move) -> Sequence[Cell]:
        """A stick goes with all those to its right."""
        return [(move[0], state[0][move[0]] - move[1])]

    def to_set_up(self, state: State) -> list[list[str]]:
        sizes = [*state[0], 0, 0, 0, 0][: max(len(state[0]), 5)]
        return [list((_STICK * size).ljust(max(*sizes, 21), EMPTY)) for size in sizes]

    def put(self, rows: list[list[str]], cell: Cell, piece: str) -> None:
        size = cell[1] + (piece == _STICK)
        rows[cell[0]][:] = (_STICK * size).ljust(len(rows[cell[0]]), EMPTY)

    def spelled(self, rows: Rows, is_first_players_turn: bool) -> str:
        heaps = re.sub("( 0)+$", "", " ".join(str(row.count(_STICK)) for row in rows))
        mover = [] if is_first_players_turn else ["Player 2 to move"]
        return ", ".join([heaps, *self._variations, *mover])
