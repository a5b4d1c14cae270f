"""Intervals of an unknown: joining them, writing them as conditions, and picking a value in one."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from math import ceil, floor

from tutor.core.panels import Interval
from tutor.core.values import Value, is_finite, show, simplify
from tutor.system.text import listed


def union(intervals: Iterable[Interval]) -> list[Interval]:
    """Return the intervals from the lowest up, with those that touch or overlap joined."""
    joined: list[Interval] = []
    for interval in sorted(intervals, key=_lower_end):
        if not joined or _have_a_gap(joined[-1], interval):
            joined.append(interval)
        elif _upper_end(interval) > _upper_end(joined[-1]):
            joined[-1] = extended_to(joined[-1], interval)
    return joined


def extended_to(lower: Interval, upper: Interval) -> Interval:
    """Return the interval that starts where `lower` does and ends where `upper` does."""
    return lower._replace(high=upper.high, includes_high=upper.includes_high)


def _lower_end(interval: Interval) -> tuple[Value, bool]:
    """Return a key that orders intervals by their lower ends. An included end is the lower."""
    return interval.low, not interval.includes_low


def _upper_end(interval: Interval) -> tuple[Value, bool]:
    """Return a key that orders intervals by their upper ends. An included end is the higher."""
    return interval.high, interval.includes_high


def _have_a_gap(lower: Interval, upper: Interval) -> bool:
    """Return whether some value lies between two intervals, and in neither."""
    if lower.high == upper.low:
        return not (lower.includes_high or upper.includes_low)
    return lower.high < upper.low


def interval_text(interval: Interval, letter: str) -> str:
    """Return an interval as a condition: `x ≤ 3`, `3 < x < 5`, `x = 5` or `any x`."""
    low, high, includes_low, includes_high = interval
    if low == high:
        return f"{letter} = {show(low)}"
    below_high = f"{letter} {'≤' if includes_high else '<'} {show(high)}"
    if is_finite(low) and is_finite(high):
        return f"{show(low)} {'≤' if includes_low else '<'} {below_high}"
    if is_finite(low):
        return f"{letter} {'≥' if includes_low else '>'} {show(low)}"
    if is_finite(high):
        return below_high
    return f"any {letter}"


def intervals_text(intervals: Iterable[Interval], letter: str) -> str:
    """Return intervals as one condition, such as `x < 3 or x = 5`; or `no x` if there are none."""
    conditions = [interval_text(interval, letter) for interval in intervals]
    return listed(conditions, joiner="or") or f"no {letter}"


def sample_value(interval: Interval) -> Value:
    """Return a value in an interval that is easy to work with: a whole number, if it holds one."""
    low = interval.low
    high = interval.high
    if is_finite(low) and is_finite(high):
        middle = Fraction(low + high) / 2
        candidates = (floor(middle), ceil(middle), simplify(middle))
        return next(value for value in candidates if interval.contains(value))
    if is_finite(low):
        return floor(low) + 1
    if is_finite(high):
        return ceil(high) - 1
    return 0


def sample_probability(interval: Interval) -> Value:
    """Return the shortest decimal near the middle of a finite interval, and at neither end."""
    if interval.low == interval.high:
        return interval.low
    middle = Fraction(interval.low + interval.high) / 2
    decimals = (round(middle, places) for places in count(1))
    return simplify(next(value for value in decimals if interval.low < value < interval.high))
