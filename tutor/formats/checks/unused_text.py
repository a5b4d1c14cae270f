"""What a reader found in a text but did not put in the tree.

Whether such a thing matters depends on the whole tree: a number under an unknown key is harmless
below a MIN node, but is probably a probability below a chance node. So readers record each
piece here, by the offset of the node that it belongs to, and the finished tree is checked against
them all.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tutor.core.draft import Draft, drafts_in_level_order
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, ROOT, Kind
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import Atom
from tutor.formats.parsing.kinds import suggests_other_kind
from tutor.formats.probabilities import as_proper_fraction, is_probability_name, sum_to_one
from tutor.system.text import quoted


class _Marker(NamedTuple):
    """A node's shape, class or player, such as `box` or `X`, which names no kind of node."""

    word: Atom
    is_a_player: bool


class UnusedText:
    """The pieces of a text that are not in the tree, kept until they can be checked against it."""

    def __init__(self) -> None:
        self._numbers: dict[int | None, dict[str, Atom]] = defaultdict(dict)
        self._kind_hints: dict[int | None, tuple[Atom, Kind]] = {}
        self._markers: dict[int | None, _Marker] = {}
        self._levels: list[tuple[Atom, Sequence[Kind]]] = []
        self._mention_of_chance: Atom | None = None

    def add_number(self, node_offset: int | None, key: str, number: Atom) -> None:
        """Record a number that a node holds under a key with no known meaning."""
        self._numbers[node_offset][key] = number

    def add_kind_hint(self, node_offset: int | None, word: Atom, kind: Kind) -> None:
        """Record a word that may say who moves at a node. The tree must agree with it."""
        self._kind_hints[node_offset] = (word, kind)

    def add_marker(self, node_offset: int | None, word: Atom, is_a_player: bool = False) -> None:
        """Record a node's shape, class or player, such as `box` or `X`, which names no kind.

        Markers are harmless as long as they change from level to level as the players do.
        """
        self._markers[node_offset] = _Marker(word, is_a_player)

    def add_level_kinds(self, phrase: Atom, kinds: Sequence[Kind]) -> None:
        """Record a list of who moves at each level. The tree must agree with it."""
        self._levels.append((phrase, kinds))

    def add_mention_of_chance(self, phrase: Atom) -> None:
        """Record words beside the tree that speak of chance. The tree must have a chance node."""
        self._mention_of_chance = self._mention_of_chance or phrase

    def check(self, root: Draft, tree: StoredTree) -> None:
        """Raise UnusableTextError if any piece would change the value of the finished tree.

        `root` is the draft from which `tree` was built.
        """
        if self._mention_of_chance and not tree.has_chance:
            phrase = self._mention_of_chance
            problem = f"{quoted(phrase.text)} mentions chance, but no node is marked as chance."
            raise UnusableTextError(problem, phrase.offset, ExampleTree.PROBABILITIES)
        for phrase, kinds in self._levels:
            _check_levels(tree, phrase, kinds)
        if not (self._numbers or self._kind_hints or self._markers):
            return
        drafts = drafts_in_level_order(root)
        inner = [node for node, draft in enumerate(drafts) if draft.children]
        self._check_kind_hints(tree, drafts, inner)
        self._check_markers(tree, drafts, inner)
        if self._numbers:
            for node in inner:
                self._check_numbers(drafts[node], tree.kinds[node])

    def _check_kind_hints(self, tree: StoredTree, drafts: list[Draft], inner: list[int]) -> None:
        """Raise UnusableTextError if a word suggests a kind that its node did not get."""
        for node in inner:
            if drafts[node].offset not in self._kind_hints:
                continue
            word, kind = self._kind_hints[drafts[node].offset]
            if drafts[node].kind is None and kind is not tree.turn_at(node):
                raise UnusableTextError(
                    f"{quoted(word.text)} suggests a {kind.value} node, but it is not understood "
                    f"here, and taking turns would make this a {tree.turn_at(node).value} node.",
                    word.offset,
                    ExampleTree.PLAYERS,
                )

    def _check_markers(self, tree: StoredTree, drafts: list[Draft], inner: list[int]) -> None:
        """Raise UnusableTextError if shapes or classes show that the players do not take turns."""
        markers = {
            node: self._markers[drafts[node].offset]
            for node in inner
            if not (drafts[node].kind or drafts[node].rule) and drafts[node].offset in self._markers
        }
        for marker in markers.values():
            if suggests_other_kind(marker.word.text):
                raise unknown_kind_error(marker.word)
        below_the_root = {marker.word.text for node, marker in markers.items() if node != ROOT}
        # One shape or class for every node says nothing.
        if len(below_the_root) > 1 or any(marker.is_a_player for marker in markers.values()):
            _check_markers_alternate(tree, markers)

    def _check_numbers(self, parent: Draft, kind: Kind) -> None:
        """Raise UnusableTextError for an unused probability or leaf value at a node or below it."""
        lacks_probabilities = kind is CHANCE and parent.children[0].probability is None
        for key, number in self._numbers.get(parent.offset, {}).items():
            if lacks_probabilities and as_proper_fraction(number.text) is not None:
                raise _unused_probability_error(key, number)
        by_child = [self._numbers.get(child.offset, {}) for child in parent.children]
        for child, numbers in zip(parent.children, by_child, strict=True):
            _check_child_numbers(child, numbers, lacks_probabilities)
        if parent.kind is None:
            for key, number in by_child[0].items():
                fractions = [
                    as_proper_fraction(numbers[key].text) if key in numbers else None
                    for numbers in by_child
                ]
                if sum_to_one(fractions):
                    raise _unused_probability_error(key, number)


