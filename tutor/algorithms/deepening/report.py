"""What the passes add to a result."""

from typing import Any

from tutor.algorithms.deepening.search import AT_LIMIT, NO_GUESSES, WON
from tutor.core.counting import CountingRecorder
from tutor.core.recorder import Pass, SearchResult
from tutor.core.report import Fact, Report
from tutor.core.tree import Tree
from tutor.core.values import show_ascii, to_json
from tutor.explain import phrases
from tutor.explain.json_data import counts_data, node_data
from tutor.explain.wrapping import WrappedReport
from tutor.system.text import counted, spaced_names

# Each finishes a sentence about the last pass.
STOP_REASONS = {
    NO_GUESSES: "read only real leaves, so a deeper one would find the same value.",
    WON: "found a forced win, so a deeper one would find the same value.",
    AT_LIMIT: "reached the depth limit.",
}


def pass_answer(tree: Tree, result: SearchResult) -> str:
    """Return one pass's value and best move, as `10, best move B`."""
    text = phrases.exact_and_decimal(result.value)
    if result.line:
        text += f", best move {phrases.move_name(tree, result.line[0])}"
    return text


def _nodes_read(recorder: CountingRecorder, search_pass: Pass, result: SearchResult) -> list[int]:
    """Return the nodes whose values a finished pass read, in order."""
    first = search_pass.counts_before.evaluated
    return recorder.evaluated[first : first + result.counts.evaluated]


class DeepeningReport(WrappedReport):
    """Adds each pass's result, and the work of all the passes, to the inner search's report."""

    def __init__(self, inner: Report) -> None:
        super().__init__(inner)
        self._finished = [
            (search_pass, search_pass.outcome)
            for search_pass in self.recorder.passes
            if search_pass.outcome
        ]

    def work_done(self) -> str:
        values = counted(self.recorder.result.counts.evaluated, "value")
        return f"read {values} in {counted(len(self._finished), 'pass', 'passes')}"

    def details(self, recorder: CountingRecorder, with_nodes: bool) -> list[Fact]:
        facts = self.inner.details(recorder, with_nodes)
        for search_pass, result in self._finished:
            text = f"value {pass_answer(self.tree, result)}, {result.counts.evaluated:,} read"
            if with_nodes:
                nodes = _nodes_read(recorder, search_pass, result)
                text += f": {spaced_names(map(self.tree.name, nodes))}"
            facts.append((f"Depth {search_pass.move_order.depth_limit}", text))
        return facts

    def remarks(self) -> list[str]:
        count = len(self._finished)
        if reason := self.recorder.final_pass.stop_reason:
            ending = f"Pass {count} {STOP_REASONS[reason]}"
        else:
            ending = (
                f"Pass {count + 1} went past the step budget, "
                "so it was given up and is not counted."
            )
        return [ending, *self.inner.remarks()]

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        tree = self.tree
        passes = []
        for search_pass, result in self._finished:
            data: dict[str, Any] = {
                "depth": search_pass.move_order.depth_limit,
                "value": to_json(result.value),
                "exact_value": show_ascii(result.value),
                "best_move": node_data(tree, result.line[0]) if result.line else None,
                "counts": counts_data(result.counts, self.settings.is_on("table")),
            }
            if with_nodes:
                nodes = _nodes_read(recorder, search_pass, result)
                data["evaluated"] = [node_data(tree, node) for node in nodes]
            passes.append(data)
        return {
            **self.inner.json_fields(recorder, with_nodes),
            "reorder": self.settings.choice("reorder"),
            "passes": passes,
        }
