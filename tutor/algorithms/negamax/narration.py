"""Negamax's steps in words. Every number is from the side of the player whom the sentence names."""

from tutor.algorithms.alphabeta.cuts import cut_cause
from tutor.algorithms.negamax.search import seen_by, sign_at
from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.core.steps import Bound, Event, Step
from tutor.core.tree import MAX, MIN, NO_NODE, ROOT
from tutor.core.values import Value, is_finite, show
from tutor.explain import phrases
from tutor.explain.narration import Narrator
from tutor.explain.phrasing import phrasing_for


def own(frame: Frame, step: Step) -> Step:
    return seen_by(sign_at(frame.tree, step.node), step)


def player(frame: Frame, sign: int) -> str:
    return phrasing_for(frame).player(MAX if sign > 0 else MIN)


def negated(value: Value) -> str:
    return f"-({show(value)})"


def worth_to(frame: Frame, sign: int, step: Step) -> str:
    """`at least 3 to MIN`, of a step from MAX's side."""
    seen = seen_by(sign, step)
    return f"{phrases.bound_in_words(seen)} to {player(frame, sign)}"


class NegamaxNarrator(Narrator):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.sign, self.step = sign_at(self.tree, self.node), own(frame, frame.step)
        self.mover, self.other = player(frame, self.sign), player(frame, -self.sign)
        self.v, self.relation = show(self.step.v), "≥" if self.settings.prune == "equal" else ">"

    @property
    def last(self) -> Step:
        return own(self.frame, self.frame.trace[self.frame.index - 1])

    def working(self) -> list[str]:
        frame, step = self.frame, self.step
        if step.event is Event.ENTER and self.node != ROOT:
            handed = (
                f"α = {negated(self.last.beta)} = {show(step.alpha)}, "
                f"β = {negated(self.last.alpha)} = {show(step.beta)}"
            )
            return [handed, self.line()]
        if step.event is Event.ENTER:
            return [phrases.window_text(step.alpha, step.beta), self.line()]
        if step.event not in (Event.UPDATE, Event.TEST, Event.CUT):
            return [self.line()]
        steps = range(
            frame.return_index(step.child) + 1, frame.index + (step.event is not Event.CUT)
        )
        return [NegamaxNarrator(Frame.at(frame.trace, index)).line() for index in steps]

    def line(self) -> str:
        step = self.step
        match step.event:
            case Event.LEAF if self.sign < 0:
                return f"{phrases.short_name(self.tree, self.node)} = {negated(-step.v)} = {self.v}"
            case Event.UPDATE:
                return f"α = max({show(self.last.alpha)}, {self.v}) = {show(step.alpha)}"
            case Event.TEST | Event.CUT:
                return (
                    f"{self.testing()}  "
                    f"{'no' if not step.test_passed else 'yes: cut' if self.remaining else 'yes'}"
                )
            case Event.RETURN if self.settings.fail == "hard":
                return f"return {'β' if step.test_passed else 'α'} = {self.v}"
            case _:
                return super().line()

    def folding(self) -> str:
        return f"v = max({show(self.sign * self.before_child.v)}, {negated(self.child_value)})"

    def testing(self) -> str:
        return f"v {self.relation} β ?  {self.v} {self.relation} {show(self.step.beta)}"

    @property
    def child_value(self) -> Value:
        return -self.sign * super().child_value

    def question(self) -> Explanation | None:
        if self.step.event is Event.ENTER and self.node != ROOT:
            return Explanation(["α = ?, β = ?"], f"Which α and β does {self.here} start with?")
        if self.step.event is Event.TEST and self.remaining:
            return Explanation([self.testing()], f"Does {self.here} cut here?")
        return super().question()

    def why_enter(self) -> str:
        if self.node != ROOT:
            parent = self.name(self.tree.parents[self.node])
            return (
                f"{self.mover} moves at {self.here}, and takes a maximum too. The window of "
                f"{parent} is negated and swapped, to be from {self.mover}'s side."
            )
        is_given = is_finite(self.step.alpha) or is_finite(self.step.beta)
        window = f" The given window is shown from {self.mover}'s side." if is_given else ""
        return (
            f"{self.mover} moves at {self.here}. Each node is scored for its own mover, "
            f"so every node wants the largest value.{window}"
        )

    def why_leaf(self) -> str:
        what = (
            "is" if self.tree.is_leaf(self.node) else "is at the depth limit, with an evaluation of"
        )
        fact = (
            f"{self.subject} {what} {show(self.frame.step.v)} from {player(self.frame, 1)}'s side."
        )
        return (
            f"{fact} It is {self.mover}'s turn there, "
            f"so it {'keeps its sign' if self.sign > 0 else f'scores {self.v}'}."
        )

    def why_fold(self) -> str:
        frame, child = self.frame, self.step.child
        returned = frame.final_state(child)
        fact = (
            f"{phrases.node_subject(self.tree, child)} is worth "
            f"{worth_to(frame, -self.sign, returned)}, "
            f"which is {worth_to(frame, self.sign, returned)}."
        )
        if returned.bound is Bound.NONE:
            fact = (
                f"{phrases.node_subject(self.tree, child)} returned {show(self.child_value)}, "
                "which is negated."
            )
        return f"{fact} v {'becomes' if self.step.best == child else 'stays'} {self.v}."

    def why_update(self) -> str:
        if self.last.alpha == self.step.alpha:
            return f"v = {self.v} does not beat α = {show(self.step.alpha)}, so α stays."
        return (
            f"{self.mover} is now sure of {self.v} or more at {self.here}, by "
            f"{self.voice.going(self.step.best)}. So α rises: only α ever does, at any node."
        )

    def why_test(self) -> str:
        if self.step.test_passed and self.remaining:
            return (
                f"The test passes: {self.other} will not allow {self.mover} more than β = "
                f"{show(self.step.beta)}."
            )
        if self.step.test_passed:
            return (
                f"The test passes, but {self.name(self.step.child)} was the last child. "
                "Nothing is left to skip, so this is not a cut."
            )
        reason = (
            "v equals β, but strict pruning cuts only beyond it."
            if self.step.v == self.step.beta
            else "v is still below β, so there is no cut."
        )
        return f"{reason} " + (
            f"Go on to {self.name(self.remaining[0])}."
            if self.remaining
            else f"{self.subject} has no more children."
        )

    def cause(self) -> str:
        cause, floor = cut_cause(self.frame), show(-self.step.beta)
        if cause is None:
            return f"Nothing is better for {self.mover} than {self.v}."
        fact = (
            f"{self.subject} is worth at least {self.v} to {self.mover}, "
            f"so at most {show(-self.step.v)} to {self.other}"
        )
        if cause.via == NO_NODE:
            return f"{fact}, whom the starting window counts as sure of {floor}."
        return f"{fact}, who is already sure of {floor} at {self.name(cause.node)}."

    def why_cut(self) -> str:
        return f"{self.cause()} So skip {phrases.node_names(self.tree, self.remaining)}."

    def returned(self) -> str:
        if self.step.bound is Bound.NONE:
            return f"{self.subject} returns {self.v}, which proves nothing about it."
        return f"{self.subject} is worth {worth_to(self.frame, self.sign, self.frame.step)}."

    def going_up(self, parent: str) -> str:
        return f"It changes sign on its way up to {parent}."
