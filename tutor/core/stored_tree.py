"""A tree that is held whole, as it is typed, read or edited."""

from __future__ import annotations

from array import array
from collections.abc import Hashable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import compress
from operator import not_
from string import ascii_uppercase

from tutor.core.tree import (
    CHANCE,
    MAX,
    MAX_LEVELS,
    MAX_NODES,
    NO_NODE,
    ROOT,
    TOO_MANY_LEVELS,
    TOO_MANY_NODES,
    Kind,
    PlayoutCounts,
    Tree,
)
from tutor.core.values import INF, Utilities, Value, show
from tutor.system.errors import SourceError
from tutor.system.jobs import tracked
from tutor.system.text import printable

NodeContent = (
    str | Utilities | PlayoutCounts
)  # an unknown's letter, or what else a node holds besides a number


class Draft:
    """A node in nested, changeable form, as readers and editors build it.

    `kind` None means "the other player from the one above". `offset` is the place in the
    source text, for error messages. `has_labelled_value` means that the text calls the number a
    value, as `{"value": 0.5}` does, so that it cannot be a probability.
    """

    __slots__ = (
        "children",
        "extra",
        "has_labelled_value",
        "kind",
        "move",
        "name",
        "offset",
        "probability",
        "value",
    )

    def __init__(
        self,
        children: Sequence[Draft] = (),
        value: Value | None = None,
        name: str | None = None,
        kind: Kind | None = None,
        move: str | None = None,
        probability: Value | None = None,
        offset: int | None = None,
        extra: NodeContent | None = None,
    ) -> None:
        self.children = children
        self.value = value
        self.name = name
        self.kind = kind
        self.move = move
        self.probability = probability
        self.offset = offset
        self.extra = extra
        self.has_labelled_value = False


def default_name(number: int) -> str:
    """A, B, ... Z, AA, AB: the name of a node that was given none."""
    name = ""
    while number >= 0:
        name = ascii_uppercase[number % 26] + name
        number = number // 26 - 1
    return name


