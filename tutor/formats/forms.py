"""The forms that a tree is written in, and the line at which each one begins.

The first form that begins at a line reads all from there to the end, or fails: it never hands
over to another. So a fault in a tree cannot turn the rest of it into some other tree.
"""

import re
from collections.abc import Callable

from tutor.formats.literal import STRING, Atom, without_comments
from tutor.formats.place import (
    COUNTS,
    MERMAID_PREAMBLE,
    OPENERS,
    OUTLINE_LINE,
    Place,
    entry,
    is_number,
    names,
    words,
)

_PYTHON_STATEMENT = (
    r"(?:def|class|import|from|if|for) |(?:\w+ )?[\w.]+(?:, *\w+)* *(?::.*)?=|[\w.]+\("
    r"|[@\[({]|\"\"\"|\'\'\'"
)
# What a script has, and no form of plain literals does.
_PYTHON_ONLY = (
    r"(?m)^[ \t]*(?:def \w+ *\(|class \w+ *[(:]|print *\(|from [\w.]+ import )",
    r"(?m)^[ \t]*import [\w.]+ *(?:$|[,;]|as )",
    r"[=,] *+\n?[ \t]*(?!float\()(?:new )?[A-Za-z_][\w.]*\(|= *(?:True|False)\b",
    r"\A[A-Za-z_][\w.]*\((?=\s*(?:[\w.]+\(|[^()\n]*[,\[]))",
)
# `L (MIN): a(3), b(9)`, which could also pass for Python or for a list of children.
_INLINE_LEAVES = r"^\w+(?: *\(\w+\))? *: *\w+ *[=(] *-?[0-9.]+\)?, *\w+ *[=(]"
# In indented lines these recur as the words of an outline, and not as the names in a table's rows.
_OUTLINE_WORDS = {"max", "min", "chance", "p", "eval"}
_PROLOG_CLAUSE = r":-\s*\w|[a-z]\w*\((?:[^()]|\([^()]*+\))*+\)\s*(?:\.(?![^\sa-z%])|:-)"


def _treefile(place: Place) -> object:
    return re.match(r"(?i)minimax-tutor[^\S\n]+tree\b", place.ahead)


def _plain_brackets(place: Place) -> object:
    """The commonest form, told before any other's patterns are compiled."""
    return place.ahead.startswith(OPENERS) and not re.search(r"\w\(", place.ahead)


def _cs188(place: Place) -> object:
    signature = r"""(?im)^[^\S\n]*+(?:class|start_state)\s*+:[^\S\n]*+["“”]"""
    return re.match(r'\w+\s*:\s*["“”]', place.ahead) and re.search(signature, place.ahead)


def _tex(place: Place) -> object:
    return re.match(r"(?:%.*\s*)*+\$*\\(?!max|min)[A-Za-z]{3}", place.ahead)


def _dot(place: Place) -> object:
    opening = rf"(?i)(?:strict\s+)?(?:di)?graph(?:\s*+(?:(?<!\w)-?[\w.]+|{STRING}))?\s*\{{"
    head = place.ahead[:1000]
    return "graph" in head[:30].lower() and re.match(opening, without_comments(head))


def _mermaid(place: Place) -> object:
    if not re.match(r"(?i)graph|flowchart|%%|---\n", place.ahead):
        return False
    with_direction = r"(?i:graph|flowchart(?:-elk)?)[^\S\n]+(?:T[BD]|BT|LR|RL)\b"
    above_a_link = r"(?:graph|flowchart)[^\S\n]*\n.*(?:-->|==>|---|-\.-)"
    header = f"(?:{with_direction}|{above_a_link})"
    return re.match(MERMAID_PREAMBLE + header, place.ahead)


def _notebook(place: Place) -> object:
    """A Jupyter notebook, or one of its cells, as JSON."""
    return (
        place.ahead.startswith("{")
        and '"cell_type"' in place.ahead
        and re.search(r'"cell_type"\s*:\s*"(?:code|markdown|raw)"', place.ahead)
    )


