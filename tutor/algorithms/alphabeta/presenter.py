"""Alpha-beta's pseudo-code, its account of any node, and its number line."""

from typing import Any

from tutor.algorithms.alphabeta.cuts import cut_cause, describe_cause, own_bound
from tutor.algorithms.alphabeta.narration import AlphaBetaNarrator
from tutor.core.frame import Frame
from tutor.core.node_rules import PlayerRule, is_player_node, player_rule
from tutor.core.options import WINDOW
from tutor.core.panels import NumberLine, Panel
from tutor.core.presenter import Explanation, NodeView
from tutor.core.steps import ONE_STEP_CALL_EVENTS, Bound, Event, Step
from tutor.core.tree import MAX, NO_NODE
from tutor.core.values import show, to_json
from tutor.explain import phrases
from tutor.explain.depth_first import DepthFirstPresenter
from tutor.explain.inspection import Inspector
from tutor.explain.listing import CodeLine, Lister


class AlphaBetaLister(Lister):
    """Writes alpha-beta as the chosen convention has it."""

    arguments = ", α, β"
    arguments_when_combining = ", -∞, ∞"

    def after_choosing(self, player: PlayerRule) -> list[CodeLine]:
        settings = self.frame.settings
        is_hard = settings.fail == "hard"
        on_cut = player.other_bound if is_hard else "v"
        at_end = player.own_bound if is_hard else "v"
        sign = player.relation(settings.prune)
        update = CodeLine(
            Event.UPDATE, f"  {player.own_bound} = {player.function}({player.own_bound}, v)"
        )
        test = CodeLine(Event.TEST, f"  if v {sign} {player.other_bound}: return {on_cut}")
        in_loop = [update, test] if settings.update == "before" else [test, update]
        return [*in_loop, CodeLine(Event.RETURN, f"return {at_end}")]


class AlphaBetaInspector(Inspector):
    """Adds a node's window, and explains why it was pruned or what it cut."""

    def why_pruned(self, cut: Frame) -> str:
        player = player_rule(self.tree.kinds[cut.current])
        cutter = phrases.node_subject(self.tree, cut.current)
        cause = cut_cause(cut)
        reason = describe_cause(cut, cause) if cause else f"nothing is better for {player.name}"
        result = "this pass's result" if cut.pass_number else "the result"
        return (
            f"{cutter} is worth {player.at_least} {show(cut.step.v)}, and {reason}. "
            f"No value at {phrases.node_name(self.tree, self.node)} could change {result}."
        )

    def explain_open(self, state: Step) -> Explanation:
        usual = super().explain_open(state)
        window = phrases.window_text(state.alpha, state.beta)
        return Explanation([*usual.working, window], usual.why)

    def explain_finished(self, state: Step) -> Explanation:
        usual = super().explain_finished(state)
        window = phrases.window_text(state.alpha, state.beta)
        why = usual.why
        if cut := self.what_it_skipped(state):
            why += f" {cut}"
        elif state.bound is not Bound.EXACT and not self.combining:
            why += " Its exact value was not needed."
        return Explanation([*usual.working, window], why)

    def what_it_skipped(self, state: Step) -> str:
        """Return a sentence on the children that a finished node skipped, or nothing."""
        skipped = self.frame.move_order.siblings_after(state.child) if state.test_passed else ()
        return f"Its cut skipped {phrases.node_names(self.tree, skipped)}." if skipped else ""

    def origin(self, state: Step) -> str:
        v = self.frame.trace[self.frame.return_index(self.node) - 1].v
        if v != state.v:
            return f": fail-hard returns the window's edge in place of v = {show(v)}"
        if self.frame.best_child(self.node) != NO_NODE or state.test_passed:
            return super().origin(state)
        if not state.children_bounded:
            return ""
        name = player_rule(self.kind).own_bound
        return f": no child beat {name} = {show(own_bound(state, self.kind))}"


class AlphaBetaPresenter(DepthFirstPresenter):
    """Adds α and β to each node, and the number line."""

    narrator: type[AlphaBetaNarrator] = AlphaBetaNarrator
    lister: type[Lister] = AlphaBetaLister
    inspector: type[Inspector] = AlphaBetaInspector
    variables = ("α", "β", "v")

    def node_view(self, node: int) -> NodeView:
        view = super().node_view(node)
        state = self.shown_state(node)
        if state is None or state.event in ONE_STEP_CALL_EVENTS:
            return view
        return view._replace(variables={"α": state.alpha, "β": state.beta})

    def panels(self) -> list[Panel]:
        panels = super().panels()
        if number_line := self.number_line():
            panels.append(number_line)
        return panels

    def json_fields(self) -> dict[str, Any]:
        step = self.frame.step
        return {"alpha": to_json(step.alpha), "beta": to_json(step.beta)}

    def changed_variable(self, node: int) -> str:
        frame = self.frame
        if node != frame.current or frame.event is not Event.UPDATE:
            return super().changed_variable(node)
        before = frame.trace[frame.index - 1]
        if frame.step.alpha != before.alpha:
            return "α"
        if frame.step.beta != before.beta:
            return "β"
        return ""

    def number_line(self) -> NumberLine | None:
        """Return the current node's window, or None if it has none that means anything."""
        frame = self.frame
        if frame.current == NO_NODE or frame.shows_result:
            return None
        step = frame.step
        if not is_player_node(self.tree, step.node) and step.event not in ONE_STEP_CALL_EVENTS:
            return None
        window = NumberLine(step.alpha, step.beta, is_closed=step.test_passed)
        # Some courses cut before they update, but v is the player's all the same.
        if step.test_passed and self.tree.kinds[step.node] is MAX:
            window = window._replace(low=step.v)
        elif step.test_passed:
            window = window._replace(high=step.v)
        return window.with_variable_tags() if WINDOW in frame.settings.active_options else window
