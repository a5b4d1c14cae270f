"""Naming the kind of a text that could not be read, where that is the real cause."""

import re

from tutor.system.errors import SourceError

_KINDS = {
    r'\A\s*\[(?:Event|FEN) "': (
        "This is a game of chess in PGN. Give its text to --game chess --moves."
    ),
    r"(?m)^#include\b|\bstatic (?:void|int) |^function \w+\(|\bmodule\.exports\b|\bconsole\.log\("
    r"|^\(defun |^\(define \(": (
        "This is a program, and only Python's can be read whole. Give the tree's brackets alone."
    ),
    r"(?m)^[ -]*children: *\n *- \w+:|^- - ": (
        "This is YAML, which cannot be read. Save it as JSON."
    ),
}


def refuse_what_is_foreign(text: str) -> None:
    for sign, problem in _KINDS.items():
        if re.search(sign, text[:20_000]):
            raise SourceError(problem, None)