def _prolog(place: Place) -> object:
    return re.match(rf"(?:%.*\s*)*+(?:{_PROLOG_CLAUSE})", place.ahead)


def _formula(place: Place) -> object:
    opening = r"(?i)(?:=|\$*\\)?(?:max|min)\s*(?:\\left)?\\?[(\[{]"
    return re.match(rf"{opening}(?:.*[0-9∞].*[,;]|.*[,;].*[0-9∞]|$)", place.line)


def _is_printed_nodes(place: Place) -> bool:
    """`Node(value=3)` on each line, the second indented under the first, as no script has."""
    calls = [re.fullmatch(r"(\s*)\w+\([^()]*\)", line) for line in place.lines[:2]]
    indents = [len(call[1]) for call in calls if call]
    return len(indents) == 2 and indents[0] < indents[1]


def _python(place: Place) -> object:
    if re.match(r"In ?\[[0-9 ]*\]:|%%?(?:matplotlib|time|pip|load_ext)\b|!pip\b", place.ahead):
        return True  # a notebook's cell
    if not re.search(r"\w ?\(|import|True|False|class", place.ahead):
        return False
    if _is_printed_nodes(place):
        return False
    is_statement = re.match(_PYTHON_STATEMENT, place.line)
    return is_statement and any(re.search(sign, place.code) for sign in _PYTHON_ONLY)


def _counted(place: Place) -> object:
    """A root with wins and visits, over a child that has them too."""
    if len(place.lines) < 2 or not re.search(r"/|\b(?i:visits?|n) ?[=:]", place.line):
        return False
    title = r"(?:[^/=,;\[\](){}]|[(\[][A-Za-z]+[)\]])*?"
    top, first = (re.match(OUTLINE_LINE, line) for line in place.lines[:2])
    assert top and first
    is_a_column = not names(top["label"]) and top.end() == first.end()  # aligned on the right
    return (
        len(top["prefix"].expandtabs(4)) < len(first["prefix"].expandtabs(4))
        and all(
            re.fullmatch(rf"{title}[, ]*{COUNTS}[ a-zA-Z()]*", each["label"])
            for each in (top, first)
        )
        and not is_a_column
    )


def _brackets(place: Place) -> object:
    if re.match(r"(?:;.*\s*)*+['‘’`]?\(|[\[{]", place.ahead):
        return True
    if place.declared is not None and not place.line.endswith(":"):
        return not place.declared or place.declared.startswith(OPENERS)
    return not entry(place.line) and re.search(r"[\[({]\s*(?:[\[({]|$)", place.line)


def _labelled_row(place: Place) -> object:
    return re.match(r"""["']?(?:[-−–+]?[0-9.∞]|\?|-?inf\b)""", place.declared or "")


def _has_a_header(place: Place) -> bool:
    from tutor.formats.readers.table import is_header

    return is_header(place.line)


def _outline(place: Place) -> object:
    """A line with others indented under it, unless it is a title over some other form."""
    found = filter(None, (re.match(OUTLINE_LINE, line) for line in place.lines[:60]))
    lines = [(len(each["prefix"].expandtabs(4)), each["label"]) for each in found if each["label"]]
    has_leaves_inline = len(lines) > 1 and re.search(_INLINE_LEAVES, lines[1][1])
    if (
        len(lines) < (2 if has_leaves_inline else 3)
        or lines[1][0] <= lines[0][0]
        or place.is_linked
    ):
        return False
    if _has_a_header(place):  # the indent is an empty cell
        return False
    if _is_printed_nodes(place) or has_leaves_inline:
        return True
    (_, top), (indent, first), *_ = lines
    if re.match(r"[-*+•] ", place.lines[1]):  # a lone bullet under a line is the root itself
        return sum(each == indent for each, _ in lines) > 1
    if not place.next_line.startswith(first):  # a branch or a bullet stands before it
        return len(words(top)) == 1 or bool(names(top))
    below, is_player = place.below, re.match(r"[(\[] *[A-Za-z]+ *[)\]]", first)
    if not is_player and (below.is_linked or any(begins(below) for begins in _MAY_BE_INDENTED)):
        return False
    if len({each for each, _ in lines[1:]}) > 1:  # but numbers may be aligned on the right
        return names(top) or (
            len(words(top)) == 1 and len({each + len(label) for each, label in lines}) > 1
        )
    if any(names(label) for _, label in lines[1:]) or re.search(r"(?i)\b(?:max|min|chance)\b", top):
        return True
    is_column = all(len(words(label)) == 1 for _, label in lines[1:])
    return is_column and re.fullmatch(r"(?i)[^\W\d]\w*:?|.*\b(?:node|root)\b.*", top)


