"""Long work that gives way to the keyboard, says how far it has come, and can be cancelled.

Any loop that may run long calls `checkpoint`, or goes through `tracked` or `parts`. Outside a job
they do nothing.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from tutor.system.errors import TutorError

T = TypeVar("T")

PATIENCE = 0.5  # seconds, after which work shows its progress
_ITEMS_PER_CHECKPOINT = 256

# Python runs one thread at a time, so a job that kept going would slow every key press.
_keyboard_idle = threading.Event()
_keyboard_idle.set()


class _Current(threading.local):
    job: "Job[Any] | None" = None


_current = _Current()


def current_job() -> "Job[Any] | None":
    return _current.job


def hold_jobs() -> None:
    _keyboard_idle.clear()


def release_jobs() -> None:
    _keyboard_idle.set()


class Cancelled(BaseException):
    """Not an Exception, so that no handler of bad input takes it for one."""


class Job(Generic[T]):
    def __init__(self, work: Callable[[], T], label: str = "Working") -> None:
        self.label = label
        self.share: float | None = None  # of the present task, where that is known
        self.problem: str | None = None
        self.is_cancelled = False
        self.on_checkpoint: Callable[[], None] = self._give_way
        self._work = work
        self._results: list[T] = []
        self._span = (0.0, 1.0)
        self._started = time.monotonic()
        self._crash: Exception | None = None
        self._refusal: TutorError | None = None
        self._is_awaited = False
        self._thread: threading.Thread | None = None

    def start(self) -> "Job[T]":
        # A daemon, so that quitting never waits for it.
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        return self

    @property
    def is_running(self) -> bool:
        if self._crash:
            raise self._crash
        return self._thread is not None and not self._results and self.problem is None

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def wait(self, seconds: float | None = None) -> None:
        if self._thread:
            self._is_awaited = True
            self._thread.join(seconds)
            self._is_awaited = False

    def result(self) -> T:
        """What the finished work returned, or the error that it raised."""
        if self.is_running or not self._results:
            raise self._refusal or TutorError(self.problem or "It has not finished.")
        return self._results[0]

    def outcome(self) -> T:
        """For another job: wait for this one's result, showing its progress."""
        while self.is_running:
            self.wait(0.05)
            checkpoint(lambda: self.share or 0)
        return self.result()

    def cancel(self) -> None:
        self.is_cancelled = True

    def progress(self, bar_width: int = 20) -> str:
        """`Reordering [#####-----] 50% 3 s`"""
        bar = ""
        if self.share is not None and bar_width:
            bar = f" [{'#' * round(self.share * bar_width):-<{bar_width}}] {self.share:.0%}"
        return f"{self.label}…{bar} {self.seconds:.0f} s"

    def _run(self) -> None:
        _current.job = self
        try:
            self._results.append(self._work())
        except Cancelled:
            self.problem = f"{self.label} was stopped before its end."
        except TutorError as error:
            self._refusal, self.problem = error, str(error)
        except Exception as error:  # a fault of ours: raise it again where it will be reported
            self._crash = error

    def _give_way(self) -> None:
        time.sleep(0)  # lets a waiting thread in now, not at the interpreter's next switch
        for _ in range(25):
            if self.is_cancelled or self._is_awaited or _keyboard_idle.wait(0.002):
                return


@contextmanager
def watched(label: str, report: Callable[[Job[None]], None]) -> Iterator[None]:
    """Treat this thread's work as a job, and `report` on it at each checkpoint once it is slow."""
    job, outer = Job(lambda: None, label), _current.job
    job.on_checkpoint = lambda: report(job) if job.seconds > PATIENCE else None
    _current.job = job
    try:
        yield
    finally:
        _current.job = outer


def checkpoint(share: Callable[[], float] | None = None) -> None:
    """Where a job waits, or stops. `share` says how much of the present task is done."""
    if job := _current.job:
        if share and job.seconds > PATIENCE / 2:  # before that, nobody is shown it
            job.share = job._span[0] + job._span[1] * share()
        job.on_checkpoint()
        if job.is_cancelled:
            raise Cancelled


def tracked(items: Iterable[T], total: int | None = None) -> Iterable[T]:
    """Many quick items, with a checkpoint now and then."""

    def with_checkpoints() -> Iterator[T]:
        number = 0
        share = (lambda: min(number / total, 1)) if total else None
        for number, item in enumerate(items, 1):
            if not number % _ITEMS_PER_CHECKPOINT:
                checkpoint(share)
            yield item

    return with_checkpoints() if _current.job else items


@contextmanager
def part(number: int, count: int) -> Iterator[None]:
    """The work within fills its own stretch of the progress bar. `number` is from 0."""
    job = _current.job
    if job is None:
        yield
        return
    start, width = job._span
    job._span = start + width * number / count, width / count
    try:
        checkpoint(lambda: 0)
        yield
    finally:
        job._span = start, width


def parts(items: Sequence[T]) -> Iterator[T]:
    """A few slow items, each a `part`."""
    for number, item in enumerate(items):
        with part(number, len(items)):
            yield item
