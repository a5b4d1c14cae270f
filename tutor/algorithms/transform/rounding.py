"""Rounding approximate values, such as logarithms, without changing what the search does."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import total_ordering
from typing import Any, cast

from tutor.core.values import MAX_DIGITS, Value, is_finite, simplify
from tutor.system.errors import TutorError

_FEWEST_PLACES = 4
_TRUSTED_PLACES = 45  # two approximate values that agree this far are taken to be equal
TOLERANCE = Fraction(1, 10**_TRUSTED_PLACES)

NewValues = Mapping[Value, Value]  # by the old value


@total_ordering
class _Approximate:
    """A number that equals any other within the tolerance. An ordinary search can be run on these.

    So the mean of ln 2 and ln 8 ties with ln 4, as it should.
    """

    denominator = 0  # so that `simplify` never takes it for a whole number

    def __init__(self, value: Value) -> None:
        self.value = value

    def __add__(self, other: Any) -> Any:
        return _approximate(self.value + _plain(other))

    def __mul__(self, factor: Value) -> Any:
        return _approximate(self.value * factor)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Approximate | int | float | Fraction):
            return False
        number = _plain(other)
        return is_finite(number) and -TOLERANCE < self.value - number < TOLERANCE

    def __lt__(self, other: Any) -> bool:
        return self != other and self.value < _plain(other)

    def __hash__(self) -> int:
        return 0  # numbers that are nearly equal must hash alike


def _approximate(value: Value) -> Value:
    return cast(Value, _Approximate(value)) if is_finite(value) else value


def _plain(number: _Approximate | Value) -> Value:
    return number.value if isinstance(number, _Approximate) else number


def rounded(
    new_values: NewValues, outcome_of: Callable[[NewValues], object]
) -> tuple[NewValues, int | None]:
    """Return approximate values rounded to as few places as will do, and that number of places.

    Unequal values must stay unequal, and the search must have the same outcome as without rounding.
    The number is None if all the values turn out to be short decimals, as the square root of 9 is.
    """
    trusted = _to_places(new_values, _TRUSTED_PLACES)
    true_outcome = outcome_of({old: _approximate(new) for old, new in new_values.items()})
    for places in range(_FEWEST_PLACES, MAX_DIGITS + 1):
        shorter = _to_places(trusted, places)
        if shorter == trusted:
            return shorter, None
        keeps_them_apart = len(set(shorter.values())) == len(set(trusted.values()))
        if keeps_them_apart and outcome_of(shorter) == true_outcome:
            return shorter, places
    raise TutorError(
        "transform: the new values must be rounded, and some of them or of their averages are so "
        "close that any rounding would change the search."
    )


def _to_places(new_values: NewValues, places: int) -> NewValues:
    return {
        old: simplify(round(Fraction(new), places)) if is_finite(new) else new
        for old, new in new_values.items()
    }
