"""The lines above the one at which a format begins. Each is a setting, or is noted as a title."""

import re
from itertools import islice
from typing import Any

from tutor.core import catalogue
from tutor.core.options import LET
from tutor.core.settings import Settings
from tutor.core.tree import MIN
from tutor.formats.checks.prose import says_min_is_first
from tutor.formats.checks.unsupported_formats import check_opening_is_supported
from tutor.formats.context import ReadingContext
from tutor.formats.detection import TextFormat, detect_format
from tutor.formats.literal import Atom, skip_blank_text
from tutor.formats.lookahead import split_words
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import printable, quoted

_MAX_TITLE_LINES = 5
_SETTING = r"(\w+) *[:=] *([\w-]{1,20}|.{1,150}?)[ ;]*(?=\n)"
_LETTERS_SETTING = r"(?i)letters *: *(?P<letters>[\w, ]+)(?=\n\s*\S)"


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
            if self._try_read_letters() or self._try_read_setting():
                continue
            if self._try_read_first_player():
                continue
            if self._is_at_listed_letters():
                return TextFormat.ROW
            if text_format := detect_format(self._text, context.start):
                return text_format
            if not self._try_read_title():
                return TextFormat.ROW  # its reader's error says what a tree looks like

    def check_titles_hold_no_leaves(self) -> None:
        """Raise SourceError if a row has letters, and a title above it could be more of them."""
        letters = self._context.letters
        row = split_words(self._text[self._context.start : self._context.start + 2000])
        if not any(letters.is_possible(word) and not letters.is_certain(word) for word in row):
            return
        if "|" in self._text:  # the row's own error says more
            return
        for title in self.titles:
            words = split_words(title.text)
            if all(letters.is_possible(word) or Atom(word, 0).is_value for word in words):
                raise SourceError(
                    "This line could be a title or more leaves. Put all the leaves on one line, "
                    "or list their letters with --letters.",
                    title.offset,
                )

    def _is_at_listed_letters(self) -> bool:
        """Return whether the rest of the text is only numbers and letters that have been listed."""
        context = self._context
        if not context.letters.listed:
            return False
        words = re.findall(r"[^\s,;]+", self._text[context.start : context.start + 2000])
        return all(word in context.letters.listed or Atom(word, 0).is_value for word in words)

    def _try_read_letters(self) -> bool:
        """Read the next line if it is like `letters: A, B`, and return whether it was."""
        context = self._context
        if self._text[context.start] not in "Ll":
            return False
        setting = re.compile(_LETTERS_SETTING).match(self._text, context.start)
        if setting:
            context.letters.add_setting(Atom(setting["letters"], setting.start("letters")))
            context.start = setting.end()
        return bool(setting)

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
        if key == LET:  # A and a may be two unknowns
            choice = setting[2]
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
