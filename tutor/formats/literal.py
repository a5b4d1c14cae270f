"""A parser for brackets, words and strings as Python, JSON, Lisp and slides write them.

It gives an Item, which is an Atom, a ListLiteral or a DictLiteral. Nothing is run.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from tutor.core.catalogue import NAMED_RULES
from tutor.core.draft import Draft
from tutor.core.tree import MAX_LEVELS, TOO_MANY_LEVELS
from tutor.core.values import UNKNOWNS, Value, can_be_letter, looks_numeric, parse_value
from tutor.system.errors import SourceError, TutorError
from tutor.system.jobs import with_checkpoints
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
CLOSERS = {"[": "]", "(": ")", "{": "}"}
_BLANKS = frozenset({"?", "_", "null", "none"})
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")
_SPLIT_NUMBER = re.compile(r"[0-9](?:,0[0-9]|[^\S\n]0[0-9]{2}\b)")
_MAX_BRACKET_DEPTH = 2 * MAX_LEVELS + 4  # JSON spends two brackets on a level

_cached_value = lru_cache(maxsize=4096)(parse_value)


class Atom(NamedTuple):
    """A single word, number or string, with its offset in the text."""

    text: str
    offset: int
    is_quoted: bool = False

    @property
    def is_blank(self) -> bool:
        """Whether this stands for a missing value, as `?` and `None` do."""
        return not self.is_quoted and self.text.lower() in _BLANKS

    @property
    def is_none(self) -> bool:
        """Whether this is a program's word for nothing, such as `null`, and not a person's `?`."""
        return not self.is_quoted and self.text.lower() in ("none", "null", "nil")

    @property
    def is_value(self) -> bool:
        """Whether this looks like a number or is a blank."""
        return looks_numeric(self.text) or self.is_blank

    @property
    def is_unknown(self) -> bool:
        """Whether this is x, y or z, which may stand for a leaf's unknown value in any format.

        Where it may be a name instead, the reader decides.
        """
        return self.text.lower() in UNKNOWNS

    @property
    def can_be_letter(self) -> bool:
        """Whether this could be an unknown's letter, and has no other meaning in a tree."""
        is_chance = self.text.lower() == "chance" and not self.is_quoted
        return can_be_letter(self.text) and not (self.is_blank or is_chance)

    def to_leaf(self, name: str | None = None) -> Draft:
        """Return a leaf that holds this value or unknown. Raise SourceError if it is neither.

        `Letters.settle` later refuses a word that is unlikely to be meant as an unknown.
        """
        if self.text[:1].isalpha() and self.can_be_letter:
            return Draft(name=name, extra=self.text, offset=self.offset)
        return Draft(value=self.to_value(), name=name)

    def assign_to(self, node: Draft) -> None:
        """Make this the node's value, or its unknown."""
        leaf = self.to_leaf()
        node.value = leaf.value
        if leaf.extra:
            node.extra = leaf.extra
            node.offset = self.offset if node.offset is None else node.offset

    def to_value(self) -> Value | None:
        """Return this as a number, or None for a blank. Raise SourceError for anything else."""
        try:
            return _cached_value(self.text)
        except TutorError as error:
            if self.is_blank:
                return None
            if self.text.startswith("#"):
                raise spreadsheet_error(self.text, self.offset) from None
            is_player = self.text.lower() in ("max", "min", "chance")
            advice = f"A player goes inside its brackets: [{self.text}, 3, 5]."
            raise SourceError(advice if is_player else str(error), self.offset) from None


class ListLiteral(NamedTuple):
    """Items in brackets. `bracket` is the opening one, or "" if the text had none."""

    items: list[Item]
    offset: int
    bracket: str


class DictLiteral(NamedTuple):
    """Pairs of `key: value` in brackets, in order. A key may occur twice."""

    pairs: list[tuple[Atom, Item]]
    offset: int


Item = Atom | ListLiteral | DictLiteral


def require_atom(item: Item, description: str) -> Atom:
    """Return the item if it is an Atom, or else raise a SourceError that calls it `description`."""
    if not isinstance(item, Atom):
        raise SourceError(f"{description} must be a single word or number.", item.offset)
    return item


