"""The whole tree as of one step. Every view is drawn from a Frame."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from enum import Enum
from itertools import pairwise

from tutor.core.calls import NEVER, NO_CALL
from tutor.core.node_rules import rule_at
from tutor.core.presenter import Presenter
from tutor.core.recorder import Counts
from tutor.core.steps import Event, Step
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE

BEFORE_START = -1  # the index of the frame in which the search has not begun


class Status(Enum):
    """How far the search has come with a node."""

    WAITING = "waiting"
    OPEN = "open"  # on the call stack
    FINISHED = "finished"
    PRUNED = "pruned"
    BEYOND = "beyond"  # below the depth limit, or ruled out by a fixed move
    RECALLED = "recalled"  # below a node whose value came from the table


UNVISITED = (Status.PRUNED, Status.BEYOND, Status.RECALLED)  # and never to be, in this pass


class Frame:
    """A trace at one step. A node's state is that of its latest call in this step's pass.

    Making one costs time in line with the depth of the tree, never its size.
    """

    def __init__(self, trace: Trace, index: int) -> None:
        self.trace = trace
        self.tree = trace.tree
        self.settings = trace.settings
        self.index = index
        self.started = index != BEFORE_START

        step = self._step = trace[index] if self.started else None
        self.event = step.event if step else None
        self.is_done = self.event is Event.DONE
        self.shows_result = self.is_done or self.event is Event.END_PASS
        self.current = step.node if step and step.call != NO_CALL else NO_NODE
        self.stack = self.tree.lineage(self.current)
        self._open_child = dict(pairwise(self.stack))  # by caller

        # The last step looks back to the pass that gave the answer.
        self._moment = trace.calls.left[step.call] if step and self.is_done else index
        self.current_pass = trace.pass_at(self._moment)
        self.move_order = self.current_pass.move_order
        self._first_call = self.current_pass.counts_before.visited
        self._calls_made = bisect_right(trace.calls.entered, self._moment)
        self._states: dict[int, Step | None] = {}

    @staticmethod
    def at(trace: Trace, index: int) -> Frame:
        """Return a trace's frame at this step, of the class that its algorithm uses."""
        return trace.algorithm.new_frame(trace, index)

    @staticmethod
    def last(trace: Trace) -> Frame:
        """Return a trace's frame at its latest step."""
        return Frame.at(trace, len(trace) - 1)

    # The step

    @property
    def step(self) -> Step:
        """This frame's step. Raise IndexError before the start."""
        return self._step or self.trace[self.index]

    @property
    def presenter(self) -> Presenter:
        """A new presenter of this frame."""
        return self.trace.new_presenter(self)

    @property
    def pass_number(self) -> int:
        """The number of this step's pass, from 1; or 0 if the search has no passes."""
        if self.current_pass is self.trace.whole_search:
            return 0
        return self.trace.passes.index(self.current_pass) + 1

    @property
    def pass_counts(self) -> Counts:
        """The work done so far in this step's pass."""
        if self.shows_result and self.current_pass.outcome:
            return self.current_pass.outcome.counts
        return self.trace.counts(self.index).since(self.current_pass.counts_before)

    @property
    def best_line(self) -> list[int]:
        """Best play below the root, once the pass is done."""
        outcome = self.current_pass.outcome
        return outcome.line if self.shows_result and outcome else []

    @property
    def inner_calls(self) -> range:
        """The places in the trace's `enter_steps` of this pass's calls so far."""
        enter_steps = self.trace.enter_steps
        first = bisect_left(enter_steps, self.current_pass.first_step)
        return range(first, bisect_right(enter_steps, self._moment))

    def no_cuts_reason(self) -> str:
        """Return a sentence on why this search makes no cuts, or nothing if it may make some."""
        return self.trace.algorithm.no_cuts_reason(self.tree)

    def iteration_end(self, offset: int) -> int | None:
        """Return the last step of the iteration that is `offset` on from here, or back.

        Return None if the search has no iterations.
        """
        return None

    # A node's call

    def _latest_call(self, node: int) -> int:
        """Return the number of a node's latest call in this pass, or NO_CALL."""
        call = self.trace.calls.latest(node, self._calls_made)
        return call if call >= self._first_call else NO_CALL

    def entry_index(self, node: int) -> int:
        """Return the index of the first step of a node's call, or NEVER if it is not reached."""
        call = self._latest_call(node)
        return NEVER if call == NO_CALL else self.trace.calls.entered[call]

    def return_index(self, node: int) -> int:
        """Return the index of the step, past or to come, at which a node returns; or NEVER."""
        call = self._latest_call(node)
        return NEVER if call == NO_CALL else self.trace.calls.left[call]

    def has_returned(self, node: int) -> bool:
        return self.return_index(node) <= self.index

    def first_state(self, node: int) -> Step:
        """Return the first step of a reached node's call, with the window that it was given."""
        return self.trace[self.entry_index(node)]

    def final_state(self, node: int) -> Step:
        """Return the step at which a finished node's value went up."""
        return self.trace[self.return_index(node)]

    def caller_state(self, child: int) -> Step:
        """Return the state of a reached node's parent at the moment when it called the node."""
        return self.trace[self.entry_index(child) - 1]

    def previous_pass_state(self, node: int) -> Step | None:
        """Return the step at which a node last returned before this pass, or None."""
        call = self.trace.calls.latest(node, self._first_call)
        return None if call == NO_CALL else self.trace[self.trace.calls.left[call]]

    def state(self, node: int) -> Step | None:
        """Return a node's latest step, or None if the search has not reached it."""
        if node not in self._states:
            self._states[node] = self._latest_step(node)
        return self._states[node]

    def _latest_step(self, node: int) -> Step | None:
        if node != NO_NODE and node == self.current:
            return self.step
        if node in self._open_child:
            return self.caller_state(self._open_child[node])
        return_index = self.return_index(node)
        return self.trace[return_index] if return_index <= self.index else None

    def status(self, node: int) -> Status:
        """Return how far the search has come with a node."""
        if node in self._open_child:
            return Status.OPEN
        call = self._latest_call(node)
        if call != NO_CALL:
            return Status.FINISHED if self.trace.calls.left[call] <= self.index else Status.OPEN
        if self.move_order.is_beyond(node):
            return Status.BEYOND
        if self.trace.entries and self.table_hit_above(node) != NO_NODE:
            return Status.RECALLED
        return Status.WAITING if self.cut_above(node) is None else Status.PRUNED

    # Why a node was not reached

    def _nearest_reached_ancestor(self, node: int) -> Step | None:
        """Return the state of the lowest reached node above one that has not been reached."""
        ancestor = node
        while ancestor != NO_NODE and self._latest_call(ancestor) == NO_CALL:
            ancestor = self.tree.parents[ancestor]
        return None if ancestor in (node, NO_NODE) else self.state(ancestor)

    def table_hit_above(self, node: int) -> int:
        """Return the ancestor whose value came from the table, so that it hid this node.

        Return NO_NODE if there is none.
        """
        state = self._nearest_reached_ancestor(node)
        return state.node if state and state.event is Event.TABLE_HIT else NO_NODE

    def cut_above(self, node: int) -> int | None:
        """Return the index of the cut that has skipped this node, or None."""
        state = self._nearest_reached_ancestor(node)
        if state is None or not state.test_passed or state.event is Event.TEST:
            return None
        if not self.move_order.siblings_after(state.child):
            return None
        return self.index if state.event is Event.CUT else self.return_index(state.node) - 1

    # A node's children

    def best_child(self, node: int) -> int:
        """Return the child by which a finished node's player is sure of its value, or NO_NODE.

        If every child was only shown to be too poor to matter, none is known to be best.
        """
        if not self.has_returned(node):
            return NO_NODE
        state = self.final_state(node)
        if state.best == NO_NODE:
            return NO_NODE
        own_side = rule_at(self.tree, node).partial_bound
        is_proven = state.bound & self.final_state(state.best).bound & own_side
        return state.best if is_proven else NO_NODE

    def returned_children(self, node: int) -> list[Step]:
        """Return the last step of each finished child of a node, in search order."""
        return_indexes = map(self.return_index, self.move_order.children(node))
        return [self.trace[index] for index in return_indexes if index <= self.index]

    def visited_below(self, node: int) -> int:
        """Return how many nodes under a finished node the search reached."""
        calls_by_its_return = bisect_right(self.trace.calls.entered, self.return_index(node))
        return calls_by_its_return - self._latest_call(node) - 1
