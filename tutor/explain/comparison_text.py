"""A comparison in words, or as data."""

from collections.abc import Mapping
from typing import Any

from tutor.core import catalogue
from tutor.core.frame import Frame
from tutor.core.recorder import Counts
from tutor.core.settings import Settings
from tutor.explain import phrases
from tutor.explain.comparison import Comparison
from tutor.explain.json_data import counts_data
from tutor.system.text import counted

_OVER, _AS_SET = "past the step budget", "as you set it"


def _name(settings: Settings, plain: Settings) -> str:
    extras = [key for key, choice in settings.extras if (key, choice) not in plain.extras]
    if settings.algorithm != plain.algorithm or not {*extras} <= {"table", "deepen"}:
        return _AS_SET
    return "with table and deepening" if extras[1:] else catalogue.options()[extras[0]].title


def searches(comparison: Comparison) -> dict[str, Counts | None]:
    rows = {
        "minimax": comparison.minimax,
        "alpha-beta, as given": comparison.given,
        "alpha-beta, best first": comparison.best,
        "alpha-beta, worst first": comparison.worst,
    }
    for settings, counts in comparison.helped.items():
        rows[_name(settings, comparison.settings)] = counts
    return rows


def heading(comparison: Comparison, title: str) -> str:
    return " · ".join(filter(None, [title, f"minimax and {comparison.settings.describe()}"]))


def why_missing(comparison: Comparison, name: str) -> str:
    is_blocked = comparison.minimax is None and name.endswith("first")
    return "needs the values of minimax" if is_blocked else _OVER


def skipped_leaves(frame: Frame) -> list[int]:
    return [leaf for leaf in frame.tree.leaves() if frame.cut_above(leaf) is not None]


def _best_case(comparison: Comparison, b: int, m: int) -> list[str]:
    count, best = comparison.minimal_tree, comparison.best
    formula = f"for b = {b} and m = {m}: b^⌈m/2⌉ + b^⌊m/2⌋ − 1 = {count:,} leaves."
    if comparison.best_case or not (best and count):
        return [f"Best case, {formula}"]
    reason = "a search needs fewer where it meets ∞ or -∞"
    if best.evaluated > count:
        reason = "strict pruning does not cut on this tree's equal values"
    return [f"The usual formula, {formula}", f"It does not hold here: {reason}."]


def chart(comparison: Comparison, title: str, ends: Mapping[str, Frame] | None = None) -> list[str]:
    """For someone who cannot see it drawn. `ends` are the searches that `finished` gives."""
    lines = [heading(comparison, title), ""]
    for name, counts in searches(comparison).items():
        facts = why_missing(comparison, name)
        if counts:
            facts = f"visits {counted(counts.visited, 'node')}"
            facts += f", reads {counted(counts.evaluated, 'leaf', 'leaves')}"
        if frame := (ends or {}).get(name.partition(", ")[2]):
            facts += (
                f", skips {phrases.node_names(frame.tree, skipped_leaves(frame), 40) or 'none'}"
            )
        lines.append(f"{name}: {facts}.")
    return lines + remarks(comparison)


def remarks(comparison: Comparison) -> list[str]:
    lines, rows = [], searches(comparison)
    if _AS_SET in rows:
        lines += ["", f"The last row is {comparison.chosen.describe()}."]
    if comparison.helped:
        lines += ["", "The rows under the three orders begin with the moves as given."]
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
    plain, chosen = comparison.settings, comparison.chosen
    runs = {name: getattr(comparison, name) for name in ("minimax", "given", "best", "worst")}
    data = {name: counts and counts_data(counts, False) for name, counts in runs.items()}
    for settings, counts in comparison.helped.items():
        found = counts and counts_data(counts, settings.is_on("table"))
        if _name(settings, plain) != _AS_SET:
            data["_".join(key for key in ("table", "deepen") if settings.is_on(key))] = found
        if settings == chosen:
            data["as_set"] = found
    return {
        **data,
        "best_case": comparison.best_case,
        "growth": [row._asdict() for row in comparison.growth],
        "convention": {**comparison.settings.convention_rules, "order": comparison.settings.order},
    }
