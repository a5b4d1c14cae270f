"""A second minimax and alpha-beta, in negamax form, that shares no code with the tutor."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from math import inf


@dataclass
class Node:
    kind: str = "max"
    value: object = None
    children: list = field(default_factory=list)
    weights: list | None = None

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
    values = [minimax(child, depth and depth - 1) for child in node.children]
    if node.kind == "chance":
        return sum(p * v for p, v in zip(node.shares(), values, strict=True) if p)
    return max(values) if node.kind == "max" else min(values)


class AlphaBeta:
    """Keeps the paths that it visits and reads, its cuts, and each node's last window."""

    def __init__(
        self,
        root,
        prune="equal",
        update="before",
        fail="soft",
        order="left",
        depth=None,
        orders=None,
    ):
        self.prune, self.update, self.fail, self.order, self.depth = (
            prune,
            update,
            fail,
            order,
            depth,
        )
        self.orders, self.best = orders or {}, {}
        self.visited, self.read, self.cuts = [], [], 0
        self.returned, self.handed, self.windows = {}, {}, {}
        self.held, self.skipped = {}, {}  # each (α, β, v) in turn; the children that a cut left
        self.value = self.visit(root, (), -inf, inf)

    def visit(self, node, path, low, high):
        self.visited.append(path)
        self.handed[path] = low, high
        order = list(range(len(node.children)))[:: 1 if self.order == "left" else -1]
        order = self.orders.get(path, order)
        if not order or len(path) == self.depth:
            self.read.append(path)
            result = node.value
        elif node.kind == "chance":
            values = {i: self.visit(node.children[i], (*path, i), -inf, inf) for i in order}
            result = sum(p * values[i] for i, p in enumerate(node.shares()) if p)
            totals = accumulate(node.shares()[i] * values[i] for i in order)
            self.held[path] = [(low, high, total) for total in totals]
        else:
            result = self.choose(node, path, order, low, high)
        self.returned[path] = result
        return result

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
                self.cuts += i != order[-1]
                self.skipped[path] = [(*path, j) for j in order[order.index(i) + 1 :]]
                break
        self.windows[path] = (mine, theirs) if sign > 0 else (-theirs, -mine)
        if self.fail == "hard":
            best = theirs if stopped else mine
        return sign * best


def deepen(root, reorder, limit, **rules):
    """Each pass's search, until one needs no guess, proves a win, or reaches the limit."""
    passes, orders, last = [], {}, {}
    step = 1 if rules["order"] == "left" else -1
    while True:
        search = AlphaBeta(root, **rules, depth=len(passes) + 1, orders=dict(orders))
        passes.append(search)
        guesses = [root.at(path).value for path in search.read if root.at(path).children]
        end = ()
        while end in search.best:
            end += (search.best[end],)
        is_won = abs(search.value) == inf and not root.at(end).children
        if not guesses or len(passes) == limit or (is_won and inf not in map(abs, guesses)):
            return passes
        last |= search.returned
        if reorder == "best":
            for path, first in search.best.items():
                usual = range(len(root.at(path).children))[::step]
                orders[path] = sorted(usual, key=lambda i: i != first)
        elif reorder == "root" and root.kind != "chance":
            sign, order = (
                1 if root.kind == "min" else -1,
                orders.get((), range(len(root.children))[::step]),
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
