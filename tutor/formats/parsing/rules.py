"""The words that give a node a rule, such as `median` or `rank=2`.

They all come from the catalogue's `NAMED_RULES`. A rule's module is imported only once its keyword
has been met.
"""

import re
from typing import NamedTuple

from tutor.core.catalogue import NAMED_RULES, rule_class
from tutor.core.draft import Draft, RuleSpec
from tutor.core.tree import Kind
from tutor.formats.literal import STRING, unquote
from tutor.formats.parsing.kinds import kind_named


class FoundRule(NamedTuple):
    """A rule, and the offsets between which a text states it."""

    rule: RuleSpec
    start: int
    end: int


class NodeType(NamedTuple):
    """Whose turn a node takes, its rule, or both."""

    kind: Kind | None
    rule: RuleSpec | None

    def apply_to(self, node: Draft) -> None:
        node.kind = self.kind or node.kind
        node.rule = self.rule or node.rule


def keyword_pattern() -> str:
    """Return a pattern that matches the keyword of any rule, in either case."""
    return f"(?i:{'|'.join(map(re.escape, NAMED_RULES))})"


def _rule_pattern() -> re.Pattern[str]:
    """Return the pattern of `median`, `rank=2`, `rank2` and `fixed="go left"`."""
    word = r"[^\s()\[\]{},;:=\"]++"
    return re.compile(
        rf"(?<![\w.'-])(?P<keyword>{keyword_pattern()})"
        rf"(?: *= *(?:(?P<string>{STRING})|(?P<word>{word}))|(?P<digits>[0-9]+))?(?![\w'-])"
    )


def _as_found_rule(match: re.Match[str] | None) -> FoundRule | None:
    """Return the rule in a match; or None if it could only be a name, as `rank` or `median2`."""
    if match is None:
        return None
    keyword = match["keyword"].lower()
    argument = unquote(match["string"]) if match["string"] else match["word"] or match["digits"]
    if bool(argument) != bool(rule_class(keyword).argument_name):
        return None
    return FoundRule(RuleSpec(keyword, argument or ""), match.start(), match.end())


def rule_at(text: str, offset: int) -> FoundRule | None:
    """Return the rule that begins at an offset, if one does."""
    return _as_found_rule(_rule_pattern().match(text, offset))


def find_rules(text: str) -> list[FoundRule]:
    """Return all the rules that a text states, from the left."""
    return [found for match in _rule_pattern().finditer(text) if (found := _as_found_rule(match))]


def rule_named(word: str) -> RuleSpec | None:
    """Return the rule that a whole word such as `median`, `rank=2` or `rank2` states, or None."""
    found = _as_found_rule(_rule_pattern().fullmatch(word.strip()))
    return found.rule if found else None


def type_named(text: str) -> NodeType | None:
    """Return what a text such as `min`, `median` or `min rank=2` says of a node, or else None."""
    if kind := kind_named(text):
        return NodeType(kind, None)
    for rule, start, end in find_rules(text):
        rest = (text[:start] + text[end:]).strip(" ,")
        if not rest or kind_named(rest):
            return NodeType(kind_named(rest), rule)
    return None
