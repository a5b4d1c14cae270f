"""Recording each call of a learner's search: where it was, what it returned, and from what line.

This is slow, so it is done only on the few trees and boards that a report needs it for.
"""

from __future__ import annotations

import sys
from types import FrameType
from typing import Any, Callable

from .instrumentation import VISIT_HOOK
from .protocol import JsonObject, encode_result

_MAX_CALLS = 20_000


class CallTracer:
    """A context manager that records calls.

    `calls` has the function that was called first, and then each call of a recursive one, in the
    order in which they began.
    """

    def __init__(self, path: str, position_of: Callable[[list[Any]], Any]) -> None:
        """`position_of` gives the node or the board that a call with these arguments is about."""
        self._path = path
        self._position_of = position_of
        self._stack: list[int] = []  # the indexes of the calls that have not returned
        self.calls: list[JsonObject] = []

    def __enter__(self) -> None:
        sys.settrace(self._on_call)

    def __exit__(self, *error: object) -> None:
        sys.settrace(None)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Record a call that begins, and return the trace function that records its result."""
        code = frame.f_code
        is_in_main_file = code.co_filename == self._path
        is_outermost = is_in_main_file and not self.calls
        is_search = VISIT_HOOK in code.co_names
        if not (is_search or is_outermost) or len(self.calls) >= _MAX_CALLS:
            return None
        parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        arguments = [
            frame.f_locals.get(name) for name in parameters if name.lower() not in ("alpha", "beta")
        ]
        call = {
            "function": code.co_name,
            "caller": self._stack[-1] if self._stack else None,
            "position": self._position_of(arguments),
        }
        self._stack.append(len(self.calls))
        self.calls.append(call)
        is_raising = False

        def on_event(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal is_raising
            if event == "return":
                self._stack.pop()
                if argument is not None or not is_raising:
                    call["result"] = encode_result(argument)
                    call["line"] = frame.f_lineno if is_in_main_file else None
            is_raising = event == "exception"
            return on_event

        return on_event
