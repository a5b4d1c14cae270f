"""What an action is, and what its handler may ask of a front end."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from tutor.system.consent import Unconfirmed, allow
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.session.session import Session
    from tutor.session.workspace import Workspace

T = TypeVar("T")

_KEY_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "space": "space"}
_ARROWS = {"right": "→", "left": "←", "up": "↑", "down": "↓"}


class Frontend(Protocol):
    @property
    def session(self) -> Session: ...

    @property
    def is_ascii(self) -> bool: ...

    def say(self, text: str) -> None: ...

    def offers(self, name: str) -> bool:
        """Return whether this front end has the action. A lecture, for one, cannot edit."""

    def how(self, name: str) -> str:
        """How a person asks for an action here: `press a`, or `type algorithm`."""

    def read(self, title: str, lines: Sequence[str]) -> None:
        """Show something longer than a message."""

    async def confirm(self, question: str) -> bool: ...

    async def work(self, label: str, task: Callable[[], T]) -> T:
        """Run something that may be slow. It must change nothing that is open."""


class TreeFront(Frontend, Protocol):
    @property
    def workspace(self) -> Workspace: ...

    def open_nodes(self) -> Sequence[int] | None:
        """The nodes whose children are on show, if not all are."""

    async def take_node(self, text: str) -> tuple[int, str]:
        """The node that an action is meant for, and the rest of its text."""


class Action(NamedTuple):
    name: str
    keys: str  # on the screen, separated by spaces: characters, or names such as `ctrl+c`
    words: str  # in plain mode; the first is its usual name there
    help: str
    # Given the front end and the text. Where there is none, the action is all about how things are
    # shown, and each front end has a method `do_<name>` for it.
    run: Callable[[Any, str], Awaitable[None] | None] | None = None
    arguments: str = ""  # as plain mode's help gives them; [brackets] if they may be left out
    question: str = ""  # how the screen asks for them
    footer: str = ""
    refusal: Callable[[Any], str] | None = None  # the reason, if it is not available now
    when: Callable[[Any], bool] | None = None  # if false, its keys belong to another action
    is_niche: bool = False  # so help lists it only `when` it applies

    @property
    def is_on_screen(self) -> bool:
        return bool(self.keys or self.question or (self.run and not self.arguments[:1].isupper()))

    def key_names(self, is_ascii: bool = False) -> list[str]:
        return [key_name(key, is_ascii) for key in self.keys.split()]

    def reason_against(self, front: Frontend) -> str:
        return self.refusal(front) if self.refusal else ""

    def start(self, front: Frontend, text: str) -> Awaitable[None] | None:
        if self.run:
            return self.run(front, text)
        own: Callable[[str], Awaitable[None] | None] = getattr(front, f"do_{self.name}")
        return own(text)


async def with_consent(front: Frontend, label: str, task: Callable[[], T]) -> T:
    """Work that may need a user's Python file. They are asked before it runs."""
    while True:
        try:
            return await front.work(label, task)
        except Unconfirmed as error:
            if not await front.confirm(error.question):
                raise TutorError("It was not run, and nothing has changed.") from None
            allow(error.path)


def key_name(key: str, is_ascii: bool = False) -> str:
    if len(key) == 1:
        return key
    names = _KEY_NAMES if is_ascii else _KEY_NAMES | _ARROWS
    return "+".join(names.get(part, part.title()) for part in key.split("+"))


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
