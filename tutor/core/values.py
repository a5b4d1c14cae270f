"""Node values. They are exact: an int, a Fraction, or a float only for ±∞."""

import re
from functools import cache
from keyword import iskeyword
from typing import TYPE_CHECKING, Any, Union

from tutor.system.errors import TutorError
from tutor.system.text import quoted

if TYPE_CHECKING:  # most games need no fractions, and importing them slows a quick `solve`
    from fractions import Fraction

Value = Union[int, "Fraction", float]
Utilities = tuple[Value, ...]  # one value for each player
Payoff = Value | Utilities

INF = float("inf")
UNKNOWNS = ("x", "y", "z")  # the letters that are unknowns wherever they stand for a value
MAX_DIGITS = 30  # on each side of the point

MINUS_SIGNS = "-−–—‐‑‒﹣－"
_NUMBER = (
    rf"(?i)(?P<sign>[+{re.escape(MINUS_SIGNS)}]?)(?:"
    r"(?P<infinite>(?:math\.|np\.|numpy\.)?inf(?:inity)?|infty|∞)"
    r"|(?P<digits>[0-9]+/[0-9]+|[0-9]+\.?[0-9]*|\.[0-9]+)(?:e(?P<exponent>[-+]?[0-9]+))?)"
)
_NAN = r"(?i)[-+]?(?:math\.|np\.)?nan"
_LETTER = r"[A-Za-z][A-Za-z0-9_]{0,7}"
# These have a meaning of their own in a condition.
_RESERVED_WORDS = ("min", "max", "and", "or", "not", "true", "false", "none", "always", "never")
_compiled = cache(re.compile)  # on first use, since a game reads no numbers


def looks_numeric(text: str) -> bool:
    """Return whether the text is meant as a number, even one that `parse_value` rejects."""
    text = text.strip()
    return bool(_compiled(_NUMBER).fullmatch(text) or _compiled(_NAN).fullmatch(text))


def can_be_letter(text: str) -> bool:
    """Return whether a word, such as `A`, `p` or `V12`, can be the name of an unknown."""
    if not _compiled(_LETTER).fullmatch(text) or looks_numeric(text):
        return False
    return not (iskeyword(text) or text.lower() in _RESERVED_WORDS)


def parse_value(text: str) -> Value:
    """Return the value of `3`, `-2.5`, `1e3`, `7/3`, `inf` or `-∞`, or raise TutorError."""
    from fractions import Fraction

    text = text.strip()
    match = _compiled(_NUMBER).fullmatch(text)
    if not match:
        if _compiled(_NAN).fullmatch(text):
            raise TutorError("NaN cannot be compared, so it cannot be a value.")
        raise TutorError(f"{quoted(text)} is not a number. Write it like 3, -2.5 or inf.")
    sign = 1 if match["sign"] in ("", "+") else -1
    if match["infinite"]:
        return sign * INF
    digits = match["digits"]
    exponent = match["exponent"] or "0"
    if len(digits) > 3 * MAX_DIGITS or len(exponent) > 4:
        raise _too_long(text)
    try:
        number = Fraction(digits) * Fraction(10) ** int(exponent)
    except ZeroDivisionError:
        raise TutorError(f"{quoted(text)} divides by zero.") from None
    if number >= 10**MAX_DIGITS or number.denominator > 10**MAX_DIGITS:
        raise _too_long(text)
    return simplify(sign * number)


def _too_long(text: str) -> TutorError:
    """Return the error for a number with too many digits."""
    return TutorError(
        f"{quoted(text)} is too long: the limit is {MAX_DIGITS} digits on each side of the point."
    )


def parse_values(text: str) -> Utilities:
    """Return the values in `1,2`, `(1, 2)`, `[1; 2]` or `1 2`, or raise TutorError."""
    inside = re.sub(r"^[(\[](.*)[)\]]$", r"\1", text.strip()).strip()
    return tuple(map(parse_value, re.split(r"\s*[,;]\s*|\s+", inside)))


def simplify(value: Value) -> Value:
    """Return a whole Fraction as an int, which compares many times faster, and others unchanged."""
    if not isinstance(value, float) and value.denominator == 1:
        return int(value)
    return value


def is_finite(value: Value) -> bool:
    return not isinstance(value, float)


def show(value: Payoff) -> str:
    """Return a value as text, never rounded: a decimal if a short one exists, else a fraction."""
    if isinstance(value, int):
        return str(value)
    if isinstance(value, tuple):
        return f"({','.join(map(show, value))})"
    if isinstance(value, float):
        return "∞" if value > 0 else "-∞"
    if 10**MAX_DIGITS % value.denominator:
        return str(value)
    whole, fraction = divmod(int(abs(value) * 10**MAX_DIGITS), 10**MAX_DIGITS)
    decimal = f"{whole}.{fraction:0{MAX_DIGITS}}".rstrip("0").rstrip(".")
    return f"-{decimal}" if value < 0 else decimal


def show_as_factor(value: Value) -> str:
    """Return a value as text for a product, in brackets if it is negative or a fraction."""
    text = show(value)
    return f"({text})" if value < 0 or "/" in text else text


def show_ascii(value: Payoff) -> str:
    """Return a value as exact ASCII text, as files hold it."""
    return show(value).replace("∞", "inf")


def to_json(value: Payoff) -> Any:
    """Return the nearest JSON number, `"inf"` or `"-inf"`; or a list of those for a tuple."""
    if isinstance(value, tuple):
        return [to_json(utility) for utility in value]
    if isinstance(value, float):
        return show_ascii(value)
    return value if isinstance(value, int) else float(value)
