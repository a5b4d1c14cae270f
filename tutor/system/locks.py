"""Letting running copies of the tutor take turns at a file that they share."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_ATTEMPTS = 200
_PAUSE = 0.005  # seconds between attempts


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Keep other copies of the tutor out of the folder while a file in it is read and replaced.

    Saving matters more than the lock, so this goes on without it after about a second, and at
    once where a folder cannot be locked, as on Windows.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            with suppress(OSError, ValueError):
                descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                stack.callback(os.close, descriptor)  # which releases the lock
                for _ in range(_ATTEMPTS):
                    try:
                        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        break
                    except BlockingIOError:
                        time.sleep(_PAUSE)
        yield
