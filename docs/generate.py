"""Writes the screenshot and the key tables from the real program. Run it with `make docs`."""

import asyncio
import io
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import TerminalTheme

from tutor.formats.sources import example
from tutor.session.actions import table
from tutor.session.session import Session
from tutor.session.workspace import Workspace
from tutor.tui.app import TutorApp
from tutor.tui.start import Start

DOCS = Path(__file__).parent
COLOURS = TerminalTheme(
    (22, 24, 33),
    (226, 229, 240),
    [
        (22, 24, 33),
        (255, 107, 107),
        (135, 215, 135),
        (229, 192, 123),
        (97, 175, 239),
        (255, 135, 215),
        (95, 215, 255),
        (226, 229, 240),
    ],
)
SECTIONS = {
    **table.EXPLORE,
    "Editing": [action for action in table.EDITING if action.name not in ("help", "close")],
    "In a lesson": table.IN_A_LESSON,
    "In practice": table.IN_PRACTICE,
    "In an exam": table.IN_AN_EXAM,
    "On your own sheet": table.ON_A_SHEET,
    "Reviewing marks": table.IN_A_REVIEW,
    "Presenting": table.IN_A_TALK,
    "In a game": table.IN_A_GAME,
    "Setting up a position": table.SETTING_UP,
    "In a list": (*table.IN_A_LIST, *table.IN_THE_LIBRARY),
    "Anywhere": table.ANYWHERE,
}


def row(action):
    keys = " ".join(f"`{name}`" for name in action.key_names())
    word = (
        f"`{action.words.split()[0]} {action.arguments}`".replace(" `", "`") if action.words else ""
    )
    return f"| {keys or ('palette' if action.is_on_screen else '')} | {word} | {action.help} |"


def keys_page():
    lines = ["# Keys", "", "`?` shows these in the tutor. `make docs` writes this page."]
    for title, actions in SECTIONS.items():
        lines += ["", f"## {title}", "", "| Key | In `--plain` | Does |", "|---|---|---|"]
        lines += map(row, actions)
    return "\n".join(lines) + "\n"


async def screenshot(keys, size=(124, 38), theme=COLOURS):
    """The app's own rows, in a terminal's colours: Textual's export has none for the default."""
    console = Console(record=True, width=size[0], file=io.StringIO(), color_system="standard")
    app = TutorApp(Start(Session(Workspace(example("worked-example")))))
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys)
        await app.idle()
        for strip in app.screen._compositor.render_strips():
            console.print(Segments([*strip, Segment.line()]))
    svg = console.export_svg(title="minimax-tutor", theme=theme, unique_id="t")
    offline = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.S)
    # So that DejaVu's letters fill Rich's cells where a viewer ignores textLength.
    offline = offline.replace("font-size: 20px", "font-size: 20.27px")
    offline = offline.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return offline.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as state:
        os.environ["XDG_STATE_HOME"] = state  # away from the user's own work and theme
        (DOCS / "screenshot.svg").write_text(asyncio.run(screenshot("ac")), encoding="utf-8")
    (DOCS / "keys.md").write_text(keys_page(), encoding="utf-8")
