"""Handlers that change the open tree or its settings."""

from collections.abc import Callable
from functools import partial

from tutor.core import catalogue
from tutor.core.node_rules import rule_at
from tutor.core.options import BOUNDS, LET, QUIET_LEAVES, TRANSFORM, WINDOW
from tutor.core.tree import NO_NODE
from tutor.explain.phrases import node_name, node_subject
from tutor.formats.document import Document
from tutor.games import WINS
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.session import blanks, changes
from tutor.session.actions.action import TreeFrontend, as_sentence
from tutor.session.changes import Change
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

# It is given a document, one of its nodes, and the text that the user typed.
NodeEdit = Callable[[Document, int, str], Change]

_MOST_DIGITS = 8


def parse_whole_number(text: str) -> int:
    """Return the number that the text spells. Raise TutorError unless it is a few digits."""
    if not text.isdecimal() or len(text) > _MOST_DIGITS:
        raise TutorError(f"{quoted(text)} is not a whole number.")
    return int(text)


def _apply(frontend: TreeFrontend, change: Change) -> None:
    """Apply a change to the open tree, and show its message if it has one."""
    frontend.workspace.apply(change)
    if change.message:
        frontend.say(change.message)


async def _compute_and_apply(
    frontend: TreeFrontend, label: str, make_change: Callable[[Document], Change]
) -> None:
    """Work out a change to the open document as a cancellable job, and then apply it."""
    document = frontend.workspace.document
    _apply(frontend, await frontend.run_with_progress(label, lambda: make_change(document)))


def say_undoable(frontend: TreeFrontend, message: str) -> None:
    """Say what has just been changed, and how to undo it."""
    advice = as_sentence(f"{frontend.how_to('undo')} to undo")
    frontend.say(f"{message} {advice}")


def undo(frontend: TreeFrontend, _: str) -> None:
    frontend.say(frontend.workspace.undo())


def redo(frontend: TreeFrontend, _: str) -> None:
    frontend.say(frontend.workspace.redo())


# The tree


async def edit_node(edit: NodeEdit, frontend: TreeFrontend, text: str) -> None:
    """Apply an edit to the node that the user selected or named.

    Raise TutorError if the search added that node, as MCTS does.
    """
    node, argument = await frontend.take_node(text)
    if node >= len(frontend.workspace.tree.stored()):
        name = frontend.workspace.cursor.frame.tree.name(node)
        raise TutorError(
            f"The search added {name}. Only the nodes of the given tree can be edited."
        )
    await _compute_and_apply(
        frontend, "Changing the tree", lambda document: edit(document, node, argument)
    )


async def set_rule(frontend: TreeFrontend, text: str, is_for_level: bool = False) -> None:
    """Give the selected or named node the typed rule; or give it to that node's whole level."""
    from tutor.session import rules  # loading it would delay the first frame

    await edit_node(rules.set_level_rule if is_for_level else rules.set_rule, frontend, text)


async def swap_with_sibling(frontend: TreeFrontend, _: str, side: str) -> None:
    """Swap the selected node with its sibling on the `left` or the `right`."""
    await edit_node(changes.swap_with_sibling, frontend, side)


async def randomize(frontend: TreeFrontend, _: str) -> None:
    """Give the open tree random leaves and a random first player.

    If the search is waiting for blank leaves, fill only those, and keep what the user has chosen.
    """
    workspace = frontend.workspace
    make_change = partial(changes.randomize, random=workspace.random)
    if leaves := workspace.cursor.awaited_leaves:
        make_change = partial(blanks.fill_at_random, leaves=leaves, random=workspace.random)
    await _compute_and_apply(frontend, "Drawing values", make_change)


async def swap_players(frontend: TreeFrontend, _: str) -> None:
    """Make each MAX node of the open tree MIN, and each MIN node MAX."""
    await _compute_and_apply(frontend, "Swapping the players", changes.swap_players)
    say_undoable(frontend, "Swapped MAX and MIN.")


async def delete_selected(frontend: TreeFrontend, _: str) -> None:
    """Delete the selected node and all below it, and leave no node selected."""
    workspace = frontend.workspace
    name = node_name(workspace.tree, workspace.cursor.selected)
    await edit_node(changes.delete_subtree, frontend, "")
    workspace.cursor.selected = NO_NODE  # or a double click on Delete would take a sibling too
    say_undoable(frontend, f"Deleted {name}.")


async def change_selected_player(frontend: TreeFrontend, _: str) -> None:
    """Make the selected node the next of MAX, MIN and chance."""
    await edit_node(changes.set_kind, frontend, "")
    tree = frontend.workspace.tree
    node = frontend.workspace.cursor.selected
    kind = rule_at(tree, node).name
    say_undoable(frontend, f"{node_subject(tree, node)} is now a {kind} node.")


async def reorder(frontend: TreeFrontend, order: str) -> None:
    """Sort each node's children so that its `best` or its `worst` move comes first."""
    if order not in ("best", "worst"):
        raise TutorError("Give the order as best or worst.")
    await _compute_and_apply(
        frontend, "Reordering", lambda document: changes.sort_moves(document, order == "best")
    )


async def put_best_first(frontend: TreeFrontend, _: str) -> None:
    await reorder(frontend, "best")


