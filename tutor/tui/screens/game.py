"""A game against the search: a large board, and the coach beside it."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from textual import events
from textual.containers import Horizontal
from textual.widget import Widget

from tutor.core.tree import MAX
from tutor.explain import coaching
from tutor.formats.document import Document
from tutor.games import is_own
from tutor.games.analysis import best_first
from tutor.games.game import Cell
from tutor.render.terminal import chrome
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.render.terminal.coach import MOVE, Advice, draw_coach, ink_of
from tutor.render.terminal.large_board import CELL, Overlay, cell_of, draw_large
from tutor.session import commentary
from tutor.session.actions.table import GAME
from tutor.session.match import Match
from tutor.session.pointer import Pointer, is_turned
from tutor.session.workspace import Workspace
from tutor.system.jobs import PATIENCE, Job
from tutor.system.text import listed
from tutor.tui.screens.explore import ExploreScreen
from tutor.tui.screens.page import Page
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.fields import Field, FieldRow


class _MoveField(Field):
    """After a whole move, as before any, a letter is a command."""

    labels: Iterable[str] = ()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        longer = self.value + (character or "\0")
        if self.value in self.labels and not any(each.startswith(longer) for each in self.labels):
            return key == "backspace"
        return super().check_consume_key(key, character)


class GameScreen(Page):
    SECTIONS = GAME
    digits_are_typed = True

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match, self.pointer = match, Pointer(match.turn)
        self.session.matches.append(match)
        self._shows_values = True
        self._listed: list[str] = []  # as last drawn: the coach may have sorted them since
        self._field = _MoveField(
            "", "type it, click, or use the arrows and Enter", self._begins_a_move
        )
        self._row = FieldRow("", self._field)
        self._board, self._coach, self._state = (
            CanvasView(self._draw_game, "board"),
            CanvasView(lambda canvas: draw_coach(canvas, self._advice()), "coach"),
            CanvasView(self._draw_state, "state"),
        )

    def _begins_a_move(self, character: str) -> bool:
        """A user's own moves may begin with any command's letter. The palette still has those."""
        firsts = (label[0].lower() for label in self.match.turn.moves)
        return is_own(self.match.position.name) and character.lower() in firsts

    @property
    def background_job(self) -> Job[Any]:
        return self.match.thinking

    @property
    def is_waiting(self) -> bool:
        return self.match.is_replying or super().is_waiting

    @property
    def is_holding_a_piece(self) -> bool:
        return bool(self.pointer.chosen)

    def body(self) -> Iterable[Widget]:
        yield from (Horizontal(self._board, self._coach, id="table"), self._state, self._row)

    def on_unmount(self) -> None:
        self.match.thinking.cancel()

    def update(self) -> None:
        match = self.match
        self.tutor.attempt(match.take_reply)
        if self.pointer.turn is not match.turn and not match.is_replying:
            self.pointer = Pointer(match.turn, self.pointer.cursor)
        super().update()
        self._field.labels = self._labels()
        self._row.show("Your move:" if match.is_your_turn or match.is_replying else None)
        for each in (self._board, self._coach, self._state):
            each.redraw()

    # What is shown

    def draw_heading(self, canvas: Canvas) -> None:
        match, describe = self.match, self.match.opponent.describe
        you = f"you are {match.position.game.players[match.you is not MAX]} ({match.you.name})"
        chrome.header(canvas, match.position.title, describe(), [you], describe(True))

    def _labels(self) -> list[str]:
        """The best first, once they are all known."""
        turn = self.match.turn
        if not self.match.is_your_turn:
            return []
        if self._shows_values and turn.is_appraised:
            return [each.label for each in best_first(turn.appraised)]
        return list(turn.moves)

    def _paragraphs(self) -> list[tuple[str, Style]]:
        match, yours = self.match, self.match.after_your_move
        parts = []
        if yours and yours.review:
            is_grave = yours.was_a_mistake and "estimates" not in yours.review
            parts.append(
                (
                    yours.review_for_you,
                    Style.ERROR if is_grave else Style.PLAIN,
                )
            )
        parts.append((commentary.last_reply(match), Style.PLAIN))
        if self._shows_values:
            parts += zip(commentary.outlook(match), (Style.STRONG, Style.PLAIN), strict=False)
        return [(text, ink) for text, ink in parts if text]

    def _advice(self) -> Advice:
        match, turn = self.match, self.match.turn
        appraised = list(turn.appraised) if self._shows_values and match.is_your_turn else []
        hint = f"{self.named('why').key_names()[0]} steps through why"
        can_explain = not match.is_replying and (turn.moves or match.after_your_move)
        self._listed = self._labels()
        return Advice(
            self._paragraphs(),
            self._listed,
            appraised,
            self._field.value,
            turn.position.moves,
            hint if can_explain else "",
        )

    def _overlay(self) -> Overlay:
        match, pointer = self.match, self.pointer
        overlay = Overlay(is_turned=is_turned(match.turn.board, match.you is MAX))
        if not match.is_your_turn or pointer.turn is not match.turn:
            return overlay
        values = {
            route[0]: (coaching.in_a_word(each), ink_of(each))
            for each in list(match.turn.appraised)
            if self._shows_values and len(route := pointer.routes.get(each.label, ())) == 1
        }
        return Overlay(
            pointer.cursor, pointer.chosen, pointer.next_cells, values, overlay.is_turned
        )

    def _draw_game(self, canvas: Canvas) -> None:
        match, turn = self.match, self.match.turn
        news, ink = turn.standing, Style.STRONG
        if match.is_replying:
            news = "The search is thinking…"
        elif turn.result:
            ink = Style.BEST if (turn.result > 0) == (match.you is MAX) else Style.ERROR
        box = Box(0, 0, canvas.width, canvas.height - 1)
        draw_large(canvas, box, turn.board, self._overlay())
        canvas.centre(box, box.bottom, news, ink)

    def _draw_state(self, canvas: Canvas) -> None:
        match, job = self.match, self.match.thinking
        text, ink = match.position.game.rules, Style.FAINT
        if match.is_over:
            text = f"To play again, {self.how('again')}."
        if job.problem:
            text, ink = job.problem, Style.ERROR
            if job.is_cancelled:
                text = f"{job.label} has stopped. To go on, {self.how('depth')} and give a depth."
        elif job.is_running and (job.seconds > PATIENCE or match.typed_ahead):
            waiting = f" Then you play {listed(match.typed_ahead)}." if match.typed_ahead else ""
            depth = match.depth_so_far
            progress = f"{job.progress(0)}, depth {depth} reached" if depth else job.progress(12)
            text, ink = f"{progress} (Esc stops).{waiting}", Style.PLAIN
        canvas.put(1, 0, canvas.fit(text.partition("\n")[0], canvas.width - 1), ink)

    # Making a move

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if row := self._coach.target_at(event, MOVE):
            self._field.take()
            self.tutor.attempt(partial(self.match.play, self._listed[row.number]))
        elif cell := self._board.target_at(event, CELL):
            self._field.take()
            self.tutor.attempt(partial(self._pick, cell_of(cell)))

    def _pick(self, cell: Cell | None) -> None:
        if (
            cell
            and self.match.is_your_turn
            and self.pointer.routes
            and (label := self.pointer.pick(cell))
        ):
            self.match.play(label)

    def _choose(self, by: int) -> None:
        if labels := self._labels():
            typed = self._field.value
            now = labels.index(typed) if typed in labels else -1 if by > 0 else 0
            self._field.value = label = labels[(now + by) % len(labels)]
            self._field.action_end()
            if route := self.pointer.routes.get(label):
                self.pointer.cursor, self.pointer.chosen = route[-1], ()

    def _point(self, down: int, across: int) -> None:
        """Where a board cannot be pointed at, the arrows go through the list."""
        if not self.pointer.routes:
            self._choose(down + across)
            return
        self._field.take()
        sign = -1 if self._overlay().is_turned else 1
        self.pointer.move(sign * down, sign * across)

    def do_up(self, _: str) -> None:
        self._point(-1, 0)

    def do_down(self, _: str) -> None:
        self._point(1, 0)

    def do_left(self, _: str) -> None:
        self._point(0, -1)

    def do_right(self, _: str) -> None:
        self._point(0, 1)

    def do_previous_move(self, _: str) -> None:
        self._choose(-1)

    def do_next_move(self, _: str) -> None:
        self._choose(1)

    def do_put_down(self, _: str) -> None:
        self.pointer.chosen = ()

    def do_move(self, _: str) -> None:
        if typed := self._field.take():
            self.match.play(typed)
        else:
            self._pick(self.pointer.cursor)

    # Looking into it

    def do_values(self, _: str) -> None:
        self._shows_values = not self._shows_values

    def do_read(self, _: str) -> None:
        problem = self.match.thinking.problem
        words = [*(text for text, _ in self._paragraphs()), *filter(None, [problem])]
        self.read("The coach", ["\n\n".join(words or ["It has nothing to say yet."])])

    def _step_through(self, document: Document, what: str) -> None:
        self.app.push_screen(ExploreScreen(Workspace(document)))
        self.say(f"The search {what}. G shows its result; q goes back.")

    def do_search(self, text: str) -> None:
        if self.match.after_its_move:
            self._step_through(commentary.its_search(self.match), "behind its last move")
        else:
            self.do_why(text)

    def do_why(self, _: str) -> None:
        document, what = commentary.why(self.match)
        self._step_through(document, f"of {what}")

    def ask_set_up(self) -> None:
        from tutor.tui.screens.set_up import SetUpScreen

        self.app.push_screen(SetUpScreen(self.match.position, self.match.begin_at))
