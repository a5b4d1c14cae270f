"""Taking out of a formula, or of a comparison, every part that cannot change it.

`min` and `max` only compare, so a formula is known once it is known which thresholds it is above.
A *situation* is a gap between the tree's numbers for the threshold to lie in, together with which
of the repeated letters are above it. A set of situations is the bits of one integer. A letter that
stands at just one leaf needs no bit: it can be above or below, whatever the rest are.

A part is taken out if it is on the same side in every situation in which it could matter.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from tutor.algorithms.unknown.formulas import (
    Condition,
    Extreme,
    Formula,
    Inequality,
    extreme,
    negation,
    neutral_value,
    with_subject_first,
)
from tutor.core.values import INF, Value, is_finite


class _Above(NamedTuple):
    """The situations in which a formula is above the threshold."""

    surely: int  # whatever the letters that stand once are
    possibly: int  # for some values of those


def repeated_letters(leaves: Iterable[Value | str]) -> list[str]:
    """Return the letters that stand at more than one of these leaves."""
    counts = Counter(leaf for leaf in leaves if isinstance(leaf, str))
    return [letter for letter, count in counts.items() if count > 1]


class Simplifier:
    """Simplifies formulas over one tree's leaves. Letters stand for finite numbers.

    No leaf may be used twice in one formula, or on both sides of one comparison.
    """

    def __init__(self, leaves: Sequence[Value | str]) -> None:
        numbers = sorted({leaf for leaf in leaves if not isinstance(leaf, str) and is_finite(leaf)})
        repeated = repeated_letters(leaves)
        self._gap_size = 1 << len(repeated)  # the situations of one gap, lowest gap first
        self._gap_count = len(numbers) + 1
        self._everywhere = self._first_gaps(self._gap_count)

        situations: dict[Formula, int] = {INF: self._everywhere, -INF: 0}
        for place, number in enumerate(numbers):
            situations[number] = self._first_gaps(place + 1)
        for place, letter in enumerate(repeated):
            run = 2**place  # it is above in alternate runs of this many situations
            situations[letter] = self._everywhere // (2**run + 1)
        self._known = {formula: _Above(bits, bits) for formula, bits in situations.items()}

    def formula(self, formula: Formula) -> Formula:
        """Return a formula that always has the same value, with no part that cannot matter."""
        while (simpler := self._simplified(formula, self._everywhere)) != formula:
            formula = simpler
        return formula

    def comparison(self, comparison: Inequality) -> Condition:
        """Return True, False, or a comparison that means the same with no needless part."""
        left, sign, right = comparison
        if sign in ("<", "≥"):
            condition = self._less(left, right)
        else:
            condition = self._less(right, left)
            if isinstance(condition, Inequality):
                condition = condition.mirrored()
        if sign in ("≤", "≥"):
            condition = negation(condition)
        return with_subject_first(condition) if isinstance(condition, Inequality) else condition

    def _less(self, low: Formula, high: Formula) -> Condition:
        """Return `low < high` simplified. It is true just if a threshold fits between the two."""
        if not self._above(high).possibly & ~self._above(low).surely:
            return False
        while True:
            before = (low, high)
            # The threshold can be moved up to just under `high`, or down to just over `low`.
            low = self._simplified(low, self._above(high).possibly & ~self._gaps_well_under(high))
            if low == -INF:
                return True
            high = self._simplified(
                high, self._gaps_up_to_just_over(low) & ~self._above(low).surely
            )
            if high == INF:
                return True
            if (low, high) == before:
                return Inequality(low, "<", high)

    def _simplified(self, formula: Formula, relevant: int) -> Formula:
        """Return a formula that is on the same side as this one in all the relevant situations."""
        above = self._above(formula)
        if not relevant & ~above.surely:
            return INF
        if not relevant & above.possibly:
            return -INF
        if not isinstance(formula, Extreme):
            return formula
        parts = list(formula.parts)
        for index in reversed(range(len(parts))):  # so that of two equal parts, the first stays
            others = self._above_extreme(formula.function, parts[:index] + parts[index + 1 :])
            decides = relevant & (others.possibly if formula.function == "min" else ~others.surely)
            if decides:
                parts[index] = self._simplified(parts[index], decides)
            else:
                parts[index] = neutral_value(formula.function)
        return extreme(formula.function, parts)

    # Sets of situations

    def _above(self, formula: Formula) -> _Above:
        if formula not in self._known:
            if isinstance(formula, Extreme):
                self._known[formula] = self._above_extreme(formula.function, formula.parts)
            else:
                self._known[formula] = _Above(surely=0, possibly=self._everywhere)
        return self._known[formula]

    def _above_extreme(self, function: str, parts: Sequence[Formula]) -> _Above:
        """Return where a `min` is above, as all its parts are; or a `max`, as any of them is."""
        join = and_ if function == "min" else or_
        surely, possibly = zip(*map(self._above, parts), strict=True)
        return _Above(reduce(join, surely), reduce(join, possibly))

    def _first_gaps(self, count: int) -> int:
        """Return all the situations of the lowest so many gaps."""
        return (1 << (count * self._gap_size)) - 1

    def _gaps_well_under(self, formula: Formula) -> int:
        """Return the gaps that a formula is always above, but for the highest of them."""
        not_surely = self._everywhere & ~self._above(formula).surely
        if not not_surely:
            return self._first_gaps(self._gap_count - 1)
        first_doubtful = (not_surely & -not_surely).bit_length() - 1
        return self._first_gaps(max(0, first_doubtful // self._gap_size - 1))

    def _gaps_up_to_just_over(self, formula: Formula) -> int:
        """Return the gaps that a formula can be above, and the next one."""
        last_possible = self._above(formula).possibly.bit_length() - 1
        return self._first_gaps(last_possible // self._gap_size + 2) & self._everywhere
