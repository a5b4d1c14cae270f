"""The changes that a user can make to a tree or its settings.

Each function returns a `Change` and leaves its document as it was. So it can run in the background
and be cancelled, and nothing happens until `Workspace.apply` is given the result. A change that
cannot be made raises TutorError.
"""

from itertools import islice
from random import Random
from typing import NamedTuple

from tutor.core import editing
from tutor.core.options import BOUNDS, LET, QUIET_LEAVES, TRANSFORM
from tutor.core.run import validate
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, MAX, MIN, ROOT, RULED, Kind, Tree
from tutor.core.unknowns import letters_text, unknown_values, with_letters_spelled_as_in
from tutor.formats.document import Document
from tutor.formats.labels import read_kind, read_score
from tutor.formats.literal import Atom
from tutor.formats.probabilities import read_probability
from tutor.games import WINS
from tutor.games.ordering import MOST_REORDERED, reordered, sorted_game
from tutor.games.position import Position
from tutor.games.tree import GameTree, Sorting
from tutor.games.unfolding import unfolded
from tutor.session.typed_values import (
    lists_children,
    parse_children,
    parse_row,
    reads_own_number,
    show_content,
    takes_counts,
)
from tutor.system.errors import TutorError
from tutor.system.jobs import with_checkpoints
from tutor.system.text import counted, listed

NEXT_KIND = {MAX: MIN, MIN: CHANCE, CHANCE: MAX, RULED: MAX}
_MOST_VALUES_LISTED = 4
_MOST_VALUES_IN_A_TITLE = 6


class Change(NamedTuple):
    """A changed document, and how the workspace is to take it."""

    document: Document
    description: str  # it completes "Undid ...", as `the new name` does
    path_to_select: list[int] | None = None  # None keeps the path of the selected node
    message: str = ""  # for the user, once the change is made
    clears_selection: bool = False
    is_fresh_start: bool = False  # none of the old values is left, so start again at step 1


def tree_change(
    document: Document, tree: Tree, description: str, path_to_select: list[int] | None = None
) -> Change:
    """Return the change that puts an edited tree in the document.

    The document's `about` and notes are dropped, since they may not hold for the edited tree. So
    is the value of any unknown that is no longer in the tree.
    """
    settings = document.settings
    if removed := unknown_values(settings).keys() - set(tree.letters):
        settings = settings.with_changes(let=dict.fromkeys(removed, "?"))
    edited = document._replace(tree=tree, settings=settings, about="", notes=())
    return Change(_retitled(document, edited), description, path_to_select)


def automatic_title(tree: Tree) -> str:
    """Return a title that tells a tree from others: its root's name, and its first numbers."""
    if tree.playout_counts:
        numbers = map(str, tree.playout_counts.values())
    else:
        numbers = map(tree.stored().leaf_text, tree.leaves())
    first = list(islice(numbers, _MOST_VALUES_IN_A_TITLE + 1))
    more = "…" if len(first) > _MOST_VALUES_IN_A_TITLE else ""
    return f"Tree {tree.name(ROOT)}: {' '.join(first[:_MOST_VALUES_IN_A_TITLE])}{more}"


def with_a_title(document: Document) -> Document:
    """Return the document, with an automatic title if it has none."""
    if document.title or document.tree.is_lazy:
        return document
    return document._replace(title=automatic_title(document.tree))


def _retitled(before: Document, after: Document) -> Document:
    """Return the changed document. If its title was the automatic one, it follows the change."""
    if before.tree.is_lazy or before.title != automatic_title(before.tree):
        return after
    return after._replace(title=automatic_title(after.tree))


# Typed values


def with_values(document: Document, first: int, text: str) -> Change:
    """Return the change that sets a leaf's value or an inner node's evaluation.

    If the text holds several values, the rest go to the nodes that follow `first`. The last node
    that is set is selected.
    """
    tree = document.tree.stored()
    contents = parse_row(document, first, text)
    nodes = list(contents) or [first]
    last_path = tree.path(nodes[-1])
    description = f"the value of {tree.name(first)}"
    message = ""
    if len(nodes) > 1:
        description = f"the {len(nodes):,} values"
        assignments = [
            f"{tree.name(node)} = {show_content(contents[node])}"
            for node in nodes[:_MOST_VALUES_LISTED]
        ]
        message = f"Set {listed(assignments, len(nodes))}."
    is_unchanged = all(
        tree.extras.get(node, tree.value(node)) == content for node, content in contents.items()
    )
    if is_unchanged:
        return Change(document, description, last_path)
    change = tree_change(document, tree.with_values(contents), description, last_path)
    return change._replace(message=message)


