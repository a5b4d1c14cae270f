"""What Linux is to let a learner's program do.

Landlock limits the files that it can open, and a seccomp filter limits its system calls. Both are
built here, and the child process puts them in force on itself (`harness/confine.py`).

The filter covers the network, signals and truncation, which early versions of Landlock do not.
"""

import errno
import os
import platform
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.system.errors import reason

if TYPE_CHECKING:
    import seccompy

_SHARED_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_READABLE_FILES = ("/etc/ld.so.cache", "/dev/urandom")

# Any other system call fails. So there is no new process or program, no socket, no link, and no
# change to a file's owner, mode or times. Some of these exist only on x86-64.
_ALLOWED_CALLS = """
    read readv pread64 write writev pwrite64 lseek sendfile ftruncate fsync fdatasync close
    dup dup2 dup3 pipe pipe2 poll ppoll select pselect6
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall pause
    alarm getitimer setitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time times getrusage getrlimit getrandom uname sysinfo
    getpid gettid getuid geteuid getgid getegid
"""
_CLONE_THREAD = 0x10000
_MADV_HWPOISON = 100  # from this number on, the advice is for root alone


def why_unavailable() -> str:
    """Return why no program can be confined on this system, or "" if one can."""
    if sys.platform != "linux":
        return "that needs Linux"
    try:
        import landlockpy
        import seccompy
    except ImportError as error:
        return f"this Python lacks {error.name}"
    if platform.machine() not in ("x86_64", "aarch64"):
        return "that needs an x86-64 or 64-bit Arm processor"
    try:
        if not landlockpy.supported():
            return "this kernel has no Landlock, or it is switched off"
        if not seccompy.supported():
            return "this kernel has no seccomp filters"
    except OSError as error:  # as in a container that forbids them
        return f"Landlock or seccomp is refused ({reason(error)})"
    return ""


class FileRules:
    """A Landlock ruleset. A child process that inherits its descriptor sees later rules too."""

    def __init__(self, scratch: Path) -> None:
        from landlockpy import AccessFS, Ruleset

        self._ruleset = Ruleset()
        self._read = AccessFS.READ_FILE | AccessFS.READ_DIR
        write = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
        create = AccessFS.MAKE_REG | AccessFS.MAKE_DIR
        remove = AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR | AccessFS.REFER
        self._ruleset.allow_path(scratch, self._read | write | create | remove)
        self._ruleset.allow_path(os.devnull, AccessFS.READ_FILE | write)
        for path in filter(os.path.exists, _READABLE_FILES):
            self._ruleset.allow_path(path, AccessFS.READ_FILE)
        self.allow_reading(_SHARED_LIBRARIES)

    def allow_reading(self, folders: Iterable[str]) -> None:
        for folder in filter(os.path.isdir, folders):
            self._ruleset.allow_path(folder, self._read)

    def fileno(self) -> int:
        return self._ruleset.fileno()

    def close(self) -> None:
        self._ruleset.close()


def system_call_filter(pid: int) -> bytes:
    """Return the compiled seccomp filter for the process with this id."""
    import fcntl
    import resource
    import termios

    from seccompy import Action, ArgCmp, CmpOp, Filter

    rules = Filter(default=Action.ERRNO | errno.EPERM)
    for name in _ALLOWED_CALLS.split():
        with suppress(ValueError):  # this processor has no such call
            rules.allow(name)
    _allow_opening(rules, "openat", flags_index=2)
    with suppress(ValueError):
        _allow_opening(rules, "open", flags_index=1)

    # Threads, but no processes. A filter cannot read clone3's flags, so libc is told to use clone.
    rules.allow("clone", args=[ArgCmp(0, CmpOp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD)])
    rules.errno("clone3", errno.ENOSYS)
    rules.allow("kill", args={0: pid})
    rules.allow("tgkill", args={0: pid})
    rules.allow("madvise", args=[ArgCmp(2, CmpOp.LT, _MADV_HWPOISON)])

    # It may read its own limits, and move the one on processor time as each call begins.
    rules.allow("prlimit64", args={0: 0, 2: 0})
    rules.allow("prlimit64", args={0: 0, 1: resource.RLIMIT_CPU})

    # Other commands could lock a library's files, or have signals sent to another process.
    flag_commands = (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL)
    for command in (*flag_commands, fcntl.F_DUPFD_CLOEXEC):
        rules.allow("fcntl", args={1: command})
    for command in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        rules.allow("ioctl", args={1: command})
    return rules.program


def _allow_opening(rules: "seccompy.Filter", call: str, flags_index: int) -> None:
    """Allow O_TRUNC only with the right to write, which every version of Landlock checks."""
    from seccompy import ArgCmp, CmpOp

    rules.allow(call, args=[ArgCmp(flags_index, CmpOp.MASKED_EQ, 0, os.O_TRUNC)])
    for mode in (os.O_WRONLY, os.O_RDWR):
        rules.allow(call, args=[ArgCmp(flags_index, CmpOp.MASKED_EQ, mode, os.O_ACCMODE)])
