"""The values that the `let` option gives to unknown leaves."""

from tutor.core.options import LET, NONE
from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.core.values import Value, parse_value


def unknown_values(settings: Settings) -> dict[str, Value]:
    """By letter. The last is the one that was last given."""
    pairs = (each.split("=") for each in settings.active_options.get(LET, "").split(",") if each)
    return {letter: parse_value(value) for letter, value in pairs}


def with_unknowns_set(tree: Tree, settings: Settings) -> Tree:
    return tree.stored().with_unknowns_set(unknown_values(settings)) if tree.unknowns else tree


def substitute_unknowns(tree: Tree, settings: Settings) -> tuple[Tree, Settings]:
    """With each unknown that has a value as an ordinary leaf."""
    values = unknown_values(settings)
    if not (values and tree.unknowns):
        return tree, settings
    known = {node: values[letter] for node, letter in tree.unknowns.items() if letter in values}
    return tree.stored().with_values(known), settings.with_changes(let=NONE)
