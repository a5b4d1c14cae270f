"""Tuples in which a node holds its own value: `("B", None, left, right)` or `(0, [children])`.

As plain brackets, that value would be one more leaf. Only a None or an empty list, which no tree
of plain brackets needs, shows that it is not.
"""

from typing import NamedTuple

from tutor.core.draft import Draft
from tutor.core.tree import MAX_LEVELS
from tutor.formats.literal import Atom, Item, ListLiteral
from tutor.formats.parsing.kinds import KINDS_BY_NAME


class NodeTuple(NamedTuple):
    """What one pair of brackets holds, when it is read as a node's own fields and its children."""

    node: Draft  # with no children yet
    children: list[Item]
    has_value: bool
    has_none: bool
    has_empty_list: bool = False


def read_node_tuple(brackets: ListLiteral) -> NodeTuple | None:
    """Read brackets that hold at most a name, a player and a value beside a node's children.

    Return None if they hold anything else.
    """
    if not brackets.items or not isinstance(brackets.items[0], Atom):
        return None
    node = Draft(offset=brackets.offset)
    children: list[Item] = []
    has_value = False
    has_none = False
    for item in brackets.items:
        if not isinstance(item, Atom):
            children.append(item)
        elif item.is_none:
            has_none = True
        elif not item.is_value:
            if not _try_set_kind_or_name(node, item, is_after_children=bool(children)):
                return None
        elif not (has_value or has_none):
            node.value = item.to_value()
            has_value = True
        elif node.name is not None:
            children.append(item)
        else:
            return None
    return _unwrap_only_child(NodeTuple(node, children, has_value, has_none))


def _try_set_kind_or_name(node: Draft, word: Atom, is_after_children: bool) -> bool:
    """Make a word the node's kind or its name, and return whether there was a place for it."""
    if node.kind is None and word.text.lower() in KINDS_BY_NAME:
        node.kind = KINDS_BY_NAME[word.text.lower()]
    elif node.name is None and not is_after_children:
        node.name = word.text
    else:
        return False
    return True


def _unwrap_only_child(fields: NodeTuple) -> NodeTuple:
    """Take what seems to be an only child as the node's list of children, or as its value."""
    match fields.children:
        case [ListLiteral(items)] if not any(map(_is_name_or_none, items)):
            return fields._replace(children=items, has_empty_list=not items)
        case [Atom() as value] if not fields.has_value:  # as in ("D", None, 3)
            fields.node.value = value.to_value()
            return fields._replace(children=[], has_value=True)
    return fields


def _is_name_or_none(item: Item) -> bool:
    """Return whether an item belongs among a node's fields, and not in a list of children."""
    return isinstance(item, Atom) and (item.is_none or not item.is_value)


class _NotNodeTuples(Exception):
    """Raised to give up on a tree that cannot be read as node tuples."""


class NodeTupleTree:
    """A whole tree read as node tuples, and how strongly the text suggests that reading.

    `root` is None if it cannot be read so.
    """

    def __init__(self, brackets: ListLiteral) -> None:
        self._inner_count = 0
        self._inner_with_none = 0
        self._inner_with_value = 0
        self._inner_with_name = 0
        self._has_marked_leaf = False  # one with an empty list or a None in place of children
        self._uses_parentheses = brackets.bracket == "("
        try:
            self.root: Draft | None = self._read_node(brackets, 0)
        except _NotNodeTuples:
            self.root = None

    def _read_node(self, item: Item, depth: int) -> Draft:
        """Return the subtree in an item. Raise _NotNodeTuples if it is no number or node tuple."""
        if isinstance(item, Atom) and item.is_value and not item.is_none:
            return Draft(value=item.to_value())
        if not isinstance(item, ListLiteral) or depth > MAX_LEVELS:
            raise _NotNodeTuples
        fields = read_node_tuple(item)
        if fields is None or not (fields.children or fields.has_value):
            raise _NotNodeTuples
        self._count_evidence(fields)
        if fields.children:
            fields.node.children = [self._read_node(child, depth + 1) for child in fields.children]
        return fields.node

    def _count_evidence(self, fields: NodeTuple) -> None:
        """Count what one node shows about whether the text is meant as node tuples."""
        if not fields.children:
            is_none_telling = fields.has_none and (self._uses_parentheses or fields.node.name)
            if fields.has_empty_list or is_none_telling:
                self._has_marked_leaf = True
            return
        self._inner_count += 1
        if fields.has_value:
            self._inner_with_value += 1
        elif fields.has_none:
            self._inner_with_none += 1
        if fields.node.name is not None:
            self._inner_with_name += 1

    @property
    def is_certain(self) -> bool:
        """Whether Nones or empty lists show that the text can only be node tuples."""
        if self.root is None or not self._inner_count:
            return False
        if self._has_marked_leaf:
            return True
        is_telling = self._uses_parentheses or self._inner_with_name > 0 or self._inner_count > 1
        return self._inner_with_none == self._inner_count and is_telling

    @property
    def is_likely(self) -> bool:
        """Whether every inner node has a number of its own, too often for a coincidence."""
        enough = 2 if self._inner_with_name == self._inner_count else 3
        all_have_values = self._inner_with_value == self._inner_count
        return self.root is not None and all_have_values and self._inner_count >= enough
