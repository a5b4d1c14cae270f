"""Which children one search from the root may visit, and in what order."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from tutor.model.tree import ROOT, Tree
from tutor.search.settings import Settings

_NONE = range(0)


class Route:
    def __init__(
        self,
        tree: Tree,
        settings: Settings,
        reordered: Mapping[int, Sequence[int]] = MappingProxyType({}),
    ) -> None:
        """`reordered` holds, in search order, the children that do not keep the tree's order."""
        self.tree, self.limit, self.reordered = tree, settings.depth, reordered
        self._is_from_left = settings.order == "left"

    def children(self, node: int) -> Sequence[int]:
        """In search order; none at the depth limit."""
        if self.tree.depths[node] == self.limit:
            return _NONE
        if self.reordered and node in self.reordered:
            return self.reordered[node]
        children = self.tree.children(node)
        return children if self._is_from_left else children[::-1]

    def reached(self, top: int = ROOT) -> Iterator[int]:
        """Every node down to the depth limit, in the order in which minimax finishes them."""
        for child in self.children(top):
            yield from self.reached(child)
        yield top

    def after(self, child: int) -> Sequence[int]:
        """The siblings that the search would visit after this child."""
        siblings = self.children(self.tree.parents[child])
        return siblings[siblings.index(child) + 1 :]

    def row(self, node: int) -> Sequence[int]:
        """All the children as they are drawn, from the left."""
        if node not in self.reordered:
            return self.tree.children(node)
        return self.reordered[node] if self._is_from_left else self.reordered[node][::-1]

    def row_of(self, node: int) -> Sequence[int]:
        """This node and its siblings as they are drawn."""
        return [ROOT] if node == ROOT else self.row(self.tree.parents[node])

    def share_before(self, node: int) -> float:
        """A rough share of the tree that lies behind this node, from 0 to 1."""
        done, share = 0.0, 1.0
        for child in self.tree.lineage(node)[1:]:
            count = len(self.tree.siblings(child))
            share /= count
            done += share * (count - 1 - len(self.after(child)))
        return done
