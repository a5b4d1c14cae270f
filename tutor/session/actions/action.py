"""What an action is, and what its handler may ask of a front end."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from tutor.system.consent import ConsentNeeded, allow
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.session.session import Session
    from tutor.session.workspace import Workspace

T = TypeVar("T")

_KEY_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "space": "space"}
_ARROWS = {"right": "→", "left": "←", "up": "↑", "down": "↓"}


class Frontend(Protocol):
    """A screen of the app, or a dialogue of plain mode, as a handler sees it."""

    @property
    def session(self) -> Session: ...

    @property
    def is_ascii(self) -> bool: ...

    def say(self, text: str) -> None:
        """Show a short message."""

    def offers(self, name: str) -> bool:
        """Return whether this front end has the named action. A lecture, for one, cannot edit."""

    def how_to(self, name: str) -> str:
        """Return how the user asks for the named action here: `press a`, or `type algorithm`."""

    def show_text(self, title: str, lines: Sequence[str]) -> None:
        """Show a text that is too long for a message."""

    async def confirm(self, question: str) -> bool:
        """Ask a yes-or-no question, and return whether the answer is yes."""

    async def run_with_progress(self, label: str, task: Callable[[], T]) -> T:
        """Run a task that may be slow, show its progress under the label, and return its result.

        The task may be cancelled, so it must not change anything that is open.
        """


class TreeFrontend(Frontend, Protocol):
    """A front end that shows a tree and steps through its search."""

    @property
    def workspace(self) -> Workspace: ...

    def open_nodes(self) -> Sequence[int] | None:
        """Return the nodes whose children are on show, or None if no node is folded."""

    async def take_node(self, text: str) -> tuple[int, str]:
        """Return the node that an edit is meant for, and the rest of the user's text."""


class Action(NamedTuple):
    """One row of the table: something that the user can ask for, and all the ways to ask."""

    name: str
    # Its keys on the screen, separated by spaces: characters, or names such as `ctrl+c`.
    keys: str = ""
    # Its commands in plain mode, separated by spaces. The first is the usual one.
    plain_commands: str = ""
    help: str = ""
    # It is given the front end and the user's text. An action with no handler is about how things
    # are shown, so each front end has its own code for it.
    handler: Callable[[Any, str], Awaitable[None] | None] | None = None
    # Its arguments as plain mode's help shows them, in [brackets] if they may be left out.
    arguments: str = ""
    # What the screen says when it asks for the arguments.
    question: str = ""
    # Its label in the footer. Neighbours with the same label share one place there.
    footer: str = ""
    # It is given the front end, and returns why the action is unavailable now, or "".
    why_not: Callable[[Any], str] | None = None
    # It is given the front end. While it returns False, the keys belong to another action.
    when: Callable[[Any], bool] | None = None
    # Whether help leaves the action out while `when` returns False.
    is_niche: bool = False

    @property
    def required_argument_count(self) -> int:
        required, _, _optional = self.arguments.partition("[")
        return len(required.split())

    @property
    def is_on_screen(self) -> bool:
        """Whether the full screen offers this action, by a key or in the palette."""
        if self.keys or self.question:
            return True
        return self.handler is not None and self.required_argument_count == 0

    def key_names(self, is_ascii: bool = False) -> list[str]:
        """Return this action's keys as they are shown to the user."""
        return [key_name(key, is_ascii) for key in self.keys.split()]

    def why_unavailable(self, frontend: Frontend) -> str:
        """Return why this action is unavailable now, or "" if it is available."""
        return self.why_not(frontend) if self.why_not else ""

    def start(self, frontend: Frontend, text: str) -> Awaitable[None] | None:
        """Call the handler. An action that has none is the front end's own to perform."""
        assert self.handler is not None, f"The front end has no handler for {self.name}"
        return self.handler(frontend, text)


async def with_consent(frontend: Frontend, label: str, task: Callable[[], T]) -> T:
    """Run a slow task and return its result, asking the user before it runs any Python file.

    Raise TutorError if the user says no.
    """
    while True:
        try:
            return await frontend.run_with_progress(label, task)
        except ConsentNeeded as error:
            if not await frontend.confirm(error.question):
                raise TutorError("It was not run, and nothing has changed.") from None
            allow(error.path)


def key_name(key: str, is_ascii: bool = False) -> str:
    """Return a key as it is shown to the user: `Ctrl+C` for `ctrl+c`, or `→` for `right`."""
    if len(key) == 1:
        return key
    names = _KEY_NAMES if is_ascii else _KEY_NAMES | _ARROWS
    return "+".join(names.get(part, part.title()) for part in key.split("+"))


def as_sentence(phrase: str) -> str:
    """Return the phrase with a capital letter and a full stop."""
    return f"{phrase[0].upper()}{phrase[1:]}."
