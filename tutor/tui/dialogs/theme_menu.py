"""The menu of themes: a few good ones, and behind them all the others."""

from typing import Any

from textual.app import App

from tutor.tui.dialogs.menu import MenuDialog
from tutor.tui.themes import RECOMMENDED_THEMES, THEMES, describe_theme

_MORE = "more"


async def ask_for_theme(app: App[Any]) -> str | None:
    """Return the name of the theme that the user chooses, or None if they close the menu."""
    first = {name: describe_theme(name) for name in (*RECOMMENDED_THEMES, app.theme)}
    others = {name: describe_theme(name) for name in THEMES if name not in first}
    rows = {**first, _MORE: f"{len(others)} other themes."}
    name = await app.push_screen_wait(MenuDialog("Theme", rows, app.theme))
    if name == _MORE:
        name = await app.push_screen_wait(MenuDialog("More themes", others, next(iter(others))))
    return name
