"""What MCTS may say on a tree whose leaves are 1, 0 and -1, and the counts that make it true."""

from collections import Counter
from fractions import Fraction
from math import inf, isclose, log, sqrt

from tests.support.claims.phrasebook import Phrasebook
from tests.support.claims.truth import paths_by_name
from tests.support.reference import minimax


class CountTruth:
    """Counts that are kept apart from the tutor's. Only its random draws are taken on trust."""

    def __init__(self, root, tree, options):
        self.root = root
        self.paths = paths_by_name(tree)
        self.options = options
        self.rewards = dict(
            zip((1, 0, -1), map(Fraction, options["rewards"].split(",")), strict=True)
        )
        self.totals = Counter()
        self.visits = Counter()
        self.total_for_max = 0
        self.counts_before = {}  # of the nodes that the latest result went to
        self.added_in = {(): 0}  # the iteration in which each node joined the search's tree
        self.start = ()  # of the latest playout
        self.end = ()
        self.here = ()

    def kind(self, path):
        return self.root.at(path).kind.upper()

    def children(self, path):
        children = [(*path, index) for index in range(len(self.root.at(path).children))]
        return children if self.options["order"] == "left" else children[::-1]

    def untried(self, path):
        return [child for child in self.children(path) if child not in self.added_in]

    def newly_added(self):
        latest = self.visits[()] + 1
        return [
            child for child in self.children(self.here[:-1]) if self.added_in.get(child) == latest
        ]

    def owner(self, path):
        """Return the last player to choose on the way to a node, or else the root's opponent."""
        for length in reversed(range(len(path))):
            if self.kind(path[:length]) != "CHANCE":
                return self.kind(path[:length])
        return "MIN" if self.kind(()) == "MAX" else "MAX"

    def reward(self, player):
        result = self.root.at(self.end).value
        return self.rewards[result if player == "MAX" else -result]

    def counts(self, path):
        return self.totals[path], self.visits[path]

    def mean(self, path):
        return self.totals[path] / self.visits[path]

    def bonus(self, path):
        return float(self.options["exploration"]) * sqrt(
            log(self.visits[path[:-1]]) / self.visits[path]
        )

    def score(self, path):
        return self.mean(path) + self.bonus(path) if self.visits[path] else inf

    def top_scorers(self, path):
        """Return those of a node and its siblings that have the top score."""
        siblings = self.children(path[:-1])
        top = max(map(self.score, siblings))
        return [sibling for sibling in siblings if isclose(self.score(sibling), top)]

    def best_mean(self, path):
        return max(
            self.mean(sibling) for sibling in self.children(path[:-1]) if self.visits[sibling]
        )

    def most_visited(self):
        most = max(self.visits[child] for child in self.children(()))
        return [child for child in self.children(()) if self.visits[child] == most]

    def is_right(self, path):
        return minimax(self.root.at(path)) == minimax(self.root)

    def mean_for_max(self):
        return self.total_for_max / self.visits[()]

    def expand(self, selected, child):
        """Add a child of the selected node, or all of them, as the options say."""
        is_one = self.options["expand"] == "one" or self.kind(selected) == "CHANCE"
        for path in [child] if is_one else self.untried(selected):
            self.added_in[path] = self.visits[()] + 1

    def back_up(self):
        self.total_for_max += self.reward("MAX")
        for length in range(len(self.start) + 1):
            path = self.start[:length]
            self.counts_before[path] = self.counts(path)
            self.totals[path] += self.reward(self.owner(path))
            self.visits[path] += 1


def _rounds_to(exact, shown):
    return abs(exact - shown) <= 0.005 + 1e-9


def _plays(truth, moves):
    names = moves.split()
    paths = [truth.end[:length] for length in range(len(truth.start) + 1, len(truth.end) + 1)]
    return [truth.paths[name][0] for name in names] == paths


def _takes_the_first(truth):
    steps = [truth.end[:length] for length in range(len(truth.start) + 1, len(truth.end) + 1)]
    return all(
        step == truth.children(step[:-1])[0] or truth.kind(step[:-1]) == "CHANCE" for step in steps
    )


_COUNTS = "(-?[\\d.]+)/(\\d+)"


def _counts(total, visits):
    return Fraction(total), int(visits)


