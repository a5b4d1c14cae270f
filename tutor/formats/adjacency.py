"""Trees given as each node's list of children: `a: [b, c]` lines, or a dict."""

from tutor.formats.graph import only_root
from tutor.formats.literal import Atom, Group, Item, Mapping, Parser
from tutor.formats.nested import PLAYERS, childless
from tutor.model.stored import Draft
from tutor.model.tree import MAX_LEVELS, TOO_MANY_LEVELS
from tutor.model.values import looks_numeric
from tutor.system.errors import SourceError
from tutor.system.text import quoted

Entry = tuple[Atom, Item]


def statements(parser: Parser) -> list[Entry]:
    """The `name: ...` and `name = ...` lines from here to the end."""
    entries: list[Entry] = []
    while parser.kind != "end":
        name = parser.item()
        if not isinstance(name, Atom) or parser.kind != "colon":
            raise SourceError("A line here needs the form a: [b, c] or b = 3.", name.offset)
        parser.advance()
        if parser.kind == "line":
            parser.advance()
            if parser.kind != "open":
                raise childless(name.text, name.offset)
        items = [parser.item()]
        while isinstance(items[0], Atom) and _line_goes_on(parser):
            items.append(parser.item())
        first = items[0]
        if isinstance(first, Mapping):  # `tree = {...}` and `values = {...}` add up
            entries += first.pairs
        else:
            entries.append((name, first if len(items) == 1 else Group(items, first.offset, "")))
        parser.skip("line", "comma")
    return entries


def _line_goes_on(parser: Parser) -> bool:
    """Pass a comma, and say whether another child follows rather than another statement."""
    parser.skip("comma")
    if parser.token is None or parser.kind not in ("word", "string"):
        return False
    after = parser.text[parser.token.end() : parser.token.end() + 20]
    return not after.lstrip(" \t").startswith((":", "="))


def _points_at_the_root(entry: Entry, names: set[str]) -> bool:
    """`root: A` says which node is the root; it is no node itself."""
    key, item = entry
    is_pointer = key.text.lower() in ("root", "start", "start_state")
    return is_pointer and isinstance(item, Atom) and item.text in names and item.text != key.text


class AdjacencyReader:
    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._nodes: dict[str, Draft] = {}
        self._children: dict[str, list[Item]] = {}
        self._valued: set[str] = set()

    def read(self, entries: list[Entry]) -> Draft:
        names = {key.text for key, _ in entries}
        pointers = [entry for entry in entries if _points_at_the_root(entry, names)]
        self._define([entry for entry in entries if not _points_at_the_root(entry, names)], 0)
        for name, node in self._nodes.items():
            node.children = [self._child(item, 0) for item in self._children.get(name, [])]
            if not node.children and name not in self._valued:
                raise childless(name, node.offset or 0)
        if any(looks_numeric(name) for name in self._nodes):
            self._notes.append("A number that has an entry of its own is read as a node's name.")
        root = only_root(list(self._nodes.values()))
        for _, item in pointers:
            if isinstance(item, Atom) and item.text != root.name:
                raise SourceError(
                    f"{quoted(item.text)} has a parent, so it is no root.", item.offset
                )
        if len(root.children) == 1:
            self._notes.append(f"{quoted(root.name or '')} is read as the root, with one child.")
        return root

    def _define(self, entries: list[Entry], depth: int) -> None:
        for key, item in entries:
            if depth > MAX_LEVELS:
                raise SourceError(TOO_MANY_LEVELS, key.offset)
            name = key.text
            node = self._nodes.setdefault(name, Draft(name=name, offset=key.offset))
            node.kind = PLAYERS.get(name.lower())
            is_value = isinstance(item, Atom) and item.is_value
            if name in (self._valued if is_value else self._children):
                raise SourceError(f"{quoted(name)} is defined twice.", key.offset)
            if isinstance(item, Mapping):
                self._children[name] = [child for child, _ in item.pairs]
                self._define(item.pairs, depth + 1)
            elif isinstance(item, Group):
                self._children[name] = item.items
            elif is_value:
                node.value = item.value()
                self._valued.add(name)
            else:
                self._children[name] = [item]

    def _child(self, item: Item, depth: int) -> Draft:
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, item.offset)
        if isinstance(item, Mapping):
            raise SourceError("A child here must be a name or a number.", item.offset)
        if isinstance(item, Group):
            if not item.items:
                raise childless(None, item.offset)
            return Draft([self._child(child, depth + 1) for child in item.items])
        if item.text in self._nodes:
            return self._nodes[item.text]
        if item.is_value:
            return Draft(value=item.value())
        twin = next((name for name in self._nodes if name.lower() == item.text.lower()), None)
        advice = f"Did you mean {quoted(twin)}?" if twin else "Give it children or a value."
        raise SourceError(f"The node {quoted(item.text)} is undefined. {advice}", item.offset)
