"""Finding unknown probabilities in named brackets, as in `chance(p: 10, 1-p: 2)`.

A letter alone before a colon may be a name instead, as in `S(a: 3, b: 5)`.
"""

import re

from tutor.formats.letters import is_short_letter
from tutor.formats.literal import Atom
from tutor.formats.parsing.linear_expressions import EXPRESSION, has_probability_letter

# What stands between the start of a node and a colon. Only after a comma or a bracket is it
# certain to be one expression, so that its signs may have a space on just one side.
_BEFORE_A_COLON = (
    r"(?:(?<=[(\[,;])|(?<=[(\[,;] ))(?=(?P<whole>[\w.]++ *+[-+−–] *+[\w./]++) *:)"
    rf"|(?<=[(\[,;\s])(?=(?P<term>{EXPRESSION}) *:)"
)
_USUAL_LETTERS = ("p", "q")


def _find_prefixes(text: str) -> dict[int, str]:
    """Return each word or expression with a letter that stands before a colon, by its offset."""
    if not re.search(r"[A-Za-z][^,:]{0,40}:", text):
        return {}
    prefixes = {}
    end = 0
    for match in re.finditer(_BEFORE_A_COLON, text):
        prefix = match["whole"] or match["term"]
        if match.start() >= end and (prefix.isidentifier() or has_probability_letter(prefix)):
            prefixes[match.start()] = prefix
            end = match.start() + len(prefix)
    return prefixes


class ProbabilityPrefixes:
    """The unknown probabilities that stand before colons in a text."""

    def __init__(self, text: str) -> None:
        self._prefixes = _find_prefixes(text)
        words = set(filter(str.isidentifier, self._prefixes.values()))
        expressions = " ".join(set(self._prefixes.values()) - words)
        self._certain_letters = set(re.findall(r"[A-Za-z]\w*", expressions))
        other_words = words - self._certain_letters
        self._likely_letter = other_words.pop() if len(other_words) == 1 else ""

    def at(self, offset: int, may_be_an_outcome: bool = True) -> Atom | None:
        """Return the unknown probability that begins at an offset, if one does.

        A letter alone is one if the text has an expression in it, such as `1-p`. So is a `p` or a
        `q` at a node that `may_be_an_outcome`, if no other word stands before a colon.
        """
        prefix = self._prefixes.get(offset)
        if prefix is None:
            return None
        is_likely = may_be_an_outcome and prefix == self._likely_letter and prefix in _USUAL_LETTERS
        is_certain = is_short_letter(prefix) and prefix in self._certain_letters
        if is_certain or is_likely or not prefix.isidentifier():
            return Atom(prefix, offset)
        return None

    def as_numbers(self, text: str) -> str:
        """Return the text with a number of the same length in place of each unknown probability."""
        pieces = []
        position = 0
        for offset in self._prefixes:
            if prefix := self.at(offset):
                pieces += [text[position:offset], "0" * len(prefix.text)]
                position = offset + len(prefix.text)
        return "".join([*pieces, text[position:]])
