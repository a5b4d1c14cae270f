"""Whose a file is, by the id inside it, in its name or in its folder's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from tutor.classroom.assignments.form import students_named_in
from tutor.classroom.gradebooks.moodle import participant_number
from tutor.classroom.gradebooks.roster import Roster, file_key, heading_of

# As their sources build them: content_zipper.rb, and mod/assign/classes/downloader.php.
_CANVAS_END = r"_(?:\d+_(?P<own>.+)|text\.html)"
_CANVAS = re.compile(r"(?P<name>.*?)_(?:LATE_)?(?P<user>\d+)" + _CANVAS_END)
_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<name>anon_[0-9A-Za-z]+)" + _CANVAS_END)
# An id and a file's number, with no name. A course's number and a student's id look the same.
_BARE_ID = re.compile(r"(?:LATE_)?(?P<name>\d+)(?=_\d{4}|_text)" + _CANVAS_END)
_MOODLE = re.compile(r"(?P<name>.*)_(?P<participant>\d+)_assignsubmission_[a-z]+_?(?P<own>.*)")
# Windows, hiding one, makes ID.txt.txt
_ENDINGS = re.compile(r"(?i)(\.(txt|text|md|html?|pyw?|ipynb)){1,2}$")
_SHORTEST_TELLING = 3  # characters: a 2 in `week 2` says little about a student called 2
_SURE, _LIKELY, _LAST_RESORT = range(3)


def _words(name: str) -> tuple[str, ...]:
    """Return a name's words in a fixed order, so that `King, Ada` is `Ada King`."""
    return tuple(sorted(heading_of(name).split()))


class Sender(NamedTuple):
    name: str
    number: str  # Canvas's or Moodle's, if the file came from there
    own: tuple[str, ...]  # the rest of the path, as the student had it


def course_number(names: Sequence[str]) -> str:
    """Return the number that begins most of a class's file names, and so is no student's id."""
    numbers = Counter(found["name"] for found in map(_BARE_ID.fullmatch, names) if found)
    return next((n for n, count in numbers.items() if count > max(1, len(names) / 2)), "")


def sender(parts: Sequence[str], course: str = "") -> Sender:
    """Return whose a file is by its path alone. `course` is a number that is known to be no id."""
    top, *rest = parts
    if moodle := _MOODLE.fullmatch(top):
        own = (moodle["own"], *rest) if moodle["own"] else (*rest,)
        return Sender(moodle["name"], moodle["participant"], own or (top,))
    unnamed = _ANONYMOUS.fullmatch(top) or _BARE_ID.fullmatch(top)
    if unnamed and unnamed["name"] != course:
        return Sender(unnamed["name"], unnamed["name"], (unnamed["own"] or top, *rest))
    if canvas := _CANVAS.fullmatch(top):
        return Sender(
            canvas["name"] or canvas["user"], canvas["user"], (canvas["own"] or top, *rest)
        )
    return Sender(top if rest else _ENDINGS.sub("", top), "", (*rest,) or (top,))


def is_text_box(parts: Sequence[str]) -> bool:
    """Return whether this is the path of a page that Canvas or Moodle made from a text box."""
    is_moodles = any("onlinetext" in part for part in parts[-2:])
    name = parts[-1].lower()
    return name.endswith("_text.html") or (is_moodles and name.endswith(".html"))


class Directory:
    def __init__(self, names: Mapping[str, str], roster: Roster | None) -> None:
        """`names` has each student who has a key, with their name if that is known."""
        self._ids = {file_key(student): student for student in names}
        self._named: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._canvas: Mapping[str, str] = self._ids
        self._participants: dict[str, str] = {}
        for student, name in [*names.items(), *(roster.names().items() if roster else ())]:
            if name:
                self._named[_words(name)].add(self._ids.get(file_key(student), student))
        if roster and roster.is_from_canvas:
            self._canvas = {user: who for who, user in roster.cells(roster.column("id")).items()}
        identifiers = (
            roster.cells(0 if roster.moodle else roster.column("identifier")) if roster else {}
        )
        for student in names:  # the ids may be Moodle's own, with no roster to say so
            if found := re.fullmatch(r"(?i)participant ?(\d+)", student):
                self._participants[found[1]] = student
        for student, identifier in identifiers.items():
            if number := participant_number(identifier):
                self._participants[number] = student

    def owners(self, parts: Sequence[str], text: str) -> list[str]:
        """All who are named by the surest kind of sign that there is. More than one is a doubt."""
        signs = [*self._inside(text), *(sign for part in parts for sign in self._in_a_name(part))]
        surest = min((weight for weight, _ in signs), default=_SURE)
        found = {self._ids.get(file_key(who), who) for weight, who in signs if weight == surest}
        return sorted(found)

    def _inside(self, text: str) -> Iterator[tuple[int, str]]:
        for said in students_named_in(text):
            if file_key(said) in self._ids:
                yield _SURE, said
            else:
                yield from ((max(weight, _LIKELY), who) for weight, who in self._within(said))

    def _in_a_name(self, part: str) -> Iterator[tuple[int, str]]:
        if file_key(stem := _ENDINGS.sub("", part).strip()) in self._ids:
            yield _SURE, stem
        elif moodle := _MOODLE.fullmatch(part):
            yield from self._in_moodles(moodle["name"], moodle["participant"])
            yield from self._in_a_name(moodle["own"])
        elif unnamed := _ANONYMOUS.fullmatch(part):
            yield from self._within(unnamed["name"])
            yield from self._in_a_name(unnamed["own"] or "")
        elif canvas := _CANVAS.fullmatch(part):
            if canvas["user"] in self._canvas:
                yield _SURE, self._canvas[canvas["user"]]
            yield from ((_LAST_RESORT, who) for _, who in self._within(canvas["name"]))
            yield from self._in_a_name(canvas["own"] or "")
        else:
            yield from self._within(stem)

    def _in_moodles(self, name: str, participant: str) -> Iterator[tuple[int, str]]:
        """Moodle's number is its own, and is a student's id only by arrangement."""
        named = self._named.get(_words(name), set())
        if participant in self._participants:
            yield _SURE, self._participants[participant]
        if file_key(name) in self._ids:
            yield _LIKELY, name
        yield from ((_LIKELY if len(named) > 1 else _SURE, who) for who in named)
        if participant in self._ids and not self._named:
            yield _LAST_RESORT, participant

    def _within(self, name: str) -> Iterator[tuple[int, str]]:
        """Ids that stand as whole words, and are no part of a longer one."""
        name = file_key(name)[:300]
        words = [each.span() for each in re.finditer(r"[^\W_]+", name)]
        spans = ((one[0], other[1]) for one, other in combinations_with_replacement(words, 2))
        found = [(start, end) for start, end in spans if name[start:end] in self._ids]
        for start, end in found:
            if not any(s <= start and end <= e and (s, e) != (start, end) for s, e in found):
                yield _SURE if end - start >= _SHORTEST_TELLING else _LAST_RESORT, name[start:end]
