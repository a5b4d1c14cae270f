"""A lecture, line by line."""

from collections.abc import Sequence

from tutor.formats.document import Document
from tutor.plain.console import Console
from tutor.plain.dialogue import Dialogue
from tutor.render.terminal.outline import outline
from tutor.session.actions import lecturing, stepping
from tutor.session.actions.table import LECTURE, Sections
from tutor.session.lecture import Lecture, ShownLecture
from tutor.session.session import Session
from tutor.session.workspace import Workspace


class ShownLectureDialogue(Dialogue):
    """Prints a lecture's steps, for its lecturer or for a student who follows it."""

    def __init__(
        self, console: Console, session: Session, sections: Sections, lecture: ShownLecture
    ) -> None:
        super().__init__(console, session, sections)
        self._shown_lecture = lecture
        self._printed_document: Document | None = None
        self._printed_step: object = None

    @property
    def workspace(self) -> Workspace:
        return self._shown_lecture.workspace

    def open_nodes(self) -> Sequence[int] | None:
        """Return None, since plain mode folds no node."""
        return None

    async def take_node(self, text: str) -> tuple[int, str]:
        """Return the node that an action is meant for, which is the selected one, and its text."""
        return self.workspace.cursor.selected, text

    def _heading(self) -> list[str]:
        """Return the parts of the line that is printed above a new tree."""
        return [self._shown_lecture.title, self.workspace.settings.describe()]

    def show_new_step(self) -> None:
        """Print the lecture's text if it has moved, after the tree if that has changed too."""
        lecture = self._shown_lecture
        workspace = self.workspace
        cursor = workspace.cursor
        self.wait_for(cursor.recording)
        explanation = lecture.explanation()
        step = lecture.place_text, cursor, cursor.index, explanation, lecture.shows_code
        if step == self._printed_step:
            return
        self._printed_step = step
        if workspace.document is not self._printed_document:
            self._printed_document = workspace.document
            frame, _highlights = lecture.picture()
            self.console.say("", ", ".join(filter(None, self._heading())), *outline(frame))
        self.console.say(*explanation.working, explanation.why)
        if lecture.shows_code and not lecture.question:
            stepping.show_pseudo_code(self, "")


class LectureDialogue(ShownLectureDialogue):
    """The dialogue of a lecture. An empty line goes on."""

    def __init__(
        self, console: Console, session: Session, lecture: Lecture, sections: Sections = LECTURE
    ) -> None:
        super().__init__(console, session, sections, lecture)
        self.lecture = lecture

    def run(self) -> None:
        """Print the first slide, and take commands until the user quits or the input ends."""
        advice = "Enter goes on, b goes back, and ? lists the rest."
        self.console.say(*lecturing.opening_notes(self), advice)
        self.show_new_step()
        while (line := self.ask()) is not None:
            self.handle(line)
            self.show_new_step()
        if self.is_closed or not self.console.is_interactive:  # or else the terminal has gone
            lecturing.finish(self)

    def handle(self, line: str) -> None:
        """Run the command in a line, or print why it cannot be run."""
        with self.printing_errors():
            self.run_command(line.strip() or "next")
        self.catch_up()

    def catch_up(self) -> None:
        """Have the lecture take account of any change, and save it."""
        self.wait_for(self.workspace.cursor.recording)
        lecturing.after_action(self)
        self.session.autosave(self.workspace)

    def _heading(self) -> list[str]:
        heading = super()._heading()
        if self.lecture.is_on_detour:
            heading.append(f"changed: {self.how_to('return')} for the lecture")
        return heading
