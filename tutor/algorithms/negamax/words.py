"""Negamax's listing, labels and inspection, and each call beside the same call of alpha-beta."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tutor.algorithms.alphabeta.report import AlphaBetaReport
from tutor.algorithms.alphabeta.words import AlphaBetaWords
from tutor.algorithms.negamax.narration import NegamaxNarrator, negated, own, player, worth_to
from tutor.algorithms.negamax.search import sign_at, turned
from tutor.core.frame import Frame, Status
from tutor.core.history import History
from tutor.core.panels import CallWorking, NumberLine, SideTable
from tutor.core.presenter import Explanation, Listing
from tutor.core.steps import ONE_STEP_CALL_EVENTS, OPENING_EVENTS, Bound, Event, Step
from tutor.core.tree import MIN, NO_NODE, ROOT, Tree
from tutor.core.values import Value, show, to_json
from tutor.explain import phrases
from tutor.explain.inspection import Inspector
from tutor.explain.listing import Lister

_BESIDE = "Beside"
_MOST_TERMS = 6
_MOST_LEAVES_FOR_BRACKETS = 10


@lru_cache(maxsize=2)
def widest_label(tree: Tree) -> str:
    values = () if tree.is_lazy else map(tree.value, range(len(tree)))
    return "≥" + max((show(-value) for value in values if value is not None), key=len, default="")


class _Lister(Lister):
    def listing(self) -> Listing:
        """Alpha-beta's has the same lines in the same order, so the current one is the same."""
        frame, settings = self.frame, self.frame.settings
        theirs = AlphaBetaWords(frame).listing()
        heading = f"negamax({theirs.heading.partition('(')[2]}"
        if len(theirs.lines) == 1:
            return Listing(heading, ["return its value for the mover"], 0)
        on_cut, at_end = ("β", "α") if settings.fail == "hard" else ("v", "v")
        loop = [
            "  α = max(α, v)",
            f"  if v {'≥' if settings.prune == 'equal' else '>'} β: return {on_cut}",
        ]
        loop = loop if settings.update == "before" else loop[::-1]
        lines = [
            "v = -∞",
            theirs.lines[1],
            "  v = max(v, -negamax(c, -β, -α))",
            *loop,
            f"return {at_end}",
        ]
        return Listing(heading, lines, theirs.current)


class _Inspector(Inspector):
    def explanation(self) -> Explanation:
        frame, node = self.frame, self.node
        if frame.status(node) is Status.FINISHED and frame.final_state(node).event is Event.LEAF:
            told = Frame.at(frame.trace, frame.return_index(node)).words.narration()
            return Explanation(
                told.working, f"{told.why} It was read at step {frame.return_index(node) + 1:,}."
            )
        return super().explanation()

    def unvisited(self) -> Explanation:
        index = self.frame.cut_above(self.node)
        if index is None or self.frame.status(self.node) is not Status.PRUNED:
            return super().unvisited()
        cause = NegamaxNarrator(Frame.at(self.frame.trace, index)).cause()
        return Explanation([f"{self.subject} was pruned at step {index + 1:,}"], cause)

    def open(self, state: Step) -> Explanation:
        state = own(self.frame, state)
        told, mover = super().open(state), player(self.frame, sign_at(self.tree, self.node))
        return Explanation(
            [*told.working, phrases.window_text(state.alpha, state.beta)],
            f"{told.why} These numbers are from {mover}'s side.",
        )

    def finished(self, state: Step) -> Explanation:
        frame, sign = self.frame, sign_at(self.tree, self.node)
        terms = [
            f"-({own(frame, step).bound_text})"
            for step in frame.returned_children(self.node)[:_MOST_TERMS]
        ]
        terms += ["…"] * (len(terms) < len(frame.move_order.children(self.node)))
        why = (
            f"{self.subject} is worth {worth_to(frame, sign, state)}, "
            f"which is {worth_to(frame, -sign, state)}."
        )
        if state.bound is Bound.NONE:
            why = f"{self.subject} returned {show(sign * state.v)}, which proves nothing about it."
        if state.test_passed and (skipped := frame.move_order.siblings_after(state.child)):
            why += f" Its cut skipped {phrases.node_names(self.tree, skipped)}."
        window = phrases.window_text(*turned(sign, state.alpha, state.beta))
        return Explanation([f"{self.label} = max({', '.join(terms)})", window], why)


def _negated(history: History) -> History:
    return [None if each is None or isinstance(each, tuple) else -each for each in history]


