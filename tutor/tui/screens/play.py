"""Play: choosing a game, and playing it against the search."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from tutor.drawing import chrome
from tutor.drawing.board import draw_large
from tutor.drawing.canvas import Box, Canvas, Ink
from tutor.explain.games import standing
from tutor.games import GAMES
from tutor.model.tree import MAX, ROOT
from tutor.session.actions.table import GAME
from tutor.session.match import Match, last_game, new_match
from tutor.session.workspace import Workspace
from tutor.system.jobs import PATIENCE, Job
from tutor.system.text import counted, listed
from tutor.tui.screens.explore import ExploreScreen
from tutor.tui.screens.list_page import ListPage
from tutor.tui.screens.page import Page
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.fields import Field, FieldRow
from tutor.tui.widgets.move_list import MoveList
from tutor.tui.widgets.row_list import Row

if TYPE_CHECKING:
    from tutor.tui.app import TutorApp


def begin_game(app: TutorApp, name: str) -> None:
    app.begin("play", (app.start.start_match or new_match)(name))


class GameList(ListPage):
    heading = "Which game?"

    def rows(self) -> tuple[list[Row], int]:
        notices: list[str] = []
        rows = [
            Row(game.title, game.about, partial(begin_game, self.tutor, name), "A new game")
            for name, game in GAMES.items()
        ]
        if (last := last_game(notices)) and last[0].game.result(last[0].state) is None:
            about = f"{last[0].title}, after {counted(len(last[0].moves), 'move')}."
            rows.append(
                Row(
                    "go on", about, lambda: self.tutor.begin("play", Match(*last)), "Your last game"
                )
            )
        self.tell(notices)
        return rows, 0


class _MoveField(Field):
    """After a whole move, as before any, a letter is a command."""

    labels: Iterable[str] = ()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if self.value in self.labels and character:
            return False
        return super().check_consume_key(key, character)


class GameScreen(Page):
    SECTIONS = GAME
    digits_are_typed = True

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.session.matches.append(match)
        self._field = _MoveField()
        self._row, self._moves = (
            FieldRow("", self._field),
            MoveList(match, lambda: self._field.value),
        )
        self._board, self._state = (
            CanvasView(self._draw_game, "board"),
            CanvasView(self._draw_state, "state"),
        )
        self._moves_box = Vertical(self._moves, classes="box", id="moves")

    @property
    def background_job(self) -> Job[Any]:
        return self.match.thinking

    @property
    def is_waiting(self) -> bool:
        return self.match.is_replying or super().is_waiting

    def body(self) -> Iterable[Widget]:
        yield from (Horizontal(self._board, self._moves_box, id="table"), self._state, self._row)

    def on_unmount(self) -> None:
        self.match.thinking.cancel()

    def update(self) -> None:
        match = self.match
        self.tutor.attempt(match.take_reply)
        super().update()
        self._field.labels = self._moves.labels()
        self._row.show("Your move:" if match.is_your_turn or match.is_replying else None)
        title = f"{match.position.mover}'s moves" if match.is_your_turn else "moves"
        if self._moves_box.border_title != title:
            self._moves_box.border_title = Content(title)
        for each in (self._board, self._moves, self._state):
            each.redraw()

    def draw_heading(self, canvas: Canvas) -> None:
        match = self.match
        you = f"you are {match.tree.game.players[match.you is not MAX]} ({match.you.name})"
        chrome.header(canvas, match.position.title, match.settings.describe(), [you])

    def _draw_game(self, canvas: Canvas) -> None:
        match, tree = self.match, self.match.tree
        box, top = Box(0, 0, canvas.width, canvas.height), 1 if canvas.height > 12 else 0
        y = draw_large(canvas, Box(0, top, box.width, box.height - 7), tree) + 1
        news = "The search is thinking…" if match.is_replying else standing(tree, ROOT)
        canvas.centre(box, min(y, box.height - 1), news, Ink.BEST if match.is_over else Ink.STRONG)
        if (room := box.height - y - 3) > 0:
            history = canvas.wrap(" ".join(match.position.moves), box.width - 2)
            for row, line in enumerate(history[-room:], y + 2):
                canvas.put(1, row, line, Ink.FAINT)
            wins = (
                "Quicker wins score more." if match.position.quick_wins else "All wins score alike."
            )
            canvas.put(1, box.height - 1, wins, Ink.FAINT)

    def _draw_state(self, canvas: Canvas) -> None:
        match, job = self.match, self.match.thinking
        text, ink = match.tree.game.rules, Ink.FAINT
        if job.problem:
            text, ink = job.problem, Ink.ERROR
            if job.is_cancelled:
                text = f"The search has stopped. To go on, {self.how('depth')} and give a depth."
        elif job.is_running and (job.seconds > PATIENCE or match.typed_ahead):
            waiting = f" Then you play {listed(match.typed_ahead)}." if match.typed_ahead else ""
            text, ink = f"{job.progress(12)} (Esc stops).{waiting}", Ink.PLAIN
        canvas.put(1, 0, canvas.fit(text, canvas.width - 1), ink)

    def on_move_list_chosen(self, message: MoveList.Chosen) -> None:
        self._field.take()
        self.tutor.attempt(lambda: self.match.play(message.move))

    def _choose(self, by: int) -> None:
        if labels := self._moves.labels():
            typed = self._field.value
            now = labels.index(typed) if typed in labels else -1 if by > 0 else 0
            self._field.value = labels[(now + by) % len(labels)]
            self._field.action_end()

    def do_previous_move(self, _: str) -> None:
        self._choose(-1)

    def do_next_move(self, _: str) -> None:
        self._choose(1)

    def do_move(self, _: str) -> None:
        if typed := self._field.take():
            self.match.play(typed)

    def do_values(self, _: str) -> None:
        self._moves.shows_values = not self._moves.shows_values

    def do_search(self, _: str) -> None:
        self.app.push_screen(ExploreScreen(Workspace(self.match.why())))
        self.say("This is the search behind its last move. q goes back to the game.")


FIRST_SCREEN, ACTIVITY_SCREEN = GameList, GameScreen