async def put_worst_first(frontend: TreeFrontend, _: str) -> None:
    await reorder(frontend, "worst")


async def new_tree(frontend: TreeFrontend, text: str) -> None:
    """Open a new tree. The text is a tree in brackets; or its depth, branching and any `blank`."""
    from tutor.session import new_tree  # loading it would delay the first frame

    workspace = frontend.workspace
    words = text.split()
    has_a_zero = any(not word.strip("0") for word in words)
    if "(" in text or "[" in text:
        sketch = new_tree.TreeSketch(text)
    elif len(words) >= 2 and not has_a_zero and words[2:] in ([], ["blank"], ["random"]):
        sketch = new_tree.uniform_sketch(
            depth=parse_whole_number(words[0]),
            branching=parse_whole_number(words[1]),
            seed=None if words[2:] == ["blank"] else workspace.random.getrandbits(32),
        )
    else:
        raise TutorError(
            "Give the depth and the branching, as in 3 2, and add blank for empty leaves. "
            "Or give the tree, as in S(X(3,12,8),Y(2,4))."
        )
    previous = workspace.document
    document = await frontend.run_with_progress(
        "Making the tree", lambda: new_tree.sketched_document(sketch, previous)
    )
    workspace.open(document, "the new tree", is_edited=True)


def set_root_position(frontend: TreeFrontend, position: Position) -> None:
    """Make this position the root of the open game tree, unless it is the root already."""
    workspace = frontend.workspace
    if not isinstance(workspace.tree, GameTree) or position is not workspace.tree.position:
        workspace.apply(changes.set_position(workspace.document, position))


# The settings


def change_setting(frontend: TreeFrontend, key: str, choice: object) -> None:
    """Change one setting of the open search. Raise TutorError if the choice is not allowed."""
    _apply(frontend, changes.with_setting(frontend.workspace.document, key, choice))


def set_algorithm(frontend: TreeFrontend, name: str) -> None:
    """Change the algorithm. With no name, switch between minimax and alpha-beta."""
    if not name:
        is_default = frontend.workspace.settings.algorithm == catalogue.DEFAULT
        name = catalogue.EXHAUSTIVE if is_default else catalogue.DEFAULT
    change_setting(frontend, "algorithm", name.lower())


def toggle_setting(frontend: TreeFrontend, _: str, key: str) -> None:
    """Turn an option such as the transposition table on if it is off, or off if it is on."""
    is_on = key in dict(frontend.workspace.settings.extras)
    change_setting(frontend, key, not is_on)


def set_depth(frontend: TreeFrontend, plies: str) -> None:
    """Set the depth limit to the typed number, or remove it for `none`."""
    change_setting(frontend, "depth", None if plies == "none" else parse_whole_number(plies))


def is_setting_offered(key: str, document: Document) -> bool:
    """Return whether a list of this document's settings should show the one with this key."""
    tree = document.tree
    settings = document.settings
    if key in ("algorithm", "order"):
        return True
    if key == "wins":  # a search that samples counts only who won
        return tree.is_lazy and settings.implementation.is_exact
    has_plain_numbers = not (tree.is_game or tree.has_unknowns or tree.utilities)
    has_fixed_scale = WINDOW in settings.active_options or BOUNDS in settings.active_options
    suits_tree = {
        QUIET_LEAVES: tree.has_captures,
        BOUNDS: tree.has_chance,
        LET: tree.has_unknowns,
        TRANSFORM: has_plain_numbers and not has_fixed_scale,
    }
    return settings.applies(key) and (suits_tree.get(key, True) or key in settings.active_options)


def win_scoring(document: Document) -> str:
    """Return how a document's game scores its wins: `alike`, or the `quicker` ones higher."""
    tree = document.tree
    return WINS[1] if isinstance(tree, GameTree) and tree.position.quick_wins else WINS[0]


def set_typed_setting(frontend: TreeFrontend, text: str) -> None:
    """Change a setting that is typed as `KEY CHOICE`. With no text, list the settings."""
    key, _, choice = text.partition(" ")
    key = key.lower()
    option = catalogue.options().get(key)
    choice = choice.strip() if option and option.keeps_case else choice.strip().lower()
    if not key:
        frontend.show_text("Settings", _describe_settings(frontend.workspace.document))
    elif key == "depth":
        set_depth(frontend, choice)
    elif not choice and option and option.metavar:
        raise TutorError(f"Give {key} as {option.metavar}, or none.")
    else:
        change_setting(frontend, key.replace("-", "_"), choice)


def _describe_settings(document: Document) -> list[str]:
    """Return lines that give each relevant setting, its present choice, and the other choices."""
    lines = []
    for key, option in catalogue.options().items():
        if is_setting_offered(key, document):
            choices = listed(option.choices, joiner="or") or f"{option.metavar} or none"
            lines.append(f"{key}: {document.settings.choice(key) or 'none'} (can be {choices})")
            lines += option.choice_help.values()
    if is_setting_offered("depth", document):
        depth = str(document.settings.depth).lower()
        lines.append(f"depth: {depth} (can be a number of plies or none)")
    if is_setting_offered("wins", document):
        lines.append(f"wins: {win_scoring(document)} (can be {listed(WINS, joiner='or')})")
    return lines
