"""Graphviz's DOT: anyone's, or a figure that we exported."""

import re

from pydot import EDGE_ATTRIBUTES, NODE_ATTRIBUTES

from tutor.formats import size_check
from tutor.formats.document import MAX_IS_ASSUMED, Document
from tutor.formats.graph import Graph
from tutor.formats.labels import player_named, read_label
from tutor.formats.literal import Atom
from tutor.formats.readers.dot_syntax import Attributes, Dot, parse_dot
from tutor.formats.readers.figures import figure_document, refuse_counts, take_leaf, take_note
from tutor.formats.source import Source
from tutor.model.tree import CHANCE, MAX, MIN
from tutor.model.values import looks_numeric
from tutor.system.errors import SourceError
from tutor.system.text import quoted

_MOST_MEGABYTES = 2
_PLAYERS = {
    **dict.fromkeys(("triangle", "trapezium", "house"), MAX),
    **dict.fromkeys(("invtriangle", "invtrapezium", "invhouse"), MIN),
    "circle": CHANCE,
}
_KNOWN = {*map(str.lower, NODE_ATTRIBUTES | EDGE_ATTRIBUTES), "xlabel", "class", "id"}
_KNOWN |= {"value", "utility", "type", "player"}
_OUR_WRITING = (
    r"(?:board|name|value|note|move|cut|level|caption|working)[0-9]+"
    r"|limit(?:_end)?|top_left|bottom_right"
)


def read(source: Source) -> Document:
    size_check.refuse_if_too_long(source.text, "DOT file", _MOST_MEGABYTES)
    dot = parse_dot(source.text, source.start)
    if dot.graphs > 1:
        source.note(f"Only the first of the {dot.graphs} graphs is read. Give any other alone.")
    for attributes in [*dot.nodes.values(), *(edge[2] for edge in dot.edges)]:
        for key in attributes.keys() - _KNOWN:
            source.note(f"The attribute {quoted(key)} means nothing here and is ignored.")
    places: dict[str, int] = {}
    for word in re.compile(r'"((?:[^"\\]|\\.)*)"|-?[\w.]+').finditer(source.text, source.start):
        places.setdefault(word[1] or word[0], word.start())
    names = {name: Atom(name, places.get(name, source.start)) for name in dot.nodes}
    if {"top_left", "bottom_right", "n0"} <= dot.nodes.keys():
        return _our_figure(source, dot, names)
    root = _graph(source, dot, names).root()
    if not root.kind and re.search(r"(?i)(?<![a-z])(?<!rank=)min(?![a-z])", source.text):
        source.note(MAX_IS_ASSUMED)  # perhaps in a cluster's label, or in a legend
    return source.document(root)


def _is_seen(attributes: Attributes) -> bool:
    return "invis" not in attributes.get("style", "")


def _graph(source: Source, dot: Dot, names: dict[str, Atom]) -> Graph:
    graph = Graph(source)
    nodes = {name: attributes for name, attributes in dot.nodes.items() if _is_seen(attributes)}
    edges = [
        edge for edge in dot.edges if _is_seen(edge[2]) and edge[0] in nodes and edge[1] in nodes
    ]
    if len(edges) < len(dot.edges) or len(nodes) < len(dot.nodes):
        source.note("Invisible nodes and edges are left out of the tree.")
    for tail, head, attributes in edges:
        label = attributes.get("label", attributes.get("xlabel", "")).strip()
        graph.link(names[tail], names[head], Atom(label, names[head].offset) if label else None)
    heads = {head for _, head, _ in edges}
    for name, attributes in nodes.items():
        is_leaf = name not in graph.children
        if is_leaf and name not in heads and player_named(attributes.get("label", name)):
            source.note("A node that stands alone and names a player is a legend, and is left out.")
            continue
        words = [attributes.get(key, "") for key in ("label", "xlabel", "value", "utility")]
        if is_leaf and looks_numeric(name) and not any(words) and name in heads:
            continue  # the number is its value
        label = "\n".join(filter(None, words)) or ("" if looks_numeric(name) else name)
        said = (
            read_label(source, Atom(label, names[name].offset), is_leaf)
            if label or is_leaf
            else None
        )
        if said and said.children:
            raise SourceError(
                "A leaf's label has several numbers, so its value is not clear.", said.offset
            )
        node = graph.node(names[name])
        if said:
            node.name, node.value, node.probability = (
                said.name or name,
                said.value,
                said.probability,
            )
            node.kind, node.extra = said.kind, said.extra
        node.kind = node.kind or player_named(attributes.get("type", attributes.get("player", "")))
        graph.valued.add(name)
    _take_shapes(source, graph, {name: nodes[name].get("shape", "") for name in graph.children})
    return graph


def _take_shapes(source: Source, graph: Graph, shapes: dict[str, str]) -> None:
    """Triangles say who moves, unless every inner node has the same one."""
    used = set(shapes.values())
    is_telling = (
        used <= _PLAYERS.keys() and used != {"circle"} and (len(used) > 1 or len(shapes) == 1)
    )
    if is_telling and "circle" in used:
        source.note("Among triangles, a circle is read as a chance node.")
    for name, shape in shapes.items():
        graph.nodes[name].kind = graph.nodes[name].kind or (_PLAYERS[shape] if is_telling else None)
    if len(used) > 1 and not all(graph.nodes[name].kind for name in shapes):
        source.note(
            "These shapes do not say who moves, so the players take turns. If MIN moves first, "
            "add --root min; or write MAX, MIN or CHANCE in the labels."
        )


def _our_figure(source: Source, dot: Dot, names: dict[str, Atom]) -> Document:
    """Node 7 is n7. Its name, evaluation and move are written beside it, as name7 and so on."""
    refuse_counts(source)

    def words(name: str) -> Atom:
        return names.get(name, Atom("", 0))._replace(text=dot.nodes.get(name, {}).get("label", ""))

    def height(name: str) -> float:
        found = re.search(r",(-?[0-9]+)", dot.nodes[name].get("pos", ""))
        return int(found[1]) if found else 0

    graph = Graph(source)
    for tail, head, _ in dot.edges:
        if tail != "limit":
            move = words(f"move{head[1:]}")
            graph.link(names[tail], names[head], move if move.text else None)
    for name, attributes in dot.nodes.items():
        if re.fullmatch(_OUR_WRITING, name):
            continue
        node = graph.node(names[name])
        node.name = words(f"name{name[1:]}").text or None
        if name in graph.children:
            node.name, node.kind = (
                node.name or words(name).text,
                _PLAYERS.get(attributes.get("shape", "")),
            )
            take_note(node, words(f"note{name[1:]}"))
        else:
            take_leaf(node, words(name))
            graph.valued.add(name)
    captions = [words(name).text for name in dot.nodes if name.startswith("caption")]
    levels = {height(name) for name in graph.nodes}
    depth = sum(level > height("limit") for level in levels) - 1 if "limit" in dot.nodes else None
    return figure_document(source, graph.root(), "".join(captions[-1:]), depth and max(depth, 0))
