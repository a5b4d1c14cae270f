"""A Textual app that answers input strictly in turn, and sends only the cells that changed.

Stock Textual hands keys to whichever screen is up when they arrive, so keys typed ahead are lost
while a dialog mounts. Here each key waits until all that the last one set going has come to rest.
"""

import asyncio
import gc
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.binding import Binding, BindingsMap
from textual.errors import NoWidget
from textual.filter import LineFilter, NoColor
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget

from tutor.system.jobs import Job, hold_jobs, release_jobs
from tutor.tui.terminal.cell_diff import CellDiff, CellGrid
from tutor.tui.terminal.driver import make_driver_class, to_event
from tutor.tui.terminal.filters import SafeTextFilter
from tutor.tui.terminal.input_parser import MouseReport

ScreenResult = TypeVar("ScreenResult")

_LONGEST_UNPAINTED = 0.1  # seconds, in a long burst of keys
_QUIT_DELAY = 0.3  # seconds, in which to answer the keys that came before Ctrl+C
# These two limits end the wait if something never comes to rest.
_MOST_LOOP_TURNS = 2_000
_MOST_LAYOUTS = 20


class TerminalScreen(Screen[ScreenResult], inherit_bindings=False):
    """A screen that is brought up to date and painted once for each input.

    Textual would paint a dialog again as each of its parts mounts.
    """

    _is_paint_deferred = False

    @property
    def background_job(self) -> Job[Any] | None:
        """The work that goes on while keys are answered and changes what is shown, if any."""
        return None

    @property
    def is_waiting(self) -> bool:
        """Whether the screen will change without any input, and so has to be polled."""
        job = self.background_job
        return job is not None and job.is_running

    @property
    def holds_input(self) -> bool:
        """Whether the next input must wait until this screen has finished something."""
        return False

    @property
    def bottom_panel(self) -> Widget | None:
        """The bordered widget at the screen's foot, whose bottom border carries any notice."""
        return None

    def update_view(self) -> None:
        """Bring the widgets up to date. The app calls this after anything has happened."""

    def on_resize(self) -> None:
        self._update_all_screens()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if isinstance(self.app, TerminalApp) and not self.app.has_painted:
            event.refresh_styles = False  # they have only just been applied
        self._update_all_screens()

    def _update_all_screens(self) -> None:
        if isinstance(self.app, TerminalApp):
            self.app.update_screens()

    def set_bindings(self, bindings: Iterable[Binding]) -> None:
        """Replace this screen's key bindings.

        Textual's public bindings belong to a class, but ours depend on the terminal too.
        """
        self._bindings = BindingsMap(bindings)

    def _compositor_refresh(self) -> None:
        """Paint the screen; or, while input is being answered, leave that for later."""
        app = self.app
        if self is not app.screen:
            self._repaint_through_top_screen()
        elif isinstance(app, TerminalApp) and app.is_answering:
            self._is_paint_deferred = True
            self._dirty_widgets.clear()
        else:
            super()._compositor_refresh()

    def _repaint_through_top_screen(self) -> None:
        """Have the top screen painted again, once, if this one has changed and shows through it.

        Textual would ask for it again after each paint, and so keep the layout loop from ending.
        """
        top_screen = self.app.screen
        if self._compositor._dirty_regions and _is_see_through(top_screen):
            top_screen.refresh()
        self._compositor._dirty_regions.clear()
        self._dirty_widgets.clear()

    def paint_if_deferred(self) -> None:
        """Do the painting that was put off while input was being answered."""
        if self._is_paint_deferred:
            self._is_paint_deferred = False
            super()._compositor_refresh()


