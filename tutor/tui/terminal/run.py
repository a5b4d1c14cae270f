"""Runs the app on a real terminal, and always leaves that terminal as it was found."""

import gc
import io
import os
import re
import select
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import ModuleType

from tutor.system.environment import can_show_colour, locale_name
from tutor.system.hangup import HangUpGuard
from tutor.system.jobs import hold_jobs
from tutor.tui.start import Start

if sys.platform != "win32":
    import termios
    import tty

_RESTORE_TERMINAL = (
    b"\x18"  # end any half-sent sequence
    b"\x1b[m"  # plain text
    b"\x1b[?1000l\x1b[?1002l\x1b[?1006l"  # no mouse reports
    b"\x1b[?2004l"  # no marks around pastes
    b"\x1b[?7h"  # wrap long lines
    b"\x1b[?1049l"  # the main screen
    b"\x1b7\x1b[r\x1b8"  # no scrolling region, and the cursor where it was
    b"\x1b[?25h"  # show the cursor
)
# These are the names that `textual.app` and `textual.theme` import from `textual.command`.
_STOCK_PALETTE_CLASSES = (
    "CommandListItem",
    "CommandPalette",
    "DiscoveryHit",
    "Hit",
    "Hits",
    "Provider",
    "SimpleProvider",
)


def draws_symbols_wide() -> bool:
    """Return whether the terminal gives α, ▲ and ─ two cells, as East Asian terminals can.

    The terminal is asked only in those locales. One that does not answer is taken to be wide.
    """
    if sys.platform == "win32" or not locale_name().startswith(("ja", "ko", "zh")):
        return False
    modes = termios.tcgetattr(0)
    answer = b""
    try:
        tty.setcbreak(0, termios.TCSANOW)
        os.write(1, "\rα\x1b[6n\r\x1b[K".encode())  # write α, ask for the column, and erase it
        while not answer.endswith(b"R") and len(answer) < 64 and select.select([0], [], [], 1)[0]:
            answer += os.read(0, 1) or b"R"
    finally:
        termios.tcsetattr(0, termios.TCSANOW, modes)
    return not re.search(rb"\[\d+;2R", answer)


@contextmanager
def _stderr_on_terminal() -> Iterator[None]:
    """Point standard error at the terminal. Textual draws on it, but it may be sent to a log."""
    with ExitStack() as stack:
        if isinstance(sys.__stderr__, io.TextIOWrapper):
            sys.__stderr__.reconfigure(encoding="utf-8")
        if not os.isatty(2):
            with suppress(OSError):
                original = os.dup(2)
                stack.callback(os.dup2, original, 2)
            os.dup2(1, 2)
        yield


@contextmanager
def _without_stock_palette() -> Iterator[None]:
    """Let `textual.app` be imported without `textual.command`, which takes an eighth of the time.

    Textual uses that module only for its own palettes, which the tutor never opens, so it is given
    empty classes. Our palette imports the real module when it is first opened.
    """
    name = "textual.command"
    if name in sys.modules:
        yield
        return
    stand_in = ModuleType(name)
    for class_name in _STOCK_PALETTE_CLASSES:
        setattr(stand_in, class_name, type(class_name, (), {}))
    sys.modules[name] = stand_in
    try:
        yield
    finally:
        del sys.modules[name]


def _make_terminal_restorer() -> Callable[[], None]:
    """Return a function that puts the terminal back in the state that it is in at present."""
    if sys.platform == "win32":
        return lambda: None
    modes = termios.tcgetattr(0)

    def restore_terminal() -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Textual must draw nothing after this
        termios.tcsetattr(0, termios.TCSANOW, modes)
        os.write(1, _RESTORE_TERMINAL)

    return restore_terminal


def _remove_signal_handlers() -> None:
    """Remove the handlers that Textual leaves. A hang-up's SIGCONT would crash the last save."""
    if sys.platform != "win32":
        for number in (signal.SIGCONT, signal.SIGTSTP, signal.SIGWINCH):
            signal.signal(number, signal.SIG_DFL)


def run(start: Start, get_exit_message: Callable[[], str]) -> int:
    """Show the app until it ends, and return the exit status.

    If a signal or a hang-up ends it, the session is saved and the exit message is printed.
    """
    # If exported, these would fix the size for good.
    os.environ.pop("COLUMNS", None)
    os.environ.pop("LINES", None)
    # Background work and garbage collection both wait until the first frame is up.
    hold_jobs()
    gc.disable()
    with _without_stock_palette():
        from tutor.tui.app import TutorApp  # imported here, so that it loads without collections
    gc.freeze()

    def print_exit_message() -> None:
        if message := get_exit_message():
            os.write(1, f"{message}\n".encode())  # standard error has been shut by now

    guard = HangUpGuard(start.session.close, _make_terminal_restorer(), print_exit_message)
    guard.start(terminal=0)
    app = TutorApp(start, can_show_colour())
    app.on_hang_up = guard.hang_up
    try:
        with _stderr_on_terminal():
            app.run()
    finally:
        _remove_signal_handlers()
    return app.return_code or 0
