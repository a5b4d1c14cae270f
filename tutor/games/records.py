"""The text of a game's record, which PGN (chess) and PDN (checkers) write alike.

Every character is accounted for: a word that is nothing else is taken for a move, so that the
game's rules can refuse it by name.
"""

import re
from enum import Enum
from typing import NamedTuple

from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted


class Kind(Enum):
    """The kinds of token. Each value is a pattern, and the first that fits is taken."""

    TAG = r'\[\s*(?P<name>\w+)\s*["“](?P<value>.*?)["”]\s*\]'
    COMMENT = r"\{[^}]*\}|^%.*"
    SEMICOLON = r";"
    OPEN = r"\("
    CLOSE = r"\)"
    NUMBER = r"[0-9]+(?:[ \t]*[.…])+|[.…]{2,}|…"
    ANNOTATION = r"\$[0-9]+|[!?]+|e\.p\."
    RESULT = r"(?:1[-–]0|0[-–]1|1/2[-–]1/2|½[-–]½|2[-–]0|1[-–]1|0[-–]2|\*)(?![^\s,;(){])"
    MOVE = r"(?:(?!e\.p\.)[^\s,;(){$])+|[{$]"


class Token(NamedTuple):
    kind: Kind
    text: str


class Tokens(NamedTuple):
    tags: dict[str, str]
    movetext: list[Token]  # moves and the brackets of variations, in order


_TOKEN = re.compile("|".join(f"(?P<{kind.name}>{kind.value})" for kind in Kind), re.MULTILINE)
_NEXT_NUMBER = re.compile(r"[ \t]*[0-9]+[ \t]*[.…]")
_LABEL = re.compile(r"\[?\s*(?:position\s+)?fen\b\s*[:=]?", re.IGNORECASE)


def tokenize(text: str, notes: list[str]) -> Tokens:
    """Split one game's record into its tags and its movetext.

    Raises TutorError if a bracket has no partner, or if there is more than one game.
    """
    tags: dict[str, str] = {}
    movetext: list[Token] = []
    depth, result = 0, ""
    for kind, found in _scan(text, notes):
        if kind is Kind.TAG:
            name = "FEN" if found["name"].upper() == "FEN" else found["name"]
            if movetext or result or tags.get(name, found["value"]) != found["value"]:
                raise TutorError(f"The tag {name} begins another game. Give one game at a time.")
            tags[name] = found["value"]
        elif kind is Kind.RESULT and depth == 0:
            result = found[0]
        elif kind in (Kind.MOVE, Kind.OPEN, Kind.CLOSE):
            if result:
                raise TutorError(
                    f"{quoted(found[0])} follows the result, {result}. Give one game at a time."
                )
            token = Token(kind, found[0])
            _check_brackets(token, movetext, depth)
            depth += {Kind.OPEN: 1, Kind.CLOSE: -1}.get(kind, 0)
            movetext.append(token)
    if depth:
        raise TutorError("A variation begins with '(' and is never closed.")
    if any(token.kind is Kind.OPEN for token in movetext):
        notes.append("Moves in round brackets are read as variations, and are not played.")
    return Tokens(tags, movetext)


def _check_brackets(token: Token, earlier: list[Token], depth: int) -> None:
    """Raise TutorError if this token is a bracket that cannot stand here."""
    if token.text == "{":
        raise TutorError("A comment begins with '{' and is never closed.")
    if token.kind is Kind.CLOSE and depth == 0:
        raise TutorError("There is a ')' that closes no variation.")
    if token.kind is Kind.OPEN and (not earlier or earlier[-1].kind is Kind.OPEN):
        raise TutorError("Round brackets hold a variation, which must follow the move it replaces.")


def _scan(text: str, notes: list[str]) -> list[tuple[Kind, re.Match[str]]]:
    """Return every token. In a typed list a semicolon parts moves; elsewhere it is a comment."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    tokens = [(Kind[str(found.lastgroup)], found) for found in _TOKEN.finditer(text)]
    if _semicolons_part_moves(text, tokens):
        return tokens
    notes.append("From ';' to the end of its line is read as a comment, and is not played.")
    tokens, offset = [], 0
    while found := _TOKEN.search(text, offset):
        kind, offset = Kind[str(found.lastgroup)], found.end()
        if kind is Kind.SEMICOLON:
            offset += len(text[offset:].partition("\n")[0])
        else:
            tokens.append((kind, found))
    return tokens


def _semicolons_part_moves(text: str, tokens: list[tuple[Kind, re.Match[str]]]) -> bool:
    """Return whether the text has no comment that begins with a semicolon.

    That is so of `e4; e5`, of `e4 ; e5`, and of `1. e4 e5; 2. Nf3`, but not of `1. e4 e5 ;Nf3`.
    """
    kinds = [kind for kind, _ in tokens]
    semicolons = [found for kind, found in tokens if kind is Kind.SEMICOLON]
    if not semicolons:
        return True
    if Kind.TAG in kinds:
        return False
    follow_words = all(text[found.start() - 1 : found.start()].strip() for found in semicolons)
    if Kind.NUMBER in kinds:
        return follow_words and any(_NEXT_NUMBER.match(text, found.end()) for found in semicolons)
    return follow_words or all(len(piece.split()) <= 1 for piece in text.split(";"))


def without_label(position: str) -> str:
    """Return the FEN in `FEN: ...`, `position fen ...` or `[FEN "..."]`, without its quotes."""
    if label := _LABEL.match(position):
        position = position[label.end() :].removesuffix("]")
    return position.strip().strip("\"'“”‘’").strip()


def ambiguous(typed: str, labels: list[str]) -> TutorError:
    return TutorError(f"{quoted(typed)} could be {listed(sorted(labels), joiner='or')}. Say which.")
