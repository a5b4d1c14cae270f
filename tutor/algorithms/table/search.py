"""Searching with a transposition table, as the screen lists it."""

from collections.abc import Callable

from tutor.core.recorder import Recorder
from tutor.core.settings import Settings
from tutor.core.steps import Bound, TableEntry
from tutor.core.tree import CHANCE, NO_NODE, Kind
from tutor.core.values import INF, Value

EXACT, LOWER, UPPER = Bound.EXACT, Bound.LOWER, Bound.UPPER


class TableSearch:
    def __init__(self, record: Recorder, search: Callable[..., Value]) -> None:
        self.record, self.move_order, self.tree = record, record.move_order, record.move_order.tree
        self.search = search
        self.tries_its_move_first = tries_its_move_first(record.settings)

    def value(self, node: int, alpha: Value = -INF, beta: Value = INF) -> Value:
        record, tree, limit = self.record, self.tree, self.move_order.depth_limit
        ply = tree.depths[node]
        left = None if limit is None else limit - ply
        if (left is not None and left <= 0) or not tree.children(node):
            return self.leaf_or_past_the_limit(node, alpha, beta)
        key = tree.position_key(node, left)
        entry = record.table.get(key)
        if entry:
            v = tree.value_plies_later(entry.v, ply)
            if is_deep_enough(entry, left) and settles(entry.bound, v, alpha, beta):
                record.guess_flags |= entry.guess_flags
                record.deeper_hits += entry.plies_left != left
                return record.table_hit(node, entry, v, alpha, beta)
            record.table_skip(node, entry, alpha, beta)
        if self.tries_its_move_first:
            self.order_moves(node, entry)
        guesses_elsewhere, record.guess_flags = record.guess_flags, 0
        v = self.search(node, alpha, beta)
        if bound := proved(tree.kinds[node], v, alpha, beta):
            line, kept = record.returned_line, tree.value_plies_later(v, -ply)
            record.table_store(
                key, TableEntry(node, left, kept, bound, line, record.guess_flags, len(record))
            )
        record.guess_flags |= guesses_elsewhere
        return v

    def order_moves(self, node: int, entry: TableEntry | None) -> None:
        self.move_order.reordered.pop(node, None)
        if entry and entry.line and self.tree.kinds[node] is not CHANCE:
            best = self.tree.matching_child(node, entry.line[0])
            if best != NO_NODE:
                self.move_order.put_first(node, best)

    def leaf_or_past_the_limit(self, node: int, alpha: Value, beta: Value) -> Value:
        """These are not stored. An order is forgotten, since a node's number may be used again."""
        self.move_order.reordered.pop(node, None)
        return self.search(node, alpha, beta)


def tries_its_move_first(settings: Settings) -> bool:
    return settings.is_on("deepen") and settings.choice("reorder") == "best"


def is_deep_enough(entry: TableEntry, left: int | None) -> bool:
    return entry.plies_left is None or (left is not None and entry.plies_left >= left)


def settles(bound: Bound, v: Value, alpha: Value, beta: Value) -> bool:
    return bound is EXACT or (v >= beta if bound is LOWER else v <= alpha)


def proved(kind: Kind, v: Value, alpha: Value, beta: Value) -> Bound:
    """What v proves against the window on entry. Strict pruning can hand down α = β, and a v that
    equals both proves nothing."""
    if kind is CHANCE or alpha < v < beta:
        return EXACT
    if v == alpha == beta:
        return Bound.NONE
    if v <= alpha:
        return EXACT if v == -INF else UPPER
    return EXACT if v == INF else LOWER
