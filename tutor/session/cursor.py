"""One recorded search, and where a person stands in it: the step, and the selected node."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from tutor.core.calls import NEVER
from tutor.core.frame import BEFORE_START, Frame
from tutor.core.presenter import Explanation
from tutor.core.run import empty_trace, run_search
from tutor.core.steps import Event
from tutor.core.tree import NO_NODE
from tutor.formats.document import Document
from tutor.system.errors import TutorError
from tutor.system.jobs import PATIENCE, Job

LAST_STEP = NEVER  # as a wanted step: the end, wherever that turns out to be
_SMALL_TREE = 5_000  # its recording is waited for; a larger one can be stepped as it grows


def step_beside(steps: Sequence[int], index: int, direction: int) -> int | None:
    """The nearest of these, which are in order, after an index or before it."""
    at = bisect_right(steps, index) if direction > 0 else bisect_left(steps, index) - 1
    return steps[at] if 0 <= at < len(steps) else None


class Cursor:
    def __init__(self, document: Document, step: int = 0, selected: int = NO_NODE) -> None:
        self.wanted_step, self.selected = step, selected
        self.opened = NO_NODE  # the deepest open fold, if it is not the current node's
        self.trace = trace = empty_trace(document.tree, document.settings)
        self.recording = Job(lambda: run_search(trace), "The search").start()
        is_small = not document.tree.is_lazy and len(document.tree) <= _SMALL_TREE
        self.recording.wait(PATIENCE if is_small else 0.01)

    @property
    def problem(self) -> str | None:
        """Why the search cannot start, or stopped early."""
        return self.recording.problem

    @property
    def index(self) -> int:
        """The step on show: the wanted one, or the last that has been recorded."""
        return min(self.wanted_step, len(self.trace) - 1)

    @property
    def frame(self) -> Frame:
        return Frame.at(self.trace, self.index)

    @property
    def is_at_end(self) -> bool:
        return self.wanted_step == LAST_STEP or self.frame.is_done

    def explanation(self, frame: Frame) -> Explanation:
        """The selected node if there is one, or else the step."""
        if self.selected != NO_NODE:
            return frame.presenter.inspection(self.selected)
        is_last = frame.index == len(self.trace) - 1
        if frame.started and is_last and self.problem and not self.recording.is_cancelled:
            return Explanation(["The search stopped here."], self.problem)
        if frame.started:
            return frame.presenter.narration()
        if self.problem:
            return Explanation(["The search cannot start."], self.problem)
        return Explanation([], "The search is starting.")

    def go(self, index: int) -> None:
        if self.index == BEFORE_START and self.problem:
            raise TutorError(f"The search cannot start. {self.problem}")
        self.wanted_step = max(0, index)
        self.selected = self.opened = NO_NODE

    def step(self, by: int) -> None:
        if self.recording.is_running and self.wanted_step != LAST_STEP:
            self.go(self.wanted_step + by)  # it will be there by the time that it is drawn
        else:
            self.go(min(self.index + by, len(self.trace) - 1))

    def go_to_number(self, text: str) -> None:
        """Go to a step as people count them, from 1."""
        digits = text.strip().replace(",", "")
        number = int(digits) if digits.isdecimal() and len(digits) < 10 else 0
        if not 1 <= number <= (NEVER if self.recording.is_running else max(len(self.trace), 1)):
            raise TutorError(f"The steps are numbered from 1 to {len(self.trace)}.")
        self.go(number - 1)

    def cut_beside(self, direction: int) -> int | None:
        """The next cut's step, or the previous one's, among those recorded so far."""
        return step_beside(self.trace.cut_steps, self.index, direction)

    def step_over(self) -> None:
        """Finish the iteration; or the node that was just entered, or else the next to be."""
        self.go(index := self.index)
        if (end := self.frame.iteration_end(1)) is not None:
            self.go(end)
            return
        while 0 <= index < len(self.trace):
            step = self.trace[index]
            if step.event is Event.ENTER:
                self.go(self.trace.calls.left[step.call])
                return
            if index > self.index and step.event in _ENDINGS:
                self.go(index)
                return
            index += 1


_ENDINGS = (Event.LEAF, Event.RETURN, Event.END_PASS, Event.DONE)
