"""Every message between a lab's host and a student.

The host never sends a command. It sends the parts of an `Update` that have changed since the last
one, so a student who is late, slow or back from a dropped connection needs nothing special.
"""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from tutor import __version__
from tutor.explain.hiding import ScreenPart
from tutor.learning.lessons.loader import LessonQuestion

# Both ends must search alike, or a step's number would mean two things. So the tutor's own version
# is compared too.
VERSION = f"{__version__}, lab protocol 1"

LONGEST_TREE = 1_000_000  # characters
LONGEST_ANSWER = 400  # characters
LONGEST_LINE_TO_HOST = 64_000  # bytes
LONGEST_LINE_TO_STUDENT = 16_000_000  # bytes: two trees, however their characters are escaped
PING_INTERVAL = 5.0  # seconds
LONGEST_SILENCE = 20.0  # seconds, after which either end takes the other to have gone

NodePath = Sequence[int]  # of a node: the index of each child on the way down from the root


class ActivityKind(Enum):
    """The kinds of activity."""

    POLL = "question"
    ROUND = "round"
    EXAM = "exam"


class ActivityPhase(Enum):
    """How far an activity has got."""

    OPEN = "open"  # answers are taken
    REVEALED = "revealed"  # the results are on show
    CLOSED = "closed"  # the lecture has gone on


# From a student


class Hello(NamedTuple):
    """The first line. In every version it has the field `version`."""

    version: str
    code: str = ""  # over the network: the one on the teacher's screen
    key: str = ""  # over the network: a secret by which the student is known again
    name: str = ""
    takes_seat: bool = False  # whether to replace a connection that has the same name
    lab_id: str = ""  # with `student`, the seat that this client had before it was cut off
    student: int = 0


class Answers(NamedTuple):
    """All that a student has answered so far in one activity."""

    activity: int
    revision: int = 0  # it rises with each change
    # To a poll or a round:
    texts: Sequence[str | None] = ()  # None is an answer that a hint showed
    hinted: Sequence[int] = ()
    # To an exam:
    written: Sequence[tuple[NodePath, str, str]] = ()  # a node, its slot, and the text there
    struck: Sequence[NodePath] = ()
    best: NodePath | None = None
    says_nothing_is_skipped: bool = False
    is_handed_in: bool = False


class Naming(NamedTuple):
    """The name of a student who joined without one, and turns out to share the account."""

    name: str


class Ping(NamedTuple):
    """A sign that the connection is alive. The host answers with an empty `Update`."""


# From the host


class Refusal(NamedTuple):
    """The last line of a connection that the host ends. It is the same in every version."""

    message: str
    asks_for_name: bool = False  # whether to try again with another name
    is_temporary: bool = False  # whether a client that had a seat should go on trying


class Seat(NamedTuple):
    """Who the student is to the host."""

    lab_id: str
    lab_name: str
    host: str  # the teacher's account, as the host gives it
    student: int
    label: str  # as in the teacher's table
    needs_name: bool = False
    name_problem: str = ""  # why the last name that was given cannot be used


class SlideText(NamedTuple):
    """What is said of the slide on show."""

    title: str = ""
    place: str = ""  # such as `2 of 5`
    has_caption: bool = False
    working: Sequence[str] = ()  # of the caption
    why: str = ""
    hidden: Sequence[ScreenPart] = ()  # they would give away the answer to the caption's question


class StepShown(NamedTuple):
    """The step on show. While the teacher steps, nothing else is sent."""

    step: int  # an index
    is_result_hidden: bool = False
    shows_code: bool = False
    selected: NodePath | None = None


class LabActivity(NamedTuple):
    """Something to answer. Both ends make the same questions from it."""

    number: int  # from 1
    kind: ActivityKind
    tree: str  # as in a `.tree` file
    level: str = ""  # of a round or an exam
    step: int = 0  # a poll asks what happens after this one
    asks: LessonQuestion | None = None  # or else it asks this, with that step on show
    hidden: Sequence[ScreenPart] = ()  # as on its slide


class Standing(NamedTuple):
    """How one student stands in an activity."""

    activity: int
    phase: ActivityPhase
    saved_revision: int = 0  # answers up to this one are on the host's disk
    problem: str = ""  # why later ones are not
    class_result: str = ""  # a sentence, once a poll is revealed


class Update(NamedTuple):
    """All that a student's copy needs to know. A part that is None has not changed."""

    seat: Seat | None = None
    tree: str | None = None  # of the lecture, as in a `.tree` file
    slide: SlideText | None = None
    step: StepShown | None = None
    activity: LabActivity | None = None
    standing: Standing | None = None
    answers: Answers | None = None  # the student's own, sent once on joining
    is_over: bool | None = None

    def changes_since(self, old: "Update") -> "Update":
        """Return the parts that differ from those of an earlier update."""
        pairs = zip(self, old, strict=True)
        return Update._make(None if new == was else new for new, was in pairs)

    def with_changes(self, changes: "Update") -> "Update":
        """Return this update with the parts that a later one has."""
        pairs = zip(changes, self, strict=True)
        return Update._make(was if new is None else new for new, was in pairs)
