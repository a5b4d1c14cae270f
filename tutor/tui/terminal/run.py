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
from typing import Any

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
# Textual imports these classes, by module, for parts of itself that the tutor never uses.
_UNUSED_CLASSES = {
    "textual.command": (  # its own palettes
        "CommandListItem",
        "CommandPalette",
        "DiscoveryHit",
        "Hit",
        "Hits",
        "Provider",
        "SimpleProvider",
    ),
    "textual.widgets._toast": ("ToastRack",),  # its notifications
    "rich.table": ("Table",),  # its developers' charts of colours
}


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
def _without_unused_modules() -> Iterator[None]:
    """Let Textual be imported without some modules that would take a fifth of the time.

    It is given empty classes for those that the tutor never uses. asyncio needs `ssl` only for TLS,
    and does without it. Each module can be imported as usual afterwards, as our palette does with
    `textual.command`.
    """
    stand_ins: dict[str, Any] = {"ssl": None}
    for module_name, class_names in _UNUSED_CLASSES.items():
        stand_ins[module_name] = ModuleType(module_name)
        for class_name in class_names:
            setattr(stand_ins[module_name], class_name, type(class_name, (), {}))
    names = stand_ins.keys() - sys.modules.keys()
    sys.modules.update({name: stand_ins[name] for name in names})
    try:
        yield
    finally:
        for name in names:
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
    with _without_unused_modules():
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
