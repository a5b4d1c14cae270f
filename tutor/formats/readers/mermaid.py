"""A Mermaid flowchart, alone or in a fenced block of a Markdown page."""

import html
import re

from tutor.core.tree import MAX_NODES, TOO_MANY_NODES
from tutor.formats.checks import size
from tutor.formats.checks.prose import check_prose
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import Atom, skip_blank_text
from tutor.formats.lookahead import MERMAID_PREAMBLE
from tutor.formats.readers.diagram import (
    Attributes,
    Diagram,
    DiagramCluster,
    DiagramEdge,
    read_diagram,
)
from tutor.system.errors import SourceError
from tutor.system.jobs import checkpoint
from tutor.system.text import quoted

# Each opening bracket, with its closers and the names that Graphviz gives those shapes.
_BRACKETS = {
    "(((": {")))": "doublecircle"},
    "((": {"))": "circle"},
    "([": {"])": "stadium"},
    "[(": {")]": "cylinder"},
    "[[": {"]]": "subroutine"},
    "[/": {"\\]": "trapezium", "/]": "parallelogram"},
    "[\\": {"/]": "invtrapezium", "\\]": "parallelogram"},
    "{{": {"}}": "hexagon"},
    "(": {")": "rounded"},
    "[": {"]": "box"},
    "{": {"}": "diamond"},
    ">": {"]": "flag"},
}
_SHAPES_BY_NAME = {
    **dict.fromkeys(("tri", "extract"), "triangle"),
    **dict.fromkeys(("flip-tri", "flipped-triangle", "manual-file"), "invtriangle"),
    **dict.fromkeys(("trap-b", "trapezoid", "trapezoid-bottom", "priority"), "trapezium"),
    **dict.fromkeys(("trap-t", "inv-trapezoid", "trapezoid-top", "manual"), "invtrapezium"),
    "circ": "circle",
    "rect": "box",
}


def _after_spaces(pattern: str) -> re.Pattern[str]:
    """Compile a pattern so that it may follow spaces on the same line."""
    return re.compile(rf"[^\S\n]*+(?:{pattern})")


_BETWEEN_STATEMENTS = re.compile(r"(?:[\s;]++|%%\{[^%]*+(?<=\})%%|(?:%%|\#\s).*)*+")
_HEADER = re.compile(
    rf"{MERMAID_PREAMBLE}(?i:graph|flowchart(?:-elk)?)(?:[^\S\n]+(?:T[BD]|BT|LR|RL)\b)?"
)
_END_OF_STATEMENT = _after_spaces(r"(?=[;\n]|%%|\Z)")
_STYLING = _after_spaces(
    r"(?:style|classDef|linkStyle|click|direction)[^\S\n]++\w[^;\n]*|acc\w+:.*"
)
_CLASS = _after_spaces(r"class[^\S\n]++(?P<names>\w[^;\n]*?)[^\S\n]++(?P<class>[\w-]+)(?![^\s;])")
_SUBGRAPH = _after_spaces(r"subgraph\b(?P<name>[^;\n\[]*)(?:\[(?P<caption>[^\n]*?)\])?")
_END = _after_spaces(r"end\b")
_NAME = _after_spaces(r"(?P<name>-?\w++(?:[-.]\w++)*+)")
_OPENER = _after_spaces(f"(?P<opener>{'|'.join(map(re.escape, _BRACKETS))})")
_QUOTED_LABEL = _after_spaces(r'["“](?P<label>[^"”]*+)["”][^\S\n]*+')
_PROPERTIES = re.compile(r'@\{(?P<properties>(?:"[^"]*+"|[^"}])*+)\}')
_OWN_CLASS = re.compile(r":::(?P<class>\w++(?:-\w++)*+)")
_AND = _after_spaces("&")
_LINK = re.compile(
    r"\s*+(?:(?:-{2,}+[>xo]|-{3,}+|={2,}+[>xo]|={3,}+|-\.++-[>xo]?|(?P<invisible>~{3,}+))"
    r"(?:[^\S\n]*+\|(?P<piped>[^|\n]*+)\|)?"
    r"|(?:--|==|-\.)(?P<within>[^\n]{1,200}?)(?:-{2,}+[>xo]?|={2,}+[>xo]?|\.++-[>xo]?))\s*+"
)


def read(context: ReadingContext) -> Document:
    """Read a tree from a Mermaid flowchart. Any text after its fence is taken as prose."""
    size.check_node_count(context.text, context.start, size.count_diagram)
    fence = re.compile(r"(?m)^[^\S\n]*+```").search(context.text, context.start)
    end = fence.start() if fence else len(context.text)
    diagram = _FlowchartParser(context.text, context.start, end).flowchart()
    rest = skip_blank_text(context.text, end)
    if rest < len(context.text):
        check_prose(context, Atom(context.text[rest:], rest))
        context.add_note(
            f"The text from line {context.line_number_at(rest)} on is read as prose, not as part "
            "of the tree. If it holds another tree, open that separately."
        )
    return read_diagram(context, diagram)


