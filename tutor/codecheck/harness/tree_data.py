"""Building a tree as plain data: nested lists or dicts, a map of names, or a row of its leaves."""

from __future__ import annotations

from typing import Any, Callable

from .protocol import JsonObject, Resolver
from .read_tracking import TreeDict, TreeList, TreeName, TreeNumber, TreeTuple, tag


class DataTree:
    """A request's tree, from which each plain-data format can be built."""

    def __init__(self, tree: JsonObject, tree_format: JsonObject, resolve: Resolver) -> None:
        self._format = tree_format
        self._children = tree["children"]
        self._kinds = tree["kinds"]
        self._probabilities = tree["probabilities"]
        self._names = [tag(TreeName(name), node) for node, name in enumerate(tree["names"])]
        is_from_mover = tree_format.get("perspective") == "mover"
        self._values = [
            tag(TreeNumber(-value if is_from_mover and self._kinds[node] == "min" else value), node)
            for node, value in enumerate(tree["values"])
        ]
        labels = tree_format.get("labels", {})
        self._labels = {kind: resolve(label) for kind, label in labels.items()}
        self._leaves = [node for node, children in enumerate(self._children) if not children]

    def build(self, name: str) -> Any:
        """Return the input that a request calls by this name."""
        return _BUILDERS[name](self)

    def nested_lists(self, node: int = 0) -> Any:
        """Return the tree as `[[3, 5], [2]]`, or with leaves such as `("D", 3)`."""
        if children := self._children[node]:
            return tag(TreeList(map(self.nested_lists, children)), node)
        if self._format.get("has_named_leaves"):
            return TreeTuple((self._names[node], self._values[node]))
        return self._values[node]

    def nested_pairs(self, node: int = 0) -> Any:
        """Return the tree as tuples such as `(value, children)`, in the format's order."""
        fields = self._format["pair_fields"]
        if "name" in fields and not self._children[node]:
            return self._values[node]
        contents = {
            "name": self._names[node],
            "value": self._values[node],
            "children": TreeList(map(self.nested_pairs, self._children[node])),
        }
        return tag(TreeTuple(contents[field] for field in fields), node)

    def nested_dicts(self, node: int = 0) -> Any:
        """Return the tree as `{"B": {"D": 3}, "C": 2}`."""
        children = self._children[node]
        if not children:
            return self._values[node]
        by_name = {self._names[child]: self.nested_dicts(child) for child in children}
        return tag(TreeDict(by_name), node)

    def records(self, node: int = 0) -> Any:
        """Return the tree as dicts like `{"value": 3, "children": []}`, with the source's keys."""
        children = self._children[node]
        kind = self._kinds[node]
        if not children and self._format.get("has_number_leaves"):
            return self._values[node]
        by_role = {
            "children": TreeList(map(self.records, children)),
            "value": self._values[node],
            "terminal": not children,
            "maximizing": kind == "max",
            "kind": self._labels.get(kind if children else "leaf", self._labels.get(kind)),
            "name": self._names[node],
            "probability": self._probabilities[node],
            "probabilities": [self._probabilities[child] for child in children],
        }
        if children and self._format.get("inner_value_is_none"):
            by_role["value"] = None
        if not children and self._format.get("leaf_children_are_none"):
            by_role["children"] = None
        if self._format.get("omits_unused_keys"):
            del by_role["value" if children else "children"]
        members = self._format["members"].items()
        fields = {key: by_role[role] for key, (role, _) in members if role in by_role}
        return tag(TreeDict(fields), node)

    def root_name(self) -> Any:
        return self._names[0]

    def edges(self) -> Any:
        """Return a map from each node's name to its children's names.

        The format's `leaf_style` says how a leaf appears: it is `absent`; it maps to an `empty`
        list or to its `number`; its value is `inline` among its parent's children; or every node
        maps to a `pair` of children and value.
        """
        leaf_style = self._format["leaf_style"]
        edges = TreeDict()
        for node, children in enumerate(self._children):
            name = self._names[node]
            if leaf_style == "pair":
                child_names = TreeList(self._names[child] for child in children)
                edges[name] = TreeList([child_names, None if children else self._values[node]])
            elif children:
                edges[name] = TreeList(map(self._edge_target, children))
            elif leaf_style == "number":
                edges[name] = self._values[node]
            elif leaf_style == "empty":
                edges[name] = []
        return edges

    def _edge_target(self, child: int) -> Any:
        is_inline = self._format["leaf_style"] == "inline" and not self._children[child]
        return self._values[child] if is_inline else self._names[child]

    def leaf_values(self) -> Any:
        """Return a map from each leaf's name to its value."""
        return TreeDict({self._names[leaf]: self._values[leaf] for leaf in self._leaves})

    def leaf_row(self) -> Any:
        """Return the leaves' values, from left to right."""
        return TreeList(self._values[leaf] for leaf in self._leaves)

    def heap(self) -> Any:
        """Return every node's value, level by level."""
        return TreeList(self._values)


_BUILDERS: dict[str, Callable[[DataTree], Any]] = {
    "nested_lists": DataTree.nested_lists,
    "nested_pairs": DataTree.nested_pairs,
    "nested_dicts": DataTree.nested_dicts,
    "records": DataTree.records,
    "root_name": DataTree.root_name,
    "edges": DataTree.edges,
    "leaf_values": DataTree.leaf_values,
    "leaf_row": DataTree.leaf_row,
    "heap": DataTree.heap,
}
