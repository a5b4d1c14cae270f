"""A chance node's steps in words, and the window that it hands to each outcome."""

from typing import NamedTuple

from tutor.algorithms.alphabeta.cuts import (
    describe_cause,
    describe_unearned,
    guarantee,
    own_bound,
)
from tutor.algorithms.alphabeta.narration import AlphaBetaNarrator
from tutor.algorithms.star1.interval import ChanceInterval, interval
from tutor.algorithms.star1.search import is_strict, outcome_needed, with_the_rest
from tutor.core.options import BOUNDS, WINDOW
from tutor.core.presenter import Explanation
from tutor.core.steps import Event
from tutor.core.tree import CHANCE, MAX, MIN, NO_NODE, ROOT, Kind
from tutor.core.values import Value, is_finite, show, show_as_factor
from tutor.explain import phrases
from tutor.system.text import capitalised


class _ChanceTest(NamedTuple):
    """A chance node's cut test, as the pieces of `most ≤ α`."""

    end_name: str  # most or least
    end: Value  # the best that the sum can still become for the player
    best_leaf: Value  # what that takes each unread outcome to be
    sign: str
    edge_name: str  # α or β
    edge: Value


class Star1Narrator(AlphaBetaNarrator):
    """Narrates the chance nodes, and leaves most steps of the players' nodes to alpha-beta."""

    @property
    def known(self) -> ChanceInterval:
        """The interval that the current chance node is known to lie in."""
        return interval(self.frame, self.node)

    @property
    def tested_player(self) -> Kind:
        """The player whom the test is about: the one who would not come here, if it passes."""
        alpha = self.step.alpha
        beta = self.step.beta
        if self.step.test_passed:
            most = self.known.high
            is_too_low = most < alpha if is_strict(self.settings) else most <= alpha
            return MAX if is_too_low else MIN
        if alpha > self.frame.trace.lowest_leaf:
            return MAX
        if beta < self.frame.trace.highest_leaf:
            return MIN
        return MAX if is_finite(alpha) or not is_finite(beta) else MIN

    def _chance_test(self) -> _ChanceTest:
        """Return the test that the current chance node makes."""
        frame = self.frame
        total = self.step.v
        if frame.has_returned(self.node):  # a cut returns an end of the interval, not the sum
            total = frame.trace[frame.return_index(self.node) - 1].v
        player = self.tested_player
        is_max = player is MAX
        best_leaf = frame.trace.highest_leaf if is_max else frame.trace.lowest_leaf
        strict_sign, sign = ("<", "≤") if is_max else (">", "≥")
        if is_strict(self.settings):
            sign = strict_sign
        return _ChanceTest(
            end_name="most" if is_max else "least",
            end=with_the_rest(total, self.known.rest, best_leaf),
            best_leaf=best_leaf,
            sign=sign,
            edge_name="α" if is_max else "β",
            edge=own_bound(self.step, player),
        )

    # The working

    def working(self) -> list[str]:
        if self.kind is CHANCE and self.step.event in (Event.TEST, Event.CUT):
            return [self._end_of_interval_line(), self.line()]
        is_outcome = self.node != ROOT and self.tree.kinds[self.tree.parents[self.node]] is CHANCE
        if is_outcome and self.step.event is Event.ENTER:
            return [*self._window_derivation(), *super().working()]
        return super().working()

    def _end_of_interval_line(self) -> str:
        """Return how the tested end is worked out: `most = 1 + 0.5×4 = 3`."""
        test = self._chance_test()
        rest = self.known.rest
        if not rest:
            return f"{test.end_name} = {show(test.end)}"
        formula = f"{self.v} + {show(rest)}×{show_as_factor(test.best_leaf)}"
        return f"{test.end_name} = {formula} = {show(test.end)}"

    def _window_derivation(self) -> list[str]:
        """Return how an outcome's α and β follow from its parent's, unless the bounds set them."""
        trace = self.frame.trace
        parent = self.previous_step
        probability = self.tree.probability(self.node)
        rest = interval(self.frame, parent.node).rest - probability
        lines = []
        for name, parents_edge, best_leaf, edge in (
            ("α", parent.alpha, trace.highest_leaf, self.step.alpha),
            ("β", parent.beta, trace.lowest_leaf, self.step.beta),
        ):
            if outcome_needed(parents_edge, parent.v, probability, rest, best_leaf) != edge:
                continue
            gap = f"{show(parents_edge)} - {show_as_factor(parent.v)}"
            if rest:
                gap += f" - {show(rest)}×{show_as_factor(best_leaf)}"
            lines.append(f"{name} = ({gap})/{show_as_factor(probability)} = {show(edge)}")
        return lines

    def cut_test_text(self) -> str:
        if self.kind is not CHANCE:
            return super().cut_test_text()
        test = self._chance_test()
        in_numbers = f"{show(test.end)} {test.sign} {show(test.edge)}"
        return f"{test.end_name} {test.sign} {test.edge_name} ?  {in_numbers}"

    def passed_test(self) -> str:
        if self.kind is not CHANCE:
            return super().passed_test()
        test = self._chance_test()
        edge = f"{test.edge_name} = {show(test.edge)}"
        return f"{test.end_name} = {show(test.end)} {test.sign} {edge}"

    def question(self) -> Explanation | None:
        if self.kind is CHANCE and self.step.event is Event.TEST and not self.remaining:
            return None
        return super().question()

    # The reason

    def why_enter(self) -> str:
        if self.kind is not CHANCE:
            return super().why_enter()
        return (
            f"Chance decides at {self.here}. Every leaf lies in {self.known.as_text()}, "
            "so its average does too. Each outcome will narrow that."
        )

    def starting_state(self) -> str:
        if self.node == ROOT:
            return self._starting_state_of_root()
        if self.tree.kinds[self.tree.parents[self.node]] is not CHANCE:
            return super().starting_state()
        reasons = []
        for player in (MAX, MIN):
            if source := guarantee(self.frame, player):
                reasons.append(describe_unearned(self.frame, source, player))
        if not reasons:
            return "Any value here may matter to the average, so the window is wide open."
        return f"{capitalised(', and '.join(reasons))}."

    def _starting_state_of_root(self) -> str:
        window = (self.step.alpha, self.step.beta)
        if window == self.settings.option_range(WINDOW):  # the bounds have not narrowed it
            return super().starting_state()
        low, high = self.settings.option_range(BOUNDS)
        fact = f"Every leaf lies in [{show(low)}, {show(high)}]"
        if window == (low, high):
            return f"{fact}, so α and β start there."
        return f"{fact}, so the given window is narrowed to fit."

    def why_fold(self) -> str:
        if self.kind is not CHANCE:
            return super().why_fold()
        fact = self.phrasing.proven_value(self.frame.final_state(self.step.child))
        probability = show(self.tree.probability(self.step.child))
        known = self.known
        if known.low == known.high:
            conclusion = f"is worth {show(known.low)}"
        else:
            conclusion = f"lies in {known.as_text()}"
        return f"{fact} and has probability {probability}. So {self.here} {conclusion}."

    def why_test(self) -> str:
        if self.kind is not CHANCE:
            return super().why_test()
        if self.step.test_passed:
            test = self._chance_test()
            side = "above" if self.tested_player is MAX else "below"
            edge = f"{test.edge_name} = {show(test.edge)}"
            why = f"The test passes: {self.here} cannot end {side} {edge}."
            if not self.remaining:
                why += " But no outcome is left to skip, so this is not a cut."
            return why
        if not self.remaining:
            return f"{self.subject} has no more outcomes."
        if is_finite(self.step.alpha) or is_finite(self.step.beta):
            reason = f"{self.subject} may still end within its window"
        else:
            reason = "α is still -∞ and β is still ∞, so there is no cut"
        return f"{reason}. Go on to {self.name(self.remaining[0])}."

    def cause(self) -> str:
        """Return a sentence on why what is left under this chance node cannot matter."""
        player = self.tested_player
        test = self._chance_test()
        if self.known.rest:
            supposing = f"Even with {show(test.best_leaf)} for all that is left,"
        else:
            supposing = "What is left has probability 0, so"
        hedge = "at most" if player is MAX else "at least"
        source = guarantee(self.frame, player)
        if source is None:
            reason = f"nothing is better for {player.opponent.name}"
        elif source.via == NO_NODE:
            reason = describe_unearned(self.frame, source, player)
        else:
            reason = describe_cause(self.frame, source)
        return f"{supposing} {self.here} is worth {hedge} {show(test.end)}, and {reason}."

    def why_cut(self) -> str:
        if self.kind is not CHANCE:
            return super().why_cut()
        return f"{self.cause()} So skip {phrases.node_names(self.tree, self.remaining)}."

    def return_sentence(self) -> str:
        if self.kind is not CHANCE or not self.step.test_passed:
            return super().return_sentence()
        fact = self.phrasing.proven_value(self.step)
        if self.step.v == self.previous_step.v and not self.remaining:
            return f"{fact} on average."
        what = "the window's edge" if self.settings.fail == "hard" else "the end of its interval"
        return f"{fact}: it returns {what}."
