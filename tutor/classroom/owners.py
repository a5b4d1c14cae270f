"""Works out whose a handed-in file is, from the id inside it, in its name or in its folder's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import combinations_with_replacement
from typing import NamedTuple

from tutor.classroom.assignments.form import students_named_in
from tutor.classroom.gradebooks.moodle import participant_number
from tutor.classroom.gradebooks.roster import Roster, file_key, normalize_heading

# These are the names that Canvas's content_zipper.rb and Moodle's mod/assign/classes/downloader.php
# give to the files in a download.
_CANVAS_END = r"_(?:\d+_(?P<file>.+)|text\.html)"
_CANVAS = re.compile(r"(?P<name>.*?)_(?:LATE_)?(?P<user>\d+)" + _CANVAS_END)
_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<name>anon_[0-9A-Za-z]+)" + _CANVAS_END)
# An id and a file's number, with no name. A course's number and a student's id look the same.
_BARE_ID = re.compile(r"(?:LATE_)?(?P<name>\d+)(?=_\d{4}|_text)" + _CANVAS_END)
_MOODLE = re.compile(r"(?P<name>.*)_(?P<participant>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# Windows hides a file's ending, so students make names such as ID.txt.txt.
_ENDINGS = re.compile(r"(?i)(\.(txt|text|md|html?|pyw?|ipynb)){1,2}$")
_SHORTEST_TELLING = 3  # characters: a 2 in `week 2` says little about a student called 2


class _Certainty(IntEnum):
    """How surely a clue says whose a file is. The smallest is the surest."""

    SURE = 0
    LIKELY = 1
    LAST_RESORT = 2


_Clue = tuple[_Certainty, str]  # the string is a student's id


def _sorted_words(name: str) -> tuple[str, ...]:
    """Return a name's words in a fixed order, so that `King, Ada` is `Ada King`."""
    return tuple(sorted(normalize_heading(name).split()))


class Sender(NamedTuple):
    """The student who handed in a file, as far as its path tells."""

    name: str
    number: str  # Canvas's or Moodle's, if the file came from there
    own_path: tuple[str, ...]  # the rest of the path, as the student had it


def course_number(names: Sequence[str]) -> str:
    """Return the number that begins most of a class's file names, and so is no student's id."""
    numbers = Counter(match["name"] for match in map(_BARE_ID.fullmatch, names) if match)
    return next((number for number, count in numbers.items() if count > max(1, len(names) / 2)), "")


def sender(parts: Sequence[str], course: str = "") -> Sender:
    """Return who handed in a file, by the parts of its path alone.

    `course` is a number that is known to be no student's id.
    """
    top, *rest = parts
    if moodle := _MOODLE.fullmatch(top):
        path = [moodle["file"], *rest] if moodle["file"] else rest
        return Sender(moodle["name"], moodle["participant"], tuple(path or [top]))
    unnamed = _ANONYMOUS.fullmatch(top) or _BARE_ID.fullmatch(top)
    if unnamed and unnamed["name"] != course:
        return Sender(unnamed["name"], unnamed["name"], (unnamed["file"] or top, *rest))
    if canvas := _CANVAS.fullmatch(top):
        name = canvas["name"] or canvas["user"]
        return Sender(name, canvas["user"], (canvas["file"] or top, *rest))
    if rest:  # the student has a folder
        return Sender(top, "", tuple(rest))
    return Sender(_ENDINGS.sub("", top), "", (top,))


def is_text_box(parts: Sequence[str]) -> bool:
    """Return whether this is the path of a page that Canvas or Moodle made from a text box."""
    is_moodles = any("onlinetext" in part for part in parts[-2:])
    name = parts[-1].lower()
    return name.endswith("_text.html") or (is_moodles and name.endswith(".html"))


