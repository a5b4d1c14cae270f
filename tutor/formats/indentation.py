"""A tree from lines that are each indented under their parent."""

from tutor.core.stored_tree import Draft
from tutor.core.tree import MAX_LEVELS, TOO_MANY_LEVELS
from tutor.core.values import UNKNOWNS
from tutor.formats.labels import childless
from tutor.system.errors import SourceError


class Indentation:
    def __init__(self, shares_by_name: bool = False) -> None:
        """With `shares_by_name`, a name with nothing under it is an earlier node of that name."""
        self._named: dict[str | None, Draft] | None = {} if shares_by_name else None
        self.has_shared = False
        self.root: Draft | None = None
        self._open: list[tuple[int, Draft, list[Draft] | None]] = []  # indent, node, its children

    def add(self, indent: int, node: Draft, is_complete: bool) -> None:
        """A node is complete if its own line gives its value or its children."""
        at, sibling_indent = node.offset, self._close(indent)
        if self.root is None:
            self.root = node
        elif not self._open:
            problem = "There are two roots. Indent this line under its parent, or delete it."
            raise SourceError(problem, at)
        elif sibling_indent not in (None, indent):
            raise SourceError("This line is not indented like any line above it.", at)
        elif (siblings := self._open[-1][2]) is None:
            problem = "The line above is a leaf or lists its children, so nothing can go under it."
            raise SourceError(f"{problem} An inner node's evaluation is written eval=3.", at)
        else:
            siblings.append(node)
        if len(self._open) > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, at)
        self._open.append((indent, node, None if is_complete else []))

    def _close(self, indent: int) -> int | None:
        closed = None
        while self._open and self._open[-1][0] >= indent:
            closed, node, children = self._open.pop()
            if children == []:
                self._share(node)
            node.children = children or node.children
            if node.name and self._named is not None:
                self._named[node.name] = node
        return closed

    def _share(self, node: Draft) -> None:
        earlier = (
            self._named.get(node.name)
            if self._named and node.value is None and not node.extra
            else None
        )
        is_counted = self.root is not None and self.root.extra is not None
        if earlier is None and (node.extra is not None or is_counted):  # the game goes on unseen
            return
        if earlier is None and node.name in UNKNOWNS and node.value is None:
            node.name, node.extra = None, node.name
            return
        if earlier is None:
            raise childless(node.name, node.offset or 0)
        node.children, node.value = earlier.children, earlier.value
        node.extra = node.extra or earlier.extra
        node.kind, self.has_shared = node.kind or earlier.kind, True

    def finish(self, end: int) -> Draft:
        self._close(0)
        if self.root is None:
            raise SourceError("The file has no nodes.", end)
        return self.root
