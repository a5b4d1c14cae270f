"""A chance node's steps in words, and the window that it hands to each outcome."""

from tutor.algorithms.alphabeta.cuts import assured, guarantee, handed
from tutor.algorithms.alphabeta.narration import AlphaBetaNarrator
from tutor.algorithms.star1.interval import Interval, interval
from tutor.algorithms.star1.search import is_strict, needed, with_the_rest
from tutor.core.frame import Frame
from tutor.core.options import BOUNDS, WINDOW
from tutor.core.presenter import Explanation
from tutor.core.steps import Event
from tutor.core.tree import CHANCE, MAX, MIN, NO_NODE, ROOT, Kind
from tutor.core.values import Value, is_finite, show
from tutor.explain import phrases
from tutor.system.text import capitalised


def factor(value: Value) -> str:
    return f"({show(value)})" if value < 0 or "/" in show(value) else show(value)


class Star1Narrator(AlphaBetaNarrator):
    @property
    def total(self) -> Value:
        """The sum so far, which is not what a cut returns."""
        is_over = self.frame.return_index(self.node) <= self.frame.index
        return (
            self.frame.trace[self.frame.return_index(self.node) - 1].v if is_over else self.step.v
        )

    @property
    def known(self) -> Interval:
        return interval(self.frame, self.node)

    def _end(self, player: Kind) -> Value:
        """The best that the sum can still become for this player."""
        trace = self.frame.trace
        return with_the_rest(
            self.total, self.known.rest, trace.highest_leaf if player is MAX else trace.lowest_leaf
        )

    def _edge(self, player: Kind) -> Value:
        return self.step.alpha if player is MAX else self.step.beta

    @property
    def loser(self) -> Kind:
        """The player whom the test is about: the one who would not come here, if it passes."""
        alpha, beta, trace = self.step.alpha, self.step.beta, self.frame.trace
        if self.step.test_passed:
            most = self.known.high
            is_low = most < alpha if is_strict(self.settings) else most <= alpha
            return MAX if is_low else MIN
        if alpha > trace.lowest_leaf:
            return MAX
        if beta < trace.highest_leaf:
            return MIN
        return MAX if is_finite(alpha) or not is_finite(beta) else MIN

    def _summing(self, player: Kind) -> str:
        trace, rest = self.frame.trace, self.known.rest
        word, each = ("most", trace.highest_leaf) if player is MAX else ("least", trace.lowest_leaf)
        more = f"{self.v} + {show(rest)}×{factor(each)} = " if rest else ""
        return f"{word} = {more}{show(self._end(player))}"

    def testing(self) -> str:
        if self.kind is not CHANCE:
            return super().testing()
        player = self.loser
        word, name, signs = ("most", "α", "≤<") if player is MAX else ("least", "β", "≥>")
        sign = signs[is_strict(self.settings)]
        return (
            f"{word} {sign} {name} ?  {show(self._end(player))} {sign} {show(self._edge(player))}"
        )

    def working(self) -> list[str]:
        if self.kind is CHANCE and self.step.event in (Event.TEST, Event.CUT):
            return [self._summing(self.loser), self.line()]
        if self.kind is not CHANCE and self.step.event in (Event.UPDATE, Event.TEST, Event.CUT):
            return super().working()
        return [*self._derivation(), *super().working()]

    def _derivation(self) -> list[str]:
        """Of an outcome's window, where that is narrower than the bounds."""
        parent, trace = self.tree.parents[self.node], self.frame.trace
        if (
            self.step.event is not Event.ENTER
            or self.node == ROOT
            or self.tree.kinds[parent] is not CHANCE
        ):
            return []
        above, share = trace[self.frame.index - 1], self.tree.probability(self.node)
        rest, lines = interval(self.frame, parent).rest - share, []
        for name, edge, each, own in (
            ("α", above.alpha, trace.highest_leaf, self.step.alpha),
            ("β", above.beta, trace.lowest_leaf, self.step.beta),
        ):
            if needed(edge, above.v, share, rest, each) == own:
                others = f" - {show(rest)}×{factor(each)}" if rest else ""
                lines.append(
                    f"{name} = ({show(edge)} - {factor(above.v)}{others})/{factor(share)} = "
                    f"{show(own)}"
                )
        return lines

    def question(self) -> Explanation | None:
        if self.kind is CHANCE and self.step.event is Event.TEST and not self.remaining:
            return None
        return super().question()

    def why_enter(self) -> str:
        if self.kind is not CHANCE:
            return super().why_enter()
        return (
            f"Chance decides at {self.here}. Every leaf lies in {self.known.written()}, "
            "so its average does too. Each outcome will narrow that."
        )

    def start(self) -> str:
        if self.node == ROOT:
            return self._start_of_root()
        if self.tree.kinds[self.tree.parents[self.node]] is not CHANCE:
            return super().start()
        found = [(guarantee(self.frame, player), player) for player in (MAX, MIN)]
        reasons = [handed(self.frame, cause, player) for cause, player in found if cause]
        return (
            f"{capitalised(', and '.join(reasons))}."
            if reasons
            else "Any value here may matter to the average, so the window is wide open."
        )

    def _start_of_root(self) -> str:
        window = (self.step.alpha, self.step.beta)
        if window == self.settings.option_range(WINDOW):  # the bounds have not narrowed it
            return super().start()
        bounds = "Every leaf lies in [{}, {}]".format(
            *map(show, self.settings.option_range(BOUNDS))
        )
        if window == self.settings.option_range(BOUNDS):
            return f"{bounds}, so α and β start there."
        return f"{bounds}, so the given window is narrowed to fit."

    def why_fold(self) -> str:
        if self.kind is not CHANCE:
            return super().why_fold()
        fact, known = self.voice.fact(self.frame.final_state(self.step.child)), self.known
        share = show(self.tree.probability(self.step.child))
        now = (
            f"is worth {show(known.low)}"
            if known.low == known.high
            else f"lies in {known.written()}"
        )
        return f"{fact} and has probability {share}. So {self.here} {now}."

    def why_test(self) -> str:
        if self.kind is not CHANCE:
            return super().why_test()
        if self.step.test_passed:
            word, edge = ("α", "above") if self.loser is MAX else ("β", "below")
            fact = (
                f"The test passes: {self.here} cannot end {edge} {word} = "
                f"{show(self._edge(self.loser))}."
            )
            return (
                fact
                if self.remaining
                else f"{fact} But no outcome is left to skip, so this is not a cut."
            )
        if not self.remaining:
            return f"{self.subject} has no more outcomes."
        reason = f"{self.subject} may still end within its window"
        if not (is_finite(self.step.alpha) or is_finite(self.step.beta)):
            reason = "Neither player has a bound yet to cut with"
        return f"{reason}. Go on to {self.name(self.remaining[0])}."

    def cause(self) -> str:
        """Why what is left under this chance node cannot matter."""
        trace, player = self.frame.trace, self.loser
        each, hedge = (
            (trace.highest_leaf, "at most") if player is MAX else (trace.lowest_leaf, "at least")
        )
        supposing = (
            f"Even with {show(each)} for all that is left"
            if self.known.rest
            else "What is left has probability 0, so"
        )
        fact = (
            f"{supposing}{',' if self.known.rest else ''} {self.here} is worth {hedge} "
            f"{show(self._end(player))}"
        )
        found = guarantee(self.frame, player)
        if found is None:
            reason = f"nothing is better for {player.opponent.name}"
        elif found.via == NO_NODE:
            reason = handed(self.frame, found, player)
        else:
            reason = assured(self.frame, found)
        return f"{fact}, and {reason}."

    def why_cut(self) -> str:
        if self.kind is not CHANCE:
            return super().why_cut()
        return f"{self.cause()} So skip {phrases.node_names(self.tree, self.remaining)}."

    def returned(self) -> str:
        if self.kind is not CHANCE or not self.step.test_passed:
            return super().returned()
        if self.step.v == self.frame.trace[self.frame.index - 1].v and not self.remaining:
            return f"{self.voice.fact(self.step)} on average."
        what = "the window's edge" if self.settings.fail == "hard" else "the end of its interval"
        return f"{self.voice.fact(self.step)}: it returns {what}."


def cause_of_cut(frame: Frame, index: int) -> str:
    return Star1Narrator(Frame.at(frame.trace, index)).cause()
