"""Max^n's steps and nodes in words. Brackets pick out the number that the mover goes by."""

from typing import Any

from tutor.algorithms.maxn.report import show_tuple, why_no_pruning
from tutor.algorithms.maxn.search import seat_at, tuples_of
from tutor.core.frame import Frame, Status
from tutor.core.history import History
from tutor.core.panels import CallWorking
from tutor.core.presenter import MOVERS, Explanation, Mover, NodeView
from tutor.core.steps import Event, Step
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, NO_NODE, ROOT
from tutor.core.values import Utilities, show, to_json
from tutor.explain import phrases
from tutor.explain.depth_first import DepthFirstPresenter
from tutor.explain.inspection import Inspector
from tutor.explain.listing import CodeLine, Lister
from tutor.explain.narration import Narrator
from tutor.system.text import listed

_MOST_TERMS = 6  # players or children in one sentence


def tuple_at(frame: Frame, node: int) -> Utilities:
    """Return a node's v at this step. It is empty until the node has a child's tuple."""
    state = frame.state(node)
    if state is None:
        return ()
    tuples = tuples_of(frame.trace)
    if frame.has_returned(node):
        return tuples.returned[node]
    return tuples.v_after.get(state.child, ())


def widest_label(trace: Trace, node: int) -> str:
    """Return the widest tuple that is ever written on a node."""
    v_after = tuples_of(trace).v_after
    labels = [show(v_after[child]) for child in trace.tree.children(node) if child in v_after]
    return max(labels, key=len, default="")


class MaxNNarrator(Narrator):
    """Narrates a step of max^n."""

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.seat = seat_at(self.tree, self.node)  # None at a chance node
        self.tuple = tuple_at(frame, self.node)
        self.player_name = f"player {(self.seat or 0) + 1}"

    @property
    def offer(self) -> Utilities:
        """The tuple of the child that has just returned."""
        return tuples_of(self.frame.trace).returned[self.step.child]

    @property
    def old_tuple(self) -> Utilities:
        """v before that child; empty if it is the first."""
        return tuples_of(self.frame.trace).v_after.get(self.before_child.child, ())

    def working(self) -> list[str]:
        if self.step.event is not Event.FOLD or self.seat is None or not self.old_tuple:
            return [self.line()]
        answer = "yes" if self.step.best == self.step.child else "no"
        comparison = (
            f"{show_tuple(self.offer, self.seat)} > {show_tuple(self.old_tuple, self.seat)}"
        )
        return [f"{comparison} ?  {answer}", self.line()]

    def line(self) -> str:
        match self.step.event:
            case Event.ENTER:
                return "v = none yet" if self.seat is not None else "v = 0 for each player"
            case Event.LEAF:
                return f"{phrases.short_name(self.tree, self.node)} = {show_tuple(self.tuple)}"
            case Event.FOLD if self.seat is None:
                formula = f"{show(self.tree.probability(self.step.child))}×{show_tuple(self.offer)}"
                if self.old_tuple:
                    formula = f"{show_tuple(self.old_tuple)} + {formula}"
                return f"v = {formula} = {show_tuple(self.tuple)}"
            case Event.FOLD:
                return f"v = {show_tuple(self.tuple, self.seat)}"
            case _:
                return f"return v = {show_tuple(self.tuple, self.seat)}"

    def question(self) -> Explanation | None:
        if self.step.event is not Event.FOLD:
            return None
        child = phrases.node_subject(self.tree, self.step.child)
        prompt = f"{child} gave {show_tuple(self.offer)}. What is v at {self.here} now?"
        return Explanation(["v = ?"], prompt)

    def why_enter(self) -> str:
        if self.seat is None:
            return f"Nobody chooses at {self.here}: each player's number is averaged by itself."
        return (
            f"Player {self.seat + 1} moves at {self.here}, and looks only at number "
            f"{self.seat + 1} of each tuple. It wants that large, whatever the others get."
        )

    def why_leaf(self) -> str:
        payoffs = [
            f"player {number} gets {show(utility)}"
            for number, utility in enumerate(self.tuple[:_MOST_TERMS], 1)
        ]
        return f"{self.subject} is a leaf: {listed(payoffs, len(self.tuple))}."

    def why_fold(self) -> str:
        child = phrases.node_subject(self.tree, self.step.child)
        if self.seat is None:
            probability = show(self.tree.probability(self.step.child))
            progress = "The sum is complete."
            if self.remaining:
                progress = "v is only part of the sum so far."
            return f"{child} has probability {probability}. {progress}"
        why = f"{child} gives {show(self.offer[self.seat])} to {self.player_name}"
        why += self._effect_of_offer(self.seat)
        if self.remaining and self.node != ROOT:
            why += f" No cut: {self.name(self.remaining[0])} may be better for everyone."
        return why

    def _effect_of_offer(self, seat: int) -> str:
        """Return what follows "C gives 3 to player 1": whether the child's tuple becomes v."""
        if not self.old_tuple:
            return ". As the first child, its whole tuple is the best so far."
        offered = self.offer[seat]
        best = self.old_tuple[seat]
        if offered > best:
            return f", which beats {show(best)}, so its whole tuple is taken."
        if offered < best:
            return f", which does not beat {show(best)}, so v stays."
        effect = ", a tie, so the earlier child keeps its place."
        if self.offer != self.old_tuple:
            effect += " To another player it makes a difference."
        return effect

    def return_sentence(self) -> str:
        fact = f"{self.subject} is worth {show_tuple(self.tuple)}"
        if self.seat is None:
            return f"{fact} on average."
        return f"{fact}: {self.player_name} would {self.phrasing.move_to(self.step.best)}."

    def going_up(self, parent: str) -> str:
        return f"The whole tuple goes up to {parent}."


