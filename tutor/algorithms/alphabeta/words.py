"""Alpha-beta's listing, its account of any node, and what it adds to a result."""

from typing import Any

from tutor.algorithms.alphabeta.cuts import assured, cut_cause
from tutor.algorithms.alphabeta.narration import AlphaBetaNarrator
from tutor.explain import phrases
from tutor.explain.inspection import Inspector
from tutor.explain.listing import Lines, Lister
from tutor.explain.phrases import Role, role
from tutor.explain.recursion import RecursionReport, RecursionWords
from tutor.model.tree import CHANCE, MAX, NO_NODE
from tutor.model.values import show, to_json
from tutor.search.algorithm import Explanation
from tutor.search.frame import Frame, Status
from tutor.search.recorder import Counts
from tutor.search.steps import Bound, Event, Step
from tutor.search.tally import Tally
from tutor.system.text import counted


class _Lister(Lister):
    arguments, arguments_under_chance = ", α, β", ", -∞, ∞"

    def after_fold(self, me: Role) -> Lines:
        settings = self.frame.settings
        on_cut, at_end = (me.other, me.own) if settings.fail == "hard" else ("v", "v")
        update = (Event.UPDATE, f"  {me.own} = {me.pick}({me.own}, v)")
        test = (Event.TEST, f"  if v {me.relation(settings.prune)} {me.other}: return {on_cut}")
        in_loop = [update, test] if settings.update == "before" else [test, update]
        return [*in_loop, (Event.RETURN, f"return {at_end}")]


class _Inspector(Inspector):
    def unvisited(self) -> Explanation:
        cut_index = self.frame.cut_above(self.node)
        if cut_index is None or self.frame.status(self.node) is not Status.PRUNED:
            return super().unvisited()
        cut = Frame(self.frame.trace, cut_index)
        me, cause = role(self.tree.kinds[cut.current]), cut_cause(cut)
        fact = (
            f"{phrases.subject(self.tree, cut.current)} is worth {me.at_least} {show(cut.step.v)}"
        )
        reason = assured(cut, cause) if cause else f"nothing is better for {me.name}"
        result = "this pass's result" if cut.pass_number else "the result"
        here = phrases.name(self.tree, self.node)
        return Explanation(
            [f"{self.subject} was pruned at step {cut_index + 1:,}"],
            f"{fact}, and {reason}. No value at {here} could change {result}.",
        )

    def open(self, state: Step) -> Explanation:
        told = super().open(state)
        return told._replace(working=[*told.working, phrases.window(state.alpha, state.beta)])

    def finished(self, state: Step) -> Explanation:
        told = super().finished(state)
        if state.passed and (skipped := self.frame.route.after(state.child)):
            return told._replace(
                why=f"{told.why} Its cut skipped {phrases.names(self.tree, skipped)}."
            )
        if state.bound is not Bound.EXACT and self.kind is not CHANCE:
            return told._replace(why=f"{told.why} Its exact value was not needed.")
        return told

    def origin(self, state: Step) -> str:
        if (found := self.frame.trace[self.frame.left(self.node) - 1].v) != state.v:
            return f": fail-hard returns the window's edge in place of v = {show(found)}"
        if self.frame.chosen(self.node) != NO_NODE or state.passed:
            return super().origin(state)
        own = state.alpha if self.kind is MAX else state.beta
        return f": no child beat {role(self.kind).own} = {show(own)}" if state.capped else ""


class AlphaBetaWords(RecursionWords):
    narrator, lister, inspector = AlphaBetaNarrator, _Lister, _Inspector

    def window(self, node: int) -> str:
        frame = self.frame
        state = frame.state(node) if node in frame.stack and not frame.shows_result else None
        if state is None or state.event is Event.LEAF:
            return ""
        return f"α={show(state.alpha)} β={show(state.beta)}"

    def second_counter(self, counts: Counts) -> str:
        return f"cuts {counts.cuts}"

    def data(self) -> dict[str, Any]:
        return {"alpha": to_json(self.frame.step.alpha), "beta": to_json(self.frame.step.beta)}


class AlphaBetaReport(RecursionReport):
    def savings(self) -> str:
        return f", with {counted(self.outcome.counts.cuts, 'cut')}"

    def facts(self, tally: Tally, with_nodes: bool) -> list[tuple[str, str]]:
        return [
            ("Rules", ", ".join(f"{key} {rule}" for key, rule in self.settings.switches.items()))
        ]

    def own_remarks(self) -> list[str]:
        if self.outcome.first_tie == NO_NODE:
            return []
        other = "Strict pruning" if self.settings.prune == "equal" else "Cutting on equality"
        node = self.outcome.first_tie
        place = f"v equals {role(self.tree.kinds[node]).other} at {phrases.name(self.tree, node)}"
        return [f"{other} would read different leaves: {place}."]
