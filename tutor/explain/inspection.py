"""Any node of a depth-first search: where its value came from, or why it has none."""

from tutor.core.frame import Frame, Status
from tutor.core.node_rules import CombiningRule, player_rule, rule_at
from tutor.core.presenter import Explanation
from tutor.core.steps import Bound, Event, Step
from tutor.core.tree import NO_NODE
from tutor.core.values import show
from tutor.explain import phrases
from tutor.explain.phrasing import phrasing_for

_MOST_TERMS = 9  # children in a formula


class Inspector:
    """Explains one node, as it stands at a frame."""

    def __init__(self, frame: Frame, node: int) -> None:
        self.frame = frame
        self.tree = frame.tree
        self.node = node
        self.kind = frame.tree.kinds[node]
        rule = rule_at(frame.tree, node)
        self.combining = rule if isinstance(rule, CombiningRule) else None
        self.phrasing = phrasing_for(frame.tree, frame)
        self.subject = phrases.node_subject(frame.tree, node)  # to begin a sentence
        self.short_name = phrases.short_name(frame.tree, node)  # for a formula

    def explanation(self) -> Explanation:
        """Return the node's computation so far, and the reason for it."""
        state = self.frame.state(self.node)
        if state is None:
            return self.explain_unvisited()
        if self.frame.status(self.node) is Status.OPEN:
            return self.explain_open(state)
        state = self.frame.final_state(self.node)
        if state.event is Event.LEAF:
            return self.explain_leaf(state)
        return self.explain_finished(state)

    def explain_unvisited(self) -> Explanation:
        """Explain a node that the search has not reached."""
        frame = self.frame
        cut_index = frame.cut_above(self.node)
        if cut_index is not None and frame.status(self.node) is Status.PRUNED:
            heading = f"{self.subject} was pruned at step {cut_index + 1:,}"
            return Explanation([heading], self.why_pruned(Frame.at(frame.trace, cut_index)))
        if frame.status(self.node) is Status.BEYOND:
            fate = "this pass does not see it" if frame.pass_number else "it is never seen"
            limit = frame.move_order.depth_limit
            return Explanation([], f"{self.subject} lies below the depth limit of {limit}: {fate}.")
        if self.tree.is_leaf(self.node) and self.tree.value(self.node) is None:
            what = self.tree.unknowns.get(self.node, "blank")
            return Explanation([], f"{self.subject} is {what}: it needs a value if it is read.")
        when = "in this pass" if frame.pass_number else "yet"
        return Explanation([], f"{self.subject} has not been reached {when}.")

    def why_pruned(self, cut: Frame) -> str:
        """Return why the cut at this frame skipped the node. By default, that is its narration."""
        return cut.presenter.narration().why

    def explain_open(self, state: Step) -> Explanation:
        """Explain a node that is on the call stack."""
        move_order = self.frame.move_order
        total = len(move_order.children(self.node))
        done = 0
        if state.child != NO_NODE:
            done = total - len(move_order.siblings_after(state.child))
        why = f"{self.subject} is on the call stack"
        if total == 1:
            why += "; its only child is in v." if done else "; its only child is not in v."
        else:
            why += f", with {done:,} of its {total:,} children taken into v."
        if state.bound is not Bound.NONE:
            why += f" So far it is known to be worth {phrases.bound_in_words(state)}."
        elif done:
            why += " v is not yet a bound on its value."
        return Explanation([f"v = {show(state.v)}"], why)

    def explain_leaf(self, state: Step) -> Explanation:
        """Explain a node whose value has been read, at a leaf or at the depth limit."""
        why = self.phrasing.value_read_earlier(state, self.frame.return_index(self.node) + 1)
        return Explanation([f"{self.short_name} = {show(state.v)}"], why)

    def explain_finished(self, state: Step) -> Explanation:
        """Explain an inner node that has returned."""
        working = [f"{self.short_name} = {self._formula()}"]
        if self.combining:
            value = phrases.exact_and_decimal(state.v)
            why = f"{self.subject} is worth {value}, {self.combining.origin}."
        else:
            why = f"{self.phrasing.proven_value(state)}{self.origin(state)}."
        return Explanation(working, why)

    def origin(self, state: Step) -> str:
        """Return the clause on which move gives a player's node its value, or nothing."""
        frame = self.frame
        best_child = frame.best_child(self.node)
        if best_child == NO_NODE:
            return ""
        clause = f": {self.phrasing.player_name(self.kind)} can {self.phrasing.move_to(best_child)}"
        source = best_child
        while frame.best_child(source) != NO_NODE and frame.final_state(source).v == state.v:
            source = frame.best_child(source)
        at_source = frame.final_state(source)
        if source != best_child and at_source.v == state.v and at_source.bound is Bound.EXACT:
            name = phrases.node_name(self.tree, source)
            clause += f", and the {show(state.v)} comes up from {name}"
        return clause

    def _formula(self) -> str:
        """Return `min(3, ≥5, …)` or `0.5×3 + 0.5×4`, over the children that have returned."""
        frame = self.frame
        children = frame.move_order.children(self.node)
        shown = [
            frame.final_state(child)
            for child in children[:_MOST_TERMS]
            if frame.has_returned(child)
        ]
        has_more = len(shown) < len(children)
        if self.combining:
            values = {step.node: step.v for step in shown}
            return self.combining.whole_formula(self.tree, values, has_more)
        terms = [step.bound_text for step in shown]
        if has_more:
            terms.append("…")
        return f"{player_rule(self.kind).function}({', '.join(terms)})"
