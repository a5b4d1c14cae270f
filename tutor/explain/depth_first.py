"""The Words of a plain depth-first search, for an algorithm to build on."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from tutor.core.frame import Status
from tutor.core.history import histories
from tutor.core.panels import CallWorking
from tutor.core.presenter import Explanation, Listing
from tutor.core.recorder import Counts
from tutor.core.steps import OPENING_EVENTS, Bound, Event, Step
from tutor.core.words import Words
from tutor.explain import phrases
from tutor.explain.inspection import Inspector
from tutor.explain.listing import Lister
from tutor.explain.narration import Narrator


class RecursionWords(Words):
    narrator, lister, inspector = Narrator, Lister, Inspector
    fields: ClassVar[Mapping[str, str]] = {"v": "v"}  # where a Step keeps each variable

    def narration(self) -> Explanation:
        return self.narrator(self.frame).explanation()

    def listing(self) -> Listing:
        return self.lister(self.frame).listing()

    def inspection(self, node: int) -> Explanation:
        return self.inspector(self.frame, node).explanation()

    def question(self) -> Explanation | None:
        return self.narrator(self.frame).question()

    def label(self, node: int) -> str:
        state = self.frame.state(node)
        return "" if state is None or state.event in OPENING_EVENTS else state.bound_text

    def standing(self, node: int) -> str:
        return "" if (state := self.frame.state(node)) is None else self.stands(state)

    def stands(self, state: Step) -> str:
        if self.frame.status(state.node) is Status.FINISHED:
            return f"worth {phrases.bound_in_words(state)}"
        if state.event in OPENING_EVENTS:
            return "open"
        return f"open, {state.bound_text if state.bound is Bound.NONE else phrases.bound_in_words(state)}"

    def variables(self) -> Sequence[str]:
        return tuple(self.fields)

    def worked(self, node: int, in_full: bool = False) -> CallWorking:
        frame, found = self.frame, histories(self.frame, node, in_full)
        variables = {name: found[field] for name, field in self.fields.items()}
        returned = frame.final_state(node) if frame.return_index(node) <= frame.index else None
        return CallWorking(
            node, variables, self.changed() if node == frame.current else "", returned, None
        )

    def changed(self) -> str:
        frame, step = self.frame, self.frame.step
        if step.event is not Event.FOLD:
            return ""
        before = frame.trace[frame.entry_index(step.child) - 1]
        return "v" if before.event is Event.ENTER or before.v != step.v else ""

    def note(self, node: int) -> str:
        return phrases.evaluation_text(self.frame.tree, node)

    def counters(self) -> list[str]:
        frame = self.frame
        outcome = frame.current_pass.outcome if frame.shows_result else None
        counts = (
            outcome.counts
            if outcome
            else frame.trace.counts(frame.index).since(frame.current_pass.counts_before)
        )
        total = frame.tree.leaf_count(frame.move_order.depth_limit)
        read = f"leaves {counts.evaluated}" + ("" if total is None else f"/{total}")
        return [read, self.second_counter(counts)]

    def second_counter(self, counts: Counts) -> str:
        return f"nodes {counts.visited}"
