"""What every plain dialogue shares: it reads a line, and runs the action that the line names."""

import sys
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import TypeVar

from tutor.plain.console import Console
from tutor.session.actions.action import Action
from tutor.session.actions.table import Sections, actions_in
from tutor.session.session import Session
from tutor.system.errors import TutorError
from tutor.system.jobs import Job, watched
from tutor.system.text import did_you_mean, quoted

T = TypeVar("T")


class PlainFront:
    SECTIONS: Sections

    def __init__(self, console: Console, session: Session) -> None:
        self.console, self.session, self.is_ascii = console, session, console.is_ascii
        self.is_closed = False
        self.actions = [action for action in actions_in(self.SECTIONS) if action.words]
        self._words: dict[str, list[Action]] = {}
        for action in self.actions:
            for word in action.words.split():
                self._words.setdefault(word, []).insert(0, action)

    def say(self, text: str) -> None:
        self.console.say(text)

    def offers(self, name: str) -> bool:
        return any(action.name == name for action in self.actions)

    def how(self, name: str) -> str:
        return f"type {next(each for each in self.actions if each.name == name).words.split()[0]}"

    def read(self, title: str, lines: Sequence[str]) -> None:
        self.console.say(*lines)

    async def confirm(self, question: str) -> bool:
        return (self.console.ask(f"{question} (y/n)") or "").strip().lower() in ("y", "yes")

    async def work(self, label: str, task: Callable[[], T]) -> T:
        return self.slowly(label, task)

    def slowly(self, label: str, task: Callable[[], T]) -> T:
        """Say once that it is slow: a screen reader would read out every change of a bar."""

        def report(job: Job[None]) -> None:
            job.on_checkpoint = lambda: None
            self.say_slow(label)

        with watched(label, report):
            return task()

    def wait_for(self, job: Job[T]) -> None:
        job.wait(0.5)
        if job.is_running:
            self.say_slow("Searching")
            job.wait()

    def say_slow(self, label: str) -> None:
        if self.console.is_live:
            self.say(f"{label}… Ctrl+C saves and quits.")
            sys.stdout.flush()

    def ask(self, prompt: str = ">") -> str | None:
        self.console.warn_once(self.session.warning)
        return None if self.is_closed else self.console.ask(prompt)

    def action_for(self, line: str) -> Action | None:
        word = line.strip().partition(" ")[0]
        return next(
            filter(self.has, self._words.get(word) or self._words.get(word.lower(), [])), None
        )

    def has(self, action: Action) -> bool:
        return action.when is None or action.when(self)

    def perform(self, line: str) -> None:
        word, _, text = line.strip().partition(" ")
        if (action := self.action_for(line)) is None:
            hint = did_you_mean(word, filter(self.action_for, self._words))
            raise TutorError(f"{quoted(word)} is not a command.{hint} Type ? for the list.")
        if reason := action.reason_against(self):
            raise TutorError(reason)
        self.check_arguments(action, text.strip())
        if isinstance(steps := action.start(self, text.strip()), Coroutine):
            with suppress(StopIteration):  # nothing here ever waits, so it needs no event loop
                steps.send(None)

    def check_arguments(self, action: Action, text: str) -> None:
        needed = action.arguments.partition("[")[0].split()
        if len(text.split()) < len(needed):
            raise TutorError(f"Type: {action.words.split()[0]} {action.arguments}")

    def do_help(self, _: str) -> None:
        for action in self.actions:
            names = " or ".join(action.words.split()[:2])
            self.say(f"{names} {action.arguments}".strip() + f": {action.help}")

    def do_close(self, _: str) -> None:
        self.is_closed = True