def _adjacency(place: Place) -> object:
    """An entry, unless it is words that no other entry takes up, as in `Homework: week 3`."""
    if not (found := entry(place.line)):
        return False
    rest = words(found["rest"])
    if len(place.lines) == 1 or found["rest"].startswith(OPENERS) or place.is_linked:
        return True
    if not rest:
        return place.next_line.startswith(("[", "(")) and any(map(entry, place.lines[2:]))
    is_prose = any(len(word) > 2 and not Atom(word, 0).is_value for word in rest)
    return not is_prose and (entry(place.next_line) or (len(rest) > 1 and not names(found["rest"])))


def _table(place: Place) -> object:
    """A header, or rows whose names recur."""
    rows = [line.strip(" \t,;|") for line in place.lines[:200]]
    if len(rows) < 2 or rows[1].startswith(OPENERS):
        return False
    if _has_a_header(place):
        return True
    is_plain = not any(re.search(r"[:\[({→]| = |->", row) for row in rows)
    are_alike = len({bool(re.search(r"[\t;,|]", row)) for row in rows[:2]}) == 1
    has_cells = all(len(words(row)) > 1 for row in (*rows[:2], rows[-1]))
    again = names(rows[0].replace("=", " ")) & names(" ".join(rows[1:]))
    if len({len(line) - len(line.lstrip(" ")) for line in place.lines[:3]}) > 1:
        again -= _OUTLINE_WORDS
    recurs = re.search(r"\w", "".join(again))  # a bullet is no name
    is_stepped = "".join(place.lines[1:2]).startswith(place.lines[0][: -len(place.line)] + "\t")
    is_rows = is_plain and are_alike and has_cells and not is_stepped
    return is_rows and recurs and not is_number(words(rows[-1])[0])


def _row(place: Place) -> object:
    """Numbers, with perhaps a slip among them; or the last line, whatever it holds."""
    line = words(place.line) or ["0"]
    numbers = sum(map(is_number, line))
    is_even = 2 * numbers == len(line) and is_number(line[0])  # `3 x`, or `2026 exam`
    has_more = re.match(r"[-−]?[0-9]", place.next_line)
    return len(place.lines) == 1 or 2 * numbers > len(line) or (is_even and has_more)


_MAY_BE_INDENTED = (
    _treefile,
    _cs188,
    _tex,
    _dot,
    _mermaid,
    _prolog,
    _formula,
    _python,
    _brackets,
    _table,
)
# Each name is a module of `readers`, which has a function `read`.
_FORMS: tuple[tuple[str, Callable[[Place], object]], ...] = (
    ("treefile", _treefile),
    ("notebook", _notebook),
    ("brackets", _plain_brackets),
    ("cs188", _cs188),
    ("tex", _tex),
    ("dot", _dot),
    ("mermaid", _mermaid),
    ("prolog", _prolog),
    ("python", _formula),
    ("python", _python),
    ("counted", _counted),
    ("brackets", _brackets),
    ("row", _labelled_row),
    ("outline", _outline),
    ("adjacency", _adjacency),
    ("table", _table),
    ("row", _row),
)


def form_at(text: str, start: int) -> str | None:
    place = Place(text, start)
    return next((name for name, begins in _FORMS if begins(place)), None)
