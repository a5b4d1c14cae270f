"""Choosing between the full screen and the plain dialogue, and running either safely."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tutor.cli.output import warn
from tutor.plain.console import Console
from tutor.system.environment import can_move_cursor, can_show_unicode
from tutor.system.errors import TutorError
from tutor.system.hangup import HangUpGuard

if TYPE_CHECKING:
    from tutor.tui.shell import Shell


def _nothing() -> None:
    pass


class Launcher:
    def __init__(self, options: dict[str, Any]) -> None:
        if sys.stdout is None:
            raise TutorError("Standard output is closed.")
        if options.get("tree") == "-":  # the tree came down the pipe; keys come from the terminal
            with suppress(OSError):
                os.dup2(os.open("/dev/tty", os.O_RDWR), 0)
        self.is_ascii = options["is_ascii"] or not (options["is_unicode"] or can_show_unicode())
        self._may_probe = not (self.is_ascii or options["is_unicode"])
        has_screen = os.isatty(0) and os.isatty(1) and can_move_cursor()
        self.is_plain = options["plain"] or not has_screen
        if not (has_screen or options["plain"]):
            warn("There is no full-screen terminal here, so this is --plain. Over SSH, use ssh -t.")

    def console(self, save: Callable[[], None] = _nothing) -> Console:
        """For the plain dialogue; `save` is called if the connection drops."""
        HangUpGuard(save).start(terminal=0 if os.isatty(0) else None)
        return Console(open(0, "rb", closefd=False) if sys.stdin else None, self.is_ascii)

    def shell(self) -> Shell:
        from tutor.drawing.glyphs import ASCII, UNICODE
        from tutor.tui.shell import Shell
        from tutor.tui.terminal import draws_symbols_wide

        is_ascii = self.is_ascii or (self._may_probe and draws_symbols_wide())
        return Shell(ASCII if is_ascii else UNICODE)

    def show(
        self,
        shell: Shell,
        on_change: Callable[[], None] = _nothing,
        save: Callable[[], None] = _nothing,
    ) -> None:
        from tutor.tui.terminal import run

        if status := run(shell, on_change, save):
            sys.exit(status)
