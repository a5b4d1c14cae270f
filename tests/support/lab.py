"""Live labs for tests: a host and students in this process, and a client that is only a socket."""

import json
import os
import socket
from contextlib import ExitStack

import pytest

from tests.support.terminal import PATIENCE, wait_until
from tutor.classroom.live import messages
from tutor.classroom.live.addresses import local_address, read_network_address
from tutor.classroom.live.client import LabClient
from tutor.classroom.live.messages import ActivityKind
from tutor.cli.sharing import share_lecture
from tutor.session.joined_lab import JoinedLab
from tutor.session.lecture import read_lecture
from tutor.session.lecture_bookmark import LectureBookmark
from tutor.session.session import Session


def unused_name():
    """Return a name that no other lab on this machine has."""
    return f"test-{os.urandom(5).hex()}"


def unused_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


class RawClient:
    """Speaks the protocol by hand, so that it can also break it."""

    def __init__(self, address):
        if ":" in address:
            self.socket = socket.create_connection(read_network_address(address))
        else:
            self.socket = socket.socket(socket.AF_UNIX)
            self.socket.connect(local_address(address))
        self.socket.settimeout(PATIENCE)
        self._file = self.socket.makefile("rb")
        self.state = {}
        self.received = b""

    def close(self):
        self._file.close()
        self.socket.close()

    def send(self, type, **fields):
        self.socket.sendall(json.dumps({"type": type, **fields}).encode() + b"\n")

    def hello(self, **fields):
        self.send("Hello", **{"version": messages.VERSION, **fields})
        return self.read()

    def read(self):
        """Return the next message, or None if the host has closed the connection."""
        try:
            line = self._file.readline()
        except ConnectionResetError:
            return None
        if not line.endswith(b"\n"):
            return None
        self.received += line
        message = json.loads(line)
        self.state.update(message)
        return message

    def until(self, condition):
        while not condition(self.state):
            assert self.read() is not None, "the host closed the connection"
        return self.state

    def until_closed(self):
        while self.read() is not None:
            pass

    def answer(self, activity, revision, **fields):
        """Send answers, and return the standing once the host has saved or refused them."""
        self.until(lambda state: state.get("standing", {}).get("activity") == activity)
        self.send("Answers", activity=activity, revision=revision, **fields)
        self.send("Ping")
        while self.read() != {"type": "Update"}:
            pass
        return self.state["standing"]


class Classroom:
    """One lab's teacher and students, all closed at the end of a test."""

    def __init__(self, cleanup):
        self.name = unused_name()
        self.address = None
        self._cleanup = cleanup

    def host(self, *sources, listen=False, **options):
        """Start to share a lecture, or resume it, and return the teacher's lab."""
        sources = sources or ["deep-cut"]
        if listen and not self.address:
            self.address = unused_address()
        lecture = read_lecture(sources, options)
        bookmark = LectureBookmark(lecture, sources)
        self.teacher = share_lecture(lecture, bookmark, self.name, self.address)
        self._cleanup.callback(self.teacher.close)
        return self.teacher

    def client(self, address=None, code=""):
        client = LabClient(address or self.name, code)
        self._cleanup.callback(client.leave, 0)
        return client

    def join(self, name, session=None, takes_seat=False):
        client = self.client()
        client.join(name, takes_seat)
        session = session or Session()
        session.lab = JoinedLab(client, session)
        return session.lab

    def raw(self, address=None):
        client = RawClient(address or self.name)
        self._cleanup.callback(client.close)
        return client

    def raw_student(self, name):
        client = self.raw()
        assert client.hello(name=name)["type"] == "Update"
        return client

    def go_to(self, step):
        self.teacher.lecture.workspace.cursor.go(step)
        self.teacher.catch_up()

    def ask(self):
        self.teacher.begin(self.teacher.prepare_poll())

    def set_work(self, kind, level="cuts", trees="this"):
        work = self.teacher.prepare_work(ActivityKind(kind), level, is_on_show=trees == "this")
        self.teacher.begin(work, has_tree_each=trees == "each")

    def end(self):
        self.teacher.is_over = True
        self.teacher.close()


@pytest.fixture
def classroom():
    with ExitStack() as cleanup:
        yield Classroom(cleanup)


def follow(student, condition):
    """Keep a student's lab up to date until a condition holds."""

    def holds():
        student.catch_up()
        return condition()

    return wait_until(holds)


def work_of(student, activity):
    """Return a student's work on the activity with this number, once it has come."""
    follow(student, lambda: student.work and student.work.activity.number == activity)
    return student.work


def until_saved(student):
    follow(student, lambda: student.is_work_saved)
