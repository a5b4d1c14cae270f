"""Any node of a depth-first search: where its value came from, or why it has none."""

from tutor.core.frame import Frame, Status
from tutor.core.presenter import Explanation
from tutor.core.steps import Bound, Event, Step
from tutor.core.tree import CHANCE, NO_NODE
from tutor.core.values import show
from tutor.explain import phrases
from tutor.explain.phrases import bound_in_words, node_name, player_words
from tutor.explain.phrasing import phrasing_for
from tutor.games.position_tree import PositionTree

_MOST_TERMS = 9


class Inspector:
    def __init__(self, frame: Frame, node: int) -> None:
        self.frame, self.tree, self.node = frame, frame.tree, node
        self.subject, self.kind = phrases.node_subject(frame.tree, node), frame.tree.kinds[node]
        self.label, self.voice = phrases.short_name(frame.tree, node), phrasing_for(frame)

    def explanation(self) -> Explanation:
        frame, node = self.frame, self.node
        state = frame.state(node)
        if state is None:
            return self.unvisited()
        if frame.status(node) is Status.OPEN:
            return self.open(state)
        if (state := frame.final_state(node)).event is not Event.LEAF:
            return self.finished(state)
        source = "is a leaf" if self.tree.is_leaf(node) else "is at the depth limit"
        what = "value" if self.tree.is_leaf(node) else "evaluation"
        why = f"{self.subject} {source}. Its {what} was read at step {frame.return_index(node) + 1:,}."
        if isinstance(self.tree, PositionTree):
            why = (
                f"{self.voice.reading(state)} It was read at step {frame.return_index(node) + 1:,}."
            )
        return Explanation([f"{self.label} = {show(state.v)}"], why)

    def unvisited(self) -> Explanation:
        if self.frame.status(self.node) is Status.BEYOND:
            fate = "this pass does not see it" if self.frame.pass_number else "it is never seen"
            limit = self.frame.move_order.depth_limit
            return Explanation([], f"{self.subject} lies below the depth limit of {limit}: {fate}.")
        if self.tree.is_leaf(self.node) and self.tree.value(self.node) is None:
            what = self.tree.unknowns.get(self.node, "blank")
            return Explanation([], f"{self.subject} is {what}: it needs a value if it is read.")
        when = "in this pass" if self.frame.pass_number else "yet"
        return Explanation([], f"{self.subject} has not been reached {when}.")

    def open(self, state: Step) -> Explanation:
        total = len(self.frame.move_order.children(self.node))
        done = (
            0
            if state.child == NO_NODE
            else total - len(self.frame.move_order.siblings_after(state.child))
        )
        why = f"{self.subject} is on the call stack"
        if total == 1:
            why += f"; its only child is {'' if done else 'not '}in v."
        else:
            why += f", with {done:,} of its {total:,} children taken into v."
        if state.bound is not Bound.NONE:
            why += f" So far it is known to be worth {bound_in_words(state)}."
        elif done:
            why += " v is not yet a bound on its value."
        return Explanation([f"v = {show(state.v)}"], why)

    def finished(self, state: Step) -> Explanation:
        lines = [f"{self.label} = {self._sum_or_pick()}"]
        if self.kind is CHANCE:
            total = phrases.exact_and_decimal(state.v)
            return Explanation(
                lines, f"{self.subject} is worth {total}, the weighted average of its children."
            )
        return Explanation(lines, f"{self.voice.fact(state)}{self.origin(state)}.")

    def origin(self, state: Step) -> str:
        frame = self.frame
        if (chosen := frame.best_child(self.node)) == NO_NODE:
            return ""
        origin = chosen
        while frame.best_child(origin) != NO_NODE and frame.final_state(origin).v == state.v:
            origin = frame.best_child(origin)
        words = f": {self.voice.player(self.kind)} can {self.voice.go(chosen)}"
        source = frame.final_state(origin)
        if origin != chosen and source.v == state.v and source.bound is Bound.EXACT:
            words += f", and the {show(state.v)} comes up from {node_name(self.tree, origin)}"
        return words

    def _sum_or_pick(self) -> str:
        """`min(3, ≥5, …)` or `0.5×3 + 0.5×4`, over the children that have returned."""
        frame, tree = self.frame, self.tree
        first = frame.move_order.children(self.node)[:_MOST_TERMS]
        shown = [
            frame.final_state(child) for child in first if frame.return_index(child) <= frame.index
        ]
        more = [] if len(shown) == len(frame.move_order.children(self.node)) else ["…"]
        if self.kind is CHANCE:
            return " + ".join(
                [phrases.weighted_term(tree, step.node, step.v) for step in shown] + more
            )
        return f"{player_words(self.kind).function}({', '.join([step.bound_text for step in shown] + more)})"
