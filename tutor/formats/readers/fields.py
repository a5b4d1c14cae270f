"""A node's fields, under the names that JSON keys, table headers and Python classes give them."""

import re
from functools import lru_cache

from tutor.formats.labels import player_named, read_kind, read_probability, read_utilities
from tutor.formats.literal import Atom, Group, Item, Mapping, atom
from tutor.formats.source import Source
from tutor.model.stored import Draft
from tutor.model.tree import MAX, MIN, Kind
from tutor.system.errors import SourceError
from tutor.system.text import did_you_mean, quoted

OUR_KEYS = ("children", "value", "name", "move", "type", "probability")
_SPELLINGS = {
    "children": "children|childs|kids|successors|branches|subtrees|childnodes",
    "child": "child|to|target|dst|dest|destination|childid|childnode",
    "parent": "parent|from|source|src|parentid|parentnode|parentname",
    "side": "(left|middle|mid|center|centre|right)(child|node)?",
    "value": "(leaf|node|child)?(value|val)|score|utility|eval|evaluation|payoff",
    "name": "name",
    "id": "id|node|nodeid|nodename|label|key|state",
    "move": "move",
    "probability": "probability|prob|p",
    "type": "type",
    "player": "(root|first|current|starting)?(player|turn)(type)?|first|kind|nodetype|role|agent"
    "|tomove|mover",
    "is_max": "(is)?max(imi[sz](ing|er|e))?(player|node|turn)?",
    "is_min": "(is)?min(imi[sz](ing|er|e))?(player|node|turn)?",
}
PLAYER_FIELDS = ("type", "player", "is_max", "is_min")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@lru_cache(maxsize=256)
def field_of(key: str) -> str | None:
    bare = re.sub(r"[\s_-]", "", key.lower())
    if bare in OUR_KEYS:
        return bare
    return next((field for field, words in _SPELLINGS.items() if re.fullmatch(words, bare)), None)


def is_node(mapping: Mapping) -> bool:
    """Whether the keys are a node's fields, not the names of nodes."""
    keys = [key.text.strip().lower() for key, _ in mapping.pairs]
    if "children" in keys or "value" in keys:
        return True
    if len(keys) > 20:
        return False
    fields, spelled = set(map(field_of, keys)), set(keys)
    lists = (item.items for _, item in mapping.pairs if isinstance(item, Group))
    if fields - {None} and any(
        isinstance(name, Atom) and name.text.lower() in spelled for names in lists for name in names
    ):
        return False
    has_objects = any(isinstance(item, Mapping) for _, item in mapping.pairs)
    is_binary = (
        "side" in fields and has_objects and bool(fields & {"name", "value", *PLAYER_FIELDS})
    )
    is_binary |= fields == {"side"} and len(keys) > 1
    return "children" in fields or is_binary or (fields == {"value"} and len(keys) == 1)


def read_player(field: str, item: Item) -> Kind | None:
    """Who moves, if a player's key says so plainly: 1 or X might be either side."""
    if not isinstance(item, Atom):
        return None
    if field in ("type", "player"):
        return player_named(item.text)
    if (truth := _TRUTHS.get(item.text.lower())) is None:
        return None
    return MAX if truth == (field == "is_max") else MIN


def fill(source: Source, node: Draft, mapping: Mapping) -> list[Item]:
    """Give a node its fields, note the keys that mean nothing, and return its children."""
    children: list[Item] = []
    keys = [key.text.strip().lower() for key, _ in mapping.pairs]
    for (key, item), spelled in zip(mapping.pairs, keys, strict=True):
        field = field_of(spelled)
        if len(keys) > len(set(keys)) and keys.count(spelled) > 1:
            raise SourceError(f"{quoted(key.text)} is given twice.", key.offset)
        if field in (None, "id", "child", "parent") or (
            field != spelled and field in keys and field != "type"
        ):
            hint = did_you_mean(spelled, [ours for ours in OUR_KEYS if ours not in keys])
            source.note(f"The key {quoted(spelled)} means nothing here and is ignored.{hint}")
        elif isinstance(item, Atom) and item.is_blank:
            continue
        elif field == "children":
            if not isinstance(item, Group):
                raise SourceError(f"{spelled} must be a list.", item.offset)
            children += item.items
        elif field == "side" and "children" in keys:
            source.note(f"The key {quoted(spelled)} is ignored, as children are listed.")
        elif field == "side":
            children.append(item)
        elif field in PLAYER_FIELDS:
            _take_player(source, node, key, item)
        elif field == "probability":
            node.probability = read_probability(atom(item, spelled))
        elif field == "value" and isinstance(item, Group) and not _has_children(mapping, item):
            node.extra = read_utilities(item)
        elif field == "value":
            word = atom(item, spelled)
            if (
                word.is_quoted
                and not word.is_value
                and _has_children(mapping)
                and "name" not in keys
            ):
                node.name = word.text  # many classes have just one field for both
            else:
                word.give_to(node)
        else:
            setattr(node, str(field), atom(item, spelled).text)
    if sum(field_of(key) == "side" for key in keys) > 1 and "children" not in keys:
        sides = {id(item): key.text.lower() for key, item in mapping.pairs}
        children.sort(key=lambda child: "lmcr".find(sides.get(id(child), "m")[0]))
    return children


def has_field(mapping: Mapping, field: str) -> bool:
    return any(field_of(key.text) == field for key, _ in mapping.pairs)


def _has_children(mapping: Mapping, besides: Item | None = None) -> bool:
    return any(
        isinstance(item, Mapping) or (isinstance(item, Group) and item.items)
        for _, item in mapping.pairs
        if item is not besides
    )


def _take_player(source: Source, node: Draft, key: Atom, item: Item) -> None:
    field = str(field_of(key.text))
    kind = read_kind(atom(item, "type")) if field == "type" else read_player(field, item)
    if kind and node.kind not in (None, kind):
        raise SourceError(f"{quoted(key.text)} disagrees about who moves here.", key.offset)
    if kind:
        node.kind = kind
    elif field != "type" and not (
        isinstance(item, Atom) and item.text.lower() in ("leaf", "terminal")
    ):
        source.note(
            f"The key {quoted(key.text)} is ignored where it does not say max, min or chance. "
            "The players then take turns; if MIN moves first, add --root min."
        )
