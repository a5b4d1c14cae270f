"""A lesson, line by line. Between its questions, all the commands for a tree work."""

from tutor.plain.console import Console
from tutor.plain.explore import Explorer
from tutor.session.actions.table import IN_A_LESSON, PLAIN
from tutor.session.lesson import LessonProgress
from tutor.session.session import Session
from tutor.system.errors import TutorError

_NEVER_AN_ANSWER = ("show", "before", "tree", "q", "quit", "exit")


def take_lesson(console: Console, session: Session, progress: LessonProgress) -> None:
    session.lesson = progress
    console.say(
        progress.lesson.title,
        "Where the lesson says to press a letter, type it and Enter; → is Enter alone. "
        "`why B` selects B, `value B 3` edits it, `set` changes a setting, and `depth 2` the "
        "depth. Type show to be shown, before to go back a screen, or q to stop.",
        *progress.notices,
    )
    while not progress.is_over:
        console.say("", f"{progress.number + 1} of {len(progress.lesson.screens)}")
        if not _LessonScreen(console, session, progress).take():
            return
    console.say("", *progress.words.working, progress.words.why)
    if progress.has_task and console.ask("Enter shows an answer; q stops:") not in (None, "q"):
        progress.show()
        console.say(progress.words.why)


class _LessonScreen(Explorer):
    SECTIONS = {"In a lesson": IN_A_LESSON, **PLAIN}  # noqa: RUF012
    has_task = True

    def __init__(self, console: Console, session: Session, progress: LessonProgress) -> None:
        super().__init__(console, session, progress.workspace)
        self._progress = progress

    def take(self) -> bool:
        """Whether the learner went to another screen, and did not stop."""
        progress = self._progress
        self.show_tree()
        self.console.say(*filter(None, [progress.screen.told, progress.screen.ask]))
        if not progress.has_task:
            return self._read_on()
        while not progress.result:
            if (line := self.ask("Your answer:" if progress.is_asking else ">")) is None:
                return False
            if progress.is_asking and line.strip() not in _NEVER_AN_ANSWER:
                self._answer(line)
                continue
            self.handle(line)
            if progress.workspace is not self.workspace and not progress.result:
                return True
            progress.check()
        self.console.say(*progress.words.working, progress.words.why)
        progress.go(progress.number + 1)
        return True

    def _read_on(self) -> bool:
        """A screen of words alone waits for Enter. The tree can be looked at meanwhile."""
        progress, number = self._progress, self._progress.number
        while (line := self.ask("Enter goes on:")) is not None:
            if line.strip() in ("", "show"):
                progress.go(number + 1)
            else:
                self.handle(line)
            if progress.workspace is not self.workspace or progress.number != number:
                return True
        return False

    def _answer(self, line: str) -> None:
        try:
            self._progress.answer(line)
        except TutorError as error:
            self.say(str(error))

    def do_show(self, _: str) -> None:
        self._progress.show()
        Explorer(self.console, self.session, self._progress.workspace).show_step()

    def do_previous_screen(self, _: str) -> None:
        self._progress.go(self._progress.number - 1)
