"""The public Python API. It returns the same plain data as the commands' `--json`.

Every other module is private and may change.
"""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from tutor.explain.data import result_data, step_data
from tutor.explain.working import worked_result
from tutor.formats.document import Document
from tutor.formats.options import SOURCE_OPTIONS, open_source
from tutor.search import run
from tutor.search.catalogue import setting_keys
from tutor.search.frame import Frame
from tutor.system.errors import TutorError

__all__ = ["TutorError", "solve", "trace"]

Source = str | Sequence[Any] | None


def solve(
    tree: Source = None, *, nodes: bool = False, working: bool = False, **options: Any
) -> dict[str, Any]:
    """What `solve --json` prints. `tree` is a nested list, or anything that TREE can be."""
    document = _document(tree, options)
    tally = run.solve(document.tree, document.settings)
    if working:
        return worked_result(tally, run.record(document.tree, document.settings))
    return result_data(tally, nodes)


def trace(tree: Source = None, **options: Any) -> Iterator[dict[str, Any]]:
    """What `trace --json` prints, a step at a time."""
    document = _document(tree, options)
    recorded = run.record(document.tree, document.settings)
    return (step_data(Frame(recorded, index)) for index in range(len(recorded)))


def _document(tree: Source, options: dict[str, Any]) -> Document:
    if unknown := options.keys() - {*setting_keys(), *SOURCE_OPTIONS, "root"}:
        raise TypeError(f"unknown option: {', '.join(sorted(unknown))}")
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
