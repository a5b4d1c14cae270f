"""The two tables beside the tree: the scores that a step compares, and the root's moves."""

from collections.abc import Sequence

from tutor.algorithms.mcts.frame import MonteCarloFrame
from tutor.algorithms.mcts.options import exploration_text
from tutor.algorithms.mcts.scores import (
    Scoreboard,
    decimals_needed,
    minimax_text,
    owner_name,
    rounded,
)
from tutor.core.panels import SideTable
from tutor.core.tree import CHANCE, NO_NODE, ROOT, Tree
from tutor.core.values import INF, show
from tutor.system.text import shorten

SCORES = "Scores"
CHART = "Chart"

_POINTS_PER_CURVE = 24
_MOVE_WIDTH = 5
_OUTCOME_WIDTH = 7


def scores_table(frame: MonteCarloFrame, most_rows: int | None) -> SideTable:
    """Return the scores of the current node and its siblings; or at the root, of its children."""
    parent = ROOT if frame.current in (ROOT, NO_NODE) else frame.tree.parents[frame.current]
    children = _children_in_search_tree(frame, parent)
    shown = _rows_around(children, frame.current, most_rows)
    current = shown.index(frame.current) if frame.current in shown else None
    if frame.tree.kinds[parent] is CHANCE:
        return _outcomes_table(frame, shown, current)

    scoreboard = frame.scoreboard
    scores = [scoreboard.score(child) for child in children]
    decimals = decimals_needed(scores)
    # A bar starts at the reward of a loss, and the top finite score fills it.
    loss = float(frame.journal.rewards.loss)
    full_bar = max((score - loss for score in scores if score < INF), default=0) or 1
    rows = []
    bars = []
    for child in shown:
        move = _move_label(frame.tree, child, _MOVE_WIDTH)
        if scoreboard.visits(child):
            mean = scoreboard.mean(child)
            bonus = scoreboard.bonus(child)
            numbers = [rounded(number, decimals) for number in (mean, bonus, mean + bonus)]
            rows.append((move, *numbers))
            bars.append(((mean - loss) / full_bar, bonus / full_bar))
        else:
            rows.append((move, "", "", "∞"))
            bars.append((0.0, 1.0))
    note = f"bonus = {exploration_text(frame.settings)}×√(ln {scoreboard.visits(parent)} / n)"
    return SideTable(
        heading=SCORES,
        columns=("", "U/n", "+bonus", "≈score"),
        rows=rows,
        current=current,
        note=note if children else "",
        bars=bars,
    )


def _outcomes_table(
    frame: MonteCarloFrame, outcomes: Sequence[int], current: int | None
) -> SideTable:
    """Return the table for a chance node's children, which have probabilities and no scores."""
    rows = [
        (
            _move_label(frame.tree, outcome, _OUTCOME_WIDTH),
            frame.scoreboard.counts_text(outcome),
            show(frame.tree.probability(outcome)),
        )
        for outcome in outcomes
    ]
    return SideTable(SCORES, ("", "U/n", "chance"), rows, current, note="drawn, not chosen")


def chart_table(frame: MonteCarloFrame, most_rows: int | None) -> SideTable:
    """Return the root's moves, the most visited first, each with its share of visits over time."""
    tree = frame.tree
    moves = _children_in_search_tree(frame, ROOT)
    moves.sort(key=frame.scoreboard.visits, reverse=True)
    shown = moves[:most_rows]
    columns = ["", "n", "mean"]
    if frame.journal.minimax_values:
        columns.append("minimax")

    curves = _shares_of_visits(frame, shown)
    # The first few iterations give wild shares, so the first quarter does not set the scale.
    top = max((share for curve in curves for share in curve[len(curve) // 4 :]), default=0) or 1
    has_chosen_move = frame.is_done and bool(shown) and tree.kinds[ROOT] is not CHANCE
    return SideTable(
        heading=CHART,
        columns=columns,
        rows=[_chart_row(frame, move) for move in shown],
        current=0 if has_chosen_move else None,
        note=f"{owner_name(tree, moves[0])}'s mean; full bar: {top:.0%}" if moves else "",
        curves=[[min(1, share / top) for share in curve] for curve in curves],
        curves_heading="visit share",
    )


def _chart_row(frame: MonteCarloFrame, move: int) -> list[str]:
    """Return a move's name, visits and mean, and its minimax value if that is known."""
    visits = frame.scoreboard.visits(move)
    mean = rounded(frame.scoreboard.mean(move)) if visits else ""
    row = [_move_label(frame.tree, move, _MOVE_WIDTH), str(visits), mean]
    if frame.journal.minimax_values:
        row.append(minimax_text(frame.journal, move))
    return row


def _shares_of_visits(frame: MonteCarloFrame, moves: Sequence[int]) -> list[list[float]]:
    """Return each move's share of the root's visits, at evenly spaced moments up to this step."""
    points = range(1, _POINTS_PER_CURVE + 1)
    moments = sorted({frame.back_ups * point // _POINTS_PER_CURVE for point in points})
    curves: list[list[float]] = [[] for _ in moves]
    for moment in moments:
        scoreboard = Scoreboard(frame.journal, moment)
        root_visits = max(1, scoreboard.visits(ROOT))
        for move, curve in zip(moves, curves, strict=True):
            curve.append(scoreboard.visits(move) / root_visits)
    return curves


def _children_in_search_tree(frame: MonteCarloFrame, parent: int) -> list[int]:
    """Return the children that have counts at this step, or none if those do not add up."""
    if not frame.scoreboard.can_score_children(parent):
        return []
    return [child for child in frame.move_order.children(parent) if frame.is_in_search_tree(child)]


def _rows_around(nodes: list[int], current: int, most_rows: int | None) -> list[int]:
    """Return the first `most_rows` nodes, scrolled just enough to include the current one."""
    if not most_rows:
        return nodes
    first = max(0, nodes.index(current) + 1 - most_rows) if current in nodes else 0
    return nodes[first : first + most_rows]


def _move_label(tree: Tree, node: int, width: int) -> str:
    """Return the label of the move to a node, or else the node's name, cut to this width."""
    return shorten(tree.move(node) or tree.name(node), width)
