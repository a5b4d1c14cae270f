"""Finding probabilities that were read as leaves, as evaluations or as parts of names."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.core.draft import Draft
from tutor.core.tree import CHANCE
from tutor.core.values import Value, looks_numeric
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.probabilities import (
    as_proper_fraction,
    as_unknown_distribution,
    is_proper_fraction,
    sum_to_one,
)
from tutor.system.text import quoted

_FRACTION_IN_TEXT = r"(?<![\w./])(?:0?\.[0-9]+|[0-9]+/[0-9]+|[0-9.]+ ?%)(?![\w/])"


def check_misplaced_probabilities(text: str, root: Draft) -> None:
    """Raise UnusableTextError if a probability became a leaf, an evaluation or part of a name."""
    if not re.search(r"[0-9] ?\\?%|[./][0-9]|frac", text):
        return
    check_leaves_for_probabilities(root)
    parents = list(_inner_nodes(root))
    leaves = (child for parent in parents for child in parent.children if not child.children)
    # Where every leaf is small, a proper fraction is an ordinary value for an inner node to have.
    has_large_leaves = any(not -1 <= (leaf.value or 0) <= 1 for leaf in leaves)
    for parent in parents:
        if parent.children[0].probability is not None or parent.kind not in (None, CHANCE):
            continue
        if suspect := _find_node_with_probability(parent, has_large_leaves):
            subject = quoted(suspect.name) if suspect.name else "this node"
            raise UnusableTextError(
                f"A number at {subject} seems to be a probability. Write it with p=, as in "
                "B p=0.3, at each child of a chance node.",
                suspect.offset,
                ExampleTree.PROBABILITIES,
            )


def check_names_are_not_probabilities(text: str, root: Draft) -> None:
    """Raise UnusableTextError if the children of a node were given the names `p` and `1-p`."""
    if not re.search(r"[0-9] ?[-−–] ?[0-9.]*[A-Za-z]", text):
        return
    for parent in _inner_nodes(root):
        if parent.kind not in (None, CHANCE) or parent.children[0].probability is not None:
            continue
        if as_unknown_distribution([child.name or "" for child in parent.children]):
            problem = "These names seem to be probabilities. Write each with p=, as in 3 p=1-p."
            raise UnusableTextError(problem, parent.children[0].offset, ExampleTree.PROBABILITIES)


def check_leaves_for_probabilities(root: Draft) -> bool:
    """Raise UnusableTextError if some bare numbers are evidently probabilities, not leaves.

    Return whether there are numbers that may just as well be either.
    """
    is_ambiguous = False
    fractional_leaf_count = 0
    with_lone_fraction = []
    for node in _inner_nodes(root):
        leaves = (child for child in node.children if not child.children)
        fractional_leaf_count += sum(isinstance(leaf.value, Fraction) for leaf in leaves)
        if node.children[0].probability is not None:
            continue
        if node.kind is CHANCE:
            if _has_a_fraction_for_each_outcome(node):
                raise _read_as_leaves_error(node)
            if _has_lone_fraction(node):
                with_lone_fraction.append(node)
        elif node.kind is None and _are_fractions_before_outcomes(node):
            is_ambiguous = True
        if outcomes := _paired_outcomes(node):
            _check_pairs_may_be_leaves(node, outcomes)
            is_ambiguous = True
    if fractional_leaf_count == len(with_lone_fraction):  # every other leaf is a whole number
        for node in with_lone_fraction:
            _check_fraction_may_be_a_draw(node)
            is_ambiguous = True
    return is_ambiguous


def check_probability_pairs(parent: Draft) -> None:
    """Raise UnusableTextError for children such as `[(0.5, "B"), (0.5, "C")]`."""
    if any(outcome.name for outcome in _paired_outcomes(parent)):
        raise _read_as_leaves_error(parent)


def _check_pairs_may_be_leaves(node: Draft, outcomes: list[Draft]) -> None:
    """Raise UnusableTextError unless pairs such as `(0.5, 1)` could well be two leaves each."""
    has_fractions = any(isinstance(_bare_number(outcome), Fraction) for outcome in outcomes)
    has_names = any(pair.name for pair in node.children)
    if node.kind is CHANCE or not (has_fractions or has_names or _are_wins_and_losses(outcomes)):
        raise _read_as_leaves_error(node)


def _check_fraction_may_be_a_draw(node: Draft) -> None:
    """Raise UnusableTextError unless the children beside a node's one fraction are all 0 or 1."""
    others = [child for child in node.children if not is_proper_fraction(child.value)]
    if not _are_wins_and_losses(others):
        raise _read_as_leaves_error(node)


