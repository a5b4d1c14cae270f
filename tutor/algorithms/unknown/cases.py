"""Splitting an unknown's values into cases, in each of which the search does the same thing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, cast

from tutor.algorithms.unknown.conditions import why_no_conditions
from tutor.algorithms.unknown.intervals import (
    extended_to,
    interval_text,
    sample_probability,
    sample_value,
    union,
)
from tutor.algorithms.unknown.linear import LinearValue, Probe, slope_and_offset
from tutor.core.algorithm import Algorithm
from tutor.core.counting import CountingRecorder
from tutor.core.depth_first import BlankLeafError
from tutor.core.linear import linear_text
from tutor.core.options import BOUNDS
from tutor.core.panels import Interval
from tutor.core.recorder import Counts, Recorder
from tutor.core.settings import Settings
from tutor.core.steps import Bound
from tutor.core.tree import ROOT, Tree
from tutor.core.unknowns import free_letters, letters_text
from tutor.core.values import Value, is_finite, simplify
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint

_MOST_STEPS = 3_000_000  # of all the searches together
_BOUND_SIGNS = {Bound.LOWER: "≥", Bound.UPPER: "≤"}


class UnknownCase(NamedTuple):
    """An interval of the unknown, and what the search finds for every value in it."""

    interval: Interval
    # The root's value is slope × the unknown + offset.
    slope: Value
    offset: Value
    bound: Bound  # what that value proves
    best: int  # the best child of the root, or NO_NODE
    evaluated: list[int]
    pruned: list[int]  # the top node of each subtree that is skipped
    counts: Counts
    is_of_a_probability: bool

    @property
    def sample(self) -> Value:
        """A value in its interval that is easy to work with."""
        choose = sample_probability if self.is_of_a_probability else sample_value
        return choose(self.interval)

    @property
    def is_point(self) -> bool:
        """Whether its interval holds just one value."""
        return self.interval.low == self.interval.high

    def value_at(self, x: Value) -> Value:
        """Return the root's value when the unknown is x."""
        return simplify(self.slope * x + self.offset) if self.slope else self.offset

    def value_text(self, letter: str) -> str:
        """Return the root's value as a formula, such as `0.5x + 1`; or as `≥3` if it is a bound."""
        return _BOUND_SIGNS.get(self.bound, "") + linear_text(self.slope, self.offset, letter)

    def skips(self, tree: Tree, node: int) -> bool:
        """Return whether a node is pruned, itself or with an ancestor."""
        return not set(self.pruned).isdisjoint(tree.lineage(node))


class CaseSplit(NamedTuple):
    """All the cases of one unknown, from its lowest values up."""

    letter: str
    cases: list[UnknownCase]
    is_free: bool  # False if the `let` option has given the unknown a value

    def where(self, holds: Callable[[UnknownCase], bool]) -> list[Interval]:
        """Return the values of the unknown whose cases pass a test."""
        return union(case.interval for case in self.cases if holds(case))

    def value_in(self, tree: Tree) -> Value:
        """Return the value that the unknown has in a tree that was searched."""
        return tree.stored().letter_values.get(self.letter, 0)


def case_split_of(recorder: Recorder) -> CaseSplit | None:
    """Return the cases that were found for a search, or None if none were."""
    split: CaseSplit | None = recorder.algorithm_state.get(CaseSplit)
    return split


def find_cases(inner: Algorithm, tree: Tree, settings: Settings, letter: str) -> list[UnknownCase]:
    """Return the cases of an unknown, from its lowest values up.

    A point that would suit the cases on both sides of it goes to the lower. Raise TutorError if
    some case reads a blank or another unknown, or if the searches take too many steps.
    """
    if tree.outcomes_with(letter):
        _require_straight_lines(tree, settings, letter)
    cases: list[UnknownCase] = []
    for piece in _sweep(inner, tree, settings, letter):
        if cases and (merged := _merge(cases[-1], piece)):
            cases[-1] = merged
        else:
            cases.append(piece)
    return cases


def range_of(letter: str, tree: Tree, settings: Settings) -> Interval:
    """Return the values that a letter may have: within any bounds, or as a probability."""
    if tree.outcomes_with(letter):
        low, high = tree.stored().letter_range(letter)
    else:
        low, high = settings.option_range(BOUNDS)
    return Interval(low, high, includes_low=is_finite(low), includes_high=is_finite(high))


def several_unknowns_error(tree: Tree, settings: Settings) -> TutorError:
    """Return the error for several free letters in a search that cannot be given as conditions."""
    free = free_letters(tree, settings)
    example = f"{free[0]}={'0.5' if tree.outcomes_with(free[0]) else '3'}"
    return TutorError(
        f"{why_no_conditions(tree, settings)} Give values to all but one of {letters_text(free)}: "
        f"add --let {example}, or press V in the tutor."
    )


