"""Max^n and UCT, written from their rules, sharing no code with the tutor."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from math import inf, log, sqrt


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
