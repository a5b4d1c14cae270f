"""The changes that a user can make to a tree or its settings.

Each function returns a `Change` and leaves its document as it was. So it can run in the background
and be cancelled, and nothing happens until `Workspace.apply` is given the result. A change that
cannot be made raises TutorError.
"""

import re
from random import Random
from typing import NamedTuple

from tutor.core import editing
from tutor.core.algorithm import Algorithm
from tutor.core.move_order import MoveOrder
from tutor.core.options import BOUNDS, LET, NONE, QUIET_LEAVES
from tutor.core.settings import Settings
from tutor.core.stored_tree import Draft, NodeContent, StoredTree
from tutor.core.tree import CHANCE, MAX, MIN, PlayoutCounts, Tree
from tutor.core.unknowns import unknown_values
from tutor.core.values import UNKNOWNS, Value, parse_value, parse_values, show, show_ascii
from tutor.formats.document import Document
from tutor.formats.labels import read_kind, read_score
from tutor.formats.literal import Atom
from tutor.formats.probabilities import read_probability
from tutor.formats.shape import branching_by_level
from tutor.games import WINS
from tutor.games.ordering import MOST_REORDERED, reordered, sorted_game
from tutor.games.position import Position
from tutor.games.tree import GameTree, Sorting
from tutor.games.unfolding import unfolded
from tutor.session.selection import next_leaf
from tutor.system.errors import TutorError
from tutor.system.jobs import with_checkpoints
from tutor.system.text import listed, quoted

# What can be typed into a node. None leaves it blank.
_Content = Value | NodeContent | None

_NEXT_KIND = {MAX: MIN, MIN: CHANCE, CHANCE: MAX}
_MOST_VALUES_LISTED = 4


class Change(NamedTuple):
    """A changed document, and how the workspace is to take it."""

    document: Document
    description: str  # it completes "Undid ...", as `the new name` does
    path_to_select: list[int] | None = None  # None keeps the path of the selected node
    message: str = ""  # for the user, once the change is made
    clears_selection: bool = False
    is_fresh_start: bool = False  # none of the old values is left, so start again at step 1


def _tree_change(
    document: Document, tree: Tree, description: str, path_to_select: list[int] | None = None
) -> Change:
    """Return the change that puts an edited tree in the document.

    The document's `about` and notes are dropped, since they may not hold for the edited tree. So
    is the value of any unknown that is no longer in the tree.
    """
    settings = document.settings
    if removed := unknown_values(settings).keys() - set(tree.unknowns.values()):
        settings = settings.with_changes(let=dict.fromkeys(removed, "?"))
    edited = document._replace(tree=tree, settings=settings, about="", notes=())
    return Change(edited, description, path_to_select)


# Typed values


def split_values(text: str) -> list[str]:
    """Split a row of values such as `2,4,6`, `2 4 6` or `2;4;6` into the text of each value.

    Among semicolons, `2,5` is two and a half. Raise TutorError if a value is missing, or if the
    commas could be read in two ways.
    """
    text = re.sub(r"^\[([^\[\]]*)\]$", r"\1", text.strip())
    if re.search(r"\d,\d", text):
        has_semicolons = re.search(r";\s*\S", text)
        has_separating_commas = re.search(r",\s|,\d+[,.]", text)
        may_be_thousands = re.search(r"\d,0\d", text)
        has_separating_spaces = re.search(r"\d[^\S\n]+[-+\d]", text)
        if has_semicolons and not has_separating_commas:
            text = text.replace(",", ".")
        elif has_semicolons or may_be_thousands or has_separating_spaces:
            raise TutorError(
                f"The commas in {quoted(text)} could separate values, or be part of them. "
                "Write 2.5 and 1000, with commas or spaces between values."
            )
    if re.search(r"^[,;]|[,;]\s*[,;]", text):
        raise TutorError(f"A value is missing in {quoted(text)}. Write _ for a blank.")
    return re.findall(r"[^\s,;]+", text)


def _split_tuples(text: str) -> list[str]:
    """Split a row such as `(1,2) (3,4)` into its tuples. Text with no brackets is one tuple."""
    if "(" not in text and "[" not in text:
        return [text]
    return re.findall(r"[(\[][^()\[\]]*[)\]]|[^\s,;]+", text)


