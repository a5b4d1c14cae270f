"""What a front end knows of a live lab, at either end of it."""

from collections.abc import Callable
from typing import NamedTuple, Protocol


class LabStatus(NamedTuple):
    """The line that says how a lab stands."""

    text: str
    aside: str = ""  # a few words for the far end of the line
    is_warning: bool = False


class LabEnd(Protocol):
    """A lab that the user is hosting, or has joined."""

    @property
    def scene(self) -> object:
        """What should be on show: the lecture, or else a question or some work."""

    @property
    def problem(self) -> str:
        """Why something is not being saved, or "" if everything is."""

    @property
    def greeting(self) -> str:
        """What the user is told on arriving, beside the status."""

    def status(self) -> LabStatus:
        """Return how the lab stands at present."""

    def listen(self, on_news: Callable[[], None]) -> None:
        """Have a function called, in some other thread, whenever the other end does something."""

    def catch_up(self) -> bool:
        """Take account of what both ends have done. Return whether the other has moved on."""

    def close(self) -> None:
        """Disconnect. It may be called twice, and from any thread."""

    def exit_message(self) -> str:
        """Return the text to print on the way out."""
