"""Finding values of the letters that make a condition true, or showing that there are none.

A condition is first written over comparisons of single letters and numbers. The solver then
assumes one of those at a time to be true, or else false, and keeps track of all that follows.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from fractions import Fraction
from itertools import count, takewhile
from math import ceil, floor
from typing import NamedTuple, TypeAlias

from tutor.algorithms.unknown.formulas import (
    Condition,
    Extreme,
    Formula,
    Inequality,
    Junction,
    junction,
    letters_in_condition,
    negation,
    operands_in_condition,
)
from tutor.core.panels import Interval
from tutor.core.values import INF, Value, is_finite, simplify
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint

_USUAL_BUDGET = 2_000_000


class TooHardError(TutorError):
    """The solver has used up its budget."""

    def __init__(self) -> None:
        super().__init__("That condition has too many cases to go through.")


class _Atom(NamedTuple):
    """A claim that one item is below another, or at most it. Items are letters and numbers."""

    low: int
    high: int
    is_strict: bool


class _Clause(NamedTuple):
    """Several goals, of which all or some must hold."""

    needs_all: bool
    parts: list[_Goal]


_Goal: TypeAlias = bool | _Atom | _Clause


class _Order:
    """All that follows from some atoms. For each item, a set of items is the bits of an integer."""

    def __init__(self, size: int) -> None:
        self.at_least = [1 << item for item in range(size)]  # the items that are ≥ each
        self.above = [0] * size  # those that are > each

    def decide(self, atom: _Atom) -> bool | None:
        """Return whether an atom is known to be true or false, or None."""
        low, high, is_strict = atom
        proves, refutes = (self.above, self.at_least) if is_strict else (self.at_least, self.above)
        if proves[low] >> high & 1:
            return True
        return False if refutes[high] >> low & 1 else None

    def assuming(self, atom: _Atom) -> _Order:
        """Return this order with one more atom, which must not be known to be false."""
        low, high, is_strict = atom
        order = copy(self)
        order.at_least = list(self.at_least)
        order.above = list(self.above)
        for item, at_least in enumerate(self.at_least):
            if at_least >> low & 1:
                order.at_least[item] |= self.at_least[high]
                is_below_high = is_strict or self.above[item] >> low & 1
                order.above[item] |= self.at_least[high] if is_below_high else self.above[high]
        return order


class Solver:
    """Answers questions on conditions, until it has looked at `budget` comparisons in all.

    After that, its methods raise TooHardError. Letters stand for finite numbers, whole or not.
    """

    def __init__(self, budget: int = _USUAL_BUDGET) -> None:
        self._budget = budget

    def example(self, condition: Condition, letters: Sequence[str] = ()) -> dict[str, Value] | None:
        """Return values for these letters and the condition's that make it true, or None.

        They are small, whole and different from one another, where that is easy.
        """
        all_letters = list(dict.fromkeys([*letters, *letters_in_condition(condition)]))
        numbers = _finite_numbers_in(condition)
        items: list[Value | str] = [*numbers, *all_letters]
        order = _Order(len(items))
        for place in range(1, len(numbers)):
            order = order.assuming(_Atom(place - 1, place, is_strict=True))
        places = {item: place for place, item in enumerate(items)}
        found = self._search(self._goal(condition, places), order)
        if found is None:
            return None
        values = _values_in_order(found, numbers)
        return {letter: values[places[letter]] for letter in all_letters}

    def implies(self, premise: Condition, conclusion: Condition) -> bool:
        """Return whether the conclusion holds for all values for which the premise does."""
        return self.example(junction("and", [premise, negation(conclusion)])) is None

    def counter_example(
        self, first: Condition, second: Condition, letters: Sequence[str] = ()
    ) -> dict[str, Value] | None:
        """Return values for which just one of two conditions holds, or None if there are none."""
        letters = [*letters, *letters_in_condition(first), *letters_in_condition(second)]
        only_first = junction("and", [first, negation(second)])
        only_second = junction("and", [second, negation(first)])
        values = self.example(only_first, letters)
        return self.example(only_second, letters) if values is None else values

    # Conditions as goals

    def _goal(self, condition: Condition, places: dict[Value | str, int]) -> _Goal:
        if isinstance(condition, bool):
            return condition
        if isinstance(condition, Junction):
            parts = [self._goal(part, places) for part in condition.parts]
            return _Clause(condition.word == "and", parts)
        low, sign, high = condition if condition.sign in ("<", "≤") else condition.mirrored()
        return self._below(low, high, sign == "<", places)

    def _below(
        self, low: Formula, high: Formula, is_strict: bool, places: dict[Value | str, int]
    ) -> _Goal:
        """Return the goal that one formula is below another, or at most the other."""
        self._spend()
        if isinstance(low, Extreme):
            parts = [self._below(part, high, is_strict, places) for part in low.parts]
            return _Clause(low.function == "max", parts)
        if isinstance(high, Extreme):
            parts = [self._below(low, part, is_strict, places) for part in high.parts]
            return _Clause(high.function == "min", parts)
        if low in places and high in places:
            return _Atom(places[low], places[high], is_strict)
        if low == high:  # the same infinity
            return not is_strict
        return low == -INF or high == INF

    # The search

    def _search(self, goal: _Goal, order: _Order) -> _Order | None:
        """Return an order that extends this one and makes the goal true, or None."""
        waiting = [(goal, order)]
        while waiting:
            checkpoint()
            goal, order = waiting.pop()
            rest = self._undecided_part(goal, order)
            if rest is True:
                return order
            if rest is not False:
                atom = _first_atom(rest)
                opposite = _Atom(atom.high, atom.low, not atom.is_strict)
                waiting += [(rest, order.assuming(opposite)), (rest, order.assuming(atom))]
        return None

    def _undecided_part(self, goal: _Goal, order: _Order) -> _Goal:
        """Return True or False if an order settles a goal, and otherwise what is left of it."""
        if isinstance(goal, bool):
            return goal
        self._spend()
        if isinstance(goal, _Atom):
            is_true = order.decide(goal)
            return goal if is_true is None else is_true
        parts: list[_Goal] = []
        for part in goal.parts:
            rest = self._undecided_part(part, order)
            if not isinstance(rest, bool):
                parts.append(rest)
            elif rest != goal.needs_all:
                return rest
        if len(parts) < 2:
            return parts[0] if parts else goal.needs_all
        return _Clause(goal.needs_all, parts)

    def _spend(self) -> None:
        self._budget -= 1
        if self._budget < 0:
            raise TooHardError


def equal(first: Formula, second: Formula) -> Condition:
    """Return the condition that two formulas have the same value."""
    return Junction("and", (Inequality(first, "≤", second), Inequality(first, "≥", second)))


def _finite_numbers_in(condition: Condition) -> list[Value]:
    """Return the finite numbers in a condition, each once, from the lowest up."""
    items = set(operands_in_condition(condition))
    return sorted(item for item in items if not isinstance(item, str) and is_finite(item))


def _first_atom(goal: _Goal) -> _Atom:
    """Return an atom of an undecided goal. One that must hold by itself settles the most."""
    while isinstance(goal, _Clause):
        atoms = (part for part in goal.parts if isinstance(part, _Atom))
        goal = next(atoms, goal.parts[0])
    assert isinstance(goal, _Atom)
    return goal


# Choosing values


def _values_in_order(order: _Order, numbers: Sequence[Value]) -> dict[int, Value]:
    """Return a value for every item that fits an order. The first items are these numbers."""
    values = dict(enumerate(numbers))
    letters = range(len(numbers), len(order.above))
    # The lowest go first, and each takes a low value, to leave room for those above it.
    for letter in sorted(letters, key=lambda item: -order.at_least[item].bit_count()):
        interval = _room_for(letter, order, values)
        letters_above = (order.at_least[letter] >> len(numbers)).bit_count()
        values[letter] = _plain_value(interval, letters_above, set(values.values()))
    return values


def _room_for(letter: int, order: _Order, values: dict[int, Value]) -> Interval:
    """Return the values that an order allows a letter, given those of some other items."""
    low: Value = -INF
    high: Value = INF
    excludes_low = True
    includes_high = False
    for item, value in values.items():
        if order.at_least[item] >> letter & 1:
            is_strict = bool(order.above[item] >> letter & 1)
            low, excludes_low = max((low, excludes_low), (value, is_strict))
        if order.at_least[letter] >> item & 1:
            is_strict = bool(order.above[letter] >> item & 1)
            high, includes_high = min((high, includes_high), (value, not is_strict))
    return Interval(low, high, not excludes_low, includes_high)


def _plain_value(interval: Interval, room: int, taken: set[Value]) -> Value:
    """Return a value in an interval, if possible whole, not taken, and `room` short of its top."""
    for number in _whole_numbers_in(interval, room + len(taken)):
        if number not in taken:
            return number
    for value in (*_whole_numbers_in(interval, room), interval.low, interval.high):
        if is_finite(value) and interval.contains(value):
            return value
    return simplify(Fraction(interval.low + interval.high) / 2)


def _whole_numbers_in(interval: Interval, room: int) -> Iterator[int]:
    """Yield the whole numbers inside an interval, going up from 1 or from its lower end.

    An interval that ends too low for that yields its highest `room` numbers.
    """
    if is_finite(interval.low):
        first = floor(interval.low) + 1
    elif interval.high > 1:
        first = 1
    else:
        first = ceil(interval.high) - room
    return takewhile(interval.contains, count(first))
