"""What one step computes, and why."""

from collections.abc import Sequence

from tutor.explain import phrases
from tutor.explain.listing import role
from tutor.explain.phrases import Explanation, worth
from tutor.model.tree import CHANCE, MAX, MIN, NO_NODE, ROOT
from tutor.model.values import Value, is_finite, show
from tutor.search.frame import Frame
from tutor.search.steps import Bound, Event


def narrate(frame: Frame) -> Explanation:
    return _Narrator(frame).explanation()


def working(frame: Frame) -> str:
    """This step's own line of computation."""
    return _Narrator(frame).line()


class _Narrator:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.tree, self.settings, self.step = frame.tree, frame.settings, frame.step
        self.node = self.step.node
        self.kind = self.tree.kinds[self.node]
        self.me, self.them = role(self.kind), role(self.kind.opponent)
        self.here = self.name(self.node)
        self.v = show(self.step.v)

    def name(self, node: int) -> str:
        return phrases.name(self.tree, node)

    def explanation(self) -> Explanation:
        event = self.step.event
        if event is Event.DONE:
            return self.done()
        why: str = getattr(self, f"why_{event.name.lower()}")()
        lines = [self.line()]
        if event is Event.ENTER and self.settings.prunes:
            lines.insert(0, phrases.window(self.step.alpha, self.step.beta))
        elif event in (Event.UPDATE, Event.TEST, Event.CUT):  # all the work on this child so far
            last = self.frame.index - (event is Event.CUT)
            first = self.frame.trace.left(self.step.child) + 1
            lines = [working(Frame(self.frame.trace, index)) for index in range(first, last + 1)]
        return Explanation(lines, why, follows_on=event is not Event.ENTER)

    def line(self) -> str:
        step, me = self.step, self.me
        match step.event:
            case Event.ENTER:
                return f"v = {self.v}"
            case Event.LEAF:
                return f"{self.here} = {self.v}"
            case Event.FOLD:
                before, child = show(self.v_before), self.child_value
                if self.kind is CHANCE:
                    product = phrases.term(self.tree, step.child, child)
                    return f"v = {before} + {product} = {phrases.about(step.v)}"
                return f"v = {me.pick}({before}, {show(child)}) = {self.v}"
            case Event.UPDATE:
                before, after = show(self.own_bound(-1)), show(self.own_bound(0))
                return f"{me.own} = {me.pick}({before}, {self.v}) = {after}"
            case Event.TEST | Event.CUT:
                sign = me.relation(self.settings.prune)
                verdict = "no" if not step.passed else "yes: cut" if self.remaining else "yes"
                return f"v {sign} {me.other} ?  {self.v} {sign} {show(self.limit)}  {verdict}"
            case _:
                return self.return_line()

    def return_line(self) -> str:
        if self.kind is CHANCE:
            return f"return {phrases.about(self.step.v)}"
        if self.settings.prunes and self.settings.fail == "hard":
            return f"return {self.me.other if self.step.passed else self.me.own} = {self.v}"
        return f"return v = {self.v}"

    @property
    def v_before(self) -> Value:
        return self.frame.trace[self.frame.trace.entered(self.step.child) - 1].v

    @property
    def child_value(self) -> Value:
        return self.frame.trace[self.frame.trace.left(self.step.child)].v

    @property
    def limit(self) -> Value:
        """The bound that the cut test compares v with."""
        return self.step.beta if self.kind is MAX else self.step.alpha

    @property
    def remaining(self) -> Sequence[int]:
        return self.settings.after(self.tree, self.step.child)

    def own_bound(self, offset: int) -> Value:
        step = self.frame.trace[self.frame.index + offset]
        return step.alpha if self.kind is MAX else step.beta

    def why_enter(self) -> str:
        if self.kind is CHANCE:
            why = f"Nobody chooses at {self.here}: its value is its children's weighted average."
            if self.settings.prunes:
                why += " Any child can move an average, so there is no cut here."
            return why
        turn = f"{self.me.name} moves at {self.here} and wants the {self.me.best} value."
        if not self.settings.prunes:
            return f"{turn} v, the best so far, starts at {self.v}: no child can be worse."
        if self.node == ROOT:
            return f"{turn} The window starts wide open: nobody is sure of anything yet."
        parent = self.tree.parents[self.node]
        if self.tree.kinds[parent] is CHANCE:
            return f"{turn} An average needs exact values, so the window opens wide again."
        promises = [
            f"{player.name} is sure of {show(found.value)} at {self.name(found.node)}"
            for player in (MAX, MIN)
            if (found := self.frame.guarantee(player, self.node))
        ]
        news = ", and ".join(promises) or "nobody is sure of anything yet"
        return f"{turn} {self.name(parent)} hands down its window: {news}."

    def why_leaf(self) -> str:
        if not self.tree.is_leaf(self.node):
            return (
                f"{self.here} is at the depth limit, so its evaluation, {self.v}, stands in for "
                "all that lies below it."
            )
        if self.tree.grows:
            return f"The game is over at {self.here}. It scores {self.v}, from MAX's side."
        return f"{self.here} is a leaf, so its value is simply read: {self.v}, from MAX's side."

    def why_fold(self) -> str:
        step, trace = self.step, self.frame.trace
        child, returned = self.name(step.child), trace[trace.left(step.child)]
        if self.kind is CHANCE:
            share = show(self.tree.probability(step.child))
            rest = "v is only part of the sum so far." if self.remaining else "The sum is complete."
            return f"{child} is worth {worth(returned)} and has probability {share}. {rest}"
        fact = f"{child} is worth {worth(returned)}"
        if step.best == step.child:
            if step.bound is Bound.NONE or not returned.bound & self.own_side:
                return f"{fact}, and perhaps worse for {self.me.name}. v takes {self.v} as a bound."
            if step.child == self.settings.children(self.tree, self.node)[0]:
                return f"{fact}. As the first child, it is {self.me.name}'s best so far."
            return f"{fact}, which beats {show(self.v_before)}: it is {self.me.name}'s new best."
        if returned.v != step.v:
            if not returned.bound & (Bound.EXACT ^ self.own_side):
                return f"{fact}. v stays {self.v}."
            return f"{fact}, which does not beat {self.v} for {self.me.name}, so v stays."
        if returned.bound is Bound.EXACT:
            return f"{fact}, the same as v. On a tie the earlier child keeps its place."
        return f"{fact}. That is only a bound, not a tie, so v stays and {child} is not chosen."

    @property
    def own_side(self) -> Bound:
        """The kind of bound that promises this node's player something."""
        return Bound.LOWER if self.kind is MAX else Bound.UPPER

    def why_update(self) -> str:
        me, before = self.me, self.own_bound(-1)
        if before == self.own_bound(0):
            return f"v = {self.v} does not beat {me.own} = {show(before)}, so {me.own} stays."
        return (
            f"{me.name} is now sure of {self.v} {me.or_better} at {self.here}, by moving to "
            f"{self.name(self.step.best)}. So {me.own} {'rises' if self.kind is MAX else 'falls'}."
        )

    def why_test(self) -> str:
        step, me = self.step, self.me
        if step.passed and self.remaining:
            return (
                f"The test passes. {self.here} is worth {me.at_least} {self.v}, so for "
                f"{self.them.name} it cannot beat {me.other} = {show(self.limit)}."
            )
        if step.passed:
            return (
                f"The test passes, but {self.name(step.child)} was the last child. Nothing is left "
                "to skip, so this is not a cut."
            )
        if step.v == self.limit:
            reason = f"v equals {me.other}, but strict pruning does not cut on a tie."
        elif not is_finite(self.limit):
            reason = f"{self.them.name} has no bound yet to cut with."
        else:
            side = "below" if self.kind is MAX else "above"
            reason = f"v is still {side} {me.other}, so there is no cut."
        if self.remaining:
            return f"{reason} Go on to {self.name(self.remaining[0])}."
        return f"{reason} {self.here} has no more children."

    def why_cut(self) -> str:
        skipped = phrases.names(self.tree, self.remaining)
        ending = f"{skipped} cannot matter: skip {'it' if len(self.remaining) == 1 else 'them'}."
        cause = self.frame.cut_cause()
        if cause is None:
            return f"Nothing is better for {self.me.name} than {self.v}. {ending}"
        verb = "push" if self.kind is MAX else "hold"
        hold = f"{self.me.name} can {verb} {self.here} to {self.v} {self.me.or_better}."
        reason = phrases.assured(self.frame, cause, self.node)
        if self.frame.is_deep_cut():
            return f"{hold} {reason}. So this deep cut skips {skipped}."
        verdict = "gains nothing from" if cause.value == self.step.v else "will never choose"
        return f"{hold} {reason}, so it {verdict} {self.here}. {ending}"

    def why_return(self) -> str:
        step, frame = self.step, self.frame
        fact = f"{self.here} is worth {worth(step)}"
        if self.kind is CHANCE:
            fact += " on average."
        elif (own := frame.trace[frame.index - 1].v) != step.v:
            fact = f"Fail-hard returns the window's edge, not v = {show(own)}: {fact}."
        elif step.bound is not Bound.EXACT:
            fact += ". That is a bound: the search did not need the exact value."
        elif (chosen := frame.chosen(self.node)) != NO_NODE:
            fact += f": {self.me.name} would move to {self.name(chosen)}."
        else:
            fact += "."
        if self.node == ROOT:
            return f"{fact} It is the root, so the search is over."
        parent = self.name(self.tree.parents[self.node])
        if self.settings.prunes:
            return f"{fact} Only this value goes up to {parent}, never the window."
        return f"{fact} The value goes up to {parent}."

    def done(self) -> Explanation:
        tree, settings, outcome = self.tree, self.settings, self.frame.trace.outcome
        assert outcome is not None
        lines = [f"{label} {fact}" for label, fact in phrases.result_lines(tree, outcome)]
        method = settings.describe()
        effort = f"{method[0].upper()}{method[1:]} {phrases.effort(tree, settings, outcome)}."
        return Explanation(lines, " ".join([effort, *phrases.remarks(tree, settings, outcome)]))