def with_typed_text(document: Document, node: int, text: str) -> Change:
    """Return the change for whatever is typed at a node: its children, its counts, or values."""
    if lists_children(document, node, text):
        return replace_children(document, node, text)
    if reads_own_number(document, node):
        return with_values(document, node, text)
    if node == ROOT and "/" in text:
        return set_playout_counts(document, node, text)
    tree = document.tree.stored()
    for child in tree.children(node):
        if tree.is_leaf(child) and tree.leaf_text(child) == "?":  # as after adding a child
            return with_values(document, child, text)
    change = with_values(document, node, text)
    name = document.tree.name(node)
    if change.document.tree.value(node) is None:
        return change
    return change._replace(
        message=f"That is {name}'s evaluation, which only a depth limit reads. "
        "For children, type a row such as 3,12,8."
    )


# Other edits of one node


def set_playout_counts(document: Document, node: int, text: str) -> Change:
    """Return the change that sets a node's wins and visits, typed as `9/11`; `_` removes them.

    A tree's first counts also choose the search that reads them.
    """
    counts = None if text == "_" else read_score(text)
    edited = editing.with_playout_counts(document.tree.stored(), node, counts)
    change = tree_change(document, edited, "the counts")
    if counts is None or takes_counts(document):
        return change
    searched = change.document.with_settings(change.document.settings, keep_algorithm=False)
    title = searched.settings.implementation.title
    return change._replace(document=searched, message=f"Counts are for {title}, so it is chosen.")


def add_child(document: Document, node: int, _: str) -> Change:
    """Return the change that gives a node a new last child."""
    return tree_change(document, editing.with_child(document.tree.stored(), node), "the new node")


def with_children(document: Document, node: int, text: str) -> Change:
    """Return the change that adds the children that a text lists. A leaf loses its own value."""
    children = parse_children(document, text)
    edited = editing.with_more_children(document.tree.stored(), node, children)
    return tree_change(document, edited, "the new children")


def replace_children(document: Document, node: int, text: str) -> Change:
    """Return the change that gives a node just the children that a text lists."""
    tree = document.tree.stored()
    children = parse_children(document, text)
    edited = editing.with_other_children(tree, node, children)
    message = f"{tree.name(node)} now has {counted(len(children), 'child', 'children')}"
    replaced = tree.descendant_count(node) or 0
    if replaced > len(tree.children(node)):
        message += f", in place of the {replaced:,} nodes that were below it"
    return tree_change(document, edited, "the new children")._replace(message=f"{message}.")


def delete_subtree(document: Document, node: int, _: str) -> Change:
    """Return the change that deletes a node and all below it, and selects the nearest sibling."""
    tree = document.tree.stored()
    edited = editing.without_node(tree, node)
    sibling_path = tree.path(node)
    sibling_path[-1] = min(sibling_path[-1], len(tree.siblings(node)) - 2)
    change = tree_change(document, edited, f"the deletion of {tree.name(node)}", sibling_path)
    return change._replace(message=f"Deleted {tree.name(node)}.")


def swap_with_sibling(document: Document, node: int, side: str) -> Change:
    """Return the change that swaps a node with its sibling on the `left` or the `right`."""
    if side not in ("left", "right"):
        raise TutorError("Give the side as left or right.")
    tree = document.tree.stored()
    offset = -1 if side == "left" else 1
    edited = editing.with_node_moved(tree, node, offset)
    return tree_change(document, edited, "the change of order", tree.path(node + offset))


def rename_node(document: Document, node: int, name: str) -> Change:
    """Return the change that gives a node a new name, which an automatic name gives way to."""
    tree = document.tree.stored()
    edited = editing.with_name(tree, node, name)
    change = tree_change(document, edited, "the new name")
    for other in with_checkpoints(range(len(tree)), len(tree)):
        if other != node and tree.name(other) == edited.name(node):
            message = f"The node that was {tree.name(other)} is now {edited.name(other)}."
            return change._replace(message=message)
    return change


def set_move_label(document: Document, node: int, label: str) -> Change:
    """Return the change that labels the edge down to a node; `_` removes the label."""
    edited = editing.with_move(document.tree.stored(), node, "" if label == "_" else label)
    return tree_change(document, edited, "the move's label")


def _named_or_next_kind(kind: Kind, kind_name: str) -> Kind:
    """Return the kind that has this name; or with no name, the one that follows `kind`."""
    if kind_name:
        return read_kind(Atom(kind_name, 0)) or kind
    return NEXT_KIND[kind]


def set_kind(document: Document, node: int, kind_name: str) -> Change:
    """Return the change that makes a node MAX, MIN or chance; with no name, the next of those.

    With no name, a node that has a rule goes back to its player.
    """
    tree = document.tree.stored()
    kind = _named_or_next_kind(tree.kinds[node], kind_name)
    if node in tree.rules and not kind_name:
        kind = tree.turn_at(node)
    return tree_change(document, editing.with_kind(tree, node, kind), "the change of player")


