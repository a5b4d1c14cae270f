"""Handlers for a student in a live lab. They change the lab, and the front end follows it."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from tutor.session.actions.action import Frontend

if TYPE_CHECKING:
    from tutor.session.joined_lab import JoinedLab


def joined_lab(frontend: Frontend) -> JoinedLab:
    """Return the lab of a front end that has joined one."""
    return cast("JoinedLab", frontend.session.lab)


def back(frontend: Frontend, _: str) -> None:
    joined_lab(frontend).lecture.step(-1)


def forward(frontend: Frontend, _: str) -> None:
    joined_lab(frontend).lecture.step(1)


def why_no_rejoining(frontend: Frontend) -> str:
    return "" if joined_lab(frontend).lecture.is_away else "You are at the teacher's step."


def rejoin(frontend: Frontend, _: str) -> None:
    joined_lab(frontend).lecture.rejoin()


def why_no_work(frontend: Frontend) -> str:
    lab = joined_lab(frontend)
    if lab.is_awaiting_marks:
        return "Your exam is handed in, and its marks are not out yet."
    return "" if lab.has_work else "The teacher has set nothing to answer."


def open_work(frontend: Frontend, _: str) -> None:
    joined_lab(frontend).is_at_work = True


def leave_work(frontend: Frontend, _: str) -> None:
    joined_lab(frontend).is_at_work = False


def why_no_name(frontend: Frontend) -> str:
    seat = joined_lab(frontend).seat
    return "" if seat.needs_name else f"The teacher knows you as {seat.label}."


def give_name(frontend: Frontend, text: str) -> None:
    joined_lab(frontend).give_name(text)


def show_privacy(frontend: Frontend, _: str) -> None:
    lab = joined_lab(frontend)
    frontend.show_text("What the teacher sees", [f"You are {lab.seat.label}.", "", lab.greeting])
