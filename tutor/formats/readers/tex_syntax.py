"""The nodes of a tree in LaTeX, as forest, qtree and TikZ's `child` write them."""

import re
from typing import NamedTuple

from tutor.core.tree import MAX_LEVELS, TOO_MANY_LEVELS
from tutor.system.errors import SourceError
from tutor.system.jobs import checkpoint


class TexNode(NamedTuple):
    label: str
    options: list[str]
    edge: str  # what is written on the edge above it
    children: list["TexNode"]
    offset: int


def edge_label(text: str) -> str:
    """The words of the first `node[...]{words}`."""
    if not (found := re.search(r"\bnode\s*(?:\[[^\]]*\]\s*)?(?=\{)", text)):
        return ""
    return Scanner(text, found.end(), len(text)).braced()


class Scanner:
    def __init__(self, text: str, start: int, end: int) -> None:
        self.text, self.at, self.end = text, start, end

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(rf"\s*+(?:{pattern})").match(self.text, self.at, self.end):
            self.at = found.end()
        return found

    def fault(self, problem: str) -> SourceError:
        self.take("")
        return SourceError(problem, min(self.at, len(self.text.rstrip())))

    def until(self, stops: str) -> str:
        """The text up to the next of these marks that no braces hide."""
        start, opened = self.at, []
        for found in re.compile(rf"\\.|[{{}}{stops}]", re.S).finditer(self.text, start, self.end):
            if found[0] == "{":
                opened.append(found.start())
            elif found[0] == "}" and opened:
                opened.pop()
            elif not opened and len(found[0]) == 1:
                self.at = found.start()
                return self.text[start : self.at]
        if opened:
            raise SourceError("Unbalanced braces: this '{' is never closed.", opened[0])
        self.at = self.end
        return self.text[start : self.end]

    def braced(self) -> str:
        if not self.take(r"\{"):
            raise self.fault("A label in braces is needed here.")
        inside = self.until("")
        if not self.take(r"\}"):
            raise self.fault("Unbalanced braces: '}' is needed here.")
        return inside

    def _options(self, stops: str) -> list[str]:
        options = [self.until(f",{stops}").strip()]
        while self.take(","):
            options.append(self.until(f",{stops}").strip())
        return options

    def _open(self, depth: int) -> int:
        if depth > MAX_LEVELS:
            raise self.fault(TOO_MANY_LEVELS)
        checkpoint()
        return self.at - 1

    def forest_node(self, depth: int = 0) -> TexNode:
        """`[label, options [child] [child]]`, just after its opening bracket."""
        at, (label, *options), children = self._open(depth), self._options(r"\[\]"), []
        while self.take(r"\["):
            children.append(self.forest_node(depth + 1))
        if not self.take(r"\]"):
            raise self.fault("Unbalanced brackets: '[' or ']' is needed here.")
        edge = next((each for each in options if re.match(r"(?:edge label|el|EL)\s*=", each)), "")
        return TexNode(
            label,
            options,
            edge_label(edge) or edge.partition("=")[2] * ("node" not in edge),
            children,
            at,
        )

    def tikz_node(self) -> TexNode:
        """`node[options] (name) at (x, y) {label}`, just after the word `node`."""
        at, options = self.at, []
        while found := self.take(r"\[|(?:at\s*)?\([^()]*\)"):
            if found[0].endswith("["):
                options += self._options(r"\]")
                self.take(r"\]")
            else:
                options.append(found[0].strip())
        return TexNode(self.braced(), options, "", [], at)

    def qtree_node(self, depth: int = 0) -> TexNode:
        """`[.label child child ]`, or a leaf."""
        edge = ""
        if self.take(r"\\edge\b"):
            edge = edge_label(self.until(";"))
            self.take(";")
        if not self.take(r"\["):
            return self._qtree_label()._replace(edge=edge)
        at = self._open(depth)
        is_labelled = self.take(r"(?<=\[)\.(?=\S)")
        self.take(r"(?<=\[)\.(?=\s)")
        node = self._qtree_label() if is_labelled else TexNode("", [], "", [], at)
        while not self.take(r"\]"):
            node.children.append(self.qtree_node(depth + 1))
        if self.take(r"(?<=\])\.(?=\S)"):
            node = self._qtree_label()._replace(children=node.children)
        return node._replace(edge=edge, offset=at)

    def _qtree_label(self) -> TexNode:
        if self.take(r"\\node\b"):
            node = self.tikz_node()
            self.take(";")
            return node
        self.take("")
        at = self.at
        maths = self.take(r"\$[^$]*\$(?=[\s\]])")
        if not (label := maths[0] if maths else self.until(r"\s\[\]")) or label.startswith(r"\end"):
            raise SourceError(
                "Unbalanced brackets: ']' is needed here.", min(at, len(self.text.rstrip()))
            )
        return TexNode(label, [], "", [], at)

    def with_children(self, node: TexNode, depth: int = 0) -> TexNode:
        """The `child { node {label} ... }` that follow a TikZ node."""
        self._open(depth)
        options = r"(?:\[(?:[^\[\]]|\[[^\[\]]*\])*\]\s*)?"
        while found := self.take(rf"{options}child\s*{options}"):
            if "missing" in found[0]:
                self.take(r"\{\s*\}")
                continue
            if not self.take(rf"\{{\s*{options}node\b"):
                raise self.fault("A child needs the form child { node {label} }.")
            child = self.with_children(self.tikz_node(), depth + 1)
            if self.take(r"edge from parent"):
                child = self.with_children(
                    child._replace(edge=edge_label(self.until(""))), depth + 1
                )
            if not self.take(r"\}"):
                raise self.fault("This is not expected in a child: '}' is needed here.")
            node.children.append(child)
        return node