class StudentDirectory:
    """The students of a class, with every id, name and number that a file may call them by."""

    def __init__(self, names: Mapping[str, str], roster: Roster | None) -> None:
        """`names` has each student who has a key, with their name if that is known."""
        self._ids = {file_key(student): student for student in names}
        self._by_name: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._by_canvas_id: Mapping[str, str] = self._ids
        self._by_moodle_number: dict[str, str] = {}
        self._add_names(names)
        for student in names:  # the ids may be Moodle's own, with no roster to say so
            if match := re.fullmatch(r"(?i)participant ?(\d+)", student):
                self._by_moodle_number[match[1]] = student
        if roster:
            self._add_roster(roster)

    def _add_names(self, names: Mapping[str, str]) -> None:
        for student, name in names.items():
            if name:
                self._by_name[_sorted_words(name)].add(self._ids.get(file_key(student), student))

    def _add_roster(self, roster: Roster) -> None:
        """Take in the names that a roster has, and Canvas's or Moodle's numbers."""
        self._add_names(roster.names())
        if roster.is_from_canvas:
            canvas_ids = roster.cells(roster.column("id"))
            self._by_canvas_id = {canvas_id: student for student, canvas_id in canvas_ids.items()}
        identifiers = roster.cells(0 if roster.moodle else roster.column("identifier"))
        for student, identifier in identifiers.items():
            if number := participant_number(identifier):
                self._by_moodle_number[number] = student

    def owners(self, parts: Sequence[str], text: str) -> list[str]:
        """Return the students whom a file's path or text names most surely.

        If there is more than one, it is in doubt whose the file is.
        """
        clues = list(self._clues_in_text(text))
        for part in parts:
            clues += self._clues_in_file_name(part)
        surest = min((certainty for certainty, _ in clues), default=_Certainty.SURE)
        students = [student for certainty, student in clues if certainty == surest]
        return sorted({self._ids.get(file_key(student), student) for student in students})

    def _clues_in_text(self, text: str) -> Iterator[_Clue]:
        """Yield the clues in lines such as `student = 101` inside a file."""
        for written_id in students_named_in(text):
            if file_key(written_id) in self._ids:
                yield _Certainty.SURE, written_id
            else:
                for certainty, student in self._ids_within(written_id):
                    yield max(certainty, _Certainty.LIKELY), student

    def _clues_in_file_name(self, part: str) -> Iterator[_Clue]:
        """Yield the clues in the name of one file or folder."""
        if file_key(stem := _ENDINGS.sub("", part).strip()) in self._ids:
            yield _Certainty.SURE, stem
        elif moodle := _MOODLE.fullmatch(part):
            yield from self._clues_from_moodle(moodle["name"], moodle["participant"])
            yield from self._clues_in_file_name(moodle["file"])
        elif unnamed := _ANONYMOUS.fullmatch(part):
            yield from self._ids_within(unnamed["name"])
            yield from self._clues_in_file_name(unnamed["file"] or "")
        elif canvas := _CANVAS.fullmatch(part):
            if canvas["user"] in self._by_canvas_id:
                yield _Certainty.SURE, self._by_canvas_id[canvas["user"]]
            for _, student in self._ids_within(canvas["name"]):
                yield _Certainty.LAST_RESORT, student
            yield from self._clues_in_file_name(canvas["file"] or "")
        else:
            yield from self._ids_within(stem)

    def _clues_from_moodle(self, name: str, participant: str) -> Iterator[_Clue]:
        """Yield the clues in the name and the number that Moodle puts on a file.

        Moodle's number is its own, and is a student's id only by arrangement.
        """
        named = self._by_name.get(_sorted_words(name), set())
        if participant in self._by_moodle_number:
            yield _Certainty.SURE, self._by_moodle_number[participant]
        if file_key(name) in self._ids:
            yield _Certainty.LIKELY, name
        for student in named:
            yield _Certainty.LIKELY if len(named) > 1 else _Certainty.SURE, student
        if participant in self._ids and not self._by_name:
            yield _Certainty.LAST_RESORT, participant

    def _ids_within(self, name: str) -> Iterator[_Clue]:
        """Yield a clue for each id that stands in a text as whole words, and not in a longer id."""
        name = file_key(name)[:300]
        words = re.finditer(r"[^\W_]+", name)
        runs = (
            (first.start(), last.end()) for first, last in combinations_with_replacement(words, 2)
        )
        spans = [(start, end) for start, end in runs if name[start:end] in self._ids]
        for start, end in spans:
            enclosing = [(left, right) for left, right in spans if left <= start and end <= right]
            if enclosing == [(start, end)]:
                is_telling = end - start >= _SHORTEST_TELLING
                yield _Certainty.SURE if is_telling else _Certainty.LAST_RESORT, name[start:end]
