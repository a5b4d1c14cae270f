"""The exceptions that the harness itself raises inside a learner's program.

A crash is reported by the name of its class, so these have names that a learner is unlikely to use.
"""

from __future__ import annotations

from typing import NamedTuple


class ImportFailure(NamedTuple):
    """A module that the program imports, but that could not be loaded."""

    description: str  # such as "numpy, which is not installed"
    is_installed: bool


class Interruption(BaseException):
    """Stops the program. It is not an Exception, so the learner's `except` does not swallow it."""


class StepLimitReached(Interruption):
    """The program used up the steps that it was allowed."""


class LoopNeverEnds(Interruption):
    """A `while` loop came round again with nothing changed."""


class WaitsForever(Interruption):
    """The program used no processor time for some seconds."""


class SearchStarted(Interruption):
    """A statement at the top level, or a constructor, began a search."""


class InputRequested(Interruption):
    """The program tried to read from the keyboard."""


class StarterNotFinished(Interruption):
    """The program reached the placeholder that its course's starter file has."""


class ModuleMissing(Interruption):
    """The search used a module that could not be imported."""

    def __init__(self, failure: ImportFailure) -> None:
        super().__init__(failure.description)
        self.failure = failure


class MoveNotOffered(Interruption):
    """The search played a move that is not legal at that node."""


class MoveOutOfTurn(Interruption):
    """The search moved an agent whose turn it was not."""


class MemberNotOffered(AttributeError):
    """The search asked our tree for something that it does not have."""


class CallNotUnderstood(MemberNotOffered):
    """The search called one of our tree's functions with arguments that make no sense to it."""
