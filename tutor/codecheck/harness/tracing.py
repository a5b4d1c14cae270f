"""Recording each call of a learner's search: where it was, what it returned, and from what line.

This is slow, so it is done only on the few trees and boards that a report needs it for.
"""

from __future__ import annotations

import sys
from types import FrameType
from typing import Any, Callable

from .rewriting import VISIT

_MOST_CALLS = 20_000


class Tracer:
    """A context manager. `calls` has the function that was called first, and then each call of a
    recursive one, in the order in which they began."""

    def __init__(
        self, path: str, place_of: Callable[[list[Any]], Any], encode: Callable[[Any], Any]
    ) -> None:
        """`place_of` gives the node or the board that a call with these arguments is about."""
        self._path, self._place_of, self._encode = path, place_of, encode
        self._unfinished: list[int] = []
        self.calls: list[dict[str, Any]] = []

    def __enter__(self) -> None:
        sys.settrace(self._on_call)

    def __exit__(self, *error: object) -> None:
        sys.settrace(None)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        is_in_the_file = code.co_filename == self._path
        is_outermost = is_in_the_file and not self.calls
        if not (VISIT in code.co_names or is_outermost) or len(self.calls) >= _MOST_CALLS:
            return None
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        given = [frame.f_locals.get(n) for n in names if n.lower() not in ("alpha", "beta")]
        call = {
            "function": code.co_name,
            "caller": self._unfinished[-1] if self._unfinished else None,
            "place": self._place_of(given),
        }
        self._unfinished.append(len(self.calls))
        self.calls.append(call)
        is_raising = False

        def follow(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal is_raising
            if event == "return":
                self._unfinished.pop()
                if argument is not None or not is_raising:
                    call["result"] = self._encode(argument)
                    call["line"] = frame.f_lineno if is_in_the_file else None
            is_raising = event == "exception"
            return follow

        return follow
