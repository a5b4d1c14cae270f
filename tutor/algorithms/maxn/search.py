"""Max^n, as the screen lists it. A step holds the mover's own number; the tuples are kept here."""

from collections.abc import Sequence

from tutor.core.depth_first import DepthFirstSearch, list_node_names
from tutor.core.node_rules import add_weighted
from tutor.core.recorder import Recorder
from tutor.core.trace import OpenCall, Trace
from tutor.core.tree import CHANCE, MIN, Tree
from tutor.core.values import INF, Utilities, Value, show
from tutor.system.errors import TutorError


class SearchTuples:
    """The tuples of one search, which its steps have no room for."""

    def __init__(self) -> None:
        self.returned: dict[int, Utilities] = {}  # by node
        self.v_after: dict[int, Utilities] = {}  # by child, its parent's v once it is taken in
        self.ties: dict[int, list[int]] = {}  # by node, its equally good best children, if several


def tuples_of(recorder: Recorder) -> SearchTuples:
    """Return the tuples that a max^n search keeps in its recorder."""
    tuples: SearchTuples = recorder.algorithm_state.setdefault(SearchTuples, SearchTuples())
    return tuples


def players_in(tree: Tree) -> int:
    """Return how many players the leaves' tuples are for, or 2 if they are all blank."""
    for utilities in tree.utilities.values():
        return len(utilities)
    return 2


def seat_at(tree: Tree, node: int) -> int | None:
    """Return which player moves at a node, from 0, or None at a chance node.

    Two players are MAX and MIN. More than two take turns.
    """
    if tree.kinds[node] is CHANCE:
        return None
    players = players_in(tree)
    if players == 2:
        return 1 if tree.kinds[node] is MIN else 0
    first_seat = 1 if tree.first_player is MIN else 0
    earlier_turns = [above for above in tree.lineage(node)[:-1] if tree.kinds[above] is not CHANCE]
    return (first_seat + len(earlier_turns)) % players


class MaxNSearch(DepthFirstSearch):
    """One run of max^n."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder)
        self.tuples = tuples_of(recorder)

    def search(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        return self.maxn(node)[seat_at(self.tree, node) or 0]

    def maxn(self, node: int) -> Utilities:
        """Return the tuple that a node is worth, when each player takes the best for itself."""
        recorder = self.recorder
        tuples = self.tuples
        children = self.move_order.children(node)
        if not children:
            v = tuples.returned[node] = self.tree.utilities[node]
            recorder.leaf(node, v[0], -INF, INF)
            return v
        mover = seat_at(self.tree, node)
        if mover is None:
            return self.average(node, children)
        v = ()
        recorder.enter(node, children, -INF, -INF, INF)
        for child in children:
            offer = self.maxn(child)
            if not v or offer[mover] > v[mover]:
                v = offer
            tuples.v_after[child] = v
            recorder.fold(child, v[mover])
        best_children = [child for child in children if tuples.returned[child][mover] == v[mover]]
        if len(best_children) > 1:
            tuples.ties[node] = best_children
        tuples.returned[node] = v
        recorder.leave(v[mover])
        return v

    def average(self, node: int, children: Sequence[int]) -> Utilities:
        """Return a chance node's tuple: each player's weighted average over the children."""
        v: Utilities = (0,) * players_in(self.tree)
        self.recorder.enter(node, children, 0, -INF, INF)
        for child in children:
            v = tuple(
                add_weighted(self.tree, total, child, utility)
                for total, utility in zip(v, self.maxn(child), strict=True)
            )
            self.tuples.v_after[child] = v
            self.recorder.fold(child, v[0])
        self.tuples.returned[node] = v
        self.recorder.leave(v[0])
        return v


class MaxNTrace(Trace):
    """A trace in which nothing is known of a node until all its children are."""

    def _set_bound_after_choosing(self, call: OpenCall, v: Value, is_last: bool) -> None:
        self._set_bound_after_combining(call, call.child, is_last)


def require_utilities(tree: Tree) -> None:
    """Raise TutorError unless every leaf has a tuple of one size, and the players take turns."""
    if tree.is_lazy:
        raise TutorError(
            "The games are zero-sum and have two players, so maxn has nothing to add. Use minimax."
        )
    if not tree.utilities:
        raise TutorError(
            "Under maxn each leaf is a tuple, with a number for each player: "
            "[[(1,5), (3,2)], (4,4)]. "
            "This tree's innermost groups are not all numbers, or not all of one size."
        )
    if lacking := [leaf for leaf in tree.leaves() if leaf not in tree.utilities]:
        verb = "has" if len(lacking) == 1 else "have"
        raise TutorError(
            "Under maxn each leaf needs a number for each player, and "
            f"{list_node_names(tree, lacking)} {verb} no such tuple."
        )
    first, *others = sorted(tree.utilities)
    for other in others:
        if len(tree.utilities[other]) != len(tree.utilities[first]):
            pair = " and ".join(
                f"{tree.name(leaf)} is {show(tree.utilities[leaf])}" for leaf in (first, other)
            )
            raise TutorError(f"Every leaf needs one number for each player, but {pair}.")
    if players_in(tree) > 2:
        _require_turns(tree)


def _require_turns(tree: Tree) -> None:
    """Raise TutorError if a node is marked with the same player as the one that moved before."""
    for node in range(1, len(tree)):
        kinds_above = (tree.kinds[above] for above in reversed(tree.lineage(node)[:-1]))
        last_player = next((kind for kind in kinds_above if kind is not CHANCE), None)
        if tree.kinds[node] is last_player and not tree.is_leaf(node):
            raise TutorError(
                f"Three or more players move in turn, but {tree.name(node)} is marked "
                f"{tree.kinds[node].name}, like the node before it. Leave the players unmarked."
            )
