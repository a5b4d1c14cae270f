"""Choosing the full screen or the line-by-line front end, and saving the work however it ends."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from tutor.cli.output import PROGRESS, for_terminal, warn
from tutor.plain.console import Console
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.session.session import Session
from tutor.session.welcome import Welcome
from tutor.system.environment import can_move_cursor, can_show_unicode
from tutor.system.errors import TutorError
from tutor.system.hangup import HangUpGuard
from tutor.system.jobs import PATIENCE, Job, release_jobs

if TYPE_CHECKING:
    from tutor.session.match import Match


class Launcher:
    """Runs a session in the front end that suits the terminal and the options.

    If `is_plain`, the caller runs a dialogue inside `plain_console`. Otherwise it calls
    `run_full_screen`.
    """

    def __init__(self, options: dict[str, Any], session: Session) -> None:
        PROGRESS.disable()  # from here on, the front end shows its own progress
        if sys.stdout is None:
            raise TutorError("Standard output is closed.")
        if options.get("tree") == "-":  # the tree came down the pipe; keys come from the terminal
            with suppress(OSError):
                os.dup2(os.open("/dev/tty", os.O_RDWR), 0)
        self.session = session
        self.is_ascii = options["is_ascii"] or not (options["is_unicode"] or can_show_unicode())
        self._is_unicode_forced = options["is_unicode"]
        has_screen = os.isatty(0) and os.isatty(1) and can_move_cursor()
        self.is_plain = options["plain"] or not has_screen
        if not (has_screen or options["plain"]):
            warn(
                "There is no full-screen terminal here, so the tutor runs line by line, as with "
                "--plain. Over SSH, use ssh -t."
            )

    @contextmanager
    def plain_console(
        self, use_stderr: bool = False, console_class: type[Console] = Console
    ) -> Iterator[Console]:
        """Yield a console for a line-by-line dialogue, and save the session when that ends."""
        release_jobs()
        guard = HangUpGuard(self.session.close, farewell=self._print_exit_message)
        guard.start(terminal=0 if os.isatty(0) else None)
        try:
            output = sys.stderr if use_stderr else sys.stdout
            yield console_class(sys.stdin.buffer if sys.stdin else None, self.is_ascii, output)
        finally:
            self._close_session()

    def run_full_screen(
        self,
        place: str,
        activity: object = None,
        welcome: Welcome | None = None,
        start_match: Callable[[str], Match] | None = None,
    ) -> None:
        """Run the Textual app until the user quits, and then save the session.

        `place` names the screen that it opens on, and `activity` is the match, practice, lesson or
        lecture that it opens with. `start_match` starts a game that the user then picks by name.
        """
        # Textual is slow to import, and the line-by-line front end does not need it.
        from tutor.tui.start import Start
        from tutor.tui.terminal.run import draws_symbols_wide, run

        needs_ascii = self.is_ascii or (not self._is_unicode_forced and draws_symbols_wide())
        glyphs = ASCII if needs_ascii else UNICODE
        start = Start(self.session, glyphs, place, activity, welcome, start_match)
        try:
            status = run(start, lambda: for_terminal(self.session.exit_message(), self.is_ascii))
        finally:
            self._close_session()
        if status:
            sys.exit(status)

    def _close_session(self) -> None:
        """Save the session, saying so if that is slow, and print its exit message."""
        saving = Job(self.session.close).start()
        saving.wait(PATIENCE)
        if saving.is_running:
            warn("Saving your work: the tree is large, so this takes some seconds…")
            saving.wait()
        self._print_exit_message()

    def _print_exit_message(self) -> None:
        if message := self.session.exit_message():
            warn(message)
