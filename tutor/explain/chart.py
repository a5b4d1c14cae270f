"""A comparison as a table with bars, or as data."""

from typing import Any

from tutor.search import catalogue
from tutor.search.comparison import Comparison
from tutor.search.recorder import Counts

_BAR = 18
_OVER = "past the step budget"


def _rows(comparison: Comparison) -> dict[str, Counts | None]:
    rows = {
        "minimax": comparison.minimax,
        "alpha-beta, as given": comparison.given,
        "alpha-beta, best first": comparison.best,
        "alpha-beta, worst first": comparison.worst,
    }
    if comparison.chosen:
        settings, counts = comparison.chosen
        rows[catalogue.options()[settings.extras[0][0]].title] = counts
    return rows


def _bar(number: int, most: int) -> str:
    return f"{number:>9,} {'█' * max(1, round(_BAR * number / most)):{_BAR}}"


def _best_case(comparison: Comparison, b: int, m: int) -> list[str]:
    count, best = comparison.minimal_tree, comparison.best
    formula = f"for b = {b} and m = {m}: b^⌈m/2⌉ + b^⌊m/2⌋ − 1 = {count:,} leaves."
    if comparison.best_case or not (best and count):
        return [f"Best case, {formula}"]
    reason = "a search needs fewer where it meets ∞ or -∞"
    if best.evaluated > count:
        reason = "strict pruning does not cut on this tree's equal values"
    return [f"The usual formula, {formula}", f"It does not hold here: {reason}."]


def chart(comparison: Comparison, title: str) -> list[str]:
    rows = _rows(comparison)
    known = [counts for counts in rows.values() if counts]
    lines = [" · ".join(filter(None, [title, f"minimax and {comparison.settings.describe()}"])), ""]
    lines.append(f"{'':23}{'nodes':>9} {'visited':{_BAR - 1}}{'leaves':>9} read")
    for name, counts in rows.items():
        if counts:
            visited = _bar(counts.visited, max(each.visited for each in known))
            read = _bar(counts.evaluated, max(each.evaluated for each in known))
            lines.append(f"{name:23}{visited}{read[1:]}".rstrip())
        else:
            is_blocked = comparison.minimax is None and name.endswith("first")
            lines.append(f"{name:25}{'needs the values of minimax' if is_blocked else _OVER}")
    if comparison.chosen:
        lines += ["", f"The last row is {comparison.chosen[0].describe()}."]
    if None in rows.values():
        lines += ["", "Lower the depth to fill in the rest."]
    if comparison.shape:
        lines += ["", *_best_case(comparison, *comparison.shape)]
    if comparison.growth:
        lines += ["", "Nodes visited, by depth limit", "depth     minimax  alpha-beta   share"]
    for depth, full, pruned in comparison.growth:
        cells = [f"{number:,}" if number else "too many" for number in (full, pruned)]
        share = f"{pruned / full:8.1%}" if full and pruned else ""
        lines.append(f"{depth:5}{cells[0]:>12}{cells[1]:>12}{share}")
    return lines


def chart_data(comparison: Comparison) -> dict[str, Any]:
    runs = zip(
        ("minimax", "given", "best", "worst", "as_set"), _rows(comparison).values(), strict=False
    )
    return {
        **{name: counts and counts._asdict() for name, counts in runs},
        "best_case": comparison.best_case,
        "growth": [row._asdict() for row in comparison.growth],
        "convention": {**comparison.settings.switches, "order": comparison.settings.order},
    }
