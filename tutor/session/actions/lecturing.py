"""Handlers for a lecture: moving through it, and leaving it to ask "what if?"."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Protocol

from tutor.core.tree import NO_NODE
from tutor.explain.phrases import node_name, node_subject
from tutor.session import changes
from tutor.session.actions.action import Frontend, TreeFrontend, as_sentence
from tutor.session.actions.stepping import look_up_node
from tutor.session.typed_values import reads_own_number
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.session.lecture import Lecture

    class LectureFrontend(TreeFrontend, Protocol):
        """The screen or the dialogue of a lecture."""

        lecture: Lecture


# The name may have spaces in it, and so may a tuple.
_NAME_AND_VALUE = re.compile(r"(.+?)\s*=\s*(.+)|(.+?)\s+(\(.*\)|\S+)")


def opening_notes(frontend: LectureFrontend) -> list[str]:
    """Return what the lecturer is told as the lecture opens. Later calls return nothing."""
    was_resumed = frontend.lecture.was_resumed
    notes = frontend.lecture.take_notes()
    if was_resumed:
        advice = as_sentence(f"{frontend.how_to('restart')} to start from the beginning")
        notes.append(f"Resumed where the lecture was cut off. {advice}")
    return notes


def after_action(frontend: LectureFrontend) -> None:
    """Have the lecture follow its workspace, and its place be saved."""
    frontend.lecture.follow_workspace()
    if bookmark := frontend.session.lecture_bookmark:
        bookmark.schedule_save()


def finish(frontend: Frontend) -> None:
    """Forget the lecture's place, so that it next starts from its beginning."""
    if bookmark := frontend.session.lecture_bookmark:
        bookmark.forget()


def _how_to_return(frontend: LectureFrontend) -> str:
    return as_sentence(f"{frontend.how_to('return')} to return to the lecture")


# Moving


def forward(frontend: LectureFrontend, _: str) -> None:
    """Go on. At the end of a changed search, raise TutorError with the way back."""
    try:
        frontend.lecture.forward()
    except TutorError as error:
        if not frontend.lecture.is_on_detour:
            raise
        raise TutorError(f"{error} {_how_to_return(frontend)}") from None


def back(frontend: LectureFrontend, _: str) -> None:
    frontend.lecture.back()


def next_slide(frontend: LectureFrontend, _: str) -> None:
    frontend.lecture.turn_to(frontend.lecture.number + 1)


def previous_slide(frontend: LectureFrontend, _: str) -> None:
    frontend.lecture.turn_to(max(frontend.lecture.number - 1, 0))


def restart(frontend: LectureFrontend, _: str) -> None:
    frontend.lecture.turn_to(0)


def toggle_predicting(frontend: LectureFrontend, _: str) -> None:
    frontend.say(frontend.lecture.toggle_predicting())


# What if?


async def change_leaf(frontend: LectureFrontend, text: str) -> None:
    """Give a leaf a value, typed as `H=1` or `H 1`. A value alone is for the selected leaf."""
    workspace = frontend.workspace
    node = workspace.cursor.selected
    value = text.strip()
    match = None if value.startswith("(") else _NAME_AND_VALUE.fullmatch(value)
    if match:
        name, value = filter(None, match.groups())
        node = await look_up_node(frontend, name)
    elif node == NO_NODE:
        example = workspace.tree.name(next(workspace.tree.leaves()))
        raise TutorError(f"Give the leaf's name and its new value, as in {example}=1.")
    document = workspace.document
    if node >= len(document.tree) or not reads_own_number(document, node):
        subject = node_subject(workspace.cursor.frame.tree, node)
        raise TutorError(f"{subject} is not a leaf, so it has no value of its own to change.")
    change = await frontend.run_with_progress(
        "Changing the tree", lambda: changes.with_values(document, node, value)
    )
    if change.document is document:
        raise TutorError(f"{node_subject(document.tree, node)} has that value already.")
    workspace.apply(change)
    message = change.message or f"Changed {node_name(document.tree, node)}."
    frontend.say(f"{message} {_how_to_return(frontend)}")


def toggle_code(frontend: LectureFrontend, _: str) -> None:
    frontend.lecture.shows_code = not frontend.lecture.shows_code


def why_no_return(frontend: LectureFrontend) -> str:
    """Return a message if the prepared lecture is on show, or "" if it is not."""
    if frontend.lecture.is_on_detour or frontend.lecture.shows_code:
        return ""
    return "This is the lecture as you prepared it."


def return_to_lecture(frontend: LectureFrontend, _: str) -> None:
    frontend.lecture.return_to_prepared()
