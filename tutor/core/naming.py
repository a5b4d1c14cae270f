"""The names that the tutor gives to nodes, and how they give way to the letters of unknowns."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from string import ascii_uppercase

from tutor.core.values import UNKNOWNS


def default_name(number: int) -> str:
    """Return the name of a node that was given none: A, B, ... Z, AA, AB."""
    name = ""
    while number >= 0:
        name = ascii_uppercase[number % 26] + name
        number = number // 26 - 1
    return name


def has_letters_like_names(unknowns: Mapping[int, str]) -> bool:
    """Return whether some leaf holds a letter besides x, y and z, which names give way to."""
    return any(letter not in UNKNOWNS for letter in unknowns.values())


def names_around_letters(
    names: Sequence[str | None], chosen: Collection[int], unknowns: Mapping[int, str]
) -> list[str]:
    """Return a name for each node, such that no automatic one can be mistaken for an unknown.

    `names` has those that nodes have so far, and the `chosen` nodes keep theirs. The only leaf that
    holds a letter is called by that letter, unless it is x, y or z. A node whose automatic name is
    a letter gets the first name that is free, as does a node with none.
    """
    leaf_counts = Counter(unknowns.values())
    letters = {letter.upper() for letter in leaf_counts}
    chosen_names = {names[node] for node in chosen}
    kept: dict[int, str] = {}
    for node, name in enumerate(names):
        letter = unknowns.get(node, "")
        names_its_leaf = leaf_counts[letter] == 1 and letter not in UNKNOWNS
        if name and node in chosen:
            kept[node] = name
        elif names_its_leaf and letter not in chosen_names:
            kept[node] = letter
        elif name and name.upper() not in letters:
            kept[node] = name
    taken = letters.union(kept.values())
    free_names = (name for name in map(default_name, count()) if name not in taken)
    return [kept.get(node) or next(free_names) for node in range(len(names))]