def _require_straight_lines(tree: Tree, settings: Settings, letter: str) -> None:
    """Raise TutorError if the search would not be linear in an unknown probability."""
    advice = f"Give it a value: add --let {letter}=0.5, or press V in the tutor."
    if BOUNDS in settings.active_options:
        raise TutorError(f"The ranges of a probability are not found with bounds. {advice}")
    edges = tree.outcomes_with(letter)
    leaves = {leaf for leaf, unknown in tree.unknowns.items() if unknown == letter}
    for node in sorted(edges | leaves):
        uses = len(edges.intersection(tree.lineage(node))) + int(node in leaves)
        if uses > 1:
            raise TutorError(
                f"The way down to {tree.name(node)} meets {letter} twice, so the value is not made "
                f"of straight lines in {letter}, and its ranges are not found. {advice}"
            )


def _sweep(inner: Algorithm, tree: Tree, settings: Settings, letter: str) -> Iterator[UnknownCase]:
    """Yield a case for each point at which a comparison changes, and for each gap between two."""
    lowest, highest, _, _ = range_of(letter, tree, settings)
    probe: Probe | None = Probe(lowest, is_just_above=not is_finite(lowest))
    is_of_a_probability = bool(tree.outcomes_with(letter))
    steps = 0
    while probe:
        unknown = cast(Value, LinearValue(slope=1, offset=0, probe=probe))
        recorder = CountingRecorder(tree.stored().with_unknowns_set({letter: unknown}), settings)
        try:
            recorder.finish(inner.search(recorder, ROOT))
        except BlankLeafError as error:
            if error.leaf in tree.unknowns:
                raise several_unknowns_error(tree, settings) from None
            condition = interval_text(_interval_covered(probe, highest), letter)
            raise TutorError(f"{error} That matters for {condition}.") from None
        steps += len(recorder)
        if steps > _MOST_STEPS:
            raise TutorError(
                f"The ranges of {letter} take over {_MOST_STEPS:,} steps, which is the limit. "
                f"Give it a value: add --let {letter}=1, or press V in the tutor."
            )
        checkpoint()
        interval = _interval_covered(probe, highest)
        yield _case_of(recorder, interval, is_of_a_probability)
        probe = _probe_after(interval, highest)


def _interval_covered(probe: Probe, highest: Value) -> Interval:
    """Return the values, up to `highest`, for which a search goes as it did with this probe."""
    if probe.is_just_above:
        end = min(probe.next_change, highest)
        return Interval(probe.point, end, includes_low=False, includes_high=False)
    return Interval(probe.point, probe.point, includes_low=True, includes_high=True)


def _probe_after(interval: Interval, highest: Value) -> Probe | None:
    """Return a probe for the values that come next after an interval, or None if none are left."""
    if interval.includes_high:
        return Probe(interval.high, is_just_above=True) if interval.high < highest else None
    return Probe(interval.high, is_just_above=False) if is_finite(interval.high) else None


def _case_of(
    recorder: CountingRecorder, interval: Interval, is_of_a_probability: bool
) -> UnknownCase:
    """Return what a finished search found, as the case for an interval."""
    result = recorder.result
    slope, offset = slope_and_offset(result.value)
    case = UnknownCase(
        interval=interval,
        slope=slope,
        offset=offset,
        bound=result.bound,
        best=result.best_move,
        evaluated=recorder.evaluated,
        pruned=list(recorder.pruned_in(recorder.final_pass)),
        counts=result.counts,
        is_of_a_probability=is_of_a_probability,
    )
    if case.is_point:
        return case._replace(slope=0, offset=case.value_at(interval.low))
    return case


def _merge(lower: UnknownCase, upper: UnknownCase) -> UnknownCase | None:
    """Return one case that covers two neighbours, or None if the search differs between them."""
    is_same_search = (
        lower.bound == upper.bound
        and lower.best == upper.best
        and lower.evaluated == upper.evaluated
        and lower.pruned == upper.pruned
        and lower.counts == upper.counts  # a table hit shows only here
    )
    boundary = upper.interval.low
    if not is_same_search or lower.value_at(boundary) != upper.value_at(boundary):
        return None
    # A single point fits any formula that passes through it.
    if not (lower.is_point or upper.is_point or lower.slope == upper.slope):
        return None
    with_formula = upper if lower.is_point else lower
    return with_formula._replace(interval=extended_to(lower.interval, upper.interval))
