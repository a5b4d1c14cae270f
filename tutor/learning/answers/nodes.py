"""The answer types that name nodes: one move, nodes in an order, or the leaves that are skipped."""

import operator
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

from tutor.core.move_order import MoveOrder
from tutor.core.tree import NO_NODE, ROOT, Tree
from tutor.core.values import Value, show_ascii
from tutor.explain import phrases
from tutor.learning.answers.answer_type import AnswerType, NoMatch
from tutor.learning.answers.numbers import NUMBER, number_in, with_signs_joined
from tutor.learning.answers.tokens import (
    CLOSING,
    OPENING,
    AnswerToken,
    Phrases,
    Tokens,
    shared_phrases,
    spelling,
    text_at,
    texts,
    without_brackets,
)
from tutor.system.errors import TutorError
from tutor.system.text import listed

_SEPARATORS = (",", ";", "/", "&", "+", ".", "and", "then", *OPENING, *CLOSING)
_DASHES = ("-", "->", ">", "..", "...", "to", "through")
_POSITIONS = ("under", "below", "at", "of", "from", "in")
_WHOLE_SUBTREE = ("all", "everything", "both", "the", "subtree", "leaves", "children", "edge")
_NO_NODES = (("none",), ("nothing",), ("no",), ("no", "leaves"), ("-",), ("∅",), ("{", "}"))
_PLACES = {"left": 0, "leftmost": 0, "first": 0, "second": 1, "third": 2}
_PLACES |= dict.fromkeys(("right", "rightmost", "last"), -1)
# In capitals these name nodes of a large tree.
_SMALL_WORDS = ("a", "am", "an", "as", "at", "be", "by")
_MOST_LISTED = 9


def search_leaves(move_order: MoveOrder, top: int = ROOT) -> list[int]:
    """Return the nodes under `top` whose values a search may read, from the left."""
    leaves = []
    waiting = [top]
    while waiting:
        node = waiting.pop()
        children = move_order.reachable_children(node)
        if not children:
            leaves.append(node)
        waiting += reversed(children)
    return leaves


class _Mention(NamedTuple):
    """A node that is named in an answer."""

    node: int
    link: tuple[str, ...]  # the tokens between this name and the one before


class _Names:
    """The nodes that an answer may name. Where two have one name, the first is meant."""

    def __init__(self, tree: Tree, nodes: Sequence[int]) -> None:
        self.tree = tree
        self.nodes = nodes

    @cached_property
    def by_name(self) -> dict[str, int]:
        """Each node by its name and its identifier, and by the move that leads to it."""
        nodes = {}
        for label in (self.tree.move, self.tree.identifier, self.tree.name):
            for node in reversed(self.nodes):
                if name := label(node):
                    nodes[name] = node
        return nodes

    @cached_property
    def table(self) -> Phrases[int]:
        """The nodes' names as phrases, which can be matched against tokens."""
        return shared_phrases(tuple(self.by_name.items()))

    @cached_property
    def _name_words(self) -> set[str]:
        """Every word that is part of some node's name, in lower case."""
        return {word for name in self.by_name for word in spelling(name) if word.isalnum()}

    def is_mention(self, token: AnswerToken) -> bool:
        """Return whether a token could be part of a node's name, rather than plain English."""
        return token.text in self._name_words and token.typed not in (*_SMALL_WORDS, "v")

    def mentions(self, tokens: Tokens, links: Sequence[str]) -> list[_Mention]:
        """Return the nodes that the tokens name. Raise NoMatch if any other is not in `links`."""
        has_capitals = any(token.typed != token.text for token in tokens)
        mentions: list[_Mention] = []
        link: list[str] = []
        index = 0
        while index < len(tokens):
            token = tokens[index]
            name = self.table.match(tokens, index)
            is_english = has_capitals and token.typed in _SMALL_WORDS
            if name and not (is_english and token.typed not in self.by_name):
                mentions.append(_Mention(name.meaning, tuple(link)))
                link = []
                index = name.end
                continue
            is_value_of_last = bool(mentions) and token.is_number and token.is_bracketed
            if token.text in links:
                link.append(token.text)
            elif not is_value_of_last:
                raise NoMatch
            index += 1
        if not mentions or not set(link) <= {*CLOSING, *OPENING, ",", ";", "."}:
            raise NoMatch
        return mentions

    def by_values(self, tokens: Tokens, leaves: Sequence[int]) -> list[int]:
        """Return the leaves that a list such as `9, 0, -1` means."""
        numbers = [token for token in with_signs_joined(tokens) if token.text not in _SEPARATORS]
        if not numbers:
            raise NoMatch
        nodes = []
        for value in list(map(number_in, numbers)):
            matching = [leaf for leaf in leaves if self.tree.value(leaf) == value]
            if len(matching) != 1:
                raise TutorError(
                    f"{show_ascii(value)} is the value of no leaf, or of several. Use names."
                )
            nodes += matching
        return nodes