def walk_items(outermost: Item) -> Iterator[Item]:
    """Yield an item and all within it, keys too. A list or dict that is held twice comes once."""
    stack = [outermost]
    seen = set()
    while stack:
        item = stack.pop()
        if isinstance(item, Atom):
            yield item
        elif id(item) not in seen:
            seen.add(id(item))
            yield item
            if isinstance(item, ListLiteral):
                stack += item.items
            else:
                stack += chain.from_iterable(item.pairs)


@cache
def _token_pattern(decimal_commas: bool) -> re.Pattern[str]:
    """Return the pattern of one token, whose `lastgroup` is the token's type."""
    word = rf"(?:[^\s()\[\]{{}},;:=\"'\#]*[0-9],(?=[0-9]))?{_WORD}" if decimal_commas else _WORD
    return re.compile(
        rf"(?P<word>{word})|(?P<open>[\[({{])|(?P<close>[\])}}])|(?P<comma>[,;])|(?P<colon>[:=])"
        rf"|(?P<string>{STRING})|(?P<line>\n\s*)|(?P<comment>{COMMENT})|(?P<stray>\S)"
    )


def unquote(string: str) -> str:
    """Return a quoted string's contents, with its backslash escapes replaced."""

    def unescape(match: re.Match[str]) -> str:
        """Return the character that one backslash escape stands for."""
        return chr(int(match[1], 16)) if match[1] else {"n": " ", "t": " "}.get(match[2], match[2])

    inner = string[1:-1]
    if "\\" not in inner:
        return inner
    halves = _ESCAPE.sub(unescape, inner)  # JSON writes an emoji as two halves
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def blank_out(text: str) -> str:
    """Return spaces in place of the text, so that what follows keeps its line and column."""
    return re.sub(r"[^\n]", " ", text)


def without_comments(text: str, keep_strings: bool = True) -> str:
    """Return the text with its comments blanked out, and every character still in its place.

    Without `keep_strings`, each character of a quoted string becomes an `s`.
    """

    def blank(match: re.Match[str]) -> str:
        """Return what takes the place of one comment or string."""
        if match["string"]:
            return match[0] if keep_strings else "s" * len(match[0])
        return blank_out(match[0])

    if keep_strings and "#" not in text and "/" not in text:
        return text
    return re.sub(rf"(?<!\w)(?P<string>{STRING})|{COMMENT}", blank, text)


def skip_blank_text(text: str, start: int) -> int:
    """Return the first offset from `start` on that holds something to be read.

    Spaces, comments, empty cells, Markdown's fences and Excel's `sep=` line are passed over.
    """
    if text.startswith(("[", "(", "{", "minimax"), start):  # the usual starts need no pattern
        return start
    blank_text = rf"(?:\s++|{COMMENT}|```[^\n]*|%\s[^\n]*|sep=.(?=\n)|[,;]++[^\S\n]*+(?=\n))*+"
    match = re.compile(blank_text).match(text, start)
    return match.end() if match else start


def spreadsheet_error(text: str, offset: int) -> SourceError:
    """Return the error for a text that begins with a cell such as `#DIV/0!`."""
    cell = quoted(re.split(r"[\s,;\])}]", text)[0])
    return SourceError(
        f"{cell} is a spreadsheet's error, not a number. Fix that cell, or write ? for a blank. "
        "To make it a comment, put a space after the #.",
        offset,
    )


def has_decimal_commas(text: str, start: int) -> bool:
    """Return whether semicolons separate the items, so that `2,5` is two and a half.

    Raise SourceError if commas separate some numbers too.
    """
    if text.find(";", start) < 0:
        return False
    code = without_comments(text[start:], keep_strings=False)
    separator = re.search(r";(?=\s*+[^\s;])(?!\s*+[^\s:=\[({;]++\s*+[:=])", code)
    if not separator or not re.search(r"[0-9],[0-9]", code):
        return False
    clash = re.search(r"[0-9][.,][0-9]++,[0-9]|[0-9],[0-9]++\.|[0-9],\s++[-+0-9]", code)
    if clash:
        raise SourceError(
            "Both commas and semicolons separate numbers here, so a comma could be a decimal "
            "point. Use one kind of separator.",
            start + clash.start(),
        )
    return True


