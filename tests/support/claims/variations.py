"""What is said of nodes that have rules, and of leaves that are transformed."""

import re
from itertools import combinations, pairwise
from math import inf

from tests.support.claims.phrasebook import Phrasebook, number

PLACE = r"(\d+)(?:st|nd|rd|th)"
DECIDER = rf"(?:the (median)|{{P}}'s {PLACE} best move)"
EXPRESSION = r"(?:2\*u \+ 1|u\^\d|-u|m..\(u, \d+\))"
KEPT = "So (?:the move and the cuts|the move|the cuts|the choices)"


def _values(truth):
    return sorted(truth.value(child) for child in truth.children(truth.here))


def _numbers(text):
    return [number(word) for word in re.split(", | and ", text) if word]


def _decides(truth, path, median, player, rank):
    node = truth.root.at(path)
    if median:
        return node.rule == "median"
    return (node.rule, node.kind.upper(), node.argument) == ("rank", player, int(rank))


def _is_ranked(truth, place, end):
    node = truth.root.at(truth.here)
    return node.argument == int(place) and (node.kind == "max") == (end == "largest")


def _is_fixed(truth, player, path, child):
    node = truth.root.at(path)
    return node.rule == "fixed" and truth.kind(path) == player and child == (*path, node.argument)


def _is_barred(truth, path):
    parents = [truth.root.at(path[:length]) for length in range(len(path))]
    steps = zip(parents, path, strict=True)
    return any(parent.rule == "fixed" and parent.argument != index for parent, index in steps)


def _has_one_move(truth):
    return truth.root.at(truth.here).rule == "fixed"


def _move(search):
    return (search.best[()],) if () in search.best else None


def _pruned(search):
    return {path for paths in search.skipped.values() for path in paths}


def _is_unchanged(truth):
    before = truth.before_transform()
    after = truth.passes[-1]
    return _move(before) == _move(after) and _pruned(before) == _pruned(after)


def _keeps_order(truth):
    return all(low[1] < high[1] for low, high in pairwise(truth.transformed_pairs()))


def _is_linear(truth):
    points = [point for point in truth.transformed_pairs() if abs(point[0]) != inf]
    return all(
        (y2 - y1) * (x3 - x1) == (y3 - y1) * (x2 - x1)
        for (x1, y1), (x2, y2), (x3, y3) in combinations(points, 3)
    )


def _averages(truth, path):
    node = truth.root.at(path)
    count = len(node.children)
    return (node.kind == "chance" and count > 1) or (node.rule == "median" and count % 2 == 0)


def _only_compares(truth):
    return not any(_averages(truth, path) for path in truth.passes[-1].tried)


def _names_pruned(search, paths, more):
    return set(paths or ()) < _pruned(search) if more else set(paths or ()) == _pruned(search)


# fmt: off
RULES = Phrasebook({
    "the median of its children": lambda t: t.kind(t.here) == "MEDIAN",
    f"the {PLACE} (largest|smallest) of its children, which is {DECIDER}": lambda t, place, end, *decider: _is_ranked(t, place, end) and _decides(t, t.here, *decider),
    f"From {{N}} on, {DECIDER} decides": _decides,
    f"it has been wide open since {{N}}, where {DECIDER} decides": lambda t, n, *decider: t.is_wide_open() and n in t.above() and _decides(t, n, *decider),
    "In order, the values are ([^:]+):": lambda t, values: _numbers(values) == _values(t),
    "the middle one is {X}": lambda t, x: _values(t)[len(_values(t)) // 2] == x and len(_values(t)) % 2,
    "the middle two are {X} and {X}, and the median is their mean": lambda t, a, b: _values(t)[len(_values(t)) // 2 - 1 :][:2] == [a, b] and a + b == 2 * t.value(t.here),
    f"the {PLACE} (largest|smallest) is {{X}}": lambda t, place, end, x: _is_ranked(t, place, end) and x == t.value(t.here),
    "^values = \\[(.*)\\]": lambda t, values: not values or _numbers(values) == [t.value(child) for child in [*t.earlier(), t.child]],
    "That is the last value, so a (?:median|ranking) can now be worked out": lambda t: not t.later(),
    "It is kept, since a (?:median|ranking) is worked out from all the children": lambda t: bool(t.later()),
    "^return (?:median|\\w+-\\w+)\\((.*)\\) = {X}(?: ≈ \\S+)?": lambda t, values, x: sorted(_numbers(values)) == _values(t) and x == t.value(t.here),
    "{P}'s move at {N} is known: it always goes to {N}": _is_fixed,
    "{N} is never reached": _is_barred,
    "{P} has no choice but to take it": lambda t, p: _has_one_move(t) and t.kind(t.here) == p,
    "{N} has no more moves that it can play": lambda t, n: n == t.here and _has_one_move(t),
    "{N} was the last move that can be played. Nothing is left to skip, so this is not a cut": lambda t, n: n == t.child and _has_one_move(t),
}, [
    "its value is", "Any child can move a (?:median|ranking)", "A (?:median|ranking) needs exact values",
    "{N} is on the call stack(?:, with \\d+ of its \\d+ values collected)?",
])

TRANSFORM = Phrasebook({
    f"It was {{X}}, and {EXPRESSION} makes that {{X}}": lambda t, old, new: (t.root.at(t.here).old_value, t.root.at(t.here).value) == (old, new),
    "Before the transform, the value was {X}(?: ≈ \\S+)?": lambda t, x: t.before_transform().value == x,
    "The move is still {N}": lambda t, n: _move(t.before_transform()) == _move(t.passes[-1]) == n,
    "The move changed from {N} to {N}": lambda t, old, new: _move(t.before_transform()) == old != new == _move(t.passes[-1]),
    "The cuts are the same": lambda t: _pruned(t.before_transform()) == _pruned(t.passes[-1]),
    "The cuts changed: it pruned (?:nothing|{NS}( and \\d+ more)?), and now prunes (?:nothing|{NS}( and \\d+ more)?)": lambda t, old, more_old, new, more_new: _names_pruned(t.before_transform(), old, more_old) and _names_pruned(t.passes[-1], new, more_new),
    f"{EXPRESSION} does not keep the leaves in order: {{X}} < {{X}}, but they become {{X}} and {{X}}": lambda t, a, b, c, d: {(a, c), (b, d)} <= set(t.transformed_pairs()) and a < b and c >= d,
    f"{EXPRESSION} keeps the(?:se)? leaves in order": _keeps_order,
    "makes {X} into {X}, which cut tests and averages treat otherwise": lambda t, old, new: abs(old) == inf and (old, new) in t.transformed_pairs(),
    "the search only compares them": _only_compares,
    f"On these leaves, {EXPRESSION} is linear and increasing, so it keeps averages in order too, as at {{N}}": lambda t, n: _is_linear(t) and _keeps_order(t) and _averages(t, n),
    "it is not linear, and {N} takes an average": lambda t, n: not _is_linear(t) and _averages(t, n),
    f"{KEPT} could not change": _is_unchanged,
}, [
    f"(?:Averages can change places, s|S){KEPT[1:]} need not stay the same", "So the search need not stay the same",
])
# fmt: on
