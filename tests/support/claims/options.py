"""What is said under a starting window, bounds, a table, deepening and an unknown."""

import re
from math import inf

from tests.support.claims.phrasebook import Phrasebook, beats, holds
from tests.support.reference import minimax


def _entry_says(truth, relation, x):
    """Return whether an entry's number is true of the node, at the depth that the entry has."""
    plies = truth.search.found[truth.here].plies
    return holds(minimax(truth.root.at(truth.here), plies), relation, x)


def _returned_in_pass(truth, number, relation, x):
    search = truth.passes[int(number) - 1]
    value = minimax(truth.root.at(truth.here), search.depth - len(truth.here))
    return search.returned[truth.here] == x and holds(value, relation, x)


def _is_sorted(truth, first, moves):
    names = re.findall("[A-Z]+", moves)
    children = truth.children(())
    is_in_order = all(
        child in truth.paths[name] for name, child in zip(names, children, strict=False)
    )
    return is_in_order and (first == "largest") == (truth.kind(()) == "MAX")


def _is_final(truth):
    """Return whether no deeper pass would find another value."""
    return all(minimax(truth.root, depth) == truth.value(()) for depth in range(truth.depth, 7))


def _chosen(search):
    return (search.best[()],) if () in search.best else None


# fmt: off
WINDOW = Phrasebook({
    "[Tt]he starting window counts {P} as sure of {X}": lambda t, p, x: x == t.window[p == "MIN"],
    "it is still the starting window": lambda t: t.search.handed[t.here] == t.window,
    "It starts with the given window, and only a value inside that is sure to be exact": lambda t: t.search.handed[()] == t.window,
    "^Value ([≥≤]){X}, only a bound": lambda t, r, x: holds(t.value(()), r, x) and x == t.search.value,
    "^Good enough {N}": lambda t, n: holds(t.value(n), t.kind(()), t.search.value),
    "{X} lies inside the window, so it is exact": lambda t, x: t.window[0] < x < t.window[1] and x == t.value(()),
    "{X} is not inside the window, but nothing was skipped that could change it": lambda t, x: not t.window[0] < x < t.window[1] and x == t.value(()),
    "It failed low: the true value is {X} or lower": lambda t, x: t.value(()) <= x <= t.window[0],
    "It failed high: the true value is {X} or higher": lambda t, x: t.value(()) >= x >= t.window[1],
}, [
    "The best move is not known", "A better move may exist", "To find out, search again with a wider window",
])

