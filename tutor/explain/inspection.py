"""Any node of a depth-first search: where its value came from, or why it has none."""

from tutor.core.frame import Frame, Status
from tutor.core.node_rules import CombiningRule, player_rule, rule_at
from tutor.core.presenter import Explanation
from tutor.core.steps import Bound, Event, Step
from tutor.core.tree import NO_NODE
from tutor.core.values import Value, show
from tutor.explain import phrases
from tutor.explain.phrasing import phrasing_for

RELATIONS = {Bound.EXACT: "=", Bound.LOWER: "≥", Bound.UPPER: "≤"}


class Inspector:
    """Explains one node, as it stands at a frame."""

    most_terms = 9  # children in the formula of an explanation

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
        if (barrier := frame.move_order.barred_at(self.node)) != NO_NODE:
            premise = self.tree.rules[barrier].premise(self.tree)
            return Explanation([], f"{self.subject} is never reached. {premise}")
        if frame.status(self.node) is Status.BEYOND:
            fate = "this pass does not see it" if frame.pass_number else "it is never seen"
            limit = frame.move_order.depth_limit
            return Explanation([], f"{self.subject} lies below the depth limit of {limit}: {fate}.")
        if self.tree.is_leaf(self.node) and self.tree.value(self.node) is None:
            what = self.tree.unknowns.get(self.node, "blank")
            if what == self.tree.name(self.node):
                what = "an unknown"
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
        if not rule_at(self.tree, self.node).has_running_v:
            return Explanation([], f"{why}, with {done:,} of its {total:,} values collected.")
        if move_order.is_limited(self.node):
            why += f". {self.tree.rules[self.node].premise(self.tree)}"
        elif total == 1:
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
        working = [f"{self.short_name} = {self.formula(self.most_terms)}"]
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

    # The sum of a finished inner node

    def equation(self, most_terms: int) -> str:
        """Return the sum and what it proves: `B = min(4, ≥6) = 4` or `C = min(-3, …) ≤ -3`."""
        returned = self.shown_step(self.frame.final_state(self.node))
        text = f"{self.short_name} = {self.formula(most_terms)}"
        if returned.bound is Bound.NONE:
            return f"{text}; it returns {show(returned.v)}, unproven"
        v = self.shown_step(self.frame.trace[self.frame.return_index(self.node) - 1]).v
        # Fail-hard returns only a bound even when every child is known.
        relation = "=" if self._has_only_exact_children() else RELATIONS[returned.bound]
        return f"{text} {relation} {show(v)}{fail_hard_note(v, returned)}"

    def _has_only_exact_children(self) -> bool:
        frame = self.frame
        return all(
            frame.has_returned(child) and frame.final_state(child).bound is Bound.EXACT
            for child in frame.move_order.children(self.node)
        )

    def formula(self, most_terms: int) -> str:
        """Return `min(3, ≥5, …)` or `0.5×3 + 0.5×4`, over the children that have returned.

        `…` stands for those that were skipped, and for those beyond `most_terms`.
        """
        steps = self.steps_in_formula(most_terms)
        has_more = len(steps) < len(self.frame.move_order.children(self.node))
        if self.combining:
            values = {step.node: step.v for step in steps}
            return self.combining.whole_formula(self.tree, values, has_more)
        terms = [self.term(step) for step in steps]
        if has_more:
            terms.append("…")
        return self.choice_among(terms)

    def steps_in_formula(self, most_terms: int) -> list[Step]:
        """Return the last steps of the first children to return, and of the one that decides."""
        frame = self.frame
        children = frame.move_order.children(self.node)[:most_terms]
        shown = [child for child in children if frame.has_returned(child)]
        steps = [frame.final_state(child) for child in shown]
        best = frame.final_state(self.node).best
        if best != NO_NODE and len(steps) == most_terms:
            decider = self._deciding_step(frame.final_state(best))
            if decider not in steps:
                steps[-1] = decider
        return steps

    def _deciding_step(self, best: Step) -> Step:
        """Return the step of the child that gave v, or of an equal one that proves more."""
        own_side = rule_at(self.tree, self.node).partial_bound
        if best.bound & own_side:
            return best
        equals = (step for step in self.frame.returned_children(self.node) if step.v == best.v)
        return next((step for step in equals if step.bound & own_side), best)

    def shown_step(self, step: Step) -> Step:
        """Return a step with its numbers as this search shows them."""
        return step

    def term(self, child: Step) -> str:
        """Return what a child returned, as its parent's player weighs it."""
        return child.bound_text

    def choice_among(self, terms: list[str]) -> str:
        """Return the formula by which the node's player chooses among these terms."""
        return f"{player_rule(self.kind).function}({', '.join(terms)})"


def fail_hard_note(proven: Value, returned: Step) -> str:
    """Return a clause on what a call returned, if that is not the value that its sum gives."""
    return "" if proven == returned.v else f"; fail-hard returns {show(returned.v)}"
