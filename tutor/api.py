"""The public Python API. It returns the same plain data as the commands' `--json`.

Every other module is private and may change.
"""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from tutor.core import run
from tutor.core.catalogue import setting_keys
from tutor.core.frame import Frame
from tutor.explain.json_data import result_data, step_data
from tutor.explain.working import worked_result
from tutor.formats.document import Document
from tutor.formats.options import SOURCE_OPTIONS, open_source
from tutor.system.consent import allow
from tutor.system.errors import TutorError

__all__ = ["Game", "TutorError", "solve", "trace"]

Source = str | Sequence[Any] | None


class Game(Protocol):
    """Your own game, for `game=`: a module, a class or an object with these four functions.

    Two players take turns, and the first is MAX. It may also have `turn`, `board`,
    `evaluate`, `TITLE`, `PLAYERS`, `DEPTH` and `WIN`: see `docs/own-games.md`.
    """

    def start(self) -> Any:
        """The first state."""

    def moves(self, state: Any, /) -> Iterable[Any]:
        """The legal moves, in search order. It is not asked once the game is over."""

    def play(self, state: Any, move: Any, /) -> Any:
        """The state after a move."""

    def result(self, state: Any, /) -> int | None:
        """1 if the first player has won, -1 if the second has, 0 for a draw, else None."""


def solve(
    tree: Source = None, *, nodes: bool = False, working: bool = False, **options: Any
) -> dict[str, Any]:
    """What `solve --json` prints. `tree` is a nested list, or anything that TREE can be."""
    document = _document(tree, options)
    tally = (run.solve if nodes or working else run.solve_for_counts)(
        document.tree, document.settings
    )
    if working:
        return worked_result(tally, run.record_trace(document.tree, document.settings))
    return result_data(tally, nodes)


def trace(tree: Source = None, **options: Any) -> Iterator[dict[str, Any]]:
    """What `trace --json` prints, a step at a time."""
    document = _document(tree, options)
    recorded = run.record_trace(document.tree, document.settings)
    return (step_data(Frame.at(recorded, index)) for index in range(len(recorded)))


def _document(tree: Source, options: dict[str, Any]) -> Document:
    if unknown := options.keys() - {*setting_keys(), *SOURCE_OPTIONS, "root", "allow"}:
        raise TypeError(f"unknown option: {', '.join(sorted(unknown))}")
    allowed = options.get("allow") or []
    for path in [allowed] if isinstance(allowed, str | os.PathLike) else allowed:
        allow(os.fspath(path))
    if not (tree is None or isinstance(tree, str)):
        return open_source(_as_text(tree), options)  # a program's list has only one meaning
    document = open_source(tree, options)
    for line in document.note_lines():
        logging.getLogger("tutor").warning("%s", line)
    return document


def _as_text(item: object) -> str:
    if isinstance(item, list | tuple):
        return f"[{', '.join(map(_as_text, item))}]"
    return repr(item) if isinstance(item, str) else str(item)
