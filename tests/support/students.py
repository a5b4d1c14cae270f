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
    reference = Node(tree.kinds[node].value, tree.utilities.get(node, tree.value(node)))
    reference.children = [as_reference(tree, child) for child in children]
    if reference.kind == "chance":
        reference.weights = [tree.probability(child) for child in children]
    return reference


def paths(node, path=()):
    yield path
    for number, child in enumerate(node.children):
        yield from paths(child, (*path, number))


def typed(value):
    return str(value).replace(" ", "") if value is not None else "x"


class Right:
    """A student who answers one exercise rightly. It has a method for each kind of search."""

    def __init__(self, exercise):
        self.tree = exercise.document.tree
        self.settings = exercise.document.settings
        self.asks = [*exercise.marks]
        self.labels = [question.label for question in exercise.questions.questions]
        self.root = as_reference(self.tree)
        self.inner = [path for path in paths(self.root) if self.root.at(path).children]
        self.leaves = [path for path in paths(self.root) if path not in self.inner]
        self.rules = {**self.settings.convention_rules, "order": self.settings.order}

    def name(self, path):
        return self.tree.name(self.tree.node_at(path))

    def names(self, paths):
        return " ".join(map(self.name, paths)) or "none"

    def lines(self):
        """Return the lines that the student types, one for each of the exercise's labels."""
        by_part = {
            "ranges": self.ranges,
            "intervals": self.intervals,
            "passes": self.passes,
            "scores": self.scores,
            "ordering": self.ordering,
        }
        by_algorithm = {"minimax": self.minimax, "alphabeta": self.alphabeta, "maxn": self.maxn}
        methods = [method for part, method in by_part.items() if part in self.asks]
        answers = methods[0]() if methods else by_algorithm[self.settings.algorithm]()
        return [f"{label} = {answers[label]}" for label in self.labels]

    def best(self, worth):
        moves = [(number,) for number in range(len(self.root.children))]
        return self.name((max if self.root.kind == "max" else min)(moves, key=worth))

    def minimax(self):
        answers = {self.name(path): minimax(self.root.at(path)) for path in self.inner}
        return answers | {"best move": self.best(lambda move: minimax(self.root.at(move)))}

    def search(self):
        return AlphaBeta(self.root, **self.rules)

    def alphabeta(self):
        search = self.search()
        answers = {}
        for path in self.inner:
            alpha, beta = search.windows.get(path, (None, None))
            name = self.name(path)
            answers |= {
                name: search.returned.get(path),
                f"alpha {name}": alpha,
                f"beta {name}": beta,
            }
        answers = {label: typed(value) for label, value in answers.items()}
        answers["skipped"] = self.names(leaf for leaf in self.leaves if leaf not in search.read)
        return answers | {"best move": self.name((search.best[()],))}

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
        bounds = self.settings.option_range("bounds")
        answers = {}
        for path in self.inner:
            if (node := self.root.at(path)).kind == "chance":
                share = node.weights[0]
                first = minimax(node.children[0])
                ends = [share * first + (1 - share) * bound for bound in bounds]
                answers[f"interval {self.name(path)}"] = "[{}, {}]".format(*map(float, ends))
        read = AlphaBeta(self.root, bounds=bounds, prune=self.settings.prune).read
        answers["skipped"] = self.names(leaf for leaf in self.leaves if leaf not in read)
        return answers | {"best move": self.minimax()["best move"], "root": minimax(self.root)}

    def chosen_tuple(self, path, offers):
        return max(offers, key=lambda offer: offer[len(path) % len(offer)])

    def maxn(self):
        answers = {leaf: self.root.at(leaf).value for leaf in self.leaves}
        for path in reversed(self.inner):
            offers = [answers[*path, n] for n in range(len(self.root.at(path).children))]
            answers[path] = self.chosen_tuple(path, offers)
        return {self.name(path): typed(answers[path]) for path in self.inner}

    def passes(self):
        searches = deepen(self.root, "best", None, **self.rules)
        answers = {
            f"depth {depth}": f"{search.value}, {self.name((search.best[()],))}"
            for depth, search in enumerate(searches, 1)
        }
        return answers | {"read": self.names(searches[-1].read)}

    def where(self, holds):
        """Return the range of the unknown for which `holds` is true of the search, as text.

        Leaves are whole numbers, so halves fall between all the ends.
        """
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
        named = {self.name(path): path for path in paths(self.root)}
        answers = {}
        for label in self.labels:
            path = named[label.split()[1]]
            if label.startswith("pruned"):
                answers[label] = self.where(lambda search, path=path: path not in search.visited)
            else:
                answers[label] = self.where(lambda search, path=path: search.best[()] == path[0])
        return answers

    def score(self, node):
        total, visits = self.tree.playout_counts[node]
        above = self.tree.playout_counts[self.tree.parents[node]]
        return total / visits + 1.4 * sqrt(log(above.visits) / visits)

    def scores(self):
        tree = self.tree
        selected = [0]
        while tree.children(selected[-1]):
            selected.append(max(tree.children(selected[-1]), key=self.score))
        answers = {f"score {tree.name(n)}": f"{self.score(n):.2f}" for n in tree.children(0)}
        for word, node in zip(
            ("root", "child", "last"), (selected[0], selected[1], selected[-1]), strict=True
        ):
            has_won = (tree.depths[node] % 2 == 1) == (self.settings.choice("playouts") == "max")
            total, visits = tree.playout_counts[node]
            answers[f"{word} counts"] = f"{total + has_won}/{visits + 1}"
        return answers | {"selected": " > ".join(map(tree.name, selected))}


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
        self.windows[path] = (low, high)
        self.best[path] = order[values.index(best)]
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


class MakesOneError(Right):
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
        answers = super().intervals()
        return answers | {self.labels[0]: "[0, 10]"}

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
    """Return a filled-in form. `student` answers every question, or `only` one of them."""
    lines = [f"student = {sheet.student}"]
    for number, exercise in enumerate(sheet.exercises):
        who = student if only in (None, number) else Right
        lines += [f"Question {number + 1}", *who(exercise).lines()]
    return "\n".join(lines)
