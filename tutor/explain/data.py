"""A search's result and steps as plain data: the JSON that scripts rest on."""

from collections.abc import Iterable
from typing import Any

from tutor.model.tree import NO_NODE, Tree
from tutor.model.values import spell, to_json
from tutor.search.tally import Tally


def node_data(tree: Tree, node: int) -> dict[str, Any] | None:
    if node == NO_NODE:
        return None
    return {"path": tree.path(node), "name": tree.name(node), "move": tree.move(node)}


def result_data(tally: Tally, with_nodes: bool = False) -> dict[str, Any]:
    tree, settings, outcome = tally.tree, tally.settings, tally.outcome

    def nodes(some: Iterable[int]) -> list[dict[str, Any] | None]:
        return [node_data(tree, node) for node in some]

    data = {
        "value": to_json(outcome.value),
        "exact_value": spell(outcome.value),
        "best_move": node_data(tree, outcome.line[0]) if outcome.line else None,
        "line": nodes(outcome.line),
        "counts": outcome.counts._asdict(),
        "algorithm": settings.algorithm,
        "convention": {**settings.switches, "order": settings.order},
        "convention_name": settings.preset,
        "depth": settings.depth,
    }
    if with_nodes:
        data["visited"] = nodes(tally.visited)
        data["evaluated"] = nodes(tally.evaluated)
        data["pruned"] = nodes(tally.pruned())
    return data
