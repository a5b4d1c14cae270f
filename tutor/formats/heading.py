"""The lines that people put above a tree: a title, and settings such as `root: min`."""

import re
from typing import Any

from tutor.formats import treefile
from tutor.formats.document import Document
from tutor.formats.literal import COMMENT, STRING, Atom
from tutor.model.values import looks_numeric
from tutor.search.catalogue import setting_keys
from tutor.search.settings import Settings
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import printable, quoted

_NOTHING = re.compile(rf"(?:\s++|{COMMENT}|```[^\n]*|%\s[^\n]*|[,;]++[^\S\n]*+(?=\n))*+")
_NAME = rf"(?:{STRING}|[^\s:=\[\](){{}},;]++)"
STATEMENT = re.compile(rf"(?P<name>{_NAME})[^\S\n]*+[:=][^\S\n]*+(?P<rest>[^\n]{{0,200}})")
_KEYS = "|".join(setting_keys())
_SETTING = re.compile(
    rf"(?:(root) *[:=] *(max|min)|({_KEYS}) *[:=] *([\w-]{{1,20}}))[ ;]*(?=\n\s*\S)",
    re.I,
)
# `root: A`, or `A (MIN): B, C`, which cannot be read but must not pass for a title.
_NAMES_A_NODE = re.compile(r"(?:root|start|\w+ *\((?:max|min|chance)\)) *[:=]", re.I)
_MOST_TITLE_LINES = 5


def skip_nothing(text: str, at: int) -> int:
    found = _NOTHING.match(text, at)
    return found.end() if found else at


class Heading:
    def __init__(self, text: str, start: int) -> None:
        self._titles: list[str] = []
        self._options: dict[str, Any] = {}
        while end := self._take_setting(text, start) or self._take_title(text, start):
            start = skip_nothing(text, end)
        self.end = start

    def _take_setting(self, text: str, start: int) -> int | None:
        if not (found := _SETTING.match(text, start)):
            return None
        key, choice = (word.lower() for word in found.groups() if word)
        if key in self._options:
            raise SourceError(f"{key} is given twice.", start)
        self._options[key] = int(choice) if choice.isdecimal() else choice
        try:
            Settings().overridden(self._options)
        except TutorError as error:
            raise SourceError(str(error), start) from None
        return found.end()

    def _take_title(self, text: str, start: int) -> int | None:
        if len(self._titles) < _MOST_TITLE_LINES and (end := _title_end(text, start)):
            self._titles.append(printable(text[start:end]).strip(" ,;:\"'")[:200])
            return end
        return None

    def applied_to(self, document: Document) -> Document:
        notes = [
            f"{quoted(title)} is read as a title only. If MIN moves first, add --root min."
            for title in self._titles
            if re.search(r"(?i)\bmin(imi[sz]\w+)?\b", title)
        ]
        title = document.title or "".join(self._titles[:1])
        changed = document._replace(title=title, notes=(*notes, *document.notes))
        return changed.overridden(self._options)


def _title_end(text: str, start: int) -> int | None:
    """Where the line at `start` ends, if it is a heading above the tree and not part of it."""
    end = text.find("\n", start, start + 500)
    if end < 0 or (after := skip_nothing(text, end)) == len(text):
        return None
    line = re.sub(COMMENT, "", text[start:end]).strip()
    words = [word.strip("\"'“”‘’") for word in re.split(r"[\s,;]+", line) if word]
    if not words or line[0] in "[({" or line[-1] in "[({=" or re.search(r"=\s*[\[({]", line):
        return None
    if treefile.SIGNATURE.match(line) or _NAMES_A_NODE.match(line):
        return None
    if statement := STATEMENT.match(line):
        return None if _is_entry(statement, text, end, after) else end
    return None if _is_row(words) or re.search(r"[\[({]\s*[\[({]", line) else end


def _is_entry(statement: re.Match[str], text: str, end: int, after: int) -> bool:
    """Whether `name: ...` belongs to the tree. Its line ends at `end`; the next is at `after`."""
    line, rest = statement.string, re.findall(r"[^\s,;]+", statement["rest"])
    if text[after] in "[({" and not re.search(r"[\[({]", line):
        return not rest and text[after] != "{" and bool(STATEMENT.search(text, after))
    if len(statement["name"]) <= 2 and STATEMENT.match(text, after):
        return True
    if re.match(r'\w+\s*:\s*["“”]', line):
        return True
    if not rest:
        return False
    if rest[0][0] in "[({" or all(Atom(word, 0).is_value for word in rest):
        return True
    # `a: b c` names nodes that are defined elsewhere; `Homework: week 3` does not.
    names = "|".join(re.escape(word) for word in [statement["name"], *rest] if word.isalnum())
    return bool(names and re.search(rf"(?<!\w)(?:{names})\s*[:=]", text[end : end + 1_000_000]))


def _is_row(words: list[str]) -> bool:
    numbers = sum(Atom(word, 0).is_value or word[:1].isdigit() for word in words)
    starts_with_number = looks_numeric(words[0]) or words[0][:1].isdigit() or words[0] in "?_"
    return 2 * numbers >= len(words) if starts_with_number else numbers > max(1, len(words) / 2)
