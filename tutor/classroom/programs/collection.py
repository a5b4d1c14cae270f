"""The programs that a class handed in, whose each one is, and which files go with it."""

import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tutor.classroom.gradebooks.roster import Roster
from tutor.classroom.owners import Directory, course_number, is_text_box, sender
from tutor.classroom.programs.extraction import (
    Code,
    defined_names,
    notebook_code,
    text_box_code,
    without_outputs,
)
from tutor.classroom.programs.imports import imported_modules, modules_needed, read_module
from tutor.classroom.submissions import (
    LINK,
    MOST_FILE_BYTES,
    MOST_NOTEBOOK_BYTES,
    NOTEBOOK,
    Submission,
    read_submissions,
    text_of_page,
)
from tutor.codecheck.analysis.selection import names_a_half
from tutor.codecheck.harness.recursion import names_a_search
from tutor.codecheck.sandbox.process import Program
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.text import capitalised, listed, printable, quoted
from tutor.system.text_files import read_file

HandedIn = list[tuple[str, list[Submission] | None]]  # each path, with its files if it holds any
_PROGRAM = re.compile(r"(?i)\.(pyw?|ipynb|py\.txt)$")
_RESENT = re.compile(r"-\d{1,4}(?=\.py$)")  # Canvas numbers a file that is handed in again


class Entry(NamedTuple):
    """One row of a class's results."""

    student: str
    shown: str  # its path, as the teacher knows it
    program: Program | None = None
    problem: str = ""  # why there is no program
    remarks: tuple[str, ...] = ()


def _code_in(path: PurePosixPath, text: str) -> Code:
    if path.suffix.lower() == NOTEBOOK:
        return notebook_code(text)
    return text_box_code(text) if is_text_box(path.parts) else Code(text)


def _has_a_search(source: str) -> bool:
    return any(names_a_search(name) or names_a_half(name) for name in defined_names(source))


def read_entry(path: str, student: str = "", others: Container[Path] = ()) -> Entry:
    """Read a file that is named by itself, with the modules beside it that it imports.

    It is given no file among `others` that has a search, since that is a classmate's. Raises
    TutorError if it cannot be read.
    """
    place = _place(path)
    is_notebook = place.suffix.lower() == NOTEBOOK
    text = read_file(user_path(path), MOST_NOTEBOOK_BYTES if is_notebook else MOST_FILE_BYTES)
    last_parts = PurePosixPath(*place.parts[-2:])
    try:
        code = _code_in(last_parts, text_of_page(text) if is_text_box(last_parts.parts) else text)
    except TutorError as error:
        raise TutorError(f"Cannot read {printable(path)}: {error}.") from None
    if len(code.source) > MOST_FILE_BYTES:
        limit = f"{MOST_FILE_BYTES >> 20} MB"
        raise TutorError(f"{printable(path)} has more than {limit} of code, which is the limit.")

    def read(name: PurePosixPath) -> str | None:
        module = read_module(place.parent, name)
        is_a_classmates = place.parent / name in others and _has_a_search(module or "")
        return None if is_a_classmates else module

    program = Program(PurePosixPath(place.name), code.source, modules_needed(code.source, read))
    return Entry(student, path, program, remarks=code.remarks)


def is_a_bundle(path: str) -> bool:
    return os.path.isdir(user_path(path)) or path.lower().endswith(".zip")


def read_bundles(paths: Sequence[str]) -> HandedIn:
    links = _through_links(paths)
    return [
        (path, read_submissions(user_path(path), shrink_notebook=without_outputs))
        if is_a_bundle(path) and path not in links
        else (path, None)
        for path in paths
    ]


def _through_links(paths: Sequence[str]) -> set[str]:
    """Return the paths that lead through a link that may be a student's, as in `class/*/x.py`.

    The part that all the paths share is the teacher's own choice, and is followed. So is a path
    that is named alone.
    """
    places = {path: _place(path) for path in paths}
    shared = set.intersection(*({place, *place.parents} for place in places.values()))
    return {
        path
        for path, place in places.items()
        if any(os.path.islink(p) for p in (place, *place.parents) if p not in shared)
    }


def _place(path: str) -> Path:
    return Path(os.path.abspath(user_path(path)))


class _File(NamedTuple):
    """A file from a folder or a zip."""

    path: PurePosixPath
    own_path: PurePosixPath  # as its student had it
    code: Code
    problem: str

    @staticmethod
    def of(file: Submission, own_parts: Sequence[str]) -> "_File":
        own_path = PurePosixPath(*(_RESENT.sub("", part) for part in own_parts))
        code = Code("") if file.problem else _code_in(file.path, file.text)
        return _File(file.path, own_path, code, file.problem)

    @property
    def is_program(self) -> bool:
        if is_text_box(self.path.parts):  # which may hold only a comment
            return bool(defined_names(self.code.source))
        return bool(_PROGRAM.search(self.path.name))


