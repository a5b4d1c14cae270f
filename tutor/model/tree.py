"""The game tree. A node is an integer; the root is 0, and siblings have consecutive numbers."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, MutableSequence, Sequence
from copy import copy
from enum import Enum
from fractions import Fraction
from functools import cached_property
from itertools import compress
from operator import not_

from tutor.model.values import Value, show
from tutor.system.errors import SourceError
from tutor.system.text import printable

MAX_NODES = 2_000_000
MAX_LEVELS = 200
TOO_MANY_NODES = f"The tree has more than {MAX_NODES:,} nodes, which is the limit."
TOO_MANY_LEVELS = f"The tree is more than {MAX_LEVELS} levels deep, which is the limit."

ROOT = 0
NO_NODE = -1


class Kind(Enum):
    MAX = "max"
    MIN = "min"
    CHANCE = "chance"

    @property
    def opponent(self) -> Kind:
        return MIN if self is MAX else MAX if self is MIN else CHANCE


MAX, MIN, CHANCE = Kind.MAX, Kind.MIN, Kind.CHANCE


class Draft:
    """A node in nested, changeable form, as readers and editors build it.

    `kind` None means "the other player from the one above". `offset` is the place in the
    source text, for error messages.
    """

    __slots__ = ("children", "kind", "move", "name", "offset", "probability", "value")

    def __init__(
        self,
        children: Sequence[Draft] = (),
        value: Value | None = None,
        name: str | None = None,
        kind: Kind | None = None,
        move: str | None = None,
        probability: Value | None = None,
        offset: int | None = None,
    ) -> None:
        self.children = children
        self.value = value
        self.name = name
        self.kind = kind
        self.move = move
        self.probability = probability
        self.offset = offset


def letters(number: int) -> str:
    """A, B, ... Z, AA, AB: the name of a node that was given none."""
    name = ""
    while number >= 0:
        number, last = divmod(number, 26)
        name = chr(ord("A") + last) + name
        number -= 1
    return name


class Tree:
    """A finite tree, numbered level by level. It never changes; edits make a new one."""

    grows = False  # true of a game's tree, whose nodes are made as they are reached
    step_budget: int | None = None

    def __init__(self, root: Draft) -> None:
        self.parents: MutableSequence[int] = array("i", [NO_NODE])
        self.depths = bytearray(1)
        self.kinds: list[Kind] = []
        self._firsts = array("i")
        self._counts = array("i")
        self._values: list[Value | None] = []
        self.given_names: dict[int, str] = {}
        self.given_moves: dict[int, str] = {}
        self.given_probabilities: dict[int, Value] = {}
        self._number(root)

    def _number(self, root: Draft) -> None:
        drafts = [root]
        turns = [MAX]  # whose turn it is at each node unless it says otherwise
        for node, draft in enumerate(drafts):
            kind = draft.kind or turns[node]
            self.kinds.append(kind)
            self._values.append(draft.value)
            self._firsts.append(len(drafts))
            self._counts.append(len(draft.children))
            if draft.name and draft.name != letters(node):
                self.given_names[node] = printable(draft.name)
            if draft.move and node != ROOT:
                self.given_moves[node] = printable(draft.move)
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

    def _take_probabilities(self, node: int, draft: Draft) -> None:
        given = [child.probability for child in draft.children if child.probability is not None]
        if not given:
            return
        name = self.given_names.get(node, letters(node))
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

    def __len__(self) -> int:
        return len(self.parents)

    def children(self, node: int) -> range:
        first = self._firsts[node]
        return range(first, first + self._counts[node])

    def siblings(self, node: int) -> range:
        """The children of this node's parent, itself included."""
        return self.children(self.parents[node]) if node != ROOT else range(1)

    def is_leaf(self, node: int) -> bool:
        return not self._counts[node]

    def value(self, node: int) -> Value | None:
        """A leaf's value or an inner node's static evaluation; None where it is blank."""
        return self._values[node]

    def name(self, node: int) -> str:
        if node in self.given_names:
            return self.given_names[node]
        name = letters(node)
        while name in self._taken_names:
            name += "'"
        return name

    @cached_property
    def _taken_names(self) -> frozenset[str]:
        return frozenset(self.given_names.values())

    def move(self, node: int) -> str | None:
        """The move that leads to this node, if it has a label."""
        return self.given_moves.get(node)

    def probability(self, node: int) -> Value:
        """How likely this child of a chance node is."""
        return self.given_probabilities.get(node, Fraction(1, len(self.siblings(node))))

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes = []
        while node != NO_NODE:
            nodes.append(node)
            node = self.parents[node]
        return nodes[::-1]

    def path(self, node: int) -> list[int]:
        """The child indexes from the root down to this node."""
        return [self.siblings(step).index(step) for step in self.lineage(node)[1:]]

    def follow(self, path: Sequence[int]) -> int:
        """The node at a path, or the last one on the way that exists."""
        node = ROOT
        for index in path:
            if not 0 <= index < len(self.children(node)):
                break
            node = self.children(node)[index]
        return node

    def walk(self, top: int = ROOT) -> Iterator[int]:
        """A node and all below it, each before its children, left to right."""
        waiting = [top]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(self.children(node))

    def leaves(self, top: int = ROOT) -> Iterator[int]:
        return filter(self.is_leaf, self.walk(top))

    def levels(self, top: int = ROOT) -> Iterator[range]:
        """A node and all below it, a level at a time, in time that follows the height."""
        level = range(top, top + 1)
        while level:
            yield level
            level = range(self._firsts[level.start], self.children(level[-1]).stop)

    def size(self, node: int) -> int | None:
        """How many nodes lie below this one; None where they have not been generated."""
        return sum(map(len, self.levels(node))) - 1

    def leaf_count(self, depth: int | None = None) -> int | None:
        """How many values a search that never cuts would read under this depth limit."""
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
        """Whether MAX and MIN simply take turns."""
        turns = (self.kinds[ROOT], self.kinds[ROOT].opponent)
        return not self.has_chance and all(
            kind is turns[depth % 2]
            for kind, depth, count in zip(self.kinds, self.depths, self._counts, strict=True)
            if count
        )

    @property
    def first_player(self) -> Kind:
        """The root's player, or where the root is a chance node the first player below it."""
        return next((kind for kind in self.kinds if kind is not CHANCE), MAX)

    def with_values(self, values: dict[int, Value | None]) -> Tree:
        changed = copy(self)
        changed._values = list(self._values)
        for node, value in values.items():
            changed._values[node] = value
        return changed

    def with_first_player(self, player: Kind) -> Tree:
        """This tree, with MAX and MIN swapped throughout if `player` does not move first."""
        if player is self.first_player:
            return self
        changed = copy(self)
        changed.kinds = [kind.opponent for kind in self.kinds]
        return changed

    def drafts(self) -> list[Draft]:
        """A changeable copy, by node. Names are written in, so that they move with the nodes."""
        drafts = [
            Draft(
                (),
                self.value(node),
                self.name(node),
                self.kinds[node] if self._counts[node] or node == ROOT else None,
                self.move(node),
                self.given_probabilities.get(node),
            )
            for node in range(len(self))
        ]
        for node, draft in enumerate(drafts):
            draft.children = [drafts[child] for child in self.children(node)]
        return drafts
