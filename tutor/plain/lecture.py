"""A lecture, line by line."""

from tutor.formats.document import Document
from tutor.plain.console import Console
from tutor.plain.dialogue import CommandHandler, Dialogue
from tutor.render.terminal.outline import outline
from tutor.session.actions.table import LECTURE
from tutor.session.lecture import Lecture
from tutor.session.session import Session


class LectureDialogue(Dialogue):
    """The dialogue of a lecture. An empty line goes on."""

    def __init__(self, console: Console, session: Session, lecture: Lecture) -> None:
        super().__init__(console, session, LECTURE)
        self._lecture = lecture
        self._printed_document: Document | None = None

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {
            "next": self._next_step,
            "back": self._previous_step,
            "next_slide": self._next_slide,
            "previous_slide": self._previous_slide,
            "predict": self._toggle_predicting,
        }

    def run(self) -> None:
        """Print the first slide, and take commands until the user quits or the input ends."""
        self.console.say(*self._lecture.notes, "Enter goes on, b goes back, and ? lists the rest.")
        self._show_step()
        while (line := self.ask()) is not None:
            with self.printing_errors():
                self.run_command(line.strip() or "next")

    def _show_step(self) -> None:
        """Print the lecture's text for this step, after the tree if that has changed."""
        lecture = self._lecture
        slide = lecture.slide
        self.wait_for(lecture.workspace.cursor.recording)
        if slide.document is not self._printed_document:
            self._printed_document = slide.document
            heading = ", ".join(filter(None, [slide.title, lecture.workspace.settings.describe()]))
            frame, _highlights = lecture.picture()
            self.console.say("", heading, *outline(frame))
        explanation = lecture.explanation()
        self.console.say(*explanation.working, explanation.why)

    def _next_step(self, _: str) -> None:
        self._lecture.forward()
        self._show_step()

    def _previous_step(self, _: str) -> None:
        self._lecture.back()
        self._show_step()

    def _next_slide(self, _: str) -> None:
        self._lecture.turn_to(self._lecture.number + 1)
        self._show_step()

    def _previous_slide(self, _: str) -> None:
        self._lecture.turn_to(max(self._lecture.number - 1, 0))
        self._show_step()

    def _toggle_predicting(self, _: str) -> None:
        """Turn on or off the hiding of each step's result."""
        self.say(self._lecture.toggle_predicting())