class MaxNLister(Lister):
    """Writes the one function that serves every player."""

    lone_leaf = "return the leaf's tuple"

    def function_name(self, node: int, is_leaf: bool) -> str:
        return "maxn"

    def body(self, node: int) -> list[CodeLine]:
        seat = seat_at(self.tree, node)
        if seat is None:
            return [
                CodeLine(Event.ENTER, "v = zeros"),
                self.loop_line(),
                CodeLine(Event.FOLD, "  v = v + p(c)×maxn(c)"),
                CodeLine(Event.RETURN, "return v"),
            ]
        return [
            CodeLine(Event.ENTER, "v = none"),
            self.loop_line(),
            CodeLine(Event.LEAF, "  u = maxn(c)"),
            CodeLine(Event.FOLD, f"  if u[{seat + 1}] > v[{seat + 1}]: v = u"),
            CodeLine(Event.RETURN, "return v"),
        ]


class MaxNInspector(Inspector):
    """Explains a node by its tuple."""

    most_terms = _MOST_TERMS

    def explain_unvisited(self) -> Explanation:
        if self.tree.is_leaf(self.node) and self.node not in self.tree.utilities:
            return Explanation([], f"{self.subject} needs a number for each player.")
        why = f"{self.subject} has not been reached yet. It will be. {why_no_pruning(self.tree)}"
        return Explanation([], why)

    def explain_open(self, state: Step) -> Explanation:
        v = tuple_at(self.frame, self.node)
        v_text = show_tuple(v, seat_at(self.tree, self.node)) if v else "none yet"
        why = (
            f"{self.subject} is on the call stack. Any child to come may change every number of v."
        )
        return Explanation([f"v = {v_text}"], why)

    def explain_leaf(self, state: Step) -> Explanation:
        step_number = self.frame.return_index(self.node) + 1
        return Explanation(
            [f"{self.short_name} = {show_tuple(tuple_at(self.frame, self.node))}"],
            f"{self.subject} is a leaf. Its tuple was read at step {step_number:,}.",
        )

    def explain_finished(self, state: Step) -> Explanation:
        tree = self.tree
        v = tuple_at(self.frame, self.node)
        seat = seat_at(tree, self.node)
        if seat is None:
            why = f"{self.subject} is the weighted average of its children, for each player."
            return Explanation([self.equation(self.most_terms)], why)
        tuples = tuples_of(self.frame.trace)
        why = (
            f"Player {seat + 1} gets the most, {show(v[seat])}, by "
            f"{self.phrasing.moving_to(state.best)}, "
            f"so {phrases.node_name(tree, self.node)} is worth {show_tuple(v)}."
        )
        if tied := tuples.ties.get(self.node):
            why += f" It is a tie between {phrases.node_names(tree, tied)}, and the first is taken."
        return Explanation([f"{self.short_name} = {self.formula(self.most_terms)}"], why)

    def equation(self, most_terms: int) -> str:
        v = show_tuple(tuple_at(self.frame, self.node))
        return f"{self.short_name} = {self.formula(most_terms)} = {v}"

    def formula(self, most_terms: int) -> str:
        """Return `best of ([1], 2) and ([4], 0)`, or `0.5×(1, 2) + 0.5×(4, 0)`."""
        tuples = tuples_of(self.frame.trace).returned
        seat = seat_at(self.tree, self.node)
        child_count = len(self.frame.move_order.children(self.node))
        children = [step.node for step in self.steps_in_formula(most_terms)]
        if seat is not None:
            offers = [show_tuple(tuples[child], seat) for child in children]
            return f"best of {listed(offers, child_count)}"
        terms = [
            f"{show(self.tree.probability(child))}×{show_tuple(tuples[child])}"
            for child in children
        ]
        if len(terms) < child_count:
            terms.append("…")
        return " + ".join(terms)


