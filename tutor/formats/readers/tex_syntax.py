"""A parser for the nodes of a tree in LaTeX, as forest, qtree and TikZ's `child` write them."""

import re
from typing import NamedTuple

from tutor.core.tree import MAX_LEVELS, TOO_MANY_LEVELS
from tutor.system.errors import SourceError
from tutor.system.jobs import checkpoint

_TIKZ_OPTIONS = r"(?:\[(?:[^\[\]]|\[[^\[\]]*\])*\]\s*)?"


class TexNode(NamedTuple):
    """A node as LaTeX gives it. Its label, options and edge label are still in LaTeX."""

    offset: int
    label: str
    options: list[str]
    children: list["TexNode"]
    edge_label: str = ""  # what is written on the edge above it


def find_edge_label(text: str) -> str:
    """Return the label of the first `node[...]{label}` in the text, or "" if there is none."""
    node = re.search(r"\bnode\s*(?:\[[^\]]*\]\s*)?(?=\{)", text)
    return TexScanner(text, node.end()).read_braces() if node else ""


def _forest_edge_label(options: list[str]) -> str:
    """Return the label that an option such as `edge label={node{a}}` or `el=a` gives."""
    for option in options:
        if re.match(r"(?:edge label|el|EL)\s*=", option):
            return find_edge_label(option) if "node" in option else option.partition("=")[2]
    return ""


class TexScanner:
    """Reads LaTeX from an offset on. `position` is how far it has come."""

    def __init__(self, text: str, start: int) -> None:
        self.position = start
        self._text = text

    def take(self, pattern: str) -> re.Match[str] | None:
        """Move past the pattern if it comes next, after any spaces, and return its match."""
        match = re.compile(rf"\s*+(?:{pattern})").match(self._text, self.position)
        if match:
            self.position = match.end()
        return match

    def error(self, problem: str) -> SourceError:
        """Return an error that points to the next character that is not a space."""
        self._skip_spaces()
        return SourceError(problem, min(self.position, len(self._text.rstrip())))

    def _skip_spaces(self) -> None:
        self.take("")

    def read_until(self, stops: str) -> str:
        """Read up to the first stop or `}` that no braces enclose, or else to the end.

        `stops` is the inside of a regular expression's character class.
        """
        start = self.position
        open_braces = []
        for token in re.compile(rf"\\.|[{{}}{stops}]", re.S).finditer(self._text, start):
            if token[0] == "{":
                open_braces.append(token.start())
            elif token[0] == "}" and open_braces:
                open_braces.pop()
            elif not open_braces and len(token[0]) == 1:
                self.position = token.start()
                return self._text[start : self.position]
        if open_braces:
            raise SourceError("Unbalanced braces: this '{' is never closed.", open_braces[0])
        self.position = len(self._text)
        return self._text[start:]

    def read_braces(self) -> str:
        """Read a pair of braces, and return the text between them."""
        if not self.take(r"\{"):
            raise self.error("A label in braces is needed here.")
        inside = self.read_until("")
        if not self.take(r"\}"):
            raise self.error("Unbalanced braces: '}' is needed here.")
        return inside

    def _read_options(self, stops: str) -> list[str]:
        """Read a list of options, separated by commas, up to one of the stops."""
        options = [self.read_until(f",{stops}").strip()]
        while self.take(","):
            options.append(self.read_until(f",{stops}").strip())
        return options

    def _check_depth(self, depth: int) -> None:
        """Raise SourceError if a node lies too deep, and let a long reading be cancelled."""
        if depth > MAX_LEVELS:
            raise self.error(TOO_MANY_LEVELS)
        checkpoint()

    def read_forest_node(self, depth: int = 0) -> TexNode:
        """Read `[label, options [child] [child]]`, from just after its opening bracket."""
        self._check_depth(depth)
        offset = self.position - 1
        label, *options = self._read_options(r"\[\]")
        children = []
        while self.take(r"\["):
            children.append(self.read_forest_node(depth + 1))
        if not self.take(r"\]"):
            raise self.error("Unbalanced brackets: '[' or ']' is needed here.")
        return TexNode(offset, label, options, children, _forest_edge_label(options))

    def read_tikz_node(self) -> TexNode:
        """Read `node[options] (name) at (x, y) {label}`, from just after the word `node`."""
        offset = self.position
        options = []
        while part := self.take(r"\[|(?:at\s*)?\([^()]*\)"):
            if part[0].endswith("["):
                options += self._read_options(r"\]")
                self.take(r"\]")
            else:
                options.append(part[0].strip())
        return TexNode(offset, self.read_braces(), options, children=[])

    def read_qtree_node(self, depth: int = 0) -> TexNode:
        """Read `[.label child child ]`, or a leaf, with any edge that stands before it."""
        edge_label = ""
        if self.take(r"\\edge\b"):
            edge_label = find_edge_label(self.read_until(";"))
            self.take(";")
        if not self.take(r"\["):
            return self._read_qtree_label()._replace(edge_label=edge_label)
        self._check_depth(depth)
        offset = self.position - 1
        is_labelled = self.take(r"(?<=\[)\.(?=\S)")
        self.take(r"(?<=\[)\.(?=\s)")
        node = self._read_qtree_label() if is_labelled else TexNode(offset, "", [], [])
        while not self.take(r"\]"):
            node.children.append(self.read_qtree_node(depth + 1))
        if self.take(r"(?<=\])\.(?=\S)"):  # the label may follow the closing bracket instead
            node = self._read_qtree_label()._replace(children=node.children)
        return node._replace(edge_label=edge_label, offset=offset)

    def _read_qtree_label(self) -> TexNode:
        """Read a word, a formula or a TikZ node, and return it as a node with no children."""
        if self.take(r"\\node\b"):
            node = self.read_tikz_node()
            self.take(";")
            return node
        self._skip_spaces()
        offset = self.position
        formula = self.take(r"\$[^$]*\$(?=[\s\]])")
        label = formula[0] if formula else self.read_until(r"\s\[\]")
        if not label or label.startswith(r"\end"):
            problem = "Unbalanced brackets: ']' is needed here."
            raise SourceError(problem, min(offset, len(self._text.rstrip())))
        return TexNode(offset, label, options=[], children=[])

    def read_tikz_children(self, node: TexNode, depth: int = 0) -> TexNode:
        """Add each `child { node {label} ... }` that follows to a TikZ node, and return it."""
        self._check_depth(depth)
        while opening := self.take(rf"{_TIKZ_OPTIONS}child\s*{_TIKZ_OPTIONS}"):
            if "missing" in opening[0]:
                self.take(r"\{\s*\}")
                continue
            if not self.take(rf"\{{\s*{_TIKZ_OPTIONS}node\b"):
                raise self.error("A child needs the form child { node {label} }.")
            child = self.read_tikz_children(self.read_tikz_node(), depth + 1)
            if self.take(r"edge from parent"):
                child = child._replace(edge_label=find_edge_label(self.read_until("")))
                child = self.read_tikz_children(child, depth + 1)
            if not self.take(r"\}"):
                raise self.error("This is not expected in a child: '}' is needed here.")
            node.children.append(child)
        return node