def _plain_text(label: str) -> str:
    """Return a label without its quotes, HTML tags, entity codes and Markdown emphasis."""
    text = re.sub(r"(?i)<br ?/?>|\\n", "\n", label.strip().strip('"“”'))
    text = re.sub(r"</?[A-Za-z][^<>]*>|\*\*|`", "", text)
    text = re.sub(r"(?<!&)#([0-9]+;)", r"&#\1", text)
    return html.unescape(re.sub(r"#([A-Za-z]+;)", r"&\1", text))


class _FlowchartParser:
    """Parses a Mermaid flowchart between two offsets into a Diagram."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._text = text
        self._position = start
        self._end = end
        self._diagram = Diagram()
        self._open_subgraphs: list[DiagramCluster] = []
        self._classes: list[tuple[str, str]] = []  # a node's name, and a class that it is given

    def flowchart(self) -> Diagram:
        """Read the whole flowchart, and return its nodes, edges and subgraphs."""
        if not self._take(_HEADER):
            raise self._error("a first line such as 'graph TD'")
        self._take(_BETWEEN_STATEMENTS)
        while self._position < self._end:
            checkpoint()
            self._statement()
            if not self._take(_END_OF_STATEMENT):
                raise self._error("a link such as -->, or the end of the line,")
            self._take(_BETWEEN_STATEMENTS)
        if self._open_subgraphs:
            raise self._error("the 'end' of a subgraph")
        for name, style_class in self._classes:
            if name in self._diagram.nodes:
                attributes = self._diagram.nodes[name]
                attributes["class"] = f"{attributes.get('class', '')} {style_class}".strip()
        return self._diagram

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past the pattern if it comes next, and return its match."""
        match = pattern.match(self._text, self._position, self._end)
        if match:
            self._position = match.end()
        return match

    def _error(self, needed: str) -> UnusableTextError:
        """Return the error that says what was needed at the current place."""
        line = self._text[self._position : self._end].partition("\n")[0]
        offset = min(self._position + len(line) - len(line.lstrip()), len(self._text.rstrip()))
        instead = f", not {quoted(line.strip())}" if line.strip() else ""
        problem = f"This is read as Mermaid, and {needed} is needed here{instead}."
        return UnusableTextError(problem, offset, ExampleTree.LEAVES)

    def _statement(self) -> None:
        """Read one statement: a style, a class, the start or end of a subgraph, or a chain."""
        if self._take(_STYLING):
            return
        if match := self._take(_CLASS):
            self._classes += [(name.strip(), match["class"]) for name in match["names"].split(",")]
        elif match := self._take(_SUBGRAPH):
            caption = Atom(_plain_text(match["caption"] or match["name"]), match.start())
            self._open_subgraphs.append(DiagramCluster(caption, []))
        elif self._open_subgraphs and self._take(_END):
            self._diagram.clusters.append(self._open_subgraphs.pop())
        else:
            self._chain()

    def _chain(self) -> None:
        """Read nodes that links join, as in `a --> b & c -->|left| d`."""
        edges = self._diagram.edges
        tails = self._nodes()
        while link := self._take(_LINK):
            attributes = {}
            if label := link["piped"] or link["within"]:
                attributes["label"] = _plain_text(label)
            if link["invisible"]:
                attributes["style"] = "invis"
            heads = self._nodes()
            if len(edges) + len(tails) * len(heads) > MAX_NODES:
                raise SourceError(TOO_MANY_NODES, link.start())
            edges += [DiagramEdge(tail, head, attributes) for tail in tails for head in heads]
            tails = heads

    def _nodes(self) -> list[str]:
        """Read nodes that `&` joins, and return their names."""
        names = [self._node()]
        while self._take(_AND):
            names.append(self._node())
        return names

    def _node(self) -> str:
        """Read one node with any shape, label and class, and return its name."""
        match = self._take(_NAME)
        if not match:
            raise self._error("a node")
        name = match["name"]
        self._diagram.mention(name, match.start("name"), {"shape": "box"})
        if self._open_subgraphs:
            self._open_subgraphs[-1].members.append(name)
        if opener := self._take(_OPENER):
            self._diagram.nodes[name].update(self._shape_and_label(opener["opener"]))
        elif properties := self._take(_PROPERTIES):
            self._diagram.nodes[name].update(_properties(properties["properties"]))
        if class_suffix := self._take(_OWN_CLASS):
            self._classes.append((name, class_suffix["class"]))
        return name

    def _shape_and_label(self, opener: str) -> Attributes:
        """Read from just after an opening bracket, and return the node's shape and label."""
        shapes = _BRACKETS[opener]
        closers = "|".join(map(re.escape, shapes))
        in_quotes = self._take(_QUOTED_LABEL)
        unquoted = "" if in_quotes else r"[^\n]*?"
        match = self._take(re.compile(rf"(?P<label>{unquoted})(?P<closer>{closers})"))
        if not match:
            raise self._error(f"a label that ends with '{next(iter(shapes))}'")
        label = (in_quotes or match)["label"]
        return {"shape": shapes[match["closer"]], "label": _plain_text(label)}


def _properties(text: str) -> Attributes:
    """Return what `@{ shape: tri, label: "A" }` sets."""
    pairs = re.findall(r'(\w+)\s*:\s*("[^"]*"|[^,\n]*)', text)
    attributes = {key: _plain_text(word) for key, word in pairs}
    if "shape" in attributes:
        attributes["shape"] = _SHAPES_BY_NAME.get(attributes["shape"], attributes["shape"])
    return attributes