def next_to_fill(document: Document, node: int) -> int | None:
    """Return the node that takes the next value of a typed row, or None if there is none.

    After a leaf, it is the next leaf. After an inner node, it is the next inner node on the same
    level, or on a lower one if the search evaluates every inner node.
    """
    tree = document.tree
    if tree.is_leaf(node):
        return next_leaf(MoveOrder(tree, document.settings), node, 1)
    for other in range(node + 1, len(tree)):
        if tree.is_leaf(other):
            continue
        is_on_same_level = tree.depths[other] == tree.depths[node]
        if is_on_same_level or document.settings.implementation.needs_inner_evaluations:
            return other
        return None
    return None


def _parse_content(tree: StoredTree, node: int, text: str, algorithm: Algorithm) -> _Content:
    """Return what the text puts in a node: a number, a tuple, an unknown, counts, or None.

    Raise TutorError if the text is none of these, or if this node cannot hold it.
    """
    if text in ("_", "?"):
        return None
    takes_counts = bool(tree.playout_counts) or algorithm.uses_playout_counts
    if takes_counts and "/" in text and node not in tree.unknowns:
        return read_score(text)
    is_unknown = text.lower() in UNKNOWNS
    if not (algorithm.uses_utilities or is_unknown):
        return parse_value(text)
    if node in tree.playout_counts or not tree.is_leaf(node):
        raise TutorError("Only a leaf with no counts can be a tuple or an unknown.")
    if not algorithm.uses_utilities:
        return text.lower()
    utilities = parse_values(text)
    if len(utilities) < 2:
        raise TutorError("Type a number for each player, such as 3,5.")
    return utilities


def _show_content(content: _Content) -> str:
    if isinstance(content, PlayoutCounts | str):
        return str(content)
    return "?" if content is None else show(content)


def _parse_row(document: Document, first: int, text: str) -> dict[int, _Content]:
    """Return each typed value under the node that it is for, starting at node `first`.

    Raise TutorError if any value cannot be read, or if there are more values than nodes.
    """
    tree = document.tree.stored()
    algorithm = document.settings.implementation
    items = _split_tuples(text) if algorithm.uses_utilities else split_values(text)
    contents: dict[int, _Content] = {}
    node: int | None = first
    for item in with_checkpoints(items, len(items)):
        if node is None:
            raise _too_many_values_error(tree, list(contents), len(items))
        try:
            contents[node] = _parse_content(tree, node, item, algorithm)
        except TutorError as error:
            if len(items) > 1:
                raise TutorError(f"{error} Nothing was changed.") from None
            raise TutorError(f"{error} Node {tree.name(node)} keeps its value.") from None
        node = next_to_fill(document, node)
    return contents


def _too_many_values_error(tree: StoredTree, nodes: list[int], count: int) -> TutorError:
    """Return the error for a row of `count` values, when only these nodes are left to fill."""
    first = tree.name(nodes[0])
    if len(nodes) > 1:
        limit = f"there is room for only {len(nodes):,}, from {first} to {tree.name(nodes[-1])}"
    elif tree.is_leaf(nodes[0]):
        limit = f"{first} is the last leaf"
    else:
        limit = f"{first} is the last inner node on its level"
    return TutorError(f"You typed {count:,} values, but {limit}. Nothing was changed.")


def with_values(document: Document, first: int, text: str) -> Change:
    """Return the change that sets a leaf's value or an inner node's evaluation.

    If the text holds several values, the rest go to the nodes that follow `first`. The last node
    that is set is selected.
    """
    tree = document.tree.stored()
    contents = _parse_row(document, first, text)
    nodes = list(contents) or [first]
    last_path = tree.path(nodes[-1])
    description = f"the value of {tree.name(first)}"
    message = ""
    if len(nodes) > 1:
        description = f"the {len(nodes):,} values"
        assignments = [
            f"{tree.name(node)} = {_show_content(contents[node])}"
            for node in nodes[:_MOST_VALUES_LISTED]
        ]
        message = f"Set {listed(assignments, len(nodes))}."
    is_unchanged = all(
        tree.extras.get(node, tree.value(node)) == content for node, content in contents.items()
    )
    if is_unchanged:
        return Change(document, description, last_path)
    change = _tree_change(document, tree.with_values(contents), description, last_path)
    return change._replace(message=message)


