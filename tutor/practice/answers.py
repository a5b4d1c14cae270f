"""Answers as learners type them."""

import re
import unicodedata
from collections.abc import Iterable

from tutor.model.tree import Tree
from tutor.model.values import MINUS_SIGNS, Value, parse_value

_CLAIM = re.compile(r"^(?:v\s*=|<=|>=|=<|=>|[=≤≥⩽⩾]|at most|at least)\s*")


def plain_text(text: str) -> str:
    """Without the differences that a keyboard or a word processor makes."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")


def read_value(text: str) -> Value:
    """A number, which may be written as a bound: `≤2` is taken as 2."""
    text = _CLAIM.sub("", plain_text(text))
    text = re.sub(rf"^([+{re.escape(MINUS_SIGNS)}]) ", r"\1", text)
    return parse_value(re.sub(r"^(\W?)oo$", r"\1inf", text))


def read_node(tree: Tree, nodes: Iterable[int], text: str) -> int | None:
    """The one of these nodes that has this move or name."""
    for same in (str.strip, plain_text):
        for label in (tree.move, tree.name):
            for node in nodes:
                if same(label(node) or "") == same(text) != "":
                    return node
    return None
