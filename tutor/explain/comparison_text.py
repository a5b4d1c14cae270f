"""A comparison of searches as lines of text, or as data for JSON."""

from collections.abc import Mapping
from typing import Any

from tutor.core import catalogue
from tutor.core.frame import Frame
from tutor.core.recorder import Counts
from tutor.core.settings import Settings
from tutor.explain import phrases
from tutor.explain.comparison import AS_GIVEN, BEST_FIRST, WORST_FIRST, Comparison, NodesAtDepth
from tutor.explain.json_data import counts_data
from tutor.system.text import counted

_GIVEN_ROW = f"alpha-beta, {AS_GIVEN}"
_BEST_ROW = f"alpha-beta, {BEST_FIRST}"
_WORST_ROW = f"alpha-beta, {WORST_FIRST}"
_ORDER_OF_ROW = {_GIVEN_ROW: AS_GIVEN, _BEST_ROW: BEST_FIRST, _WORST_ROW: WORST_FIRST}
_STANDARD_SWITCHES = ("table", "deepen")  # every comparison tries these where it can
_MAX_LEAVES_NAMED = 40


def _added_options(variant: Settings, plain: Settings) -> list[str]:
    """Return the keys of the options that a variant has and plain alpha-beta does not."""
    return [key for key, choice in variant.extras if (key, choice) not in plain.extras]


def _is_custom(variant: Settings, plain: Settings) -> bool:
    """Return whether a variant differs from plain alpha-beta by more than a table or deepening."""
    has_other_options = any(key not in _STANDARD_SWITCHES for key in _added_options(variant, plain))
    return variant.algorithm != plain.algorithm or has_other_options


def _variant_name(variant: Settings, plain: Settings) -> str:
    """Return the name of a variant's row, such as `transposition table`."""
    if _is_custom(variant, plain):
        return "as you set it"
    added = _added_options(variant, plain)
    return "with table and deepening" if len(added) > 1 else catalogue.options()[added[0]].title


def searches(comparison: Comparison) -> dict[str, Counts | None]:
    """Return each search's counts under the name of its row, in the order in which they show."""
    rows = {
        "minimax": comparison.minimax,
        _GIVEN_ROW: comparison.given,
        _BEST_ROW: comparison.best,
        _WORST_ROW: comparison.worst,
    }
    for variant, counts in comparison.variants.items():
        rows[_variant_name(variant, comparison.settings)] = counts
    return rows


def heading(comparison: Comparison, title: str) -> str:
    """Return the line above a comparison: the tree's title, and the searches' conventions."""
    return " · ".join(filter(None, [title, f"minimax and {comparison.settings.describe()}"]))


def why_missing(comparison: Comparison, row_name: str) -> str:
    """Return the phrase to show in a row that has no counts."""
    if comparison.minimax is None and row_name in (_BEST_ROW, _WORST_ROW):
        return "needs minimax to finish"
    return "past the step budget"


def skipped_leaves(frame: Frame) -> list[int]:
    """Return the leaves that the search has pruned by this frame, from left to right."""
    return [leaf for leaf in frame.tree.leaves() if frame.cut_above(leaf) is not None]


def chart(
    comparison: Comparison, title: str, final_frames: Mapping[str, Frame] | None = None
) -> list[str]:
    """Return the whole comparison as sentences, for someone who cannot see it drawn.

    Given the last frame of each move order's search, it also names the leaves that were skipped.
    """
    lines = [heading(comparison, title), ""]
    for name, counts in searches(comparison).items():
        if counts:
            facts = f"visits {counted(counts.visited, 'node')}"
            facts += f", reads {counted(counts.evaluated, 'leaf', 'leaves')}"
        else:
            facts = why_missing(comparison, name)
        if final_frames and name in _ORDER_OF_ROW:
            frame = final_frames[_ORDER_OF_ROW[name]]
            skipped = phrases.node_names(frame.tree, skipped_leaves(frame), _MAX_LEAVES_NAMED)
            facts += f", skips {skipped or 'none'}"
        lines.append(f"{name}: {facts}.")
    return lines + remarks(comparison)


def remarks(comparison: Comparison) -> list[str]:
    """Return the lines below the table: notes on its rows, the best case, and growth by depth."""
    lines = []
    if any(_is_custom(variant, comparison.settings) for variant in comparison.variants):
        lines += ["", f"The last row is {comparison.chosen.describe()}."]
    if comparison.variants:
        lines += ["", 'The rows below "worst first" start from the given move order.']
    if None in searches(comparison).values():
        lines += ["", "Some searches were too long to finish. Lower the depth to see them."]
    if comparison.shape:
        lines += ["", *_best_case_lines(comparison, *comparison.shape)]
    if comparison.growth:
        lines += ["", "Nodes visited, by depth limit", "depth     minimax  alpha-beta   share"]
        lines += map(_growth_line, comparison.growth)
    return lines


def _best_case_lines(comparison: Comparison, branching: int, depth: int) -> list[str]:
    """Return Knuth and Moore's formula for a uniform tree, and why it fails here if it does."""
    leaves = comparison.minimal_tree_leaves
    best = comparison.best
    formula = f"for b = {branching} and m = {depth}: b^⌈m/2⌉ + b^⌊m/2⌋ − 1 = {leaves:,} leaves."
    if comparison.best_case or not (best and leaves):
        return [f"Best case, {formula}"]
    if best.evaluated > leaves:
        reason = "strict pruning does not cut on this tree's equal values"
    else:
        reason = "a search needs fewer where it meets ∞ or -∞"
    return [f"The usual formula, {formula}", f"It does not hold here: {reason}."]


def _growth_line(row: NodesAtDepth) -> str:
    """Return one line of the table of nodes visited by depth limit."""
    minimax = f"{row.minimax:,}" if row.minimax else "too many"
    alphabeta = f"{row.alphabeta:,}" if row.alphabeta else "too many"
    share = f"{row.alphabeta / row.minimax:8.1%}" if row.minimax and row.alphabeta else ""
    return f"{row.depth:5}{minimax:>12}{alphabeta:>12}{share}"


def comparison_data(comparison: Comparison) -> dict[str, Any]:
    """Return the data that `compare --json` prints."""

    def optional_counts(counts: Counts | None, has_table: bool = False) -> dict[str, int] | None:
        return None if counts is None else counts_data(counts, has_table)

    data: dict[str, Any] = {
        "minimax": optional_counts(comparison.minimax),
        "given": optional_counts(comparison.given),
        "best": optional_counts(comparison.best),
        "worst": optional_counts(comparison.worst),
    }
    for variant, counts in comparison.variants.items():
        variant_data = optional_counts(counts, variant.is_on("table"))
        if not _is_custom(variant, comparison.settings):
            data["_".join(filter(variant.is_on, _STANDARD_SWITCHES))] = variant_data
        if variant == comparison.chosen:
            data["as_set"] = variant_data
    return {
        **data,
        "best_case": comparison.best_case,
        "growth": [row._asdict() for row in comparison.growth],
        "convention": {**comparison.settings.convention_rules, "order": comparison.settings.order},
    }
