"""Reading trees that are written as nested brackets or nested JSON objects, or a mix of both."""

from tutor.core.draft import Draft
from tutor.core.tree import CHANCE, MAX_LEVELS, TOO_MANY_LEVELS
from tutor.formats.context import ReadingContext
from tutor.formats.labels import empty_node_error
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral
from tutor.formats.parsing.fields import (
    STANDARD_KEYS,
    apply_fields,
    field_for_key,
    has_field,
    is_node_object,
)
from tutor.formats.parsing.kinds import KINDS_BY_NAME
from tutor.formats.parsing.rules import rule_named, type_named
from tutor.formats.probabilities import assign_probabilities, is_distribution
from tutor.system.errors import SourceError
from tutor.system.text import did_you_mean, quoted


class NestedReader:
    """Turns parsed lists and dicts, in which each node holds its children, into nodes.

    With `has_unknowns`, a letter is a leaf even where a name could stand.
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
            isinstance(first, Atom)
            and not (first.is_value or self._has_unknowns)
            and first.text not in self._context.letters.listed
            and rule_named(first.text) is None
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
        node = Draft(offset=item.offset)
        items = item.items
        if items and isinstance(items[0], Atom) and not items[0].is_value:
            items = self._read_opening_words(node, items)
        has_type = node.kind or node.rule
        if len(items) == 1 and (node.name is not None or has_type):
            if isinstance(items[0], Atom) and not has_type:
                return items[0].to_leaf(node.name)
            items = self._unwrap_children(items[0], item.bracket)
        if not items:
            raise empty_node_error(node.name, item.offset)
        probabilities = None
        if node.kind is CHANCE:
            items, probabilities = _split_off_probabilities(items)
        node.children = [self.read_node(child, depth + 1) for child in items]
        if probabilities:
            assign_probabilities(node, probabilities)
        return node

    def _read_opening_words(self, node: Draft, items: list[Item]) -> list[Item]:
        """Give a node the kind, rule and name that its list may begin with, and return the rest."""
        if isinstance(items[0], Atom) and items[0].text.lower() in KINDS_BY_NAME:
            node.kind = KINDS_BY_NAME[items[0].text.lower()]
            items = items[1:]
        items = self._read_rule(node, items)
        if items and isinstance(items[0], Atom) and self._is_name(items[0]):
            node.name = items[0].text
            items = self._read_rule(node, items[1:])
            if not self._allows_unquoted_names:  # among unnamed nodes, it may be a mistyped value
                self._context.add_note(
                    f"{quoted(node.name)} is not a number, so it is read as a node's name."
                )
        return items

    def _read_rule(self, node: Draft, items: list[Item]) -> list[Item]:
        """Give a node the rule that the items may begin with, and return the rest of them."""
        match items:
            case [Atom() as word, Atom()] if self._is_name(word):
                return items  # a leaf that is called `median`
            case [Atom() as word, *children] if node.rule is None:
                if rule := rule_named(word.text):
                    node.rule = rule
                    return children
        return items

    def _unwrap_children(self, only: Item, outer_bracket: str) -> list[Item]:
        """Return a node's children, given the one item after its name, as in `("B", [3, 5])`."""
        if not isinstance(only, ListLiteral) or (only.items and self._is_name(only.items[0])):
            return [only]
        if only.items and isinstance(only.items[0], Atom) and type_named(only.items[0].text):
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
        if item.text in self._context.letters.listed:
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
            _settle_empty_node(self._context, node, mapping)
        return node


def _settle_empty_node(context: ReadingContext, node: Draft, mapping: DictLiteral) -> None:
    """Let an empty node be a blank, or the unknown that it names; or raise UnusableTextError."""
    unknown_keys = (key.text for key, _ in mapping.pairs if field_for_key(key.text) is None)
    hint = next(filter(None, (did_you_mean(key, STANDARD_KEYS) for key in unknown_keys)), "")
    error = empty_node_error(node.name, mapping.offset, hint)
    if hint:
        raise error
    if not has_field(mapping, "value"):
        context.letters.take_undefined_name(node, error)


def _split_off_probabilities(items: list[Item]) -> tuple[list[Item], ListLiteral | None]:
    """Return a chance node's children and their probabilities, as in `chance([3, 7], [.2, .8])`."""
    match items:
        case [ListLiteral() as first, ListLiteral() as second]:
            if len(first.items) == len(second.items):
                for outcomes, probabilities in ((first, second), (second, first)):
                    if is_distribution(probabilities) and not is_distribution(outcomes):
                        return outcomes.items, probabilities
    return items, None
