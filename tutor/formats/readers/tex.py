"""A tree in LaTeX: forest, qtree, tikz-qtree, TikZ's `child`, or a figure that we exported."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from tutor.core.draft import Draft
from tutor.core.tree import Kind
from tutor.formats.checks import size
from tutor.formats.checks.misplaced_probabilities import check_misplaced_probabilities
from tutor.formats.context import ReadingContext
from tutor.formats.document import MAX_IS_ASSUMED, Document
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.labels import apply_edge_labels, read_label
from tutor.formats.literal import Atom
from tutor.formats.parsing.kinds import kind_named, suggests_other_kind
from tutor.formats.parsing.rules import rule_named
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
from tutor.formats.readers.tex_syntax import TexNode, TexScanner, find_edge_label
from tutor.formats.tex_text import from_tex
from tutor.system.errors import SourceError

_TREE_START = r"\\begin\s*\{forest\}|\\Forest\*?\s*\{|\\Tree\b|\\node\b(?=[^;]{0,400}?\bchild\b)"
_BOILERPLATE = r"\\(?:begin|end)\s*\{\w+\}|\\Tree|\\Forest|\\node|[\s{};]"
_LABEL_OPTION = r"(?s)label\s*=\s*\{?(?:\[[^\]]*\])?(?:[\w -]+:)?(.*)"
_SHAPES = r"circle|ellipse|rectangle|square|diamond|(?:up|down|inv)?[ _-]?tri(?:angle)?[ _-]?\w*"
# A style that every node of a level is given, as in `level 2/.style={nodes=chance}`.
_CHANCE_BY_LEVEL = r"\blevel\b[^\n]{0,80}?\b(chance)\b(?!/)"

# The parts of a figure that we exported.
_FIGURE_NODE = r"\\node\[(?P<options>[^\]]*)\] \((?P<name>n[0-9]+)\) at \((?P<place>[^()]*)\) "
_FIGURE_EDGE = r"\\draw\[.*?\] \((n[0-9]+)\.south\) -- \((n[0-9]+)\.north\)(.*)"
_FIGURE_TEXT = (
    r"\\node\[inner sep=0pt, (?P<font>[^\]]*)\] "
    r"at \((?P<x>[^,]*), (?P<y>-?[0-9]+(?:\.[0-9]+)?)pt\) "
)
_FIGURE_NAME_FONTS = (r"font=\footnotesize", r"font=\footnotesize, anchor=east", r"font=\large")
_FIGURE_RULE_FONT = r"font=\scriptsize, fill=white, anchor=west"
_FIGURE_LEAF_NOTE_FONT = r"font=\scriptsize"
_NO_RULE = Atom("", 0)
_MOST_TEXT_DROP = 36  # points from a leaf down to its name or its note


def read(context: ReadingContext) -> Document:
    """Read the first tree in a LaTeX text."""
    size.check_node_count(context.text, context.start, size.count_tex)
    text = _without_tex_comments(context.text)
    if r"\treeat{" in text:
        raise SourceError("These are slides of a search's steps. Open the tree's own file.", None)
    if re.search(_FIGURE_NODE, text) and "inner sep=0pt, font=" in text:
        return _read_exported_figure(context, text, _parse_large_figure(text))
    starts = list(re.compile(_TREE_START).finditer(text, context.start))
    if not starts:
        raise UnusableTextError(
            "There is no forest, \\Tree or \\node with a child in this LaTeX. "
            "Nodes that are only joined by lines cannot be read.",
            context.start,
            ExampleTree.LEAVES,
        )
    tree, end = _parse_tree(text, starts[0])
    if any("before drawing tree={x=" in option for option in tree.options):
        return _read_exported_figure(context, text, tree)
    if later := [start for start in starts if start.start() >= end]:
        count = len(later) + 1
        context.add_note(f"Only the first of the {count} trees is read. Open any other separately.")
    root = _to_draft(context, tree)
    check_misplaced_probabilities(text, root)
    if style := re.compile(_CHANCE_BY_LEVEL).search(text, context.start, tree.offset):
        context.unused_text.add_mention_of_chance(Atom(style[0], style.start()))
    _note_unread_latex(context, tree, root, text[context.start : tree.offset] + text[end:])
    return context.build_document(root)


def _without_tex_comments(text: str) -> str:
    """Return the text with its `%` comments blanked out."""
    return re.sub(r"(\\.)|%.*", lambda match: match[1] or " " * len(match[0]), text)


def _parse_tree(text: str, start: re.Match[str]) -> tuple[TexNode, int]:
    """Return the tree that the command matched by `start` begins, and the offset of its end."""
    scanner = TexScanner(text, start.end())
    if start[0] == r"\Tree":
        tree = scanner.read_qtree_node()
    elif start[0] == r"\node":
        tree = scanner.read_tikz_children(scanner.read_tikz_node())
        if not scanner.take(";"):
            raise scanner.error("This is not expected in a tree: `child` or ';' is needed here.")
    else:
        scanner.read_until(r"\[")  # the styles of the whole tree
        if not scanner.take(r"\["):
            raise SourceError("This forest holds no tree.", start.start())
        tree = scanner.read_forest_node()
    if bracket := scanner.take(r"[\[\]]"):
        problem = "There are two roots." if bracket[0][-1] == "[" else "This ']' closes nothing."
        raise SourceError(problem, bracket.end() - 1)
    return tree, scanner.position


def _note_unread_latex(context: ReadingContext, tree: TexNode, root: Draft, around: str) -> None:
    """Add a note if the tree has styles, or other LaTeX around it, that may say who moves."""
    is_styled = any(node.options for node in [tree, *tree.children])
    if is_styled or re.sub(_BOILERPLATE, "", around):
        context.add_note(
            f"Only the labels of the tree on line {context.line_number_at(tree.offset)} are read, "
            "not its styles or the LaTeX around it."
        )
        if not root.kind:
            context.add_note(MAX_IS_ASSUMED)


def _kind_in_options(node: TexNode) -> Kind | None:
    return next(filter(None, map(kind_named, node.options)), None)


def _edge_labels(children: list[TexNode]) -> list[Atom | None]:
    """Return the plain text on the edge above each child, or None where there is none."""
    return [
        Atom(from_tex(child.edge_label), child.offset) if child.edge_label else None
        for child in children
    ]


def _to_draft(context: ReadingContext, node: TexNode) -> Draft:
    """Return the subtree that a parsed node stands for, without its phantom nodes."""
    for option in node.options:
        if re.fullmatch(r"[-−]?[0-9.]+\$?", option):
            raise SourceError("A comma ends a label in forest. Put braces around it.", node.offset)
    children = [child for child in node.children if "phantom" not in child.options]
    draft = read_label(context, Atom(_full_label(node) or "?", node.offset), is_leaf=not children)
    draft.kind = draft.kind or _kind_in_options(node)
    if children:
        draft.rule = draft.rule or next(filter(None, map(rule_named, node.options)), None)
        draft.children = [_to_draft(context, child) for child in children]
        apply_edge_labels(context, draft, _edge_labels(children))
        _record_styles(context, node)
    return draft


def _full_label(node: TexNode) -> str:
    """Return a node's label and those that its `label=` options put beside it, a line each."""
    beside = [match[1] for option in node.options if (match := re.match(_LABEL_OPTION, option))]
    return "\n".join(filter(None, map(from_tex, [node.label, *beside])))


