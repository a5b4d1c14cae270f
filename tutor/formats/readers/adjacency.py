"""Lines that each give a node's children or its value: `a: [b, c]`, `b = 3`, `a -> b`."""

import re

from tutor.formats import size_check
from tutor.formats.document import Document
from tutor.formats.labels import childless
from tutor.formats.literal import Atom, Group, Item, Mapping, Parser
from tutor.formats.place import ARROW
from tutor.formats.players import player_named
from tutor.formats.readers.brackets import parser_for
from tutor.formats.readers.data import Entry, is_probability_table, read_network
from tutor.formats.readers.edges import as_rows, edge_rows, is_table
from tutor.formats.refusals import Example, Refusal
from tutor.formats.source import Source


def read(source: Source) -> Document:
    written = source.text
    if "->" in written or "→" in written:  # every character keeps its place
        source.text = re.sub(ARROW, lambda arrow: ":".ljust(len(arrow[0])), written)
    parser = parser_for(source, size_check.in_adjacency)
    entries: list[Entry] = []
    parts: list[Item] = []
    arrows: dict[
        str, tuple[Atom, list[Item]]
    ] = {}  # a node's arrows add up, one line after another
    while parser.kind != "end":
        name = _name(parser, entries)
        is_arrow = written[parser.offset] not in ":="
        items = _right_side(parser, name, entries)
        is_edges = edge_rows(items[0]) or (name.text.lower() == "edges" and as_rows(items[0]))
        if is_probability_table(name, items[0]):
            entries.append((name, items[0]))
        elif isinstance(items[0], Mapping) or is_edges or is_table(items[0]):
            parts.append(items[0])  # `tree = {...}` and `values = {...}` add up
        elif is_arrow and isinstance(items[0], Atom):
            arrows.setdefault(name.text, (name, []))[1].extend(items)
        else:
            entries.append((name, _as_one(items)))
        parser.skip("line", "comma")
    entries += [(name, _as_one(items)) for name, items in arrows.values()]
    return source.document(read_network(source, entries, parts))


def _as_one(items: list[Item]) -> Item:
    return items[0] if len(items) == 1 else Group(items, items[0].offset, "")


def _name(parser: Parser, entries: list[Entry]) -> Atom:
    """The name before the colon. A player in brackets after it becomes an entry of its own."""
    name = parser.item()
    if isinstance(name, Atom) and parser.kind == "open":
        match parser.item():
            case Group([Atom() as player]) if player_named(player.text):
                entries.append((name, player))
            case other:
                raise Refusal(
                    "Only max, min or chance can follow a name.", other.offset, Example.PLAYERS
                )
    if not isinstance(name, Atom) or parser.kind != "colon":
        raise Refusal("A line here needs the form a: [b, c] or b = 3.", name.offset, Example.LEAVES)
    return name


def _right_side(parser: Parser, name: Atom, entries: list[Entry]) -> list[Item]:
    parser.advance()
    if parser.kind == "line":
        parser.advance()
        if parser.kind != "open":
            raise childless(name.text, name.offset)
    items = [_child(parser, entries)]
    while isinstance(items[0], Atom) and _line_goes_on(parser):
        items.append(_child(parser, entries))
    return items


def _child(parser: Parser, entries: list[Entry]) -> Item:
    """Read one child. The value in a leaf such as `a(3)` becomes an entry of its own."""
    child = parser.item()
    if isinstance(child, Atom) and not child.is_value and parser.kind == "open":
        match parser.item():
            case Group([Atom() as value]) if value.is_value and not player_named(child.text):
                entries.append((child, value))
            case other:
                problem = "Only a leaf's value can follow a child's name, as in a(3)."
                raise Refusal(problem, other.offset, Example.LEAVES)
    return child


def _line_goes_on(parser: Parser) -> bool:
    """Pass a comma, and say whether another child follows rather than another statement."""
    parser.skip("comma")
    if parser.token is None or parser.kind not in ("word", "string"):
        return False
    after = parser.text[parser.token.end() : parser.token.end() + 20]
    return not after.lstrip(" \t").startswith((":", "="))
