"""Simulated students. Each works a sheet's trees with the references, and types a form.

From the tutor they take only a question's tree, its settings, what it asks and its labels.
"""

from copy import deepcopy
from fractions import Fraction
from functools import cache
from math import log, sqrt

from tests.support.reference import AlphaBeta, Node, deepen, minimax
from tutor.classroom.assignments.assignment import find_assignment


@cache
def assignment(name, **rules):
    return find_assignment(name, rules)


def sheets(name, count, **rules):
    return [assignment(name, **rules).sheet_for("secret", f"s{n}", "") for n in range(count)]


def as_reference(tree, node=0):
    children = tree.children(node)
    made = Node(tree.kinds[node].value, tree.utilities.get(node, tree.value(node)))
    made.children = [as_reference(tree, child) for child in children]
    if made.kind == "chance":
        made.weights = [tree.probability(child) for child in children]
    return made


def paths(node, path=()):
    yield path
    for number, child in enumerate(node.children):
        yield from paths(child, (*path, number))


def typed(value):
    return str(value).replace(" ", "") if value is not None else "x"


class Right:
    """Its methods give a question's lines, one for each kind of search."""

    def __init__(self, question):
        self.tree, self.settings = question.document[:2]
        self.asks, self.labels = (
            [*question.marks],
            [item.label for item in question.questions.questions],
        )
        self.root = as_reference(self.tree)
        self.inner = [path for path in paths(self.root) if self.root.at(path).children]
        self.leaves = [path for path in paths(self.root) if path not in self.inner]
        self.rules = {**self.settings.convention_rules, "order": self.settings.order}

    def name(self, path):
        return self.tree.name(self.tree.node_at(path))

    def names(self, paths):
        return " ".join(map(self.name, paths)) or "none"

    def lines(self):
        kinds = ["ranges", "intervals", "passes", "scores", "ordering"]
        kind = next((each for each in kinds if each in self.asks), self.settings.algorithm)
        found = getattr(self, kind)()
        return [f"{label} = {found[label]}" for label in self.labels]

    def best(self, worth):
        moves = [(number,) for number in range(len(self.root.children))]
        return self.name((max if self.root.kind == "max" else min)(moves, key=worth))

    def minimax(self):
        found = {self.name(path): minimax(self.root.at(path)) for path in self.inner}
        return found | {"best move": self.best(lambda move: minimax(self.root.at(move)))}

    def search(self):
        return AlphaBeta(self.root, **self.rules)

    def alphabeta(self):
        search, found = self.search(), {}
        for path in self.inner:
            alpha, beta = search.windows.get(path, (None, None))
            name = self.name(path)
            found |= {name: search.returned.get(path), f"alpha {name}": alpha, f"beta {name}": beta}
        found = {label: typed(value) for label, value in found.items()}
        found["skipped"] = self.names(leaf for leaf in self.leaves if leaf not in search.read)
        return found | {"best move": self.name((search.best[()],))}

    def sorted_children(self, path):
        node = self.root.at(path)
        order = range(len(node.children))
        return sorted(order, key=lambda n: minimax(node.children[n]), reverse=node.kind == "max")

    def ordering(self):
        orders = {path: self.sorted_children(path) for path in self.inner}
        order = sorted(
            self.leaves, key=lambda leaf: [orders[leaf[:n]].index(i) for n, i in enumerate(leaf)]
        )
        read = AlphaBeta(self.root, **self.rules, orders=orders).read
        return {"order": self.names(order), "leaves read": len(read)}

    def intervals(self):
        bounds, found = self.settings.option_range("bounds"), {}
        for path in self.inner:
            if (node := self.root.at(path)).kind == "chance":
                share, first = node.weights[0], minimax(node.children[0])
                ends = [share * first + (1 - share) * each for each in bounds]
                found[f"interval {self.name(path)}"] = "[{}, {}]".format(*map(float, ends))
        read = AlphaBeta(self.root, bounds=bounds, prune=self.settings.prune).read
        found["skipped"] = self.names(leaf for leaf in self.leaves if leaf not in read)
        return found | {"best move": self.minimax()["best move"], "root": minimax(self.root)}

    def chosen_tuple(self, path, offers):
        return max(offers, key=lambda offer: offer[len(path) % len(offer)])

    def maxn(self):
        found = {leaf: self.root.at(leaf).value for leaf in self.leaves}
        for path in reversed(self.inner):
            offers = [found[*path, n] for n in range(len(self.root.at(path).children))]
            found[path] = self.chosen_tuple(path, offers)
        return {self.name(path): typed(found[path]) for path in self.inner}

    def passes(self):
        done = deepen(self.root, "best", None, **self.rules)
        found = {
            f"depth {depth}": f"{each.value}, {self.name((each.best[()],))}"
            for depth, each in enumerate(done, 1)
        }
        return found | {"read": self.names(done[-1].read)}

    def where(self, holds):
        """Leaves are whole numbers, so halves fall between all the ends."""
        unknown = self.root.at(self.tree.path(next(iter(self.tree.unknowns))))
        runs = []
        for doubled in range(-42, 43):
            unknown.value = Fraction(doubled, 2)
            if not holds(self.search()):
                continue
            if runs and runs[-1][1] == doubled - 1:
                runs[-1][1] = doubled
            else:
                runs.append([doubled, doubled])
        pieces = []
        for first, last in runs:
            low = f"{first // 2} {'<' if first % 2 else '<='} " if first > -42 else ""
            high = f" {'<' if last % 2 else '<='} {(last + 1) // 2}" if last < 42 else ""
            pieces.append(f"{low}x{high}" if low or high else "always")
        return " or ".join(pieces) or "none"

    def ranges(self):
        named, found = {self.name(path): path for path in paths(self.root)}, {}
        for label in self.labels:
            path = named[label.split()[1]]
            if label.startswith("pruned"):
                found[label] = self.where(lambda search, path=path: path not in search.visited)
            else:
                found[label] = self.where(lambda search, path=path: search.best[()] == path[0])
        return found

    def score(self, node):
        (total, visits), above = (
            self.tree.playout_counts[node],
            self.tree.playout_counts[self.tree.parents[node]],
        )
        return total / visits + 1.4 * sqrt(log(above.visits) / visits)

    def scores(self):
        tree, way = self.tree, [0]
        while tree.children(way[-1]):
            way.append(max(tree.children(way[-1]), key=self.score))
        found = {f"score {tree.name(n)}": f"{self.score(n):.2f}" for n in tree.children(0)}
        for word, node in zip(("root", "child", "last"), (way[0], way[1], way[-1]), strict=True):
            has_won = (tree.depths[node] % 2 == 1) == (self.settings.choice("playouts") == "max")
            total, visits = tree.playout_counts[node]
            found[f"{word} counts"] = f"{total + has_won}/{visits + 1}"
        return found | {"selected": " > ".join(map(tree.name, way))}