class LiteralParser:
    """Reads items one after another, from `start` up to `end` or to the end of the text."""

    def __init__(self, text: str, start: int = 0, end: int | None = None) -> None:
        self.text = text
        self.decimal_commas = end is None and has_decimal_commas(text, start)
        pattern = _token_pattern(self.decimal_commas)
        tokens = pattern.finditer(text, start, len(text) if end is None else end)
        self._tokens = iter(with_checkpoints(tokens)) if end is None else tokens
        self.token: re.Match[str] | None = None
        self.advance()

    @property
    def kind(self) -> str:
        """The next token's type, such as "word", "comma" or "line"; or "end" after the last."""
        return (self.token.lastgroup or "") if self.token else "end"

    @property
    def offset(self) -> int:
        """The offset of the next token, or of the end of the text."""
        return self.token.start() if self.token else len(self.text.rstrip())

    def advance(self) -> None:
        """Move on to the next token that is not a comment."""
        self.token = next(self._tokens, None)
        while self.token and self.token.lastgroup == "comment":
            self.token = next(self._tokens, None)

    def skip(self, *kinds: str) -> None:
        """Move past any tokens of these types."""
        while self.kind in kinds:
            self.advance()

    def skip_to(self, offset: int) -> None:
        """Move past all tokens that begin before an offset."""
        while self.token and self.token.start() < offset:
            self.advance()

    def read_item(self) -> Item:
        """Read the next word, string, or pair of brackets with all that it holds."""
        if self.token is None or self.kind not in ("word", "string", "open"):
            raise self.unexpected_token_error()
        item = self._read_brackets(self.token) if self.kind == "open" else self.to_atom(self.token)
        self.advance()
        return item

    def unexpected_token_error(self) -> SourceError:
        """Return an error that says why the next token cannot stand where it does."""
        if self.token is None or self.kind == "line":
            return SourceError("Something is missing at the end of this line.", self.offset)
        if self.kind == "close":
            problem = f"Unbalanced brackets: this '{self.token[0]}' closes nothing."
        elif self.token[0] == "#":
            return spreadsheet_error(self.text[self.offset : self.offset + 30], self.offset)
        elif self.kind == "stray" and self.token[0] != "/":
            problem = "This quote is never closed."
        else:
            problem = f"{quoted(self.token[0])} is not expected here."
        return SourceError(problem, self.offset)

    def to_atom(self, token: re.Match[str]) -> Atom:
        """Return a word or string token as an Atom, with any decimal comma made a point."""
        if token.lastgroup == "string":
            text = unquote(token[0])
            if "," in text and re.fullmatch(r"[-−]?[0-9]+,[0-9]{1,2}", text):  # as in "2,5"
                text = text.replace(",", ".")
            return Atom(text, token.start(), True)
        return Atom(token[0].replace(",", ".") if self.decimal_commas else token[0], token.start())

    def _read_brackets(self, opener: re.Match[str]) -> Item:
        """Read up to the bracket that closes `opener`, and return the list or dict within."""
        # This loops and does not recurse, so that no depth of brackets can overflow the stack.
        # It runs once for each token of a large file, so the common cases make few calls.
        enclosing: list[tuple[re.Match[str], list[Item], list[int]]] = []
        items: list[Item] = []
        key_indexes: list[int] = []  # the items that a colon follows
        previous_kind: str | None = "open"
        for token in self._tokens:
            kind = token.lastgroup
            if kind in ("word", "string"):
                items.append(self.to_atom(token))
            elif kind == "open":
                enclosing.append((opener, items, key_indexes))
                if len(enclosing) > _MAX_BRACKET_DEPTH:
                    raise SourceError(TOO_MANY_LEVELS, token.start())
                opener = token
                items = []
                key_indexes = []
            elif kind == "close":
                closed = self._close_brackets(opener, token, items, key_indexes)
                if not enclosing:
                    return closed
                opener, items, key_indexes = enclosing.pop()
                items.append(closed)
            elif kind == "comma":
                if previous_kind in ("open", "comma", "colon"):
                    problem = f"A value is missing before this '{token[0]}'. Write ? for a blank."
                    raise SourceError(problem, token.start())
            elif kind in ("line", "comment"):
                continue
            elif kind == "colon" and previous_kind in ("word", "string"):
                key_indexes.append(len(items) - 1)
            else:
                self.token = token
                raise self.unexpected_token_error()
            previous_kind = kind
        problem = f"Unbalanced brackets: this '{opener[0]}' is never closed."
        raise SourceError(problem, opener.start())

    def _close_brackets(
        self,
        opener: re.Match[str],
        closer: re.Match[str],
        items: list[Item],
        key_indexes: list[int],
    ) -> Item:
        """Return the items between two brackets: as a dict if any is a key, or else as a list."""
        needed = CLOSERS[opener[0]]
        if closer[0] != needed:
            problem = f"Unbalanced brackets: '{needed}' is needed here, not '{closer[0]}'."
            raise SourceError(problem, closer.start())
        if len(key_indexes) == 1 and (with_rule := _with_rule_joined(items, key_indexes[0])):
            return ListLiteral(with_rule, opener.start(), opener[0])
        if key_indexes:
            return _pair_up(items, key_indexes, opener.start())
        if len(items) > 1 and isinstance(items[0], Atom) and isinstance(items[-1], Atom):
            check_separators(self.text, items, self.decimal_commas, is_bracketed=True)
        return ListLiteral(items, opener.start(), opener[0])


