"""Textual's command palette, over every action, place, example, lesson, game and theme."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.widgets import Input

from tutor.core import catalogue
from tutor.core.options import Option
from tutor.games import GAMES
from tutor.learning.lessons.loader import bundled_lessons, summary_of
from tutor.session import library
from tutor.session.actions import changing, filing
from tutor.session.actions.action import Action
from tutor.session.actions.table import ANYWHERE, EXPLORE, NODES, actions_in
from tutor.tui.dialogs.base import DIALOG_CSS_PATH
from tutor.tui.host import Callback, MaybeAwaitable, host_of
from tutor.tui.screens.base import BaseScreen
from tutor.tui.screens.editor import EditorScreen
from tutor.tui.screens.explore import ExploreScreen
from tutor.tui.terminal.app import TerminalScreen
from tutor.tui.themes import THEMES, describe_theme
from tutor.tui.views.stepping import SteppingView

_NAME_WIDTH = 40
_IN_EXPLORE = "on the tree in Explore"


class PaletteCommand(NamedTuple):
    """One row of the palette."""

    name: str
    detail: str  # its keys, or why it is not available
    run: Callback
    keywords: str = ""  # these are searched, but not shown


class CommandCatalogue:
    """Lists all that can be done from one screen."""

    def __init__(
        self,
        screen: BaseScreen,
        go_to_explore: Callable[[], Awaitable[ExploreScreen]],
        edit_in_explore: Callable[[Action], Awaitable[None]],
        perform_anywhere: Callable[[str], None],
    ) -> None:
        """The three functions are the app's, for the commands that this screen cannot perform."""
        self._screen = screen
        self._app = screen.host
        self._go_to_explore = go_to_explore
        self._edit_in_explore = edit_in_explore
        self._perform_anywhere = perform_anywhere

    def commands(self) -> Iterator[PaletteCommand]:
        """Yield every command, with the screen's own first."""
        yield from self._action_commands()
        yield from self._editing_commands()
        for option in catalogue.options().values():
            yield from self._option_commands(option)
        for action in ANYWHERE:
            yield self._command_for(action, partial(self._perform_anywhere, action.name))
        yield from self._library_commands()
        for name in THEMES:
            description = describe_theme(name)
            choose = partial(self._app.choose_theme, name)
            yield PaletteCommand(f"Theme: {name}", description, choose, keywords=description)

    def _command_for(self, action: Action, run: Callback, detail: str = "") -> PaletteCommand:
        """Return an action's command. Its detail is the action's keys, unless another is given."""
        return PaletteCommand(
            name=action.help[0].upper() + action.help[1:],
            detail=detail or " ".join(action.key_names(self._screen.is_ascii)),
            run=run,
            keywords=f"{action.name.replace('_', ' ')} {action.plain_commands}",
        )

    def _in_explore(self, function: Callable[[ExploreScreen], MaybeAwaitable]) -> Callback:
        """Return a callback that goes to Explore, and calls the function with its screen."""

        async def go_and_call() -> None:
            screen = await self._go_to_explore()
            self._app.attempt(lambda: function(screen))

        return go_and_call

    def _action_commands(self) -> Iterator[PaletteCommand]:
        """Yield the screen's own actions, and then those that only Explore has."""
        screen = self._screen
        own = [action for action in screen.actions if action.is_on_screen and screen.has(action)]
        for action in own:
            if action.name != "palette":
                perform = partial(screen.perform, action)
                yield self._command_for(action, perform, action.why_unavailable(screen))
        listed = {action.help for action in own}
        for action in actions_in(EXPLORE):
            always_applies = action.is_on_screen and action.when is None
            is_new = action.help not in listed and action.name not in ("help", "close")
            if always_applies and is_new:
                run = self._in_explore(partial(ExploreScreen.perform, action=action))
                yield self._command_for(action, run, _IN_EXPLORE)

    def _editing_commands(self) -> Iterator[PaletteCommand]:
        """Yield the editor's actions, unless the screen is the editor and has them already."""
        if isinstance(self._screen, EditorScreen):
            return
        for action in NODES:
            if action.is_on_screen:
                yield self._command_for(
                    action._replace(help=f"Edit: {action.help}"),
                    partial(self._edit_in_explore, action),
                    "at the selected node",
                )

    def _option_commands(self, option: Option) -> Iterator[PaletteCommand]:
        """Yield the commands that set an option: on this screen's search, or else in Explore."""
        screen = self._screen
        view = screen.view if isinstance(screen.view, SteppingView) else None
        choices = () if option.is_switch else option.choices
        for choice in choices:
            name = f"Set {option.key}: {choice}"
            choose = partial(changing.set_typed_setting, text=f"{option.key} {choice}")
            if view:
                yield PaletteCommand(name, option.help_for(choice), partial(choose, view.frontend))
            else:
                detail = option.choice_help.get(choice, _IN_EXPLORE)
                yield PaletteCommand(name, detail, self._in_explore(choose))
        if option.parse:
            ask: Callback
            if view:
                ask = partial(_ask_for_option, screen, view, option)
            else:
                ask = self._in_explore(lambda other: _ask_for_option(other, other.view, option))
            name = f"Set {option.key}: {option.metavar}"
            yield PaletteCommand(name, option.help, ask, keywords=option.title)

    def _library_commands(self) -> Iterator[PaletteCommand]:
        """Yield the commands that open each example, lesson and game."""
        for entry in library.examples():
            run = self._in_explore(partial(filing.open_entry, entry=entry))
            yield PaletteCommand(f"Example: {entry.name}", entry.about, run, entry.hidden_words)
        for number, name in enumerate(bundled_lessons(), 1):
            run = partial(self._app.begin_lesson, name)
            yield PaletteCommand(
                f"Lesson {number}: {summary_of(name).title}", "", run, keywords=name
            )
        for name, game in GAMES.items():
            keywords = f"game {name}"
            run = partial(self._play, name)
            yield PaletteCommand(f"Play {game.title}", game.about, run, keywords)
            run = self._in_explore(partial(filing.open_entry, entry=library.game_entry(name)))
            yield PaletteCommand(f"Step through {game.title}", "its search", run, keywords)

    def _play(self, game: str) -> None:
        self._app.begin("play", self._app.new_match(game))


