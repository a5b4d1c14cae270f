"""Pieces of wording that several explanations share."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.explain.games import win_remarks
from tutor.games.tree import GameTree
from tutor.model.tree import CHANCE, NO_NODE, ROOT, Tree
from tutor.model.values import Value, show
from tutor.search.frame import Frame, Guarantee
from tutor.search.recorder import Outcome
from tutor.search.settings import Settings
from tutor.search.steps import Bound, Step
from tutor.system.text import counted, listed, shorten

_WORTH = {Bound.EXACT: "", Bound.LOWER: "at least ", Bound.UPPER: "at most "}


class Explanation(NamedTuple):
    working: list[str]  # the computation, with the real numbers
    why: str
    follows_on: bool = False  # the last line of working is the new one; the rest led to it


def name(tree: Tree, node: int) -> str:
    return shorten(tree.name(node), 24)


def names(tree: Tree, nodes: Sequence[int], most: int = 3) -> str:
    shown = nodes if len(nodes) <= most else nodes[: most - 1]
    return listed([name(tree, node) for node in shown], len(nodes))


def move_name(tree: Tree, node: int) -> str:
    """A move by its label and the node that it leads to: `a1 (to B)`, or just `B`."""
    move = tree.move(node)
    if move and tree.grows:
        return move
    return f"{move} (to {name(tree, node)})" if move else name(tree, node)


def trail(tree: Tree, nodes: Sequence[int]) -> str:
    return " › ".join(name(tree, node) for node in nodes)


def worth(step: Step) -> str:
    """`4`, `at least 4` or `at most 4`, for a node that has returned."""
    return _WORTH[step.bound] + show(step.v)


def window(alpha: Value, beta: Value) -> str:
    return f"α = {show(alpha)}, β = {show(beta)}"


def about(value: Value) -> str:
    """The exact value, with a decimal beside a fraction."""
    text = show(value)
    return f"{text} ≈ {float(value):.4g}" if isinstance(value, Fraction) and "/" in text else text


def term(tree: Tree, child: int, value: Value) -> str:
    """One product of a weighted sum."""
    factor = f"({show(value)})" if value < 0 or "/" in show(value) else show(value)
    return f"{show(tree.probability(child))}×{factor}"


def assured(frame: Frame, guarantee: Guarantee, seen_from: int) -> str:
    """`MAX is already sure of 4 at A, by moving to B`"""
    tree = frame.tree
    distance = tree.depths[seen_from] - tree.depths[guarantee.node]
    place = name(tree, guarantee.node) + (f", {distance} levels up" if distance > 1 else "")
    return (
        f"{tree.kinds[guarantee.node].name} is already sure of {show(guarantee.value)} at {place}, "
        f"by moving to {name(tree, guarantee.via)}"
    )


def result_lines(tree: Tree, outcome: Outcome) -> list[tuple[str, str]]:
    """The answer as labelled facts."""
    lines = [("Value", about(outcome.value))]
    if outcome.line:
        lines.append(("Best move", move_name(tree, outcome.line[0])))
        moves = " ".join(tree.move(node) or "" for node in outcome.line)
        lines.append(("Best line", moves if tree.grows else trail(tree, [ROOT, *outcome.line])))
    return lines


def effort(tree: Tree, settings: Settings, outcome: Outcome) -> str:
    """`read 6 of 8 leaves, with 1 cut`"""
    total, counts = tree.leaf_count(settings.depth), outcome.counts
    if total is None:
        leaves = counted(counts.evaluated, "leaf", "leaves")
    else:
        leaves = f"{counts.evaluated:,} of {counted(total, 'leaf', 'leaves')}"
    return f"read {leaves}" + (f", with {counted(counts.cuts, 'cut')}" if settings.prunes else "")


def remarks(tree: Tree, settings: Settings, outcome: Outcome) -> list[str]:
    """What a reader of the answer should know about it."""
    notes = win_remarks(tree, outcome) if isinstance(tree, GameTree) else []
    if outcome.first_tie != NO_NODE:
        other = "Strict pruning" if settings.prune == "equal" else "Cutting on equality"
        tie = name(tree, outcome.first_tie)
        notes.append(f"{other} would read different leaves: there is a tie at {tie}.")
    end = outcome.line[-1] if outcome.line else ROOT
    if tree.kinds[end] is CHANCE and settings.children(tree, end):
        notes.append(f"From {name(tree, end)} on, chance decides.")
    return notes
