"""Bytes from a terminal, as keys, clicks and pastes.

Textual's own reader crashes on bytes that are not UTF-8, and turns a sequence that it does not
know into ordinary letters, which here would be commands. This one drops both.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple


class Press(NamedTuple):
    key: str


class Mouse(NamedTuple):
    button: int  # 0 is the left one; 32 is a drag with it; 64 to 67 are the wheel
    x: int
    y: int
    is_release: bool = False


class Pasted(NamedTuple):
    text: str


_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_UNIT = re.compile(
    rb"(?P<old_mouse>\x1b\[M(?s:...))"
    rb"|\x1b\[<(?P<button>\d{1,4});(?P<x>\d{1,5});(?P<y>\d{1,5})(?P<edge>[Mm])"
    rb"|\x1b\[\[(?P<console>[A-E])"  # a function key on the Linux console
    rb"|\x1b(?:\[(?![M\[])|O)(?P<number>[0-9]*+)(?P<modifiers>[ -?]*+)(?P<final>[@-~])"
    rb"|\x1b[\]P][ -~]*+(?:\x07|\x1b\\)"  # a terminal's answer to some other program
    rb"|(?P<character>[\x00-\x1a\x1c-\x7f]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}"
    rb"|[\xf0-\xf4][\x80-\xbf]{3})"
)
_UNFINISHED = re.compile(
    rb"(?:\x1b(?:\[M(?s:.){0,2}|\[\[|[\[O][ -?]*+|[\]P][ -~]*+\x1b?)?"
    rb"|[\xc2-\xf4][\x80-\xbf]{0,2})\Z"
)
_FINALS = {b"A": "up", b"B": "down", b"C": "right", b"D": "left", b"H": "home", b"F": "end"}
_NUMBERED = {b"1": "home", b"7": "home", b"4": "end", b"8": "end", b"3": "delete"}
_NUMBERED |= {b"5": "pageup", b"6": "pagedown"}
_FINALS |= {b"P": "f1", b"Q": "f2", b"R": "f3", b"S": "f4", b"Z": "shift+tab"}
_NUMBERED |= {b"11": "f1", b"12": "f2", b"13": "f3", b"14": "f4", b"15": "f5"}
_MODIFIERS = {b";2": "shift+", b";5": "ctrl+", b";6": "ctrl+shift+"}
_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", " ": "space"}
_CONTROLS |= {"\x7f": "backspace", "\x08": "backspace"}


class Keyboard:
    def __init__(self) -> None:
        self._buffer = b""
        self._paste: bytearray | None = None
        self._after_return = False

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of something unfinished before calling `give_up`."""
        if self._paste is not None:
            return 5.0
        if not self._buffer:
            return None
        return 0.05 if self._buffer == b"\x1b" else 0.5

    def give_up(self) -> Iterator[Press | Mouse | Pasted]:
        buffer, self._buffer = self._buffer, b""
        if self._paste is not None:
            yield from self.feed(_PASTE_END)
        elif buffer == b"\x1b":
            yield Press("escape")

    def feed(self, data: bytes) -> Iterator[Press | Mouse | Pasted]:
        data, self._buffer, at = self._buffer + data, b"", 0
        while at < len(data):
            if self._paste is not None:
                seen = max(0, len(self._paste) - len(_PASTE_END))
                self._paste += data[at:]
                if (end := self._paste.find(_PASTE_END, seen)) < 0:
                    return
                yield Pasted(self._paste[:end].decode("utf-8", "replace"))
                data, at, self._paste = bytes(self._paste[end + len(_PASTE_END) :]), 0, None
            elif data.startswith(_PASTE_START, at):
                self._paste, at = bytearray(), at + len(_PASTE_START)
            elif unit := _UNIT.match(data, at):
                yield from self._meaning(unit)
                at = unit.end()
            elif len(data) - at < 4096 and _UNFINISHED.match(data, at):
                self._buffer = data[at:]
                return
            else:
                if data[at] == 0x1B:  # Esc and then a letter are two keys, never Alt
                    yield Press("escape")
                at += 1

    def _meaning(self, unit: re.Match[bytes]) -> Iterator[Press | Mouse]:
        if unit["button"]:
            yield Mouse(
                int(unit["button"]), int(unit["x"]) - 1, int(unit["y"]) - 1, unit["edge"] == b"m"
            )
        elif unit["console"]:
            yield Press(f"f{b'ABCDE'.index(unit['console']) + 1}")
        elif unit["final"]:
            is_numbered = unit["final"] == b"~"
            key = _NUMBERED.get(unit["number"]) if is_numbered else _FINALS.get(unit["final"])
            # A terminal's report of its cursor ends in R, as F3 does.
            is_report = unit["final"] == b"R" and unit["modifiers"]
            if key and not is_report and not unit["modifiers"].startswith((b"?", b"<", b">")):
                yield Press(_MODIFIERS.get(unit["modifiers"], "") + key)
        elif character := (unit["character"] or b"").decode("utf-8", "ignore"):
            is_second_half = character == "\n" and self._after_return
            self._after_return = character == "\r"
            if character in _CONTROLS and not is_second_half:
                yield Press(_CONTROLS[character])
            elif "\x01" <= character <= "\x1a" and not is_second_half:
                yield Press(f"ctrl+{chr(ord(character) + 96)}")
            elif character.isprintable():
                yield Press(character)
