"""Named leaves that stand on their parent's line, as in `L (MIN): a(3), b(9)`."""

import re

from tutor.core.draft import Draft
from tutor.formats.letters import Letters
from tutor.formats.literal import Atom
from tutor.formats.parsing.kinds import kind_named
from tutor.formats.probabilities import as_proper_fraction, is_probability_name, read_probability

_NAME = r"""["']?(?P<name>[^\W\d][\w']*?(?: [0-9]+(?= ?[:=(\[]))?)["']?"""
_VALUE = r"(?P<value>[^\s,;:=()\[\]{}]+)"
_LEAF_PATTERNS = (
    rf"{_NAME} ?[(\[] ?{_VALUE} ?[)\]]",  # a(3)
    rf"{_NAME}(?: ?[:=] ?| +){_VALUE}",  # a=3, a: 3 or a 3
    rf"{_VALUE} ?\({_NAME}\)",  # 3 (a)
    _VALUE,
)
_WITH_A_PROBABILITY = (
    r"(?P<leaf>[^=]*?(?:=[^=]*?)?) +\(?p ?= ?(?P<probability>[0-9./]+%?|[-0-9./ ]*p(?:/[0-9]+)?)\)?"
)
# A quick test that passes over most labels: two values with a word between, or `L: a(3)`.
_MAY_LIST_LEAVES = r"[0-9]\W*+[^\W\d][^0-9∞?]*+[0-9∞?]|[:>→,] *+[^\W\d]\w*+ *+[=(]"
# `D: value=4, depth=2` is one leaf with its fields, and not two leaves.
_FIELD_NAMES = (
    r"val(?:ue)?|eval(?:uation)?|utility|score|payoff|reward|cost|heuristic|depth|level|ply|alpha"
    r"|beta|α|β|id|index|move|name|wins|visits|kids|children"
)


def split_off_leaves(label: Atom, letters: Letters) -> tuple[Atom, list[Draft]] | None:
    """Return the part of a label that describes the parent, and the named leaves that follow it.

    The parent's part is empty for a line of nothing but leaves. Return None for any other label.
    """
    if not re.search(_MAY_LIST_LEAVES, label.text):
        return None
    text = " ".join(label.text.split())
    for parent_part, rest in _possible_splits(text):
        leaves = _parse_leaves(rest, label.offset, letters)
        has_player = any(map(kind_named, re.findall(r"\w+", parent_part)))
        if len(leaves) > 1 or (leaves and has_player and parent_part.endswith((":", ">", "→"))):
            return Atom(parent_part.rstrip(":->→ "), label.offset), leaves
    return None


def _possible_splits(text: str) -> list[tuple[str, str]]:
    """Return each way to divide a label into the parent's part and a list of leaves."""
    splits = [("", text)]
    if match := re.fullmatch(r"(.{0,80}?\S) *[\[{(]((?=.*[=:(,])[^\[{]*)[\]})]", text):
        splits.append((match[1], match[2]))  # L [a=3, b=9]
    if match := re.fullmatch(r"(.*?(?::|-+>|→)) *(.*)", text):
        splits.append((match[1], match[2]))
    if match := re.fullmatch(r"(?i)(.*?\b(?:max|min|chance)\b[)\]]?) +(.*)", text):
        splits.append((match[1], match[2]))
    return splits


def _parse_leaves(text: str, offset: int, letters: Letters) -> list[Draft]:
    """Return the leaves that the text lists, if some have names or all have probabilities."""
    if re.search("[,;|]| and ", text):
        separator = r" *[,;|] *(?:and )?| and "
    else:
        separator = r"(?<=[0-9)\]]) +(?=[^\W\d])"
    leaves = []
    for part in re.split(separator, text):
        leaf = _parse_leaf(part, offset, letters)
        if leaf is None:
            return []
        leaves.append(leaf)
    if len(leaves) > 1 and all(leaf.probability is not None for leaf in leaves):
        return leaves
    if any(leaf.probability is not None for leaf in leaves):  # one leaf with its own fields
        return []
    return leaves if _is_list_of_named_leaves(text, leaves) else []


def _is_list_of_named_leaves(text: str, leaves: list[Draft]) -> bool:
    """Return whether the text's names and punctuation show that it lists these leaves."""
    if not re.search(r"[,;|:=(\[]", text):  # `Move 1 left 5` could be a single leaf
        return False
    are_named = [leaf.name is not None for leaf in leaves]
    if all(are_named):
        return True
    if "," not in text:
        return False
    return (any(are_named[1:]) and "=" not in text) or (are_named[0] and "(" in text)


def _parse_leaf(text: str, offset: int, letters: Letters) -> Draft | None:
    """Return the leaf in a text such as `a(3)` or `a=3 p=0.5`, or None if it is not one."""
    if match := re.fullmatch(_WITH_A_PROBABILITY, text):
        leaf = _parse_leaf(match["leaf"], offset, letters)
        if leaf is not None:
            leaf.probability = read_probability(Atom(match["probability"], offset))
        return leaf
    for pattern in _LEAF_PATTERNS:
        match = re.fullmatch(pattern, text)
        if not match:
            continue
        word = Atom(match["value"], offset)
        name = match.groupdict().get("name")
        if word.is_value or (name and letters.is_certain(word.text)):
            if name and _is_a_field(name, word.text):
                return None
            leaf = word.to_leaf(name)
            leaf.offset = offset
            return leaf
    return None


def _is_a_field(name: str, value: str) -> bool:
    """Return whether `name=value` gives a field of a node, such as its depth, and not a leaf."""
    if name.lower() == "p":
        return as_proper_fraction(value) is not None
    if kind_named(name) or is_probability_name(name):
        return True
    return bool(re.fullmatch(_FIELD_NAMES, name.lower()))
