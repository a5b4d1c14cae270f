"""Nim: take any number of sticks from one heap. Whoever takes the last stick wins."""

import re
from collections.abc import Sequence
from functools import reduce
from operator import xor

from tutor.games.game import Board
from tutor.system.errors import TutorError
from tutor.system.text import quoted

State = tuple[tuple[int, ...], bool]  # the heaps, and whether the first player is to move
Move = tuple[int, int]  # a heap, and how many to take

_HEAP_NAMES = "ABCDEFGH"
_MOST_STICKS = 15


class Nim:
    rules = "Whoever takes the last stick wins. B2 takes 2 sticks from heap B."
    players = ("Player 1", "Player 2")
    pieces = ("", "")
    win = 200
    depth: int | None = None
    step_budget = 3_000_000

    def start(self, position: str, notes: list[str]) -> State:
        words = re.findall(r"[^\s,;\[\]()]+", position or "3 4 5")
        sizes = [str(size) for size in range(_MOST_STICKS + 1)]
        if not 0 < len(words) <= len(_HEAP_NAMES) or any(word not in sizes for word in words):
            raise TutorError(
                f"{quoted(position)} is not a position. Give up to {len(_HEAP_NAMES)} heaps of 0 "
                f'to {_MOST_STICKS} sticks, such as "3 4 5".'
            )
        return tuple(map(int, words)), True

    def is_first_players_turn(self, state: State) -> bool:
        return state[1]

    def moves(self, state: State) -> Sequence[Move]:
        return [(heap, take) for heap, size in enumerate(state[0]) for take in range(size, 0, -1)]

    def play(self, state: State, move: Move) -> State:
        (heaps, is_first), (heap, take) = state, move
        return (*heaps[:heap], heaps[heap] - take, *heaps[heap + 1 :]), not is_first

    def result(self, state: State) -> int | None:
        return None if any(state[0]) else -1 if state[1] else 1

    def terms(self, state: State) -> dict[str, int]:
        """By Bouton's theorem this guess is never wrong about who is ahead."""
        heaps, is_first = state
        nim_sum = reduce(xor, heaps)
        return {f"XOR is {nim_sum}": 1 if bool(nim_sum) == is_first else -1}

    def label(self, state: State, move: Move) -> str:
        return f"{_HEAP_NAMES[move[0]]}{move[1]}"

    def split_moves(self, text: str, notes: list[str]) -> list[str]:
        return re.findall(r"[^\s,;]+", re.sub(r"\b\d+\.+(?=\s*[A-Za-z])", " ", text))

    def read_move(self, state: State, typed: str) -> Move | None:
        if typed.startswith("0:"):
            raise TutorError("Heaps are lettered from A, or numbered from 1, not from 0.")
        for move in self.moves(state):
            if typed.upper() in (self.label(state, move), f"{move[0] + 1}:{move[1]}"):
                return move
        return None

    def board(self, state: State, last: Move | None) -> Board:
        heaps, (heap, taken) = state[0], last or (0, 0)
        rows = ["|" * size + "." * (taken if row == heap else 0) for row, size in enumerate(heaps)]
        marked = [(heap, heaps[heap] + stick) for stick in range(taken)]
        return Board(rows, marked, _HEAP_NAMES)
