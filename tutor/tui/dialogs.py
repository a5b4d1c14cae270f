"""Small pages that open over another: a question, a menu, a form and something to read."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tutor.drawing.canvas import Canvas, Ink, Target, width_of
from tutor.tui import chrome
from tutor.tui.field import Field
from tutor.tui.page import Key, Page
from tutor.tui.shell import Shell


class Prompt(Page):
    """Asks for a line. If `accept` refuses it, the line stays to be mended."""

    KEYS = (
        Key("enter", "accept", "accept the line; an empty one cancels", "OK (empty cancels)"),
        Key("ctrl+u", "erase", "erase the line", "erase"),
        Key("escape ctrl+g", "close", "cancel", "cancel"),
    )
    covers_screen = False
    uses_status_row = True

    def __init__(
        self, shell: Shell, question: str, accept: Callable[[str], None], text: str = ""
    ) -> None:
        super().__init__(shell)
        self._question, self._accept, self._field = question, accept, Field(text)

    def unbound(self, key: str) -> None:
        self._field.press(key)

    def paste(self, text: str) -> None:
        self._field.insert(text.strip())

    def do_erase(self) -> None:
        self._field.take()

    def do_accept(self) -> None:
        if text := self._field.text.strip():
            self._accept(text)
        self.do_close()

    def draw(self, canvas: Canvas) -> None:
        self._field.draw(canvas, canvas.height - 2, self._question)


class Confirm(Page):
    KEYS = (Key("y Y", "yes", "yes", "yes"), Key("n N q escape enter", "close", "no", "no"))
    covers_screen = False

    def __init__(self, shell: Shell, question: str, yes: Callable[[], None]) -> None:
        super().__init__(shell)
        self._question, self._yes = question, yes

    def do_yes(self) -> None:
        self.do_close()
        self._yes()

    def draw(self, canvas: Canvas) -> None:
        chrome.message(canvas, f"{self._question} (y/n)", Ink.STRONG, canvas.height - 2)


class Choice(NamedTuple):
    name: str
    about: str
    choose: Callable[[], None]


class _Rows(Page):
    """A dialog in which one row is the chosen one."""

    MOVES = (Key("up k", "up", "the row above", "move"), Key("down j tab", "down", "below", "move"))
    covers_screen = False

    def __init__(self, shell: Shell, title: str, count: int) -> None:
        super().__init__(shell)
        self.title, self.count, self.row = title, count, 0

    def do_up(self) -> None:
        self.row = (self.row - 1) % self.count

    def do_down(self) -> None:
        self.row = (self.row + 1) % self.count

    def draw_name(self, canvas: Canvas, x: int, y: int, row: int, name: str) -> None:
        if row == self.row:
            canvas.put(x, y, canvas.glyphs.pointer, Ink.KEY)
        canvas.put(x + 2, y, name, Ink.STRONG if row == self.row else Ink.PLAIN)


class Menu(_Rows):
    KEYS = (
        *_Rows.MOVES,
        Key("enter", "choose", "choose this row", "choose"),
        Key("q escape", "close", "close the menu", "close"),
    )

    def __init__(self, shell: Shell, title: str, choices: Sequence[Choice]) -> None:
        super().__init__(shell, title, len(choices))
        self._choices = choices

    def do_choose(self) -> None:
        self._choices[self.row].choose()
        self.do_close()

    def click(self, target: Target) -> None:
        if target.kind == "row":
            self.row = int(target.value)
            self.do_choose()
        else:
            super().click(target)

    def draw(self, canvas: Canvas) -> None:
        names = [canvas.fit(choice.name, 30) for choice in self._choices]
        indent = max(map(width_of, names)) + 4
        width = indent + max(len(choice.about) for choice in self._choices)
        is_tight = width + 4 > canvas.width  # then the chosen row's words get a line of their own
        box = chrome.dialog(canvas, self.title, max(width, 30), self.count + 2 * is_tight)
        edge = box.bottom
        if is_tight:
            canvas.put(box.x, edge - 1, canvas.fit(self._choices[self.row].about, box.width))
            box = box._replace(height=box.height - 2)
        first = self.row // box.height * box.height
        for y, row in enumerate(range(first, min(first + box.height, self.count)), box.y):
            self.draw_name(canvas, box.x, y, row, names[row])
            about = canvas.fit(self._choices[row].about, box.width - indent)
            canvas.put(box.x + indent, y, about, Ink.PLAIN if row == self.row else Ink.FAINT)
            canvas.targets.append(Target(y, range(box.x, box.right), "row", row))
        if self.count > box.height:
            canvas.put(box.right - 12, edge, f" {self.row + 1} of {self.count} ")


class Setting(NamedTuple):
    name: str
    options: Sequence[str]
    get: Callable[[], str]
    set: Callable[[str], None]
    about: str

    @staticmethod
    def kept_in(chosen: dict[str, str], name: str, options: Sequence[str], about: str) -> "Setting":
        """A setting that does nothing until its form is accepted."""
        return Setting(
            name, options, lambda: chosen[name], partial(chosen.__setitem__, name), about
        )


class Form(_Rows):
    """Rows of options. Each change takes effect at once, with the tree still in sight."""

    KEYS = (
        *_Rows.MOVES,
        Key("left h", "previous", "the option before", "change"),
        Key("right l space", "next", "the next option", "change"),
        Key("enter", "accept", "finish", "done"),
        Key("q escape", "close", "close the form", "close"),
    )

    def __init__(
        self,
        shell: Shell,
        title: str,
        settings: Sequence[Setting],
        accept: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(shell, title, len(settings))
        self._settings, self._accept, self._typed = settings, accept, ("", -1)

    def _turn(self, by: int) -> None:
        setting = self._settings[self.row]
        options, now = setting.options, setting.get()
        setting.set(options[(options.index(now) + by) % len(options) if now in options else 0])

    def do_previous(self) -> None:
        self._turn(-1)

    def do_next(self) -> None:
        self._turn(1)

    def unbound(self, key: str) -> None:
        """Digits type a number; a letter picks the option that starts with it."""
        setting = self._settings[self.row]
        longer = self._typed[0] + key if self._typed[1] == self.row else key
        starts = [option for option in setting.options if option.startswith(key)]
        if choice := longer if longer in setting.options else next(iter(starts), ""):
            self._typed = (choice if choice.isdigit() else "", self.row)
            setting.set(choice)

    def do_accept(self) -> None:
        self._accept()
        self.do_close()

    def click(self, target: Target) -> None:
        if target.kind == "option":
            row, _, option = str(target.value).partition(" ")
            self.row = int(row)
            self._settings[self.row].set(option)
        else:
            super().click(target)

    def draw(self, canvas: Canvas) -> None:
        height = self.count + 1
        box = chrome.dialog(canvas, self.title, 76, height, top=canvas.height - 4 - height)
        for row, setting in enumerate(self._settings):
            self.draw_name(canvas, box.x, box.y + row, row, setting.name)
            x, now = box.x + 15, setting.get()
            at = setting.options.index(now) if now in setting.options else 0
            most = box.width // 8
            for option in setting.options[at // most * most :][:most]:
                text = f"[{option}]" if option == now else f" {option} "
                ink = Ink.CURRENT if row == self.row else Ink.STRONG
                end = canvas.put(x, box.y + row, text, ink if option == now else Ink.FAINT)
                target = Target(box.y + row, range(x, end), "option", f"{row} {option}")
                canvas.targets.append(target)
                x = end + 1
        about = canvas.fit(self._settings[self.row].about, box.width)
        canvas.put(box.x, box.bottom - 1, about, Ink.FAINT)


Styled = list[tuple[str, Ink]]


class Reader(Page):
    """A page of text that scrolls. `lines` lays it out for a canvas."""

    KEYS = (
        Key("up k", "up", "up a line", "scroll"),
        Key("down j", "down", "down a line", "scroll"),
        Key("space pagedown", "page_down", "down a page", "page"),
        Key("pageup b", "page_up", "up a page"),
        Key("q ? i escape enter", "close", "close", "close"),
    )

    def __init__(self, shell: Shell, title: str, lines: Callable[[Canvas], list[Styled]]) -> None:
        super().__init__(shell)
        self._title, self._lines = title, lines
        self._top, self._rows, self._last_top = 0, 20, 1000

    def _move(self, by: int) -> None:
        self._top = max(0, min(self._top + by, self._last_top))

    def do_up(self) -> None:
        self._move(-1)

    def do_down(self) -> None:
        self._move(1)

    def do_page_up(self) -> None:
        self._move(-self._rows)

    def do_page_down(self) -> None:
        self._move(self._rows)

    def draw(self, canvas: Canvas) -> None:
        lines = self._lines(canvas)
        self._rows = canvas.height - 4
        self._last_top = max(0, len(lines) - self._rows)
        self._move(0)
        place = "more below ↓" if self._top < self._last_top else ""
        chrome.header(canvas, self._title, "", [place])
        chrome.rule(canvas, 1)
        for y, line in enumerate(lines[self._top : self._top + self._rows], 2):
            x = 1
            for text, ink in line:
                x = canvas.put(x, y, text, ink)
        chrome.rule(canvas, canvas.height - 2)
