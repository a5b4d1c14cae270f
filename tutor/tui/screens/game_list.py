"""Play: the list of games."""

from functools import partial

from tutor.games import GAMES, is_user_game
from tutor.render.terminal import bars
from tutor.render.terminal.canvas import Canvas
from tutor.session.actions.action import with_consent
from tutor.session.actions.table import LIST
from tutor.session.match import resume
from tutor.session.saved_games import SavedGame, unfinished_games
from tutor.system.errors import TutorError
from tutor.system.text import shorten
from tutor.tui.screens.base import BaseScreen
from tutor.tui.widgets.choice_list import ChoiceList, ListChoice

_NEW = "A new game"
_UNFINISHED = "Go on with a game"
_OWN_GAME = "A Python file: `minimax-tutor template game` prints one."


class GameListScreen(BaseScreen):
    """Lists the games that can be begun, and those that were left unfinished."""

    SECTIONS = LIST

    view: ChoiceList

    def __init__(self) -> None:
        super().__init__()
        self.view = ChoiceList()

    def draw_heading(self, canvas: Canvas) -> None:
        bars.draw_heading(canvas, "Which game?", "", [])

    def arrive(self) -> None:
        """List the games afresh."""
        choices = [
            ListChoice(game.title, game.about, partial(self._begin_game, name), _NEW)
            for name, game in GAMES.items()
        ]
        choices.append(ListChoice("Your own…", _OWN_GAME, self._ask_for_game_file, _NEW))
        notices: list[str] = []
        for title, description, saved_game in unfinished_games(notices):
            go_on = partial(self._resume_game, saved_game)
            choices.append(ListChoice(shorten(title, 24), description, go_on, _UNFINISHED))
        self.say_all(notices)
        self.view.set_choices(choices)

    def _begin_game(self, name: str) -> None:
        self.host.begin("play", self.host.new_match(name))

    async def _resume_game(self, game: SavedGame) -> None:
        self.host.begin("play", await with_consent(self, "Reading", partial(resume, game)))

    async def _ask_for_game_file(self) -> None:
        await self.ask("Run the game in:", self._begin_game_from_file, is_path=True)

    async def _begin_game_from_file(self, path: str) -> None:
        """Begin a match of a user's own game. Raise TutorError if the file holds none."""
        if not is_user_game(path):
            raise TutorError("A game's file is Python, so its name ends in .py.")
        self.host.begin(
            "play", await self.run_with_progress("Reading", partial(self.host.new_match, path))
        )
