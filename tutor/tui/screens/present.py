"""A lecture: the tree as large as it will go, and one box of words."""

from collections.abc import Iterable

from textual.widget import Widget

from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.render.terminal import boxes, chrome, panel
from tutor.render.terminal.canvas import Canvas, Style
from tutor.render.terminal.highlights import Highlights
from tutor.session.actions.table import TALK
from tutor.session.lecture import Lecture
from tutor.tui.screens.page import FIXED_ROWS, MaybeAwaitable
from tutor.tui.screens.stepping import SteppingPage, counters_of


class PresentScreen(SteppingPage):
    SECTIONS = TALK
    fixed_rows = FIXED_ROWS - 1  # the places are hidden
    liked_rows = range(6, 8)

    def __init__(self, talk: Lecture) -> None:
        super().__init__(talk.workspace)
        self.talk = talk
        self.say("\n".join(talk.notes))

    def body(self) -> Iterable[Widget]:
        yield from (*super().body(), self.timeline)

    def update(self) -> None:
        self.workspace = self.talk.workspace
        super().update()

    def frame_to_show(self) -> Frame:
        return self.talk.shown()[0]

    @property
    def marks(self) -> Highlights:
        return self.talk.shown()[1]

    def in_full(self) -> Explanation:
        return self.talk.words()

    def draw_heading(self, canvas: Canvas) -> None:
        talk, describe = self.talk, self.frame.settings.describe
        facts = [f"{talk.number + 1} of {len(talk.slides)}"] * (len(talk.slides) > 1)
        facts += ["predicting"] * talk.predicts + [self.step_count] * (not talk.slide.words)
        facts += counters_of(self.frame)
        chrome.header(canvas, talk.slide.title, describe(), facts, describe(is_brief=True))

    def draw_panel(self, canvas: Canvas) -> None:
        talk, frame, selected = self.talk, self.frame, self.workspace.cursor.selected
        if talk.question:
            title, window = [("Predict", Style.CURRENT)], None
        elif talk.slide.words:
            title, window = [], None
        elif frame.tree.is_lazy:  # its board is worth more than large words
            super().draw_panel(canvas)
            return
        else:
            title = panel.trail(canvas, frame, selected, canvas.width - 6)
            window = panel.window_of(frame, selected)
        box = boxes.titled(canvas, 0, canvas.width, canvas.height - 2, title)
        panel.draw_words(canvas, box, frame, self.in_full(), window)

    def click(self, node: int) -> MaybeAwaitable:
        return None if self.talk.question else super().click(node)

    def do_next(self, _: str) -> None:
        self.talk.forward()

    def do_back(self, _: str) -> None:
        self.talk.back()

    def do_next_slide(self, _: str) -> None:
        self.talk.turn_to(self.talk.number + 1)

    def do_previous_slide(self, _: str) -> None:
        self.talk.turn_to(max(self.talk.number - 1, 0))

    def do_predict(self, _: str) -> None:
        self.say(self.talk.switch_predicting())
