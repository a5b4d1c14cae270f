"""The programs that a class handed in, whose each one is, and where it may run."""

import json
import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tutor.codecheck.harness.recursion import names_a_search
from tutor.codecheck.selection import names_a_half
from tutor.system.errors import TutorError
from tutor.system.files import user_path
from tutor.system.text import listed, printable, quoted
from tutor.system.text_files import read_file
from tutor.worksheets.owners import Directory, sender
from tutor.worksheets.roster import Roster
from tutor.worksheets.submissions import LINK, MOST_FILE_BYTES, Submission, read_submissions

HandedIn = list[tuple[str, list[Submission] | None]]  # each path, with its files if it holds any
_NOTEBOOK = ".ipynb"
_PROGRAM = re.compile(r"(?i)\.(pyw?|ipynb|py\.txt)$")
_DEFINED = re.compile(r'(?m)(?:^|")[ \t]*(?:def|class) +(\w+)')  # a notebook's lines are quoted
_IMPORTED = re.compile(r"(?m)^\s*(?:from\s+\.*(\w+)|import\s+([\w ,]+))")
_RESENT = re.compile(r"-\d+(?=\.py$)")  # Canvas numbers a file that is handed in again


class Entry(NamedTuple):
    student: str
    shown: str  # its path, as the teacher knows it
    path: Path | None  # where it is to be run from; None if there is nothing to run
    source: str = ""
    problem: str = ""


def source_of(name: str, text: str) -> str:
    """Of a notebook, its code cells in order, without the lines that only a notebook can run."""
    if not name.lower().endswith(_NOTEBOOK):
        return text
    try:
        cells = [each for each in json.loads(text)["cells"] if each["cell_type"] == "code"]
        code = "\n".join("".join(each["source"]) for each in cells)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise TutorError(f"{printable(name)} is not a whole Jupyter notebook.") from None
    return re.sub(r"(?m)^([ \t]*)[%!](?![ =]).*", r"\1pass", code)


def read_program(path: str) -> str:
    return source_of(path, read_file(user_path(path), MOST_FILE_BYTES))


def is_a_bundle(path: str) -> bool:
    return os.path.isdir(user_path(path)) or path.lower().endswith(".zip")


def read_bundles(paths: Sequence[str]) -> HandedIn:
    return [
        (path, read_submissions(user_path(path)))
        if is_a_bundle(path) and not _is_refused_link(path, len(paths))
        else (path, None)
        for path in paths
    ]


def _is_refused_link(path: str, path_count: int) -> bool:
    """Return whether the path is a link that may be a student's, as in `check class/*`.

    A path that is named alone is the teacher's own choice, and is followed.
    """
    return path_count > 1 and os.path.islink(user_path(path))


def _place(path: str) -> Path:
    return Path(os.path.abspath(user_path(path)))


def _imports(text: str) -> set[str]:
    return {
        word for found in _IMPORTED.findall(text) for word in re.findall(r"\w+", " ".join(found))
    }


def _searches(file: Submission) -> bool:
    names = _DEFINED.findall(file.text)
    return any(names_a_search(name) or names_a_half(name) for name in names)


class _Sent(NamedTuple):
    file: Submission
    own_path: PurePosixPath  # as its student had it


