"""The stack of pages, and the one way in which keys reach them.

Keys are handled one at a time and to the end, so a burst typed ahead on a slow link does
exactly what the same keys typed slowly would do.
"""

from collections.abc import Callable

from tutor.drawing.canvas import Box, Canvas, Ink
from tutor.drawing.glyphs import UNICODE, Glyphs
from tutor.system.errors import TutorError
from tutor.tui import chrome
from tutor.tui.page import Key, Page

SMALLEST = (56, 16)

# These work on every page. The app itself suspends and redraws.
GLOBAL_KEYS = (
    Key("ctrl+c", "quit", "quit"),
    Key("ctrl+z", "suspend", "suspend; fg resumes"),
    Key("ctrl+l", "redraw", "redraw the screen"),
)


class Shell:
    def __init__(self, glyphs: Glyphs = UNICODE) -> None:
        self.glyphs = glyphs
        self.pages: list[Page] = []
        self.message, self.message_ink = "", Ink.PLAIN
        self._size = (0, 0)

    @property
    def is_over(self) -> bool:
        return not self.pages

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def close(self, page: Page) -> None:
        if page in self.pages:
            self.pages.remove(page)

    def quit(self) -> None:
        self.pages.clear()

    def say(self, message: str, ink: Ink = Ink.PLAIN) -> None:
        """Show a message until the next key."""
        self.message, self.message_ink = message, ink

    def press(self, key: str) -> None:
        if key == "ctrl+c":
            self.quit()
        self._act(lambda page: page.press(key))

    def paste(self, text: str) -> None:
        self._act(lambda page: page.paste(text))

    def click(self, x: int, y: int) -> None:
        # Drawn anew, because keys in the same burst may have changed what is under the pointer.
        if target := self.draw(*self._size).target_at(x, y):
            self._act(lambda page: page.click(target))

    def scroll(self, direction: int) -> None:
        self._act(lambda page: page.scroll(direction))

    def wake_after(self) -> float | None:
        return self.pages[-1].wake_after() if self.pages else None

    def wake(self) -> None:
        self._act(lambda page: page.wake(), keep_message=True)

    def _act(self, action: Callable[[Page], None], keep_message: bool = False) -> None:
        if not keep_message:
            self.say("")
        try:
            if self.pages:
                action(self.pages[-1])
        except TutorError as error:
            self.say(str(error), Ink.ERROR)

    def draw(self, width: int, height: int) -> Canvas:
        canvas, self._size = Canvas(width, height, self.glyphs), (width, height)
        if width < SMALLEST[0] or height < SMALLEST[1]:
            self._draw_too_small(canvas)
        elif self.pages:
            first = max((n for n, page in enumerate(self.pages) if page.covers_screen), default=0)
            for page in self.pages[first:]:
                canvas.targets.clear()  # only the top page takes clicks
                page.draw(canvas)
            chrome.footer(canvas, self.pages[-1].keys())
            if self.message:
                is_typing = self.pages[-1].uses_status_row
                chrome.message(canvas, self.message, self.message_ink, height - 2 - is_typing)
        return canvas

    def _draw_too_small(self, canvas: Canvas) -> None:
        text = (
            f"This window is too small: {canvas.width}x{canvas.height}. "
            f"Make it at least {SMALLEST[0]}x{SMALLEST[1]}, or press Ctrl+C to quit."
        )
        lines = canvas.wrap(text, max(canvas.width - 2, 2))
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.centre(Box(0, 0, canvas.width, canvas.height), y, line)
