"""Whether x, y and z in brackets are unknown leaves, or the names of nodes."""

import re

from tutor.formats.literal import Atom, Group, Item, Mapping, walk
from tutor.formats.players import PLAYERS
from tutor.formats.source import Source


def has_unknowns(source: Source, top: Item) -> bool:
    """They are leaves in a tree that has no other word, unless they stand as only names do."""
    if not isinstance(top, Group) or not re.search(r"(?i)\b[xyz]\b", source.text):
        return False
    letters: set[str] = set()
    heads: list[Atom] = []  # each group's first item
    for item in walk(top):
        if isinstance(item, Mapping):
            return False
        if isinstance(item, Group):
            heads += [first for first in item.items[:1] if isinstance(first, Atom)]
        elif item.is_unknown:
            letters.add(item.text.lower())
        elif not item.is_value and item.text.lower() not in PLAYERS:
            return False
    named = [head for head in heads if head.is_unknown]
    if len(letters) > 1 and (named == heads or any(head.is_quoted for head in named)):
        return False
    root = top.items[0] if top.items else None
    if isinstance(root, Atom) and root.is_unknown and (root.is_quoted or root.text.isupper()):
        return False
    for head in named[:1] if any(head is root or head.is_quoted for head in named) else ():
        source.note(f"{head.text} is read as an unknown leaf. A node's name must be another word.")
    return bool(letters)
