"""Words beside a tree, such as a title or a caption, that may bear on its value."""

import re
from collections.abc import Sequence

from tutor.core.tree import MAX, MIN
from tutor.formats.literal import Atom
from tutor.formats.players import player_named
from tutor.formats.refusals import Example, Refusal
from tutor.formats.source import Source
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


def says_min_is_first(words: str, is_above_the_tree: bool) -> bool:
    """Return whether the words say nothing but that MIN moves first.

    `MIN to move` says so only above the tree: further down it may be about any node.
    """
    sentence = " ".join(words.lower().strip("#/*%;.!() \t").split())
    if is_above_the_tree and re.fullmatch(f"{_MIN} to (?:move|play)", sentence):
        return True
    return bool(re.fullmatch(_MIN_IS_FIRST, sentence))


def speaks_of_chance(words: str) -> bool:
    """Return whether the words speak of chance, and not of plain minimax as well."""
    return bool(re.search(_CHANCE, words)) and not re.search(_PLAIN_MINIMAX, words)


def weigh_mention_of_chance(source: Source, words: Atom) -> None:
    """If the words speak of chance, require the tree to have a chance node."""
    if speaks_of_chance(words.text):
        source.leftovers.add_mention_of_chance(words)


def weigh_prose(source: Source, words: Atom) -> None:
    """Refuse prose that holds probabilities, and record what it says about kinds of node."""
    if found := re.search(_PROBABILITY, words.text):
        problem = "These words give a probability outside the tree, where it cannot be used."
        raise Refusal(problem, words.offset + found.start(), Example.PROBABILITIES)
    weigh_mention_of_chance(source, words)
    if says_min_is_first(words.text, is_above_the_tree=True):
        source.first_player = MIN


def weigh_title(source: Source, title: Atom) -> None:
    """Refuse a line above the tree that holds leaves or probabilities, or names other players."""
    weigh_prose(source, title)
    if found := re.search(_LEAVES, title.text):
        problem = (
            f"{quoted(found[0])} may be leaves, but this line is no part of the tree below it. "
            "If it is a title, begin it with # and a space."
        )
        raise Refusal(problem, title.offset + found.start(), Example.LEAVES)
    weigh_list_of_players(source, title, re.findall(r"\w+", title.text.rpartition(":")[2]))


def weigh_list_of_players(source: Source, label: Atom, words: Sequence[str]) -> None:
    """Record words such as `max, chance, min`, which give the player at each level."""
    kinds = [kind for word in words if (kind := player_named(word))]
    if len(kinds) < max(2, len(words)) or (len(kinds) == 2 and set(kinds) == {MAX, MIN}):
        return  # `Min Max` only names the two players
    source.leftovers.add_levels(label, kinds)
    if kinds[0] is MIN:
        source.first_player = MIN