def _record_styles(context: ReadingContext, node: TexNode) -> None:
    """Record an inner node's shape, or a style such as `random`, as it may show a kind of node."""
    for option in node.options:
        style = option.removeprefix("shape=")
        if rule_named(style):
            continue
        if re.fullmatch(_SHAPES, style) or ("=" not in style and suggests_other_kind(style)):
            context.unused_text.add_marker(node.offset, Atom(style, node.offset))


def _coordinates(place: str) -> list[str]:
    """Return a place such as `3pt, -5pt` as the options `x=3pt` and `y=-5pt`."""
    x, _, y = place.partition(", ")
    return [f"x={x}", f"y={y}"]


def _parse_large_figure(text: str) -> TexNode:
    """Return the tree of an exported figure that was too large for forest, and is plain TikZ."""
    nodes = {}
    for node in re.finditer(_FIGURE_NODE, text):
        options = [*node["options"].split(", "), *_coordinates(node["place"])]
        label = TexScanner(text, node.end()).read_braces()
        nodes[node["name"]] = TexNode(node.start(), label, options, children=[])
    root = next(iter(nodes.values()))
    joined = {id(root)}
    for edge in re.finditer(_FIGURE_EDGE, text):
        parent = nodes.get(edge[1])
        child = nodes.get(edge[2])
        if not (parent and child) or id(parent) not in joined or id(child) in joined:
            raise SourceError("This line does not join a node to a new child.", edge.start())
        joined.add(id(child))
        parent.children.append(child._replace(edge_label=find_edge_label(edge[3])))
    if stray := next((node for node in nodes.values() if id(node) not in joined), None):
        raise SourceError("No line joins this node to the tree.", stray.offset)
    return root


@dataclass
class _NodeText:
    """The text that an exported figure places by one node, and where its name stands."""

    name: str
    x: str
    y: float
    annotations: list[Atom] = field(default_factory=list)
    rule: Atom = _NO_RULE


class _LeafNote(NamedTuple):
    """The small print under a leaf, and where it stands."""

    label: Atom
    x: str
    y: float


@dataclass
class _FigureText:
    """The text that an exported figure places around its tree."""

    nodes: list[_NodeText] = field(default_factory=list)  # level by level
    leaf_notes: list[_LeafNote] = field(default_factory=list)
    caption: str = ""
    limit_height: float | None = None  # of the line that marks a depth limit


class _FigureNode(NamedTuple):
    """A node of an exported figure, and where and how it is drawn."""

    draft: Draft
    x: str
    y: float | None
    is_diamond: bool

    def is_just_above(self, y: float) -> bool:
        """Return whether text at this height, if it is in line with the node, belongs to it."""
        return self.y is not None and 0 < self.y - y < _MOST_TEXT_DROP


