"""How the app is to start. This module imports nothing of Textual."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from tutor.render.terminal.glyphs import UNICODE, Glyphs
from tutor.session.session import Session
from tutor.session.welcome import Welcome

if TYPE_CHECKING:
    from tutor.session.match import Match


class Start(NamedTuple):
    """What the command line has opened, and where the app should show it."""

    session: Session
    glyphs: Glyphs = UNICODE
    place: str = "explore"  # or learn, practise, play or library
    activity: object = None  # a lesson, a round, a game or the like that has already begun
    welcome: Welcome | None = None
    # Given a game's name, this starts a match with the command line's options.
    start_match: Callable[[str], Match] | None = None
