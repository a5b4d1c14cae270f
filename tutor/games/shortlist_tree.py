"""A small tree of a few moves and their best replies, whose leaves stand for deeper searches."""

from collections.abc import Sequence
from contextlib import suppress

from tutor.core.draft import Draft
from tutor.core.recorder import StepBudgetExceeded
from tutor.core.tree import MAX, ROOT
from tutor.core.values import Value
from tutor.games.analysis import ESTIMATE, Appraisal, best_moves
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.games.unfolding import StoredGame
from tutor.system.jobs import in_stages

_REPLIES_SHOWN = 2  # to each move


class ShortlistTree(StoredGame):
    """Some appraised moves, each with its best replies. Minimax gives each move its appraisal.

    Its values are for MAX, as in any tree, but an estimate is in the game's unit, such as pawns.
    """

    reads_evaluations = False
    is_editable = False

    def __init__(self, position: Position, moves: Sequence[Appraisal]) -> None:
        """Search for the replies to these moves, and build the tree. This may be slow."""
        source = GameTree(position)
        appraisals: dict[int, Appraisal] = {}  # by the node of `source` that each move leads to

        def expand(parent: int, appraised: Sequence[Appraisal]) -> None:
            children = source.expand(parent, [appraisal.move for appraisal in appraised])
            appraisals.update(zip(children, appraised, strict=True))

        expand(ROOT, moves)
        for child in in_stages(source.children(ROOT)):
            expand(child, _best_replies(position, appraisals[child]))
            for reply in source.children(child):
                expand(reply, [])

        def draft(node: int) -> Draft:
            children = [draft(child) for child in source.children(node)]
            value = None if children else _value_for_max(source, node, appraisals[node])
            return Draft(children, value, source.name(node), source.kinds[node], source.move(node))

        super().__init__(draft(ROOT), source, source_nodes=list(range(len(source))))
        self.appraisals = appraisals  # `source` was made level by level, so it has our numbers

    @property
    def has_estimates(self) -> bool:
        return any(appraisal.outcome == ESTIMATE for appraisal in self.appraisals.values())


def _best_replies(position: Position, move: Appraisal) -> list[Appraisal]:
    """Return the best replies in the search that appraised a move, or none if they are unknown."""
    depth = move.search.depth
    if depth != 1:
        settings = move.search._replace(depth=None if depth is None else depth - 1)
        with suppress(StepBudgetExceeded):
            return best_moves(position.played(move.move), settings, _REPLIES_SHOWN, move.moves[1:2])
    return []


def _value_for_max(tree: GameTree, node: int, move: Appraisal) -> Value:
    """Return the worth of the move to a node. A win is counted in plies from the root."""
    parent = tree.parents[node]
    value = move.value if tree.kinds[parent] is MAX else -move.value
    if move.outcome == ESTIMATE:
        return move.unit.amount(value)
    return tree.value_plies_later(value, tree.depths[parent])
