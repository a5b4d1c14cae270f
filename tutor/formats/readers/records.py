"""Tuples in which a node holds its own value: `("B", None, left, right)` or `(0, [children])`.

As plain brackets, that value would be one more leaf. Only a None or an empty list, which no tree
of plain brackets needs, shows that it is not.
"""

from typing import NamedTuple

from tutor.core.stored_tree import Draft
from tutor.core.tree import MAX_LEVELS
from tutor.formats.literal import Atom, Group, Item
from tutor.formats.players import PLAYERS


class Record(NamedTuple):
    node: Draft  # with no children yet
    children: list[Item]
    has_value: bool
    nones: int
    has_empty_list: bool


def _is_name(word: Atom) -> bool:
    return not (word.is_value or word.is_none)


def _is_list(group: Group) -> bool:
    """Whether these are a node's children, rather than one child."""
    return not any(
        isinstance(item, Atom) and (_is_name(item) or item.is_none) for item in group.items
    )


def read_record(group: Group) -> Record | None:
    """One node, if the brackets hold at most a name, a player and a value beside its children."""
    items = group.items
    if not items or not isinstance(items[0], Atom):
        return None
    node = Draft(offset=group.offset)
    children: list[Item] = []
    has_value, nones = False, 0
    for item in items:
        if not isinstance(item, Atom):
            children.append(item)
        elif item.is_none:
            nones += 1
        elif item.is_value and not (has_value or nones):
            node.value, has_value = item.value(), True
        elif item.is_value and node.name is not None:
            children.append(item)
        elif item.text.lower() in PLAYERS and node.kind is None:
            node.kind = PLAYERS[item.text.lower()]
        elif _is_name(item) and node.name is None and not children:
            node.name = item.text
        else:
            return None
    only = children[0] if len(children) == 1 else None
    if isinstance(only, Group) and _is_list(only):
        return Record(node, only.items, has_value, nones, not only.items)
    if isinstance(only, Atom) and not has_value:  # ("D", None, 3)
        node.value = only.value()
        return Record(node, [], True, nones, False)
    return Record(node, children, has_value, nones, False)


class _NotRecords(Exception):
    pass


class Records:
    """A whole tree read as records, if it can be, and how strongly the text suggests it."""

    def __init__(self, top: Group) -> None:
        self._inner = self._inner_nones = self._inner_values = self._named = 0
        self._is_marked = False
        self._is_tuples = top.bracket == "("
        try:
            self.root: Draft | None = self._node(top, 0)
        except _NotRecords:
            self.root = None

    def _node(self, item: Item, depth: int) -> Draft:
        if isinstance(item, Atom) and item.is_value and not item.is_none:
            return Draft(value=item.value())
        record = read_record(item) if isinstance(item, Group) and depth <= MAX_LEVELS else None
        if record is None or not (record.children or record.has_value):
            raise _NotRecords
        node = record.node
        if record.children:
            self._inner += 1
            self._inner_nones += bool(record.nones) and not record.has_value
            self._inner_values += record.has_value
            self._named += node.name is not None
            node.children = [self._node(child, depth + 1) for child in record.children]
        elif record.has_empty_list or (record.nones and (self._is_tuples or node.name)):
            self._is_marked = True
        return node

    @property
    def are_certain(self) -> bool:
        if self.root is None or not self._inner:
            return False
        is_telling = self._is_tuples or self._named or self._inner > 1
        return self._is_marked or (self._inner_nones == self._inner and bool(is_telling))

    @property
    def are_likely(self) -> bool:
        """Every inner node has a number of its own, too often for that to be by chance."""
        enough = 2 if self._named == self._inner else 3
        return self.root is not None and self._inner_values == self._inner >= enough
