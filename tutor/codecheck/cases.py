"""The trees that a learner's function is tried on, and smaller versions of one that it fails."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from tutor.model.stored import Draft, StoredTree
from tutor.model.tree import MAX, MIN, Tree
from tutor.model.values import INF, Value, simplest

Shape = tuple[float, tuple["Shape", ...]]  # a static value, and the children
_COUNT = 400
# Below 999, which many listings use for infinity.
_VALUES: list[Sequence[float]] = [
    range(-20, 21), range(-20, 21), range(-9, 0), range(1, 5), range(-900, 901), (-1.5, 0.5, 1, 2.5)
]  # fmt: skip


def _height(shape: Shape) -> int:
    return max((1 + _height(child) for child in shape[1]), default=0)


def _draft(shape: Shape) -> Draft:
    return Draft([_draft(child) for child in shape[1]], simplest(Fraction(shape[0])))


class Case(NamedTuple):
    shape: Shape
    depth: int
    maximizing: bool
    window: tuple[Value, Value] = (-INF, INF)

    @property
    def limit(self) -> int | None:
        """The depth, if it stops the search anywhere."""
        return self.depth if self.depth < _height(self.shape) else None

    def tree(self) -> Tree:
        return StoredTree(_draft(self.shape)).with_first_player(MAX if self.maximizing else MIN)

    def text(self) -> str:
        """As a TREE argument: a list, with evaluations only where the limit needs them."""

        def data(shape: Shape, depth: int) -> object:
            children = [data(child, depth - 1) for child in shape[1]]
            is_guessed = children and depth == 0
            return {"value": shape[0], "children": children} if is_guessed else children or shape[0]

        return json.dumps(data(self.shape, self.depth), separators=(",", ":"))

    def embedded(self, order: str) -> "Case":
        """A case with an open window, in which the search hands this one's tree its window."""
        alpha, beta = self.window
        outer, inner = (alpha, beta) if self.maximizing else (beta, alpha)
        shape = self.shape
        for bound in (inner, outer):
            pair: tuple[Shape, ...] = (int(bound), ()), shape
            shape = 0, pair if order == "left" else pair[::-1]
        return Case(shape, self.depth + 2, self.maximizing)


def cases() -> Iterator[Case]:
    """Small ones first: ties, negative values, ragged trees, depth limits and both players."""
    random = Random(0)

    def shape(levels: int, values: Sequence[float], is_root: bool = False) -> Shape:
        is_leaf = not levels or (not is_root and random.random() < 0.1)
        count = 0 if is_leaf else random.choice([1, 2, 2, 2, 3, *([5] if levels == 1 else [])])
        return random.choice(values), tuple(shape(levels - 1, values) for _ in range(count))

    for number in range(_COUNT):
        levels = min(1 + number // 30, 5)
        values = random.choice(_VALUES)
        depth = random.choice([levels, levels + 2, levels + 2, random.randint(0, levels)])
        yield Case(shape(levels, values, is_root=True), depth, number % 2 == 0)


def narrow_cases() -> Iterator[Case]:
    """Values outside a narrow window: only these tell fail-soft from fail-hard."""
    for maximizing in (True, False):
        for leaves in ((1, 2), (9, 11)):
            yield Case((0, tuple((leaf, ()) for leaf in leaves)), 1, maximizing, (5, 8))


def smaller(case: Case) -> Iterator[Case]:
    """Simpler cases, the boldest first."""
    for child in case.shape[1]:
        if case.depth:
            yield Case(child, case.depth - 1, not case.maximizing)
    yield from (case._replace(shape=shape) for shape in _smaller(case.shape))
    if case.depth != _height(case.shape):
        yield case._replace(depth=_height(case.shape))
    if not case.maximizing:
        yield case._replace(shape=_negated(case.shape), maximizing=True)


def _negated(shape: Shape) -> Shape:
    return -shape[0], tuple(map(_negated, shape[1]))


def _smaller(shape: Shape) -> Iterator[Shape]:
    value, children = shape
    for at, child in enumerate(children):
        yield child
        if len(children) > 1:
            yield value, (*children[:at], *children[at + 1 :])
    for at, child in enumerate(children):
        for simpler in _smaller(child):
            yield value, (*children[:at], simpler, *children[at + 1 :])
    if abs(value) > 3 or value % 1:
        yield int(value / 2), children
