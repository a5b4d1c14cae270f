"""Running a user's Python in this process. It is no sandbox: it only keeps a mistake in that code
from becoming our traceback, or a wait that cannot be ended."""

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

LONGEST_CALL, _LONGEST_LOAD = 5, 30  # seconds
_TICKS_A_SECOND = 10
_MOST_BYTES = 1 << 20


class _Interrupted(BaseException):
    """Not an Exception, so that the user's own `except` lets it through."""


class _Call:
    __slots__ = ("job", "most_ticks", "ticks")

    def __init__(self, seconds: int) -> None:
        self.job, self.ticks, self.most_ticks = current_job(), 0, seconds * _TICKS_A_SECOND


_calls: dict[int, _Call] = {}  # by thread


@cache
def _start_watching() -> None:
    """Start the thread that interrupts a call which is cancelled, or which runs too long."""
    try:
        import ctypes
    except ImportError:  # a Python built without libffi runs the code, but cannot interrupt it
        return

    def watch() -> None:
        while True:
            time.sleep(1 / _TICKS_A_SECOND)
            for thread, call in list(_calls.items()):
                call.ticks += 1  # and not the clock, which runs on while we are suspended
                is_unwanted = call.ticks > 1 and call.job is not None and call.job.is_cancelled
                if is_unwanted or call.ticks > call.most_ticks:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(thread), ctypes.py_object(_Interrupted)
                    )

    threading.Thread(target=watch, daemon=True).start()


def _time_written(path: str) -> float | None:
    return os.path.getmtime(path) if os.path.exists(path) else None


def _no_input(*_: object) -> NoReturn:
    raise RuntimeError('the tutor has the keyboard. Put this under if __name__ == "__main__":')


def _print(*words: object, **options: Any) -> None:
    """Standard output is for results."""
    print(*words, **{"file": sys.stderr, **options})


class UserCode:
    def __init__(self, subject: object, path: str = "") -> None:
        """`subject` has the user's functions as its attributes."""
        self.subject, self.path = subject, path
        self.name = printable(os.path.basename(path)) or "Your code"
        self._lines: list[str] = []
        self._written: float | None = None
        self._endless: dict[object, str] = {}  # so that nobody waits for the same loop twice
        _start_watching()

    @classmethod
    def from_file(cls, path: str) -> "UserCode":
        text = read_file(path, _MOST_BYTES)
        require_consent(path)
        module = ModuleType(f"users_own_{abs(hash(path))}")
        vars(module).update(__file__=path, input=_no_input, print=_print)
        sys.modules[module.__name__] = module  # dataclasses look for it there
        if (folder := os.path.dirname(path)) not in sys.path:
            sys.path.append(folder)
        code = cls(module, path)
        code._lines, code._written = text.split("\n"), _time_written(path)
        compiled = code.call(partial(compile, text, path, "exec", dont_inherit=True))
        code.call(exec, compiled, vars(module), seconds=_LONGEST_LOAD)
        return code

    def call(self, function: Callable[..., Any], *arguments: Any, seconds: int = 0) -> Any:
        if self._endless and function in self._endless:
            raise self._error(self._endless[function])
        thread, call = threading.get_ident(), _Call(seconds or LONGEST_CALL)
        try:
            try:
                _calls[thread] = call
                return function(*arguments)
            finally:
                _calls.pop(thread, None)
        except _Interrupted as error:
            if call.job and call.job.is_cancelled:
                raise Cancelled from None
            problem = f"still running after {seconds or LONGEST_CALL} s. Is this an endless loop?"
            self._endless[function] = self._located(error, function, problem)
            raise self._error(self._endless[function]) from None
        except (Exception, SystemExit) as error:
            words = error.msg if isinstance(error, SyntaxError) else str(error)
            problem = ": ".join(filter(None, [type(error).__name__, shorten(words, 200)]))
            raise self._error(self._located(error, function, problem)) from None

    def _located(self, error: BaseException, function: object, problem: str) -> str:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        own = [frame for frame in frames if frame.filename == self.path or not self.path]
        if isinstance(error, SyntaxError) and error.filename == self.path:
            return self._at(error.lineno, "", problem)
        if not own:
            return self._at_the_top_of(function, problem)
        return self._at(own[-1].lineno, own[-1].name, problem)

    def fault(self, function: object, problem: str) -> TutorError:
        """In what a function takes or returns, so it is placed at its first line."""
        return self._error(self._at_the_top_of(function, problem))

    def _error(self, message: str) -> TutorError:
        if self._written not in (None, _time_written(self.path)):
            message = f"The file has changed: start again to run it anew. Before that, {message}"
        return TutorError(message)

    def _at_the_top_of(self, function: object, problem: str) -> str:
        code = getattr(function, "__code__", None)
        if code is None or (self.path and code.co_filename != self.path):
            return self._at(None, "", problem)
        return self._at(code.co_firstlineno, code.co_name, problem)

    def _at(self, line: int | None, function: str, problem: str) -> str:
        place = [self.name, *([f"line {line}"] if line else [])]
        place += [f"in {function}"] if function.isidentifier() else []
        source = "".join(self._lines[line - 1 : line]).strip() if line else ""
        excerpt = f"\n  {printable(shorten(source, 76))}" if source else ""
        return f"{', '.join(place)}: {printable(problem)}{excerpt}"
