"""An event loop in a thread of its own, so that no key ever waits for the network."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from tutor.classroom.live.json_lines import MalformedError
from tutor.classroom.live.messages import LONGEST_SILENCE

T = TypeVar("T")

# The ways in which a connection fails. OSError covers a timeout.
CONNECTION_ERRORS = (OSError, EOFError, MalformedError)


class BackgroundLoop:
    """Runs coroutines for the other threads, until it is stopped."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        # asyncio would log a failed accept or write to the terminal, over the screen.
        self.loop.set_exception_handler(self._report_unless_network_error)
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self._stopping = threading.Lock()

    @staticmethod
    def _report_unless_network_error(
        loop: asyncio.AbstractEventLoop, context: dict[str, Any]
    ) -> None:
        if not isinstance(context.get("exception"), OSError):
            loop.default_exception_handler(context)

    def call(self, function: Callable[[], object]) -> None:
        """Have a function called soon in the loop's thread, unless that has stopped."""
        with suppress(RuntimeError):
            self.loop.call_soon_threadsafe(function)

    def run(self, coroutine: Coroutine[Any, Any, T]) -> T:
        """Run a coroutine in the loop, wait for it, and return its result."""
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def stop(self) -> None:
        """Cancel every task, let each clean up, and end the thread. It may be called twice."""
        with self._stopping:
            if not self.loop.is_closed():
                self.run(_cancel_other_tasks())
                self.call(self.loop.stop)
                self._thread.join()
                self.loop.close()


async def _cancel_other_tasks() -> None:
    while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def read_line(reader: asyncio.StreamReader) -> bytes:
    """Return the next line. Raise one of CONNECTION_ERRORS if none comes, or it is too long."""
    try:
        async with asyncio.timeout(LONGEST_SILENCE):
            return await reader.readuntil()
    except asyncio.LimitOverrunError:
        raise MalformedError from None
