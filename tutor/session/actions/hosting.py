"""Handlers for the teacher of a live lab. They change the lab, and the front end follows it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, cast

from tutor.session.actions import lecturing
from tutor.session.actions.action import Frontend

if TYPE_CHECKING:
    from tutor.session.hosted_lab import HostedLab

    class ClosingFrontend(Frontend, Protocol):
        """A front end that a handler can close."""

        def leave(self) -> None:
            """End the tutor."""


def hosted_lab(frontend: Frontend) -> HostedLab:
    """Return the lab of a front end that is hosting one."""
    return cast("HostedLab", frontend.session.lab)


def is_open(frontend: Frontend) -> bool:
    """Return whether the class is answering something."""
    activity = hosted_lab(frontend).activity
    return activity is not None and activity.is_open


def is_revealed(frontend: Frontend) -> bool:
    """Return whether the results of an activity are on show."""
    return hosted_lab(frontend).activity is not None and not is_open(frontend)


async def ask_class(frontend: Frontend, _: str) -> None:
    """Ask the class about the next decision that the search makes."""
    lab = hosted_lab(frontend)
    lab.begin(await frontend.run_with_progress("Setting the question", lab.prepare_poll))


async def set_work(frontend: Frontend, text: str, kind_name: str) -> None:
    """Set a round or an exam. The text may give a level, and `each` or `this` for the trees."""
    # Imported here because every start reads the table of actions, and few host a lab.
    from tutor.classroom.live.messages import ActivityKind
    from tutor.learning.practice.levels import level_for

    lab = hosted_lab(frontend)
    words = text.lower().split()
    has_tree_each = "each" in words
    is_on_show = "this" in words and not has_tree_each
    typed_level = " ".join(word for word in words if word not in ("each", "this"))
    level = level_for(typed_level or lab.usual_level(), lab.lecture.workspace.settings)
    work = await frontend.run_with_progress(
        "Setting the questions",
        lambda: lab.prepare_work(ActivityKind(kind_name), level, is_on_show),
    )
    lab.begin(work, has_tree_each)


async def _may_stop_the_work(frontend: Frontend) -> bool:
    """Return whether to stop taking answers. If some have work unfinished, ask the teacher."""
    activity = hosted_lab(frontend).activity
    if activity is None or not activity.is_cut_short_if_stopped:
        return True
    return await frontend.confirm(f"{activity.headline}. Stop taking answers?")


async def reveal(frontend: Frontend, _: str) -> None:
    if await _may_stop_the_work(frontend):
        hosted_lab(frontend).reveal()


async def withdraw(frontend: Frontend, _: str) -> None:
    if await _may_stop_the_work(frontend):
        hosted_lab(frontend).return_to_lecture()


def go_on(frontend: Frontend, _: str) -> None:
    hosted_lab(frontend).return_to_lecture()


async def end_lab(frontend: ClosingFrontend, _: str) -> None:
    """End the lab for everyone and quit, after asking if anyone has joined."""
    lab = hosted_lab(frontend)
    if not lab.lab.students or await frontend.confirm("End the lab, and save its table?"):
        lab.is_over = True
        lecturing.finish(frontend)
        frontend.leave()