def _inner_nodes(root: Draft) -> Iterator[Draft]:
    stack = [root]
    while stack:
        node = stack.pop()
        if node.children:
            yield node
            stack += node.children


def _bare_number(node: Draft) -> Value | None:
    """Return the value of a leaf that is written as just a number, and None for any other node."""
    if node.children or node.name or node.has_labelled_value:
        return None
    return node.value


def _are_wins_and_losses(nodes: Sequence[Draft]) -> bool:
    """Return whether the nodes are all 0 or 1, beside which 0.5 may well be a draw."""
    return bool(nodes) and all(_bare_number(node) in (0, 1) for node in nodes)


def _has_a_fraction_for_each_outcome(node: Draft) -> bool:
    """Return whether a node is like `chance(0.25, 3, 0.75, 7)` or `chance(3, 7, [0.25, 0.75])`."""
    fractions = list(filter(is_proper_fraction, map(_bare_number, node.children)))
    if fractions:
        return 2 * len(fractions) == len(node.children) and sum_to_one(fractions)
    distributions = [
        child
        for child in node.children
        if child.kind is None and sum_to_one([_bare_number(leaf) for leaf in child.children])
    ]
    return len(distributions) == 1 and len(distributions[0].children) == len(node.children) - 1


def _are_fractions_before_outcomes(node: Draft) -> bool:
    """Return whether a node is like `(0.25 3, 0.75 7)`."""
    numbers = [_bare_number(child) for child in node.children]
    return len(numbers) % 2 == 0 and sum_to_one(numbers[::2])


def _has_lone_fraction(node: Draft) -> bool:
    """Return whether a node is like `chance(0.6)`, or like `chance(0.6, 2, 10)`."""
    are_fractions = [is_proper_fraction(_bare_number(child)) for child in node.children]
    return are_fractions in ([True], [True, False, False], [False, False, True])


def _paired_outcomes(node: Draft) -> list[Draft]:
    """Return the outcomes in `[(0.5, 3), (0.5, 7)]`, or nothing if the node is not like that."""
    pairs = node.children
    if not all(len(pair.children) == 2 and pair.kind is None for pair in pairs):
        return []
    for side in (0, 1):
        if sum_to_one([_bare_number(pair.children[side]) for pair in pairs]):
            return [pair.children[1 - side] for pair in pairs]
    return []


def _read_as_leaves_error(node: Draft) -> UnusableTextError:
    """Return the error for a node whose probabilities would be read as leaves."""
    return UnusableTextError(
        "The fractions here seem to be probabilities, but where they stand they would be leaves. "
        "Write them like (0.25: 3, 0.75: 7).",
        node.offset,
        ExampleTree.PROBABILITIES,
    )


def _find_node_with_probability(parent: Draft, has_large_leaves: bool) -> Draft | None:
    """Return a child, or else the parent itself, whose label seems to hold a probability."""
    fractions = [_fraction_in_label(child, has_large_leaves) for child in parent.children]
    pairs = zip(parent.children, fractions, strict=True)
    suspect = next((child for child, fraction in pairs if fraction), None)
    if parent.kind is not CHANCE:
        return suspect if sum_to_one(fractions) else None
    if _edges_say_equally_likely(parent):
        return None
    if suspect:
        return suspect
    if _find_fraction(parent.name) or (has_large_leaves and is_proper_fraction(parent.value)):
        return parent
    return None


def _edges_say_equally_likely(parent: Draft) -> bool:
    """Return whether each edge says `heads 50%` or the like, which is what is assumed anyway."""
    equal_probability = Fraction(1, len(parent.children))
    return all(_find_fraction(child.move) == equal_probability for child in parent.children)


def _find_fraction(text: str | None) -> Value | None:
    """Return the first proper fraction that stands in the text, if any does."""
    for number in re.findall(_FRACTION_IN_TEXT, text or ""):
        if fraction := as_proper_fraction(number.replace(" ", "")):
            return fraction
    return None


def _fraction_in_label(node: Draft, has_large_leaves: bool) -> Value | None:
    """Return a proper fraction in a node's move or name, or one that is an unlikely value."""
    if fraction := _find_fraction(node.move) or _find_fraction(node.name):
        return fraction
    is_evaluation = bool(node.children) and has_large_leaves
    is_second_number = not node.children and looks_numeric(node.name or "")  # as in `3 (0.4)`
    if (is_evaluation or is_second_number) and is_proper_fraction(node.value):
        return node.value
    return None
