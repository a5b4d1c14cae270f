"""A number that depends on the unknown. An ordinary search is run on these.

Each comparison is decided for where the unknown stands, and notes the next place at which it
would come out otherwise. Up to the nearest such place, the search is the same.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from tutor.core.values import INF, Value, is_finite, show, simplify


class Probe:
    """The unknown stands at a point, or just above it."""

    def __init__(self, at: Value, is_just_above: bool) -> None:
        self.at, self.is_just_above = at, is_just_above
        self.next_change: Value = INF


class Linear:
    """slope × unknown + offset"""

    __slots__ = ("offset", "probe", "slope")
    denominator = 0  # so that it never passes for a whole number

    def __init__(self, slope: Value, offset: Value, probe: Probe) -> None:
        self.slope, self.offset, self.probe = slope, offset, probe

    def _made(self, slope: Value, offset: Value) -> Any:
        return (
            Linear(slope, offset, self.probe) if slope and is_finite(offset) else simplify(offset)
        )

    def __add__(self, other: Any) -> Any:
        slope, offset = parts(other)
        return self._made(self.slope + slope, self.offset + offset)

    def __mul__(self, factor: Value) -> Any:
        return self._made(self.slope * factor, self.offset * factor)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, divisor: Value) -> Any:
        return self * (1 / Fraction(divisor))

    def _beside(self, other: Any) -> Value:
        """Below 0 if it is the smaller, and above 0 if the larger."""
        slope, offset = parts(self - other)
        if not slope:
            return offset
        probe, crossing = self.probe, simplify(-Fraction(offset) / Fraction(slope))
        if crossing > probe.at:
            probe.next_change = min(probe.next_change, crossing)
            return -slope
        return slope if crossing < probe.at or probe.is_just_above else 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Linear | int | float | Fraction) and self._beside(other) == 0

    def __hash__(self) -> int:
        return hash((self.slope, self.offset))

    def __lt__(self, other: Any) -> bool:
        return self._beside(other) < 0

    def __le__(self, other: Any) -> bool:
        return self._beside(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self._beside(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self._beside(other) >= 0


def parts(number: Any) -> tuple[Value, Value]:
    """Its slope and its offset."""
    return (
        (simplify(number.slope), simplify(number.offset))
        if isinstance(number, Linear)
        else (0, number)
    )


def formula(slope: Value, offset: Value, letter: str) -> str:
    """`3`, `x`, `0.5x + 1` or `(1/3)x - 2`"""
    if not slope:
        return show(offset)
    factor = "" if slope == 1 else f"({show(slope)})" if "/" in show(slope) else show(slope)
    return (
        factor
        + letter
        + (f" {'-' if offset < 0 else '+'} {show(max(offset, -offset))}" if offset else "")
    )
