"""What `check` needs from an algorithm."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.core.values import Value


class Mistake(NamedTuple):
    name: str
    rule: str  # what is true instead


class Guess(NamedTuple):
    """What a program with some mistake would do on a tree."""

    value: Value
    read: list[int]
    moves: list[int]  # those that tie for best, as it sees them


class Suspect(NamedTuple):
    mistake: Mistake
    work: Callable[[Tree, Settings], Guess]


class Checker(Protocol):
    takes_window: bool  # its function has alpha and beta, and what it reads matters

    def accepted(
        self, settings: Settings, demands_rule: bool, demands_style: bool
    ) -> list[Settings]:
        """The rules that count as right, from those that read fewest leaves to most."""

    def faithful(self, tree: Tree, settings: Settings) -> Guess:
        """With no mistake but any that is in the tree or the settings."""

    def move_by_move(self, tree: Tree, settings: Settings) -> Guess:
        """With a search of its own for each of the root's moves."""

    def suspects(self, numbers: Sequence[float]) -> Iterator[Suspect]:
        """Yield models of mistakes. Where two explain the same, the earlier is named.

        `numbers` are those in the program's source that v may start from.
        """
