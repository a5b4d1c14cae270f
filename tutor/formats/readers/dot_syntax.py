"""A parser for Graphviz's DOT language, by recursive descent.

graph      = ["strict"] ("graph" | "digraph") [ID] "{" statements "}"
statement  = ("graph" | "node" | "edge") attributes
           | ID "=" ID
           | endpoint {("->" | "--") endpoint} [attributes]
endpoint   = ["subgraph" [ID]] "{" statements "}" | node {"," node}
node       = ID [":" ID [":" ID]]
attributes = "[" {ID "=" ID ["," | ";"]} "]" [attributes]
ID         = word | number | string {"+" string} | "<" HTML ">"
"""

import html
import re
from dataclasses import dataclass, field

from tutor.core.tree import MAX_NODES, TOO_MANY_NODES
from tutor.formats.literal import Atom
from tutor.formats.readers.diagram import Attributes, Diagram, DiagramCluster, DiagramEdge
from tutor.system.errors import SourceError
from tutor.system.jobs import checkpoint
from tutor.system.text import quoted

_MAX_SUBGRAPH_DEPTH = 100
_STATEMENTS_PER_CHECKPOINT = 256
_KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")

_WORD = r"-?(?:[\w.]|[^\x00-\x7f\s])++"
_TOKEN = re.compile(
    r"(?:\s++|//[^\n]*|\#[^\n]*|/\*.*?\*/)*+"
    rf'(?:(?P<word>{_WORD})|(?P<string>"(?:[^"\\]|\\.)*+")|(?P<mark>->|--|.)|(?P<end>\Z))',
    re.S,
)
# Most attribute lists have no comment, escape or HTML, and are quicker to take whole.
_PLAIN_PAIR = re.compile(r'(\w++) *+= *+(?:(-?[\w.]++)|"([^"\\&]*+)")')
_PLAIN_LIST = re.compile(r'(?:\s*+\w++ *+= *+(?:-?[\w.]++|"[^"\\&]*+")\s*+[,;]?)*+\s*+\]')


@dataclass
class _Scope:
    """A graph or subgraph, with the defaults that are in force in it."""

    name: Atom
    node_defaults: Attributes
    edge_defaults: Attributes
    depth: int = 0
    label: Atom | None = None
    members: dict[str, None] = field(default_factory=dict)


def parse_dot(text: str, start: int) -> list[Diagram]:
    """Return each graph in the text, with its nodes and edges in the order they are written."""
    if '"' not in text:  # as a word processor leaves it
        text = text.translate(str.maketrans("“”−", '""-'))
    tokens = _Tokens(text, start)
    diagrams = [_GraphParser(tokens).graph()]
    while tokens.kind != "end":
        diagrams.append(_GraphParser(tokens).graph())
    return diagrams


