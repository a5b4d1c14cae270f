"""Explore and the lessons: the dialogues on a tree from which any other one can be started.

The modules of those others are imported on first use, so that the first prompt does not wait.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.plain.console import Console
from tutor.plain.dialogue import CommandHandler
from tutor.plain.tree import TreeDialogue
from tutor.session.actions.table import IN_A_LESSON, PLAIN
from tutor.session.session import Session
from tutor.session.workspace import Workspace

if TYPE_CHECKING:
    from tutor.formats.document import Document
    from tutor.learning.lessons.loader import ScreenSpec
    from tutor.plain.match import MatchDialogue
    from tutor.session.course import Work
    from tutor.session.lesson import LessonProgress
    from tutor.session.match import Match

# While a lesson is asking, these are commands, and every other line is an answer.
_COMMANDS_DURING_A_QUESTION = ("show", "before", "tree", "glossary", "q", "quit", "exit")


class ExploreDialogue(TreeDialogue):
    """The main dialogue: every command on a tree, and the ways into practice, lessons and games."""

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {
            "practice": self._start_practice,
            "learn": self._start_lesson,
            "recommended": self._start_recommended,
            "game": self._start_match,
        }

    async def _start_practice(self, level_name: str) -> None:
        """Run a round of practice on the open tree, at the named level or a suitable one."""
        from tutor.learning.practice.levels import level_for
        from tutor.learning.practice.step_practice import StepPractice

        practice = StepPractice()
        document = self.workspace.document
        level = level_for(level_name or None, document.settings, document.tree)
        await self.run_with_progress(
            "Setting the questions", lambda: practice.start(document, level)
        )
        run_work(self.console, self.session, practice)

    def _start_lesson(self, name: str) -> None:
        """Run the named lesson, or the first that is unfinished."""
        from tutor.learning.lessons.loader import find_lesson
        from tutor.session.lesson import LessonProgress, next_lesson

        run_work(self.console, self.session, LessonProgress(find_lesson(name or next_lesson())))

    def _start_recommended(self, _: str) -> None:
        from tutor.plain.course import start_next

        run_work(self.console, self.session, start_next())

    def _start_match(self, name: str) -> None:
        """Run a match of the named game. With no name, ask which."""
        from tutor.plain.match import ask_for_game
        from tutor.session.match import new_match

        name = name or ask_for_game(self.console)
        if name:
            new_match_dialogue(self.console, self.session, new_match(name)).run()


def new_match_dialogue(console: Console, session: Session, match: Match) -> MatchDialogue:
    """Return the dialogue for a match, in which a search is stepped through as in Explore."""
    from tutor.plain.match import MatchDialogue

    def explore(document: Document) -> None:
        ExploreDialogue(console, session, Workspace(document)).run()

    return MatchDialogue(console, session, match, explore)


def run_work(console: Console, session: Session, work: Work) -> None:
    """Run a lesson, a round, a drill or an exam; and then what is next, while that is wanted."""
    from tutor.learning.practice.exam import Exam
    from tutor.plain.course import offer_what_is_next, run_exam, run_quiz, start_next
    from tutor.session.course import closing_questions
    from tutor.session.lesson import LessonProgress

    while True:
        if isinstance(work, Exam):
            wants_next = run_exam(console, session, work)
        elif not isinstance(work, LessonProgress):
            wants_next = run_quiz(console, session, work)
        elif not run_lesson(console, session, work):
            return
        elif work.lesson.skills:
            console.say("")
            wants_next = run_quiz(console, session, closing_questions(work.lesson))
        else:
            wants_next = offer_what_is_next(console)
        if not wants_next:
            return
        console.say("")
        work = start_next()


def run_lesson(console: Console, session: Session, progress: LessonProgress) -> bool:
    """Go through a lesson's screens and its closing question. Return False on a quit."""
    session.lesson = progress
    console.say(
        progress.lesson.title,
        "Where the lesson says to press a letter, type it and Enter; → is Enter alone. "
        "Type `why B` to ask about B, `glossary` for what a word means, `show` for the answer, "
        "`before` to go back a screen, or q to stop.",
        *progress.notices,
    )
    while not progress.is_over:
        console.say("", f"{progress.number + 1} of {len(progress.lesson.screens)}")
        if not LessonDialogue(console, session, progress).run_screen():
            return False
    console.say("", *progress.explanation.working, progress.explanation.why)
    if progress.has_task:
        if console.ask("Enter shows an answer; q stops:") in (None, "q"):
            return False
        progress.show_solution()
        console.say(progress.explanation.why)
    return True


