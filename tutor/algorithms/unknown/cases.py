"""The ranges of an unknown, each with what the search finds there."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple, cast

from tutor.algorithms.unknown.linear import Linear, Probe, parts
from tutor.model.tree import NO_NODE, ROOT, Tree
from tutor.model.values import Value, is_finite, show, simplest
from tutor.search.algorithm import Algorithm
from tutor.search.options import BOUNDS
from tutor.search.recorder import Counts
from tutor.search.recursion import Unread
from tutor.search.settings import Settings
from tutor.search.steps import Bound
from tutor.search.tally import Tally
from tutor.search.words import Stretch
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint
from tutor.system.text import listed

MOST_STEPS = 3_000_000  # of all the searches together


class Case(NamedTuple):
    stretch: Stretch
    slope: Value
    offset: Value  # the value is slope × the unknown + this
    bound: Bound
    best: int
    evaluated: list[int]
    pruned: list[int]  # the tops of the subtrees
    counts: Counts

    def value_at(self, x: Value) -> Value:
        return simplest(self.slope * x + self.offset) if self.slope else self.offset

    def skips(self, tree: Tree, node: int) -> bool:
        return not set(self.pruned).isdisjoint(tree.lineage(node))


class Ranges(NamedTuple):
    letter: str
    cases: list[Case]
    is_free: bool  # or else it has been given a value

    def where(self, holds: Callable[[Case], bool]) -> list[Stretch]:
        return joined(case.stretch for case in self.cases if holds(case))

    def when(self, holds: Callable[[Case], bool]) -> str:
        return conditions(self.where(holds), self.letter)


def joined(stretches: Iterable[Stretch]) -> list[Stretch]:
    """In order, with those that touch or overlap made one."""
    found: list[Stretch] = []
    for each in sorted(stretches, key=lambda each: (each.low, not each.has_low)):
        last = found[-1] if found else None
        if last and (
            each.low < last.high or (each.low == last.high and (each.has_low or last.has_high))
        ):
            high, has_high = max((last.high, last.has_high), (each.high, each.has_high))
            found[-1] = last._replace(high=high, has_high=has_high)
        else:
            found.append(each)
    return found


def condition(stretch: Stretch, letter: str) -> str:
    """`x ≤ 3`, `3 < x < 5`, `x = 5` or `any x`"""
    low, high, has_low, has_high = stretch
    if low == high:
        return f"{letter} = {show(low)}"
    upper = f" {'≤' if has_high else '<'} {show(high)}" if is_finite(high) else ""
    if is_finite(low) and upper:
        return f"{show(low)} {'≤' if has_low else '<'} {letter}{upper}"
    if is_finite(low):
        return f"{letter} {'≥' if has_low else '>'} {show(low)}"
    return letter + upper if upper else f"any {letter}"


def conditions(stretches: list[Stretch], letter: str) -> str:
    return listed([condition(each, letter) for each in stretches], joiner="or") or f"no {letter}"


def sample(stretch: Stretch) -> Value:
    """A value in it that is easy to work with."""
    low, high = stretch[:2]
    if not (is_finite(low) and is_finite(high)):
        return floor(low) + 1 if is_finite(low) else ceil(high) - 1 if is_finite(high) else 0
    middle = Fraction(low + high) / 2
    return next(
        each for each in (floor(middle), ceil(middle), simplest(middle)) if stretch.holds(each)
    )


def _pieces(inner: Algorithm, tree: Tree, settings: Settings, letter: str) -> Iterator[Case]:
    """From the lowest value up: a point at which something changes, then the gap to the next."""
    (at, end), steps = settings.ends(BOUNDS), 0
    is_gap = not is_finite(at)
    while at < end or (is_finite(end) and not is_gap):
        probe = Probe(at, is_gap)
        unknown: Mapping[str, Value] = {letter: cast(Value, Linear(1, 0, probe))}
        tally = Tally(tree.stored().letting(unknown), settings)
        try:
            tally.finish(inner.search(tally, ROOT))
        except Unread as error:
            if error.leaf in tree.unknowns:
                raise TutorError(f"{error} Ranges are found for one unknown at a time.") from None
            stretch = Stretch(
                at, min(probe.next_change, end) if is_gap else at, not is_gap, not is_gap
            )
            raise TutorError(f"{error} That matters for {condition(stretch, letter)}.") from None
        if (steps := steps + len(tally)) > MOST_STEPS:
            raise TutorError(
                f"The ranges of {letter} take over {MOST_STEPS:,} steps, which is the limit. "
                f"Give it a value: add --let {letter}=3, or press V in the tutor."
            )
        checkpoint()
        high, found = min(probe.next_change, end) if is_gap else at, tally.result
        slope, offset = parts(found.value)
        if slope and not is_gap:
            slope, offset = 0, simplest(slope * at + offset)
        best, pruned = found.line[0] if found.line else NO_NODE, [*tally.pruned_in(tally.answering)]
        yield Case(
            Stretch(at, high, not is_gap, not is_gap),
            slope,
            offset,
            found.bound,
            best,
            tally.evaluated,
            pruned,
            found.counts,
        )
        at, is_gap = high, not is_gap


def _merged(left: Case, right: Case) -> Case | None:
    if (left.bound, left.best, left.evaluated) != (right.bound, right.best, right.evaluated):
        return None
    if (left.pruned, left.counts) != (right.pruned, right.counts):  # a table hit reads no leaf
        return None
    at, wide = right.stretch.low, right if left.stretch.low == left.stretch.high else left
    is_a_point = wide is right or at == right.stretch.high
    if left.value_at(at) != right.value_at(at) or not (is_a_point or left.slope == right.slope):
        return None
    return wide._replace(
        stretch=left.stretch._replace(high=right.stretch.high, has_high=right.stretch.has_high)
    )


def cases_of(inner: Algorithm, tree: Tree, settings: Settings, letter: str) -> list[Case]:
    """Equal neighbours are one. A point that would suit both sides goes to the lower."""
    cases: list[Case] = []
    for piece in _pieces(inner, tree, settings, letter):
        if cases and (both := _merged(cases[-1], piece)):
            cases[-1] = both
        else:
            cases.append(piece)
    return cases
