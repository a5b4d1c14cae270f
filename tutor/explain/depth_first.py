"""The Presenter of a plain depth-first search, for an algorithm to build on."""

from collections.abc import Sequence

from tutor.core.frame import Frame, Status
from tutor.core.history import call_histories
from tutor.core.node_rules import has_v
from tutor.core.panels import CallStack, CallWorking, Counters, Cut, Panel
from tutor.core.presenter import Explanation, Listing, NodeView, Presenter, mover_at
from tutor.core.recorder import Counts
from tutor.core.steps import OPENING_EVENTS, Bound, Event, Step
from tutor.core.tree import NO_NODE, ROOT, RULED
from tutor.explain import phrases
from tutor.explain.inspection import Inspector
from tutor.explain.listing import Lister
from tutor.explain.narration import Narrator


class DepthFirstPresenter(Presenter):
    """Presents minimax. Another search names its own subclasses of the three helpers."""

    narrator: type[Narrator] = Narrator
    lister: type[Lister] = Lister
    inspector: type[Inspector] = Inspector
    variables: Sequence[str] = ("v",)  # that each call keeps

    def narration(self) -> Explanation:
        return self.narrator(self.frame).explanation()

    def summary(self) -> Explanation:
        frame = self.frame
        if frame.shows_result or frame.current == NO_NODE:
            return Explanation(
                ["The end" if frame.is_done else "A new round"], self._root_summary()
            )
        subject = phrases.node_subject(self.tree, frame.current)
        return Explanation([], f"{subject} {self._what_the_node_does()}.")

    def _root_summary(self) -> str:
        """Return a sentence on what the root is worth, or nothing if that is not known yet."""
        if not self.frame.has_returned(ROOT):
            return ""
        description = self.node_view(ROOT).description
        return f"{phrases.node_subject(self.tree, ROOT)} is {description}."

    def _what_the_node_does(self) -> str:
        """Return what happens at the current node, to follow its name in a sentence."""
        step = self.frame.step
        view = self.node_view(step.node)
        if self.frame.has_returned(step.node):
            return f"is {view.description}"
        if step.event is Event.ENTER and self.tree.kinds[step.node] is RULED:
            return "is being worked out"
        if step.event is Event.ENTER:
            return f"is being worked out, with {view.mover.name} to move"
        if step.event is Event.FOLD:
            return f"takes note of {phrases.node_name(self.tree, step.child)}"
        if step.event is Event.CUT:
            skipped = self.frame.move_order.siblings_after(step.child)
            return f"skips {phrases.node_names(self.tree, skipped)}"
        if step.event is Event.TEST:
            return "checks whether it can stop"
        return "brings its notes up to date"

    def question(self) -> Explanation | None:
        return self.narrator(self.frame).question()

    def listing(self) -> Listing:
        return self.lister(self.frame).listing()

    def inspection(self, node: int) -> Explanation:
        return self.inspector(self.frame, node).explanation()

    def node_view(self, node: int) -> NodeView:
        mover = mover_at(self.tree, node)
        note = phrases.evaluation_text(self.tree, node)
        state = self.shown_state(node)
        if state is None:
            return NodeView(label="", mover=mover, note=note)
        return NodeView(
            label=state.bound_text if self._shows_v(state) else "",
            mover=mover,
            description=self.describe(state),
            changed_variable=self.changed_variable(node),
            note=note,
        )

    def panels(self) -> list[Panel]:
        counts = self.frame.pass_counts
        leaves = f"leaves {counts.evaluated}"
        total = self.tree.leaf_count(self.frame.move_order.depth_limit)
        if total is not None:
            leaves += f"/{total}"
        return [
            Counters([leaves, self.second_counter(counts)]),
            CallStack(self.variables, self.call_working, self.equation),
        ]

    # The parts of those, for a subclass to override

    def shown_state(self, node: int) -> Step | None:
        """Return a node's latest step with its numbers as they are shown, or None."""
        return self.frame.state(node)

    def describe(self, state: Step) -> str:
        """Return what is known of a reached node in a few words, as `open, at least 4`."""
        if self.frame.status(state.node) is Status.FINISHED:
            return f"worth {phrases.bound_in_words(state)}"
        if not self._shows_v(state):
            return "open"
        if state.bound is Bound.NONE:
            return f"open, {state.bound_text}"
        return f"open, {phrases.bound_in_words(state)}"

    def _shows_v(self, state: Step) -> bool:
        """Return whether a reached node has a v that rests on some child, or is a leaf's value."""
        return state.event not in OPENING_EVENTS and has_v(self.tree, state)

    def changed_variable(self, node: int) -> str:
        """Return the name of the variable that this step changed at a node, or nothing."""
        frame = self.frame
        if node != frame.current or frame.event is not Event.FOLD:
            return ""
        if not has_v(self.tree, frame.step):
            return ""
        before = frame.caller_state(frame.step.child)
        return "v" if before.event is Event.ENTER or before.v != frame.step.v else ""

    def second_counter(self, counts: Counts) -> str:
        """Return the counter that stands beside the count of leaves."""
        return f"nodes {counts.visited}" if self.frame.no_cuts_reason() else f"cuts {counts.cuts}"

    def call_working(self, node: int, in_full: bool) -> CallWorking:
        """Return the working so far of an inner node that has been entered."""
        frame = self.frame
        histories = call_histories(frame, node, in_full)
        by_name = {"α": histories.alpha, "β": histories.beta, "v": histories.v}
        return CallWorking(
            node=node,
            variables={name: by_name[name] for name in self.variables},
            changed=self.changed_variable(node),
            returned=frame.final_state(node) if frame.has_returned(node) else None,
            cut=self._cut_at(node),
            remark=self.tree.rules[node].text(self.tree)
            if frame.move_order.is_limited(node)
            else "",
        )

    def equation(self, node: int, most_terms: int) -> str:
        """Return the sum of an inner node that has returned, as in `B = min(4, 2) = 2`."""
        return self.inspector(self.frame, node).equation(most_terms)

    def _cut_at(self, node: int) -> Cut | None:
        """Return the cut that a node has made by this step, or None."""
        frame = self.frame
        index = frame.return_index(node) - 1 if frame.has_returned(node) else frame.index
        step = frame.trace[index]
        if step.event is not Event.CUT or step.node != node:
            return None
        test = self.narrator(Frame.at(frame.trace, index)).passed_test()
        return Cut(index, test, frame.move_order.siblings_after(step.child))
