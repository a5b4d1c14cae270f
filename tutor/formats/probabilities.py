"""Reading probabilities, singly and in lists.

A *proper fraction* here is a number strictly between 0 and 1, however it is written. It may or may
not be meant as a probability.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from tutor.core.draft import Draft
from tutor.core.linear import Probability, UnknownProbability
from tutor.core.tree import CHANCE
from tutor.core.values import Value, looks_numeric
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import Atom, Item, ListLiteral, require_atom
from tutor.formats.parsing.kinds import split_name
from tutor.formats.parsing.linear_expressions import (
    as_unknown_probability,
    has_probability_letter,
    parse_linear,
)
from tutor.system.errors import SourceError, TutorError
from tutor.system.text import counted

_FLOAT_ERROR = Fraction(1, 10**12)
_PROBABILITY_WORDS = (
    r"pr|ps|probs?|probas?|probabilit[a-z]+|chances|weights?|odds|likelihoods?|distribution"
)


def read_probability(word: Atom) -> Probability | None:
    """Return the probability in `0.25`, `1/4`, `25%` or `1 - p`, or None for a blank."""
    if word.is_blank or not has_probability_letter(word.text):
        return _read_number(word)
    try:
        return parse_linear(word.text)
    except TutorError as error:
        raise SourceError(str(error), word.offset) from None


def as_unknown_distribution(texts: Sequence[str]) -> list[Probability] | None:
    """Return the probabilities in texts such as `p` and `1-p`, if they hold a letter and sum to 1.

    Return None for any other texts.
    """
    probabilities: list[Probability] = []
    for text in texts:
        probability = as_unknown_probability(text) or as_proper_fraction(text)
        if probability is None:
            return None
        probabilities.append(probability)
    letters = {term.letter for term in probabilities if isinstance(term, UnknownProbability)}
    if len(letters) == 1 and sum(probabilities[1:], probabilities[0]) == 1:
        return probabilities
    return None


def _read_number(word: Atom) -> Value | None:
    """Return the number in `0.25`, `1/4` or `25%`, or None for a blank."""
    if word.text.endswith("%"):
        percent = word._replace(text=word.text[:-1]).to_value()
        return None if percent is None else percent * Fraction(1, 100)
    value = word.to_value()
    if isinstance(value, Fraction) and value.denominator > 10**12:
        near = value.limit_denominator(10**4)  # a program wrote 1/3 as 0.3333333333333333
        return near if abs(near - value) < _FLOAT_ERROR else value
    return value


def is_probability_name(name: str) -> bool:
    """Return whether a key or a variable has a name such as `weights` or `edge_prob`."""
    return any(re.fullmatch(_PROBABILITY_WORDS, word) for word in split_name(name))


def as_proper_fraction(text: str) -> Value | None:
    """Return the number in the text if it lies strictly between 0 and 1, or else None."""
    try:
        value = _read_number(Atom(text, 0)) if looks_numeric(text.rstrip("%")) else None
    except SourceError:
        return None
    return value if is_proper_fraction(value) else None


def is_proper_fraction(value: Value | None) -> bool:
    """Return whether the value lies strictly between 0 and 1."""
    return value is not None and 0 < value < 1


def sum_to_one(values: Sequence[Value | None]) -> bool:
    """Return whether the values are proper fractions whose sum is within 0.02 of 1."""
    return (
        all(map(is_proper_fraction, values)) and 0.98 < sum(value or 0 for value in values) < 1.02
    )


def is_distribution(item: Item) -> bool:
    """Return whether an item is a list of probabilities, such as `[0.25, 0.75]`."""
    if not isinstance(item, ListLiteral):
        return False
    return sum_to_one(
        [as_proper_fraction(part.text) if isinstance(part, Atom) else None for part in item.items]
    )


def assign_probabilities(parent: Draft, probabilities: ListLiteral) -> None:
    """Give each child the probability at its place in the list, which makes a chance node."""
    if len(probabilities.items) != len(parent.children):
        listed = counted(len(probabilities.items), "probability", "probabilities")
        children = counted(len(parent.children), "child", "children")
        problem = f"This list has {listed}, but its node has {children}."
        raise UnusableTextError(problem, probabilities.offset, ExampleTree.PROBABILITIES)
    parent.kind = parent.kind or CHANCE
    for child, item in zip(parent.children, probabilities.items, strict=True):
        probability = read_probability(require_atom(item, "A probability"))
        if child.probability not in (None, probability):
            raise SourceError("This child is given two different probabilities.", item.offset)
        child.probability = probability
