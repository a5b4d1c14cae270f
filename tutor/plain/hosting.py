"""The teacher's end of a live lab, line by line."""

from tutor.plain.console import Console
from tutor.plain.dialogue import CommandHandler, Dialogue
from tutor.plain.lecture import LectureDialogue
from tutor.session.actions import lecturing
from tutor.session.actions.table import HOSTED_ACTIVITY, SHARED_LECTURE
from tutor.session.hosted_activity import HostedActivity
from tutor.session.hosted_lab import HostedLab
from tutor.session.session import Session

_ADVICE = (
    "Enter goes on, and b goes back. `ask` puts the next step to the class, `round` or `exam` sets "
    "work, `class` prints your private table, q ends the lab, and ? lists the rest."
)


def run_hosted_lab(console: Console, session: Session, lab: HostedLab) -> None:
    """Take commands until the teacher ends the lab. The end of the input only pauses it."""
    lecture_dialogue = _SharedLectureDialogue(console, session, lab)
    console.say(
        *lecturing.opening_notes(lecture_dialogue), f"Students type: {lab.status().text}", _ADVICE
    )
    while not lab.is_over:
        if lab.activity:
            if not _ActivityDialogue(console, session, lab, lab.activity).run():
                return
            lecture_dialogue.catch_up()
            lab.catch_up()
            continue
        lecture_dialogue.show_new_step()
        line = lecture_dialogue.ask()
        if line is None:
            return
        lecture_dialogue.handle(line)
        lab.catch_up()


class _SharedLectureDialogue(LectureDialogue):
    """The commands of a lecture, with those that put something to the class."""

    def __init__(self, console: Console, session: Session, lab: HostedLab) -> None:
        super().__init__(console, session, lab.lecture, SHARED_LECTURE)
        self._lab = lab

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {
            "class_table": lambda _: self.console.say(*self._lab.table_lines())
        }


class _ActivityDialogue(Dialogue):
    """The dialogue while a class answers. An empty line reveals, and then goes on."""

    def __init__(
        self, console: Console, session: Session, lab: HostedLab, activity: HostedActivity
    ) -> None:
        super().__init__(console, session, HOSTED_ACTIVITY)
        self._lab = lab
        self._activity = activity

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {
            "class_table": lambda _: self.console.say(*self._lab.table_lines()),
            "read": lambda _: self.console.say(*self._activity.lines()),
        }

    def run(self) -> bool:
        """Take commands until the lecture goes on. Return False if the dialogue ends before."""
        was_open = None
        while self._lab.activity is self._activity:
            if self._activity.is_open != was_open:
                was_open = self._activity.is_open
                self.console.say("", *self._activity.lines(), self._advice())
            line = self.ask()
            if line is None:
                return False
            with self.printing_errors():
                self.run_command(line.strip() or "next")
        return True

    def _advice(self) -> str:
        if self._activity.is_open:
            return "`count` says how far the class has got. Enter stops the answers, and reveals."
        return "Enter goes on with the lecture."
