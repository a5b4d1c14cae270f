"""What the reference knows of a depth-first search, for claims to be tested against."""

from collections import defaultdict
from math import inf

from tests.support.claims.phrasebook import meets, number
from tests.support.mixes import all_nodes
from tests.support.reference import AlphaBeta, deepen, minimax


def paths_by_name(tree):
    paths = defaultdict(list)
    for node in range(len(tree)):
        paths[tree.name(node)].append(tuple(tree.path(node)))
    return dict(paths)


class Truth:
    """Nodes are paths. `here` is the node being spoken of, and `child` its latest child."""

    def __init__(self, root, tree, options, unknown=None):
        """`options` are the keywords of `tutor.api`. `unknown` is the leaf that stands for x."""
        self.root = root
        self.paths = paths_by_name(tree)
        self.options = options
        self.unknown = unknown
        self.prunes = options["algorithm"] != "minimax"
        self.window = options.get("window", (-inf, inf))
        self.bounds = options.get("bounds", (-inf, inf))
        self.passes = self.run()
        self.pass_number = 1
        self.here = self.child = ()
        self._runs_by_x = {}

    def run(self, **changes):
        """Return the reference's search of each pass, under these options with any changes."""
        options = self.options | changes
        keys = ("prune", "update", "fail", "order", "window", "bounds")
        rules = {key: options[key] for key in keys if key in options}
        if not self.prunes:
            rules |= {"prune": None, "fail": "soft"}
        if options.get("table"):
            rules["table"] = {}
        if options.get("deepen"):
            return deepen(self.root, options["reorder"], options["depth"], **rules)
        return [AlphaBeta(self.root, **rules, depth=options["depth"])]

    @property
    def search(self):
        return self.passes[self.pass_number - 1]

    @property
    def earlier_pass(self):
        return self.passes[self.pass_number - 2]

    @property
    def depth(self):
        return self.search.depth

    # The tree

    def value(self, path):
        return minimax(self.root.at(path), self.depth and self.depth - len(path))

    def kind(self, path):
        """Return MAX, MIN or CHANCE; or MEDIAN or RANK, where those decide."""
        node = self.root.at(path)
        return (node.rule if node.rule and node.combines else node.kind).upper()

    def combines(self, path):
        return self.root.at(path).combines

    def sign(self, player):
        return 1 if player == "MAX" else -1

    def mover(self, path):
        """Return whose turn it is, even at a leaf, in a tree whose players alternate."""
        is_first_player = len(path) % 2 == 0
        return "MAX" if is_first_player == (self.kind(()) == "MAX") else "MIN"

    def children(self, path):
        order = self.search.tried.get(path, self.search.usual_order(self.root.at(path)))
        return [(*path, index) for index in order]

    def above(self):
        return [self.here[:length] for length in range(len(self.here))]

    def is_never_reached(self, path):
        """Return whether some player on the way has a strictly better move."""
        steps = [(path[:i], path[: i + 1]) for i in range(len(path))]
        return any(self.value(a) != self.value(b) and not self.combines(a) for a, b in steps)

    def result_with(self, path, value):
        """Return the root's value, within the starting window, if a node had another value."""
        while path:
            parent = self.root.at(path[:-1])
            values = [self.value((*path[:-1], index)) for index in range(len(parent.children))]
            values[path[-1]] = value
            value = parent.value_from(values)
            path = path[:-1]
        return min(max(value, self.window[0]), self.window[1])

    def extreme(self, player):
        """Return the best value that a leaf may have for a player, or a large one."""
        return min(self.bounds[1], 1000) if player == "MAX" else max(self.bounds[0], -1000)

    def cannot_matter(self, path):
        values = [self.extreme("MIN"), self.value(path), self.extreme("MAX")]
        return len({self.result_with(path, value) for value in values}) == 1

    def matters_only_past(self, chance, side, edge):
        """Return whether all values of an outcome that fall short of `edge` give one result."""
        if chance not in self.above() or self.kind(chance) != "CHANCE":
            return False
        outcome = self.here[: len(chance) + 1]
        worst = self.extreme("MIN" if side in ("more than", "at least") else "MAX")
        edge = min(max(edge, self.bounds[0]), self.bounds[1])
        return self.result_with(outcome, edge) == self.result_with(outcome, worst)

    # The search

    def earlier(self):
        siblings = self.children(self.here)
        return siblings[: siblings.index(self.child)]

    def later(self):
        return self.children(self.here)[len(self.earlier()) + 1 :]

    def bound(self, letter):
        return self.search.handed[self.here][letter == "β"]

    def own_bound(self, letter):
        """Return α or β on entry, from the side of the player who moves here."""
        if self.mover(self.here) == "MAX":
            return self.bound(letter)
        return -self.bound("β" if letter == "α" else "α")

    def is_wide_open(self):
        return self.search.handed[self.here] == (-inf, inf)

    def is_skipped(self, paths):
        return paths == self.search.skipped.get(self.here)

    def is_pruned(self, paths, has_more):
        """Return whether these are the tops of the skipped subtrees, or some of them."""
        tops = {path for skipped in self.search.skipped.values() for path in skipped}
        return set(paths) < tops if has_more else set(paths) == tops

    def comes_from(self, x, path):
        between = [path[:i] for i in range(len(self.here) + 1, len(path) + 1)]
        is_passed_up = all(self.search.returned.get(step) == x for step in between)
        return path[: len(self.here)] == self.here and self.value(path) == x and is_passed_up

    def ties(self):
        """Return whether the latest child is worth the same as the one that v came from."""
        returned = self.search.returned
        kept = next(child for child in self.earlier() if returned[child] == returned[self.child])
        return self.value(kept) == self.value(self.child)

    def _under_other_rule(self, rule):
        return self.run(prune="strict" if rule == "Strict pruning" else "equal")

    def reads_otherwise(self, rule):
        theirs = [search.read for search in self._under_other_rule(rule)]
        return theirs != [search.read for search in self.passes]

    def stops_otherwise(self, rule, path):
        """Return whether, in some pass, the other equality rule skips other children of a node."""
        pairs = zip(self.passes, self._under_other_rule(rule), strict=False)
        return any(ours.skipped.get(path) != theirs.skipped.get(path) for ours, theirs in pairs)

    def total(self, column):
        return sum(len(getattr(search, column)) for search in self.passes)

    # The transform

    def before_transform(self):
        """Return the last pass of the search of the leaves as they were."""
        nodes = {id(node): node for node in all_nodes(self.root)}.values()

        def swap_values():
            for node in nodes:
                node.value, node.old_value = node.old_value, node.value

        swap_values()
        search = self.run()[-1]
        swap_values()
        return search

    def transformed_pairs(self):
        """Return the old and the new value of each node that a search with these options reads."""
        reads_evaluations = self.options["depth"] or self.options.get("deepen")
        nodes = [node for node in all_nodes(self.root) if reads_evaluations or not node.children]
        return sorted({(node.old_value, node.value) for node in nodes})

    # The unknown

    def is_so_just_for(self, condition, is_so):
        """Return whether the search makes `is_so` true for just the values that meet a condition.

        The values tried are a few whole ones, and those at and beside each number in the condition.
        """
        words = condition.replace(",", "").split()
        edges = [number(word) for word in words if word[-1].isdigit()]
        hair = number("1/100000")
        values = {-4, -1, 0, 2, 4} | {edge + step for edge in edges for step in (-hair, 0, hair)}
        allowed = [x for x in values if self.bounds[0] <= x <= self.bounds[1]]
        return all(is_so(self._last_pass_with(x)) == meets(x, condition) for x in allowed)

    def _last_pass_with(self, x):
        if x not in self._runs_by_x:
            kept = self.unknown.value
            self.unknown.value = x
            self._runs_by_x[x] = self.run()[-1]
            self.unknown.value = kept
        return self._runs_by_x[x]

    def is_cut_off_in(self, search):
        tops = [path for skipped in search.skipped.values() for path in skipped]
        return any(self.here[: len(top)] == top for top in tops)