BOUNDS = Phrasebook({
    "Every leaf lies in \\[{X}, {X}\\]": lambda t, low, high: (low, high) == t.bounds,
    "so α and β start there": lambda t: t.search.handed[()] == t.bounds,
    "so the given window is narrowed to fit": lambda t: t.search.handed[()] == (max(t.window[0], t.bounds[0]), min(t.window[1], t.bounds[1])) != t.window,
    "[Nn]o leaf is (below|above) {X}": lambda t, side, x: x == t.bounds[side == "above"],
    "Chance decides at {N}": lambda t, n: t.kind(n) == "CHANCE",
    "{N} lies in \\[{X}, {X}\\]": lambda t, n, low, high: low <= t.value(n) <= high,
    "(?:known to lie|the outcomes that were read put it) in \\[{X}, {X}\\]": lambda t, low, high: low <= t.value(t.here) <= high,
    "[Cc]hance at {N} needs (more than|less than|at least|at most) {X} here to matter": lambda t, n, side, x: t.matters_only_past(n, side, x),
    "Any value here may matter to the average, so the window is wide open": lambda t: t.is_wide_open(),
    "^(most|least) = (?:.* = )?{X}$": lambda t, end, x: holds(t.value(t.here), f"at {end} ", x),
    "^(most|least) = {X} \\+ {X}×\\(?{X}\\)? = {X}$": lambda t, end, total, rest, edge, x: x == (edge if abs(edge) == inf else total + rest * edge) and edge == t.bounds[end == "most"],
    "^(?:most|least) . {W} \\?  {X} ([≥≤<>]) {X}  (yes|no)(?:: cut)?": lambda t, w, a, r, b, said: b == t.bound(w) and holds(a, r, b) == (said == "yes"),
    "^{W} = \\({X} - \\(?{X}\\)?(?: - {X}×\\(?{X}\\)?)?\\)/\\(?{X}\\)? = {X}$": lambda t, w, edge, total, rest, limit, share, x: x == t.bound(w) == (edge - total - (rest * limit if rest else 0)) / share,
    "{N} cannot end (above|below) {W} = {X}": lambda t, n, side, w, x: x == t.bound(w) and not beats(t.value(n), "MAX" if side == "above" else "MIN", x),
    "But no outcome is left to skip, so this is not a cut|{N} has no more outcomes": lambda t, n: not t.later(),
    "{N} may still end within its window": lambda t, n: t.later()[0] in t.search.visited,
    "α is still -∞ and (?=β is still ∞)": lambda t: t.is_wide_open(),
    "Even with {X} for all that is left": lambda t, x: x in t.bounds,
    "So skip {NS}": lambda t, ns: t.is_skipped(ns) and all(map(t.cannot_matter, ns)),
    "it returns the window's edge": lambda t: t.search.returned[t.here] in t.search.handed[t.here],
    "the interval of {N} just touches its window": lambda t, n: t.kind(n) == "CHANCE",
}, [
    "its average does too", "Each outcome will narrow that", "{N} is on the call stack. So far it is", "What is left has probability 0",
    "it returns the end of its interval",
])

TABLE = Phrasebook({
    "^(?:store )?table\\[{N}\\] = {R}{X}$": lambda t, n, r, x: n == t.here and (holds(t.value(n), r, x) or _entry_says(t, r, x)),
    "^hit: return {X}$": lambda t, x: t.here in t.search.hits and t.search.returned[t.here] == x,
    "^hit, but of no use$|So it is searched again": lambda t: t.here in t.search.found and t.here not in t.search.hits,
    "so it is not searched again": lambda t: t.here in t.search.hits,
    "It was met before, under {N}": lambda t, n: t.search.found[t.here].path[:-1] == n,
    "This position was stored in pass {X}": lambda t, x: t.search.found[t.here].limit == x,
    "Its entry says (?:only )?{R}{X}": _entry_says,
    "Its entry looks {X} pl(?:y|ies) ahead, and {X} are needed": lambda t, has, needs: has == t.search.found[t.here].plies < needs == t.depth - len(t.here),
    "{X}, (which reaches|which cannot beat|short of|above) {W} = {X}": lambda t, v, how, w, x: x == t.bound(w) and holds(v, {"which reaches": "≥", "which cannot beat": "≤", "short of": "<", "above": ">"}[how], x),
    "with its best move, {N}, first": lambda t, n: t.root.at(n) is t.root.at(t.children(t.here)[0]),
    "Store {N}, in case it is met again": lambda t, n: n == t.here,
    "{X} reaches the β on entry, {X}, so it is a lower bound": lambda t, v, x: t.value(t.here) >= v >= x == t.bound("β"),
    "{X} does not beat the α on entry, {X}, so it is an upper bound": lambda t, v, x: t.value(t.here) <= v <= x == t.bound("α"),
    "{X} lies inside the window on entry, so it is exact": lambda t, v: t.bound("α") < v < t.bound("β") and v == t.value(t.here),
    "{X} is exact": lambda t, v: v == t.value(t.here),
    "It replaces the older entry": lambda t: t.here in t.search.found,
    "{N} is not searched here: the table answered for {N}": lambda t, n, m: n not in t.search.visited and m in t.search.hits and m in t.above(),
    "(?:with|and) {X} table hits?": lambda t, x: x == t.total("hits"),
    "(Strict pruning|Cutting on equality) would (?:go on|stop early) where v equals . at {N}": lambda t, rule, n: t.stops_otherwise(rule, n),
}, [])

