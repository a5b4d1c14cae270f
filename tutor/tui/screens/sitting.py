"""What a round's screen and an exam's share: going on to another tree, or another level."""

from tutor.practice.levels import exam_levels, levels
from tutor.practice.sitting import Sitting
from tutor.tui.screens.page import FIXED_ROWS, Page
from tutor.tui.screens.tree_page import TreePage

SETTING_UP = "Setting the questions"


async def choose_level(page: Page, chosen: str, is_exam: bool) -> str | None:
    from tutor.tui.dialogs.menu import Menu

    offers = exam_levels() if is_exam else levels()
    choices = {name: each.exam if is_exam else each.about for name, each in offers.items()}
    return await page.app.push_screen_wait(Menu("Level", choices, chosen))


class SittingPage(TreePage):
    digits_are_typed = True
    fixed_rows = FIXED_ROWS - 1  # it has no timeline
    is_exam = False

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._sitting = sitting
        self.session.add_sitting(sitting)

    def begin_tree(self) -> None:
        self.say(self._sitting.take_notice())

    async def _start(self, level: str) -> None:
        await self.work(SETTING_UP, lambda: self._sitting.start_next(level))
        self.begin_tree()

    async def do_again(self, _: str) -> None:
        await self._start(self._sitting.level)

    async def do_level(self, _: str) -> None:
        if level := await choose_level(self, self._sitting.level, self.is_exam):
            await self._start(level)
