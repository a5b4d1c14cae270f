"""A tree in nested, changeable form, as readers and editors build it for a `StoredTree`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tutor.core.linear import Probability
from tutor.core.tree import Kind, PlayoutCounts
from tutor.core.values import Utilities, Value

# What a node may hold besides a number: an unknown's letter, a tuple, or counts of playouts.
NodeContent = str | Utilities | PlayoutCounts


class RuleSpec(NamedTuple):
    """A node rule as it is written, such as `rank=2`. The tree checks it as it is built."""

    keyword: str  # a key of the catalogue's `NAMED_RULES`
    argument: str = ""
    child: Draft | None = None  # the child that the argument names, whatever it is later called


class Draft:
    """A node with its children.

    A `kind` of None means the other player from the one above. At a node with a `rule`, the kind is
    the player whose turn it takes. `offset` is the node's place in the source text, for error
    messages. `has_labelled_value` means that the text calls the number a value, as `{"value": 0.5}`
    does, so that it cannot be a probability. `has_automatic_name` means that the tutor chose the
    name, and not the user.
    """

    __slots__ = (
        "children", "extra", "has_automatic_name", "has_labelled_value", "kind", "move", "name",
        "offset", "probability", "rule", "value",
    )  # fmt: skip

    def __init__(
        self,
        children: Sequence[Draft] = (),
        value: Value | None = None,
        name: str | None = None,
        kind: Kind | None = None,
        move: str | None = None,
        probability: Probability | None = None,
        offset: int | None = None,
        extra: NodeContent | None = None,
        rule: RuleSpec | None = None,
    ) -> None:
        self.children = children
        self.value = value
        self.name = name
        self.kind = kind
        self.move = move
        self.probability = probability
        self.offset = offset
        self.extra = extra
        self.rule = rule
        self.has_labelled_value = False
        self.has_automatic_name = False


def drafts_in_level_order(*tops: Draft) -> list[Draft]:
    """Return these drafts and all below them, level by level, as a StoredTree numbers its nodes."""
    drafts = list(tops)
    for draft in drafts:
        drafts.extend(draft.children)
    return drafts
