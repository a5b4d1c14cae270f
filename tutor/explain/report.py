"""The Report of a plain depth-first search, for an algorithm to build on."""

from tutor.core.recorder import Recorder
from tutor.core.report import Fact, Report
from tutor.core.tree import CHANCE, ROOT
from tutor.explain import games, phrases
from tutor.games.position_tree import PositionTree
from tutor.system.text import counted


class RecursionReport(Report):
    def __init__(self, record: Recorder) -> None:
        super().__init__(record)
        self.outcome = record.result

    def answer(self) -> list[Fact]:
        return phrases.result_lines(self.tree, self.outcome)

    def reading(self) -> str:
        total, read = self.tree.leaf_count(self.settings.depth_limit), self.outcome.counts.evaluated
        if total is None:
            return f"read {counted(read, 'leaf', 'leaves')}"
        return f"read {read:,} of {counted(total, 'leaf', 'leaves')}"

    def remarks(self) -> list[str]:
        tree, line = self.tree, self.outcome.line
        limit = self.recorder.final_pass.move_order.depth_limit
        notes = games.remarks(tree, self.outcome, limit) if isinstance(tree, PositionTree) else []
        notes += self.own_remarks()
        end = line[-1] if line else ROOT
        if tree.kinds[end] is CHANCE and self.recorder.final_pass.move_order.children(end):
            notes.append(f"From {phrases.node_name(tree, end)} on, chance decides.")
        return notes

    def own_remarks(self) -> list[str]:
        return []
