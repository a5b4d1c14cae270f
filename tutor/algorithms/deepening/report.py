"""What the passes add to a result."""

from typing import Any

from tutor.algorithms.deepening.search import AT_LIMIT, NO_GUESSES, WON
from tutor.core.counting import CountingRecorder
from tutor.core.recorder import Pass, Recorder, SearchResult
from tutor.core.report import Report
from tutor.core.tree import Tree
from tutor.core.values import show_ascii, to_json
from tutor.explain import phrases
from tutor.explain.json_data import counts_data, node_data
from tutor.explain.wrapping import WrappedReport
from tutor.system.text import counted

ENDINGS = {
    NO_GUESSES: "read only real leaves, so a deeper one would find the same value.",
    WON: "found a forced win, so a deeper one would find the same value.",
    AT_LIMIT: "reached the depth limit.",
}


def answer(tree: Tree, outcome: SearchResult) -> str:
    """`10, best move B`"""
    move = f", best move {phrases.move_name(tree, outcome.line[0])}" if outcome.line else ""
    return phrases.exact_and_decimal(outcome.value) + move


def _values_read(tally: CountingRecorder, one: Pass, outcome: SearchResult) -> list[int]:
    return tally.evaluated[
        one.counts_before.evaluated : one.counts_before.evaluated + outcome.counts.evaluated
    ]


class DeepeningReport(WrappedReport):
    def __init__(self, record: Recorder, inner: Report) -> None:
        super().__init__(record, inner)
        self._finished = [(one, one.outcome) for one in record.passes if one.outcome]

    def reading(self) -> str:
        read = counted(self.recorder.result.counts.evaluated, "value")
        return f"read {read} in {counted(len(self._finished), 'pass', 'passes')}"

    def facts(self, tally: CountingRecorder, with_nodes: bool) -> list[tuple[str, str]]:
        facts = self.inner.facts(tally, with_nodes)
        for one, found in self._finished:
            fact = f"value {answer(tally.tree, found)}, {found.counts.evaluated:,} read"
            if with_nodes:
                fact += f": {' '.join(map(tally.tree.name, _values_read(tally, one, found)))}"
            facts.append((f"Depth {one.move_order.depth_limit}", fact))
        return facts

    def remarks(self) -> list[str]:
        count, verdict = len(self._finished), self.recorder.final_pass.stop_reason
        ending = (
            f"Pass {count + 1} went past the step budget, so it was given up and is not counted."
        )
        return [f"Pass {count} {ENDINGS[verdict]}" if verdict else ending, *self.inner.remarks()]

    def data(self, tally: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        tree, passes = tally.tree, []
        for one, found in self._finished:
            entry: dict[str, Any] = {
                "depth": one.move_order.depth_limit,
                "value": to_json(found.value),
                "exact_value": show_ascii(found.value),
                "best_move": node_data(tree, found.line[0]) if found.line else None,
                "counts": counts_data(found.counts, tally.settings.is_on("table")),
            }
            if with_nodes:
                entry["evaluated"] = [node_data(tree, n) for n in _values_read(tally, one, found)]
            passes.append(entry)
        reorder = tally.settings.choice("reorder")
        return {**self.inner.data(tally, with_nodes), "reorder": reorder, "passes": passes}
