"""Building a tree from named nodes and the edges between them. A shared node is unfolded."""

import re
from collections.abc import Callable
from copy import copy

from tutor.core.draft import Draft
from tutor.core.tree import MAX_LEVELS, MAX_NODES, TOO_MANY_LEVELS, TOO_MANY_NODES
from tutor.core.values import looks_numeric
from tutor.formats.checks.misplaced_probabilities import check_probability_pairs
from tutor.formats.context import ReadingContext
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.labels import apply_edge_labels, empty_node_error
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral
from tutor.formats.parsing.kinds import KINDS_BY_NAME
from tutor.formats.probabilities import assign_probabilities
from tutor.system.errors import SourceError
from tutor.system.jobs import with_checkpoints
from tutor.system.text import listed, quoted, shorten

_BEING_COUNTED = 0  # stands for a node's size while the nodes below it are counted


class NodeGraph:
    """Collects nodes by name, and the edges between them in any order, and builds the tree."""

    def __init__(
        self, context: ReadingContext, read_object: Callable[[DictLiteral], Draft] | None = None
    ) -> None:
        """`read_object` reads a child that is written out as a dict, if the format allows one."""
        self.context = context
        self.nodes: dict[str, Draft] = {}
        self.children: dict[str, list[Item]] = {}
        self.names_with_values: set[str] = set()
        self.declared_roots: list[Atom] = []  # names that the text says are the root
        self._edge_labels: dict[str, dict[int, Atom]] = {}  # by parent, then by the child's index
        self._probabilities: dict[str, ListLiteral] = {}
        self._read_object = read_object
        self._has_bare_numbers = False

    def ensure_node(self, name: Atom) -> Draft:
        """Return the node of this name, adding it if it is new."""
        if name.text not in self.nodes:
            kind = KINDS_BY_NAME.get(name.text.lower())
            self.nodes[name.text] = Draft(name=name.text, kind=kind, offset=name.offset)
        return self.nodes[name.text]

    def add_edge(self, parent: Atom, child: Item, label: Atom | None = None) -> None:
        """Give a node one more child. `label` is what is written on the edge."""
        self.ensure_node(parent)
        children = self.children.setdefault(parent.text, [])
        if label:
            self._edge_labels.setdefault(parent.text, {})[len(children)] = label
        children.append(child)

    def set_children(self, parent: Atom, children: list[Item]) -> None:
        """Give a node all its children. Raise SourceError if it already has some."""
        if parent.text in self.children:
            raise _defined_twice_error(parent)
        self.ensure_node(parent)
        self.children[parent.text] = list(children)

    def set_value(self, name: Atom, value: Atom) -> None:
        """Give a node its value. Raise SourceError if it already has one."""
        if name.text in self.names_with_values:
            raise _defined_twice_error(name)
        value.assign_to(self.ensure_node(name))
        self.names_with_values.add(name.text)

    def set_probabilities(self, parent: Atom, probabilities: ListLiteral) -> None:
        """Give a node a list with a probability for each of its children."""
        if parent.text in self._probabilities:
            raise _defined_twice_error(parent)
        self.ensure_node(parent)
        self._probabilities[parent.text] = probabilities

    def build(self) -> Draft:
        """Join the nodes, and return the root.

        Raise SourceError for an undefined or empty node, a cycle, or more than one root.
        """
        if not self.nodes:
            raise SourceError("There is no tree here.", self.context.start)
        self._attach_children()
        root = _find_only_root(list(self.nodes.values()))
        for word in self.declared_roots:
            if self.nodes.get(word.text) is not root:
                raise SourceError(f"{quoted(word.text)} is not the root of this tree.", word.offset)
        if self._edge_labels or self._probabilities:
            self._label_edges(root, {id(node): name for name, node in self.nodes.items()})
        if self._has_bare_numbers and any(map(looks_numeric, self.nodes)):
            self.context.add_note(
                "A number that has an entry of its own is read as a node's name, and any other "
                "as a leaf's value. If leaves are numbered too, give each one's value."
            )
        if len(root.children) == 1:
            self.context.add_note(f"{quoted(root.name or '')} is read as the root, with one child.")
        return root

    def _attach_children(self) -> None:
        """Give each node the nodes that its list of children refers to."""
        for name, node in with_checkpoints(self.nodes.items(), len(self.nodes)):
            if children := self.children.get(name):
                node.children = [self._resolve_child(item, 0) for item in children]
                if isinstance(children[0], ListLiteral):
                    check_probability_pairs(node)
            elif name not in self.names_with_values:
                error = empty_node_error(name, node.offset or 0)
                if node.kind or node.rule:
                    raise error
                self.context.letters.take_undefined_name(node, error)

    def _label_edges(self, node: Draft, pending: dict[int, str]) -> None:
        """Put labels and probabilities on the edges below a node, from the leaves up.

        `pending` has the name of each node that is yet to be done, by its id. Children are copied,
        as a shared one has a label on each edge.
        """
        name = pending.pop(id(node), None)
        if name is None:
            return
        for child in node.children:
            self._label_edges(child, pending)
        if name in self._edge_labels or name in self._probabilities:
            node.children = list(map(copy, node.children))
        if name in self._probabilities:
            assign_probabilities(node, self._probabilities[name])
        if labels := self._edge_labels.get(name):
            apply_edge_labels(self.context, node, list(map(labels.get, range(len(node.children)))))

    def _resolve_child(self, item: Item, depth: int) -> Draft:
        """Return the node for one child: a name, a number, or a subtree in brackets."""
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, item.offset)
        if isinstance(item, DictLiteral):
            if self._read_object is None:
                raise SourceError("A child here must be a name or a number.", item.offset)
            return self._read_object(item)
        if isinstance(item, ListLiteral):
            if not item.items:
                raise empty_node_error(None, item.offset)
            children = [self._resolve_child(child, depth + 1) for child in item.items]
            return Draft(children, offset=item.offset)
        if item.text in self.nodes:
            return self.nodes[item.text]
        if item.is_value or item.text.startswith("#"):
            self._has_bare_numbers = True
            return Draft(value=item.to_value(), offset=item.offset)
        return self.leaf_for_undefined_name(item)

    def leaf_for_undefined_name(self, word: Atom) -> Draft:
        """Return an unknown leaf for a name that can be one, or else raise UnusableTextError."""
        letters = self.context.letters
        in_other_case = (name for name in self.nodes if name.lower() == word.text.lower())
        if word.text not in letters.listed and (similar := next(in_other_case, None)):
            raise _undefined_error(word, f"Did you mean {quoted(similar)}?")
        is_formula = re.fullmatch(r"[-+*/.0-9]*[xyz](?:[-+*/][-+*/.0-9]+)?", word.text)
        if is_formula and len(word.text) > 1:
            raise _undefined_error(word, "A leaf may be x, y or z, but not a formula.")
        leaf = Draft(name=word.text, offset=word.offset)
        letters.take_undefined_name(leaf, _undefined_error(word, "Give it children or a value."))
        return leaf


