"""Choosing a level and starting a new tree, for the screens of practice and of exams."""

from collections.abc import Callable

from tutor.learning.practice.levels import levels
from tutor.learning.practice.session import PracticeSession
from tutor.tui.dialogs.menu import MenuDialog
from tutor.tui.screens.base import BaseScreen
from tutor.tui.widgets.action_view import Handlers

SETTING_QUESTIONS = "Setting the questions"  # the label of that work, while it shows its progress


async def choose_level(screen: BaseScreen, current: str, is_exam: bool) -> str | None:
    """Show a menu of the levels, and return the one that is chosen, or None."""
    descriptions = {
        name: entry.level.exam_about if is_exam else entry.level.about
        for name, entry in levels().items()
    }
    return await screen.app.push_screen_wait(MenuDialog("Level", descriptions, current))


def next_tree_handlers(
    screen: BaseScreen, practice: PracticeSession, on_new_tree: Callable[[], None], is_exam: bool
) -> Handlers:
    """Return the handlers that start another tree, at the same level or at a chosen one."""

    async def start_tree(level: str) -> None:
        await screen.run_with_progress(SETTING_QUESTIONS, lambda: practice.start_next(level))
        on_new_tree()

    async def change_level() -> None:
        if level := await choose_level(screen, practice.level, is_exam):
            await start_tree(level)

    return {"again": lambda: start_tree(practice.level), "level": change_level}
