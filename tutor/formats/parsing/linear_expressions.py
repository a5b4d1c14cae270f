"""Parsing a probability that holds a letter, such as `1 - p` or `(1-p)/2`. Nothing is run."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.core.linear import Probability, UnknownProbability
from tutor.core.values import MINUS_SIGNS, parse_value, simplify
from tutor.formats.letters import is_short_letter, looks_like_a_number
from tutor.system.errors import TutorError
from tutor.system.text import quoted

_TERM = r"(?:[\w.+*/^×·−–-]|\((?:[\w .+*/×·−–-]|\([\w .+*/×·−–-]*+\))*+\)){1,80}+"
# One among other words. It ends at a space, unless that is on both sides of a sign or in brackets.
EXPRESSION = rf"{_TERM}(?: +[-+*/×·−–] +{_TERM}){{0,8}}"

_TOKEN = r"[0-9]+\.?[0-9]*|\.[0-9]+|[A-Za-z]\w*|\S"
_TO_ASCII = str.maketrans({"×": "*", "·": "*", **dict.fromkeys(MINUS_SIGNS, "-")})
_MAX_LENGTH = 200  # characters, which also limits the depth of brackets


class _Linear(NamedTuple):
    """The quantity `slope × letter + offset`."""

    slope: Fraction
    offset: Fraction

    def times(self, factor: Fraction | int) -> "_Linear":
        return _Linear(self.slope * factor, self.offset * factor)


def has_probability_letter(text: str) -> bool:
    """Return whether a text has words, and each could be an unknown probability's letter.

    `e` cannot be, since `2e-1` is a number.
    """
    words = re.findall(r"[^\W\d]\w*", text)
    return bool(words) and all(
        is_short_letter(word) and not looks_like_a_number(word) and word[0] not in "eE"
        for word in words
    )


def parse_linear(text: str) -> Probability:
    """Return the value of an expression that is linear in one letter, or raise TutorError."""
    if len(text) > _MAX_LENGTH:
        raise TutorError(f"A probability can have at most {_MAX_LENGTH} characters.")
    parser = _Parser(text)
    slope, offset = parser.read_all()
    return UnknownProbability(parser.letter, slope, offset) if slope else simplify(offset)


def as_unknown_probability(text: str) -> UnknownProbability | None:
    """Return the probability in a text such as `p` or `1 - p`, or None for any other text."""
    if has_probability_letter(text):
        with suppress(TutorError):
            probability = parse_linear(text)
            if isinstance(probability, UnknownProbability):
                return probability
    return None


class _Parser:
    """Reads sums, products and brackets by recursive descent."""

    def __init__(self, text: str) -> None:
        self.letter = ""
        self._text = text
        self._tokens: list[str] = re.findall(_TOKEN, text.translate(_TO_ASCII))[::-1]

    def read_all(self) -> _Linear:
        result = self._read_sum()
        if self._tokens:
            raise self._syntax_error()
        return result

    @property
    def _next(self) -> str:
        """The next token, or "" at the end."""
        return self._tokens[-1] if self._tokens else ""

    def _take(self) -> str:
        if not self._tokens:
            raise self._syntax_error()
        return self._tokens.pop()

    def _read_sum(self) -> _Linear:
        total = self._read_product()
        while self._next in ("+", "-"):
            term = self._read_product()  # its first factor takes the sign
            total = _Linear(total.slope + term.slope, total.offset + term.offset)
        return total

    def _read_product(self) -> _Linear:
        """Read factors that are joined by `*` or `/`, or stand side by side as in `2p`."""
        product = self._read_factor()
        while self._next in ("*", "/", "(") or self._next.isidentifier():
            operator = self._take() if self._next in ("*", "/") else "*"
            factor = self._read_factor()
            if factor.slope and (product.slope or operator == "/"):
                raise TutorError(
                    f"{quoted(self._text)} is not linear. A probability may be a multiple of "
                    f"{self.letter} plus a number, such as 1 - {self.letter}."
                )
            if factor.slope:
                product = factor.times(product.offset)
            elif operator == "*":
                product = product.times(factor.offset)
            elif factor.offset:
                product = product.times(1 / factor.offset)
            else:
                raise TutorError(f"{quoted(self._text)} divides by zero.")
        return product

    def _read_factor(self) -> _Linear:
        token = self._take()
        if token in ("+", "-"):
            return self._read_factor().times(-1 if token == "-" else 1)
        if token == "(":
            inner = self._read_sum()
            if self._take() != ")":
                raise self._syntax_error()
            return inner
        if token.isidentifier():
            if self.letter not in ("", token):
                raise TutorError(
                    f"A probability can have only one letter, not both {self.letter} and {token}."
                )
            self.letter = token
            return _Linear(Fraction(1), Fraction(0))
        if not re.search("[0-9]", token):
            raise self._syntax_error()
        return _Linear(Fraction(0), Fraction(parse_value(token)))

    def _syntax_error(self) -> TutorError:
        return TutorError(
            f"{quoted(self._text)} is not a probability. Write it like 0.25, 1/3, p or 1 - p."
        )
