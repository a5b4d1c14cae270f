"""Putting the limits on this process in force, before any of the learner's code has run."""

from __future__ import annotations

import os
import signal
import struct
import sys
from contextlib import suppress
from typing import Any

MAX_FILE_BYTES = 16 << 20
_MAX_MEMORY_BYTES = 2 << 30
_MAX_OPEN_FILES = 64

_PR_SET_PDEATHSIG = 1
_PR_SET_SECCOMP = 22
_PR_SET_NO_NEW_PRIVS = 38
_SECCOMP_MODE_FILTER = 2
_LANDLOCK_RESTRICT_SELF = 446  # the system call's number, on every processor
_INSTRUCTION_BYTES = 8


def library_folders() -> list[str]:
    """Return the folders that hold this Python's standard library and installed packages.

    A folder that an editable install has put on `sys.path` is not among them, and nor is the top
    of a virtual environment: a teacher may keep anything there.
    """
    folders = [os.path.dirname(os.__file__)]
    folders += [os.path.join(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    return folders + [path for path in sys.path if path.endswith(("-packages", "lib-dynload"))]


def limit_resources(scratch: str, working_folder: str) -> None:
    """Limit memory and files, clear the environment, and make the scratch folder the home."""
    with suppress(ImportError):  # Windows has no such limits
        import resource

        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_AS: _MAX_MEMORY_BYTES,
            resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
            resource.RLIMIT_NOFILE: _MAX_OPEN_FILES,
        }
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):  # it is lower already
                resource.setrlimit(kind, (limit, limit))
    for name in set(os.environ) - {"SYSTEMROOT"}:
        del os.environ[name]
    os.environ.update(HOME=scratch, TMPDIR=scratch, OPENBLAS_NUM_THREADS="1")
    os.chdir(working_folder)


def confine(ruleset: int, call_filter: bytes) -> None:
    """Enforce a Landlock ruleset, given by its descriptor, and a compiled seccomp filter.

    Raises OSError if the kernel refuses, and ImportError if this Python has no ctypes.
    """
    import ctypes

    libc = ctypes.CDLL(None, use_errno=True)

    def call(function: Any, *numbers: int) -> None:
        if function(*map(ctypes.c_ulong, numbers)) != 0:
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))

    instructions = ctypes.create_string_buffer(call_filter)
    count = len(call_filter) // _INSTRUCTION_BYTES
    program = ctypes.create_string_buffer(struct.pack("HP", count, ctypes.addressof(instructions)))
    call(libc.prctl, _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)  # it ends if the tutor is killed
    call(libc.prctl, _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    call(libc.syscall, _LANDLOCK_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
    call(libc.prctl, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(program), 0, 0)
