"""What negamax may say. Its numbers are from the side of the player who moves."""

from math import inf

from tests.support.claims.depth_first import DEPTH_FIRST
from tests.support.claims.phrasebook import Phrasebook, holds


def _own_value(truth, path):
    return truth.sign(truth.mover(path)) * truth.value(path)


def _is_worth(truth, path, *claims):
    """Return whether a node has each of the values given as a relation, a number and a player."""
    triples = zip(claims[::3], claims[1::3], claims[2::3], strict=True)
    return all(
        holds(truth.sign(player) * truth.value(path), relation, x)
        for relation, x, player in triples
        if player
    )


# Alpha-beta's phrases that negamax uses with another meaning.
_FROM_MAXS_SIDE = (
    "{N} is (?:really )?worth",
    "So far it is",
    "{P} is now sure",
    "v . {W}",
    "v = {X} does",
    "v equals {W} at",
    "[Nn]othing is",
    "(?=sure of",
)
_SHARED = {
    phrase: is_true
    for phrase, is_true in DEPTH_FIRST.claims.items()
    if not phrase.startswith(_FROM_MAXS_SIDE)
}  # fmt: skip

# fmt: off
NEGAMAX = Phrasebook(_SHARED, DEPTH_FIRST.asides) | Phrasebook({
    "{N} is worth {R}{X} to {P}(?:, (?:which is|so) {R}{X} to {P})?": _is_worth,
    "So far it is known to be worth {R}{X}": lambda t, r, x: holds(_own_value(t, t.here), r, x),
    "{P} is now sure of {X} or more at {N}, by moving to {N}": lambda t, p, x, n, m: t.kind(n) == p and m[:-1] == n and t.sign(p) * t.value(m) >= x,
    "{P}, who is already sure of {X} at {N}": lambda t, p, x, n: t.kind(n) == p and n in t.above() and _own_value(t, n) >= x,
    "{P}, whom the starting window counts as sure of {X}": lambda t, p, x: x == t.sign(p) * t.window[p == "MIN"],
    "{P} moves at {N}": lambda t, p, n: t.mover(n) == p,
    "The window of {N} is negated and swapped, to be from {P}'s side": lambda t, n, p: n == t.here[:-1] and t.mover(t.here) == p,
    "(?:The given window is shown|These numbers are) from {P}'s side": lambda t, p: t.mover(t.here) == p,
    "^α = -\\({X}\\) = {X}, β = -\\({X}\\) = {X}$": lambda t, a, alpha, b, beta: (-a, -b) == (alpha, beta) == (t.own_bound("α"), t.own_bound("β")),
    "^v = max\\({X}, -\\({X}\\)\\) = {X}$": lambda t, v, child, x: max(v, -child) == x and -child == t.sign(t.mover(t.here)) * t.search.returned[t.child],
    "v . β \\?  {X} ([≥>]) {X}  (yes|no)(?:: cut)?": lambda t, a, r, b, said: b == t.own_bound("β") and holds(a, r, b) == (said == "yes"),
    "v = {X} does not beat α = {X}": lambda t, v, alpha: v <= alpha,
    "{N} is (?:at the depth limit, with an evaluation of )?{X} from MAX's side": lambda t, n, x: t.value(n) == x,
    "It is {P}'s turn there, so it (?:keeps its sign|scores {X})": lambda t, p, x: t.mover(t.here) == p and (p == "MAX" if x is None else x == _own_value(t, t.here)),
    "{P} will not allow {P} more than β = {X}": lambda t, other, p, x: t.mover(t.here) == p != other and x == t.own_bound("β"),
    "Nothing is better for {P} than {X}": lambda t, p, x: x == inf,
    "So skip {NS}": lambda t, ns: t.is_skipped(ns) and all(map(t.cannot_matter, ns)),
    "It changes sign on its way up to {N}": lambda t, n: n == t.here[:-1],
    "That is from MAX's side: the root returns {X}, from MIN's": lambda t, x: t.kind(()) == "MIN" and x == -t.search.value,
    "v equals β at {N}": lambda t, n: n in t.search.tried,
}, [
    "takes a maximum too", "Each node is scored for its own mover", "every node wants the largest value",
    "only α ever does, at any node", "It was read at step \\d+",
])
# fmt: on
