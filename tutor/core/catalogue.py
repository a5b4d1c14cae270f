"""The tables of algorithms and of node rules.

It names their packages as a list of plug-ins does, so the core imports none of them. Each package
has a class called `ALGORITHM`. Every command loads all of those to learn their options, so a
package imports its search and its presenter inside the methods that need them.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from tutor.core.options import ORDER, Option

if TYPE_CHECKING:
    from tutor.core.algorithm import Algorithm
    from tutor.core.node_rules import NamedRule
    from tutor.core.wrapper import Wrapper

ALGORITHMS = {
    "minimax": "tutor.algorithms.minimax",
    "alphabeta": "tutor.algorithms.alphabeta",
    "negamax": "tutor.algorithms.negamax",
    "maxn": "tutor.algorithms.maxn",
    "mcts": "tutor.algorithms.mcts",
}
# Algorithms that run another, by the option that turns each on. The last is the outermost.
WRAPPERS = {
    "bounds": "tutor.algorithms.star1",
    "quiet_leaves": "tutor.algorithms.quiescence",
    "table": "tutor.algorithms.table",
    "window": "tutor.algorithms.window",
    "deepen": "tutor.algorithms.deepening",
    "transform": "tutor.algorithms.transform",
    "let": "tutor.algorithms.unknown",  # a tree with an unknown leaf turns this on too
}
# The rules that a node can be given, by the word that names each. Each module has a class, `RULE`.
NAMED_RULES = {
    "median": "tutor.core.rules.median",
    "rank": "tutor.core.rules.rank",
    "fixed": "tutor.core.rules.fixed",
}
DEFAULT = "alphabeta"
SAMPLING = "mcts"  # the other opponent that a game offers
EXHAUSTIVE = "minimax"  # it skips nothing, so it gives every node's exact value


def _wrapper_class(key: str) -> type[Wrapper]:
    """Return the class of the wrapper that an option turns on."""
    wrapper_class: type[Wrapper] = import_module(WRAPPERS[key]).ALGORITHM
    return wrapper_class


def rule_class(keyword: str) -> type[NamedRule]:
    """Return the class of the node rule that a key of `NAMED_RULES` names."""
    named_class: type[NamedRule] = import_module(NAMED_RULES[keyword]).RULE
    return named_class


@cache
def algorithm(name: str, wrapper_keys: tuple[str, ...] = ()) -> Algorithm:
    """Return the algorithm of this name, inside the wrappers that these options turn on."""
    result: Algorithm = import_module(ALGORITHMS[name]).ALGORITHM()
    for key in wrapper_keys:
        result = _wrapper_class(key)(result)
    return result


@cache
def options() -> Mapping[str, Option]:
    """Return every search option but the depth, by key, in the order in which people see them."""
    summaries = {name: algorithm(name).summary for name in ALGORITHMS}
    choice_of_algorithm = Option(
        key="algorithm",
        choices=tuple(ALGORITHMS),
        default=DEFAULT,
        help="The search.",
        choice_help=summaries,
    )
    of_algorithms = [option for name in ALGORITHMS for option in algorithm(name).options]
    of_wrappers = [option for key in WRAPPERS for option in _wrapper_class(key).options]
    of_wrappers.sort(key=lambda option: option.parse is not None)  # typed options come last
    ordered = [choice_of_algorithm, *of_algorithms, ORDER, *of_wrappers]
    return {option.key: option for option in ordered}


def algorithms_accepting(key: str) -> list[str]:
    """Return the names of the algorithms to which an option means something."""
    return [name for name in ALGORITHMS if key in algorithm(name).accepted_options]


def setting_keys() -> tuple[str, ...]:
    """Return the key of every search setting: the options, and the depth."""
    return (*options(), "depth")
