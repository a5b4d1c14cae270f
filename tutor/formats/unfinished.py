"""Finishing a tree that is half typed, so that it can be drawn at each key."""

import re
from contextlib import suppress

from tutor.core.catalogue import NAMED_RULES
from tutor.core.draft import RuleSpec
from tutor.core.linear import Probability, UnknownProbability
from tutor.formats.letters import is_short_letter
from tutor.formats.literal import CLOSERS, Atom
from tutor.formats.parsing.kinds import KINDS_BY_NAME, kind_named
from tutor.formats.parsing.linear_expressions import as_unknown_probability
from tutor.formats.parsing.probability_prefixes import ProbabilityPrefixes
from tutor.formats.parsing.rules import find_rules, rule_named, type_named
from tutor.formats.probabilities import as_proper_fraction
from tutor.system.errors import TutorError

_BRACKET_OR_PROBABILITY = r"[()\[\]]|(?P<probability>[0-9./]+%?)\s*:"
# A node is plainly wanted after these: a separator, a bracket, or a sign or point with no digit.
_BEFORE_A_NODE = r"(?P<before>[(\[,;:=]\s*|\s)[-+−]?\.?$"
# Quotes, braces and comments belong to formats that are pasted whole, and not typed.
_PASTED_FORMAT = r"[\"{}#\\]|(?<!\w)'"
# The start of an unknown probability that is still being typed, such as `1-` or `(1 - p)/2`.
_HALF_A_PROBABILITY = r"(?<=[(,;])\s*(?P<start>\(?[\w.]+ ?[-−/*][-−+*/\w. ]*(?:\)[/*0-9]*)?)$"
_MOST_BLANKS_FOR_A_RULE = 20


class _OpenBracket:
    """A bracket that is not closed yet, and the probabilities that have been typed in it."""

    def __init__(self, opener: re.Match[str], rule: RuleSpec | None) -> None:
        self.closer = CLOSERS[opener[0]]
        self.start = opener.end()
        self.rule = rule  # of the node whose children it holds
        self.probability_sum: Probability = 0
        self.last_child_has_probability = False

    def add_probability(self, probability: Probability) -> None:
        with suppress(TutorError):  # the reader reports a second letter, with its place
            self.probability_sum += probability
        self.last_child_has_probability = True

    def missing_children(self, text: str) -> str:
        """Return the blanks that its probabilities or its rule need, after the rest of `text`."""
        total = self.probability_sum
        if self.last_child_has_probability and (isinstance(total, UnknownProbability) or total < 1):
            return ", ?"
        if self.rule is None or not self.rule.argument:
            return ""
        argument = self.rule.argument
        children = text[self.start :]
        if not re.fullmatch("[0-9]{1,9}", argument):  # it names a child
            return "" if argument in re.findall(r"\w+", children) else f", {argument}=?"
        removed = 1
        while removed:
            children, removed = re.subn(r"[(\[][^()\[\]]*[)\]]", "_", children)
        separator = "[,;]" if re.search("[,;]", children) else r"\s+"
        child_count = len(re.split(separator, children.strip()))
        blank = ", ?" if separator == "[,;]" or child_count == 1 else " ?"
        return blank * min(int(argument) - child_count, _MOST_BLANKS_FOR_A_RULE)


def finished(text: str) -> str:
    """Return a tree in brackets, finished in the least way that lets it be read.

    Open brackets are closed. Several nodes side by side become the children of one root, and a
    root with nothing after it gets a blank child.
    """
    text = text.lstrip()
    if re.search(_PASTED_FORMAT, text):
        return text
    if not re.search(r"[(\[]", text):
        return text if _is_row_with_letters(text) else with_brackets_closed(f"{text.rstrip()}(")
    if _has_several_roots(text):
        text = ("[" if "(" not in text else "(") + text.rstrip(" ")
    return with_brackets_closed(text)