class Gathering:
    """Sorts what was handed in into programs, each with its student and its own files."""

    def __init__(
        self, handed_in: HandedIn, roster: Roster | None, warn: Callable[[str], None]
    ) -> None:
        self._handed_in, self._warn = handed_in, warn
        self._stems = Counter(Path(path).stem for path, _ in handed_in)
        self._course = course_number([Path(path).name for path, _ in handed_in])
        self._directory = roster and Directory(dict.fromkeys(roster.students, ""), roster)

    def students(self) -> Iterator[str]:
        for path, files in self._handed_in:
            if files is None:
                yield self._student_of(path)
            else:
                yield from self._by_student(files)[0]

    def entries(self) -> Iterator[Entry]:
        paths = [path for path, _ in self._handed_in]
        links, named = _through_links(paths), {*map(_place, paths)}
        for path, files in self._handed_in:
            if files is not None:
                yield from self._entries_in(files)
            elif path in links:
                self._warn(f"Warning: {quoted(path)} was left out: {LINK}.")
                yield Entry(self._student_of(path), path, problem=_sentence(LINK))
            else:
                student = self._student_of(path)
                try:
                    yield read_entry(path, student, named)
                except TutorError as error:
                    yield Entry(student, path, problem=str(error))

    def _entries_in(self, files: list[Submission]) -> Iterator[Entry]:
        for file in files:
            if file.is_link:
                self._warn(f"Warning: {quoted(str(file.path))} was left out: {LINK}.")
        by_student, shared = self._by_student(files)
        if shared:
            names = listed([str(path) for path in shared][:10], len(shared))
            self._warn(f"Given to each program that imports it, and not checked itself: {names}.")
        for student, own_files in by_student.items():
            yield from _entries_of(student, own_files, shared)

    def _student_of(self, path: str) -> str:
        place = _place(path)
        parts = place.parts[-1 if self._stems[place.stem] == 1 else -2 :]
        return self._listed(parts, path) or sender(parts, self._course).name

    def _listed(self, parts: Sequence[str], shown: str) -> str:
        """Return the id in the roster of the student whose path this is, or "" if it has none."""
        owners = self._directory.owners(parts, "") if self._directory else []
        if owners[1:]:
            self._warn(f"Warning: {quoted(shown)} names {listed(owners[:5], len(owners))}.")
        return "" if owners[1:] else "".join(owners)

    def _by_student(
        self, files: list[Submission]
    ) -> tuple[dict[str, list[_File]], dict[PurePosixPath, str]]:
        """Return each student's files, and the text of the modules that are there for everyone."""
        # A folder that holds them all, as when a folder is zipped, is the course's.
        tops = {file.path.parts[0] for file in files}
        is_wrapped = len(tops) == 1 and all(file.path.parts[1:] for file in files)
        is_wrapped = is_wrapped and not sender(files[0].path.parts).number
        paths = [file.path.parts[is_wrapped:] for file in files]
        course = course_number([parts[0] for parts in paths])
        senders = [sender(parts, course) for parts in paths]
        read = [_File.of(file, who.own) for file, who in zip(files, senders, strict=True)]
        imported = {name for file in read for name in imported_modules(file.code.source)}
        imported -= sys.stdlib_module_names
        sent: dict[tuple[str, str], list[_File]] = defaultdict(list)
        shared: dict[PurePosixPath, str] = {}
        for file, parts, who in zip(read, paths, senders, strict=True):
            is_loose = not (parts[1:] or who.number)
            if is_loose and not (file.is_program or file.problem):
                shown = quoted(str(file.path))
                self._warn(f"Warning: {shown} is no Python file, and was left out.")
            elif student := self._listed(parts, str(file.path)):
                sent[student, ""].append(file)
            elif is_loose and file.problem:  # such as an essay beside a program
                sent[file.path.stem, ""].append(file)
            elif is_loose and _is_a_library(file, imported):
                shared[file.own_path] = file.code.source
            else:
                sent[who.name, who.number].append(file)
        names = Counter(name for name, _ in sent)
        by_student = {
            name if names[name] == 1 or not number else f"{name}_{number}": own_files
            for (name, number), own_files in sent.items()
        }
        return by_student, shared


def _is_a_library(file: _File, imported: Container[str]) -> bool:
    """A file with a search in it is some student's answer, which nobody else may import."""
    is_imported = file.path.suffix == ".py" and file.path.stem in imported
    return is_imported and not _has_a_search(file.code.source)


def _entries_of(
    student: str, files: list[_File], shared: dict[PurePosixPath, str]
) -> Iterator[Entry]:
    programs = [file for file in files if file.is_program]
    if not programs:
        problem = _sentence(files[0].problem or "it is no Python file")
        yield Entry(student, str(files[0].path), problem=problem)
        return
    own = {file.own_path: file.code.source for file in files if not file.problem}
    sources = "\n".join(file.code.source for file in programs)
    imported = imported_modules(sources)
    libraries = modules_needed(sources, shared.get)
    searching = [file for file in programs if _has_a_search(file.code.source)]
    # One that cannot be read may hold a search too.
    searching += [file for file in programs if file.problem and searching]
    mains = [file for file in programs if file.own_path.stem not in imported]
    for file in searching or mains or programs:
        if file.problem:
            yield Entry(student, str(file.path), problem=_sentence(file.problem))
            continue
        beside = {file.own_path.parent / name: text for name, text in libraries.items()}
        program = Program(file.own_path, file.code.source, beside | own)
        yield Entry(student, str(file.path), program, remarks=file.code.remarks)


def _sentence(problem: str) -> str:
    return f"{capitalised(problem.rstrip('.'))}."
