"""Giving a node or a level a rule, such as `median`, and listing the rules that would suit it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tutor.core import editing
from tutor.core.catalogue import NAMED_RULES, rule_class
from tutor.core.draft import RuleSpec
from tutor.core.node_rules import NamedRule
from tutor.core.options import NONE
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, MAX
from tutor.formats.document import Document
from tutor.formats.labels import read_rule
from tutor.session.changes import Change, require_rules_followed, tree_change
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_MOST_ARGUMENTS_LISTED = 9  # for one rule


def parse_rule(text: str) -> RuleSpec:
    """Return the rule that a text names. Raise TutorError, with a list of them, if it is none."""
    rule = read_rule(text)
    if rule is None:
        usages = [rule_class(keyword).usage() for keyword in NAMED_RULES]
        raise TutorError(
            f"{quoted(text)} is not a rule. Give {listed([*usages, NONE], joiner='or')}."
        )
    return rule


def set_rule(document: Document, node: int, text: str) -> Change:
    """Return the change that gives an inner node the typed rule; `none` takes its rule away."""
    tree = document.tree.stored()
    if text.lower() == NONE:
        return _without_rules(document, [node], tree.name(node))
    edited = editing.with_kind(tree, node, parse_rule(text))
    require_rules_followed(edited, document.settings)
    change = tree_change(document, edited, "the rule")
    return change._replace(message=edited.rules[node].premise(edited))


def set_level_rule(document: Document, node: int, text: str) -> Change:
    """Return the change that does as `set_rule` does, to every inner node on a node's level."""
    tree = document.tree.stored()
    depth = tree.depths[node]
    if text.lower() == NONE:
        return _without_rules(document, inner_nodes_at(tree, depth), "This level")
    edited = editing.with_level_kind(tree, depth, parse_rule(text))
    require_rules_followed(edited, document.settings)
    return tree_change(document, edited, "the level's rule")


def _without_rules(document: Document, nodes: Sequence[int], subject: str) -> Change:
    """Return the change that hands nodes back to their players. `subject` names them in errors."""
    tree = document.tree.stored()
    if not any(node in tree.rules for node in nodes):
        raise TutorError(f"{subject} has no rule to take away.")
    return tree_change(document, editing.without_rules(tree, nodes), "the removal of the rule")


def inner_nodes_at(tree: StoredTree, depth: int) -> list[int]:
    """Return the nodes at this depth that have children."""
    level = list(tree.levels())[depth]
    return [node for node in level if not tree.is_leaf(node)]


def rule_choices(tree: StoredTree, nodes: Sequence[int]) -> dict[str, str]:
    """Return what each rule that suits all these inner nodes does, by the way that it is typed.

    A rule with an argument is listed once for each of the first few arguments that it accepts.
    """
    choices: dict[str, str] = {}
    for keyword in NAMED_RULES:
        named_class = rule_class(keyword)
        choices.update(_accepted_texts(named_class, tree, nodes))
    return choices


def _accepted_texts(
    named_class: type[NamedRule], tree: StoredTree, nodes: Sequence[int]
) -> Iterator[tuple[str, str]]:
    """Yield each way to give a rule to all these nodes, with what it does.

    A rule stands alone, or has a child's name or place as its argument.
    """
    children = tree.children(nodes[0])[:_MOST_ARGUMENTS_LISTED]
    places = [str(place) for place in range(1, len(children) + 1)]
    names = [tree.name(child) for child in children]
    for argument in ["", *(names if len(nodes) == 1 else []), *places]:
        with suppress(TutorError):
            rules = [_rule_at(named_class, tree, node, argument) for node in nodes]
            if len(nodes) == 1 or not argument:
                yield rules[0].text(tree), rules[0].description(tree)
            else:  # each node has its own children, so only a place suits them all
                yield f"{named_class.keyword}={argument}", rules[0].description(tree)


def _rule_at(named_class: type[NamedRule], tree: StoredTree, node: int, argument: str) -> NamedRule:
    """Return a rule for a node, or raise TutorError if the argument does not suit it."""
    player = tree.turn_at(node)
    return named_class(tree, node, MAX if player is CHANCE else player, argument)
