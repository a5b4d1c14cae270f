"""What `present --share` does: opening or taking over a live lab, and watching its table."""

import os
import shutil
import signal
import socket
import sys
import time
from contextlib import suppress
from functools import partial

import click
from rich.cells import set_cell_size

from tutor.classroom.live.addresses import (
    HAS_LOCAL_LABS,
    LabInUseError,
    holder_of,
    listen_locally,
    listen_on_network,
    read_lab_name,
    read_network_address,
)
from tutor.classroom.live.lab import Lab
from tutor.classroom.live.report import table_lines
from tutor.cli.output import for_terminal, say
from tutor.session.hosted_lab import HostedLab, open_lab, require_shareable
from tutor.session.lecture import Lecture
from tutor.session.lecture_bookmark import LectureBookmark
from tutor.system.errors import TutorError

_TAKEOVER_TIME = 4.0  # seconds, in which the other process must save and end
_WATCHING_INTERVAL = 1.0  # seconds


def share_lecture(
    lecture: Lecture, bookmark: LectureBookmark, share: str, listen: str | None
) -> HostedLab:
    """Open or resume the lab of this name, and start to serve the lecture at its saved place."""
    name = read_lab_name(share)
    address = None if listen is None else read_network_address(listen)
    if not (HAS_LOCAL_LABS or address):
        raise TutorError(
            "Only on Linux can a lab know students by account. Add --listen HOST:PORT."
        )
    require_shareable(lecture.slides)
    listeners = [_claim(name)] if HAS_LOCAL_LABS else []
    if address:
        listeners.append(listen_on_network(address))
    lecture.was_resumed = bookmark.resume()  # only now has any other process saved its place
    return HostedLab(open_lab(name, lecture.notes), lecture, listeners, address)


def _claim(name: str) -> socket.socket:
    """Return the listening socket of a lab's name.

    After a dropped connection, the teacher's last process may live on and hold the name. With
    the teacher's consent, it is told to save and end.
    """
    try:
        return listen_locally(name)
    except LabInUseError as error:
        question = (
            f"The lab {name} is running in another terminal of this account (process "
            f"{error.holder.process_id}). Stop it there, and resume it here?"
        )
        can_ask = error.is_own and error.holder.process_id > 0 and os.isatty(0)
        if not (can_ask and click.confirm(question, err=True)):
            raise
        holder = error.holder
    # A process that is suspended cannot act on the first signal. Its answers are on the disk.
    for signal_number in (signal.SIGTERM, signal.SIGKILL):
        if holder_of(name) == holder:  # it may have ended while the question stood
            os.kill(holder.process_id, signal_number)
        deadline = time.monotonic() + _TAKEOVER_TIME
        while holder_of(name) == holder and time.monotonic() < deadline:
            time.sleep(0.1)
    return listen_locally(name)


def watch_table(share: str, is_ascii: bool, is_live: bool) -> None:
    """Print the private table of the user's own lab. If `is_live`, keep it up to date until Ctrl+C.

    It is read from the journal, which only the teacher can read, and so cannot say who has left.
    """
    lab = Lab(read_lab_name(share))
    if not lab.is_resumed:
        raise TutorError(f"You have no lab called {lab.name}. Start it first, without --watch.")
    printed = None
    with suppress(KeyboardInterrupt):
        while lab.journal.path.exists():
            lab.read_journal()
            lines = table_lines(
                lab, lab.students, time.time(), partial(for_terminal, is_ascii=is_ascii)
            )
            if not is_live:
                say("\n".join(lines))
                return
            if lines != printed:
                printed = lines
                click.clear()
                say(_fitted_to_window(lines))
                sys.stdout.flush()
            time.sleep(_WATCHING_INTERVAL)
        say(f"The lab {lab.name} has ended.")


def _fitted_to_window(lines: list[str]) -> str:
    """Return the first lines of the table, where those who may be stuck are, and a last line."""
    columns, rows = shutil.get_terminal_size()
    shown = [set_cell_size(line, columns - 1).rstrip() for line in lines[: max(3, rows - 2)]]
    more = f"{len(lines) - len(shown)} more do not fit. " if len(shown) < len(lines) else ""
    return "\n".join([*shown, f"{more}Ctrl+C closes this, and the lab goes on."])
