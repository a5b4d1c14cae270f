"""Shortening conditions that are joined by `and`, where one part settles some of another."""

from collections.abc import Iterator
from contextlib import suppress

from tutor.algorithms.unknown.formulas import (
    Condition,
    Inequality,
    Junction,
    junction,
    shorter_formulas,
    with_subject_first,
)
from tutor.algorithms.unknown.solver import Solver, TooHardError


def tidied(condition: Condition, solver: Solver) -> Condition:
    """Return a condition that means the same, made as short as the solver's budget allows."""
    with suppress(TooHardError):
        if isinstance(condition, Junction) and solver.example(condition) is None:
            return False
        while (shorter := _shorter_equivalent(condition, solver)) is not None:
            condition = shorter
    return condition


def _shorter_equivalent(condition: Condition, solver: Solver) -> Condition | None:
    """Return an `and` with one part, or one operand of a part, left out; or None if none can be."""
    if not isinstance(condition, Junction):
        return None
    parts = condition.parts
    for place, part in enumerate(parts):
        others = junction("and", parts[:place] + parts[place + 1 :])
        if solver.implies(others, part):
            return others
    for place, part in enumerate(parts):
        assert isinstance(part, Inequality)
        for shorter in _shorter_comparisons(part):
            changed = junction("and", [*parts[:place], shorter, *parts[place + 1 :]])
            if solver.implies(changed, part) and solver.implies(condition, shorter):
                return changed
    return None


def _shorter_comparisons(comparison: Inequality) -> Iterator[Inequality]:
    """Yield the comparison with each operand of a `min` or a `max` left out in turn."""
    for left in shorter_formulas(comparison.left):
        yield with_subject_first(comparison._replace(left=left))
    for right in shorter_formulas(comparison.right):
        yield with_subject_first(comparison._replace(right=right))
