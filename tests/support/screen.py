"""The tutor's pages, driven without a terminal."""

import re

from tutor.drawing.glyphs import UNICODE
from tutor.formats.sources import load
from tutor.session.workspace import Study
from tutor.tui.shell import Shell
from tutor.tui.workbench import Workbench


class Screen:
    def __init__(self, source="worked-example", glyphs=UNICODE, size=(80, 24), **options):
        self.shell, self.size, self.study = Shell(glyphs), size, None
        if source is not None:
            document = load(source) if isinstance(source, str) else source
            self.study = Study(document.overridden(options))
            self.shell.open(Workbench(self.shell, self.study))
            self.settle()

    def settle(self):
        if self.study:
            self.study.recording.wait()

    def press(self, keys):
        for key in keys.split():
            self.shell.press(key)
            self.settle()
        return self

    def type(self, text):
        return self.press(" ".join({" ": "space", "\n": "enter"}.get(key, key) for key in text))

    def click_on(self, text, row=None):
        y, line = next((y, s) for y, s in enumerate(self.lines) if text in s and row in (None, y))
        self.shell.click(line.index(text), y)
        return self

    @property
    def lines(self):
        return self.shell.draw(*self.size).lines()

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The screen as running text, without the column on the panel's right."""
        lines = self.lines
        rule = next((y for y, s in enumerate(lines) if re.match(r"─.*┬|-.*\+", s)), len(lines))
        for y in range(rule + 1, len(lines)):
            edge = re.search(r"┬|\+", lines[rule]).start()
            if lines[y][edge : edge + 1] in ("│", "|"):
                lines[y] = lines[y][:edge]
        return " ".join(" ".join(lines).split())
