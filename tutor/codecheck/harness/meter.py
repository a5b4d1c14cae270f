"""The learner's time, counted in steps, so that a busy machine changes no result.

A step is a call of one of their functions, or a turn of one of their loops. Their clock reads one
microsecond a step.
"""

from __future__ import annotations

import random
import signal
import sys
import time
from contextlib import suppress
from types import FrameType
from typing import Any, Callable, NoReturn

STEPS_TO_SET_UP = 200_000  # for a statement at the top level, or a constructor
_STEPS_A_SECOND = 1_000_000
_LONGEST_SLEEP = 10_000  # steps: a pause for effect must not use up a whole check
_GRACE = 10_000  # steps in which a loop may show that it is going round for ever
_CPU_SECONDS = 10  # for one call, since work inside a library takes no steps
_IDLE_SECONDS = 4


class Stop(BaseException):
    """Not an Exception, so that the learner's own `except` does not swallow it."""


class Overtime(Stop):
    pass


class Endless(Stop):
    pass


class Waits(Stop):
    pass


class Searches(Stop):
    pass


used = limit = _skipped = _looks_at_clock = 0
_turns: dict[tuple[int, int], str] = {}
_cpu_at_alarm = 0.0
cpu_seconds = time.process_time
on_visit: Callable[[tuple[Any, ...]], None] | None = None


def step() -> bool:
    global used
    used += 1
    if used > limit + _GRACE:
        raise Overtime
    return True


def visit(*arguments: Any) -> None:
    """A step into a recursive function."""
    step()
    if on_visit:
        on_visit(arguments)


def refuse_to_search(arguments: object) -> NoReturn:
    raise Searches


def turn() -> None:
    """A step of a `while` loop."""
    step()
    if used > limit:
        frame = sys._getframe(1)
        place, state = (id(frame), frame.f_lineno), _state_of(frame)
        if _turns.get(place) == state:
            raise Endless
        if place in _turns:
            raise Overtime
        _turns[place] = state


def _state_of(frame: FrameType) -> str:
    named = [frame.f_globals.get(name) for name in frame.f_code.co_names]
    things = [*frame.f_locals.values(), *named]
    own = [vars(each) for each in frame.f_locals.values() if hasattr(each, "__dict__")]
    return repr((things, own, random.getstate(), _looks_at_clock))


def _clock() -> float:
    global _looks_at_clock
    _looks_at_clock += 1
    return (_skipped + used) / _STEPS_A_SECOND


def _sleep(seconds: float) -> None:
    global used, _skipped
    steps = int(seconds * _STEPS_A_SECOND)
    used += min(steps, _LONGEST_SLEEP)
    _skipped += max(0, steps - _LONGEST_SLEEP)


def _on_alarm(number: int, frame: object) -> None:
    """However busy the machine is, a process that is not waiting gets some of it."""
    global _cpu_at_alarm
    before, _cpu_at_alarm = _cpu_at_alarm, cpu_seconds()
    if _cpu_at_alarm - before < 0.001:
        raise Waits


def install() -> None:
    vars(time).update(time=_clock, perf_counter=_clock, monotonic=_clock, sleep=_sleep)


def start(steps: int) -> None:
    global used, limit, _skipped, _cpu_at_alarm
    used, limit, _skipped, _cpu_at_alarm = 0, steps, 0, -1.0
    _turns.clear()
    with suppress(ImportError, ValueError, OSError, AttributeError):  # Windows has neither
        import resource

        seconds = int(cpu_seconds()) + 1 + _CPU_SECONDS
        resource.setrlimit(
            resource.RLIMIT_CPU, (seconds, resource.getrlimit(resource.RLIMIT_CPU)[1])
        )
        signal.signal(signal.SIGALRM, _on_alarm)
        signal.setitimer(signal.ITIMER_REAL, _IDLE_SECONDS / 2, _IDLE_SECONDS / 2)


def stop() -> None:
    with suppress(AttributeError):
        signal.setitimer(signal.ITIMER_REAL, 0)
