"""A search's result and steps as plain data: the JSON that scripts rest on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tutor.core.counting import CountingRecorder
from tutor.core.recorder import Counts
from tutor.core.steps import Event
from tutor.core.tree import NO_NODE, Tree
from tutor.core.values import show_ascii, to_json
from tutor.explain.games import verdict
from tutor.games.position_tree import PositionTree
from tutor.system.jobs import tracked

if TYPE_CHECKING:
    from tutor.core.frame import Frame


def node_data(tree: Tree, node: int) -> dict[str, Any] | None:
    if node == NO_NODE:
        return None
    return {"path": tree.path(node), "name": tree.name(node), "move": tree.move(node)}


def counts_data(counts: Counts, has_table: bool) -> dict[str, int]:
    return {key: n for key, n in counts._asdict().items() if has_table or key != "table_hits"}


def result_data(tally: CountingRecorder, with_nodes: bool = False) -> dict[str, Any]:
    tree, settings, outcome = tally.tree, tally.settings, tally.result

    def nodes(some: Iterable[int]) -> list[dict[str, Any] | None]:
        return [node_data(tree, node) for node in tracked(some)]

    data = {
        "value": to_json(outcome.value),
        "exact_value": show_ascii(outcome.value),
        "best_move": node_data(tree, outcome.line[0]) if outcome.line else None,
        "line": nodes(outcome.line),
        "counts": counts_data(outcome.counts, settings.is_on("table")),
        "algorithm": settings.algorithm,
        "convention": {**settings.convention_rules, "order": settings.order},
        "convention_name": settings.preset,
        "depth": settings.depth_limit,
    }
    if isinstance(tree, PositionTree):
        data["result"] = verdict(tree, outcome)
    if with_nodes:
        data["visited"] = nodes(tally.visited)
        data["evaluated"] = nodes(tally.evaluated)
        data["pruned"] = nodes(tally.pruned())
    return data | tally.report.data(tally, with_nodes)


def step_data(frame: Frame) -> dict[str, Any]:
    step, tree, words = frame.step, frame.tree, frame.words
    code, explanation = words.listing(), words.narration()
    skipped = frame.move_order.siblings_after(step.child) if step.event is Event.CUT else ()
    return {
        "step": frame.index + 1,
        "kind": step.event.name.lower(),
        "node": node_data(tree, step.node),
        "child": node_data(tree, step.child),
        "best": node_data(tree, step.best),
        "v": None if frame.current == NO_NODE else to_json(step.v),
        "bound": step.bound.name.lower(),
        "alpha": None,
        "beta": None,
        "skipped": [node_data(tree, node) for node in skipped],
        "line": None if code.current is None else code.lines[code.current].strip(),
        "working": explanation.working,
        "text": explanation.why,
        **words.data(),
    }
