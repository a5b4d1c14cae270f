"""One line of text being typed."""

from tutor.drawing.canvas import Canvas, Ink, width_of
from tutor.system.text import printable


class Field:
    def __init__(self, text: str = "") -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        text = printable(text)
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def take(self) -> str:
        """The text, leaving the field empty."""
        text, self.text, self.cursor = self.text, "", 0
        return text.strip()

    def press(self, key: str) -> None:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        moves = {"left": self.cursor - 1, "right": self.cursor + 1, "home": 0, "ctrl+a": 0}
        moves |= {"end": len(self.text), "ctrl+e": len(self.text)}
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
        elif key in moves:
            self.cursor = max(0, min(moves[key], len(self.text)))
        elif key == "backspace":
            self.text, self.cursor = before[:-1] + after, len(before[:-1])
        elif key == "delete":
            self.text = before + after[1:]
        elif key == "ctrl+u":
            self.text, self.cursor = after, 0

    def draw(self, canvas: Canvas, y: int, prompt: str) -> None:
        canvas.repeat(0, y, " ", canvas.width)
        x = canvas.put(1, y, canvas.fit(prompt, canvas.width - 12), Ink.STRONG) + 1
        before = canvas.glyphs.text(self.text[: self.cursor][-canvas.width :])
        while before and x + width_of(before) > canvas.width - 3:
            before = before[1:]
        x = canvas.put(x, y, before)
        x = canvas.put(x, y, self.text[self.cursor : self.cursor + 1] or " ", Ink.CURRENT)
        canvas.put(x, y, self.text[self.cursor + 1 :][: canvas.width])
