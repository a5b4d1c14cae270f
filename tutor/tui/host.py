"""What screens and widgets may ask of the app that hosts them.

`app.py` imports the screens, so they know the app only as the `HostApp` that is defined here.
"""

from __future__ import annotations

import asyncio
from abc import abstractmethod
from collections.abc import Awaitable, Callable
from inspect import isawaitable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from textual import events
from textual.dom import DOMNode
from textual.geometry import Size
from textual.screen import Screen

from tutor.session.saved_work import read_preference, write_preference
from tutor.system.errors import TutorError
from tutor.system.jobs import PATIENCE, Job
from tutor.tui.terminal.app import TerminalApp, TerminalScreen
from tutor.tui.themes import TERMINAL_THEME, THEMES

if TYPE_CHECKING:
    from tutor.formats.document import Document
    from tutor.games.position import Position
    from tutor.session.match import Match
    from tutor.session.workspace import Workspace
    from tutor.tui.start import Start

T = TypeVar("T")

MaybeAwaitable = Awaitable[None] | None
Callback = Callable[[], Awaitable[object] | object]

MINIMUM_SIZE = Size(56, 16)

_CANCEL_KEYS = ("escape", "ctrl+g", "X")
_POLL_INTERVAL = 0.1  # seconds between looks at work in the background


