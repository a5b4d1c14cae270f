"""`--branching`: the shape that a flat list of leaves is given."""

import re
from math import prod

from tutor.core.stored_tree import Draft
from tutor.core.tree import MAX_LEVELS, TOO_MANY_LEVELS
from tutor.formats.source import Source
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import counted, quoted

Branching = tuple[int, ...]  # one number for every level, or each level's from the root down
BRANCHING = r"[1-9][0-9]{0,6}(?:[,x× ]+[1-9][0-9]{0,6})*"


def read_branching(given: object) -> Branching:
    if given is None:
        return ()
    text = ",".join(map(str, given)) if isinstance(given, list | tuple) else str(given).strip()
    if not re.fullmatch(BRANCHING, text):
        raise TutorError(
            f"--branching is a number from 1 up, or a list like 3,2,2; not {quoted(text)}."
        )
    if len(numbers := re.findall("[0-9]+", text)) > MAX_LEVELS:
        raise TutorError(TOO_MANY_LEVELS)
    return tuple(map(int, numbers))


def by_level(branching: Branching, levels: int | None, usual_levels: int) -> list[int]:
    """The shape of a tree that is to be generated."""
    if len(branching) == 1:
        if (levels or 0) > MAX_LEVELS:
            raise TutorError(TOO_MANY_LEVELS)
        return [*branching] * (usual_levels if levels is None else levels)
    if levels not in (None, len(branching)):
        raise TutorError(f"--branching lists {len(branching)} levels, but --levels is {levels}.")
    return [*branching]


def _levels(count: int, branching: Branching) -> Branching | None:
    """Each level's branching, if this many leaves fill the tree."""
    if len(branching) > 1:
        return branching if prod(branching) == count else None
    levels = 0
    while branching[0] > 1 and count % branching[0] == 0:
        count, levels = count // branching[0], levels + 1
    return branching * levels if count == 1 else None


def _other_shapes(count: int, used: int = 0) -> str:
    """Flags that would fit: the even shapes, and an example of one by level."""
    factors = [b for b in range(2, int(count**0.5) + 1) if count % b == 0]
    even = [b for b in factors if _levels(count, (b,))]
    flags = [f"--branching {b}" for b in even[:3] if b != used]
    if used != count:
        flags.append(f"--branching {count} for one move")
    levels = [factors[0], count // factors[0]] if even else _primes(count, factors)[::-1]
    shapes = [" or ".join(flags)] if flags else []
    if len(set(levels)) > 1:
        example = ",".join(map(str, levels))
        shapes.append(f"each level's own branching from the root down, as in --branching {example}")
    return ", or ".join(shapes)


def _primes(count: int, factors: list[int]) -> list[int]:
    primes = []
    for factor in factors:
        while count % factor == 0:
            primes.append(factor)
            count //= factor
    return [*primes, count] if count > 1 else primes


def misfit(source: Source, count: int) -> str:
    """Why this many leaves cannot be shaped as asked; or nothing, if they can."""
    branching = source.branching
    if _levels(count, branching or (2,)) is not None:
        return ""
    shape = ",".join(map(str, branching))
    if len(branching) > 1:
        return f"--branching {shape} needs {prod(branching):,} leaves, but there are {count:,}."
    tree = f"a tree of branching {shape}" if shape else "a binary tree"
    return f"{count:,} leaves do not fill {tree}."


def shaped(source: Source, root: Draft, is_leaves: bool, advises: bool = True) -> Draft:
    """The tree; or if it is flat, its leaves in the shape that is asked for.

    With no `--branching`, a list that `is_leaves` is binary, and any other is one move.
    """
    count, given = len(root.children), source.branching
    if not count or any(child.children for child in root.children):
        return root
    if not (given or is_leaves):
        is_bare = root.kind is None and not any(child.name for child in root.children)
        if is_bare and (others := _other_shapes(count, count)):
            source.note(
                f"The {count:,} numbers are read as one move with {count:,} choices. If they are "
                f"the leaves of a deeper tree, add {others}."
            )
        return root
    levels = _levels(count, given or (2,))
    if levels is None:
        advice = f"Add {_other_shapes(count)}; or put brackets around each node's children."
        raise SourceError(f"{misfit(source, count)} {advice}", root.offset)
    if advises and not given and count > 2:
        source.note(
            f"The {count:,} leaves are read as a binary tree of {counted(len(levels), 'level')}. "
            f"For another shape, add {_other_shapes(count, 2)}."
        )
    source.branching, level = (), list(root.children)
    for width in reversed(levels):
        level = [Draft(level[at : at + width]) for at in range(0, len(level), width)]
    level[0].kind, level[0].name = root.kind, level[0].name or root.name
    return level[0]
