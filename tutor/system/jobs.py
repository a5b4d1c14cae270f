"""Long work that gives way to the keyboard, reports its progress, and can be cancelled.

Any loop that may run long calls `checkpoint`, or iterates through one of the wrappers below that
call it. Outside a job they all do nothing.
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


class _ThreadState(threading.local):
    job: "Job[Any] | None" = None


_this_thread = _ThreadState()


def current_job() -> "Job[Any] | None":
    """Return the job that this thread is running, if any."""
    return _this_thread.job


def hold_jobs() -> None:
    """Make background jobs wait at each checkpoint, so that the screen gets the processor."""
    _keyboard_idle.clear()


def release_jobs() -> None:
    """Let background jobs run at full speed again."""
    _keyboard_idle.set()


def wait_for_keyboard() -> None:
    """Wait for up to 50 ms while a key press is being handled. A job uses `checkpoint` instead."""
    _keyboard_idle.wait(0.05)


class Cancelled(BaseException):
    """Raised at a cancelled job's checkpoint.

    It is not an Exception, so that no handler of bad input catches it.
    """


class Job(Generic[T]):
    """A function that runs in a background thread, with its progress and its result or error."""

    def __init__(self, work: Callable[[], T], label: str = "Working") -> None:
        self.label = label
        self.share: float | None = None  # how much is done, from 0 to 1, where that is known
        self.problem: str | None = None  # why it ended without a result
        self.is_cancelled = False
        self.on_checkpoint: Callable[[], None] = self._give_way
        self._work = work
        self._results: list[T] = []  # holds the result once there is one, even if that is None
        # The part of the progress bar that the present stage fills.
        self._stage_start = 0.0
        self._stage_width = 1.0
        self._start_time = time.monotonic()
        self._crash: Exception | None = None
        self._input_error: TutorError | None = None
        self._is_awaited = False
        self._thread: threading.Thread | None = None

    def start(self) -> "Job[T]":
        """Start the work in a thread that quitting never waits for, and return this job."""
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        return self

    @property
    def is_running(self) -> bool:
        """Whether the work has started and not ended. If it has crashed, that error is raised."""
        if self._crash:
            raise self._crash
        return self._thread is not None and not self._results and self.problem is None

    @property
    def seconds(self) -> float:
        """The time since the job was created."""
        return time.monotonic() - self._start_time

    def wait(self, seconds: float | None = None) -> None:
        """Block until the work ends or the time is up. Meanwhile it runs at full speed."""
        if self._thread:
            self._is_awaited = True
            self._thread.join(seconds)
            self._is_awaited = False

    def result(self) -> T:
        """Return what the work returned.

        Raises TutorError if the work raised one, was cancelled, or has not finished.
        """
        if self.is_running or not self._results:
            raise self._input_error or TutorError(self.problem or "It has not finished.")
        return self._results[0]

    def outcome(self) -> T:
        """Wait for the result from inside another job, which shows this one's progress."""
        self.wait_until(lambda: False)
        return self.result()

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        """Wait from inside another job, until the work has ended or has got far enough."""
        while self.is_running and not is_ready():
            self.wait(0.05)
            checkpoint(lambda: self.share or 0)

    def cancel(self) -> None:
        """Ask the work to stop at its next checkpoint."""
        self.is_cancelled = True

    def progress(self, bar_width: int = 20) -> str:
        """Return a line such as `Reordering… [#####-----] 50% 3 s`."""
        bar = ""
        if self.share is not None and bar_width:
            filled = "#" * round(self.share * bar_width)
            bar = f" [{filled.ljust(bar_width, '-')}] {self.share:.0%}"
        return f"{self.label}…{bar} {self.seconds:.0f} s"

    def _run(self) -> None:
        """Do the work in the job's thread, and keep its result or its error."""
        _this_thread.job = self
        try:
            self._results.append(self._work())
        except Cancelled:
            self.problem = f"{self.label} was stopped before its end."
        except TutorError as error:
            self._input_error = error
            self.problem = str(error)
        except Exception as error:  # a fault of ours, raised again where it will be reported
            self._crash = error

    def _give_way(self) -> None:
        """Let other threads run, and wait for up to 50 ms while a key press is being handled."""
        time.sleep(0)  # lets a waiting thread in now, not at the interpreter's next switch
        for _ in range(25):
            if self.is_cancelled or self._is_awaited or _keyboard_idle.wait(0.002):
                return


@contextmanager
def reporting_progress(label: str, report: Callable[[Job[None]], None]) -> Iterator[None]:
    """Treat this thread's work as a job, and call `report` at each checkpoint once it is slow."""
    job = Job(lambda: None, label)

    def report_if_slow() -> None:
        if job.seconds > PATIENCE:
            report(job)

    job.on_checkpoint = report_if_slow
    outer_job = _this_thread.job
    _this_thread.job = job
    try:
        yield
    finally:
        _this_thread.job = outer_job


def checkpoint(fraction_done: Callable[[], float] | None = None) -> None:
    """Let the current job update its progress and give way to the keyboard.

    `fraction_done` returns how much of the present stage is done, from 0 to 1. Raises Cancelled if
    the job has been cancelled.
    """
    if job := _this_thread.job:
        if fraction_done and job.seconds > PATIENCE / 2:  # before that, nobody is shown it
            job.share = job._stage_start + job._stage_width * fraction_done()
        job.on_checkpoint()
        if job.is_cancelled:
            raise Cancelled


def with_checkpoints(items: Iterable[T], total: int | None = None) -> Iterable[T]:
    """Wrap a loop over many quick items, so that it reaches a checkpoint every so often.

    `total` is the number of items, if it is known, for the progress bar.
    """

    def iterate() -> Iterator[T]:
        number = 0
        fraction_done = (lambda: min(number / total, 1)) if total else None
        for number, item in enumerate(items, 1):
            if number % _ITEMS_PER_CHECKPOINT == 0:
                checkpoint(fraction_done)
            yield item

    return iterate() if _this_thread.job else items


@contextmanager
def progress_stage(index: int, count: int) -> Iterator[None]:
    """Make the enclosed work fill one of `count` equal stages of the progress bar.

    `index` counts from 0. Stages may be nested.
    """
    job = _this_thread.job
    if job is None:
        yield
        return
    start = job._stage_start
    width = job._stage_width
    job._stage_start = start + width * index / count
    job._stage_width = width / count
    try:
        checkpoint(lambda: 0)
        yield
    finally:
        job._stage_start = start
        job._stage_width = width


def in_stages(items: Sequence[T]) -> Iterator[T]:
    """Yield a few slow items, giving the work on each an equal stage of the progress bar."""
    for index, item in enumerate(items):
        with progress_stage(index, len(items)):
            yield item
