"""What the tutor says as it starts."""

import os
from typing import NamedTuple

from tutor.session.actions.action import Frontend
from tutor.session.saved_work import saved_trees
from tutor.system.files import state_folder

# For the very first start. It is true of the worked example, which is then on show.
INTRODUCTION = (
    "This tree is a game for two players, MAX and MIN, who take turns to move down a line from the "
    "top. Each number at the bottom is a final score: MAX wants it high, and MIN wants it low."
)


class Welcome(NamedTuple):
    """The messages for the start of a run, before a front end has put in its own keys."""

    notices: list[str]
    resumable: str = ""  # a description of the saved tree that could be resumed
    mentions_course: bool = False
    is_first_run: bool = False

    @staticmethod
    def with_resume_offer(notices: list[str], greets: bool) -> "Welcome":
        """Return a welcome that offers to resume the newest saved tree, if there is one.

        With `greets` it points to the course, or introduces the tree on the very first run.
        """
        if greets and not os.path.exists(state_folder()):
            return Welcome(notices, is_first_run=True)
        newest = next(saved_trees(notices), None)
        return Welcome(notices, newest.describe() if newest else "", mentions_course=greets)

    def lines(self, frontend: Frontend) -> list[str]:
        """Return all but the introduction, naming the keys or the commands of this front end."""
        lines = list(self.notices)
        if self.resumable:
            how = frontend.how_to("library")
            lines.append(f"To resume {self.resumable}: {how}, or use --resume.")
        if self.mentions_course:
            lines.append(f"To go on with your course, {frontend.how_to('learn')}.")
        return lines
