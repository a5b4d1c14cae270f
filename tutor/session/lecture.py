"""A lecture that is being given: its slides as one line of steps, to go along with two keys."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from tutor.classroom.lectures import HiddenResult, Slide, hidden_result_at, read_slides
from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE
from tutor.formats.document import Document
from tutor.render.terminal.highlights import Highlights
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError

_MOST_STEPS_COMPARED = 20_000


class Detour(NamedTuple):
    """A slide's tree or settings as the lecturer has changed them, and the step of that search."""

    document: Document
    step: int


class LecturePlace(NamedTuple):
    """All that is needed to show a lecture again as it stands."""

    slide: int  # an index
    step: int  # of the prepared slide
    predicts: bool = False
    is_result_hidden: bool = False
    shows_code: bool = False
    detour: Detour | None = None


class ShownLecture(ABC):
    """What a front end shows of a lecture, whether the user is giving it or following it."""

    workspace: Workspace
    shows_code: bool

    @property
    @abstractmethod
    def title(self) -> str:
        """The title of the slide on show."""

    @property
    @abstractmethod
    def place_text(self) -> str:
        """The slide's place in the lecture, such as `2 of 5`. It is empty for a lone slide."""

    @property
    @abstractmethod
    def caption(self) -> Explanation | None:
        """The slide's own text, if it has one that applies."""

    @property
    @abstractmethod
    def _hidden_result(self) -> HiddenResult | None:
        """The step whose result the class is to predict, if there is one."""

    @property
    def question(self) -> Explanation | None:
        """What the class is asked to predict, or None if this step's result is not hidden."""
        hidden = self._hidden_result
        return hidden.question if hidden else None

    def picture(self) -> tuple[Frame, Highlights]:
        """Return the frame to draw, and its highlights.

        While a step's result is hidden, the frame is that of the step before.
        """
        cursor = self.workspace.cursor
        highlights = Highlights(cursor.selected, cursor.opened, is_poster=True)
        hidden = self._hidden_result
        if hidden is None:
            return cursor.frame, highlights
        highlights = highlights._replace(asked=hidden.asked, masked=hidden.masked)
        return hidden.frame, highlights

    def explanation(self) -> Explanation:
        """Return the text to show: the question, the slide's caption, or the step's narration."""
        cursor = self.workspace.cursor
        return self.question or self.caption or cursor.explanation(cursor.frame)


