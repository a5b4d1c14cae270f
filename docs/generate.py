"""Write the manual's pictures and its page of keys from the real program: run `make docs`.

Each screenshot starts the tutor on a pseudo-terminal, types some keys and draws what a terminal
would show. So it depends only on the command line and the keys, as the guides do.
"""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import ExitStack
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyte

from tutor.classroom.live.client import LabClient
from tutor.classroom.live.messages import Answers
from tutor.session.actions import table

DOCS = Path(__file__).parent
TUTOR = [sys.executable, "-m", "tutor"]

# The page of keys

SECTIONS = {
    **table.EXPLORE,
    "Editing": [action for action in table.EDITING if action.name not in ("help", "close")],
    "In Learn and Practise": table.IN_THE_COURSE,
    "In a lesson": table.IN_A_LESSON,
    "In practice": table.IN_PRACTICE,
    "In an exam": table.IN_AN_EXAM,
    "On your own sheet": table.ON_A_SHEET,
    "Reviewing marks": table.IN_A_REVIEW,
    "Presenting": table.IN_A_LECTURE,
    "Hosting a live lab": (*table.HOSTING, *table.WHILE_THE_CLASS_ANSWERS),
    "Following a live lab": (*table.FOLLOWING, *table.IN_A_POLL),
    "In a game": table.IN_A_GAME,
    "Setting up a position": table.SETTING_UP,
    "In a list": (*table.IN_A_LIST, *table.IN_THE_LIBRARY),
    "Anywhere": table.ANYWHERE,
}
KEYS_INTRODUCTION = """\
# Keys

Press `?` in the tutor to see the keys of the screen that you are on. "palette" means that an action
has no key: press `Ctrl+P` and type its name. The middle column is the command to type in
[plain mode](using.md#without-a-screen). `make docs` writes this page."""


def key_row(action):
    """Return an action's row of a Markdown table: its keys, its plain command and its help."""
    keys = " ".join(f"`{name}`" for name in action.key_names())
    if not keys and action.is_on_screen:
        keys = "palette"
    command = ""
    if action.plain_commands:
        usage = f"{action.plain_commands.split()[0]} {action.arguments}".strip()
        usage = usage.replace("|", r"\|")
        command = f"`{usage}`"
    return f"| {keys} | {command} | {action.help} |"


def keys_page():
    """Return the text of reference/keys.md."""
    lines = [KEYS_INTRODUCTION]
    for title, actions in SECTIONS.items():
        lines += ["", f"## {title}", "", "| Key | In `--plain` | Does |", "|---|---|---|"]
        lines += map(key_row, actions)
    return "\n".join(lines) + "\n"


# What the pictures show


class Screenshot(NamedTuple):
    """How to reach one screen of the tutor."""

    arguments: list[str]
    keys: str
    expected_text: str  # on the screen once all the keys have acted
    size: tuple[int, int] = (100, 30)  # columns and rows
    votes: tuple[str, ...] = ()  # in a live lab: what a simulated class answers, after the keys


ENTER = "\r"
TAB = "\t"
RIGHT = "\x1b[C"
PAGE_UP = "\x1b[5~"
PAGE_DOWN = "\x1b[6~"
SMALL_TREE = "[[3,5],[2,9]]"

SCREENSHOTS = {
    "cut": Screenshot([], "ac", "step 47/53", size=(124, 38)),
    "minimax-step": Screenshot([], RIGHT * 6, "step 7/37"),
    "why-pruned": Screenshot([], f"aG/G{ENTER}", "at step 47"),
    "course": Screenshot(["learn"], "", "It starts from nothing", size=(110, 36)),
    "lesson": Screenshot(["learn", "cut"], ENTER, "2 of 13"),
    "practice": Screenshot(["practice", SMALL_TREE, "--level", "cuts"], f"n3{ENTER}n", "✓✓✗"),
    "exam": Screenshot(
        ["practice", "aima-5-2", "--exam"], ENTER.join(["3", "2", "2", "3", "bB", "Hy"]), "5/6"
    ),
    "lecture": Screenshot(
        ["present", "aima-5-2", "cut", "--predict"], "c" + PAGE_UP * 2 + PAGE_DOWN, "Predict"
    ),
    "live-lab": Screenshot(
        ["present", "deep-cut", "--share", "week3"],
        "c" + PAGE_UP * 2 + "v",
        "19 of 26 right",
        votes=("yes",) * 19 + ("no",) * 7,
    ),
    "answer-sheet": Screenshot(["answer", "week3/sheets/s001.txt"], "", "0 of 45", (100, 30)),
    "review": Screenshot(
        ["mark", "week3/keys", "answers", "--review"],
        f"11.5{TAB}Name the node next time.",
        "next time.",
        size=(170, 32),
    ),
}
FIGURES = {
    "figure-blank": ["export", "aima-5-2", "--blank"],
    "figure-working": ["export", "aima-5-2", "--working"],
}


