"""A tree from the nodes and edges of a diagram, as DOT and Mermaid both describe one."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tutor.core.draft import Draft
from tutor.core.tree import CHANCE, MAX, MIN
from tutor.core.values import looks_numeric
from tutor.formats.checks.misplaced_probabilities import check_misplaced_probabilities
from tutor.formats.checks.prose import record_mention_of_chance
from tutor.formats.checks.unused_text import unknown_kind_error
from tutor.formats.context import ReadingContext
from tutor.formats.document import MAX_IS_ASSUMED, Document
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.labels import read_label
from tutor.formats.literal import Atom
from tutor.formats.parsing.fields import (
    PLAYER_FIELDS,
    apply_player_field,
    check_unknown_key,
    field_for_key,
)
from tutor.formats.parsing.graph import NodeGraph
from tutor.formats.parsing.kinds import kind_mentioned_in, kind_named, suggests_other_kind
from tutor.formats.parsing.rules import rule_named
from tutor.system.jobs import with_checkpoints

Attributes = dict[str, str]  # under Graphviz's names, such as `label`, `shape` and `style`

KINDS_BY_SHAPE = {
    **dict.fromkeys(("triangle", "trapezium", "house"), MAX),
    **dict.fromkeys(("invtriangle", "invtrapezium", "invhouse"), MIN),
    "circle": CHANCE,
}
# The attributes that only say how a thing is drawn.
_STYLE_ATTRIBUTES = (
    r"\w*(?:color|font\w*|width|height|size|margin|port|clip|url|href|target|tooltip|style)"
    r"|arrow\w+|label(?:angle|distance|float|loc|just)|image\w*|same\w+|l(?:head|tail)|\w*_?lp"
    r"|shape|pos|dir|id|group|layer|len|minlen|constraint|decorate|sides|skew|distortion|regular"
    r"|orientation|peripheries|ordering|pin|rects|vertices|gradientangle|nojustify|_\w+_"
)


class DiagramEdge(NamedTuple):
    """An arrow from the node called `tail` to the node called `head`."""

    tail: str
    head: str
    attributes: Attributes


class DiagramCluster(NamedTuple):
    """A subgraph, or the whole diagram, with its caption and the names of the nodes in it."""

    caption: Atom
    members: list[str]


@dataclass
class Diagram:
    """A parsed DOT graph or Mermaid flowchart: nodes by name, edges, and clusters."""

    nodes: dict[str, Attributes] = field(default_factory=dict)
    names: dict[str, Atom] = field(default_factory=dict)  # where each node is first mentioned
    edges: list[DiagramEdge] = field(default_factory=list)
    clusters: list[DiagramCluster] = field(default_factory=list)

    def mention(self, name: str, offset: int, defaults: Attributes) -> None:
        """Add a node with the default attributes, unless it is already there."""
        if name not in self.nodes:
            self.nodes[name] = dict(defaults)
            self.names[name] = Atom(name, offset)


def read_diagram(context: ReadingContext, diagram: Diagram) -> Document:
    """Return the tree that a diagram's visible nodes and edges make."""
    graph = NodeGraph(context)
    nodes, edges = _visible_parts(diagram)
    if len(edges) < len(diagram.edges) or len(nodes) < len(diagram.nodes):
        context.add_note("Invisible nodes and edges are left out of the tree.")
    for edge in with_checkpoints(edges, len(edges)):
        head = diagram.names[edge.head]
        label = edge.attributes.get("label", edge.attributes.get("xlabel", "")).strip()
        graph.add_edge(diagram.names[edge.tail], head, Atom(label, head.offset) if label else None)
        _check_other_attributes(context, head, edge.attributes)
    _add_nodes(graph, nodes, diagram.names, with_parents={edge.head for edge in edges})
    _apply_clusters(graph, diagram.clusters)
    _apply_shapes(graph, {name: nodes[name].get("shape", "") for name in graph.children})
    root = graph.build()
    check_misplaced_probabilities(context.text, root)
    document = context.build_document(root)
    if not root.kind and re.search(r"(?i)(?<![a-z])(?<!rank=)min(?![a-z])", context.text):
        context.add_note(MAX_IS_ASSUMED)  # MIN is mentioned, perhaps in a legend
    return document


def _visible_parts(diagram: Diagram) -> tuple[dict[str, Attributes], list[DiagramEdge]]:
    """Return the nodes that are drawn, and the edges that are drawn between them."""
    nodes = {name: node for name, node in diagram.nodes.items() if _is_visible(node)}
    edges = [
        edge
        for edge in diagram.edges
        if _is_visible(edge.attributes) and edge.tail in nodes and edge.head in nodes
    ]
    return nodes, edges


def _is_visible(attributes: Attributes) -> bool:
    return "invis" not in attributes.get("style", "")


def _add_nodes(
    graph: NodeGraph, nodes: dict[str, Attributes], names: dict[str, Atom], with_parents: set[str]
) -> None:
    """Add the diagram's nodes to the graph, except for those that are only a legend."""
    for name, attributes in with_checkpoints(nodes.items(), len(nodes)):
        label = attributes.get("label", name)
        if name not in with_parents and name not in graph.children and kind_named(label):
            graph.context.add_note(
                "A node that stands alone and names a player is a legend, and is left out."
            )
            record_mention_of_chance(graph.context, Atom(label, names[name].offset))
        else:
            _add_node(graph, names[name], attributes, has_parent=name in with_parents)


