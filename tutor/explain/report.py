"""The Report of a plain depth-first search, for an algorithm to build on."""

from tutor.explain import games, phrases
from tutor.games.played import Played
from tutor.model.tree import CHANCE, ROOT
from tutor.search.recorder import Recorder
from tutor.search.report import Fact, Report
from tutor.system.text import counted


class RecursionReport(Report):
    def __init__(self, record: Recorder) -> None:
        super().__init__(record)
        self.outcome = record.result

    def answer(self) -> list[Fact]:
        return phrases.result_lines(self.tree, self.outcome)

    def reading(self) -> str:
        total, read = self.tree.leaf_count(self.settings.limit), self.outcome.counts.evaluated
        if total is None:
            return f"read {counted(read, 'leaf', 'leaves')}"
        return f"read {read:,} of {counted(total, 'leaf', 'leaves')}"

    def remarks(self) -> list[str]:
        tree, line = self.tree, self.outcome.line
        limit = self.record.answering.route.limit
        notes = games.remarks(tree, self.outcome, limit) if isinstance(tree, Played) else []
        notes += self.own_remarks()
        end = line[-1] if line else ROOT
        if tree.kinds[end] is CHANCE and self.record.answering.route.children(end):
            notes.append(f"From {phrases.name(tree, end)} on, chance decides.")
        return notes

    def own_remarks(self) -> list[str]:
        return []
