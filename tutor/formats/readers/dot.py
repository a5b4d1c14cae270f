"""Graphviz's DOT: anyone's, or a figure that we exported."""

import re
from collections import defaultdict

from tutor.formats.checks import size
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.literal import Atom
from tutor.formats.parsing.graph import NodeGraph
from tutor.formats.readers.diagram import KINDS_BY_SHAPE, Diagram, read_diagram
from tutor.formats.readers.dot_syntax import parse_dot
from tutor.formats.readers.exported_figures import (
    apply_annotation,
    apply_leaf_label,
    apply_rule_label,
    build_figure_document,
    check_figure_is_complete,
    depth_above_line,
    undo_transform,
    with_probabilities_marked,
)

# In an exported figure, these nodes only hold text or mark a place.
_DECORATION = re.compile(
    r"(?:board|name|value|note|rule|move|cut|level|caption|working)[0-9]+"
    r"|limit(?:_end)?|top_left|bottom_right"
)


def read(context: ReadingContext) -> Document:
    """Read a tree from the first graph in a DOT text."""
    size.check_node_count(context.text, context.start, size.count_diagram)
    diagram, *others = parse_dot(context.text, context.start)
    if others:
        count = len(others) + 1
        context.add_note(
            f"Only the first of the {count} graphs is read. Open any other separately."
        )
    if {"top_left", "bottom_right", "n0"} <= diagram.nodes.keys():
        return _read_exported_figure(context, diagram)
    return read_diagram(context, diagram)


def _read_exported_figure(context: ReadingContext, diagram: Diagram) -> Document:
    """Return the document that one of our own figures shows.

    Node 7 is called n7. Its name, annotation and move are the labels of name7, note7 and move7.
    """
    check_figure_is_complete(context)
    graph = NodeGraph(context)
    heads: dict[str, list[str]] = defaultdict(list)
    for tail, head, _ in diagram.edges:
        if tail != "limit":
            heads[tail].append(head)
    for tail, children in heads.items():
        _add_figure_edges(graph, diagram, tail, children)
    for name in diagram.nodes:
        if not _DECORATION.fullmatch(name):
            _add_figure_node(graph, diagram, name)
    captions = [name for name in diagram.nodes if name.startswith("caption")]
    caption = _label_of(diagram, captions[-1]).text if captions else ""
    depth = _depth_limit(diagram, graph)
    changes = [
        undo_transform(graph.nodes[name], _label_of(diagram, f"note{name[1:]}"))
        for name in graph.names_with_values
    ]
    return build_figure_document(context, graph.build(), caption, depth, any(changes))


def _add_figure_edges(graph: NodeGraph, diagram: Diagram, name: str, children: list[str]) -> None:
    """Add an inner node of an exported figure, with its kind and the edges down from it."""
    node = graph.ensure_node(diagram.names[name])
    node.kind = KINDS_BY_SHAPE.get(diagram.nodes[name].get("shape", ""))
    moves = [_label_of(diagram, f"move{child[1:]}") for child in children]
    labels = with_probabilities_marked(node, [move if move.text else None for move in moves])
    for child, label in zip(children, labels, strict=True):
        graph.add_edge(diagram.names[name], diagram.names[child], label)


def _add_figure_node(graph: NodeGraph, diagram: Diagram, name: str) -> None:
    """Add one node of an exported figure, with the name, rule and annotation beside it."""
    number = name[1:]
    node = graph.ensure_node(diagram.names[name])
    node.name = _label_of(diagram, f"name{number}").text or None
    if name in graph.children:
        node.name = node.name or _label_of(diagram, name).text
        is_diamond = diagram.nodes[name].get("shape") == "diamond"
        apply_rule_label(node, _label_of(diagram, f"rule{number}"), is_diamond)
        apply_annotation(node, _label_of(diagram, f"note{number}"))
    else:
        apply_leaf_label(graph.context, node, _label_of(diagram, name))
        graph.names_with_values.add(name)


def _label_of(diagram: Diagram, name: str) -> Atom:
    """Return a node's label, which is empty if there is no such node."""
    if name not in diagram.nodes:
        return Atom("", 0)
    return Atom(diagram.nodes[name].get("label", ""), diagram.names[name].offset)


def _depth_limit(diagram: Diagram, graph: NodeGraph) -> int | None:
    """Return the depth at which an exported figure draws its dotted line, if it has one."""
    if "limit" not in diagram.nodes:
        return None
    heights = {_height_of(diagram, name) for name in graph.nodes}
    return depth_above_line(heights, _height_of(diagram, "limit"))


def _height_of(diagram: Diagram, name: str) -> int:
    """Return the y coordinate in a node's `pos` attribute, or 0 if it has none."""
    y = re.search(r",(-?[0-9]{1,12})", diagram.nodes[name].get("pos", ""))
    return int(y[1]) if y else 0
