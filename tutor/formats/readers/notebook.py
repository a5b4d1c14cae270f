"""A Jupyter notebook, or one cell of it. Its code cells are read in order, as one script."""

import json
from bisect import bisect_right
from itertools import accumulate
from typing import Any, NamedTuple

from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.errors import format_error
from tutor.formats.readers.python.reader import read_script
from tutor.system.errors import SourceError

_TIMING_MAGICS = ("%%time", "%%capture", "%%prun")  # a cell under any other %% is not Python


class _Cell(NamedTuple):
    number: int  # from 1, counting cells of every type
    code: str


def read(context: ReadingContext) -> Document:
    """Read the tree in a notebook's code cells. An error gives the cell, line and column."""
    cells = _code_cells(context)
    starts = [0, *accumulate(len(cell.code) + 1 for cell in cells[:-1])]
    context.text = "\n".join(cell.code for cell in cells)
    context.start = 0

    def cell_at(offset: int) -> tuple[_Cell, int]:
        """Return the cell that holds an offset in the script, and the offset within it."""
        index = bisect_right(starts, offset) - 1
        return cells[index], offset - starts[index]

    try:
        return read_script(context, lambda offset: f"cell {cell_at(offset)[0].number}")
    except SourceError as error:
        if error.offset is None:
            raise
        cell, error.offset = cell_at(error.offset)
        raise SourceError(format_error(error, cell.code, f"cell {cell.number}"), None) from None


def _code_cells(context: ReadingContext) -> list[_Cell]:
    """Return the notebook's cells of Python. Raise SourceError if it has none, or is damaged."""
    try:
        notebook = json.loads(context.text[context.start :].replace("\u00a0", " "), strict=False)
    except json.JSONDecodeError as error:
        problem = f"This is read as a Jupyter notebook, and its JSON is invalid: {error.msg}."
        raise SourceError(problem, context.start + error.pos) from None
    except (RecursionError, ValueError):
        raise SourceError("This Jupyter notebook's JSON cannot be parsed.", None) from None
    all_cells = notebook.get("cells", [notebook])
    if not isinstance(all_cells, list):
        raise SourceError("The cells of a Jupyter notebook must be a list.", None)
    cells = []
    for number, cell in enumerate(all_cells, 1):
        code = _code_in(cell, number)
        is_python = not code.startswith("%%") or code.startswith(_TIMING_MAGICS)
        if code and is_python:
            cells.append(_Cell(number, code))
    if not cells:
        raise SourceError(
            "This Jupyter notebook has no cell of Python code to read a tree from.", None
        )
    return cells


def _code_in(cell: Any, number: int) -> str:
    """Return a cell's code, or nothing for a cell of text."""
    match cell:
        case {"cell_type": "markdown" | "raw"}:
            return ""
        case {"cell_type": "code", "source": str(code)}:
            return code.replace("\r", "")
        case {"cell_type": "code", "source": list(lines)} if all(
            isinstance(line, str) for line in lines
        ):
            return "".join(lines).replace("\r", "")
    raise SourceError(f"Cell {number} of this Jupyter notebook lacks its type or source.", None)
