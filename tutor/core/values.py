"""Node values. They are exact: an int, a Fraction, or a float only for ±∞."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any, Union

from tutor.system.errors import TutorError
from tutor.system.text import quoted

if TYPE_CHECKING:  # most games need no fractions, and loading them is a part of a quick `solve`
    from fractions import Fraction

Value = Union[int, "Fraction", float]

Utilities = tuple[Value, ...]  # one for each player
Payoff = Value | Utilities
INF = float("inf")
UNKNOWNS = ("x", "y", "z")
MAX_DIGITS = 30

MINUS_SIGNS = "-−–—‐‑‒﹣－"
_NUMBER = (
    rf"(?i)(?P<sign>[+{re.escape(MINUS_SIGNS)}]?)(?:"
    r"(?P<infinite>(?:math\.|np\.|numpy\.)?inf(?:inity)?|infty|∞)"
    r"|(?P<digits>[0-9]+/[0-9]+|[0-9]+\.?[0-9]*|\.[0-9]+)(?:e(?P<exponent>[-+]?[0-9]+))?)"
)
_NAN = r"(?i)[-+]?(?:math\.|np\.)?nan"
_compiled = cache(re.compile)  # on first use: a game reads no numbers


def looks_numeric(text: str) -> bool:
    """True of anything meant as a number, even one that `parse_value` refuses."""
    text = text.strip()
    return bool(_compiled(_NUMBER).fullmatch(text) or _compiled(_NAN).fullmatch(text))


def parse_value(text: str) -> Value:
    """Read `3`, `-2.5`, `1e3`, `7/3`, `inf` or `-∞`."""
    from fractions import Fraction

    text = text.strip()
    found = _compiled(_NUMBER).fullmatch(text)
    if not found:
        if _compiled(_NAN).fullmatch(text):
            raise TutorError("NaN cannot be compared, so it cannot be a value.")
        raise TutorError(f"{quoted(text)} is not a number. Write it like 3, -2.5 or inf.")
    sign = -1 if found["sign"] not in ("", "+") else 1
    if found["infinite"]:
        return sign * INF
    digits, exponent = found["digits"], found["exponent"] or "0"
    too_long = TutorError(
        f"{quoted(text)} is too long: the limit is {MAX_DIGITS} digits on each side of the point."
    )
    if len(digits) > 3 * MAX_DIGITS or len(exponent) > 4:
        raise too_long
    try:
        number = Fraction(digits) * Fraction(10) ** int(exponent)
    except ZeroDivisionError:
        raise TutorError(f"{quoted(text)} divides by zero.") from None
    if number >= 10**MAX_DIGITS or number.denominator > 10**MAX_DIGITS:
        raise too_long
    return simplify(sign * number)


def parse_values(text: str) -> Utilities:
    """Read `1,2`, `(1, 2)`, `[1; 2]` or `1 2`."""
    inside = re.sub(r"^[(\[](.*)[)\]]$", r"\1", text.strip()).strip()
    return tuple(map(parse_value, re.split(r"\s*[,;]\s*|\s+", inside)))


def simplify(value: Value) -> Value:
    """A whole Fraction as an int, which compares many times faster."""
    return int(value) if not isinstance(value, float) and value.denominator == 1 else value


def is_finite(value: Value) -> bool:
    return not isinstance(value, float)


def show(value: Payoff) -> str:
    """The exact value: a decimal where a short one exists, else a fraction. Never rounded."""
    if isinstance(value, int):
        return str(value)
    if isinstance(value, tuple):
        return f"({','.join(map(show, value))})"
    if isinstance(value, float):
        return "∞" if value > 0 else "-∞"
    if 10**MAX_DIGITS % value.denominator:
        return str(value)
    whole, part = divmod(int(abs(value) * 10**MAX_DIGITS), 10**MAX_DIGITS)
    decimal = f"{whole}.{part:0{MAX_DIGITS}}".rstrip("0").rstrip(".")
    return f"-{decimal}" if value < 0 else decimal


def show_ascii(value: Payoff) -> str:
    """The exact value in ASCII, as files hold it."""
    return show(value).replace("∞", "inf")


def to_json(value: Payoff) -> Any:
    """A JSON number (the nearest one, for a fraction), `"inf"` or `"-inf"`; or a list of them."""
    if isinstance(value, tuple):
        return [*map(to_json, value)]
    if isinstance(value, float):
        return show_ascii(value)
    return value if isinstance(value, int) else float(value)
