"""Setting up a game's position on the board."""

from collections.abc import Callable, Iterable

from textual import events
from textual.containers import Horizontal
from textual.widget import Widget

from tutor.core.tree import ROOT
from tutor.explain.games import standing
from tutor.games.game import EMPTY, Look
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.render.terminal import boxes, chrome
from tutor.render.terminal.canvas import Box, Canvas, Style, Target
from tutor.render.terminal.large_board import CELL, Overlay, cell_of, draw_large
from tutor.session.actions.table import SET_UP
from tutor.session.board_draft import BoardDraft
from tutor.session.setting_up import SetUp
from tutor.system.errors import TutorError
from tutor.tui.screens.page import MaybeAwaitable, Page
from tutor.tui.widgets.canvas_view import CanvasView

_PIECE = "piece"
_HOW = {
    Look.HEAPS: "Space or a click makes a heap end there. To change the rules, press T and add "
    '", take at most 3" or ", last stick loses".',
    Look.CHESS: "Type a piece's letter on its square: capitals are White. A king and a rook at "
    "home may castle.",
    Look.CHECKERS: "Type b or w for a man, and B or W for a king.",
}
_USUAL_HOW = "Type x or o in a cell."


class SetUpScreen(Page):
    SECTIONS = SET_UP
    digits_are_typed = True

    def __init__(self, position: Position, take: Callable[[Position], None]) -> None:
        super().__init__()
        self.set_up, self._take = SetUp(position), take
        self._draft = BoardDraft(self.set_up)
        self.session.board_drafts.append(self._draft)
        if self._draft.restore():
            self.say("This is the board that you left unfinished. Esc discards it.")
        self._board, self._side = (
            CanvasView(self._draw_board, "board"),
            CanvasView(self._draw_side, "coach"),
        )

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self._board, self._side, id="table")

    def update(self) -> None:
        self._draft.save()
        super().update()
        self._board.redraw()
        self._side.redraw()

    def draw_heading(self, canvas: Canvas) -> None:
        chrome.header(canvas, self.set_up.game.title, "setting up a position", [])

    def _draw_board(self, canvas: Canvas) -> None:
        box = Box(0, 0, canvas.width, canvas.height)
        draw_large(canvas, box, self.set_up.board, Overlay(self.set_up.cursor))

    def _draw_side(self, canvas: Canvas) -> None:
        set_up, look = self.set_up, self.set_up.board.look
        box = boxes.titled(canvas, 0, canvas.width, canvas.height - 2, [("Position", Style.STRONG)])
        try:
            verdict = f"{standing(GameTree(set_up.position()), ROOT)}.", Style.BEST
        except TutorError as error:
            verdict = str(error), Style.ERROR
        parts = [verdict, (set_up.text, Style.FAINT), (_HOW.get(look, _USUAL_HOW), Style.PLAIN)]
        if look is not Look.HEAPS:
            parts.append(("Space or a click puts down, or takes up:", Style.PLAIN))
        y = box.y
        for text, ink in parts:
            for line in canvas.wrap(text, box.width - 2):
                canvas.put(box.x + 1, y if y < box.bottom else -1, line, ink)
                y += 1
            y += 1
        pieces = set_up.game.palette[1:] if look is not Look.HEAPS else ""
        for number, piece in enumerate(pieces):
            x, row = box.x + 1 + 3 * (number % 6), y - 1 + number // 6
            if row < box.bottom:
                is_held = piece == set_up.piece
                canvas.put(
                    x,
                    row,
                    f"[{piece}]" if is_held else f" {piece} ",
                    Style.CURRENT if is_held else Style.STRONG,
                )
                canvas.targets.append(Target(row, range(x, x + 3), number, _PIECE))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if target := self._side.target_at(event, _PIECE):
            self.set_up.piece = self.set_up.game.palette[1 + target.number]
        elif target := self._board.target_at(event, CELL):
            self.set_up.cursor = cell_of(target)
            self.tutor.attempt(self.set_up.toggle)

    def on_key(self, event: events.Key) -> None:
        palette, letter = self.set_up.game.palette, event.character or ""
        if piece := next(
            (each for each in (letter, letter.upper()) if each and each in palette), ""
        ):
            self.tutor.attempt(lambda: self.set_up.put(piece))
        elif letter == "q":
            self.do_close("")

    def do_up(self, _: str) -> None:
        self.set_up.move(-1, 0)

    def do_down(self, _: str) -> None:
        self.set_up.move(1, 0)

    def do_left(self, _: str) -> None:
        self.set_up.move(0, -1)

    def do_right(self, _: str) -> None:
        self.set_up.move(0, 1)

    def do_toggle(self, _: str) -> None:
        self.set_up.toggle()

    def do_empty(self, _: str) -> None:
        self.set_up.put(EMPTY)

    def do_clear(self, _: str) -> None:
        self.set_up.clear()

    def do_mover(self, _: str) -> None:
        self.set_up.switch_mover()

    def ask_type(self) -> MaybeAwaitable:
        return self.ask("Position:", self.set_up.take_text, self.set_up.text)

    def do_accept(self, _: str) -> None:
        self._take(self.set_up.position())
        self.do_close("")

    def do_close(self, _: str) -> None:
        self._draft.discard()
        self.app.pop_screen()
