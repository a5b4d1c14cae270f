"""Reading trees that are written as nested brackets or nested JSON objects, or a mix of both."""

import re

from tutor.core.stored_tree import Draft
from tutor.core.tree import CHANCE, MAX_LEVELS, TOO_MANY_LEVELS, Kind
from tutor.formats.context import ReadingContext
from tutor.formats.labels import empty_node_error
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral, walk_items
from tutor.formats.parsing.fields import (
    STANDARD_KEYS,
    apply_fields,
    field_for_key,
    has_field,
    is_node_object,
)
from tutor.formats.parsing.kinds import KINDS_BY_NAME
from tutor.formats.probabilities import assign_probabilities, is_distribution
from tutor.system.errors import SourceError
from tutor.system.text import did_you_mean, quoted


class NestedReader:
    """Turns parsed lists and dicts, in which each node holds its children, into nodes.

    With `has_unknowns`, x is a leaf even where a name could stand.
    """

    def __init__(self, context: ReadingContext, has_unknowns: bool = False) -> None:
        self._context = context
        self._has_unknowns = has_unknowns
        self._allows_unquoted_names = False

    def read_root(self, item: Item) -> Draft:
        """Return the whole tree that an item holds."""
        first = item.items[0] if isinstance(item, ListLiteral) and item.items else None
        if (
            isinstance(item, ListLiteral)
            and len(item.items) == 1
            and isinstance(first, DictLiteral)
        ):
            self._context.add_note(
                "The list around the one object is ignored: the object is the root."
            )
            item = first
        # Bare words are names only if the root has one; otherwise `[o, 9]` is a typing error.
        self._allows_unquoted_names = (
            isinstance(first, Atom) and not first.is_value and not self._has_unknowns
        )
        return self.read_node(item, 0)

    def read_node(self, item: Item, depth: int) -> Draft:
        """Return the subtree that an item holds, `depth` levels below the root."""
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, item.offset)
        if isinstance(item, Atom):
            return item.to_leaf()
        if isinstance(item, DictLiteral):
            return self._read_object(item, depth)
        kind, name, items = self._split_kind_and_name(item.items)
        if len(items) == 1 and (name is not None or kind):
            if isinstance(items[0], Atom) and not kind:
                return items[0].to_leaf(name)
            items = self._unwrap_children(items[0], item.bracket)
        if not items:
            raise empty_node_error(name, item.offset)
        probabilities = None
        if kind is CHANCE:
            items, probabilities = _split_off_probabilities(items)
        children = [self.read_node(child, depth + 1) for child in items]
        node = Draft(children, name=name, kind=kind, offset=item.offset)
        if probabilities:
            assign_probabilities(node, probabilities)
        return node

    def _split_kind_and_name(self, items: list[Item]) -> tuple[Kind | None, str | None, list[Item]]:
        """Return the kind and the name with which a list may begin, and the rest of the list."""
        kind = None
        name = None
        if items and isinstance(items[0], Atom) and items[0].text.lower() in KINDS_BY_NAME:
            kind = KINDS_BY_NAME[items[0].text.lower()]
            items = items[1:]
        if items and isinstance(items[0], Atom) and self._is_name(items[0]):
            name = items[0].text
            items = items[1:]
            if not self._allows_unquoted_names:  # among unnamed nodes, it may be a mistyped value
                self._context.add_note(
                    f"{quoted(name)} is not a number, so it is read as a node's name."
                )
        return kind, name, items

    def _unwrap_children(self, only: Item, outer_bracket: str) -> list[Item]:
        """Return a node's children, given the one item after its name, as in `("B", [3, 5])`."""
        if not isinstance(only, ListLiteral) or (only.items and self._is_name(only.items[0])):
            return [only]
        if only.bracket == outer_bracket:
            self._context.add_note(
                "A name followed by one list is read as a node and its children."
            )
        return only.items

    def _is_name(self, item: Item) -> bool:
        """Return whether an item that begins a list is that node's name."""
        if not isinstance(item, Atom) or item.is_value or self._has_unknowns:
            return False
        return item.is_quoted or self._allows_unquoted_names

    def read_named_children(self, mapping: DictLiteral, depth: int = 0) -> Draft:
        """Return a node with a child for each key, as in `{"B": {"D": 3}, "C": [2, 9]}`."""
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, mapping.offset)
        children: dict[str, Draft] = {}
        for key, item in mapping.pairs:
            if key.text in children:
                raise SourceError(f"{quoted(key.text)} is given twice.", key.offset)
            if isinstance(item, DictLiteral) and item.pairs and not is_node_object(item):
                child = self.read_named_children(item, depth + 1)
            else:
                child = self.read_node(item, depth + 1)
            child.offset = child.offset or key.offset
            if child.children and key.text.lower() in KINDS_BY_NAME:
                child.kind = KINDS_BY_NAME[key.text.lower()]
            else:
                child.name = child.name or key.text
            children[key.text] = child
        return Draft(list(children.values()), offset=mapping.offset)

    def _read_object(self, mapping: DictLiteral, depth: int) -> Draft:
        """Return the node that a dict describes: by its fields, or as in `{"min": [3, 5]}`."""
        match mapping.pairs:
            case [(key, ListLiteral())]:
                if not (is_node_object(mapping) or did_you_mean(key.text, STANDARD_KEYS)):
                    return self.read_named_children(mapping, depth - 1).children[0]
        node = Draft(offset=mapping.offset)
        children, probabilities = apply_fields(self._context, node, mapping)
        if probabilities is None and node.kind is CHANCE:
            children, probabilities = _split_off_probabilities(children)
        node.children = [self.read_node(child, depth + 1) for child in children]
        if probabilities:
            assign_probabilities(node, probabilities)
        if not children and node.value is None and node.extra is None:
            _check_is_blank_leaf(node, mapping)
        return node


