"""A second set of depth-first searches, in negamax form, that shares no code with the tutor."""

from dataclasses import dataclass, field
from fractions import Fraction
from heapq import nlargest, nsmallest
from itertools import accumulate
from math import inf, isfinite
from statistics import median


@dataclass
class Node:
    kind: str = "max"
    value: object = None
    children: list = field(default_factory=list)
    weights: list | None = None
    rule: str | None = None  # median, rank or fixed
    argument: int = 0  # the rank, from 1; or the index of the fixed child

    @property
    def combines(self):
        """Whether its value is worked out from all its children, and is not a player's choice."""
        return self.kind == "chance" or self.rule in ("median", "rank")

    def value_from(self, values):
        if self.kind == "chance":
            return sum(map(weighted, self.shares(), values))
        if self.rule == "median":
            return median(Fraction(value) if isfinite(value) else value for value in values)
        if self.rule == "rank":
            return (nlargest if self.kind == "max" else nsmallest)(self.argument, values)[-1]
        if self.rule == "fixed":
            return values[self.argument]
        return max(values) if self.kind == "max" else min(values)

    def at(self, path):
        return self.children[path[0]].at(path[1:]) if path else self

    def shares(self):
        return self.weights or [Fraction(1, len(self.children))] * len(self.children)

    def as_json(self, share=None):
        data = {"type": self.kind, "value": str(self.value)}
        if share is not None:
            data["probability"] = str(share)
        if self.children:
            shares = self.weights or [None] * len(self.children)
            data["children"] = [c.as_json(s) for c, s in zip(self.children, shares, strict=True)]
        return data


def minimax(node, depth=None):
    if not node.children or depth == 0:
        return node.value
    return node.value_from([minimax(child, depth and depth - 1) for child in node.children])


def weighted(share, value):
    return share * value if share else 0  # 0·∞ would be nan


@dataclass
class Entry:
    """What a table knows of a node: its value lies from `least` to `most`."""

    least: object
    most: object
    plies: int | None
    best: int | None
    path: tuple
    limit: int | None  # of the pass that stored it


class AlphaBeta:
    """One search, which keeps the paths that it visits and reads, its cuts, and its windows.

    With `bounds` on the leaves it is Star1. A `table` is a dict, in which a node that is the child
    of several parents is found again. With `prune=None` it is plain minimax.
    """

    def __init__(
        self,
        root,
        prune="equal",
        update="before",
        fail="soft",
        order="left",
        depth=None,
        orders=None,
        window=(-inf, inf),
        bounds=None,
        table=None,
        table_move_first=False,
    ):
        self.prune = prune
        self.update = update
        self.fail = fail
        self.order = order
        self.depth = depth
        self.orders = orders or {}
        self.bounds = bounds
        self.table = table
        self.table_move_first = table_move_first
        self.visited = []
        self.read = []
        self.cuts = 0
        # The rest are by path.
        self.best = {}
        self.tried = {}  # the order of its children
        self.returned = {}
        self.handed = {}
        self.windows = {}  # the last
        self.held = {}  # each (α, β, v) in turn
        self.skipped = {}  # the children that a cut left
        self.found = {}  # the entry that the table had
        self.hits = []
        self.value = self.visit(root, (), *window)

    def visit(self, node, path, low, high):
        if self.bounds:
            narrow = max(low, self.bounds[0]), min(high, self.bounds[1])
            if narrow[0] < narrow[1]:
                low, high = narrow
        if self.prune is None:
            low, high = -inf, inf
        self.visited.append(path)
        self.handed[path] = low, high
        if not node.children or len(path) == self.depth:
            self.read.append(path)
            result = node.value
        elif self.table is None:
            result = self.expand(node, path, low, high)
        else:
            result = self.look_up(node, path, low, high)
        self.returned[path] = result
        return result

    def look_up(self, node, path, low, high):
        plies = self.depth and self.depth - len(path)
        if entry := self.table.get(id(node)):
            self.found[path] = entry
            is_deep_enough = entry.plies is None or entry.plies >= plies
            if is_deep_enough and (entry.least == entry.most or entry.least >= high > -inf):
                self.hits.append(path)
                return entry.least
            if is_deep_enough and entry.most <= low < inf:
                self.hits.append(path)
                return entry.most
            if self.table_move_first and entry.best is not None:
                self.orders[path] = sorted(self.usual_order(node), key=lambda i: i != entry.best)
        result = self.expand(node, path, low, high)
        least = result if result > low or node.combines else -inf
        most = result if result < high or node.combines else inf
        if (least, most) != (-inf, inf):
            best = self.best.get(path)
            self.table[id(node)] = Entry(least, most, plies, best, path, self.depth)
        return result

    def usual_order(self, node):
        if node.rule == "fixed":
            return [node.argument]
        return list(range(len(node.children)))[:: 1 if self.order == "left" else -1]

    def expand(self, node, path, low, high):
        order = self.tried[path] = self.orders.get(path, self.usual_order(node))
        if not node.combines:
            return self.choose(node, path, order, low, high)
        if self.bounds:
            return self.star1(node, path, order, low, high)
        values = {i: self.visit(node.children[i], (*path, i), -inf, inf) for i in order}
        if node.rule:
            return node.value_from(list(values.values()))
        totals = accumulate(node.shares()[i] * values[i] for i in order)
        self.held[path] = [(low, high, total) for total in totals]
        return sum(p * values[i] for i, p in enumerate(node.shares()) if p)

    def star1(self, node, path, order, alpha, beta):
        low, high = self.bounds
        hard = self.fail == "hard"
        # A child that fails hard returns its window's end, which a strict test would let pass.
        equal = hard or self.prune == "equal"
        total, rest = Fraction(0), Fraction(1)
        for i in order:
            p = node.shares()[i]
            rest -= p
            a, b = -inf, inf
            if p:
                a = (alpha - total - weighted(rest, high)) / p
                b = (beta - total - weighted(rest, low)) / p
            window = a if isfinite(a) else -inf, b if isfinite(b) else inf
            total += weighted(p, self.visit(node.children[i], (*path, i), *window))
            least = low if rest and low == -inf else total + weighted(rest, low)
            most = high if rest and high == inf else total + weighted(rest, high)
            if most < alpha or (most == alpha and equal):
                self.cut(path, order, i)
                return alpha if hard else most
            if least > beta or (least == beta and equal):
                self.cut(path, order, i)
                return beta if hard else least
        return total

    def cut(self, path, order, last):
        self.skipped[path] = [(*path, i) for i in order[order.index(last) + 1 :]]
        if self.skipped[path]:
            self.cuts += 1

    def choose(self, node, path, order, low, high):
        sign = 1 if node.kind == "max" else -1
        mine, theirs = (low, high) if sign > 0 else (-high, -low)
        best, stopped = -inf, False
        self.held[path] = [(low, high, None)]
        for i in order:
            window = sorted([sign * mine, sign * theirs])
            score = sign * self.visit(node.children[i], (*path, i), *window)
            if score > best or i == order[0]:
                best, self.best[path] = score, i
            stopped = best > theirs or (best == theirs and self.prune == "equal")
            if not stopped or self.update == "before":
                mine = max(mine, best)
            self.held[path].append((mine, theirs, best) if sign > 0 else (-theirs, -mine, -best))
            if stopped:
                self.cut(path, order, i)
                break
        self.windows[path] = (mine, theirs) if sign > 0 else (-theirs, -mine)
        if self.fail == "hard":
            best = theirs if stopped else mine
        return sign * best


