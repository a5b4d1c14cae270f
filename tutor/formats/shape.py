"""The `--branching` option, and the shape that it gives to a flat list of leaves."""

import re
from math import prod

from tutor.core.draft import Draft
from tutor.core.tree import MAX_LEVELS, TOO_MANY_LEVELS
from tutor.formats.context import ReadingContext
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import counted, quoted

Branching = tuple[int, ...]  # one number for every level, or each level's from the root down
BRANCHING = r"[1-9][0-9]{0,6}(?:[,x× ]+[1-9][0-9]{0,6})*"


def read_branching(option: object) -> Branching:
    """Return the numbers in an option such as `3`, `3,2,2` or `[3, 2]`, or () for None.

    Raise TutorError if it is anything else.
    """
    if option is None:
        return ()
    text = ",".join(map(str, option)) if isinstance(option, list | tuple) else str(option).strip()
    if not re.fullmatch(BRANCHING, text):
        raise TutorError(
            f"--branching is a number from 1 up, or a list like 3,2,2; not {quoted(text)}."
        )
    if len(numbers := re.findall("[0-9]+", text)) > MAX_LEVELS:
        raise TutorError(TOO_MANY_LEVELS)
    return tuple(map(int, numbers))


def branching_by_level(branching: Branching, levels: int | None, usual_levels: int) -> list[int]:
    """Return the branching at each level of a tree that is to be generated.

    A single number is repeated for `levels`, or for `usual_levels` if that is None.
    """
    if len(branching) == 1:
        if (levels or 0) > MAX_LEVELS:
            raise TutorError(TOO_MANY_LEVELS)
        return [*branching] * (usual_levels if levels is None else levels)
    if levels not in (None, len(branching)):
        raise TutorError(f"--branching lists {len(branching)} levels, but --levels is {levels}.")
    return [*branching]


def _fit_levels(leaf_count: int, branching: Branching) -> Branching | None:
    """Return each level's branching if this many leaves fill such a tree exactly, or else None."""
    if len(branching) > 1:
        return branching if prod(branching) == leaf_count else None
    width = branching[0]
    levels = 0
    while width > 1 and leaf_count % width == 0:
        leaf_count //= width
        levels += 1
    return branching * levels if leaf_count == 1 else None


def _suggest_branching(leaf_count: int, besides: int = 0) -> str:
    """Return, in words, the `--branching` flags that fit this many leaves, other than `besides`."""
    factors = [factor for factor in range(2, int(leaf_count**0.5) + 1) if leaf_count % factor == 0]
    uniform_widths = [width for width in factors if _fit_levels(leaf_count, (width,))]
    flags = [f"--branching {width}" for width in uniform_widths[:3] if width != besides]
    if besides != leaf_count:
        flags.append(f"--branching {leaf_count} for one move")
    suggestions = [" or ".join(flags)] if flags else []
    if uniform_widths:
        levels = [factors[0], leaf_count // factors[0]]
    else:
        levels = _prime_factors(leaf_count, factors)[::-1]
    if len(set(levels)) > 1:
        example = ",".join(map(str, levels))
        suggestions.append(
            f"each level's own branching from the root down, as in --branching {example}"
        )
    return ", or ".join(suggestions)


def _prime_factors(number: int, factors: list[int]) -> list[int]:
    """Return a number's prime factors, given its factors from 2 up to its square root."""
    primes = []
    for factor in factors:
        while number % factor == 0:
            primes.append(factor)
            number //= factor
    return [*primes, number] if number > 1 else primes


def branching_problem(branching: Branching, leaf_count: int) -> str:
    """Return a sentence on why this many leaves do not fit the branching, or "" if they do."""
    if _fit_levels(leaf_count, branching or (2,)) is not None:
        return ""
    option = ",".join(map(str, branching))
    if len(branching) > 1:
        needed = prod(branching)
        return f"--branching {option} needs {needed:,} leaves, but there are {leaf_count:,}."
    tree = f"a tree of branching {option}" if option else "a binary tree"
    return f"{leaf_count:,} leaves do not fill {tree}."


def apply_branching(
    context: ReadingContext, root: Draft, binary_by_default: bool, suggest_others: bool = True
) -> Draft:
    """Return a flat tree's leaves in the shape that `--branching` asks for, or any other as it is.

    With no `--branching`, a flat tree stays one move unless `binary_by_default`. Raise SourceError
    if the leaves do not fill the shape.
    """
    leaf_count = len(root.children)
    branching = context.branching
    if not leaf_count or any(child.children for child in root.children):
        return root
    if not (branching or binary_by_default):
        _note_single_move(context, root)
        return root
    levels = _fit_levels(leaf_count, branching or (2,))
    if levels is None:
        advice = (
            f"Add {_suggest_branching(leaf_count)}; or put brackets around each node's children."
        )
        raise SourceError(f"{branching_problem(branching, leaf_count)} {advice}", root.offset)
    if suggest_others and not branching and leaf_count > 2:
        context.add_note(
            f"The {leaf_count:,} leaves are read as a binary tree of "
            f"{counted(len(levels), 'level')}. "
            f"For another shape, add {_suggest_branching(leaf_count, besides=2)}."
        )
    context.branching = ()
    nodes = list(root.children)
    for width in reversed(levels):
        nodes = [Draft(nodes[start : start + width]) for start in range(0, len(nodes), width)]
    new_root = nodes[0]
    new_root.kind = root.kind
    new_root.rule = root.rule
    new_root.name = new_root.name or root.name
    return new_root


def _note_single_move(context: ReadingContext, root: Draft) -> None:
    """Add a note if a root's bare numbers could also be the leaves of a deeper tree."""
    count = len(root.children)
    if root.kind or root.rule or any(child.name for child in root.children):
        return
    if suggestions := _suggest_branching(count, besides=count):
        context.add_note(
            f"The {count:,} numbers are read as one move with {count:,} choices. If they are "
            f"the leaves of a deeper tree, add {suggestions}."
        )
