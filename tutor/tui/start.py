"""How the app is to start. This imports nothing of Textual."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from tutor.render.terminal.glyphs import UNICODE, Glyphs
from tutor.session.session import Session
from tutor.session.welcome import Welcome

if TYPE_CHECKING:
    from tutor.session.match import Match


class Start(NamedTuple):
    session: Session
    glyphs: Glyphs = UNICODE
    place: str = "explore"
    activity: object = None  # a lesson, a round or a game that is begun already
    welcome: Welcome | None = None
    start_match: Callable[[str], Match] | None = None  # by name, with the command line's options
