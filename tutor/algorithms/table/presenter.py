"""The table's steps in words, its pseudo-code, and its entries as of any step."""

from bisect import bisect_right
from itertools import islice
from typing import Any

from tutor.algorithms.table.search import is_deep_enough, tries_best_move_first
from tutor.core.calls import NEVER
from tutor.core.frame import Frame, Status
from tutor.core.node_rules import is_player_node
from tutor.core.panels import CallStack, NumberLine, Panel, SideTable, TablePanel, find_panel
from tutor.core.presenter import Explanation, Listing, NodeView, Presenter
from tutor.core.steps import Bound, Event, TableEntry, show_with_bound
from tutor.core.values import Value, show, to_json
from tutor.explain import phrases
from tutor.explain.json_data import node_data
from tutor.explain.wrapping import WrappedPresenter, with_first_counter
from tutor.system.text import counted, shorten

_TABLE = "Table"
_BOUND_WORDS = {Bound.EXACT: "exactly", Bound.LOWER: "at least", Bound.UPPER: "at most"}
_MOST_ENTRIES = 200  # that are listed
_MOST_MOVES = 5  # that are named on the way to a position


class TablePresenter(WrappedPresenter):
    """Presents the steps that store or find an entry, and leaves others to the inner search."""

    def __init__(self, inner: Presenter) -> None:
        super().__init__(inner)
        self._entry = self.frame.trace.entries.get(self.frame.index)  # stored or found here

    def _has_window(self) -> bool:
        """Return whether the inner search keeps α and β."""
        call_stack = find_panel(self.inner.panels(), CallStack)
        return call_stack is not None and "α" in call_stack.variables

    def _value_here(self, entry: TableEntry) -> Value:
        """Return what an entry's value comes to at the depth of the current node."""
        return self.tree.value_plies_later(entry.v, self.tree.depths[self.frame.current])

    def _plies_left(self) -> int | None:
        """Return how far the search looks ahead from the current node; None for to the end."""
        limit = self.frame.move_order.depth_limit
        return None if limit is None else limit - self.tree.depths[self.frame.current]

    def _best_move(self, entry: TableEntry) -> str:
        """Return the name of an entry's best move, or nothing if it has none."""
        if not entry.line or not is_player_node(self.tree, entry.node):
            return ""
        best_child = entry.line[0]
        return self.tree.move(best_child) or phrases.short_name(self.tree, best_child)

    # The step

    def narration(self) -> Explanation:
        entry = self._entry
        if entry is None:
            return self.inner.narration()
        name = phrases.short_name(self.tree, self.frame.current)
        row = f"table[{name}] = {show_with_bound(self._value_here(entry), entry.bound)}"
        if self.frame.event is Event.TABLE_STORE:
            return Explanation([f"store {row}"], self._why_store(entry))
        if self.frame.event is Event.TABLE_HIT:
            working = [row, f"hit: return {show(self.frame.step.v)}"]
            return Explanation(working, self._why_hit(entry))
        return Explanation([row, "hit, but of no use"], self._why_no_use(entry))

    def _where_it_was_met(self, entry: TableEntry) -> str:
        """Return a sentence on where the search met this position before."""
        tree = self.tree
        if entry.step < self.frame.current_pass.first_step:
            number = Frame.at(self.frame.trace, entry.step).pass_number
            return f"This position was stored in pass {number}."
        if not tree.is_game:
            return f"It was met before, under {phrases.node_name(tree, tree.parents[entry.node])}."
        moves = [tree.move(node) or "" for node in tree.lineage(entry.node)[1:]]
        if len(moves) > _MOST_MOVES:
            moves = ["…", *moves[-_MOST_MOVES:]]
        return f"This position was met before, after {' '.join(moves)}."

    def _entry_in_words(self, entry: TableEntry) -> str:
        """Return what an entry says of the current node, as `at least 4`."""
        return f"{_BOUND_WORDS[entry.bound]} {show(self._value_here(entry))}"

    def _why_hit(self, entry: TableEntry) -> str:
        step = self.frame.step
        subject = "Its entry"
        if entry.plies_left != self._plies_left():
            subject = "Its entry, from a deeper search,"
        claim = self._entry_in_words(entry)
        if entry.bound is Bound.LOWER:
            claim += f", which reaches β = {show(step.beta)}"
        elif entry.bound is Bound.UPPER:
            claim += f", which cannot beat α = {show(step.alpha)}"
        met = self._where_it_was_met(entry)
        return f"{met} {subject} says {claim}, so it is not searched again."

    def _why_no_use(self, entry: TableEntry) -> str:
        step = self.frame.step
        claim = self._entry_in_words(entry)
        if not is_deep_enough(entry, self._plies_left()):
            plies = counted(entry.plies_left or 0, "ply", "plies")
            reason = f"Its entry looks {plies} ahead, and {self._plies_left()} are needed"
        elif entry.bound is Bound.LOWER:
            reason = f"Its entry says only {claim}, short of β = {show(step.beta)}"
        else:
            reason = f"Its entry says only {claim}, above α = {show(step.alpha)}"
        order = ""
        if tries_best_move_first(self.frame.settings) and (best_move := self._best_move(entry)):
            order = f", with its best move, {best_move}, first"
        return f"{self._where_it_was_met(entry)} {reason}. So it is searched again{order}."

    def _why_store(self, entry: TableEntry) -> str:
        frame = self.frame
        on_entry = frame.first_state(entry.node)
        alpha = show(on_entry.alpha)
        beta = show(on_entry.beta)
        v = show(frame.step.v)
        if entry.bound is Bound.LOWER:
            proof = f"{v} reaches the β on entry, {beta}, so it is a lower bound"
        elif entry.bound is Bound.UPPER:
            proof = f"{v} does not beat the α on entry, {alpha}, so it is an upper bound"
        elif self._has_window() and on_entry.alpha < frame.step.v < on_entry.beta:
            proof = f"{v} lies inside the window on entry, so it is exact"
        else:
            proof = f"{v} is exact"
        why = f"Store {phrases.node_name(self.tree, entry.node)}, in case it is met again. {proof}."
        new_entry_steps = frame.trace.new_entry_steps
        if new_entry_steps[bisect_right(new_entry_steps, frame.index) - 1] != frame.index:
            why += " It replaces the older entry."
        if entry.v != frame.step.v:
            why += f" Counted from here, the win is {show(entry.v)}."
        return why

    def question(self) -> Explanation | None:
        return None if self._entry else self.inner.question()

    def listing(self) -> Listing:
        if self._entry is None:
            return self.inner.listing()
        node = self.frame.current
        arguments = ", α, β" if self._has_window() else ""
        lines = [
            "e = table[n]",
            "if e settles it: return e.v",
            f"v = {self.tree.kinds[node].value}_value(n{arguments})",
            "table[n] = v, bound, depth, move",
            "return v",
        ]
        current = 3 if self.frame.event is Event.TABLE_STORE else 1
        return Listing(f"value({self.tree.name(node)}{arguments})", lines, current)

    def json_fields(self) -> dict[str, Any]:
        entry_data = None
        if entry := self._entry:
            entry_data = {
                "node": node_data(self.tree, entry.node),
                "value": to_json(entry.v),
                "bound": entry.bound.name.lower(),
                "depth": entry.plies_left,
            }
        return {**self.inner.json_fields(), "entry": entry_data}

    # A node

    def _is_hit(self, node: int) -> bool:
        """Return whether a node's value came from the table."""
        state = self.frame.state(node)
        return state is not None and state.event is Event.TABLE_HIT

    def inspection(self, node: int) -> Explanation:
        frame = self.frame
        if self._is_hit(node):
            return Frame.at(frame.trace, frame.return_index(node)).presenter.narration()
        if frame.status(node) is Status.RECALLED:
            subject = phrases.node_subject(self.tree, node)
            hit = phrases.node_name(self.tree, frame.table_hit_above(node))
            return Explanation([], f"{subject} is not searched here: the table answered for {hit}.")
        return self.inner.inspection(node)

    def node_view(self, node: int) -> NodeView:
        view = self.inner.node_view(node)
        return view._replace(note="table") if self._is_hit(node) else view

    # Beside the tree

    def panels(self) -> list[Panel]:
        panels = self.inner.panels()
        if self.frame.event is Event.TABLE_STORE:  # the call is over, and so is its window
            panels = [panel for panel in panels if not isinstance(panel, NumberLine)]
        table = TablePanel(_TABLE, is_in_use=self._entry is not None, contents=self._entries_table)
        return [table, *with_first_counter(panels, f"hits {self.frame.pass_counts.table_hits}")]

    def _newest_entries(self, most: int) -> list[TableEntry]:
        """Return the newest entries that the table holds at this step, the oldest of them first."""
        trace = self.frame.trace
        index = self.frame.index
        store_count = bisect_right(trace.store_steps, index)
        newest_first = (trace.store_steps[number] for number in reversed(range(store_count)))
        still_held = (step for step in newest_first if trace.replaced.get(step, NEVER) > index)
        return [trace.entries[step] for step in islice(still_held, most)][::-1]

    def _entries_table(self, most: int | None) -> SideTable:
        """Return the newest entries, and any older one that this step has found."""
        entries = self._newest_entries(most or _MOST_ENTRIES)
        if self._entry and self._entry not in entries:
            entries[:1] = [self._entry]
        name_width = 14 if self.tree.is_game else 9
        rows = [
            (
                shorten(self.tree.name(entry.node), name_width),
                show_with_bound(entry.v, entry.bound),
                "all" if entry.plies_left is None else str(entry.plies_left),
                shorten(self._best_move(entry), 7),
            )
            for entry in entries
        ]
        size = bisect_right(self.frame.trace.new_entry_steps, self.frame.index)
        return SideTable(
            heading=_TABLE,
            columns=("node", "value", "depth", "best"),
            rows=rows,
            current=entries.index(self._entry) if self._entry else None,
            note=counted(size, "entry", "entries"),
        )
