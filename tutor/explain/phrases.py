"""Pieces of wording that several explanations share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import CombiningRule, rule_at
from tutor.core.steps import Bound, Step
from tutor.core.tree import ROOT, Tree
from tutor.core.values import Value, show
from tutor.system.text import capitalised, listed, listed_nodes, shorten, spaced_names

if TYPE_CHECKING:
    from tutor.core.frame import Frame


# The screen colours these phrases wherever they appear.
BEST_MOVE = "Best move"
PRUNED = "Pruned"
CUT_VERDICT = "yes: cut"
CUT_BECAUSE = "cut, as"

_LONGEST_NAME = 24
_BOUND_WORDS = {
    Bound.EXACT: "",
    Bound.LOWER: "at least ",
    Bound.UPPER: "at most ",
    Bound.NONE: "an unproven ",  # both players skipped moves that mattered
}


def short_name(tree: Tree, node: int) -> str:
    """Return a node's name for a formula or a list, cut short if it is very long."""
    return shorten(tree.name(node), _LONGEST_NAME)


def names_of(tree: Tree, nodes: Iterable[int]) -> str:
    """Return the nodes' names with spaces between them, or `none`."""
    return spaced_names(map(tree.name, nodes)) or "none"


def node_name(tree: Tree, node: int) -> str:
    """Return a node's name for the middle of a sentence: `B`, `node I` or `the start`."""
    if node == ROOT and tree.is_game:
        return "the start"
    return node_names(tree, [node])


def node_subject(tree: Tree, node: int) -> str:
    """Return a node's name for the beginning of a sentence. A bare name keeps its case."""
    name = node_name(tree, node)
    return name if name == short_name(tree, node) else capitalised(name)


def node_names(tree: Tree, nodes: Sequence[int], most: int = 3) -> str:
    """Return `B, C and D` for a sentence; or for more than `most` nodes, `B, C and 5 more`."""
    named = nodes if len(nodes) <= most else nodes[: most - 1]
    return listed_nodes([short_name(tree, node) for node in named], len(nodes))


def move_name(tree: Tree, node: int) -> str:
    """Return the move that leads to a node: `a1 (to B)`, or `B` if the move has no label."""
    move = tree.move(node)
    if not move:
        return short_name(tree, node)
    return move if tree.is_game else f"{move} (to {short_name(tree, node)})"


def path_text(tree: Tree, nodes: Sequence[int]) -> str:
    """Return a line of nodes as `A › B › E`."""
    return " › ".join(short_name(tree, node) for node in nodes)


def subtree_text(move_order: MoveOrder, top: int, most: int | None = None) -> str:
    """Return a node with those below it, as `G (with N and O)`, naming at most `most` of them.

    In a game, those below are not named, because they were never made.
    """
    tree = move_order.tree
    name = short_name(tree, top)
    if tree.is_lazy:
        return name
    nodes = [top]
    for node in nodes:
        nodes += move_order.children(node)
        if most is not None and len(nodes) > most + 1:
            return f"{name} (with all below it)"
    if len(nodes) == 1:
        return name
    return f"{name} (with {listed([short_name(tree, node) for node in nodes[1:]])})"


def bound_in_words(step: Step) -> str:
    """Return what a step proves of its node's value: `4`, `at least 4` or `at most 4`."""
    return _BOUND_WORDS[step.bound] + show(step.v)


def window_text(alpha: Value, beta: Value) -> str:
    """Return `α = 4, β = ∞`."""
    return f"α = {show(alpha)}, β = {show(beta)}"


def variables_text(values: Mapping[str, Value]) -> str:
    """Return variables in their compact form, as `α=4 β=∞`."""
    return " ".join(f"{name}={show(value)}" for name, value in values.items())


def exact_and_decimal(value: Value) -> str:
    """Return the exact value, with a decimal beside it if it is a fraction: `1/3 ≈ 0.3333`."""
    text = show(value)
    return f"{text} ≈ {float(value):.4g}" if "/" in text else text


def evaluation_text(tree: Tree, node: int) -> str:
    """Return `eval 3` for an inner node of a stored tree that has an evaluation, or nothing."""
    if tree.is_lazy or tree.is_leaf(node):
        return ""
    value = tree.value(node)
    return "" if value is None else f"eval {show(value)}"


def search_or_pass(frame: Frame) -> str:
    """Return the word for what ends when the root returns: `pass` or `search`."""
    return "pass" if frame.pass_number else "search"


def decider_at(tree: Tree, node: int) -> str:
    """Return what decides at a node where nobody chooses: `chance`, or `the median`."""
    rule = rule_at(tree, node)
    assert isinstance(rule, CombiningRule)
    return rule.decider
