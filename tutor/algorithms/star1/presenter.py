"""Star1's pseudo-code, its labels, and its account of a chance node."""

from typing import Any

from tutor.algorithms.alphabeta.presenter import (
    AlphaBetaInspector,
    AlphaBetaLister,
    AlphaBetaPresenter,
)
from tutor.algorithms.alphabeta.report import AlphaBetaReport
from tutor.algorithms.star1.interval import interval, intervals
from tutor.algorithms.star1.narration import Star1Narrator
from tutor.algorithms.star1.search import is_strict
from tutor.core.counting import CountingRecorder
from tutor.core.frame import Frame, Status
from tutor.core.node_rules import weighted_term
from tutor.core.options import BOUNDS
from tutor.core.panels import CallWorking, NumberLine
from tutor.core.presenter import Explanation, NodeView
from tutor.core.steps import ONE_STEP_CALL_EVENTS, Bound, Event, Step
from tutor.core.tree import CHANCE, MAX, NO_NODE
from tutor.core.values import is_finite, show, show_as_factor, to_json
from tutor.explain import phrases
from tutor.explain.inspection import RELATIONS, fail_hard_note
from tutor.explain.listing import CodeLine
from tutor.explain.working import ARROW


class Star1Lister(AlphaBetaLister):
    """Adds a chance node's two cut tests."""

    arguments_when_combining = ", α', β'"

    def after_combining(self, last_line: str) -> list[CodeLine]:
        settings = self.frame.settings
        below = "<" if is_strict(settings) else "≤"
        above = ">" if is_strict(settings) else "≥"
        when_low = "α" if settings.fail == "hard" else "it"
        when_high = "β" if settings.fail == "hard" else "it"
        # A step is on the first line of its kind, so the first is left out if it tests β.
        first_event = None if self._is_testing_beta() else Event.TEST
        return [
            CodeLine(first_event, f"  if v+rest×hi {below} α: return {when_low}"),
            CodeLine(Event.TEST, f"  if v+rest×lo {above} β: return {when_high}"),
            CodeLine(Event.RETURN, last_line),
        ]

    def _is_testing_beta(self) -> bool:
        frame = self.frame
        if not frame.started or self.tree.kinds[frame.step.node] is not CHANCE:
            return False
        return frame.event is not Event.FOLD and Star1Narrator(frame).tested_player is not MAX


class Star1Inspector(AlphaBetaInspector):
    """Explains a chance node by its interval."""

    def why_pruned(self, cut: Frame) -> str:
        if self.tree.kinds[cut.current] is CHANCE:
            return Star1Narrator(cut).cause()
        return super().why_pruned(cut)

    def explain_open(self, state: Step) -> Explanation:
        usual = super().explain_open(state)
        if self.kind is not CHANCE:
            return usual
        known = interval(self.frame, self.node).as_text()
        why = f"{self.subject} is on the call stack. So far it is known to lie in {known}."
        return usual._replace(why=why)

    def explain_finished(self, state: Step) -> Explanation:
        if self.kind is not CHANCE or (state.bound is Bound.EXACT and not state.test_passed):
            return super().explain_finished(state)
        fact = self.phrasing.proven_value(state)
        known = interval(self.frame, self.node).as_text()
        why = f"{fact}: the outcomes that were read put it in {known}."
        if cut := self.what_it_skipped(state):
            why += f" {cut}"
        return Explanation([phrases.window_text(state.alpha, state.beta)], why)

    def equation(self, most_terms: int) -> str:
        """Return a chance node's sum. In a bound, what is unknown counts as the most or least."""
        if self.kind is not CHANCE:
            return super().equation(most_terms)
        frame = self.frame
        returned = frame.final_state(self.node)
        if returned.bound is Bound.NONE:
            return super().equation(most_terms)
        known = interval(frame, self.node)
        if returned.bound is Bound.LOWER:
            side, limit, total, word = Bound.LOWER, frame.trace.lowest_leaf, known.low, "least"
        else:
            side, limit, total, word = Bound.UPPER, frame.trace.highest_leaf, known.high, "most"
        outcomes = frame.returned_children(self.node)
        terms = [
            weighted_term(self.tree, outcome.node, outcome.v if outcome.bound & side else limit)
            for outcome in outcomes[:most_terms]
        ]
        if len(outcomes) > most_terms:
            terms.append("…")
        note = ""
        if known.rest:
            terms.append(f"{show(known.rest)}×{show_as_factor(limit)}")
            note = f", as what is unread is at {word} {show(limit)}"
        claim = f"{self.short_name} {RELATIONS[returned.bound]} {' + '.join(terms)}"
        return f"{claim} = {show(total)}{note}{fail_hard_note(total, returned)}"


class Star1Presenter(AlphaBetaPresenter):
    """Shows each open chance node's interval, in its label and on the number line."""

    narrator = Star1Narrator
    lister = Star1Lister
    inspector = Star1Inspector

    def _has_interval(self, node: int) -> bool:
        """Return whether a node is a chance node that the search has entered."""
        if node == NO_NODE or self.tree.kinds[node] is not CHANCE:
            return False
        state = self.frame.state(node)
        return state is not None and state.event not in ONE_STEP_CALL_EVENTS

    def node_view(self, node: int) -> NodeView:
        view = super().node_view(node)
        if not self._has_interval(node) or self.frame.status(node) is not Status.OPEN:
            return view
        known = interval(self.frame, node)
        label = show(known.low) if known.low == known.high else known.as_text(",")
        return view._replace(label=label, description=f"open, in {known.as_text()}")

    def call_working(self, node: int, in_full: bool) -> CallWorking:
        row = super().call_working(node, in_full)
        if self.tree.kinds[node] is not CHANCE:
            return row
        narrowing = ARROW.join(known.as_text() for known in intervals(self.frame, node))
        return row._replace(remark=narrowing)

    def number_line(self) -> NumberLine | None:
        """Return a chance node's interval with the edge that it is tested against, or a window."""
        frame = self.frame
        if frame.shows_result or not self._has_interval(frame.current):
            window = super().number_line()
            is_under_chance = any(self.tree.kinds[node] is CHANCE for node in frame.stack[:-1])
            return window.with_variable_tags() if window and is_under_chance else window
        known = interval(frame, frame.current)
        if Star1Narrator(frame).tested_player is MAX:
            edge, edge_name = frame.step.alpha, "α"
        else:
            edge, edge_name = frame.step.beta, "β"
        return NumberLine(
            low=known.low,
            high=known.high,
            is_closed=False,
            tags=(f"least {show(known.low)}", f"most {show(known.high)}"),
            mark=(edge, edge_name) if is_finite(edge) else None,
        )

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        if node is None:
            trace = self.frame.trace
            return {"lowest": show(trace.lowest_leaf), "highest": show(trace.highest_leaf)}
        facts = {}
        if self._has_interval(node):
            for outcomes_read, known in enumerate(intervals(self.frame, node)):
                facts[f"least-{outcomes_read}"] = show(known.low)
                facts[f"most-{outcomes_read}"] = show(known.high)
        return facts

    def json_fields(self) -> dict[str, Any]:
        ends = None
        if self._has_interval(self.frame.current):
            known = interval(self.frame, self.frame.current)
            ends = to_json((known.low, known.high))
        return super().json_fields() | {"interval": ends}


class Star1Report(AlphaBetaReport):
    def describe_tie(self, node: int) -> str:
        if self.tree.kinds[node] is CHANCE:
            return f"the interval of {phrases.node_name(self.tree, node)} just touches its window"
        return super().describe_tie(node)

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        return {"bounds": to_json(self.settings.option_range(BOUNDS))}
