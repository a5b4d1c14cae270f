"""Which children one search from the root may visit, and in what order."""

from collections.abc import Iterator, Sequence

from tutor.core.options import QUIET_LEAVES
from tutor.core.settings import Settings
from tutor.core.tree import MAX_LEVELS, NO_NODE, ROOT, Tree

_NONE = range(0)


class MoveOrder:
    is_growing = False  # whether the tree that is drawn gains nodes from step to step

    def __init__(
        self, tree: Tree, settings: Settings, reordered: dict[int, Sequence[int]] | None = None
    ) -> None:
        """`reordered` holds, in search order, the children that do not keep the tree's order."""
        self.tree, self.depth_limit, self.reordered = tree, settings.depth_limit, reordered or {}
        self._horizon = MAX_LEVELS + 1 if self.depth_limit is None else self.depth_limit
        self._is_from_left, self.uses_quiescence = (
            settings.order == "left",
            settings.is_on(QUIET_LEAVES),
        )

    def children(self, node: int) -> Sequence[int]:
        """In search order. At the depth limit there are none, or only those that make it quiet."""
        if self.tree.depths[node] >= self._horizon:
            return self._past_the_limit(node) if self.uses_quiescence else _NONE
        if self.reordered and node in self.reordered:
            return self.reordered[node]
        children = self.tree.children(node)
        return children if self._is_from_left else children[::-1]

    @property
    def child_source(self) -> "MoveOrder | Tree":
        """What a search asks for `children`: the tree itself, where that gives the same."""
        is_plain = self.depth_limit is None and self._is_from_left and not self.reordered
        return self.tree if is_plain and type(self) is MoveOrder else self

    def _past_the_limit(self, node: int) -> Sequence[int]:
        children = self.tree.quiescence_children(node)
        if self._is_from_left or not children:
            return children
        standing = int(self.tree.is_stand_pat(children[0]))  # it comes first in either order
        return [*children[:standing], *children[standing:][::-1]]

    def is_past_the_limit(self, node: int) -> bool:
        """At it, or below it."""
        return self.tree.depths[node] >= self._horizon

    def stops_at(self, node: int) -> bool:
        """Whether the depth limit keeps the search from this node's children."""
        return self.is_past_the_limit(node) and not self.children(node)

    def is_beyond(self, node: int) -> bool:
        """Whether the depth limit keeps the search from this node."""
        if self.tree.depths[node] <= self._horizon:
            return False
        parent = self.tree.parents[node]
        return node not in self.children(parent) or self.is_beyond(parent)

    def put_first(self, node: int, child: int) -> None:
        """The others keep the tree's order."""
        self.reordered.pop(node, None)
        if (usual := self.children(node))[0] != child:
            self.reordered[node] = (child, *(each for each in usual if each != child))

    def levels(self, most: int) -> list[list[int]] | None:
        """All that is drawn, each level from the left; or None if that is over `most` nodes."""
        levels, count = [[ROOT]], 1
        while levels[-1]:
            levels.append([])
            for node in levels[-2]:
                levels[-1] += self.drawn_children(node)
                if count + len(levels[-1]) > most:
                    return None
            count += len(levels[-1])
        return levels[:-1]

    def reachable_children(self, node: int) -> Sequence[int]:
        """The children that can be reached, from the left."""
        return self.children(node) if self._is_from_left else self.children(node)[::-1]

    def postorder(self, top: int = ROOT) -> Iterator[int]:
        """Every node down to the depth limit, in the order in which minimax finishes them."""
        for child in self.children(top):
            yield from self.postorder(child)
        yield top

    def siblings_after(self, child: int) -> Sequence[int]:
        """The siblings that the search would visit after this child."""
        siblings = self.children(self.tree.parents[child])
        return siblings[siblings.index(child) + 1 :]

    def children_from_left(self, node: int) -> Sequence[int]:
        """All the children as they are drawn, from the left."""
        return self.reachable_children(node) or self.tree.children(node)

    def drawn_children(self, node: int) -> Sequence[int]:
        """Its children in a picture of the whole tree, where a game ends at the depth limit."""
        return self.reachable_children(node) if self.tree.is_lazy else self.children_from_left(node)

    def siblings_from_left(self, node: int) -> Sequence[int]:
        """This node and its siblings as they are drawn."""
        return [ROOT] if node == ROOT else self.children_from_left(self.tree.parents[node])

    def abridged(self, most: int, kept: Sequence[int] = (), opened: int = NO_NODE) -> "MoveOrder":
        """With about `most` nodes drawn, if its search has no need to show them all. The `kept`
        nodes are among them, and the children of `opened`."""
        return self

    def progress_before(self, node: int) -> float:
        """A rough share of the tree that lies behind this node, from 0 to 1."""
        done, share = 0.0, 1.0
        for child in self.tree.lineage(node)[1:]:
            count = len(self.children(self.tree.parents[child]))
            share /= count
            done += share * (count - 1 - len(self.siblings_after(child)))
        return done
