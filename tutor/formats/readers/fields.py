"""A node's fields, under the names that JSON keys, table headers and Python classes give them."""

import re
from functools import lru_cache
from typing import NamedTuple

from tutor.core.stored_tree import Draft
from tutor.core.tree import CHANCE, MAX, MIN, Kind
from tutor.formats.labels import NOBODY, read_kind, read_utilities
from tutor.formats.literal import Atom, Group, Item, Mapping, atom, walk
from tutor.formats.players import OTHER_RULES, is_another_type, player_named, player_within
from tutor.formats.probabilities import (
    as_share,
    is_distribution,
    is_probability_word,
    read_probability,
)
from tutor.formats.prose import weigh_list_of_players, weigh_mention_of_chance
from tutor.formats.refusals import Example, Refusal
from tutor.formats.source import Source
from tutor.system.errors import SourceError
from tutor.system.text import did_you_mean, nearest, quoted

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
    "probabilities": "(child|edge|outcome)?(probabilities|probs|probas|chances)|distribution",
    "type": "type",
    "player": "(root|first|current|starting)?(player|turn)(type)?|first|kind|nodetype|role|agent"
    "|tomove|mover",
    "is_max": "(is)?max(imi[sz](ing|er|e))?(player|node|turn)?",
    "is_min": "(is)?min(imi[sz](ing|er|e))?(player|node|turn)?",
    "is_chance": "ischance(node)?",
}
PLAYER_FIELDS = ("type", "player", "is_max", "is_min", "is_chance")
# A list of numbers under one of these keys is leaves, and not a position or a board.
_LEAF_LISTS = r"leaves|leafs|values|vals|scores|utilities|payoffs|rewards|outcomes|terminals"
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
    if field == "is_chance":
        return CHANCE if truth else None
    return MAX if truth == (field == "is_max") else MIN


class Contents(NamedTuple):
    """What a node's fields say about the nodes below it."""

    children: list[Item]
    probabilities: Group | None


def fill(source: Source, node: Draft, mapping: Mapping) -> Contents:
    """Give a node its own fields, and return its children with any list of their probabilities.

    Raise a Refusal for a key that cannot be used but would change the tree's value.
    """
    children: list[Item] = []
    sides: list[tuple[Atom, Item]] = []
    probabilities = None
    keys = [key.text.strip().lower() for key, _ in mapping.pairs]
    for (key, item), spelled in zip(mapping.pairs, keys, strict=True):
        field = field_of(spelled)
        if len(keys) > len(set(keys)) and keys.count(spelled) > 1:
            raise SourceError(f"{quoted(key.text)} is given twice.", key.offset)
        is_second_spelling = field != spelled and field in keys and field not in ("type", "value")
        if isinstance(item, Atom) and item.is_blank:
            continue
        if field in ("id", "parent"):
            continue  # in a nested tree these only identify a node
        if field in (None, "child") or is_second_spelling:
            hint = did_you_mean(spelled, [ours for ours in OUR_KEYS if ours not in keys])
            weigh_unknown_key(source, node.offset, key, item, hint)
        elif field == "children":
            if not isinstance(item, Group):
                raise SourceError(f"{spelled} must be a list.", item.offset)
            children += item.items
        elif field == "side":
            sides.append((key, item))
        elif field in ("probability", "probabilities") and isinstance(item, Group):
            probabilities = item if item.items else None
        elif field == "probabilities":
            problem = f"{quoted(key.text)} must be a list, with a probability for each child."
            raise Refusal(problem, item.offset, Example.PROBABILITIES)
        elif field in PLAYER_FIELDS:
            take_player(source, node, key, item)
        elif field == "probability":
            node.probability = read_probability(atom(item, spelled))
        elif field == "value":
            _take_value(node, mapping, key, item)
        else:
            setattr(node, str(field), atom(item, spelled).text)
    if children:
        for key, item in sides:
            if not any(item is child for child in children):
                weigh_unknown_key(source, node.offset, key, item)
    else:
        sides.sort(key=lambda side: "lmcr".find(side[0].text.lower()[0]))
        children = [item for _, item in sides]
    if probabilities and not children:
        problem = "This node has a list of probabilities, but lists no children."
        raise Refusal(problem, probabilities.offset, Example.PROBABILITIES)
    return Contents(children, probabilities)


def _text_of(item: Item) -> str:
    return item.text if isinstance(item, Atom) else ""


