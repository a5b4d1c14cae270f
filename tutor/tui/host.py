"""What every screen and widget needs of the app that holds it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar, cast

from textual.dom import DOMNode
from textual.geometry import Size

from tutor.system.jobs import Job
from tutor.tui.terminal.app import PatientScreen

if TYPE_CHECKING:
    from tutor.tui.app import TutorApp

Result = TypeVar("Result")

SMALLEST = (56, 16)


def host(node: DOMNode) -> TutorApp:
    return cast("TutorApp", node.app)


def is_too_small(node: DOMNode) -> bool:
    """Just after a resize, the screen is still laid out for the old size."""
    sizes = node.app.size, node.screen.outer_size or node.app.size
    return any(width < SMALLEST[0] or height < SMALLEST[1] for width, height in sizes)


def layout_size(node: DOMNode) -> Size:
    """Return the window's size, or the smallest usable one where the window is smaller still."""
    width, height = node.app.size
    return Size(max(width, SMALLEST[0]), max(height, SMALLEST[1]))


class View(PatientScreen[Result], inherit_bindings=False):
    """A screen that shows the session. It is told to `update` after anything has happened."""

    @property
    def tutor(self) -> TutorApp:
        return host(self)

    @property
    def background_job(self) -> Job[Any] | None:
        """Work that goes on while keys are answered, and changes what is shown."""
        return None

    @property
    def is_waiting(self) -> bool:
        job = self.background_job
        return job is not None and job.is_running

    def update(self) -> None:
        pass

    def on_resize(self) -> None:
        self.tutor.update_views()

    def on_screen_resume(self) -> None:
        self.tutor.update_views()