# fmt: off
MCTS = Phrasebook({
    "^{X} iterations? to go": lambda t, x: x == t.options["iterations"],
    "A win is worth {X}, a draw {X} and a loss {X}": lambda t, *rewards: rewards == tuple(t.rewards.values()),
    "A leaf of {X} is a win for MAX, {X} a loss": lambda t, win, loss: (win, loss) == (1, -1),
    "^(?:select|draw) {N}$": lambda t, n: n == t.here,
    "Nobody chooses at {N}: {N} is drawn, with probability {X}": lambda t, n, m, x: t.kind(n) == "CHANCE" and t.root.at(n).shares()[m[-1]] == x > 0,
    "^{N} = ∞$|{N} is the first child with no visit, and such a child scores ∞": lambda t, n, m: (n or m) == t.top_scorers(t.here)[0] and not t.visits[t.here],
    "^{N} = " + _COUNTS: lambda t, n, *counts: t.counts(n) == _counts(*counts),
    " \\+ {X}×√\\(ln {X} / {X}\\)$": lambda t, c, above, own: (c, above, own) == (Fraction(t.options["exploration"]), t.visits[t.here[:-1]], t.visits[t.here]),
    "^≈ {X} \\+ {X} ≈ {X}$": lambda t, mean, bonus, score: all(map(_rounds_to, (t.mean(t.here), t.bonus(t.here), t.score(t.here)), (mean, bonus, score))),
    "{N} is the only child": lambda t, n: t.children(n[:-1]) == [n],
    "{N} ties for {P}'s top score, and comes first": lambda t, n, p: t.kind(n[:-1]) == p and t.top_scorers(n)[0] == n and len(t.top_scorers(n)) > 1,
    "{N} is not {P}'s best on average, but has fewer visits, so its bonus lifts it": lambda t, n, p: t.kind(n[:-1]) == p and t.top_scorers(n) == [n] and t.mean(n) < t.best_mean(n),
    "{N} has {P}'s best average, and the top score": lambda t, n, p: t.kind(n[:-1]) == p and t.top_scorers(n) == [n] and t.mean(n) == t.best_mean(n),
    "(?:It|[A-Z]+) ends the game|The game is (?:already )?over at {N}": lambda t, n: not t.children(t.here) and n in (None, t.here),
    "(?:It|[A-Z]+) has had no playout yet|{N} gets a playout of its own first": lambda t, n: not t.visits[t.here],
    "Chance at {N} draws an outcome that is not in the tree": lambda t, n: t.kind(n) == "CHANCE" and bool(t.untried(n)),
    "(?:It|[A-Z]+) has an untried move": lambda t: bool(t.untried(t.here)),
    "^add {NS}$": lambda t, ns: ns == t.newly_added(),
    "All {X} untried children of {N} join the tree, at 0/0. The playout starts from the first": lambda t, x, n: n == t.here[:-1] and len(t.newly_added()) == x and t.newly_added()[0] == t.here,
    "{N} is the next untried child of {N}": lambda t, n, m: n[:-1] == m and all(child in t.added_in for child in t.children(m)[: t.children(m).index(n)]),
    "{N} is the outcome that was drawn at {N}": lambda t, n, m: n[:-1] == m and t.kind(m) == "CHANCE",
    "It joins the tree at 0/0": lambda t: not t.visits[t.here],
    "^play ([A-Z ]+)$": _plays,
    "^{N} = {X}, so (MAX wins|MIN wins|a draw)": lambda t, n, x, said: n == t.end and t.root.at(n).value == x == {"MAX wins": 1, "MIN wins": -1, "a draw": 0}[said],
    "From {N}, {X} moves? (?:is|are) played": lambda t, n, x: n == t.start and len(t.end) - len(n) == x,
    "at random": lambda t: t.options["rollout"] == "random",
    "by taking the first each time": _takes_the_first,
    "{P} gets {X}": lambda t, p, x: t.reward(p) == x,
    "{N} " + _COUNTS + " → " + _COUNTS: lambda t, n, a, b, c, d: (t.counts_before[n], t.counts(n)) == (_counts(a, b), _counts(c, d)),
    "Best move {N}, with {X} of {X} visits?": lambda t, n, own, all_: n == t.most_visited()[0] and (own, all_) == (t.visits[n], t.visits[()]),
    "Mean of all playouts {X} for MAX": lambda t, x: _rounds_to(t.mean_for_max(), x),
    "It ties for the most visits, and comes first": lambda t: len(t.most_visited()) > 1,
    "{N} has a higher mean": lambda t, n: t.mean(n) > t.mean(t.most_visited()[0]),
    "[Tt]he most visited move is played": lambda t: len(t.most_visited()) == 1,
    "Minimax has no better one": lambda t: t.is_right(t.most_visited()[0]),
    "Minimax prefers {N}": lambda t, n: t.is_right(n) and not t.is_right(t.most_visited()[0]),
    "By minimax: {X}": lambda t, x: minimax(t.root.at(t.here)) == x,
    "{N} is not in the search's tree yet, so it has no counts": lambda t, n: n not in t.added_in,
    "{N} is in the tree, but no playout has been counted there yet": lambda t, n: n in t.added_in and not t.visits[n],
    "{P}(?:, who moved into it,)? got {X} from the {X} playouts? through {N}": lambda t, p, total, visits, n: t.owner(n) == p and t.counts(n) == (total, visits),
    "It was added in iteration {X}": lambda t, x: t.added_in[t.here] == x,
}, [
    "A node shows reward/visits, for the player who moved into it", "those between count in proportion",
    "selection stops", "^add nothing$", "there is no child to add", "that is the result", "not kept in the tree",
    "Its children are added on its second visit", "A playout may still pass through it", "…",
    "Each node on the path gains a visit, and the reward of the player who moved into it",
    "The mean is an estimate from playouts, not a minimax value", r"\b(?:so|and|but)\b",
])
# fmt: on
