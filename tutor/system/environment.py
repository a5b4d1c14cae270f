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


def _terminal_name() -> str:
    """Return $TERM, or "" if it is not set."""
    return os.environ.get("TERM", "")


def locale_name() -> str:
    """Return the locale that the user's environment names for characters, or "" for none."""
    return os.environ.get("LC_ALL") or _original_lc_ctype() or os.environ.get("LANG", "")


def _original_lc_ctype() -> str:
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
    """Return whether the locale is UTF-8, and the terminal's font has the lines that we draw."""
    if sys.platform == "win32":
        return True
    name = _terminal_name()
    is_ascii_terminal = name.startswith(_ASCII_TERMINALS) and not name.startswith("vte")
    return "utf8" in locale_name().lower().replace("-", "") and not is_ascii_terminal


def can_show_colour() -> bool:
    """Return whether the terminal has colours, and NO_COLOR does not forbid them."""
    name = _terminal_name()
    is_old_vt = name.startswith(("vt1", "vt2", "vt3", "vt4", "vt5"))
    is_monochrome = is_old_vt or name.endswith(("-m", "-mono"))
    return not (os.environ.get("NO_COLOR") or is_monochrome)


def can_move_cursor() -> bool:
    """Return whether the terminal can move its cursor, which the full screen needs."""
    return sys.platform == "win32" or _terminal_name() not in ("", "dumb", "unknown")


def command_line(words: Iterable[str]) -> str:
    """Return a command quoted for this system's shell. No word may hold a quote, $ or %."""
    quote = '"' if sys.platform == "win32" else "'"  # cmd.exe knows no other
    return " ".join(
        word if re.fullmatch(r"[\w./=-]+", word) else quote + word + quote for word in words
    )


def has_light_background() -> bool:
    """Return whether the terminal says, in COLORFGBG, that its background is white."""
    return os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
