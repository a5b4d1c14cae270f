"""Max^n, as the screen lists it. A step holds the mover's own number; the tuples are kept here."""

from collections.abc import Sequence

from tutor.core.depth_first import DepthFirstSearch, list_node_names
from tutor.core.recorder import Recorder
from tutor.core.tree import CHANCE, MIN, Tree
from tutor.core.values import INF, Utilities, Value, show
from tutor.system.errors import TutorError


class Tuples:
    def __init__(self) -> None:
        self.returned: dict[int, Utilities] = {}
        self.held_after: dict[int, Utilities] = {}  # its parent's v, once this child is in it
        self.ties: dict[int, list[int]] = {}  # a node's equally good best children, if several


def tuples_of(record: Recorder) -> Tuples:
    found: Tuples = record.algorithm_state.setdefault(Tuples, Tuples())
    return found


def players_in(tree: Tree) -> int:
    return len(next(iter(tree.utilities.values()), (0, 0)))


def seat_at(tree: Tree, node: int) -> int | None:
    """Who moves, from 0. Two players are MAX and MIN; more take turns."""
    if tree.kinds[node] is CHANCE:
        return None
    if (players := players_in(tree)) == 2:
        return int(tree.kinds[node] is MIN)
    turns = sum(tree.kinds[above] is not CHANCE for above in tree.lineage(node)[:-1])
    return (turns + (tree.first_player is MIN)) % players


class MaxNSearch(DepthFirstSearch):
    def __init__(self, record: Recorder) -> None:
        super().__init__(record)
        self.kept = tuples_of(record)

    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        return self.maxn(node)[seat_at(self.tree, node) or 0]

    def maxn(self, node: int) -> Utilities:
        record, kept, children = self.recorder, self.kept, self.move_order.children(node)
        if not children:
            v = kept.returned[node] = self.tree.utilities[node]
            record.leaf(node, v[0], -INF, INF)
            return v
        if (mover := seat_at(self.tree, node)) is None:
            return self.average(node, children)
        v = ()
        record.enter(node, children, -INF, -INF, INF)
        for child in children:
            offer = self.maxn(child)
            if not v or offer[mover] > v[mover]:
                v = offer
            kept.held_after[child] = v
            record.fold(child, v[mover])
        if len(best := [each for each in children if kept.returned[each][mover] == v[mover]]) > 1:
            kept.ties[node] = best
        kept.returned[node] = v
        record.leave(v[mover])
        return v

    def average(self, node: int, children: Sequence[int]) -> Utilities:
        v: Utilities = (0,) * players_in(self.tree)
        self.recorder.enter(node, children, 0, -INF, INF)
        for child in children:
            v = tuple(
                self.add_weighted(total, child, own)
                for total, own in zip(v, self.maxn(child), strict=True)
            )
            self.kept.held_after[child] = v
            self.recorder.fold(child, v[0])
        self.kept.returned[node] = v
        self.recorder.leave(v[0])
        return v


def require_utilities(tree: Tree) -> None:
    if tree.is_lazy:
        raise TutorError(
            "The games are zero-sum and have two players, so maxn has nothing to add. Use minimax."
        )
    if lacking := [leaf for leaf in tree.leaves() if leaf not in tree.utilities]:
        if tree.utilities:
            raise TutorError(
                "Under maxn each leaf needs a number for each player, and "
                f"{list_node_names(tree, lacking)} {'have' if lacking[1:] else 'has'} no such tuple."
            )
        raise TutorError(
            "Under maxn each leaf is a tuple, with a number for each player: [[(1,5), "
            "(3,2)], (4,4)]. "
            "This tree's innermost groups are not all numbers, or not all of one size."
        )
    first, *others = sorted(tree.utilities)
    for leaf in others:
        if len(tree.utilities[leaf]) != len(tree.utilities[first]):
            pair = " and ".join(
                f"{tree.name(each)} is {show(tree.utilities[each])}" for each in (first, leaf)
            )
            raise TutorError(f"Every leaf needs one number for each player, but {pair}.")
    for node in range(1, len(tree)) if players_in(tree) > 2 else ():
        above = (tree.kinds[each] for each in reversed(tree.lineage(node)[:-1]))
        last = next((kind for kind in above if kind is not CHANCE), None)
        if tree.kinds[node] is last and not tree.is_leaf(node):
            raise TutorError(
                f"Three or more players move in turn, but {tree.name(node)} is marked "
                f"{tree.kinds[node].name}, like the node before it. Leave the players unmarked."
            )
