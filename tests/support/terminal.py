"""Running the command line: in this process, in a new one, or on a real pty."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from unittest.mock import patch

import pyte
from click.testing import CliRunner

from tutor.cli.group import cli
from tutor.system import consent
from tutor.system.environment import can_show_unicode
from tutor.system.hangup import HangUpGuard

TUTOR = [sys.executable, "-m", "tutor"]
PATIENCE = 30  # seconds; only a failing test ever waits this long


def run(*arguments, input=b""):
    """Run a command in this process, with no terminal. Return its status, output and errors."""
    arguments = [str(argument) for argument in arguments]
    can_show_unicode.cache_clear()
    with (
        patch.object(sys, "argv", ["minimax-tutor", *arguments]),
        patch.object(HangUpGuard, "start"),  # it would take over the test runner's signals
        patch.object(consent, "_allowed", set()),  # a new process trusts no file yet
    ):
        result = CliRunner().invoke(
            cli, arguments, input=input, prog_name="minimax-tutor", catch_exceptions=False
        )
    can_show_unicode.cache_clear()
    return result.exit_code, result.stdout_bytes.decode(), result.stderr_bytes.decode()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.005)
    return result


def _as_at_a_prompt():
    """Take the pty as the terminal, and heed the signals that a test run under nohup ignores."""
    fcntl.ioctl(1, termios.TIOCSCTTY, 0)
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    """Runs a command on a pty, and emulates the terminal's screen with pyte."""

    def __init__(self, *arguments, command=TUTOR, size=(80, 24), env=None, stdin=None):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.resize(*size)
        self.modes_at_start = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=self.slave if stdin is None else stdin,
            stdout=self.slave,
            stderr=self.slave,
            env={**os.environ, **(env or {})},
            start_new_session=True,
            preexec_fn=_as_at_a_prompt,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def hang_up(self):
        for end in (self.master, self.slave):
            if end is not None:
                os.close(end)
        self.master = self.slave = None

    def send(self, keys):
        os.write(self.master, keys.encode() if isinstance(keys, str) else keys)
        return self

    def read(self, seconds):
        """Return whatever arrives first within the time, or nothing."""
        data = b""
        if select.select([self.master], [], [], seconds)[0]:
            with suppress(OSError):
                data = os.read(self.master, 65536)
        self.received += data
        self.stream.feed(data)
        return data

    def drain(self, quiet=0.3):
        """Read until nothing has come for `quiet` seconds."""
        while self.read(quiet):
            pass
        return self

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.lines)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; the screen is:\n{self.text}"
            self.read(0.02)
        return self

    def expect(self, text):
        return self.until(lambda: text in self.text)

    def status(self):
        """Wait for the command to end, and return its exit status."""
        self.until(lambda: self.process.poll() is not None).drain(0.05)
        return self.process.returncode

    @property
    def is_restored(self):
        sent = self.received
        return (
            termios.tcgetattr(self.slave) == self.modes_at_start
            and sent.rfind(b"\x1b[?1049l") > sent.rfind(b"\x1b[?1049h")
            and sent.rfind(b"\x1b[?25h") > sent.rfind(b"\x1b[?25l")
            and sent.rfind(b"\x1b[?1000l") > sent.rfind(b"\x1b[?1000h")
        )
