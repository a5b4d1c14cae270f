"""A tree in LaTeX: forest, qtree, tikz-qtree, TikZ's `child`, or a figure that we exported."""

import re
from collections import deque

from tutor.core.stored_tree import Draft
from tutor.core.tree import Kind
from tutor.formats import size_check
from tutor.formats.document import MAX_IS_ASSUMED, Document
from tutor.formats.labels import label_edges, read_label
from tutor.formats.literal import Atom
from tutor.formats.players import is_another_type, player_named
from tutor.formats.probabilities import refuse_misplaced_probabilities
from tutor.formats.readers.figures import figure_document, refuse_counts, take_leaf, take_note
from tutor.formats.readers.tex_syntax import Scanner, TexNode, edge_label
from tutor.formats.refusals import Example, Refusal
from tutor.formats.source import Source
from tutor.formats.tex_text import from_tex
from tutor.system.errors import SourceError

_TREE = r"\\begin\s*\{forest\}|\\Forest\*?\s*\{|\\Tree\b|\\node\b(?=[^;]{0,400}?\bchild\b)"
_OUR_NODE = r"\\node\[(?P<options>[^\]]*)\] \((?P<name>n[0-9]+)\) at \((?P<place>[^()]*)\) "
_OUR_EDGE = r"\\draw\[.*?\] \((n[0-9]+)\.south\) -- \((n[0-9]+)\.north\)(.*)"
_OUR_WRITING = (
    r"\\node\[inner sep=0pt, (?P<font>[^\]]*)\] at \([^,]*, (?P<y>-?[0-9]+(?:\.[0-9]+)?)pt\) "
)
_SHAPES = r"circle|ellipse|rectangle|square|diamond|(?:up|down|inv)?[ _-]?tri(?:angle)?[ _-]?\w*"
# A style that every node of a level is given, as in `level 2/.style={nodes=chance}`.
_CHANCE_BY_LEVEL = r"\blevel\b[^\n]{0,80}?\b(chance)\b(?!/)"
_NAMES_FONTS = (r"font=\footnotesize", r"font=\footnotesize, anchor=east", r"font=\large")


def read(source: Source) -> Document:
    size_check.refuse_if_too_many(source.text, source.start, size_check.in_tex)
    text = re.sub(r"(\\.)|%.*", lambda found: found[1] or " " * len(found[0]), source.text)
    if re.search(_OUR_NODE, text) and "inner sep=0pt, font=" in text:
        return _our_figure(source, text, _our_large_tree(text))
    starts = list(re.compile(_TREE).finditer(text, source.start))
    if not starts:
        problem = "There is no forest, \\Tree or \\node with a child in this LaTeX."
        raise Refusal(
            f"{problem} Nodes that are only joined by lines cannot be read.",
            source.start,
            Example.LEAVES,
        )
    top, scanner = _first_tree(text, starts[0])
    if any("before drawing tree={x=" in option for option in top.options):
        return _our_figure(source, text, top)
    if later := [start for start in starts if start.start() >= scanner.at]:
        source.note(f"Only the first of the {len(later) + 1} trees is read. Give any other alone.")
    root = _draft(source, top)
    refuse_misplaced_probabilities(text, root)
    if by_level := re.compile(_CHANCE_BY_LEVEL).search(text, source.start, top.offset):
        source.leftovers.add_mention_of_chance(Atom(by_level[0], by_level.start()))
    rest = text[source.start : top.offset] + text[scanner.at :]
    is_styled = any(node.options for node in [top, *top.children])
    if is_styled or re.sub(r"\\(?:begin|end)\s*\{\w+\}|\\Tree|\\Forest|\\node|[\s{};]", "", rest):
        line = source.line_at(top.offset)
        source.note(
            f"Only the labels of the tree on line {line} are read, not its styles or the LaTeX "
            "around it."
        )
        if not root.kind:
            source.note(MAX_IS_ASSUMED)
    return source.document(root)


def _first_tree(text: str, start: re.Match[str]) -> tuple[TexNode, Scanner]:
    scanner = Scanner(text, start.end(), len(text))
    if start[0] == r"\Tree":
        top = scanner.qtree_node()
    elif start[0] == r"\node":
        top = scanner.with_children(scanner.tikz_node())
        if not scanner.take(";"):
            raise scanner.fault("This is not expected in a tree: `child` or ';' is needed here.")
    else:
        scanner.until(r"\[")  # the styles of the whole tree
        if not scanner.take(r"\["):
            raise SourceError("This forest holds no tree.", start.start())
        top = scanner.forest_node()
    if found := scanner.take(r"[\[\]]"):
        problem = "There are two roots." if found[0][-1] == "[" else "This ']' closes nothing."
        raise SourceError(problem, found.end() - 1)
    return top, scanner


