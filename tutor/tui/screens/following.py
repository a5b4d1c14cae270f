"""Following the course's recommendation, from any screen that shows it."""

from random import Random

from tutor.learning.course.progress import Progress
from tutor.learning.course.recommendation import Activity, recommend
from tutor.session.course import start_recommended
from tutor.tui.screens.base import BaseScreen
from tutor.tui.screens.practice_levels import SETTING_QUESTIONS


class MarkedWorkScreen(BaseScreen):
    """The base of the screens of rounds and exams, which show the learner's progress at the end."""

    _progress: Progress | None = None

    @property
    def final_progress(self) -> Progress:
        """The learner's progress, with this work's answers counted. It is read only once."""
        if self._progress is None:
            self._progress = Progress()
        return self._progress

    def forget_progress(self) -> None:
        """Have the progress read again when it is next needed."""
        self._progress = None

    def arrive(self) -> None:
        """Forget the progress, which may have changed on another screen."""
        self.forget_progress()


async def begin_recommended(screen: BaseScreen, progress: Progress, closes: bool = False) -> None:
    """Begin the lesson, drill, round or mock exam that this progress calls for.

    If `closes`, this screen is closed, so that its place shows its list on the next visit.
    """
    recommendation = recommend(progress)
    work = await screen.run_with_progress(
        SETTING_QUESTIONS, lambda: start_recommended(progress, recommendation, Random())
    )
    if closes:
        screen.host.go_to_start_of(screen.app.current_mode)
    screen.host.begin("learn" if recommendation.activity is Activity.LESSON else "practise", work)
