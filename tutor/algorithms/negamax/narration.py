"""Negamax's steps in words. Every number is from the side of the player whom the sentence names."""

from tutor.algorithms.alphabeta.cuts import cut_cause
from tutor.algorithms.alphabeta.narration import AlphaBetaNarrator
from tutor.algorithms.negamax.search import sign_at, signed_step
from tutor.core.frame import Frame
from tutor.core.node_rules import player_rule
from tutor.core.presenter import Explanation
from tutor.core.steps import Bound, Event, Step
from tutor.core.tree import MAX, MIN, NO_NODE, ROOT
from tutor.core.values import Value, is_finite, show
from tutor.explain import phrases
from tutor.explain.phrasing import phrasing_for


def movers_view(frame: Frame, step: Step) -> Step:
    """Return a recorded step as the player who moves at its node sees it."""
    return signed_step(sign_at(frame.tree, step.node), step)


def player_name(frame: Frame, sign: int) -> str:
    """Return the name of MAX if the sign is 1, and of MIN if it is -1."""
    return phrasing_for(frame.tree, frame).player_name(MAX if sign > 0 else MIN)


def show_negated(value: Value) -> str:
    """Return `-(3)`."""
    return f"-({show(value)})"


def worth_to(frame: Frame, sign: int, step: Step) -> str:
    """Return what a recorded step proves for the player of this sign: `at least 3 to MIN`."""
    return f"{phrases.bound_in_words(signed_step(sign, step))} to {player_name(frame, sign)}"


class NegamaxNarrator(AlphaBetaNarrator):
    """Narrates every node as alpha-beta does a MAX node, with its numbers from the mover's side."""

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.sign = sign_at(self.tree, self.node)
        self.step = movers_view(frame, frame.step)
        self.v = show(self.step.v)
        self.kind = MAX
        self.player = player_rule(MAX)
        self.relation = self.player.relation(self.settings.prune)
        self.player_name = player_name(frame, self.sign)
        self.opponent_name = player_name(frame, -self.sign)

    @property
    def previous_step(self) -> Step:
        return movers_view(self.frame, super().previous_step)

    @property
    def child_value(self) -> Value:
        return -self.sign * super().child_value

    # The working

    def window_line(self) -> str:
        if self.node == ROOT:
            return super().window_line()
        parent = self.previous_step
        return (
            f"α = {show_negated(parent.beta)} = {show(self.step.alpha)}, "
            f"β = {show_negated(parent.alpha)} = {show(self.step.beta)}"
        )

    def line(self) -> str:
        if self.step.event is Event.LEAF and self.sign < 0:
            name = phrases.short_name(self.tree, self.node)
            return f"{name} = {show_negated(-self.step.v)} = {self.v}"
        return super().line()

    def fold_formula(self) -> str:
        old_v = show(self.sign * self.before_child.v)
        return f"v = max({old_v}, {show_negated(self.child_value)})"

    def question(self) -> Explanation | None:
        return None if self.step.event is Event.UPDATE else super().question()

    # The reason

    def why_enter(self) -> str:
        mover = self.player_name
        if self.node != ROOT:
            parent = self.name(self.tree.parents[self.node])
            return (
                f"{mover} moves at {self.here}, and takes a maximum too. The window of "
                f"{parent} is negated and swapped, to be from {mover}'s side."
            )
        why = (
            f"{mover} moves at {self.here}. Each node is scored for its own mover, "
            "so every node wants the largest value."
        )
        if is_finite(self.step.alpha) or is_finite(self.step.beta):
            why += f" The given window is shown from {mover}'s side."
        return why

    def why_leaf(self) -> str:
        verb = "is"
        if not self.tree.is_leaf(self.node):
            verb = "is at the depth limit, with an evaluation of"
        value = f"{show(self.frame.step.v)} from {player_name(self.frame, 1)}'s side"
        effect = "keeps its sign" if self.sign > 0 else f"scores {self.v}"
        return (
            f"{self.subject} {verb} {value}. It is {self.player_name}'s turn there, so it {effect}."
        )

    def why_fold(self) -> str:
        frame = self.frame
        child = frame.final_state(self.step.child)
        subject = phrases.node_subject(self.tree, child.node)
        if child.bound is Bound.NONE:
            fact = f"{subject} returned {show(self.child_value)}, which is negated."
        else:
            fact = (
                f"{subject} is worth {worth_to(frame, -self.sign, child)}, "
                f"which is {worth_to(frame, self.sign, child)}."
            )
        verb = "becomes" if self.step.best == child.node else "stays"
        return f"{fact} v {verb} {self.v}."

    def why_update(self) -> str:
        if self.previous_step.alpha == self.step.alpha:
            return super().why_update()
        return (
            f"{self.player_name} is now sure of {self.v} or more at {self.here}, by "
            f"{self.phrasing.moving_to(self.step.best)}. So α rises: only α ever does, at any node."
        )

    def why_the_test_passes(self) -> str:
        return (
            f"The test passes: {self.opponent_name} will not allow {self.player_name} "
            f"more than β = {show(self.step.beta)}."
        )

    def why_no_cut(self) -> str:
        if self.step.v == self.step.beta:
            return super().why_no_cut()
        return "v is still below β, so there is no cut."

    def cause(self) -> str:
        """Return a sentence on why the node's remaining children cannot matter."""
        cause = cut_cause(self.frame)
        if cause is None:
            return f"Nothing is better for {self.player_name} than {self.v}."
        fact = (
            f"{self.subject} is worth at least {self.v} to {self.player_name}, "
            f"so at most {show(-self.step.v)} to {self.opponent_name}"
        )
        floor = show(-self.step.beta)
        if cause.via == NO_NODE:
            return f"{fact}, whom the starting window counts as sure of {floor}."
        return f"{fact}, who is already sure of {floor} at {self.name(cause.node)}."

    def why_cut(self) -> str:
        return f"{self.cause()} So skip {phrases.node_names(self.tree, self.remaining)}."

    def return_sentence(self) -> str:
        if self.step.bound is Bound.NONE:
            return f"{self.subject} returns {self.v}, which proves nothing about it."
        return f"{self.subject} is worth {worth_to(self.frame, self.sign, self.frame.step)}."

    def going_up(self, parent: str) -> str:
        return f"It changes sign on its way up to {parent}."
