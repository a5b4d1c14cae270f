"""The whole tree as of one step. Every view is drawn from a Frame."""

from bisect import bisect_left, bisect_right
from enum import Enum

from tutor.model.tree import MAX, NO_NODE
from tutor.search.calls import NEVER, NO_CALL
from tutor.search.steps import Bound, Event, Step
from tutor.search.trace import Trace
from tutor.search.words import Words

BEFORE_START = -1


class Status(Enum):
    WAITING = "waiting"
    OPEN = "open"
    FINISHED = "finished"
    PRUNED = "pruned"
    BEYOND = "beyond"  # below the depth limit
    RECALLED = "recalled"  # below a node whose value came from the table


UNSEEN = (Status.PRUNED, Status.BEYOND, Status.RECALLED)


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
        self.this_pass = trace.pass_at(moment)
        self._moment, self.route = moment, self.this_pass.route
        self._first_call = self.this_pass.before.visited
        self._calls_made = bisect_right(trace.calls.entered, moment)
        self._called = dict(zip(self.stack, self.stack[1:], strict=False))
        self._step = step
        self._states: dict[int, Step | None] = {}

    @staticmethod
    def at(trace: Trace, index: int) -> "Frame":
        """Of the kind that can read this trace."""
        return trace.algorithm.frame(trace, index)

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
    def pass_number(self) -> int:
        """From 1; or 0 where the search has no passes."""
        passes = self.trace.passes
        return 0 if self.this_pass is self.trace.whole else passes.index(self.this_pass) + 1

    @property
    def best_line(self) -> list[int]:
        """Best play below the root, once the pass is done."""
        outcome = self.this_pass.outcome
        return outcome.line if self.shows_result and outcome else []

    @property
    def inner_calls(self) -> range:
        """The places in the trace's `enter_steps` of this pass's calls so far."""
        steps = self.trace.enter_steps
        return range(
            bisect_left(steps, self.this_pass.first_step), bisect_right(steps, self._moment)
        )

    def _call(self, node: int) -> int:
        call = self.trace.calls.latest(node, self._calls_made)
        return call if call >= self._first_call else NO_CALL

    def entered(self, node: int) -> int:
        """The first step of the node's call, or NEVER if it has not been reached."""
        call = self._call(node)
        return NEVER if call == NO_CALL else self.trace.calls.entered[call]

    def left(self, node: int) -> int:
        """The step, past or to come, at which that call's value goes up; or NEVER."""
        call = self._call(node)
        return NEVER if call == NO_CALL else self.trace.calls.left[call]

    def final(self, node: int) -> Step:
        """The step at which a finished node's value went up."""
        return self.trace[self.left(node)]

    def earlier(self, node: int) -> Step | None:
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
            return self.trace[self.entered(self._called[node]) - 1]
        left = self.left(node)
        return self.trace[left] if left <= self.index else None

    def status(self, node: int) -> Status:
        if node in self._called:
            return Status.OPEN
        if (call := self._call(node)) != NO_CALL:
            return Status.FINISHED if self.trace.calls.left[call] <= self.index else Status.OPEN
        if self.route.is_beyond(node):
            return Status.BEYOND
        if self.trace.entries and self.hit_above(node) != NO_NODE:
            return Status.RECALLED
        return Status.WAITING if self.cut_above(node) is None else Status.PRUNED

    def _reached_above(self, node: int) -> Step | None:
        """The state of the nearest node on the way to one that has not been reached."""
        above = node
        while above != NO_NODE and self._call(above) == NO_CALL:
            above = self.tree.parents[above]
        return self.state(above) if above not in (node, NO_NODE) else None

    def hit_above(self, node: int) -> int:
        state = self._reached_above(node)
        return state.node if state and state.event is Event.TABLE_HIT else NO_NODE

    def cut_above(self, node: int) -> int | None:
        """The step of the cut that skipped this node, if one has."""
        state = self._reached_above(node)
        if state is None or not state.passed or state.event is Event.TEST:
            return None
        if not self.route.after(state.child):
            return None
        return self.index if state.event is Event.CUT else self.left(state.node) - 1

    def chosen(self, node: int) -> int:
        """The child by which a finished node's player is sure of its value, or NO_NODE.

        Where every child was only shown to be too poor to matter, none is known to be best.
        """
        if self.left(node) > self.index or (state := self.final(node)).best == NO_NODE:
            return NO_NODE
        own = Bound.LOWER if self.tree.kinds[node] is MAX else Bound.UPPER
        return state.best if state.bound & self.final(state.best).bound & own else NO_NODE

    def returned(self, node: int) -> list[Step]:
        """What this node's finished children returned, in search order."""
        ends = map(self.left, self.route.children(node))
        return [self.trace[end] for end in ends if end <= self.index]

    def visited_below(self, node: int) -> int:
        """How many nodes under a finished node the search reached."""
        return bisect_right(self.trace.calls.entered, self.left(node)) - self._call(node) - 1
