"""The moves in a record of chess or checkers, which PGN and PDN write alike."""

import re

from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_NOT_MOVES = (
    r'\[\w+ "[^"]*"\]|\{[^}]*\}|\$\d+|(?<![\w-])\d+(?:\.+|…)|\be\.p\.'
    r"|(?<!\S)(?:1-0|0-1|1/2-1/2|½-½|\*)\s*$"
)


def moves_in(text: str, notes: list[str]) -> list[str]:
    """Tags, comments, variations, move numbers and the result are no moves."""
    moves, depth, bare = [], 0, re.sub(_NOT_MOVES, " ", text)
    for word in re.findall(r"[()]|[^\s,;()]+", bare):
        depth += word == "("
        if depth <= 0:
            moves.append(word)
        depth -= word == ")"
    if depth > 0:
        raise TutorError("A variation begins with '(' and is never closed.")
    if "(" in bare:
        notes.append("Moves in round brackets are read as variations, and are not played.")
    return moves


def ambiguous(typed: str, labels: list[str]) -> TutorError:
    return TutorError(f"{quoted(typed)} could be {listed(sorted(labels), joiner='or')}. Say which.")
