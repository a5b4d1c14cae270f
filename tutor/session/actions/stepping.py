"""Handlers that move through a search and look at it, without changing the tree."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from tutor.core.panels import SideTable, table_panels
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain.games import position_lines
from tutor.explain.transcript import table_lines
from tutor.render.terminal.board import position_in_focus
from tutor.render.terminal.glyphs import UNICODE
from tutor.render.terminal.outline import outline
from tutor.session.actions.action import TreeFrontend, as_sentence
from tutor.session.selection import find_node, next_node
from tutor.session.workspace import LAST_STEP
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.explain.comparison import Comparison

_SECONDS_TO_STOP = 2


# Moving through the steps


def next_step(frontend: TreeFrontend, _: str) -> None:
    """Go on one step, or say that this is the last."""
    cursor = frontend.workspace.cursor
    if cursor.selected == NO_NODE and cursor.frame.is_done:
        advice = as_sentence(f"{frontend.how_to('first')} for the first")
        frontend.say(f"That was the last step. {advice}")
    cursor.step(1)


def previous_step(frontend: TreeFrontend, _: str) -> None:
    """Go back one step, or say that this is the first."""
    cursor = frontend.workspace.cursor
    if cursor.selected == NO_NODE and cursor.index == 0:
        frontend.say("That was the first step.")
    cursor.step(-1)


def go_to_first_step(frontend: TreeFrontend, _: str) -> None:
    frontend.workspace.cursor.go(0)


def go_to_last_step(frontend: TreeFrontend, _: str) -> None:
    frontend.workspace.cursor.go(LAST_STEP)


def go_to_step(frontend: TreeFrontend, number: str) -> None:
    """Go to the step with the typed number, counting from 1."""
    frontend.workspace.cursor.go_to_number(number)


def go_to_cut(frontend: TreeFrontend, _: str, direction: int) -> None:
    """Go to the next cut (direction 1) or the previous one (-1). Raise TutorError if none."""
    cursor = frontend.workspace.cursor
    cursor.stay()
    index = cursor.nearest_cut(direction)
    if index is not None:
        cursor.go(index)
    elif direction < 0:
        raise TutorError("There is no cut before this step.")
    elif cursor.recording.is_running:
        raise TutorError("There is no cut after this step so far.")
    else:
        raise TutorError("There is no cut after this step.")


def step_over(frontend: TreeFrontend, _: str) -> None:
    """Go to the end of the current subtree, or of the current iteration."""
    frontend.workspace.cursor.step_over()


def skip_iterations(frontend: TreeFrontend, _: str, count: int) -> None:
    """Go to the end of the iteration that is `count` on from here, or back if it is negative."""
    cursor = frontend.workspace.cursor
    cursor.stay()
    cursor.go(cursor.frame.iteration_end(count) or 0)


def stop_recording(frontend: TreeFrontend, _: str) -> None:
    """Cancel the search that is being recorded. Its steps so far are kept."""
    recording = frontend.workspace.cursor.recording
    recording.cancel()
    recording.wait(_SECONDS_TO_STOP)


# Selecting a node


def move_selection(frontend: TreeFrontend, _: str, direction: int) -> None:
    """Select the next visible node (direction 1) or the previous one (-1), in reading order.

    If no node is selected, select the one that the search is at.
    """
    cursor = frontend.workspace.cursor
    open_nodes = frontend.open_nodes()
    frame = cursor.frame
    if cursor.selected == NO_NODE:
        cursor.selected = max(frame.current, ROOT)
    else:
        is_open = None if open_nodes is None else open_nodes.__contains__
        cursor.selected = next_node(frame.move_order, cursor.selected, direction, is_open)


async def look_up_node(frontend: TreeFrontend, name: str) -> int:
    """Return the open tree's node of this name. Raise TutorError if there is none."""
    frame = frontend.workspace.cursor.frame
    return await frontend.run_with_progress("Looking for the node", lambda: find_node(frame, name))


async def select_by_name(frontend: TreeFrontend, name: str) -> None:
    """Select the named node, so that its value is explained."""
    frontend.workspace.cursor.selected = await look_up_node(frontend, name)


