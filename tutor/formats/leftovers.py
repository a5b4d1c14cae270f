"""What a reader found in a text but did not put in the tree.

Whether such a thing matters depends on the whole tree: a number under an unknown key is harmless
below a MIN node, but is probably a probability below a chance node. So readers record their
leftovers here, by the offset of the node that each belongs to, and the finished tree is checked
against them.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tutor.core.stored_tree import Draft, StoredTree
from tutor.core.tree import CHANCE, ROOT, Kind
from tutor.formats.literal import Atom
from tutor.formats.players import is_another_type
from tutor.formats.probabilities import as_share, is_probability_word, sum_to_one
from tutor.formats.refusals import Example, Refusal
from tutor.system.text import quoted


class _Sign(NamedTuple):
    word: Atom
    is_a_player: bool


class Leftovers:
    def __init__(self) -> None:
        self._numbers: dict[int | None, dict[str, Atom]] = defaultdict(dict)
        self._claims: dict[int | None, tuple[Atom, Kind]] = {}
        self._signs: dict[int | None, _Sign] = {}
        self._levels: list[tuple[Atom, Sequence[Kind]]] = []
        self._mention_of_chance: Atom | None = None

    def add_number(self, node_offset: int | None, key: str, number: Atom) -> None:
        """Record a number that a node holds under a key with no known meaning."""
        self._numbers[node_offset][key] = number

    def add_claim(self, node_offset: int | None, word: Atom, kind: Kind) -> None:
        """Record a word that may say who moves at a node. The tree must agree with it."""
        self._claims[node_offset] = (word, kind)

    def add_sign(self, node_offset: int | None, word: Atom, is_a_player: bool = False) -> None:
        """Record a node's shape, class or player, such as `box` or `X`, which names no kind.

        Signs are harmless as long as they change from level to level as the players do.
        """
        self._signs[node_offset] = _Sign(word, is_a_player)

    def add_levels(self, words: Atom, kinds: Sequence[Kind]) -> None:
        """Record a list of who moves at each level. The tree must agree with it."""
        self._levels.append((words, kinds))

    def add_mention_of_chance(self, words: Atom) -> None:
        """Record words beside the tree that speak of chance. The tree must have a chance node."""
        self._mention_of_chance = self._mention_of_chance or words

    def check(self, root: Draft, tree: StoredTree) -> None:
        """Raise a Refusal if any leftover would change the value of the tree built from `root`."""
        if self._mention_of_chance and not tree.has_chance:
            words = self._mention_of_chance
            problem = f"{quoted(words.text)} speaks of chance, but no node is marked as chance."
            raise Refusal(problem, words.offset, Example.PROBABILITIES)
        for words, kinds in self._levels:
            _check_levels(tree, words, kinds)
        if not (self._numbers or self._claims or self._signs):
            return
        drafts = level_by_level(root)
        inner = [node for node, draft in enumerate(drafts) if draft.children]
        self._check_claims(tree, drafts, inner)
        self._check_signs(tree, drafts, inner)
        if self._numbers:
            for node in inner:
                self._check_numbers(drafts[node], tree.kinds[node])

    def _check_claims(self, tree: StoredTree, drafts: list[Draft], inner: list[int]) -> None:
        for node in inner:
            if drafts[node].offset not in self._claims:
                continue
            word, kind = self._claims[drafts[node].offset]
            if drafts[node].kind is None and kind is not tree.kinds[node]:
                raise Refusal(
                    f"{quoted(word.text)} suggests a {kind.value} node, but it is not understood "
                    f"here, and taking turns would make this a {tree.kinds[node].value} node.",
                    word.offset,
                    Example.PLAYERS,
                )

    def _check_signs(self, tree: StoredTree, drafts: list[Draft], inner: list[int]) -> None:
        signs = {
            node: self._signs[drafts[node].offset]
            for node in inner
            if drafts[node].kind is None and drafts[node].offset in self._signs
        }
        for sign in signs.values():
            if is_another_type(sign.word.text):
                raise unknown_kind(sign.word)
        below_the_root = {sign.word.text for node, sign in signs.items() if node != ROOT}
        if len(below_the_root) < 2 and not any(sign.is_a_player for sign in signs.values()):
            return  # one shape or class for every node says nothing
        players = max(map(len, tree.utilities.values()), default=2)
        movers: dict[str, Hashable] = {}
        for node, (word, _) in signs.items():
            mover = tree.depths[node] % players if tree.utilities else tree.kinds[node]
            if movers.setdefault(word.text, mover) != mover or len(movers) > players:
                raise Refusal(
                    f"{quoted(word.text)} does not say max, min or chance, and it shows that the "
                    "players do not simply take turns.",
                    word.offset,
                    Example.PLAYERS,
                )

    def _check_numbers(self, parent: Draft, kind: Kind) -> None:
        """Refuse numbers on a node or its children that are probabilities or leaves' values."""
        has_probabilities = parent.children[0].probability is not None
        lacks_probabilities = kind is CHANCE and not has_probabilities
        for key, number in self._numbers.get(parent.offset, {}).items():
            if lacks_probabilities and as_share(number.text) is not None:
                raise _unused_probability(key, number)
        held = [self._numbers.get(child.offset, {}) for child in parent.children]
        for child, numbers in zip(parent.children, held, strict=True):
            is_blank_leaf = not child.children and child.value is None and child.extra is None
            for key, number in numbers.items():
                is_probable = is_probability_word(key) or as_share(number.text) is not None
                if lacks_probabilities and is_probable:
                    raise _unused_probability(key, number)
                if is_blank_leaf:
                    problem = f"This leaf has no value, and its {quoted(key)} is not understood."
                    raise Refusal(problem, number.offset, Example.LEAVES)
        if parent.kind is None:
            for key, number in held[0].items():
                shares = [as_share(each[key].text) if key in each else None for each in held]
                if sum_to_one(shares):
                    raise _unused_probability(key, number)


def level_by_level(root: Draft) -> list[Draft]:
    """Return the drafts in the order in which a StoredTree numbers them."""
    drafts = [root]
    for draft in drafts:
        drafts += draft.children
    return drafts


def unknown_kind(word: Atom) -> Refusal:
    return Refusal(
        f"{quoted(word.text)} suggests a kind of node that is not understood. Say whether it is "
        "max, min or chance.",
        word.offset,
        Example.PLAYERS,
    )


def _unused_probability(key: str, number: Atom) -> Refusal:
    problem = f"{quoted(key)} seems to hold a probability, but it is not understood here."
    return Refusal(problem, number.offset, Example.PROBABILITIES)


def _check_levels(tree: StoredTree, words: Atom, kinds: Sequence[Kind]) -> None:
    for level, kind in zip(tree.levels(), kinds, strict=False):
        if any(tree.kinds[node] is not kind for node in level if not tree.is_leaf(node)):
            problem = "A list of who moves at each level is not understood. Say it at each node."
            raise Refusal(problem, words.offset, Example.PLAYERS)