def _player(node: TexNode) -> Kind | None:
    return next(filter(None, map(player_named, node.options)), None)


def _edges(node: TexNode) -> list[Atom | None]:
    return [Atom(from_tex(each.edge), each.offset) if each.edge else None for each in node.children]


def _draft(source: Source, node: TexNode) -> Draft:
    node = node._replace(children=[each for each in node.children if "phantom" not in each.options])
    beside = (
        re.match(r"label\s*=\s*\{?(?:\[[^\]]*\])?(?:[\w -]+:)?(.*)", each, re.S)
        for each in node.options
    )
    label = "\n".join(
        filter(None, [from_tex(node.label), *(from_tex(each[1]) for each in beside if each)])
    )
    for option in node.options:
        if re.fullmatch(r"[-−]?[0-9.]+\$?", option):
            raise SourceError("A comma ends a label in forest. Put braces around it.", node.offset)
    draft = read_label(source, Atom(label or "?", node.offset), not node.children)
    draft.kind = draft.kind or _player(node)
    if node.children:
        draft.children = [_draft(source, child) for child in node.children]
        label_edges(source, draft, _edges(node))
        _weigh_styles(source, node)
    return draft


def _weigh_styles(source: Source, node: TexNode) -> None:
    """Record an inner node's shape, or a style such as `random`, as it may show a kind of node."""
    styles = [option.removeprefix("shape=") for option in node.options]
    for style in styles:
        if re.fullmatch(_SHAPES, style) or ("=" not in style and is_another_type(style)):
            source.leftovers.add_sign(node.offset, Atom(style, node.offset))


def _our_large_tree(text: str) -> TexNode:
    """Past what forest can hold, a figure is plain nodes and lines."""
    nodes = {}
    for found in re.finditer(_OUR_NODE, text):
        options = [*found["options"].split(", "), f"y={found['place'].partition(', ')[2]}"]
        label = Scanner(text, found.end(), len(text)).braced()
        nodes[found["name"]] = TexNode(label, options, "", [], found.start())
    top = next(iter(nodes.values()))
    joined = {id(top)}
    for found in re.finditer(_OUR_EDGE, text):
        parent, child = nodes.get(found[1]), nodes.get(found[2])
        if not (parent and child) or id(parent) not in joined or id(child) in joined:
            raise SourceError("This line does not join a node to a new child.", found.start())
        joined.add(id(child))
        parent.children.append(child._replace(edge=edge_label(found[3])))
    if stray := next((node for node in nodes.values() if id(node) not in joined), None):
        raise SourceError("No line joins this node to the tree.", stray.offset)
    return top


def _our_figure(source: Source, text: str, top: TexNode) -> Document:
    """Its words follow the tree, node by node and level by level: a name, a value, a note."""
    refuse_counts(source)
    root = Draft(offset=top.offset)
    waiting, drafts, heights = deque([(top, root)]), [], set()
    while waiting:
        node, draft = waiting.popleft()
        drafts.append(draft)
        heights |= set(
            map(float, re.findall(r"\by=(-?[0-9]+(?:\.[0-9]+)?)pt", " ".join(node.options)))
        )
        if node.children:
            draft.kind, draft.children = (
                _player(node),
                [Draft(offset=each.offset) for each in node.children],
            )
            label_edges(source, draft, _edges(node))
            waiting += zip(node.children, draft.children, strict=True)
        else:
            take_leaf(draft, Atom(from_tex(node.label), node.offset))
    named: list[tuple[str, list[Atom]]] = []
    caption, depth = "", None
    for found in re.finditer(_OUR_WRITING, text):
        words = Atom(from_tex(Scanner(text, found.end(), len(text)).braced()), found.start())
        if found["font"] in _NAMES_FONTS:
            named.append((words.text, []))
        elif words.text == "depth limit":
            depth = max(0, sum(height > float(found["y"]) for height in heights) - 1)
        elif "tiny" in found["font"] and named:
            named[-1][1].append(words)
        elif not found["font"]:
            caption = words.text
    if len(named) != len(drafts):
        if depth is not None:
            problem = "The figure has a depth limit, but its evaluations no longer match its nodes."
            raise Refusal(problem, top.offset, Example.EVALUATIONS)
        source.note("The figure's names no longer match its nodes, so they are left out.")
        named = []
    for draft, (name, notes) in zip(drafts, named, strict=False):
        draft.name = name
        for note in notes:
            take_note(draft, note)
    return figure_document(source, root, caption, depth)