def _undefined_error(name: Atom, advice: str) -> UnusableTextError:
    problem = f"The node {quoted(name.text)} is undefined. {advice}"
    return UnusableTextError(problem, name.offset, ExampleTree.LEAVES)


def _defined_twice_error(name: Atom) -> SourceError:
    return SourceError(f"{quoted(name.text)} is defined twice.", name.offset)


def _find_only_root(nodes: list[Draft]) -> Draft:
    """Return the one node that is nobody's child. Raise SourceError for several, or for a cycle."""
    child_ids = {id(child) for node in nodes for child in node.children}
    roots = [node for node in nodes if id(node) not in child_ids]
    if len(roots) > 1:
        names = listed([quoted(root.name or "") for root in roots[:4]], len(roots))
        count = "two" if len(roots) == 2 else len(roots)
        raise SourceError(
            f"There are {count} roots, {names}: every node but one must be some node's child.",
            roots[1].offset,
        )
    check_unfolding([*roots, *nodes])  # all of them, to find a cycle that the root does not reach
    return roots[0]


def check_unfolding(nodes: list[Draft]) -> None:
    """Raise SourceError if any of the nodes leads to a cycle, or unfolds past a tree's limits."""
    sizes: dict[int, int] = {}
    for node in nodes:
        _unfolded_size(node, sizes, [])


def _unfolded_size(node: Draft, sizes: dict[int, int], path: list[Draft]) -> int:
    """Return how many nodes this one unfolds to. `sizes` keeps those that are known, by id."""
    if not node.children:
        return 1
    if sizes.get(id(node)) == _BEING_COUNTED:
        cycle = [shorten(step.name or "…", 12) for step in [*path[path.index(node) :], node]]
        shown = cycle if len(cycle) < 9 else [*cycle[:4], "…", *cycle[-3:]]
        raise SourceError(f"There is a cycle: {' › '.join(shown)}.", path[-1].offset)
    if id(node) not in sizes:
        if len(path) >= MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, node.offset)
        sizes[id(node)] = _BEING_COUNTED
        path.append(node)
        sizes[id(node)] = 1 + sum([_unfolded_size(child, sizes, path) for child in node.children])
        path.pop()
        if sizes[id(node)] > MAX_NODES:
            raise SourceError(f"{TOO_MANY_NODES} A shared node counts each time.", node.offset)
    return sizes[id(node)]