def _ask_for_option(screen: BaseScreen, view: SteppingView, option: Option) -> Awaitable[None]:
    """Ask for the text of an option that is typed, and set it on the view's search."""
    return screen.ask(
        f"{option.key} ({option.metavar}, or none):",
        partial(changing.change_setting, view.frontend, option.key),
        suggestion=view.workspace.settings.choice(option.key),
    )


def _match_score(command: PaletteCommand, query: str) -> int:
    """Return how well a command matches a query, or 0 if it lacks any of the query's words.

    Whole words, and words in the command's name, count for more.
    """
    query = query.casefold()
    name = command.name.casefold()
    all_text = f"{name} {command.keywords} {command.detail}".casefold()
    whole_words = f"{name} {command.keywords}".replace(":", "").split()
    score = 1 if name.startswith(query) else 0
    for word in query.split():
        if word not in all_text:
            return 0
        score += 1
        if word in name:
            score += 2
        if word in whole_words:
            score += 2
    return score


class _CatalogueProvider(Provider):
    """Gives Textual's palette the commands of the catalogue that it was opened with."""

    async def startup(self) -> None:
        self._host = host_of(self.screen)
        palette = self._host.screen
        assert isinstance(palette, Palette)
        self._commands = list(palette.catalogue.commands())

    def _row_text(self, command: PaletteCommand) -> Text:
        as_shown = self._host.glyphs.text
        name = f"{as_shown(command.name):{_NAME_WIDTH - 1}} "
        return Text.assemble((name, "bold"), as_shown(command.detail))

    async def discover(self) -> Hits:
        """Yield every command, for the list that is shown before anything is typed."""
        for command in self._commands:
            yield DiscoveryHit(self._row_text(command), partial(self._host.attempt, command.run))

    async def search(self, query: str) -> Hits:
        """Yield the commands that match what has been typed."""
        for command in self._commands:
            if score := _match_score(command, query):
                yield Hit(score, self._row_text(command), partial(self._host.attempt, command.run))


class Palette(CommandPalette, TerminalScreen[None]):
    """The dialog that Ctrl+P opens, to search for a command."""

    CSS_PATH = DIALOG_CSS_PATH

    def __init__(self, catalogue: CommandCatalogue) -> None:
        placeholder = "Search actions, examples, lessons and games"
        super().__init__([_CatalogueProvider], placeholder=placeholder)
        self.catalogue = catalogue

    @property
    def holds_input(self) -> bool:
        """Whether a search is running. Enter would otherwise choose from the last one's list."""
        return any(worker.node is self and not worker.is_finished for worker in self.workers)

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False
        self.set_class(not host_of(self).has_colour, "-no-colour")
