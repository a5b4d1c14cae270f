"""The steps between passes in words, and the table of the passes."""

from typing import Any

from tutor.algorithms.deepening.report import ENDINGS, answer
from tutor.core.frame import Frame, Status
from tutor.core.panels import SideTable
from tutor.core.presenter import Explanation, Listing
from tutor.core.steps import Event
from tutor.core.tree import CHANCE, MAX, ROOT
from tutor.core.values import show
from tutor.core.words import Words
from tutor.explain import phrases
from tutor.explain.wrapping import WrappedWords
from tutor.system.text import counted, listed, shorten

_MOST_NAMED = 4
_PASSES = "Passes"
_REORDER_LINES = {"root": "  sort the root's moves", "best": "  put last best moves first"}


class DeepeningWords(WrappedWords):
    def __init__(self, frame: Frame, inner: Words) -> None:
        super().__init__(frame, inner)
        self._number, self._mode = frame.pass_number, frame.settings.choice("reorder")
        self._previous = frame.trace.passes[self._number - 2] if self._number > 1 else None

    def _name(self, node: int) -> str:
        return phrases.short_name(self.tree, node)

    def narration(self) -> Explanation:
        if self.frame.event is Event.BEGIN_PASS:
            heading = f"Pass {self._number}: search to depth {self.frame.move_order.depth_limit}"
            return Explanation([heading], self._why_begin())
        if self.frame.event is Event.END_PASS:
            return self._end()
        return self.inner.narration()

    def _why_begin(self) -> str:
        if self._previous is None:
            return (
                "Iterative deepening searches one ply deeper each time, so that it always has an "
                "answer ready. At the depth limit, evaluations stand in for what lies below."
            )
        if self._mode == "none":
            order = "The moves keep their order, so the last pass is of no help to this one."
        elif self._mode == "best" and self.frame.settings.is_on("table"):
            order = "The table is kept, and a position that is in it tries its best move first."
        else:
            order = self._root_order() if self._mode == "root" else self._best_order()
        return f"Start again from the root, one ply deeper. {order}"

    def _root_order(self) -> str:
        frame = self.frame
        if self.tree.kinds[ROOT] is CHANCE:
            return "Nobody chooses at the root, so there are no moves to sort."
        children = frame.move_order.children(ROOT)
        known = filter(None, map(frame.previous_pass_state, children[:_MOST_NAMED]))
        order = listed(
            [f"{self._name(step.node)} ({step.bound_text})" for step in known], len(children)
        )
        first = "largest" if self.tree.kinds[ROOT] is MAX else "smallest"
        return f"Its moves are sorted by what they last returned, {first} first: {order}."

    def _best_order(self) -> str:
        assert self._previous is not None
        now, before = self.frame.move_order, self._previous.move_order
        moved = sorted(
            node
            for node in now.reordered.keys() | before.reordered.keys()
            if now.reordered.get(node) != before.reordered.get(node)
        )
        rule = "Each node tries its last best move first, then the rest in their usual order"
        if not moved:
            return f"{rule}. Those moves are first already, so nothing moves."
        firsts = [
            f"{self._name(now.children(node)[0])} at {self._name(node)}"
            for node in moved[:_MOST_NAMED]
        ]
        return f"{rule}. Moved to the front: {listed(firsts, len(moved))}."

    def _end(self) -> Explanation:
        this = self.frame.current_pass
        outcome, before = this.outcome, self._previous and self._previous.outcome
        assert outcome is not None
        sentences = [f"This pass read {counted(outcome.counts.evaluated, 'value')}."]
        if before and before.line and before.line[0] != outcome.line[0]:
            sentences.append(f"The last one chose {phrases.move_name(self.tree, before.line[0])}.")
        if this.stop_reason:
            sentences.append(f"It {ENDINGS[this.stop_reason]} Stop.")
        else:
            sentences.append(
                "If time ran out now, this would be the answer. "
                "But it rests on evaluations, so go deeper."
            )
        heading = f"Pass {self._number}: value {answer(self.tree, outcome)}"
        return Explanation([heading], " ".join(sentences))

    def listing(self) -> Listing:
        frame = self.frame
        if frame.event not in (Event.BEGIN_PASS, Event.END_PASS, Event.DONE):
            return self.inner.listing()
        root, lines = self._name(ROOT), ["for depth = 1, 2, 3, …:"]
        if self._mode in _REORDER_LINES:
            lines.append(_REORDER_LINES[self._mode])
        begin = len(lines) - 1 if self._previous else 0
        lines += [f"  v = search({root}, depth)", "  if proven or at limit: stop", "return v"]
        places = {Event.BEGIN_PASS: begin, Event.END_PASS: len(lines) - 2}
        return Listing(f"deepen({root})", lines, places.get(frame.event, len(lines) - 1))

    def inspection(self, node: int) -> Explanation:
        told, trace = self.inner.inspection(node), self.frame.trace
        if earlier := self.frame.previous_pass_state(node):
            number = Frame.at(trace, trace.calls.left[earlier.call]).pass_number
            return told._replace(
                why=f"{told.why} In pass {number} it returned {earlier.bound_text}."
            )
        return told

    def question(self) -> Explanation | None:
        is_between = self.frame.event in (Event.BEGIN_PASS, Event.END_PASS)
        return None if is_between else self.inner.question()

    def note(self, node: int) -> str:
        """Until this pass reaches a node, what it last returned: that is what set the order."""
        frame = self.frame
        if frame.status(node) is Status.WAITING and (earlier := frame.previous_pass_state(node)):
            return f"was {earlier.bound_text}"
        return self.inner.note(node)

    def counters(self) -> list[str]:
        return [f"pass {max(self._number, 1)}", *self.inner.counters()]

    def table_names(self) -> list[str]:
        return [*self.inner.table_names(), _PASSES]

    def side_table(self, name: str, most: int | None = None) -> SideTable:
        if name != _PASSES:
            return self.inner.side_table(name, most)
        frame, rows = self.frame, []
        for one in frame.trace.passes[: self._number]:
            found = one.outcome if one is not frame.current_pass or frame.shows_result else None
            counts = (
                found.counts if found else frame.trace.counts(frame.index).since(one.counts_before)
            )
            best = found.line[0] if found and found.line else None
            move = "" if best is None else self.tree.move(best) or self.tree.name(best)
            value = show(found.value) if found else "…"
            rows.append(
                (
                    str(one.move_order.depth_limit),
                    value,
                    shorten(move, 8),
                    f"{counts.evaluated:,}",
                    f"{counts.cuts:,}",
                )
            )
        columns = ("depth", "value", "best", "read", "cuts")
        return SideTable(_PASSES, columns, rows, len(rows) - 1 if rows else None)

    def data(self) -> dict[str, Any]:
        inner = {} if self.frame.event is Event.BEGIN_PASS else self.inner.data()
        return {**inner, "pass": self._number, "depth": self.frame.move_order.depth_limit}
