"""The values that the `let` option gives to unknown leaves."""

from tutor.model.tree import Tree
from tutor.model.values import Value, parse_value
from tutor.search.options import LET, NONE
from tutor.search.settings import Settings


def lets(settings: Settings) -> dict[str, Value]:
    """By letter. The last is the one that was last given."""
    pairs = (each.split("=") for each in settings.in_force.get(LET, "").split(",") if each)
    return {letter: parse_value(value) for letter, value in pairs}


def with_lets(tree: Tree, settings: Settings) -> Tree:
    return tree.stored().letting(lets(settings)) if tree.unknowns else tree


def settled(tree: Tree, settings: Settings) -> tuple[Tree, Settings]:
    """With each unknown that has a value as an ordinary leaf."""
    values = lets(settings)
    if not (values and tree.unknowns):
        return tree, settings
    known = {node: values[letter] for node, letter in tree.unknowns.items() if letter in values}
    return tree.stored().with_values(known), settings.changed(let=NONE)
