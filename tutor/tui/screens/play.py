"""Play: choosing a game."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tutor.games import GAMES, is_own
from tutor.session.actions.action import with_consent
from tutor.session.match import new_match
from tutor.session.saved_games import SavedGame, unfinished
from tutor.system.errors import TutorError
from tutor.system.text import shorten
from tutor.tui.screens.game import GameScreen
from tutor.tui.screens.list_page import ListPage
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
        own = "A Python file: `minimax-tutor template game` prints one."
        rows.append(Row("Your own…", own, self._ask_for_a_file, "A new game"))
        rows += [
            Row(shorten(title, 24), about, partial(self._go_on, game), "Go on with a game")
            for title, about, game in unfinished(notices)
        ]
        self.tell(notices)
        return rows, 0

    async def _go_on(self, game: SavedGame) -> None:
        self.tutor.begin("play", await with_consent(self, "Reading", game.resume))

    async def _ask_for_a_file(self) -> None:
        async def begin(path: str) -> None:
            if not is_own(path):
                raise TutorError("A game's file is Python, so its name ends in .py.")
            start = self.tutor.start.start_match or new_match
            self.tutor.begin("play", await self.work("Reading", lambda: start(path)))

        await self.ask("Run the game in:", begin, is_path=True)


FIRST_SCREEN, ACTIVITY_SCREEN = GameList, GameScreen
