"""What practice needs from an algorithm: its levels, its questions, and the marking of them."""

from collections.abc import Mapping, Sequence
from enum import Enum
from random import Random
from typing import ClassVar, NamedTuple, Protocol, runtime_checkable

from tutor.drawing.marks import Marks
from tutor.formats.document import Document
from tutor.model.tree import Kind, Tree
from tutor.practice.script import Answers, Marking, Misconception
from tutor.search.frame import Frame
from tutor.search.settings import Settings
from tutor.search.trace import Trace


class Level(NamedTuple):
    about: str
    skills: tuple[str, ...]
    exam: str  # what an exam at this level asks for; empty if it has none


class Verdict(Enum):
    RIGHT = "right"
    OTHER_CONVENTION = "other convention"
    WRONG = "wrong"
    SHOWN = "shown"  # the last hint gave the answer


class Judgement(NamedTuple):
    verdict: Verdict
    headline: str
    why: str = ""  # empty where there is nothing to add to "Right."
    mistake: Misconception | None = None


class Wording(Protocol):
    def asking(self) -> str: ...

    def setting(self) -> str:
        """Where the search stands: enough to answer with the picture."""

    def unseen(self) -> str:
        """What else is needed to answer without the picture."""

    def label(self) -> str:
        """What stands before the learner's typing."""

    def is_yes_or_no(self) -> bool: ...

    def hints(self) -> tuple[str, str]:
        """The rule, and then the numbers to put into it."""

    def solution(self) -> Judgement: ...

    def marks(self) -> Marks:
        """What to point at on the tree, and what to hide because it gives the answer away."""

    def names(self) -> list[str]:
        """The names of nodes or moves that would be an answer."""


class Question(Protocol):
    node: int
    skill: str
    before: Frame  # what the learner sees when asked
    after: Frame  # the step that gives the answer

    @property
    def wording(self) -> Wording: ...


class Quiz(Protocol):
    @property
    def questions(self) -> Sequence[Question]: ...

    def judge(self, number: int, text: str) -> Judgement:
        """Raises TutorError, at no cost, where the text is no answer to that kind of question."""

    def mistakes(self) -> list[Misconception | None]:
        """Each wrong answer's diagnosis, in the light of all the answers so far."""


class Coach(Protocol):
    levels: ClassVar[Mapping[str, Level]]

    lessons: ClassVar[Mapping[str, str]]  # by skill
    mistakes: ClassVar[Sequence[Misconception]]

    def prepared(self, document: Document) -> Document:
        """With whatever its questions need that the document lacks; or it raises TutorError."""

    def quiz(self, trace: Trace, level: str, is_thorough: bool) -> Quiz:
        """`is_thorough`: with the questions whose answers are obvious, too."""

    def tree(
        self, level: str, settings: Settings, random: Random, skill: str | None, root: Kind
    ) -> Tree:
        """One that is worth working by hand, and exercises `skill` if one is given."""


@runtime_checkable
class ExamCoach(Coach, Protocol):
    def held(self, level: str) -> Sequence[str]:
        """What an exam asks of each player's node, besides its value."""

    def can_skip(self, level: str) -> bool: ...

    def mark(self, trace: Trace, answers: Answers) -> Marking: ...


@runtime_checkable
class Practisable(Protocol):
    def coach(self) -> Coach: ...