def _is_a_command_during_a_question(line: str) -> bool:
    return line.strip() in _COMMANDS_DURING_A_QUESTION or line.strip().startswith("glossary ")


def _how_to_type(screen: ScreenSpec) -> str:
    """Return the command for a task that changes the tree or its settings, or else nothing."""
    if screen.goal is None:
        return ""
    start = screen.start.document
    goal = screen.goal.document
    if goal.settings.depth != start.settings.depth:
        return f"Here, type `depth {goal.settings.depth}`, on one line."
    if screen.goal_options - {"let"}:
        name = min(screen.goal_options - {"let"}).replace("_", "-")
        return f"Here, type `set {name}` and your choice, on one line."
    if goal.tree is not start.tree and goal.tree.first_player is start.tree.first_player:
        return "Here, change a leaf by its name, as in `value D 3`."
    return ""


class LessonDialogue(ExploreDialogue):
    """One screen of a lesson. Except during a question, all of Explore's commands work."""

    has_task = True  # so that the table always offers `show`

    def __init__(self, console: Console, session: Session, progress: LessonProgress) -> None:
        sections = {"In a lesson": IN_A_LESSON, **PLAIN}
        super().__init__(console, session, progress.workspace, sections)
        self._progress = progress

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {
            "show": self._show_solution,
            "previous_screen": self._go_to_previous_screen,
        }

    def run_screen(self) -> bool:
        """Print the screen and take lines until the learner leaves it. Return False on a quit."""
        progress = self._progress
        screen = progress.screen
        if screen.shows_tree:
            self.show_tree(with_step=not screen.ask)  # the step's words may hold the answer
        self.console.say_nonempty(screen.text_with_keys, _how_to_type(screen), screen.ask)
        return self._run_task() if progress.has_task else self._wait_for_enter()

    def _run_task(self) -> bool:
        """Take lines until the task is done or the learner goes back. Return False on a quit."""
        progress = self._progress
        while not progress.result:
            line = self.ask("Your answer:" if progress.is_asking else ">")
            if line is None:
                return False
            if progress.is_asking and not _is_a_command_during_a_question(line):
                with self.printing_errors():
                    progress.answer(line)
                continue
            self.handle(line)
            has_gone_back = progress.workspace is not self.workspace and not progress.result
            if has_gone_back:
                return True
            progress.check()
        self.console.say(*progress.explanation.working, progress.explanation.why)
        progress.go(progress.number + 1)
        return True

    def _wait_for_enter(self) -> bool:
        """On a screen with no task, take commands until an empty line. Return False on a quit."""
        progress = self._progress
        screen_index = progress.number
        while (line := self.ask("Enter goes on:")) is not None:
            if line.strip() in ("", "show"):
                progress.go(screen_index + 1)
            else:
                self.handle(line)
            if progress.workspace is not self.workspace or progress.number != screen_index:
                return True
        return False

    def _show_solution(self, _: str) -> None:
        """Do the task for the learner, and print the step that it ends at."""
        self._progress.show_solution()
        ExploreDialogue(self.console, self.session, self._progress.workspace).show_step()

    def _go_to_previous_screen(self, _: str) -> None:
        self._progress.go(self._progress.number - 1)
