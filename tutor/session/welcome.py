"""What the tutor says as it starts."""

import os
from typing import NamedTuple

from tutor.session.actions.action import Frontend
from tutor.session.saved_work import saved_trees
from tutor.system.files import state_folder


class Welcome(NamedTuple):
    """The messages for the start of a run, before a front end has put in its own keys."""

    notices: list[str]
    resumable: str = ""  # a description of the saved tree that could be resumed
    is_first_run: bool = False

    @staticmethod
    def with_resume_offer(notices: list[str], greets: bool) -> "Welcome":
        """Return a welcome that offers to resume the newest saved tree, if there is one.

        With `greets`, someone who has never run the tutor is told about the lessons instead.
        """
        if newest := next(saved_trees(notices), None):
            return Welcome(notices, resumable=newest.describe())
        return Welcome(notices, is_first_run=greets and not os.path.exists(state_folder()))

    def lines(self, frontend: Frontend) -> list[str]:
        """Return the messages, naming the keys or the commands of this front end."""
        if self.resumable:
            advice = f"To resume {self.resumable}: {frontend.how_to('library')}, or use --resume."
        elif self.is_first_run:
            advice = f"New to minimax? There are short lessons: {frontend.how_to('learn')}."
        else:
            return self.notices
        return [*self.notices, advice]
