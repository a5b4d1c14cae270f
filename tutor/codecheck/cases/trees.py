"""The trees that a learner's function is tried on, and smaller versions of one that it fails."""

import json
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from tutor.codecheck.harness.protocol import JsonObject
from tutor.core.draft import Draft
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, MAX, MIN, Kind, Tree
from tutor.core.values import INF, Value, simplify

CASE_COUNT = 400
CASES_FOR_A_VERDICT = 100  # by then every kind of tree has come up many times
ALTERNATING = (MAX, MIN)

_PROBE_COUNT = 12
_MAX_HEIGHT = 5
# All values are below 999, which many listings use for infinity.
_ORDINARY_VALUES = range(-20, 21)
_INTEGER_POOLS: list[Sequence[float]] = [
    _ORDINARY_VALUES,
    _ORDINARY_VALUES,
    range(-9, 0),
    range(1, 5),
    range(-900, 901),
]
_FRACTION_POOL = (-1.5, 0.5, 1, 2.5)
# A chance node's probabilities in sixteenths, by its number of children.
_SIXTEENTHS = {1: (16,), 2: (4, 12), 3: (8, 2, 6), 4: (2, 8, 4, 2), 5: (1, 4, 2, 8, 1)}


class CaseNode(NamedTuple):
    """A node of a test tree. Even an inner node has a static value."""

    value: float
    children: tuple["CaseNode", ...] = ()

    @property
    def height(self) -> int:
        return max((1 + child.height for child in self.children), default=0)


class TreeCase(NamedTuple):
    """One tree to try a function on, with the depth, the player and the window to pass."""

    root: CaseNode
    depth: int
    maximizing: bool
    window: tuple[Value, Value] = (-INF, INF)
    turn_order: tuple[Kind, ...] = ALTERNATING  # by level, round after round
    is_weighted: bool = False  # whether a chance node's children differ in probability

    @property
    def height(self) -> int:
        return self.root.height

    @property
    def depth_limit(self) -> int | None:
        """The depth if it stops the search anywhere, or else None."""
        return self.depth if self.depth < self.height else None

    @property
    def rounds(self) -> int:
        """The depth in whole rounds, in each of which every agent moves once."""
        return self.depth // len(self.turn_order)

    @property
    def values(self) -> list[float]:
        """Every node's static value."""
        return list(_build_json(self)["values"])

    @property
    def leaf_depths(self) -> set[int]:
        tree = self.tree()
        return {tree.depths[leaf] for leaf in tree.leaves()}

    @property
    def child_counts(self) -> set[int]:
        """The numbers of children that its nodes have, including 0 for the leaves."""
        tree = self.tree()
        return {len(tree.children(node)) for node in range(len(tree))}

    def kind_at(self, level: int) -> Kind:
        """Return who moves at this level below the root."""
        kind = self.turn_order[level % len(self.turn_order)]
        return kind if self.maximizing else kind.opponent

    def weighted_children(
        self, node: CaseNode, level: int
    ) -> list[tuple[CaseNode, Fraction | None]]:
        """Return each child of a node at this level, with its probability if it is given one."""
        if not (self.is_weighted and node.children and self.kind_at(level) is CHANCE):
            return [(child, None) for child in node.children]
        pairs = zip(node.children, _SIXTEENTHS[len(node.children)], strict=True)
        return [(child, Fraction(sixteenths, 16)) for child, sixteenths in pairs]

    def tree(self) -> Tree:
        """Return the case as one of the tutor's own trees."""
        return _build_tree(self)

    def text(self) -> str:
        """Return the tree as a TREE argument: a list, with no more said than the search needs."""

        def as_data(node: CaseNode, level: int, probability: Fraction | None) -> object:
            children = [
                as_data(child, level + 1, weight)
                for child, weight in self.weighted_children(node, level)
            ]
            fields: JsonObject = {}
            if probability is not None:
                fields["probability"] = float(probability)
            if children and self.turn_order != ALTERNATING:
                fields["type"] = self.kind_at(level).value
            is_cut_off = bool(children) and level == self.depth
            if not (fields or is_cut_off):
                return children or node.value
            if is_cut_off or not children:
                fields["value"] = node.value
            return {**fields, "children": children} if children else fields

        root = as_data(self.root, 0, None)
        # A reader takes a bare list of objects for a table of nodes, or a wrapper round one.
        if isinstance(root, list) and any(isinstance(child, dict) for child in root):
            root = {"children": root}
        return json.dumps(root, separators=(",", ":"))

    def for_harness(self) -> JsonObject:
        """Return the tree as the `tree` field of a request to the child process."""
        return _build_json(self)

    def mirrored(self) -> "TreeCase":
        """Return the same game as the other player sees it."""
        return self._replace(root=_negate(self.root), maximizing=not self.maximizing)

    def inside_larger_tree(self, order: str) -> "TreeCase":
        """Return a case two levels deeper, whose search gives this tree its narrow window.

        `order` is the side, "left" or "right", from which that search takes children.
        """
        alpha, beta = self.window
        bounds_going_up = (beta, alpha) if self.maximizing else (alpha, beta)
        root = self.root
        for bound in bounds_going_up:
            children = (CaseNode(int(bound)), root)
            root = CaseNode(0, children if order == "left" else children[::-1])
        return TreeCase(root, self.depth + 2, self.maximizing)


