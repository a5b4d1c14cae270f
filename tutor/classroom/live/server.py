"""The host's end of a lab: it keeps every student's copy up to date, and takes their answers.

It runs beside the teacher's screen, in three threads. One does all the sending and receiving. One,
the clerk, makes every change to the lab in turn. The third generates students' own trees.
"""

import asyncio
import socket
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial
from typing import TypeVar

from tutor.classroom.live import messages, report
from tutor.classroom.live.addresses import local_peer
from tutor.classroom.live.admission import (
    MOST_FROM_ONE_ORIGIN,
    MOST_STUDENTS,
    Admission,
    Origin,
    RefusedError,
)
from tutor.classroom.live.background import CONNECTION_ERRORS, BackgroundLoop, read_line
from tutor.classroom.live.journal import JournalEvent, Started
from tutor.classroom.live.json_lines import MalformedError, decode, encode, parse
from tutor.classroom.live.lab import ActivityLog, Lab
from tutor.classroom.live.marker import Marker
from tutor.classroom.live.messages import (
    ActivityKind,
    ActivityPhase,
    Answers,
    Hello,
    LabActivity,
    Naming,
    Ping,
    Refusal,
    Seat,
    Standing,
    Update,
)
from tutor.classroom.live.work import generated_document
from tutor.formats.reading import read_received_text
from tutor.formats.writing import write_text
from tutor.system.errors import TutorError
from tutor.system.jobs import wait_for_keyboard
from tutor.system.text import printable, shorten

T = TypeVar("T")

_SPARE_CONNECTIONS = 50  # beyond one for each student: those that are joining, or going
_SENDING_DELAY = 0.02  # seconds: the teacher's screen is drawn first, and a burst is sent as one
_NEWS_INTERVAL = 0.2  # seconds between redrawings of the teacher's screen for students' sake
_SHORTEST_PAUSE = 0.05  # seconds after each of a student's messages
_LONGEST_PAUSE = messages.LONGEST_SILENCE / 2  # or the student would take the host to be gone
_PAUSE_PER_SECOND_OF_WORK = 9  # so that no student takes more than a tenth of the clerk's time
_LAST_WORDS_TIME = 0.5  # seconds for which a closing connection may go on sending
_FROM_A_STUDENT: tuple[type[Answers | Naming | Ping], ...] = (Answers, Naming, Ping)

_encode_update = lru_cache(maxsize=4)(encode)  # most are the same for the whole class


class _Connection:
    """One student's connection, and what has been sent down it."""

    def __init__(self, student: int, writer: asyncio.StreamWriter) -> None:
        self.student = student
        self.writer = writer
        self.sent = Update()
        self.has_news = asyncio.Event()
        self.problem = ""  # why its last answers were not taken
        self.name_problem = ""