def _check_is_blank_leaf(node: Draft, mapping: DictLiteral) -> None:
    """Raise UnusableTextError unless an empty node has a blank value, and no misspelled key."""
    unknown_keys = (key.text for key, _ in mapping.pairs if field_for_key(key.text) is None)
    hint = next(filter(None, (did_you_mean(key, STANDARD_KEYS) for key in unknown_keys)), "")
    if hint or not has_field(mapping, "value"):
        raise empty_node_error(node.name, mapping.offset, hint)


def _split_off_probabilities(items: list[Item]) -> tuple[list[Item], ListLiteral | None]:
    """Return a chance node's children and their probabilities, as in `chance([3, 7], [.2, .8])`."""
    match items:
        case [ListLiteral() as first, ListLiteral() as second]:
            if len(first.items) == len(second.items):
                for outcomes, probabilities in ((first, second), (second, first)):
                    if is_distribution(probabilities) and not is_distribution(outcomes):
                        return outcomes.items, probabilities
    return items, None


def has_unknown_leaves(context: ReadingContext, tree: Item) -> bool:
    """Return whether x, y and z in these brackets are unknown leaves, and not names of nodes.

    They are leaves in a tree that has no other word, unless they stand as only names do. Add a
    note if one of them could well be either.
    """
    if not isinstance(tree, ListLiteral) or not re.search(r"(?i)\b[xyz]\b", context.text):
        return False
    letters = _unknown_letters(tree)
    if not letters or _letters_stand_as_names(tree, len(letters)):
        return False
    possible_names = [word for word in _first_words(tree) if word.is_unknown]
    if any(word is tree.items[0] or word.is_quoted for word in possible_names):
        context.add_note(
            f"{possible_names[0].text} is read as an unknown leaf. A node's name must be another "
            "word."
        )
    return True


def _letters_stand_as_names(tree: ListLiteral, letter_count: int) -> bool:
    """Return whether x, y or z begins the tree's lists in a way that only a name would."""
    root = tree.items[0]
    if isinstance(root, Atom) and root.is_unknown and (root.is_quoted or root.text.isupper()):
        return True
    if letter_count == 1:
        return False
    first_words = _first_words(tree)
    letters = [word for word in first_words if word.is_unknown]
    return letters == first_words or any(word.is_quoted for word in letters)


def _unknown_letters(tree: ListLiteral) -> set[str]:
    """Return those of x, y and z that a tree holds; or none, if it has a dict or another name."""
    letters = set()
    for item in walk_items(tree):
        if isinstance(item, DictLiteral):
            return set()
        if isinstance(item, Atom):
            if item.is_unknown:
                letters.add(item.text.lower())
            elif not item.is_value and item.text.lower() not in KINDS_BY_NAME:
                return set()
    return letters


def _first_words(tree: ListLiteral) -> list[Atom]:
    """Return the first item of each list that begins with a word or a number."""
    lists = (item.items for item in walk_items(tree) if isinstance(item, ListLiteral))
    return [items[0] for items in lists if items and isinstance(items[0], Atom)]
