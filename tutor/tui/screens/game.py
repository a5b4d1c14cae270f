"""A game against the search: a large board, and the coach beside it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from textual import events
from textual.containers import Horizontal
from textual.widget import Widget

from tutor.core.tree import MAX
from tutor.explain import coaching
from tutor.games import is_user_game
from tutor.games.analysis import LOSS, WIN, best_first
from tutor.games.game import Cell
from tutor.render.terminal import bars
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.render.terminal.coach import Advice, cell_value, draw_coach
from tutor.render.terminal.highlights import CELL, MOVE
from tutor.render.terminal.large_board import Overlay, cell_of, draw_large_board
from tutor.session import commentary
from tutor.session.actions.table import GAME
from tutor.session.match import Match
from tutor.session.pointer import Pointer, is_upside_down
from tutor.session.turn import Turn
from tutor.session.workspace import Workspace
from tutor.system.jobs import PATIENCE, Job
from tutor.system.text import listed
from tutor.tui.screens.base import BaseScreen
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.fields import LabelledField, TextField


class _MoveField(TextField):
    """The field for a move. After a whole move, as before any, a letter is a command."""

    def __init__(self, starts_a_move: Callable[[str], bool]) -> None:
        placeholder = "type it, click, or use the arrows and Enter"
        super().__init__(placeholder=placeholder, starts_text=starts_a_move)
        self.legal_moves: Sequence[str] = ()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if self.value in self.legal_moves:
            continues_a_move = bool(character) and any(
                move.startswith(f"{self.value}{character}") for move in self.legal_moves
            )
            if not continues_a_move:
                return key == "backspace"
        return super().check_consume_key(key, character)


class GameScreen(BaseScreen):
    """Plays a match, in which a move can be typed, clicked or pointed at with the arrows."""

    SECTIONS = GAME
    DIGITS_ARE_TYPED = True

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.session.matches.append(match)
        self._pointer = Pointer(match.turn)
        self._shows_values = True
        self._drawn_moves: Sequence[str] = []  # as last drawn; the coach may have sorted them since
        self._field = _MoveField(self._starts_a_move)
        self._move_row = LabelledField("", self._field)
        self._board = CanvasView(self._draw_board, id="board")
        self._coach = CanvasView(self._draw_coach, id="coach")
        self._status = CanvasView(self._draw_status, id="state")

    def _starts_a_move(self, character: str) -> bool:
        """Return whether a command's key must be typed, because a move begins with it.

        That happens only in a user's own game. The palette still has such a command.
        """
        initials = (move[0].lower() for move in self.match.turn.moves)
        return is_user_game(self.match.position.name) and character.lower() in initials

    @property
    def background_job(self) -> Job[Any]:
        return self.match.thinking

    @property
    def is_waiting(self) -> bool:
        return self.match.is_replying or super().is_waiting

    @property
    def is_holding_a_piece(self) -> bool:
        """Whether the first cell of a move has been picked, but not its last."""
        return bool(self._pointer.chosen)

    @property
    def has_typed_text(self) -> bool:
        return self._move_row.display and bool(self._field.value)

    def handlers(self) -> Handlers:
        return {
            "up": partial(self._move_pointer, down=-1),
            "down": partial(self._move_pointer, down=1),
            "left": partial(self._move_pointer, across=-1),
            "right": partial(self._move_pointer, across=1),
            "previous_move": partial(self._cycle_move, -1),
            "next_move": partial(self._cycle_move, 1),
            "clear_field": self._field.clear,
            "put_down": self._put_piece_down,
            "move": self._play_move,
            "values": self._toggle_values,
            "read": self._read_coach,
            "search": self._step_through_search,
            "why": self._step_through_small_tree,
            "close": self._close,
            "set_up": lambda: self.host.open_set_up(self.match.position, self.match.begin_at),
        }

    async def _close(self) -> None:
        """Leave the game. Ask first if the key may be a slip for a move's capital letter."""
        capital = self.host.last_key.upper()
        may_be_a_slip = len(capital) == 1 and any(move[0] == capital for move in self._your_moves())
        question = f"A move is typed with a capital {capital}. Do you want to leave the game?"
        if not may_be_a_slip or await self.confirm(question):
            self.host.go_back()

    def on_unmount(self) -> None:
        self.match.thinking.cancel()

    # What is shown

    def compose_body(self) -> Iterable[Widget]:
        yield Horizontal(self._board, self._coach, id="table")
        yield self._status
        yield self._move_row

    def update_view(self) -> None:
        """Play the opponent's reply if it is ready, and show the position."""
        match = self.match
        self.host.attempt(match.take_reply)
        if self._pointer.turn is not match.turn and not match.is_replying:
            self._pointer = Pointer(match.turn, self._pointer.cursor)
        super().update_view()
        self._field.legal_moves = self._your_moves()
        if match.is_your_turn or match.is_replying:
            self._move_row.show("Your move:")
        else:
            self._move_row.hide()
        for widget in (self._board, self._coach, self._status):
            widget.redraw()

    def draw_heading(self, canvas: Canvas) -> None:
        match = self.match
        player = match.position.game.players[0 if match.you is MAX else 1]
        you = f"you are {player} ({match.you.name})"
        opponent = match.opponent
        title = match.position.title
        bars.draw_heading(canvas, title, opponent.describe(), [you], opponent.describe(True))

    def _your_moves(self) -> list[str]:
        """Return your legal moves, if it is your turn: the best first, once all are valued."""
        turn = self.match.turn
        if not self.match.is_your_turn:
            return []
        if self._shows_values and turn.is_appraised:
            return [appraisal.label for appraisal in best_first(turn.appraised)]
        return list(turn.moves)

    def _story(self) -> list[tuple[str, Style]]:
        """Return what the coach says of your last move and of the reply."""
        match = self.match
        paragraphs = []
        if your_turn := match.after_your_move:
            style = Style.ERROR if _changed_the_result(your_turn) else Style.PLAIN
            paragraphs.append((your_turn.review, style))
        paragraphs.append((commentary.last_reply(match), Style.PLAIN))
        paragraphs.append((commentary.turning_point(match), Style.ERROR))
        return [(text, style) for text, style in paragraphs if text]

    def _advice(self) -> Advice:
        """Return all that the coach's box shows. With the values hidden, that is much less."""
        match = self.match
        turn = match.turn
        shows_values = self._shows_values
        appraisals = list(turn.appraised) if shows_values and match.is_your_turn else []
        shortlist = commentary.alternatives(match) if shows_values else None
        can_explain = not match.is_replying and bool(turn.moves or match.after_your_move)
        unit = coaching.unit_heading(turn.position, appraisals)
        return Advice(
            story=self._story(),
            shortlist=shortlist,
            can_explain=can_explain,
            can_take_back=match.can_take_back,
            outlook=commentary.advice(match) if shows_values else "",
            notes=commentary.notes_on_advice(match) if shows_values else [],
            heading=f"Your moves, {unit}" if unit else "Your moves",
            labels=self._your_moves(),
            needs_list=not self._pointer.routes,
            appraised=appraisals,
            typed=self._field.value,
            history=turn.position.moves,
            hint=f"{self.key_for('why')} steps through why" if can_explain else "",
        )

    def _draw_coach(self, canvas: Canvas) -> None:
        advice = self._advice()
        self._drawn_moves = advice.labels
        draw_coach(canvas, advice)

    @property
    def _is_board_turned(self) -> bool:
        """Whether the board is drawn upside down, to have your pieces at the bottom."""
        return is_upside_down(self.match.turn.board, self.match.you is MAX)

    def _board_overlay(self) -> Overlay:
        """Return what to draw over the board: the pointer, and the values of one-cell moves."""
        match = self.match
        pointer = self._pointer
        if not match.is_your_turn or pointer.turn is not match.turn:
            return Overlay(is_turned=self._is_board_turned)
        values = {}
        if self._shows_values:
            for appraisal in list(match.turn.appraised):  # a copy, as a thread may be adding to it
                cells = pointer.routes.get(appraisal.label, ())
                if len(cells) == 1:
                    values[cells[0]] = cell_value(appraisal)
        return Overlay(
            pointer.cursor, pointer.chosen, pointer.next_cells, values, self._is_board_turned
        )

    def _draw_board(self, canvas: Canvas) -> None:
        """Draw the board, and under it whose turn it is or who has won."""
        match = self.match
        turn = match.turn
        caption = turn.standing
        style = Style.STRONG
        if match.is_replying:
            caption = "The search is thinking…"
        elif turn.result:
            you_won = (turn.result > 0) == (match.you is MAX)
            style = Style.BEST if you_won else Style.ERROR
        box = Box(0, 0, canvas.width, canvas.height - 1)
        draw_large_board(canvas, box, turn.board, self._board_overlay())
        canvas.centre(box, box.bottom, caption, style)

    def _draw_status(self, canvas: Canvas) -> None:
        text, style = self._status_line()
        first_line = text.partition("\n")[0]
        canvas.put(1, 0, canvas.fit(first_line, canvas.width - 1), style)

    def _status_line(self) -> tuple[str, Style]:
        """Return the search's problem or progress; or how to play again; or the game's rules."""
        match = self.match
        job = match.thinking
        if job.problem and job.is_cancelled:
            advice = f"To go on, {self.how_to('depth')} and give a depth."
            return f"{job.label} has stopped. {advice}", Style.ERROR
        if job.problem:
            return job.problem, Style.ERROR
        if job.is_running and (job.seconds > PATIENCE or match.typed_ahead):
            depth = match.depth_so_far
            progress = f"{job.progress(0)}, depth {depth} reached" if depth else job.progress(12)
            waiting = f" Then you play {listed(match.typed_ahead)}." if match.typed_ahead else ""
            return f"{progress} (Esc stops).{waiting}", Style.PLAIN
        if match.is_over:
            return f"To play again, {self.how_to('again')}.", Style.FAINT
        game = match.position.game
        return f"{game.rules} {game.letters_note}" if self.is_ascii else game.rules, Style.FAINT

    # Making a move

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Play the coach's move that was clicked, or pick the board's cell."""
        if row := self._coach.target_at(event, MOVE):
            self._field.take_text()
            self.host.attempt(partial(self.match.play, self._drawn_moves[row.number]))
        elif cell := self._board.target_at(event, CELL):
            self._field.take_text()
            self.host.attempt(partial(self._pick_cell, cell_of(cell)))

    def _pick_cell(self, cell: Cell | None) -> None:
        """Add a cell to the move that is being pointed out, and play the move if it is whole."""
        if not (cell and self.match.is_your_turn and self._pointer.routes):
            return
        if move := self._pointer.pick(cell):
            self.match.play(move)

    def _cycle_move(self, direction: int) -> None:
        """Put the list's next move (1) or the one before (-1) in the field, and point at it."""
        moves = self._your_moves()
        if not moves:
            return
        if self._field.value in moves:
            move = moves[(moves.index(self._field.value) + direction) % len(moves)]
        else:
            move = moves[0] if direction > 0 else moves[-1]
        self._field.value = move
        self._field.action_end()
        if cells := self._pointer.routes.get(move):
            self._pointer.cursor = cells[-1]
            self._pointer.chosen = ()

    def _move_pointer(self, down: int = 0, across: int = 0) -> None:
        """Move the pointer by one cell. Where moves have no cells, go through their list."""
        if not self._pointer.routes:
            self._cycle_move(down + across)
            return
        self._field.take_text()
        sign = -1 if self._is_board_turned else 1
        self._pointer.move(sign * down, sign * across)

    def _put_piece_down(self) -> None:
        self._pointer.chosen = ()

    def _play_move(self) -> None:
        """Play the typed move, or else pick the cell under the pointer."""
        if move := self._field.take_text():
            self.match.play(move)
        elif self.match.is_your_turn and not self._pointer.routes:
            self.say(f"Type a move, or {self.how_to('next_move')} to choose one from the list.")
        else:
            self._pick_cell(self._pointer.cursor)

    # Looking into the game

    def _toggle_values(self) -> None:
        self._shows_values = not self._shows_values

    def _read_coach(self) -> None:
        """Show all that the coach says, and any problem with the search, in a dialog."""
        advice = self._advice()
        paragraphs = [text for text, _ in advice.story]
        if advice.shortlist:
            paragraphs.append("\n".join(advice.shortlist.lines()))
        paragraphs += [advice.outlook, *advice.notes, self.match.thinking.problem or ""]
        text = "\n\n".join(filter(None, paragraphs))
        self.show_text("The coach", [text or "It has nothing to say yet."])

    def _step_through_search(self) -> None:
        """Open the search behind the opponent's last move; before any, that behind the advice."""
        document, subject = commentary.full_search(self.match)
        self.host.step_through(Workspace(document))
        self.say(f"The search {subject}. G shows its result; q goes back.")

    async def _step_through_small_tree(self) -> None:
        """Open a small tree of the moves that the coach has listed."""
        document = await self.run_with_progress("The coach", commentary.small_tree_task(self.match))
        self.host.step_through(Workspace(document))


def _changed_the_result(turn: Turn) -> bool:
    """Return whether the move that led to a turn gave up a win or ran into a loss.

    A move that only has a worse estimate than another does neither.
    """
    if not turn.was_a_mistake or turn.before is None:
        return False
    appraisals = turn.before.appraised
    played = next(move for move in appraisals if move.label == turn.position.moves[-1])
    return best_first(appraisals)[0].outcome == WIN or played.outcome == LOSS
