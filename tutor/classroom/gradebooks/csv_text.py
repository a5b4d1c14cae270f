"""Writing CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from tutor.system.text import printable

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes UTF-8 for Windows-1252
_FORMULA = r"(?=[\s\"]*[-=+@＝＋－＠])"


def escape_formula(cell: str) -> str:
    """Return the text with a `'` wherever a spreadsheet could begin to run it as a formula.

    That includes after a `;`, at which some spreadsheets split a row.
    """
    return re.sub(rf"(^|;){_FORMULA}", r"\1'", cell)


def unescape_formula(cell: str) -> str:
    """Return the text that `escape_formula` was given."""
    return re.sub(rf"(^|;)'{_FORMULA}", r"\1", cell)


def _as_csv(rows: Iterable[Sequence[object]], delimiter: str, line_ending: str) -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator=line_ending).writerows(rows)
    return out.getvalue()


def as_csv_file(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    """Return the rows, with every cell unchanged, as a spreadsheet or a gradebook expects them."""
    return _BYTE_ORDER_MARK + _as_csv(rows, delimiter, "\r\n")


def escaped_table(rows: Iterable[Sequence[object]], is_for_a_file: bool) -> str:
    """Return a table of the tutor's own as CSV, with no cell that could run as a formula.

    One that `is_for_a_file` begins with a byte order mark, for Excel.
    """
    safe = (
        [escape_formula(printable(cell)) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    table = _as_csv(safe, ",", "\n")
    return _BYTE_ORDER_MARK + table if is_for_a_file else table
