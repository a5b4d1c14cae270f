"""Monte Carlo tree search, as the screen lists it. It writes what it does in a `Journal`."""

from collections.abc import Sequence
from math import log, sqrt
from random import Random

from tutor.algorithms.mcts.journal import Journal, SearchNode
from tutor.algorithms.mcts.open_tree import OpenEndedTree
from tutor.algorithms.mcts.playouts import Simulator, random_outcome
from tutor.algorithms.mcts.rewards import PlayoutResult, owner_seat
from tutor.core.tree import CHANCE, ROOT
from tutor.core.values import INF


class MonteCarloSearch:
    """Grows a tree of `SearchNode`s, by one iteration at a time."""

    def __init__(self, journal: Journal) -> None:
        settings = journal.settings
        self.journal = journal
        self.tree = journal.tree
        self.open_ended_tree = self.tree if isinstance(self.tree, OpenEndedTree) else None
        self.exploration = journal.exploration
        self.expansion = settings.choice("expand")
        self.is_from_right = settings.order == "right"
        # Of Python's methods, only `random` promises the same numbers in every version.
        self.random = Random(settings.choice("seed")).random
        self.simulator = Simulator(journal, self.random)
        self.iteration = 0
        self.root = self._new_node(ROOT)

    def iterate(self) -> None:
        """Select a node, expand it, play out a game from there, and back the result up."""
        self.iteration += 1
        path = self.select()
        selected = path[-1]
        if child := self.expand(selected):
            path.append(child)
        playout_start = path[-1].id
        result = self.simulator.simulate(playout_start)
        self.back_up(path, result)
        self.journal.record(selected.id, playout_start, result)

    def select(self) -> list[SearchNode]:
        """Return the path from the root to the first node with an untried child, or no child."""
        kinds = self.tree.kinds
        path = []
        node: SearchNode | None = self.root
        while node is not None:
            path.append(node)
            if node.untried is None:
                self._list_children(node)
            if kinds[node.id] is CHANCE:
                node = self._draw_child(node)
            elif node.untried:
                break
            elif node.unvisited:  # such a child scores ∞
                node = self._first_visit(node, node.unvisited[0])
            else:
                node = self.best_child(node)
        return path

    def best_child(self, node: SearchNode) -> SearchNode | None:
        """Return the first child with the top UCT score, or None if the node has no children."""
        if not node.children:
            return None
        c = self.exploration
        log_n = log(node.visits)
        best = None
        top_score = -INF
        for child in node.children:
            score = child.mean + c * sqrt(log_n / child.visits)
            if score > top_score:
                best = child
                top_score = score
        return best

    def expand(self, node: SearchNode) -> SearchNode | None:
        """Add one or all of a node's untried children, and return the first; or None, if none."""
        tree = self.tree
        if self.expansion == "second-visit" and not node.visits:
            return None
        if not node.untried and self.open_ended_tree is not None and not tree.is_leaf(node.id):
            node.untried = [self.open_ended_tree.invent_child(node.id)]
        if not node.untried:
            return None
        first = node.untried[0]
        if self.expansion == "one" or tree.kinds[node.id] is CHANCE:
            node.untried = node.untried[1:]
            self.journal.added_in[first] = self.iteration
        else:
            node.unvisited = self._merged(node.unvisited, node.untried)
            node.untried = ()
            self.journal.children_added_in[node.id] = self.iteration
        return self._first_visit(node, first)

    def back_up(self, path: list[SearchNode], result: PlayoutResult) -> None:
        """Give each node on the path a visit, and the reward of the player who moved into it."""
        rewards = result.rewards
        units_per_point = self.journal.rewards.units_per_point
        for node in path:
            node.visits += 1
            node.total += rewards[node.seat]
            node.mean = node.total / (node.visits * units_per_point)
            node.totals.append(node.total)
            node.iterations.append(self.iteration)

    # Chance nodes

    def _draw_child(self, node: SearchNode) -> SearchNode | None:
        """Draw an outcome at a chance node, and return it; or None if selection stops here.

        An outcome that is not in the tree goes to the front of `untried`, for `expand` to add.
        """
        if not self.tree.children(node.id):
            return None
        outcome = random_outcome(self.tree, node.id, self.random)
        if node.untried and outcome in node.untried:
            node.untried = [outcome, *_without(node.untried, outcome)]
            return None
        return self.journal.nodes.get(outcome) or self._first_visit(node, outcome)

    # Keeping the search's tree

    def _new_node(self, node_id: int) -> SearchNode:
        """Return a new node, which starts from any counts that the game tree gives for it."""
        journal = self.journal
        node = SearchNode(node_id, owner_seat(self.tree, node_id))
        if node_id in self.tree.playout_counts:
            node.total, node.visits = journal.counts(node_id, 0)
            if node.visits:
                node.mean = node.total / (node.visits * journal.rewards.units_per_point)
        journal.nodes[node_id] = node
        return node

    def _list_children(self, node: SearchNode) -> None:
        """Sort a node's children into untried, unvisited and visited, by their given counts."""
        children = self.tree.children(node.id)
        if self.is_from_right:
            children = children[::-1]
        given = self.tree.playout_counts
        if not given:
            node.untried = children
            return
        in_tree = [child for child in children if child in given]
        node.untried = [child for child in children if child not in given]
        node.unvisited = [child for child in in_tree if not given[child].visits]
        node.children = [self._new_node(child) for child in in_tree if given[child].visits]

    def _first_visit(self, parent: SearchNode, child_id: int) -> SearchNode:
        """Put a child among its parent's visited children, and return its new node."""
        child = self._new_node(child_id)
        children = [*parent.children, child]
        if self.tree.playout_counts:  # a sibling with given counts may come later in the order
            children.sort(key=lambda sibling: sibling.id, reverse=self.is_from_right)
        parent.children = children
        if parent.unvisited:
            parent.unvisited = _without(parent.unvisited, child_id)
        return child

    def _merged(self, first: Sequence[int], second: Sequence[int]) -> Sequence[int]:
        """Return two lists of siblings as one, in search order."""
        return sorted([*first, *second], reverse=self.is_from_right) if first else second


def _without(nodes: Sequence[int], unwanted: int) -> Sequence[int]:
    """Return the nodes other than this one."""
    if nodes[0] == unwanted:  # the usual case, in which a range stays a range
        return nodes[1:]
    return [node for node in nodes if node != unwanted]
