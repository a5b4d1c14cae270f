"""Alpha-beta's listing, and its account of any node."""

from collections.abc import Mapping
from typing import Any, ClassVar

from tutor.algorithms.alphabeta.cuts import assured, cut_cause
from tutor.algorithms.alphabeta.narration import AlphaBetaNarrator
from tutor.core.frame import Frame, Status
from tutor.core.options import WINDOW
from tutor.core.panels import CallWorking, Cut, NumberLine
from tutor.core.presenter import Explanation
from tutor.core.recorder import Counts
from tutor.core.steps import ONE_STEP_CALL_EVENTS, Bound, Event, Step
from tutor.core.tree import CHANCE, MAX, NO_NODE
from tutor.core.values import Value, show, to_json
from tutor.explain import phrases
from tutor.explain.depth_first import RecursionWords
from tutor.explain.inspection import Inspector
from tutor.explain.listing import Lines, Lister
from tutor.explain.phrases import PlayerWords, player_words


class AlphaBetaLister(Lister):
    arguments, arguments_under_chance = ", α, β", ", -∞, ∞"

    def after_fold(self, me: PlayerWords) -> Lines:
        settings = self.frame.settings
        on_cut, at_end = (me.other_bound, me.own_bound) if settings.fail == "hard" else ("v", "v")
        update = (Event.UPDATE, f"  {me.own_bound} = {me.function}({me.own_bound}, v)")
        test = (
            Event.TEST,
            f"  if v {me.relation(settings.prune)} {me.other_bound}: return {on_cut}",
        )
        in_loop = [update, test] if settings.update == "before" else [test, update]
        return [*in_loop, (Event.RETURN, f"return {at_end}")]


class AlphaBetaInspector(Inspector):
    def unvisited(self) -> Explanation:
        cut_index = self.frame.cut_above(self.node)
        if cut_index is None or self.frame.status(self.node) is not Status.PRUNED:
            return super().unvisited()
        cut = Frame.at(self.frame.trace, cut_index)
        me, cause = player_words(self.tree.kinds[cut.current]), cut_cause(cut)
        fact = f"{phrases.node_subject(self.tree, cut.current)} is worth {me.at_least} {show(cut.step.v)}"
        reason = assured(cut, cause) if cause else f"nothing is better for {me.name}"
        result = "this pass's result" if cut.pass_number else "the result"
        here = phrases.node_name(self.tree, self.node)
        return Explanation(
            [f"{self.subject} was pruned at step {cut_index + 1:,}"],
            f"{fact}, and {reason}. No value at {here} could change {result}.",
        )

    def open(self, state: Step) -> Explanation:
        told = super().open(state)
        return told._replace(working=[*told.working, phrases.window_text(state.alpha, state.beta)])

    def finished(self, state: Step) -> Explanation:
        told = super().finished(state)
        told = told._replace(working=[*told.working, phrases.window_text(state.alpha, state.beta)])
        if state.test_passed and (skipped := self.frame.move_order.siblings_after(state.child)):
            return told._replace(
                why=f"{told.why} Its cut skipped {phrases.node_names(self.tree, skipped)}."
            )
        if state.bound is not Bound.EXACT and self.kind is not CHANCE:
            return told._replace(why=f"{told.why} Its exact value was not needed.")
        return told

    def origin(self, state: Step) -> str:
        if (found := self.frame.trace[self.frame.return_index(self.node) - 1].v) != state.v:
            return f": fail-hard returns the window's edge in place of v = {show(found)}"
        if self.frame.best_child(self.node) != NO_NODE or state.test_passed:
            return super().origin(state)
        own = state.alpha if self.kind is MAX else state.beta
        return (
            f": no child beat {player_words(self.kind).own_bound} = {show(own)}"
            if state.children_bounded
            else ""
        )


class AlphaBetaWords(RecursionWords):
    narrator, lister, inspector = AlphaBetaNarrator, AlphaBetaLister, AlphaBetaInspector
    fields: ClassVar[Mapping[str, str]] = {"α": "alpha", "β": "beta", "v": "v"}

    def held(self, node: int) -> Mapping[str, Value]:
        state = self.frame.state(node)
        if state is None or state.event in ONE_STEP_CALL_EVENTS:
            return {}
        return {"α": state.alpha, "β": state.beta}

    def worked(self, node: int, in_full: bool = False) -> CallWorking:
        frame, row = self.frame, super().worked(node, in_full)
        index = frame.return_index(node) - 1 if row.returned else frame.index
        step = frame.trace[index]
        if step.event is not Event.CUT or step.node != node:
            return row
        is_max, me = frame.tree.kinds[node] is MAX, player_words(frame.tree.kinds[node])
        limit = f"{me.other_bound} = {show(step.beta if is_max else step.alpha)}"
        test = f"v = {show(step.v)} {me.relation(frame.settings.prune)} {limit}"
        return row._replace(cut=Cut(index, test, frame.move_order.siblings_after(step.child)))

    def changed(self) -> str:
        step = self.frame.step
        if step.event is not Event.UPDATE:
            return super().changed()
        before = self.frame.trace[self.frame.index - 1]
        return "α" if step.alpha != before.alpha else "β" if step.beta != before.beta else ""

    def window(self) -> NumberLine | None:
        frame = self.frame
        if frame.current == NO_NODE or frame.shows_result:
            return None
        step, kind = frame.step, frame.tree.kinds[frame.current]
        if kind is CHANCE and step.event not in ONE_STEP_CALL_EVENTS:
            return None
        window = NumberLine(step.alpha, step.beta, step.test_passed)
        if (
            step.test_passed
        ):  # some courses cut before they update, but v is the player's all the same
            window = window._replace(low=step.v) if kind is MAX else window._replace(high=step.v)
        return window.with_variable_tags() if WINDOW in frame.settings.active_options else window

    def second_counter(self, counts: Counts) -> str:
        return f"cuts {counts.cuts}"

    def data(self) -> dict[str, Any]:
        return {"alpha": to_json(self.frame.step.alpha), "beta": to_json(self.frame.step.beta)}
