"""Probabilities that are given as a list, and those that would pass for leaves or for names.

A *share* is a number strictly between 0 and 1, which may or may not be meant as a probability.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.core.stored_tree import Draft
from tutor.core.tree import CHANCE
from tutor.core.values import Value, looks_numeric
from tutor.formats.literal import Atom, Group, Item, atom
from tutor.formats.players import words_in
from tutor.formats.refusals import Example, Refusal
from tutor.system.errors import SourceError
from tutor.system.text import counted, quoted

_FLOAT_ERROR = Fraction(1, 10**12)
_WORDS = r"pr|ps|probs?|probas?|probabilit[a-z]+|chances|weights?|odds|likelihoods?|distribution"
_SHARE_IN_TEXT = r"(?<![\w./])(?:0?\.[0-9]+|[0-9]+/[0-9]+|[0-9.]+ ?%)(?![\w/])"


def read_probability(word: Atom) -> Value | None:
    """Return the number in `0.25`, `1/4` or `25%`, or None for a blank."""
    if word.text.endswith("%"):
        percent = word._replace(text=word.text[:-1]).value()
        return None if percent is None else percent * Fraction(1, 100)
    value = word.value()
    if isinstance(value, Fraction) and value.denominator > 10**12:
        near = value.limit_denominator(10**4)  # a program wrote 1/3 as 0.3333333333333333
        return near if abs(near - value) < _FLOAT_ERROR else value
    return value


def is_probability_word(name: str) -> bool:
    """Return whether a key or a variable has a name such as `weights` or `edge_prob`."""
    return any(re.fullmatch(_WORDS, word) for word in words_in(name))


def as_share(text: str) -> Value | None:
    """Return the number that the text is, if that lies strictly between 0 and 1."""
    try:
        value = read_probability(Atom(text, 0)) if looks_numeric(text.rstrip("%")) else None
    except SourceError:
        return None
    return value if _is_share(value) else None


def _is_share(value: Value | None) -> bool:
    return value is not None and 0 < value < 1


def sum_to_one(values: Sequence[Value | None]) -> bool:
    """Return whether the values are all shares and sum to 1, as nearly as 0.33 three times does."""
    return all(map(_is_share, values)) and 0.98 < sum(value or 0 for value in values) < 1.02


def is_distribution(item: Item) -> bool:
    """Return whether an item is a list of probabilities, such as `[0.25, 0.75]`."""
    if not isinstance(item, Group):
        return False
    shares = [as_share(part.text) if isinstance(part, Atom) else None for part in item.items]
    return sum_to_one(shares)


def give_probabilities(parent: Draft, probabilities: Group) -> None:
    """Give each child the probability at its place in the list, which makes a chance node."""
    if len(probabilities.items) != len(parent.children):
        listed = counted(len(probabilities.items), "probability", "probabilities")
        children = counted(len(parent.children), "child", "children")
        problem = f"This list has {listed}, but its node has {children}."
        raise Refusal(problem, probabilities.offset, Example.PROBABILITIES)
    parent.kind = parent.kind or CHANCE
    for child, item in zip(parent.children, probabilities.items, strict=True):
        probability = read_probability(atom(item, "A probability"))
        if child.probability not in (None, probability):
            raise SourceError("This child is given two different probabilities.", item.offset)
        child.probability = probability


def _inner_nodes(root: Draft) -> Iterator[Draft]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.children:
            yield node
            waiting += node.children


def _bare_number(node: Draft) -> Value | None:
    """Return the value of a leaf that is written as just a number, and None for any other node."""
    if node.children or node.name or node.has_labelled_value:
        return None
    return node.value


def refuse_probabilities_as_leaves(root: Draft) -> bool:
    """Raise a Refusal where bare numbers are evidently probabilities.

    Return whether there are numbers that may just as well be probabilities as leaves.
    """
    is_doubtful = False
    fractions = 0
    with_a_lone_share = []
    for node in _inner_nodes(root):
        leaves = (child for child in node.children if not child.children)
        fractions += sum(isinstance(leaf.value, Fraction) for leaf in leaves)
        if node.children[0].probability is not None:
            continue
        if node.kind is CHANCE and _has_a_share_for_each_outcome(node):
            raise _taken_for_leaves(node)
        if node.kind is CHANCE and _has_a_lone_share(node):
            with_a_lone_share.append(node)
        if outcomes := _paired_outcomes(node):
            has_fractions = any(isinstance(_bare_number(each), Fraction) for each in outcomes)
            has_names = any(pair.name for pair in node.children)
            if node.kind is CHANCE or not (has_fractions or has_names or _are_results(outcomes)):
                raise _taken_for_leaves(node)
            is_doubtful = True
    if fractions == len(with_a_lone_share):  # every other leaf is whole
        for node in with_a_lone_share:
            if not _are_results([child for child in node.children if not _is_share(child.value)]):
                raise _taken_for_leaves(node)
            is_doubtful = True
    return is_doubtful


def _are_results(nodes: Sequence[Draft]) -> bool:
    """Return whether the nodes are all wins and losses, beside which 0.5 may well be a draw."""
    return bool(nodes) and all(_bare_number(node) in (0, 1) for node in nodes)


def _has_a_share_for_each_outcome(node: Draft) -> bool:
    """Recognise `chance(0.25, 3, 0.75, 7)` and `chance(3, 7, [0.25, 0.75])`."""
    shares = [number for child in node.children if _is_share(number := _bare_number(child))]
    if shares:
        return 2 * len(shares) == len(node.children) and sum_to_one(shares)
    lists = [
        child
        for child in node.children
        if child.kind is None and sum_to_one([_bare_number(leaf) for leaf in child.children])
    ]
    return len(lists) == 1 and len(lists[0].children) == len(node.children) - 1


def _has_a_lone_share(node: Draft) -> bool:
    """Recognise `chance(0.6)`, and `chance(0.6, 2, 10)` with its two outcomes."""
    are_shares = [_is_share(_bare_number(child)) for child in node.children]
    return are_shares in ([True], [True, False, False], [False, False, True])


def refuse_pairs_with_probabilities(parent: Draft) -> None:
    """Raise a Refusal for children such as `[(0.5, "B"), (0.5, "C")]`, which name other nodes."""
    if any(outcome.name for outcome in _paired_outcomes(parent)):
        raise _taken_for_leaves(parent)


def _paired_outcomes(node: Draft) -> list[Draft]:
    """Return the outcomes in `[(0.5, 3), (0.5, 7)]`, or nothing if the node is not like that."""
    pairs = node.children
    if not all(len(pair.children) == 2 and pair.kind is None for pair in pairs):
        return []
    for side in (0, 1):
        if sum_to_one([_bare_number(pair.children[side]) for pair in pairs]):
            return [pair.children[1 - side] for pair in pairs]
    return []


def _taken_for_leaves(node: Draft) -> Refusal:
    return Refusal(
        "The fractions here seem to be probabilities, but where they stand they would be leaves.",
        node.offset,
        Example.PROBABILITIES,
    )


def refuse_misplaced_probabilities(text: str, root: Draft) -> None:
    """Raise a Refusal where a probability became a leaf, an evaluation or a part of a name."""
    if not re.search(r"[0-9] ?\\?%|[./][0-9]|frac", text):
        return
    refuse_probabilities_as_leaves(root)
    parents = list(_inner_nodes(root))
    leaves = (child for node in parents for child in node.children if not child.children)
    # Where every leaf is small, a share is an ordinary value for an inner node to have.
    has_large_leaves = any(not -1 <= (leaf.value or 0) <= 1 for leaf in leaves)
    for parent in parents:
        if parent.children[0].probability is not None or parent.kind not in (None, CHANCE):
            continue
        shares = [_share_in_label(child, has_large_leaves) for child in parent.children]
        suspects = [child for child, share in zip(parent.children, shares, strict=True) if share]
        has_own_share = _share_in(parent.name) or (has_large_leaves and _is_share(parent.value))
        if parent.kind is CHANCE and has_own_share:
            suspects.append(parent)
        if parent.kind is CHANCE and _are_even_shares(parent):
            continue
        if suspects and (parent.kind is CHANCE or sum_to_one(shares)):
            subject = quoted(suspects[0].name) if suspects[0].name else "this node"
            raise Refusal(
                f"A number at {subject} seems to be a probability. Write it with p=, as in "
                "B p=0.3, at each child of a chance node.",
                suspects[0].offset,
                Example.PROBABILITIES,
            )


def _are_even_shares(parent: Draft) -> bool:
    """Return whether each edge says `heads 50%` or the like, which is what is assumed anyway."""
    even = Fraction(1, len(parent.children))
    return all(_share_in(child.move) == even for child in parent.children)


def _share_in(words: str | None) -> Value | None:
    for found in re.findall(_SHARE_IN_TEXT, words or ""):
        if share := as_share(found.replace(" ", "")):
            return share
    return None


def _share_in_label(node: Draft, has_large_leaves: bool) -> Value | None:
    if share := _share_in(node.move) or _share_in(node.name):
        return share
    is_evaluation = bool(node.children) and has_large_leaves
    is_second_number = not node.children and looks_numeric(node.name or "")  # as in `3 (0.4)`
    if (is_evaluation or is_second_number) and _is_share(node.value):
        return node.value
    return None
