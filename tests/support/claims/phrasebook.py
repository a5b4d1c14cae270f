"""Checking a text against a table of the phrases that it may hold.

A claim is a phrase with a test of its truth. An aside is a phrase that claims nothing about the
tree. Words that match neither fail the check, so a new sentence in the tutor needs a new row.

A phrase is a regular expression, in which {N} stands for a node, {X} for a number, and so on.
"""

import re
from fractions import Fraction
from itertools import product

_NUMBER = r"-?(?:∞|\d+(?:[./]\d+)?)"
_STRETCH = rf"(?:any x|(?:{_NUMBER} [≤<] )?x [≤<≥>=] {_NUMBER})"
_PARTS = {
    "N": r"(?:[Nn]ode )?\b([A-Z]{1,2})\b",
    "NS": r"(?:nodes? )?([A-Z]{1,2}\b(?:(?:, | and )[A-Z]{1,2}\b)*)",
    "X": f"({_NUMBER})",
    "P": "(MAX|MIN)",
    "R": "(at least |at most |exactly |≥|≤|)",
    "W": "([αβ])",
    "T": r"\(((?:[-\d./\[\]]+, )+[-\d./\[\]]+)\)",  # a tuple
    "WHEN": f"({_STRETCH}(?:(?:, | or ){_STRETCH})*)",  # a condition on the unknown x
}


def number(text):
    return float(text.replace("∞", "inf")) if "∞" in text else Fraction(text)


def holds(left, relation, right):
    """Compare two numbers. A player's name means "is at least as good for that player"."""
    if relation in ("≥", "at least ", "MAX"):
        return left >= right
    if relation in ("≤", "at most ", "MIN"):
        return left <= right
    if relation in ("", "=", "exactly "):
        return left == right
    return {">": left > right, "<": left < right}[relation]


def beats(left, player, right):
    return left != right and holds(left, player, right)


def meets(x, condition):
    """Return whether x meets a condition such as `x < 1 or 2 ≤ x < 3`."""
    for stretch in re.split(", | or ", condition):
        if stretch == "any x":
            return True
        words = stretch.split()
        values = [x if word == "x" else number(word) for word in words[::2]]
        if all(map(holds, values, words[1::2], values[1:])):
            return True
    return False


def _compile(phrase):
    """Return a phrase's pattern, and the kind of part that each of its groups holds."""
    kinds = []

    def part(found):
        kinds.append(found[1])
        return _PARTS[found[1]] if found[1] else "("

    return re.compile(re.sub(r"\{([A-Z]+)\}|(?<!\\)\((?!\?)", part, phrase)), kinds


def _meanings(truth, kind, text):
    """Return all that a part may mean. Copies of a shared node have one name, so it has several."""
    if text is None:
        return [None]
    if kind == "N":
        return truth.paths[text]
    if kind == "NS":
        names = re.findall("[A-Z]+", text)
        return [list(paths) for paths in product(*(truth.paths[name] for name in names))]
    if kind == "X":
        return [number(text)]
    if kind == "T":
        return [tuple(number(part.strip("[]")) for part in text.split(", "))]
    return [text]


class Phrasebook:
    def __init__(self, claims, asides):
        self.claims = claims
        self.asides = asides
        self._claim_patterns = {phrase: _compile(phrase) for phrase in claims}
        self._aside_patterns = [_compile(phrase)[0] for phrase in asides]

    def __or__(self, other):
        return Phrasebook(self.claims | other.claims, self.asides + other.asides)

    def check(self, truth, text):
        """Assert each claim in the text, and that it says nothing else. Return the claims met."""
        met = []
        covered = set()
        for phrase, (pattern, kinds) in self._claim_patterns.items():
            for found in pattern.finditer(text):
                parts = zip(kinds, found.groups(), strict=True)
                readings = product(*(_meanings(truth, kind, part) for kind, part in parts))
                is_true = any(self.claims[phrase](truth, *reading) for reading in readings)
                assert is_true, f"false: {phrase!r} in {text!r}"
                met.append(phrase)
                covered.update(range(*found.span()))
        for pattern in self._aside_patterns:
            for found in pattern.finditer(text):
                covered.update(range(*found.span()))
        rest = "".join(letter for index, letter in enumerate(text) if index not in covered)
        assert not rest.strip(" .,:"), f"unchecked: {rest!r} in {text!r}"
        return met