class _Tokens:
    """The tokens of a text, one at a time.

    `kind` is "word", "string", "end", a keyword in lower case, or a mark such as "->".
    """

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._end = start
        self.advance()

    def advance(self) -> None:
        """Move on to the next token, past any spaces and comments."""
        match = _TOKEN.match(self._text, self._end)
        assert match and match.lastgroup, "any character is a mark"
        self.kind = match.lastgroup
        self._token = match[self.kind]
        self.offset, self._end = match.span(self.kind)
        if self.kind == "mark":
            self.kind = self._token
        elif self.kind == "word" and self._token.lower() in _KEYWORDS:
            self.kind = self._token.lower()

    def take(self, kind: str) -> bool:
        """Pass the next token if it is of this kind, and return whether it was."""
        if self.kind != kind:
            return False
        self.advance()
        return True

    def expect(self, kind: str) -> None:
        """Pass the next token. Raise SourceError unless it is of this kind."""
        if not self.take(kind):
            raise self.error(f"'{kind}'")

    def error(self, needed: str) -> SourceError:
        """Return the error that says what was needed in place of the next token."""
        if self.kind == "end":
            problem = f"{needed} is needed at the end"
        elif self.kind == '"':
            problem = "this quote is never closed"
        else:
            problem = f"{needed} is needed here, not {quoted(self._token)}"
        offset = min(self.offset, len(self._text.rstrip()))
        return SourceError(f"This is read as DOT, and {problem}.", offset)

    @property
    def is_at_id(self) -> bool:
        """Whether the next token is an ID: a word, a quoted string or an HTML label."""
        return self.kind in ("word", "string", "<")

    def take_id(self, needed: str) -> str:
        """Pass an ID and return its text, without quotes, escapes or HTML tags."""
        if self.kind == "word":
            word = self._token
            self.advance()
            return word
        if self.kind == "<":
            return self._take_html()
        if self.kind != "string":
            raise self.error(needed)
        string = self._token[1:-1]
        self.advance()
        while self.take("+"):
            if self.kind != "string":
                raise self.error("a quoted string")
            string += self._token[1:-1]
            self.advance()
        return html.unescape(re.sub(r"(?s)\\(.)", _unescape, string))

    def _take_html(self) -> str:
        """Pass a label in angle brackets, and return its text without the HTML tags."""
        depth = 0
        for bracket in re.compile("[<>]").finditer(self._text, self.offset):
            depth += 1 if bracket[0] == "<" else -1
            if depth == 0:
                markup = self._text[self.offset + 1 : bracket.start()]
                self._end = bracket.end()
                self.advance()
                lines = re.sub(r"(?i)<br[^<>]*>|</td>", "\n", markup)
                return html.unescape(re.sub(r"<[^<>]*>", "", lines))
        raise SourceError("This is read as DOT, and this '<' is never closed.", self.offset)

    def take_attributes(self) -> Attributes:
        """Pass any number of lists in square brackets, and return all that they set."""
        attributes: Attributes = {}
        while self.kind == "[":
            if plain := _PLAIN_LIST.match(self._text, self._end):
                for key, word, string in _PLAIN_PAIR.findall(plain[0]):
                    attributes[key.lower()] = word or string
                self._end = plain.end()
                self.advance()
                continue
            self.advance()
            while not self.take("]"):
                key = self.take_id("an attribute or ']'")
                self.expect("=")
                attributes[key.lower()] = self.take_id("a value")
                if self.kind in (",", ";"):
                    self.advance()
        return attributes


def _unescape(escape: re.Match[str]) -> str:
    """Return the text that a backslash escape stands for: a line break, nothing, or itself.

    An escaped n, l or r ends a line. An escaped N is the node's name, which is its default label.
    """
    if escape[1] in "nlr":
        return "\n"
    return "" if escape[1] in "\nN" else escape[1]


