"""The rules of a search in words, and the other conventions that a learner may have been taught."""

from collections.abc import Iterator

from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.formats.document import Document
from tutor.learning.question import Evidence, Misconception

FIRST_MOVE_KEEPS_A_TIE = "Of moves that tie, the first that is searched is chosen."

_RETURNED_VALUES = {
    "hard": "its value kept between its α and β (fail-hard)",
    "soft": "the best value that it has seen, even when it cuts",
}


def order_rules(document: Document) -> list[str]:
    """Return the sentence on the order of the search, followed by those of `tree_rules`."""
    first_side = document.settings.order
    last_side = "right" if first_side == "left" else "left"
    return [f"Take each node's children from {first_side} to {last_side}.", *tree_rules(document)]


def tree_rules(document: Document) -> list[str]:
    """Return the sentences on any depth limit, any shapes that need explaining, and node rules."""
    tree = document.tree
    limit = document.settings.depth_limit
    rules = []
    if limit is not None and not tree.is_lazy and limit < tree.stored().height:
        rules.append(f"Stop at depth {limit}, and take a node's evaluation as its value.")
    if tree.has_chance:
        rules.append("A circle is a chance node, worth the weighted average of its outcomes.")
        rules.append("Work exactly; an answer may then be rounded to two decimals.")
    elif not tree.alternates:
        rules.append("MAX moves at a triangle that points up, and MIN at one that points down.")
    return [*rules, *node_rule_sentences(tree)]


def node_rule_sentences(tree: Tree) -> list[str]:
    """Return a sentence for each node that has a rule."""
    return [rule.premise(tree) for rule in tree.rules.values()]


def tie_rule(
    settings: Settings, tests: str = "MAX cuts when v {max} β, and MIN when v {min} α"
) -> str:
    """Return the sentence on whether ties are pruned.

    `tests` states the cut tests, with `{max}` and `{min}` in place of their signs.
    """
    if settings.prune == "equal":
        return f"Ties are pruned: {tests.format(max='≥', min='≤')}, so being equal is enough."
    return f"Ties are not pruned: {tests.format(max='>', min='<')}, so being equal is not enough."


def return_rule(settings: Settings) -> str:
    """Return the sentence on what a node returns, under fail-soft or fail-hard."""
    return f"A node returns {_RETURNED_VALUES[settings.fail]}."


def other_conventions(settings: Settings) -> Iterator[tuple[Misconception, Settings]]:
    """Yield each other convention's settings, with the misconception of following it here.

    They change the rule for ties, then the rule for what is returned, and then both.
    """
    prune = "strict" if settings.prune == "equal" else "equal"
    fail = "hard" if settings.fail == "soft" else "soft"
    pruning = "strict pruning" if prune == "strict" else "cutting on equality"
    ties = "Here ties are pruned." if prune == "strict" else "Here ties are not pruned."
    returning = f"Here a node returns {_RETURNED_VALUES[settings.fail]}."

    def following(name: str, rule: str, lesson: str) -> Misconception:
        return Misconception(
            f"following another convention, {name}",
            f"One convention holds for the whole tree. {rule}",
            lesson,
            Evidence.CONVENTION,
        )

    yield following(pruning, ties, "ties"), settings._replace(prune=prune)
    yield following(f"fail-{fail}", returning, "cut"), settings._replace(fail=fail)
    both = following(f"fail-{fail} with {pruning}", f"{ties} {returning}", "ties")
    yield both, settings._replace(prune=prune, fail=fail)