# Other edits of one node


def set_playout_counts(document: Document, node: int, text: str) -> Change:
    """Return the change that sets a node's wins and visits, typed as `9/11`; `_` removes them."""
    counts = None if text == "_" else read_score(text)
    edited = editing.with_playout_counts(document.tree.stored(), node, counts)
    return _tree_change(document, edited, "the counts")


def add_child(document: Document, node: int, _: str) -> Change:
    """Return the change that gives a node a new last child, and selects that child."""
    tree = document.tree.stored()
    child_path = [*tree.path(node), len(tree.children(node))]
    return _tree_change(document, editing.with_child(tree, node), "the new node", child_path)


def with_children(document: Document, node: int, text: str) -> Change:
    """Return the change that adds a leaf under a node for each value in the text.

    If the node was a leaf, its own value is dropped.
    """
    tree = document.tree.stored()
    algorithm = document.settings.implementation
    items = _split_tuples(text) if algorithm.uses_utilities else split_values(text)
    if not items:
        raise TutorError("Type the children's values, such as 3,12,8. Write _ for a blank.")
    edited = editing.with_children(tree, node, [Draft() for _ in items])
    children = edited.children(node)[-len(items) :]
    contents = {
        child: _parse_content(edited, child, item, algorithm)
        for child, item in zip(children, items, strict=True)
    }
    return _tree_change(document, edited.with_values(contents), "the new children")


def delete_subtree(document: Document, node: int, _: str) -> Change:
    """Return the change that deletes a node and all below it, and selects the nearest sibling."""
    tree = document.tree.stored()
    edited = editing.without_node(tree, node)
    sibling_path = tree.path(node)
    sibling_path[-1] = min(sibling_path[-1], len(tree.siblings(node)) - 2)
    return _tree_change(document, edited, f"the deletion of {tree.name(node)}", sibling_path)


def swap_with_sibling(document: Document, node: int, side: str) -> Change:
    """Return the change that swaps a node with its sibling on the `left` or the `right`."""
    if side not in ("left", "right"):
        raise TutorError("Give the side as left or right.")
    tree = document.tree.stored()
    offset = -1 if side == "left" else 1
    edited = editing.with_node_moved(tree, node, offset)
    return _tree_change(document, edited, "the change of order", tree.path(node + offset))


def rename_node(document: Document, node: int, name: str) -> Change:
    """Return the change that gives a node a new name."""
    edited = editing.with_name(document.tree.stored(), node, name)
    return _tree_change(document, edited, "the new name")


def set_move_label(document: Document, node: int, label: str) -> Change:
    """Return the change that labels the edge down to a node; `_` removes the label."""
    edited = editing.with_move(document.tree.stored(), node, "" if label == "_" else label)
    return _tree_change(document, edited, "the move's label")


def set_kind(document: Document, node: int, kind_name: str) -> Change:
    """Return the change that makes a node MAX, MIN or chance; with no name, the next of those."""
    tree = document.tree.stored()
    if kind_name:
        kind = read_kind(Atom(kind_name, 0)) or tree.kinds[node]
    else:
        kind = _NEXT_KIND[tree.kinds[node]]
    return _tree_change(document, editing.with_kind(tree, node, kind), "the change of player")


def set_probability(document: Document, node: int, text: str) -> Change:
    """Return the change that sets the probability of a chance node's child."""
    probability = read_probability(Atom(text, 0, is_quoted=True)) or 0
    edited = editing.with_probability(document.tree.stored(), node, probability)
    return _tree_change(document, edited, "the probability")


# The settings


def with_setting(document: Document, key: str, choice: object) -> Change:
    """Return the change that gives one setting a new choice."""
    if key == "wins":
        return _set_win_scoring(document, str(choice))
    settings = document.settings.with_changes(**{key: choice})
    if problem := settings.unused_option_message([key]):
        raise TutorError(problem)
    if key == LET:
        _require_unknowns_in_tree(document.tree, settings)
    if settings.is_on(QUIET_LEAVES) and not document.settings.is_on(QUIET_LEAVES):
        # Refuse now, because no later edit could make the tree suit this setting.
        settings.implementation.validate(document.tree, settings)
    changed = document if settings == document.settings else document.with_settings(settings)
    if changed.tree is document.tree:
        message = ""
    elif changed.tree.utilities:
        message = "Each lowest group of leaves is now one leaf, with a value for each player."
    else:
        message = "Each tuple is a node with its own leaves again."
    return Change(changed, "the change of settings", message=message, clears_selection=True)


