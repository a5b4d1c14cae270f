"""The lines above the one at which a format begins. Each is a setting, or is noted as a title."""

import re
from itertools import islice
from typing import Any

from tutor.core import catalogue
from tutor.core.settings import Settings
from tutor.core.tree import MIN
from tutor.formats.checks.prose import says_min_is_first
from tutor.formats.checks.unsupported_formats import check_opening_is_supported
from tutor.formats.context import ReadingContext
from tutor.formats.detection import TextFormat, detect_format
from tutor.formats.literal import Atom, skip_blank_text
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import printable, quoted

_MAX_TITLE_LINES = 5
_SETTING = r"(\w+) *[:=] *([\w-]{1,20}|[\w=,./∞√() -]{1,60}?)[ ;]*(?=\n)"


class TextHeading:
    """Reads the settings and titles above a tree, into `options` and `titles`."""

    def __init__(self, context: ReadingContext) -> None:
        self.options: dict[str, Any] = {}
        self.titles: list[Atom] = []
        self._context = context
        self._text = context.text

    @property
    def first_title(self) -> str:
        return _tidy_title(self.titles[0].text) if self.titles else ""

    def read(self) -> TextFormat:
        """Move the context's start past the heading, and return the format that begins there."""
        context = self._context
        while True:
            context.start = skip_blank_text(self._text, context.start)
            if context.start == len(self._text):
                raise SourceError("There is no tree here: the text is empty.", None)
            check_opening_is_supported(self._text, context.start)
            if self._try_read_setting() or self._try_read_first_player():
                continue
            if text_format := detect_format(self._text, context.start):
                return text_format
            if not self._try_read_title():
                return TextFormat.ROW  # its reader's error says what a tree looks like

    def _try_read_setting(self) -> bool:
        """Read the next line if it is a setting such as `depth: 2`, and return whether it was."""
        start = self._context.start
        line = self._text[start : start + 200]
        setting = re.match(_SETTING, line) if line[0].isalpha() else None
        if not setting or skip_blank_text(self._text, start + setting.end()) == len(self._text):
            return False
        choice = setting[2].lower()
        key = self._option_key(setting[1].lower(), choice)
        if key is None:
            return False
        if key in self.options:
            raise SourceError(f"{key} is given twice.", start)
        self.options[key] = int(choice) if choice.isdecimal() else choice
        search_options = {name: value for name, value in self.options.items() if name != "root"}
        try:
            Settings().with_changes(**search_options)
        except TutorError as error:
            raise SourceError(str(error), start) from None
        self._context.start += setting.end()
        return True

    def _option_key(self, word: str, choice: str) -> str | None:
        """Return the option that the line `word: choice` sets, or None if it is no setting."""
        if word in ("root", "player", "first", "turn") and choice in ("max", "min"):
            return "root"
        key = "exploration" if word == "c" and self._is_above_mcts_outline() else word
        if key not in catalogue.setting_keys():
            return None
        if detect_format(self._text, self._context.start) is TextFormat.PYTHON:
            return None
        if key != "depth" and (option := catalogue.options()[key]).parse:
            try:
                option.read(choice)
            except TutorError:  # it may be a node of that name
                return None
            return key
        return key if re.fullmatch(r"[\w-]+", choice) else None

    def _try_read_first_player(self) -> bool:
        """Obey the next line if it is like `MIN moves first`, and return whether it was."""
        context = self._context
        line, line_break, _ = self._text[context.start : context.start + 80].partition("\n")
        is_about_min = bool(line_break) and "min" in line.lower()
        if not (is_about_min and says_min_is_first(line, is_above_the_tree=True)):
            return False
        if detect_format(self._text, context.start) in (TextFormat.OUTLINE, TextFormat.ADJACENCY):
            return False  # `Root: MIN` is the root itself
        context.first_player = MIN
        context.start += len(line)
        return True

    def _is_above_mcts_outline(self) -> bool:
        """Return whether an outline with wins and visits begins within the next few lines."""
        line_breaks = re.compile(r"\n\s*").finditer(self._text, self._context.start)
        return any(
            detect_format(self._text, line_break.end()) is TextFormat.MCTS_OUTLINE
            for line_break in islice(line_breaks, _MAX_TITLE_LINES)
        )

    def _try_read_title(self) -> bool:
        """Read the next line as a title, with a note, and return True.

        Return False if it is the last line, is too long, or would be one title too many.
        """
        context = self._context
        end = self._text.find("\n", context.start, context.start + 500)
        if end < 0 or len(self.titles) == _MAX_TITLE_LINES:
            return False
        title = Atom(self._text[context.start : end], context.start)
        self.titles.append(title)
        line = f"Line {context.line_number_at(end)}, {quoted(_tidy_title(title.text))},"
        context.add_note(f"{line} is read as a title, not as part of the tree.")
        context.start = end
        return True


def _tidy_title(title: str) -> str:
    """Return a title without control characters or surrounding punctuation, and not too long."""
    return printable(title).strip(" ,;:\"'")[:200]
