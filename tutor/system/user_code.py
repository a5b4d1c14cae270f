"""Running a user's Python in this process.

This is no sandbox. It only keeps a mistake in that code from becoming our traceback, or a wait
that cannot be ended.
"""

import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import cache, partial
from types import ModuleType
from typing import Any, NoReturn

from tutor.system.consent import require_consent
from tutor.system.errors import TutorError
from tutor.system.jobs import Cancelled, current_job
from tutor.system.text import printable, shorten
from tutor.system.text_files import read_file

MAX_CALL_SECONDS = 5
_MAX_LOAD_SECONDS = 30
_TICKS_PER_SECOND = 10
_MAX_FILE_BYTES = 1 << 20


class _CallInterrupted(BaseException):
    """Raised inside the user's code. It is not an Exception, so their `except` lets it through."""


class _RunningCall:
    """A call of the user's code that has not returned, and how long the watchdog has seen it."""

    __slots__ = ("job", "max_ticks", "ticks")

    def __init__(self, seconds: int) -> None:
        self.job = current_job()
        self.ticks = 0
        self.max_ticks = seconds * _TICKS_PER_SECOND


_calls_by_thread: dict[int, _RunningCall] = {}


@cache
def _start_watchdog() -> None:
    """Start, once, the thread that interrupts a call which is cancelled or runs too long."""
    try:
        import ctypes  # slow to import, and only a user's own code needs it
    except ImportError:  # a Python built without libffi runs the code, but cannot interrupt it
        return

    def watch() -> None:
        while True:
            time.sleep(1 / _TICKS_PER_SECOND)
            for thread, call in list(_calls_by_thread.items()):
                call.ticks += 1  # the clock would also count the time for which we are suspended
                is_cancelled = call.ticks > 1 and call.job is not None and call.job.is_cancelled
                if is_cancelled or call.ticks > call.max_ticks:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(thread), ctypes.py_object(_CallInterrupted)
                    )

    threading.Thread(target=watch, daemon=True).start()


def _modification_time(path: str) -> float | None:
    """Return when a file was last written, or None if it does not exist."""
    return os.path.getmtime(path) if os.path.exists(path) else None


def _forbidden_input(*_: object) -> NoReturn:
    """Stand in for `input` in the user's code, and raise an error that says what to do."""
    raise RuntimeError('the tutor has the keyboard. Put this under if __name__ == "__main__":')


def _print_to_stderr(*values: object, **options: Any) -> None:
    """Stand in for `print` in the user's code, since standard output is for our results."""
    print(*values, **{"file": sys.stderr, **options})


class UserCode:
    """A user's module or object, whose functions are called with a time limit and clear errors."""

    def __init__(self, namespace: object, path: str = "") -> None:
        """Wrap `namespace`, which has the user's functions as its attributes."""
        self.namespace = namespace
        self.path = path
        self.name = printable(os.path.basename(path)) or "Your code"
        self._source_lines: list[str] = []
        self._loaded_mtime: float | None = None
        # The message for each function that timed out, so that nobody waits for it twice.
        self._timeouts: dict[object, str] = {}
        _start_watchdog()

    @classmethod
    def from_file(cls, path: str) -> "UserCode":
        """Run a Python file as a module of its own.

        Raises TutorError if the user has not allowed it, or if it cannot be read or run.
        """
        text = read_file(path, _MAX_FILE_BYTES)
        require_consent(path)
        module = ModuleType(f"users_own_{abs(hash(path))}")
        vars(module).update(__file__=path, input=_forbidden_input, print=_print_to_stderr)
        sys.modules[module.__name__] = module  # dataclasses look for it there
        if (folder := os.path.dirname(path)) not in sys.path:
            sys.path.append(folder)
        code = cls(module, path)
        code._source_lines = text.split("\n")
        code._loaded_mtime = _modification_time(path)
        compiled = code.call(partial(compile, text, path, "exec", dont_inherit=True))
        code.call(exec, compiled, vars(module), seconds=_MAX_LOAD_SECONDS)
        return code

    def call(self, function: Callable[..., Any], *arguments: Any, seconds: int = 0) -> Any:
        """Call a function that runs the user's code, for at most `seconds` or the usual limit.

        Raises TutorError, with the user's line, if it raises or takes too long.
        """
        if self._timeouts and function in self._timeouts:
            raise self._error(self._timeouts[function])
        seconds = seconds or MAX_CALL_SECONDS
        thread = threading.get_ident()
        call = _RunningCall(seconds)
        try:
            try:
                _calls_by_thread[thread] = call
                return function(*arguments)
            finally:
                _calls_by_thread.pop(thread, None)
        except _CallInterrupted as error:
            if call.job and call.job.is_cancelled:
                raise Cancelled from None
            problem = f"still running after {seconds} s. Is this an endless loop?"
            self._timeouts[function] = self._message_at_traceback(error, function, problem)
            raise self._error(self._timeouts[function]) from None
        except (Exception, SystemExit) as error:
            detail = error.msg if isinstance(error, SyntaxError) else str(error)
            problem = ": ".join(filter(None, [type(error).__name__, shorten(detail, 200)]))
            raise self._error(self._message_at_traceback(error, function, problem)) from None

    def error_in(self, function: object, problem: str) -> TutorError:
        """Return an error about what a function takes or returns, which points at its `def`."""
        return self._error(self._message_at_definition(function, problem))

    def _error(self, message: str) -> TutorError:
        """Return an error with this message, noting if the file has been edited since it ran."""
        if self._loaded_mtime not in (None, _modification_time(self.path)):
            message = (
                f"The file has changed: restart to load it again. In the old version: {message}"
            )
        return TutorError(message)

    def _message_at_traceback(self, error: BaseException, function: object, problem: str) -> str:
        """Return a message that points at the last of the user's lines in an error's traceback."""
        if isinstance(error, SyntaxError) and error.filename == self.path:
            return self._message_at_line(error.lineno, "", problem)
        frames = traceback.extract_tb(error.__traceback__)[1:]
        user_frames = [frame for frame in frames if frame.filename == self.path or not self.path]
        if not user_frames:
            return self._message_at_definition(function, problem)
        return self._message_at_line(user_frames[-1].lineno, user_frames[-1].name, problem)

    def _message_at_definition(self, function: object, problem: str) -> str:
        """Return a message that points at a function's first line, if it is in the user's file."""
        code = getattr(function, "__code__", None)
        if code is None or (self.path and code.co_filename != self.path):
            return self._message_at_line(None, "", problem)
        return self._message_at_line(code.co_firstlineno, code.co_name, problem)

    def _message_at_line(self, line: int | None, function_name: str, problem: str) -> str:
        """Return `game.py, line 3, in moves: PROBLEM`, with that line of source below it."""
        place = self.name
        excerpt = ""
        if line:
            place += f", line {line}"
            if source := "".join(self._source_lines[line - 1 : line]).strip():
                excerpt = f"\n  {printable(shorten(source, 76))}"
        if function_name.isidentifier():
            place += f", in {function_name}"
        return f"{place}: {printable(problem)}{excerpt}"
