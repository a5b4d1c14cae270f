"""Setting up a game's position on the board."""

from collections.abc import Callable, Iterable
from functools import partial

from textual import events
from textual.containers import Horizontal
from textual.widget import Widget

from tutor.core.tree import ROOT
from tutor.explain.games import game_status
from tutor.games.game import EMPTY, BoardStyle
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.render.terminal import bars, boxes
from tutor.render.terminal.canvas import Box, Canvas, Style, Target
from tutor.render.terminal.highlights import CELL
from tutor.render.terminal.large_board import Overlay, cell_of, draw_large_board
from tutor.session.actions.table import SET_UP
from tutor.session.setting_up import BoardDraft, BoardEditor
from tutor.system.errors import TutorError
from tutor.tui.screens.base import BaseScreen
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.canvas_view import CanvasView

_PIECE_PART = "piece"  # the part of a Target that is a piece to choose
_PIECES_PER_ROW = 6
_PIECE_WIDTH = 3
_INSTRUCTIONS = {
    BoardStyle.HEAPS: (
        "Space or a click makes a heap end there. To change the rules, press T and add "
        '", take at most 3" or ", last stick loses".'
    ),
    BoardStyle.CHESS: (
        "Type a piece's letter on its square: capitals are White. A king and a rook at "
        "home may castle."
    ),
    BoardStyle.CHECKERS: "Type b or w for a man, and B or W for a king.",
}
_USUAL_INSTRUCTIONS = "Type x or o in a cell."


class SetUpScreen(BaseScreen):
    """Edits a board, and says all the while whether it is a legal position."""

    SECTIONS = SET_UP
    DIGITS_ARE_TYPED = True

    def __init__(self, position: Position, on_accept: Callable[[Position], None]) -> None:
        super().__init__()
        self._set_up = BoardEditor(position)
        self._on_accept = on_accept
        self._draft = BoardDraft(self._set_up)
        self.session.board_drafts.append(self._draft)
        if self._draft.restore():
            self.say("This is the board that you left unfinished. Esc discards it.")
        self._board = CanvasView(self._draw_board, id="board")
        self._sidebar = CanvasView(self._draw_sidebar, id="coach")

    @property
    def closes_to_another_screen(self) -> bool:
        return False  # its footer says "cancel", wherever that leads

    def handlers(self) -> Handlers:
        set_up = self._set_up
        return {
            "up": partial(set_up.move, -1, 0),
            "down": partial(set_up.move, 1, 0),
            "left": partial(set_up.move, 0, -1),
            "right": partial(set_up.move, 0, 1),
            "toggle": set_up.toggle,
            "empty": partial(set_up.put, EMPTY),
            "clear": set_up.clear,
            "mover": set_up.switch_mover,
            "type": lambda: self.ask("Position:", set_up.take_text, suggestion=set_up.text),
            "accept": self._accept,
            "close": self._close,
        }

    # What is shown

    def compose_body(self) -> Iterable[Widget]:
        yield Horizontal(self._board, self._sidebar, id="table")

    def update_view(self) -> None:
        self._draft.save()
        super().update_view()
        self._board.redraw()
        self._sidebar.redraw()

    def draw_heading(self, canvas: Canvas) -> None:
        bars.draw_heading(canvas, self._set_up.game.title, "setting up a position", [])

    def _draw_board(self, canvas: Canvas) -> None:
        box = Box(0, 0, canvas.width, canvas.height)
        draw_large_board(canvas, box, self._set_up.board, Overlay(self._set_up.cursor))

    def _verdict(self) -> tuple[str, Style]:
        """Return who is to move or has won; or why the board is not a legal position."""
        try:
            return f"{game_status(GameTree(self._set_up.position()), ROOT)}.", Style.BEST
        except TutorError as error:
            return str(error), Style.ERROR

    def _draw_sidebar(self, canvas: Canvas) -> None:
        """Draw the verdict, the position as text, the instructions and the pieces to choose."""
        look = self._set_up.board.style
        has_pieces = look is not BoardStyle.HEAPS
        box = boxes.draw_box(
            canvas, 0, canvas.width, canvas.height - 2, [("Position", Style.STRONG)]
        )
        paragraphs = [
            self._verdict(),
            (self._set_up.text, Style.FAINT),
            (_INSTRUCTIONS.get(look, _USUAL_INSTRUCTIONS), Style.PLAIN),
        ]
        if has_pieces:
            paragraphs.append(("Space or a click places or removes this piece:", Style.PLAIN))
        y = box.y
        for text, style in paragraphs:
            for line in canvas.wrap(text, box.width - 2):
                if y < box.bottom:
                    canvas.put(box.x + 1, y, line, style)
                y += 1
            y += 1
        if has_pieces:
            self._draw_pieces(canvas, box, top=y - 1)

    @property
    def _pieces(self) -> str:
        """The letters of the game's pieces, without that of an empty cell."""
        return self._set_up.game.palette[1:]

    def _draw_pieces(self, canvas: Canvas, box: Box, top: int) -> None:
        """Draw the pieces as buttons, with the chosen one in brackets."""
        for index, piece in enumerate(self._pieces):
            row, column = divmod(index, _PIECES_PER_ROW)
            x = box.x + 1 + _PIECE_WIDTH * column
            y = top + row
            if y >= box.bottom:
                return
            if piece == self._set_up.piece:
                canvas.put(x, y, f"[{piece}]", Style.CURRENT)
            else:
                canvas.put(x, y, f" {piece} ", Style.STRONG)
            canvas.targets.append(Target(y, range(x, x + _PIECE_WIDTH), index, _PIECE_PART))

    # Input

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Choose the piece that was clicked, or fill or empty the cell."""
        if target := self._sidebar.target_at(event, _PIECE_PART):
            self._set_up.piece = self._pieces[target.number]
        elif target := self._board.target_at(event, CELL):
            self._set_up.cursor = cell_of(target)
            self.host.attempt(self._set_up.toggle)

    def on_key(self, event: events.Key) -> None:
        """Put down the piece whose letter was typed. Where no piece is a q, that key closes."""
        letter = event.character
        if not letter:
            return
        for piece in (letter, letter.upper()):
            if piece in self._set_up.game.palette:
                self.host.attempt(partial(self._set_up.put, piece))
                return
        if letter == "q":
            self._close()

    def _accept(self) -> None:
        """Hand over the position and close. Raise TutorError if it is not legal."""
        self._on_accept(self._set_up.position())
        self._close()

    def _close(self) -> None:
        self._draft.discard()
        self.app.pop_screen()
