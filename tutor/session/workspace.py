"""The open tree: its recorded search, where the user stands in it, and undo."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from tutor.core.calls import NEVER
from tutor.core.frame import BEFORE_START, Frame
from tutor.core.presenter import Explanation
from tutor.core.run import empty_trace, run_search
from tutor.core.settings import Settings
from tutor.core.steps import Event
from tutor.core.tree import NO_NODE, Tree
from tutor.formats.document import Document
from tutor.session.blanks import blank_leaves
from tutor.session.changes import Change
from tutor.system.errors import TutorError
from tutor.system.jobs import PATIENCE, Job

if TYPE_CHECKING:
    from tutor.explain.hiding import ScreenPart

LAST_STEP = NEVER  # as a wanted step, it means the end, wherever that turns out to be

# The recording of a tree of this many nodes is waited for. A larger one is stepped as it grows.
_SMALL_TREE = 5_000
_MOST_DIGITS = 9
_ENDING_EVENTS = (Event.LEAF, Event.RETURN, Event.END_PASS, Event.DONE)


def nearest_step(steps: Sequence[int], index: int, direction: int) -> int | None:
    """Return the first of the sorted steps after `index` (direction 1), or the last before it (-1).

    Return None if there is none on that side.
    """
    position = bisect_right(steps, index) if direction > 0 else bisect_left(steps, index) - 1
    return steps[position] if 0 <= position < len(steps) else None


class Cursor:
    """One document's search, recorded in the background, with the step and node on show."""

    def __init__(
        self,
        document: Document,
        step: int = 0,
        selected: int = NO_NODE,
        hidden: frozenset[ScreenPart] = frozenset(),
    ) -> None:
        self._document = document
        self.wanted_step = step  # it may lie beyond the steps that are recorded so far
        self.selected = selected
        self._last_frame: Frame | None = None  # one key asks for the frame many times
        self.opened = NO_NODE  # the deepest open fold, if it is not the current node's
        trace = empty_trace(document.tree, document.settings)
        if hidden:
            from tutor.explain.hiding import hide_parts  # Explore starts sooner without it

            hide_parts(trace, hidden)
        self.trace = trace
        self.recording = Job(lambda: run_search(trace), "The search").start()
        is_small = not document.tree.is_lazy and len(document.tree) <= _SMALL_TREE
        self.recording.wait(PATIENCE if is_small else 0.01)

    @property
    def problem(self) -> str | None:
        """Why the search cannot start or stopped early; None if nothing is wrong."""
        return self.recording.problem

    @property
    def awaited_leaves(self) -> tuple[int, ...]:
        """The blank leaves, from the left, if the search cannot start; otherwise none."""
        return self._blank_leaves if self.problem and not len(self.trace) else ()

    @cached_property
    def _blank_leaves(self) -> tuple[int, ...]:
        return tuple(blank_leaves(self._document))

    @property
    def index(self) -> int:
        """The step on show: the wanted one, or else the last that has been recorded."""
        return min(self.wanted_step, len(self.trace) - 1)

    @property
    def frame(self) -> Frame:
        """The state of the search at the step on show."""
        frame = self._last_frame
        if frame is None or frame.trace is not self.trace or frame.index != self.index:
            is_complete = self.trace.outcome is not None  # if not, later steps may change a frame
            frame = Frame.at(self.trace, self.index)
            self._last_frame = frame if is_complete else None
        return frame

    @property
    def is_at_end(self) -> bool:
        """Whether the user is at the search's last step, or is waiting for it."""
        return self.wanted_step == LAST_STEP or self.frame.is_done

    def explanation(self, frame: Frame) -> Explanation:
        """Return the explanation of the selected node, or of the frame's step if none is selected.

        If the search failed at or before this step, explain that instead of the step.
        """
        if self.selected != NO_NODE:
            return frame.presenter.inspection(self.selected)
        if not frame.started:
            if self.problem:
                return Explanation(["The search cannot start."], self.problem)
            return Explanation([], "The search is starting.")
        is_last = frame.index == len(self.trace) - 1
        if is_last and self.problem and not self.recording.is_cancelled:
            return Explanation(["The search stopped here."], self.problem)
        return frame.presenter.narration()

    def go(self, index: int) -> None:
        """Go to the step with this index, and clear the selection.

        Raise TutorError if the search could not start.
        """
        if self.index == BEFORE_START and self.problem:
            raise TutorError(f"The search cannot start. {self.problem}")
        self.wanted_step = max(0, index)
        self.selected = NO_NODE
        self.opened = NO_NODE

    def stay(self) -> None:
        """Stay at the step on show, even if a later one was wanted, and clear the selection."""
        self.go(self.index)

    def step(self, by: int) -> None:
        """Move this many steps on, or back if `by` is negative."""
        if self.recording.is_running and self.wanted_step != LAST_STEP:
            self.go(self.wanted_step + by)  # it will be recorded by the time that it is drawn
        else:
            self.go(min(self.index + by, len(self.trace) - 1))

    def go_to_number(self, text: str) -> None:
        """Go to the step with the typed number, counting from 1. Raise TutorError if none."""
        digits = text.strip().replace(",", "")
        number = int(digits) if digits.isdecimal() and len(digits) <= _MOST_DIGITS else 0
        highest = NEVER if self.recording.is_running else max(len(self.trace), 1)
        if not 1 <= number <= highest:
            raise TutorError(f"The steps are numbered from 1 to {len(self.trace)}.")
        self.go(number - 1)

    def nearest_cut(self, direction: int) -> int | None:
        """Return the step of the next recorded cut (direction 1) or the previous (-1), or None."""
        return nearest_step(self.trace.cut_steps, self.index, direction)

    def step_over(self) -> None:
        """Go to the end of the call that has just been entered, or else of the next call.

        In a search that has iterations, go to the end of the iteration.
        """
        start = self.index
        self.go(start)
        iteration_end = self.frame.iteration_end(1)
        if iteration_end is not None:
            self.go(iteration_end)
            return
        index = start
        while 0 <= index < len(self.trace):
            step = self.trace[index]
            if step.event is Event.ENTER:
                self.go(self.trace.calls.left[step.call])
                return
            if index > self.index and step.event in _ENDING_EVENTS:
                self.go(index)
                return
            index += 1


