"""What a screen asks of the widget that does most of its actions."""

from collections.abc import Callable
from typing import Any

from tutor.session.actions.action import Action
from tutor.system.jobs import Job
from tutor.tui.host import MaybeAwaitable

Handlers = dict[str, Callable[[], MaybeAwaitable]]  # by the name of the action


class ActionView:
    """A mixin for a screen's main widget, which brings handlers for the actions about itself."""

    @property
    def background_job(self) -> Job[Any] | None:
        """The work that goes on while keys are answered and changes what is shown, if any."""
        return None

    def handlers(self) -> Handlers:
        """Return the function that performs each of this widget's actions."""
        return {}

    def before_action(self, action: Action) -> bool:
        """Prepare for any of the screen's actions. Return whether it should go ahead."""
        return True

    def pause(self) -> None:
        """Stop anything that moves by itself, because another screen has come to the front."""