def write_class(folder):
    """Set the assignment of the teacher's guide in a folder, and hand in its three answers."""
    roster = "Name,Student ID\nStudent One,s001\nStudent Two,s002\nStudent Three,s003\n"
    (folder / "class.csv").write_text(roster, "utf-8")
    options = ["--assignment", "alphabeta", "--roster", "class.csv", "--out", "week3"]
    run_tutor(["worksheets", *options, "--seed", "a secret"], folder)
    (folder / "answers").mkdir()
    for student in ("s001", "s002", "s003"):
        answers = (folder / "week3" / "keys" / f"{student}.txt").read_text("utf-8")
        if student == "s002":
            answers = re.sub(r"(?m)^best move = .*", "best move = as on slide 9", answers)
        if student == "s003":
            answers = re.sub(r"(?m)^skipped = .*", "skipped = none", answers)
        (folder / "answers" / f"{student}.txt").write_text(answers, "utf-8")


# Running the tutor

TIMEOUT_SECONDS = 60
QUIET_SECONDS = 1  # a screen is complete when nothing has been sent for this long
ALTERNATE_SCREEN = b"\x1b[?1049h"
# pyte does not keep the "dim" attribute, so it is passed through as "blink", which is never used.
DIM_CODE = re.compile(rb"(\x1b\[(?:\d*;)*)2(?=(?:;\d+)*m)")