def _require_unknowns_in_tree(tree: Tree, settings: Settings) -> None:
    """Raise TutorError if the settings give a value to a letter that no leaf holds."""
    if missing := unknown_values(settings).keys() - set(tree.unknowns.values()):
        letter = min(missing)
        raise TutorError(f"No leaf is {letter}. In the editor, type {letter} for a leaf's value.")


def _set_win_scoring(document: Document, choice: str) -> Change:
    """Return the change that scores a game's wins `alike`, or the `quicker` ones higher."""
    if not isinstance(document.tree, GameTree) or choice not in WINS:
        raise TutorError("The wins setting is only for games. It can be alike or quicker.")
    tree = GameTree(document.tree.position._replace(quick_wins=choice == "quicker"))
    return Change(
        document._replace(tree=tree),
        "the scoring of wins",
        message="The moves are back in their usual order." if document.tree.sorting else "",
        clears_selection=True,
    )


def set_unknown(document: Document, letter: str, value: Value) -> Change:
    """Return the change that gives the unknown with this letter a value."""
    settings = document.settings.with_changes(let=f"{letter}={show_ascii(value)}")
    return Change(document._replace(settings=settings), f"the new value of {letter}")


# The whole tree


def with_random_values(document: Document, random: Random) -> StoredTree:
    """Return the document's tree with a random value wherever its search reads one.

    The values are numbers or tuples, as the algorithm needs, and lie within any `bounds`.
    """
    tree = document.tree.stored()
    algorithm = document.settings.implementation
    bounds = document.settings.option_range(BOUNDS)
    tuple_length = 0
    if algorithm.uses_utilities:
        tuple_length = len(next(iter(tree.utilities.values()))) if tree.utilities else 2
    tree = editing.with_random_leaves(tree, random, bounds, tuple_length)
    if algorithm.needs_inner_evaluations:
        return editing.with_random_evaluations(tree, random, bounds)
    return tree


def randomize(document: Document, random: Random) -> Change:
    """Return the change that keeps the tree's shape, with random leaves and first player."""
    tree = with_random_values(document, random).with_first_player(random.choice([MAX, MIN]))
    return _tree_change(document, tree, "the random leaves")._replace(is_fresh_start=True)


def swap_players(document: Document) -> Change:
    """Return the change that makes each MAX node MIN, and each MIN node MAX."""
    tree = document.tree.stored()
    swapped = tree.with_first_player(tree.first_player.opponent)
    return _tree_change(document, swapped, "the swap of MAX and MIN")


def sort_moves(document: Document, best_first: bool) -> Change:
    """Return the change that sorts each node's children, with its best or its worst move first."""
    tree = document.tree
    settings = document.settings
    sorted_tree: Tree
    if isinstance(tree, GameTree):
        sorting = Sorting(best_first, settings.depth, settings.order == "left")
        sorted_tree = sorted_game(tree, sorting)
    else:
        whole_tree = unfolded(tree, settings, MOST_REORDERED, "Reordering")
        sorted_tree = reordered(whole_tree, settings, best_first)
    message = f"Each player's {'best' if best_first else 'worst'} move now comes first."
    change = _tree_change(document, sorted_tree, "the reordering")
    return change._replace(message=message, clears_selection=True)


def set_position(document: Document, position: Position) -> Change:
    """Return the change that replaces the tree by the game tree from this position."""
    changed = document._replace(
        tree=GameTree(position), title=position.title, about="", credit="", notes=()
    )
    return Change(changed, "the new position", clears_selection=True)


def uniform_document(
    settings: Settings, depth: int, branching: int, random: Random | None
) -> Document:
    """Return a document with a new uniform tree. Without `random`, its leaves are blank.

    It keeps the settings, except for those that are about one particular tree.
    """
    document = Document(
        tree=editing.blank_tree(branching_by_level((branching,), depth, depth)),
        settings=settings.with_changes(depth=None, let=NONE, playouts=NONE),
        title="New tree",
    )
    if random is None:
        return document
    return document._replace(tree=with_random_values(document, random))
