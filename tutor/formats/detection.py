"""The text formats that are read, and a test for each of whether it begins at a given line.

The first format that begins at a line reads everything from there to the end, or fails: it never
hands over to another. So a fault in a tree cannot turn the rest of it into some other tree.
"""

import re
from collections.abc import Callable
from enum import Enum

from tutor.formats.letters import SHORT_LETTER
from tutor.formats.literal import STRING, Atom, without_comments
from tutor.formats.lookahead import (
    LEAVES_LABEL,
    MERMAID_PREAMBLE,
    OPENERS,
    OUTLINE_LINE,
    PLAYOUT_COUNTS,
    Lookahead,
    is_meant_as_number,
    match_entry,
    names_in,
    split_words,
)
from tutor.formats.parsing.fields import is_table_header
from tutor.formats.parsing.rules import keyword_pattern


class TextFormat(Enum):
    """A format in which a tree may be written. The value names its module in `readers`."""

    ADJACENCY = "adjacency"
    BRACKETS = "brackets"
    CS188 = "cs188"
    DOT = "dot"
    MCTS_OUTLINE = "mcts_outline"
    MERMAID = "mermaid"
    NAMED_BRACKETS = "named_brackets"
    NOTEBOOK = "notebook"
    OUTLINE = "outline"
    PROLOG = "prolog"
    PYTHON = "python.reader"
    ROW = "row"
    TABLE = "table"
    TEX = "tex"
    TREEFILE = "treefile"


_PYTHON_STATEMENT = (
    r"(?:def|class|import|from|if|for) |(?:\w+ )?[\w.]+(?:, *\w+)* *(?::.*)?=|[\w.]+\("
    r"|[@\[({]|\"\"\"|\'\'\'"
)
# A script matches one of these, and no format of plain literals does.
_PYTHON_ONLY = (
    r"(?m)^[ \t]*(?:def \w+ *\(|class \w+ *[(:]|print *\(|from [\w.]+ import )",
    r"(?m)^[ \t]*import [\w.]+ *(?:$|[,;]|as )",
    r"[=,] *+\n?[ \t]*(?!float\()(?:new )?[A-Za-z_][\w.]*\(|= *(?:True|False)\b",
    r"\A[A-Za-z_][\w.]*\((?=\s*(?:[\w.]+\(|[^()\n]*[,\[]))",
)
_NOTEBOOK_CELL = r"In ?\[[0-9 ]*\]:|%%?(?:matplotlib|time|pip|load_ext)\b|!pip\b"
# `L (MIN): a(3), b(9)`, which could also pass for Python or for a list of children.
_INLINE_LEAVES = r"^\w+(?: *\(\w+\))? *: *\w+ *[=(] *-?[0-9.]+\)?, *\w+ *[=(]"
# In indented lines these recur as the words of an outline, and not as the names in a table's rows.
_OUTLINE_WORDS = {"max", "min", "chance", "p", "eval"}
# `(`, `[`, `S(`, `S[`, `min S(` or `S 4/10 (`
_NAMED_ROOT = r"[(\[]|\w+ ?\(|\w+\[|\w+ \w+\(|(?:\w+[ =:]+){0,2}[0-9.]+/[0-9]+ ?\("
_PROLOG_CLAUSE = r":-\s*\w|[a-z]\w*\((?:[^()]|\([^()]*+\))*+\)\s*(?:\.(?![^\sa-z%])|:-)"


def detect_format(text: str, start: int) -> TextFormat | None:
    """Return the format that begins at offset `start`, or None if that line begins no tree."""
    ahead = Lookahead(text, start)
    return next((text_format for text_format, starts in _DETECTORS if starts(ahead)), None)


def _starts_treefile(ahead: Lookahead) -> bool:
    return bool(re.match(r"(?i)minimax-tutor[^\S\n]+tree\b", ahead.text))


def _starts_notebook(ahead: Lookahead) -> bool:
    """Return whether a Jupyter notebook, or one of its cells as JSON, begins here."""
    if not (ahead.text.startswith("{") and '"cell_type"' in ahead.text):
        return False
    return bool(re.search(r'"cell_type"\s*:\s*"(?:code|markdown|raw)"', ahead.text))


