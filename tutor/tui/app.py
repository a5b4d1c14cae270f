"""The app: its five places, and all navigation between screens."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

from tutor.session.actions import filing
from tutor.session.actions.table import ANYWHERE
from tutor.system.jobs import release_jobs
from tutor.tui.host import HostApp
from tutor.tui.screens.base import BaseScreen
from tutor.tui.screens.explore import ExploreScreen
from tutor.tui.screens.places import activity_screen, first_screen
from tutor.tui.widgets.place_bar import PLACE_NAMES

if TYPE_CHECKING:
    from tutor.formats.document import Document
    from tutor.games.position import Position
    from tutor.session.actions.action import Action
    from tutor.session.match import Match
    from tutor.session.workspace import Workspace
    from tutor.tui.lab_navigator import LabNavigator
    from tutor.tui.start import Start


class TutorApp(HostApp, inherit_bindings=False):
    """The full-screen tutor. Each place is one of Textual's modes, with its stack of screens.

    `HostApp` describes the methods that navigate.
    """

    TITLE = "minimax-tutor"
    CSS_PATH = "tutor.tcss"
    ENABLE_COMMAND_PALETTE = False  # the table of actions opens ours
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(action.keys, f"perform({action.name!r})", action.help, show=False, priority=True)
        for action in ANYWHERE
    ]

    def __init__(self, start: Start, has_colour: bool = True) -> None:
        self.DEFAULT_MODE = start.place  # type: ignore[misc]
        super().__init__(start, has_colour)
        self._start = start
        self._lab_navigator: LabNavigator | None = None
        self._handlers: dict[str, Callable[[], None]] = {
            "exit": self.exit,
            "suspend": self._suspend_to_shell,
            "redraw": self.redraw,
        }
        for place in PLACE_NAMES:
            self.add_mode(place, partial(first_screen, place))

    def on_mount(self) -> None:
        """Listen to the autosaver, and show the activity and the welcome that we started with."""
        loop = asyncio.get_running_loop()

        def update_from_any_thread() -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self.call_later, self.update_screens)

        self.session.autosaver.on_news = update_from_any_thread
        screen = self.screen
        assert isinstance(screen, BaseScreen)
        if self.session.lab:
            from tutor.tui.lab_navigator import LabNavigator  # only a lab needs it

            self._lab_navigator = LabNavigator(self, self.session.lab)
            self._lab_navigator.catch_up()
        elif self._start.activity is not None:
            self.begin(self._start.place, self._start.activity)
        if self._start.welcome and (lines := self._start.welcome.lines(screen)):
            self.say("\n".join(lines))

    def update_screens(self) -> None:
        if self._lab_navigator and self.is_running:
            self._lab_navigator.catch_up()
        super().update_screens()

    def action_perform(self, name: str) -> None:
        """Perform one of the actions that work on every screen and in every dialog."""
        self._handlers[name]()

    def _suspend_to_shell(self) -> None:
        release_jobs()
        self.action_suspend_process()

    # Places

    @property
    def is_at_starting_place(self) -> bool:
        return self.current_mode == self._start.place

    def go_to(self, place: str) -> None:
        self.switch_mode(place)

    def go_to_start_of(self, place: str) -> None:
        self.switch_mode(place)
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def go_back(self) -> None:
        if self.is_at_starting_place:
            self.exit()
        else:
            self.go_to_start_of(self.current_mode)
            self.go_to(self._start.place)

    async def go_to_explore(self) -> ExploreScreen:
        """Go to Explore's first screen, and return it once it is mounted."""
        await self.switch_mode("explore")
        self.go_to_start_of("explore")
        assert isinstance(self.screen, ExploreScreen)
        return self.screen

    async def open_in_explore(self, document: Document, is_edited: bool, step: int) -> None:
        filing.open_document(await self.go_to_explore(), document, is_edited, step)

    async def perform_in_explore(self, action_name: str) -> None:
        screen = await self.go_to_explore()
        self.attempt(lambda: screen.perform(screen.find_action(action_name)))

    async def edit_in_explore(self, action: Action) -> None:
        """Go to Explore, open its editor, and perform an editing action at the selected node."""
        from tutor.tui.screens.editor import EditorScreen

        screen = await self.go_to_explore()
        screen.require_available(action)
        editor = EditorScreen(screen.workspace, screen.view.wants_folds)
        self.push_screen(editor)
        self.attempt(lambda: editor.perform(action))

    # Activities

    def begin(self, place: str, activity: object) -> None:
        self.go_to_start_of(place)
        self.push_screen(activity_screen(place, activity))

    def begin_lesson(self, name: str) -> None:
        from tutor.learning.lessons.loader import find_lesson
        from tutor.session.lesson import LessonProgress

        self.begin("learn", LessonProgress(find_lesson(name)))

    def new_match(self, game: str) -> Match:
        from tutor.session.match import new_match

        start_match = self._start.start_match or new_match
        return start_match(game)

    def offer_practice_on(self, document: Document) -> None:
        from tutor.learning.practice.levels import level_for
        from tutor.tui.screens.practice_list import PracticeListScreen

        level = level_for(None, document.settings, document.tree)
        self.go_to_start_of("practise")
        assert isinstance(self.screen, PracticeListScreen)
        self.screen.suggest(document, level)

    # Screens that open over the one on show

    def step_through(self, workspace: Workspace) -> None:
        self.push_screen(ExploreScreen(side_workspace=workspace))

    def open_editor(self, workspace: Workspace, wants_folds: bool | None, task: str) -> None:
        from tutor.tui.screens.editor import EditorScreen

        self.push_screen(EditorScreen(workspace, wants_folds, lesson_task=task))

    def open_set_up(self, position: Position, on_accept: Callable[[Position], None]) -> None:
        from tutor.tui.screens.set_up import SetUpScreen

        self.push_screen(SetUpScreen(position, on_accept))

    def open_palette(self) -> None:
        from tutor.tui.palette import CommandCatalogue, Palette

        assert isinstance(self.screen, BaseScreen)
        catalogue = CommandCatalogue(
            self.screen,
            go_to_explore=self.go_to_explore,
            edit_in_explore=self.edit_in_explore,
            perform_anywhere=self.action_perform,
        )
        self.push_screen(Palette(catalogue))
