"""The lines above the one at which a form begins. Each is a setting, or is reported."""

import re
from itertools import islice
from typing import Any

from tutor.core.catalogue import options, setting_keys
from tutor.core.settings import Settings
from tutor.core.tree import MIN
from tutor.formats.foreign import refuse_by_opening
from tutor.formats.forms import form_at
from tutor.formats.literal import Atom, skip_nothing
from tutor.formats.prose import says_min_is_first
from tutor.formats.source import Source
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import printable, quoted

_MOST_TITLE_LINES = 5


class Heading:
    def __init__(self, source: Source) -> None:
        self.options: dict[str, Any] = {}
        self.titles: list[Atom] = []
        self._source, self._text = source, source.text

    @property
    def first_title(self) -> str:
        return _tidied(self.titles[0].text) if self.titles else ""

    def read(self) -> str:
        """Move the source's start past the heading, and name the form that begins there."""
        source = self._source
        while True:
            source.start = skip_nothing(self._text, source.start)
            if source.start == len(self._text):
                raise SourceError("There is no tree here: the text is empty.", None)
            refuse_by_opening(self._text, source.start)
            if self._take_setting() or self._take_first_player():
                continue
            if form := form_at(self._text, source.start):
                return form
            if not self._take_title():
                return "row"  # which says what a tree looks like

    def _take_setting(self) -> bool:
        start = self._source.start
        line = self._text[start : start + 200]
        found = line[0].isalpha() and re.match(
            r"(\w+) *[:=] *([\w-]{1,20}|[\w=,./∞√() -]{1,60}?)[ ;]*(?=\n)", line
        )
        if not found or skip_nothing(self._text, start + found.end()) == len(self._text):
            return False
        key, choice = found[1].lower(), found[2].lower()
        if key == "c" and self._has_counts_below():
            key = "exploration"
        if key in ("root", "player", "first", "turn") and choice in ("max", "min"):
            key = "root"
        elif key not in setting_keys() or form_at(self._text, start) == "python":
            return False
        elif key != "depth" and (option := options()[key]).parse:
            try:
                option.read(choice)
            except TutorError:  # it may be a node of that name
                return False
        elif not re.fullmatch(r"[\w-]+", choice):
            return False
        if key in self.options:
            raise SourceError(f"{key} is given twice.", start)
        self.options[key] = int(choice) if choice.isdecimal() else choice
        try:
            Settings().with_changes(
                **{key: each for key, each in self.options.items() if key != "root"}
            )
        except TutorError as error:
            raise SourceError(str(error), start) from None
        self._source.start += found.end()
        return True

    def _take_first_player(self) -> bool:
        """Obey a line such as `MIN moves first`."""
        source = self._source
        line, line_break, _ = self._text[source.start : source.start + 80].partition("\n")
        is_about_min = bool(line_break) and "min" in line.lower()
        if not (is_about_min and says_min_is_first(line, is_above_the_tree=True)):
            return False
        if form_at(self._text, source.start) in ("outline", "adjacency"):
            return False  # `Root: MIN` is the root itself
        source.first_player = MIN
        source.start += len(line)
        return True

    def _has_counts_below(self) -> bool:
        lines = re.compile(r"\n\s*").finditer(self._text, self._source.start)
        starts = (line.end() for line in islice(lines, _MOST_TITLE_LINES))
        return any(form_at(self._text, start) == "counted" for start in starts)

    def _take_title(self) -> bool:
        source = self._source
        end = self._text.find("\n", source.start, source.start + 500)
        if end < 0 or len(self.titles) == _MOST_TITLE_LINES:
            return False
        title = Atom(self._text[source.start : end], source.start)
        self.titles.append(title)
        line = f"Line {source.line_at(end)}, {quoted(_tidied(title.text))},"
        source.note(f"{line} is read as a title, not as part of the tree.")
        source.start = end
        return True


def _tidied(title: str) -> str:
    return printable(title).strip(" ,;:\"'")[:200]