def _parse_skipped_leaves(move_order: MoveOrder, names: _Names, tokens: Tokens) -> frozenset[int]:
    """Parse a set of leaves: names, ranges such as `N-P`, edges such as `E-K`, values or `none`."""
    if texts(tokens) in _NO_NODES or texts(without_brackets(tokens)) in _NO_NODES:
        return frozenset()
    tree = move_order.tree
    leaves = search_leaves(move_order)
    try:
        mentions = names.mentions(tokens, (*_SEPARATORS, *_DASHES, *_POSITIONS, *_WHOLE_SUBTREE))
    except NoMatch:
        return frozenset(names.by_values(tokens, leaves))

    skipped: set[int] = set()
    for top in _skipped_subtrees(tree, leaves, mentions):
        while move_order.is_beyond(top):
            top = tree.parents[top]
        skipped.update(search_leaves(move_order, top))
    return frozenset(skipped)


def _skipped_subtrees(tree: Tree, leaves: list[int], mentions: Sequence[_Mention]) -> set[int]:
    """Return the top node of each subtree that these names say is skipped.

    An edge `E-K` means K, a range `N-P` means each leaf from N to P, and `K under E` means K.
    Raise NoMatch for `at E`, since a cut at a node skips only some of what is below it.
    """
    if "at" in mentions[0].link:
        raise NoMatch
    tops = [mention.node for mention in mentions]
    follows_a_dash = [len(link) == 1 and link[0] in _DASHES for _, link in mentions]
    follows_a_dash[0] = False  # it is a bullet
    for index, (before, after) in enumerate(pairwise(mentions), 1):
        is_dash = follows_a_dash[index]
        is_in_a_chain = follows_a_dash[index - 1] or any(follows_a_dash[index + 1 : index + 2])
        if is_dash and tree.parents[after.node] == before.node:
            tops[index - 1] = NO_NODE
        elif is_dash and not is_in_a_chain and before.node in leaves and after.node in leaves:
            first, last = sorted((leaves.index(before.node), leaves.index(after.node)))
            tops += leaves[first : last + 1]
        elif set(after.link) & set(_POSITIONS) and after.node in tree.lineage(before.node):
            tops[index] = NO_NODE
        elif "at" in after.link:
            raise NoMatch
    return set(tops) - {NO_NODE}


def skipped_type(move_order: MoveOrder) -> AnswerType:
    """Return the type of a set of leaves. A node's name stands for all the leaves under it."""
    tree = move_order.tree
    names = _Names(tree, range(len(tree)))
    return AnswerType(
        grammar=partial(_parse_skipped_leaves, move_order, names),
        show=lambda skipped: phrases.names_of(
            tree, filter(skipped.__contains__, search_leaves(move_order))
        ),
        noun="a list of leaves",
        advice="Write their names, or none.",
        is_mention=names.is_mention,
        join=operator.or_,
    )


