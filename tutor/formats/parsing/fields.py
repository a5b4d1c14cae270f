"""A node's fields, under the names that JSON keys, table headers and Python classes give them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tutor.core.catalogue import NAMED_RULES
from tutor.core.draft import Draft
from tutor.core.tree import CHANCE, MAX, MIN, Kind
from tutor.formats.checks.prose import record_list_of_players, record_mention_of_chance
from tutor.formats.context import ReadingContext
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.labels import NEUTRAL_TYPES, read_kind, read_rule, read_utilities
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral, require_atom, walk_items
from tutor.formats.parsing.kinds import (
    OTHER_RULES,
    kind_mentioned_in,
    kind_named,
    suggests_other_kind,
)
from tutor.formats.parsing.linear_expressions import as_unknown_probability
from tutor.formats.parsing.rules import type_named
from tutor.formats.probabilities import (
    as_proper_fraction,
    is_distribution,
    is_probability_name,
    read_probability,
)
from tutor.system.errors import SourceError
from tutor.system.text import did_you_mean, nearest, quoted

STANDARD_KEYS = ("children", "value", "name", "move", "type", "probability")
# Each field, with a pattern of the keys that mean it, in lower case and without separators.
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
# These are fields in what is plainly a node, and anywhere else may be names.
_NODE_ONLY_KEYS = ("rule", "is_letter")
PLAYER_FIELDS = ("type", "player", "is_max", "is_min", "is_chance")
# A list of numbers under one of these keys is leaves, and not a position or a board.
_LEAF_LISTS = r"leaves|leafs|values|vals|scores|utilities|payoffs|rewards|outcomes|terminals"
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@lru_cache(maxsize=256)
def field_for_key(key: str) -> str | None:
    """Return the field that a key means, such as "children" for `kids`, or None if unknown."""
    bare = re.sub(r"[\s_-]", "", key.lower())
    if bare in STANDARD_KEYS:
        return bare
    return next((field for field, keys in _SPELLINGS.items() if re.fullmatch(keys, bare)), None)


def find_delimiter(line: str) -> str:
    """Return the character that separates the cells in a line of a table."""
    return next((delimiter for delimiter in "\t;,|" if delimiter in line.strip()), " ")


def is_table_header(line: str) -> bool:
    """Return whether a line's cells are fields that name nodes and link them: `parent,child`."""
    fields = {field_for_key(cell.strip(" \"'")) for cell in line.split(find_delimiter(line))}
    return bool(fields & {"parent", "children", "side"}) and bool(fields & {"child", "id", "name"})


def is_node_object(mapping: DictLiteral) -> bool:
    """Return whether a dict's keys are one node's fields, and not the names of nodes."""
    keys = [key.text.strip().lower() for key, _ in mapping.pairs]
    if "children" in keys or "value" in keys:
        return True
    if len(keys) > 20:
        return False
    fields = set(map(field_for_key, keys))
    if fields <= {None} or _lists_its_own_keys(mapping, set(keys)):
        return False
    if "children" in fields:
        return True
    if "side" in fields:
        return _is_binary_node(mapping, fields)
    return fields == {"value"} and len(keys) == 1


def _lists_its_own_keys(mapping: DictLiteral, keys: set[str]) -> bool:
    """Return whether a list in the dict holds one of its keys, which are then names of nodes."""
    lists = (item.items for _, item in mapping.pairs if isinstance(item, ListLiteral))
    return any(
        isinstance(name, Atom) and name.text.lower() in keys for names in lists for name in names
    )


def _is_binary_node(mapping: DictLiteral, fields: set[str | None]) -> bool:
    """Return whether a dict with a key such as `left` is a node, with its children under those."""
    if fields == {"side"}:
        return len(mapping.pairs) > 1
    holds_dicts = any(isinstance(item, DictLiteral) for _, item in mapping.pairs)
    return holds_dicts and bool(fields & {"name", "value", *PLAYER_FIELDS})


def read_player(field: str, item: Item) -> Kind | None:
    """Return the kind of node that one of PLAYER_FIELDS plainly gives, or else None.

    A player such as 1 or X might be either side, so it gives None.
    """
    if not isinstance(item, Atom):
        return None
    if field in ("type", "player"):
        return kind_named(item.text)
    if (is_true := _BOOLEANS.get(item.text.lower())) is None:
        return None
    if field == "is_chance":
        return CHANCE if is_true else None
    return MAX if is_true == (field == "is_max") else MIN


class ListedChildren(NamedTuple):
    """What a node's fields say about the nodes below it."""

    children: list[Item]
    probabilities: ListLiteral | None


