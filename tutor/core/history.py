"""Every value that a call's v, α and β have held."""

from collections.abc import Iterator

from tutor.core.frame import Frame
from tutor.core.steps import OPENING_EVENTS, Event, Step
from tutor.core.values import Payoff

# None stands for values that are left out.
History = list[Payoff | None]
_MOST_STEPS = 400  # of one call, where a history may be abridged


def own_steps(frame: Frame, node: int) -> Iterator[Step]:
    """The steps so far of a reached node's call, without those of its children."""
    trace, index = frame.trace, frame.entry_index(node)
    call, last = trace[index].call, min(frame.return_index(node), frame.index)
    while index <= last:
        step = trace[index]
        if step.call == call:
            yield step
            index += 1
        else:
            index = max(index, trace.calls.left[step.call]) + 1  # a store follows a return


def histories(frame: Frame, node: int, in_full: bool) -> dict[str, History]:
    """By the field of a Step. α and β start as handed down, and v once a child has returned."""
    found: dict[str, History] = {"alpha": [], "beta": [], "v": []}

    def note(step: Step, after_a_gap: bool = False) -> None:
        # What fail-hard returns was never v.
        has_v = step.event not in (*OPENING_EVENTS, Event.RETURN)
        for field, values in found.items():
            if (has_v or field != "v") and [getattr(step, field)] != values[-1:]:
                values += [None, getattr(step, field)] if after_a_gap else [getattr(step, field)]

    for count, step in enumerate(own_steps(frame, node)):
        if count == _MOST_STEPS and not in_full:
            last = frame.state(node) or step
            is_over = frame.return_index(node) <= frame.index
            note(frame.trace[frame.return_index(node) - 1] if is_over else last, after_a_gap=True)
            break
        note(step)
    return found