def _check_child_numbers(child: Draft, numbers: dict[str, Atom], lacks_probability: bool) -> None:
    """Raise UnusableTextError if an unused number may be a node's missing probability or value."""
    is_blank_leaf = not child.children and child.value is None and child.extra is None
    for key, number in numbers.items():
        may_be_probability = is_probability_name(key) or as_proper_fraction(number.text) is not None
        if lacks_probability and may_be_probability:
            raise _unused_probability_error(key, number)
        if is_blank_leaf:
            problem = f"This leaf has no value, and its {quoted(key)} is not understood."
            raise UnusableTextError(problem, number.offset, ExampleTree.LEAVES)


def _check_markers_alternate(tree: StoredTree, markers: dict[int, _Marker]) -> None:
    """Raise UnusableTextError if a marker stands for two players, or there are too many markers."""
    player_count = max(map(len, tree.utilities.values()), default=2)
    players: dict[str, Hashable] = {}
    for node, (word, _) in markers.items():
        player = tree.depths[node] % player_count if tree.utilities else tree.turn_at(node)
        if players.setdefault(word.text, player) != player or len(players) > player_count:
            raise UnusableTextError(
                f"{quoted(word.text)} does not say max, min or chance, and it shows that the "
                "players do not simply take turns.",
                word.offset,
                ExampleTree.PLAYERS,
            )


def unknown_kind_error(word: Atom) -> UnusableTextError:
    """Return the error for a word, such as `avg`, that suggests an unsupported kind of node."""
    return UnusableTextError(
        f"{quoted(word.text)} suggests a kind of node that is not understood. Say whether it is "
        "max, min or chance.",
        word.offset,
        ExampleTree.PLAYERS,
    )


def _unused_probability_error(key: str, number: Atom) -> UnusableTextError:
    problem = f"{quoted(key)} seems to hold a probability, but it is not understood here."
    return UnusableTextError(problem, number.offset, ExampleTree.PROBABILITIES)


def _check_levels(tree: StoredTree, phrase: Atom, kinds: Sequence[Kind]) -> None:
    """Raise UnusableTextError unless each level's inner nodes have the kind listed for it."""
    for level, kind in zip(tree.levels(), kinds, strict=False):
        if any(tree.turn_at(node) is not kind for node in level if not tree.is_leaf(node)):
            problem = "A list of who moves at each level cannot be used. Mark each node instead."
            raise UnusableTextError(problem, phrase.offset, ExampleTree.PLAYERS)
