"""The text on a node and on the edge above it. Screens and figures both use these."""

from collections.abc import Iterable

from tutor.core.frame import Frame, Status
from tutor.core.presenter import Mover, NodeView, Presenter
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, NO_NODE, ROOT, Tree
from tutor.core.values import show
from tutor.games.game import short_player_name
from tutor.games.position_tree import PositionTree
from tutor.system.text import shorten

STAR = "*"  # beside a node whose value a learner's program read
_MAX_NAME_LENGTH = 14
_MAX_GAME_NAME_LENGTH = 24  # such a name is a move in words
_MAX_RULE_LENGTH = 24


def short_name(tree: Tree, node: int) -> str:
    """Return a node's name, shortened if it is too long to draw."""
    return shorten(tree.name(node), _MAX_GAME_NAME_LENGTH if tree.is_game else _MAX_NAME_LENGTH)


def drawn_name(tree: Tree, node: int) -> str:
    """Return a node's short name, or nothing for a leaf that is named after its own letter."""
    return "" if is_named_after_its_letter(tree, node) else short_name(tree, node)


def is_named_after_its_letter(tree: Tree, node: int) -> bool:
    """Return whether a node is an unknown leaf whose name is its letter."""
    return node in tree.unknowns and tree.unknowns[node] == tree.name(node)


def rule_text(tree: Tree, node: int) -> str:
    """Return what a picture says of a node's rule, such as `median`, or nothing if it has none."""
    return shorten(tree.rules[node].label(tree), _MAX_RULE_LENGTH) if node in tree.rules else ""


def has_leaf_notes(tree: Tree) -> bool:
    """Return whether a picture has small print under leaves: `never` pruned, or `was 3`."""
    if tree.is_lazy:
        return False
    return tree.stored().untransformed is not None or len(tree.letters) > 1


def final_leaf_notes(trace: Trace) -> dict[int, str]:
    """Return the small print of each leaf that has some at the last step, to keep room for it."""
    if not has_leaf_notes(trace.tree):
        return {}
    presenter = Frame.last(trace).presenter
    notes = {leaf: presenter.node_view(leaf).note for leaf in trace.tree.leaves()}
    return {leaf: note for leaf, note in notes.items() if note}


def name_beside_board(tree: Tree, node: int) -> str:
    """Return a node's name, or nothing if it only says what the board and the edge above show."""
    is_named_after_its_move = tree.name(node) != tree.identifier(node)
    return "" if is_named_after_its_move else drawn_name(tree, node)


def leaf_text(tree: Tree, node: int) -> str:
    """Return a leaf's value as it is drawn: `3`, `(1,2)`, `?`, `x` or `x=3`."""
    value = tree.value(node)
    if value is None:
        return tree.stored().leaf_text(node)
    return f"{tree.unknowns[node]}={show(value)}" if node in tree.unknowns else show(value)


def edge_text(tree: Tree, node: int, probability_prefix: str = "p=") -> str:
    """Return the move and any probability for the edge down to a node.

    An unknown probability is followed by any value that it has, as in `1 - p (0.7)`.
    """
    if node == ROOT:
        return ""
    move = tree.move(node)
    text = shorten(move, _MAX_NAME_LENGTH) if move else ""
    if tree.kinds[tree.parents[node]] is not CHANCE:
        return text
    probability = tree.probability_text(node)
    unknown = tree.unknown_probabilities.get(node)
    if unknown and unknown.letter in tree.stored().letter_values:
        probability += f" ({show(tree.probability(node))})"
    elif not tree.unknown_probabilities:  # beside an unknown p, `p=0.5` would seem to be its value
        probability = probability_prefix + probability
    return f"{text} {probability}".lstrip()


def probability_text(tree: Tree, node: int) -> str:
    """Return the bare probability of the edge down to a node, or nothing if it has none."""
    if node == ROOT or tree.kinds[tree.parents[node]] is not CHANCE:
        return ""
    return tree.probability_text(node)


def full_edge_text(tree: Tree, node: int, view: NodeView) -> str:
    """Return the text for the edge down to a node, followed by what the search adds to it."""
    return f"{edge_text(tree, node)} {view.edge_label}".strip()


def is_cut_off(frame: Frame, node: int) -> bool:
    """Return whether this node is the top of a pruned subtree."""
    parent = frame.tree.parents[node]
    if parent == NO_NODE or frame.state(parent) is None:
        return False
    return frame.status(node) is Status.PRUNED


def is_never_played(frame: Frame, node: int) -> bool:
    """Return whether a rule above this node, such as a fixed move, rules out the way to it."""
    return frame.move_order.barred_at(node) != NO_NODE


def common_mover(movers: Iterable[Mover]) -> Mover | None:
    """Return the one mover that all of these are, or None if they differ or there are none."""
    distinct = set(movers)
    return distinct.pop() if len(distinct) == 1 else None


def level_mover(presenter: Presenter, nodes: Iterable[int]) -> Mover | None:
    """Return who moves at these nodes, or None unless it is the same at all of them."""
    return common_mover(presenter.node_view(node).mover for node in nodes)


def player_name(tree: PositionTree, mover: Mover) -> str:
    """Return the game's own short name for a mover, such as `X` for MAX."""
    first, second = tree.game.players
    return short_player_name(second if mover.seat == 1 else first)
