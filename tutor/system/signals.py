"""Handling, for a while, the signals that would end the process."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

_TERMINATION_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_TERMINATION_SIGNALS = [number for number in signal.Signals if number.name in _TERMINATION_NAMES]


class Interrupted(KeyboardInterrupt):
    """A signal has asked the process to end."""

    def __init__(self, signal_number: int) -> None:
        self.exit_status = 128 + signal_number


@contextmanager
def handling_termination(handler: Callable[..., object] | signal.Handlers) -> Iterator[None]:
    """Give a handler, inside the block, to each signal that would end the process.

    A signal that is ignored, as under nohup, stays ignored.
    """
    not_ignored = (
        number for number in _TERMINATION_SIGNALS if signal.getsignal(number) is not signal.SIG_IGN
    )
    old_handlers = {number: signal.signal(number, handler) for number in not_ignored}
    try:
        yield
    finally:
        for number, old_handler in old_handlers.items():
            signal.signal(number, old_handler)


def interrupted_once() -> AbstractContextManager[None]:
    """Raise Interrupted at the first signal, and ignore later ones so that cleaning up finishes."""
    was_interrupted = False

    def interrupt(signal_number: int, frame: object) -> None:
        nonlocal was_interrupted
        if not was_interrupted:
            was_interrupted = True
            raise Interrupted(signal_number)

    return handling_termination(interrupt)