# Showing things as text


async def show_outline(frontend: TreeFrontend, name: str) -> None:
    """Show the tree as indented text: all of it, or the subtree of the named node."""
    top = await look_up_node(frontend, name) if name else ROOT
    frontend.show_text("The tree in words", list(outline(frontend.workspace.cursor.frame, top)))


def show_board(frontend: TreeFrontend, _: str) -> None:
    """Show as text the game's position at the selected node, or else at the current step."""
    cursor = frontend.workspace.cursor
    workspace = frontend.workspace
    uses_evaluation = workspace.settings.accepts("depth") and "evaluation" not in workspace.hidden
    lines = position_lines(*position_in_focus(cursor.frame, cursor.selected), uses_evaluation)
    frontend.show_text("The board", lines)


def show_pseudo_code(frontend: TreeFrontend, _: str) -> None:
    """Show the algorithm's pseudo-code, with the current line marked."""
    listing = frontend.workspace.cursor.frame.presenter.listing()
    lines = [
        f"  {line}  (now)" if number == listing.current else f"  {line}"
        for number, line in enumerate(listing.lines)
    ]
    frontend.show_text("The pseudo-code", [listing.heading, *lines])


def show_tables(frontend: TreeFrontend, _: str) -> None:
    """Show in full each table that the algorithm keeps beside the tree."""
    lines: list[str] = []
    for panel in table_panels(frontend.workspace.cursor.frame.presenter.panels()):
        table = panel.contents(None)
        if lines:
            lines.append("")
        lines.append(", ".join(filter(None, [table.heading, table.note])))
        lines += _lines_in_full(table)
    frontend.show_text("The side tables", lines)


def _lines_in_full(table: SideTable) -> list[str]:
    """Return a table's lines. A table of sentences has no column names, and is set flush left."""
    from tutor.render.terminal.table_pane import has_text_column, wrapped_rows

    if not has_text_column(table):
        return table_lines(table)
    return [line for row in wrapped_rows(table, sys.maxsize, UNICODE) for line in row]


# Slow results that each front end shows in its own way. Their modules are imported on first use,
# because this one is loaded before the first frame.


async def worked_lines(frontend: TreeFrontend) -> list[str]:
    """Wait for the search to finish, and return the lines of its worked answer.

    Raise TutorError if the search has no result.
    """
    from tutor.explain.working import worked_answer

    cursor = frontend.workspace.cursor
    title = frontend.workspace.document.title

    def write_answer() -> list[str]:
        while cursor.recording.is_running:
            checkpoint()
            cursor.recording.wait(0.05)
        if cursor.trace.outcome is None:
            raise TutorError(f"There is no answer to work out. {cursor.problem or ''}".strip())
        return worked_answer(cursor.trace, title)

    return await frontend.run_with_progress("Writing out the working", write_answer)


async def play_contest(frontend: TreeFrontend) -> list[str] | None:
    """Play the open algorithm against alpha-beta, and return the lines that report the games.

    Return None for an algorithm that is compared by the work that it does instead.
    """
    tree = frontend.workspace.tree
    settings = frontend.workspace.settings
    algorithm = settings.implementation
    contest = await frontend.run_with_progress(
        "Playing", lambda: algorithm.play_against_alphabeta(tree, settings, None)
    )
    return contest.lines if contest else None


async def compare_move_orders(frontend: TreeFrontend) -> tuple[Comparison, dict[str, Frame], str]:
    """Search the open tree under each order of its moves.

    Return the work that each search did, the last frame of each, and a sentence that tells the
    user how to try the best order.
    """
    from tutor.explain import comparison

    tree = frontend.workspace.tree
    settings = frontend.workspace.settings

    def search() -> tuple[Comparison, dict[str, Frame]]:
        return comparison.compare(tree, settings), comparison.finished(tree, settings)

    advice = as_sentence(
        f"on the tree, {frontend.how_to('best_first')} to put the best moves first"
    )
    work_done, last_frames = await frontend.run_with_progress("Searching in every order", search)
    return work_done, last_frames, advice
