"""The table's steps in words, its listing, and its entries as of any step."""

from bisect import bisect_right
from functools import cached_property
from itertools import islice
from typing import Any

from tutor.algorithms.table.search import is_deep_enough, tries_its_move_first
from tutor.core.calls import NEVER
from tutor.core.frame import Frame, Status
from tutor.core.panels import NumberLine, SideTable
from tutor.core.presenter import Explanation, Listing
from tutor.core.steps import Bound, Event, TableEntry, show_with_bound
from tutor.core.tree import CHANCE
from tutor.core.values import Value, show, to_json
from tutor.explain import phrases
from tutor.explain.json_data import node_data
from tutor.explain.wrapping import WrappedWords
from tutor.games.position_tree import PositionTree
from tutor.system.text import counted, shorten

_TABLE = "Table"
_LINES = {Event.TABLE_HIT: 1, Event.TABLE_NO_USE: 1, Event.TABLE_STORE: 3}
_SAYS = {Bound.EXACT: "exactly", Bound.LOWER: "at least", Bound.UPPER: "at most"}
_MOST_LISTED = 200


def _plies(count: int) -> str:
    return counted(count, "ply", "plies")


class TableWords(WrappedWords):
    @cached_property
    def _entry(self) -> TableEntry | None:
        """That this step stores or finds."""
        return self.frame.trace.entries.get(self.frame.index)

    @property
    def _has_window(self) -> bool:
        return "α" in self.variables()

    def _value_at(self, entry: TableEntry, node: int) -> Value:
        return self.tree.value_plies_later(entry.v, self.tree.depths[node])

    def _plies_left(self, node: int) -> int | None:
        limit = self.frame.move_order.depth_limit
        return None if limit is None else limit - self.tree.depths[node]

    def narration(self) -> Explanation:
        if (entry := self._entry) is None:
            return self.inner.narration()
        node = self.frame.current
        held = show_with_bound(self._value_at(entry, node), entry.bound)
        found = f"table[{phrases.short_name(self.tree, node)}] = {held}"
        if self.frame.event is Event.TABLE_STORE:
            return Explanation([f"store {found}"], self._why_store(entry))
        if self.frame.event is Event.TABLE_HIT:
            return Explanation(
                [found, f"hit: return {show(self.frame.step.v)}"], self._why_hit(entry)
            )
        return Explanation([found, "hit, but of no use"], self._why_no_use(entry))

    def _met(self, entry: TableEntry) -> str:
        tree, way = self.tree, self.tree.lineage(entry.node)[1:]
        if entry.step < self.frame.current_pass.first_step:
            number = Frame.at(self.frame.trace, entry.step).pass_number
            return f"This position was stored in pass {number}."
        if not isinstance(tree, PositionTree):
            return f"It was met before, under {phrases.node_name(tree, tree.parents[entry.node])}."
        moves = ["…"] * (len(way) > 5) + [tree.move(node) or "" for node in way[-5:]]
        return f"This position was met before, after {' '.join(moves)}."

    def _says(self, entry: TableEntry) -> str:
        return f"{_SAYS[entry.bound]} {show(self._value_at(entry, self.frame.current))}"

    def _why_hit(self, entry: TableEntry) -> str:
        step, reason = self.frame.step, ""
        if entry.bound is Bound.LOWER:
            reason = f", which reaches β = {show(step.beta)}"
        elif entry.bound is Bound.UPPER:
            reason = f", which cannot beat α = {show(step.alpha)}"
        is_deeper = entry.plies_left != self._plies_left(step.node)
        return (
            f"{self._met(entry)} Its entry{', from a deeper search,' if is_deeper else ''} says "
            f"{self._says(entry)}{reason}, so it is not searched again."
        )

    def _why_no_use(self, entry: TableEntry) -> str:
        step, left = self.frame.step, self._plies_left(self.frame.current)
        if not is_deep_enough(entry, left):
            reason = f"Its entry looks {_plies(entry.plies_left or 0)} ahead, and {left} are needed"
        elif entry.bound is Bound.LOWER:
            reason = f"Its entry says only {self._says(entry)}, short of β = {show(step.beta)}"
        else:
            reason = f"Its entry says only {self._says(entry)}, above α = {show(step.alpha)}"
        first = ""
        if tries_its_move_first(self.frame.settings) and (best := self._best(entry)):
            first = f", with its best move, {best}, first"
        return f"{self._met(entry)} {reason}. So it is searched again{first}."

    def _why_store(self, entry: TableEntry) -> str:
        frame, tree, node = self.frame, self.tree, entry.node
        first, v = frame.trace[frame.entry_index(node)], show(frame.step.v)
        if entry.bound is Bound.LOWER:
            proof = f"{v} reaches the β on entry, {show(first.beta)}, so it is a lower bound"
        elif entry.bound is Bound.UPPER:
            proof = (
                f"{v} does not beat the α on entry, {show(first.alpha)}, so it is an upper bound"
            )
        elif self._has_window and first.alpha < frame.step.v < first.beta:
            proof = f"{v} lies inside the window on entry, so it is exact"
        else:
            proof = f"{v} is exact"
        steps = frame.trace.new_entry_steps
        is_new = steps[bisect_right(steps, frame.index) - 1] == frame.index
        ending = "" if is_new else " It replaces the older entry."
        if entry.v != frame.step.v:
            ending += f" Counted from here, the win is {show(entry.v)}."
        return f"Store {phrases.node_name(tree, node)}, in case it is met again. {proof}.{ending}"

    def _best(self, entry: TableEntry) -> str:
        if not entry.line or self.tree.kinds[entry.node] is CHANCE:
            return ""
        return self.tree.move(entry.line[0]) or phrases.short_name(self.tree, entry.line[0])

    def listing(self) -> Listing:
        if self.frame.event not in _LINES:
            return self.inner.listing()
        assert self.frame.event is not None
        node, arguments = self.frame.current, ", α, β" if self._has_window else ""
        lines = [
            "e = table[n]",
            "if e settles it: return e.v",
            f"v = {self.tree.kinds[node].value}_value(n{arguments})",
            "table[n] = v, bound, depth, move",
            "return v",
        ]
        return Listing(f"value({self.tree.name(node)}{arguments})", lines, _LINES[self.frame.event])

    def inspection(self, node: int) -> Explanation:
        frame, tree, state = self.frame, self.tree, self.frame.state(node)
        if state and state.event is Event.TABLE_HIT:
            hit = Frame.at(frame.trace, frame.return_index(node))
            return hit.words.narration()
        if frame.status(node) is Status.RECALLED:
            above = phrases.node_name(tree, frame.table_hit_above(node))
            subject = phrases.node_subject(tree, node)
            return Explanation(
                [], f"{subject} is not searched here: the table answered for {above}."
            )
        return self.inner.inspection(node)

    def question(self) -> Explanation | None:
        return None if self._entry else self.inner.question()

    def window(self) -> NumberLine | None:
        return None if self.frame.event is Event.TABLE_STORE else self.inner.window()

    def note(self, node: int) -> str:
        state = self.frame.state(node)
        return "table" if state and state.event is Event.TABLE_HIT else self.inner.note(node)

    def counters(self) -> list[str]:
        frame = self.frame
        outcome = frame.current_pass.outcome if frame.shows_result else None
        so_far = frame.trace.counts(frame.index).since(frame.current_pass.counts_before)
        return [
            f"hits {(outcome.counts if outcome else so_far).table_hits}",
            *self.inner.counters(),
        ]

    def table_names(self) -> list[str]:
        return [_TABLE, *self.inner.table_names()]

    def table_in_use(self) -> str | None:
        return _TABLE if self._entry else None

    def side_table(self, name: str, most: int | None = None) -> SideTable:
        """The newest entries, and any that this step has found."""
        if name != _TABLE:
            return self.inner.side_table(name, most)
        trace, index, most = self.frame.trace, self.frame.index, most or _MOST_LISTED
        places = reversed(range(bisect_right(trace.store_steps, index)))
        steps = map(trace.store_steps.__getitem__, places)
        kept = (step for step in steps if trace.replaced.get(step, NEVER) > index)
        entries = [trace.entries[step] for step in islice(kept, most)][::-1]
        if self._entry and self._entry not in entries:
            entries[:1] = [self._entry]
        rows = [
            (
                shorten(self.tree.name(entry.node), 9),
                show_with_bound(entry.v, entry.bound),
                "all" if entry.plies_left is None else str(entry.plies_left),
                shorten(self._best(entry), 7),
            )
            for entry in entries
        ]
        size = bisect_right(trace.new_entry_steps, index)
        note = counted(size, "entry", "entries")
        current = entries.index(self._entry) if self._entry else None
        return SideTable(_TABLE, ("node", "value", "depth", "best"), rows, current, note)

    def data(self) -> dict[str, Any]:
        entry = self._entry
        stored = entry and {
            "node": node_data(self.tree, entry.node),
            "value": to_json(entry.v),
            "bound": entry.bound.name.lower(),
            "depth": entry.plies_left,
        }
        return {**self.inner.data(), "entry": stored}
