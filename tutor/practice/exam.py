"""Exam practice, paper after paper."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tutor.formats.document import Document
from tutor.model.tree import NO_NODE
from tutor.practice.history import EXAMS, tally
from tutor.practice.paper import ExamPaper
from tutor.practice.script import Outcome
from tutor.practice.sitting import Sitting


class Exam(Sitting):
    RECORDS, NOUN = EXAMS, "exam"
    paper: ExamPaper

    @property
    def is_over(self) -> bool:
        return self.paper.marking is not None

    def _left_unfinished(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        """A paper is long work, so a later one never hides it."""
        return (each for each in self.records(EXAMS) if not each[1]["over"])

    def start(self, document: Document, level: str, saved: Mapping[str, Any] | None = None) -> None:
        """A paper that was begun on the same tree is taken up, and not begun again."""
        super().start(document, level, saved)
        for path, data in () if saved else self._left_unfinished():
            if (data["tree"], data["level"]) == (self._text, level) and self._take_up(path, data):
                return

    def _set(self, document: Document, level: str, saved: Mapping[str, Any] | None) -> Document:
        paper = ExamPaper(document, level)
        if saved:
            node_at = {tuple(paper.tree.path(node)): node for node in paper.nodes}
            for path, part, text in saved["written"]:
                paper.write((node_at[tuple(path)], part), str(text))
            paper.struck = {node_at[tuple(path)] for path in saved["struck"]}
            if saved["best"] is not None:
                paper.choose(node_at[tuple(saved["best"])])
        self.paper = paper
        return paper.document

    def _answer_lines(self) -> list[str]:
        """Return the answers as the lines that enter them in the plain dialogue."""
        paper = self.paper
        name = paper.tree.name
        lines = [f"{name(node)} {part} = {text}" for (node, part), text in paper.written.items()]
        lines += [f"strike {name(node)}" for node in sorted(paper.struck)]
        if paper.best != NO_NODE:
            lines.append(f"best {name(paper.best)}")
        return lines

    def _place(self, saved: Mapping[str, Any]) -> str:
        return f"with {len(saved['written'])} filled in"

    def _fields(self) -> dict[str, Any]:
        paper, path = self.paper, self.paper.tree.path
        findings = paper.marking.findings if paper.marking else []
        return {
            "written": [[path(node), part, text] for (node, part), text in paper.written.items()],
            "struck": sorted(map(path, paper.struck)),
            "best": None if paper.best == NO_NODE else path(paper.best),
            "skills": tally((each.skill, each.outcome is not Outcome.WRONG) for each in findings),
            "mistakes": [each.mistake.name for each in findings if each.mistake],
        }

    def parting_words(self) -> str:
        if self.paper.marking:
            return f"Score {self.paper.marking.score}"
        way_back = " `minimax-tutor practice --exam` takes it up again."
        return "It is not handed in." + way_back * self._path.exists()
