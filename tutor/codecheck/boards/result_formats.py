"""Finding the move in whatever a search of a board returns, or does to the board."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from tutor.codecheck.cases.boards import free, played
from tutor.codecheck.sandbox.process import Data
from tutor.codecheck.trees.result_formats import WHOLE, Key, number, parts

PLAYED, SWAPPED = "the move that it plays", "a column and a row"


def _whole(piece: Any) -> int:
    if isinstance(piece, str) and piece.isdecimal():
        return int(piece)
    return piece if type(piece) is int else -1


def _pair(first: int, start: int = 0, is_swapped: bool = False) -> Callable[[Any], int]:
    def cell(piece: Any) -> int:
        items = [each for key, each in parts(piece).items() if key != WHOLE][start : start + 2]
        places = [_whole(each) - first for each in items]
        if len(places) < 2 or not all(0 <= place < 3 for place in places):
            return -1
        return 3 * places[is_swapped] + places[not is_swapped]

    return cell


_STYLES: dict[str, Callable[[Any], int]] = {
    "a row and a column": _pair(0),
    "a cell from 0": _whole,
    "a cell from 1": lambda piece: _whole(piece) - 1,
    SWAPPED: _pair(0, is_swapped=True),
    "a row and a column from 1": _pair(1),
    "a score, a row and a column": _pair(0, start=1),
    "a score, a column and a row": _pair(0, start=1, is_swapped=True),
}


class Reading(NamedTuple):
    style: str
    key: Key = WHOLE
    sign: int = 0  # of a score: 1 if the mover wants it high; 0 for a move

    def move(self, cells: str, reply: Data) -> int | None:
        """If it is a legal one."""
        if self.style == PLAYED:
            return next((m for m in free(cells) if played(cells, m) == reply.get("after")), None)
        move = _STYLES[self.style](parts(reply.get("result")).get(self.key))
        return move if move in free(cells) else None

    def keys_of_move(self, keys: Sequence[Key]) -> Sequence[Key]:
        """Return those of a result's own keys under which the move lies."""
        if self.style == PLAYED:
            return []
        if self.key != WHOLE:
            return [self.key]
        return keys[1:3] if self.style.startswith("a score") else keys[:2]

    def score(self, reply: Data) -> float | None:
        result = reply.get("result")
        found = number(parts(result).get(self.key, result))
        return None if found is None else self.sign * found


CS50 = Reading("a row and a column")


def _keys(replies: Sequence[Data]) -> list[Key]:
    return [*dict.fromkeys(key for reply in replies for key in parts(reply.get("result")))]


def of_moves(replies: Sequence[Data]) -> Iterator[Reading]:
    yield from (Reading(style, key) for key in _keys(replies) for style in _STYLES)
    yield Reading(PLAYED)


def of_scores(replies: Sequence[Data]) -> Iterator[Reading]:
    return (Reading("each move's score", key, sign) for key in _keys(replies) for sign in (1, -1))
