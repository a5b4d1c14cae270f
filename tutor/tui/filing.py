"""Opening, pasting and saving trees without leaving the tutor."""

import os
import re
from collections.abc import Callable
from functools import partial
from itertools import islice

from tutor.drawing.canvas import Canvas, Ink
from tutor.formats.document import Document
from tutor.formats.sources import example, example_names, load, read_pasted
from tutor.session.autosave import SavedWork, saved_work
from tutor.session.workspace import Study
from tutor.system.errors import TutorError
from tutor.system.files import MAX_BYTES, tidy, user_path
from tutor.tui import chrome
from tutor.tui.dialogs import Choice, Confirm, Menu, Prompt
from tutor.tui.field import Field
from tutor.tui.page import Key, Page
from tutor.tui.shell import Shell

_MOST_RESUMABLE = 200


def _show(shell: Shell, study: Study, document: Document, is_saved: bool = True) -> None:
    study.open(document, "the opening of a tree", is_saved)
    shell.say(" ".join([*document.notes, document.about or "Press u to go back to the last tree."]))


def _resume(shell: Shell, study: Study, work: SavedWork) -> None:
    _show(shell, study, work.document(), is_saved=not work.is_edited)
    study.wanted_step = max(0, work.step - 1)


def open_menu(shell: Shell, study: Study) -> Menu:
    def open_file(path: str) -> None:
        if path == "-":
            raise TutorError("Standard input is the keyboard here. Press v to paste a tree.")
        _show(shell, study, load(path))

    def ask_for_file() -> None:
        shell.open(Prompt(shell, "Open file:", open_file))

    choices = [
        Choice("a file…", "Type its path.", ask_for_file),
        Choice("pasted text…", "Paste or type a tree.", lambda: shell.open(Pasting(shell, study))),
    ]
    if earlier := [
        Choice(f"step {work.step}", work.describe(), partial(_resume, shell, study, work))
        for work in islice(saved_work([]), _MOST_RESUMABLE)
    ]:
        menu = Menu(shell, "Earlier work", earlier)
        choices.append(Choice("earlier work…", earlier[0].about, lambda: shell.open(menu)))
    for name in example_names():
        document = example(name)
        choices.append(Choice(name, document.about, partial(_show, shell, study, document)))
    return Menu(shell, "Open", choices)


def ask_and_write(shell: Shell, verb: str, suggestion: str, write: Callable[[str], str]) -> None:
    """Ask for a path, and again before overwriting. `write` returns what to say afterwards."""

    def accept(path: str) -> None:
        if os.path.isfile(user_path(path)):
            question = f"{path} exists. Overwrite it?"
            shell.open(Confirm(shell, question, lambda: shell.say(write(path))))
        else:
            shell.say(write(path))

    shell.open(Prompt(shell, f"{verb} as:", accept, suggestion))


def file_stem(study: Study) -> str:
    return "-".join(re.findall(r"\w+", study.document.title.lower()))[:40] or "my-tree"


class Pasting(Page):
    """Collects lines of a tree. It works on terminals that do not mark pastes, too."""

    KEYS = (
        Key("enter", "new_line", "a new line", "new line"),
        Key("ctrl+d", "accept", "read the tree", "read the tree"),
        Key("escape ctrl+g", "close", "cancel", "cancel"),
    )
    uses_status_row = True

    def __init__(self, shell: Shell, study: Study) -> None:
        super().__init__(shell)
        self._study = study
        self._lines, self._row = [Field()], 0

    def paste(self, text: str) -> None:
        if len(text) > MAX_BYTES:
            raise TutorError(f"The text is larger than {MAX_BYTES >> 20} MB, which is the limit.")
        was_empty = not any(line.text for line in self._lines)
        first, *rest = tidy(text).expandtabs(4).split("\n")
        self._lines[self._row].insert(first)
        self._lines[self._row + 1 : self._row + 1] = map(Field, rest)
        self._row += len(rest)
        if was_empty:
            self.do_accept()

    def unbound(self, key: str) -> None:
        line = self._lines[self._row]
        if key in ("up", "down"):
            self._row = max(0, min(self._row + (1 if key == "down" else -1), len(self._lines) - 1))
        elif key == "backspace" and line.cursor == 0 and self._row:
            self._row -= 1
            above = self._lines[self._row]
            above.cursor, above.text = len(above.text), above.text + line.text
            self._lines.remove(line)
        elif key == "tab":
            line.insert("    ")
        else:
            line.press(key)

    def do_new_line(self) -> None:
        line = self._lines[self._row]
        below = Field(line.text[line.cursor :])
        line.text, below.cursor = line.text[: line.cursor], 0
        self._row += 1
        self._lines.insert(self._row, below)

    def do_accept(self) -> None:
        text = "\n".join(line.text for line in self._lines)
        if text.strip():
            _show(self.shell, self._study, read_pasted(text), is_saved=False)
        self.do_close()

    def draw(self, canvas: Canvas) -> None:
        chrome.header(canvas, "Paste or type a tree, then press Ctrl+D", "", [])
        chrome.rule(canvas, 1)
        rows = canvas.height - 9  # the rest is for a message
        top = max(0, self._row + 1 - rows)
        for y, row in enumerate(range(top, min(top + rows, len(self._lines))), 2):
            if row == self._row:
                self._lines[row].draw(canvas, y, f"{row + 1:3}")
            else:
                x = canvas.put(1, y, f"{row + 1:3} ", Ink.FAINT)
                canvas.put(x, y, canvas.fit(self._lines[row].text[:500], canvas.width - x))
        hint = "For example: [[3, 5], [2, 9]], or 3 5 2 9, or 3 5 2 --branching 3"
        canvas.put(1, canvas.height - 2, canvas.fit(hint, canvas.width - 2), Ink.FAINT)
