"""The trees that a learner's function is tried on, and smaller versions of one that it fails."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from tutor.codecheck.sandbox.process import Data
from tutor.core.stored_tree import Draft, StoredTree
from tutor.core.tree import CHANCE, MAX, MIN, Kind, Tree
from tutor.core.values import INF, Value, simplify

Shape = tuple[float, tuple["Shape", ...]]  # a static value, and the children
COUNT = 400
ENOUGH = 100  # by then every kind of tree has come up many times
ALTERNATING = (MAX, MIN)
_PROBES, _MOST_LEVELS = 12, 5
# Below 999, which many listings use for infinity.
_VALUES: list[Sequence[float]] = [
    range(-20, 21), range(-20, 21), range(-9, 0), range(1, 5), range(-900, 901), (-1.5, 0.5, 1, 2.5)
]  # fmt: skip
_SIXTEENTHS = {1: (16,), 2: (4, 12), 3: (8, 2, 6), 4: (2, 8, 4, 2), 5: (1, 4, 2, 8, 1)}


def height_of(shape: Shape) -> int:
    return max((1 + height_of(child) for child in shape[1]), default=0)


class Case(NamedTuple):
    shape: Shape
    depth: int
    maximizing: bool
    window: tuple[Value, Value] = (-INF, INF)
    turns: tuple[Kind, ...] = ALTERNATING  # by level, round after round
    is_weighted: bool = False  # whether a chance node's children differ in probability

    @property
    def height(self) -> int:
        return height_of(self.shape)

    @property
    def limit(self) -> int | None:
        """The depth, if it stops the search anywhere."""
        return self.depth if self.depth < self.height else None

    @property
    def values(self) -> list[float]:
        return list(_as_data(self)["values"])

    def kind_at(self, level: int) -> Kind:
        kind = self.turns[level % len(self.turns)]
        return kind if self.maximizing else kind.opponent

    def odds(self, shape: Shape, level: int) -> Sequence[Fraction | None]:
        if not (self.is_weighted and shape[1] and self.kind_at(level) is CHANCE):
            return [None] * len(shape[1])
        return [Fraction(each, 16) for each in _SIXTEENTHS[len(shape[1])]]

    def tree(self) -> Tree:
        return _tree(self)

    def text(self) -> str:
        """As a TREE argument: a list, with no more said than the search needs."""

        def data(shape: Shape, level: int, odds: Fraction | None) -> object:
            below = zip(shape[1], self.odds(shape, level), strict=True)
            children = [data(child, level + 1, each) for child, each in below]
            fields: Data = {} if odds is None else {"probability": float(odds)}
            if children and self.turns != ALTERNATING:
                fields["type"] = self.kind_at(level).value
            if not (fields or (children and level == self.depth)):
                return children or shape[0]
            if level == self.depth or not children:
                fields["value"] = shape[0]
            return {**fields, "children": children} if children else fields

        root = data(self.shape, 0, None)
        # A reader takes a bare list of objects for a table of nodes, or a wrapper round one.
        if isinstance(root, list) and any(isinstance(each, dict) for each in root):
            root = {"children": root}
        return json.dumps(root, separators=(",", ":"))

    def request(self) -> Data:
        return {"tree": _as_data(self)}

    def mirrored(self) -> "Case":
        """Return the same game as the other player sees it."""
        return self._replace(shape=_negated(self.shape), maximizing=not self.maximizing)

    def embedded(self, order: str) -> "Case":
        """A case with an open window, in which the search hands this one's tree its window."""
        alpha, beta = self.window
        outer, inner = (alpha, beta) if self.maximizing else (beta, alpha)
        shape = self.shape
        for bound in (inner, outer):
            pair: tuple[Shape, ...] = (int(bound), ()), shape
            shape = 0, pair if order == "left" else pair[::-1]
        return Case(shape, self.depth + 2, self.maximizing)


@lru_cache(maxsize=4 * COUNT)
def _tree(case: Case) -> Tree:
    def draft(shape: Shape, level: int, odds: Fraction | None) -> Draft:
        below = zip(shape[1], case.odds(shape, level), strict=True)
        children = [draft(child, level + 1, each) for child, each in below]
        kind = case.kind_at(level)
        own = None if kind is CHANCE and not children else kind
        return Draft(children, simplify(Fraction(shape[0])), kind=own, probability=odds)

    return StoredTree(draft(case.shape, 0, None))


@lru_cache(maxsize=4 * COUNT)
def _as_data(case: Case) -> Data:
    tree = case.tree()
    nodes, values = range(len(tree)), (tree.value(node) or 0 for node in range(len(tree)))
    return {
        "values": [each if isinstance(each, int) else float(each) for each in values],
        "names": [*map(tree.name, nodes)],
        "kinds": [case.kind_at(level).value for level in tree.depths],
        "children": [[*tree.children(node)] for node in nodes],
        "parents": [*tree.parents],
        "probabilities": [float(tree.probability(node)) for node in nodes],
        "agents": len(case.turns),
    }


