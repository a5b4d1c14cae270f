"""A student's end of a lab: it hears what the host shows, sends answers, and reconnects."""

import asyncio
import random
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from tutor.classroom.live import messages
from tutor.classroom.live.addresses import NetworkAddress, local_address, local_peer
from tutor.classroom.live.admission import RefusedError, read_code
from tutor.classroom.live.background import CONNECTION_ERRORS, BackgroundLoop, read_line
from tutor.classroom.live.json_lines import MalformedError, decode, encode
from tutor.classroom.live.messages import (
    ActivityPhase,
    Answers,
    Hello,
    Naming,
    Ping,
    Refusal,
    Update,
)
from tutor.system.errors import TutorError, reason
from tutor.system.records import RecordFolder

KEYS = RecordFolder("lab-keys", "key to a lab", {"key": str})

_CONNECTING_TIME = 8.0  # seconds
_RETRY_DELAYS = (0.3, 1.0)  # seconds: each student waits for a random time between these
_SENDING_INTERVAL = 0.1  # seconds, so that quick typing on an exam is sent as one change
_SHORTEST_PAUSE = 0.005  # seconds after each of the host's messages
_FROM_THE_HOST: tuple[type[Update | Refusal], ...] = (Update, Refusal)

_Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class LabClient:
    """A connection to a lab, which is made again whenever it drops."""

    def __init__(self, address: str | NetworkAddress, code: str = "") -> None:
        """`address` is the name of a lab on this machine, or else where one listens."""
        self.address = address
        self.on_news: Callable[[], None] = lambda: None  # called in the client's own thread
        self.update = Update()  # all that the host has said
        self.is_connected = False
        self.dismissal = ""  # why the host has ended the connection for good
        self.host_account = ""  # as the kernel gives it, so it is empty over the network
        self._hello = Hello(messages.VERSION, code=read_code(code))
        if isinstance(address, NetworkAddress):
            self._hello = self._hello._replace(key=_key_for(self._hello.code))
        self._answers: Answers | None = None  # the latest that the student has given
        self._name: str | None = None  # one that is yet to be sent
        self._has_news_for_host = asyncio.Event()
        self._following: asyncio.Task[None] | None = None  # asyncio does not keep its own tasks
        self._background = BackgroundLoop()

    # For the student's thread

    def join(self, name: str = "", takes_seat: bool = False) -> None:
        """Connect, and return once the first update has come.

        Raise RefusedError if the host refuses, or TutorError if there is no lab to be reached.
        """
        try:
            self._background.run(self._join(self._hello._replace(name=name, takes_seat=takes_seat)))
        except (*CONNECTION_ERRORS, UnicodeError) as error:
            raise TutorError(self._why_unreachable(error)) from None

    def send_answers(self, answers: Answers) -> None:
        """Have these answers sent, again and again until the host has saved them."""
        self._answers = answers
        self._background.call(self._has_news_for_host.set)

    def send_name(self, name: str) -> None:
        self._name = name
        self._background.call(self._has_news_for_host.set)

    @property
    def has_ended(self) -> bool:
        """Whether the lab is over for this student, so that nothing more is sent or heard."""
        return bool(self.update.is_over or self.dismissal)

    @property
    def unsaved_answers(self) -> Answers | None:
        """The answers that the host would still take, but has not yet saved."""
        answers = self._answers
        standing = self.update.standing
        if answers is None or standing is None or standing.activity != answers.activity:
            return None
        is_wanted = (
            standing.phase is ActivityPhase.OPEN and answers.revision > standing.saved_revision
        )
        return answers if is_wanted else None

    def leave(self, patience: float) -> None:
        """Disconnect, after up to `patience` seconds for the last answers to be saved."""
        deadline = time.monotonic() + patience
        while self.is_connected and self.unsaved_answers and time.monotonic() < deadline:
            time.sleep(0.02)
        self._background.stop()
        self.is_connected = False

    def _why_unreachable(self, error: Exception) -> str:
        address = self.address
        if isinstance(error, MalformedError | EOFError):
            return f"What answers at {address} is not a lab that this version can follow."
        if isinstance(error, TimeoutError):
            return f"The lab at {address} does not answer."
        if isinstance(address, str):
            return (
                f"No lab called {address} is open on this machine. Its name is at the top of the "
                "teacher's screen, with an address and a code if it is on another machine."
            )
        if isinstance(error, ConnectionRefusedError):
            return f"No lab is open at {address}. Check that against the teacher's screen."
        cause = reason(error) if isinstance(error, OSError) else "that is not a host's name"
        return f"Cannot reach {address}: {cause}."

    # Connecting

    async def _join(self, hello: Hello) -> None:
        streams = await self._connect(hello)
        self._following = asyncio.create_task(self._follow(streams))

    async def _connect(self, hello: Hello) -> _Streams:
        """Open a connection, say hello, and take the first update."""
        async with asyncio.timeout(_CONNECTING_TIME):
            reader, writer = await self._open_streams()
        try:
            self._check_host(writer)
            writer.write(encode(hello))
            first = await _read_update(reader)
            if first.seat is None or first.tree is None or None in (first.slide, first.step):
                raise MalformedError
        except BaseException:
            writer.close()
            raise
        self._hello = self._hello._replace(lab_id=first.seat.lab_id, student=first.seat.student)
        self.update = self.update.with_changes(first)
        self.is_connected = True
        return reader, writer

    async def _open_streams(self) -> _Streams:
        limit = messages.LONGEST_LINE_TO_STUDENT
        if isinstance(self.address, NetworkAddress):
            return await asyncio.open_connection(*self.address, limit=limit)
        return await asyncio.open_unix_connection(local_address(self.address), limit=limit)

    def _check_host(self, writer: asyncio.StreamWriter) -> None:
        """Note a local host's account. Raise OSError if another has since taken the lab's name."""
        if isinstance(self.address, str):
            account = local_peer(writer.get_extra_info("socket")).account
            if self._hello.lab_id and account != self.host_account:
                raise ConnectionRefusedError
            self.host_account = account

    async def _follow(self, streams: _Streams | None) -> None:
        """Take updates until the lab has ended, and connect again after each failure."""
        while not self.has_ended:
            try:
                await self._converse(streams or await self._connect(self._hello))
            except RefusedError as error:
                if not error.refusal.is_temporary:
                    self.dismissal = str(error) or "The teacher's tutor has refused you."
            except CONNECTION_ERRORS:
                pass
            streams = None
            if self.is_connected or self.has_ended:
                self.is_connected = False
                self.on_news()
            await asyncio.sleep(random.uniform(*_RETRY_DELAYS))

    # On one connection

    async def _converse(self, streams: _Streams) -> None:
        reader, writer = streams
        sender = asyncio.create_task(self._send_news(writer))
        try:
            self.on_news()
            while not self.update.is_over:
                changes = await _read_update(reader)
                if changes != Update():
                    self.update = self.update.with_changes(changes)
                    self.on_news()
                await asyncio.sleep(_SHORTEST_PAUSE)
        finally:
            sender.cancel()
            writer.close()

    async def _send_news(self, writer: asyncio.StreamWriter) -> None:
        """Send a name and unsaved answers as they come, and a ping at a steady interval."""
        loop = asyncio.get_running_loop()
        next_ping = loop.time() + messages.PING_INTERVAL
        with suppress(OSError):
            while True:
                self._has_news_for_host.clear()
                if loop.time() >= next_ping:
                    next_ping = loop.time() + messages.PING_INTERVAL
                    writer.write(encode(Ping()))
                if self._name is not None:
                    writer.write(encode(Naming(self._name)))
                    self._name = None
                if answers := self.unsaved_answers:
                    writer.write(encode(answers))
                await writer.drain()
                await asyncio.sleep(_SENDING_INTERVAL)
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(next_ping):
                        await self._has_news_for_host.wait()


async def _read_update(reader: asyncio.StreamReader) -> Update:
    """Return the host's next update. Raise RefusedError if it sends a refusal instead."""
    message = decode(await read_line(reader), _FROM_THE_HOST)
    if isinstance(message, Refusal):
        raise RefusedError(message)
    return message


def _key_for(code: str) -> str:
    """Return this student's secret for the lab that has this code. It is kept for joining again."""
    path = KEYS.path_for(code)
    with suppress(TutorError):
        return str(KEYS.read(path)["key"])
    key = secrets.token_hex(16)
    with suppress(TutorError):  # it will still serve until this process ends
        KEYS.write(path, {"key": key})
    return key
