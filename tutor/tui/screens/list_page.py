"""A page that is a list of things to begin."""

from collections.abc import Iterable

from textual.widget import Widget

from tutor.render.terminal import chrome
from tutor.render.terminal.canvas import Canvas
from tutor.session.actions.table import LIST
from tutor.tui.screens.page import Page
from tutor.tui.widgets.row_list import Row, RowList


class ListPage(Page):
    SECTIONS = LIST
    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self.list = RowList()
        self._has_left = True  # a dialog over it does not count

    def rows(self) -> tuple[list[Row], int]:
        """The rows, and which of them to start on."""
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield self.list

    def draw_heading(self, canvas: Canvas) -> None:
        chrome.header(canvas, self.heading, "", [])

    def on_screen_resume(self) -> None:
        if self.is_active and self._has_left:
            self._has_left = False
            self.arrive()

    def on_screen_suspend(self) -> None:
        self._has_left |= not self.is_active and not (
            self in self.app.screen_stack and self.app.screen.is_modal
        )

    def arrive(self) -> None:
        self.list.fill(*self.rows())

    def tell(self, notices: list[str]) -> None:
        if notices:
            self.say(" ".join(notices))

    def do_previous_row(self, _: str) -> None:
        self.list.action_cursor_up()

    def do_next_row(self, _: str) -> None:
        self.list.action_cursor_down()

    async def do_page_up(self, _: str) -> None:
        await self.list.run_action("page_up")

    async def do_page_down(self, _: str) -> None:
        await self.list.run_action("page_down")

    def do_first_row(self, _: str) -> None:
        self.list.action_first()
        self.list.scroll_home(animate=False)

    def do_last_row(self, _: str) -> None:
        self.list.action_last()

    def do_choose(self, _: str) -> None:
        self.tutor.attempt(self.list.choose)
