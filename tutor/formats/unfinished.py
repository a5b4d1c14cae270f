"""Finishing a tree that is half typed, so that it can be drawn at each key."""

import re

from tutor.core.values import Value
from tutor.formats.literal import CLOSERS
from tutor.formats.parsing.kinds import kind_named
from tutor.formats.probabilities import as_proper_fraction

_BRACKET_OR_PROBABILITY = r"[()\[\]]|(?P<probability>[0-9./]+%?)\s*:"
# A node is plainly wanted after these: a separator, a bracket, or a sign or point with no digit.
_BEFORE_A_NODE = r"(?P<before>[(\[,;:=]\s*|\s)[-+−]?\.?$"
# Quotes, braces and comments belong to formats that are pasted whole, and not typed.
_PASTED_FORMAT = r"[\"{}#\\]|(?<!\w)'"


class _OpenBracket:
    """A bracket that is not closed yet, and the probabilities that have been typed in it."""

    def __init__(self, closer: str) -> None:
        self.closer = closer
        self.probability_sum: Value = 0
        self.last_child_has_probability = False


def finished(text: str) -> str:
    """Return a tree in brackets, finished in the least way that lets it be read.

    Open brackets are closed. Several nodes side by side become the children of one root, and a
    root with nothing after it gets a blank child.
    """
    text = text.lstrip()
    if re.search(_PASTED_FORMAT, text):
        return text
    if not re.search(r"[(\[]", text):
        return f"{text.rstrip()}(?)"
    if _has_several_roots(text):
        text = ("[" if "(" not in text else "(") + text.rstrip(" ")
    return with_brackets_closed(text)


def with_brackets_closed(text: str) -> str:
    """Return the text with each open bracket closed, and a blank where a node is still wanted.

    If the probabilities in an open bracket sum to less than 1, a blank outcome takes the rest.
    """
    open_brackets: list[_OpenBracket] = []
    for match in re.finditer(f"{_BRACKET_OR_PROBABILITY}|[,;]", text):
        if match[0] in CLOSERS:
            open_brackets.append(_OpenBracket(CLOSERS[match[0]]))
        elif not open_brackets:
            continue
        elif match["probability"]:
            open_brackets[-1].probability_sum += as_proper_fraction(match["probability"]) or 1
            open_brackets[-1].last_child_has_probability = True
        elif match[0] in ",;":
            open_brackets[-1].last_child_has_probability = False
        else:
            open_brackets.pop()
    if not open_brackets:
        return text
    text = _with_last_node(text)
    for bracket in reversed(open_brackets):
        if bracket.last_child_has_probability and bracket.probability_sum < 1:
            text += ", ?"
        text += bracket.closer
    return text


def _with_last_node(text: str) -> str:
    """Return a text that ends inside a bracket, with a blank for the node that is to come."""
    last_word = re.search(r"(\w+) ?$", text)
    if last_word and kind_named(last_word[1]):
        return f"{text.rstrip()}(?)"
    return re.sub(_BEFORE_A_NODE, r"\g<before>?", text)


def _has_several_roots(text: str) -> bool:
    """Return whether any node stands outside the first node's brackets, as in `(3 5) (2 9)`."""
    before_bracket = re.split(r"[(\[]", text)[0]
    is_after_a_leaf = re.fullmatch(r"[-+−0-9.?_][^/]*[,;\s]\w*|.*[,;].*", before_bracket)
    if is_after_a_leaf:
        return True
    depth = 0
    for bracket in re.finditer(r"[()\[\]]", text):
        depth += 1 if bracket[0] in CLOSERS else -1
        if depth == 0:
            rest = text[bracket.end() :].strip()
            return bool(rest) and not rest.startswith((")", "]"))
    return False
