"""Every value that a call's v, α and β have held."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.node_rules import has_v, rule_at
from tutor.core.steps import OPENING_EVENTS, Event, Step
from tutor.core.values import Payoff, Value

History = list[Payoff | None]  # None stands for values that are left out
_MOST_STEPS = 400  # of one call, before a history may be abridged


class CallHistories(NamedTuple):
    """The history of each of a call's variables. v's begins once a child has returned."""

    alpha: History
    beta: History
    v: History

    def add(self, step: Step, is_after_a_gap: bool = False) -> None:
        """Append those of a step's values that have changed."""
        _append_if_new(self.alpha, step.alpha, is_after_a_gap)
        _append_if_new(self.beta, step.beta, is_after_a_gap)
        # A return is left out, since what fail-hard returns was never v.
        if step.event not in OPENING_EVENTS and step.event is not Event.RETURN:
            _append_if_new(self.v, step.v, is_after_a_gap)


def _append_if_new(history: History, value: Value, is_after_a_gap: bool) -> None:
    if history and history[-1] == value:
        return
    if is_after_a_gap:
        history.append(None)
    history.append(value)


def own_steps(frame: Frame, node: int) -> Iterator[Step]:
    """Yield the steps so far of a reached node's call, without those of its children."""
    trace = frame.trace
    index = frame.entry_index(node)
    call = trace[index].call
    last = min(frame.return_index(node), frame.index)
    while index <= last:
        step = trace[index]
        if step.call == call:
            yield step
            index += 1
        else:
            # Jump over the child's call. Its store in a table comes after its return.
            index = max(index, trace.calls.left[step.call]) + 1


def call_histories(frame: Frame, node: int, in_full: bool) -> CallHistories:
    """Return the histories so far of a reached node's call.

    Unless they are wanted `in_full`, those of a very long call skip to the latest values.
    """
    histories = CallHistories([], [], [])
    for count, step in enumerate(own_steps(frame, node)):
        if count == _MOST_STEPS and not in_full:
            if frame.has_returned(node):
                latest = frame.trace[frame.return_index(node) - 1]
            else:
                latest = frame.state(node) or step
            histories.add(latest, is_after_a_gap=True)
            break
        histories.add(step)
    if not rule_at(frame.tree, node).has_running_v:
        state = frame.state(node)
        histories.v[:] = [state.v] if state and has_v(frame.tree, state) else []
    return histories
