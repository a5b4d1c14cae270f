"""A lecture, line by line."""

from tutor.plain.console import Console
from tutor.plain.front import PlainFront
from tutor.render.terminal.outline import outline
from tutor.session.actions.table import TALK
from tutor.session.lecture import Lecture
from tutor.session.session import Session
from tutor.system.errors import TutorError


class Lecturer(PlainFront):
    SECTIONS = TALK

    def __init__(self, console: Console, session: Session, talk: Lecture) -> None:
        super().__init__(console, session)
        self._talk = talk
        self._drawn: object = None

    def run(self) -> None:
        self.console.say(*self._talk.notes, "Enter goes on, b goes back, and ? lists the rest.")
        self._show()
        while (line := self.ask()) is not None:
            try:
                self.perform(line.strip() or "next")
            except TutorError as error:
                self.say(str(error))

    def _show(self) -> None:
        talk = self._talk
        self.wait_for(talk.workspace.cursor.recording)
        if talk.slide.document is not self._drawn:
            self._drawn, method = talk.slide.document, talk.workspace.settings.describe()
            heading = ", ".join(filter(None, [talk.slide.title, method]))
            self.console.say("", heading, *outline(talk.shown()[0]))
        words = talk.words()
        self.console.say(*words.working, words.why)

    def do_next(self, _: str) -> None:
        self._talk.forward()
        self._show()

    def do_back(self, _: str) -> None:
        self._talk.back()
        self._show()

    def do_next_slide(self, _: str) -> None:
        self._talk.turn_to(self._talk.number + 1)
        self._show()

    def do_previous_slide(self, _: str) -> None:
        self._talk.turn_to(max(self._talk.number - 1, 0))
        self._show()

    def do_predict(self, _: str) -> None:
        self.say(self._talk.switch_predicting())
