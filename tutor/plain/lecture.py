"""A lecture, line by line."""

from collections.abc import Sequence

from tutor.formats.document import Document
from tutor.plain.console import Console
from tutor.plain.dialogue import Dialogue
from tutor.render.terminal.outline import outline
from tutor.session.actions import lecturing, stepping
from tutor.session.actions.table import LECTURE
from tutor.session.lecture import Lecture
from tutor.session.session import Session
from tutor.session.workspace import Workspace


class LectureDialogue(Dialogue):
    """The dialogue of a lecture. An empty line goes on."""

    def __init__(self, console: Console, session: Session, lecture: Lecture) -> None:
        super().__init__(console, session, LECTURE)
        self.lecture = lecture
        self._printed_document: Document | None = None

    @property
    def workspace(self) -> Workspace:
        return self.lecture.workspace

    def open_nodes(self) -> Sequence[int] | None:
        """Return None, since plain mode folds no node."""
        return None

    async def take_node(self, text: str) -> tuple[int, str]:
        """Return the node that an action is meant for, which is the selected one, and its text."""
        return self.workspace.cursor.selected, text

    def run(self) -> None:
        """Print the first slide, and take commands until the user quits or the input ends."""
        advice = "Enter goes on, b goes back, and ? lists the rest."
        self.console.say(*lecturing.opening_notes(self), advice)
        self._show_step()
        while (line := self.ask()) is not None:
            with self.printing_errors():
                self._handle(line.strip() or "next")
        if self.is_closed or not self.console.is_interactive:  # or else the terminal has gone
            lecturing.finish(self)

    def _handle(self, line: str) -> None:
        """Run a command, and print the step if it is another one."""
        before = self._what_is_shown()
        self.run_command(line)
        self.wait_for(self.workspace.cursor.recording)
        lecturing.after_action(self)
        self.session.autosave(self.workspace)
        if self._what_is_shown() != before:
            self._show_step()

    def _what_is_shown(self) -> object:
        lecture = self.lecture
        cursor = self.workspace.cursor
        return lecture.number, cursor, cursor.index, lecture.question, lecture.shows_code

    def _show_step(self) -> None:
        """Print the lecture's text for this step, after the tree if that has changed."""
        lecture = self.lecture
        workspace = self.workspace
        self.wait_for(workspace.cursor.recording)
        if workspace.document is not self._printed_document:
            self._printed_document = workspace.document
            parts = [lecture.slide.title, workspace.settings.describe()]
            if lecture.is_on_detour:
                parts.append(f"changed: {self.how_to('return')} for the lecture")
            frame, _highlights = lecture.picture()
            self.console.say("", ", ".join(filter(None, parts)), *outline(frame))
        explanation = lecture.explanation()
        self.console.say(*explanation.working, explanation.why)
        if lecture.shows_code and not lecture.question:
            stepping.show_pseudo_code(self, "")