class HostApp(TerminalApp, inherit_bindings=False):
    """The session, the notice, the theme and slow work; and the ways to reach other screens."""

    def __init__(self, start: Start, has_colour: bool) -> None:
        super().__init__(start.glyphs.is_ascii, has_colour)
        self.session = start.session
        self.glyphs = start.glyphs
        self.has_colour = has_colour
        self.notice = ""
        self.is_error = False  # whether the notice reports an error
        self.is_introducing = bool(start.welcome and start.welcome.is_first_run)  # until any input
        self.shows_greeting = True  # a live lab's, until any input
        self.last_key = ""  # empty after a click or a paste
        self._foreground_job: Job[Any] | None = None
        self._is_polling = False
        for theme in THEMES.values():
            self.register_theme(theme)
        last_theme = read_preference("theme") if has_colour else None
        self.theme = last_theme if last_theme in THEMES else TERMINAL_THEME.name
        self.stylesheet.set_variables(self.get_css_variables())

    # Navigation. A place is one of the five tabs, and has its own stack of screens.

    @property
    @abstractmethod
    def is_at_starting_place(self) -> bool:
        """Whether the place on show is the one where the app began."""

    @abstractmethod
    def go_to(self, place: str) -> None:
        """Show a place as it was left."""

    @abstractmethod
    def go_to_start_of(self, place: str) -> None:
        """Show a place's first screen, and close those that were open over it."""

    @abstractmethod
    def go_back(self) -> None:
        """Return to the place where the app began; from there, quit."""

    @abstractmethod
    def begin(self, place: str, activity: object) -> None:
        """Show a lesson, a round, a game or the like in its place, instead of any other."""

    @abstractmethod
    def begin_lesson(self, name: str) -> None:
        """Show the lesson that has this name."""

    @abstractmethod
    def new_match(self, game: str) -> Match:
        """Return a new match of a game, given by name or path, with the command line's options."""

    @abstractmethod
    def offer_practice_on(self, document: Document) -> None:
        """Show the list of practice levels, with this tree's level highlighted."""

    @abstractmethod
    def step_through(self, workspace: Workspace) -> None:
        """Open a screen over this one, to step through a search other than the session's own."""

    @abstractmethod
    def open_editor(self, workspace: Workspace, wants_folds: bool | None, task: str) -> None:
        """Open the tree editor over this screen. `task` is a lesson's task, to keep in sight."""

    @abstractmethod
    def open_set_up(self, position: Position, on_accept: Callable[[Position], None]) -> None:
        """Open the board editor over this screen. `on_accept` is given the new position."""

    @abstractmethod
    def open_palette(self) -> None:
        """Open the command palette over this screen."""

    @abstractmethod
    async def open_in_explore(self, document: Document, is_edited: bool, step: int) -> None:
        """Go to Explore, and open a document there at one of its steps."""

    @abstractmethod
    async def perform_in_explore(self, action_name: str) -> None:
        """Go to Explore, and perform one of its actions there."""

    # Messages and slow work

    def say(self, text: str, is_error: bool = False) -> None:
        """Show a notice until the next key."""
        self.notice = text
        self.is_error = is_error

    def add_notice(self, text: str) -> None:
        """Show a notice after any other that this key has caused."""
        self.say(f"{self.notice} {text}".strip())

    def attempt(self, callback: Callback) -> None:
        """Call a function, and show any TutorError that it raises as the notice.

        If it returns an awaitable, a worker awaits that in the same way.
        """

        async def finish(pending: Awaitable[object]) -> None:
            try:
                await pending
            except TutorError as error:
                self.say(str(error), is_error=True)
            self.update_screens()

        try:
            if isawaitable(result := callback()):
                self.run_worker(finish(result), group="actions")
        except TutorError as error:
            self.say(str(error), is_error=True)

    async def run_job(self, label: str, task: Callable[[], T]) -> T:
        """Run a slow task in a thread, and return its result. Keys wait until it has ended.

        If it takes long it shows its progress, and Esc then cancels it by raising TutorError.
        """
        job = Job(task, label).start()
        job.wait(0.02)
        self._foreground_job = job
        progress = ""
        try:
            while job.is_running and not job.is_cancelled:
                if job.seconds > PATIENCE and job.progress() != progress:
                    progress = job.progress()
                    self.say(f"{progress}  (Esc cancels)")
                    self.update_screens()
                await asyncio.sleep(_POLL_INTERVAL if progress else 0.01)
            if job.is_cancelled:
                raise TutorError(f"{label} was cancelled. Nothing has changed.")
        finally:
            self._foreground_job = None
            job.cancel()
        if progress:
            self.say("")
        return job.result()

    def choose_theme(self, name: str) -> None:
        """Switch to a theme, and remember it. Raise TutorError if colour is off."""
        if not self.has_colour:
            raise TutorError("Themes need colour, which is off in this terminal.")
        self.theme = name
        write_preference("theme", name)

    # TerminalApp's hooks

    def before_input(self, event: events.Event) -> None:
        """Note the key that is about to be answered, and clear the notice."""
        self.last_key = event.key if isinstance(event, events.Key) else ""
        if not isinstance(event, events.MouseUp | events.MouseMove):
            self.say("")
            self.is_introducing = False
            self.shows_greeting = False

    def is_busy(self, has_waiting_input: bool) -> bool:
        """Return whether the next input must wait for a job, or for the screen."""
        screen = self.screen
        if self._foreground_job is not None:
            return True
        if not isinstance(screen, TerminalScreen):
            return False
        if screen.holds_input:
            return True
        if not has_waiting_input:
            return False
        # A burst of keys waits for a short search, as a slow typist would have.
        job = screen.background_job
        return job is not None and job.is_running and job.seconds < PATIENCE

    def has_overlay(self) -> bool:
        """Return whether the notice, or the message that the window is too small, is on show."""
        return bool(self.notice) or is_too_small(self.screen)

    def try_to_interrupt(self, key: str) -> bool:
        """Cancel a job that shows its progress, if this key asks to. Return whether it did."""
        job = self._foreground_job
        if job and job.seconds > PATIENCE and key in _CANCEL_KEYS:
            job.cancel()
            return True
        return False

    def update_screens(self) -> None:
        """Bring every screen in sight up to date, and do so again soon if one is waiting."""
        if not self.is_running:
            return
        screens = [
            screen
            for screen in self.screen_stack
            if isinstance(screen, TerminalScreen) and screen.is_current
        ]
        # This is asked first too, so that the last picture of a job is a complete one.
        was_waiting = any(screen.is_waiting for screen in screens)
        for screen in screens:
            if screen.is_mounted:
                screen.update_view()
        needs_poll = was_waiting or any(screen.is_waiting for screen in screens)
        if needs_poll and not self._is_polling:
            self._is_polling = True
            self.set_timer(_POLL_INTERVAL, self._poll)

    def _poll(self) -> None:
        """Show how far the work in the background has come."""
        self._is_polling = False
        self.update_screens()


def host_of(node: DOMNode) -> HostApp:
    """Return the app that a screen or a widget is in."""
    return cast(HostApp, node.app)


def is_too_small(node: DOMNode) -> bool:
    """Return whether the window is too small to use, or the node's screen is laid out for one.

    Just after a resize, the screen is still laid out for the old size.
    """
    window = node.app.size
    own_screen = node if isinstance(node, Screen) else node.screen
    screen = own_screen.outer_size or window
    return (
        min(window.width, screen.width) < MINIMUM_SIZE.width
        or min(window.height, screen.height) < MINIMUM_SIZE.height
    )


def layout_size(node: DOMNode) -> Size:
    """Return the window's size, or the smallest usable one where the window is smaller still."""
    width, height = node.app.size
    return Size(max(width, MINIMUM_SIZE.width), max(height, MINIMUM_SIZE.height))
