"""DOT's nodes and edges, in the order in which they are written. pydot does the parsing."""

import html
import re
import threading
import warnings
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tutor.formats.literal import blanked
from tutor.system.errors import SourceError
from tutor.system.jobs import checkpoint

with warnings.catch_warnings(action="ignore"):  # it uses names that pyparsing has deprecated
    from pydot.dot_parser import GraphParser
    from pyparsing import ParseBaseException

Attributes = dict[str, str]

_DEEPEST_BRACES = 6  # pydot's time doubles with each
_PIECES = (
    r'"(?:[^"\\]|\\.)*+"|//[^\n]*|/\*.*?\*/|\#[^\n]*|(?P<brace>[{}])|(?<![\w.-])(?P<minus>-[0-9.]+)'
)
# pydot spends its time on attributes, and these only say how a thing is drawn.
_LOOKS = r"\b(?:(?:pen)?width|height|font(?:size|name|color)|(?:fill)?color|margin)=[\w.]+,?"
_parsing = threading.Lock()  # pyparsing is not safe across threads
GraphParser.stmt.add_parse_action(lambda: checkpoint())


class Dot(NamedTuple):
    nodes: dict[str, Attributes]
    edges: list[tuple[str, str, Attributes]]
    graphs: int


def parse_dot(text: str, start: int) -> Dot:
    code = _prepared(text, start)
    try:
        with _parsing:
            graphs = GraphParser.parser.parse_string(code, parse_all=True)
    except ParseBaseException as error:
        line = text.split("\n")[error.lineno - 1]
        at = sum(map(len, text.split("\n")[: error.lineno - 1])) + error.lineno - 1
        problem = "This is read as DOT, and a statement that begins about here is not well-formed."
        raise SourceError(problem, at + min(error.col - 1, len(line))) from None
    dot = Dot({}, [], len(graphs))
    _collect(graphs[0].obj_dict, dot, {})
    return dot


def _prepared(text: str, start: int) -> str:
    """With its negative numbers in quotes, as pydot needs them."""
    depth = 0

    def piece(found: re.Match[str]) -> str:
        nonlocal depth
        depth += (found["brace"] == "{") - (found["brace"] == "}")
        if depth > _DEEPEST_BRACES:
            problem = (
                f"Subgraphs are nested more than {_DEEPEST_BRACES - 1} deep, which is the limit."
            )
            raise SourceError(problem, found.start())
        if found["looks"]:
            return " " * len(found[0])
        return f'"{found[0]}"' if found["minus"] else found[0]

    code = blanked(text[:start]) + text[start:].replace("\u00a0", " ")
    if '"' not in code:
        code = code.translate(str.maketrans("“”−", '""-'))
    return re.sub(
        rf"{_PIECES}|(?P<looks>(?<=[\[, ]){_LOOKS}(?=[^\[\]\n]*\]))", piece, code, flags=re.S
    )


def _text(word: object) -> str:
    text = str(word or "")
    if text.startswith("<"):
        return html.unescape(
            re.sub(r"<[^<>]*>", "", re.sub(r"(?i)<br[^<>]*>|</td>", "\n", text[1:-1]))
        )
    if text.startswith('"'):
        text = re.sub(r"\\(.)", lambda it: "\n" if it[1] in "nlr" else it[1], text[1:-1])
    return html.unescape(text)


def _attributes(statement: Mapping[str, Any]) -> Attributes:
    given = statement["attributes"].items()
    return {_text(key).lower(): _text(word) for key, word in given if word != '"\\N"'}


def _name(word: str) -> str:
    """Without the port that may follow it."""
    found = re.match(r'"(?:[^"\\]|\\.)*"|[^:]*', word, re.S)
    return _text(found[0] if found else word)


def _collect(graph: Mapping[str, Any], dot: Dot, defaults: Attributes) -> list[str]:
    """Add a graph's statements to `dot`, and return the nodes that it names."""
    named: list[str] = []
    edge_defaults: Attributes = {}

    def mention(end: Any) -> Iterator[str]:
        for name in [_name(end)] if isinstance(end, str) else _collect(end, dot, defaults):
            dot.nodes.setdefault(name, dict(defaults))
            named.append(name)
            yield name

    kinds = (graph[kind].values() for kind in ("nodes", "edges", "subgraphs"))
    statements = [each for kind in kinds for group in kind for each in group]
    for statement in sorted(statements, key=lambda each: each["sequence"]):
        given = _attributes(statement)
        if statement["type"] == "edge":
            tails, heads = (list(dict.fromkeys(mention(end))) for end in statement["points"])
            dot.edges.extend(
                (tail, head, edge_defaults | given) for tail in tails for head in heads
            )
        elif statement["type"] != "node":
            named += _collect(statement, dot, defaults)
        elif statement["name"] == "node":
            defaults = defaults | given
        elif statement["name"] == "edge":
            edge_defaults |= given
        elif statement["name"] != "graph":
            dot.nodes[next(mention(statement["name"]))].update(given)
    return named
