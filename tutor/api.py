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
from tutor.core.unknowns import tree_to_solve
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
        """Return the first state."""

    def moves(self, state: Any, /) -> Iterable[Any]:
        """Return the legal moves, in search order. It is not called once the game is over."""

    def play(self, state: Any, move: Any, /) -> Any:
        """Return the state after a move."""

    def result(self, state: Any, /) -> int | None:
        """Return 1 if the first player has won, -1 if the second has, 0 for a draw, else None."""


def solve(
    tree: Source = None, *, nodes: bool = False, working: bool = False, **options: Any
) -> dict[str, Any]:
    """Search a tree or a game, and return the data that `solve --json` prints.

    `tree` is a nested list, or anything that the command's TREE can be. The keywords are the
    command's options. Raises TutorError for bad input, and TypeError for an unknown keyword.
    """
    document = _open_document(tree, options)
    searched = tree_to_solve(document.tree, document.settings)
    search = run.solve if nodes or working else run.solve_for_counts
    recorder = search(searched, document.settings)
    if working:
        return worked_result(recorder, run.record_trace(searched, document.settings))
    return result_data(recorder, nodes)


def trace(tree: Source = None, **options: Any) -> Iterator[dict[str, Any]]:
    """Search a tree or a game, and return an iterator over the steps that `trace --json` prints.

    It takes the same tree and search options as `solve`, and raises the same errors.
    """
    document = _open_document(tree, options)
    steps = run.record_trace(tree_to_solve(document.tree, document.settings), document.settings)
    return (step_data(Frame.at(steps, index)) for index in range(len(steps)))


def _open_document(tree: Source, options: dict[str, Any]) -> Document:
    """Open the tree or game that a caller names, and log any notes on how its text was read."""
    if unknown := options.keys() - {*setting_keys(), *SOURCE_OPTIONS, "root", "allow"}:
        raise TypeError(f"unknown option: {', '.join(sorted(unknown))}")
    allowed_paths = options.get("allow") or []
    if isinstance(allowed_paths, str | os.PathLike):
        allowed_paths = [allowed_paths]
    for path in allowed_paths:
        allow(os.fspath(path))
    if not (tree is None or isinstance(tree, str)):
        # A program's list has only one meaning, so the notes would say nothing useful.
        return open_source(_nested_list_text(tree), options)
    document = open_source(tree, options)
    for line in document.note_lines():
        logging.getLogger("tutor").warning("%s", line)
    return document


def _nested_list_text(item: object) -> str:
    """Return nested lists or tuples as text, such as `[[3, 5], [2, 1/2]]`."""
    if isinstance(item, list | tuple):
        return f"[{', '.join(map(_nested_list_text, item))}]"
    return repr(item) if isinstance(item, str) else str(item)
