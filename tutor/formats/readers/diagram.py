"""A tree from the nodes and edges of a diagram, as DOT and Mermaid both describe one."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tutor.core.stored_tree import Draft
from tutor.core.tree import CHANCE, MAX, MIN
from tutor.core.values import looks_numeric
from tutor.formats.document import MAX_IS_ASSUMED, Document
from tutor.formats.graph import Graph
from tutor.formats.labels import read_label
from tutor.formats.leftovers import unknown_kind
from tutor.formats.literal import Atom
from tutor.formats.players import is_another_type, player_named, player_within
from tutor.formats.probabilities import refuse_misplaced_probabilities
from tutor.formats.prose import weigh_mention_of_chance
from tutor.formats.readers.fields import PLAYER_FIELDS, field_of, take_player, weigh_unknown_key
from tutor.formats.refusals import Example, Refusal
from tutor.formats.source import Source
from tutor.system.jobs import tracked

Attributes = dict[str, str]  # under Graphviz's names, such as `label`, `shape` and `style`

KINDS_BY_SHAPE = {
    **dict.fromkeys(("triangle", "trapezium", "house"), MAX),
    **dict.fromkeys(("invtriangle", "invtrapezium", "invhouse"), MIN),
    "circle": CHANCE,
}
# The attributes that only say how a thing is drawn.
_LOOKS = (
    r"\w*(?:color|font\w*|width|height|size|margin|port|clip|url|href|target|tooltip|style)"
    r"|arrow\w+|label(?:angle|distance|float|loc|just)|image\w*|same\w+|l(?:head|tail)|\w*_?lp"
    r"|shape|pos|dir|id|group|layer|len|minlen|constraint|decorate|sides|skew|distortion|regular"
    r"|orientation|peripheries|ordering|pin|rects|vertices|gradientangle|nojustify|_\w+_"
)


class Edge(NamedTuple):
    tail: str
    head: str
    attributes: Attributes


class Cluster(NamedTuple):
    """A subgraph, or the whole diagram, with its caption and the names of the nodes in it."""

    caption: Atom
    members: list[str]


@dataclass
class Diagram:
    nodes: dict[str, Attributes] = field(default_factory=dict)
    names: dict[str, Atom] = field(default_factory=dict)  # where each node is first mentioned
    edges: list[Edge] = field(default_factory=list)
    clusters: list[Cluster] = field(default_factory=list)

    def mention(self, name: str, offset: int, defaults: Attributes) -> None:
        """Add a node with the default attributes, unless it is already there."""
        if name not in self.nodes:
            self.nodes[name] = dict(defaults)
            self.names[name] = Atom(name, offset)


def read_diagram(source: Source, diagram: Diagram) -> Document:
    graph = Graph(source)
    nodes = {name: given for name, given in diagram.nodes.items() if _is_visible(given)}
    edges = [
        edge
        for edge in diagram.edges
        if _is_visible(edge.attributes) and edge.tail in nodes and edge.head in nodes
    ]
    if len(edges) < len(diagram.edges) or len(nodes) < len(diagram.nodes):
        source.note("Invisible nodes and edges are left out of the tree.")
    for edge in tracked(edges, len(edges)):
        head = diagram.names[edge.head]
        label = edge.attributes.get("label", edge.attributes.get("xlabel", "")).strip()
        graph.link(diagram.names[edge.tail], head, Atom(label, head.offset) if label else None)
        _weigh_other_attributes(source, head, edge.attributes)
    heads = {edge.head for edge in edges}
    for name, attributes in tracked(nodes.items(), len(nodes)):
        label = attributes.get("label", name)
        if name not in heads and name not in graph.children and player_named(label):
            source.note("A node that stands alone and names a player is a legend, and is left out.")
            weigh_mention_of_chance(source, Atom(label, diagram.names[name].offset))
        else:
            _add_node(graph, diagram.names[name], attributes, name in heads)
    _take_clusters(graph, diagram.clusters)
    _take_shapes(graph, {name: nodes[name].get("shape", "") for name in graph.children})
    root = graph.root()
    refuse_misplaced_probabilities(source.text, root)
    document = source.document(root)
    if not root.kind and re.search(r"(?i)(?<![a-z])(?<!rank=)min(?![a-z])", source.text):
        source.note(MAX_IS_ASSUMED)  # perhaps in a legend
    return document


def _is_visible(attributes: Attributes) -> bool:
    return "invis" not in attributes.get("style", "")


def _add_node(graph: Graph, name: Atom, attributes: Attributes, has_parent: bool) -> None:
    is_leaf = name.text not in graph.children
    value_keys = [key for key in attributes if field_of(key) == "value"]
    words = [attributes.get(key, "") for key in ("label", "xlabel", *value_keys)]
    label = "\n".join(filter(None, words))
    _weigh_other_attributes(graph.source, name, attributes)
    if not label and not looks_numeric(name.text):
        label = name.text
    if is_leaf and has_parent and not label:
        return  # its name is a number, which is its value
    node = graph.node(name)
    graph.valued.add(name.text)
    if label or is_leaf:
        _take_label(graph.source, node, Atom(label, name.offset), is_leaf)
    for key, word in attributes.items():
        if word and not is_leaf and node.kind is None and field_of(key) in PLAYER_FIELDS:
            spelled = "player" if key == "type" else key  # a diagram's types may be anything
            take_player(graph.source, node, Atom(spelled, name.offset), Atom(word, name.offset))
    if not is_leaf and node.kind is None:
        _take_classes(node, Atom(attributes.get("class", ""), name.offset))


def _take_label(source: Source, node: Draft, label: Atom, is_leaf: bool) -> None:
    said = read_label(source, label, is_leaf)
    if said.children:
        problem = "A leaf's label has several numbers, so its value is not clear."
        raise Refusal(problem, label.offset, Example.LEAVES)
    node.name = said.name or node.name
    node.value = said.value
    node.probability = said.probability
    node.kind = said.kind
    node.extra = said.extra


def _take_classes(node: Draft, classes: Atom) -> None:
    """A style class may name a player, as `:::min` does in Mermaid."""
    node.kind = player_within(classes.text)
    if node.kind is None and is_another_type(classes.text):
        raise unknown_kind(classes)


def _weigh_other_attributes(source: Source, name: Atom, attributes: Attributes) -> None:
    for key, word in attributes.items():
        if key in ("label", "xlabel", "class") or re.fullmatch(_LOOKS, key):
            continue
        if key == "weight" and word.isdecimal():  # to Graphviz, how straight an edge is
            source.leftovers.add_number(name.offset, key, Atom(word, name.offset))
        elif field_of(key) not in ("value", *PLAYER_FIELDS):
            weigh_unknown_key(source, name.offset, Atom(key, name.offset), Atom(word, name.offset))


def _take_clusters(graph: Graph, clusters: list[Cluster]) -> None:
    """A cluster whose caption names a player gives that player its nodes, if they are one level."""
    for caption, members in clusters:
        weigh_mention_of_chance(graph.source, caption)
        kind = player_within(caption.text)
        parents = {name for name in members if name in graph.children}
        children = (child for name in parents for child in graph.children[name])
        if kind and not any(isinstance(each, Atom) and each.text in parents for each in children):
            for name in parents:
                graph.nodes[name].kind = graph.nodes[name].kind or kind


def _take_shapes(graph: Graph, shapes: dict[str, str]) -> None:
    """Triangles say who moves, unless every inner node has the same one."""
    source = graph.source
    used = set(shapes.values())
    if len(used) == 1 and (len(shapes) > 1 or not used <= KINDS_BY_SHAPE.keys() - {"circle"}):
        return
    unmarked = {name: shape for name, shape in shapes.items() if not graph.nodes[name].kind}
    if used <= KINDS_BY_SHAPE.keys():
        for name, shape in unmarked.items():
            graph.nodes[name].kind = KINDS_BY_SHAPE[shape]
        if "circle" in unmarked.values():
            source.note("Among triangles, a circle is read as a chance node.")
        return
    has_triangles = any(KINDS_BY_SHAPE.get(shape) in (MAX, MIN) for shape in used)
    for name, shape in unmarked.items():
        offset = graph.nodes[name].offset or 0
        if has_triangles and shape in (*KINDS_BY_SHAPE, "ellipse", "oval"):
            kind = KINDS_BY_SHAPE.get(shape, CHANCE)
            source.leftovers.add_claim(offset, Atom(shape, offset), kind)
        else:
            source.leftovers.add_sign(offset, Atom(shape.removeprefix("double") or "plain", offset))
    if unmarked:
        source.note(
            "These shapes do not say who moves, so the players take turns. If MIN moves first, "
            "add --root min; or write MAX, MIN or CHANCE in the labels."
        )
