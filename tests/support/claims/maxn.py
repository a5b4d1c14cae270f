"""What max^n may say, and the tuples that make it true."""

from tests.support.claims.phrasebook import Phrasebook
from tests.support.claims.truth import paths_by_name


class TupleTruth:
    """Nodes are paths. `here` is the node being spoken of, and `child` its latest child."""

    def __init__(self, root, tree, players, order):
        self.root = root
        self.paths = paths_by_name(tree)
        self.players = players
        self.order = order
        self.here = self.child = ()

    def is_chance(self, path):
        return self.root.at(path).kind == "chance"

    def mover(self, path):
        """Return the number of the player who moves at a node, from 1."""
        turns = sum(not self.is_chance(path[:length]) for length in range(len(path)))
        return turns % self.players + 1

    def children(self, path):
        children = [(*path, index) for index in range(len(self.root.at(path).children))]
        return children if self.order == "left" else children[::-1]

    def share(self, path):
        return self.root.at(path[:-1]).shares()[path[-1]]

    def gain(self, child):
        """Return what a child is worth to the player who may move to it."""
        return self.value(child)[self.mover(child[:-1]) - 1]

    def best(self, path):
        """Return the children that are best for the mover, in search order."""
        most = max(map(self.gain, self.children(path)))
        return [child for child in self.children(path) if self.gain(child) == most]

    def value(self, path):
        children = self.children(path)
        if not children:
            return self.root.at(path).value
        if not self.is_chance(path):
            return self.value(self.best(path)[0])
        return tuple(
            sum(self.share(child) * self.value(child)[seat] for child in children)
            for seat in range(self.players)
        )

    def earlier(self):
        siblings = self.children(self.here)
        return siblings[: siblings.index(self.child)]

    def best_earlier(self):
        return max(self.earlier(), key=self.gain)

    def later(self):
        return self.children(self.here)[len(self.earlier()) + 1 :]

    def leaves(self, path=()):
        below = [leaf for child in self.children(path) for leaf in self.leaves(child)]
        return below or [path]


def _adds_up(truth, before, share, offer, total):
    before = before or (0,) * truth.players
    return total == tuple(old + share * new for old, new in zip(before, offer, strict=True))


# fmt: off
MAXN = Phrasebook({
    "{N}(?: is worth| =) {T}": lambda t, n, v: t.value(n) == v,
    "^Value {T}": lambda t, v: t.value(()) == v,
    "^return v = {T}": lambda t, v: t.value(t.here) == v,
    "^{T} > {T} \\?  (yes|no)": lambda t, offer, best, said: (offer, best) == (t.value(t.child), t.value(t.best_earlier())) and (said == "yes") == (t.gain(t.child) > t.gain(t.best_earlier())),
    "^v = (?:{T} \\+ )?{X}×{T} = {T}": _adds_up,
    "Player {X} moves at {N}, and looks only at number {X} of each tuple": lambda t, player, n, number: t.mover(n) == player == number,
    "{N} is a leaf": lambda t, n: not t.children(n),
    "player {X} gets {X}": lambda t, player, x: t.value(t.here)[int(player) - 1] == x,
    "{N} has probability {X}": lambda t, n, x: t.share(n) == x,
    "{N} gives {X} to player {X}": lambda t, n, x, player: t.gain(n) == x and t.mover(t.here) == player,
    "As the first child, its whole tuple is the best so far": lambda t: not t.earlier(),
    "a tie, so the earlier child keeps its place": lambda t: t.gain(t.child) == t.gain(t.best_earlier()),
    "To another player it makes a difference": lambda t: t.value(t.child) != t.value(t.best_earlier()),
    "which beats {X}, so its whole tuple is taken": lambda t, x: t.gain(t.child) > x == t.gain(t.best_earlier()),
    "which does not beat {X}, so v stays": lambda t, x: t.gain(t.child) < x == t.gain(t.best_earlier()),
    "No cut: {N} may be better for everyone": lambda t, n: n == t.later()[0],
    "The sum is complete": lambda t: not t.later(),
    "v is only part of the sum so far": lambda t: bool(t.later()),
    "player {X} would move to {N}": lambda t, player, n: t.mover(t.here) == player and n == t.best(t.here)[0],
    "Player {X} gets the most, {X}, by moving to {N}": lambda t, player, x, n: t.mover(t.here) == player and n == t.best(t.here)[0] and t.gain(n) == x,
    "The whole tuple goes up to {N}": lambda t, n: n == t.here[:-1],
    "It is a tie between {NS}, and the first is taken": lambda t, ns: ns == t.best(t.here),
    "There is a tie at {N}: {NS} are equally good for player {X}": lambda t, n, ns, player: ns == t.best(n) and t.mover(n) == player,
    "(?=tie at {N}[^.]*\\. The first is taken, which changes no value)": lambda t, n: len({t.value(child) for child in t.best(n)}) == 1,
    "Nobody chooses at {N}|From {N} on, chance decides|{N} is the weighted average of its children, for each player": lambda t, *nodes: all(t.is_chance(n) for n in nodes if n is not None),
    "^{N} = [^=]+×[^=]+ = {T}$": lambda t, n, v: t.is_chance(n) and t.value(n) == v,
    "Best move {N}": lambda t, n: n == t.best(())[0],
    "^Best line ([A-Z ›]+)$": lambda t, line: all(t.value(t.paths[name][0]) == t.value(()) for name in line.split(" › ")),
    "read {X} of {X} lea(?:f|ves)": lambda t, read, count: read == count == len(t.leaves()),
    "These tuples all have one sum, so a search that knew it might": lambda t: len({sum(t.value(leaf)) for leaf in t.leaves()}) == 1,
}, [
    "^v = (?:none yet|0 for each player|{T})$", "^[A-Z]+ = best of .*", "It wants that large, whatever the others get",
    "each player's number is averaged by itself", "on average", "It is the root, so the search is over",
    "The first is taken, (?:which changes no value|and another choice may change the root's value)",
    "There (?:is|are) \\d+ more ties?", "Max\\^n(?: prunes nothing)?", "Its tuple was read at step \\d+",
    "Nothing is pruned: one player's gain need not be another's loss, so an unread leaf may be the best for all",
    "{N} has not been reached yet. It will be", "{N} is on the call stack", "Any child to come may change every number of v",
    r"\b(?:so|and)\b",
])
# fmt: on