class Gathering:
    """A folder or a zip is copied, so that no program can harm the originals by accident."""

    def __init__(
        self, handed_in: HandedIn, roster: Roster | None, warn: Callable[[str], None]
    ) -> None:
        self._handed_in, self._warn = handed_in, warn
        self._stems = Counter(Path(path).stem for path, _ in handed_in)
        self._directory = roster and Directory(dict.fromkeys(roster.students, ""), roster)

    def students(self) -> Iterator[str]:
        for path, files in self._handed_in:
            if files is None:
                yield self._student_of(path)
            else:
                yield from (student for student, _, _ in self._by_student(files))

    def entries(self, scratch: Path) -> Iterator[Entry]:
        homes = (scratch / str(number) for number in count())
        for path, files in self._handed_in:
            if files is not None:
                for file in files:
                    if file.is_link:
                        self._warn(f"Warning: {quoted(str(file.path))} was left out: {LINK}.")
                for student, own, shared in self._by_student(files):
                    yield from _entries_of(student, own, shared, next(homes))
                continue
            student = self._student_of(path)
            if _is_refused_link(path, len(self._handed_in)):
                self._warn(f"Warning: {quoted(path)} was left out: {LINK}.")
                yield Entry(student, path, None, problem=_sentence(LINK))
                continue
            try:
                yield Entry(student, path, _place(path), read_program(path))
            except TutorError as error:
                yield Entry(student, path, None, problem=str(error))

    def _student_of(self, path: str) -> str:
        place = _place(path)
        parts = place.parts[-1 if self._stems[place.stem] == 1 else -2 :]
        return self._listed(parts, path) or sender(parts).name

    def _listed(self, parts: Sequence[str], shown: str) -> str:
        """Its student's id in the roster."""
        owners = self._directory.owners(parts, "") if self._directory else []
        if owners[1:]:
            self._warn(f"Warning: {quoted(shown)} names {listed(owners[:5], len(owners))}.")
        return "" if owners[1:] else "".join(owners)

    def _by_student(
        self, files: list[Submission]
    ) -> Iterator[tuple[str, list[_Sent], list[_Sent]]]:
        """Each with their own files, and the modules that are there for everyone."""
        # A folder that holds them all, as when a folder is zipped, is the course's.
        tops = {each.path.parts[0] for each in files}
        is_wrapped = len(tops) == 1 and all(each.path.parts[1:] for each in files)
        is_wrapped = is_wrapped and not sender(files[0].path.parts).number
        imported = {name for each in files for name in _imports(each.text)}
        sent: dict[tuple[str, str], list[_Sent]] = defaultdict(list)
        shared: list[_Sent] = []
        for file in files:
            parts = file.path.parts[is_wrapped:]
            who = sender(parts)
            if file.problem and not (parts[1:] or who.number):  # an essay beside a program
                who = who._replace(name=file.path.stem)
            own = _Sent(file, PurePosixPath(*(_RESENT.sub("", part) for part in who.own)))
            is_loose = not (parts[1:] or who.number)
            if is_loose and file.path.stem in imported - sys.stdlib_module_names:
                shared.append(own)
                if not _searches(file):
                    continue
            if is_loose and not (_PROGRAM.search(file.path.name) or file.problem):
                self._warn(
                    f"Warning: {quoted(str(file.path))} is no Python file, and was left out."
                )
            elif student := self._listed(parts, str(file.path)):
                sent[student, ""].append(own)
            else:
                sent[who.name, who.number].append(own)
        names = Counter(name for name, _ in sent)
        for (name, number), own_files in sent.items():
            student = name if names[name] == 1 or not number else f"{name}_{number}"
            yield student, own_files, shared


def _entries_of(
    student: str, files: list[_Sent], shared: list[_Sent], home: Path
) -> Iterator[Entry]:
    programs = [each for each in files if _PROGRAM.search(each.file.path.name)]
    if not programs:
        file = files[0].file
        problem = "It is no Python file." if not file.problem else _sentence(file.problem)
        yield Entry(student, str(file.path), None, problem=problem)
        return
    places = {each: _copied(each, home) for each in files}
    for each in shared:
        for folder in {places[program].parent for program in programs}:
            _copied(each, folder)
    imported = {name for each in programs for name in _imports(each.file.text)}
    mains = [each for each in programs if each.own_path.stem not in imported]
    for each in [p for p in programs if _searches(p.file)] or mains or programs:
        file, shown = each.file, str(each.file.path)
        try:
            if file.problem:
                raise TutorError(_sentence(file.problem))
            yield Entry(student, shown, places[each], source_of(file.path.name, file.text))
        except TutorError as error:
            yield Entry(student, shown, None, problem=str(error))


def _sentence(problem: str) -> str:
    return f"{problem[0].upper()}{problem[1:].rstrip('.')}."


def _copied(sent: _Sent, home: Path) -> Path:
    """No name in a zip can lead out of the folder. A copy that fails only leaves a module out."""
    place = home.joinpath(
        *(re.sub(r"^\.+$|[/\\:\0]", "_", part)[-100:] for part in sent.own_path.parts)
    )
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        if not (sent.file.problem or place.exists()):
            place.write_text(sent.file.text, "utf-8", "replace")
    except (OSError, ValueError):
        home.mkdir(parents=True, exist_ok=True)
        return home / "program.py"
    return place