class TerminalApp(App[None], inherit_bindings=False):
    """Queues the input, and sends one frame for each input or burst, as a diff of cells."""

    ALLOW_SELECT = False

    def __init__(self, is_ascii: bool, has_colour: bool) -> None:
        self.on_hang_up: Callable[[], None] = self.exit
        super().__init__(
            driver_class=make_driver_class(self._queue_input, lambda: self.on_hang_up())
        )
        self.animation_level = "none"
        # The tutor has no tooltips or toasts, so no screen need mount the widgets for them.
        self._disable_tooltips = True
        self._disable_notifications = True
        self.is_answering = True  # whether a frame is being prepared; none is sent half done
        self._extra_filters: list[LineFilter] = [SafeTextFilter(is_ascii)]
        self._colours: ColorSystem | None = None
        if has_colour:
            self._colours = COLOR_SYSTEMS.get(self.console.color_system or "")
        else:
            self._extra_filters.append(NoColor())
        self._diff: CellDiff | None = None
        if not os.environ.get("MINIMAX_TUTOR_STOCK"):
            # The terminals that are as old as a VT100 get only ASCII.
            self._diff = CellDiff(self._colours, is_vt100=is_ascii)
        self._inputs: deque[events.Event] = deque()
        self._has_input = asyncio.Event()
        self._is_idle = asyncio.Event()
        self._direct_paints: dict[Widget, Callable[[], CellGrid]] = {}
        self._last_paint_time = 0.0
        self.input_time = 0.0  # when the input that is being answered came, however long it waited

    # Hooks for a subclass

    def before_input(self, event: events.Event) -> None:
        """Prepare for a key, click or paste that is about to be answered."""

    def update_screens(self) -> None:
        """Bring every screen in sight up to date."""

    def is_busy(self, has_waiting_input: bool) -> bool:
        """Return whether the next input must wait for some work to end."""
        return False

    def has_overlay(self) -> bool:
        """Return whether anything lies over the widgets of the top screen."""
        return True

    def try_to_interrupt(self, key: str) -> bool:
        """Stop the work that input is waiting for, if this key asks to. Return whether it did."""
        return False

    # Input

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda app: self.redraw())
        self.run_worker(self._answer_inputs(), group="input")

    async def on_event(self, event: events.Event) -> None:
        """Queue the user's input, and handle any other event at once."""
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._queue_input(event)
        else:
            await super().on_event(event)

    def _queue_input(self, event: events.Event) -> None:
        """Add some input to the queue, unless it is a key that interrupts the present work."""
        if isinstance(event, events.Key) and self.try_to_interrupt(event.key):
            self._inputs.clear()  # they were meant for the work's result
            release_jobs()
        else:
            if isinstance(event, events.Key) and event.key == "ctrl+c":
                self.set_timer(_QUIT_DELAY, self.exit)
            self._inputs.append(event)
            self._is_idle.clear()
            self._has_input.set()

    def update_in_turn(self) -> None:
        """Bring the screens up to date after any waiting input, in one frame, as a key would."""
        if not any(isinstance(event, events.Idle) for event in self._inputs):
            self._queue_input(events.Idle())

    def click_next(self, at: Offset) -> None:
        """Answer a click at this cell before any other input, as when a dialog hands one on."""
        for is_release in (True, False):
            event = to_event(MouseReport(0, at.x, at.y, is_release))
            assert event is not None
            event.set_sender(self)
            event.time = self.input_time
            self._inputs.appendleft(event)
        self._is_idle.clear()
        self._has_input.set()

    async def idle(self) -> None:
        """Wait until all input so far has been answered."""
        while self.message_queue_size:
            await asyncio.sleep(0)
        await asyncio.sleep(0)
        await self._is_idle.wait()

    async def _answer_inputs(self) -> None:
        """Answer each queued input in turn, and send a frame when none is left, until the exit."""
        while not self.screen.is_mounted:
            await asyncio.sleep(0)
        while not self._exit:
            await self._finish_answering()
            if not self._inputs:
                self._send_frame()
                self.is_answering = False
                release_jobs()
                self._is_idle.set()
                self._has_input.clear()
                await self._has_input.wait()
                self._last_paint_time = time.monotonic()  # the screen was up to date until now
            if self._inputs and not self._exit:
                hold_jobs()
                self.is_answering = True
                event = self._inputs.popleft()
                if not isinstance(event, events.Idle):
                    self.input_time = event.time
                    self.before_input(event)
                    await super().on_event(event)
        self._is_idle.set()

    async def _finish_answering(self) -> None:
        """Wait for all that the last input set going, and then update and lay out the screens."""
        await _come_to_rest()
        while self.is_busy(has_waiting_input=bool(self._inputs)) and not self._exit:
            release_jobs()
            if self._is_frame_overdue():
                self._send_frame()
            await asyncio.sleep(0.01)
            await _come_to_rest()
        if self._exit:
            return
        self.update_screens()
        await self._lay_out_screens()
        if self._inputs and self._is_frame_overdue():
            self._send_frame()

    async def _lay_out_screens(self) -> None:
        """Do the screens' pending layouts now, and not at Textual's next tick."""
        for _ in range(_MOST_LAYOUTS):
            self._refresh_covered_widgets()
            await _come_to_rest()
            if self._exit:
                return
            pending = list(filter(_has_pending_update, [*self._background_screens, self.screen]))
            if not pending:
                return
            for screen in pending:
                screen._on_timer_update()

    def _is_frame_overdue(self) -> bool:
        return time.monotonic() > self._last_paint_time + _LONGEST_UNPAINTED

    # Output

    @property
    def has_painted(self) -> bool:
        """Whether the first frame has been sent."""
        return self._last_paint_time > 0

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._extra_filters]

    def refresh_css(self, animate: bool = True) -> None:
        """Apply the styles again, except before the first frame.

        Choosing the first theme would otherwise have every style parsed twice.
        """
        if self.has_painted:
            super().refresh_css(animate)

    def delay_update(self, delay: float = 0.05) -> None:
        """Do nothing. Textual delays to hide a half-drawn screen, and we never send one."""

    def repaint(self, widget: Widget, get_cells: Callable[[], CellGrid]) -> None:
        """Repaint a widget that draws all its own cells, which `get_cells` returns.

        While input is being answered and nothing lies over the widget, its cells go straight to
        the diff. Textual's compositor would add a third to the time of a step.
        """
        if self._diff and self.is_answering and not self.is_headless:
            self._direct_paints[widget] = get_cells
        else:
            widget.refresh()

    def _refresh_covered_widgets(self) -> None:
        """Cancel the direct paint of each widget that is not right on top.

        The compositor paints it instead, unless an opaque screen hides it.
        """
        if not self._direct_paints or not self.screen_stack:
            return
        top_screen = self.screen
        has_overlay = self.has_overlay()
        for widget in list(self._direct_paints):
            if not widget.is_attached:
                del self._direct_paints[widget]
            elif widget.screen is not top_screen:
                del self._direct_paints[widget]
                if _is_see_through(top_screen):
                    widget.refresh()
            elif has_overlay or widget.children:
                del self._direct_paints[widget]
                widget.refresh()

    def redraw(self) -> None:
        """Send the whole screen again, in case something else has written on the terminal."""
        if self._diff:
            self._diff.invalidate()
        self.screen.refresh()

    def _display(self, screen: Screen[Any], renderable: Any) -> None:
        """Take the compositor's output into the diff, where Textual would send it whole."""
        diff = self._diff
        if diff is None or self.is_headless:
            super()._display(screen, renderable)
        elif isinstance(renderable, LayoutUpdate | ChopsUpdate):
            if self._colours:
                # A stock widget may ask for a shade that the terminal's own 16 colours lack.
                diff.colours = ColorSystem.STANDARD if self.native_ansi_color else self._colours
            diff.resize(*screen.outer_size)
            _put_update(diff, renderable)
            if not self.is_answering:
                self._send_changes()

    def _send_frame(self) -> None:
        """Paint all that is waiting to be painted, and send the changes to the terminal."""
        self._last_paint_time = time.monotonic()
        if self.screen_stack and isinstance(self.screen, TerminalScreen):
            self.screen.paint_if_deferred()
        self._refresh_covered_widgets()
        direct_paints = self._direct_paints
        self._direct_paints = {}
        for widget, get_cells in direct_paints.items():
            if not self._paint_directly(widget, get_cells):
                widget.refresh()
        self._send_changes()
        gc.enable()  # it was off for the start, which makes many objects and no garbage

    def _paint_directly(self, widget: Widget, get_cells: Callable[[], CellGrid]) -> bool:
        """Put a widget's cells in the diff, if all of it is in sight. Return whether it was."""
        if self._diff is None:
            return False
        try:
            geometry = self.screen.find_widget(widget)
        except NoWidget:  # it is hidden
            return False
        if not geometry.clip.contains_region(geometry.region):
            return False
        self._diff.put_grid(geometry.region.x, geometry.region.y, get_cells())
        return True

    def _send_changes(self) -> None:
        if self._driver is None or self._diff is None or self.is_headless or not self.is_running:
            return
        if changes := self._diff.take_changes():
            self._driver.write(changes)
            self._driver.flush()


def _is_see_through(screen: Screen[Any]) -> bool:
    return screen.styles.background.a < 1


def _has_pending_update(screen: Screen[Any]) -> bool:
    """Return whether a screen is waiting for Textual's next tick to lay out, paint or call back."""
    needs_layout = screen._layout_required or screen._scroll_required
    needs_paint = screen._repaint_required or screen._dirty_widgets
    return bool(needs_layout or needs_paint or screen._callbacks)


def _put_update(diff: CellDiff, update: LayoutUpdate | ChopsUpdate) -> None:
    """Lay a whole or partial update from Textual's compositor on the diff's wanted screen."""
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            x = update.region.x
            for strip in line:
                diff.put_strip(x, y, strip)
                x += strip.cell_length
        return
    for y, start, stop in update.spans:
        for end, (x, chop) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            if chop is not None and x < stop and end > start:
                diff.put_strip(x, y, chop if end <= stop else chop.crop(0, stop - x))


async def _come_to_rest() -> None:
    """Let every task run until all are waiting for the clock or for the outside world."""
    loop = asyncio.get_running_loop()
    for _ in range(_MOST_LOOP_TURNS):
        await asyncio.sleep(0)
        if not loop._ready:  # type: ignore[attr-defined]
            return