class NegamaxWords(AlphaBetaWords):
    narrator, lister, inspector = NegamaxNarrator, _Lister, _Inspector  # type: ignore[assignment]

    def _state(self, node: int) -> Step | None:
        state = self.frame.state(node)
        return state and own(self.frame, state)

    def label(self, node: int) -> str:
        state = self._state(node)
        return "" if state is None or state.event in OPENING_EVENTS else state.bound_text

    def stands(self, state: Step) -> str:
        words = super().stands(own(self.frame, state))
        return (
            words
            if state.event in OPENING_EVENTS
            else f"{words} to {player(self.frame, sign_at(self.tree, state.node))}"
        )

    def edge(self, node: int) -> str:
        """What it returned, on its way to being negated; or with less room, as it arrives."""
        state = self._state(node)
        if state is None or node == ROOT or self.frame.status(node) is not Status.FINISHED:
            return ""
        is_roomy = (self.tree.leaf_count() or 99) <= _MOST_LEAVES_FOR_BRACKETS
        return negated(state.v) if is_roomy else f"↑{show(-state.v)}"

    def held(self, node: int) -> Mapping[str, Value]:
        state = self._state(node)
        return (
            {}
            if state is None or state.event in ONE_STEP_CALL_EVENTS
            else {"α": state.alpha, "β": state.beta}
        )

    def changed(self) -> str:
        return super().changed().replace("β", "α")

    def worked(self, node: int, in_full: bool = False) -> CallWorking:
        frame, row = self.frame, super().worked(node, in_full)
        if sign_at(self.tree, node) > 0:
            return row
        theirs, cut = row.variables, row.cut
        variables = {
            "α": _negated(theirs["β"]),
            "β": _negated(theirs["α"]),
            "v": _negated(theirs["v"]),
        }
        if cut:
            at_cut = NegamaxNarrator(Frame.at(frame.trace, cut.step))
            cut = cut._replace(
                test=f"v = {at_cut.v} {at_cut.relation} β = {show(at_cut.step.beta)}"
            )
        return row._replace(
            variables=variables, cut=cut, returned=row.returned and own(frame, row.returned)
        )

    def facts(self, node: int | None) -> dict[str, str]:
        if node is None or (state := self._state(node)) is None:
            return {}
        first = own(self.frame, self.frame.trace[self.frame.entry_index(node)])
        return {"returned": show(state.v), "alpha": show(first.alpha), "beta": show(first.beta)}

    def window(self) -> NumberLine | None:
        if (window := super().window()) is None:
            return None
        low, high = turned(sign_at(self.tree, self.frame.current), window.low, window.high)
        tags = f"{'v' if window.is_closed else 'α'}={show(low)}", f"β={show(high)}"
        return NumberLine(low, high, window.is_closed, tags)

    def table_names(self) -> list[str]:
        return [_BESIDE]

    def side_table(self, name: str, most: int | None = None) -> SideTable:
        frame, node = self.frame, max(self.frame.current, ROOT)
        columns = phrases.short_name(self.tree, node)[:8], "negamax", "alpha-beta"
        if (theirs := frame.state(node)) is None:
            return SideTable(_BESIDE, columns, [], None)
        ours, rows = own(frame, theirs), []
        for word, field in self.fields.items():
            rows.append((word, show(getattr(ours, field)), show(getattr(theirs, field))))
        if theirs.event is not Event.LEAF:
            me, prune = phrases.player_words(self.tree.kinds[node]), frame.settings.prune
            rows += [
                ("takes", "max", me.function),
                (
                    "cut if",
                    f"v {'≥' if prune == 'equal' else '>'} β",
                    f"v {me.relation(prune)} {me.other_bound}",
                ),
            ]
        current = {Event.FOLD: 2, Event.LEAF: 2, Event.UPDATE: 0, Event.TEST: 4, Event.CUT: 4}.get(
            theirs.event
        )
        note = (
            "negated, and α and β swapped"
            if sign_at(self.tree, node) < 0
            else "the same, at MAX's turn"
        )
        return SideTable(_BESIDE, columns, rows, current, note)

    def data(self) -> dict[str, Any]:
        step = own(self.frame, self.frame.step)
        numbers = {"v": to_json(step.v), "alpha": to_json(step.alpha), "beta": to_json(step.beta)}
        return numbers | {"bound": step.bound.name.lower(), "sign": sign_at(self.tree, step.node)}


class NegamaxReport(AlphaBetaReport):
    def own_remarks(self) -> list[str]:
        outcome, remarks = self.outcome, []
        if self.tree.kinds[ROOT] is MIN:
            remarks.append(
                f"That is from MAX's side: the root returns {show(-outcome.value)}, from MIN's."
            )
        if outcome.first_tie != NO_NODE:
            remarks += [each.replace("v equals α", "v equals β") for each in super().own_remarks()]
        return remarks
