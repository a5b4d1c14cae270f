"""Building a tree from lines that are each indented under their parent."""

from tutor.core.draft import Draft
from tutor.core.tree import MAX_LEVELS, TOO_MANY_LEVELS
from tutor.formats.labels import empty_node_error
from tutor.formats.letters import Letters
from tutor.system.errors import SourceError

# A line's indent, its node, and its children so far; or None for those, if it can have no more.
_OpenNode = tuple[int, Draft, list[Draft] | None]


class OutlineBuilder:
    """Builds a tree from an outline's nodes, which are added line by line.

    With `shares_by_name`, a name with nothing under it stands for an earlier node of that name.
    """

    def __init__(self, letters: Letters, shares_by_name: bool = False) -> None:
        self._letters = letters
        self.root: Draft | None = None
        self.has_shared_nodes = False
        self._shares_by_name = shares_by_name
        self._nodes_by_name: dict[str | None, Draft] = {}
        self._open_nodes: list[_OpenNode] = []  # from the root down to the latest line

    def add(self, indent: int, node: Draft, is_complete: bool) -> None:
        """Add the next line's node, which is complete if that line gives its value or children.

        Raise SourceError if the indent gives it no parent.
        """
        sibling_indent = self._close_nodes(indent)
        if self.root is None:
            self.root = node
        elif not self._open_nodes:
            problem = "There are two roots. Indent this line under its parent, or delete it."
            raise SourceError(problem, node.offset)
        elif sibling_indent not in (None, indent):
            raise SourceError("This line is not indented like any line above it.", node.offset)
        else:
            _, _, siblings = self._open_nodes[-1]
            if siblings is None:
                raise SourceError(
                    "The line above is a leaf or lists its children, so nothing can go under it. "
                    "An inner node's evaluation is written eval=3.",
                    node.offset,
                )
            siblings.append(node)
        if len(self._open_nodes) > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, node.offset)
        self._open_nodes.append((indent, node, None if is_complete else []))

    def finish(self, error_offset: int) -> Draft:
        """Return the root. Raise SourceError at `error_offset` if no node was added."""
        self._close_nodes(0)
        if self.root is None:
            raise SourceError("The file has no nodes.", error_offset)
        return self.root

    def _close_nodes(self, indent: int) -> int | None:
        """Finish the open nodes that are indented this far or more, and return the least indent."""
        closed_indent = None
        while self._open_nodes and self._open_nodes[-1][0] >= indent:
            closed_indent, node, children = self._open_nodes.pop()
            if children:
                node.children = children
            elif children is not None:
                self._resolve_empty_node(node)
            if node.name and self._shares_by_name:
                self._nodes_by_name[node.name] = node
        return closed_indent

    def _resolve_empty_node(self, node: Draft) -> None:
        """Make a node with nothing under it a shared node, an untried move or an unknown leaf.

        Raise UnusableTextError if it can be none of those.
        """
        is_only_a_name = node.value is None and not node.extra
        if is_only_a_name and (earlier := self._nodes_by_name.get(node.name)):
            node.children = earlier.children
            node.value = earlier.value
            node.extra = earlier.extra
            node.kind = node.kind or earlier.kind
            node.rule = node.rule or earlier.rule
            self.has_shared_nodes = True
            return
        root_has_counts = self.root is not None and self.root.extra is not None
        if node.extra is not None or root_has_counts:  # the game goes on unseen
            return
        error = empty_node_error(node.name, node.offset or 0)
        if node.value is not None or node.rule:
            raise error
        if node.kind and not self._letters.is_certain(node.name or ""):
            raise error
        self._letters.take_undefined_name(node, error)