def check_separators(
    text: str, items: list[Item], decimal_commas: bool, is_bracketed: bool = False
) -> None:
    """Raise SourceError if the separators between the items leave their meaning unclear.

    `1,5 2,5` might be four numbers or two, `1,000` one or two, and `[3 5; 2 9]` two rows.
    """
    semicolon, tight_comma = _find_mixed_separators(text, items)
    if semicolon and is_bracketed:
        problem = "Semicolons do not group leaves. Put brackets around each node's children."
        raise SourceError(problem, semicolon)
    if tight_comma and not decimal_commas:
        raise SourceError(
            "This comma could separate two numbers or be a decimal point. Write decimals as 2.5, "
            "or put the same separator between all the numbers.",
            tight_comma,
        )


def _find_mixed_separators(text: str, items: list[Item]) -> tuple[int | None, int | None]:
    """Return the offsets of the first semicolon and the first comma that are mixed with others.

    A semicolon counts if other values have another separator, and a comma if it stands between
    digits while spaces separate other numbers. Raise SourceError for a number such as `1,000`.
    This runs for each group of leaves in a large file, so it does all three in one pass.
    """
    semicolon = None
    tight_comma = None
    has_space = False
    has_other_separator = False
    for left, right in pairwise(items):
        if not (isinstance(left, Atom) and isinstance(right, Atom)) or left.is_quoted:
            continue
        if right.text[:1] == "0" and _SPLIT_NUMBER.match(text, right.offset - 2):
            problem = "Write numbers without a comma or a space in them: 1000, or 1.05."
            raise SourceError(problem, right.offset - 1)
        gap_start = left.offset + len(left.text)
        gap = text[gap_start : right.offset]
        if gap.strip() == ";":
            semicolon = semicolon or gap_start
            continue
        has_other_separator = has_other_separator or left.is_value
        if left.text[-1].isdigit():
            if gap.isspace():
                has_space = True
            elif gap == "," and right.text[:1].isdigit():
                tight_comma = tight_comma or gap_start
    return (semicolon if has_other_separator else None), (tight_comma if has_space else None)


def _with_rule_joined(items: list[Item], key_index: int) -> list[Item] | None:
    """Return the items of `[rank=2, 3, 5]` with the rule as one word, or None for a dict's."""
    match items[key_index:]:
        case [Atom() as key, Atom() as word, *children] if key.text.lower() in NAMED_RULES:
            if children or key_index:
                rule = Atom(f'{key.text}="{word.text}"', key.offset)
                return [*items[:key_index], rule, *children]
    return None


def _pair_up(items: list[Item], key_indexes: list[int], offset: int) -> DictLiteral:
    """Return the items as a dict. Raise SourceError unless keys and values alternate."""
    problem = "Each entry here needs the form key: value."
    expected_indexes = range(0, len(items), 2)
    for number, index in enumerate(expected_indexes):
        if number >= len(key_indexes) or key_indexes[number] != index or index + 1 == len(items):
            raise SourceError(problem, items[index].offset)
    if len(key_indexes) > len(expected_indexes):
        raise SourceError(problem, offset)
    pairs = zip(items[::2], items[1::2], strict=True)
    return DictLiteral([(key, item) for key, item in pairs if isinstance(key, Atom)], offset)