def _parse_sequence(names: _Names, tokens: Tokens) -> tuple[int, ...]:
    """Parse nodes in an order, given by their names or else by their values."""
    try:
        return tuple(mention.node for mention in names.mentions(tokens, (*_SEPARATORS, *_DASHES)))
    except NoMatch:
        leaves = [node for node in names.nodes if names.tree.value(node) is not None]
        return tuple(names.by_values(tokens, leaves))


def sequence_type(tree: Tree, nodes: Sequence[int]) -> AnswerType:
    """Return the type of some of these nodes in an order, given by name or by value."""
    names = _Names(tree, nodes)
    return AnswerType(
        grammar=partial(_parse_sequence, names),
        show=partial(phrases.names_of, tree),
        noun="a list of the nodes that can be given here",
        advice="List them by name.",
        is_mention=names.is_mention,
        join=operator.add,
    )


def _child_by_place(names: _Names, choices: Sequence[int], tokens: Tokens) -> int | None:
    """Return the child that a place such as `left` or `the second` means; or None for no place."""
    place = texts([token for token in tokens if token.text not in ("the", "one", "child")])
    is_named = names.table.match(tokens, 0) is not None
    if len(place) == 1 and place[0] in _PLACES and not is_named:
        if _PLACES[place[0]] >= len(choices):
            raise NoMatch
        return choices[_PLACES[place[0]]]
    if place == ("middle",) and len(choices) == 3:
        return choices[1]
    return None


def _parse_node(names: _Names, choices: Sequence[int], tokens: Tokens) -> int:
    """Parse one node: its name `B`, the path `A -> B`, or its place among `choices`."""
    if (child := _child_by_place(names, choices, tokens)) is not None:
        return child
    path = [mention.node for mention in names.mentions(tokens, (*_SEPARATORS, *_DASHES))]
    for before, after in pairwise(path):
        if before not in (after, names.tree.parents[after]):
            raise NoMatch
    if path[-1] not in names.nodes or (choices and path[-1] not in choices):
        raise NoMatch
    return path[-1]


def move_type(tree: Tree, children: Sequence[int]) -> AnswerType:
    """Return the type of one of these siblings, given by its name, its move or its place."""
    children = sorted(children)
    names = _Names(tree, [*children, tree.parents[children[0]]])
    moves = _Names(tree, children)
    examples = [tree.move(child) or tree.name(child) for child in children[:_MOST_LISTED]]
    return AnswerType(
        grammar=partial(_parse_node, names, children),
        show=tree.name,
        display=partial(phrases.move_name, tree),
        noun="a move here",
        advice=f"Type {listed(examples, len(children), 'or')}.",
        field_label="move:",
        words=list(moves.by_name),
        choices=[tree.name(child) for child in children],
        is_mention=lambda token: moves.is_mention(token) or token.text in _PLACES,
        literals=moves.by_name,
    )


def node_type(tree: Tree) -> AnswerType:
    """Return the type of any one node, given by its name or by the path down to it."""
    names = _Names(tree, range(len(tree)))
    return AnswerType(
        grammar=partial(_parse_node, names, ()),
        show=tree.name,
        noun="the name of a node",
        advice="Give one node.",
        is_mention=names.is_mention,
        literals=names.by_name,
    )


def value_and_move_type(tree: Tree) -> AnswerType:
    """Return the type of the root's value with its best move, as in `4 by B` or `B (4)`."""
    move = move_type(tree, tree.children(ROOT))
    filler = ("by", "via", "with", "value", "move", "best", "=", ":", *_SEPARATORS)

    def grammar(tokens: Tokens) -> tuple[Value, int]:
        tokens = [token for token in with_signs_joined(tokens) if token.text not in filler]
        numbers = [token for token in tokens if token.is_number]
        others = [token for token in tokens if not token.is_number]
        if text_at(others, 0) == "->":
            others = others[1:]
        return NUMBER.grammar(numbers), move.grammar(others)

    return AnswerType(
        grammar=grammar,
        show=lambda answer: f"{show_ascii(answer[0])} by {tree.name(answer[1])}",
        noun="a value and a move",
        advice="Write it like 4 by B.",
        is_mention=lambda token: token.is_number or move.is_mention(token),
    )
