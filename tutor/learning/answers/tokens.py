"""Splits typed text into numbers, words and symbols."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from tutor.core.values import MINUS_SIGNS

T = TypeVar("T")

OPENING = ("(", "[", "{")
CLOSING = (")", "]", "}")
RELATIONS = ("<", ">", "≤", "≥")

_TOKEN = re.compile(
    r"""
    (?P<number>
        (?:(?<![\w.)\]])[-+])?                        # a sign, unless it joins two things
        (?: \d+(?:\.\d+)?(?:/\d+|[eE][-+]?\d+)?
          | (?<![\w.])\.\d+
          | (?i:(?:math\.|np\.|numpy\.)?inf(?:inity|ty)?) | ∞ | oo
        )
        (?!\w|[./]\d)
    )
    | (?P<word>\w+(?:'\w*)*)
    | (?P<symbol>-+>|[<>=!:]=|=[<>]|\.\.+|\S)
    """,
    re.VERBOSE,
)
_PLAIN_CHARACTERS = str.maketrans(
    {
        **dict.fromkeys(MINUS_SIGNS, "-"),
        **dict.fromkeys("→⟶⇒›", "->"),
        "⁄": "/",
        "_": " ",
        "’": "'",
    }
)
_TIMES = re.compile(r"(?<=[\d)]) ?\* ?(?=[-\w(.√])")
_DECORATION = re.compile(r'[*`"“”$\\]')
_SYNONYMS = {
    "alpha": "α",
    "beta": "β",
    "-->": "->",
    "==": "=",
    ":=": "=",
    **dict.fromkeys(("<=", "=<", "⩽"), "≤"),
    **dict.fromkeys((">=", "=>", "⩾"), "≥"),
}


class TokenKind(Enum):
    NUMBER = "number"
    WORD = "word"
    SYMBOL = "symbol"


class AnswerToken(NamedTuple):
    """One number, word or symbol of a typed answer, and where it stands in the text."""

    text: str  # in lower case, with one spelling for `alpha` and `α`, or `<=` and `≤`
    typed: str
    kind: TokenKind
    start: int
    end: int
    is_bracketed: bool = False  # it is inside a pair of brackets, or is one of them

    @property
    def is_number(self) -> bool:
        return self.kind is TokenKind.NUMBER

    @property
    def is_word(self) -> bool:
        return self.kind is TokenKind.WORD

    @property
    def is_symbol(self) -> bool:
        return self.kind is TokenKind.SYMBOL


Tokens = Sequence[AnswerToken]


@lru_cache(maxsize=4096)
def normalize(text: str) -> str:
    """Return the text without what a keyboard, a word processor or Markdown adds."""
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN_CHARACTERS)
    return _DECORATION.sub("", _TIMES.sub(" × ", plain)).replace("//", "#")


def tokenize(text: str) -> list[AnswerToken]:
    """Return the tokens of normalized text. Any bracket closes any other, as in `(2, 5]`."""
    return list(_tokens(text))


@lru_cache(maxsize=4096)
def _tokens(text: str) -> Tokens:
    """Return the tokens of normalized text, as a cached list that must not be changed."""
    tokens: list[AnswerToken] = []
    unclosed: list[int] = []
    outermost: list[range] = []
    for match in _TOKEN.finditer(text):
        folded = match[0].casefold()
        if folded in OPENING:
            unclosed.append(len(tokens))
        elif folded in CLOSING and unclosed:
            first = unclosed.pop()
            while outermost and outermost[-1].start > first:
                outermost.pop()
            outermost.append(range(first, len(tokens) + 1))
        kind = TokenKind(match.lastgroup)
        tokens.append(AnswerToken(_SYNONYMS.get(folded, folded), match[0], kind, *match.span()))
    for span in outermost:
        for index in span:
            tokens[index] = tokens[index]._replace(is_bracketed=True)
    return tokens


def texts(tokens: Tokens) -> tuple[str, ...]:
    """Return the lower-case text of each token."""
    return tuple(token.text for token in tokens)


def text_at(tokens: Tokens, index: int) -> str:
    """Return the text of the token at this index, or "" if there is none."""
    return tokens[index].text if 0 <= index < len(tokens) else ""


def source_of(tokens: Tokens, text: str) -> str:
    """Return the part of the text that these consecutive tokens came from."""
    return text[tokens[0].start : tokens[-1].end] if tokens else ""


def without_brackets(tokens: Tokens) -> Tokens:
    """Return what is inside a pair of brackets that holds all the tokens, or else the tokens."""
    if text_at(tokens, 0) in OPENING and tokens[-1].text in CLOSING:
        return tokens[1:-1]
    return tokens


@lru_cache(maxsize=8192)
def _phrase_tokens(phrase: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the texts of a phrase's tokens, first in lower case and then as typed."""
    tokens = tokenize(normalize(phrase))
    return texts(tokens), tuple(token.typed for token in tokens)


def spelling(phrase: str) -> tuple[str, ...]:
    """Return a phrase's tokens in lower case, which is all that tells typed names apart."""
    return _phrase_tokens(phrase)[0]


class PhraseMatch(NamedTuple, Generic[T]):
    """A phrase that was found among some tokens."""

    meaning: T
    end: int  # the index of the token after the phrase


class Phrases(Generic[T]):
    """A table of names or labels of one or more tokens, and what each means."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._in_any_case: dict[tuple[str, ...], T] = {}
        self._as_typed: dict[tuple[str, ...], T] = {}
        for phrase, meaning in meanings.items():
            folded, typed = _phrase_tokens(phrase)
            self._in_any_case[folded] = meaning
            self._as_typed[typed] = meaning
        self._longest = max(map(len, self._in_any_case), default=0)
        self._first_tokens = {phrase_texts[0] for phrase_texts in self._in_any_case if phrase_texts}

    def match(self, tokens: Tokens, start: int) -> PhraseMatch[T] | None:
        """Return the longest phrase that begins at the index `start`, or None.

        Letter case matters only between phrases that are otherwise the same.
        """
        if text_at(tokens, start) not in self._first_tokens:
            return None
        for end in range(min(len(tokens), start + self._longest), start, -1):
            folded = texts(tokens[start:end])
            if folded in self._in_any_case:
                typed = tuple(token.typed for token in tokens[start:end])
                return PhraseMatch(self._as_typed.get(typed, self._in_any_case[folded]), end)
        return None

    def replace(self, tokens: Tokens) -> list[AnswerToken | T]:
        """Return the tokens, with each phrase among them replaced by its meaning."""
        items: list[AnswerToken | T] = []
        index = 0
        while index < len(tokens):
            if match := self.match(tokens, index):
                items.append(match.meaning)
                index = match.end
            else:
                items.append(tokens[index])
                index += 1
        return items


@lru_cache(maxsize=64)
def shared_phrases(meanings: tuple[tuple[str, T], ...]) -> Phrases[T]:
    """Return a cached table of these phrases, since a class's sheets share their labels."""
    return Phrases(dict(meanings))