class Trees(NamedTuple):
    """The trees that a function can be given."""

    roots: tuple[bool, ...] = (True,)  # whether MAX moves there
    turns: tuple[tuple[Kind, ...], ...] = (ALTERNATING,)
    has_limits: bool = False
    counts_rounds: bool = False  # a depth is a whole number of rounds
    parity: int | None = None  # of the depth, where that says whose turn it is
    is_even: bool = False  # every leaf is at the depth that is given
    height: int | None = None
    branching: int | None = None
    is_whole: bool = False  # no fractions
    is_weighted: bool = False
    wants_a_choice: bool = False  # at the root, since only its move is seen

    def admits(self, case: Case) -> bool:
        tree, height = case.tree(), case.height
        counts = {len(tree.children(node)) for node in range(len(tree))} - {0}
        levels = {tree.depths[leaf] for leaf in tree.leaves()}
        return (
            case.maximizing in self.roots
            and (self.has_limits or case.limit is None)
            and not (self.counts_rounds and (case.depth % len(case.turns) or not case.depth))
            and self.parity in (None, case.depth % 2)
            and not (self.is_even and levels != {case.depth})
            and self.height in (None, height)
            and (self.branching is None or counts == {self.branching})
            and len(case.shape[1]) >= (2 if self.wants_a_choice else int(self.is_whole))
        )

    def _case(self, random: Random, number: int, levels: int, is_plain: bool) -> Case:
        kinds = _VALUES[:1] if is_plain else _VALUES[: -1 if self.is_whole else None]
        values, turns = random.choice(kinds), self.turns[number % len(self.turns)]
        levels = self.height or min(levels, 3 if (self.branching or 2) > 2 else levels)
        levels += self.is_even and not self.height and self.parity not in (None, levels % 2)

        def shape(left: int, is_root: bool = False) -> Shape:
            is_early = not (is_root or is_plain or self.is_even) and random.random() < 0.1
            counts = [2, 3] if is_plain or (is_root and self.wants_a_choice) else [1, 2, 2, 2, 3]
            count = self.branching or random.choice(counts + [5] * (left == 1))
            children = tuple(shape(left - 1) for _ in range(0 if is_early or not left else count))
            return random.choice(values), children

        depth = random.choice([levels, levels + 2, levels + 2, random.randint(0, levels)])
        if self.is_even:
            depth = levels
        elif is_plain or not self.has_limits:
            depth = levels + 2
        if self.counts_rounds:
            depth = len(turns) * max(1, -(-depth // len(turns)) - (depth < levels))
        depth += self.parity not in (None, depth % 2)
        root = self.roots[number // len(self.turns) % len(self.roots)]
        return Case(shape(levels, True), depth, root, turns=turns, is_weighted=self.is_weighted)


@lru_cache(maxsize=32)
def probes(trees: Trees) -> list[Case]:
    """A few ordinary ones, to find out how a function wants to be called."""
    random = Random(1)
    return [trees._case(random, n, 2 + n // 5 % 2, is_plain=True) for n in range(_PROBES)]


@lru_cache(maxsize=8)
def cases(trees: Trees) -> list[Case]:
    """Small ones first: ties, negative values, ragged trees, depth limits and both players."""
    random = Random(0)
    return [trees._case(random, n, min(1 + n // 12, _MOST_LEVELS), False) for n in range(COUNT)]


def narrow_cases() -> Iterator[Case]:
    """Values outside a narrow window: only these tell fail-soft from fail-hard."""
    for maximizing in (True, False):
        for leaves in ((1, 2), (9, 11)):
            yield Case((0, tuple((leaf, ()) for leaf in leaves)), 1, maximizing, (5, 8))


def smaller(case: Case) -> Iterator[Case]:
    """Simpler cases, the boldest first."""
    for child in case.shape[1] if case.depth and case.turns == ALTERNATING else ():
        yield case._replace(shape=child, depth=case.depth - 1, maximizing=not case.maximizing)
        yield case._replace(shape=_negated(child), depth=case.depth - 1)
    if case.height > 1 and case.depth:
        yield case._replace(shape=_cropped(case.shape, case.height - 1), depth=case.depth - 1)
    yield from (case._replace(shape=shape) for shape in _smaller(case.shape))
    if case.depth != case.height:
        yield case._replace(depth=case.height)
    if case.depth > len(case.turns) > 2:
        yield case._replace(depth=case.depth - len(case.turns))
    if not case.maximizing:
        yield case.mirrored()


def _negated(shape: Shape) -> Shape:
    return -shape[0], tuple(map(_negated, shape[1]))


def _cropped(shape: Shape, levels: int) -> Shape:
    return shape[0], tuple(_cropped(child, levels - 1) for child in shape[1] if levels)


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
