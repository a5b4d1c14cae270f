"""A whole tree's answers, from a sheet or from the exam screen, and what is found in them."""

from collections.abc import Mapping
from enum import Enum
from types import MappingProxyType
from typing import NamedTuple, Protocol

from tutor.model.values import Value
from tutor.search.settings import Settings
from tutor.search.steps import Bound

MOVE = "move"  # a part of an answer, like a node's value or the edge down to it


class Answers(NamedTuple):
    values: dict[int, Value]
    skipped: set[int]  # leaves, whether listed or under a node that is struck out
    says_what_is_skipped: bool
    best: int | None
    unclear: list[str]  # the labels of lines that could not be read
    held: Mapping[int, Mapping[str, Value]] | None = None  # α and β, where they are asked for
    signs: Mapping[int, Bound] = MappingProxyType({})  # of values written as bounds


class Misconception(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def rule(self) -> str:
        """What is true instead, in any tree."""

    @property
    def lesson(self) -> str: ...


class Outcome(Enum):
    RIGHT = "right"
    CARRIED = "carried"  # not the key's, but it follows from earlier answers
    WRONG = "wrong"


class Finding(NamedTuple):
    node: int
    part: str
    outcome: Outcome
    brief: str  # `B: wrote 6, should be 4`
    why: str
    skill: str
    step: int  # of the search, that explains it
    tag: str = ""  # a word or two for beside an edge
    mistake: Misconception | None = None
    is_echo: bool = False  # left undone where the learner, or else the key, skips it all


class Marking(NamedTuple):
    findings: list[Finding]
    settings: Settings  # that it was marked under
    remarks: list[str]

    @property
    def slips(self) -> list[Finding]:
        return [each for each in self.findings if each.outcome is Outcome.WRONG]

    @property
    def score(self) -> str:
        return f"{len(self.findings) - len(self.slips)}/{len(self.findings)}"
