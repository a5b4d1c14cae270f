"""One moment of a search. A step states facts, never prose or colour."""

from enum import IntEnum
from typing import NamedTuple

from tutor.core.values import Payoff, Value, show


class Event(IntEnum):
    ENTER = 0  # an inner node is called, with the window handed down
    LEAF = 1  # a value is read, at a leaf or at the depth limit
    FOLD = 2  # a child's value goes into v
    UPDATE = 3  # α or β takes v into account
    TEST = 4
    CUT = 5  # the test passed and children are skipped
    RETURN = 6
    DONE = 7
    BEGIN_PASS = 8  # no call is open yet, so there is no v
    END_PASS = 9
    TABLE_HIT = 10  # an entry of the table ends the call
    TABLE_NO_USE = 11  # an entry is found that cannot; the node is entered next
    TABLE_STORE = 12  # just after a return
    START = 13  # of a search by iterations, each of which has the next four phases
    SELECT = 14
    EXPAND = 15
    SIMULATE = 16
    BACK_UP = 17


OPENING_EVENTS = (Event.TABLE_NO_USE, Event.ENTER)  # the call has no child's value yet
ONE_STEP_CALL_EVENTS = (Event.LEAF, Event.TABLE_HIT)  # the whole of its call


class Bound(IntEnum):
    """What v proves about the node's true value. EXACT is LOWER and UPPER together."""

    NONE = 0
    LOWER = 1
    UPPER = 2
    EXACT = 3


_SIGNS = ("v=", "≥", "≤", "")


# Best play from a node on: its best child, and best play from there.
BestLine = tuple[int, "BestLine"] | None
# What a value rests on besides real leaves. They are bits.
GUESS, INFINITE_GUESS = 1, 2


class TableEntry(NamedTuple):
    """A row of a transposition table."""

    node: int  # where it was stored
    plies_left: int | None  # None: to the end
    v: Value  # with any win counted from that node
    bound: Bound
    line: BestLine
    guess_flags: int
    step: int


class Step(NamedTuple):
    """What happened, and the call's whole state afterwards."""

    event: Event
    call: int
    node: int
    child: int  # the child last folded in, or NO_NODE
    best: int  # the child that v came from, or NO_NODE
    v: Value  # at RETURN, the value returned
    alpha: Value
    beta: Value
    bound: Bound
    test_passed: bool  # whether the cut test has passed
    children_bounded: bool  # whether no child so far can be better for the player than it reported

    @property
    def bound_text(self) -> str:
        """`4`, `≥4` or `≤4`; or `v=4` while v proves nothing about the node."""
        return show_with_bound(self.v, self.bound)


def show_with_bound(v: Payoff, bound: Bound) -> str:
    return _SIGNS[bound] + show(v)
