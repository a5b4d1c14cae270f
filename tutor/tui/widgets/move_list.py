"""The legal moves of a game, with their values. A click plays one."""

from collections.abc import Callable

from textual import events
from textual.message import Message

from tutor.drawing.canvas import Canvas, Ink, Target
from tutor.model.tree import MAX, ROOT
from tutor.model.values import show
from tutor.session.match import Match
from tutor.tui.widgets.canvas_view import CanvasView


class MoveList(CanvasView):
    class Chosen(Message):
        def __init__(self, move: str) -> None:
            super().__init__()
            self.move = move

    def __init__(self, match: Match, typed: Callable[[], str]) -> None:
        super().__init__(self._draw_moves)
        self._match, self._typed, self.shows_values = match, typed, True

    def labels(self) -> list[str]:
        tree = self._match.tree
        return [tree.move(child) or "" for child in tree.children(ROOT)]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if target := self.target_at(event):
            self.post_message(self.Chosen(self._match.tree.move(target.number) or ""))

    def _draw_moves(self, canvas: Canvas) -> None:
        match, labels = self._match, self.labels()
        if not match.is_your_turn:
            return
        children = match.tree.children(ROOT)
        values = dict(match.values) if self.shows_values else {}
        pick = max if match.you is MAX else min
        best = pick(values.values()) if len(values) == len(children) else None
        rows, pitch = (
            max(1, canvas.height - 1),
            max(map(len, labels)) + len(str(match.tree.game.win)) + 5,
        )
        page = rows * max(1, (canvas.width - 1) // pitch)
        typed = labels.index(self._typed()) if self._typed() in labels else -1
        first = max(typed, 0) // page * page
        for number in range(first, min(first + page, len(labels))):
            column, y = divmod(number - first, rows)
            x, value = 1 + column * pitch, values.get(children[number])
            is_best = value is not None and value == best
            figure = "" if value is None else show(value) + ("*" if is_best else " ")
            text = labels[number] + figure.rjust(pitch - 2 - len(labels[number]))
            ink = Ink.CURRENT if number == typed else Ink.BEST if is_best else Ink.PLAIN
            canvas.targets.append(
                Target(y, range(x, canvas.put(x, y, text, ink)), children[number])
            )
        note = "Values are from MAX's side; * is best." if self.shows_values else ""
        if len(labels) > page:
            note = "↓ reaches the rest."
        canvas.put(1, canvas.height - 1, canvas.fit(note, canvas.width - 1), Ink.FAINT)
