"""The steps between passes in words, and the table of the passes."""

from typing import Any

from tutor.algorithms.deepening.report import STOP_REASONS, pass_answer
from tutor.core.frame import Frame, Status
from tutor.core.node_rules import is_player_node, player_rule
from tutor.core.panels import Panel, SideTable, TablePanel
from tutor.core.presenter import Explanation, Listing, NodeView, Presenter
from tutor.core.recorder import Pass
from tutor.core.steps import Event
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import show
from tutor.explain import phrases
from tutor.explain.wrapping import WrappedPresenter, with_first_counter
from tutor.system.text import counted, listed, shorten

_MOST_NAMED = 4  # moves in one sentence
_PASSES = "Passes"
_REORDER_LINES = {"root": "  sort the root's moves", "best": "  put last best moves first"}


class DeepeningPresenter(WrappedPresenter):
    """Presents the start and the end of each pass, and leaves the rest to the inner search."""

    def __init__(self, inner: Presenter) -> None:
        super().__init__(inner)
        self._number = self.frame.pass_number
        self._reorder = self.frame.settings.choice("reorder")
        self._previous_pass = None
        if self._number > 1:
            self._previous_pass = self.frame.trace.passes[self._number - 2]

    def _name(self, node: int) -> str:
        return phrases.short_name(self.tree, node)

    # The step

    def narration(self) -> Explanation:
        if self.frame.event is Event.BEGIN_PASS:
            heading = f"Pass {self._number}: search to depth {self.frame.move_order.depth_limit}"
            return Explanation([heading], self._why_begin())
        if self.frame.event is Event.END_PASS:
            return self._end_of_pass()
        return self.inner.narration()

    def _why_begin(self) -> str:
        if self._previous_pass is None:
            return (
                "Iterative deepening searches one ply deeper each time, so that it always has an "
                "answer ready. At the depth limit, evaluations stand in for what lies below."
            )
        if self._reorder == "none":
            order = "The moves keep their order, so the last pass is of no help to this one."
        elif self._reorder == "root":
            order = self._describe_sorted_root()
        elif self.frame.settings.is_on("table"):
            order = "The table is kept, and a position that is in it tries its best move first."
        else:
            order = self._describe_best_moves_first(self._previous_pass)
        return f"Start again from the root, one ply deeper. {order}"

    def _describe_sorted_root(self) -> str:
        """Return a sentence on the new order of the root's moves."""
        if not is_player_node(self.tree, ROOT):
            return "Nobody chooses at the root, so there are no moves to sort."
        children = self.frame.move_order.children(ROOT)
        named = []
        for child in children[:_MOST_NAMED]:
            if earlier := self.frame.previous_pass_state(child):
                named.append(f"{self._name(child)} ({earlier.bound_text})")
        best = player_rule(self.tree.kinds[ROOT]).best
        order = listed(named, len(children))
        return f"Its moves are sorted by what they last returned, {best} first: {order}."

    def _describe_best_moves_first(self, previous_pass: Pass) -> str:
        """Return sentences on which moves have come to the front since the previous pass."""
        now = self.frame.move_order
        before = previous_pass.move_order
        changed = sorted(
            node
            for node in now.reordered.keys() | before.reordered.keys()
            if now.reordered.get(node) != before.reordered.get(node)
        )
        rule = "Each node tries its last best move first, then the rest in their usual order"
        if not changed:
            return f"{rule}. Those moves are first already, so nothing moves."
        firsts = [
            f"{self._name(now.children(node)[0])} at {self._name(node)}"
            for node in changed[:_MOST_NAMED]
        ]
        return f"{rule}. Moved to the front: {listed(firsts, len(changed))}."

    def _end_of_pass(self) -> Explanation:
        this_pass = self.frame.current_pass
        result = this_pass.outcome
        assert result is not None
        sentences = [f"This pass read {counted(result.counts.evaluated, 'value')}."]
        earlier = self._previous_pass.outcome if self._previous_pass else None
        if earlier and earlier.line and earlier.line[0] != result.line[0]:
            sentences.append(f"The last one chose {phrases.move_name(self.tree, earlier.line[0])}.")
        if this_pass.stop_reason:
            sentences.append(f"It {STOP_REASONS[this_pass.stop_reason]} Stop.")
        else:
            sentences.append(
                "If time ran out now, this would be the answer. "
                "But it rests on evaluations, so go deeper."
            )
        heading = f"Pass {self._number}: value {pass_answer(self.tree, result)}"
        return Explanation([heading], " ".join(sentences))

    def question(self) -> Explanation | None:
        if self.frame.event in (Event.BEGIN_PASS, Event.END_PASS):
            return None
        return self.inner.question()

    def listing(self) -> Listing:
        event = self.frame.event
        if event not in (Event.BEGIN_PASS, Event.END_PASS, Event.DONE):
            return self.inner.listing()
        root = self._name(ROOT)
        lines = ["for depth = 1, 2, 3, …:"]
        if self._reorder in _REORDER_LINES:
            lines.append(_REORDER_LINES[self._reorder])
        current = len(lines) - 1 if self._previous_pass else 0
        lines += [f"  v = search({root}, depth)", "  if proven or at limit: stop", "return v"]
        if event is Event.END_PASS:
            current = len(lines) - 2
        elif event is Event.DONE:
            current = len(lines) - 1
        return Listing(f"deepen({root})", lines, current)

    def json_fields(self) -> dict[str, Any]:
        inner_fields = {} if self.frame.event is Event.BEGIN_PASS else self.inner.json_fields()
        return {**inner_fields, "pass": self._number, "depth": self.frame.move_order.depth_limit}

    # A node

    def inspection(self, node: int) -> Explanation:
        usual = self.inner.inspection(node)
        earlier = self.frame.previous_pass_state(node)
        if earlier is None:
            return usual
        trace = self.frame.trace
        number = Frame.at(trace, trace.calls.left[earlier.call]).pass_number
        return usual._replace(why=f"{usual.why} In pass {number} it returned {earlier.bound_text}.")

    def node_view(self, node: int) -> NodeView:
        view = self.inner.node_view(node)
        # Until this pass reaches a node, show what it last returned: that is what set the order.
        earlier = self.frame.previous_pass_state(node)
        if earlier and self.frame.status(node) is Status.WAITING:
            return view._replace(note=f"was {earlier.bound_text}")
        return view

    # Beside the tree

    def panels(self) -> list[Panel]:
        is_between_passes = self.frame.current == NO_NODE or self.frame.shows_result
        table = TablePanel(
            _PASSES, is_in_use=is_between_passes, contents=self._passes_table, is_summary=True
        )
        return [*with_first_counter(self.inner.panels(), f"pass {max(self._number, 1)}"), table]

    def _passes_table(self, most: int | None) -> SideTable:
        """Return a row for each pass that has begun."""
        rows = [self._row(search_pass) for search_pass in self.frame.trace.passes[: self._number]]
        return SideTable(
            heading=_PASSES,
            columns=("depth", "value", "best", "read", "cuts"),
            rows=rows,
            current=len(rows) - 1 if rows else None,
        )

    def _row(self, search_pass: Pass) -> tuple[str, ...]:
        """Return a pass's depth, value, best move and work, as far as they are known by now."""
        frame = self.frame
        is_running = search_pass is frame.current_pass and not frame.shows_result
        result = None if is_running else search_pass.outcome
        value = "…"
        move = ""
        if result is None:
            counts = frame.trace.counts(frame.index).since(search_pass.counts_before)
        else:
            counts = result.counts
            value = show(result.value)
            if result.line:
                move = self.tree.move(result.line[0]) or self.tree.name(result.line[0])
        depth = str(search_pass.move_order.depth_limit)
        return depth, value, shorten(move, 8), f"{counts.evaluated:,}", f"{counts.cuts:,}"
