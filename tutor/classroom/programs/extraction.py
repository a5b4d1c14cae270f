"""Taking the Python out of a notebook, or out of what was typed into a text box."""

import ast
import json
import re
import warnings
from collections import Counter
from typing import NamedTuple

from tutor.codecheck.harness.call_graph import is_search_name
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_PYTHON_MAGICS = ("%%time", "%%capture", "%%prun", "%%writefile", "%%file", "%%python")
# `%time`, `! pip install x`, `files = !ls`, `pip install x`, `?minimax` and `minimax?`
_IPYTHON_LINE = re.compile(
    r"(?m)^([ \t]*)(?:%+[a-z]|!(?!=)|\w+ ?= ?[!%]|(?:pip3?|conda) |\?|[\w.]+\?+[ \t]*$).*"
)
_DEFINITION = re.compile(r"(?m)^[ \t]*(?:def|class) +(\w+)")
_MAX_LINES_OF_PROSE = 50


class ExtractedCode(NamedTuple):
    """The Python that was found in a file."""

    source: str
    remarks: tuple[str, ...] = ()  # on what was left out


def defined_names(source: str) -> list[str]:
    """Return the names of the functions and classes, even in code that does not parse."""
    return _DEFINITION.findall(source)


def _line_of_syntax_error(source: str) -> int | None:
    """Return the line of the first syntax error, or None if the source parses."""
    with warnings.catch_warnings(action="ignore"):
        try:
            ast.parse(source)
        except SyntaxError as error:
            return error.lineno or 1
        except (ValueError, RecursionError, MemoryError):
            return 1
    return None


def _read_cells(notebook: str) -> list[dict[str, str]]:
    """Return the type and the source of each cell. Raises TutorError if it is no notebook."""
    try:
        return [
            {"cell_type": cell["cell_type"], "source": "".join(cell["source"])}
            for cell in json.loads(notebook)["cells"]
        ]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise TutorError("it is not a valid Jupyter notebook") from None


def without_outputs(notebook: str) -> str:
    """Return the notebook with only its code, since its pictures may take many megabytes."""
    cells = _read_cells(notebook)
    for cell in cells:
        if cell["cell_type"] != "code":
            cell["source"] = ""
    return json.dumps({"cells": cells}, ensure_ascii=False)


def _blank_out(cell: str) -> str:
    """Return as many empty lines as the cell has lines."""
    return "\n" * cell.count("\n")


def _without_ipython(cell: str) -> str:
    """Return the cell without what only IPython can run. No line moves."""
    if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(_PYTHON_MAGICS):
        return _blank_out(cell)
    if _line_of_syntax_error(cell) is None:
        return cell
    return _IPYTHON_LINE.sub(r"\1pass", cell)


def notebook_code(text: str) -> ExtractedCode:
    """Return a notebook's code cells as one script. Raises TutorError if it is no notebook.

    A cell that is not Python is left out, as the notebook runs without it too. But one that
    defines a search, or something that other cells use, stays, so that its error is reported.
    """
    cells = {
        number: _without_ipython(cell["source"].replace("\r", ""))
        for number, cell in enumerate(_read_cells(text), 1)
        if cell["cell_type"] == "code"
    }
    cell_counts = Counter(word for cell in cells.values() for word in {*re.findall(r"\w+", cell)})
    left_out = []
    for number, cell in cells.items():
        names = defined_names(cell)
        is_needed = any(is_search_name(name) or cell_counts[name] > 1 for name in names)
        if not is_needed and _line_of_syntax_error(cell) is not None:
            cells[number] = _blank_out(cell)
            left_out.append(f"cell {number}")
    return ExtractedCode("\n".join(cells.values()), _remarks_on_left_out(left_out))


def text_box_code(text: str) -> ExtractedCode:
    """Return the code without the page's heading, and without sentences before or after it."""
    lines = text.split("\n")
    left_out = []
    for _ in range(_MAX_LINES_OF_PROSE):
        number = _line_of_syntax_error("\n".join(lines))
        if number is None or not _may_be_prose(lines, number - 1):
            break
        left_out.append(quoted(lines[number - 1]))
        lines[number - 1] = ""
    return ExtractedCode("\n".join(lines), _remarks_on_left_out(left_out))


def _may_be_prose(lines: list[str], index: int) -> bool:
    """Return whether this line is unindented, and neither defines anything nor begins a block."""
    if index >= len(lines) or not lines[index][:1].strip() or defined_names(lines[index]):
        return False
    following = next((line for line in lines[index + 1 :] if line.strip()), "")
    return not following[:1].isspace()


def _remarks_on_left_out(parts: list[str]) -> tuple[str, ...]:
    """Return a remark that lists these cells or lines, or no remark if there are none."""
    if not parts:
        return ()
    return (f"Left out, since it is not Python: {listed(parts[:5], len(parts))}.",)
