"""Telling a picture of a tree, which cannot be read, from the forms that can."""

import re
from itertools import pairwise

from tutor.formats.literal import without_comments
from tutor.formats.refusals import Example, Refusal

_BRANCHES = r"[\s/\\|_+.^'`─-╿X-]*"
_FORK = r"[/\\╱╲┌┐┬┴╭╮┏┓┻┺┹╔╗╩]|\|\s+\||[-_][+|][-_]"
_RULE_OF_A_TABLE = r"\|(?: ?-+ ?\|)+\s*"


def refuse_a_drawing(text: str, end: int) -> None:
    """If the lines that begin before `end` join nodes with strokes, or spread out like a tree."""
    lines = list(
        re.finditer(r"(?m)^[^\S\n]*+(\S.*)", without_comments(text[: end + 2000][:20_000]))
    )
    lines = [line for line in lines if line.start() <= end]
    strokes = (
        line
        for line in lines
        if re.fullmatch(_BRANCHES, line[1])
        and re.search(_FORK, line[1])
        and not re.fullmatch(_RULE_OF_A_TABLE, line[1])
    )
    if "├" in text[:20_000] and "┌" not in text[:20_000]:
        return  # an outline
    widths = [(line.start(1) - line.start(), len(line[1].split())) for line in lines[:3]]
    is_pyramid = len(widths) == 3 and all(a[0] > b[0] and a[1] < b[1] for a, b in pairwise(widths))
    if found := next(strokes, lines[0] if is_pyramid else None):
        raise Refusal(
            "This is a drawing of a tree, and a drawing cannot be read. Put brackets around each "
            "node's children, as in [[3, 5], [2, 9]]; or give each node a line, indented under "
            "its parent.",
            found.start(1),
            Example.LEAVES,
        )
