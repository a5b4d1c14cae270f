"""The real app without a terminal, driven a key at a time from ordinary test code."""

import asyncio
import re

from tutor.formats.sources import load
from tutor.render.terminal.glyphs import UNICODE
from tutor.session.session import Session
from tutor.session.workspace import Workspace
from tutor.system.jobs import release_jobs
from tutor.tui.app import TutorApp
from tutor.tui.start import Start
from tutor.tui.terminal.driver import to_event
from tutor.tui.terminal.input_parser import KeyPress, MouseReport, PastedText

RUNNING = []  # each test's are closed after it


class Screen:
    def __init__(
        self,
        source="worked-example",
        glyphs=UNICODE,
        size=(80, 24),
        at=("explore", None),
        **options,
    ):
        document = load(source) if isinstance(source, str) else source
        self.session = Session(Workspace(document.with_overrides(options)))
        self.glyphs, self._size = glyphs, size
        self._runner = asyncio.Runner()
        self._runner.run(self._start(Start(self.session, glyphs, *at)))
        RUNNING.append(self)
        self.settle()

    async def _start(self, start):
        self.app, self._calls, ready = TutorApp(start), asyncio.Queue(), asyncio.Event()

        async def serve():  # in the app's own context
            async with self.app.run_test(size=self._size) as self._pilot:
                ready.set()
                while call := await self._calls.get():
                    deed, done = call
                    try:
                        done.set_result(await asyncio.wait_for(deed(), 60))
                    except Exception as error:
                        done.set_exception(error)

        self._server = asyncio.create_task(serve())
        await asyncio.wait(
            [self._server, asyncio.create_task(ready.wait())], return_when="FIRST_COMPLETED"
        )
        if self._server.done():
            self._server.result()

    def _within(self, deed):
        async def ask():
            done = asyncio.get_running_loop().create_future()
            self._calls.put_nowait((deed, done))
            return await done

        result = self._runner.run(ask())
        if self.app._exception:
            self.close()
        return result

    def close(self):
        async def stop():
            self._calls.put_nowait(None)
            await self._server

        if self in RUNNING:
            RUNNING.remove(self)
            release_jobs()
            self.session.save()
            with self._runner:
                self._runner.run(stop())

    async def _idle(self):
        idle = asyncio.create_task(self.app.idle())
        while not (idle.done() or self.is_over):
            await asyncio.wait([idle], timeout=0.05)
        idle.cancel()

    @property
    def is_over(self):
        return self.app._exit or self.app._exception is not None

    def send(self, *units):
        """In one burst."""

        async def post():
            for unit in units:
                self.app.post_message(to_event(unit))
            await self._idle()

        self._within(post)
        return self

    def settle(self):
        """Wait for whatever goes on in the background, and show its result."""

        async def refresh():
            await self._idle()
            while not self.is_over and getattr(self.app.screen, "is_waiting", False):
                self.app.screen.background_job.wait(0.05)
                self.app.update_screens()
                await asyncio.sleep(0)
            if self.app._is_polling and not self.is_over:  # the job ended after the last paint
                self.app.update_screens()
                await asyncio.sleep(0)

        self._within(refresh)
        return self

    def wait(self, seconds):
        self._within(lambda: asyncio.sleep(seconds))
        return self

    def press(self, keys):
        for key in keys.split():
            self.send(KeyPress(key)).settle()
        return self

    def type(self, text):
        return self.press(" ".join({" ": "space", "\n": "enter"}.get(key, key) for key in text))

    def paste(self, text):
        return self.send(PastedText(text)).settle()

    def click(self, x, y):
        return self.send(MouseReport(0, x, y), MouseReport(0, x, y, is_release=True)).settle()

    def drag(self, start, end):
        return self.send(
            MouseReport(0, *start), MouseReport(32, *end), MouseReport(0, *end, is_release=True)
        )

    def find(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def click_on(self, text):
        return self.click(*self.find(text))

    def resize(self, width, height):
        if (width, height) != self._size:
            self._size = width, height
            self._within(lambda: self._pilot.resize_terminal(width, height))
        return self.send(KeyPress("f12"))

    def go(self, index):
        self.cursor.go(index)
        return self.send(KeyPress("f12"))  # a key that means nothing

    @property
    def workspace(self):
        return self.session.workspace

    @property
    def cursor(self):
        return self.workspace.cursor

    @property
    def strips(self):
        async def render():
            screen = self.app.screen
            update = screen._compositor.render_update(True, self.app._background_screens)
            return [list(line) for line in update.strips]

        return self._within(render)

    @property
    def lines(self):
        return ["".join(strip.text for strip in line).rstrip() for line in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The screen as running text, without the panes on the panel's right."""
        lines = self.lines
        tops = (y for y, line in enumerate(lines) if re.match(r"╭─.*╮╭|\+-.*\+\+", line))
        top = next(tops, len(lines))
        for y in range(top + 1, len(lines)):
            edge = re.search(r"╮╭|\+\+", lines[top]).start()
            if lines[y][edge : edge + 1] in ("│", "|"):
                lines[y] = lines[y][:edge]
        inside = (re.sub(r"^\||\|$", "", line) for line in lines)
        return " ".join(" ".join(inside).replace("│", " ").split())
