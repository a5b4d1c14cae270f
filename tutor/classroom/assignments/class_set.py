"""The files of a class set: a sheet for each student, documents to print, and the keys."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from tutor.classroom.assignments import web_pages
from tutor.classroom.assignments.assignment import Assignment
from tutor.classroom.assignments.exercise import TreeExercise
from tutor.classroom.assignments.form import sheet_text
from tutor.classroom.assignments.pages import Page, page
from tutor.classroom.assignments.sheet import (
    VERSION_FIELD,
    Sheet,
    as_json,
    from_counted_key,
    from_json,
)
from tutor.formats.reading import read_text
from tutor.render.figures.export import BLANK, export
from tutor.render.figures.pdf import join_pdfs, typeset
from tutor.render.terminal.glyphs import Glyphs
from tutor.system.errors import TutorError, reason
from tutor.system.folders import write_folder
from tutor.system.jobs import in_stages, progress_stage
from tutor.system.text import printable
from tutor.system.text_files import read_file

KEYS = "keys"
SHEETS = "sheets"
SOLUTIONS = "keys/solutions"

_AT_ONCE = 10  # sheets: Typst holds some 5 MB for each
_STUDENT_FILES = (
    "sheets/{}.txt",
    "sheets/{}.svg",
    "sheets/{}.html",
    "keys/{}.tree",
    "keys/{}.txt",
    "keys/{}.json",
)
_PAPERS = {"a4": "a4", "letter": "us-letter"}


def _printouts(batch: int) -> list[str]:
    """Return the documents that hold a whole batch. Students who are added later make a new one."""
    suffix = f"-{batch}" if batch > 1 else ""
    return [
        f"{name}{suffix}.{ending}" for name in (SHEETS, SOLUTIONS) for ending in ("html", "pdf")
    ]


def next_batch(folder: Path) -> int:
    """Return the number of the next batch of students to be added to a set."""
    return next(
        batch
        for batch in count(2)
        if not any((folder / name).exists() for name in _printouts(batch))
    )


def file_names(students: Sequence[str], batches: Sequence[int] = (1,)) -> list[str]:
    """Return every file that a set may have for these students and batches."""
    printouts = [name for batch in batches for name in _printouts(batch)]
    return [*printouts, *(name.format(student) for student in students for name in _STUDENT_FILES)]


class ClassSet:
    """The sheets of one batch of students."""

    def __init__(
        self,
        assignment: Assignment,
        names: Mapping[str, str],
        secret: str,
        glyphs: Glyphs,
        batch: int = 1,
    ) -> None:
        """`names` has each student's id, with their name if that is known."""
        self._assignment = assignment
        self._names = names
        self._secret = secret
        self._glyphs = glyphs
        self.sheets_html, self.sheets_pdf, self._solutions_html, self._solutions_pdf = _printouts(
            batch
        )
        self.pages: list[Page] = []
        self._solved_pages: list[Page] = []
        self.codes: dict[str, str] = {}

    def write(self, folder: Path, with_pdf: bool, outdated: Sequence[str] = ()) -> None:
        """Write all the files or none. The `outdated` go, so that no key outlives its sheet."""
        write_folder(folder, self._files(with_pdf), outdated, private=KEYS)

    def _files(self, with_pdf: bool) -> Iterator[tuple[str, str | bytes]]:
        """Yield the name and the contents of every file of the set, reporting progress."""
        assignment = self._assignment
        with progress_stage(0, 2 if with_pdf else 1):
            for student, name in in_stages(list(self._names.items())):
                yield from self._student_files(assignment.sheet_for(self._secret, student, name))
        title = assignment.title or "Worksheets"
        for name, pages in (
            (self.sheets_html, self.pages),
            (self._solutions_html, self._solved_pages),
        ):
            yield name, web_pages.document(title, map(web_pages.section, pages), assignment.paper)
        if not with_pdf:
            return
        documents = ((self.sheets_pdf, self.pages), (self._solutions_pdf, self._solved_pages))
        for stage, (name, pages) in enumerate(documents, 2):
            with progress_stage(stage, 4):
                pdf = join_pdfs(self._typeset(pages, title), title)
            yield name, pdf

    def _typeset(self, pages: Sequence[Page], title: str) -> Iterator[tuple[bytes, int]]:
        """Yield the pages as PDF documents of a few sheets each, with the number of sheets."""
        source = Path(__file__).with_name("page.typ").read_text("utf-8")
        data = {"title": title, "paper": _PAPERS[self._assignment.paper]}
        for first in in_stages(range(0, len(pages), _AT_ONCE)):
            chunk = pages[first : first + _AT_ONCE]
            yield typeset(source, {**data, "pages": chunk}), len(chunk)

    def _student_files(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        """Yield one student's files, and keep their pages for the documents of the whole batch."""
        student = sheet.student
        blank = page(sheet, is_solved=False)
        self.codes[student] = sheet.code
        self.pages.append(blank)
        self._solved_pages.append(page(sheet, is_solved=True))
        yield f"{SHEETS}/{student}.txt", sheet_text(sheet, False, self._glyphs)
        yield f"{KEYS}/{student}.txt", sheet_text(sheet, True, self._glyphs)
        yield f"{KEYS}/{student}.json", as_json(sheet, indent=1) + "\n"
        printed = web_pages.document(
            sheet.heading, [web_pages.section(blank)], self._assignment.paper
        )
        yield f"{SHEETS}/{student}.html", printed
        first, *others = sheet.exercises
        if isinstance(first, TreeExercise) and not others:
            yield f"{KEYS}/{student}.tree", first.tree_text
            yield f"{SHEETS}/{student}.svg", export(first.document, "svg", BLANK)


def key_files(folder: Path) -> dict[str, Path]:
    """Return each student's key. A bare tree is the key only where there is no sheet beside it."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except (OSError, ValueError) as error:
        raise TutorError(f"Cannot read {printable(str(folder))}: {reason(error)}.") from None
    sheets = {path.stem: path for path in paths if path.suffix == ".json" and _is_a_sheet(path)}
    keys = (path for path in paths if path.suffix == ".tree" or path.stem in sheets)
    return {path.stem: sheets.get(path.stem, path) for path in keys}


def _is_a_sheet(path: Path) -> bool:
    """Return whether a JSON file is a key. Beside a key's .txt it is one, however damaged."""
    return path.with_suffix(".txt").exists() or VERSION_FIELD in read_file(path)[:200]


def read_key(path: Path) -> Sheet:
    """Read a student's key. Raise TutorError, naming the file, if it is damaged."""
    text = read_file(path)
    document = read_text(text, str(path)) if path.suffix == ".tree" else None
    try:
        if document:
            return Sheet(path.stem, [from_counted_key(document)], version=1)
        return from_json(text)._replace(student=path.stem)
    except TutorError as error:
        raise TutorError(f"{printable(str(path))}: {error}") from None