def apply_fields(context: ReadingContext, node: Draft, mapping: DictLiteral) -> ListedChildren:
    """Give a node its own fields, and return its children with any list of their probabilities.

    Raise UnusableTextError for a key that cannot be used but would change the tree's value.
    """
    children: list[Item] = []
    sides: list[tuple[Atom, Item]] = []
    probabilities = None
    is_letter = False
    for field, key, item in _known_fields(context, node, mapping):
        if field == "children":
            if not isinstance(item, ListLiteral):
                raise SourceError(f"{key.text.strip().lower()} must be a list.", item.offset)
            children += item.items
        elif field == "side":
            sides.append((key, item))
        elif field in ("probability", "probabilities") and isinstance(item, ListLiteral):
            probabilities = item if item.items else None
        elif field == "value":
            _apply_value(node, mapping, key, item)
        elif field == "rule":
            _apply_rule(context, node, key, item)
        elif field == "is_letter":
            is_letter = _BOOLEANS.get(_text_of(item).lower(), False)
        else:
            _apply_simple_field(context, node, field, key, item)
    if is_letter and isinstance(node.extra, str):
        context.letters.confirm(Atom(node.extra, mapping.offset))
    if sides:
        children = _children_with_sides(context, node, children, sides)
    if probabilities and not children:
        problem = "This node has a list of probabilities, but lists no children."
        raise UnusableTextError(problem, probabilities.offset, ExampleTree.PROBABILITIES)
    return ListedChildren(children, probabilities)


def _known_fields(
    context: ReadingContext, node: Draft, mapping: DictLiteral
) -> Iterator[tuple[str, Atom, Item]]:
    """Yield the field, key and item of each entry that a node can use, and check the others."""
    spellings = [key.text.strip().lower() for key, _ in mapping.pairs]
    has_repeats = len(spellings) > len(set(spellings))
    for (key, item), spelling in zip(mapping.pairs, spellings, strict=True):
        if has_repeats and spellings.count(spelling) > 1:
            raise SourceError(f"{quoted(key.text)} is given twice.", key.offset)
        field = spelling if spelling in _NODE_ONLY_KEYS else field_for_key(spelling)
        # In a nested tree, `id` and `parent` only identify a node.
        if (isinstance(item, Atom) and item.is_blank) or field in ("id", "parent"):
            continue
        is_duplicate = field != spelling and field in spellings and field not in ("type", "value")
        if field is None or field == "child" or is_duplicate:
            missing_keys = [standard for standard in STANDARD_KEYS if standard not in spellings]
            check_unknown_key(context, node.offset, key, item, did_you_mean(spelling, missing_keys))
        else:
            yield field, key, item


def _apply_simple_field(
    context: ReadingContext, node: Draft, field: str, key: Atom, item: Item
) -> None:
    """Give a node its player, probability, name or move."""
    if field == "probabilities":
        problem = f"{quoted(key.text)} must be a list, with a probability for each child."
        raise UnusableTextError(problem, item.offset, ExampleTree.PROBABILITIES)
    if field in PLAYER_FIELDS:
        apply_player_field(context, node, key, item)
        return
    word = require_atom(item, key.text.strip().lower())
    if field == "probability":
        node.probability = read_probability(word)
    elif field == "name":
        node.name = word.text
    else:
        node.move = word.text


def _apply_rule(context: ReadingContext, node: Draft, key: Atom, item: Item) -> None:
    """Give a node the rule under its key `rule`. Raise SourceError if that is misspelled."""
    text = _text_of(item)
    if rule := read_rule(text):
        node.rule = rule
    elif hint := did_you_mean(text.partition("=")[0], NAMED_RULES):
        raise SourceError(f"{quoted(text)} is not a rule.{hint}", item.offset)
    else:
        check_unknown_key(context, node.offset, key, item)


def _children_with_sides(
    context: ReadingContext, node: Draft, children: list[Item], sides: list[tuple[Atom, Item]]
) -> list[Item]:
    """Return a node's children, where it has keys such as `left` and `right`.

    If it lists its children too, any side that is not among them is checked as an unknown key.
    """
    if not children:
        left_to_right = sorted(sides, key=lambda side: "lmcr".find(side[0].text.lower()[0]))
        return [item for _, item in left_to_right]
    for key, item in sides:
        if not any(item is child for child in children):
            check_unknown_key(context, node.offset, key, item)
    return children


def _text_of(item: Item) -> str:
    """Return an Atom's text, or "" for a list or a dict."""
    return item.text if isinstance(item, Atom) else ""


def _apply_value(node: Draft, mapping: DictLiteral, key: Atom, item: Item) -> None:
    """Give a node the value under one of its keys. Raise UnusableTextError if a leaf gets two."""
    items_by_key = {other.text.strip().lower(): value for other, value in mapping.pairs}
    main_value = items_by_key.get("value", item)
    if main_value is not item and not (isinstance(main_value, Atom) and main_value.is_blank):
        _check_second_value(mapping, key, item, main_value)
        return
    if isinstance(item, ListLiteral) and not _has_children(mapping, besides=item):
        node.extra = read_utilities(item)
        return
    word = require_atom(item, key.text)
    is_a_name = word.is_quoted and not word.is_value and "name" not in items_by_key
    if is_a_name and _has_children(mapping):
        node.name = word.text  # many classes have just one field for both
        return
    earlier = node.value
    word.assign_to(node)
    node.has_labelled_value = True
    if earlier not in (None, node.value) and not _has_children(mapping):
        raise _two_values_error(key)


