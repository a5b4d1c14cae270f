"""The whole tree as of one step. Every view is drawn from a Frame."""

from bisect import bisect_left, bisect_right
from enum import Enum

from tutor.core.calls import NEVER, NO_CALL
from tutor.core.presenter import Presenter
from tutor.core.steps import Bound, Event, Step
from tutor.core.trace import Trace
from tutor.core.tree import MAX, NO_NODE
from tutor.core.words import Words

BEFORE_START = -1


class Status(Enum):
    WAITING = "waiting"
    OPEN = "open"
    FINISHED = "finished"
    PRUNED = "pruned"
    BEYOND = "beyond"  # below the depth limit
    RECALLED = "recalled"  # below a node whose value came from the table


UNVISITED = (Status.PRUNED, Status.BEYOND, Status.RECALLED)


class Frame:
    """A node's state is that of its latest call in this step's pass.

    It costs time in line with the depth of the tree, never its size.
    """

    def __init__(self, trace: Trace, index: int) -> None:
        self.trace, self.tree, self.settings, self.index = trace, trace.tree, trace.settings, index
        self.started = index != BEFORE_START
        step = trace[index] if self.started else None
        self.event = step.event if step else None
        self.is_done = self.event is Event.DONE
        self.shows_result = self.is_done or self.event is Event.END_PASS
        self.current = step.node if step and step.call != NO_CALL else NO_NODE
        self.stack = self.tree.lineage(self.current)
        # The last step looks back to the pass that gave the answer.
        moment = trace.calls.left[step.call] if step and self.is_done else index
        self.current_pass = trace.pass_at(moment)
        self._moment, self.move_order = moment, self.current_pass.move_order
        self._first_call = self.current_pass.counts_before.visited
        self._calls_made = bisect_right(trace.calls.entered, moment)
        self._called = dict(zip(self.stack, self.stack[1:], strict=False))
        self._step = step
        self._states: dict[int, Step | None] = {}

    @staticmethod
    def at(trace: Trace, index: int) -> "Frame":
        """Of the kind that can read this trace."""
        return trace.algorithm.new_frame(trace, index)

    @staticmethod
    def last(trace: Trace) -> "Frame":
        return Frame.at(trace, len(trace) - 1)

    @property
    def step(self) -> Step:
        return self._step or self.trace[self.index]

    @property
    def words(self) -> Words:
        return self.trace.algorithm.words(self)

    @property
    def presenter(self) -> Presenter:
        """A new presenter of this frame. Keep it while drawing, and do not ask for it again."""
        return self.trace.algorithm.words(self)

    def no_cuts_reason(self) -> str:
        """Return why this search can make no cut; or nothing, if it can make one."""
        return self.words.without_cuts()

    def iteration_end(self, offset: int) -> int | None:
        """Return the last step of the iteration that is `offset` on from here, or back.

        Return None if the search has no iterations.
        """
        return self.words.iteration_beside(offset)

    @property
    def pass_number(self) -> int:
        """From 1; or 0 where the search has no passes."""
        passes = self.trace.passes
        return (
            0
            if self.current_pass is self.trace.whole_search
            else passes.index(self.current_pass) + 1
        )

    @property
    def best_line(self) -> list[int]:
        """Best play below the root, once the pass is done."""
        outcome = self.current_pass.outcome
        return outcome.line if self.shows_result and outcome else []

    @property
    def inner_calls(self) -> range:
        """The places in the trace's `enter_steps` of this pass's calls so far."""
        steps = self.trace.enter_steps
        return range(
            bisect_left(steps, self.current_pass.first_step), bisect_right(steps, self._moment)
        )

    def _call(self, node: int) -> int:
        call = self.trace.calls.latest(node, self._calls_made)
        return call if call >= self._first_call else NO_CALL

    def entry_index(self, node: int) -> int:
        """The first step of the node's call, or NEVER if it has not been reached."""
        call = self._call(node)
        return NEVER if call == NO_CALL else self.trace.calls.entered[call]

    def return_index(self, node: int) -> int:
        """The step, past or to come, at which that call's value goes up; or NEVER."""
        call = self._call(node)
        return NEVER if call == NO_CALL else self.trace.calls.left[call]

    def final_state(self, node: int) -> Step:
        """The step at which a finished node's value went up."""
        return self.trace[self.return_index(node)]

    def previous_pass_state(self, node: int) -> Step | None:
        """What the node last returned before this pass, if anything."""
        call = self.trace.calls.latest(node, self._first_call)
        return None if call == NO_CALL else self.trace[self.trace.calls.left[call]]

    def state(self, node: int) -> Step | None:
        """The node's latest step, if the search has reached it."""
        if node not in self._states:
            self._states[node] = self._latest_step(node)
        return self._states[node]

    def _latest_step(self, node: int) -> Step | None:
        if node == self.current != NO_NODE:
            return self.step
        if node in self._called:  # a caller's last step comes just before its callee's first
            return self.trace[self.entry_index(self._called[node]) - 1]
        left = self.return_index(node)
        return self.trace[left] if left <= self.index else None

    def status(self, node: int) -> Status:
        if node in self._called:
            return Status.OPEN
        if (call := self._call(node)) != NO_CALL:
            return Status.FINISHED if self.trace.calls.left[call] <= self.index else Status.OPEN
        if self.move_order.is_beyond(node):
            return Status.BEYOND
        if self.trace.entries and self.table_hit_above(node) != NO_NODE:
            return Status.RECALLED
        return Status.WAITING if self.cut_above(node) is None else Status.PRUNED

    def _reached_above(self, node: int) -> Step | None:
        """The state of the nearest node on the way to one that has not been reached."""
        above = node
        while above != NO_NODE and self._call(above) == NO_CALL:
            above = self.tree.parents[above]
        return self.state(above) if above not in (node, NO_NODE) else None

    def table_hit_above(self, node: int) -> int:
        state = self._reached_above(node)
        return state.node if state and state.event is Event.TABLE_HIT else NO_NODE

    def cut_above(self, node: int) -> int | None:
        """The step of the cut that skipped this node, if one has."""
        state = self._reached_above(node)
        if state is None or not state.test_passed or state.event is Event.TEST:
            return None
        if not self.move_order.siblings_after(state.child):
            return None
        return self.index if state.event is Event.CUT else self.return_index(state.node) - 1

    def best_child(self, node: int) -> int:
        """The child by which a finished node's player is sure of its value, or NO_NODE.

        Where every child was only shown to be too poor to matter, none is known to be best.
        """
        if (
            self.return_index(node) > self.index
            or (state := self.final_state(node)).best == NO_NODE
        ):
            return NO_NODE
        own = Bound.LOWER if self.tree.kinds[node] is MAX else Bound.UPPER
        return state.best if state.bound & self.final_state(state.best).bound & own else NO_NODE

    def returned_children(self, node: int) -> list[Step]:
        """What this node's finished children returned, in search order."""
        ends = map(self.return_index, self.move_order.children(node))
        return [self.trace[end] for end in ends if end <= self.index]

    def visited_below(self, node: int) -> int:
        """How many nodes under a finished node the search reached."""
        return (
            bisect_right(self.trace.calls.entered, self.return_index(node)) - self._call(node) - 1
        )
