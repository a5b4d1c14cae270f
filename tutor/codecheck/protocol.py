"""What `check` needs from an algorithm."""

from typing import NamedTuple, Protocol, runtime_checkable

from tutor.codecheck.candidate import Run
from tutor.codecheck.cases import Case
from tutor.search.settings import Settings

Failures = list[tuple[Case, Run]]


class LikelyMistake(NamedTuple):
    name: str
    rule: str


class Checker(Protocol):
    takes_window: bool  # its function has alpha and beta, and the order of its reading matters

    def accepted(
        self, settings: Settings, demands_rule: bool, demands_style: bool
    ) -> list[Settings]:
        """The rules that count as right, from those that read fewest leaves to most."""

    def likely_mistake(
        self, settings: Settings, failed: Failures, wrong_values: Failures
    ) -> LikelyMistake | None: ...


@runtime_checkable
class Checkable(Protocol):
    def checker(self) -> Checker: ...