def _check_second_value(mapping: DictLiteral, key: Atom, item: Item, main_value: Item) -> None:
    """Raise UnusableTextError if a key such as `score` disagrees with a leaf's `value`.

    A program may keep an estimate, or an inner node's result, beside the value that counts.
    """
    is_estimate = key.text.lower().startswith("eval")
    if not (is_estimate or _has_children(mapping) or _text_of(main_value) == _text_of(item)):
        raise _two_values_error(key)


def _two_values_error(key: Atom) -> UnusableTextError:
    problem = f"This leaf is given two values, one of them as {quoted(key.text)}."
    return UnusableTextError(problem, key.offset, ExampleTree.LEAVES)


def check_unknown_key(
    context: ReadingContext, node_offset: int | None, key: Atom, item: Item, hint: str = ""
) -> None:
    """Raise UnusableTextError if an unknown key holds nodes, leaves or probabilities.

    Any other may be a remark or a mistyped field, so it gets a note, and is kept as unused text.
    """
    if isinstance(item, Atom):
        _record_unknown_word(context, node_offset, key, item)
    elif not (item.items if isinstance(item, ListLiteral) else item.pairs):
        return
    elif is_probability_name(key.text) or any(map(is_distribution, walk_items(item))):
        problem = f"The key {quoted(key.text)} seems to hold probabilities, but is not understood."
        raise UnusableTextError(problem, key.offset, ExampleTree.PROBABILITIES)
    elif _holds_nodes(key, item):
        problem = f"The key {quoted(key.text)} seems to hold nodes, but is not understood.{hint}"
        raise UnusableTextError(problem, key.offset, ExampleTree.LEAVES)
    elif isinstance(item, ListLiteral):
        record_mention_of_chance(context, key)
        record_list_of_players(context, key, [_text_of(part) for part in item.items])
    context.add_note(
        f"The key {quoted(key.text)} is read as a remark, not as part of the tree.{hint}"
    )


def _record_unknown_word(
    context: ReadingContext, node_offset: int | None, key: Atom, word: Atom
) -> None:
    """Record an unknown key's word as unused text, if it is a number or suggests a kind."""
    is_true = _BOOLEANS.get(word.text.lower()) and not word.is_value
    is_unknown_probability = is_probability_name(key.text) and as_unknown_probability(word.text)
    if word.is_value or as_proper_fraction(word.text) or is_unknown_probability:
        context.unused_text.add_number(node_offset, key.text, word)
    elif kind := kind_named(word.text):
        context.unused_text.add_kind_hint(node_offset, word, kind)
    elif is_true and (kind := kind_mentioned_in(key.text)):
        context.unused_text.add_kind_hint(node_offset, key, kind)
    elif is_true and suggests_other_kind(key.text):
        context.unused_text.add_marker(node_offset, key)
    elif re.fullmatch(OTHER_RULES, word.text.lower()):
        context.unused_text.add_kind_hint(node_offset, word, CHANCE)


def _holds_nodes(key: Atom, item: ListLiteral | DictLiteral) -> bool:
    """Return whether a list or dict under an unknown key seems to hold children or leaves."""
    if field_for_key(key.text) in ("children", "child") or nearest(key.text, ["children"], 0.7):
        return True
    if re.search(_LEAF_LISTS, key.text.lower()):
        return True
    return any(isinstance(part, DictLiteral) and is_node_object(part) for part in walk_items(item))


def has_field(mapping: DictLiteral, field: str) -> bool:
    """Return whether any of the dict's keys means this field."""
    return any(field_for_key(key.text) == field for key, _ in mapping.pairs)


def _has_children(mapping: DictLiteral, besides: Item | None = None) -> bool:
    """Return whether the dict holds a dict, or a list that is not empty, other than `besides`."""
    return any(
        isinstance(item, DictLiteral) or (isinstance(item, ListLiteral) and item.items)
        for _, item in mapping.pairs
        if item is not besides
    )


def apply_player_field(context: ReadingContext, node: Draft, key: Atom, item: Item) -> None:
    """Give a node the kind or rule in one of its PLAYER_FIELDS, or note that it names neither.

    Raise SourceError if the node already has another kind.
    """
    field = str(field_for_key(key.text))
    word = require_atom(item, key.text)
    kind = read_player(field, word)
    if kind is None and field in ("type", "player") and (node_type := type_named(word.text)):
        node.rule = node_type.rule
        kind = node_type.kind
        if kind is None:
            return
    if kind is None and field == "type" and (rule := read_rule(word.text)):
        node.rule = rule  # the tree says what is wrong with its argument
        return
    if kind is None and field == "type":
        kind = read_kind(word)
    if kind and node.kind not in (None, kind):
        raise SourceError(f"{quoted(key.text)} disagrees about who moves here.", key.offset)
    if kind:
        node.kind = kind
    elif field != "is_chance" and word.text.lower() not in NEUTRAL_TYPES:
        context.unused_text.add_marker(node.offset, word, is_a_player=True)
        context.add_note(
            f"The key {quoted(key.text)} does not say max, min or chance, so the players take "
            "turns. If MIN moves first, add --root min."
        )