class LabServer:
    """Serves a lab on sockets that are already listening."""

    def __init__(self, lab: Lab, host_account: str, listeners: Sequence[socket.socket]) -> None:
        self.lab = lab
        self.on_news: Callable[[], None] = lambda: None  # called in the server's own thread
        self.connected: frozenset[int] = frozenset()  # the numbers of the students who are here
        self._host_account = host_account
        self._listeners = listeners
        self._lecture = Update()  # the parts that are the same for everyone
        self._admission = Admission(lab)
        self._marker = Marker(lab)
        self._clerk = ThreadPoolExecutor(max_workers=1)
        self._tree_maker = ThreadPoolExecutor(max_workers=1)
        self._own_trees: dict[tuple[int, int], asyncio.Future[str]] = {}  # by activity and student
        self._connections: dict[int, _Connection] = {}  # by student
        self._next_turns: dict[int, float] = {}  # by student: when they may next be attended to
        self._open_sockets: Counter[Origin] = Counter()
        self._admitting = asyncio.Lock()
        self._pending_calls: set[Callable[[], None]] = set()
        self._servers: list[asyncio.Server] = []
        self._background = BackgroundLoop()

    # For the teacher's thread

    def start(self) -> None:
        """Begin to take connections."""
        self._background.run(self._start())

    def show(self, lecture: Update) -> None:
        """Have the lecture's tree, slide and step sent to everyone, if they have changed."""
        if lecture != self._lecture:
            self._lecture = lecture
            self._background.call(self._update_everyone_soon)

    def record(self, event: JournalEvent) -> None:
        """Record one of the teacher's events, after every answer that has already come."""
        self._clerk.submit(self.lab.record, event).result()
        self._background.call(self._update_everyone_soon)

    def stop(self, is_over: bool) -> None:
        """Close every connection. Unless the lab `is_over`, students' copies will try again."""
        if is_over:
            self._lecture = self._lecture._replace(is_over=True)
        self._background.run(self._send_last_changes())
        self._background.stop()
        self._tree_maker.shutdown(wait=False, cancel_futures=True)
        self._clerk.shutdown()

    # Starting and stopping

    async def _start(self) -> None:
        for listener in self._listeners:
            self._servers.append(
                await asyncio.start_server(
                    self._serve,
                    sock=listener,
                    limit=messages.LONGEST_LINE_TO_HOST,
                    backlog=MOST_STUDENTS,
                )
            )

    async def _send_last_changes(self) -> None:
        for server in self._servers:
            server.close()
        for connection in self._connections.values():
            self._send_changes(connection)

    # One connection

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Serve one connection until it ends, breaks a limit or sends something malformed."""
        origin = _origin_of(writer)
        self._open_sockets[origin] += 1
        try:
            with suppress(*CONNECTION_ERRORS, asyncio.CancelledError):
                try:
                    self._check_room_for(origin)
                    hello = _read_hello(await read_line(reader))
                    await self._attend(await self._seat(hello, origin, writer), reader)
                except RefusedError as error:
                    writer.write(encode(error.refusal))
            await _close(writer)
        finally:
            self._open_sockets -= Counter([origin])

    def _check_room_for(self, origin: Origin) -> None:
        is_full = self._open_sockets.total() > MOST_STUDENTS + _SPARE_CONNECTIONS
        if is_full or self._open_sockets[origin] > MOST_FROM_ONE_ORIGIN + _SPARE_CONNECTIONS:
            raise RefusedError(Refusal("The lab has too many connections.", is_temporary=True))

    async def _seat(
        self, hello: Hello, origin: Origin, writer: asyncio.StreamWriter
    ) -> _Connection:
        """Admit a student, and end any older connection of theirs. Raise RefusedError if not."""
        async with self._admitting:  # or two who share an account could both seem to be the first
            shared_accounts = self.lab.shared_accounts
            student = await self._ask_clerk(self._admission.admit, hello, origin, self.connected)
            if older := self._connections.get(student.number):
                older.writer.write(encode(Refusal("You have joined this lab from somewhere else.")))
                older.writer.close()
            connection = _Connection(student.number, writer)
            self._connections[student.number] = connection
            self._note_who_is_here()
        if self.lab.shared_accounts != shared_accounts:  # the first to join now needs a name
            self._update_everyone_soon()
        return connection

    async def _attend(self, connection: _Connection, reader: asyncio.StreamReader) -> None:
        """Send a student updates and take their messages, for as long as they are connected."""
        student = connection.student
        sender = None
        try:
            await self._wait_for_turn(student)
            self._rest(student, _SHORTEST_PAUSE)
            sender = asyncio.create_task(self._keep_up_to_date(connection))
            while not connection.writer.is_closing():
                message = decode(await read_line(reader), _FROM_A_STUDENT)
                await self._wait_for_turn(student)
                seconds_of_work = await self._take(connection, message)
                connection.has_news.set()
                self._rest(student, _PAUSE_PER_SECOND_OF_WORK * seconds_of_work)
        finally:
            if sender:
                sender.cancel()
            if self._connections.get(student) is connection:
                del self._connections[student]
                self._note_who_is_here()

    def _rest(self, student: int, seconds: float) -> None:
        """Have a student's next message wait. Connecting again does not shorten the wait."""
        pause = max(_SHORTEST_PAUSE, min(seconds, _LONGEST_PAUSE))
        self._next_turns[student] = time.monotonic() + pause

    async def _wait_for_turn(self, student: int) -> None:
        await asyncio.sleep(self._next_turns.get(student, 0) - time.monotonic())

    def _note_who_is_here(self) -> None:
        self.connected = frozenset(self._connections)
        self._soon(_NEWS_INTERVAL, self._tell_teacher)

    # Receiving

    async def _take(self, connection: _Connection, message: Answers | Naming | Ping) -> float:
        """Act on a student's message, and return the seconds of the clerk's time that it took."""
        student = connection.student
        activity = connection.sent.activity
        seconds = 0.0
        if isinstance(message, Ping):
            if not connection.writer.transport.get_write_buffer_size():  # or else it is stalled
                connection.writer.write(encode(Update()))
            return seconds
        if isinstance(message, Naming):
            task = partial(self._admission.give_name, student, message.name)
            connection.name_problem, seconds = await self._ask_clerk(_timed_attempt, task)
        elif activity is not None:
            connection.problem, seconds = await self._ask_clerk(
                self._mark, student, activity, message
            )
        self._soon(_NEWS_INTERVAL, self._tell_teacher)
        return seconds

    def _mark(self, student: int, activity: LabActivity, answers: Answers) -> tuple[str, float]:
        """Take answers, in the clerk's thread. Return any problem, and the time that they cost."""
        self._marker.prepare(activity)  # this is done once for the class, and is nobody's cost
        return _timed_attempt(partial(self._marker.take, student, activity, answers))

    async def _ask_clerk(self, function: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self._clerk.submit(function, *arguments))

    def _tell_teacher(self) -> None:
        self.on_news()

    # Sending

    def _soon(self, delay: float, function: Callable[[], None]) -> None:
        """Call a function after a delay, unless a call of it is already on its way."""

        def call() -> None:
            self._pending_calls.remove(function)
            function()

        if function not in self._pending_calls:
            self._pending_calls.add(function)
            self._background.loop.call_later(delay, call)

    def _update_everyone_soon(self) -> None:
        self._soon(_SENDING_DELAY, self._update_everyone)

    def _update_everyone(self) -> None:
        for connection in self._connections.values():
            connection.has_news.set()

    async def _keep_up_to_date(self, connection: _Connection) -> None:
        """Send each change. Nothing piles up for a stalled student, who later gets the latest."""
        with suppress(OSError):
            while True:
                wait_for_keyboard()
                self._send_changes(connection)
                await connection.writer.drain()
                await connection.has_news.wait()
                connection.has_news.clear()

    def _send_changes(self, connection: _Connection) -> None:
        if connection.writer.is_closing():
            return
        changes = self._update_for(connection).changes_since(connection.sent)
        if changes != Update():
            connection.writer.write(_encode_update(changes))
            connection.sent = connection.sent.with_changes(changes)

    def _update_for(self, connection: _Connection) -> Update:
        """Return all that a student should know now. It has nothing of any other student's."""
        update = self._lecture._replace(seat=self._seat_of(connection))
        log = self.lab.latest
        if log is None:
            return update
        phase = log.phase  # read first: once it has changed, no more answers can come
        answered = log.answered.get(connection.student)
        if answered and connection.sent.seat is None:
            update = update._replace(answers=answered.answers)
        has_result = log.kind is ActivityKind.POLL and phase is ActivityPhase.REVEALED
        standing = Standing(
            activity=log.number,
            phase=phase,
            saved_revision=answered.answers.revision if answered else 0,
            problem=connection.problem if phase is ActivityPhase.OPEN else "",
            class_result=report.poll_result(log) if has_result else "",
        )
        activity = self._activity_for(connection, log)
        return update._replace(activity=activity, standing=standing) if activity else update

    def _seat_of(self, connection: _Connection) -> Seat:
        lab = self.lab
        student = lab.students[connection.student]
        return Seat(
            lab_id=lab.opened.lab_id,
            lab_name=lab.name,
            host=self._host_account,
            student=student.number,
            label=student.label,
            needs_name=not student.name and student.owner in lab.shared_accounts,
            name_problem=connection.name_problem,
        )

    def _activity_for(self, connection: _Connection, log: ActivityLog) -> LabActivity | None:
        """Return an activity with this student's tree; or None, while that is being generated."""
        activity = log.started.activity
        if not log.started.seed:
            return activity
        key = log.number, connection.student
        if key not in self._own_trees:
            making = self._tree_maker.submit(_own_tree, log.started, connection.student)
            self._own_trees[key] = asyncio.wrap_future(making)
            self._own_trees[key].add_done_callback(lambda _: self._update_everyone_soon())
        tree = self._own_trees[key]
        is_ready = tree.done() and not tree.cancelled()
        return activity._replace(tree=tree.result()) if is_ready else None


