"""Handlers that change the open tree or its settings."""

from collections.abc import Callable
from math import floor

from tutor.core import catalogue
from tutor.core.options import BOUNDS, CONVENTION_OPTIONS, LET, QUIET_LEAVES
from tutor.core.panels import Ruler, find_panel
from tutor.core.values import Value, is_finite, looks_numeric
from tutor.formats.document import Document
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.session import changes
from tutor.session.actions.action import TreeFront, sentence
from tutor.session.changes import Change
from tutor.session.cursor import LAST_STEP
from tutor.system.errors import TutorError
from tutor.system.jobs import PATIENCE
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
    if node >= len(front.workspace.tree.stored()):
        name = front.workspace.cursor.frame.tree.name(node)
        raise TutorError(
            f"The search added {name}. Only the nodes of the given tree can be edited."
        )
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


def next_algorithm(front: TreeFront, name: str) -> None:
    """With no name, it changes between minimax and alpha-beta."""
    is_usual = front.workspace.settings.algorithm == catalogue.DEFAULT
    choose(
        front,
        "algorithm",
        name.lower() or (catalogue.EXHAUSTIVE if is_usual else catalogue.DEFAULT),
    )


def let(front: TreeFront, text: str) -> None:
    """A bare number is for the unknown that is on the number line."""
    ruler = find_panel(front.workspace.cursor.frame.presenter.panels(), Ruler)
    choose(front, LET, f"{ruler.letter}={text}" if ruler and looks_numeric(text) else text)


def has_unknowns(front: TreeFront) -> bool:
    return (
        bool(front.workspace.tree.unknowns)
        and not front.workspace.settings.implementation.grows_a_tree
    )


def _ruler(front: TreeFront) -> Ruler:
    cursor = front.workspace.cursor
    cursor.recording.wait(PATIENCE)
    if ruler := find_panel(cursor.frame.presenter.panels(), Ruler):
        return ruler
    raise TutorError(
        cursor.problem
        or "There are no ranges to move along. " + sentence(f"{front.how('let')} to give a value")
    )


def put_unknown(front: TreeFront, letter: str, value: Value) -> None:
    """The result is shown, since that is what changes."""
    front.workspace.apply(changes.with_unknown_at(front.workspace.document, letter, value))
    front.workspace.cursor.wanted_step = LAST_STEP


def _stops(ruler: Ruler) -> list[Value]:
    """Whole numbers near it, every end, and a place in every range."""
    ends = [end for each in ruler.intervals for end in each[:2] if is_finite(end)]
    near = range(floor(ruler.value) - 1, floor(ruler.value) + 2) if is_finite(ruler.value) else ()
    stops = {*ends, *near, *ruler.samples}
    return sorted(stop for stop in stops if any(each.contains(stop) for each in ruler.intervals))


def move_unknown(direction: int, is_by_range: bool, front: TreeFront, _: str) -> None:
    ruler = _ruler(front)
    here = next((each for each in ruler.intervals if each.contains(ruler.value)), None)
    stops = (
        [each for each in ruler.samples if not (here and here.contains(each))]
        if is_by_range
        else _stops(ruler)
    )
    beyond = [
        stop
        for stop in stops[::direction]
        if stop != ruler.value and (stop > ruler.value) == (direction > 0)
    ]
    if not beyond:
        raise TutorError(
            f"{ruler.letter} is in its {'highest' if direction > 0 else 'lowest'} range."
        )
    put_unknown(front, ruler.letter, beyond[0])


def switch(key: str, front: TreeFront, _: str) -> None:
    choose(front, key, key not in dict(front.workspace.settings.extras))


def depth(front: TreeFront, plies: str) -> None:
    choose(front, "depth", None if plies == "none" else whole_number(plies))


def is_on_offer(key: str, document: Document) -> bool:
    """Whether a list of the settings should show this one."""
    tree, settings = document.tree, document.settings
    if key in ("algorithm", "order"):
        return True
    if key in (option.key for option in CONVENTION_OPTIONS):
        return not (settings.implementation.grows_a_tree or settings.implementation.uses_utilities)
    suits = {QUIET_LEAVES: tree.has_captures, BOUNDS: tree.has_chance, LET: tree.unknowns}.get(
        key, True
    )
    return settings.accepts(key) and bool(suits or key in settings.active_options)


def setting(front: TreeFront, text: str) -> None:
    key, _, choice = text.lower().partition(" ")
    if key == "depth":
        depth(front, choice.strip())
    elif (
        key
        and not choice.strip()
        and key in catalogue.options()
        and (form := catalogue.options()[key].metavar)
    ):
        raise TutorError(f"Give {key} as {form}, or none.")
    elif key:
        choose(front, key.replace("-", "_"), choice.strip())
    else:
        settings = front.workspace.settings
        lines = []
        for key, option in catalogue.options().items():
            if not is_on_offer(key, front.workspace.document):
                continue
            choices = listed(option.choices, joiner="or") or f"{option.metavar} or none"
            lines += [
                f"{key}: {settings.choice(key) or 'none'} (can be {choices})",
                *option.choice_help.values(),
            ]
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
