"""Choosing between the full screen and the plain dialogue, and running either so that nothing is
lost, however it ends."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from tutor.cli.output import PROGRESS, fitted, warn
from tutor.plain.console import Console
from tutor.session.session import Session
from tutor.session.welcome import Welcome
from tutor.system.environment import can_move_cursor, can_show_unicode
from tutor.system.errors import TutorError
from tutor.system.hangup import HangUpGuard
from tutor.system.jobs import PATIENCE, Job, release_jobs

if TYPE_CHECKING:
    from tutor.session.match import Match


class Launcher:
    def __init__(self, options: dict[str, Any], session: Session) -> None:
        PROGRESS.switch_off()  # from here on, the front end shows its own
        if sys.stdout is None:
            raise TutorError("Standard output is closed.")
        if options.get("tree") == "-":  # the tree came down the pipe; keys come from the terminal
            with suppress(OSError):
                os.dup2(os.open("/dev/tty", os.O_RDWR), 0)
        self.session = session
        self.is_ascii = options["is_ascii"] or not (options["is_unicode"] or can_show_unicode())
        self._may_probe = not (self.is_ascii or options["is_unicode"])
        has_screen = os.isatty(0) and os.isatty(1) and can_move_cursor()
        self.is_plain = options["plain"] or not has_screen
        if not (has_screen or options["plain"]):
            warn("There is no full-screen terminal here, so this is --plain. Over SSH, use ssh -t.")

    @contextmanager
    def console(self, is_on_error_stream: bool = False) -> Iterator[Console]:
        release_jobs()
        guard = HangUpGuard(self.session.close, farewell=self._say_last_words)
        guard.start(terminal=0 if os.isatty(0) else None)
        try:
            output = sys.stderr if is_on_error_stream else sys.stdout
            yield Console(sys.stdin.buffer if sys.stdin else None, self.is_ascii, output)
        finally:
            self._finish()

    def show(
        self,
        place: str,
        activity: object = None,
        welcome: Welcome | None = None,
        start_match: Callable[[str], Match] | None = None,
    ) -> None:
        """Run the full screen, at one of its places and with a game, round or lesson begun."""
        from tutor.render.terminal.glyphs import ASCII, UNICODE
        from tutor.tui.start import Start
        from tutor.tui.terminal.run import draws_symbols_wide, run

        glyphs = ASCII if self.is_ascii or (self._may_probe and draws_symbols_wide()) else UNICODE
        start = Start(self.session, glyphs, place, activity, welcome, start_match)
        try:
            status = run(start, lambda: fitted(self.session.last_words(), self.is_ascii))
        finally:
            self._finish()
        if status:
            sys.exit(status)

    def _finish(self) -> None:
        saving = Job(self.session.close).start()
        saving.wait(PATIENCE)
        if saving.is_running:
            warn("Saving your work: the tree is large, so this takes some seconds…")
            saving.wait()
        self._say_last_words()

    def _say_last_words(self) -> None:
        if words := self.session.last_words():
            warn(words)
