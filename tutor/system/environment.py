"""What the locale and the terminal's name say that it can do."""

import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

# The Linux console's fonts lack the heavy and dashed lines; the others predate Unicode.
_ASCII_TERMINALS = ("dumb", "linux", "vt", "ansi", "cons", "sun", "screen.linux", "unknown")
_STARTING_ENVIRONMENT = Path("/proc/self/environ")  # on Linux: before Python changed anything


def _terminal() -> str:
    return os.environ.get("TERM", "")


def locale_name() -> str:
    """Return the locale that the user's environment names for characters, or "" for none."""
    return os.environ.get("LC_ALL") or _users_lc_ctype() or os.environ.get("LANG", "")


def _users_lc_ctype() -> str:
    """Return LC_CTYPE as the user set it: in the C locale, Python itself sets it to C.UTF-8."""
    value = os.environ.get("LC_CTYPE", "")
    if value not in ("C.UTF-8", "C.utf8") or not sys.flags.utf8_mode:
        return value
    try:
        entries = os.fsdecode(_STARTING_ENVIRONMENT.read_bytes()).split("\0")
    except OSError:
        # Before Python 3.15, UTF-8 mode is itself a sign of the C locale. Since, it is the default.
        return value if sys.version_info >= (3, 15) else ""
    prefix = "LC_CTYPE="
    return next((entry.removeprefix(prefix) for entry in entries if entry.startswith(prefix)), "")


@cache
def can_show_unicode() -> bool:
    if sys.platform == "win32":
        return True
    is_ascii_terminal = _terminal().startswith(_ASCII_TERMINALS) and not _terminal().startswith(
        "vte"
    )
    return "utf8" in locale_name().lower().replace("-", "") and not is_ascii_terminal


def can_show_colour() -> bool:
    is_monochrome = _terminal()[:3] in ("vt1", "vt2", "vt3", "vt4", "vt5")
    return not (
        os.environ.get("NO_COLOR") or is_monochrome or _terminal().endswith(("-m", "-mono"))
    )


def can_move_cursor() -> bool:
    return sys.platform == "win32" or _terminal() not in ("", "dumb", "unknown")


def command_line(words: Iterable[str]) -> str:
    """A command to paste into this system's shell. No word may hold a quote, $ or %."""
    quote = '"' if sys.platform == "win32" else "'"  # cmd.exe knows no other
    return " ".join(
        word if re.fullmatch(r"[\w./=-]+", word) else quote + word + quote for word in words
    )