class StoredTree(Tree):
    """Numbered level by level. It never changes; edits make a new one."""

    ungrouped: StoredTree | None = None  # as it was, if groups of leaves have become utilities

    def __init__(self, root: Draft) -> None:
        self.parents = array("i", [NO_NODE])
        self.depths = bytearray(1)
        self.kinds: list[Kind] = []
        self._firsts = array("i")
        self._counts = array("i")
        self._values: list[Value | None] = []
        self.given_names: dict[int, str] = {}
        self.given_moves: dict[int, str] = {}
        self.given_probabilities: dict[int, Value] = {}
        self.extras: dict[int, NodeContent] = {}
        self._number(root)
        self._sort_extras()

    def _sort_extras(self) -> None:
        held = self.extras.items()
        self.unknowns = {node: each for node, each in held if isinstance(each, str)}
        self.playout_counts = {node: each for node, each in held if isinstance(each, PlayoutCounts)}
        self.utilities = {node: each for node, each in held if type(each) is tuple}

    def _number(self, root: Draft) -> None:
        drafts = [root]
        turns = [MAX]  # whose turn it is at each node unless it says otherwise
        for node, draft in enumerate(tracked(drafts)):
            kind = draft.kind or turns[node]
            self.kinds.append(kind)
            self._values.append(draft.value)
            self._firsts.append(len(drafts))
            self._counts.append(len(draft.children))
            if draft.name and draft.name != default_name(node):
                self.given_names[node] = printable(draft.name)
            if draft.move and node != ROOT:
                self.given_moves[node] = printable(draft.move)
            if draft.extra is not None:
                if draft.children and not isinstance(draft.extra, PlayoutCounts):
                    raise SourceError(
                        "Only a leaf can be an unknown, or hold utilities.", draft.offset
                    )
                self.extras[node] = draft.extra
            if not draft.children:
                continue
            count = len(draft.children)
            if self.depths[node] == MAX_LEVELS:
                raise SourceError(TOO_MANY_LEVELS, draft.offset)
            if len(drafts) + count > MAX_NODES:
                raise SourceError(TOO_MANY_NODES, None)
            self._take_probabilities(node, draft)
            drafts += draft.children
            turns += [turns[node] if kind is CHANCE else kind.opponent] * count
            self.parents.extend([node] * count)
            self.depths.extend([self.depths[node] + 1] * count)
        if names := {*self.given_names.values()}:  # a shared node may have its own letter once
            self.given_names |= {
                n: d.name for n, d in enumerate(drafts) if d.name and d.name in names
            }

    def _take_probabilities(self, node: int, draft: Draft) -> None:
        given = [child.probability for child in draft.children if child.probability is not None]
        if not given:
            return
        name = self.given_names.get(node, default_name(node))
        if self.kinds[node] is not CHANCE:
            problem = f"The children of {name} have probabilities, but it is not a chance node."
        elif len(given) < len(draft.children):
            problem = f"Give a probability to every child of {name}, or to none."
        elif not all(0 <= share <= 1 for share in given):
            problem = f"A probability under {name} is not between 0 and 1."
        elif sum(given) != 1:
            problem = f"The probabilities under {name} sum to {show(sum(given))}, not 1."
            if 0.95 < sum(given) < 1.05:
                problem += " Fractions such as 1/3 are exact."
        else:
            self.given_probabilities.update(zip(self.children(node), given, strict=True))
            return
        raise SourceError(problem, draft.offset)

    def children(self, node: int) -> range:
        first = self._firsts[node]
        return range(first, first + self._counts[node])

    def siblings(self, node: int) -> range:
        return self.children(self.parents[node]) if node != ROOT else range(1)

    def is_leaf(self, node: int) -> bool:
        return not self._counts[node]

    def value(self, node: int) -> Value | None:
        return self._values[node]

    def name(self, node: int) -> str:
        if node in self.given_names:
            return self.given_names[node]
        name = default_name(node)
        while name in self._taken_names:
            name += "'"
        return name

    @cached_property
    def _taken_names(self) -> frozenset[str]:
        return frozenset(self.given_names.values())

    def move(self, node: int) -> str | None:
        return self.given_moves.get(node)

    def probability(self, node: int) -> Value:
        return self.given_probabilities.get(node, super().probability(node))

    def is_win(self, leaf: int) -> bool:
        return self._values[leaf] in (INF, -INF)

    def position_key(self, node: int, plies_left: int | None) -> Hashable:
        return self.first_copies.get(node, node)

    @cached_property
    def first_copies(self) -> dict[int, int]:
        """Map each later copy of a shared node, and of the inner nodes under it, to the first.

        A shared node is held once for each parent. Copies have one name, and are alike below.
        """
        named = [node for node in sorted(self.given_names) if self._counts[node]]
        if len({self.given_names[node] for node in named}) == len(named):
            return {}
        shapes, numbers = array("i", [0]) * len(self), dict[Hashable, int]()
        for node in tracked(range(len(self) - 1, -1, -1), len(self)):
            below = [(shapes[n], self.given_probabilities.get(n)) for n in self.children(node)]
            shape = (
                self.kinds[node] if below else None,
                self._values[node],
                self.extras.get(node),
                *below,
            )
            shapes[node] = numbers.setdefault(shape, len(numbers))
        firsts, twins = dict[Hashable, int](), dict[int, int]()
        for node in tracked(range(len(self)), len(self)):
            first, parent = node, self.parents[node]
            if parent in twins and self._counts[node]:
                first = self.matching_child(twins[parent], node)
            elif self._counts[node] and node in self.given_names:
                first = firsts.setdefault((self.given_names[node], shapes[node]), node)
            if first != node:
                twins[node] = twins.get(first, first)
        return twins

    def stored(self) -> StoredTree:
        return self

    def levels(self, top: int = ROOT) -> Iterator[range]:
        """A node and all below it, a level at a time, in time that follows the height."""
        level = range(top, top + 1)
        while level:
            yield level
            level = range(self._firsts[level.start], self.children(level[-1]).stop)

    def descendant_count(self, node: int) -> int | None:
        return sum(map(len, self.levels(node))) - 1

    def leaf_count(self, depth: int | None = None) -> int | None:
        if depth is None or depth >= self.height:
            return self._leaf_count
        horizon = list(self.levels())[depth]
        return self._counts[: horizon.start].count(0) + len(horizon)

    @cached_property
    def _leaf_count(self) -> int:
        return self._counts.count(0)

    @property
    def has_blank_leaves(self) -> bool:
        return None in compress(self._values, map(not_, self._counts))

    @property
    def height(self) -> int:
        return self.depths[-1]

    @cached_property
    def has_chance(self) -> bool:
        return CHANCE in self.kinds

    @cached_property
    def alternates(self) -> bool:
        turns = (self.kinds[ROOT], self.kinds[ROOT].opponent)
        return not self.has_chance and all(
            kind is turns[depth % 2]
            for kind, depth, count in zip(self.kinds, self.depths, self._counts, strict=True)
            if count
        )

    def with_values(self, values: Mapping[int, Value | NodeContent | None]) -> StoredTree:
        """A score stands beside a number; anything else takes the place of what was there."""
        changed = copy(self)
        changed._values, changed.extras = list(self._values), dict(self.extras)
        changed.ungrouped = None
        vars(changed).pop("twins", None)
        for node, value in values.items():
            if isinstance(value, PlayoutCounts):
                changed.extras[node] = value
            elif isinstance(value, str | tuple):
                changed._values[node], changed.extras[node] = None, value
            else:
                changed._values[node] = value
                if node not in self.playout_counts:
                    changed.extras.pop(node, None)
        changed._sort_extras()
        return changed

    def with_unknowns_set(self, values: Mapping[str, Value]) -> StoredTree:
        """Return a copy whose unknowns have these values, by letter. They keep their letters."""
        changed = copy(self)
        changed._values = list(self._values)
        for node, letter in self.unknowns.items():
            changed._values[node] = values.get(letter, self._values[node])
        return changed

    def with_default_names(self) -> StoredTree:
        """Return a copy in which default letters replace the names that were given."""
        changed = copy(self)
        changed.given_names = {}
        for cached in ("_taken_names", "twins"):
            vars(changed).pop(cached, None)
        return changed

    def leaf_text(self, leaf: int) -> str:
        """`3`, `x`, `(1,2)` or `?`"""
        value = self.utilities.get(leaf, self._values[leaf])
        return self.unknowns.get(leaf) or ("?" if value is None else show(value))

    def with_first_player(self, player: Kind) -> StoredTree:
        """This tree, with MAX and MIN swapped throughout if `player` does not move first."""
        if player is self.first_player:
            return self
        changed = copy(self)
        changed.kinds = [kind.opponent for kind in self.kinds]
        changed.ungrouped = self.ungrouped and self.ungrouped.with_first_player(player)
        return changed

    def drafts(self) -> list[Draft]:
        """A changeable copy, by node. Names are written in, so that they move with the nodes."""
        drafts = [
            Draft(
                (),
                self.value(node),
                self.name(node),
                self.kinds[node]
                if self._counts[node] or node == ROOT or node in self.playout_counts
                else None,
                self.move(node),
                self.given_probabilities.get(node),
                extra=self.extras.get(node),
            )
            for node in tracked(range(len(self)), len(self))
        ]
        for node, draft in enumerate(tracked(drafts)):
            draft.children = [drafts[child] for child in self.children(node)]
        return drafts
