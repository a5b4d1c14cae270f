"""The real app without a terminal, under Textual's Pilot; and what its screen shows."""

import asyncio
import re
from contextlib import asynccontextmanager

from textual import events

from tutor.formats.sources import load
from tutor.render.terminal.glyphs import UNICODE
from tutor.session.session import Session
from tutor.session.workspace import Workspace
from tutor.system.jobs import release_jobs
from tutor.tui.app import TutorApp
from tutor.tui.start import Start

_TURNS_TO_DELIVER_A_KEY = 4  # of the event loop, from Pilot to the app's queue


@asynccontextmanager
async def run_tutor(
    source="worked-example", glyphs=UNICODE, size=(80, 24), at=("explore", None), **options
):
    """Run the app, yield its Pilot, and save the session at the end.

    `source` is a document or its name, and `options` override its settings. `at` is the place to
    start in, with any activity that has begun there.
    """
    document = load(source) if isinstance(source, str) else source
    session = Session(Workspace(document.with_overrides(options)))
    async with run_session(session, size, glyphs, at) as pilot:
        yield pilot


@asynccontextmanager
async def run_session(session, size=(80, 24), glyphs=UNICODE, at=("explore", None)):
    """Run the app on a session, yield its Pilot, and save the session at the end."""
    app = TutorApp(Start(session, glyphs, *at))
    async with app.run_test(size=size) as pilot:
        try:
            await settle(app)
            yield pilot
        finally:
            release_jobs()
            session.save()


def has_ended(app):
    return app._exit or app._exception is not None


async def wait_for_answers(app):
    """Wait until the app has answered all its input, or has ended."""
    for _ in range(_TURNS_TO_DELIVER_A_KEY):
        await asyncio.sleep(0)
    idle = asyncio.create_task(app.idle())
    while not (idle.done() or has_ended(app)):
        await asyncio.wait([idle], timeout=0.05)
    idle.cancel()


async def settle(app):
    """Wait for the answers to all input and for any work in the background, and show its result."""
    await wait_for_answers(app)
    assert app._exception is None, "the app has crashed"
    while not has_ended(app) and getattr(app.screen, "is_waiting", False):
        app.screen.background_job.wait(0.05)
        app.update_screens()
        await asyncio.sleep(0)
    if app._is_polling and not has_ended(app):  # the job ended after the last paint
        app.update_screens()
        await asyncio.sleep(0)


def keys_for(text):
    """Return the names of the keys that type some text."""
    return [{" ": "space", "\n": "enter"}.get(character, character) for character in text]


async def type_text(pilot, text):
    await pilot.press(*keys_for(text))


async def paste(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await settle(pilot.app)


async def go_to_step(pilot, index):
    pilot.app.session.workspace.cursor.go(index)
    await pilot.press("f12")  # it means nothing, but has the screen brought up to date


def screen_segments(pilot):
    """Return each row of the screen as a list of Rich's segments."""
    app = pilot.app
    update = app.screen._compositor.render_update(True, app._background_screens)
    return [[segment for strip in row for segment in strip] for row in update.strips]


def screen_lines(pilot):
    return ["".join(segment.text for segment in row).rstrip() for row in screen_segments(pilot)]


def screen_text(pilot):
    return "\n".join(screen_lines(pilot))


def screen_words(pilot):
    """Return the screen as running text, without the panes on the panel's right."""
    lines = screen_lines(pilot)
    tops = (y for y, line in enumerate(lines) if re.match(r"╭─.*╮╭|\+-.*\+\+", line))
    top = next(tops, len(lines))
    for y in range(top + 1, len(lines)):
        edge = re.search(r"╮╭|\+\+", lines[top]).start()
        if lines[y][edge : edge + 1] in ("│", "|"):
            lines[y] = lines[y][:edge]
    inside = (re.sub(r"^ *\|(?=.*\|$)|^\||\|$", "", line) for line in lines)
    return " ".join(" ".join(inside).replace("│", " ").split())