def run_tutor(arguments, folder):
    subprocess.run([*TUTOR, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def capture_screen(screenshot, folder):
    """Run the tutor in a folder, as a new user, and return the screenshot's `pyte.Screen`."""
    columns, rows = screenshot.size
    terminal, tutor_end = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
    with TemporaryDirectory() as home, ExitStack() as students:
        environment = {
            "HOME": home,
            "LC_ALL": "C.UTF-8",
            "TERM": "xterm-256color",
            "PYTHONPATH": str(DOCS.resolve().parent),
        }
        process = subprocess.Popen(
            [*TUTOR, *screenshot.arguments, "--unicode"],
            cwd=folder,
            env=environment,
            stdin=tutor_end,
            stdout=tutor_end,
            stderr=tutor_end,
            start_new_session=True,
        )
        try:
            output = read_until(terminal, b"", screenshot.size, "help|hint")
            os.write(terminal, screenshot.keys.encode())
            if screenshot.votes:
                output = read_until(terminal, output, screenshot.size, "0 answered")
                vote(screenshot.arguments[-1], screenshot.votes, students)
                output = read_until(terminal, output, screenshot.size, r"(\b\d\d) of \1 answered")
                os.write(terminal, PAGE_DOWN.encode())
            output = read_until(
                terminal, output, screenshot.size, re.escape(screenshot.expected_text)
            )
        finally:
            process.kill()
            process.wait()
            os.close(terminal)
            os.close(tutor_end)
    return emulate(output, screenshot.size)


def vote(lab_name, votes, cleanup):
    """Have a student join a lab for each vote, and give it as the answer to the first question."""
    for number, text in enumerate(votes):
        client = LabClient(lab_name)
        cleanup.callback(client.leave, 0)
        client.join(f"student {number}")
        client.send_answers(Answers(activity=1, revision=1, texts=[text]))


def read_until(terminal, output, size, pattern):
    """Add to `output` until the terminal is quiet and its screen matches a pattern; return it.

    Raises TimeoutError, with the screen's text, if that does not happen.
    """
    deadline = time.monotonic() + TIMEOUT_SECONDS
    text = ""
    while time.monotonic() < deadline:
        if select.select([terminal], [], [], QUIET_SECONDS)[0]:
            output += os.read(terminal, 65536)
            continue
        text = "\n".join(emulate(output, size).display)
        if re.search(pattern, text):
            return output
    raise TimeoutError(f"The screen does not match {pattern!r}:\n{text}")


def emulate(output, size):
    """Return the screen that a terminal of this size shows after receiving `output`."""
    screen = pyte.Screen(*size)
    _, _, full_screen_output = output.rpartition(ALTERNATE_SCREEN)
    pyte.ByteStream(screen).feed(DIM_CODE.sub(rb"\g<1>5", full_screen_output))
    return screen


# Drawing a screen as SVG

CELL_WIDTH = 9
CELL_HEIGHT = 17
BASELINE = 13
MARGIN = 9
FONT = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="14.95"'
BACKGROUND = "#161821"
FOREGROUND = "#e2e5f0"
COLOURS = {  # by pyte's names
    "black": BACKGROUND,
    "red": "#ff6b6b",
    "green": "#87d787",
    "brown": "#e5c07b",
    "blue": "#61afef",
    "magenta": "#ff87d7",
    "cyan": "#5fd7ff",
    "white": FOREGROUND,
}
PHRASE = re.compile(r"\S+(?: \S+)*")  # a viewer would collapse a longer run of spaces


def cell_style(cell):
    """Return a cell's background colour, and the SVG attributes of its text."""
    foreground = COLOURS.get(cell.fg, FOREGROUND)
    background = COLOURS.get(cell.bg, BACKGROUND)
    if cell.reverse:
        foreground, background = background, foreground
    attributes = ""
    if foreground != FOREGROUND:
        attributes += f' fill="{foreground}"'
    if cell.bold:
        attributes += ' font-weight="bold"'
    if cell.blink:
        attributes += ' opacity=".55"'
    if cell.underscore:
        attributes += ' text-decoration="underline"'
    if cell.strikethrough:
        attributes += ' text-decoration="line-through"'
    return background, attributes


def draw_row(cells, top):
    """Yield the SVG elements for a row of cells whose upper edge is at `top`."""
    left = MARGIN
    for (background, attributes), run in groupby(cells, cell_style):
        text = "".join(cell.data for cell in run)
        width = len(text) * CELL_WIDTH
        if background != BACKGROUND:
            size = f'width="{width}" height="{CELL_HEIGHT}"'
            yield f'<rect x="{left}" y="{top}" {size} fill="{background}"/>'
        for phrase in PHRASE.finditer(text):
            place = f'x="{left + phrase.start() * CELL_WIDTH}" y="{top + BASELINE}"'
            if len(phrase[0]) > 1:  # keeps the columns in line, whatever font the viewer has
                place += f' textLength="{len(phrase[0]) * CELL_WIDTH}"'
            yield f"<text {place}{attributes}>{escape(phrase[0], quote=False)}</text>"
        left += width


def draw_screen(screen):
    """Return a `pyte.Screen` as the text of an SVG file."""
    width = screen.columns * CELL_WIDTH + 2 * MARGIN
    height = screen.lines * CELL_HEIGHT + 2 * MARGIN
    size = f'width="{width}" height="{height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" '
        f'{FONT} fill="{FOREGROUND}">',
        f'<rect {size} rx="6" fill="{BACKGROUND}"/>',
    ]
    for row in range(screen.lines):
        cells = [screen.buffer[row][column] for column in range(screen.columns)]
        lines.append("".join(draw_row(cells, top=MARGIN + row * CELL_HEIGHT)))
    lines.append("</svg>")
    return "\n".join(lines) + "\n"


def write_pictures(destination):
    """Write every screenshot and figure into a folder, as NAME.svg."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_class(folder)
        for name, screenshot in SCREENSHOTS.items():
            picture = draw_screen(capture_screen(screenshot, folder))
            (destination / f"{name}.svg").write_text(picture, "utf-8")
        for name, arguments in FIGURES.items():
            path = destination.resolve() / f"{name}.svg"
            run_tutor([*arguments, "--force", "-o", str(path)], folder)


def write_pictures_of_exports(destination):
    """Write a slide and the web page into a folder, as PNG files. It needs Chromium."""
    with TemporaryDirectory() as folder:
        slide = destination.resolve() / "slide.png"
        run_tutor(["export", "aima-5-2", "--steps", "24", "--force", "-o", str(slide)], folder)
        run_tutor(["export", "aima-5-2", "-o", "walk.html"], folder)
        options = ["--headless", "--no-sandbox", "--hide-scrollbars", "--window-size=1200,700"]
        screenshot = f"--screenshot={destination.resolve() / 'web-page.png'}"
        address = f"file://{folder}/walk.html#step-24"
        subprocess.run(["chromium", *options, screenshot, address], check=True, capture_output=True)


if __name__ == "__main__":
    (DOCS / "reference" / "keys.md").write_text(keys_page(), "utf-8")
    write_pictures(DOCS / "pictures")
    write_pictures_of_exports(DOCS / "pictures")
