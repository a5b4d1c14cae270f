"""What the locale and the terminal's name say that it can do."""

import os
import re
import sys
from collections.abc import Iterable
from functools import cache

# The Linux console's fonts lack the heavy and dashed lines; the others predate Unicode.
_ASCII_TERMINALS = ("dumb", "linux", "vt", "ansi", "cons", "sun", "screen.linux", "unknown")


def _terminal() -> str:
    return os.environ.get("TERM", "")


def locale_name() -> str:
    chosen = os.environ.get("LC_CTYPE", "")
    if sys.flags.utf8_mode and chosen in ("C.UTF-8", "C.utf8"):
        chosen = ""  # Python itself put that there, on finding the C locale
    return os.environ.get("LC_ALL") or chosen or os.environ.get("LANG", "")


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