def with_brackets_closed(text: str) -> str:
    """Return the text with each open bracket closed, and a blank where a node is still wanted.

    If the probabilities in an open bracket sum to less than 1, a blank outcome takes the rest.
    A rule such as `rank=3` gets as many blank children as it needs.
    """
    if not _open_brackets(text):
        return text
    text = _with_last_node(text)
    for bracket in reversed(_open_brackets(text)):
        text += bracket.missing_children(text) + bracket.closer
    return text


def _open_brackets(text: str) -> list[_OpenBracket]:
    """Return the brackets that are still open at the end of a text, the outermost first."""
    prefixes = ProbabilityPrefixes(text)
    rules = {found.end: found.rule for found in find_rules(text)}
    open_brackets: list[_OpenBracket] = []
    for match in re.finditer(f"{_BRACKET_OR_PROBABILITY}|[,;]", prefixes.as_numbers(text)):
        if match[0] in CLOSERS:
            open_brackets.append(_OpenBracket(match, rules.get(match.start())))
        elif not open_brackets:
            continue
        elif prefix := prefixes.at(match.start()):
            open_brackets[-1].add_probability(as_unknown_probability(prefix.text) or 1)
        elif match["probability"]:
            open_brackets[-1].add_probability(as_proper_fraction(match["probability"]) or 1)
        elif match[0] in ",;":
            open_brackets[-1].last_child_has_probability = False
        else:
            open_brackets.pop()
    return open_brackets


def _is_row_with_letters(text: str) -> bool:
    """Return whether a text is a row of leaves such as `A B 3 9`, and no node such as `A 3`."""
    words = re.findall(r"[^\s,;]+", text)
    are_leaves = all(is_short_letter(word) or Atom(word, 0).is_value for word in words)
    return len(words) > 1 and are_leaves and any(map(is_short_letter, words[1:]))


def _with_last_node(text: str) -> str:
    """Return a text that ends inside a bracket, with a blank for the node that is to come."""
    last_word = re.search(r"(\w+) ?$", text)
    if last_word and (kind_named(last_word[1]) or rule_named(last_word[1])):
        return f"{text.rstrip()}(?"
    if _is_formula(text) and (with_blank := _with_type_finished(text)):
        return with_blank
    half = re.search(_HALF_A_PROBABILITY, text[-100:])
    if half and not Atom(half["start"], 0).is_value and re.search(r"[a-z][^,:]*:", text):
        return text.removesuffix(half["start"]) + "?"
    return re.sub(_BEFORE_A_NODE, r"\g<before>?", text)


def _is_formula(text: str) -> bool:
    """Return whether a text begins with a player or a rule, so that its words are seldom names."""
    return type_named(text.partition("(")[0]) is not None


def _with_type_finished(text: str) -> str | None:
    """Return a formula with a blank for a last word such as `med`, or a child after `rank=2`.

    Return None if it ends in anything else.
    """
    if any(found.end == len(text.rstrip()) for found in find_rules(text)):
        return f"{text.rstrip()}(?"
    last_word = re.search(r"\b([a-z]{2,20})=?$", text)
    if last_word and any(word.startswith(last_word[1]) for word in (*KINDS_BY_NAME, *NAMED_RULES)):
        return text[: last_word.start()] + "?"
    return None


def _has_several_roots(text: str) -> bool:
    """Return whether any node stands outside the first node's brackets, as in `(3 5) (2 9)`."""
    before_bracket = re.split(r"[(\[]", text)[0]
    is_after_a_leaf = re.fullmatch(r"[-+−0-9.?_][^/]*[,;\s]\w*|.*[,;].*", before_bracket)
    if is_after_a_leaf:
        return True
    depth = 0
    for bracket in re.finditer(r"[()\[\]]", text):
        depth += 1 if bracket[0] in CLOSERS else -1
        if depth == 0:
            rest = text[bracket.end() :].strip()
            return bool(rest) and not rest.startswith((")", "]"))
    return False
