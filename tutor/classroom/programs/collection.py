"""Sorting what a class handed in into programs, each with its student and its own files."""

import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tutor.classroom.gradebooks.roster import Roster
from tutor.classroom.owners import Sender, StudentDirectory, course_number, is_text_box, sender
from tutor.classroom.programs.extraction import (
    ExtractedCode,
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
from tutor.codecheck.analysis.selection import suggests_a_search
from tutor.codecheck.sandbox.process import LearnerProgram
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.text import capitalised, listed, printable, quoted
from tutor.system.text_files import read_file

_PROGRAM_SUFFIX = re.compile(r"(?i)\.(pyw?|ipynb|py\.txt)$")
_RESUBMISSION_NUMBER = re.compile(r"-\d{1,4}(?=\.py$)")  # Canvas adds it to a file's name

_ModuleTexts = dict[PurePosixPath, str]


class SubmittedProgram(NamedTuple):
    """A program that a student handed in, or the reason that it could not be read."""

    student: str
    display_path: str  # as the teacher knows it
    program: LearnerProgram | None = None
    problem: str = ""  # why there is no program
    remarks: tuple[str, ...] = ()  # on what was left out of it

    @property
    def is_notebook(self) -> bool:
        return self.display_path.lower().endswith(NOTEBOOK)


class PathArgument(NamedTuple):
    """A path from the command line."""

    path: str
    files: list[Submission] | None = None  # what is in it, if it is a folder or a zip


def _extract_code(path: PurePosixPath, text: str) -> ExtractedCode:
    if path.suffix.lower() == NOTEBOOK:
        return notebook_code(text)
    return text_box_code(text) if is_text_box(path.parts) else ExtractedCode(text)


def _defines_a_search(source: str) -> bool:
    return any(map(suggests_a_search, defined_names(source)))


def read_program(
    path: str, student: str = "", classmates_files: Container[Path] = ()
) -> SubmittedProgram:
    """Read a file that is named by itself, with the modules beside it that it imports.

    It is given none of the `classmates_files` that has a search. Raises TutorError if it cannot be
    read.
    """
    location = _absolute(path)
    is_notebook = location.suffix.lower() == NOTEBOOK
    text = read_file(user_path(path), MOST_NOTEBOOK_BYTES if is_notebook else MOST_FILE_BYTES)
    folder_and_name = PurePosixPath(*location.parts[-2:])
    try:
        if is_text_box(folder_and_name.parts):
            text = text_of_page(text)
        code = _extract_code(folder_and_name, text)
    except TutorError as error:
        raise TutorError(f"Cannot read {printable(path)}: {error}.") from None
    if len(code.source) > MOST_FILE_BYTES:
        limit = f"{MOST_FILE_BYTES >> 20} MB"
        raise TutorError(f"{printable(path)} has more than {limit} of code, which is the limit.")

    def read_neighbour(name: PurePosixPath) -> str | None:
        module = read_module(location.parent, name)
        if location.parent / name in classmates_files and _defines_a_search(module or ""):
            return None
        return module

    modules = modules_needed(code.source, read_neighbour)
    program = LearnerProgram(PurePosixPath(location.name), code.source, modules)
    return SubmittedProgram(student, path, program, remarks=code.remarks)


def is_folder_or_zip(path: str) -> bool:
    return os.path.isdir(user_path(path)) or path.lower().endswith(".zip")


def read_path_arguments(paths: Sequence[str]) -> list[PathArgument]:
    """Return each path, with its files if it is a folder or a zip that is not behind a link."""
    linked = _paths_through_links(paths)
    arguments = []
    for path in paths:
        files = None
        if is_folder_or_zip(path) and path not in linked:
            files = read_submissions(user_path(path), shrink_notebook=without_outputs)
        arguments.append(PathArgument(path, files))
    return arguments


def _paths_through_links(paths: Sequence[str]) -> set[str]:
    """Return the paths that lead through a link that may be a student's, as in `class/*/x.py`.

    The part that all the paths share is the teacher's own choice, and is followed. So is a path
    that is named alone.
    """
    lineages = {path: {_absolute(path), *_absolute(path).parents} for path in paths}
    shared = set.intersection(*lineages.values())
    return {path for path in paths if any(map(os.path.islink, lineages[path] - shared))}


def _absolute(path: str) -> Path:
    """Return the path from the root, without following any link."""
    return Path(os.path.abspath(user_path(path)))


class _ClassFile(NamedTuple):
    """A file from a class's folder or zip."""

    path: PurePosixPath
    sender: Sender
    parts: Sequence[str]  # of its path, without any folder that holds the whole class
    own_path: PurePosixPath  # as its student had it
    code: ExtractedCode
    problem: str  # why it could not be read

    @property
    def is_program(self) -> bool:
        if is_text_box(self.path.parts):  # which may hold only a comment
            return bool(defined_names(self.code.source))
        return bool(_PROGRAM_SUFFIX.search(self.path.name))

    @property
    def is_loose(self) -> bool:
        """Whether it is at the top of the folder, and is not named by Canvas or Moodle."""
        return len(self.parts) == 1 and not self.sender.number

    def is_library(self, imported_names: Container[str]) -> bool:
        """Return whether it is an imported module with no search, and so is nobody's answer."""
        is_imported = self.path.suffix == ".py" and self.path.stem in imported_names
        return is_imported and not _defines_a_search(self.code.source)


def _has_enclosing_folder(files: Sequence[Submission]) -> bool:
    """Return whether one folder that is no student's holds them all, as when a folder is zipped."""
    top_names = {file.path.parts[0] for file in files}
    is_one_folder = len(top_names) == 1 and all(len(file.path.parts) > 1 for file in files)
    return is_one_folder and not sender(files[0].path.parts).number


def _class_files(submissions: Sequence[Submission]) -> list[_ClassFile]:
    """Return each file of a folder or a zip with its code, and with who its path says sent it."""
    first_part = 1 if _has_enclosing_folder(submissions) else 0
    course = course_number([submission.path.parts[first_part] for submission in submissions])
    files = []
    for submission in submissions:
        parts = submission.path.parts[first_part:]
        file_sender = sender(parts, course)
        own_parts = (_RESUBMISSION_NUMBER.sub("", part) for part in file_sender.own_path)
        code = ExtractedCode("")
        if not submission.problem:
            code = _extract_code(submission.path, submission.text)
        files.append(
            _ClassFile(
                path=submission.path,
                sender=file_sender,
                parts=parts,
                own_path=PurePosixPath(*own_parts),
                code=code,
                problem=submission.problem,
            )
        )
    return files


class ProgramCollector:
    """Finds the programs under some paths, and works out whose each one is."""

    def __init__(
        self, arguments: Sequence[PathArgument], roster: Roster | None, warn: Callable[[str], None]
    ) -> None:
        self._arguments = arguments
        self._warn = warn
        self._paths = [argument.path for argument in arguments]
        self._stem_counts = Counter(Path(path).stem for path in self._paths)
        self._course = course_number([Path(path).name for path in self._paths])
        self._directory = (
            StudentDirectory(dict.fromkeys(roster.students, ""), roster) if roster else None
        )

    def students(self) -> Iterator[str]:
        """Yield the name or id of each student who handed something in."""
        for path, files in self._arguments:
            if files is None:
                yield self._student_of_named_file(path)
            else:
                by_student, _ = self._sort_by_student(files)
                yield from by_student

    def programs(self) -> Iterator[SubmittedProgram]:
        """Yield each program, and a problem in place of each one that cannot be read."""
        linked = _paths_through_links(self._paths)
        named_files = {*map(_absolute, self._paths)}
        for path, files in self._arguments:
            if files is not None:
                yield from self._programs_among(files)
            elif path in linked:
                self._warn_of_link(path)
                student = self._student_of_named_file(path)
                yield SubmittedProgram(student, path, problem=_as_sentence(LINK))
            else:
                student = self._student_of_named_file(path)
                try:
                    yield read_program(path, student, classmates_files=named_files)
                except TutorError as error:
                    yield SubmittedProgram(student, path, problem=str(error))

    def _warn_of_link(self, path: str) -> None:
        self._warn(f"Warning: {quoted(path)} was left out: {LINK}.")

    def _programs_among(self, files: Sequence[Submission]) -> Iterator[SubmittedProgram]:
        for file in files:
            if file.is_link:
                self._warn_of_link(str(file.path))
        by_student, libraries = self._sort_by_student(files)
        if libraries:
            names = listed([str(path) for path in libraries][:10], len(libraries))
            self._warn(f"Treated as modules for the whole class, and not checked: {names}.")
        for student, own_files in by_student.items():
            yield from _programs_of_student(student, own_files, libraries)

    def _student_of_named_file(self, path: str) -> str:
        """Return whose file this is. Its folder counts too if another file has the same name."""
        location = _absolute(path)
        is_name_unique = self._stem_counts[location.stem] == 1
        parts = location.parts[-1:] if is_name_unique else location.parts[-2:]
        return self._roster_id(parts, path) or sender(parts, self._course).name

    def _roster_id(self, parts: Sequence[str], display_path: str) -> str:
        """Return the roster's id for the one student that a path names, or else ""."""
        owners = self._directory.owners(parts, "") if self._directory else []
        if len(owners) > 1:
            students = listed(owners[:5], len(owners))
            self._warn(f"Warning: {quoted(display_path)} matches several students: {students}.")
        return owners[0] if len(owners) == 1 else ""

    def _sort_by_student(
        self, submissions: Sequence[Submission]
    ) -> tuple[dict[str, list[_ClassFile]], _ModuleTexts]:
        """Return each student's files, and the text of the modules that are there for everyone."""
        files = _class_files(submissions)
        imported_names = {name for file in files for name in imported_modules(file.code.source)}
        imported_names -= sys.stdlib_module_names
        by_name_and_number: dict[tuple[str, str], list[_ClassFile]] = defaultdict(list)
        libraries: _ModuleTexts = {}
        for file in files:
            if file.is_loose and not (file.is_program or file.problem):
                shown = quoted(str(file.path))
                self._warn(f"Warning: {shown} is not a Python file, and was left out.")
            elif student := self._roster_id(file.parts, str(file.path)):
                by_name_and_number[student, ""].append(file)
            elif file.is_loose and file.problem:  # such as an essay beside a program
                by_name_and_number[file.path.stem, ""].append(file)
            elif file.is_loose and file.is_library(imported_names):
                libraries[file.own_path] = file.code.source
            else:
                by_name_and_number[file.sender.name, file.sender.number].append(file)
        return _with_unique_names(by_name_and_number), libraries


def _with_unique_names(
    by_name_and_number: dict[tuple[str, str], list[_ClassFile]],
) -> dict[str, list[_ClassFile]]:
    """Return the files by student, adding Canvas's or Moodle's number to a name that two share."""
    name_counts = Counter(name for name, _ in by_name_and_number)
    return {
        f"{name}_{number}" if number and name_counts[name] > 1 else name: files
        for (name, number), files in by_name_and_number.items()
    }


def _files_to_check(programs: list[_ClassFile], imported_names: Container[str]) -> list[_ClassFile]:
    """Return a student's programs that have a search, or else those that no other one imports."""
    if searching_files := [file for file in programs if _defines_a_search(file.code.source)]:
        unreadable = [file for file in programs if file.problem]  # these may have a search too
        return searching_files + unreadable
    return [file for file in programs if file.own_path.stem not in imported_names] or programs


def _programs_of_student(
    student: str, files: list[_ClassFile], libraries: _ModuleTexts
) -> Iterator[SubmittedProgram]:
    """Yield the student's programs, each with all their other files and the libraries it needs."""
    programs = [file for file in files if file.is_program]
    if not programs:
        problem = _as_sentence(files[0].problem or "it is not a Python file")
        yield SubmittedProgram(student, str(files[0].path), problem=problem)
        return
    own_texts = {file.own_path: file.code.source for file in files if not file.problem}
    all_source = "\n".join(file.code.source for file in programs)
    needed = modules_needed(all_source, libraries.get)
    for file in _files_to_check(programs, imported_modules(all_source)):
        if file.problem:
            yield SubmittedProgram(student, str(file.path), problem=_as_sentence(file.problem))
            continue
        library_texts = {file.own_path.parent / name: text for name, text in needed.items()}
        program = LearnerProgram(file.own_path, file.code.source, library_texts | own_texts)
        yield SubmittedProgram(student, str(file.path), program, remarks=file.code.remarks)


def _as_sentence(clause: str) -> str:
    return f"{capitalised(clause.rstrip('.'))}."
