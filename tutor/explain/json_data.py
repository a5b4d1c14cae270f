"""A search's result and steps as plain data: the JSON that scripts rest on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tutor.core.counting import CountingRecorder
from tutor.core.node_rules import has_v
from tutor.core.recorder import Counts
from tutor.core.steps import Event
from tutor.core.tree import NO_NODE, Tree
from tutor.core.values import show_ascii, to_json
from tutor.explain.phrasing import phrasing_for
from tutor.system.jobs import with_checkpoints

if TYPE_CHECKING:
    from tutor.core.frame import Frame


def node_data(tree: Tree, node: int) -> dict[str, Any] | None:
    """Return a node's path, name and move; or None for NO_NODE."""
    if node == NO_NODE:
        return None
    return {"path": tree.path(node), "name": tree.identifier(node), "move": tree.move(node)}


def nodes_data(tree: Tree, nodes: Iterable[int]) -> list[dict[str, Any] | None]:
    """Return the `node_data` of each of these nodes."""
    return [node_data(tree, node) for node in with_checkpoints(nodes)]


def counts_data(counts: Counts, has_table: bool) -> dict[str, int]:
    """Return the counts by name. Table hits are included only if there is a table."""
    data = counts._asdict()
    if not has_table:
        del data["table_hits"]
    return data


def result_data(recorder: CountingRecorder, with_nodes: bool = False) -> dict[str, Any]:
    """Return what `solve --json` prints, with its lists of nodes if asked."""
    tree = recorder.tree
    settings = recorder.settings
    result = recorder.result
    data = {
        "value": to_json(result.value),
        "exact_value": show_ascii(result.value),
        "best_move": node_data(tree, result.line[0]) if result.line else None,
        "line": nodes_data(tree, result.line),
        "counts": counts_data(result.counts, settings.is_on("table")),
        "algorithm": settings.algorithm,
        "convention": {**settings.convention_rules, "order": settings.order},
        "convention_name": settings.preset,
        "depth": settings.depth_limit,
    }
    if verdict := phrasing_for(tree).verdict(result):
        data["result"] = verdict
    if with_nodes:
        data["visited"] = nodes_data(tree, recorder.visited)
        data["evaluated"] = nodes_data(tree, recorder.evaluated)
        data["pruned"] = nodes_data(tree, recorder.pruned())
    return data | recorder.report.json_fields(recorder, with_nodes)


def step_data(frame: Frame) -> dict[str, Any]:
    """Return what `trace --json` prints for one step."""
    step = frame.step
    tree = frame.tree
    presenter = frame.presenter
    narration = presenter.narration()
    skipped = frame.move_order.siblings_after(step.child) if step.event is Event.CUT else ()
    return {
        "step": frame.index + 1,
        "kind": step.event.name.lower(),
        "node": node_data(tree, step.node),
        "child": node_data(tree, step.child),
        "best": node_data(tree, step.best),
        "v": to_json(step.v) if frame.current != NO_NODE and has_v(tree, step) else None,
        "bound": step.bound.name.lower(),
        "alpha": None,
        "beta": None,
        "skipped": [node_data(tree, node) for node in skipped],
        "line": presenter.listing().current_line,
        "working": narration.working,
        "text": narration.why,
        **presenter.json_fields(),
    }