class WorkItem:
    """The identity of one tree through all its edits.

    Each is autosaved to a file of its own, so that opening a tree never overwrites another.
    """

    def __init__(self, is_edited: bool = False) -> None:
        self.is_edited = is_edited  # whether it holds something that is in no file of the user's
        self.is_handmade = is_edited  # if not, it is an example or has random values


class _HistoryEntry(NamedTuple):
    """A state of the workspace that undo or redo can bring back."""

    document: Document
    work: WorkItem
    step: int
    selected: int
    description: str  # of the change between that state and its neighbour


class Workspace:
    """An open document, with the cursor on its search and the history of its changes."""

    def __init__(
        self,
        document: Document,
        step: int = 0,
        is_edited: bool = False,
        hidden: frozenset[ScreenPart] = frozenset(),
    ) -> None:
        self.document = document
        self.hidden = hidden  # the parts of the screen that a lesson has not taught yet
        self.work = WorkItem(is_edited)
        self.cursor = Cursor(document, step, hidden=hidden)
        self.random = Random()
        self._undo_stack: list[_HistoryEntry] = []
        self._redo_stack: list[_HistoryEntry] = []

    @property
    def tree(self) -> Tree:
        return self.document.tree

    @property
    def settings(self) -> Settings:
        return self.document.settings

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_stack)

    def apply(self, change: Change) -> None:
        """Make a change that can be undone, and search the changed document.

        A user who was at the last step stays at the last step. Anyone else goes to the first.
        """
        selected = self._selection_after(change)
        if change.document is self.document:
            self.cursor.selected = selected
            return
        step = LAST_STEP if self.cursor.is_at_end and not change.is_fresh_start else 0
        work = self.work
        if change.is_fresh_start and work.is_handmade:
            work = WorkItem()  # so that random values are not saved over the user's own
        if change.document.tree is not self.tree:
            work.is_edited = True
            work.is_handmade = not change.is_fresh_start
        self._push(
            _HistoryEntry(
                document=change.document,
                work=work,
                step=step,
                selected=selected,
                description=change.description,
            )
        )

    def _selection_after(self, change: Change) -> int:
        """Return the node of the changed tree that is to be selected, or NO_NODE."""
        has_selection = NO_NODE < self.cursor.selected < len(self.tree)
        if change.clears_selection or not has_selection:
            return NO_NODE
        path = change.path_to_select
        if path is None:
            path = self.tree.path(self.cursor.selected)
        return change.document.tree.node_at(path)

    def open(
        self, document: Document, description: str, is_edited: bool = False, step: int = 0
    ) -> None:
        """Replace the open document by another. `description` names this when it is undone."""
        self._push(
            _HistoryEntry(
                document=document,
                work=WorkItem(is_edited),
                step=step,
                selected=NO_NODE,
                description=description,
            )
        )

    def undo(self) -> str:
        """Undo the last change, and return a message. Raise TutorError if there is none."""
        if not self.can_undo:
            raise TutorError("There is nothing to undo.")
        entry = self._undo_stack.pop()
        self._redo_stack.append(self._restore(entry))
        return f"Undid {entry.description}."

    def redo(self) -> str:
        """Redo the last undone change, and return a message. Raise TutorError if there is none."""
        if not self._redo_stack:
            raise TutorError("There is nothing to redo.")
        entry = self._redo_stack.pop()
        self._undo_stack.append(self._restore(entry))
        return f"Redid {entry.description}."

    def _push(self, entry: _HistoryEntry) -> None:
        """Move to a new state, and put the old one on the undo stack."""
        self._redo_stack.clear()
        self._undo_stack.append(self._switch_to(entry))

    def _restore(self, entry: _HistoryEntry) -> _HistoryEntry:
        """Bring back a state from the history, and return the state that it replaces."""
        if entry.work is self.work and entry.document.tree is not self.tree:
            self.work.is_edited = True
            self.work.is_handmade = True
        return self._switch_to(entry)

    def _switch_to(self, entry: _HistoryEntry) -> _HistoryEntry:
        """Make a state current and start its search. Return the state that it replaces."""
        previous = _HistoryEntry(
            document=self.document,
            work=self.work,
            step=self.cursor.wanted_step,
            selected=self.cursor.selected,
            description=entry.description,
        )
        self.cursor.recording.cancel()
        self.document = entry.document
        self.work = entry.work
        self.cursor = Cursor(entry.document, entry.step, entry.selected, self.hidden)
        return previous
