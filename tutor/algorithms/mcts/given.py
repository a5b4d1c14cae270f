"""A question from paper: a tree with counts so far, which goes on below where it is drawn."""

from collections.abc import Sequence
from itertools import count

from tutor.algorithms.mcts.options import RESULTS
from tutor.algorithms.mcts.rewards import MAX_SIDE, MIN_SIDE, given_results
from tutor.core.depth_first import require_values
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree, default_name
from tutor.core.tree import CHANCE, MAX, MAX_LEVELS, ROOT, TOO_MANY_LEVELS, Kind, Tree
from tutor.core.values import Value, parse_value, parse_values, show
from tutor.system.errors import TutorError


def side_into(tree: Tree, node: int) -> int:
    """Who moved into a node, and so whose rewards it holds. Chance moves for nobody."""
    while node != ROOT:
        node = tree.parents[node]
        if tree.kinds[node] is not CHANCE:
            return MAX_SIDE if tree.kinds[node] is MAX else MIN_SIDE
    return MIN_SIDE if tree.kinds[ROOT] is MAX else MAX_SIDE


class OpenEnded(Tree):
    """A stored tree in which a node with no children and no value is no end of the game."""

    def __init__(self, base: StoredTree) -> None:
        self._base, self.playout_counts, self.unknowns = base, base.playout_counts, base.unknowns
        self.parents, self.depths, self.kinds = (
            list(base.parents),
            bytearray(base.depths),
            list(base.kinds),
        )
        self._sprouts: dict[int, int] = {}
        self._names: dict[int, str] = {}

    def sprout(self, node: int) -> int:
        """One more node, for a move that the question leaves unnamed."""
        if self.depths[node] == MAX_LEVELS:
            raise TutorError(TOO_MANY_LEVELS)
        child, taken = len(self.parents), set(map(self.name, range(len(self))))
        above = (self.kinds[each] for each in reversed(self.lineage(node)))
        has_one_player = (
            len({self.kinds[each] for each in self.lineage(node)}) == 1 < len(self.lineage(node))
        )
        last = next((kind for kind in above if kind is not CHANCE), MAX)
        self._names[child] = next(
            name for name in map(default_name, count(child)) if name not in taken
        )
        self.kinds.append(last if has_one_player else last.opponent)
        self.depths.append(self.depths[node] + 1)
        self.parents.append(node)
        self._sprouts[node] = child
        return child

    def is_drawn(self, node: int) -> bool:
        return node < len(self._base)

    def children(self, node: int) -> Sequence[int]:
        if node in self._sprouts:
            return [self._sprouts[node]]
        return self._base.children(node) if self.is_drawn(node) else ()

    def is_leaf(self, node: int) -> bool:
        return self.value(node) is not None and self._base.is_leaf(node)

    def is_win(self, leaf: int) -> bool:
        return self.is_drawn(leaf) and self._base.is_win(leaf)

    def value(self, node: int) -> Value | None:
        return self._base.value(node) if self.is_drawn(node) else None

    def name(self, node: int) -> str:
        return self._base.name(node) if self.is_drawn(node) else self._names[node]

    def move(self, node: int) -> str | None:
        return self._base.given_moves.get(node)

    def probability(self, node: int) -> Value:
        return self._base.probability(node) if self.is_drawn(node) else 1

    def with_first_player(self, player: Kind) -> Tree:
        return OpenEnded(self._base.with_first_player(player))

    def stored(self) -> StoredTree:
        return self._base

    @property
    def has_chance(self) -> bool:
        return self._base.has_chance


def is_open_ended(tree: Tree, settings: Settings) -> bool:
    return (
        not tree.is_lazy
        and bool(tree.playout_counts or given_results(settings))
        and tree.stored().has_blank_leaves
    )


def as_searched(tree: Tree, settings: Settings) -> Tree:
    return (
        OpenEnded(tree.stored()) if is_open_ended(tree, settings) and not tree.utilities else tree
    )


def refuse(tree: Tree, settings: Settings) -> None:
    win, _, loss = parse_values(settings.choice("rewards"))
    reach = f"rewards run from {show(loss)} to {show(win)}. Change it, or the rewards."
    for word in given_results(settings):
        if word not in RESULTS and not loss <= parse_value(word) <= win:
            raise TutorError(f"A playout's reward is given as {word}, but {reach}")
    is_free = any(tree.value(node) is None for node in tree.unknowns)
    if is_free or tree.utilities or not is_open_ended(tree, settings):
        require_values(tree, None)
    elif not given_results(settings):
        raise TutorError(
            "This tree does not say how a playout ends, so give the next results: "
            "playouts win, loss. "
            "Each is for the player who moves into the new node."
        )
    for node, (total, visits) in tree.playout_counts.items():
        name, parent = tree.name(node), tree.parents[node]
        if node != ROOT and parent not in tree.playout_counts:
            raise TutorError(f"{name} has counts, but {tree.name(parent)}, above it, has none.")
        if not visits * loss <= total <= visits * win:
            raise TutorError(f"{name} has {show(total)} from {visits:,} visits, but {reach}")
        below = sum(
            tree.playout_counts[child].visits
            for child in tree.children(node)
            if child in tree.playout_counts
        )
        if below > visits:
            raise TutorError(
                f"{name} has {visits:,} visits, but its children have {below:,} between them."
            )


def looks_one_sided(tree: Tree) -> bool:
    """Whether each node's total is the sum of its children's, as if all were one player's."""
    verdicts = []
    for node, score in tree.playout_counts.items():
        below = [
            tree.playout_counts[child]
            for child in tree.children(node)
            if child in tree.playout_counts
        ]
        if below and side_into(tree, node) != side_into(tree, tree.children(node)[0]):
            total, visits = sum(each.total for each in below), sum(each.visits for each in below)
            spare = score.visits - visits
            if not 0 <= score.total - (visits - total) <= spare:
                verdicts.append(0 <= score.total - total <= spare)
    return bool(verdicts) and all(verdicts)