def _read_exported_figure(context: ReadingContext, text: str, tree: TexNode) -> Document:
    """Return the document that one of our own figures shows."""
    check_figure_is_complete(context)
    nodes = _figure_nodes(context, tree)
    figure_text = _read_figure_text(text)
    depth = None
    if figure_text.limit_height is not None:
        level_heights = {node.y for node in nodes if node.y is not None}
        depth = depth_above_line(level_heights, figure_text.limit_height)
    named = _nodes_with_names(nodes, figure_text.nodes)
    if len(named) == len(figure_text.nodes):
        for node, node_text in zip(named, figure_text.nodes, strict=True):
            node.draft.name = node_text.name
            apply_rule_label(node.draft, node_text.rule, node.is_diamond)
            for annotation in node_text.annotations:
                apply_annotation(node.draft, annotation)
    elif _FIGURE_RULE_FONT in text or any(node.is_diamond for node in nodes):
        problem = "The figure has node rules, but its labels no longer match its nodes."
        raise UnusableTextError(problem, tree.offset, ExampleTree.RULES)
    elif depth is None:
        context.add_note("The figure's names no longer match its nodes, so they are left out.")
    else:
        problem = "The figure has a depth limit, but its evaluations no longer match its nodes."
        raise UnusableTextError(problem, tree.offset, ExampleTree.EVALUATIONS)
    is_transformed = _undo_transform(nodes, figure_text.leaf_notes)
    return build_figure_document(
        context, nodes[0].draft, figure_text.caption, depth, is_transformed
    )


def _undo_transform(nodes: list[_FigureNode], notes: list[_LeafNote]) -> bool:
    """Give the leaves the values in their notes, and return whether that changed any.

    Raise SourceError if a value stands under no leaf.
    """
    leaves_by_x = defaultdict(list)
    for node in nodes:
        if not node.draft.children:
            leaves_by_x[node.x].append(node)
    changes = []
    for note in notes:
        above = [leaf for leaf in leaves_by_x[note.x] if leaf.is_just_above(note.y)]
        if above:
            changes.append(undo_transform(above[0].draft, note.label))
        elif note.label.text.startswith("was "):
            raise SourceError("This value no longer stands under a leaf.", note.label.offset)
    return any(changes)


def _nodes_with_names(nodes: list[_FigureNode], texts: list[_NodeText]) -> list[_FigureNode]:
    """Return the nodes whose names are drawn. A leaf that is called by its letter has none."""
    if len(nodes) == len(texts):
        return nodes
    named: list[_FigureNode] = []
    for node in nodes:
        has_name_below = any(
            text.x == node.x and node.is_just_above(text.y)
            for text in texts[len(named) : len(named) + 1]
        )
        if has_name_below or not isinstance(node.draft.extra, str):
            named.append(node)
    return named


def _figure_nodes(context: ReadingContext, tree: TexNode) -> list[_FigureNode]:
    """Return an exported figure's nodes, level by level."""
    nodes = []
    queue = deque([(tree, Draft(offset=tree.offset))])
    while queue:
        node, draft = queue.popleft()
        place = dict(re.findall(r"\b([xy])=(-?[0-9]+(?:\.[0-9]+)?)pt", " ".join(node.options)))
        y = float(place["y"]) if "y" in place else None
        nodes.append(_FigureNode(draft, f"{place.get('x')}pt", y, "diamond" in node.options))
        if node.children:
            draft.kind = _kind_in_options(node)
            draft.children = [Draft(offset=child.offset) for child in node.children]
            labels = with_probabilities_marked(draft, _edge_labels(node.children))
            apply_edge_labels(context, draft, labels)
            queue += zip(node.children, draft.children, strict=True)
        else:
            apply_leaf_label(context, draft, Atom(from_tex(node.label), node.offset))
    return nodes


def _read_figure_text(text: str) -> _FigureText:
    """Sort the text that follows an exported figure's tree by its font, which shows its role."""
    figure_text = _FigureText()
    for node in re.finditer(_FIGURE_TEXT, text):
        label = Atom(from_tex(TexScanner(text, node.end()).read_braces()), node.start())
        if node["font"] in _FIGURE_NAME_FONTS:
            figure_text.nodes.append(_NodeText(label.text, node["x"], float(node["y"])))
        elif label.text == "depth limit":
            figure_text.limit_height = float(node["y"])
        elif node["font"] == _FIGURE_RULE_FONT and figure_text.nodes:
            figure_text.nodes[-1].rule = label
        elif node["font"] == _FIGURE_LEAF_NOTE_FONT:
            figure_text.leaf_notes.append(_LeafNote(label, node["x"], float(node["y"])))
        elif "tiny" in node["font"] and figure_text.nodes:
            figure_text.nodes[-1].annotations.append(label)
        elif not node["font"]:
            figure_text.caption = label.text
    return figure_text
