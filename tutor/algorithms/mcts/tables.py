"""The scores among which a step chooses, and the chart of the root's moves."""

from collections.abc import Sequence

from tutor.algorithms.mcts.frame import IterationFrame
from tutor.algorithms.mcts.narration import constant
from tutor.algorithms.mcts.scores import (
    counts_text,
    has_scores,
    minimax_word,
    move_word,
    owner,
    places_to_tell,
    rounded,
    terms,
)
from tutor.core.panels import SideTable
from tutor.core.steps import Event
from tutor.core.tree import CHANCE, ROOT
from tutor.core.values import show

SCORES, CHART = "Scores", "Chart"
_POINTS = 24


def _around(rows: Sequence[int], current: int, most: int | None) -> Sequence[int]:
    top = max(0, rows.index(current) + 1 - most) if most and current in rows else 0
    return rows[top : top + most] if most else rows


def scores_table(frame: IterationFrame, most: int | None) -> SideTable:
    """Of the current node and its siblings; or where the root is at work, of its children."""
    journal, tree, iterations = frame.journal, frame.tree, frame.counted
    parent = max(tree.parents[max(frame.current, ROOT)], ROOT)
    children = [child for child in frame.move_order.children(parent) if frame.state(child)]
    if not has_scores(journal, parent, iterations):
        children = []
    shown = _around(children, frame.current, most)
    current = shown.index(frame.current) if frame.current in shown else None
    if tree.kinds[parent] is CHANCE:
        drawn = [
            (
                move_word(tree, child),
                counts_text(journal, child, iterations),
                show(tree.probability(child)),
            )
            for child in shown
        ]
        return SideTable(SCORES, ("", "U/n", "chance"), drawn, current, "drawn, not chosen")
    found = {child: terms(journal, frame.settings, child, iterations) for child in children}
    places, loss = (
        places_to_tell([each.score for each in found.values()]),
        float(journal.rewards.loss),
    )
    top = (
        max((each.score - loss for each in found.values() if each.bonus < float("inf")), default=0)
        or 1
    )
    rows, bars = [], []
    for child in shown:
        mean, bonus = found[child]
        is_new = bonus == float("inf")
        numbers = (
            ("", "", "∞")
            if is_new
            else [rounded(each, places) for each in (mean, bonus, mean + bonus)]
        )
        rows.append((move_word(tree, child, 5), *numbers))
        bars.append((0.0, 1.0) if is_new else ((mean - loss) / top, bonus / top))
    note = (
        f"bonus = {constant(frame)}×√(ln {journal.counts(parent, iterations)[1]} / n)"
        if children
        else ""
    )
    return SideTable(SCORES, ("", "U/n", "+bonus", "≈score"), rows, current, note, bars)


def chart_table(frame: IterationFrame, most: int | None) -> SideTable:
    """The most visited first, each with its share of the visits as the run went on."""
    journal, tree, iterations = frame.journal, frame.tree, frame.counted
    children = [child for child in frame.move_order.children(ROOT) if frame.state(child)]
    if not has_scores(journal, ROOT, iterations):
        children = []
    children.sort(key=lambda child: -journal.counts(child, iterations)[1])
    moments = sorted(
        {iterations * point // _POINTS for point in range(1, _POINTS + 1)} | {iterations}
    )
    totals = [max(1, journal.counts(ROOT, moment)[1]) for moment in moments]
    rows, curves = [], []
    for child in children[:most]:
        visits = journal.counts(child, iterations)[1]
        mean = rounded(terms(journal, frame.settings, child, iterations).mean) if visits else ""
        rows.append(
            (
                move_word(tree, child, 5),
                str(visits),
                mean,
                *([minimax_word(journal, child)] if journal.exact else []),
            )
        )
        curves.append(
            [
                journal.counts(child, moment)[1] / total
                for moment, total in zip(moments, totals, strict=True)
            ]
        )
    top = max((share for curve in curves for share in curve[len(curve) // 4 :]), default=0) or 1
    curves = [[min(1, share / top) for share in curve] for curve in curves]
    columns = "", "n", "mean", *(["minimax"] if journal.exact else [])
    is_chosen = frame.event is Event.DONE and rows and tree.kinds[ROOT] is not CHANCE
    note = f"{owner(tree, children[0])}'s mean; visits, 0 to {top:.0%}" if children else ""
    return SideTable(CHART, columns, rows, 0 if is_chosen else None, note, curves=curves)
