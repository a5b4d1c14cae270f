"""Searching with a transposition table, as the screen lists it."""

from collections.abc import Callable

from tutor.core.node_rules import is_player_node
from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.steps import Bound, TableEntry
from tutor.core.tree import NO_NODE
from tutor.core.values import INF, Value

# Looking these up on the enum would slow every call.
_EXACT = Bound.EXACT
_LOWER = Bound.LOWER
_UPPER = Bound.UPPER


class TableSearch:
    """Stands in front of another search: it looks each position up, and stores what is found."""

    def __init__(self, recorder: Recorder, search: Callable[..., Value]) -> None:
        self.recorder = recorder
        self.move_order = recorder.move_order
        self.tree = recorder.move_order.tree
        self.search = search
        self.tries_best_move_first = tries_best_move_first(recorder.settings)

    def value(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        """Return a node's value, from the table if its entry settles it, or else by search."""
        recorder = self.recorder
        tree = self.tree
        limit = self.move_order.depth_limit
        ply = tree.depths[node]
        plies_left = None if limit is None else limit - ply
        if (plies_left is not None and plies_left <= 0) or not tree.children(node):
            # This is not stored. Any order is forgotten, since a node's number may be used again.
            self.move_order.reordered.pop(node, None)
            return self.search(node, alpha, beta)

        key = tree.position_key(node, plies_left)
        entry = recorder.table.get(key)
        if entry:
            v = tree.value_plies_later(entry.v, ply)
            if is_deep_enough(entry, plies_left) and _settles(entry.bound, v, alpha, beta):
                recorder.guess_flags |= entry.guess_flags
                if entry.plies_left != plies_left:
                    recorder.deeper_hits += 1
                return recorder.table_hit(node, entry, v, alpha, beta)
            recorder.table_skip(node, entry, alpha, beta)
        if self.tries_best_move_first:
            self._put_best_move_first(node, entry)

        flags_elsewhere = recorder.guess_flags
        recorder.guess_flags = 0
        v = self.search(node, alpha, beta)
        bound = _proven_bound(v, alpha, beta) if is_player_node(tree, node) else _EXACT
        if bound:
            new_entry = TableEntry(
                node=node,
                plies_left=plies_left,
                v=tree.value_plies_later(v, -ply),
                bound=bound,
                line=recorder.returned_line,
                guess_flags=recorder.guess_flags,
                step=len(recorder),
            )
            recorder.table_store(key, new_entry)
        recorder.guess_flags |= flags_elsewhere
        return v

    def _put_best_move_first(self, node: int, entry: TableEntry | None) -> None:
        """Search the entry's best move first, or use the usual order if there is none."""
        self.move_order.reordered.pop(node, None)
        if entry and entry.line and is_player_node(self.tree, node):
            best = self.tree.matching_child(node, entry.line[0])
            if best != NO_NODE:
                self.move_order.put_first(node, best)


def tries_best_move_first(settings: Settings) -> bool:
    """Return whether a position that is in the table tries its entry's move first."""
    return settings.is_on("deepen") and settings.choice("reorder") == "best"


def is_deep_enough(entry: TableEntry, plies_left: int | None) -> bool:
    """Return whether an entry looks at least this far ahead. None means to the end."""
    if entry.plies_left is None:
        return True
    return plies_left is not None and entry.plies_left >= plies_left


def _settles(bound: Bound, v: Value, alpha: Value, beta: Value) -> bool:
    """Return whether an entry's value is exact, or is a bound that lies outside this window."""
    if bound is _EXACT:
        return True
    return v >= beta if bound is _LOWER else v <= alpha


def _proven_bound(v: Value, alpha: Value, beta: Value) -> Bound:
    """Return what the v that a player's node returned proves, given its window on entry.

    Strict pruning can hand down α = β, and a v that equals both proves nothing.
    """
    if alpha < v < beta:
        return _EXACT
    if v == alpha == beta:
        return Bound.NONE
    if v <= alpha:
        return _EXACT if v == -INF else _UPPER
    return _EXACT if v == INF else _LOWER
