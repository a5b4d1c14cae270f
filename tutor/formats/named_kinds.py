"""Kinds of node that a text gives only in its nodes' names, such as `min1` or `B (avg)`."""

import re

from tutor.core.stored_tree import Draft, StoredTree
from tutor.formats.leftovers import level_by_level, unknown_kind
from tutor.formats.literal import Atom
from tutor.formats.players import OTHER_RULES, names_another_rule, player_named, player_within
from tutor.system.text import quoted

# `min`, `min2`, `MIN_B` or `B (MIN)`; but not `min_cost`, which may be the name of a move.
_PLAIN_NAME = r"(?P<first>\D+?)(?:[_ -]?[0-9_]+|[_ -][A-Za-z][0-9]*)?|.*\((?P<last>\w+)\)"


def unmarked_nodes(text: str, root: Draft) -> dict[int, Draft]:
    """Return, by number, the named inner nodes that have no kind, if any name may hold one."""
    if not re.search("[A-Za-z]{3}", text) or not re.search(f"max|min|{OTHER_RULES}", text.lower()):
        return {}
    return {
        node: draft
        for node, draft in enumerate(level_by_level(root))
        if draft.children and draft.name and draft.kind is None
    }


def take_kinds_from_names(unmarked: dict[int, Draft]) -> None:
    """Give a node the kind that its name plainly is. Raise a Refusal for a kind that is unknown."""
    for draft in unmarked.values():
        name = draft.name or ""
        if found := re.fullmatch(_PLAIN_NAME, name):
            draft.kind = player_named(found["first"] or "") or player_named(found["last"] or "")
        if draft.kind is None and names_another_rule(name):
            raise unknown_kind(Atom(name, draft.offset or 0))


def doubt_about_names(unmarked: dict[int, Draft], tree: StoredTree) -> str | None:
    """Return a note on the first name below the root that mentions a player who does not move."""
    for node, draft in unmarked.items():
        kind = player_within(draft.name or "")
        if node and kind and kind is not tree.kinds[node]:
            return (
                f"{quoted(draft.name or '')} is read as a name only, and "
                f"{tree.kinds[node].value.upper()} moves there. If {kind.value.upper()} does, "
                "give that node its player."
            )
    return None
