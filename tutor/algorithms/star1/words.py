"""Star1's listing, its labels, and its account of a chance node."""

from typing import Any

from tutor.algorithms.alphabeta.report import AlphaBetaReport
from tutor.algorithms.alphabeta.words import AlphaBetaInspector, AlphaBetaLister, AlphaBetaWords
from tutor.algorithms.star1.interval import interval, intervals
from tutor.algorithms.star1.narration import Star1Narrator, cause_of_cut
from tutor.algorithms.star1.search import is_strict
from tutor.core.counting import CountingRecorder
from tutor.core.frame import Frame, Status
from tutor.core.options import BOUNDS
from tutor.core.panels import CallWorking, NumberLine
from tutor.core.presenter import Explanation
from tutor.core.steps import ONE_STEP_CALL_EVENTS, Bound, Event, Step
from tutor.core.tree import CHANCE, MAX, NO_NODE
from tutor.core.values import is_finite, show, to_json
from tutor.explain import phrases
from tutor.explain.listing import Lines
from tutor.explain.working import ARROW


class _Lister(AlphaBetaLister):
    arguments_under_chance = ", α', β'"

    def after_outcome(self) -> Lines:
        below, above = "<>" if is_strict(self.frame.settings) else "≤≥"
        low, high = ("α", "β") if self.frame.settings.fail == "hard" else ("it", "it")
        step = self.frame.step if self.frame.started else None
        is_testing = (
            step and step.event is not Event.FOLD and self.frame.tree.kinds[step.node] is CHANCE
        )
        is_high = is_testing and Star1Narrator(self.frame).loser is not MAX
        return [
            (None if is_high else Event.TEST, f"  if v+rest×hi {below} α: return {low}"),
            (Event.TEST, f"  if v+rest×lo {above} β: return {high}"),
            (Event.RETURN, "return v"),
        ]


class _Inspector(AlphaBetaInspector):
    def unvisited(self) -> Explanation:
        frame, index = self.frame, self.frame.cut_above(self.node)
        if (
            index is None
            or frame.status(self.node) is not Status.PRUNED
            or self.tree.kinds[frame.trace[index].node] is not CHANCE
        ):
            return super().unvisited()
        return Explanation(
            [f"{self.subject} was pruned at step {index + 1:,}"], cause_of_cut(frame, index)
        )

    def open(self, state: Step) -> Explanation:
        told = super().open(state)
        if self.kind is not CHANCE:
            return told
        return told._replace(
            why=f"{self.subject} is on the call stack. "
            f"So far it is known to lie in {interval(self.frame, self.node).written()}."
        )

    def finished(self, state: Step) -> Explanation:
        told = super().finished(state)
        if self.kind is not CHANCE or (state.bound is Bound.EXACT and not state.test_passed):
            return told
        known, skipped = (
            interval(self.frame, self.node),
            self.frame.move_order.siblings_after(state.child),
        )
        why = f"{self.voice.fact(state)}: the outcomes that were read put it in {known.written()}."
        why += f" Its cut skipped {phrases.node_names(self.tree, skipped)}." if skipped else ""
        return Explanation([phrases.window_text(state.alpha, state.beta)], why)


class Star1Words(AlphaBetaWords):
    narrator, lister, inspector = Star1Narrator, _Lister, _Inspector

    def _is_averaging(self, node: int) -> bool:
        state = self.frame.state(node) if node != NO_NODE else None
        return (
            self.tree.kinds[node] is CHANCE
            and state is not None
            and state.event not in ONE_STEP_CALL_EVENTS
        )

    def label(self, node: int) -> str:
        if self._is_averaging(node) and self.frame.status(node) is Status.OPEN:
            known = interval(self.frame, node)
            return known.written(",") if known.low != known.high else show(known.low)
        return super().label(node)

    def standing(self, node: int) -> str:
        if self._is_averaging(node) and self.frame.status(node) is Status.OPEN:
            return f"open, in {interval(self.frame, node).written()}"
        return super().standing(node)

    def worked(self, node: int, in_full: bool = False) -> CallWorking:
        row = super().worked(node, in_full)
        if self.tree.kinds[node] is not CHANCE:
            return row
        if row.cut:
            test = Star1Narrator(Frame.at(self.frame.trace, row.cut.step)).testing()
            word, sign, name, _, end, _, edge = test.split()
            row = row._replace(cut=row.cut._replace(test=f"{word} = {end} {sign} {name} = {edge}"))
        return row._replace(
            remark=ARROW.join(each.written() for each in intervals(self.frame, node))
        )

    def facts(self, node: int | None) -> dict[str, str]:
        if node is None:
            return {
                "lowest": show(self.frame.trace.lowest_leaf),
                "highest": show(self.frame.trace.highest_leaf),
            }
        facts: dict[str, str] = {}
        for read, known in enumerate(
            intervals(self.frame, node) if self._is_averaging(node) else ()
        ):
            facts |= {f"least-{read}": show(known.low), f"most-{read}": show(known.high)}
        return facts

    def window(self) -> NumberLine | None:
        """At a chance node it is the interval, and the edge that it is tested against."""
        frame, node = self.frame, self.frame.current
        if frame.shows_result or not self._is_averaging(node):
            window = super().window()
            is_under_chance = any(self.tree.kinds[above] is CHANCE for above in frame.stack[:-1])
            return window.with_variable_tags() if window and is_under_chance else window
        known, step = interval(frame, node), frame.step
        mark = (step.alpha, "α") if Star1Narrator(frame).loser is MAX else (step.beta, "β")
        tags = f"least {show(known.low)}", f"most {show(known.high)}"
        return NumberLine(known.low, known.high, False, tags, mark if is_finite(mark[0]) else None)

    def data(self) -> dict[str, Any]:
        node = self.frame.current
        known = interval(self.frame, node) if self._is_averaging(node) else None
        return super().data() | {"interval": known and to_json(known[:2])}


class Star1Report(AlphaBetaReport):
    def data(self, tally: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        return {"bounds": to_json(self.settings.option_range(BOUNDS))}
