"""The `join` command."""

import os
from typing import Any

import click

from tutor.classroom.live.addresses import (
    HAS_LOCAL_LABS,
    NetworkAddress,
    read_lab_name,
    read_network_address,
)
from tutor.classroom.live.admission import RefusedError
from tutor.classroom.live.client import LabClient
from tutor.cli.launch import Launcher
from tutor.cli.options import screen_options
from tutor.cli.output import warn
from tutor.session.joined_lab import JoinedLab
from tutor.session.session import Session
from tutor.system.errors import TutorError

_IT_IS_ME = "me"  # typed in place of a name, to take over one's own earlier connection


@click.command()
@click.argument("lab", metavar="NAME|HOST:PORT")
@click.option("--code", metavar="CODE", help="With HOST:PORT: the code on the teacher's screen.")
@click.option(
    "--name",
    metavar="NAME",
    default="",
    help="Your name, if you share an account or join by a code. It is asked for if it is needed.",
)
@screen_options
def join(lab: str, code: str | None, name: str, **options: Any) -> None:
    """Follow a lecture that is shared, and answer its questions.

    Type the command that is at the top of the teacher's screen. ← looks at an earlier step, ↓ at a
    node, and r returns to the teacher. If the connection drops, run the same command again.
    """
    session = Session()
    client = LabClient(_address(lab, code), code or "")
    click.get_current_context().call_on_close(lambda: client.leave(0))  # also if joining fails
    _take_a_seat(client, name)
    joined = JoinedLab(client, session)
    session.lab = joined
    launcher = Launcher(options, session)
    if launcher.is_plain:
        # Imported here because the full screen starts sooner without them.
        from tutor.plain.following import LabFollower
        from tutor.plain.live_console import LiveConsole

        with launcher.plain_console(console_class=LiveConsole) as console:
            assert isinstance(console, LiveConsole)
            LabFollower(console, session, joined).run()
    else:
        launcher.run_full_screen("explore")


def _address(text: str, code: str | None) -> str | NetworkAddress:
    """Return the name of a lab on this machine, or the address of one on another."""
    if ":" in text:
        address = read_network_address(text)
        if not code:
            raise TutorError("Add --code and the code that is at the top of the teacher's screen.")
        return address
    if code or not HAS_LOCAL_LABS:
        raise TutorError("Give HOST:PORT and --code, as at the top of the teacher's screen.")
    return read_lab_name(text)


def _take_a_seat(client: LabClient, name: str) -> None:
    """Join the lab, and ask for a name for as long as the host wants another."""
    takes_seat = False
    while True:
        try:
            client.join(name, takes_seat)
            return
        except RefusedError as error:
            if not error.refusal.asks_for_name:
                raise
            if not os.isatty(0):
                raise TutorError(f"{error} With no terminal to ask in, add --name NAME.") from None
            warn(str(error))
        typed = click.prompt("Your name", err=True).strip()
        takes_seat = typed.lower() == _IT_IS_ME
        if not takes_seat:
            name = typed
