"""The learner's time, counted in steps, so that a busy machine changes no result.

A step is a call of one of their functions, or an iteration of one of their loops. Their clock reads
one microsecond a step. `instrumentation.py` adds the calls of the `count_` functions to their code.
"""

from __future__ import annotations

import random
import signal
import sys
import time
from contextlib import suppress
from types import FrameType
from typing import Any, Callable, NoReturn

from .errors import LoopNeverEnds, SearchStarted, StepLimitReached, WaitsForever

STEPS_TO_SET_UP = 200_000  # for a statement at the top level, or a constructor
_STEPS_PER_SECOND = 1_000_000
_MAX_STEPS_PER_SLEEP = 10_000  # a pause for effect must not use up a whole check
_GRACE_STEPS = 10_000  # past the limit, in which a loop may show that it never ends
_MAX_CPU_SECONDS = 10  # for one call, since work inside a library takes no steps
_MAX_IDLE_SECONDS = 4

used = 0
limit = 0
on_visit: Callable[[tuple[Any, ...]], None] | None = None  # is given a search's arguments
cpu_seconds = time.process_time

_uncharged_sleep_steps = 0
_clock_readings = 0
_loop_states: dict[tuple[int, int], str] = {}  # by frame and line
_cpu_at_last_alarm = 0.0


def count_step() -> bool:
    """Count one step. Return True, so that this can be a comprehension's condition.

    Raises StepLimitReached once the steps are used up.
    """
    global used
    used += 1
    if used > limit + _GRACE_STEPS:
        raise StepLimitReached
    return True


def count_visit(*arguments: Any) -> None:
    """Count a call of a recursive search, and pass its arguments to `on_visit`."""
    count_step()
    if on_visit:
        on_visit(arguments)


def refuse_to_search(arguments: object) -> NoReturn:
    """Raise SearchStarted. This is `on_visit` while a module or an object is being set up."""
    raise SearchStarted


def count_while_iteration() -> None:
    """Count an iteration of a `while` loop.

    Past the limit, raises LoopNeverEnds if an iteration changes nothing, or else StepLimitReached.
    """
    count_step()
    if used > limit:
        frame = sys._getframe(1)
        loop = id(frame), frame.f_lineno
        state = _snapshot(frame)
        if _loop_states.get(loop) == state:
            raise LoopNeverEnds
        if loop in _loop_states:
            raise StepLimitReached
        _loop_states[loop] = state


def _snapshot(frame: FrameType) -> str:
    """Return, as text, everything that a loop in this frame might depend on."""
    global_values = [frame.f_globals.get(name) for name in frame.f_code.co_names]
    values = [*frame.f_locals.values(), *global_values]
    attributes = [vars(value) for value in frame.f_locals.values() if hasattr(value, "__dict__")]
    return repr((values, attributes, random.getstate(), _clock_readings))


def _clock() -> float:
    global _clock_readings
    _clock_readings += 1
    return (_uncharged_sleep_steps + used) / _STEPS_PER_SECOND


def _sleep(seconds: float) -> None:
    global used, _uncharged_sleep_steps
    steps = int(seconds * _STEPS_PER_SECOND)
    used += min(steps, _MAX_STEPS_PER_SLEEP)
    _uncharged_sleep_steps += max(0, steps - _MAX_STEPS_PER_SLEEP)


def _stop_if_idle(signal_number: int, frame: object) -> None:
    """Raise WaitsForever if the process has used no processor time since the last alarm.

    However busy the machine is, a process that is not waiting gets some.
    """
    global _cpu_at_last_alarm
    before = _cpu_at_last_alarm
    _cpu_at_last_alarm = cpu_seconds()
    if _cpu_at_last_alarm - before < 0.001:
        raise WaitsForever


def install_clock() -> None:
    """Replace the `time` module's clocks and `sleep` with ones that count steps."""
    vars(time).update(time=_clock, perf_counter=_clock, monotonic=_clock, sleep=_sleep)


def start(step_limit: int) -> None:
    """Count from zero up to this limit, and set the limits on processor time and idleness."""
    global used, limit, _uncharged_sleep_steps, _cpu_at_last_alarm
    used = 0
    limit = step_limit
    _uncharged_sleep_steps = 0
    _cpu_at_last_alarm = -1.0
    _loop_states.clear()
    with suppress(ImportError, ValueError, OSError, AttributeError):  # Windows has neither limit
        import resource

        soft_limit = int(cpu_seconds()) + 1 + _MAX_CPU_SECONDS
        _, hard_limit = resource.getrlimit(resource.RLIMIT_CPU)
        resource.setrlimit(resource.RLIMIT_CPU, (soft_limit, hard_limit))
        signal.signal(signal.SIGALRM, _stop_if_idle)
        signal.setitimer(signal.ITIMER_REAL, _MAX_IDLE_SECONDS / 2, _MAX_IDLE_SECONDS / 2)


def stop() -> None:
    """Stop watching for idleness, since the process is about to wait for a request."""
    with suppress(AttributeError):
        signal.setitimer(signal.ITIMER_REAL, 0)