def _add_node(graph: NodeGraph, name: Atom, attributes: Attributes, has_parent: bool) -> None:
    """Add one node, with the name, value and kind that its label and attributes give."""
    is_leaf = name.text not in graph.children
    _check_other_attributes(graph.context, name, attributes)
    label = _full_label(name.text, attributes)
    if is_leaf and has_parent and not label:
        return  # its name is a number, which is its value
    node = graph.ensure_node(name)
    graph.names_with_values.add(name.text)
    if label or is_leaf:
        _apply_label(graph.context, node, Atom(label, name.offset), is_leaf)
    if not is_leaf:
        _apply_kind_attributes(graph.context, node, attributes, name.offset)


def _full_label(name: str, attributes: Attributes) -> str:
    """Return a node's labels and values, a line each; or else its name, if that is no number."""
    value_keys = [key for key in attributes if field_for_key(key) == "value"]
    lines = [attributes.get(key, "") for key in ("label", "xlabel", *value_keys)]
    label = "\n".join(filter(None, lines))
    return label if label or looks_numeric(name) else name


def _apply_label(context: ReadingContext, node: Draft, label: Atom, is_leaf: bool) -> None:
    """Give a node what its label says. Raise UnusableTextError if that has several numbers."""
    described = read_label(context, label, is_leaf)
    if described.children:
        problem = "A leaf's label has several numbers, so its value is not clear."
        raise UnusableTextError(problem, label.offset, ExampleTree.LEAVES)
    node.name = described.name or node.name
    node.value = described.value
    node.probability = described.probability
    node.kind = described.kind
    node.rule = described.rule
    node.extra = described.extra


def _apply_kind_attributes(
    context: ReadingContext, node: Draft, attributes: Attributes, offset: int
) -> None:
    """Give a node with no kind the one in an attribute such as `player=min`, or in its class.

    A style class may name a player, as `:::min` does in Mermaid.
    """
    node.rule = node.rule or rule_named(attributes.get("class", ""))
    for key, word in attributes.items():
        if word and node.kind is None and field_for_key(key) in PLAYER_FIELDS:
            field_key = "player" if key == "type" else key  # a diagram's types may be anything
            apply_player_field(context, node, Atom(field_key, offset), Atom(word, offset))
    if node.kind is None and node.rule is None:
        classes = attributes.get("class", "")
        node.kind = kind_mentioned_in(classes)
        if node.kind is None and suggests_other_kind(classes):
            raise unknown_kind_error(Atom(classes, offset))


def _check_other_attributes(context: ReadingContext, name: Atom, attributes: Attributes) -> None:
    """Check each attribute that is no label, style, value or player as an unknown key."""
    for key, word in attributes.items():
        if key in ("label", "xlabel", "class") or re.fullmatch(_STYLE_ATTRIBUTES, key):
            continue
        if key == "weight" and word.isdecimal():  # to Graphviz, how straight an edge is
            context.unused_text.add_number(name.offset, key, Atom(word, name.offset))
        elif field_for_key(key) not in ("value", *PLAYER_FIELDS):
            check_unknown_key(context, name.offset, Atom(key, name.offset), Atom(word, name.offset))


def _apply_clusters(graph: NodeGraph, clusters: list[DiagramCluster]) -> None:
    """Give a cluster's nodes the player that its caption names, if they are all on one level."""
    for caption, members in clusters:
        record_mention_of_chance(graph.context, caption)
        kind = kind_mentioned_in(caption.text)
        parents = {name for name in members if name in graph.children}
        children = (child for name in parents for child in graph.children[name])
        if kind and not any(
            isinstance(child, Atom) and child.text in parents for child in children
        ):
            for name in parents:
                graph.nodes[name].kind = graph.nodes[name].kind or kind


def _apply_shapes(graph: NodeGraph, shapes: dict[str, str]) -> None:
    """Give inner nodes the kinds that their shapes show, such as MAX for a triangle.

    `shapes` has each inner node's shape. One shape for all says nothing, except on a lone root.
    """
    shapes = {  # a rule's node has a shape of its own, unless that shows whose turn it takes
        name: shape
        for name, shape in shapes.items()
        if not graph.nodes[name].rule or KINDS_BY_SHAPE.get(shape) in (MAX, MIN)
    }
    used = set(shapes.values())
    if len(used) == 1 and (len(shapes) > 1 or not used <= KINDS_BY_SHAPE.keys() - {"circle"}):
        return
    unmarked = {name: shape for name, shape in shapes.items() if not graph.nodes[name].kind}
    if used <= KINDS_BY_SHAPE.keys():
        for name, shape in unmarked.items():
            graph.nodes[name].kind = KINDS_BY_SHAPE[shape]
        if "circle" in unmarked.values():
            graph.context.add_note("Among triangles, a circle is read as a chance node.")
    elif unmarked:
        has_triangles = any(KINDS_BY_SHAPE.get(shape) in (MAX, MIN) for shape in used)
        _record_unclear_shapes(graph, unmarked, has_triangles)


def _record_unclear_shapes(graph: NodeGraph, shapes: dict[str, str], has_triangles: bool) -> None:
    """Record shapes that do not plainly say who moves as unused text, and add a note."""
    unused_text = graph.context.unused_text
    for name, shape in shapes.items():
        offset = graph.nodes[name].offset or 0
        if has_triangles and shape in (*KINDS_BY_SHAPE, "ellipse", "oval"):
            kind = KINDS_BY_SHAPE.get(shape, CHANCE)
            unused_text.add_kind_hint(offset, Atom(shape, offset), kind)
        else:
            unused_text.add_marker(offset, Atom(shape.removeprefix("double") or "plain", offset))
    graph.context.add_note(
        "These shapes do not say who moves, so the players take turns. If MIN moves first, "
        "add --root min; or write MAX, MIN or CHANCE in the labels."
    )
