"""An arithmetic expression in one variable, such as `2*u + 1`. It is parsed, and never run.

Its values are exact, except that a root, a logarithm or an exponential is good to 50 digits.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from typing import TypeAlias

from tutor.core.values import INF, MINUS_SIGNS, Value, is_finite, parse_value, show, simplify
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

MOST_CHARACTERS = 100
_VARIABLES = ("u", "x", "v")
_MOST_BITS = 4_000  # of any number on the way to a result
_DECIMALS = Context(prec=90)
_EXAMPLE = "Write it like 2*u + 1, u^3 or sqrt(u)."

_SPELLINGS = str.maketrans(
    {"^": "**", "²": "**2", "³": "**3", "×": "*", "·": "*", "÷": "/"}
    | dict.fromkeys(MINUS_SIGNS, "-")
)
_LEFT_SIDE = r"^(?:[a-z]\([a-z]\)|[a-z]'?) ?(?:=|->|→) ?"  # as in `f(u) = ` or `u -> `
_UNWRITTEN_PRODUCT = r"(?<![\w.])([0-9.]+) ?(?!e[-+]?[0-9])(?=[a-z(])|(\)|\b[uxv]) ?(?=\()"

_Function: TypeAlias = Callable[[Value], Value]


class _UndefinedError(Exception):
    """An operation has no result. The message finishes "There, it ..."."""


class Expression:
    """A function of a leaf's value."""

    def __init__(self, text: str) -> None:
        """Raise TutorError, with the cause, unless the text is arithmetic on one variable."""
        self.text = re.sub(_LEFT_SIDE, "", " ".join(text.split()))
        self.variable = ""
        self.is_approximate = False  # whether some value so far has not been exact
        if len(self.text) > MOST_CHARACTERS:
            raise TutorError(f"An expression can have at most {MOST_CHARACTERS} characters.")
        self._source = re.sub(_UNWRITTEN_PRODUCT, r"\1\2*", self.text.translate(_SPELLINGS))
        problem = f"{quoted(self.text)} is not an arithmetic expression. {_EXAMPLE}"
        if not re.fullmatch(r"[a-z0-9.,+*/() -]+", self._source):
            raise TutorError(problem)
        try:
            self._function = self._compiled(ast.parse(self._source, mode="eval").body)
        except SyntaxError:
            raise TutorError(problem) from None
        if not self.variable:
            raise TutorError(f"{quoted(self.text)} does not use u, the leaf's value. {_EXAMPLE}")

    def at(self, value: Value) -> Value:
        """Return its value for a leaf's, or raise TutorError if it has none."""
        try:
            return self._function(value)
        except _UndefinedError as error:
            raise TutorError(f"At {self.variable} = {show(value)}, {self.text} {error}.") from None

    # Parsing

    def _compiled(self, node: ast.expr) -> _Function:
        """Return the function that a piece of syntax stands for, if it is on the allowed list."""
        match node:
            case ast.Constant(int() | float()):
                number = parse_value(ast.get_source_segment(self._source, node) or "")
                return lambda _: number
            case ast.Name(name):
                self._use_variable(name)
                return lambda value: value
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._compiled(operand)
            case ast.UnaryOp(ast.USub(), operand):
                return self._applied(operator.neg, [operand])
            case ast.BinOp(ast.Name("e"), ast.Pow(), exponent):
                return self._applied(self._exp, [exponent])
            case ast.BinOp(left, ast.Pow(), right):
                return self._applied(self._power, [left, right])
            case ast.BinOp(left, operation, right) if type(operation) in _OPERATIONS:
                return self._applied(_OPERATIONS[type(operation)], [left, right])
            case ast.Call(ast.Name(name), arguments, []):
                return self._applied(self._function_called(name, len(arguments)), arguments)
        raise SyntaxError

    def _applied(self, function: Callable[..., Value], arguments: list[ast.expr]) -> _Function:
        """Return the function that applies another to the values of some pieces of syntax."""
        parts = [self._compiled(argument) for argument in arguments]
        return lambda value: _checked(function(*(part(value) for part in parts)))

    def _use_variable(self, name: str) -> None:
        if name not in _VARIABLES or self.variable not in ("", name):
            variable = self.variable or _VARIABLES[0]
            raise TutorError(f"{quoted(name)} has no value. The leaf's value is {variable}.")
        self.variable = name

    def _function_called(self, name: str, argument_count: int) -> Callable[..., Value]:
        """Return the function with this name. Raise TutorError unless it takes so many numbers."""
        of_several: dict[str, Callable[..., Value]] = {"min": min, "max": max}
        of_one: dict[str, Callable[..., Value]] = {
            "abs": abs,
            "sqrt": lambda value: self._power(value, Fraction(1, 2)),
            "exp": self._exp,
            "ln": self._ln,
            "log": self._ln,
            "log2": lambda value: _divided(self._ln(value), self._ln(2)),
            "log10": lambda value: _divided(self._ln(value), self._ln(10)),
        }
        if name in of_several and argument_count < 2:
            raise TutorError(f"{name} takes two numbers or more, as in {name}(u, 0).")
        if name in of_one and argument_count != 1:
            raise TutorError(f"{name} takes one number, as in {name}(u).")
        functions = of_several | of_one
        if name not in functions:
            raise TutorError(
                f"{quoted(name)} is not known. The functions are {listed([*functions])}."
            )
        return functions[name]

    # Operations that may not be exact

    def _power(self, base: Value, exponent: Value) -> Value:
        if base == 0 and exponent < 0:
            raise _UndefinedError("divides by zero")
        if isinstance(exponent, int) and not isinstance(base, float):
            if abs(exponent) * (_size_in_bits(base) - 1) > _MOST_BITS:
                raise _UndefinedError("has too many digits")
            return Fraction(base) ** exponent
        if base < 0:
            if isinstance(exponent, float) or exponent.denominator % 2 == 0:
                raise _UndefinedError("takes a root of a negative number")
            size = self._power(-base, exponent)
            return -size if exponent.numerator % 2 else size
        if exponent == 0 or base == 1:
            return 1
        return 0 if base == 0 else self._exp(exponent * self._ln(base))

    def _exp(self, value: Value) -> Value:
        if not is_finite(value):
            return INF if value > 0 else 0
        if not -_MOST_BITS / 2 < value < _MOST_BITS / 2:
            raise _UndefinedError("has too many digits")
        self.is_approximate = True
        return Fraction(_DECIMALS.exp(_as_decimal(value)))

    def _ln(self, value: Value) -> Value:
        if value <= 0:
            raise _UndefinedError("takes the logarithm of a number that is not above 0")
        if not is_finite(value):
            return INF
        self.is_approximate = True
        return Fraction(_DECIMALS.ln(_as_decimal(value)))


def _divided(dividend: Value, divisor: Value) -> Value:
    if divisor == 0:
        raise _UndefinedError("divides by zero")
    if is_finite(divisor):
        return dividend * (1 / Fraction(divisor))
    return 0 if is_finite(dividend) else dividend / divisor


def _checked(value: Value) -> Value:
    """Return the result of one operation, unless it is no number or is too long to go on with."""
    if isinstance(value, float):
        if value not in (INF, -INF):
            raise _UndefinedError("has no value, since it sets ∞ against ∞ or 0")
    elif _size_in_bits(value) > _MOST_BITS:
        raise _UndefinedError("has too many digits")
    return simplify(value)


def _size_in_bits(value: int | Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _as_decimal(value: Value) -> Decimal:
    fraction = Fraction(value)
    return _DECIMALS.divide(fraction.numerator, fraction.denominator)


_OPERATIONS: Mapping[type, Callable[..., Value]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divided,
}
