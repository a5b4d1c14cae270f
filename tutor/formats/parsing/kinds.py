"""The words that say who moves at a node, including those for kinds of node that are not read."""

import re
from functools import lru_cache

from tutor.core.tree import CHANCE, MAX, MIN, Kind

KINDS_BY_NAME = {kind.value: kind for kind in (MAX, MIN, CHANCE)}

_SPELLINGS = (
    (MAX, r"max(?:imi[sz](?:er|ing))?|[△▲]"),
    (MIN, r"min(?:imi[sz](?:er|ing))?|[▽▼∇]"),
    (CHANCE, r"chance|expect(?:ation)?"),
)
# These name a rule other than max and min wherever they stand.
OTHER_RULES = (
    r"chance|exp|expect|expectation|expected|expecti(?:mini)?(?:max)?|avg|average|averaging|mean|median"
    r"|nature|random|stochastic|probabilistic"
)
# These do so as a node's type or class. As a node's name, they may only be a move.
_OTHER_TYPES = r"rand|prob|dice|die|coin|roll|luck|lottery|gamble|environment|sum|product"


@lru_cache(maxsize=256)
def kind_named(word: str) -> Kind | None:
    """Return the kind of node that a word such as `MIN`, `maximizer` or `chance_node` names."""
    bare = re.sub(r"[_ -]?(?:node|player)$", "", word.strip().lower())
    return next((kind for kind, pattern in _SPELLINGS if re.fullmatch(pattern, bare)), None)


def split_name(name: str) -> list[str]:
    """Return the words of a name such as `MinLeft`, `min_left` or `MIN 2`, in lower case."""
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


@lru_cache(maxsize=256)
def kind_mentioned_in(name: str) -> Kind | None:
    """Return the kind of node that the words of a name mention, if they mention exactly one."""
    kinds = {kind for word in split_name(name) if (kind := kind_named(word))}
    return kinds.pop() if len(kinds) == 1 else None


def mentions_other_rule(name: str) -> bool:
    """Return whether a node's name speaks of chance, or of a rule such as the median."""
    return any(re.fullmatch(OTHER_RULES, word) for word in split_name(name))


@lru_cache(maxsize=256)
def suggests_other_kind(name: str) -> bool:
    """Return whether a node's type, class or style suggests that neither player moves there."""
    return any(re.fullmatch(f"{OTHER_RULES}|{_OTHER_TYPES}", word) for word in split_name(name))
