"""What an unknown adds to a search's words: where it stands, its ranges, and when a node is cut."""

from typing import Any

from tutor.algorithms.unknown.cases import Case, Ranges, condition, sample
from tutor.algorithms.unknown.report import skipped_leaves, stands_at, value_in
from tutor.algorithms.unknown.search import ranges_of
from tutor.core.panels import Panel, Ruler, SideTable, TablePanel
from tutor.core.presenter import Explanation, Presenter
from tutor.core.steps import Event
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import show, to_json
from tutor.explain import phrases
from tutor.explain.wrapping import WrappedPresenter
from tutor.system.text import shorten

_RANGES = "Ranges"


class UnknownPresenter(WrappedPresenter):
    def __init__(self, inner: Presenter) -> None:
        super().__init__(inner)
        frame = self.frame
        self._ranges = ranges_of(frame.trace) if frame.started else None

    def _is(self, ranges: Ranges) -> str:
        return f"{ranges.letter} = {show(stands_at(self.frame.trace, ranges))}"

    def narration(self) -> Explanation:
        told, frame, ranges = self.inner.narration(), self.frame, self._ranges
        if frame.index == 0 and ranges and ranges.is_free:
            return told._replace(why=f"{told.why} This search takes {self._is(ranges)}.")
        if frame.event is Event.LEAF and (letter := self.tree.unknowns.get(frame.current)):
            subject, v = phrases.node_subject(self.tree, frame.current), show(frame.step.v)
            return told._replace(
                why=f"{subject} is the unknown {letter}, which this search takes to be {v}, "
                "from MAX's side."
            )
        return told

    def inspection(self, node: int) -> Explanation:
        told, ranges = self.inner.inspection(node), self._ranges
        if ranges is None or node == ROOT:
            return told
        facts = []
        if ranges.where(lambda case: case.skips(self.tree, node)):
            facts.append(f"pruned for {ranges.when(lambda case: case.skips(self.tree, node))}")
        if ranges.where(lambda case: case.best == node):
            facts.append(
                f"the move that is chosen for {ranges.when(lambda case: case.best == node)}"
            )
        ending = (
            f"It is {', and '.join(facts)}."
            if facts
            else f"No value of {ranges.letter} has it pruned."
        )
        return told._replace(why=f"{told.why} {ending}")

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        facts, ranges = self.inner.lesson_facts(node), self._ranges
        if ranges is None:
            return facts
        if node is None:
            return facts | {
                "ranges": str(len(ranges.cases)),
                ranges.letter: show(stands_at(self.frame.trace, ranges)),
            }
        return facts | {
            "pruned-for": ranges.when(lambda case: case.skips(self.tree, node)),
            "best-for": ranges.when(lambda case: case.best == node),
        }

    def _best(self, case: Case) -> str:
        return (
            ""
            if case.best == NO_NODE
            else shorten(self.tree.move(case.best) or self.tree.name(case.best), 8)
        )

    def _skipped(self, case: Case, most: int) -> str:
        names = [phrases.short_name(self.tree, leaf) for leaf in skipped_leaves(self.tree, case)]
        return " ".join(names) if len(names) <= most else f"{len(names)} leaves"

    def ruler(self) -> Ruler | None:
        if (ranges := self._ranges) is None:
            return None
        captions = []
        for case in ranges.cases:
            value, best, skipped = (
                value_in(case, ranges.letter),
                self._best(case),
                self._skipped(case, 4),
            )
            best, skipped = best and f" by {best}", skipped and f", skips {skipped}"
            captions.append(
                [
                    f"value {value}{best}{skipped}",
                    f"{value}{best}{skipped}",
                    f"{value}{best}",
                    value,
                ]
            )
        stretches = [case.stretch for case in ranges.cases]
        return Ruler(
            ranges.letter,
            stands_at(self.frame.trace, ranges),
            stretches,
            [*map(sample, stretches)],
            captions,
        )

    def panels(self) -> list[Panel]:
        panels = self.inner.panels()
        if (ranges := self._ranges) is None or (ruler := self.ruler()) is None:
            return panels
        table = TablePanel(_RANGES, self.frame.is_done, lambda most: self._table(ranges, most))
        return [ruler, table, *panels]

    def _table(self, ranges: Ranges, most: int | None) -> SideTable:
        at, letter = stands_at(self.frame.trace, ranges), ranges.letter
        rows = [
            (
                condition(case.stretch, letter),
                value_in(case, letter),
                self._best(case),
                self._skipped(case, 4 if most else 40) or "none",
            )
            for case in ranges.cases
        ]
        current = next(
            (number for number, case in enumerate(ranges.cases) if case.stretch.contains(at)), None
        )
        return SideTable(_RANGES, ("for", "value", "best", "skips"), rows, current)

    def json_fields(self) -> dict[str, Any]:
        given = {letter: self.tree.value(node) for node, letter in self.tree.unknowns.items()}
        return self.inner.json_fields() | {
            "let": {letter: to_json(value) for letter, value in given.items() if value is not None}
        }
