"""Node values. They are exact: an int, a Fraction, or a float only for ±∞."""

import re
from fractions import Fraction

from tutor.system.errors import TutorError
from tutor.system.text import quoted

Value = int | Fraction | float

INF = float("inf")
MAX_DIGITS = 30

MINUS_SIGNS = "-−–—‐‑‒﹣－"
_NUMBER = re.compile(
    rf"(?P<sign>[+{re.escape(MINUS_SIGNS)}]?)(?:"
    r"(?P<infinite>(?:math\.|np\.|numpy\.)?inf(?:inity)?|infty|∞)"
    r"|(?P<digits>[0-9]+/[0-9]+|[0-9]+\.?[0-9]*|\.[0-9]+)(?:e(?P<exponent>[-+]?[0-9]+))?)",
    re.IGNORECASE,
)
_NAN = re.compile(r"[-+]?(?:math\.|np\.)?nan", re.IGNORECASE)


def looks_numeric(text: str) -> bool:
    """True of anything meant as a number, even one that `parse_value` refuses."""
    text = text.strip()
    return bool(_NUMBER.fullmatch(text) or _NAN.fullmatch(text))


def parse_value(text: str) -> Value:
    """Read `3`, `-2.5`, `1e3`, `7/3`, `inf` or `-∞`."""
    text = text.strip()
    found = _NUMBER.fullmatch(text)
    if not found:
        if _NAN.fullmatch(text):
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
    return simplest(sign * number)


def simplest(value: Value) -> Value:
    """A whole Fraction as an int, which compares many times faster."""
    return int(value) if isinstance(value, Fraction) and value.denominator == 1 else value


def is_finite(value: Value) -> bool:
    return not isinstance(value, float)


def show(value: Value) -> str:
    """The exact value: a decimal where a short one exists, else a fraction. Never rounded."""
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return "∞" if value > 0 else "-∞"
    if 10**MAX_DIGITS % value.denominator:
        return str(value)
    whole, part = divmod(int(abs(value) * 10**MAX_DIGITS), 10**MAX_DIGITS)
    decimal = f"{whole}.{part:0{MAX_DIGITS}}".rstrip("0").rstrip(".")
    return f"-{decimal}" if value < 0 else decimal


def spell(value: Value) -> str:
    """The exact value in ASCII, as files hold it."""
    return show(value).replace("∞", "inf")


def to_json(value: Value) -> int | float | str:
    """A JSON number (the nearest one, for a fraction), or `"inf"` or `"-inf"`."""
    if isinstance(value, Fraction):
        return float(value)
    return value if isinstance(value, int) else spell(value)
