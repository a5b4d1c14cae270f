"""Exam practice: a level's questions all at once, on one sheet after another."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tutor.core.settings import Settings
from tutor.core.tree import MAX, NO_NODE
from tutor.formats.document import Document
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.grading import grade
from tutor.learning.practice.history import EXAMS, evidence_fields
from tutor.learning.practice.levels import document_at, levels
from tutor.learning.practice.rounds import convention_advice
from tutor.learning.practice.session import GENERATED_TITLE, PracticeSession
from tutor.learning.question import Key
from tutor.learning.result import Grading, Outcome, Result
from tutor.render.terminal.highlights import VALUE
from tutor.system.errors import TutorError
from tutor.system.text import capitalised, counted


class MockSheet(NamedTuple):
    """The place of a sheet in a mock exam."""

    levels: Sequence[str]  # of all the mock exam's sheets
    number: int  # from 1

    @staticmethod
    def from_record(record: Mapping[str, Any]) -> "MockSheet | None":
        """Return the place that a saved exam has in a mock exam; or None, if it is in none."""
        match record.get("mock"):
            case {"levels": list(names), "number": int(number)} if 0 < number <= len(names):
                if all(str(name) in levels() for name in names):
                    return MockSheet(names, number)
        return None

    @property
    def level(self) -> str:
        return self.levels[self.number - 1]

    @property
    def following(self) -> "MockSheet | None":
        """The next sheet, or None after the last."""
        return self._replace(number=self.number + 1) if self.number < len(self.levels) else None

    def describe(self) -> str:
        """Return words such as `sheet 2 of 3`."""
        return f"sheet {self.number} of {len(self.levels)}"


def exam_sheet(document: Document, level: str) -> AnswerSheet:
    """Return the blank sheet of an exam on this tree."""
    practised = levels()[level]
    generator = practised.generator
    document = generator.prepare_sheet(document_at(level, document))
    possible = generator.parts_for(document)
    parts = [part for part in practised.level.exam_parts if part in possible]
    if not parts:
        raise TutorError(f"The level {level} has nothing to ask about this tree.")
    return AnswerSheet(generator.sheet(document, parts))


def answer_fields(sheet: AnswerSheet) -> dict[str, Any]:
    """Return what is written on a sheet as the fields of a record. A node is given by its path."""
    path = sheet.tree.path
    return {
        "written": [(path(node), slot, text) for (node, slot), text in sheet.written.items()],
        "struck": sorted(map(path, sheet.struck)),
        "best": None if sheet.best == NO_NODE else path(sheet.best),
    }


def fill_in(sheet: AnswerSheet, fields: Mapping[str, Any]) -> None:
    """Write on a blank sheet the answers that `answer_fields` returned.

    Raise TutorError or KeyError if they do not fit it.
    """
    node_at = {tuple(sheet.tree.path(node)): node for node in sheet.nodes}
    for path, slot, text in fields["written"]:
        sheet.write((node_at[tuple(path)], slot), str(text))
    sheet.struck = {node_at[tuple(path)] for path in fields["struck"]}
    if fields["best"] is not None:
        sheet.choose(node_at[tuple(fields["best"])])


def result_texts(result: Result) -> tuple[str, str]:
    """Return the two texts that report a result: its headline, and its explanation."""
    if result.outcome is Outcome.RIGHT:
        return f"{result.headline}. Right.", result.comment or result.reasoning
    if result.outcome is Outcome.CARRIED:
        return f"{result.headline}. It follows from an earlier slip, at no cost.", result.reasoning
    return f"{result.headline}.", result.explanation


class Exam(PracticeSession):
    """A practice session in which each tree is filled in whole, and then handed in."""

    RECORDS = EXAMS
    NOUN = "exam"
    sheet: AnswerSheet
    rules: str  # of the search, in sentences
    grading: Grading | None  # once it is handed in
    mock: MockSheet | None

    @property
    def is_over(self) -> bool:
        return self.grading is not None

    @property
    def title(self) -> str:
        """What a heading calls it."""
        return f"Mock exam, {self.mock.describe()}" if self.mock else f"Exam: {self.level}"

    @property
    def ends_a_mock_exam(self) -> bool:
        """Whether this is the last sheet of a mock exam."""
        return self.mock is not None and self.mock.following is None

    # Setting and saving

    def _unfinished_records(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        """Yield every unfinished exam. One is long work, so a later one never hides it."""
        return ((path, data) for path, data in self.records(EXAMS) if not data["over"])

    def start(self, document: Document, level: str, saved: Mapping[str, Any] | None = None) -> None:
        """Start an exam; or take up one that was begun on the same tree, at the same level."""
        super().start(document, level, saved)
        if saved:
            return
        for path, data in self._unfinished_records():
            if (data["tree"], data["level"]) == (self._text, level) and self._take_up(path, data):
                return

    def start_mock(self, sheet: MockSheet, settings: Settings, random: Random) -> None:
        """Start one sheet of a mock exam, on a new tree; or take it up, if it was begun."""
        for path, data in self._unfinished_records():
            if MockSheet.from_record(data) == sheet and self._take_up(path, data):
                return
        practised = levels()[sheet.level]
        hardest = "deep cuts" if "deep cuts" in practised.level.skills else None
        tree = practised.generator.practice_tree(sheet.level, settings, random, hardest, MAX)
        self.start(Document(tree, settings, GENERATED_TITLE), sheet.level)
        self.mock = sheet

    def _set_up(self, document: Document, level: str, saved: Mapping[str, Any] | None) -> Document:
        sheet = exam_sheet(document, level)
        if saved:
            fill_in(sheet, saved)
        self.sheet = sheet
        self.rules = " ".join(levels()[level].generator.rules(sheet.document))
        self.grading = None
        self.mock = MockSheet.from_record(saved) if saved else None
        return sheet.document

    def _answer_lines(self) -> list[str]:
        """Return the answers as the lines that enter them in the plain dialogue."""
        return [f"{label} = {text}" for label, text in self.sheet.texts().items()]

    def _describe_progress(self, saved: Mapping[str, Any]) -> str:
        return f"with {len(saved['written'])} filled in"

    def _record_fields(self) -> dict[str, Any]:
        return {
            **answer_fields(self.sheet),
            "mock": self.mock._asdict() if self.mock else None,
            "share": self.grading.share_right if self.grading else None,
        }

    def evidence(self) -> dict[str, Any]:
        results = self.grading.shown if self.grading else []
        return evidence_fields(results, levels()[self.level].level.skills)

    # What is asked

    def task(self) -> str:
        """Return what is to be done on the tree, in one sentence; or "" if nothing is."""
        sheet = self.sheet
        tasks = []
        if sheet.slots:
            value = "tuple" if sheet.tree.utilities else VALUE
            tasks.append(f"give each node's {value}")
        if sheet.has_windows:
            tasks[0] += ", and its last α and β"
        if sheet.can_strike:
            tasks.append("strike out the edges that are pruned")
        if sheet.moves:
            tasks.append("name the best move")
        return capitalised("; ".join(tasks) + ".") if tasks else ""

    # Marking

    def hand_in(self) -> None:
        """Grade the sheet. With no strokes, one that is at least half filled in prunes nothing."""
        sheet = self.sheet
        for key in sheet.blanks():
            sheet.validate(key)
        has_answers = bool(sheet.written) or sheet.best != NO_NODE
        if has_answers and 2 * sheet.count_empty() <= len(sheet.blanks()):
            sheet.says_nothing_is_skipped = True
        self.grading = grade(sheet.questions, sheet.responses())

    def result_at(self, key: Key) -> Result | None:
        """Return the result to show for a blank or a node; or None, if there is none yet.

        Of a node's several results, an error comes first, and then the one for this very blank.
        """
        if self.grading is None:
            return None
        is_a_line = key in self.sheet.lines
        candidates = [
            result
            for result in self.grading.shown
            if result.place == key
            or (result.place[0] == key[0] and result.question.slot and not is_a_line)
        ]
        return min(
            candidates, key=lambda result: (not result.is_error, result.place != key), default=None
        )

    def step_for(self, result: Result | None, node: int) -> int:
        """Return the step of the search that explains a result; or with none, a node's step."""
        end = self.sheet.questions.solved_frame
        if result is None:
            return levels()[self.level].generator.step_for_node(end, node)
        return end.index if result.question.step is None else result.question.step

    def remarks(self) -> list[str]:
        """Return the notes on how the exam was marked, and the comments on its right answers."""
        assert self.grading is not None
        comments = [result.comment for result in self.grading.results]
        return [*self.grading.notes(), *filter(None, comments)]

    def report(self) -> list[str]:
        """Return the lines that follow the score: every error with its explanation, and advice."""
        assert self.grading is not None
        errors = self.grading.errors
        misconceptions = self.grading.misconceptions
        lines = self.remarks()
        for error in errors:
            lines += result_texts(error)
        if carried := sum(result.outcome is Outcome.CARRIED for result in self.grading.shown):
            lines.append(f"Followed through, at no cost: {counted(carried, 'answer')}.")
        for misconception in misconceptions:
            lines.append(f"Remember: {misconception.rule} See `learn {misconception.lesson}`.")
        lines += convention_advice(misconceptions)
        if not errors:
            lines.append("No marks are lost." if lines else "No mistakes.")
        return lines

    def exit_message(self) -> str:
        if self.grading:
            return f"Score {self.grading.score}"
        if self._path.exists():
            return "The exam is not handed in. Run `minimax-tutor practice --exam` to continue."
        return "The exam is not handed in."
