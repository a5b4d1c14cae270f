"""Deciding whether someone may join a lab, and which student they are."""

import hashlib
import hmac
import time
import unicodedata
from collections import defaultdict, deque
from collections.abc import Container
from typing import NamedTuple

from tutor.classroom.live.journal import Student
from tutor.classroom.live.lab import Lab
from tutor.classroom.live.messages import Hello, Refusal
from tutor.system.errors import TutorError

MOST_STUDENTS = 400
MOST_FROM_ONE_ORIGIN = 200  # students who share an account, or an address on the network
LONGEST_NAME = 30

_WRONG_CODES_FROM_ONE_ADDRESS = 5  # in a minute
_WRONG_CODES_IN_ALL = 200  # likewise
_MINUTE = 60
_SHORTEST_KEY = 16


class RefusedError(TutorError):
    """The host has refused a student. `refusal` says why, and what they can do about it."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal


class Origin(NamedTuple):
    """The source of a connection: an account on this machine, or an address on the network."""

    address: str  # the user's number, or else the IP address
    account: str = ""


def _refuse(message: str, asks_for_name: bool = False) -> RefusedError:
    return RefusedError(Refusal(message, asks_for_name))


class Admission:
    """Gives each connection its seat in a lab. Only the thread that records events may use it."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._wrong_codes: deque[tuple[float, str]] = deque()  # in the last minute: when, and whose
        self._seats_made: defaultdict[Origin, int] = defaultdict(int)

    def admit(self, hello: Hello, origin: Origin, connected: Container[int]) -> Student:
        """Return the student who has said hello, recording them if they are new.

        `connected` has the numbers of those who are here now. Raise RefusedError if they cannot
        join as they have asked to.
        """
        if hello.lab_id and hello.lab_id != self._lab.opened.lab_id:
            raise _refuse("That lab has ended, and another has begun. Join again to follow it.")
        if origin.account:
            owner = f"user {origin.address}"
        else:
            owner = f"key {hashlib.sha256(hello.key.encode(errors='replace')).hexdigest()}"
        own_seats = [seat for seat in self._lab.students.values() if seat.owner == owner]
        if not origin.account:
            self._check_code(hello, origin.address, is_known=bool(own_seats))
        for earlier_seat in own_seats:
            if earlier_seat.number == hello.student:
                return earlier_seat

        name = read_name(hello.name)
        seat = next((seat for seat in own_seats if _is_same_name(seat.name, name)), None)
        if not name:
            _check_no_name_is_needed(origin, own_seats, is_claimed=bool(seat and hello.takes_seat))
        if seat is None:
            return self._add_student(owner, origin, name)
        if seat.number in connected and not hello.takes_seat:
            raise _refuse(_seat_in_use_message(seat), asks_for_name=True)
        return seat

    def _check_code(self, hello: Hello, address: str, is_known: bool) -> None:
        """Raise RefusedError unless the code is right. After many wrong ones, it is not looked at.

        A student who has joined before is not locked out by a neighbour's wrong tries.
        """
        now = time.monotonic()
        while self._wrong_codes and self._wrong_codes[0][0] < now - _MINUTE:
            self._wrong_codes.popleft()
        from_here = sum(whose == address for _, whose in self._wrong_codes)
        is_locked = (
            from_here >= _WRONG_CODES_FROM_ONE_ADDRESS
            or len(self._wrong_codes) >= _WRONG_CODES_IN_ALL
        )
        if is_locked and not is_known:
            raise _refuse("There have been too many wrong codes. Wait a minute, and try again.")
        given = read_code(hello.code).encode(errors="replace")
        is_right = hmac.compare_digest(given, self._lab.opened.code.encode())
        if not is_right or len(hello.key) < _SHORTEST_KEY:
            if not is_locked:
                self._wrong_codes.append((now, address))
            raise _refuse(
                "That code is wrong. The right one is at the top of the teacher's screen."
            )

    def _add_student(self, owner: str, origin: Origin, name: str) -> Student:
        students = self._lab.students
        if len(students) >= MOST_STUDENTS:
            raise _refuse(f"The lab is full: it has {MOST_STUDENTS} students.")
        if self._seats_made[origin] >= MOST_FROM_ONE_ORIGIN:
            raise _refuse(
                f"{MOST_FROM_ONE_ORIGIN} students have joined from here, which is the limit."
            )
        student = Student(max(students, default=0) + 1, owner, origin.account, name, time.time())
        self._record(student)
        self._seats_made[origin] += 1
        return student

    def give_name(self, number: int, text: str) -> None:
        """Name a student who has no name yet. Raise RefusedError if the name cannot be used."""
        student = self._lab.students[number]
        name = read_name(text)
        if name and not student.name:
            self._record(student._replace(name=name))

    def _record(self, student: Student) -> None:
        """Record a new or a renamed student. Raise RefusedError if another would look the same."""
        for other in self._lab.students.values():
            if other.number != student.number and _is_same_name(other.label, student.label):
                message = f"Someone else has joined as {student.name}. Type another name."
                if not student.account:
                    message += " If that was you, join from the computer that you used then."
                raise _refuse(message, asks_for_name=True)
        try:
            self._lab.record(student)
        except TutorError:  # its message has the teacher's path
            message = "The teacher's tutor cannot write to its disk, so nobody new can join."
            raise RefusedError(Refusal(message, is_temporary=True)) from None


def _check_no_name_is_needed(origin: Origin, own_seats: list[Student], is_claimed: bool) -> None:
    """Raise RefusedError if a student who has given no name cannot be known without one."""
    if not origin.account:
        raise _refuse("Type your name, as the teacher should see it.", asks_for_name=True)
    if any(seat.name for seat in own_seats) and not is_claimed:
        message = f"Several students share the account {origin.account}. Type your name."
        if not all(seat.name for seat in own_seats):
            message += " If you joined before without one, type me."
        raise _refuse(message, asks_for_name=True)


def _seat_in_use_message(seat: Student) -> str:
    if seat.name:
        return f"{seat.name} is in the lab now. Type another name; or if that is you, type me."
    return (
        f"Someone has joined from the account {seat.account} already. If you share it, type your "
        "name. If that was you, type me."
    )


def _is_same_name(first: str, second: str) -> bool:
    return first.casefold() == second.casefold()


def read_name(text: str) -> str:
    """Return a typed name with its spaces tidied. Raise RefusedError if it cannot be shown."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > LONGEST_NAME or not name.isprintable():
        message = f"A name has at most {LONGEST_NAME} ordinary characters. Type another."
        raise _refuse(message, asks_for_name=True)
    return name


def read_code(text: str) -> str:
    """Return a typed code in capitals, without any spaces or hyphens."""
    return "".join(text.upper().replace("-", " ").split())
