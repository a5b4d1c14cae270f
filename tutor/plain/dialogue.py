"""What every plain dialogue shares: it reads a line, and runs the action that the line names."""

import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from tutor.plain.console import Console
from tutor.session.actions.action import Action
from tutor.session.actions.table import Sections, actions_in
from tutor.session.session import Session
from tutor.system.errors import TutorError
from tutor.system.jobs import PATIENCE, Job, reporting_progress
from tutor.system.text import did_you_mean, quoted

T = TypeVar("T")
# It is given the text that follows the command.
CommandHandler = Callable[[str], Awaitable[None] | None]


class Dialogue:
    """A front end that takes typed commands.

    A subclass takes its actions from the table, and gives in `handlers` its own code for those
    that have no handler there.
    """

    def __init__(self, console: Console, session: Session, sections: Sections) -> None:
        self.console = console
        self.session = session
        self.is_ascii = console.is_ascii
        self.is_closed = False
        self.actions = [action for action in actions_in(sections) if action.plain_commands]
        # Where two actions share a command, the later one is tried first.
        self._actions_by_command: dict[str, list[Action]] = {}
        for action in self.actions:
            for command in action.plain_commands.split():
                self._actions_by_command.setdefault(command, []).insert(0, action)

    def handlers(self) -> dict[str, CommandHandler]:
        """Return this dialogue's own handlers, by the name of their action."""
        return {"help": self._list_commands, "close": self.leave}

    # The methods of a Frontend

    def say(self, text: str) -> None:
        """Print a message."""
        self.console.say(text)

    def offers(self, name: str) -> bool:
        """Return whether this dialogue has a command for the named action."""
        return any(action.name == name for action in self.actions)

    def how_to(self, name: str) -> str:
        """Return how the user asks for the named action, such as `type algorithm`."""
        action = next(action for action in self.actions if action.name == name)
        return f"type {action.plain_commands.split()[0]}"

    def show_text(self, title: str, lines: Sequence[str]) -> None:
        """Print a long text, without its title."""
        self.console.say(*lines)

    async def confirm(self, question: str) -> bool:
        """Ask a yes-or-no question, and return whether the answer is yes."""
        answer = self.console.ask(f"{question} (y/n)") or ""
        return answer.strip().lower() in ("y", "yes")

    async def run_with_progress(self, label: str, task: Callable[[], T]) -> T:
        """Run a task in this thread and return its result. If it is slow, print the label once.

        There is no progress bar, since a screen reader would read out every change of it.
        """

        def on_slow(job: Job[None]) -> None:
            job.on_checkpoint = lambda: None
            self._announce_wait(label)

        with reporting_progress(label, on_slow):
            return task()

    # Reading and running commands

    def wait_for(self, job: Job[T]) -> None:
        """Wait until a background search has finished, and say so if that is slow."""
        job.wait(PATIENCE)
        if job.is_running:
            self._announce_wait("Searching")
            job.wait()

    def _announce_wait(self, label: str) -> None:
        """Tell a user at a terminal what is taking so long, and how to stop it."""
        if self.console.is_interactive:
            self.say(f"{label}… Ctrl+C saves and quits.")
            sys.stdout.flush()

    def ask(self, prompt: str = ">") -> str | None:
        """Return the next line, or None once the user has quit or the input has ended.

        Before that, print any new warning that work is not being saved.
        """
        self.console.warn_once(self.session.warning)
        return None if self.is_closed else self.console.ask(prompt)

    @contextmanager
    def printing_errors(self) -> Iterator[None]:
        """Print any TutorError that the block raises, and go on after the block."""
        try:
            yield
        except TutorError as error:
            self.say(str(error))

    def find_action(self, line: str) -> Action | None:
        """Return the action that a line's first word names and that applies now, or None."""
        command = line.strip().partition(" ")[0]
        by_command = self._actions_by_command
        for action in by_command.get(command) or by_command.get(command.lower(), []):
            if action.when is None or action.when(self):
                return action
        return None

    def run_command(self, line: str) -> None:
        """Run the command in a line. Raise TutorError if it is unknown, unavailable, or fails."""
        command, _, text = line.strip().partition(" ")
        action = self.find_action(line)
        if action is None:
            hint = did_you_mean(command, filter(self.find_action, self._actions_by_command))
            raise TutorError(f"{quoted(command)} is not a command.{hint} Type ? for the list.")
        if reason := action.why_unavailable(self):
            raise TutorError(reason)
        if len(text.split()) < action.required_argument_count:
            raise TutorError(f"Type: {action.plain_commands.split()[0]} {action.arguments}")
        self.run_action(action, text.strip())

    def run_action(self, action: Action, text: str) -> None:
        """Call the table's handler for an action, or else this dialogue's, and let it finish."""
        if action.handler:
            result = action.handler(self, text)
        else:
            result = self.handlers()[action.name](text)
        if isinstance(result, Coroutine):
            with suppress(StopIteration):  # nothing here ever suspends, so it needs no event loop
                result.send(None)

    def _list_commands(self, _: str) -> None:
        for action in self.actions:
            commands = " or ".join(action.plain_commands.split()[:2])
            usage = f"{commands} {action.arguments}".strip()
            self.say(f"{usage}: {action.help}")

    def leave(self, _: str = "") -> None:
        """End this dialogue."""
        self.is_closed = True
