"""One moment of a search. A step states facts, never prose or colour."""

from enum import Enum, IntEnum
from typing import NamedTuple

from tutor.core.values import Payoff, Value, show


class StepKind(Enum):
    """The base of all kinds of step. An algorithm with steps of its own derives an enum from it.

    A member's name, in lower case, is the `kind` of `trace --json`.
    """


class Event(StepKind):
    """The kinds of step that a `Recorder` is told of."""

    ENTER = 0  # an inner node is called, with the window handed down
    LEAF = 1  # a value is read, at a leaf or at the depth limit
    FOLD = 2  # a child's value is combined into v
    UPDATE = 3  # α or β takes v into account
    TEST = 4  # v is compared with α or β
    CUT = 5  # the test passed, and children are skipped
    RETURN = 6
    DONE = 7  # the search is over
    BEGIN_PASS = 8  # a new search from the root begins; no call is open yet, so there is no v
    END_PASS = 9
    TABLE_HIT = 10  # an entry of the transposition table ends the call
    TABLE_NO_USE = 11  # an entry is found that cannot end it; the node is entered next
    TABLE_STORE = 12  # a node that has just returned is put in the table


OPENING_EVENTS = (Event.TABLE_NO_USE, Event.ENTER)  # the call has no child's value yet
ONE_STEP_CALL_EVENTS = (Event.LEAF, Event.TABLE_HIT)  # the step is the whole of its call


class Bound(IntEnum):
    """What v proves about the node's true value. As bits, EXACT is LOWER and UPPER together."""

    NONE = 0
    LOWER = 1
    UPPER = 2
    EXACT = 3


_BOUND_PREFIXES = ("v=", "≥", "≤", "")


def show_with_bound(v: Payoff, bound: Bound) -> str:
    """Return `4`, `≥4` or `≤4`; or `v=4` if v proves nothing about the node."""
    return _BOUND_PREFIXES[bound] + show(v)


# Best play from a node, as a linked list: its best child, and best play from there.
BestLine = tuple[int, "BestLine"] | None

# Bit flags for what a value rests on besides real leaves: an evaluation at the depth limit, or
# such an evaluation that is infinite.
GUESS = 1
INFINITE_GUESS = 2


class TableEntry(NamedTuple):
    """A row of a transposition table."""

    node: int  # where it was stored
    plies_left: int | None  # how deep the search looked from there; None for to the end
    v: Value  # with the distance to any win counted from that node
    bound: Bound
    line: BestLine
    guess_flags: int
    step: int  # the index of the step that stored it


class Step(NamedTuple):
    """What happened in a call, and the whole state of that call afterwards."""

    event: StepKind
    call: int  # calls are numbered in their order of entry
    node: int
    child: int  # the child that was last combined into v, or NO_NODE
    best: int  # the child that v came from, or NO_NODE
    v: Value  # at RETURN, the value returned
    alpha: Value
    beta: Value
    bound: Bound
    test_passed: bool  # whether the cut test has passed
    children_bounded: bool  # whether no child so far can be better for the player than it reported

    @property
    def bound_text(self) -> str:
        """What this step proves about its node: `4`, `≥4` or `≤4`; or else `v=4`."""
        return show_with_bound(self.v, self.bound)
