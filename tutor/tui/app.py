"""The app: its places, the notice, long work, and keeping every view up to date."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from importlib import import_module
from inspect import isawaitable
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.command import CommandPalette

from tutor.session.actions.table import ANYWHERE
from tutor.session.preferences import remember, remembered
from tutor.system.errors import TutorError
from tutor.system.jobs import PATIENCE, Job, release_jobs
from tutor.tui.host import View, is_too_small
from tutor.tui.start import Start
from tutor.tui.terminal.app import TerminalApp
from tutor.tui.themes import TERMINAL, THEMES

T = TypeVar("T")

PLACES = ("explore", "learn", "practise", "play", "library")
_CANCELLING = ("escape", "ctrl+g", "X")
_POLL = 0.1  # seconds between looks at work in the background


def _screens_of(place: str) -> Any:
    """Each place is imported on its first visit, to keep the start quick."""
    return import_module(f"tutor.tui.screens.{place}")


class TutorApp(TerminalApp, inherit_bindings=False):
    TITLE = "minimax-tutor"
    CSS_PATH = "tutor.tcss"
    ENABLE_COMMAND_PALETTE = False  # the table of actions opens it
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(each.keys, f"do_{each.name}", each.help, show=False, priority=True)
        for each in ANYWHERE
    ]

    def __init__(self, start: Start, has_colour: bool = True) -> None:
        self.DEFAULT_MODE = start.place  # type: ignore[misc]
        super().__init__(start.glyphs.is_ascii, has_colour)
        self.start, self.session, self.glyphs = start, start.session, start.glyphs
        self.has_colour = has_colour
        self.notice, self.is_error = "", False
        self.last_key = ""
        self._job: Job[Any] | None = None
        self._is_polling = False
        for place in PLACES:
            self.add_mode(place, partial(lambda place: _screens_of(place).FIRST_SCREEN(), place))
        for theme in THEMES.values():
            self.register_theme(theme)
        chosen = remembered("theme") if has_colour else None
        self.theme = chosen if chosen in THEMES else TERMINAL.name
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()

        def on_news() -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self.call_later, self.update_views)

        self.session.autosaver.on_news = on_news
        first = self.screen
        if self.start.activity is not None:
            self.begin(self.start.place, self.start.activity)
        if self.start.welcome and (lines := self.start.welcome.lines(first)):  # type: ignore[arg-type]
            self.say("\n".join(lines))

    # Places

    def go_to(self, place: str) -> None:
        """A place is as it was left."""
        self.switch_mode(place)

    def go_to_start_of(self, place: str) -> None:
        self.switch_mode(place)
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def begin(self, place: str, activity: object) -> None:
        """Put up a lesson, a round or a game, in place of any that was there."""
        self.go_to_start_of(place)
        self.push_screen(_screens_of(place).ACTIVITY_SCREEN(activity))

    @property
    def is_at_home(self) -> bool:
        return self.current_mode == self.start.place

    def leave(self) -> None:
        """Go back to the place where the app began; from there, quit."""
        if self.is_at_home:
            self.exit()
        else:
            self.go_to_start_of(self.current_mode)
            self.go_to(self.start.place)

    # MaybeAwaitable things

    def say(self, text: str, is_error: bool = False) -> None:
        """Show a message until the next key."""
        self.notice, self.is_error = text, is_error

    def attempt(self, deed: Callable[[], Awaitable[object] | object]) -> None:
        """Do something. If it has to wait, a worker carries it on. Bad input becomes the notice."""

        async def carry_on(rest: Awaitable[object]) -> None:
            try:
                await rest
            except TutorError as error:
                self.say(str(error), is_error=True)
            self.update_views()

        try:
            if isawaitable(rest := deed()):
                self.run_worker(carry_on(rest), group="actions")
        except TutorError as error:
            self.say(str(error), is_error=True)

    async def work(self, label: str, task: Callable[[], T]) -> T:
        """Keys wait for it, and act on its result. Once it shows its progress, Esc cancels it."""
        job = Job(task, label).start()
        job.wait(0.02)
        self._job, shown = job, ""
        try:
            while job.is_running and not job.is_cancelled:
                if job.seconds > PATIENCE and (progress := job.progress()) != shown:
                    shown = progress
                    self.say(f"{progress}  (Esc cancels)")
                    self.update_views()
                await asyncio.sleep(_POLL if shown else 0.01)
            if job.is_cancelled:
                raise TutorError(f"{label} was cancelled. Nothing has changed.")
        finally:
            self._job = None
            job.cancel()
        if shown:
            self.say("")
        return job.result()

    def choose_theme(self, name: str) -> None:
        if not self.has_colour:
            raise TutorError("Colour is off here, so there is only the terminal's own look.")
        self.theme = name
        remember("theme", name)

    def action_do_exit(self) -> None:
        self.exit()

    def action_do_suspend(self) -> None:
        release_jobs()
        self.action_suspend_process()

    def action_do_redraw(self) -> None:
        self.redraw()

    # Taking turns

    def before_input(self, event: events.Event) -> None:
        self.last_key = event.key if isinstance(event, events.Key) else ""
        if not isinstance(event, events.MouseUp | events.MouseMove):
            self.say("")

    def is_busy(self, is_burst: bool) -> bool:
        screen = self.screen
        if isinstance(screen, CommandPalette):
            return any(each.node is screen and not each.is_finished for each in self.workers)
        # In a burst, a search that is nearly done is waited for, as a slow typist would have.
        job = screen.background_job if is_burst and isinstance(screen, View) else None
        return self._job is not None or bool(job and job.is_running and job.seconds < PATIENCE)

    def has_overlay(self) -> bool:
        return bool(self.notice) or is_too_small(self)

    def interrupts(self, key: str) -> bool:
        if self._job and self._job.seconds > PATIENCE and key in _CANCELLING:
            self._job.cancel()
            return True
        return False

    def update_views(self) -> None:
        """Every screen in sight reads the session again."""
        if not self.is_running or not self.screen_stack:
            return
        views = [each for each in self.screen_stack if isinstance(each, View) and each.is_current]
        # Asked first, so that the last picture of a job is a complete one.
        is_waiting = any(view.is_waiting for view in views)
        for view in views:
            if view.is_mounted:
                view.update()
        if (is_waiting or any(view.is_waiting for view in views)) and not self._is_polling:
            self._is_polling = True
            self.set_timer(_POLL, self._poll)

    def _poll(self) -> None:
        self._is_polling = False
        self.update_views()
