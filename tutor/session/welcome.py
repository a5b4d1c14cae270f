"""What the tutor says as it starts. Each front end names its own way to an action."""

import os
from typing import NamedTuple

from tutor.session.actions.action import Frontend
from tutor.session.saved_work import saved_work
from tutor.system.files import state_folder


class Welcome(NamedTuple):
    notices: list[str]
    earlier: str = ""  # the work that could be resumed
    is_first_run: bool = False

    @staticmethod
    def looking_back(notices: list[str], greets: bool) -> "Welcome":
        if work := next(saved_work(notices), None):
            return Welcome(notices, work.describe())
        return Welcome(notices, is_first_run=greets and not os.path.exists(state_folder()))

    def lines(self, front: Frontend) -> list[str]:
        if self.earlier:
            return [
                *self.notices,
                f"To resume {self.earlier}: {front.how('library')}, or use --resume.",
            ]
        if self.is_first_run:
            return [
                *self.notices,
                f"New to minimax? There are short lessons: {front.how('learn')}.",
            ]
        return self.notices
