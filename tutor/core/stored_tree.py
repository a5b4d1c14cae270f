"""A tree that is held whole, as it is typed, read or edited."""

from __future__ import annotations

from array import array
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import compress
from operator import not_
from typing import TYPE_CHECKING

from tutor.core.catalogue import rule_class
from tutor.core.draft import Draft, NodeContent, RuleSpec
from tutor.core.linear import Probability, UnknownProbability, letter_ranges, require_distribution
from tutor.core.naming import default_name, has_letters_like_names, names_around_letters
from tutor.core.tree import (
    CHANCE,
    MAX,
    MAX_LEVELS,
    MAX_NODES,
    NO_NODE,
    ROOT,
    RULED,
    TOO_MANY_LEVELS,
    TOO_MANY_NODES,
    Kind,
    PlayoutCounts,
    Tree,
)
from tutor.core.values import INF, Value, show
from tutor.system.errors import SourceError, TutorError
from tutor.system.jobs import with_checkpoints
from tutor.system.text import printable

if TYPE_CHECKING:
    from tutor.core.node_rules import NamedRule


class StoredTree(Tree):
    """A tree with all its nodes, numbered level by level. It never changes: edits make a copy."""

    ungrouped: StoredTree | None = None  # the tree as it was, if groups of leaves became tuples
    untransformed: StoredTree | None = None  # the tree as it was, if `transform` changed its values

    def __init__(self, root: Draft) -> None:
        """Number a draft's nodes. Raise SourceError if it is too large or makes no sense."""
        self.parents = array("i", [NO_NODE])
        self.depths = bytearray(1)
        self.kinds: list[Kind] = []
        self._first_child = array("i")
        self._child_count = array("i")
        self._values: list[Value | None] = []
        # Only what the source gave, by node.
        self.given_names: dict[int, str] = {}
        self.given_moves: dict[int, str] = {}
        self.given_probabilities: dict[int, Probability] = {}
        self.extras: dict[int, NodeContent] = {}
        self._automatically_named: set[int] = set()  # those of `given_names` that nobody chose
        self.letter_values: Mapping[str, Value] = {}  # of the unknowns that have been given one
        self._ruled_nodes: list[int] = []
        drafts = self._add_nodes(root)
        self._index_extras()
        self._index_unknown_probabilities(drafts)
        if has_letters_like_names(self.unknowns):
            chosen = {node for node, draft in enumerate(drafts) if _has_chosen_name(draft)}
            names = [draft.name and printable(draft.name) for draft in drafts]
            self._name_around_letters(names, chosen)
        self.rules = {node: self._build_rule(node, drafts[node]) for node in self._ruled_nodes}
        for node, rule in self.rules.items():
            self.kinds[node] = rule.kind

    # Building

    def _add_nodes(self, root: Draft) -> list[Draft]:
        """Add every node of a draft, breadth first, and return the draft of each."""
        drafts = [root]
        default_kinds = [MAX]  # whose turn it is at each node, unless its draft says otherwise
        for node, draft in enumerate(with_checkpoints(drafts)):
            kind = draft.kind or default_kinds[node]
            child_count = len(draft.children)
            self.kinds.append(kind)
            self._values.append(draft.value)
            self._first_child.append(len(drafts))
            self._child_count.append(child_count)
            if draft.name or draft.move or draft.extra is not None:
                self._add_labels(node, draft)
            if draft.rule:
                self._ruled_nodes.append(node)
            if not child_count:
                continue
            if self.depths[node] == MAX_LEVELS:
                raise SourceError(TOO_MANY_LEVELS, draft.offset)
            if len(drafts) + child_count > MAX_NODES:
                raise SourceError(TOO_MANY_NODES, None)
            self._add_probabilities(node, draft)
            drafts += draft.children
            next_kind = default_kinds[node] if kind is CHANCE else kind.opponent
            default_kinds += [next_kind] * child_count
            self.parents.extend([node] * child_count)
            self.depths.extend([self.depths[node] + 1] * child_count)
        # One copy of a shared node may happen to have its default name. It is shared all the same.
        if names := set(self.given_names.values()):
            for node, draft in enumerate(drafts):
                if draft.name and draft.name in names:
                    self.given_names[node] = draft.name
        return drafts

    def _add_labels(self, node: int, draft: Draft) -> None:
        """Keep a draft's name, its move, and what it holds besides a number."""
        if draft.name and draft.name != default_name(node):
            self.given_names[node] = printable(draft.name)
            if draft.has_automatic_name:
                self._automatically_named.add(node)
        if draft.move and node != ROOT:
            self.given_moves[node] = printable(draft.move)
        if draft.extra is not None:
            if draft.children and not isinstance(draft.extra, PlayoutCounts):
                raise SourceError("Only a leaf can be an unknown, or hold utilities.", draft.offset)
            self.extras[node] = draft.extra

    def _add_probabilities(self, node: int, draft: Draft) -> None:
        """Keep the probabilities of a node's children, or raise SourceError if they are wrong."""
        given = [child.probability for child in draft.children if child.probability is not None]
        if not given:
            return
        name = self.given_names.get(node, default_name(node))
        try:
            if self.kinds[node] is not CHANCE:
                raise TutorError(
                    f"The children of {name} have probabilities, but it is not a chance node."
                )
            if len(given) < len(draft.children):
                raise TutorError(f"Give a probability to every child of {name}, or to none.")
            require_distribution(given, name)
        except TutorError as error:
            raise SourceError(str(error), draft.offset) from None
        self.given_probabilities.update(zip(self.children(node), given, strict=True))

    def _index_extras(self) -> None:
        """Sort `extras` by type into `unknowns`, `playout_counts` and `utilities`."""
        extras = self.extras.items()
        self.unknowns = {node: extra for node, extra in extras if isinstance(extra, str)}
        self.playout_counts = {
            node: extra for node, extra in extras if isinstance(extra, PlayoutCounts)
        }
        self.utilities = {node: extra for node, extra in extras if type(extra) is tuple}

    def _index_unknown_probabilities(self, drafts: Sequence[Draft]) -> None:
        """Fill `unknown_probabilities`. Raise SourceError if a letter can have no value."""
        self.unknown_probabilities = {
            node: probability
            for node, probability in self.given_probabilities.items()
            if isinstance(probability, UnknownProbability)
        }
        self._letter_ranges = letter_ranges(self.unknown_probabilities.values())
        for node, probability in self.unknown_probabilities.items():
            letter = probability.letter
            low, high = self._letter_ranges[letter]
            if low >= high:
                problem = f"No range of {letter} keeps all the probabilities between 0 and 1."
                raise SourceError(problem, drafts[node].offset)

    def _name_around_letters(self, names: Sequence[str | None], chosen: Collection[int]) -> None:
        """Write in every node's name, so that no automatic one is an unknown's letter."""
        self.given_names = dict(enumerate(names_around_letters(names, chosen, self.unknowns)))
        self._automatically_named = self.given_names.keys() - chosen
        self._forget_names()

    def _forget_names(self) -> None:
        """Drop what has been worked out from the names, since they have changed."""
        for cached in ("_taken_names", "first_copies"):
            vars(self).pop(cached, None)

    def _build_rule(self, node: int, draft: Draft) -> NamedRule:
        """Return the rule that a draft asks for, or raise SourceError if it does not suit it."""
        assert draft.rule is not None
        keyword, argument, child = draft.rule
        name = self.name(node)
        try:
            if self.is_leaf(node):
                raise TutorError(f"{name} has no children, so it cannot have the rule {keyword}.")
            if self.kinds[node] is CHANCE:
                raise TutorError(f"{name} is a chance node, so it cannot have the rule {keyword}.")
            if child is not None:
                if child not in draft.children:
                    raise TutorError(
                        f"{name} has the rule {keyword}={argument}. Change that first."
                    )
                argument = self.name(self.children(node)[draft.children.index(child)])
            return rule_class(keyword)(self, node, self.kinds[node], argument)
        except TutorError as error:
            raise SourceError(str(error), draft.offset) from None

    # Reading

    def stored(self) -> StoredTree:
        return self

    def children(self, node: int) -> range:
        first = self._first_child[node]
        return range(first, first + self._child_count[node])

    def siblings(self, node: int) -> range:
        return self.children(self.parents[node]) if node != ROOT else range(1)

    def is_leaf(self, node: int) -> bool:
        return not self._child_count[node]

    def is_win(self, leaf: int) -> bool:
        return self._values[leaf] in (INF, -INF)

    def value(self, node: int) -> Value | None:
        return self._values[node]

    def leaf_text(self, leaf: int) -> str:
        """Return what a leaf holds as it is typed: `3`, `x`, `(1,2)`, or `?` if it is blank."""
        if leaf in self.unknowns:
            return self.unknowns[leaf]
        value = self.utilities.get(leaf, self._values[leaf])
        return "?" if value is None else show(value)

    def name(self, node: int) -> str:
        if node in self.given_names:
            return self.given_names[node]
        name = default_name(node)
        while name in self._taken_names:
            name += "'"
        return name

    @cached_property
    def _taken_names(self) -> frozenset[str]:
        return frozenset(self.given_names.values())

    def move(self, node: int) -> str | None:
        return self.given_moves.get(node)

    def probability(self, node: int) -> Value:
        """Return how likely a chance node's child is. Raise TutorError if its letter is unset."""
        probability = self.given_probabilities.get(node)
        if probability is None:
            return super().probability(node)
        if not isinstance(probability, UnknownProbability):
            return probability
        letter = probability.letter
        if letter not in self.letter_values:
            raise TutorError(
                f"The probability of {self.name(node)} is {probability}, so {letter} needs a "
                f"value: add --let {letter}=0.5, or press V in the tutor."
            )
        return probability.at(self.letter_values[letter])

    def letter_range(self, letter: str) -> tuple[Value, Value]:
        """Return the range of a letter in which every probability lies from 0 to 1."""
        return self._letter_ranges.get(letter, (-INF, INF))

    def levels(self, top: int = ROOT) -> Iterator[range]:
        """Yield a node and all below it, a level at a time. Each level takes constant time."""
        level = range(top, top + 1)
        while level:
            yield level
            level = range(self._first_child[level.start], self.children(level[-1]).stop)

    def descendant_count(self, node: int) -> int | None:
        return sum(map(len, self.levels(node))) - 1

    def leaf_count(self, depth: int | None = None) -> int | None:
        if depth is None or depth >= self.height:
            return self._total_leaves
        last_level = list(self.levels())[depth]
        leaves_above = self._child_count[: last_level.start].count(0)
        return leaves_above + len(last_level)

    @cached_property
    def _total_leaves(self) -> int:
        return self._child_count.count(0)

    @property
    def has_blank_leaves(self) -> bool:
        leaf_values = compress(self._values, map(not_, self._child_count))
        return None in leaf_values

    @property
    def height(self) -> int:
        """The depth of the deepest leaf."""
        return self.depths[-1]

    @cached_property
    def has_chance(self) -> bool:
        return CHANCE in self.kinds

    @cached_property
    def alternates(self) -> bool:
        turns = (self.kinds[ROOT], self.kinds[ROOT].opponent)
        nodes = zip(self.kinds, self.depths, self._child_count, strict=True)
        return (
            RULED not in self.kinds
            and not self.has_chance
            and all(kind is turns[depth % 2] for kind, depth, child_count in nodes if child_count)
        )

    # Shared nodes

    def position_key(self, node: int, plies_left: int | None) -> Hashable:
        return self.first_copies.get(node, node)

    @cached_property
    def first_copies(self) -> dict[int, int]:
        """A map from each later copy of a shared node, and of those under it, to the first copy.

        A shared node is held once for each parent. Copies have one name, and are alike below.
        Leaves are left out.
        """
        from tutor.core.shared_nodes import find_first_copies  # few trees need it

        return find_first_copies(self)

    # Changed copies

    def with_values(self, values: Mapping[int, Value | NodeContent | None]) -> StoredTree:
        """Return a copy with these contents, by node.

        Playout counts stand beside a node's number. Anything else replaces what was there.
        """
        changed = copy(self)
        changed._values = list(self._values)
        changed.extras = dict(self.extras)
        changed.ungrouped = None
        changed.untransformed = None
        vars(changed).pop("first_copies", None)
        for node, value in values.items():
            if isinstance(value, PlayoutCounts):
                changed.extras[node] = value
            elif isinstance(value, str | tuple):
                changed._values[node] = None
                changed.extras[node] = value
            else:
                changed._values[node] = value
                if node not in self.playout_counts:
                    changed.extras.pop(node, None)
        changed._index_extras()
        reset = {value for value in values.values() if isinstance(value, str)}
        changed.letter_values = {
            letter: value for letter, value in self.letter_values.items() if letter not in reset
        }
        if changed.unknowns != self.unknowns and has_letters_like_names(changed.unknowns):
            names = [self.name(node) for node in range(len(self))]
            changed._name_around_letters(names, self.given_names.keys() - self._automatically_named)
        return changed

    def with_unknowns_set(self, values: Mapping[str, Value]) -> StoredTree:
        """Return a copy whose unknowns have these values, by letter. They keep their letters."""
        changed = copy(self)
        changed._values = list(self._values)
        changed.letter_values = {**self.letter_values, **values}
        for node, letter in self.unknowns.items():
            changed._values[node] = values.get(letter, self._values[node])
        return changed

    def with_unknowns_replaced(self, values: Mapping[str, Value]) -> StoredTree:
        """Return a copy in which the unknowns with these values, by letter, are plain numbers."""
        changed = self.with_values(
            {leaf: values[letter] for leaf, letter in self.unknowns.items() if letter in values}
        )
        changed.given_probabilities = dict(self.given_probabilities)
        changed.unknown_probabilities = {}
        for node, probability in self.unknown_probabilities.items():
            if probability.letter in values:
                changed.given_probabilities[node] = probability.at(values[probability.letter])
            else:
                changed.unknown_probabilities[node] = probability
        return changed

    def with_default_names(self) -> StoredTree:
        """Return a copy in which default letters replace the names that were given."""
        changed = copy(self)
        changed.given_names = {}
        changed._forget_names()
        if has_letters_like_names(self.unknowns):
            changed._name_around_letters([None] * len(self), chosen=())
        return changed

    def with_first_player(self, player: Kind) -> StoredTree:
        """Return this tree, with MAX and MIN swapped throughout if `player` does not move first."""
        if player is self.first_player:
            return self
        changed = copy(self)
        changed.kinds = [kind.opponent for kind in self.kinds]
        changed.rules = {
            node: type(rule)(self, node, rule.player.opponent, rule.argument(self))
            for node, rule in self.rules.items()
        }
        if self.ungrouped:
            changed.ungrouped = self.ungrouped.with_first_player(player)
        return changed

    def drafts(self) -> list[Draft]:
        """Return a changeable draft of each node. Names are written in, to move with the nodes."""
        drafts = []
        for node in with_checkpoints(range(len(self)), len(self)):
            # Nobody moves at a leaf, so its kind follows from its parent's unless it may grow.
            keeps_kind = not self.is_leaf(node) or node == ROOT or node in self.playout_counts
            draft = Draft(
                value=self.value(node),
                name=self.name(node),
                kind=self.turn_at(node) if keeps_kind else None,
                move=self.move(node),
                probability=self.given_probabilities.get(node),
                extra=self.extras.get(node),
            )
            draft.has_automatic_name = (
                node not in self.given_names or node in self._automatically_named
            )
            drafts.append(draft)
        for node, draft in enumerate(with_checkpoints(drafts)):
            draft.children = [drafts[child] for child in self.children(node)]
        for node, rule in self.rules.items():
            child = None if rule.child == NO_NODE else drafts[rule.child]
            drafts[node].rule = RuleSpec(rule.keyword, rule.argument(self), child)
        return drafts


def _has_chosen_name(draft: Draft) -> bool:
    return bool(draft.name) and not draft.has_automatic_name
