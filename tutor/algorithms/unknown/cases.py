"""The ranges of an unknown, each with what the search finds there."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple, cast

from tutor.algorithms.unknown.linear import Linear, Probe, parts
from tutor.core.algorithm import Algorithm
from tutor.core.counting import CountingRecorder
from tutor.core.depth_first import BlankLeafError
from tutor.core.options import BOUNDS
from tutor.core.panels import Interval
from tutor.core.recorder import Counts
from tutor.core.settings import Settings
from tutor.core.steps import Bound
from tutor.core.tree import NO_NODE, ROOT, Tree
from tutor.core.values import Value, is_finite, show, simplify
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint
from tutor.system.text import listed

MOST_STEPS = 3_000_000  # of all the searches together


class Case(NamedTuple):
    stretch: Interval
    slope: Value
    offset: Value  # the value is slope × the unknown + this
    bound: Bound
    best: int
    evaluated: list[int]
    pruned: list[int]  # the tops of the subtrees
    counts: Counts

    def value_at(self, x: Value) -> Value:
        return simplify(self.slope * x + self.offset) if self.slope else self.offset

    def skips(self, tree: Tree, node: int) -> bool:
        return not set(self.pruned).isdisjoint(tree.lineage(node))


class Ranges(NamedTuple):
    letter: str
    cases: list[Case]
    is_free: bool  # or else it has been given a value

    def where(self, holds: Callable[[Case], bool]) -> list[Interval]:
        return joined(case.stretch for case in self.cases if holds(case))

    def when(self, holds: Callable[[Case], bool]) -> str:
        return conditions(self.where(holds), self.letter)


def joined(stretches: Iterable[Interval]) -> list[Interval]:
    """In order, with those that touch or overlap made one."""
    found: list[Interval] = []
    for each in sorted(stretches, key=lambda each: (each.low, not each.includes_low)):
        last = found[-1] if found else None
        if last and (
            each.low < last.high
            or (each.low == last.high and (each.includes_low or last.includes_high))
        ):
            high, has_high = max((last.high, last.includes_high), (each.high, each.includes_high))
            found[-1] = last._replace(high=high, includes_high=has_high)
        else:
            found.append(each)
    return found


def condition(stretch: Interval, letter: str) -> str:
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


def conditions(stretches: list[Interval], letter: str) -> str:
    return listed([condition(each, letter) for each in stretches], joiner="or") or f"no {letter}"


def sample(stretch: Interval) -> Value:
    """A value in it that is easy to work with."""
    low, high = stretch[:2]
    if not (is_finite(low) and is_finite(high)):
        return floor(low) + 1 if is_finite(low) else ceil(high) - 1 if is_finite(high) else 0
    middle = Fraction(low + high) / 2
    return next(
        each for each in (floor(middle), ceil(middle), simplify(middle)) if stretch.contains(each)
    )


def _pieces(inner: Algorithm, tree: Tree, settings: Settings, letter: str) -> Iterator[Case]:
    """From the lowest value up: a point at which something changes, then the gap to the next."""
    (at, end), steps = settings.option_range(BOUNDS), 0
    is_gap = not is_finite(at)
    while at < end or (is_finite(end) and not is_gap):
        probe = Probe(at, is_gap)
        unknown: Mapping[str, Value] = {letter: cast(Value, Linear(1, 0, probe))}
        recorder = CountingRecorder(tree.stored().with_unknowns_set(unknown), settings)
        try:
            recorder.finish(inner.search(recorder, ROOT))
        except BlankLeafError as error:
            if error.leaf in tree.unknowns:
                raise TutorError(f"{error} Ranges are found for one unknown at a time.") from None
            stretch = Interval(
                at, min(probe.next_change, end) if is_gap else at, not is_gap, not is_gap
            )
            raise TutorError(f"{error} That matters for {condition(stretch, letter)}.") from None
        if (steps := steps + len(recorder)) > MOST_STEPS:
            raise TutorError(
                f"The ranges of {letter} take over {MOST_STEPS:,} steps, which is the limit. "
                f"Give it a value: add --let {letter}=3, or press V in the tutor."
            )
        checkpoint()
        high, found = min(probe.next_change, end) if is_gap else at, recorder.result
        slope, offset = parts(found.value)
        if slope and not is_gap:
            slope, offset = 0, simplify(slope * at + offset)
        best, pruned = (
            found.line[0] if found.line else NO_NODE,
            [*recorder.pruned_in(recorder.final_pass)],
        )
        yield Case(
            Interval(at, high, not is_gap, not is_gap),
            slope,
            offset,
            found.bound,
            best,
            recorder.evaluated,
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
        stretch=left.stretch._replace(
            high=right.stretch.high, includes_high=right.stretch.includes_high
        )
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
