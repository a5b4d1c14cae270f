"""The game tree. A node is an integer; the root is 0, and siblings have consecutive numbers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, MutableSequence, Sequence
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from tutor.core.values import Utilities, Value, show

if TYPE_CHECKING:
    from tutor.core.linear import UnknownProbability
    from tutor.core.node_rules import NamedRule
    from tutor.core.stored_tree import StoredTree

MAX_NODES = 2_000_000
MAX_LEVELS = 200
TOO_MANY_NODES = f"The tree has more than {MAX_NODES:,} nodes, which is the limit."
TOO_MANY_LEVELS = f"The tree is more than {MAX_LEVELS} levels deep, which is the limit."

ROOT = 0
NO_NODE = -1


class Kind(Enum):
    """The kind of a node. `node_rules` says how each kind gets its value from its children."""

    MAX = "max"
    MIN = "min"
    CHANCE = "chance"
    RULED = "rule"  # it takes a player's turn, but one of the tree's `rules` combines its children

    @property
    def opponent(self) -> Kind:
        """The other player. A kind that is not a player is its own opponent."""
        if self is MAX:
            return MIN
        if self is MIN:
            return MAX
        return self


MAX = Kind.MAX
MIN = Kind.MIN
CHANCE = Kind.CHANCE
RULED = Kind.RULED


class PlayoutCounts(NamedTuple):
    """The total reward and the visits of a node, for the player who moved into it."""

    total: Value
    visits: int

    def __str__(self) -> str:
        return f"{show(self.total)}/{self.visits}"


class Tree(ABC):
    """A tree to search: either a `StoredTree`, or the positions of a game."""

    # Each of these is indexed by node.
    parents: MutableSequence[int]
    depths: bytearray
    kinds: list[Kind]

    is_game = False  # whether its nodes are a game's positions
    is_lazy = False  # whether nodes are made only as they are reached
    is_editable = True  # false if an edit would leave real moves with made-up values
    reads_evaluations = True  # false if its leaves stand for deeper searches
    has_captures = False  # whether a quiescence search has anything to follow
    step_budget: int | None = None  # the most steps that a search of it may take

    # What a node may hold besides a number. An unknown has a value too, once it is given one.
    unknowns: Mapping[int, str] = {}
    utilities: Mapping[int, Utilities] = {}
    playout_counts: Mapping[int, PlayoutCounts] = {}
    unknown_probabilities: Mapping[int, UnknownProbability] = {}  # by the child of a chance node
    rules: Mapping[int, NamedRule] = {}  # of the nodes that have one, such as `median`

    @abstractmethod
    def children(self, node: int) -> Sequence[int]:
        """Return a node's children, from the left."""

    @abstractmethod
    def is_leaf(self, node: int) -> bool: ...

    @abstractmethod
    def is_win(self, leaf: int) -> bool:
        """Return whether a player has won at this leaf, so that no evaluation can outweigh it."""

    @abstractmethod
    def value(self, node: int) -> Value | None:
        """Return a leaf's value or an inner node's static evaluation, or None if it is blank."""

    @abstractmethod
    def name(self, node: int) -> str:
        """Return the name by which people read of a node."""

    def identifier(self, node: int) -> str:
        """Return a node's name for scripts, which can also be typed. In a game it is one word."""
        return self.name(node)

    @abstractmethod
    def move(self, node: int) -> str | None:
        """Return the label of the move that leads to this node, or None if it has none."""

    @abstractmethod
    def with_first_player(self, player: Kind) -> Tree:
        """Return this tree with `player` moving first."""

    @abstractmethod
    def stored(self) -> StoredTree:
        """Return this tree as one that is held whole. Raise TutorError if it is lazy."""

    # Finding one's way

    def __len__(self) -> int:
        return len(self.parents)

    def siblings(self, node: int) -> Sequence[int]:
        """Return the children of this node's parent, the node itself included."""
        return self.children(self.parents[node]) if node != ROOT else range(1)

    def lineage(self, node: int) -> list[int]:
        """Return the nodes from the root down to this one."""
        nodes = []
        while node != NO_NODE:
            nodes.append(node)
            node = self.parents[node]
        return nodes[::-1]

    def path(self, node: int) -> list[int]:
        """Return the child indexes that lead from the root to this node."""
        return [self.siblings(ancestor).index(ancestor) for ancestor in self.lineage(node)[1:]]

    def node_at(self, path: Sequence[int]) -> int:
        """Return the node that child indexes lead to, or the last one on the way that exists."""
        node = ROOT
        for index in path:
            if not 0 <= index < len(self.children(node)):
                break
            node = self.children(node)[index]
        return node

    def walk(self, top: int = ROOT) -> Iterator[int]:
        """Yield a node and all below it, each before its children, from the left."""
        waiting = [top]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(self.children(node))

    def leaves(self, top: int = ROOT) -> Iterator[int]:
        """Yield the leaves under a node, from the left."""
        return filter(self.is_leaf, self.walk(top))

    def descendant_count(self, node: int) -> int | None:
        """Return how many nodes lie below this one, or None if that is not known."""
        return None

    def leaf_count(self, depth: int | None = None) -> int | None:
        """Return how many values minimax would read under a depth limit, if that is known."""
        return None

    # Players and chance

    def turn_at(self, node: int) -> Kind:
        """Return whose turn a node takes: MAX, MIN or CHANCE, whatever rule it has."""
        return self.rules[node].player if node in self.rules else self.kinds[node]

    @property
    def first_player(self) -> Kind:
        """The root's player; or if the root is a chance node, the first player below it."""
        turns = map(self.turn_at, range(len(self.kinds)))
        return next((turn for turn in turns if turn is not CHANCE), MAX)

    @property
    def alternates(self) -> bool:
        """Whether MAX and MIN simply take turns."""
        return True

    @property
    def has_chance(self) -> bool:
        return False

    def probability(self, node: int) -> Value:
        """Return how likely this child of a chance node is."""
        from fractions import Fraction  # slow to import, and most trees have no chance

        return Fraction(1, len(self.siblings(node)))

    def probability_text(self, node: int) -> str:
        """Return the probability of a chance node's child as it is written: `0.5` or `1 - p`."""
        if node in self.unknown_probabilities:
            return str(self.unknown_probabilities[node])
        return show(self.probability(node))

    # Unknowns

    @property
    def letters(self) -> list[str]:
        """The letters of all its unknown leaves and probabilities, in alphabetical order."""
        letters = {probability.letter for probability in self.unknown_probabilities.values()}
        letters.update(self.unknowns.values())
        return sorted(letters, key=lambda letter: (len(letter), letter))  # V2 comes before V10

    @property
    def has_unknowns(self) -> bool:
        """Whether some leaf or some probability is a letter."""
        return bool(self.unknowns or self.unknown_probabilities)

    def outcomes_with(self, letter: str) -> set[int]:
        """Return the children of chance nodes whose probabilities have this letter in them."""
        return {node for node, odds in self.unknown_probabilities.items() if odds.letter == letter}

    # For a transposition table

    def position_key(self, node: int, plies_left: int | None) -> Hashable:
        """Return a key that is equal for nodes which a search this deep cannot tell apart."""
        return node

    def matching_child(self, parent: int, child: int) -> int:
        """Return the child of `parent` that the same move leads to as leads to `child`.

        The two parents are the same position. Return NO_NODE if `parent` has no such move.
        """
        return self.children(parent)[self.siblings(child).index(child)]

    def value_plies_later(self, value: Value, plies: int) -> Value:
        """Return what a position with this value is worth if it comes so many plies later."""
        return value

    # For a quiescence search

    def quiescence_children(self, node: int) -> Sequence[int]:
        """Return the children that a quiescence search still visits past the depth limit."""
        return ()

    def is_stand_pat(self, node: int) -> bool:
        """Return whether this node stands for making no capture, and is not a real move."""
        return False

    # For a search that keeps no trace

    def transient_copy(self) -> Tree:
        """Return this tree for a single search, in which a node's number may be used again."""
        return self

    def permanent_id(self, node: int) -> int:
        """Return the number that a node of a transient copy has in the original tree."""
        return node
