"""Telling `S(X(3, 5), Y(2, 9))`, whose words name nodes, from the notations that look like it."""

import re

from tutor.formats.letters import is_short_letter
from tutor.formats.lookahead import is_meant_as_number
from tutor.formats.parsing.fields import field_for_key
from tutor.formats.parsing.kinds import kind_mentioned_in, kind_named, suggests_other_kind
from tutor.formats.parsing.probability_prefixes import ProbabilityPrefixes
from tutor.formats.parsing.rules import find_rules

_WORD = r"(?<![\w.])[^\W\d][\w']*"
_PROBABILITY = r"[(\[,;\s][0-9./]+%?\s*:"
_FORMULA_WORDS = ("avg", "average", "mean", "x", "y", "z")
_SIGNS_OF_CODE = (
    r"[^\w\s()\[\],;:=.'/%?∞+−–-]",  # such as a quote or a brace
    r"(?<!\w)'|[^\W\d]\.[^\W\d]|\)\.",  # a string, an attribute, or the end of a Prolog fact
    r"\)\s*[:=]",  # a label, as in `Leaves (left to right):`
    r"\b(?:None|null|True|False)\b",
    r"=\s*(?:[^\W\d]\w*)?[(\[]",  # a keyword that is given a node or a list
    r"(?i:\bp(?:rob\w*)?\s*[=(]\s*0?\.)",  # a probability as a keyword or a class
)
_CLASS_OR_FUNCTION = r"(?i).*(?:node|leaf|tree|state|terminal|minimax|alphabeta).*|print|list|tuple"


def has_names_before_brackets(text: str) -> bool:
    """Return whether a text is one tree, with names or probabilities before its brackets."""
    plain_text = _with_rules_as_players(text)
    has_rules = plain_text != text
    text = ProbabilityPrefixes(plain_text).as_numbers(plain_text)
    if re.search("|".join(_SIGNS_OF_CODE), text) or _has_line_after_the_root(text):
        return False
    if _is_a_list_with_formulas(text):
        return True
    if text.startswith("[") or ("(" in text and "[" in text):
        return False
    names = [word for word in re.findall(_WORD, text) if not _is_part_of_a_formula(word)]
    has_probabilities = bool(re.search(_PROBABILITY, text))
    if not has_probabilities and _may_be_lisp(text):
        return False
    if _may_be_python(text, _names_without_letters(text)):
        return False
    has_spaces_for_commas = bool(re.search(r"[0-9?)] +[-\w(?]", text))
    has_counts = bool(re.match(r"[^(]*[0-9]/[0-9]", text))
    has_one_leaf = bool(kind_named(re.sub(r"\([^(),;]+\)$", "", text)))  # as in max(3)
    has_names = bool(names or has_rules or re.search(r"\b[xyz][(\[]", text))
    return has_names or has_probabilities or has_spaces_for_commas or has_counts or has_one_leaf


def _is_a_list_with_formulas(text: str) -> bool:
    """Return whether plain lists and formulas are mixed, as in `[min(1, 2), 4]`.

    As a list's first word, the `min` would be the root's player. A formula with lists inside it has
    a reader of its own, unless it has probabilities.
    """
    if "," not in text or _names_without_letters(text):
        return False
    if not text.startswith(("(", "[")):
        return "[" in text and bool(re.search(_PROBABILITY, text))
    calls = re.findall(rf"({_WORD})[(\[](\[?)", text)
    return bool(calls) and all(kind_named(word) and not bracket for word, bracket in calls)


def _with_rules_as_players(text: str) -> str:
    """Return the text with `max` in place of each rule that stands before a bracket."""
    pieces = []
    position = 0
    for _, start, end in find_rules(text):
        if re.compile(r" *(?:[^\W\d][\w=]* *)?[(\[]").match(text, end):
            pieces += [text[position:start], "max"]
            position = end
    return "".join([*pieces, text[position:]])


def _names_without_letters(text: str) -> list[str]:
    """Return the names in a text, but not leaves such as `A`, since a letter may occur twice."""
    return [
        word
        for word, what_follows in re.findall(rf"({_WORD})\s*([(\[=]?)", text)
        if not _is_part_of_a_formula(word) and (what_follows or not is_short_letter(word))
    ]


def _is_part_of_a_formula(word: str) -> bool:
    return bool(kind_named(word)) or word in _FORMULA_WORDS or is_meant_as_number(word)


def _has_line_after_the_root(text: str) -> bool:
    """Return whether any line begins outside the brackets, as in an outline or a script."""
    depth = 0
    for line in text.split("\n")[:-1]:
        depth += line.count("(") + line.count("[") - line.count(")") - line.count("]")
        if depth <= 0:
            return True
    return False


def _may_be_lisp(text: str) -> bool:
    """Return whether the text begins with a bracket, and its words stand only where Lisp's do."""
    if not text.startswith("("):
        return False
    return not re.search(rf"[0-9?),]\s*{_WORD}\(|[\w']\s*=", text)


def _may_be_python(text: str, names: list[str]) -> bool:
    """Return whether the words may be those of classes, functions or keywords."""
    if len(set(names)) < len(names):
        return True
    for name in names:
        is_a_label = bool(re.fullmatch(r"\w[0-9_']*", name))  # such as B, b or n1
        if is_a_label:
            continue
        if re.fullmatch(_CLASS_OR_FUNCTION, name):
            return True
        if kind_mentioned_in(name) or suggests_other_kind(name):
            return True
        if name.islower() and (_is_a_formula(text) or _is_a_keyword(name, text)):
            return True
    return False


def _is_a_formula(text: str) -> bool:
    return _is_part_of_a_formula(text.partition("(")[0].strip())


def _is_a_keyword(name: str, text: str) -> bool:
    return field_for_key(name) is not None and bool(re.search(rf"\b{name}\s*=", text))
