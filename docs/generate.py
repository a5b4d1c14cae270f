"""Writes the screenshot and the key tables from the real program. Run it with `make docs`."""

import asyncio
import io
import re
from pathlib import Path

from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import MONOKAI
from tutor.tui.play import PLAY_KEYS
from tutor.tui.practice import ASKING_KEYS
from tutor.tui.shell import GLOBAL_KEYS, Shell
from tutor.tui.workbench import SECTIONS, Workbench

from tutor.formats.sources import example
from tutor.session.workspace import Study
from tutor.tui.app import TutorApp

DOCS = Path(__file__).parent


def keys_page():
    lines = ["# Keys", "", "`?` shows these in the tutor. `make docs` writes this page."]
    for title, keys in {
        **SECTIONS,
        "In practice": ASKING_KEYS,
        "In a game": PLAY_KEYS,
        "Anywhere": GLOBAL_KEYS,
    }.items():
        lines += ["", f"## {title}", "", "| Key | Does |", "|---|---|"]
        lines += [f"| `{'` `'.join(key.names())}` | {key.help} |" for key in keys]
    return "\n".join(lines) + "\n"


async def screenshot(shell, size=(80, 24), theme=MONOKAI):
    """The app's own rows, in a terminal's colours: Textual's export has none for the default."""
    console = Console(record=True, width=size[0], file=io.StringIO(), color_system="standard")
    app = TutorApp(shell)
    async with app.run_test(size=size):
        for y in range(size[1]):
            console.print(Segments([*app.query_one("Picture").render_line(y), Segment.line()]))
    svg = console.export_svg(title="minimax-tutor", theme=theme, unique_id="t")
    offline = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.S)
    offline = offline.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return offline.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")


if __name__ == "__main__":
    shell = Shell()
    shell.open(Workbench(shell, Study(example("worked-example"))))
    for key in "ac":
        shell.press(key)
    (DOCS / "screenshot.svg").write_text(asyncio.run(screenshot(shell)), encoding="utf-8")
    (DOCS / "keys.md").write_text(keys_page(), encoding="utf-8")