def deepen(root, reorder, limit, **rules):
    """Each pass's search, until one needs no guess, proves a win, or reaches the limit."""
    passes, orders, last = [], {}, {}
    while True:
        search = AlphaBeta(
            root,
            **rules,
            depth=len(passes) + 1,
            orders=dict(orders),
            table_move_first=reorder == "best",
        )
        passes.append(search)
        guesses = [root.at(path).value for path in search.read if root.at(path).children]
        end = ()
        while end in search.best:
            end += (search.best[end],)
        is_won = abs(search.value) == inf and not root.at(end).children
        if not guesses or len(passes) == limit or (is_won and inf not in map(abs, guesses)):
            return passes
        last |= search.returned
        if reorder == "best" and search.table is None:
            for path, first in search.best.items():
                usual = search.usual_order(root.at(path))
                orders[path] = sorted(usual, key=lambda i: i != first)
        elif reorder == "root" and not root.combines:
            sign, order = (
                1 if root.kind == "min" else -1,
                orders.get((), search.usual_order(root)),
            )
            orders[()] = sorted(order, key=lambda i: ((i,) not in last, sign * last.get((i,), 0)))


def random_tree(random, levels=4, chance=False, kind=None):
    """Ragged, with ties, fractions, and either infinities or chance nodes."""
    odd = [Fraction(1, 2), Fraction(-7, 3)] + ([] if chance else [inf, -inf])
    value = random.choice(odd) if random.random() < 0.1 else random.randint(-4, 4)
    if kind is None or random.random() < 0.15:
        kind = random.choice(["max", "min", "chance"][: 2 + chance])
    node = Node(kind, value)
    if levels and random.random() < 0.9:
        below = "min" if kind == "max" else "max"
        count = random.choice([1, 2, 2, 2, 3])
        node.children = [random_tree(random, levels - 1, chance, below) for _ in range(count)]
        if kind == "chance" and random.random() < 0.5:
            parts = [random.randint(0, 3) for _ in range(count - 1)] + [1]
            node.weights = [Fraction(part, sum(parts)) for part in parts]
    return node


def add_random_rules(node, random):
    """Give about a third of the players' nodes a rule. No leaf may be infinite."""
    if node.children and node.kind != "chance" and random.random() < 0.35:
        node.rule = random.choice(["median", "rank", "fixed"])
        node.argument = random.randrange(len(node.children)) + int(node.rule == "rank")
    for child in node.children:
        add_random_rules(child, random)
