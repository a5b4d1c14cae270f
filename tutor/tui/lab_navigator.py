"""Keeping the app on the screen that a live lab calls for."""

import asyncio
import time
from contextlib import suppress

from tutor.classroom.live.work import LabExam, LabPoll, LabRound
from tutor.session.actions.table import LAB_EXAM, LAB_ROUND, SHARED_LECTURE
from tutor.session.followed_lecture import FollowedLecture
from tutor.session.hosted_activity import HostedActivity
from tutor.session.lab import LabEnd
from tutor.session.lecture import Lecture
from tutor.tui.host import HostApp
from tutor.tui.screens.base import BaseScreen
from tutor.tui.screens.exam import ExamScreen
from tutor.tui.screens.followed_lecture import FollowedLectureScreen
from tutor.tui.screens.hosted_activity import HostedActivityScreen
from tutor.tui.screens.lecture import LectureScreen
from tutor.tui.screens.poll import PollScreen
from tutor.tui.screens.practice_round import RoundScreen

_PLACE = "explore"  # a lab's screen lies over its first
_GREETING_TIME = 10  # seconds, after which the teacher's next move gives its rows to the tree


class LabNavigator:
    """Shows a lab's scene. No screen of a lab opens another: its handlers only change the lab."""

    def __init__(self, app: HostApp, lab: LabEnd) -> None:
        self._app = app
        self._lab = lab
        self._scene: object = None
        self._screen: BaseScreen | None = None
        self._start_time = time.monotonic()
        self._loop = asyncio.get_running_loop()
        lab.listen(self._hear_news)

    def _hear_news(self) -> None:
        """Have the screens brought up to date after any waiting keys. Any thread may call this."""
        with suppress(RuntimeError):  # the app has ended
            self._loop.call_soon_threadsafe(self._app.update_in_turn)

    def catch_up(self) -> None:
        """Take account of what has happened in the lab, and change the screen if that is due."""
        app = self._app
        if self._lab.catch_up():
            app.say("")  # it was about an earlier step
            if time.monotonic() > self._start_time + _GREETING_TIME:
                app.shows_greeting = False
        is_closed = self._screen not in app.get_screen_stack(_PLACE)  # by going to Explore
        if self._screen is None or is_closed or self._lab.scene is not self._scene:
            self._scene = self._lab.scene
            app.go_to_start_of(_PLACE)
            self._screen = _screen_for(self._scene)
            app.push_screen(self._screen)
        if self._screen.is_mounted:
            self._screen.show_lab_bar()


def _screen_for(scene: object) -> BaseScreen:
    match scene:
        case Lecture():
            return LectureScreen(scene, SHARED_LECTURE)
        case HostedActivity():
            return HostedActivityScreen(scene)
        case FollowedLecture():
            return FollowedLectureScreen(scene)
        case LabPoll():
            return PollScreen(scene)
        case LabRound():
            return RoundScreen(scene, LAB_ROUND)
        case LabExam():
            return ExamScreen(scene, LAB_EXAM)
    raise ValueError(f"A lab has no screen for {scene}.")
