"""Handlers that change the open tree or its settings."""

from collections.abc import Callable

from tutor.formats.document import Document
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.search import catalogue
from tutor.session import changes
from tutor.session.actions.action import TreeFront
from tutor.session.changes import Change
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

NO_SETTING_UP = "Your own game starts where its file, or --position, says."


def why_no_editing(front: TreeFront) -> str:
    try:
        front.workspace.tree.stored()
    except TutorError as error:
        return str(error)
    return ""


def why_no_edit(front: TreeFront) -> str:
    """A game is edited by setting up its position."""
    tree = front.workspace.tree
    return NO_SETTING_UP if isinstance(tree, GameTree) and not tree.game.palette else ""


def take_position(front: TreeFront, position: Position) -> None:
    tree = front.workspace.tree
    if not isinstance(tree, GameTree) or position is not tree.position:
        front.workspace.apply(changes.at_position(front.workspace.document, position))


def whole_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9):
        raise TutorError(f"{quoted(text)} is not a whole number.")
    return int(text)


async def make(front: TreeFront, label: str, change: Callable[[Document], Change]) -> None:
    document = front.workspace.document
    made = await front.work(label, lambda: change(document))
    front.workspace.apply(made)
    if made.news:
        front.say(made.news)


async def at_node(
    change: Callable[[Document, int, str], Change], front: TreeFront, text: str
) -> None:
    node, rest = await front.take_node(text)
    await make(front, "Changing the tree", lambda document: change(document, node, rest))


async def shift(side: str, front: TreeFront, _: str) -> None:
    await at_node(changes.shifted, front, side)


async def randomize(front: TreeFront, _: str) -> None:
    random = front.workspace.random
    await make(front, "Drawing values", lambda document: changes.randomized(document, random))


async def swap_players(front: TreeFront, _: str) -> None:
    await make(front, "Swapping the players", changes.with_players_swapped)


async def put_in_order(best_first: bool, front: TreeFront, _: str) -> None:
    await make(front, "Reordering", lambda document: changes.in_order(document, best_first))


async def reorder(front: TreeFront, order: str) -> None:
    if order not in ("best", "worst"):
        raise TutorError("The order is best or worst.")
    await put_in_order(order == "best", front, "")


def choose(front: TreeFront, key: str, choice: object) -> None:
    front.workspace.apply(change := changes.with_setting(front.workspace.document, key, choice))
    if change.news:
        front.say(change.news)


def next_algorithm(front: TreeFront, _: str) -> None:
    names = list(catalogue.ALGORITHMS)
    choose(
        front,
        "algorithm",
        names[(names.index(front.workspace.settings.algorithm) + 1) % len(names)],
    )


def switch(key: str, front: TreeFront, _: str) -> None:
    choose(front, key, key not in dict(front.workspace.settings.extras))


def depth(front: TreeFront, plies: str) -> None:
    choose(front, "depth", None if plies == "none" else whole_number(plies))


def setting(front: TreeFront, text: str) -> None:
    key, _, choice = text.lower().partition(" ")
    if key == "depth":
        depth(front, choice.strip())
    elif key:
        choose(front, key.replace("-", "_"), choice.strip())
    else:
        settings = front.workspace.settings
        lines = []
        for key, option in catalogue.options().items():
            choices = listed(option.choices, joiner="or")
            lines += [f"{key}: {settings.choice(key)} (can be {choices})", *option.remarks.values()]
        front.read("Settings", lines)


async def new_tree(front: TreeFront, text: str) -> None:
    words, workspace = text.split(), front.workspace
    if len(words) < 2 or words[2:] not in ([], ["blank"], ["random"]) or not whole_number(words[1]):
        raise TutorError("Give the depth and the branching, and then blank if you want no values.")
    shape = whole_number(words[0]), whole_number(words[1])
    like, random = workspace.document, None if words[2:] == ["blank"] else workspace.random
    document = await front.work("Making the tree", lambda: changes.new_tree(like, *shape, random))
    workspace.open(document, "the new tree", is_edited=True)


def undo(front: TreeFront, _: str) -> None:
    front.say(front.workspace.undo())


def redo(front: TreeFront, _: str) -> None:
    front.say(front.workspace.redo())
