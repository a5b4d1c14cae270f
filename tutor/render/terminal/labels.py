"""The text on a node and on the edge above it. Screens and figures both use these."""

from collections.abc import Iterable

from tutor.core.frame import Frame, Status
from tutor.core.presenter import Mover, NodeView, Presenter
from tutor.core.tree import CHANCE, NO_NODE, ROOT, Tree
from tutor.core.values import show
from tutor.games.game import short_player_name
from tutor.games.position_tree import PositionTree
from tutor.system.text import shorten

STAR = "*"  # beside a node whose value a learner's program read
_MAX_NAME_LENGTH = 14
_MAX_GAME_NAME_LENGTH = 24  # such a name is a move in words


def short_name(tree: Tree, node: int) -> str:
    """Return a node's name, shortened if it is too long to draw."""
    return shorten(tree.name(node), _MAX_GAME_NAME_LENGTH if tree.is_game else _MAX_NAME_LENGTH)


def name_beside_board(tree: Tree, node: int) -> str:
    """Return a node's name, or nothing if it only says what the board and the edge above show."""
    is_named_after_its_move = tree.name(node) != tree.identifier(node)
    return "" if is_named_after_its_move else short_name(tree, node)


def leaf_text(tree: Tree, node: int) -> str:
    """Return a leaf's value as it is drawn: `3`, `(1,2)`, `?`, `x` or `x=3`."""
    value = tree.value(node)
    if value is None:
        return tree.stored().leaf_text(node)
    return f"{tree.unknowns[node]}={show(value)}" if node in tree.unknowns else show(value)


def edge_text(tree: Tree, node: int, probability_prefix: str = "p=") -> str:
    """Return the move and any probability for the edge down to a node."""
    if node == ROOT:
        return ""
    move = tree.move(node)
    text = shorten(move, _MAX_NAME_LENGTH) if move else ""
    if tree.kinds[tree.parents[node]] is CHANCE:
        return f"{text} {probability_prefix}{show(tree.probability(node))}".lstrip()
    return text


def probability_text(tree: Tree, node: int) -> str:
    """Return the bare probability of the edge down to a node, or nothing if it has none."""
    if node == ROOT or tree.kinds[tree.parents[node]] is not CHANCE:
        return ""
    return show(tree.probability(node))


def full_edge_text(tree: Tree, node: int, view: NodeView) -> str:
    """Return the text for the edge down to a node, followed by what the search adds to it."""
    return f"{edge_text(tree, node)} {view.edge_label}".strip()


def is_cut_off(frame: Frame, node: int) -> bool:
    """Return whether this node is the top of a pruned subtree."""
    parent = frame.tree.parents[node]
    if parent == NO_NODE or frame.state(parent) is None:
        return False
    return frame.status(node) is Status.PRUNED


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