DEEPENING = Phrasebook({
    "^Pass {X}: search to depth {X}": lambda t, number, depth: number == t.pass_number and depth == t.depth,
    "^Pass \\d+: value {X}(?: ≈ [^,]+)?": lambda t, x: x == t.value(()),
    ", best move {N}": lambda t, n: t.value(n) == t.value(()),
    "This pass read {X} values?": lambda t, x: x == len(t.search.read),
    "The last one chose {N}": lambda t, n: n == _chosen(t.earlier_pass) != _chosen(t.search),
    "(?:It|Pass \\d+) read only real leaves": lambda t: not any(t.root.at(path).children for path in t.search.read),
    "(?:It|Pass \\d+) found a forced win": lambda t: abs(t.value(())) == inf,
    "so a deeper one would find the same value": _is_final,
    "(?:It|Pass \\d+) reached the depth limit": lambda t: t.depth == t.options["depth"],
    "\\bStop\\b": lambda t: t.search is t.passes[-1],
    "But it rests on evaluations, so go deeper": lambda t: t.search is not t.passes[-1],
    "Its moves are sorted by what they last returned, (largest|smallest) first: (.*)\\.$": _is_sorted,
    "(?<=[:,d] ){N} \\([≥≤]?{X}\\)": lambda t, n, x: [search.returned[n] for search in t.passes[: t.pass_number - 1] if n in search.returned][-1:] == [x],
    "Nobody chooses at the root, so there are no moves to sort": lambda t: t.combines(()),
    "The moves keep their order, so the last pass is of no help to this one": lambda t: not t.search.orders,
    "(?:Moved to the front: |(?<=, )|(?<= and )){N} at {N}": lambda t, n, m: n == (*m, t.search.orders[m][0]),
    "Those moves are first already, so nothing moves": lambda t: all(order[0] == t.earlier_pass.tried.get(path, order)[0] for path, order in t.search.orders.items()),
    "In pass {X} it returned {R}{X}": _returned_in_pass,
    "read {X} values? in {X} pass(?:es)?": lambda t, read, passes: (read, passes) == (t.total("read"), len(t.passes)),
    "{N} lies below the depth limit of {X}: this pass does not see it": lambda t, n, x: len(n) > t.depth == x,
    "No value at {N} could change this pass's result": lambda t, n: t.cannot_matter(n),
    "^Pass \\d+ pruned {NS}(?: \\(with .*\\))?( and others)?$": lambda t, ns, more: t.is_pruned(ns, bool(more)),
}, [
    "Iterative deepening searches one ply deeper each time, so that it always has an answer ready",
    "At the depth limit, evaluations stand in for what lies below", "Start again from the root, one ply deeper",
    "The table is kept, and a position that is in it tries its best move first",
    "Each node tries its last best move first, then the rest in their usual order", "\\d+ more",
    "If time ran out now, this would be the answer", "It is the root, so the pass is over",
    "{N} has not been reached in this pass",
])

UNKNOWN = Phrasebook({
    "{N} is the unknown x, which this search takes to be {X}, from MAX's side": lambda t, n, x: t.root.at(n) is t.unknown and t.unknown.value == x,
    "(?:This search takes|^With) x = {X}": lambda t, x: t.unknown.value == x,
    "It is pruned for {WHEN}": lambda t, when: t.is_so_just_for(when, t.is_cut_off_in),
    "It is not pruned for any x": lambda t: t.is_so_just_for("any x", lambda search: not t.is_cut_off_in(search)),
    "(?:It is )?the move that is chosen for {WHEN}": lambda t, when: "window" in t.options or t.is_so_just_for(when, lambda search: _chosen(search) == t.here),
}, [])
# fmt: on
