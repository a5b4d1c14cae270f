"""Words beside a tree, such as a title or a caption, that may bear on its value."""

import re
from collections.abc import Sequence

from tutor.core.tree import MAX, MIN
from tutor.formats.context import ReadingContext
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import Atom
from tutor.formats.parsing.kinds import kind_named
from tutor.system.text import quoted

_CHANCE = r"(?i)(?<![a-z])(?:chance|probs|probabilit[a-z]+)(?![a-z])|expecti[- _]?(?:mini)?max"
_PLAIN_MINIMAX = r"(?i)(?<!expecti)(?<!expecti.)minimax"
_NUMBER = r"[-−]?[0-9]+(?:[./][0-9]+)?"
_LEAVES = (
    rf"(?<![\w.:/-]){_NUMBER}(?:[,;\s]++{_NUMBER}){{3}}(?![\w:/])"
    rf"|\[ *{_NUMBER}(?:[,; ]++{_NUMBER})+ *\]"
)
_PROBABILITY = (
    r"(?i)\b(?:p|probs?|probabilit[a-z]+|weights?|chances?)\W{1,4}(?:0?\.[0-9]|[0-9]+[/%])"
)
_MIN = r"(?:the )?min(?:imi[sz]er|imi[sz]ing player| player)?"
_MIN_IS_FIRST = (
    rf"{_MIN} (?:(?:moves|plays|goes|is) first|starts|begins|(?:is )?at the root)"
    r"|(?:the )?(?:root(?: node| player)?|(?:first|starting) player)"
    rf"(?: is|:| =)(?: an?)? {_MIN}(?: node)?"
)


def says_min_is_first(text: str, is_above_the_tree: bool) -> bool:
    """Return whether the words say nothing but that MIN moves first.

    `MIN to move` says so only above the tree: further down it may be about any node.
    """
    sentence = " ".join(text.lower().strip("#/*%;.!() \t").split())
    if is_above_the_tree and re.fullmatch(f"{_MIN} to (?:move|play)", sentence):
        return True
    return bool(re.fullmatch(_MIN_IS_FIRST, sentence))


def speaks_of_chance(text: str) -> bool:
    """Return whether the words speak of chance, and not of plain minimax as well."""
    return bool(re.search(_CHANCE, text)) and not re.search(_PLAIN_MINIMAX, text)


def record_mention_of_chance(context: ReadingContext, prose: Atom) -> None:
    """If the words speak of chance, require the tree to have a chance node."""
    if speaks_of_chance(prose.text):
        context.unused_text.add_mention_of_chance(prose)


def check_prose(context: ReadingContext, prose: Atom) -> None:
    """Record what prose says about chance, or about who moves first.

    Raise UnusableTextError if it gives a probability.
    """
    if match := re.search(_PROBABILITY, prose.text):
        problem = "These words give a probability outside the tree, where it cannot be used."
        raise UnusableTextError(problem, prose.offset + match.start(), ExampleTree.PROBABILITIES)
    record_mention_of_chance(context, prose)
    if says_min_is_first(prose.text, is_above_the_tree=True):
        context.first_player = MIN


def check_title(context: ReadingContext, title: Atom) -> None:
    """Record what a line above the tree says about who moves.

    Raise UnusableTextError if it holds leaves or probabilities.
    """
    check_prose(context, title)
    if match := re.search(_LEAVES, title.text):
        problem = (
            f"{quoted(match[0])} may be leaves, but this line is no part of the tree below it. "
            "If it is a title, begin it with # and a space."
        )
        raise UnusableTextError(problem, title.offset + match.start(), ExampleTree.LEAVES)
    record_list_of_players(context, title, re.findall(r"\w+", title.text.rpartition(":")[2]))


def record_list_of_players(context: ReadingContext, label: Atom, words: Sequence[str]) -> None:
    """Record words such as `max, chance, min`, which give the player at each level."""
    kinds = [kind for word in words if (kind := kind_named(word))]
    if len(kinds) < max(2, len(words)) or (len(kinds) == 2 and set(kinds) == {MAX, MIN}):
        return  # `Min Max` only names the two players
    context.unused_text.add_level_kinds(label, kinds)
    if kinds[0] is MIN:
        context.first_player = MIN
