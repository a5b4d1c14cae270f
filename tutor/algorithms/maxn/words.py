"""Max^n's steps and nodes in words. Brackets pick out the number that the mover goes by."""

from typing import Any

from tutor.algorithms.maxn.report import spaced, why_no_pruning
from tutor.algorithms.maxn.search import seat_at, tuples_of
from tutor.core.frame import Frame, Status
from tutor.core.history import History
from tutor.core.panels import CallWorking
from tutor.core.presenter import MOVERS, Explanation, Listing, Mover
from tutor.core.steps import Event, Step
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, NO_NODE, ROOT
from tutor.core.values import Utilities, show, to_json
from tutor.explain import phrases
from tutor.explain.depth_first import RecursionWords
from tutor.explain.inspection import Inspector
from tutor.explain.listing import Lister
from tutor.explain.narration import Narrator
from tutor.system.text import listed

_MOST_TERMS = 6


def held(frame: Frame, state: Step) -> Utilities:
    """v as of a step; empty before the first child."""
    kept = tuples_of(frame.trace)
    return (
        kept.returned[state.node]
        if state.event is Event.LEAF or frame.return_index(state.node) <= frame.index
        else kept.held_after.get(state.child, ())
    )


def widest_label(trace: Trace, node: int) -> str:
    kept = tuples_of(trace).held_after
    return max(
        (show(kept[child]) for child in trace.tree.children(node) if child in kept),
        key=len,
        default="",
    )


class _Narrator(Narrator):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.seat, self.held = seat_at(self.tree, self.node), held(frame, self.step)
        self.mover = f"player {(self.seat or 0) + 1}"

    @property
    def offer(self) -> Utilities:
        return tuples_of(self.frame.trace).returned[self.step.child]

    @property
    def before(self) -> Utilities:
        return tuples_of(self.frame.trace).held_after.get(self.before_child.child, ())

    def working(self) -> list[str]:
        if self.step.event is not Event.FOLD or self.seat is None or not self.before:
            return [self.line()]
        verdict = "yes" if self.step.best == self.step.child else "no"
        return [
            f"{spaced(self.offer, self.seat)} > {spaced(self.before, self.seat)} ?  {verdict}",
            self.line(),
        ]

    def line(self) -> str:
        match self.step.event:
            case Event.ENTER:
                return "v = none yet" if self.seat is not None else "v = 0 for each player"
            case Event.LEAF:
                return f"{phrases.short_name(self.tree, self.node)} = {spaced(self.held)}"
            case Event.FOLD if self.seat is None:
                term = f"{show(self.tree.probability(self.step.child))}×{spaced(self.offer)}"
                return (
                    f"v = {spaced(self.before) + ' + ' if self.before else ''}{term} = "
                    f"{spaced(self.held)}"
                )
            case Event.FOLD:
                return f"v = {spaced(self.held, self.seat)}"
            case _:
                return f"return v = {spaced(self.held, self.seat)}"

    def question(self) -> Explanation | None:
        if self.step.event is not Event.FOLD:
            return None
        child = phrases.node_subject(self.tree, self.step.child)
        return Explanation(
            ["v = ?"], f"{child} gave {spaced(self.offer)}. What is v at {self.here} now?"
        )

    def why_enter(self) -> str:
        if self.seat is None:
            return f"Nobody chooses at {self.here}: each player's number is averaged by itself."
        return (
            f"Player {self.seat + 1} moves at {self.here}, and looks only at number "
            f"{self.seat + 1} of each tuple. It wants that large, whatever the others get."
        )

    def why_leaf(self) -> str:
        shares = [
            f"player {seat} gets {show(each)}"
            for seat, each in enumerate(self.held[:_MOST_TERMS], 1)
        ]
        return f"{self.subject} is a leaf: {listed(shares, len(self.held))}."

    def why_fold(self) -> str:
        child = phrases.node_subject(self.tree, self.step.child)
        if self.seat is None:
            rest = "v is only part of the sum so far." if self.remaining else "The sum is complete."
            return f"{child} has probability {show(self.tree.probability(self.step.child))}. {rest}"
        own, best = self.offer[self.seat], self.before[self.seat : self.seat + 1]
        fact = f"{child} gives {show(own)} to {self.mover}"
        if not best:
            fact += ". As the first child, its whole tuple is the best so far."
        elif own == best[0]:
            fact += ", a tie, so the earlier child keeps its place."
            fact += " To another player it makes a difference." * (self.offer != self.before)
        elif own > best[0]:
            fact += f", which beats {show(best[0])}, so its whole tuple is taken."
        else:
            fact += f", which does not beat {show(best[0])}, so v stays."
        if self.remaining and self.node != ROOT:
            fact += f" No cut: {self.name(self.remaining[0])} may be better for everyone."
        return fact

    def returned(self) -> str:
        if self.seat is None:
            return f"{self.subject} is worth {spaced(self.held)} on average."
        return (
            f"{self.subject} is worth {spaced(self.held)}: "
            f"{self.mover} would {self.voice.go(self.step.best)}."
        )

    def going_up(self, parent: str) -> str:
        return f"The whole tuple goes up to {parent}."


