"""Learn: the list of lessons."""

from collections.abc import Collection, Mapping
from functools import partial

from tutor.learning.lessons.loader import bundled_lessons, summary_of
from tutor.learning.lessons.records import bookmarks, finished_lessons
from tutor.render.terminal import bars
from tutor.render.terminal.canvas import Canvas
from tutor.session.actions.table import LIST
from tutor.tui.screens.base import BaseScreen
from tutor.tui.widgets.choice_list import ChoiceList, ListChoice


class LessonListScreen(BaseScreen):
    """Lists the bundled lessons, with how far the learner has come in each."""

    SECTIONS = LIST

    view: ChoiceList

    def __init__(self) -> None:
        super().__init__()
        self.view = ChoiceList()

    def draw_heading(self, canvas: Canvas) -> None:
        bars.draw_heading(canvas, "Lessons, five minutes each", "", [])

    def arrive(self) -> None:
        """List the lessons afresh, and highlight the one to take next."""
        notices: list[str] = []
        finished = finished_lessons(notices)
        pages_reached = {name: place.screen for name, place in bookmarks(notices).items()}
        self.say_all(notices)
        choices = []
        for number, name in enumerate(bundled_lessons(), 1):
            status = ""
            if pages_reached.get(name):
                status = f"at screen {pages_reached[name] + 1}"
            elif name in finished:
                status = "done"
            begin = partial(self.host.begin_lesson, name)
            choices.append(ListChoice(f"{number:2}  {summary_of(name).title}", status, begin))
        self.view.set_choices(choices, self._index_of_next_lesson(finished, pages_reached))

    def _index_of_next_lesson(
        self, finished: Collection[str], pages_reached: Mapping[str, int]
    ) -> int:
        """Return the index of the first unfinished lesson, from the one last taken onwards.

        If none has been taken in this session, one that was left half done comes first.
        """
        names = list(bundled_lessons())
        last_taken = self.session.lesson
        start = 0
        if last_taken is None:
            for name, page in pages_reached.items():
                if page and name in names:
                    return names.index(name)
        elif last_taken.lesson.name in names:
            start = names.index(last_taken.lesson.name)
        unfinished = (index for index in range(start, len(names)) if names[index] not in finished)
        return next(unfinished, 0)
