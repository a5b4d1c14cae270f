"""Handlers that move through a search, and look at it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.panels import table_panels
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain.games import position_lines
from tutor.explain.transcript import table_lines
from tutor.games.position_tree import PositionTree
from tutor.render.terminal.board import on_show
from tutor.render.terminal.outline import outline
from tutor.session.actions.action import TreeFront, sentence
from tutor.session.cursor import LAST_STEP
from tutor.session.selection import next_node, node_called
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.explain.comparison import Comparison


def forward(front: TreeFront, _: str) -> None:
    cursor = front.workspace.cursor
    if cursor.selected == NO_NODE and cursor.frame.is_done:
        front.say("That was the last step. " + sentence(f"{front.how('first')} for the first"))
    cursor.step(1)


def back(front: TreeFront, _: str) -> None:
    cursor = front.workspace.cursor
    if cursor.selected == NO_NODE and cursor.index == 0:
        front.say("That was the first step.")
    cursor.step(-1)


def first(front: TreeFront, _: str) -> None:
    front.workspace.cursor.go(0)


def last(front: TreeFront, _: str) -> None:
    front.workspace.cursor.go(LAST_STEP)


def why_no_cuts(front: TreeFront) -> str:
    reason = front.workspace.cursor.frame.no_cuts_reason()
    if not (reason and front.offers("algorithm")):
        return reason
    return f"{reason} " + sentence(f"{front.how('algorithm')} to change the algorithm")


def to_cut(direction: int, front: TreeFront, _: str) -> None:
    cursor = front.workspace.cursor
    cursor.go(cursor.index)
    if (index := cursor.cut_beside(direction)) is None:
        so_far = " so far" if cursor.recording.is_running and direction > 0 else ""
        raise TutorError(
            f"There is no cut {'after' if direction > 0 else 'before'} this step{so_far}."
        )
    cursor.go(index)


def over(front: TreeFront, _: str) -> None:
    front.workspace.cursor.step_over()


def has_iterations(front: TreeFront) -> bool:
    return front.workspace.settings.implementation.grows_a_tree


def by_iterations(count: int, front: TreeFront, _: str) -> None:
    cursor = front.workspace.cursor
    cursor.go(cursor.index)
    cursor.go(cursor.frame.iteration_end(count) or 0)


def to_number(front: TreeFront, number: str) -> None:
    front.workspace.cursor.go_to_number(number)


def why_no_stop(front: TreeFront) -> str:
    return "" if front.workspace.cursor.recording.is_running else "Nothing is being recorded."


def stop(front: TreeFront, _: str) -> None:
    front.workspace.cursor.recording.cancel()
    front.workspace.cursor.recording.wait(2)


def select(direction: int, front: TreeFront, _: str) -> None:
    cursor, shown = front.workspace.cursor, front.open_nodes()
    frame = cursor.frame
    if cursor.selected == NO_NODE:
        cursor.selected = max(frame.current, ROOT)
    else:
        is_open = None if shown is None else shown.__contains__
        cursor.selected = next_node(frame.move_order, cursor.selected, direction, is_open)


async def find(front: TreeFront, name: str) -> int:
    frame = front.workspace.cursor.frame
    return await front.work("Looking for the node", lambda: node_called(frame, name))


async def why(front: TreeFront, name: str) -> None:
    front.workspace.cursor.selected = await find(front, name)


async def tree_in_words(front: TreeFront, name: str) -> None:
    top = await find(front, name) if name else ROOT
    front.read("The tree in words", list(outline(front.workspace.cursor.frame, top)))


async def worked_lines(front: TreeFront) -> list[str]:
    from tutor.explain.working import worked_answer

    cursor, title = front.workspace.cursor, front.workspace.document.title

    def write() -> list[str]:
        while cursor.recording.is_running:
            checkpoint()
            cursor.recording.wait(0.05)
        if cursor.trace.outcome is None:
            raise TutorError(f"There is no answer to work out. {cursor.problem or ''}".strip())
        return worked_answer(cursor.trace, title)

    return await front.work("Writing out the working", write)


def why_no_board(front: TreeFront) -> str:
    return "" if isinstance(front.workspace.tree, PositionTree) else "Only a game has a board."


def board(front: TreeFront, _: str) -> None:
    cursor = front.workspace.cursor
    has_terms = front.workspace.settings.accepts("depth")
    front.read("The board", position_lines(*on_show(cursor.frame, cursor.selected), has_terms))


def code(front: TreeFront, _: str) -> None:
    listing = front.workspace.cursor.frame.presenter.listing()
    lines = [
        f"  {line}  (now)" if number == listing.current else f"  {line}"
        for number, line in enumerate(listing.lines)
    ]
    front.read("The pseudo-code", [listing.heading, *lines])


def why_no_table(front: TreeFront) -> str:
    if table_panels(front.workspace.cursor.frame.presenter.panels()):
        return ""
    advice = sentence(f"{front.how('set')} to turn one on")
    return f"This search keeps no table. {advice}"


def side_tables(front: TreeFront, _: str) -> None:
    lines = []
    for panel in table_panels(front.workspace.cursor.frame.presenter.panels()):
        table = panel.contents(None)
        lines += ["", ", ".join(filter(None, [table.heading, table.note])), *table_lines(table)]
    front.read("The side tables", lines[1:])


async def contested(front: TreeFront) -> list[str] | None:
    """The games against alpha-beta, if the algorithm is compared in that way."""
    tree, settings, *_rest = front.workspace.document
    if not settings.implementation.grows_a_tree:
        return None
    found = await front.work(
        "Playing", lambda: settings.implementation.contest(tree, settings, None)
    )
    return found and found.lines


async def compared(front: TreeFront) -> tuple[Comparison, dict[str, Frame], str]:
    """The work done, each order's finished search, and how to try the best order."""
    from tutor.explain import comparison

    tree, settings, *_rest = front.workspace.document

    def search() -> tuple[Comparison, dict[str, Frame]]:
        found = comparison.compare(tree, settings)
        return found, comparison.finished(tree, settings)

    advice = sentence(f"on the tree, {front.how('best_first')} to put the best moves first")
    return *await front.work("Searching in every order", search), advice
