"""Textual's command palette, over every action, place, example, lesson, game and theme."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rich.text import Text
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.widgets import Input

from tutor.core import catalogue
from tutor.core.options import Option
from tutor.games import GAMES
from tutor.learning.lessons.loader import bundled, title_of
from tutor.session import library
from tutor.session.actions import changing, filing
from tutor.session.actions.action import Action
from tutor.session.actions.table import ANYWHERE, EDITOR, EXPLORE, NODES, actions_in
from tutor.tui import themes
from tutor.tui.host import host
from tutor.tui.screens.explore import ExploreScreen, explorer
from tutor.tui.screens.page import Page
from tutor.tui.screens.stepping import SteppingPage
from tutor.tui.terminal.app import PatientScreen

_NAME_WIDTH = 40


class Command(NamedTuple):
    name: str
    detail: str  # its keys, or why it is not available
    run: Callable[[], Awaitable[object] | object]
    hidden_words: str = ""


def _command(page: Page, action: Action, run: Callable[[], object], reason: str = "") -> Command:
    keys = " ".join(action.key_names(page.is_ascii))
    name = action.help[0].upper() + action.help[1:]
    return Command(name, reason or keys, run, f"{action.name.replace('_', ' ')} {action.words}")


def commands(page: Page) -> Iterator[Command]:
    app = page.tutor

    async def in_explore(deed: Callable[[ExploreScreen], Awaitable[object] | object]) -> None:
        screen = await explorer(app)
        app.attempt(lambda: deed(screen))

    here = [each for each in page.actions if each.is_on_screen and page.has(each)]
    for action in here:
        if action.name != "palette":
            yield _command(page, action, partial(page.perform, action), action.reason_against(page))
    known = {action.help for action in here}
    for action in actions_in(EXPLORE):
        if (
            action.is_on_screen
            and action.when is None
            and action.help not in known
            and action.name not in ("help", "close")
        ):
            run = partial(in_explore, partial(ExploreScreen.perform, action=action))
            yield _command(page, action, run, "on the tree in Explore")
    for action in NODES if page.SECTIONS is not EDITOR else ():
        if action.is_on_screen:
            run = partial(in_explore, partial(ExploreScreen.edit_and, action=action))
            yield _command(
                page, action._replace(help=f"Edit: {action.help}"), run, "at the selected node"
            )
    for option in catalogue.options().values():
        for choice in () if option.is_switch else option.choices:
            choose = partial(changing.setting, text=f"{option.key} {choice}")
            name = f"Set {option.key}: {choice}"
            if isinstance(page, SteppingPage):
                yield Command(name, option.help_for(choice), partial(choose, page))
            else:
                about = option.choice_help.get(choice, "on the tree in Explore")
                yield Command(name, about, partial(in_explore, choose))
        if option.parse:
            ask = partial(_ask_for, option=option)
            name, is_here = f"Set {option.key}: {option.metavar}", isinstance(page, SteppingPage)
            yield Command(
                name,
                option.help,
                partial(ask, page) if is_here else partial(in_explore, ask),
                option.title,
            )
    for action in ANYWHERE:
        yield _command(page, action, getattr(app, f"action_do_{action.name}"))
    for entry in library.examples():
        run = partial(in_explore, partial(filing.open_entry, entry=entry))
        yield Command(f"Example: {entry.name}", entry.about, run, entry.hidden_words)
    for number, (name, path) in enumerate(bundled().items(), 1):
        yield Command(f"Lesson {number}: {title_of(path)}", "", partial(_learn, page, name), name)
    for name, game in GAMES.items():
        yield Command(f"Play {game.title}", game.about, partial(_play, page, name), f"game {name}")
        run = partial(in_explore, partial(filing.open_entry, entry=library.game_entry(name)))
        yield Command(f"Step through {game.title}", "its search", run, f"game {name}")
    for name in themes.THEMES:
        yield Command(
            f"Theme: {name}",
            themes.about(name),
            partial(app.choose_theme, name),
            themes.about(name),
        )


def _ask_for(page: SteppingPage, option: Option) -> Awaitable[None]:
    question = f"{option.key} ({option.metavar}, or none):"
    return page.ask(
        question,
        partial(changing.choose, page, option.key),
        page.workspace.settings.choice(option.key),
    )


def _learn(page: Page, name: str) -> None:
    from tutor.tui.screens.learn import begin_lesson

    begin_lesson(page.tutor, name)


def _play(page: Page, name: str) -> None:
    from tutor.tui.screens.play import begin_game

    begin_game(page.tutor, name)


def _score(command: Command, query: str) -> float:
    """Every word must be there. Whole words, and those in the name, count for more."""
    name, score = command.name.casefold(), 0.0
    rest = f"{command.hidden_words} {command.detail}".casefold()
    for word in query.casefold().split():
        if word not in f"{name} {rest}":
            return 0
        is_whole = word in f"{name} {command.hidden_words}".replace(":", "").split()
        score += 1 + (2 if word in name else 0) + (2 if is_whole else 0)
    return score + (1 if name.startswith(query.casefold()) else 0)


class _Everything(Provider):
    async def startup(self) -> None:
        assert isinstance(self.screen, Page)
        self._page, self._commands = self.screen, list(commands(self.screen))

    def _parts(self, command: Command) -> tuple[Text, Callable[[], None]]:
        text = self._page.tutor.glyphs.text
        line = Text.assemble(
            (f"{text(command.name):{_NAME_WIDTH - 1}} ", "bold"), text(command.detail)
        )
        return line, partial(self._page.tutor.attempt, command.run)

    async def discover(self) -> Hits:
        for command in self._commands:
            yield DiscoveryHit(*self._parts(command))

    async def search(self, query: str) -> Hits:
        for command in self._commands:
            if score := _score(command, query):
                yield Hit(score, *self._parts(command))


class Palette(CommandPalette, PatientScreen[None]):
    CSS_PATH = Path(__file__).with_name("dialogs.tcss")

    def __init__(self) -> None:
        super().__init__([_Everything], placeholder="Search actions, examples, lessons and games")

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False
        self.set_class(not host(self).has_colour, "-no-colour")
