"""The one table of algorithms.

It names their packages as a plug-in list does, and loads each on first use, so that nothing here
or above depends on any of them. Each package has a class called `ALGORITHM`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from tutor.search.options import ORDER, Option

if TYPE_CHECKING:
    from tutor.search.algorithm import Algorithm

ALGORITHMS = {
    "minimax": "tutor.algorithms.minimax",
    "alphabeta": "tutor.algorithms.alphabeta",
}
# Algorithms that run another, by the switch that turns each on. The last is the outermost.
WRAPPERS = {
    "quiet_leaves": "tutor.algorithms.quiescence",
    "table": "tutor.algorithms.table",
    "deepen": "tutor.algorithms.deepening",
}
DEFAULT = "alphabeta"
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
    about = "All find the same value; they differ in the work that they do."
    rows = [Option("algorithm", tuple(ALGORITHMS), DEFAULT, about)]
    rows += [option for name in ALGORITHMS for option in algorithm(name).options]
    rows += [ORDER, *(option for each in WRAPPERS.values() for option in _class_in(each).options)]
    return {option.key: option for option in rows}


def setting_keys() -> tuple[str, ...]:
    return (*options(), "depth")
