"""Which children one search from the root may visit, and in what order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tutor.core.options import QUIET_LEAVES
from tutor.core.settings import Settings
from tutor.core.tree import MAX_LEVELS, NO_NODE, ROOT, Tree

_NO_CHILDREN = range(0)


class MoveOrder:
    """A tree as one search sees it: cut off at the depth limit, with children in search order."""

    is_growing = False  # whether the tree that is drawn gains nodes from step to step

    def __init__(
        self, tree: Tree, settings: Settings, reordered: dict[int, Sequence[int]] | None = None
    ) -> None:
        """`reordered` gives, by node, the children that are searched in an order of their own."""
        self.tree = tree
        self.depth_limit = settings.depth_limit
        self.reordered = reordered or {}
        self.uses_quiescence = settings.is_on(QUIET_LEAVES)
        self._horizon = MAX_LEVELS + 1 if self.depth_limit is None else self.depth_limit
        self._is_from_left = settings.order == "left"
        self._rules = tree.rules

    # For the search

    def children(self, node: int) -> Sequence[int]:
        """Return the children that the search may visit, in its order.

        At the depth limit there are none, unless a quiescence search follows captures.
        """
        if self.tree.depths[node] >= self._horizon:
            return self._quiescence_children(node) if self.uses_quiescence else _NO_CHILDREN
        if self.reordered and node in self.reordered:
            return self.reordered[node]
        children = self.tree.children(node)
        if node in self._rules:
            children = self._rules[node].permitted_children(children)
        return children if self._is_from_left else children[::-1]

    def _quiescence_children(self, node: int) -> Sequence[int]:
        """Return the captures in search order. Standing pat comes first in either order."""
        children = self.tree.quiescence_children(node)
        if self._is_from_left or not children:
            return children
        if self.tree.is_stand_pat(children[0]):
            return [children[0], *reversed(children[1:])]
        return list(reversed(children))

    @property
    def child_source(self) -> MoveOrder | Tree:
        """What a search should ask for `children`: the tree itself if that gives the same."""
        is_whole = self.depth_limit is None and not self._rules
        is_plain = is_whole and self._is_from_left and not self.reordered
        return self.tree if is_plain and type(self) is MoveOrder else self

    def put_first(self, node: int, child: int) -> None:
        """Search this child of a node first, and the others in their usual order."""
        self.reordered.pop(node, None)
        usual = self.children(node)
        if usual[0] != child:
            self.reordered[node] = (child, *(other for other in usual if other != child))

    def siblings_after(self, child: int) -> Sequence[int]:
        """Return the siblings that the search would visit after this child."""
        siblings = self.children(self.tree.parents[child])
        return siblings[siblings.index(child) + 1 :]

    def postorder(self, top: int = ROOT) -> Iterator[int]:
        """Yield every node down to the depth limit, in the order in which minimax finishes them."""
        for child in self.children(top):
            yield from self.postorder(child)
        yield top

    def progress_before(self, node: int) -> float:
        """Return a rough share, from 0 to 1, of the tree that is searched before this node."""
        done = 0.0
        share = 1.0
        for ancestor in self.tree.lineage(node)[1:]:
            sibling_count = len(self.children(self.tree.parents[ancestor]))
            share /= sibling_count
            done += share * (sibling_count - 1 - len(self.siblings_after(ancestor)))
        return done

    # What the search never sees

    def is_past_the_limit(self, node: int) -> bool:
        """Return whether a node is at the depth limit, or below it."""
        return self.tree.depths[node] >= self._horizon

    def stops_at(self, node: int) -> bool:
        """Return whether the depth limit keeps the search from this node's children."""
        return self.is_past_the_limit(node) and not self.children(node)

    def is_beyond(self, node: int) -> bool:
        """Return whether the depth limit, or a node's rule, keeps the search from this node."""
        if self.tree.depths[node] <= self._horizon:
            return self.barred_at(node) != NO_NODE
        parent = self.tree.parents[node]
        return node not in self.children(parent) or self.is_beyond(parent)

    def is_limited(self, node: int) -> bool:
        """Return whether a node's rule, such as a fixed move, rules out some of its children."""
        if node not in self._rules:
            return False
        children = self.tree.children(node)
        return len(self._rules[node].permitted_children(children)) < len(children)

    def barred_at(self, node: int) -> int:
        """Return the highest ancestor whose rule does not permit the way here, or NO_NODE."""
        if self._rules:
            for parent, child in pairwise(self.tree.lineage(node)):
                rule = self._rules.get(parent)
                if rule and child not in rule.permitted_children(self.tree.children(parent)):
                    return parent
        return NO_NODE

    # For drawing

    def reachable_children(self, node: int) -> Sequence[int]:
        """Return the children that the search may visit, from the left."""
        return self.children(node) if self._is_from_left else self.children(node)[::-1]

    def children_from_left(self, node: int) -> Sequence[int]:
        """Return a node's children from the left, even those that the search never sees."""
        if self.is_limited(node):
            return self.tree.children(node)
        return self.reachable_children(node) or self.tree.children(node)

    def siblings_from_left(self, node: int) -> Sequence[int]:
        """Return a node and its siblings, in the order in which they are drawn."""
        return [ROOT] if node == ROOT else self.children_from_left(self.tree.parents[node])

    def drawn_children(self, node: int) -> Sequence[int]:
        """Return a node's children in a picture of the whole tree. A game ends at the limit."""
        if self.tree.is_lazy:
            return self.reachable_children(node)
        return self.children_from_left(node)

    def levels(self, most: int) -> list[list[int]] | None:
        """Return the nodes that are drawn, level by level; or None if there are over `most`."""
        levels = []
        level = [ROOT]
        count = 1
        while level:
            levels.append(level)
            next_level: list[int] = []
            for node in level:
                next_level += self.drawn_children(node)
                if count + len(next_level) > most:
                    return None
            count += len(next_level)
            level = next_level
        return levels

    def abridged(self, most: int, kept: Sequence[int] = (), opened: int = NO_NODE) -> MoveOrder:
        """Return a copy that draws about `most` nodes, if the search need not show them all.

        The `kept` nodes are among those drawn, and so are the children of `opened`.
        """
        return self
