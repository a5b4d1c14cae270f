"""Play: choosing a game."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tutor.games import GAMES, is_own
from tutor.session.actions.action import with_consent
from tutor.session.match import last_game, new_match, resume_match
from tutor.system.consent import Unconfirmed
from tutor.system.errors import TutorError
from tutor.system.text import counted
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
        own = "From a Python file: `minimax-tutor template game` prints one."
        rows.append(Row("Your own…", own, self._ask_for_a_file, "A new game"))
        try:
            last = last_game(notices)
            is_on = last and last[0].game.result(last[0].state) is None
            about = (
                f"{last[0].title}, after {counted(len(last[0].moves), 'move')}."
                if last and is_on
                else ""
            )
        except Unconfirmed:
            about = "It runs a Python file of yours, so you will be asked first."
        except TutorError as error:
            about, notices = "", [str(error)]
        if about:
            rows.append(Row("go on", about, self._go_on, "Your last game"))
        self.tell(notices)
        return rows, 0

    async def _go_on(self) -> None:
        self.tutor.begin("play", await with_consent(self, "Reading", lambda: resume_match([])))

    async def _ask_for_a_file(self) -> None:
        async def begin(path: str) -> None:
            if not is_own(path):
                raise TutorError("A game's file is Python, so its name ends in .py.")
            start = self.tutor.start.start_match or new_match
            self.tutor.begin("play", await self.work("Reading", lambda: start(path)))

        await self.ask("Run the game in:", begin, is_path=True)


FIRST_SCREEN, ACTIVITY_SCREEN = GameList, GameScreen
