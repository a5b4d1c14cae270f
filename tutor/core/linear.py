"""Probabilities, which may be a multiple of an unknown plus a number, as `1 - p` is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from tutor.core.values import INF, Value, show, simplify
from tutor.system.errors import TutorError


class UnknownProbability:
    """The probability `slope × letter + offset`. A sum in which the letter cancels is a number."""

    __slots__ = ("letter", "offset", "slope")

    def __init__(self, letter: str, slope: Value = 1, offset: Value = 0) -> None:
        self.letter = letter
        self.slope = simplify(slope)
        self.offset = simplify(offset)

    def at(self, value: Value) -> Value:
        """Return the probability when its letter has this value."""
        return simplify(self.slope * value + self.offset)

    def letter_value_for(self, probability: Value) -> Value:
        """Return the value of its letter at which it equals this probability."""
        from fractions import Fraction  # slow to import, and most trees have no chance

        return simplify(Fraction(probability - self.offset) / Fraction(self.slope))

    def times(self, factor: Value) -> Probability:
        """Return this probability multiplied by a number."""
        if not factor:
            return 0
        return UnknownProbability(self.letter, self.slope * factor, self.offset * factor)

    def __str__(self) -> str:
        return linear_text(self.slope, self.offset, self.letter)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UnknownProbability) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __add__(self, other: Probability) -> Probability:
        """Return the sum. Raise TutorError if the two have different letters."""
        if not isinstance(other, UnknownProbability):
            return UnknownProbability(self.letter, self.slope, self.offset + other)
        if other.letter != self.letter:
            raise TutorError(
                "The probabilities under one node can have only one letter, "
                f"not both {self.letter} and {other.letter}."
            )
        slope = self.slope + other.slope
        offset = self.offset + other.offset
        return UnknownProbability(self.letter, slope, offset) if slope else simplify(offset)

    __radd__ = __add__

    def __rsub__(self, other: Value) -> UnknownProbability:
        return UnknownProbability(self.letter, -self.slope, other - self.offset)


Probability: TypeAlias = Value | UnknownProbability


def show_probability(probability: Probability) -> str:
    """Return a probability as text: `0.5`, `1/3`, `p` or `1 - p`."""
    if isinstance(probability, UnknownProbability):
        return str(probability)
    return show(probability)


def require_distribution(probabilities: Sequence[Probability], name: str) -> None:
    """Raise TutorError unless these can be the probabilities under the node with this name."""
    numbers = [number for number in probabilities if not isinstance(number, UnknownProbability)]
    if not all(0 <= number <= 1 for number in numbers):
        raise TutorError(f"A probability under {name} is not between 0 and 1.")
    total = sum(probabilities[1:], probabilities[0])
    if total == 1:
        return
    problem = f"The probabilities under {name} sum to {show_probability(total)}, not 1."
    if isinstance(total, UnknownProbability):
        problem += f" If one is {total.letter}, the rest share 1 - {total.letter}."
    elif 0.95 < total < 1.05:
        problem += " Fractions such as 1/3 are exact."
    raise TutorError(problem)


def letter_ranges(probabilities: Iterable[UnknownProbability]) -> dict[str, tuple[Value, Value]]:
    """Return the least and the most that each letter can be, with all of these from 0 to 1."""
    ranges: dict[str, tuple[Value, Value]] = {}
    for probability in probabilities:
        low, high = ranges.get(probability.letter, (-INF, INF))
        ends = [probability.letter_value_for(end) for end in (0, 1)]
        ranges[probability.letter] = max(low, min(ends)), min(high, max(ends))
    return ranges


def linear_text(slope: Value, offset: Value, letter: str) -> str:
    """Return `slope × letter + offset` as it is written: `3`, `0.5x + 1`, `(1/3)x` or `4 - 2p`."""
    if not slope:
        return show(offset)
    size = slope if slope > 0 else -slope
    factor = "" if size == 1 else show(size)
    if "/" in factor:
        factor = f"({factor})"
    term = f"{factor}{letter}"
    if slope < 0:
        if offset > 0:
            return f"{show(offset)} - {term}"
        term = f"-{term}"
    if offset > 0:
        return f"{term} + {show(offset)}"
    if offset < 0:
        return f"{term} - {show(-offset)}"
    return term
