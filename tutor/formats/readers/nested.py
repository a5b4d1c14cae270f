"""Trees written as nested brackets or nested JSON objects. The two can be mixed."""

from tutor.core.stored_tree import Draft
from tutor.core.tree import CHANCE, MAX_LEVELS, TOO_MANY_LEVELS
from tutor.formats.labels import childless
from tutor.formats.literal import Atom, Group, Item, Mapping
from tutor.formats.players import PLAYERS
from tutor.formats.probabilities import give_probabilities, is_distribution
from tutor.formats.readers.fields import OUR_KEYS, field_of, fill, has_field, is_node
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.text import did_you_mean, quoted


class NestedReader:
    def __init__(self, source: Source, has_unknowns: bool = False) -> None:
        """With `has_unknowns`, x is a leaf even where a name could stand."""
        self._has_unknowns = has_unknowns
        self._source, self._note = source, source.note
        self._bare_names = False

    def root(self, item: Item) -> Draft:
        # Bare words are names only if the root has one; otherwise `[o, 9]` is a typing slip.
        first = item.items[0] if isinstance(item, Group) and item.items else None
        if isinstance(item, Group) and len(item.items) == 1 and isinstance(first, Mapping):
            self._note("The list around the one object is ignored: the object is the root.")
            item = first
        self._bare_names = isinstance(first, Atom) and not (first.is_value or self._has_unknowns)
        return self.node(item, 0)

    def node(self, item: Item, depth: int) -> Draft:
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, item.offset)
        if isinstance(item, Atom):
            return item.leaf()
        if isinstance(item, Mapping):
            return self._object(item, depth)
        name, kind, items = None, None, item.items
        if items and isinstance(items[0], Atom) and items[0].text.lower() in PLAYERS:
            kind, items = PLAYERS[items[0].text.lower()], items[1:]
        if items and isinstance(items[0], Atom) and self._is_name(items[0]):
            name, items = items[0].text, items[1:]
            if not self._bare_names:  # among nodes with no names, it may be a mistyped value
                self._note(f"{quoted(name)} is not a number, so it is read as a node's name.")
        if (name is not None or kind) and len(items) == 1:
            only = items[0]
            if isinstance(only, Atom) and not kind:
                return only.leaf(name)
            if isinstance(only, Group) and not (only.items and self._is_name(only.items[0])):
                items = only.items
                if only.bracket == item.bracket:
                    self._note("A name followed by one list is read as a node and its children.")
        if not items:
            raise childless(name, item.offset)
        probabilities = None
        if kind is CHANCE:
            items, probabilities = _split_off_probabilities(items)
        children = [self.node(child, depth + 1) for child in items]
        node = Draft(children, name=name, kind=kind, offset=item.offset)
        if probabilities:
            give_probabilities(node, probabilities)
        return node

    def _is_name(self, item: Item) -> bool:
        if not isinstance(item, Atom) or item.is_value or self._has_unknowns:
            return False
        return item.is_quoted or self._bare_names

    def by_names(self, mapping: Mapping, depth: int = 0) -> Draft:
        """`{"B": {"D": 3, "E": 5}, "C": [2, 9]}`: each key names a child of one node."""
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, mapping.offset)
        children: dict[str, Draft] = {}
        for key, item in mapping.pairs:
            if key.text in children:
                raise SourceError(f"{quoted(key.text)} is given twice.", key.offset)
            if isinstance(item, Mapping) and item.pairs and not is_node(item):
                child = self.by_names(item, depth + 1)
            else:
                child = self.node(item, depth + 1)
            child.offset = child.offset or key.offset
            if child.children and key.text.lower() in PLAYERS:
                child.kind = PLAYERS[key.text.lower()]
            else:
                child.name = child.name or key.text
            children[key.text] = child
        return Draft(list(children.values()), offset=mapping.offset)

    def _object(self, mapping: Mapping, depth: int) -> Draft:
        match mapping.pairs:
            case [(key, Group())] if not (is_node(mapping) or did_you_mean(key.text, OUR_KEYS)):
                return self.by_names(mapping, depth - 1).children[0]  # {"min": [3, 5]}
        node = Draft(offset=mapping.offset)
        children, probabilities = fill(self._source, node, mapping)
        if probabilities is None and node.kind is CHANCE:
            children, probabilities = _split_off_probabilities(children)
        node.children = [self.node(child, depth + 1) for child in children]
        if probabilities:
            give_probabilities(node, probabilities)
        if not children and node.value is None and node.extra is None:
            unknown = (key.text for key, _ in mapping.pairs if field_of(key.text) is None)
            hint = next(filter(None, (did_you_mean(key, OUR_KEYS) for key in unknown)), "")
            if hint or not has_field(mapping, "value"):
                raise childless(node.name, mapping.offset, hint)
        return node


def _split_off_probabilities(items: list[Item]) -> tuple[list[Item], Group | None]:
    """Return a chance node's children and their probabilities, as in `chance([3, 7], [.2, .8])`."""
    if len(items) == 2:
        for outcomes, shares in (items, items[::-1]):
            if not (isinstance(outcomes, Group) and isinstance(shares, Group)):
                break
            are_alike = len(outcomes.items) == len(shares.items)
            if are_alike and is_distribution(shares) and not is_distribution(outcomes):
                return outcomes.items, shares
    return items, None