class MaxNPresenter(DepthFirstPresenter):
    """Shows a tuple on each node, and numbers the players."""

    narrator = MaxNNarrator
    lister = MaxNLister
    inspector = MaxNInspector

    def node_view(self, node: int) -> NodeView:
        tree = self.tree
        v = tuple_at(self.frame, node)
        seat = seat_at(tree, node)
        # The number that matters is that of the player who chooses between it and its siblings.
        chooser = None
        if tree.utilities and self.frame.started:
            chooser = seat_at(tree, max(tree.parents[node], ROOT))
        view = super().node_view(node)
        return view._replace(
            label=show(v) if v else "",
            mover=MOVERS[CHANCE] if seat is None else Mover(f"P{seat + 1}", seat),
            highlighted_item=chooser,
        )

    def describe(self, state: Step) -> str:
        v = tuple_at(self.frame, state.node)
        if self.frame.status(state.node) is Status.FINISHED:
            return f"worth {show_tuple(v)}"
        return f"open, v = {show_tuple(v)}" if v else "open"

    def changed_variable(self, node: int) -> str:
        if node != self.frame.current or self.frame.event is not Event.FOLD:
            return ""
        step = self.frame.step
        return "v" if step.best in (step.child, NO_NODE) else ""

    def call_working(self, node: int, in_full: bool) -> CallWorking:
        frame = self.frame
        tuples = tuples_of(frame.trace)
        history: History = []
        for child in frame.move_order.children(node):
            is_taken_in = frame.return_index(child) < frame.index
            if is_taken_in and (not history or history[-1] != tuples.v_after[child]):
                history.append(tuples.v_after[child])
        row = super().call_working(node, in_full)
        remark = ""
        if row.returned and (tied := tuples.ties.get(node)):
            remark = f"a tie between {phrases.node_names(self.tree, tied)}"
        return row._replace(
            variables={"v": history}, utilities=tuples.returned.get(node), remark=remark
        )

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        v = tuple_at(self.frame, ROOT if node is None else node)
        facts = {"value": show_tuple(v), "returned": show_tuple(v)}
        for number, utility in enumerate(v, 1):
            facts[f"player-{number}"] = show(utility)
        return facts

    def json_fields(self) -> dict[str, Any]:
        node = self.frame.step.node
        seat = None if self.tree.is_leaf(node) else seat_at(self.tree, node)
        return {
            "v": to_json(tuple_at(self.frame, node)) or None,
            "player": None if seat is None else seat + 1,
        }