class _Lister(Lister):
    def listing(self) -> Listing:
        usual, tree = super().listing(), self.frame.tree
        heading, node = f"maxn({usual.heading.partition('(')[2]}", max(self.frame.current, ROOT)
        if len(usual.lines) == 1:
            return Listing(heading, ["return the leaf's tuple"], 0)
        seat = seat_at(tree, tree.parents[node] if tree.is_leaf(node) else node)
        if seat is None:
            return Listing(
                heading,
                ["v = zeros", usual.lines[1], "  v = v + p(c)×maxn(c)", "return v"],
                usual.current,
            )
        test = f"  if u[{seat + 1}] > v[{seat + 1}]: v = u"
        current = 2 if tree.is_leaf(node) else {2: 3, 3: 4}.get(usual.current or 0, usual.current)
        return Listing(
            heading, ["v = none", usual.lines[1], "  u = maxn(c)", test, "return v"], current
        )


class _Inspector(Inspector):
    def explanation(self) -> Explanation:
        frame, tree, node = self.frame, self.tree, self.node
        if (state := frame.state(node)) is None:
            if node not in tree.utilities and tree.is_leaf(node):
                return Explanation([], f"{self.subject} needs a number for each player.")
            return Explanation(
                [], f"{self.subject} has not been reached yet. It will be. {why_no_pruning(tree)}"
            )
        v, seat = held(frame, state), seat_at(tree, node)
        if state.event is Event.LEAF:
            return Explanation(
                [f"{self.label} = {spaced(v)}"],
                f"{self.subject} is a leaf. Its tuple was read at step {frame.return_index(node) + 1:,}.",
            )
        if frame.status(node) is Status.OPEN:
            return Explanation(
                [f"v = {spaced(v, seat) if v else 'none yet'}"],
                f"{self.subject} is on the call stack. "
                "Any child to come may change every number of v.",
            )
        if seat is None:
            return Explanation(
                [f"{self.label} = {spaced(v)}"],
                f"{self.subject} is the weighted average of its children, for each player.",
            )
        kept, children = tuples_of(frame.trace), frame.move_order.children(node)
        offers = [spaced(kept.returned[child], seat) for child in children[:_MOST_TERMS]]
        why = (
            f"Player {seat + 1} gets the most, {show(v[seat])}, by "
            f"{self.voice.going(state.best)}, so {phrases.node_name(tree, node)} is worth {spaced(v)}."
        )
        if node in kept.ties:
            why += (
                f" It is a tie between {phrases.node_names(tree, kept.ties[node])}, "
                "and the first is taken."
            )
        return Explanation([f"{self.label} = best of {listed(offers, len(children))}"], why)


class MaxNWords(RecursionWords):
    narrator, lister, inspector = _Narrator, _Lister, _Inspector

    def _held(self, node: int) -> Utilities:
        state = self.frame.state(node)
        return held(self.frame, state) if state else ()

    def label(self, node: int) -> str:
        v = self._held(node)
        return show(v) if v else ""

    def stands(self, state: Step) -> str:
        v = held(self.frame, state)
        if self.frame.status(state.node) is Status.FINISHED:
            return f"worth {spaced(v)}"
        return f"open, v = {spaced(v)}" if v else "open"

    def mover(self, node: int) -> Mover:
        seat = seat_at(self.tree, node)
        return MOVERS[CHANCE] if seat is None else Mover(f"P{seat + 1}", seat)

    def picked(self, node: int) -> int | None:
        """That of the player who chooses between it and its siblings; none on a blank tree."""
        is_shown = self.tree.utilities and self.frame.started
        return seat_at(self.tree, max(self.tree.parents[node], ROOT)) if is_shown else None

    def changed(self) -> str:
        step = self.frame.step
        return "v" if step.event is Event.FOLD and step.best in (step.child, NO_NODE) else ""

    def worked(self, node: int, in_full: bool = False) -> CallWorking:
        frame, kept, row = self.frame, tuples_of(self.frame.trace), super().worked(node, in_full)
        history: History = []
        for child in frame.move_order.children(node):
            if frame.return_index(child) < frame.index and [kept.held_after[child]] != history[-1:]:
                history.append(kept.held_after[child])
        tie = kept.ties.get(node) if row.returned else None
        remark = f"a tie between {phrases.node_names(self.tree, tie)}" if tie else ""
        return row._replace(
            variables={"v": history}, utilities=kept.returned.get(node), remark=remark
        )

    def facts(self, node: int | None) -> dict[str, str]:
        v = self._held(ROOT if node is None else node)
        return {"value": spaced(v), "returned": spaced(v)} | {
            f"player-{seat}": show(each) for seat, each in enumerate(v, 1)
        }

    def data(self) -> dict[str, Any]:
        node = self.frame.step.node
        seat = None if self.tree.is_leaf(node) else seat_at(self.tree, node)
        return {
            "v": to_json(self._held(node)) or None,
            "player": None if seat is None else seat + 1,
        }

    def without_cuts(self) -> str:
        return why_no_pruning(self.tree)
