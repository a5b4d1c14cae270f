"""Alpha-beta's own steps in words: the window, its update, the test and the cut."""

from tutor.algorithms.alphabeta.cuts import (
    BY_THE_WINDOW,
    assured,
    chance_above,
    cut_cause,
    guarantee,
    handed,
    is_deep_cut,
)
from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.core.steps import Event
from tutor.core.tree import CHANCE, MAX, MIN, NO_NODE, ROOT
from tutor.core.values import Value, is_finite, show
from tutor.explain import phrases
from tutor.explain.narration import Narrator
from tutor.games.position_tree import PositionTree
from tutor.system.text import capitalised


class AlphaBetaNarrator(Narrator):
    def working(self) -> list[str]:
        frame, step = self.frame, self.step
        if step.event is Event.ENTER:
            return [phrases.window_text(step.alpha, step.beta), self.line()]
        if step.event not in (Event.UPDATE, Event.TEST, Event.CUT):
            return [self.line()]
        # All the work on this child so far.
        steps = range(
            frame.return_index(step.child) + 1, frame.index + (step.event is not Event.CUT)
        )
        own = (index for index in steps if frame.trace[index].call == step.call)
        return [AlphaBetaNarrator(Frame.at(frame.trace, index)).line() for index in own]

    def line(self) -> str:
        step, me = self.step, self.me
        match step.event:
            case Event.UPDATE:
                return f"{self.updating()} = {show(self.own_bound(0))}"
            case Event.TEST | Event.CUT:
                verdict = "no" if not step.test_passed else "yes: cut" if self.remaining else "yes"
                return f"{self.testing()}  {verdict}"
            case Event.RETURN if self.kind is not CHANCE and self.settings.fail == "hard":
                return f"return {me.other_bound if step.test_passed else me.own_bound} = {self.v}"
            case _:
                return super().line()

    def updating(self) -> str:
        return f"{self.me.own_bound} = {self.me.function}({show(self.own_bound(-1))}, {self.v})"

    def testing(self) -> str:
        sign = self.me.relation(self.settings.prune)
        return f"v {sign} {self.me.other_bound} ?  {self.v} {sign} {show(self.limit)}"

    def question(self) -> Explanation | None:
        match self.step.event:
            case Event.ENTER if self.node != ROOT:
                return Explanation(["α = ?, β = ?"], f"Which α and β does {self.here} start with?")
            case Event.UPDATE:
                asking = f"What is {self.me.own_bound} at {self.here} now?"
                return Explanation([f"{self.updating()} = ?"], asking)
            case Event.TEST if self.remaining:
                return Explanation([self.testing()], f"Does {self.here} cut here?")
            case _:
                return super().question()

    @property
    def limit(self) -> Value:
        """The bound that the cut test compares v with."""
        return self.step.beta if self.kind is MAX else self.step.alpha

    def own_bound(self, offset: int) -> Value:
        step = self.frame.trace[self.frame.index + offset]
        return step.alpha if self.kind is MAX else step.beta

    def why_enter(self) -> str:
        if self.kind is CHANCE:
            return f"{super().why_enter()} Any child can move an average, so there is no cut here."
        return super().why_enter()

    def start(self) -> str:
        if self.node == ROOT and (is_finite(self.step.alpha) or is_finite(self.step.beta)):
            return (
                "It starts with the given window, and only a value inside that is sure to be exact."
            )
        if self.node == ROOT:
            return "The window starts wide open: nobody is sure of anything yet."
        parent = self.tree.parents[self.node]
        if self.tree.kinds[parent] is CHANCE:
            return "An average needs exact values, so the window opens wide again."
        promises = [
            handed(self.frame, found, player)
            if found.via == NO_NODE
            else f"{self.voice.sure_of(found.value, player)} at {self.name(found.node)}"
            for player in (MAX, MIN)
            if (found := guarantee(self.frame, player))
        ]
        if len(promises) == 2 and all(each.startswith(BY_THE_WINDOW) for each in promises):
            promises = ["it is still the starting window"]
        news = ", and ".join(promises) or "nobody is sure of anything yet"
        if not promises and (chance := chance_above(self.tree, self.node)) != NO_NODE:
            news = f"it has been wide open since {self.name(chance)}, where chance decides"
        if isinstance(self.tree, PositionTree):  # its move has been named, and there is less room
            return f"{capitalised(news)}."
        return f"{phrases.node_subject(self.tree, parent)} hands down its window: {news}."

    def why_update(self) -> str:
        me, before = self.me, self.own_bound(-1)
        if before == self.own_bound(0):
            return f"v = {self.v} does not beat {me.own_bound} = {show(before)}, so {me.own_bound} stays."
        news = self.voice.sure_of(self.step.v, self.kind, "now ")
        return (
            f"{news} at {self.here}, by {self.voice.going(self.step.best)}. "
            f"So {me.own_bound} {'rises' if self.kind is MAX else 'falls'}."
        )

    def why_test(self) -> str:
        step, me = self.step, self.me
        if step.test_passed and self.remaining:
            return (
                f"The test passes. {self.subject} is worth {me.at_least} {self.v}, so for "
                f"{self.them.name} it cannot beat {me.other_bound} = {show(self.limit)}."
            )
        if step.test_passed:
            return (
                f"The test passes, but {self.name(step.child)} was the last child. Nothing is left "
                "to skip, so this is not a cut."
            )
        if step.v == self.limit:
            reason = f"v equals {me.other_bound}, but strict pruning cuts only beyond it."
        elif not is_finite(self.limit):
            reason = f"{self.them.name} has no bound yet to cut with."
        else:
            side = "below" if self.kind is MAX else "above"
            reason = f"v is still {side} {me.other_bound}, so there is no cut."
        if self.remaining:
            return f"{reason} Go on to {self.name(self.remaining[0])}."
        return f"{reason} {self.subject} has no more children."

    def why_cut(self) -> str:
        skipped = phrases.node_names(self.tree, self.remaining)
        ending = f"So {skipped} cannot matter: skip {'it' if len(self.remaining) == 1 else 'them'}."
        cause = cut_cause(self.frame)
        if cause is None:
            return f"Nothing is better for {self.me.name} than {self.v}. {ending}"
        hold, reason = self.voice.holding(self.step), assured(self.frame, cause)
        if cause.via == NO_NODE:
            return f"{hold} {capitalised(reason)}. {ending}"
        if self.voice.is_unbeatable(cause.value, self.kind.opponent):
            return f"{reason}, and nothing beats a win. {ending}"
        if is_deep_cut(self.frame):
            return f"{hold} {reason}. So this deep cut skips {skipped}."
        if cause.value == self.step.v:
            verdict = "it gains nothing from"
        elif cause.node == self.tree.parents[self.node]:
            verdict = "it will never choose"
        else:  # this may well be its parent's best move
            verdict = "best play never reaches"
        return f"{hold} {reason}: {verdict} {self.here}. {ending}"

    def returned(self) -> str:
        if (own := self.frame.trace[self.frame.index - 1].v) == self.step.v:
            return super().returned()
        fact = f"{self.here} is worth {phrases.bound_in_words(self.step)}"
        return f"Fail-hard returns the window's edge, not v = {show(own)}: {fact}."

    def going_up(self, parent: str) -> str:
        return f"Only this value goes up to {parent}, never the window."
