"""All that an algorithm says about one frame."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.model.tree import CHANCE, MAX, MIN
from tutor.model.values import show

if TYPE_CHECKING:
    from tutor.games.played import Played
    from tutor.model.values import Value, Worth
    from tutor.search.frame import Frame
    from tutor.search.history import History
    from tutor.search.steps import Step


class Explanation(NamedTuple):
    working: list[str]  # the computation, with the real numbers
    why: str
    follows_on: bool = False  # the last line of working is the new one; the rest led to it


class Listing(NamedTuple):
    heading: str
    lines: list[str]
    current: int | None


class SideTable(NamedTuple):
    heading: str  # the name of its pane
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    current: int | None
    note: str = ""
    bars: Sequence[tuple[float, float]] = ()  # for each row, two shares of a whole, end to end
    curves: Sequence[Sequence[float]] = ()  # for each row, a share as time went by


class Cut(NamedTuple):
    step: int
    test: str  # `v = -3 ≤ α = 4`
    skipped: Sequence[int]


class Worked(NamedTuple):
    """One call of an inner node, as it would be written on paper."""

    node: int
    variables: Mapping[str, History]  # by name
    changed: str  # the variable that the step on show gave a new value, if any
    returned: Step | None
    cut: Cut | None
    utilities: Worth | None = None  # that it returned, of which the step has the mover's own
    remark: str = ""


class Window(NamedTuple):
    """What each player is sure of, for a number line."""

    low: Value
    high: Value
    is_closed: bool  # whether the cut test has passed
    tags: tuple[str, str] | None = None  # for its ends, where they are no promises to MAX and MIN
    mark: tuple[Value, str] | None = None  # another point, and its name

    def by_name(self) -> Window:
        """Once it is closed, one end is v."""
        low, high = (
            (f"≥ {show(self.low)}", f"≤ {show(self.high)}")
            if self.is_closed
            else (f"α={show(self.low)}", f"β={show(self.high)}")
        )
        return self._replace(tags=(low, high))


class Mover(NamedTuple):
    name: str
    seat: int | None  # from 0, for its shape and colour; None for chance


MOVERS = {MAX: Mover("MAX", 0), MIN: Mover("MIN", 1), CHANCE: Mover("CHANCE", None)}


class Stretch(NamedTuple):
    low: Value
    high: Value
    has_low: bool
    has_high: bool

    def holds(self, value: Value) -> bool:
        is_end = (self.has_low and value == self.low) or (self.has_high and value == self.high)
        return is_end or self.low < value < self.high


class Ruler(NamedTuple):
    """The ranges of an unknown, and where it stands among them."""

    letter: str
    at: Value
    stretches: Sequence[Stretch]
    samples: Sequence[Value]  # one in each
    captions: Sequence[Sequence[str]]  # for each, the longest first


class Phases(NamedTuple):
    title: str
    names: Sequence[str]
    current: int


class Account(NamedTuple):
    """For people, and for scripts."""

    lines: list[str]
    data: dict[str, Any]


class Words(ABC):
    def __init__(self, frame: Frame) -> None:
        self.frame, self.tree = frame, frame.tree

    # The step

    @abstractmethod
    def narration(self) -> Explanation: ...

    @abstractmethod
    def listing(self) -> Listing: ...

    def question(self) -> Explanation | None:
        """This step with its result left out, if it has a result to predict."""
        return None

    def changed(self) -> str:
        """The variable that this step gave a new value, if any."""
        return ""

    def counters(self) -> list[str]:
        return []

    def data(self) -> dict[str, Any]:
        """Its own fields of `trace --json`."""
        return {}

    def without_cuts(self) -> str:
        """Why there can be no cut to go to; empty where there may be one."""
        return ""

    def iteration_beside(self, by: int) -> int | None:
        """For a search that has iterations, the step that ends one so many on or back."""
        return None

    # A node

    @abstractmethod
    def inspection(self, node: int) -> Explanation:
        """Where a node's value came from, or why it has none."""

    @abstractmethod
    def label(self, node: int) -> str:
        """What is known of its value: `4`, `≥4`; or nothing, and then a leaf shows its own."""

    @abstractmethod
    def standing(self, node: int) -> str:
        """The same in words: `open, at least 4`."""

    def mover(self, node: int) -> Mover:
        return MOVERS[self.tree.kinds[node]]

    def picked(self, node: int) -> int | None:
        """Where its label is a tuple, the place in it of the number that matters."""
        return None

    def edge(self, node: int) -> str:
        """What is written on the edge above it, after any move."""
        return ""

    def note(self, node: int) -> str:
        """Small print."""
        return ""

    def held(self, node: int) -> Mapping[str, Value]:
        """What a node holds besides its value, or held when it returned; by name."""
        return {}

    def variables(self) -> Sequence[str]:
        """The names of all that a call keeps; none, if it makes no calls."""
        return ()

    def worked(self, node: int, in_full: bool = False) -> Worked:
        """Of an inner node that has been entered. A very long history is abridged by default."""
        raise NotImplementedError

    def jotted(self, node: int) -> list[list[str]]:
        """A figure's working where there are no calls: rows of a name and its values in turn."""
        return []

    def facts(self, node: int | None) -> dict[str, str]:
        """What a lesson may quote of a node or of the search, besides what holds for any."""
        return {}

    # What is drawn beside the tree

    def window(self) -> Window | None:
        return None

    def ruler(self) -> Ruler | None:
        return None

    def phases(self) -> Phases | None:
        return None

    def playout_length(self) -> int:
        """How many moves this step plays on a game's board."""
        return 0

    def playout_position(self, moves: int) -> Played:
        """A tree whose root is the position after so many of them."""
        raise NotImplementedError

    def table_names(self) -> list[str]:
        """Of its side tables."""
        return []

    def table_in_use(self) -> str | None:
        """The one that this step is about."""
        return None

    def side_table(self, name: str, most: int | None = None) -> SideTable:
        """As of this step. With `most`, it need hold only so many rows around the current one."""
        raise KeyError(name)
