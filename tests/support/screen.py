"""The real app without a terminal, for the tests that Textual's Pilot cannot do.

Pilot's clicks go round the app's queue of input, and it waits after every key. This class sends
what the terminal's driver would, in bursts if need be, and it can run two apps side by side. Any
other test of a screen should use `run_tutor` in `pilot.py`.
"""

import asyncio

from tests.support.pilot import (
    has_ended,
    keys_for,
    run_tutor,
    screen_lines,
    screen_words,
    settle,
    wait_for_answers,
)
from tutor.tui.terminal.driver import to_event
from tutor.tui.terminal.input_parser import KeyPress, MouseReport

RUNNING = []  # each test's are closed after it

_TIME_LIMIT = 60  # seconds
_BETWEEN_BURSTS = 10  # seconds


class Screen:
    """Runs the app in an event loop of its own. The arguments are those of `run_tutor`."""

    def __init__(self, *arguments, **options):
        self._clock = 0.0  # the time that input is stamped with, so that no test is timed
        self._runner = asyncio.Runner()
        self._runner.run(self._start(run_tutor(*arguments, **options)))
        RUNNING.append(self)

    async def _start(self, running_tutor):
        """Start a task that runs the app, and makes each queued call in the app's context."""
        self._calls = asyncio.Queue()
        is_ready = asyncio.Event()

        async def serve():
            async with running_tutor as self._pilot:
                is_ready.set()
                while call := await self._calls.get():
                    function, outcome = call
                    try:
                        outcome.set_result(await asyncio.wait_for(function(), _TIME_LIMIT))
                    except Exception as error:
                        outcome.set_exception(error)

        self._server = asyncio.create_task(serve())
        waiting = asyncio.create_task(is_ready.wait())
        await asyncio.wait([self._server, waiting], return_when=asyncio.FIRST_COMPLETED)
        if self._server.done():
            self._server.result()  # raises the error that stopped the start

    def _call(self, function):
        """Await `function()` in the app's context, and return its result."""

        async def queue_and_wait():
            outcome = asyncio.get_running_loop().create_future()
            self._calls.put_nowait((function, outcome))
            return await outcome

        result = self._runner.run(queue_and_wait())
        if self.app._exception:
            self.close()  # raises the app's error
        return result

    def _read(self, reader):
        async def read():
            return reader(self._pilot)

        return self._call(read)

    def close(self):
        async def stop():
            self._calls.put_nowait(None)
            await self._server

        if self in RUNNING:
            RUNNING.remove(self)
            with self._runner:
                self._runner.run(stop())

    @property
    def app(self):
        return self._pilot.app

    @property
    def workspace(self):
        return self.app.session.workspace

    @property
    def is_over(self):
        return has_ended(self.app)

    # Input. Each method returns the screen, so that calls can be chained.

    def send(self, *inputs):
        """Send keys, mouse reports and pastes in one burst, and wait for their answers."""

        self._clock += _BETWEEN_BURSTS

        async def post():
            for received in inputs:
                event = to_event(received)
                event.time = self._clock
                self.app.post_message(event)
            await wait_for_answers(self.app)

        self._call(post)
        return self

    def settle(self):
        """Wait for any work in the background, and show its result."""
        self._call(lambda: settle(self.app))
        return self

    def press(self, keys):
        """Press the keys whose names are given with spaces between them, one at a time."""
        for key in keys.split():
            self.send(KeyPress(key)).settle()
        return self

    def type(self, text):
        return self.press(" ".join(keys_for(text)))

    def click(self, x, y):
        return self.send(MouseReport(0, x, y), MouseReport(0, x, y, is_release=True)).settle()

    def click_on(self, text):
        return self.click(*self.find(text))

    def double_click(self, x, y):
        click = MouseReport(0, x, y), MouseReport(0, x, y, is_release=True)
        return self.send(*click, *click).settle()

    def double_click_on(self, text):
        return self.double_click(*self.find(text))

    def drag(self, start, end):
        return self.send(
            MouseReport(0, *start), MouseReport(32, *end), MouseReport(0, *end, is_release=True)
        )

    def resize(self, width, height):
        if (width, height) != self.app.size:
            self._call(lambda: self._pilot.resize_terminal(width, height))
        return self._update()

    def go_to_step(self, index):
        self.workspace.cursor.go(index)
        return self._update()

    def _update(self):
        """Have the screen brought up to date, with a key that means nothing."""
        return self.send(KeyPress("f12"))

    # What is shown

    @property
    def lines(self):
        return self._read(screen_lines)

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The screen as running text, without the panes on the panel's right."""
        return self._read(screen_words)

    def find(self, text):
        """Return the column and the row at which some text first appears."""
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)
