"""The values that the `let` option gives to unknown leaves."""

from tutor.core.options import LET, NONE
from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.core.values import Value, parse_value


def unknown_values(settings: Settings) -> dict[str, Value]:
    """Return the values that have been given, by letter, with the latest last."""
    values = {}
    for assignment in settings.active_options.get(LET, "").split(","):
        if assignment:
            letter, text = assignment.split("=")
            values[letter] = parse_value(text)
    return values


def with_unknowns_set(tree: Tree, settings: Settings) -> Tree:
    """Return the tree with the given values at its unknown leaves, which keep their letters."""
    if not tree.unknowns:
        return tree
    return tree.stored().with_unknowns_set(unknown_values(settings))


def substitute_unknowns(tree: Tree, settings: Settings) -> tuple[Tree, Settings]:
    """Return the tree with each unknown that has a value as a plain leaf, and settings to match."""
    values = unknown_values(settings)
    if not (values and tree.unknowns):
        return tree, settings
    known = {leaf: values[letter] for leaf, letter in tree.unknowns.items() if letter in values}
    return tree.stored().with_values(known), settings.with_changes(let=NONE)