def _starts_plain_brackets(ahead: Lookahead) -> bool:
    """Return whether brackets that hold no call and no probability begin here.

    This is the commonest format, so it is tested before the others' patterns are compiled.
    """
    if not ahead.text.startswith(OPENERS) or re.search(r"\w[(\[]", ahead.text):
        return False
    return not (ahead.text[0] == "(" and ":" in ahead.text and _starts_named_brackets(ahead))


def _starts_cs188(ahead: Lookahead) -> bool:
    """Return whether a test file of Berkeley's Pacman projects begins here."""
    required_key = r"""(?im)^[^\S\n]*+(?:class|start_state)\s*+:[^\S\n]*+["“”]"""
    return bool(re.match(r'\w+\s*:\s*["“”]', ahead.text) and re.search(required_key, ahead.text))


def _starts_tex(ahead: Lookahead) -> bool:
    return bool(re.match(r"(?:%.*\s*)*+\$*\\(?!max|min)[A-Za-z]{3}", ahead.text))


def _starts_dot(ahead: Lookahead) -> bool:
    opening = rf"(?i)(?:strict\s+)?(?:di)?graph(?:\s*+(?:(?<!\w)-?[\w.]+|{STRING}))?\s*\{{"
    sample = ahead.text[:1000]
    return "graph" in sample[:30].lower() and bool(re.match(opening, without_comments(sample)))


def _starts_mermaid(ahead: Lookahead) -> bool:
    if not re.match(r"(?i)graph|flowchart|%%|---\n", ahead.text):
        return False
    with_direction = r"(?i:graph|flowchart(?:-elk)?)[^\S\n]+(?:T[BD]|BT|LR|RL)\b"
    above_a_link = r"(?:graph|flowchart)[^\S\n]*\n.*(?:-->|==>|---|-\.-)"
    return bool(re.match(f"{MERMAID_PREAMBLE}(?:{with_direction}|{above_a_link})", ahead.text))


def _starts_prolog(ahead: Lookahead) -> bool:
    return bool(re.match(rf"(?:%.*\s*)*+(?:{_PROLOG_CLAUSE})", ahead.text))


def _starts_named_brackets(ahead: Lookahead) -> bool:
    """Return whether a tree such as `S(X(3, 5), Y(2, 9))` begins here.

    Formulas, Lisp and calls of Python's classes look much the same, and have their own readers.
    """
    root_with_rule = rf"(?:\w+ +){{0,2}}{keyword_pattern()}.*[(\[]"
    if not (re.match(_NAMED_ROOT, ahead.line) or re.match(root_with_rule, ahead.line)):
        return False
    from tutor.formats.parsing.names import has_names_before_brackets  # few texts need it

    return has_names_before_brackets(without_comments(ahead.text).strip())


def _starts_formula(ahead: Lookahead) -> bool:
    """Return whether a formula such as `max(3, 5)` begins here, in any of its notations."""
    opening = r"(?i)(?:=|\$*\\)?(?:max|min)\s*(?:\\left)?\\?[(\[{]"
    with_numbers = r".*[0-9∞].*[,;]|.*[,;].*[0-9∞]"
    with_letters = rf".*[(\[{{] *{SHORT_LETTER} *[,;]"
    return bool(re.match(rf"{opening}(?:{with_numbers}|{with_letters}|$)", ahead.line))


def _starts_printed_nodes(ahead: Lookahead) -> bool:
    """Return whether a line such as `Node(value=3)` has another indented under it.

    A program prints a tree like that, but no script is written so.
    """
    calls = [re.fullmatch(r"(\s*)\w+\([^()]*\)", line) for line in ahead.lines[:2]]
    indents = [len(call[1]) for call in calls if call]
    return len(indents) == 2 and indents[0] < indents[1]


def _starts_python(ahead: Lookahead) -> bool:
    """Return whether a script or a notebook's cell begins here, and not just a literal."""
    if re.match(_NOTEBOOK_CELL, ahead.text):
        return True
    if not re.search(r"\w ?\(|import|True|False|class", ahead.text):
        return False
    if _starts_printed_nodes(ahead) or not re.match(_PYTHON_STATEMENT, ahead.line):
        return False
    return any(re.search(pattern, ahead.code) for pattern in _PYTHON_ONLY)


