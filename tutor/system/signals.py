"""Handling, for a while, the signals that would end the process."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_ENDINGS = [number for number in signal.Signals if number.name in _NAMES]


class Interrupted(KeyboardInterrupt):
    """A signal has asked the process to end."""

    def __init__(self, signal_number: int) -> None:
        self.exit_status = 128 + signal_number


@contextmanager
def on_any_ending(handler: Callable[..., object] | signal.Handlers) -> Iterator[None]:
    """Give these signals a handler. One that is ignored, as under nohup, stays so."""
    heeded = (number for number in _ENDINGS if signal.getsignal(number) is not signal.SIG_IGN)
    before = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)


def interrupted_once() -> AbstractContextManager[None]:
    """Raise Interrupted at the first signal, and ignore later ones so that cleaning up finishes."""
    has_come = False

    def interrupt(signal_number: int, frame: object) -> None:
        nonlocal has_come
        if not has_come:
            has_come = True
            raise Interrupted(signal_number)

    return on_any_ending(interrupt)
