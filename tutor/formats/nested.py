"""Trees written as nested brackets or nested JSON objects. The two can be mixed."""

from fractions import Fraction

from tutor.formats.literal import Atom, Group, Item, Mapping
from tutor.model.stored import Draft
from tutor.model.tree import MAX_LEVELS, TOO_MANY_LEVELS, Kind
from tutor.model.values import Value
from tutor.system.errors import SourceError
from tutor.system.text import did_you_mean, quoted

NODE_KEYS = ("children", "value", "name", "move", "type", "probability")
PLAYERS = {kind.value: kind for kind in Kind}
_KINDS = {**PLAYERS, "leaf": None, "terminal": None}
_FLOAT_ERROR = Fraction(1, 10**12)


def fields(mapping: Mapping) -> dict[str, Item]:
    """A mapping's entries by lower-case key, without those that are null."""
    found: dict[str, Item] = {}
    for key, item in mapping.pairs:
        name = key.text.strip().lower()
        if name in found:
            raise SourceError(f"{quoted(key.text)} is given twice.", key.offset)
        found[name] = item
    return found


def is_node(mapping: Mapping) -> bool:
    return any(key.text.strip().lower() in ("children", "value") for key, _ in mapping.pairs)


def atom(item: Item, what: str) -> Atom:
    if not isinstance(item, Atom):
        raise SourceError(f"{what} must be a single word or number.", item.offset)
    return item


def read_kind(word: Atom) -> Kind | None:
    if word.text.strip().lower() not in _KINDS:
        raise SourceError(f"{quoted(word.text)} is not max, min or chance.", word.offset)
    return _KINDS[word.text.strip().lower()]


def read_probability(word: Atom) -> Value | None:
    if word.text.endswith("%"):
        percent = word._replace(text=word.text[:-1]).value()
        return None if percent is None else percent * Fraction(1, 100)
    value = word.value()
    if isinstance(value, Fraction) and value.denominator > 10**12:
        near = value.limit_denominator(10**4)  # a program wrote 1/3 as 0.3333333333333333
        return near if abs(near - value) < _FLOAT_ERROR else value
    return value


def childless(name: str | None, offset: int) -> SourceError:
    subject = f"The node {quoted(name)}" if name else "This node"
    return SourceError(f"{subject} has no children and no value. Give it one or the other.", offset)


class NestedReader:
    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._bare_names = False

    def root(self, item: Item) -> Draft:
        # Bare words are names only if the root has one; otherwise `[x, 9]` is a typing slip.
        first = item.items[0] if isinstance(item, Group) and item.items else None
        if isinstance(item, Group) and len(item.items) == 1 and isinstance(first, Mapping):
            self._note("The list around the one object is ignored: the object is the root.")
            item = first
        self._bare_names = isinstance(first, Atom) and not first.is_value
        return self.node(item, 0)

    def node(self, item: Item, depth: int) -> Draft:
        if depth > MAX_LEVELS:
            raise SourceError(TOO_MANY_LEVELS, item.offset)
        if isinstance(item, Atom):
            return Draft(value=item.value())
        if isinstance(item, Mapping):
            return self._object(item, depth)
        name, kind, items = None, None, item.items
        if items and isinstance(items[0], Atom) and items[0].text.lower() in PLAYERS:
            kind, items = read_kind(items[0]), items[1:]
        if items and isinstance(items[0], Atom) and self._is_name(items[0]):
            name, items = items[0].text, items[1:]
            if not self._bare_names:  # among nodes with no names, it may be a mistyped value
                self._note(f"{quoted(name)} is not a number, so it is read as a node's name.")
        if (name is not None or kind) and len(items) == 1:
            only = items[0]
            if isinstance(only, Atom) and not kind:
                return Draft(value=only.value(), name=name)
            if isinstance(only, Group) and not (only.items and self._is_name(only.items[0])):
                items = only.items
                if only.bracket == item.bracket:
                    self._note("A name followed by one list is read as a node and its children.")
        if not items:
            raise childless(name, item.offset)
        children = [self.node(child, depth + 1) for child in items]
        return Draft(children, name=name, kind=kind, offset=item.offset)

    def _is_name(self, item: Item) -> bool:
        if not isinstance(item, Atom) or item.is_value:
            return False
        return item.is_quoted or self._bare_names

    def _object(self, mapping: Mapping, depth: int) -> Draft:
        draft = Draft(offset=mapping.offset)
        given = fields(mapping)
        hint = ""
        for key, item in given.items():
            if key not in NODE_KEYS:
                hint = hint or did_you_mean(key, NODE_KEYS)
                self._note(f"The key {quoted(key)} means nothing here and is ignored.{hint}")
            elif isinstance(item, Atom) and item.is_blank:
                continue
            elif key == "children":
                if not isinstance(item, Group):
                    raise SourceError("children must be a list.", item.offset)
                draft.children = [self.node(child, depth + 1) for child in item.items]
            elif key == "value":
                draft.value = atom(item, key).value()
            elif key == "type":
                draft.kind = read_kind(atom(item, key))
            elif key == "probability":
                draft.probability = read_probability(atom(item, key))
            else:
                setattr(draft, key, atom(item, key).text)
        if not draft.children and draft.value is None and ("value" not in given or hint):
            raise SourceError(f"{childless(draft.name, 0)}{hint}", mapping.offset)
        return draft

    def _note(self, note: str) -> None:
        if note not in self._notes and len(self._notes) < 10:
            self._notes.append(note)
