"""Large pieces drawn in half blocks, where a character is two square dots, one above the other."""

from collections.abc import Callable
from functools import lru_cache
from math import hypot

# Each character is found by whether its upper dot and its lower dot are set.
_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
_CHESSMAN_SIZE = 5  # dots, both across and down
_CHESSMEN = {
    "p": "..... ..... ..#.. ..#.. .###.",
    "n": ".##.. ####. ..##. .###. #####",
    "b": "..#.. .#.#. .###. ..#.. #####",
    "r": "#.#.# ##### .###. .###. #####",
    "q": "#.#.# #.#.# .###. .###. #####",
    "k": "..#.. ##### ..#.. .###. #####",
}


def _rasterize(is_set: Callable[[int, int], bool], columns: int, rows: int) -> list[str]:
    """Return the rows of a picture, given whether the dot at each (x, y) is set."""
    return [
        "".join(_BLOCKS[is_set(x, 2 * y), is_set(x, 2 * y + 1)] for x in range(columns))
        for y in range(rows)
    ]


def _from_centre(x: int, y: int, columns: int, rows: int) -> tuple[float, float]:
    """Return a dot's distances from the centre of a picture, across and down."""
    return abs(x - (columns - 1) / 2), abs(y - rows + 0.5)


@lru_cache(maxsize=16)
def disc(columns: int, rows: int) -> list[str]:
    """Return the rows of a solid disc."""
    radius = rows - (0.25 if rows < 4 else 0.55)

    def is_set(x: int, y: int) -> bool:
        return hypot(*_from_centre(x, y, columns, rows)) <= radius

    return _rasterize(is_set, columns, rows)


@lru_cache(maxsize=32)
def nought_or_cross(letter: str, columns: int, rows: int) -> list[str]:
    """Return the rows of a large `O` or `X`. A larger one has more margin and a thicker stroke."""
    if rows < 4:
        radius = rows - 0.4
    elif rows < 7:
        radius = rows - 0.9
    else:
        radius = rows - 1.9
    half_stroke = 0.5 if rows < 6 else 1.1

    def is_set(x: int, y: int) -> bool:
        across, down = _from_centre(x, y, columns, rows)
        if letter == "X":
            return abs(across - down) < half_stroke and max(across, down) < radius
        return radius - 2 * half_stroke - 0.1 < hypot(across, down) <= radius

    return _rasterize(is_set, columns, rows)


@lru_cache(maxsize=32)
def chessman(letter: str, columns: int, rows: int) -> list[str]:
    """Return the rows of the chess piece that has this letter, as large as fits."""
    dots = _CHESSMEN[letter.lower()].split()
    scale = 2 * rows // (_CHESSMAN_SIZE + 1)
    left = (columns - _CHESSMAN_SIZE * scale) // 2
    top = (2 * rows - _CHESSMAN_SIZE * scale + 1) // 2

    def is_set(x: int, y: int) -> bool:
        column = (x - left) // scale
        row = (y - top) // scale
        is_inside = 0 <= column < _CHESSMAN_SIZE and 0 <= row < _CHESSMAN_SIZE
        return is_inside and dots[row][column] == "#"

    return _rasterize(is_set, columns, rows)