class _Uncut(AlphaBeta):
    """It keeps α and β, and never tests them; or at one node only."""

    def __init__(self, root, only=None, **rules):
        self.only = only
        super().__init__(root, **rules)

    def choose(self, node, path, order, low, high):
        if self.only not in (None, path):
            return super().choose(node, path, order, low, high)
        values = []
        for number in order:
            values.append(self.visit(node.children[number], (*path, number), low, high))
            if node.kind == "max":
                low = max(low, *values)
            else:
                high = min(high, *values)
        best = (max if node.kind == "max" else min)(values)
        self.windows[path], self.best[path] = (low, high), order[values.index(best)]
        return best


class NeverPrunes(Right):
    def search(self):
        return _Uncut(self.root, **self.rules)


class StrikesEverything(Right):
    """It has every number right, and lists every leaf as skipped."""

    def alphabeta(self):
        return super().alphabeta() | {"skipped": self.names(self.leaves)}


class StrikesAllButTheFirst(Right):
    def alphabeta(self):
        return super().alphabeta() | {"skipped": self.names(self.leaves[1:])}


class Slips(Right):
    """It gets the first thing in a question wrong, and works on from there without a fault."""

    def _misread(self):
        first = self.root.at(self.leaves[0][:-1])
        wrong = (min if first.kind == "max" else max)(child.value for child in first.children)
        for child in first.children:
            child.value = wrong

    def minimax(self):
        if "values" in self.asks:
            self._misread()
        return super().minimax()

    def search(self):
        if "ranges" in self.asks:
            return super().search()
        if "values" in self.asks:
            self._misread()
            return super().search()
        right = super().search()
        first_cut = next(path for path, rest in right.skipped.items() if rest)
        return _Uncut(deepcopy(self.root), first_cut, **self.rules)

    def sorted_children(self, path):
        return super().sorted_children(path)[:: 1 if path else -1]

    def intervals(self):
        found = super().intervals()
        return found | {self.labels[0]: "[0, 10]"}

    def chosen_tuple(self, path, offers):
        right = super().chosen_tuple(path, offers)
        is_first = path == self.leaves[0][:-1]
        return next(offer for offer in offers if offer != right) if is_first else right

    def passes(self):
        worst = min(self.root.children, key=lambda child: child.value)
        worst.value = 50
        return super().passes()

    def ranges(self):
        return super().ranges() | {self.labels[0]: "x = 1/3"}

    def score(self, node):
        least = min(self.tree.children(0), key=super().score)
        return super().score(node) + 2 * (node == least)


def form(sheet, student=Right, only=None):
    """Every question is answered by `student`; or `only` one is, and the rest are right."""
    lines = [f"student = {sheet.student}"]
    for number, question in enumerate(sheet.exercises):
        who = student if only in (None, number) else Right
        lines += [f"Question {number + 1}", *who(question).lines()]
    return "\n".join(lines)
