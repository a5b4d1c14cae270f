"""The values that the `let` option gives to unknown leaves and probabilities."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from typing import TYPE_CHECKING

from tutor.core.catalogue import DEFAULT, EXHAUSTIVE
from tutor.core.options import LET, NONE
from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.core.values import Value, can_be_letter, parse_value, show_ascii
from tutor.system.text import listed

if TYPE_CHECKING:
    from tutor.core.stored_tree import StoredTree

_MOST_LETTERS_NAMED = 8
_MOST_NODES_OF_A_SHAPE = 10_000


def unknown_values(settings: Settings) -> dict[str, Value]:
    """Return the values that have been given, by letter, with the latest last."""
    values = {}
    for assignment in settings.active_options.get(LET, "").split(","):
        if assignment:
            letter, text = assignment.split("=")
            values[letter] = parse_value(text)
    return values


def free_letters(tree: Tree, settings: Settings) -> list[str]:
    """Return the tree's unknowns that have not been given a value."""
    given = unknown_values(settings)
    return [letter for letter in tree.letters if letter not in given]


def letters_text(letters: Sequence[str]) -> str:
    """Return some letters for a message: `A, B and C`, with the last of many only counted."""
    return listed(letters[:_MOST_LETTERS_NAMED], len(letters))


def with_unknowns_set(tree: Tree, settings: Settings) -> Tree:
    """Return the tree with the given values for its unknowns, which keep their letters."""
    if not tree.has_unknowns:
        return tree
    return tree.stored().with_unknowns_set(unknown_values(settings))


def substitute_unknowns(tree: Tree, settings: Settings) -> tuple[Tree, Settings]:
    """Return the tree with each unknown that has a value as a number, and settings to match."""
    values = unknown_values(settings)
    if not (values and tree.has_unknowns):
        return tree, settings
    return tree.stored().with_unknowns_replaced(values), settings.with_changes(let=NONE)


def with_letters_spelled_as_in(tree: Tree, settings: Settings) -> Settings:
    """Return the settings with `let a=3` made `let A=3`, if the tree has an A and no a."""
    values = unknown_values(settings)
    if not values:
        return settings
    letters = tree.letters
    spellings = {letter.lower(): letter for letter in letters}
    respelled = [
        f"{letter if letter in letters else spellings.get(letter.lower(), letter)}"
        f"={show_ascii(value)}"
        for letter, value in values.items()
    ]
    return settings.with_changes(let=[NONE, *respelled])


def with_blanks_as_letters(tree: StoredTree) -> StoredTree:
    """Return the tree with an unknown at each blank leaf: its own name, or else V1, V2 and so on.

    The name is used if it can be a letter, and no other blank leaf or unknown has it.
    """
    blanks = [leaf for leaf in tree.leaves() if tree.leaf_text(leaf) == "?"]
    names = [tree.name(leaf) for leaf in blanks]
    taken = set(tree.letters)
    are_distinct = len(taken.union(names)) == len(taken) + len(names)
    if are_distinct and all(map(can_be_letter, names)):
        return tree.with_values(dict(zip(blanks, names, strict=True)))
    numbered = (f"V{number}" for number in count(1))
    free = (letter for letter in numbered if letter not in taken)
    return tree.with_values(dict(zip(blanks, free, strict=False)))


def tree_to_solve(tree: Tree, settings: Settings) -> Tree:
    """Return the tree, with letters in its blanks if it is a bare shape with no number to search.

    Solving it then says which leaves can ever be pruned.
    """
    if tree.is_lazy or not 2 < len(tree) <= _MOST_NODES_OF_A_SHAPE or tree.value(len(tree) - 1):
        return tree
    has_numbers = any(tree.value(node) is not None for node in range(len(tree)))
    if has_numbers or tree.utilities or tree.playout_counts or tree.has_chance or tree.rules:
        return tree
    is_plain = settings.active_options.keys() <= {LET} and settings.depth_limit is None
    if not (is_plain and settings.algorithm in (DEFAULT, EXHAUSTIVE)):
        return tree
    return with_blanks_as_letters(tree.stored())
