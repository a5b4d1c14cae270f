"""Brackets, words and strings, as Python, JSON, Lisp and slides write them. Nothing is run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from tutor.core.stored_tree import Draft
from tutor.core.tree import MAX_LEVELS, TOO_MANY_LEVELS
from tutor.core.values import UNKNOWNS, Value, looks_numeric, parse_value
from tutor.system.errors import SourceError, TutorError
from tutor.system.jobs import tracked
from tutor.system.text import quoted

STRING = (
    r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+\'"""
    r"""|[“”„][^“”"\n]*+[“”"]|[‘’‚][^‘’'\n]*+[‘’']|"[^”\n]*+”|'[^’\n]*+’"""
)
# What a spreadsheet writes in a cell that has no value, in any language: #DIV/0!, #N/A, #WERT!, ###
_ERROR_CELL = (
    r"\#(?:[^\sa-z\d,;][^\sa-z,;]{0,20}+(?:[,;\t]++[-−]?\d|(?<=[!?])(?=[,;\t\n\])}]|\Z))"
    r"|N/?[ABDV]\b|(?<=\d[,;\t]\#)\#++(?!.))"
)
COMMENT = rf"(?!{_ERROR_CELL})\#[^\n]*|//(?!(?<=\d//)\d)[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_WORD_CHARACTER = r"""[^\s()\[\]{},;:="'“”„‘’‚\#/]|/(?![/*])"""
_WORD = rf"(?:{_WORD_CHARACTER})(?:{_WORD_CHARACTER}|')*+"
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_BLANKS = frozenset({"?", "_", "null", "none"})
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")
_SPLIT_NUMBER = re.compile(r"[0-9](?:,0[0-9]|[^\S\n]0[0-9]{2}\b)")
_DEEPEST = 2 * MAX_LEVELS + 4  # JSON spends two brackets on a level

_cached_value = lru_cache(maxsize=4096)(parse_value)


class Atom(NamedTuple):
    text: str
    offset: int
    is_quoted: bool = False

    @property
    def is_blank(self) -> bool:
        return not self.is_quoted and self.text.lower() in _BLANKS

    @property
    def is_none(self) -> bool:
        """A program's word for nothing; `?` is a person's."""
        return not self.is_quoted and self.text.lower() in ("none", "null", "nil")

    @property
    def is_value(self) -> bool:
        return looks_numeric(self.text) or self.is_blank

    @property
    def is_unknown(self) -> bool:
        """Whether it may stand for a leaf. Where it may be a name instead, the reader decides."""
        return self.text.lower() in UNKNOWNS

    def leaf(self, name: str | None = None) -> Draft:
        if len(self.text) == 1 and self.is_unknown:
            return Draft(name=name, extra=self.text.lower())
        return Draft(value=self.value(), name=name)

    def give_to(self, node: Draft) -> None:
        """As its value."""
        leaf = self.leaf()
        node.value, node.extra = leaf.value, leaf.extra or node.extra

    def value(self) -> Value | None:
        """The number here, or None for a blank."""
        try:
            return _cached_value(self.text)
        except TutorError as error:
            if self.is_blank:
                return None
            if self.text.startswith("#"):
                raise error_cell(self.text, self.offset) from None
            is_player = self.text.lower() in ("max", "min", "chance")
            advice = f"A player goes inside its brackets: [{self.text}, 3, 5]."
            raise SourceError(advice if is_player else str(error), self.offset) from None


class Group(NamedTuple):
    items: list[Item]
    offset: int
    bracket: str


class Mapping(NamedTuple):
    pairs: list[tuple[Atom, Item]]
    offset: int


Item = Atom | Group | Mapping


def atom(item: Item, what: str) -> Atom:
    if not isinstance(item, Atom):
        raise SourceError(f"{what} must be a single word or number.", item.offset)
    return item


def walk(top: Item) -> Iterator[Item]:
    """An item and all within it, keys too. One that is held twice comes once."""
    waiting, seen = [top], set()
    while waiting:
        item = waiting.pop()
        if isinstance(item, Atom):
            yield item
        elif id(item) not in seen:
            seen.add(id(item))
            yield item
            waiting += item.items if isinstance(item, Group) else chain.from_iterable(item.pairs)


@cache
def _token_pattern(decimal_commas: bool) -> re.Pattern[str]:
    word = rf"(?:[^\s()\[\]{{}},;:=\"'\#]*[0-9],(?=[0-9]))?{_WORD}" if decimal_commas else _WORD
    return re.compile(
        rf"(?P<word>{word})|(?P<open>[\[({{])|(?P<close>[\])}}])|(?P<comma>[,;])|(?P<colon>[:=])"
        rf"|(?P<string>{STRING})|(?P<line>\n\s*)|(?P<comment>{COMMENT})|(?P<stray>\S)"
    )


def unquote(string: str) -> str:
    def unescape(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else {"n": " ", "t": " "}.get(found[2], found[2])

    inner = string[1:-1]
    if "\\" not in inner:
        return inner
    halves = _ESCAPE.sub(unescape, inner)  # JSON writes an emoji as two halves
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def blanked(text: str) -> str:
    """Spaces in its place, so that what follows keeps its line and column."""
    return re.sub(r"[^\n]", " ", text)


def without_comments(text: str, keep_strings: bool = True) -> str:
    """The text with its comments blanked out, every character still in its place."""

    def blank(found: re.Match[str]) -> str:
        if found["string"]:
            return found[0] if keep_strings else "s" * len(found[0])
        return blanked(found[0])

    if keep_strings and "#" not in text and "/" not in text:
        return text
    return re.sub(rf"(?<!\w)(?P<string>{STRING})|{COMMENT}", blank, text)


def skip_nothing(text: str, at: int) -> int:
    """The place after blank lines, comments, empty cells, Markdown's fences and Excel's hint."""
    if text.startswith(("[", "(", "{", "minimax"), at):  # the usual starts need no pattern
        return at
    nothing = rf"(?:\s++|{COMMENT}|```[^\n]*|%\s[^\n]*|sep=.(?=\n)|[,;]++[^\S\n]*+(?=\n))*+"
    found = re.compile(nothing).match(text, at)
    return found.end() if found else at


def error_cell(text: str, offset: int) -> SourceError:
    cell = quoted(re.split(r"[\s,;\])}]", text)[0])
    return SourceError(
        f"{cell} is a spreadsheet's error, not a number. Mend that cell, or write ? for a blank. "
        "To make it a comment, put a space after the #.",
        offset,
    )


def has_decimal_commas(text: str, start: int) -> bool:
    """Whether semicolons separate the items, so that `2,5` is two and a half."""
    if text.find(";", start) < 0:
        return False
    bare = without_comments(text[start:], keep_strings=False)
    separator = re.search(r";(?=\s*+[^\s;])(?!\s*+[^\s:=\[({;]++\s*+[:=])", bare)
    if not separator or not re.search(r"[0-9],[0-9]", bare):
        return False
    clash = re.search(r"[0-9][.,][0-9]++,[0-9]|[0-9],[0-9]++\.|[0-9],\s++[-+0-9]", bare)
    if clash:
        raise SourceError(
            "Both commas and semicolons separate numbers here, so a comma could be a decimal "
            "point. Use one kind of separator.",
            start + clash.start(),
        )
    return True


class Parser:
    """Reads items one after another from a place in the text."""

    def __init__(self, text: str, start: int = 0, end: int | None = None) -> None:
        self.text = text
        self.decimal_commas = end is None and has_decimal_commas(text, start)
        pattern = _token_pattern(self.decimal_commas)
        tokens = pattern.finditer(text, start, len(text) if end is None else end)
        self._tokens = iter(tracked(tokens)) if end is None else tokens
        self.token: re.Match[str] | None = None
        self.advance()

    @property
    def kind(self) -> str:
        return (self.token.lastgroup or "") if self.token else "end"

    @property
    def offset(self) -> int:
        return self.token.start() if self.token else len(self.text.rstrip())

    def advance(self) -> None:
        self.token = next(self._tokens, None)
        while self.token and self.token.lastgroup == "comment":
            self.token = next(self._tokens, None)

    def skip(self, *kinds: str) -> None:
        while self.kind in kinds:
            self.advance()

    def item(self) -> Item:
        """The next word, string or bracketed whole."""
        if self.token is None or self.kind not in ("word", "string", "open"):
            raise self.unexpected()
        item = self._bracketed(self.token) if self.kind == "open" else self._atom(self.token)
        self.advance()
        return item

    def unexpected(self) -> SourceError:
        if self.token is None or self.kind == "line":
            return SourceError("Something is missing at the end of this line.", self.offset)
        if self.kind == "close":
            problem = f"Unbalanced brackets: this '{self.token[0]}' closes nothing."
        elif self.token[0] == "#":
            return error_cell(self.text[self.offset : self.offset + 30], self.offset)
        elif self.kind == "stray" and self.token[0] != "/":
            problem = "This quote is never closed."
        else:
            problem = f"{quoted(self.token[0])} is not expected here."
        return SourceError(problem, self.offset)

    def _atom(self, token: re.Match[str]) -> Atom:
        if token.lastgroup == "string":
            text = unquote(token[0])
            if "," in text and re.fullmatch(r"[-−]?[0-9]+,[0-9]{1,2}", text):  # as in "2,5"
                text = text.replace(",", ".")
            return Atom(text, token.start(), True)
        return Atom(token[0].replace(",", ".") if self.decimal_commas else token[0], token.start())

    def _bracketed(self, opener: re.Match[str]) -> Item:
        # A loop, not recursion, so that no depth of brackets can overflow the stack.
        outer: list[tuple[re.Match[str], list[Item], list[int]]] = []
        items: list[Item] = []
        keys: list[int] = []  # which items a colon follows
        previous = "open"
        for token in self._tokens:
            kind = token.lastgroup
            if kind == "word" or kind == "string":
                items.append(self._atom(token))
            elif kind == "open":
                outer.append((opener, items, keys))
                if len(outer) > _DEEPEST:
                    raise SourceError(TOO_MANY_LEVELS, token.start())
                opener, items, keys = token, [], []
            elif kind == "close":
                if token[0] != _CLOSERS[opener[0]]:
                    raise SourceError(
                        f"Unbalanced brackets: '{_CLOSERS[opener[0]]}' is needed here, "
                        f"not '{token[0]}'.",
                        token.start(),
                    )
                whole = _mapping(items, keys, opener) if keys else self._group(items, opener)
                if not outer:
                    return whole
                opener, items, keys = outer.pop()
                items.append(whole)
            elif kind == "line" or kind == "comment":
                continue
            elif kind == "comma" and previous in ("open", "comma", "colon"):
                raise SourceError(f"A value is missing before this '{token[0]}'.", token.start())
            elif kind == "colon" and previous in ("word", "string"):
                keys.append(len(items) - 1)
            elif kind != "comma":
                self.token = token
                raise self.unexpected()
            previous = kind or ""
        problem = f"Unbalanced brackets: this '{opener[0]}' is never closed."
        raise SourceError(problem, opener.start())

    def _group(self, items: list[Item], opener: re.Match[str]) -> Group:
        if len(items) > 1 and isinstance(items[0], Atom) and isinstance(items[-1], Atom):
            refuse_mixed_separators(self.text, items, self.decimal_commas, is_bracketed=True)
        return Group(items, opener.start(), opener[0])


def refuse_mixed_separators(
    text: str, items: list[Item], decimal_commas: bool, is_bracketed: bool = False
) -> None:
    """`1,5 2,5` might be four numbers or two, `1,000` one or two, and `[3 5; 2 9]` two rows."""
    tight, semicolon, spaced, has_others = None, None, False, False
    for left, right in pairwise(items):
        if isinstance(left, Atom) and isinstance(right, Atom) and not left.is_quoted:
            gap = text[left.offset + len(left.text) : right.offset]
            if gap == "," and left.text[-1].isdigit() and right.text[:1].isdigit():
                tight = tight or left
            if right.text[:1] == "0" and _SPLIT_NUMBER.match(text, right.offset - 2):
                problem = "Write numbers without a comma or a space in them: 1000, or 1.05."
                raise SourceError(problem, right.offset - 1)
            spaced = spaced or (gap.isspace() and left.text[-1].isdigit())
            if gap.strip() == ";":
                semicolon = semicolon or left
            else:
                has_others = has_others or left.is_value
    if semicolon and has_others and is_bracketed:
        problem = "Semicolons do not group leaves. Put brackets around each node's children."
        raise SourceError(problem, semicolon.offset + len(semicolon.text))
    if tight and spaced and not decimal_commas:
        raise SourceError(
            "This comma could separate two numbers or be a decimal point. Write decimals as 2.5, "
            "or put the same separator between all the numbers.",
            tight.offset + len(tight.text),
        )


def _mapping(items: list[Item], keys: list[int], opener: re.Match[str]) -> Mapping:
    expected = range(0, len(items), 2)
    for number, at in enumerate(expected):
        if number >= len(keys) or keys[number] != at or at + 1 == len(items):
            raise SourceError("Each entry here needs the form key: value.", items[at].offset)
    if len(keys) > len(expected):
        raise SourceError("Each entry here needs the form key: value.", opener.start())
    pairs = zip(items[::2], items[1::2], strict=True)
    return Mapping([(key, item) for key, item in pairs if isinstance(key, Atom)], opener.start())
