"""A tree as plain data: nested lists or dicts, a map of names, or a row of its leaves."""

from __future__ import annotations

from typing import Any, Callable

from .tree_objects import Data
from .watching import TreeDict, TreeList, TreeName, TreeNumber, TreeTuple, tagged


class DataTree:
    def __init__(self, tree: Data, form: Data, resolve: Callable[[Any], Any]) -> None:
        self._below, self._kinds, self._form = tree["children"], tree["kinds"], form
        self._odds = tree["probabilities"]
        self._names = [tagged(TreeName(name), at) for at, name in enumerate(tree["names"])]
        are_turned = [form.get("side") == "mover" and kind == "min" for kind in self._kinds]
        self._values = [
            tagged(TreeNumber(-value if are_turned[at] else value), at)
            for at, value in enumerate(tree["values"])
        ]
        self._labels = {kind: resolve(label) for kind, label in form.get("labels", {}).items()}
        self._leaves = [at for at, children in enumerate(self._below) if not children]

    def lists(self, node: int = 0) -> Any:
        if children := self._below[node]:
            return tagged(TreeList(map(self.lists, children)), node)
        leaf = self._values[node]
        return TreeTuple((self._names[node], leaf)) if self._form.get("has_named_leaves") else leaf

    def pairs(self, node: int = 0) -> Any:
        order, children = self._form["order"].split(", "), self._below[node]
        if "name" in order and not children:
            return self._values[node]
        below = TreeList(map(self.pairs, children))
        parts = {"name": self._names[node], "value": self._values[node], "children": below}
        return tagged(TreeTuple(parts[each] for each in order), node)

    def dicts(self, node: int = 0) -> Any:
        if not (children := self._below[node]):
            return self._values[node]
        return tagged(TreeDict({self._names[at]: self.dicts(at) for at in children}), node)

    def records(self, node: int = 0) -> Any:
        """With the keys that the source uses."""
        children, kind, form = self._below[node], self._kinds[node], self._form
        if not children and form.get("has_raw_leaves"):
            return self._values[node]
        by_role = {
            "children": TreeList(map(self.records, children)),
            "value": None if children and form.get("is_bare") else self._values[node],
            "terminal": not children,
            "maximizing": kind == "max",
            "kind": self._labels.get(kind if children else "leaf", self._labels.get(kind)),
            "name": self._names[node],
            "probability": self._odds[node],
            "probabilities": [self._odds[at] for at in children],
        }
        if form.get("is_none_at_leaves") and not children:
            by_role["children"] = None
        if form.get("omits_keys"):
            del by_role["value" if children else "children"]
        keys = form["members"].items()
        fields = {key: by_role[role] for key, (role, _) in keys if role in by_role}
        return tagged(TreeDict(fields), node)

    def root_name(self) -> Any:
        return self._names[0]

    def edges(self) -> Any:
        leaves, edges = self._form["leaves"], TreeDict()
        for node, children in enumerate(self._below):
            if leaves == "pair":
                names = TreeList(self._names[at] for at in children)
                edges[self._names[node]] = TreeList(
                    [names, None if children else self._values[node]]
                )
            elif children:
                are_raw = [leaves == "raw" and not self._below[at] for at in children]
                edges[self._names[node]] = TreeList(
                    (self._values if are_raw[n] else self._names)[at]
                    for n, at in enumerate(children)
                )
            elif leaves in ("number", "empty"):
                edges[self._names[node]] = self._values[node] if leaves == "number" else []
        return edges

    def leaf_values(self) -> Any:
        return TreeDict({self._names[at]: self._values[at] for at in self._leaves})

    def row(self) -> Any:
        return TreeList(self._values[at] for at in self._leaves)

    def heap(self) -> Any:
        return TreeList(self._values)
