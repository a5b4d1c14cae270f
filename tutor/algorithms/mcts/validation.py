"""Checks that the counts in a tree, and the results given for its playouts, make sense."""

from tutor.algorithms.mcts.open_tree import asks_only_for_selection, is_open_ended
from tutor.algorithms.mcts.options import RESULT_WORDS, given_results
from tutor.algorithms.mcts.rewards import owner_seat
from tutor.core.depth_first import require_values
from tutor.core.settings import Settings
from tutor.core.tree import ROOT, PlayoutCounts, Tree
from tutor.core.values import Value, parse_value, parse_values, show
from tutor.system.errors import TutorError


def validate(tree: Tree, settings: Settings) -> None:
    """Raise TutorError, with the reason, if MCTS cannot search this tree."""
    win, _, loss = parse_values(settings.choice("rewards"))
    for result in given_results(settings):
        if result not in RESULT_WORDS and not loss <= parse_value(result) <= win:
            raise _out_of_range(f"A playout's reward is given as {result}", loss, win)
    _require_endings(tree, settings)
    for node in tree.playout_counts:
        _validate_counts(tree, node, loss, win)


def _require_endings(tree: Tree, settings: Settings) -> None:
    """Raise TutorError unless the leaves or the `playouts` option say how playouts end."""
    has_unset_unknown = any(tree.value(leaf) is None for leaf in tree.unknowns)
    if has_unset_unknown or tree.utilities or not is_open_ended(tree, settings):
        require_values(tree, depth_limit=None)
    elif not (given_results(settings) or _can_select(tree, settings)):
        raise TutorError(
            "This tree does not say how a playout ends, so give the next results: "
            "playouts win, loss. Each is for the player who moves into the new node."
        )


def _can_select(tree: Tree, settings: Settings) -> bool:
    """Return whether only a selection is asked for, and there are visits to base it on."""
    has_visits = any(counts.visits for counts in _children_counts(tree, ROOT))
    return has_visits and asks_only_for_selection(tree, settings)


def _validate_counts(tree: Tree, node: int, loss: Value, win: Value) -> None:
    """Raise TutorError if no run could have given a node its counts."""
    total, visits = tree.playout_counts[node]
    name = tree.name(node)
    parent = tree.parents[node]
    if node != ROOT and parent not in tree.playout_counts:
        raise TutorError(f"{name} has counts, but {tree.name(parent)}, above it, has none.")
    if not visits * loss <= total <= visits * win:
        raise _out_of_range(f"{name} has {show(total)} from {visits:,} visits", loss, win)
    visits_below = sum(counts.visits for counts in _children_counts(tree, node))
    if visits_below > visits:
        raise TutorError(
            f"{name} has {visits:,} visits, but its children have {visits_below:,} between them."
        )


def _out_of_range(claim: str, loss: Value, win: Value) -> TutorError:
    """Return the error for a claim that the rewards do not allow."""
    return TutorError(
        f"{claim}, but one playout's reward is from {show(loss)} to {show(win)}. "
        "Correct the number, or change the rewards option."
    )


def _children_counts(tree: Tree, node: int) -> list[PlayoutCounts]:
    """Return the counts that the tree gives for a node's children. Some may have none."""
    given = tree.playout_counts
    return [given[child] for child in tree.children(node) if child in given]


def totals_look_one_sided(tree: Tree) -> bool:
    """Return whether the given totals make sense only if they all count one player's wins.

    A node's wins should be its children's losses, plus at most one for each playout that began at
    the node itself. Some courses add up the children's wins instead.
    """
    has_evidence = False
    for node, (total, visits) in tree.playout_counts.items():
        below = _children_counts(tree, node)
        if not below or owner_seat(tree, node) == owner_seat(tree, tree.children(node)[0]):
            continue
        wins_below = sum(counts.total for counts in below)
        visits_below = sum(counts.visits for counts in below)
        losses_below = visits_below - wins_below
        own_playouts = visits - visits_below
        if 0 <= total - losses_below <= own_playouts:
            continue
        if not 0 <= total - wins_below <= own_playouts:
            return False
        has_evidence = True
    return has_evidence
