"""Monte Carlo tree search, as the screen lists it."""

from collections.abc import Sequence
from functools import lru_cache
from math import log, sqrt

from tutor.algorithms.mcts.given import OpenEnded, side_into
from tutor.algorithms.mcts.journal import Journal, Node
from tutor.algorithms.mcts.playouts import Playouts, drawn_outcome
from tutor.algorithms.mcts.rewards import MAX_SIDE, MIN_SIDE, Result
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, MAX, ROOT
from tutor.core.values import parse_value


def exploration(settings: Settings) -> float:
    return _constant(settings.choice("exploration"))


@lru_cache(maxsize=8)
def _constant(typed: str) -> float:
    return sqrt(2) if typed == "sqrt2" else float(parse_value(typed))


class MonteCarloSearch:
    def __init__(self, journal: Journal, settings: Settings) -> None:
        self.journal, self.tree, self.parts = journal, journal.tree, journal.rewards.parts
        self.c, self.expansion = exploration(settings), settings.choice("expand")
        self.direction = 1 if settings.order == "left" else -1
        self.playouts, self.iteration = Playouts(journal, settings), 0
        self.outcome = ROOT  # the last that was drawn at a chance node
        self.root = self._made(ROOT, side_into(self.tree, ROOT))

    def iterate(self) -> None:
        self.iteration += 1
        path = self.select()
        selected = path[-1].number
        self.expand(path)
        result = self.playouts.play(path[-1].number)
        self.back_up(path, result)
        self.journal.note(selected, path[-1].number, result)

    def select(self) -> list[Node]:
        node, path, c, kinds = self.root, [self.root], self.c, self.tree.kinds
        while True:
            if node.untried is None:
                self._find_children(node)
            if kinds[node.number] is CHANCE and self.tree.children(node.number):
                self.outcome = drawn_outcome(self.tree, node.number, self.playouts.random())
                if self.outcome in (node.untried or ()):
                    return path
                node = self.journal.nodes.get(self.outcome) or self._first_visit(node, self.outcome)
            elif node.untried or not (node.children or node.unvisited):
                return path
            elif node.unvisited:  # each scores ∞
                node = self._first_visit(node, node.unvisited[0])
            else:
                log_n, top = log(node.visits), -1e300
                for child in node.children:
                    score = child.mean + c * sqrt(log_n / child.visits)
                    if score > top:
                        node, top = child, score
            path.append(node)

    def expand(self, path: list[Node]) -> None:
        node, tree = path[-1], self.tree
        if self.expansion == "second-visit" and not node.visits:
            return
        if not node.untried and isinstance(tree, OpenEnded) and not tree.is_leaf(node.number):
            self.outcome = tree.sprout(node.number)
            node.untried = [self.outcome]
        if not node.untried:
            return
        if tree.kinds[node.number] is CHANCE:
            child, node.untried = (
                self.outcome,
                [each for each in node.untried if each != self.outcome],
            )
            self.journal.added_at[child] = self.iteration
        elif self.expansion == "one":
            child, node.untried = node.untried[0], node.untried[1:]
            self.journal.added_at[child] = self.iteration
        else:
            child, node.unvisited, node.untried = node.untried[0], self._unvisited(node), ()
            self.journal.opened_at[node.number] = self.iteration
        path.append(self._first_visit(node, child))

    def back_up(self, path: list[Node], result: Result) -> None:
        rewards, iteration, parts = result.rewards, self.iteration, self.parts
        for node in path:
            visits = node.visits = node.visits + 1
            total = node.total = node.total + rewards[node.side]
            node.mean = total / (visits * parts)
            node.totals.append(total)
            node.stamps.append(iteration)

    # The search's own tree

    def _made(self, number: int, side: int) -> Node:
        node = Node(number, side)
        if number in self.tree.playout_counts:
            node.total, node.visits = self.journal.counts(number, 0)
            node.mean = node.total / (max(node.visits, 1) * self.parts)
        self.journal.nodes[number] = node
        return node

    def _side_below(self, node: Node) -> int:
        kind = self.tree.kinds[node.number]
        return node.side if kind is CHANCE else MAX_SIDE if kind is MAX else MIN_SIDE

    def _find_children(self, node: Node) -> None:
        node.untried = children = self.tree.children(node.number)[:: self.direction]
        if scores := self.tree.playout_counts:
            counted = [child for child in children if child in scores]
            node.untried = [child for child in children if child not in scores]
            node.unvisited = [child for child in counted if not scores[child].visits]
            node.children = [
                self._made(child, self._side_below(node))
                for child in counted
                if scores[child].visits
            ]

    def _unvisited(self, node: Node) -> Sequence[int]:
        """Once all its children are added."""
        untried = node.untried or ()
        return sorted([*node.unvisited, *untried])[:: self.direction] if node.unvisited else untried

    def _first_visit(self, node: Node, number: int) -> Node:
        child = self._made(number, self._side_below(node))
        node.children = [*node.children, child]
        if node.unvisited and node.unvisited[0] == number:
            node.unvisited = node.unvisited[1:]
        elif node.unvisited:
            node.unvisited = [each for each in node.unvisited if each != number]
        if self.tree.playout_counts:  # those that were given may come later in the order
            node.children = sorted(node.children, key=lambda each: each.number * self.direction)
        return child
