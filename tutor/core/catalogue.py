"""The one table of algorithms.

It names their packages as a plug-in list does, and loads each on first use, so that nothing here
or above depends on any of them. Each package has a class called `ALGORITHM`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from tutor.core.options import ORDER, Option

if TYPE_CHECKING:
    from tutor.core.algorithm import Algorithm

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
    "let": "tutor.algorithms.unknown",  # a tree with an unknown leaf turns this on too
}
DEFAULT = "alphabeta"
SAMPLING = "mcts"  # the other opponent that a game offers
EXHAUSTIVE = "minimax"  # it skips nothing, so it gives every node's exact value


def _class_in(package: str) -> Any:
    return import_module(package).ALGORITHM


@cache
def algorithm(name: str, switches: tuple[str, ...] = ()) -> Algorithm:
    found: Algorithm = _class_in(ALGORITHMS[name])()
    for switch in switches:
        wrap: Callable[[Algorithm], Algorithm] = _class_in(WRAPPERS[switch])
        found = wrap(found)
    return found


@cache
def options() -> Mapping[str, Option]:
    """Every option but the depth, in the order in which people see them."""
    remarks = {name: algorithm(name).summary for name in ALGORITHMS}
    rows = [Option("algorithm", tuple(ALGORITHMS), DEFAULT, "The search.", choice_help=remarks)]
    rows += [option for name in ALGORITHMS for option in algorithm(name).options]
    added = [option for each in WRAPPERS.values() for option in _class_in(each).options]
    rows += [ORDER, *sorted(added, key=lambda option: option.parse is not None)]
    return {option.key: option for option in rows}


def algorithms_accepting(key: str) -> list[str]:
    """The algorithms to which an option means something."""
    return [name for name in ALGORITHMS if key in algorithm(name).accepted_options]


def setting_keys() -> tuple[str, ...]:
    return (*options(), "depth")
