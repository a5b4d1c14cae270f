"""Turns the bytes from a terminal into key presses, mouse reports and pasted text.

Textual's own parser crashes on bytes that are not UTF-8, and turns a sequence that it does not
know into ordinary letters, which here would be commands. This one drops both.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple


class KeyPress(NamedTuple):
    key: str  # a character, or a name such as `ctrl+c`


class MouseReport(NamedTuple):
    button: int  # 0 is the left one; 32 is a drag with it; 64 to 67 are the wheel
    x: int
    y: int
    is_release: bool = False


class PastedText(NamedTuple):
    text: str


TerminalInput = KeyPress | MouseReport | PastedText

_ESCAPE = b"\x1b"
_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_LONGEST_SEQUENCE = 4096  # bytes
_COMPLETE_SEQUENCE = (
    rb"(?P<old_mouse>\x1b\[M(?s:...))"
    rb"|\x1b\[<(?P<button>\d{1,4});(?P<x>\d{1,5});(?P<y>\d{1,5})(?P<edge>[Mm])"
    rb"|\x1b\[\[(?P<console>[A-E])"  # a function key on the Linux console
    rb"|\x1b(?:\[(?![M\[])|O)(?P<number>[0-9]*+)(?P<modifiers>[ -?]*+)(?P<final>[@-~])"
    rb"|\x1b[\]P][ -~]*+(?:\x07|\x1b\\)"  # a terminal's answer to some other program
    rb"|(?P<character>[\x00-\x1a\x1c-\x7f]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}"
    rb"|[\xf0-\xf4][\x80-\xbf]{3})"
)
_UNFINISHED_SEQUENCE = (
    rb"(?:\x1b(?:\[M(?s:.){0,2}|\[\[|[\[O][ -?]*+|[\]P][ -~]*+\x1b?)?"
    rb"|[\xc2-\xf4][\x80-\xbf]{0,2})\Z"
)
_KEYS_BY_FINAL_BYTE = {
    b"A": "up",
    b"B": "down",
    b"C": "right",
    b"D": "left",
    b"H": "home",
    b"F": "end",
    b"P": "f1",
    b"Q": "f2",
    b"R": "f3",
    b"S": "f4",
    b"Z": "shift+tab",
}
_KEYS_BY_NUMBER = {
    b"1": "home",
    b"3": "delete",
    b"4": "end",
    b"5": "pageup",
    b"6": "pagedown",
    b"7": "home",
    b"8": "end",
    b"11": "f1",
    b"12": "f2",
    b"13": "f3",
    b"14": "f4",
    b"15": "f5",
    b"17": "f6",
}
_MODIFIERS = {b";2": "shift+", b";5": "ctrl+", b";6": "ctrl+shift+"}
_KEYS_BY_CHARACTER = {
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    " ": "space",
    "\x7f": "backspace",
    "\x08": "backspace",
}


@cache
def _compile(pattern: bytes) -> re.Pattern[bytes]:
    """Compile a pattern on its first use, so that the first frame does not wait for it."""
    return re.compile(pattern)


class InputParser:
    """Parses a terminal's input, however the link splits it into pieces."""

    def __init__(self) -> None:
        self._unfinished = b""
        self._paste: bytearray | None = None  # the text so far, during a paste
        self._is_after_return = False

    @property
    def timeout(self) -> float | None:
        """The seconds to wait for the rest of an unfinished sequence, or None if there is none.

        Call `flush` once they have passed.
        """
        if self._paste is not None:
            return 5.0
        if not self._unfinished:
            return None
        return 0.05 if self._unfinished == _ESCAPE else 0.5

    def flush(self) -> Iterator[TerminalInput]:
        """Stop waiting: yield an unfinished paste or a lone Esc, and drop anything else."""
        unfinished = self._unfinished
        self._unfinished = b""
        if self._paste is not None:
            yield from self.feed(_PASTE_END)
        elif unfinished == _ESCAPE:
            yield KeyPress("escape")

    def feed(self, data: bytes) -> Iterator[TerminalInput]:
        """Yield the input that these bytes complete, and keep any unfinished end for later."""
        data = self._unfinished + data
        self._unfinished = b""
        position = 0
        while position < len(data):
            is_short = len(data) - position < _LONGEST_SEQUENCE
            if self._paste is not None:
                already_searched = max(0, len(self._paste) - len(_PASTE_END))
                self._paste += data[position:]
                end = self._paste.find(_PASTE_END, already_searched)
                if end < 0:
                    return
                yield PastedText(self._paste[:end].decode("utf-8", "replace"))
                data = bytes(self._paste[end + len(_PASTE_END) :])
                position = 0
                self._paste = None
            elif data.startswith(_PASTE_START, position):
                self._paste = bytearray()
                position += len(_PASTE_START)
            elif sequence := _compile(_COMPLETE_SEQUENCE).match(data, position):
                if meaning := self._interpret(sequence):
                    yield meaning
                position = sequence.end()
            elif is_short and _compile(_UNFINISHED_SEQUENCE).match(data, position):
                self._unfinished = data[position:]
                return
            else:
                if data.startswith(_ESCAPE, position):  # Esc, then a letter: two keys, never Alt
                    yield KeyPress("escape")
                position += 1

    def _interpret(self, sequence: re.Match[bytes]) -> KeyPress | MouseReport | None:
        """Return what a complete sequence means, or None if it is to be ignored."""
        if sequence["button"]:
            return MouseReport(
                button=int(sequence["button"]),
                x=int(sequence["x"]) - 1,
                y=int(sequence["y"]) - 1,
                is_release=sequence["edge"] == b"m",
            )
        if sequence["console"]:
            return KeyPress(f"f{b'ABCDE'.index(sequence['console']) + 1}")
        if sequence["final"]:
            return _special_key(sequence["number"], sequence["modifiers"], sequence["final"])
        if character := (sequence["character"] or b"").decode("utf-8", "ignore"):
            return self._character_key(character)
        return None

    def _character_key(self, character: str) -> KeyPress | None:
        """Return the key that sends a character. The line feed of a CR LF pair is no key."""
        ends_a_pair = character == "\n" and self._is_after_return
        self._is_after_return = character == "\r"
        if ends_a_pair:
            return None
        if character in _KEYS_BY_CHARACTER:
            return KeyPress(_KEYS_BY_CHARACTER[character])
        if "\x01" <= character <= "\x1a":
            return KeyPress(f"ctrl+{chr(ord('a') + ord(character) - 1)}")
        return KeyPress(character) if character.isprintable() else None


def _special_key(number: bytes, modifiers: bytes, final: bytes) -> KeyPress | None:
    """Return the arrow, function or editing key that an escape sequence's parts name, or None."""
    key = _KEYS_BY_NUMBER.get(number) if final == b"~" else _KEYS_BY_FINAL_BYTE.get(final)
    is_cursor_report = final == b"R" and bool(modifiers)  # it ends in R, as F3 does
    is_private = modifiers.startswith((b"?", b"<", b">"))
    if key is None or is_cursor_report or is_private:
        return None
    return KeyPress(_MODIFIERS.get(modifiers, "") + key)
