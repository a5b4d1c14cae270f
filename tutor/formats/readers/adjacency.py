"""Lines that each give a node's children or its value: `a: [b, c]`, `b = 3`, `a -> b`."""

import re

from tutor.formats.checks import size
from tutor.formats.context import ReadingContext
from tutor.formats.document import Document
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.labels import empty_node_error
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral, LiteralParser
from tutor.formats.lookahead import ARROW
from tutor.formats.parsing.data import NamedItem, is_probability_table, read_network
from tutor.formats.parsing.edges import as_edge_rows, as_rows, is_node_table
from tutor.formats.parsing.kinds import kind_named
from tutor.formats.parsing.rules import type_named
from tutor.formats.readers.brackets import start_parser


def read(context: ReadingContext) -> Document:
    """Read a tree from lines such as `a: [b, c]`, `b = 3` and `a -> b`."""
    original_text = context.text
    if "->" in original_text or "→" in original_text:  # every character keeps its place
        context.text = re.sub(ARROW, lambda arrow: ":".ljust(len(arrow[0])), original_text)
    parser = start_parser(context, size.count_adjacency)
    entries: list[NamedItem] = []
    parts: list[Item] = []
    arrows: dict[str, tuple[Atom, list[Item]]] = {}  # a node's arrows add up over several lines
    while parser.kind != "end":
        name = _read_name(parser, entries)
        is_arrow = original_text[parser.offset] not in ":="
        items = _read_right_side(parser, name, entries)
        is_edge_list = as_edge_rows(items[0]) or (
            name.text.lower() == "edges" and as_rows(items[0])
        )
        if is_probability_table(name, items[0]):
            entries.append((name, items[0]))
        elif isinstance(items[0], DictLiteral) or is_edge_list or is_node_table(items[0]):
            parts.append(items[0])  # `tree = {...}` and `values = {...}` add up
        elif is_arrow and isinstance(items[0], Atom):
            arrows.setdefault(name.text, (name, []))[1].extend(items)
        else:
            entries.append((name, _as_one_item(items)))
        parser.skip("line", "comma")
    entries += [(name, _as_one_item(items)) for name, items in arrows.values()]
    return context.build_document(read_network(context, entries, parts))


def _as_one_item(items: list[Item]) -> Item:
    """Return the only item, or else a list of all the items."""
    return items[0] if len(items) == 1 else ListLiteral(items, items[0].offset, "")


def _read_name(parser: LiteralParser, entries: list[NamedItem]) -> Atom:
    """Read the name before the colon. A player in brackets after it is added to `entries`."""
    name = parser.read_item()
    if isinstance(name, Atom) and parser.kind == "open":
        match parser.read_item():
            case ListLiteral([Atom() as player]) if type_named(player.text):
                entries.append((name, player))
            case DictLiteral([(key, Atom() as word)]) if type_named(f"{key.text}={word.text}"):
                entries.append((name, key._replace(text=f"{key.text}={word.text}")))
            case other:
                problem = "Only max, min or chance can follow a name, or a rule such as median."
                raise UnusableTextError(problem, other.offset, ExampleTree.PLAYERS)
    if not isinstance(name, Atom) or parser.kind != "colon":
        raise UnusableTextError(
            "A line here needs the form a: [b, c] or b = 3.", name.offset, ExampleTree.LEAVES
        )
    return name


def _read_right_side(parser: LiteralParser, name: Atom, entries: list[NamedItem]) -> list[Item]:
    """Read the colon, and return the children or the value that follow it."""
    parser.advance()
    if parser.kind == "line":
        parser.advance()
        if parser.kind != "open":
            raise empty_node_error(name.text, name.offset)
    items = [_read_child(parser, entries)]
    while isinstance(items[0], Atom) and _has_another_child(parser):
        items.append(_read_child(parser, entries))
    return items


def _read_child(parser: LiteralParser, entries: list[NamedItem]) -> Item:
    """Read one child. The value in a leaf such as `a(3)` is added to `entries`."""
    child = parser.read_item()
    if isinstance(child, Atom) and not child.is_value and parser.kind == "open":
        match parser.read_item():
            case ListLiteral([Atom() as value]) if value.is_value and not kind_named(child.text):
                entries.append((child, value))
            case other:
                problem = "Only a leaf's value can follow a child's name, as in a(3)."
                raise UnusableTextError(problem, other.offset, ExampleTree.LEAVES)
    return child


def _has_another_child(parser: LiteralParser) -> bool:
    """Pass any comma, and return whether another child follows, and not another entry."""
    parser.skip("comma")
    if parser.token is None or parser.kind not in ("word", "string"):
        return False
    after = parser.text[parser.token.end() : parser.token.end() + 20]
    return not after.lstrip(" \t").startswith((":", "="))
