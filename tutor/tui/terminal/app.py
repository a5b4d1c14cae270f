"""A Textual app that takes input strictly in turn, and sends only the cells that changed.

Stock Textual hands keys to whichever screen is up when they arrive, so keys typed ahead are lost
while a dialog mounts. Here each waits until all that the last one set going has come to rest.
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
from textual.filter import LineFilter, NoColor
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from tutor.system.jobs import hold_jobs, release_jobs
from tutor.tui.terminal.cell_diff import CellDiff
from tutor.tui.terminal.driver import driver_class
from tutor.tui.terminal.filters import SafeText

Result = TypeVar("Result")

_LONGEST_UNPAINTED = 0.1  # seconds, in a long burst
_GRACE = 0.3  # for keys that came before Ctrl+C
_MOST_TURNS = 2_000  # of the event loop, in case something never comes to rest


class PatientScreen(Screen[Result], inherit_bindings=False):
    """It is painted once for each answer. Textual would paint a dialog after every part mounts."""

    _owes_paint = False

    def _compositor_refresh(self) -> None:
        app = self.app
        if isinstance(app, TerminalApp) and app.is_answering and self is app.screen:
            self._owes_paint = True
            self._dirty_widgets.clear()
        else:
            super()._compositor_refresh()

    def paint(self) -> None:
        if self._owes_paint:
            self._owes_paint = False
            super()._compositor_refresh()


class TerminalApp(App[None], inherit_bindings=False):
    ALLOW_SELECT = False

    def __init__(self, is_ascii: bool, has_colour: bool) -> None:
        self.on_hang_up: Callable[[], None] = self.exit
        super().__init__(driver_class=driver_class(lambda: self.on_hang_up()))
        self.animation_level = "none"
        self._own_filters = [SafeText(is_ascii), *([] if has_colour else [NoColor()])]
        self._colours = COLOR_SYSTEMS.get(self.console.color_system or "") if has_colour else None
        self._diff = None if os.environ.get("MINIMAX_TUTOR_STOCK") else CellDiff(self._colours)
        self._inputs: deque[events.Event] = deque()
        self._has_input, self._is_idle = asyncio.Event(), asyncio.Event()
        self._to_repaint: dict[Widget, None] = {}
        self.is_answering, self._painted = True, 0.0

    # For the tutor's own app to fill in.

    def before_input(self, event: events.Event) -> None:
        pass

    def update_views(self) -> None:
        pass

    def is_busy(self, is_burst: bool) -> bool:
        """Whether input must wait. `is_burst`: some is waiting already."""
        return False

    def has_overlay(self) -> bool:
        """Whether anything lies over the widgets of the top screen."""
        return True

    def interrupts(self, key: str) -> bool:
        """Whether this key, which has just come, stops what input is waiting for."""
        return False

    # Input

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda app: self.redraw())
        self.run_worker(self._take_turns(), group="input")

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.Key) and self.interrupts(event.key):
            self._inputs.clear()  # they were meant for the result
            release_jobs()
        else:
            if isinstance(event, events.Key) and event.key == "ctrl+c":
                self.set_timer(_GRACE, self.exit)
            self._inputs.append(event)
            self._is_idle.clear()
            self._has_input.set()

    async def idle(self) -> None:
        """Wait until all input so far has been answered."""
        while self.message_queue_size:
            await asyncio.sleep(0)
        await asyncio.sleep(0)
        await self._is_idle.wait()

    async def _take_turns(self) -> None:
        while not self.screen.is_mounted:
            await asyncio.sleep(0)
        while not self._exit:
            await self._finish_answering()
            if not self._inputs:
                self._send()
                self.is_answering = False
                release_jobs()
                self._is_idle.set()
                self._has_input.clear()
                await self._has_input.wait()
                self._painted = time.monotonic()  # the screen was up to date until now
            if self._inputs and not self._exit:
                hold_jobs()
                self.is_answering, event = True, self._inputs.popleft()
                self.before_input(event)
                await super().on_event(event)
        self._is_idle.set()

    async def _finish_answering(self) -> None:
        await _come_to_rest()
        while self.is_busy(bool(self._inputs)) and not self._exit:
            release_jobs()
            if time.monotonic() > self._painted + _LONGEST_UNPAINTED:
                self._send()
            await asyncio.sleep(0.01)
            await _come_to_rest()
        if self._exit:
            return
        self.update_views()
        for _ in range(20):
            await _come_to_rest()
            if self._exit or not (due := list(filter(_is_due, self._visible_screens()))):
                break
            for screen in due:
                screen._on_timer_update()  # now, and not at Textual's next tick
        if time.monotonic() > self._painted + _LONGEST_UNPAINTED and self._inputs:
            self._send()

    def _visible_screens(self) -> list[Screen[Any]]:
        return [*self._background_screens, self.screen]

    # Output

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def refresh_css(self, animate: bool = True) -> None:
        """Choosing the first theme would have every style parsed twice before the first frame."""
        if self._painted:
            super().refresh_css(animate)

    def delay_update(self, delay: float = 0.05) -> None:
        """There is no half-drawn screen to hide: nothing is sent until an answer is whole."""

    def repaint(self, widget: Widget) -> None:
        """For a widget that draws all its own cells. While a key is being answered, and nothing
        lies over the widget, its rows skip the compositor: that is a quarter of a step's time."""
        if self._diff and self.is_answering and not self.is_headless and self._is_bare(widget):
            self._to_repaint[widget] = None
        else:
            widget.refresh()

    def _is_bare(self, widget: Widget) -> bool:
        return widget.parent is self.screen and not (widget.children or self.has_overlay())

    def redraw(self) -> None:
        if self._diff:
            self._diff.forget()
        self.screen.refresh()

    def _display(self, screen: Screen[Any], renderable: Any) -> None:
        diff = self._diff
        if diff is None or self.is_headless:
            super()._display(screen, renderable)
        elif isinstance(renderable, LayoutUpdate | ChopsUpdate):
            # A stock widget may ask for a shade that the terminal's own 16 colours lack.
            diff.colours = self._colours and (
                ColorSystem.STANDARD if self.native_ansi_color else self._colours
            )
            diff.resize(*screen.outer_size)
            _put(diff, renderable)
            if not self.is_answering:
                self._write()

    def _send(self) -> None:
        self._painted = time.monotonic()
        gc.enable()  # it was off for the start, which makes many objects and no garbage
        if self.screen_stack and isinstance(self.screen, PatientScreen):
            self.screen.paint()
        widgets, self._to_repaint = self._to_repaint, {}
        for widget in widgets:
            if self._diff and self._is_bare(widget):
                x, top, width, height = widget.region
                for y, strip in enumerate(widget.render_lines(Region(0, 0, width, height)), top):
                    self._diff.put(x, y, strip)
            else:
                widget.refresh()
        self._write()

    def _write(self) -> None:
        is_live = self._driver and self.is_running and not self.is_headless
        if self._driver and is_live and self._diff and (text := self._diff.take()):
            self._driver.write(text)
            self._driver.flush()


def set_bindings(screen: Screen[Any], bindings: Iterable[Binding]) -> None:
    """Textual's public bindings belong to a class; these depend on the terminal too."""
    screen._bindings = BindingsMap(bindings)


def _is_due(screen: Screen[Any]) -> bool:
    layout = screen._layout_required or screen._scroll_required
    return bool(layout or screen._repaint_required or screen._dirty_widgets or screen._callbacks)


def _put(diff: CellDiff, update: LayoutUpdate | ChopsUpdate) -> None:
    if isinstance(update, LayoutUpdate):
        for y, line in enumerate(update.strips, update.region.y):
            x = update.region.x
            for strip in line:
                diff.put(x, y, strip)
                x += strip.cell_length
        return
    for y, start, stop in update.spans:
        for end, (x, chop) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            if chop is not None and x < stop and end > start:
                diff.put(x, y, chop if end <= stop else chop.crop(0, stop - x))


async def _come_to_rest() -> None:
    """Let every task run until all are waiting for the clock or for the outside world."""
    loop = asyncio.get_running_loop()
    for _ in range(_MOST_TURNS):
        await asyncio.sleep(0)
        if not loop._ready:  # type: ignore[attr-defined]
            return