def _starts_mcts_outline(ahead: Lookahead) -> bool:
    """Return whether this is a root with wins and visits, over a child that has them too."""
    if len(ahead.lines) < 2 or not re.search(r"/|\b(?i:visits?|n) ?[=:]", ahead.line):
        return False
    root, child = (re.match(OUTLINE_LINE, line) for line in ahead.lines[:2])
    assert root and child, "any line matches"
    is_right_aligned_column = not names_in(root["label"]) and root.end() == child.end()
    if is_right_aligned_column or _indent_of(root) >= _indent_of(child):
        return False
    name = r"(?:[^/=,;\[\](){}]|[(\[][A-Za-z]+[)\]])*?"
    label = rf"{name}[, ]*{PLAYOUT_COUNTS}[ a-zA-Z()]*"
    return all(re.fullmatch(label, line["label"]) for line in (root, child))


def _indent_of(outline_line: re.Match[str]) -> int:
    return len(outline_line["prefix"].expandtabs(4))


def _starts_brackets(ahead: Lookahead) -> bool:
    """Return whether brackets begin here, perhaps after Lisp's comments or after `tree =`."""
    if re.match(r"(?:;.*\s*)*+['‘’`]?\(|[\[{]", ahead.text):
        return True
    if ahead.declared_value is not None and not ahead.line.endswith(":"):
        return not ahead.declared_value or ahead.declared_value.startswith(OPENERS)
    return not match_entry(ahead.line) and bool(re.search(r"[\[({]\s*(?:[\[({]|$)", ahead.line))


def _starts_labelled_row(ahead: Lookahead) -> bool:
    """Return whether a leaf follows a label such as `Leaves:` or `values =`."""
    if len(ahead.lines) == 1 and re.match(rf"{LEAVES_LABEL}{SHORT_LETTER}[ ,;]", ahead.line):
        return True
    return bool(re.match(r"""["']?(?:[-−–+]?[0-9.∞]|\?|-?inf\b)""", ahead.declared_value or ""))


def _starts_outline(ahead: Lookahead) -> bool:
    """Return whether this line has nodes indented under it, and is no title over another format."""
    matches = filter(None, (re.match(OUTLINE_LINE, line) for line in ahead.lines[:60]))
    lines = [(_indent_of(line), line["label"]) for line in matches if line["label"]]
    if len(lines) < 2:
        return False
    (root_indent, root), (child_indent, child), *further_lines = lines
    has_inline_leaves = bool(re.search(_INLINE_LEAVES, child))
    if not (has_inline_leaves or further_lines) or child_indent <= root_indent:
        return False
    if ahead.is_linked_entry or is_table_header(ahead.line):  # a table's indent is an empty cell
        return False
    if _starts_printed_nodes(ahead) or has_inline_leaves:
        return True
    return _is_root_rather_than_title(ahead, root, lines)


def _is_root_rather_than_title(ahead: Lookahead, root: str, lines: list[tuple[int, str]]) -> bool:
    """Return whether a line with others indented under it is the root of an outline.

    `lines` has the indent and label of that line and of those below it.
    """
    child_indent, child = lines[1]
    if re.match(r"[-*+•] ", ahead.lines[1]):  # a lone bullet under a line is the root itself
        return sum(indent == child_indent for indent, _ in lines) > 1
    if not ahead.next_line.startswith(child):  # a branch or a bullet stands before it
        return len(split_words(root)) == 1 or bool(names_in(root))
    is_a_player = re.match(r"[(\[] *[A-Za-z]+ *[)\]]", child)
    if not is_a_player and _starts_an_indented_format(ahead.from_next_line()):
        return False
    if len({indent for indent, _ in lines[1:]}) > 1:
        is_right_aligned = len({indent + len(label) for indent, label in lines}) == 1
        return bool(names_in(root)) or (len(split_words(root)) == 1 and not is_right_aligned)
    return _is_one_level_outline(root, [label for _, label in lines[1:]])


def _starts_an_indented_format(ahead: Lookahead) -> bool:
    """Return whether a format begins here that people indent as a whole under a title."""
    return ahead.is_linked_entry or any(starts(ahead) for starts in _MAY_BE_INDENTED)


def _is_one_level_outline(root: str, children: list[str]) -> bool:
    """Return whether equally indented lines are a root's children, and not a row of leaves."""
    if any(map(names_in, children)) or re.search(r"(?i)\b(?:max|min|chance)\b", root):
        return True
    is_column = all(len(split_words(child)) == 1 for child in children)
    return is_column and bool(re.fullmatch(r"(?i)[^\W\d]\w*:?|.*\b(?:node|root)\b.*", root))


