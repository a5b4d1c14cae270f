"""Splitting up the text of a game's record, which PGN (chess) and PDN (checkers) write alike.

Every character is accounted for: a word that is nothing else is taken for a move, so that the
game's rules can refuse it by name.
"""

import re
from enum import Enum
from typing import NamedTuple

from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted


class RecordTokenKind(Enum):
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


class RecordToken(NamedTuple):
    """A move as it is written, or a bracket of a variation."""

    kind: RecordTokenKind
    text: str


class TokenizedRecord(NamedTuple):
    """A record without its comments, move numbers, annotations and result."""

    tags: dict[str, str]
    movetext: list[RecordToken]  # moves and the brackets of variations, in order


_TOKEN = re.compile(
    "|".join(f"(?P<{kind.name}>{kind.value})" for kind in RecordTokenKind), re.MULTILINE
)
_NEXT_MOVE_NUMBER = re.compile(r"[ \t]*[0-9]+[ \t]*[.…]")
_FEN_LABEL = re.compile(r"\[?\s*(?:position\s+)?fen\b\s*[:=]?", re.IGNORECASE)


def tokenize_record(text: str, notes: list[str]) -> TokenizedRecord:
    """Split one game's record into its tags and its movetext.

    Raises TutorError if a bracket has no partner, or if there is more than one game.
    """
    tags: dict[str, str] = {}
    movetext: list[RecordToken] = []
    depth = 0
    result = ""
    for kind, match in _scan(text, notes):
        if kind is RecordTokenKind.TAG:
            _add_tag(tags, match, is_after_moves=bool(movetext or result))
        elif kind is RecordTokenKind.RESULT and depth == 0:
            result = match[0]
        elif kind in (RecordTokenKind.MOVE, RecordTokenKind.OPEN, RecordTokenKind.CLOSE):
            if result:
                raise TutorError(
                    f"{quoted(match[0])} follows the result, {result}. Give one game at a time."
                )
            token = RecordToken(kind, match[0])
            _require_valid_bracket(token, movetext, depth)
            if kind is RecordTokenKind.OPEN:
                depth += 1
            elif kind is RecordTokenKind.CLOSE:
                depth -= 1
            movetext.append(token)
    if depth:
        raise TutorError("A variation begins with '(' and is never closed.")
    if any(token.kind is RecordTokenKind.OPEN for token in movetext):
        notes.append("Moves in round brackets are read as variations, and are not played.")
    return TokenizedRecord(tags, movetext)


def _add_tag(tags: dict[str, str], tag: re.Match[str], is_after_moves: bool) -> None:
    """Add a tag to the game's tags. Raises TutorError if it must belong to a second game."""
    name = "FEN" if tag["name"].upper() == "FEN" else tag["name"]
    is_redefined = name in tags and tags[name] != tag["value"]
    if is_after_moves or is_redefined:
        raise TutorError(f"The tag {name} begins another game. Give one game at a time.")
    tags[name] = tag["value"]


def _require_valid_bracket(token: RecordToken, earlier: list[RecordToken], depth: int) -> None:
    """Raise TutorError if this token is a bracket that cannot stand here."""
    if token.text == "{":
        raise TutorError("A comment begins with '{' and is never closed.")
    if token.kind is RecordTokenKind.CLOSE and depth == 0:
        raise TutorError("There is a ')' that closes no variation.")
    if token.kind is RecordTokenKind.OPEN and (
        not earlier or earlier[-1].kind is RecordTokenKind.OPEN
    ):
        raise TutorError("Round brackets hold a variation, which must follow the move it replaces.")


def _scan(text: str, notes: list[str]) -> list[tuple[RecordTokenKind, re.Match[str]]]:
    """Return every token. A semicolon separates moves in a typed list, or else starts a comment."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    tokens = [(RecordTokenKind[str(match.lastgroup)], match) for match in _TOKEN.finditer(text)]
    if _semicolons_separate_moves(text, tokens):
        return tokens
    notes.append("From ';' to the end of its line is read as a comment, and is not played.")
    tokens = []
    offset = 0
    while match := _TOKEN.search(text, offset):
        kind = RecordTokenKind[str(match.lastgroup)]
        offset = match.end()
        if kind is RecordTokenKind.SEMICOLON:
            offset += len(text[offset:].partition("\n")[0])
        else:
            tokens.append((kind, match))
    return tokens


def _semicolons_separate_moves(
    text: str, tokens: list[tuple[RecordTokenKind, re.Match[str]]]
) -> bool:
    """Return whether the text has no comment that begins with a semicolon.

    That is so of `e4; e5`, of `e4 ; e5`, and of `1. e4 e5; 2. Nf3`, but not of `1. e4 e5 ;Nf3`.
    """
    kinds = [kind for kind, _ in tokens]
    semicolons = [match for kind, match in tokens if kind is RecordTokenKind.SEMICOLON]
    if not semicolons:
        return True
    if RecordTokenKind.TAG in kinds:
        return False
    follow_words = all(text[match.start() - 1 : match.start()].strip() for match in semicolons)
    if RecordTokenKind.NUMBER in kinds:
        return follow_words and any(
            _NEXT_MOVE_NUMBER.match(text, match.end()) for match in semicolons
        )
    return follow_words or all(len(piece.split()) <= 1 for piece in text.split(";"))


def without_fen_label(position: str) -> str:
    """Return the FEN in `FEN: ...`, `position fen ...` or `[FEN "..."]`, without its quotes."""
    if label := _FEN_LABEL.match(position):
        position = position[label.end() :].removesuffix("]")
    return position.strip().strip("\"'“”‘’").strip()


def ambiguous_move_error(typed: str, labels: list[str]) -> TutorError:
    """Return the error for a typed move that could be any of these legal moves."""
    choices = listed(sorted(labels), joiner="or")
    return TutorError(f"{quoted(typed)} could be {choices}. Type one of those.")