def _origin_of(writer: asyncio.StreamWriter) -> Origin:
    """Return where a connection comes from. An account is given by the kernel, not by the peer."""
    connection = writer.get_extra_info("socket")
    if connection.family in (socket.AF_INET, socket.AF_INET6):
        address = writer.get_extra_info("peername")  # None if it has gone already
        return Origin(address[0] if address else "")
    peer = local_peer(connection)
    return Origin(str(peer.user_id), peer.account)


def _read_hello(line: bytes) -> Hello:
    """Return a connection's first message. Raise RefusedError if another version sent it."""
    version = parse(line).get("version")
    if not isinstance(version, str):
        raise MalformedError
    if version != messages.VERSION:
        message = (
            f"The teacher has minimax-tutor {messages.VERSION}, and you have "
            f"{printable(shorten(version, 40))}. A lab needs the same version at both ends."
        )
        raise RefusedError(Refusal(message))
    return decode(line, [Hello])


async def _close(writer: asyncio.StreamWriter) -> None:
    """Close a connection, after a moment in which to send what is left."""
    writer.close()
    try:
        await asyncio.wait_for(writer.wait_closed(), _LAST_WORDS_TIME)
    except (OSError, asyncio.CancelledError):
        writer.transport.abort()


def _timed_attempt(task: Callable[[], None]) -> tuple[str, float]:
    """Run a task. Return the message of any TutorError, and the processor time that it took."""
    wait_for_keyboard()
    start = time.thread_time()
    problem = ""
    try:
        task()
    except TutorError as error:
        problem = str(error)
    return problem, time.thread_time() - start


def _own_tree(started: Started, student: int) -> str:
    """Return the text of one student's tree, which is the same each time that it is made."""
    activity = started.activity
    course = read_received_text(activity.tree).settings
    try:
        return write_text(generated_document(activity.level, course, f"{started.seed}-{student}"))
    except TutorError:  # this seed finds no tree that is worth doing
        return activity.tree