def _starts_adjacency(ahead: Lookahead) -> bool:
    """Return whether this is an entry such as `a: b, c`, and not a title such as `Exam: week 3`."""
    entry = match_entry(ahead.line)
    if not entry:
        return False
    if len(ahead.lines) == 1 or entry["rest"].startswith(OPENERS) or ahead.is_linked_entry:
        return True
    words = split_words(entry["rest"])
    if not words:
        return ahead.next_line.startswith(("[", "(")) and any(map(match_entry, ahead.lines[2:]))
    is_prose = any(len(word) > 2 and not Atom(word, 0).is_value for word in words)
    lists_numbers = len(words) > 1 and not names_in(entry["rest"])
    return not is_prose and (bool(match_entry(ahead.next_line)) or lists_numbers)


def _starts_table(ahead: Lookahead) -> bool:
    """Return whether this line is a table's header, or a row whose names recur in later rows."""
    rows = [line.strip(" \t,;|") for line in ahead.lines[:200]]
    if len(rows) < 2 or rows[1].startswith(OPENERS):
        return False
    if is_table_header(ahead.line):
        return True
    first_indent = ahead.lines[0][: -len(ahead.line)]
    if ahead.lines[1].startswith(first_indent + "\t") or not _are_rows_of_cells(rows):
        return False
    recurring = names_in(rows[0].replace("=", " ")) & names_in(" ".join(rows[1:]))
    if len({len(line) - len(line.lstrip(" ")) for line in ahead.lines[:3]}) > 1:
        recurring -= _OUTLINE_WORDS
    has_recurring_name = bool(re.search(r"\w", "".join(recurring)))  # a bullet is no name
    return has_recurring_name and not is_meant_as_number(split_words(rows[-1])[0])


def _are_rows_of_cells(rows: list[str]) -> bool:
    """Return whether the lines hold only plain cells, several to a line, separated alike."""
    is_plain = not any(re.search(r"[:\[({→]| = |->", row) for row in rows)
    are_separated_alike = len({bool(re.search(r"[\t;,|]", row)) for row in rows[:2]}) == 1
    have_several_cells = all(len(split_words(row)) > 1 for row in (*rows[:2], rows[-1]))
    return is_plain and are_separated_alike and have_several_cells


def _starts_row(ahead: Lookahead) -> bool:
    """Return whether this line is mostly numbers, or is the last line, whatever it holds."""
    words = split_words(ahead.line) or ["0"]
    number_count = sum(map(is_meant_as_number, words))
    if len(ahead.lines) == 1 or 2 * number_count > len(words):
        return True
    # `3 x` and `2026 exam` are both half numbers, so the next line decides.
    is_half_numbers = 2 * number_count == len(words) and is_meant_as_number(words[0])
    return is_half_numbers and bool(re.match(r"[-−]?[0-9]", ahead.next_line))


_MAY_BE_INDENTED = (
    _starts_treefile,
    _starts_cs188,
    _starts_tex,
    _starts_dot,
    _starts_mermaid,
    _starts_prolog,
    _starts_named_brackets,
    _starts_formula,
    _starts_python,
    _starts_brackets,
    _starts_table,
)
# The tests are tried in this order.
_DETECTORS: tuple[tuple[TextFormat, Callable[[Lookahead], bool]], ...] = (
    (TextFormat.TREEFILE, _starts_treefile),
    (TextFormat.NOTEBOOK, _starts_notebook),
    (TextFormat.BRACKETS, _starts_plain_brackets),
    (TextFormat.CS188, _starts_cs188),
    (TextFormat.TEX, _starts_tex),
    (TextFormat.DOT, _starts_dot),
    (TextFormat.MERMAID, _starts_mermaid),
    (TextFormat.PROLOG, _starts_prolog),
    (TextFormat.NAMED_BRACKETS, _starts_named_brackets),
    (TextFormat.PYTHON, _starts_formula),
    (TextFormat.PYTHON, _starts_python),
    (TextFormat.MCTS_OUTLINE, _starts_mcts_outline),
    (TextFormat.BRACKETS, _starts_brackets),
    (TextFormat.ROW, _starts_labelled_row),
    (TextFormat.OUTLINE, _starts_outline),
    (TextFormat.ADJACENCY, _starts_adjacency),
    (TextFormat.TABLE, _starts_table),
    (TextFormat.ROW, _starts_row),
)