class _GraphParser:
    """Parses one graph, with a method for each rule of the grammar."""

    def __init__(self, tokens: _Tokens) -> None:
        self._tokens = tokens
        self._diagram = Diagram()
        self._subgraphs: dict[str, _Scope] = {}
        self._strict_edges: dict[tuple[str, str], DiagramEdge] | None = None
        self._statements_read = 0

    def graph(self) -> Diagram:
        """Read one whole graph, and return its nodes, edges and clusters."""
        tokens = self._tokens
        if tokens.take("strict"):
            self._strict_edges = {}
        if not (tokens.take("digraph") or tokens.take("graph")):
            raise tokens.error("'digraph', 'graph' or the end of the text")
        scope = _Scope(self._optional_name(), {}, {})
        self._statements(scope)
        self._diagram.clusters.append(DiagramCluster(scope.label or scope.name, []))
        return self._diagram

    def _optional_name(self) -> Atom:
        """Read a graph's or subgraph's name, which is empty if it has none."""
        offset = self._tokens.offset
        return Atom(self._tokens.take_id("a name") if self._tokens.is_at_id else "", offset)

    def _statements(self, scope: _Scope) -> None:
        """Read a pair of braces and all the statements between them."""
        tokens = self._tokens
        tokens.expect("{")
        while not tokens.take("}"):
            if not tokens.take(";"):
                self._statement(scope)

    def _statement(self, scope: _Scope) -> None:
        """Read one statement, and add what it says to the diagram."""
        tokens = self._tokens
        self._statements_read += 1
        if self._statements_read % _STATEMENTS_PER_CHECKPOINT == 0:
            checkpoint()
        offset = tokens.offset
        if tokens.kind in ("graph", "node", "edge"):
            self._defaults(scope)
        elif tokens.kind in ("subgraph", "{"):
            self._edges(scope, self._subgraph(scope))
        else:
            name = tokens.take_id("a statement or '}'")
            if tokens.take("="):
                setting = tokens.take_id("a value")
                if name == "label":
                    scope.label = Atom(setting, offset)
                return
            names = self._nodes(scope, name, offset)
            if tokens.kind in ("->", "--"):
                self._edges(scope, names)
            else:
                attributes = tokens.take_attributes()
                for name in names:
                    self._diagram.nodes[name].update(attributes)

    def _defaults(self, scope: _Scope) -> None:
        """Read a statement such as `node [shape=box]`, which sets defaults for its scope."""
        tokens = self._tokens
        keyword = tokens.kind
        tokens.advance()
        if tokens.kind != "[":
            raise tokens.error(f"'[' after the keyword '{keyword}'")
        offset = tokens.offset
        attributes = tokens.take_attributes()
        if keyword == "node":
            scope.node_defaults.update(attributes)
        elif keyword == "edge":
            scope.edge_defaults.update(attributes)
        elif "label" in attributes:
            scope.label = Atom(attributes["label"], offset)

    def _nodes(self, scope: _Scope, name: str, offset: int) -> list[str]:
        """Read the rest of a list of nodes, whose first name has been passed."""
        tokens = self._tokens
        names = []
        while True:
            while tokens.take(":"):
                tokens.take_id("a port")
            self._diagram.mention(name, offset, scope.node_defaults)
            scope.members[name] = None
            names.append(name)
            if not tokens.take(","):
                return names
            offset = tokens.offset
            name = tokens.take_id("a node")

    def _subgraph(self, outer: _Scope) -> list[str]:
        """Read a subgraph, and return the names of the nodes in it."""
        tokens = self._tokens
        if outer.depth == _MAX_SUBGRAPH_DEPTH:
            problem = (
                f"Subgraphs are nested more than {_MAX_SUBGRAPH_DEPTH} deep, which is the limit."
            )
            raise SourceError(problem, tokens.offset)
        name = self._optional_name() if tokens.take("subgraph") else Atom("", tokens.offset)
        scope = _Scope(name, dict(outer.node_defaults), dict(outer.edge_defaults))
        if name.text:  # a second subgraph of one name continues the first
            scope = self._subgraphs.setdefault(name.text, scope)
        scope.depth = outer.depth + 1
        self._statements(scope)
        outer.members.update(scope.members)
        members = list(scope.members)
        if scope.label or name.text:
            self._diagram.clusters.append(DiagramCluster(scope.label or name, members))
        return members

    def _edges(self, scope: _Scope, first: list[str]) -> None:
        """Read the rest of a chain such as `a -> b -> {c d}`, and add its edges."""
        tokens = self._tokens
        links: list[tuple[str, str]] = []
        tails = first
        while tokens.take("->") or tokens.take("--"):
            offset = tokens.offset
            if tokens.kind in ("subgraph", "{"):
                heads = self._subgraph(scope)
            else:
                heads = self._nodes(scope, tokens.take_id("a node"), offset)
            if len(self._diagram.edges) + len(links) + len(tails) * len(heads) > MAX_NODES:
                raise SourceError(TOO_MANY_NODES, offset)
            links += [(tail, head) for tail in tails for head in heads]
            tails = heads
        attributes = tokens.take_attributes()
        for link in links:
            if self._strict_edges and link in self._strict_edges:
                self._strict_edges[link].attributes.update(attributes)
                continue
            edge = DiagramEdge(*link, scope.edge_defaults | attributes)
            self._diagram.edges.append(edge)
            if self._strict_edges is not None:
                self._strict_edges[link] = edge
