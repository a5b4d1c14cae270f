"""Alpha-beta's own steps in words: the window, its update, the test and the cut."""

from tutor.algorithms.alphabeta.cuts import (
    chance_above,
    cut_cause,
    describe_cause,
    describe_unearned,
    guarantee,
    is_deep_cut,
    is_from_starting_window,
    own_bound,
)
from tutor.core.frame import Frame
from tutor.core.node_rules import CombiningRule, rule_at
from tutor.core.presenter import Explanation
from tutor.core.steps import Event, Step
from tutor.core.tree import MAX, MIN, NO_NODE, ROOT
from tutor.core.values import Value, is_finite, show
from tutor.explain import phrases
from tutor.explain.narration import Narrator
from tutor.system.text import capitalised

AFTER_FOLD_EVENTS = (Event.UPDATE, Event.TEST, Event.CUT)


class AlphaBetaNarrator(Narrator):
    """Narrates a step of alpha-beta."""

    @property
    def previous_step(self) -> Step:
        return self.frame.trace[self.frame.index - 1]

    @property
    def limit(self) -> Value:
        """The bound that the cut test compares v with: β for MAX, and α for MIN."""
        return self.step.beta if self.kind is MAX else self.step.alpha

    # The working

    def working(self) -> list[str]:
        if self.step.event is Event.ENTER:
            return [self.window_line(), self.line()]
        if self.step.event in AFTER_FOLD_EVENTS:
            return self._lines_since_the_child()
        return [self.line()]

    def _lines_since_the_child(self) -> list[str]:
        """Return the line of each step since the child returned. A cut repeats its test's."""
        frame = self.frame
        last = frame.index - 1 if self.step.event is Event.CUT else frame.index
        return [
            type(self)(Frame.at(frame.trace, index)).line()
            for index in range(frame.return_index(self.step.child) + 1, last + 1)
            if frame.trace[index].call == self.step.call
        ]

    def window_line(self) -> str:
        """Return the line that gives the window on entry."""
        return phrases.window_text(self.step.alpha, self.step.beta)

    def line(self) -> str:
        step = self.step
        match step.event:
            case Event.UPDATE:
                return f"{self.update_formula()} = {show(own_bound(step, self.kind))}"
            case Event.RETURN if self.settings.fail == "hard" and not self.combining:
                edge = self.player.other_bound if step.test_passed else self.player.own_bound
                return f"return {edge} = {self.v}"
            case _:
                return super().line()

    def update_formula(self) -> str:
        """Return how α or β takes v into account, without the result: `α = max(-∞, 4)`."""
        old_bound = show(own_bound(self.previous_step, self.kind))
        return f"{self.player.own_bound} = {self.player.function}({old_bound}, {self.v})"

    def cut_test_text(self) -> str:
        sign = self.player.relation(self.settings.prune)
        return f"v {sign} {self.player.other_bound} ?  {self.v} {sign} {show(self.limit)}"

    def passed_test(self) -> str:
        sign = self.player.relation(self.settings.prune)
        return f"v = {self.v} {sign} {self.player.other_bound} = {show(self.limit)}"

    def question(self) -> Explanation | None:
        match self.step.event:
            case Event.ENTER if self.node != ROOT:
                return Explanation(["α = ?, β = ?"], f"Which α and β does {self.here} start with?")
            case Event.UPDATE:
                prompt = f"What is {self.player.own_bound} at {self.here} now?"
                return Explanation([f"{self.update_formula()} = ?"], prompt)
            case Event.TEST if self.remaining:
                return Explanation([self.cut_test_text()], f"Does {self.here} cut here?")
            case _:
                return super().question()

    # The reason

    def why(self) -> str:
        match self.step.event:
            case Event.UPDATE:
                return self.why_update()
            case _:
                return super().why()

    def why_enter(self) -> str:
        why = super().why_enter()
        if self.combining:
            why += f" Any child can move {self.combining.result_noun}, so there is no cut here."
        return why

    def starting_state(self) -> str:
        if self.node == ROOT:
            if is_finite(self.step.alpha) or is_finite(self.step.beta):
                return (
                    "It starts with the given window, "
                    "and only a value inside that is sure to be exact."
                )
            return "The window starts wide open: nobody is sure of anything yet."
        parent = self.tree.parents[self.node]
        parents_rule = rule_at(self.tree, parent)
        if isinstance(parents_rule, CombiningRule):
            result = capitalised(parents_rule.result_noun)
            return f"{result} needs exact values, so the window opens wide again."
        meaning = self._meaning_of_the_window()
        if self.tree.is_game:  # its move has been named, and there is less room
            return f"{capitalised(meaning)}."
        return f"{phrases.node_subject(self.tree, parent)} hands down its window: {meaning}."

    def _meaning_of_the_window(self) -> str:
        """Return a clause on what each player is sure of as this node is entered."""
        clauses = []
        from_the_start = 0
        for player in (MAX, MIN):
            source = guarantee(self.frame, player)
            if source is None:
                continue
            if source.via != NO_NODE:
                promise = self.phrasing.sure_of(source.value, player)
                clauses.append(f"{promise} at {self.name(source.node)}")
                continue
            clauses.append(describe_unearned(self.frame, source, player))
            if is_from_starting_window(self.frame, source, player):
                from_the_start += 1
        if from_the_start == 2:
            return "it is still the starting window"
        if clauses:
            return ", and ".join(clauses)
        above = chance_above(self.tree, self.node)
        if above != NO_NODE:
            decider = phrases.decider_at(self.tree, above)
            return f"it has been wide open since {self.name(above)}, where {decider} decides"
        return "nobody is sure of anything yet"

    def why_update(self) -> str:
        name = self.player.own_bound
        old_bound = own_bound(self.previous_step, self.kind)
        if old_bound == own_bound(self.step, self.kind):
            return f"v = {self.v} does not beat {name} = {show(old_bound)}, so {name} stays."
        promise = self.phrasing.sure_of(self.step.v, self.kind, "now", is_floor=True)
        move = self.phrasing.moving_to(self.step.best)
        change = "rises" if self.kind is MAX else "falls"
        return f"{promise} at {self.here}, by {move}. So {name} {change}."

    def why_test(self) -> str:
        if not self.step.test_passed:
            if self.remaining:
                return f"{self.why_no_cut()} Go on to {self.name(self.remaining[0])}."
            left = "moves that it can play" if self.is_limited else "children"
            return f"{self.why_no_cut()} {self.subject} has no more {left}."
        if self.remaining:
            return self.why_the_test_passes()
        last = "move that can be played" if self.is_limited else "child"
        return (
            f"The test passes, but {self.name(self.step.child)} was the last {last}. "
            "Nothing is left to skip, so this is not a cut."
        )

    def why_the_test_passes(self) -> str:
        return (
            f"The test passes. {self.subject} is worth {self.player.at_least} {self.v}, so for "
            f"{self.opponent_name} it cannot beat {self.player.other_bound} = {show(self.limit)}."
        )

    def why_no_cut(self) -> str:
        name = self.player.other_bound
        if self.step.v == self.limit:
            return f"v equals {name}, but strict pruning cuts only beyond it."
        if not is_finite(self.limit):
            return f"{name} is still {show(self.limit)}, so there is no cut."
        side = "below" if self.kind is MAX else "above"
        return f"v is still {side} {name}, so there is no cut."

    def why_cut(self) -> str:
        skipped = phrases.node_names(self.tree, self.remaining)
        pronoun = "it" if len(self.remaining) == 1 else "them"
        ending = f"So {skipped} cannot matter: skip {pronoun}."
        cause = cut_cause(self.frame)
        if cause is None:
            return f"Nothing is better for {self.player_name} than {self.v}. {ending}"
        shown = self.phrasing.shown_by_cut(self.step)
        reason = describe_cause(self.frame, cause)
        if cause.via == NO_NODE:
            return f"{shown} {capitalised(reason)}. {ending}"
        if self.phrasing.is_unbeatable(cause.value, self.kind.opponent):
            return f"{reason}, and nothing beats a win. {ending}"
        if is_deep_cut(self.frame):
            return f"{shown} {reason}. So this deep cut skips {skipped}."
        if cause.value == self.step.v:
            consequence = "it gains nothing from"
        elif cause.node == self.tree.parents[self.node]:
            consequence = "it will never choose"
        else:  # this may well be its parent's best move
            consequence = "best play never reaches"
        return f"{shown} {reason}: {consequence} {self.here}. {ending}"

    def return_sentence(self) -> str:
        v = self.previous_step.v
        if v == self.step.v:
            return super().return_sentence()
        fact = f"{self.here} is worth {phrases.bound_in_words(self.step)}"
        return f"Fail-hard returns the window's edge, not v = {show(v)}: {fact}."

    def why_only_a_bound(self) -> str:
        return "the search did not need the exact value"

    def going_up(self, parent: str) -> str:
        return f"Only this value goes up to {parent}, never the window."
