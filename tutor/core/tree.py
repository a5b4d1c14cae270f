"""The game tree. A node is an integer; the root is 0, and siblings have consecutive numbers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, MutableSequence, Sequence
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from tutor.core.values import Utilities, Value, show

if TYPE_CHECKING:
    from tutor.core.stored_tree import StoredTree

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


class PlayoutCounts(NamedTuple):
    """What playouts have found so far, for the player who moved into a node."""

    total: Value
    visits: int

    def __str__(self) -> str:
        return f"{show(self.total)}/{self.visits}"


class Tree(ABC):
    """What a stored tree and a growing game both offer."""

    parents: MutableSequence[int]
    depths: bytearray
    kinds: list[Kind]
    is_lazy = False  # whether nodes are made only as they are reached
    has_captures = False
    step_budget: int | None = None
    # What a node may hold besides a number, by node. An unknown has a value once it is given one.
    unknowns: Mapping[int, str] = {}
    utilities: Mapping[int, Utilities] = {}
    playout_counts: Mapping[int, PlayoutCounts] = {}

    @abstractmethod
    def children(self, node: int) -> Sequence[int]: ...

    @abstractmethod
    def is_leaf(self, node: int) -> bool: ...

    @abstractmethod
    def is_win(self, leaf: int) -> bool:
        """Whether a player has won at this leaf, so that no evaluation can outweigh it."""

    @abstractmethod
    def value(self, node: int) -> Value | None:
        """A leaf's value or an inner node's static evaluation; None where it is blank."""

    @abstractmethod
    def name(self, node: int) -> str: ...

    @abstractmethod
    def move(self, node: int) -> str | None:
        """The move that leads to this node, if it has a label."""

    @abstractmethod
    def with_first_player(self, player: Kind) -> Tree: ...

    @abstractmethod
    def stored(self) -> StoredTree:
        """This tree, to edit or to draw whole. A game refuses."""

    @property
    def has_chance(self) -> bool:
        return False

    @property
    def alternates(self) -> bool:
        """Whether MAX and MIN simply take turns."""
        return True

    def descendant_count(self, node: int) -> int | None:
        """How many nodes lie below this one, if that is known."""
        return None

    def leaf_count(self, depth: int | None = None) -> int | None:
        """How many values a search that never cuts would read under this limit, if known."""
        return None

    def position_key(self, node: int, plies_left: int | None) -> Hashable:
        """The same for nodes that are one position, as far as a search this deep can tell."""
        return node

    def matching_child(self, parent: int, child: int) -> int:
        """The child of `parent` that is reached by the same move as `child`, whose own parent is
        the same position. NO_NODE if that is no move."""
        return self.children(parent)[self.siblings(child).index(child)]

    def value_plies_later(self, value: Value, plies: int) -> Value:
        """What a position with this value is worth when it comes this many plies later."""
        return value

    def quiescence_children(self, node: int) -> Sequence[int]:
        """What is still searched at a depth limit, if leaves are to be quiet."""
        return ()

    def is_stand_pat(self, node: int) -> bool:
        """Whether this is no move, but the choice to make no capture."""
        return False

    def transient_copy(self) -> Tree:
        """The same tree for one search, with numbers for its nodes that need not last."""
        return self

    def permanent_id(self, node: int) -> int:
        """The number that lasts, of a node of a forgetful tree."""
        return node

    def __len__(self) -> int:
        return len(self.parents)

    def siblings(self, node: int) -> Sequence[int]:
        """The children of this node's parent, itself included."""
        return self.children(self.parents[node]) if node != ROOT else range(1)

    def probability(self, node: int) -> Value:
        """How likely this child of a chance node is."""
        from fractions import Fraction

        return Fraction(1, len(self.siblings(node)))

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

    def node_at(self, path: Sequence[int]) -> int:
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

    @property
    def first_player(self) -> Kind:
        """The root's player, or where the root is a chance node the first player below it."""
        return next((kind for kind in self.kinds if kind is not CHANCE), MAX)
