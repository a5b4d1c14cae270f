"""Opening a live lab for `present --share`, and taking one over from a terminal that has hung."""

import os
import signal
import socket
import time

import click

from tutor.classroom.live.addresses import (
    HAS_LOCAL_LABS,
    LabInUseError,
    listen_locally,
    listen_on_network,
    read_lab_name,
    read_network_address,
)
from tutor.session.hosted_lab import HostedLab, open_lab, require_shareable
from tutor.session.lecture import Lecture
from tutor.session.lecture_bookmark import LectureBookmark
from tutor.system.errors import TutorError

_TAKEOVER_TIME = 10.0  # seconds, in which the other process must save and end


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
    deadline = time.monotonic() + _TAKEOVER_TIME
    is_signalled = False
    while True:
        try:
            return listen_locally(name)
        except LabInUseError as error:
            if error.holder != holder or time.monotonic() > deadline:
                raise
            if not is_signalled:  # only now, since it may have ended while the question stood
                is_signalled = True
                os.kill(holder.process_id, signal.SIGTERM)
                os.kill(holder.process_id, signal.SIGCONT)  # in case it was suspended
        time.sleep(0.1)
