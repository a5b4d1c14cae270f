"""What the tutor needs to know about a search. `docs/design.md` says how to add one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from tutor.model.tree import Tree
    from tutor.model.values import Value
    from tutor.search.frame import Frame
    from tutor.search.history import History
    from tutor.search.options import Option
    from tutor.search.recorder import Recorder
    from tutor.search.recursion import Search
    from tutor.search.settings import Settings
    from tutor.search.steps import Step
    from tutor.search.tally import Tally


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


class Window(NamedTuple):
    """What each player is sure of, for a number line."""

    low: Value
    high: Value
    is_closed: bool  # whether the cut test has passed


class Words(Protocol):
    """All that an algorithm says about one frame."""

    def narration(self) -> Explanation: ...

    def listing(self) -> Listing: ...

    def inspection(self, node: int) -> Explanation:
        """Where a node's value came from, or why it has none."""

    def question(self) -> Explanation | None:
        """This step with its result left out, if it has a result to predict."""

    def held(self, node: int) -> Mapping[str, Value]:
        """What a node holds besides its value, or held when it returned; by name."""

    def changed(self) -> str:
        """The variable that this step gave a new value, if any."""

    def variables(self) -> Sequence[str]:
        """The names of all that a call keeps."""

    def worked(self, node: int, in_full: bool = False) -> Worked:
        """Of an inner node that has been entered. A very long history is abridged by default."""

    def window(self) -> Window | None: ...

    def note(self, node: int) -> str:
        """Small print for an inner node."""

    def counters(self) -> list[str]: ...

    def table_names(self) -> list[str]:
        """Of its side tables."""

    def side_table(self, name: str, most: int | None = None) -> SideTable:
        """As of this step. With `most`, it need hold only so many rows around the current one."""

    def data(self) -> dict[str, Any]:
        """Its own fields of `trace --json`."""

    def without_cuts(self) -> str:
        """Why there can be no cut to go to; empty where there may be one."""


class Report(Protocol):
    """All that an algorithm says about a finished search."""

    def reading(self) -> str:
        """`read 6 of 8 leaves`"""

    def savings(self) -> str:
        """`, with 1 cut`"""

    def facts(self, tally: Tally, with_nodes: bool) -> list[tuple[str, str]]: ...

    def remarks(self) -> list[str]:
        """What a reader of the answer should know about it."""

    def data(self, tally: Tally, with_nodes: bool) -> dict[str, Any]:
        """Its own fields of `solve --json`."""


class Algorithm(Protocol):
    """Practice, worksheets and `check` each ask for one more method, which it may lack."""

    title: str
    options: Sequence[Option]
    reads_every_level: bool  # whether it needs evaluations above the depth limit too

    def rule(self, settings: Settings) -> str:
        """In plain words, what most sets this search apart from other courses'; or nothing."""

    def details(self, settings: Settings) -> list[str]:
        """Those of its options that change the answer, in a word or two each."""

    def refuse(self, tree: Tree, settings: Settings) -> None:
        """Raise TutorError, with the reason, if it cannot search this tree."""

    def needs_lasting_nodes(self, settings: Settings) -> bool:
        """Whether it remembers anything by a node's number once the node has returned."""

    def recursion(self, record: Recorder) -> Search:
        """For one search from the root, or for a wrapper to take part in."""

    def search(self, record: Recorder, node: int) -> Value: ...

    def words(self, frame: Frame) -> Words: ...

    def report(self, record: Recorder) -> Report: ...
