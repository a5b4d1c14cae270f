"""The Report of a plain depth-first search, for an algorithm to build on."""

from typing import Any

from tutor.explain import games, phrases
from tutor.games.played import Played
from tutor.model.tree import CHANCE, ROOT
from tutor.search.recorder import Recorder
from tutor.search.tally import Tally
from tutor.system.text import counted


class RecursionReport:
    def __init__(self, record: Recorder) -> None:
        self.record, self.tree, self.settings = record, record.tree, record.settings
        self.outcome = record.result

    def reading(self) -> str:
        total, read = self.tree.leaf_count(self.settings.depth), self.outcome.counts.evaluated
        if total is None:
            return f"read {counted(read, 'leaf', 'leaves')}"
        return f"read {read:,} of {counted(total, 'leaf', 'leaves')}"

    def savings(self) -> str:
        return ""

    def facts(self, tally: Tally, with_nodes: bool) -> list[tuple[str, str]]:
        return []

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

    def data(self, tally: Tally, with_nodes: bool) -> dict[str, Any]:
        return {}
