"""Long work in the background, which gives way to the keyboard and can be cancelled."""

import threading
import time
from collections.abc import Callable

from tutor.system.errors import TutorError

Pause = Callable[[], None]

# Python runs one thread at a time, so a job that kept going would slow every key press.
_keyboard_idle = threading.Event()
_keyboard_idle.set()


def hold_jobs() -> None:
    _keyboard_idle.clear()


def release_jobs() -> None:
    _keyboard_idle.set()


def give_way() -> None:
    """For other threads: wait, briefly, while a key is being answered."""
    time.sleep(0)
    _keyboard_idle.wait(0.05)


class Cancelled(TutorError):
    pass


class Job:
    """Runs `work(pause)`. The work calls `pause` often, and that is where it waits or stops."""

    def __init__(self, work: Callable[[Pause], None]) -> None:
        self.problem: str | None = None
        self._work = work
        self._crash: Exception | None = None
        self._is_cancelled = False
        self._is_awaited = False
        self._thread: threading.Thread | None = None

    def run_here(self) -> "Job":
        self._run(lambda: None)
        return self

    def start(self) -> "Job":
        self._thread = threading.Thread(target=self._run, args=(self._pause,), daemon=True)
        self._thread.start()
        return self

    @property
    def is_running(self) -> bool:
        if self._crash:
            raise self._crash
        return self._thread is not None and self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        if self._thread:
            self._is_awaited = True
            self._thread.join(seconds)
            self._is_awaited = False

    def cancel(self) -> None:
        self._is_cancelled = True

    def _run(self, pause: Pause) -> None:
        try:
            self._work(pause)
        except TutorError as error:
            self.problem = str(error)
        except Exception as error:  # a fault of ours: raise it again where it will be reported
            self._crash = error

    def _pause(self) -> None:
        time.sleep(0)  # lets a waiting thread in now, not at the interpreter's next switch
        while not (self._is_cancelled or self._is_awaited or _keyboard_idle.wait(0.002)):
            pass
        if self._is_cancelled:
            raise Cancelled("The search was stopped before its end.")
