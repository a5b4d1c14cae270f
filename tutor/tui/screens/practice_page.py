"""What a round's screen and an exam's share: going on to another tree, or another level."""

from tutor.learning.practice.levels import levels
from tutor.learning.practice.session import PracticeSession
from tutor.tui.screens.page import FIXED_ROWS, Page
from tutor.tui.screens.tree_page import TreePage

SETTING_UP = "Setting the questions"


async def choose_level(page: Page, chosen: str, is_exam: bool) -> str | None:
    from tutor.tui.dialogs.menu import Menu

    choices = {
        name: each.level.exam_about if is_exam else each.level.about
        for name, each in levels().items()
    }
    return await page.app.push_screen_wait(Menu("Level", choices, chosen))


class PracticePage(TreePage):
    digits_are_typed = True
    fixed_rows = FIXED_ROWS - 1  # it has no timeline
    is_exam = False

    def __init__(self, practice: PracticeSession) -> None:
        super().__init__()
        self._practice = practice
        self.session.add_practice(practice)

    def begin_tree(self) -> None:
        self.say(self._practice.take_notice())

    async def _start(self, level: str) -> None:
        await self.work(SETTING_UP, lambda: self._practice.start_next(level))
        self.begin_tree()

    async def do_again(self, _: str) -> None:
        await self._start(self._practice.level)

    async def do_level(self, _: str) -> None:
        if level := await choose_level(self, self._practice.level, self.is_exam):
            await self._start(level)