def set_level_kind(document: Document, node: int, kind_name: str) -> Change:
    """Return the change that does as `set_kind` does, to every inner node on a node's level."""
    tree = document.tree.stored()
    depth = tree.depths[node]
    kind = _named_or_next_kind(level_kind(tree, depth) or tree.kinds[node], kind_name)
    edited = editing.with_level_kind(tree, depth, kind)
    return tree_change(document, edited, "the change of the level's player")


def level_kind(tree: StoredTree, depth: int) -> Kind | None:
    """Return the kind of all the inner nodes at a depth, or None if they are not of one kind."""
    level = list(tree.levels())[depth]
    kinds = {tree.kinds[node] for node in level if not tree.is_leaf(node)}
    return kinds.pop() if len(kinds) == 1 else None


def set_probability(document: Document, node: int, text: str) -> Change:
    """Return the change that sets the probability of a chance node's child."""
    probability = read_probability(Atom(text, 0, is_quoted=True)) or 0
    edited = editing.with_probability(document.tree.stored(), node, probability)
    return tree_change(document, edited, "the probability")


# The settings


def with_setting(document: Document, key: str, choice: object) -> Change:
    """Return the change that gives one setting a new choice."""
    if key == "wins":
        return _set_win_scoring(document, str(choice))
    settings = document.settings.with_changes(**{key: choice})
    if problem := settings.unused_option_message([key]):
        raise TutorError(problem)
    if key == "algorithm":
        require_rules_followed(document.tree, settings)
    if key == LET:
        settings = with_letters_spelled_as_in(document.tree, settings)
        _require_unknowns_in_tree(document.tree, settings)
    gives_probability = key == LET and document.tree.unknown_probabilities
    if (key == TRANSFORM or gives_probability) and key in settings.active_options:
        validate(document.tree, settings)  # so that what was typed can be mended at once
    if settings.is_on(QUIET_LEAVES) and not document.settings.is_on(QUIET_LEAVES):
        # Refuse now, because no later edit could make the tree suit this setting.
        settings.implementation.validate(document.tree, settings)
    changed = document
    if settings != document.settings:
        changed = _retitled(document, document.with_settings(settings))
    if changed.tree is document.tree:
        message = ""
    elif changed.tree.utilities:
        message = "Each lowest group of leaves is now one leaf, with a value for each player."
    else:
        message = "Each tuple is a node with its own leaves again."
    return Change(changed, "the change of settings", message=message, clears_selection=True)


def require_rules_followed(tree: Tree, settings: Settings) -> None:
    """Raise TutorError, with the reason, if the tree has a rule that this search cannot follow."""
    if tree.rules and not settings.implementation.follows_node_rules:
        validate(tree, settings)


def _require_unknowns_in_tree(tree: Tree, settings: Settings) -> None:
    """Raise TutorError if the settings give a value to a letter that the tree lacks."""
    if missing := unknown_values(settings).keys() - set(tree.letters):
        letter = min(missing)
        if tree.letters:
            raise TutorError(f"No leaf is {letter}. This tree has {letters_text(tree.letters)}.")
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
    message = ""
    if tree.first_player is not document.tree.first_player:
        message = f"The dice also chose who moves first: {tree.first_player.name}."
    change = tree_change(document, tree, "the random leaves")
    return change._replace(message=message, is_fresh_start=True)


def swap_players(document: Document) -> Change:
    """Return the change that makes each MAX node MIN, and each MIN node MAX."""
    tree = document.tree.stored()
    swapped = tree.with_first_player(tree.first_player.opponent)
    return tree_change(document, swapped, "the swap of MAX and MIN")


def sort_moves(document: Document, best_first: bool) -> Change:
    """Return the change that sorts each node's children, with its best or its worst move first."""
    tree = document.tree
    settings = document.settings
    sorted_tree: Tree
    if isinstance(tree, GameTree):
        sorting = Sorting(best_first, settings.depth, settings.order == "left")
        sorted_tree = sorted_game(tree, sorting)
    else:
        from tutor.explain.comparison import require_letter_values  # not needed at the start

        require_letter_values(tree, settings, "Reordering")
        whole_tree = unfolded(tree, settings, MOST_REORDERED, "Reordering")
        sorted_tree = reordered(whole_tree, settings, best_first)
    message = f"Each player's {'best' if best_first else 'worst'} move now comes first."
    change = tree_change(document, sorted_tree, "the reordering")
    return change._replace(message=message, clears_selection=True)


def set_position(document: Document, position: Position) -> Change:
    """Return the change that replaces the tree by the game tree from this position."""
    changed = document._replace(
        tree=GameTree(position), title=position.title, about="", credit="", notes=()
    )
    return Change(changed, "the new position", clears_selection=True)
