"""Named leaves that stand on their parent's line, as in `L (MIN): a(3), b(9)`."""

import re

from tutor.core.stored_tree import Draft
from tutor.core.values import UNKNOWNS
from tutor.formats.literal import Atom
from tutor.formats.players import player_named
from tutor.formats.probabilities import as_share, is_probability_word, read_probability

_NAME = r"""["']?(?P<name>[^\W\d][\w']*?(?: [0-9]+(?= ?[:=(\[]))?)["']?"""
_VALUE = r"(?P<value>[^\s,;:=()\[\]{}]+)"
_LEAF_FORMS = (
    rf"{_NAME} ?[(\[] ?{_VALUE} ?[)\]]",  # a(3)
    rf"{_NAME}(?: ?[:=] ?| +){_VALUE}",  # a=3, a: 3 or a 3
    rf"{_VALUE} ?\({_NAME}\)",  # 3 (a)
    _VALUE,
)
_WITH_A_PROBABILITY = r"(?P<leaf>[^=]*?(?:=[^=]*?)?) +\(?p ?= ?(?P<probability>[0-9./]+%?)\)?"
# `D: value=4, depth=2` is one leaf with its fields, and not two leaves.
_FIELD_NAMES = (
    r"val(?:ue)?|eval(?:uation)?|utility|score|payoff|reward|cost|heuristic|depth|level|ply|alpha"
    r"|beta|α|β|id|index|move|name|wins|visits|kids|children"
)


def split_off_leaves(label: Atom) -> tuple[Atom, list[Draft]] | None:
    """Return the part of a label that describes the parent, and the named leaves that follow it.

    The parent's part is empty for a line of nothing but leaves. Return None for any other label.
    """
    text = " ".join(label.text.split())
    for head, rest in _ways_to_split(text):
        leaves = _leaves(rest, label.offset)
        has_player = any(map(player_named, re.findall(r"\w+", head)))
        if len(leaves) > 1 or (leaves and has_player and head.endswith((":", ">", "→"))):
            return Atom(head.rstrip(":->→ "), label.offset), leaves
    return None


def _ways_to_split(text: str) -> list[tuple[str, str]]:
    ways = [("", text)]
    if found := re.fullmatch(r"(.{0,80}?\S) *[\[{(]((?=.*[=:(,])[^\[{]*)[\]})]", text):
        ways.append((found[1], found[2]))  # L [a=3, b=9]
    if found := re.fullmatch(r"(.*?(?::|-+>|→)) *(.*)", text):
        ways.append((found[1], found[2]))
    if found := re.fullmatch(r"(?i)(.*?\b(?:max|min|chance)\b[)\]]?) +(.*)", text):
        ways.append((found[1], found[2]))
    return ways


def _leaves(text: str, offset: int) -> list[Draft]:
    """Return the leaves that the text lists, if some have names or all have probabilities."""
    separator = (
        r" *[,;|] *(?:and )?| and "
        if re.search("[,;|]| and ", text)
        else r"(?<=[0-9)\]]) +(?=[^\W\d])"
    )
    leaves = []
    for part in re.split(separator, text):
        leaf = _leaf(part, offset)
        if leaf is None:
            return []
        leaves.append(leaf)
    if len(leaves) > 1 and all(leaf.probability is not None for leaf in leaves):
        return leaves
    if any(leaf.probability is not None for leaf in leaves):  # one leaf with its own fields
        return []
    has_marks = bool(re.search(r"[,;|:=(\[]", text))  # `Move 1 left 5` could be a single leaf
    are_named = [leaf.name is not None for leaf in leaves]
    is_list = all(are_named) or (any(are_named[1:]) and "," in text and "=" not in text)
    is_list = is_list or (are_named[0] and "(" in text and "," in text)
    return leaves if has_marks and is_list else []


def _leaf(text: str, offset: int) -> Draft | None:
    if found := re.fullmatch(_WITH_A_PROBABILITY, text):
        leaf = _leaf(found["leaf"], offset)
        if leaf is not None:
            leaf.probability = read_probability(Atom(found["probability"], offset))
        return leaf
    for form in _LEAF_FORMS:
        found = re.fullmatch(form, text)
        if not found:
            continue
        word = Atom(found["value"], offset)
        name = found.groupdict().get("name")
        if word.is_value or (name and word.text in UNKNOWNS):
            if name and _is_a_field(name, word.text):
                return None
            leaf = word.leaf(name)
            leaf.offset = offset
            return leaf
    return None


def _is_a_field(name: str, value: str) -> bool:
    if name.lower() == "p":
        return as_share(value) is not None
    if player_named(name) or is_probability_word(name):
        return True
    return bool(re.fullmatch(_FIELD_NAMES, name.lower()))
