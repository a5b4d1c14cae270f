"""What minimax and alpha-beta may say on a tree, and what must be so for it to be true."""

from math import inf

from tests.support.claims.phrasebook import Phrasebook, beats, holds
from tests.support.claims.truth import Truth

# fmt: off
CLAIMS = {
    "{N} is (?:really )?worth {R}{X}(?: ≈ \\S+)?": lambda t, n, r, x: holds(t.value(n), r, x),
    "So far it is known to be worth {R}{X}": lambda t, r, x: holds(t.value(t.here), r, x),
    "{P} is (?:already )?sure of {X} at {N}": lambda t, p, x, n: t.kind(n) == p and holds(t.value(n), p, x) and n in t.above(),
    "(?=sure of {X}(?: or \\w+)? at {N}(?:, \\d+ levels up)?, by moving to {N})": lambda t, x, n, m: m[:-1] == n and holds(t.value(m), t.kind(n), x),
    "{P} is now sure of {X} or (?:more|less) at {N}": lambda t, p, x, n: t.kind(n) == p and holds(t.value(n), p, x),
    "{P} can (?:push|hold) {N} to {X} or (?:more|less)": lambda t, p, n, x: t.kind(n) == p and holds(t.value(n), p, x),
    "{P} moves at {N} and wants the (largest|smallest) value": lambda t, p, n, w: t.kind(n) == p and (w == "largest") == (p == "MAX"),
    "{P} would move to {N}": lambda t, p, n: t.kind(n[:-1]) == p and t.value(n) == t.value(n[:-1]),
    "(?=worth (?:at \\w+ )?{X}: {P} can move to {N})": lambda t, x, p, n: n[:-1] == t.here and holds(t.value(n), p, x),
    "the {X} comes up from {N}": Truth.comes_from,
    "no child beat {W} = {X}": lambda t, w, x: x == t.bound(w) and not any(beats(t.value(c), t.kind(t.here), x) for c in t.children(t.here)),
    "As the first child, it is {P}'s best so far": lambda t, p: not t.earlier(),
    "which beats {X}: it is {P}'s new best": lambda t, x, p: beats(t.value(t.child), p, x) and all(beats(t.value(t.child), p, t.value(c)) for c in t.earlier()),
    "which does not beat {X} for {P}": lambda t, x, p: not beats(t.value(t.child), p, x),
    "the same as v. On a tie the earlier child keeps its place": Truth.ties,
    "for {P} it cannot beat {W} = {X}": lambda t, p, w, x: x == t.bound(w) and not beats(t.value(t.here), p, x),
    "(?=sure of {X} at .*: it gains nothing from {N})": lambda t, x, n: holds(t.value(n), t.kind(n), x),
    "it will never choose {N}": lambda t, n: t.value(n) != t.value(n[:-1]),
    "best play never reaches {N}": Truth.is_never_reached,
    "So {NS} cannot matter: skip (?:it|them)": lambda t, ns: t.is_skipped(ns) and all(map(t.cannot_matter, ns)),
    "(?:this deep cut skips|Its cut skipped) {NS}": Truth.is_skipped,
    "No value at {N} could change the result": Truth.cannot_matter,
    "{N} was pruned at step \\d+": lambda t, n: n not in t.search.visited,
    "{N} was the last child. Nothing is left to skip, so this is not a cut": lambda t, n: n == t.child and not t.later(),
    "{N} has no more children": lambda t, n: not t.later(),
    "Go on to {N}": lambda t, n: n == t.later()[0] and n in t.search.visited,
    "[Nn]othing is better for {P}(?: than {X})?": lambda t, p, x: x in (None, inf if p == "MAX" else -inf),
    "{W} is still {X}, so there is no cut": lambda t, w, x: t.bound(w) == x == (inf if w == "β" else -inf),
    "nobody is sure of anything yet": lambda t: not t.prunes or (t.is_wide_open() and not any(map(t.combines, t.above()))),
    "it has been wide open since {N}, where chance decides": lambda t, n: t.is_wide_open() and t.kind(n) == "CHANCE" and n in t.above(),
    "the window opens wide again": Truth.is_wide_open,
    "(Strict pruning|Cutting on equality) would read different leaves": Truth.reads_otherwise,
    "read {X} of \\d+ lea(?:f|ves)": lambda t, x: x == t.total("read"),
    "with {X} cuts?": lambda t, x: x == sum(search.cuts for search in t.passes),
    "v equals {W} at {N}": lambda t, w, n: (w == "β") == (t.kind(n) == "MAX"),
    "{N} is a leaf(?:, so its value is simply read: {X}, from MAX's side)?": lambda t, n, x: not t.children(n) and x in (None, t.value(n)),
    "{N} is at the depth limit(?:, so its evaluation, {X}, stands in for all that lies below it)?": lambda t, n, x: len(n) == t.depth and x in (None, t.value(n)),
    "{N} lies below the depth limit of {X}: it is never seen": lambda t, n, x: len(n) > t.depth == x,
    "and has probability {X}": lambda t, x: t.root.at(t.here).shares()[t.child[-1]] == x,
    "The sum is complete": lambda t: not t.later(),
    "Nobody chooses at {N}|From {N} on, chance decides": lambda t, n, m: t.kind(m) == "CHANCE" if n is None else t.combines(n),
    "(?:The|Only this) value goes up to {N}": lambda t, n: n == t.here[:-1],
    "{N} hands down its window": lambda t, n: n == t.here[:-1],
    "^Value {X}(?: ≈ \\S+)?": lambda t, x: t.value(()) == x,
    "Best move {N}": lambda t, n: t.value(n) == t.value(()),
    "^Pruned {NS}(?: \\(with .*\\))?( and others)?$": lambda t, ns, more: t.is_pruned(ns, bool(more)),
    "Best line ([A-Z ›]+)$": lambda t, line: all(t.value(()) in map(t.value, t.paths[n]) for n in line.split(" › ")),
    "v (?:is still (below|above)|equals) {W},": lambda t, side, w: side in (None, "below" if w == "β" else "above"),
    "(?:v|{W}) = (max|min)\\({X}, {X}\\) = {X}": lambda t, w, pick, a, b, c: {"max": max, "min": min}[pick](a, b) == c,
    "v . {W} \\?  {X} ([≥≤<>]) {X}  (yes|no)(?:: cut)?": lambda t, w, a, r, b, said: b == t.bound(w) and holds(a, r, b) == (said == "yes"),
    "v = {X} \\+ {X}×\\(?{X}\\)? = {X}(?: ≈ \\S+)?": lambda t, total, share, value, result: total + share * value == result,
    "v = {X} does not beat {W} = {X}": lambda t, a, w, b: not beats(a, t.kind(t.here), b),
}
# Rules, hedges, and reports of the search's own state, which other tests hold to the reference.
ASIDES = [
    "(?:v|[αβ]) (?:stays(?: {X})?|becomes {X}|rises|falls)", "and perhaps worse for {P}", "that is no promise",
    "An earlier child gave only a bound, and may be better", "A bound need not be a tie", "{N} is not chosen",
    "The {X} from {N} was a bound, so this need not be a tie", "That is a bound: the search did not need the exact value",
    "Its exact value was not needed", "v is not yet a bound on its value", "v is only part of the sum so far",
    "v, the best so far, starts at {X}: no child can be worse", "The window starts wide open", "never the window",
    "its value is its children's weighted average", "on average", "the weighted average of its children",
    "Any child can move an average", "there is no cut(?: here)?", "An average needs exact values", "The test passes",
    "strict pruning cuts only beyond it", "[Ff]ail-hard returns the window's edge(?:, not| in place of) v = {X}",
    "It is the root, so the search is over", "{N} has not been reached yet", "Its (?:value|evaluation) was read at step \\d+",
    "{N} is on the call stack(?:; its only child is (?:not )?in v|, with \\d+ of its \\d+ children taken into v)",
    "^(?:Alpha-beta|Minimax|Negamax)\\b[^.]*?(?= read)",
    "by moving to {N}", "\\d+ levels up", "{P} can move to {N}", "it gains nothing from {N}",
    "^(?:return )?(?:[A-Z]+|[vαβ]) = .*", "^return {X}.*", r"\b(?:[Ss]o|and|but)\b",
]
# fmt: on

DEPTH_FIRST = Phrasebook(CLAIMS, ASIDES)
