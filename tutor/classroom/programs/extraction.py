"""Taking the Python out of a notebook, or out of what was typed into a text box."""

import ast
import json
import re
import warnings
from collections import Counter
from typing import NamedTuple

from tutor.codecheck.harness.recursion import names_a_search
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_PYTHON_MAGICS = ("%%time", "%%capture", "%%prun", "%%writefile", "%%file", "%%python")
# `%time`, `! pip install x`, `files = !ls`, `pip install x`, `?minimax` and `minimax?`
_IPYTHON_LINE = re.compile(
    r"(?m)^([ \t]*)(?:%+[a-z]|!(?!=)|\w+ ?= ?[!%]|(?:pip3?|conda) |\?|[\w.]+\?+[ \t]*$).*"
)
_DEFINED = re.compile(r"(?m)^[ \t]*(?:def|class) +(\w+)")
_MOST_LINES_OF_PROSE = 50


class Code(NamedTuple):
    source: str
    remarks: tuple[str, ...] = ()  # on what was left out


def defined_names(source: str) -> list[str]:
    """Return the names of the functions and classes, even in code that does not parse."""
    return _DEFINED.findall(source)


def _line_of_syntax_error(source: str) -> int | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            ast.parse(source)
        except SyntaxError as error:
            return error.lineno or 1
        except (ValueError, RecursionError, MemoryError):
            return 1
    return None


def _cells(text: str) -> list[dict[str, str]]:
    try:
        cells = json.loads(text)["cells"]
        return [{"cell_type": c["cell_type"], "source": "".join(c["source"])} for c in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise TutorError("it is not a whole Jupyter notebook") from None


def without_outputs(notebook: str) -> str:
    """Return the notebook with only its code, since its pictures may take many megabytes."""
    cells = _cells(notebook)
    for cell in cells:
        if cell["cell_type"] != "code":
            cell["source"] = ""
    return json.dumps({"cells": cells}, ensure_ascii=False)


def _blank(cell: str) -> str:
    return "\n" * cell.count("\n")


def _without_ipython(cell: str) -> str:
    """Return the cell without what only IPython can run. No line moves."""
    if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(_PYTHON_MAGICS):
        return _blank(cell)
    if _line_of_syntax_error(cell) is None:
        return cell
    return _IPYTHON_LINE.sub(r"\1pass", cell)


def notebook_code(text: str) -> Code:
    """Return a notebook's code cells as one script. Raises TutorError if it is no notebook.

    A cell that is not Python is left out, as the notebook runs without it too. But one that
    defines a search, or something that other cells use, stays, so that its error is reported.
    """
    cells = {
        number: _without_ipython(cell["source"].replace("\r", ""))
        for number, cell in enumerate(_cells(text), 1)
        if cell["cell_type"] == "code"
    }
    cells_with = Counter(word for cell in cells.values() for word in {*re.findall(r"\w+", cell)})
    left_out = []
    for number, cell in cells.items():
        names = defined_names(cell)
        is_needed = any(names_a_search(name) or cells_with[name] > 1 for name in names)
        if not is_needed and _line_of_syntax_error(cell) is not None:
            cells[number] = _blank(cell)
            left_out.append(f"cell {number}")
    return Code("\n".join(cells.values()), _left_out(left_out))


def text_box_code(text: str) -> Code:
    """Return the code without the page's heading, and without sentences before or after it."""
    lines = text.split("\n")
    left_out = []
    for _ in range(_MOST_LINES_OF_PROSE):
        number = _line_of_syntax_error("\n".join(lines))
        if number is None or not _stands_alone(lines, number - 1):
            break
        left_out.append(quoted(lines[number - 1]))
        lines[number - 1] = ""
    return Code("\n".join(lines), _left_out(left_out))


def _stands_alone(lines: list[str], index: int) -> bool:
    """Return whether this line is unindented, and neither defines anything nor begins a block."""
    if index >= len(lines) or not lines[index][:1].strip() or defined_names(lines[index]):
        return False
    following = next((line for line in lines[index + 1 :] if line.strip()), "")
    return not following[:1].isspace()


def _left_out(parts: list[str]) -> tuple[str, ...]:
    if not parts:
        return ()
    return (f"Left out, since it is not Python: {listed(parts[:5], len(parts))}.",)
