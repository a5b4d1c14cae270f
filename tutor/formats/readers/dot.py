"""Graphviz's DOT: anyone's, or a figure that we exported."""

import re

from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.graph import Graph
from tutor.formats.literal import Atom
from tutor.formats.readers.diagram import KINDS_BY_SHAPE, Diagram, read_diagram
from tutor.formats.readers.dot_syntax import parse_dot
from tutor.formats.readers.figures import figure_document, refuse_counts, take_leaf, take_note
from tutor.formats.source import Source

_OUR_WRITING = re.compile(
    r"(?:board|name|value|note|move|cut|level|caption|working)[0-9]+"
    r"|limit(?:_end)?|top_left|bottom_right"
)


def read(source: Source) -> Document:
    size_check.refuse_if_too_many(source.text, source.start, size_check.in_diagram)
    diagram, *others = parse_dot(source.text, source.start)
    if others:
        count = len(others) + 1
        source.note(f"Only the first of the {count} graphs is read. Give any other alone.")
    if {"top_left", "bottom_right", "n0"} <= diagram.nodes.keys():
        return _our_figure(source, diagram)
    return read_diagram(source, diagram)


def _our_figure(source: Source, diagram: Diagram) -> Document:
    """Node 7 is n7. Its name, evaluation and move are written beside it, as name7 and so on."""
    refuse_counts(source)
    nodes = diagram.nodes
    names = diagram.names

    def words(name: str) -> Atom:
        if name not in nodes:
            return Atom("", 0)
        return Atom(nodes[name].get("label", ""), names[name].offset)

    def height(name: str) -> float:
        found = re.search(r",(-?[0-9]{1,12})", nodes[name].get("pos", ""))
        return int(found[1]) if found else 0

    graph = Graph(source)
    for tail, head, _ in diagram.edges:
        if tail != "limit":
            move = words(f"move{head[1:]}")
            graph.link(names[tail], names[head], move if move.text else None)
    for name, attributes in nodes.items():
        if _OUR_WRITING.fullmatch(name):
            continue
        node = graph.node(names[name])
        node.name = words(f"name{name[1:]}").text or None
        if name in graph.children:
            node.name = node.name or words(name).text
            node.kind = KINDS_BY_SHAPE.get(attributes.get("shape", ""))
            take_note(node, words(f"note{name[1:]}"))
        else:
            take_leaf(node, words(name))
            graph.valued.add(name)
    captions = [words(name).text for name in nodes if name.startswith("caption")]
    depth = None
    if "limit" in nodes:
        levels = {height(name) for name in graph.nodes}
        depth = max(0, sum(level > height("limit") for level in levels) - 1)
    return figure_document(source, graph.root(), "".join(captions[-1:]), depth)
