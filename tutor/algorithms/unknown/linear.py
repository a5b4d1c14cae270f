"""A number that depends on the unknown. An ordinary search is run on these, unaware of it.

Each comparison is decided for one position of the unknown, and notes the next position at which it
would come out otherwise. Up to the nearest such position, the whole search stays the same.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from tutor.core.values import INF, Value, is_finite, simplify


class Probe:
    """The position of the unknown in one search: at a point, or just above it."""

    def __init__(self, point: Value, is_just_above: bool) -> None:
        self.point = point
        self.is_just_above = is_just_above
        self.next_change: Value = INF  # the lowest point above at which a comparison would change


class LinearValue:
    """The number `slope × unknown + offset`. A result with a slope of 0 is a plain number."""

    __slots__ = ("offset", "probe", "slope")
    denominator = 0  # so that `simplify` never takes it for a whole number

    def __init__(self, slope: Value, offset: Value, probe: Probe) -> None:
        self.slope = slope
        self.offset = offset
        self.probe = probe

    def _number(self, slope: Value, offset: Value) -> Any:
        """Return `slope × unknown + offset`, as a plain number if the unknown cannot matter."""
        if slope and is_finite(offset):
            return LinearValue(slope, offset, self.probe)
        return simplify(offset)

    def __add__(self, other: Any) -> Any:
        slope, offset = slope_and_offset(other)
        return self._number(self.slope + slope, self.offset + offset)

    def __mul__(self, factor: Value) -> Any:
        if not is_finite(factor):  # only a probability is multiplied by ∞, and only if it is not 0
            return factor
        return self._number(self.slope * factor, self.offset * factor)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, divisor: Value) -> Any:
        return self * (1 / Fraction(divisor))

    def _compare(self, other: Any) -> Value:
        """Return a number with the sign of `self - other` at the probe, and note where it flips."""
        slope, offset = slope_and_offset(self - other)
        if not slope:
            return offset
        probe = self.probe
        crossing = simplify(-Fraction(offset) / Fraction(slope))  # where the two are equal
        if crossing > probe.point:
            probe.next_change = min(probe.next_change, crossing)
            return -slope
        if crossing == probe.point and not probe.is_just_above:
            return 0
        return slope

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LinearValue | int | float | Fraction) and self._compare(other) == 0

    def __hash__(self) -> int:
        return hash((self.slope, self.offset))

    def __lt__(self, other: Any) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: Any) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self._compare(other) >= 0


def slope_and_offset(number: LinearValue | Value) -> tuple[Value, Value]:
    """Return the two parts of a `LinearValue`. A plain number has a slope of 0."""
    if isinstance(number, LinearValue):
        return simplify(number.slope), simplify(number.offset)
    return 0, number
