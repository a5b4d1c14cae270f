"""A lecture that is being given: its slides as one line of steps, to go along with two keys."""

from collections.abc import Sequence
from typing import Any

from tutor.classroom.lectures import Slide, read_slides
from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.core.steps import Event
from tutor.render.terminal.highlights import Highlights
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError


class Lecture:
    """The slide and the step that a class is looking at.

    While it is predicting, each step is first shown as a question, with its result hidden.
    """

    def __init__(self, slides: list[Slide], notes: list[str]) -> None:
        self.slides = slides
        self.notes = notes  # for the teacher, about how the sources were read
        self.number = 0  # the index of the slide on show
        self.predicts = False
        self._hidden_step: int | None = None  # the step whose result has not been shown yet
        self.workspace = Workspace(slides[0].document, slides[0].first_step)
        self.turn_to(0)

    @property
    def slide(self) -> Slide:
        """The slide on show."""
        return self.slides[self.number]

    def turn_to(self, index: int, at_last_step: bool = False) -> None:
        """Show the slide with this index. Raise TutorError if there is none."""
        if index < 0:
            raise TutorError("That was the first step.")
        if index >= len(self.slides):
            raise TutorError("That was the last step.")
        self.number = index
        self._hidden_step = None
        slide = self.slide
        step = slide.last_step if at_last_step else slide.first_step
        if slide.document is not self.workspace.document:
            self.workspace.cursor.recording.cancel()
            self.workspace = Workspace(slide.document, step)
        self.workspace.cursor.wanted_step = step
        self.workspace.cursor.selected = slide.selected

    @property
    def question(self) -> Explanation | None:
        """What the class is asked to predict, or None if this step's result is not hidden."""
        cursor = self.workspace.cursor
        if self._hidden_step != cursor.index:
            return None
        frame = cursor.frame
        if frame.event is Event.RETURN and self.workspace.settings.fail != "hard":
            return None  # the node returns the v that the class has just seen
        return frame.presenter.question()

    def picture(self) -> tuple[Frame, Highlights]:
        """Return the frame to draw, and its highlights.

        While a step's result is hidden, the frame is that of the step before.
        """
        cursor = self.workspace.cursor
        frame = cursor.frame
        highlights = Highlights(cursor.selected, cursor.opened, is_poster=True)
        if not self.question:
            return frame, highlights
        masked = {frame.current: "?"} if frame.event in (Event.FOLD, Event.RETURN) else {}
        asked = frame.presenter.question_node()
        previous_frame = Frame.at(frame.trace, frame.index - 1)
        return previous_frame, highlights._replace(asked=asked, masked=masked)

    def explanation(self) -> Explanation:
        """Return the text to show: the question, the slide's caption, or the step's narration."""
        cursor = self.workspace.cursor
        return self.question or self.slide.caption or cursor.explanation(cursor.frame)

    def forward(self) -> None:
        """Reveal the hidden result, or else go on to the next step or slide."""
        if self.question:
            self._hidden_step = None
            return
        cursor = self.workspace.cursor
        is_search_over = not cursor.recording.is_running and cursor.index == len(cursor.trace) - 1
        if is_search_over or cursor.index >= self.slide.last_step:
            self.turn_to(self.number + 1)
        else:
            cursor.step(1)
        if self.predicts and not self.slide.caption:
            self._hidden_step = self.workspace.cursor.index

    def back(self) -> None:
        """Go back one step, or to the end of the previous slide."""
        self._hidden_step = None
        cursor = self.workspace.cursor
        if self.slide.caption or cursor.index <= self.slide.first_step:
            self.turn_to(self.number - 1, at_last_step=True)
        else:
            cursor.step(-1)

    def toggle_predicting(self) -> str:
        """Turn the hiding of results on or off, and return a message that says which."""
        self.predicts = not self.predicts
        self._hidden_step = None
        if self.predicts:
            return "Each result is now hidden at first, for the class to predict."
        return "Results are no longer hidden."


def read_lecture(sources: Sequence[str | None], options: dict[str, Any]) -> Lecture:
    """Return a lecture on these trees, lessons and folders, at its first slide.

    Raise TutorError if a source cannot be read or searched.
    """
    notes: list[str] = []
    slides = read_slides(sources, options, notes)
    return Lecture(slides, notes)
