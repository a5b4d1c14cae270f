"""A tic-tac-toe board in the learner's own form, and back as nine cells of `X`, `O` or `.`."""

from __future__ import annotations

from importlib import import_module
from typing import Any, Callable, Sequence

from .stand_ins import Missing
from .tree_objects import Data

_MOST_SEEN, _MOST_LOOKS = 6, 12


def _rows(cells: Sequence[Any]) -> list[Any]:
    return [cells[:3], cells[3:6], cells[6:]]


def _array(cells: Any) -> Any:
    try:
        return import_module("numpy").array(cells)
    except ImportError:
        raise Missing("numpy, which is not installed") from None


_LAYOUTS: dict[str, Callable[[list[Any]], Any]] = {
    "grid": _rows,
    "list": list,
    "list from 1": lambda cells: [cells.pop(), *cells],
    "list after #": lambda cells: ["#", *cells],
    "dict from 1": lambda cells: dict(enumerate(cells, 1)),
    "dict from 0": lambda cells: dict(enumerate(cells)),
    "dict of digits": lambda cells: {str(at): cell for at, cell in enumerate(cells, 1)},
    "dict of pairs": lambda cells: {divmod(at, 3): cell for at, cell in enumerate(cells)},
    "text": lambda cells: "".join(map(str, cells)),
    "tuple": tuple,
    "tuples": lambda cells: tuple(_rows(tuple(cells))),
    "array": lambda cells: _array(_rows(cells)),
    "flat array": _array,
}


def _flattened(thing: Any) -> list[Any]:
    thing = thing.tolist() if type(thing).__name__ == "ndarray" else thing
    if isinstance(thing, dict):
        return [*thing.values()]
    if not isinstance(thing, (list, tuple, str)):
        return []
    if len(thing) == 3 and all(isinstance(row, (list, tuple)) for row in thing):
        return [cell for row in thing for cell in row]
    return [*thing[1:]] if len(thing) == 10 else [*thing]


class Board:
    def __init__(self, cells: str, form: Data, resolve: Callable[[Any], Any]) -> None:
        self._marks = dict(zip("XO", map(resolve, form["marks"])))
        self._empties = [resolve(each) for each in form["empties"]]
        own = [self._marks.get(cell, self._empties[at]) for at, cell in enumerate(cells)]
        own += self._empties[:1] if form["layout"] == "list from 1" else []
        self.board = _LAYOUTS[form["layout"]](own)
        self._holder, self._looks = form.get("holder", ""), 0
        self.seen = {cells: None}  # the first boards that its recursion came to

    def move_into(self, old: Any) -> Any:
        """The script's own board may be known by other names, such as a parameter's default."""
        if type(old) is type(self.board) and len(_flattened(old)) == 9:
            if isinstance(old, dict):
                old.clear()
                old.update(self.board)
                self.board = old
            elif isinstance(old, list) or getattr(old, "shape", 0) == getattr(
                self.board, "shape", 1
            ):
                old[:] = self.board
                self.board = old
        return self.board

    def cells_of(self, thing: Any) -> str:
        """Nothing if it is no board. A cell that holds anything else is a `?`."""
        cells = _flattened(getattr(thing, self._holder, thing))
        if len(cells) != 9 or any(isinstance(cell, (list, tuple, dict)) for cell in cells):
            return ""
        signs = [{".": empty, **self._marks} for empty in self._empties]
        return "".join(
            next((sign for sign, own in signs[at].items() if own == cell), "?")
            for at, cell in enumerate(cells)
        )

    def cells_among(self, arguments: Sequence[Any]) -> str:
        """Return the board that a call is about: one that it is given, or else the shared one."""
        return next(filter(None, map(self.cells_of, [*arguments, self.board])), "?")

    def on_visit(self, arguments: Sequence[Any]) -> None:
        self._looks += 1
        if self._looks <= _MOST_LOOKS and len(self.seen) < _MOST_SEEN:
            self.seen[self.cells_among(arguments)] = None
