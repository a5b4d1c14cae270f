"""Pieces of wording that several explanations share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from tutor.core.move_order import MoveOrder
from tutor.core.recorder import Recorder, SearchResult
from tutor.core.steps import Bound, Step, show_with_bound
from tutor.core.tree import MAX, ROOT, Kind, Tree
from tutor.core.values import Value, show
from tutor.explain.games import verdict
from tutor.games.position_tree import PositionTree
from tutor.system.text import in_a_sentence, listed, shorten

if TYPE_CHECKING:
    from tutor.core.frame import Frame

_MOST_PRUNED = 10  # that a result names
_WORTH = {Bound.EXACT: "", Bound.LOWER: "at least ", Bound.UPPER: "at most "}


class PlayerWords(NamedTuple):
    """The words that differ between MAX and MIN."""

    name: str
    function: str  # max
    worst: str  # -∞
    own_bound: str  # α
    other_bound: str  # β
    cut_sign: str  # ≥
    strict_cut_sign: str
    best: str  # largest
    at_least: str
    or_better: str  # or more

    def relation(self, prune: str) -> str:
        return self.cut_sign if prune == "equal" else self.strict_cut_sign


_MAX = PlayerWords("MAX", "max", "-∞", "α", "β", "≥", ">", "largest", "at least", "or more")
_MIN = PlayerWords("MIN", "min", "∞", "β", "α", "≤", "<", "smallest", "at most", "or less")


def player_words(kind: Kind) -> PlayerWords:
    return _MAX if kind is MAX else _MIN


def short_name(tree: Tree, node: int) -> str:
    """A node's name, for a formula or a list."""
    return shorten(tree.name(node), 24)


def node_name(tree: Tree, node: int) -> str:
    """A node's name, for a sentence: `B`, but `node I`."""
    return (
        "the start" if node == ROOT and isinstance(tree, PositionTree) else node_names(tree, [node])
    )


def node_subject(tree: Tree, node: int) -> str:
    """A node's name, to begin a sentence."""
    bare, named = short_name(tree, node), node_name(tree, node)
    return bare if named == bare else named[0].upper() + named[1:]


def node_names(tree: Tree, nodes: Sequence[int], most: int = 3) -> str:
    shown = [
        short_name(tree, node) for node in (nodes if len(nodes) <= most else nodes[: most - 1])
    ]
    return in_a_sentence(shown, len(nodes))


def move_name(tree: Tree, node: int) -> str:
    """A move by its label and the node that it leads to: `a1 (to B)`, or just `B`."""
    move = tree.move(node)
    if move and isinstance(tree, PositionTree):
        return move
    return f"{move} (to {short_name(tree, node)})" if move else short_name(tree, node)


def path_text(tree: Tree, nodes: Sequence[int]) -> str:
    return " › ".join(short_name(tree, node) for node in nodes)


def bound_in_words(step: Step) -> str:
    """`4`, `at least 4` or `at most 4`, for a node that has returned."""
    return _WORTH[step.bound] + show(step.v)


def window_text(alpha: Value, beta: Value) -> str:
    return f"α = {show(alpha)}, β = {show(beta)}"


def variables_text(values: Mapping[str, Value]) -> str:
    """`α=4 β=∞`"""
    return " ".join(f"{name}={show(value)}" for name, value in values.items())


def exact_and_decimal(value: Value) -> str:
    """The exact value, with a decimal beside a fraction."""
    text = show(value)
    return f"{text} ≈ {float(value):.4g}" if "/" in text else text


def weighted_term(tree: Tree, child: int, value: Value) -> str:
    """One product of a weighted sum."""
    factor = f"({show(value)})" if value < 0 or "/" in show(value) else show(value)
    return f"{show(tree.probability(child))}×{factor}"


def result_lines(tree: Tree, outcome: SearchResult) -> list[tuple[str, str]]:
    """The answer as labelled facts."""
    if outcome.bound is not Bound.EXACT:
        move = [("Good enough", move_name(tree, node)) for node in outcome.line]
        return [("Value", f"{show_with_bound(outcome.value, outcome.bound)}, only a bound"), *move]
    is_game = isinstance(tree, PositionTree)
    words = f": {verdict(tree, outcome)}" if isinstance(tree, PositionTree) else ""
    lines = [("Value", exact_and_decimal(outcome.value) + words)]
    if outcome.line:
        lines.append(("Best move", move_name(tree, outcome.line[0])))
        moves = " ".join(tree.move(node) or "" for node in outcome.line)
        lines.append(("Best line", moves if is_game else path_text(tree, [ROOT, *outcome.line])))
    return lines


def subtree_text(move_order: MoveOrder, top: int, most: int | None = None) -> str:
    """`G (with N and O)`. Those of a game are not named, because they were never made."""
    tree, below = move_order.tree, [top]
    for node in () if tree.is_lazy else below:
        below += move_order.children(node)
        if most is not None and len(below) > most + 1:
            return f"{short_name(tree, top)} (with all below it)"
    others = listed([short_name(tree, node) for node in below[1:]])
    return short_name(tree, top) + (f" (with {others})" if others else "")


def pruned_line(record: Recorder) -> list[tuple[str, str]]:
    """What was skipped, as a labelled fact. A game's names repeat, so they would say nothing."""
    tree, last = record.tree, record.final_pass
    tops = [] if tree.is_lazy else list(islice(record.pruned_in(last), _MOST_PRUNED + 1))
    if not tops:
        return []
    named = [short_name(tree, top) for top in tops]
    if len(tops) > _MOST_PRUNED:
        named[-1] = "others"
    fact = listed(named) if tops[1:] else subtree_text(last.move_order, tops[0], 3)
    return [(f"Pass {len(record.passes)} pruned" if record.passes else "Pruned", fact)]


def search_or_pass(frame: Frame) -> str:
    """What ends when the root returns."""
    return "pass" if frame.pass_number else "search"


def evaluation_text(tree: Tree, node: int) -> str:
    value = None if tree.is_lazy or tree.is_leaf(node) else tree.value(node)
    return "" if value is None else f"eval {show(value)}"
