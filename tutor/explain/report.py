"""The Report of a plain depth-first search, for an algorithm to build on."""

from itertools import islice
from typing import Any

from tutor.core.counting import CountingRecorder
from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import is_player_node
from tutor.core.recorder import Recorder, SearchResult
from tutor.core.report import Fact, Report
from tutor.core.steps import Bound, show_with_bound
from tutor.core.tree import ROOT
from tutor.explain import phrases
from tutor.explain.phrasing import phrasing_for
from tutor.system.text import counted, listed

_MOST_PRUNED = 10  # subtrees that a result names
_MOST_RULES = 3  # of nodes, that a result states
_MOST_BELOW = 3  # nodes that it names below a lone pruned subtree


class DepthFirstReport(Report):
    """Reports the value, the best line and the leaves read."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder)
        self.result = recorder.result
        self.phrasing = phrasing_for(self.tree)

    def answer(self) -> list[Fact]:
        return answer_facts(self.recorder, self.result, self.value_text())

    def answer_lines(self) -> list[str]:
        lines = [f"Value {self.value_text()}"]
        if self.result.bound is Bound.EXACT and (verdict := self.phrasing.verdict(self.result)):
            lines.append(f"Result: {verdict}")
        moves = _move_facts(self.recorder, self.result)
        return lines + [f"{label}: {text}" for label, text in moves]

    def value_text(self) -> str:
        """Return the root's value as the answer gives it."""
        return result_value_text(self.result)

    def work_done(self) -> str:
        read = self.result.counts.evaluated
        total = self.tree.leaf_count(self.settings.depth_limit)
        if total is None:
            return f"read {counted(read, 'leaf', 'leaves')}"
        return f"read {read:,} of {counted(total, 'leaf', 'leaves')}"

    def savings(self) -> list[str]:
        if self.recorder.algorithm.no_cuts_reason(self.tree):
            return []
        return [counted(self.result.counts.cuts, "cut")]

    def remarks(self) -> list[str]:
        move_order = self.recorder.final_pass.move_order
        remarks = self.phrasing.result_remarks(self.result, move_order.depth_limit)
        remarks += self.own_remarks()
        remarks += self._known_moves(move_order)
        end = self.result.line[-1] if self.result.line else ROOT
        if not is_player_node(self.tree, end) and move_order.children(end):
            decider = phrases.decider_at(self.tree, end)
            remarks.append(f"From {phrases.node_name(self.tree, end)} on, {decider} decides.")
        return remarks

    def _known_moves(self, move_order: MoveOrder) -> list[str]:
        """Return the rules of the first few nodes that keep the search from some children."""
        nodes = (node for node in self.tree.rules if move_order.is_limited(node))
        in_sight = (node for node in nodes if not move_order.is_beyond(node))
        return [self.tree.rules[node].premise(self.tree) for node in islice(in_sight, _MOST_RULES)]

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        if recorder.algorithm.may_return_a_bound:
            return {"bound": self.result.bound.name.lower()}
        return {}

    def own_remarks(self) -> list[str]:
        """Return the remarks that a subclass adds."""
        return []


def result_value_text(result: SearchResult) -> str:
    """Return a result's value as `4`, `1/3 ≈ 0.3333` or `≥4, only a bound`."""
    if result.bound is Bound.EXACT:
        return phrases.exact_and_decimal(result.value)
    if result.bound is Bound.NONE:
        return f"{phrases.exact_and_decimal(result.value)}, unproven"
    return f"{show_with_bound(result.value, result.bound)}, only a bound"


def answer_facts(recorder: Recorder, result: SearchResult, value_text: str) -> list[Fact]:
    """Return the value, with what it means for a game, and then the best move and line."""
    if result.bound is Bound.EXACT and (verdict := phrasing_for(recorder.tree).verdict(result)):
        value_text += f": {verdict}"
    return [("Value", value_text), *_move_facts(recorder, result)]


def _move_facts(recorder: Recorder, result: SearchResult) -> list[Fact]:
    """Return the best move and line; or the move alone, if the value is not exact."""
    if not result.line:
        return []
    tree = recorder.tree
    move = phrases.move_name(tree, result.line[0])
    if result.bound is not Bound.EXACT:
        # A bound that comes from a window has a move that reaches the window's edge.
        return [("Chosen move" if recorder.algorithm.may_return_a_bound else "Good enough", move)]
    return [(phrases.BEST_MOVE, move), ("Best line", phrasing_for(tree).line_text(result.line))]


def pruned_facts(recorder: Recorder) -> list[Fact]:
    """Return one fact that names what a finished search skipped, or none if it skipped nothing.

    A game has none either, since its nodes' names repeat.
    """
    tree = recorder.tree
    if tree.is_lazy:
        return []
    final_pass = recorder.final_pass
    tops = list(islice(recorder.pruned_in(final_pass), _MOST_PRUNED + 1))
    if not tops:
        return []
    label = f"Pass {len(recorder.passes)} pruned" if recorder.passes else phrases.PRUNED
    if len(tops) == 1:
        return [(label, phrases.subtree_text(final_pass.move_order, tops[0], _MOST_BELOW))]
    names = [phrases.short_name(tree, top) for top in tops]
    if len(tops) > _MOST_PRUNED:
        names[-1] = "others"
    return [(label, listed(names))]
