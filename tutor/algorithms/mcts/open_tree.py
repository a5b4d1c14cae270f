"""The tree of a textbook exercise, which shows counts and leaves the rest of the game unsaid."""

from collections.abc import Sequence
from itertools import count

from tutor.algorithms.mcts.options import given_results
from tutor.core.naming import default_name
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, MAX, MAX_LEVELS, TOO_MANY_LEVELS, Kind, Tree
from tutor.core.values import Value
from tutor.system.errors import TutorError


def is_open_ended(tree: Tree, settings: Settings) -> bool:
    """Return whether a tree's blank leaves stand for a game that goes on below them."""
    if tree.is_lazy:
        return False
    is_exercise = bool(tree.playout_counts or given_results(settings))
    return is_exercise and tree.stored().has_blank_leaves


def asks_only_for_selection(tree: Tree, settings: Settings) -> bool:
    """Return whether an exercise gives counts, but no way to finish another iteration."""
    asks_for_iterations = given_results(settings) or settings.choice("iterations")
    return not asks_for_iterations and is_open_ended(tree, settings)


def tree_to_search(tree: Tree, settings: Settings) -> Tree:
    """Return the tree itself, or an `OpenEndedTree` of it if the search may go below its leaves."""
    if is_open_ended(tree, settings) and not tree.utilities:
        return OpenEndedTree(tree.stored())
    return tree


class OpenEndedTree(Tree):
    """A stored tree whose blank leaves do not end the game. The search invents a child for each."""

    def __init__(self, original: StoredTree) -> None:
        self._original = original
        self.playout_counts = original.playout_counts
        self.unknowns = original.unknowns
        self.parents = list(original.parents)
        self.depths = bytearray(original.depths)
        self.kinds = list(original.kinds)
        self._invented_children: dict[int, int] = {}  # by parent
        self._invented_names: dict[int, str] = {}

    def invent_child(self, node: int) -> int:
        """Give a childless node one child, and return it. Raise TutorError if it is too deep."""
        if self.depths[node] == MAX_LEVELS:
            raise TutorError(TOO_MANY_LEVELS)
        child = len(self)
        self._invented_names[child] = self._unused_name()
        self.kinds.append(self._player_below(node))
        self.depths.append(self.depths[node] + 1)
        self.parents.append(node)
        self._invented_children[node] = child
        return child

    def _unused_name(self) -> str:
        taken = {self.name(node) for node in range(len(self))}
        return next(name for name in map(default_name, count(len(self))) if name not in taken)

    def _player_below(self, node: int) -> Kind:
        """Return who moves at a new child. Players take turns, unless one has made every move."""
        kinds = [self.kinds[ancestor] for ancestor in self.lineage(node)]
        last_player = next((kind for kind in reversed(kinds) if kind is not CHANCE), MAX)
        has_one_player = len(kinds) > 1 and len(set(kinds)) == 1
        return last_player if has_one_player else last_player.opponent

    def is_original(self, node: int) -> bool:
        """Return whether a node was in the tree as it was written."""
        return node < len(self._original)

    def children(self, node: int) -> Sequence[int]:
        if node in self._invented_children:
            return [self._invented_children[node]]
        return self._original.children(node) if self.is_original(node) else ()

    def is_leaf(self, node: int) -> bool:
        return self.value(node) is not None and self._original.is_leaf(node)

    def is_win(self, leaf: int) -> bool:
        return self.is_original(leaf) and self._original.is_win(leaf)

    def value(self, node: int) -> Value | None:
        return self._original.value(node) if self.is_original(node) else None

    def name(self, node: int) -> str:
        return self._original.name(node) if self.is_original(node) else self._invented_names[node]

    def move(self, node: int) -> str | None:
        return self._original.given_moves.get(node)

    def probability(self, node: int) -> Value:
        return self._original.probability(node) if self.is_original(node) else 1

    def with_first_player(self, player: Kind) -> Tree:
        return OpenEndedTree(self._original.with_first_player(player))

    def stored(self) -> StoredTree:
        return self._original

    @property
    def has_chance(self) -> bool:
        return self._original.has_chance
