"""Pieces of wording that several explanations share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from tutor.explain.games import verdict
from tutor.games.played import Played
from tutor.model.tree import MAX, ROOT, Kind, Tree
from tutor.model.values import Value, show
from tutor.search.recorder import Outcome, Recorder
from tutor.search.route import Route
from tutor.search.steps import Bound, Step, claim
from tutor.system.text import in_a_sentence, listed, shorten

if TYPE_CHECKING:
    from tutor.search.frame import Frame

_MOST_PRUNED = 10  # that a result names
_WORTH = {Bound.EXACT: "", Bound.LOWER: "at least ", Bound.UPPER: "at most "}


class Role(NamedTuple):
    """The words that differ between MAX and MIN."""

    name: str
    pick: str  # max
    worst: str  # -∞
    own: str  # α
    other: str  # β
    test: str  # ≥
    strict_test: str
    best: str  # largest
    at_least: str
    or_better: str  # or more

    def relation(self, prune: str) -> str:
        return self.test if prune == "equal" else self.strict_test


_MAX = Role("MAX", "max", "-∞", "α", "β", "≥", ">", "largest", "at least", "or more")
_MIN = Role("MIN", "min", "∞", "β", "α", "≤", "<", "smallest", "at most", "or less")


def role(kind: Kind) -> Role:
    return _MAX if kind is MAX else _MIN


def label(tree: Tree, node: int) -> str:
    """A node's name, for a formula or a list."""
    return shorten(tree.name(node), 24)


def name(tree: Tree, node: int) -> str:
    """A node's name, for a sentence: `B`, but `node I`."""
    return "the start" if node == ROOT and isinstance(tree, Played) else names(tree, [node])


def subject(tree: Tree, node: int) -> str:
    """A node's name, to begin a sentence."""
    bare, named = label(tree, node), name(tree, node)
    return bare if named == bare else named[0].upper() + named[1:]


def names(tree: Tree, nodes: Sequence[int], most: int = 3) -> str:
    shown = [label(tree, node) for node in (nodes if len(nodes) <= most else nodes[: most - 1])]
    return in_a_sentence(shown, len(nodes))


def move_name(tree: Tree, node: int) -> str:
    """A move by its label and the node that it leads to: `a1 (to B)`, or just `B`."""
    move = tree.move(node)
    if move and isinstance(tree, Played):
        return move
    return f"{move} (to {label(tree, node)})" if move else label(tree, node)


def trail(tree: Tree, nodes: Sequence[int]) -> str:
    return " › ".join(label(tree, node) for node in nodes)


def worth(step: Step) -> str:
    """`4`, `at least 4` or `at most 4`, for a node that has returned."""
    return _WORTH[step.bound] + show(step.v)


def window(alpha: Value, beta: Value) -> str:
    return f"α = {show(alpha)}, β = {show(beta)}"


def held(values: Mapping[str, Value]) -> str:
    """`α=4 β=∞`"""
    return " ".join(f"{name}={show(value)}" for name, value in values.items())


def about(value: Value) -> str:
    """The exact value, with a decimal beside a fraction."""
    text = show(value)
    return f"{text} ≈ {float(value):.4g}" if "/" in text else text


def term(tree: Tree, child: int, value: Value) -> str:
    """One product of a weighted sum."""
    factor = f"({show(value)})" if value < 0 or "/" in show(value) else show(value)
    return f"{show(tree.probability(child))}×{factor}"


def result_lines(tree: Tree, outcome: Outcome) -> list[tuple[str, str]]:
    """The answer as labelled facts."""
    if outcome.bound is not Bound.EXACT:
        move = [("Good enough", move_name(tree, node)) for node in outcome.line]
        return [("Value", f"{claim(outcome.value, outcome.bound)}, only a bound"), *move]
    is_game = isinstance(tree, Played)
    words = f": {verdict(tree, outcome)}" if isinstance(tree, Played) else ""
    lines = [("Value", about(outcome.value) + words)]
    if outcome.line:
        lines.append(("Best move", move_name(tree, outcome.line[0])))
        moves = " ".join(tree.move(node) or "" for node in outcome.line)
        lines.append(("Best line", moves if is_game else trail(tree, [ROOT, *outcome.line])))
    return lines


def with_those_below(route: Route, top: int, most: int | None = None) -> str:
    """`G (with N and O)`. Those of a game are not named, because they were never made."""
    tree, below = route.tree, [top]
    for node in () if tree.grows else below:
        below += route.children(node)
        if most is not None and len(below) > most + 1:
            return f"{label(tree, top)} (with all below it)"
    others = listed([label(tree, node) for node in below[1:]])
    return label(tree, top) + (f" (with {others})" if others else "")


def pruned_line(record: Recorder) -> list[tuple[str, str]]:
    """What was skipped, as a labelled fact. A game's names repeat, so they would say nothing."""
    tree, last = record.tree, record.answering
    tops = [] if tree.grows else list(islice(record.pruned_in(last), _MOST_PRUNED + 1))
    if not tops:
        return []
    named = [label(tree, top) for top in tops]
    if len(tops) > _MOST_PRUNED:
        named[-1] = "others"
    fact = listed(named) if tops[1:] else with_those_below(last.route, tops[0], 3)
    return [(f"Pass {len(record.passes)} pruned" if record.passes else "Pruned", fact)]


def scope(frame: Frame) -> str:
    """What ends when the root returns."""
    return "pass" if frame.pass_number else "search"


def evaluation(tree: Tree, node: int) -> str:
    value = None if tree.grows or tree.is_leaf(node) else tree.value(node)
    return "" if value is None else f"eval {show(value)}"
