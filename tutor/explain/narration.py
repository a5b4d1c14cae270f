"""What one step of a depth-first search computes, and why. Each algorithm adds its own steps."""

from collections.abc import Sequence

from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.core.steps import Bound, Event, Step
from tutor.core.tree import CHANCE, MAX, NO_NODE, ROOT
from tutor.core.values import Value, show
from tutor.explain import phrases
from tutor.explain.phrases import player_words
from tutor.explain.phrasing import phrasing_for


class Narrator:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.tree, self.settings, self.step = frame.tree, frame.settings, frame.step
        self.node = self.step.node
        self.kind = self.tree.kinds[self.node]
        self.voice = voice = phrasing_for(frame)
        self.me, self.them = (
            player_words(kind)._replace(name=voice.player(kind))
            for kind in (self.kind, self.kind.opponent)
        )
        self.here, self.subject = self.name(self.node), phrases.node_subject(self.tree, self.node)
        self.v = show(self.step.v)

    def name(self, node: int) -> str:
        return phrases.node_name(self.tree, node)

    def amount(self, value: Value) -> str:
        return self.voice.amount(value, self.kind)

    def explanation(self) -> Explanation:
        event = self.step.event
        if event is Event.DONE:
            return self.done()
        why: str = getattr(self, f"why_{event.name.lower()}")()
        return Explanation(self.working(), why, continues_working=event is not Event.ENTER)

    def working(self) -> list[str]:
        return [self.line()]

    def line(self) -> str:
        step = self.step
        match step.event:
            case Event.ENTER:
                return f"v = {self.v}"
            case Event.LEAF:
                return f"{phrases.short_name(self.tree, self.node)} = {self.v}"
            case Event.FOLD:
                result = phrases.exact_and_decimal(step.v) if self.kind is CHANCE else self.v
                return f"{self.folding()} = {result}"
            case _:
                return f"return {phrases.exact_and_decimal(step.v) if self.kind is CHANCE else 'v = ' + self.v}"

    def folding(self) -> str:
        """`v = min(∞, -3)`"""
        before, child = show(self.before_child.v), self.child_value
        if self.kind is CHANCE:
            return f"v = {before} + {phrases.weighted_term(self.tree, self.step.child, child)}"
        return f"v = {self.me.function}({before}, {show(child)})"

    def question(self) -> Explanation | None:
        if self.step.event is Event.FOLD:
            child = phrases.node_subject(self.tree, self.step.child)
            news = f"{child} gave {show(self.child_value)}. What is v at {self.here} now?"
            return Explanation([f"{self.folding()} = ?"], news)
        if self.step.event is Event.RETURN:
            asking = f"What does {self.here} return"
            if self.frame.best_child(self.node) != NO_NODE and self.step.bound is Bound.EXACT:
                asking += f", and where would {self.me.name} move"
            return Explanation(["return ?"], f"{asking}?")
        return None

    @property
    def before_child(self) -> Step:
        """The node's state as it called the child that has just returned."""
        return self.frame.trace[self.frame.entry_index(self.step.child) - 1]

    @property
    def child_value(self) -> Value:
        return self.frame.final_state(self.step.child).v

    @property
    def remaining(self) -> Sequence[int]:
        return self.frame.move_order.siblings_after(self.step.child)

    def why_enter(self) -> str:
        if self.kind is CHANCE:
            return f"Nobody chooses at {self.here}: its value is its children's weighted average."
        return f"{self.voice.turn(self.node)} {self.start()}"

    def start(self) -> str:
        """What a player's node begins with."""
        return f"v, the best so far, starts at {self.v}: no child can be worse."

    def why_leaf(self) -> str:
        return self.voice.reading(self.step)

    def why_fold(self) -> str:
        step, returned = self.step, self.frame.final_state(self.step.child)
        fact = self.voice.fact(returned)
        if self.kind is CHANCE:
            share = show(self.tree.probability(step.child))
            rest = "v is only part of the sum so far." if self.remaining else "The sum is complete."
            return f"{fact} and has probability {share}. {rest}"
        if step.best == step.child:
            return fact + self._taken_into_v(returned)
        if returned.v == step.v:
            return fact + self._equal_to_v(returned)
        if returned.bound == self.own_side:
            return f"{fact}. v stays {self.v}."
        return f"{fact}, which does not beat {self.amount(step.v)} for {self.me.name}, so v stays."

    def _taken_into_v(self, returned: Step) -> str:
        player, before = self.me.name, self.before_child
        if not returned.bound & self.own_side:
            return f", and perhaps worse for {player}. v becomes {self.v}, but that is no promise."
        if before.event is Event.ENTER:
            return f". As the first child, it is {player}'s best so far."
        if before.children_bounded:
            return f", which beats {self.amount(before.v)}: it is {player}'s new best."
        return f", so v becomes {self.v}. An earlier child gave only a bound, and may be better."

    def _equal_to_v(self, returned: Step) -> str:
        if returned.bound is not Bound.EXACT:
            child = self.name(returned.node)
            return f". A bound need not be a tie, so v stays and {child} is not chosen."
        if self.frame.final_state(self.step.best).bound is Bound.EXACT:
            return ", the same as v. On a tie the earlier child keeps its place."
        earlier = self.name(self.step.best)
        return f", so v stays. The {self.v} from {earlier} was a bound, so this need not be a tie."

    @property
    def own_side(self) -> Bound:
        """The kind of bound that promises this node's player something."""
        return Bound.LOWER if self.kind is MAX else Bound.UPPER

    def why_return(self) -> str:
        if self.node == ROOT:
            return f"{self.returned()} It is the root, so the {phrases.search_or_pass(self.frame)} is over."
        return f"{self.returned()} {self.going_up(self.name(self.tree.parents[self.node]))}"

    def returned(self) -> str:
        fact = self.voice.fact(self.step)
        if self.kind is CHANCE:
            return f"{fact} on average."
        if self.step.bound is not Bound.EXACT:
            return f"{fact}. That is a bound: the search did not need the exact value."
        if self.voice.is_unbeatable(self.step.v, self.kind.opponent):
            return f"{fact}, whatever {self.me.name} does."
        if (chosen := self.frame.best_child(self.node)) != NO_NODE:
            return f"{fact}: {self.me.name} would {self.voice.go(chosen)}."
        return f"{fact}."

    def going_up(self, parent: str) -> str:
        return f"The value goes up to {parent}."

    def done(self) -> Explanation:
        trace = self.frame.trace
        facts = [*trace.report.answer(), *phrases.pruned_line(trace)]
        lines = [f"{label} {fact}" for label, fact in facts]
        return Explanation(lines, " ".join(self.voice.ending()))
