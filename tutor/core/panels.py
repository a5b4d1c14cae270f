"""What a Presenter may show beside the tree, as data. The renderers draw each kind."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tutor.core.values import show

if TYPE_CHECKING:
    from tutor.core.history import History
    from tutor.core.steps import Step
    from tutor.core.tree import Tree
    from tutor.core.values import Payoff, Value


class Counters(NamedTuple):
    """The work done so far, for the heading: `leaves 3/8` and `cuts 1`."""

    texts: list[str]


class Cut(NamedTuple):
    """A cut, as the worked answer reports it."""

    step: int
    test: str  # `v = -3 ≤ α = 4`
    skipped: Sequence[int]


class CallWorking(NamedTuple):
    """One call of an inner node, as it would be written on paper."""

    node: int
    variables: Mapping[str, History]  # by name
    changed: str  # the variable that the step on show gave a new value, if any
    returned: Step | None  # None while the call is open
    cut: Cut | None
    utilities: Payoff | None = None  # the tuple that it returned, if it returned one
    remark: str = ""


class CallStack(NamedTuple):
    """The calls of a recursive search. The stack and the worked answer are drawn from this."""

    variables: Sequence[str]  # the names of those that each call keeps
    # Given an inner node that has been entered, and whether a very long history is wanted in full.
    working: Callable[[int, bool], CallWorking]
    # Given an inner node that has returned and the most terms to show, it returns the node's sum.
    equation: Callable[[int, int], str]


class NumberLine(NamedTuple):
    """The window: what MAX is sure of, and what MIN is sure of."""

    low: Value
    high: Value
    is_closed: bool  # whether the cut test has passed
    tags: tuple[str, str] | None = None  # names for its ends, in place of what each player has
    mark: tuple[Value, str] | None = None  # another point, and its name

    def with_variable_tags(self) -> NumberLine:
        """Return a copy whose ends are named α and β, or by their values once it is closed."""
        if self.is_closed:  # one end is now v
            return self._replace(tags=(f"≥ {show(self.low)}", f"≤ {show(self.high)}"))
        return self._replace(tags=(f"α={show(self.low)}", f"β={show(self.high)}"))


class Interval(NamedTuple):
    """A range of values, with or without each of its ends."""

    low: Value
    high: Value
    includes_low: bool
    includes_high: bool

    def contains(self, value: Value) -> bool:
        if self.includes_low and value == self.low:
            return True
        if self.includes_high and value == self.high:
            return True
        return self.low < value < self.high


class Ruler(NamedTuple):
    """The ranges of an unknown that give different searches, and its value in this one."""

    letter: str
    value: Value
    intervals: Sequence[Interval]
    samples: Sequence[Value]  # a value in each interval
    captions: Sequence[Sequence[str]]  # for each interval, its wordings from longest to shortest
    step: Value = 1  # how far one nudge moves it, at most


class LetterConditions(NamedTuple):
    """What can be asked about any node that the search may reach, when leaves are letters."""

    # Given the node, it returns a sentence on why it is never, sometimes or always pruned.
    reason: Callable[[int], str]
    # Given the node, it returns a value for each letter that prunes it, or None if none does.
    values_that_prune: Callable[[int], Mapping[str, Value] | None]


class Phases(NamedTuple):
    """The stages of one iteration, and which of them this step is."""

    title: str
    names: Sequence[str]
    current: int


class Playout(NamedTuple):
    """Moves that this step plays out on a game's board."""

    length: int
    # Given a number of moves, it returns a tree whose root is the position after them.
    position_after: Callable[[int], Tree]


class SideTable(NamedTuple):
    """The contents of a `TablePanel` at one step."""

    heading: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    current: int | None  # the index of the row to highlight
    note: str = ""
    bars: Sequence[tuple[float, float]] = ()  # for each row, two shares of a whole, end to end
    curves: Sequence[Sequence[float]] = ()  # for each row, a share as time went by
    curves_heading: str = ""

    @property
    def caption(self) -> str:
        """The heading and any note, as one line."""
        return ": ".join(filter(None, [self.heading, self.note]))


class TablePanel(NamedTuple):
    """An algorithm's own table. Its rows are worked out only if it is shown."""

    name: str
    is_in_use: bool  # whether this step is about it; the first such table comes to the front
    # Given how many rows around the current one are enough, or None for all of them.
    contents: Callable[[int | None], SideTable]
    # Whether it sums up the search so far. Such a table stays behind the code until it is in use,
    # and then comes before any other table.
    is_summary: bool = False


Panel = Counters | CallStack | NumberLine | Ruler | LetterConditions | Phases | Playout | TablePanel
PanelType = TypeVar("PanelType", bound=Panel)


def find_panel(panels: Iterable[Panel], kind: type[PanelType]) -> PanelType | None:
    """Return the first panel of this kind, or None."""
    for panel in panels:
        if isinstance(panel, kind):
            return panel
    return None


def table_panels(panels: Iterable[Panel]) -> list[TablePanel]:
    """Return the panels that are tables, in their order."""
    return [panel for panel in panels if isinstance(panel, TablePanel)]
