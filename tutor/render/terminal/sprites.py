"""Pieces drawn in half blocks, where a character is two square dots, one above the other."""

from collections.abc import Callable
from functools import lru_cache
from math import hypot

_BLOCKS = " ▀▄█"
_CHESSMEN = {
    "p": "..... ..... ..#.. ..#.. .###.",
    "n": ".##.. ####. ..##. .###. #####",
    "b": "..#.. .#.#. .###. ..#.. #####",
    "r": "#.#.# ##### .###. .###. #####",
    "q": "#.#.# #.#.# .###. .###. #####",
    "k": "..#.. ##### ..#.. .###. #####",
}
_SIDE = 5  # dots


def _raster(is_set: Callable[[int, int], bool], columns: int, rows: int) -> list[str]:
    return [
        "".join(_BLOCKS[is_set(x, 2 * y) + 2 * is_set(x, 2 * y + 1)] for x in range(columns))
        for y in range(rows)
    ]


@lru_cache(maxsize=32)
def round_piece(shape: str, columns: int, rows: int) -> list[str]:
    """An X, an O, or else a disc."""
    radius = rows - (0.4 if rows < 4 else 0.9 if rows < 7 else 1.9)
    if shape == "disc":
        radius = rows - (0.25 if rows < 4 else 0.55)
    stroke = 0.5 if rows < 6 else 1.1

    def is_set(x: int, y: int) -> bool:
        across, down = abs(x - (columns - 1) / 2), abs(y - rows + 0.5)
        if shape == "X":
            return abs(across - down) < stroke and max(across, down) < radius
        return (radius - 2 * stroke - 0.1 if shape == "O" else -1) < hypot(across, down) <= radius

    return _raster(is_set, columns, rows)


@lru_cache(maxsize=32)
def chessman(letter: str, columns: int, rows: int) -> list[str]:
    dots, scale = _CHESSMEN[letter.lower()].split(), 2 * rows // (_SIDE + 1)
    left, top = (columns - _SIDE * scale) // 2, (2 * rows - _SIDE * scale + 1) // 2

    def is_set(x: int, y: int) -> bool:
        column, row = (x - left) // scale, (y - top) // scale
        return 0 <= column < _SIDE and 0 <= row < _SIDE and dots[row][column] == "#"

    return _raster(is_set, columns, rows)
