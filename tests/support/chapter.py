"""Star1, max^n and UCT, written from their rules, sharing no code with the tutor."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from math import inf, isfinite, log, sqrt


def weighted(share, value):
    return share * value if share else 0  # 0·∞ would be nan


class Windowed:
    """Alpha-beta from a starting window. With bounds on the leaves, Star1 prunes chance nodes."""

    def __init__(
        self, root, alpha=-inf, beta=inf, bounds=None, prune="equal", fail="soft", order="left"
    ):
        self.bounds, self.prune, self.fail, self.order = bounds, prune, fail, order
        self.read = []
        self.value = self.visit(root, (), alpha, beta)

    def visit(self, node, path, alpha, beta):
        if not node.children:
            self.read.append(path)
            return node.value
        order = range(len(node.children))[:: 1 if self.order == "left" else -1]
        if node.kind != "chance":
            return self.choose(node, path, order, alpha, beta)
        if self.bounds:
            return self.star1(node, path, order, alpha, beta)
        values = {i: self.visit(node.children[i], (*path, i), -inf, inf) for i in order}
        return sum(weighted(p, values[i]) for i, p in enumerate(node.shares()))

    def choose(self, node, path, order, alpha, beta):
        sign = 1 if node.kind == "max" else -1
        mine, theirs = (alpha, beta) if sign > 0 else (-beta, -alpha)
        best = -inf
        for i in order:
            window = (mine, theirs) if sign > 0 else (-theirs, -mine)
            best = max(best, sign * self.visit(node.children[i], (*path, i), *window))
            if best > theirs or (best == theirs and self.prune == "equal"):
                return sign * (theirs if self.fail == "hard" else best)
            mine = max(mine, best)
        return sign * (mine if self.fail == "hard" else best)

    def star1(self, node, path, order, alpha, beta):
        low, high = self.bounds
        hard = self.fail == "hard"
        # A child that fails hard returns its window's end, which a strict test would let pass.
        equal = hard or self.prune == "equal"
        total, rest = Fraction(0), Fraction(1)
        for i in order:
            p = node.shares()[i]
            if not p:  # A and B would divide by 0
                self.visit(node.children[i], (*path, i), low, high)
                continue
            rest -= p
            a = (alpha - total - weighted(rest, high)) / p
            b = (beta - total - weighted(rest, low)) / p
            window = max(a, low) if isfinite(a) else low, min(b, high) if isfinite(b) else high
            v = self.visit(node.children[i], (*path, i), *window)
            total += p * v
            if isfinite(a) and (v < a or (v == a and equal)):
                return alpha if hard else total + weighted(rest, high)
            if isfinite(b) and (v > b or (v == b and equal)):
                return beta if hard else total + weighted(rest, low)
        return total


def maxn(nested, players, mover=0):
    if not isinstance(nested[0], list):
        return tuple(nested)
    values = [maxn(child, players, (mover + 1) % players) for child in nested]
    return max(values, key=lambda value: value[mover])  # max keeps the first of a tie


# A game for uct is one position. Its `mover` is 1 for MAX and -1 for MIN, `after()` lists the
# next positions in move order, and once there are none `winner` is 1, -1, or 0 for a draw.


class TicTacToe:
    LINES = ("123", "456", "789", "147", "258", "369", "159", "357")

    def __init__(self, moves=""):
        self.played = moves.split()
        self.mover = -1 if len(self.played) % 2 else 1
        last = set(self.played[::-2])  # only the player who just moved can have a line
        self.winner = -self.mover if any(last.issuperset(line) for line in self.LINES) else 0

    def after(self):
        free = [] if self.winner else [cell for cell in "123456789" if cell not in self.played]
        return [TicTacToe(" ".join([*self.played, cell])) for cell in free]


class OnTree:
    def __init__(self, node):
        self.node, self.winner = node, node.value
        self.mover = 1 if node.kind == "max" else -1

    def after(self):
        return [OnTree(child) for child in self.node.children]


@dataclass
class Tally:
    game: object
    visits: int = 0
    total: Fraction = Fraction(0)
    children: list = field(default_factory=list)

    def select(self, exploration):
        def score(child):
            if not child.visits:
                return inf
            return child.total / child.visits + exploration * sqrt(log(self.visits) / child.visits)

        return max(self.children, key=score)  # max keeps the first of a tie


def uct(game, iterations, exploration, rewards, expand):
    """(visits, total) for each child added to the root. Rewards are for a win, draw and loss."""
    # Through str, so that 0.1 is a tenth.
    reward = {result: Fraction(str(r)) for result, r in zip((1, 0, -1), rewards, strict=True)}
    root = Tally(game)
    for _ in range(iterations):
        node, path = root, [root]
        while (moves := node.game.after()) and len(node.children) == len(moves):
            node = node.select(exploration)
            path.append(node)
        untried = moves[len(node.children) :]
        if untried and (node.visits or expand != "second-visit"):
            added = [Tally(move) for move in (untried[:1] if expand == "one" else untried)]
            node.children += added
            path.append(added[0])
        end = path[-1].game
        while moves := end.after():
            end = moves[0]
        root.visits += 1
        for parent, child in pairwise(path):
            child.visits += 1
            child.total += reward[end.winner * parent.game.mover]
    return [(child.visits, child.total) for child in root.children]
