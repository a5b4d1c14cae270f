"""A tree from named nodes and the links between them. A node that is shared is unfolded."""

import re
from collections.abc import Callable
from copy import copy

from tutor.core.stored_tree import Draft
from tutor.core.tree import MAX_LEVELS, MAX_NODES, TOO_MANY_LEVELS, TOO_MANY_NODES
from tutor.core.values import UNKNOWNS, looks_numeric
from tutor.formats.labels import childless, label_edges
from tutor.formats.literal import Atom, Group, Item, Mapping
from tutor.formats.players import PLAYERS
from tutor.formats.probabilities import give_probabilities, refuse_pairs_with_probabilities
from tutor.formats.refusals import Example, Refusal
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.jobs import tracked
from tutor.system.text import listed, quoted, shorten


class Graph:
    def __init__(
        self, source: Source, read_object: Callable[[Mapping], Draft] | None = None
    ) -> None:
        self.source = source
        self.nodes: dict[str, Draft] = {}
        self.children: dict[str, list[Item]] = {}
        self.valued: set[str] = set()
        self.named_roots: list[Atom] = []
        self._labels: dict[str, dict[int, Atom]] = {}
        self._probabilities: dict[str, Group] = {}
        self._read_object = read_object
        self._has_bare_numbers = False

    def node(self, name: Atom) -> Draft:
        if name.text not in self.nodes:
            kind = PLAYERS.get(name.text.lower())
            self.nodes[name.text] = Draft(name=name.text, kind=kind, offset=name.offset)
        return self.nodes[name.text]

    def link(self, parent: Atom, child: Item, label: Atom | None = None) -> None:
        """One more child. `label` is what is written on the edge."""
        self.node(parent)
        children = self.children.setdefault(parent.text, [])
        if label:
            self._labels.setdefault(parent.text, {})[len(children)] = label
        children.append(child)

    def give_children(self, parent: Atom, children: list[Item]) -> None:
        if parent.text in self.children:
            raise _twice(parent)
        self.node(parent)
        self.children[parent.text] = list(children)

    def give_value(self, name: Atom, value: Atom) -> None:
        if name.text in self.valued:
            raise _twice(name)
        value.give_to(self.node(name))
        self.valued.add(name.text)

    def give_probabilities(self, parent: Atom, probabilities: Group) -> None:
        """Give a node a list with a probability for each of its children."""
        if parent.text in self._probabilities:
            raise _twice(parent)
        self.node(parent)
        self._probabilities[parent.text] = probabilities

    def root(self) -> Draft:
        if not self.nodes:
            raise SourceError("There is no tree here.", self.source.start)
        for name, node in tracked(self.nodes.items(), len(self.nodes)):
            if children := self.children.get(name):
                node.children = [self._child(item, 0) for item in children]
                if isinstance(children[0], Group):
                    refuse_pairs_with_probabilities(node)
            elif name not in self.valued:
                raise childless(name, node.offset or 0)
        root = _only_root(list(self.nodes.values()))
        for word in self.named_roots:
            if self.nodes.get(word.text) is not root:
                raise SourceError(f"{quoted(word.text)} is no root of this tree.", word.offset)
        if self._labels or self._probabilities:
            self._label_edges(root, {id(node): name for name, node in self.nodes.items()})
        if self._has_bare_numbers and any(map(looks_numeric, self.nodes)):
            self.source.note(
                "A number that has an entry of its own is read as a node's name, and any other "
                "as a leaf's value. If leaves are numbered too, give each one's value."
            )
        if len(root.children) == 1:
            self.source.note(f"{quoted(root.name or '')} is read as the root, with one child.")
        return root

    def _label_edges(self, node: Draft, names: dict[int, str]) -> None:
        """Put labels and probabilities on the edges below a node, from the leaves up.

        `names` has the name of each node that is yet to be done, by its id. Children are copied,
        as a shared one has a label on each edge.
        """
        name = names.pop(id(node), None)
        if name is None:
            return
        for child in node.children:
            self._label_edges(child, names)
        if name in self._labels or name in self._probabilities:
            node.children = list(map(copy, node.children))
        if name in self._probabilities:
            give_probabilities(node, self._probabilities[name])
        if labels := self._labels.get(name):
            label_edges(self.source, node, list(map(labels.get, range(len(node.children)))))

    def _child(self, item: Item, depth: int) -> Draft:
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, item.offset)
        if isinstance(item, Mapping):
            if self._read_object is None:
                raise SourceError("A child here must be a name or a number.", item.offset)
            return self._read_object(item)
        if isinstance(item, Group):
            if not item.items:
                raise childless(None, item.offset)
            children = [self._child(child, depth + 1) for child in item.items]
            return Draft(children, offset=item.offset)
        if item.text in self.nodes:
            return self.nodes[item.text]
        if item.is_value or item.text.startswith("#"):
            self._has_bare_numbers = True
            return Draft(value=item.value(), offset=item.offset)
        twin = next((name for name in self.nodes if name.lower() == item.text.lower()), None)
        advice = f"Did you mean {quoted(twin)}?" if twin else "Give it children or a value."
        if item.text in UNKNOWNS and not twin:
            return item.leaf()
        if re.fullmatch(r"[-+*/.0-9]*[xyz](?:[-+*/][-+*/.0-9]+)?", item.text) and not twin:
            advice = "A leaf may be x, y or z, but not a formula."
        problem = f"The node {quoted(item.text)} is undefined. {advice}"
        raise Refusal(problem, item.offset, Example.LEAVES)


def _twice(name: Atom) -> SourceError:
    return SourceError(f"{quoted(name.text)} is defined twice.", name.offset)


def _only_root(nodes: list[Draft]) -> Draft:
    """The one node that is nobody's child."""
    below = {id(child) for node in nodes for child in node.children}
    roots = [node for node in nodes if id(node) not in below]
    if len(roots) > 1:
        names = listed([quoted(root.name or "") for root in roots[:4]], len(roots))
        count = "two" if len(roots) == 2 else len(roots)
        raise SourceError(
            f"There are {count} roots, {names}: every node but one must be some node's child.",
            roots[1].offset,
        )
    sizes: dict[int, int] = {}
    for node in [*roots, *nodes]:  # all of them, to find a cycle that the root does not reach
        unfolded_size(node, sizes, [])
    return roots[0]


def unfolded_size(node: Draft, sizes: dict[int, int], above: list[Draft]) -> int:
    """How many nodes this one unfolds to. Refuses cycles and trees past the limits."""
    if not node.children:
        return 1
    if sizes.get(id(node)) == 0:
        loop = [shorten(step.name or "…", 12) for step in [*above[above.index(node) :], node]]
        shown = loop if len(loop) < 9 else [*loop[:4], "…", *loop[-3:]]
        raise SourceError(f"There is a cycle: {' › '.join(shown)}.", above[-1].offset)
    if id(node) not in sizes:
        if len(above) >= MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, node.offset)
        sizes[id(node)] = 0  # being counted
        above.append(node)
        sizes[id(node)] = 1 + sum([unfolded_size(child, sizes, above) for child in node.children])
        above.pop()
        if sizes[id(node)] > MAX_NODES:
            raise SourceError(f"{TOO_MANY_NODES} A shared node counts each time.", node.offset)
    return sizes[id(node)]