@lru_cache(maxsize=4 * CASE_COUNT)
def _build_tree(case: TreeCase) -> Tree:
    def draft(node: CaseNode, level: int, probability: Fraction | None) -> Draft:
        children = [
            draft(child, level + 1, weight) for child, weight in case.weighted_children(node, level)
        ]
        kind: Kind | None = case.kind_at(level)
        if kind is CHANCE and not children:
            kind = None
        return Draft(children, simplify(Fraction(node.value)), kind=kind, probability=probability)

    return StoredTree(draft(case.root, 0, None))


@lru_cache(maxsize=4 * CASE_COUNT)
def _build_json(case: TreeCase) -> JsonObject:
    tree = case.tree()
    nodes = range(len(tree))
    values = (tree.value(node) or 0 for node in nodes)
    return {
        "values": [value if isinstance(value, int) else float(value) for value in values],
        "names": [*map(tree.name, nodes)],
        "kinds": [case.kind_at(level).value for level in tree.depths],
        "children": [[*tree.children(node)] for node in nodes],
        "parents": [*tree.parents],
        "probabilities": [float(tree.probability(node)) for node in nodes],
        "agent_count": len(case.turn_order),
    }


class SupportedTrees(NamedTuple):
    """The trees that a function can fairly be given."""

    root_is_max: tuple[bool, ...] = (True,)  # each possibility
    turn_orders: tuple[tuple[Kind, ...], ...] = (ALTERNATING,)
    has_depth_limits: bool = False
    counts_rounds: bool = False  # a depth is a whole number of rounds
    depth_parity: int | None = None  # where the depth says whose turn it is
    has_level_leaves: bool = False  # every leaf is at the depth that is given
    height: int | None = None
    branching: int | None = None
    has_integer_leaves: bool = False  # leaves are bare whole numbers, so the root cannot be one
    is_weighted: bool = False
    needs_root_choice: bool = False  # the root has two moves or more, since only its move is seen

    def admits(self, case: TreeCase) -> bool:
        """Return whether the case is one of these trees."""
        has_whole_rounds = case.depth > 0 and case.depth % len(case.turn_order) == 0
        return (
            case.maximizing in self.root_is_max
            and (self.has_depth_limits or case.depth_limit is None)
            and (has_whole_rounds or not self.counts_rounds)
            and self._has_right_parity(case.depth)
            and (not self.has_level_leaves or case.leaf_depths == {case.depth})
            and self.height in (None, case.height)
            and (self.branching is None or case.child_counts - {0} == {self.branching})
            and len(case.root.children) >= self._min_root_children
        )

    @property
    def _min_root_children(self) -> int:
        if self.needs_root_choice:
            return 2
        return 1 if self.has_integer_leaves else 0

    def _has_right_parity(self, depth: int) -> bool:
        return self.depth_parity in (None, depth % 2)

    def random_case(self, random: Random, number: int, height: int, *, is_probe: bool) -> TreeCase:
        """Return a random case of about this height. `number` picks who moves, in rotation.

        A probe is an ordinary tree: small values, no early leaves, and no depth limit.
        """
        if is_probe:
            pools: list[Sequence[float]] = [_ORDINARY_VALUES]
        elif self.has_integer_leaves:
            pools = _INTEGER_POOLS
        else:
            pools = [*_INTEGER_POOLS, _FRACTION_POOL]
        values = random.choice(pools)
        turn_order = self.turn_orders[number % len(self.turn_orders)]
        height = self._nearest_height(height)
        depth = self._random_depth(random, height, len(turn_order), is_probe)
        return TreeCase(
            root=self._random_node(random, values, height, is_probe, is_root=True),
            depth=depth,
            maximizing=self.root_is_max[number // len(self.turn_orders) % len(self.root_is_max)],
            turn_order=turn_order,
            is_weighted=self.is_weighted,
        )

    def _nearest_height(self, height: int) -> int:
        """Return the supported height that is nearest to this one."""
        if self.height:
            return self.height
        if self.branching and self.branching > 2:
            height = min(height, 3)
        if self.has_level_leaves and not self._has_right_parity(height):
            height += 1
        return height

    def _random_depth(self, random: Random, height: int, round_length: int, is_probe: bool) -> int:
        depth = random.choice([height, height + 2, height + 2, random.randint(0, height)])
        if self.has_level_leaves:
            depth = height
        elif is_probe or not self.has_depth_limits:
            depth = height + 2
        if self.counts_rounds:
            rounds = math.ceil(depth / round_length)
            if depth < height:  # so that it still stops the search
                rounds -= 1
            depth = round_length * max(1, rounds)
        return depth if self._has_right_parity(depth) else depth + 1

    def _random_node(
        self, random: Random, values: Sequence[float], height: int, is_probe: bool, is_root: bool
    ) -> CaseNode:
        may_end_early = not (is_root or is_probe or self.has_level_leaves)
        ends_early = may_end_early and random.random() < 0.1
        needs_a_choice = is_probe or (is_root and self.needs_root_choice)
        child_counts = [2, 3] if needs_a_choice else [1, 2, 2, 2, 3]
        if height == 1:
            child_counts.append(5)
        child_count = self.branching or random.choice(child_counts)
        if ends_early or height == 0:
            child_count = 0
        children = tuple(
            self._random_node(random, values, height - 1, is_probe, is_root=False)
            for _ in range(child_count)
        )
        return CaseNode(random.choice(values), children)


@lru_cache(maxsize=32)
def probe_cases(trees: SupportedTrees) -> list[TreeCase]:
    """Return a few ordinary cases, on which to find out how a function expects to be called."""
    random = Random(1)
    return [
        trees.random_case(random, number, height=2 + number // 5 % 2, is_probe=True)
        for number in range(_PROBE_COUNT)
    ]


@lru_cache(maxsize=8)
def trial_cases(trees: SupportedTrees) -> list[TreeCase]:
    """Return the cases that a function is judged on, small ones first.

    They have ties, negative values, ragged trees, depth limits and both players, if supported.
    """
    random = Random(0)
    return [
        trees.random_case(random, number, min(1 + number // 12, _MAX_HEIGHT), is_probe=False)
        for number in range(CASE_COUNT)
    ]


def narrow_window_cases() -> Iterator[TreeCase]:
    """Yield cases whose values lie outside their window, which tell fail-soft from fail-hard."""
    for maximizing in (True, False):
        for leaves in ((1, 2), (9, 11)):
            root = CaseNode(0, tuple(CaseNode(leaf) for leaf in leaves))
            yield TreeCase(root, depth=1, maximizing=maximizing, window=(5, 8))


def simpler_cases(case: TreeCase) -> Iterator[TreeCase]:
    """Yield cases that are simpler than this one, with the largest changes first."""
    if case.depth and case.turn_order == ALTERNATING:
        for child in case.root.children:
            yield case._replace(root=child, depth=case.depth - 1, maximizing=not case.maximizing)
            yield case._replace(root=_negate(child), depth=case.depth - 1)
    if case.height > 1 and case.depth:
        yield case._replace(root=_crop(case.root, case.height - 1), depth=case.depth - 1)
    for root in _simpler_nodes(case.root):
        yield case._replace(root=root)
    if case.depth != case.height:
        yield case._replace(depth=case.height)
    if case.depth > len(case.turn_order) > 2:
        yield case._replace(depth=case.depth - len(case.turn_order))
    if not case.maximizing:
        yield case.mirrored()


def _negate(node: CaseNode) -> CaseNode:
    return CaseNode(-node.value, tuple(map(_negate, node.children)))


def _crop(node: CaseNode, height: int) -> CaseNode:
    """Return the subtree without whatever lies more than `height` levels below its top."""
    if not height:
        return CaseNode(node.value)
    return CaseNode(node.value, tuple(_crop(child, height - 1) for child in node.children))


def _simpler_nodes(node: CaseNode) -> Iterator[CaseNode]:
    """Yield the subtree with one change: a node replaced by a child, dropped, or halved."""
    children = node.children
    for index, child in enumerate(children):
        yield child
        if len(children) > 1:
            yield CaseNode(node.value, (*children[:index], *children[index + 1 :]))
    for index, child in enumerate(children):
        for simpler in _simpler_nodes(child):
            yield CaseNode(node.value, (*children[:index], simpler, *children[index + 1 :]))
    if abs(node.value) > 3 or node.value % 1:
        yield CaseNode(int(node.value / 2), children)
