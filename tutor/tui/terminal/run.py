"""Running the app on a real terminal, and always leaving that terminal as it was found."""

import gc
import os
import re
import select
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from tutor.system.environment import can_show_colour, locale_name
from tutor.system.hangup import HangUpGuard
from tutor.system.jobs import hold_jobs
from tutor.tui.start import Start

if sys.platform != "win32":
    import termios
    import tty

# End any half-sent sequence; then plain ink, no mouse, no paste marks, wrap, main screen, cursor.
_RESTORE = b"\x18\x1b[m\x1b[?1000l\x1b[?1002l\x1b[?1006l\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h"


def draws_symbols_wide() -> bool:
    """Whether α, ▲ and ─ take two cells, as they can on East Asian terminals.

    Only there is the terminal asked. One that does not answer is taken to be wide.
    """
    if sys.platform == "win32" or not locale_name().startswith(("ja", "ko", "zh")):
        return False
    before, answer = termios.tcgetattr(0), b""
    try:
        tty.setcbreak(0, termios.TCSANOW)
        os.write(1, "\rα\x1b[6n\r\x1b[K".encode())
        while not answer.endswith(b"R") and len(answer) < 64 and select.select([0], [], [], 1)[0]:
            answer += os.read(0, 1) or b"R"
    finally:
        termios.tcsetattr(0, termios.TCSANOW, before)
    return not re.search(rb"\[\d+;2R", answer)


@contextmanager
def _screen_on_stderr() -> Iterator[None]:
    """Textual draws on standard error, which may have been sent to a log."""
    with ExitStack() as stack:
        if reconfigure := getattr(sys.__stderr__, "reconfigure", None):
            reconfigure(encoding="utf-8")
        if not os.isatty(2):
            with suppress(OSError):
                original = os.dup(2)
                stack.callback(os.dup2, original, 2)
            os.dup2(1, 2)
        yield


def _restorer() -> Callable[[], None]:
    if sys.platform == "win32":
        return lambda: None
    modes = termios.tcgetattr(0)

    def restore() -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Textual must draw nothing after this
        termios.tcsetattr(0, termios.TCSANOW, modes)
        os.write(1, _RESTORE)

    return restore


def _forget_job_control() -> None:
    """Textual leaves its handlers behind, and a hang-up's SIGCONT would crash the last save."""
    if sys.platform != "win32":
        for number in (signal.SIGCONT, signal.SIGTSTP, signal.SIGWINCH):
            signal.signal(number, signal.SIG_DFL)


def run(start: Start, last_words: Callable[[], str]) -> int:
    """Show the app until it is over, and return the exit status."""
    # If exported, these would pin the size for good.
    os.environ.pop("COLUMNS", None)
    os.environ.pop("LINES", None)
    hold_jobs()  # until the first frame is up
    gc.disable()  # likewise
    from tutor.tui.app import TutorApp

    gc.freeze()

    def farewell() -> None:  # standard error has been shut by now
        if words := last_words():
            os.write(1, f"{words}\n".encode())

    guard = HangUpGuard(start.session.close, _restorer(), farewell)
    guard.start(terminal=0)
    app = TutorApp(start, can_show_colour())
    app.on_hang_up = guard.hang_up
    try:
        with _screen_on_stderr():
            app.run()
    finally:
        _forget_job_control()
    return app.return_code or 0