def _take_value(node: Draft, mapping: Mapping, key: Atom, item: Item) -> None:
    given = {each.text.strip().lower(): other for each, other in mapping.pairs}
    value = given.get("value", item)
    if value is not item and not (isinstance(value, Atom) and value.is_blank):
        # A program may keep an estimate, or a result, beside the value that counts.
        is_estimate = key.text.lower().startswith("eval")
        if is_estimate or _has_children(mapping) or _text_of(value) == _text_of(item):
            return
        raise _two_values(key)
    if isinstance(item, Group) and not _has_children(mapping, item):
        node.extra = read_utilities(item)
        return
    word = atom(item, key.text)
    is_a_name = word.is_quoted and not word.is_value and "name" not in given
    if is_a_name and _has_children(mapping):
        node.name = word.text  # many classes have just one field for both
        return
    earlier = node.value
    word.give_to(node)
    node.has_labelled_value = True
    if earlier not in (None, node.value) and not _has_children(mapping):
        raise _two_values(key)


def _two_values(key: Atom) -> Refusal:
    problem = f"This leaf is given two values, one of them as {quoted(key.text)}."
    return Refusal(problem, key.offset, Example.LEAVES)


def weigh_unknown_key(
    source: Source, node_offset: int | None, key: Atom, item: Item, hint: str = ""
) -> None:
    """Refuse a key that holds nodes, leaves or probabilities, and record one that may.

    Any other may be a remark or a mistyped field, so it gets a note.
    """
    if isinstance(item, Atom):
        _record_unknown_word(source, node_offset, key, item)
    elif not (item.items if isinstance(item, Group) else item.pairs):
        return
    elif is_probability_word(key.text) or any(map(is_distribution, walk(item))):
        problem = f"The key {quoted(key.text)} seems to hold probabilities, but is not understood."
        raise Refusal(problem, key.offset, Example.PROBABILITIES)
    elif _holds_nodes(key, item):
        problem = f"The key {quoted(key.text)} seems to hold nodes, but is not understood.{hint}"
        raise Refusal(problem, key.offset, Example.LEAVES)
    elif isinstance(item, Group):
        weigh_mention_of_chance(source, key)
        weigh_list_of_players(source, key, [_text_of(part) for part in item.items])
    source.note(f"The key {quoted(key.text)} is read as a remark, not as part of the tree.{hint}")


def _record_unknown_word(source: Source, node_offset: int | None, key: Atom, word: Atom) -> None:
    is_true = _TRUTHS.get(word.text.lower()) and not word.is_value
    if word.is_value or as_share(word.text):
        source.leftovers.add_number(node_offset, key.text, word)
    elif kind := player_named(word.text):
        source.leftovers.add_claim(node_offset, word, kind)
    elif is_true and (kind := player_within(key.text)):
        source.leftovers.add_claim(node_offset, key, kind)
    elif is_true and is_another_type(key.text):
        source.leftovers.add_sign(node_offset, key)
    elif re.fullmatch(OTHER_RULES, word.text.lower()):
        source.leftovers.add_claim(node_offset, word, CHANCE)


def _holds_nodes(key: Atom, item: Group | Mapping) -> bool:
    if field_of(key.text) in ("children", "child") or nearest(key.text, ["children"], 0.7):
        return True
    if re.search(_LEAF_LISTS, key.text.lower()):
        return True
    return any(isinstance(part, Mapping) and is_node(part) for part in walk(item))


def has_field(mapping: Mapping, field: str) -> bool:
    return any(field_of(key.text) == field for key, _ in mapping.pairs)


def _has_children(mapping: Mapping, besides: Item | None = None) -> bool:
    return any(
        isinstance(item, Mapping) or (isinstance(item, Group) and item.items)
        for _, item in mapping.pairs
        if item is not besides
    )


def take_player(source: Source, node: Draft, key: Atom, item: Item) -> None:
    """Give a node the kind that one of its PLAYER_FIELDS names."""
    field = str(field_of(key.text))
    word = atom(item, key.text)
    kind = read_player(field, word)
    if kind is None and field == "type":
        kind = read_kind(word)
    if kind and node.kind not in (None, kind):
        raise SourceError(f"{quoted(key.text)} disagrees about who moves here.", key.offset)
    if kind:
        node.kind = kind
    elif field != "is_chance" and word.text.lower() not in NOBODY:
        source.leftovers.add_sign(node.offset, word, is_a_player=True)
        source.note(
            f"The key {quoted(key.text)} does not say max, min or chance, so the players take "
            "turns. If MIN moves first, add --root min."
        )