class Lecture(ShownLecture):
    """The slide and the step that a class is looking at.

    While it is predicting, each step is first shown as a question, with its result hidden. Any
    change to its workspace begins a detour, which lasts until the lecturer returns or turns on.
    """

    def __init__(self, slides: list[Slide], notes: list[str]) -> None:
        self.slides = slides
        self.notes = notes  # for the teacher, about how the sources were read
        self.number = 0  # the index of the slide on show
        self.predicts = False
        self.shows_code = False
        self.was_resumed = False  # whether it began where an earlier run was cut off
        self._hidden_step: int | None = None  # the step whose result has not been shown yet
        self.workspace = Workspace(slides[0].document, slides[0].first_step)
        self._noted_cursor = self.workspace.cursor
        self._noted_step = slides[0].first_step
        self._prepared_place = LecturePlace(0, self._noted_step)  # where any detour began
        self.turn_to(0)

    @property
    def slide(self) -> Slide:
        """The slide on show."""
        return self.slides[self.number]

    @property
    def is_on_detour(self) -> bool:
        """Whether the tree or the settings on show are not the slide's own."""
        return self.workspace.document is not self.slide.document

    @property
    def caption(self) -> Explanation | None:
        """The slide's own text, if it has one. That says nothing of a detour."""
        return None if self.is_on_detour else self.slide.caption

    def take_notes(self) -> list[str]:
        """Return the notes that the teacher has yet to see. Forget them, and any resuming."""
        notes = self.notes
        self.notes = []
        self.was_resumed = False
        return notes

    def turn_to(self, index: int, at_last_step: bool = False) -> None:
        """Show the slide with this index. Raise TutorError if there is none."""
        if index < 0:
            raise TutorError("That was the first step.")
        if index >= len(self.slides):
            raise TutorError("That was the last step.")
        slide = self.slides[index]
        self._show(index, slide.last_step if at_last_step else slide.first_step)

    def _show(self, index: int, step: int, is_result_hidden: bool = False) -> None:
        """Show a step of a prepared slide."""
        self.number = index
        slide = self.slide
        if self.is_on_detour or self.workspace.hidden != slide.hidden_parts:
            self.workspace.cursor.recording.cancel()
            self.workspace = Workspace(slide.document, step, hidden=slide.hidden_parts)
        self.workspace.cursor.wanted_step = step
        self.workspace.cursor.selected = slide.selected
        self._hidden_step = step if is_result_hidden else None
        self._note_place()

    # What is shown

    @property
    def title(self) -> str:
        return self.slide.title

    @property
    def place_text(self) -> str:
        if self.is_on_detour:
            return "what if?"
        return f"{self.number + 1} of {len(self.slides)}" if len(self.slides) > 1 else ""

    @property
    def _hidden_result(self) -> HiddenResult | None:
        cursor = self.workspace.cursor
        return hidden_result_at(cursor.frame) if self._hidden_step == cursor.index else None

    # Moving

    def forward(self) -> None:
        """Reveal the hidden result, or else go on to the next step or slide.

        Raise TutorError at the end of the lecture, or of a detour's search.
        """
        if self.question:
            self._hidden_step = None
            return
        cursor = self.workspace.cursor
        is_search_over = not cursor.recording.is_running and cursor.index == len(cursor.trace) - 1
        if self.is_on_detour:
            if is_search_over:
                raise TutorError("That was the last step of the changed search.")
            cursor.step(1)
        elif is_search_over or cursor.index >= self.slide.last_step:
            self.turn_to(self.number + 1)
        else:
            cursor.step(1)
        if self.predicts and not self.caption:
            self._hidden_step = self.workspace.cursor.index

    def back(self) -> None:
        """Go back one step, or to the end of the previous slide."""
        self._hidden_step = None
        cursor = self.workspace.cursor
        if not self.is_on_detour and (self.caption or cursor.index <= self.slide.first_step):
            self.turn_to(self.number - 1, at_last_step=True)
        else:
            cursor.step(-1)

    def advance_to(self, step: int) -> None:
        """Go on to a later step of the search on show, or as near to it as the slide goes."""
        cursor = self.workspace.cursor
        if not self.is_on_detour:
            step = min(step, self.slide.last_step)
        if step >= cursor.index and not self.caption:
            cursor.go(step)
            self._hidden_step = None

    def toggle_predicting(self) -> str:
        """Turn the hiding of results on or off, and return a message that says which."""
        self.predicts = not self.predicts
        self._hidden_step = None
        if self.predicts:
            return "Each result is now hidden at first, for the class to predict."
        return "Results are no longer hidden."

    # Detours

    def follow_workspace(self) -> None:
        """Take account of what has been done to the workspace. Call this after every action.

        A changed search opens at the step that matches the old one. At the end of a search it
        stays at the end, unless the class is to predict it.
        """
        old = self._noted_cursor
        cursor = self.workspace.cursor
        if cursor is not old and not self.is_on_detour:  # every change has been undone
            self.return_to_prepared()
        elif cursor is not old:
            old_step = max(min(self._noted_step, old.index), 0)
            if self.predicts or not cursor.is_at_end:
                cursor.wanted_step = _matching_step(old.trace, cursor.trace, old_step)
            cursor.selected = NO_NODE
            if cursor.index != old_step:
                self._hidden_step = cursor.index if self.predicts else None
        self._note_place()

    def _note_place(self) -> None:
        cursor = self.workspace.cursor
        self._noted_cursor = cursor
        self._noted_step = cursor.wanted_step
        if not self.is_on_detour:
            is_hidden = self._hidden_step == cursor.wanted_step
            self._prepared_place = LecturePlace(
                self.number, cursor.wanted_step, is_result_hidden=is_hidden
            )

    def return_to_prepared(self) -> None:
        """End any detour at the step where it began, and put the pseudo-code away."""
        place = self._prepared_place
        self.shows_code = False
        self._show(place.slide, place.step, place.is_result_hidden and self.predicts)

    # Going on after a break

    @property
    def place(self) -> LecturePlace:
        """The lecture's place, as of the last call of `follow_workspace`."""
        detour = Detour(self.workspace.document, self._noted_step) if self.is_on_detour else None
        return self._prepared_place._replace(
            predicts=self.predicts, shows_code=self.shows_code, detour=detour
        )

    def go_to(self, place: LecturePlace) -> None:
        """Show the lecture as it stood at a place."""
        self.predicts = place.predicts
        self.shows_code = place.shows_code
        self._show(place.slide, place.step, place.is_result_hidden)
        if place.detour:
            self.workspace.open(place.detour.document, "the change", step=place.detour.step)
            self._hidden_step = place.detour.step if self.predicts else None
            self._note_place()


def _matching_step(old: Trace, new: Trace, index: int) -> int:
    """Return the step of a changed search at which to go on, for a class at `index` of the old.

    That is the first step at which the two differ, if the class has passed it. Another algorithm
    takes other steps throughout, so there it is the latest step that both take at the same node.
    """
    if index >= min(len(old), _MOST_STEPS_COMPARED):
        return 0
    old_steps = [old[earlier] for earlier in range(index + 1)]
    new_steps = list(islice(new, _MOST_STEPS_COMPARED))
    if old.settings.algorithm == new.settings.algorithm:
        pairs = enumerate(zip(old_steps, new_steps, strict=False))
        return next((number for number, (was, now) in pairs if was != now), index)
    if old.passes or new.passes:  # each pass takes the same steps again
        return 0
    numbers: dict[object, int] = {}
    for number, step in enumerate(new_steps):
        numbers.setdefault((step.event, step.node, step.child), number)
    keys = ((step.event, step.node, step.child) for step in reversed(old_steps))
    return next((numbers[key] for key in keys if key in numbers), 0)


def read_lecture(sources: Sequence[str | None], options: dict[str, Any]) -> Lecture:
    """Return a lecture on these trees, lessons and folders, at its first slide.

    Raise TutorError if a source cannot be read or searched.
    """
    notes: list[str] = []
    slides = read_slides(sources, options, notes)
    return Lecture(slides, notes)
