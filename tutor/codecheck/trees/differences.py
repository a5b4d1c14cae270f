"""Where a learner's run parts from the right one."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.codecheck.trees.judging import Run, Truth, is_close, nodes_read
from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.run import record_trace, solve
from tutor.core.settings import Settings
from tutor.core.tree import ROOT, Tree
from tutor.core.values import INF, show
from tutor.system.text import in_a_sentence, listed


class Difference(NamedTuple):
    step: int
    node: int
    deed: str  # in a sentence
    why: str = ""


def agreement(read: Sequence[int], expected: Sequence[int]) -> int:
    """The place of the first difference; past the end if there is none."""
    pairs = zip([*read, None], [*expected, None], strict=False)
    return next((at for at, (ours, theirs) in enumerate(pairs) if ours != theirs), len(read) + 1)


def shown(value: float) -> str:
    return show(value) if abs(value) == INF else f"{value + 0:.10g}"


def move_name(tree: Tree, node: int) -> str:
    return tree.move(node) or tree.name(node)


def wrong_answer(tree: Tree, truth: Truth, run: Run) -> str:
    """What is wrong with its value or its move; nothing if both are right."""
    value, moves = truth.value, truth.moves
    if run.owes_a_value and not is_close(run.value, value):
        given = run.said if run.value is None else shown(run.value)
        return f"It returns {given}; the right value is {show(value)}."
    if not run.owes_a_move or run.move in moves:
        return ""
    best = listed([move_name(tree, move) for move in moves], joiner="or")
    if run.move is None:
        return f"It returns {run.said}, which names none of the root's moves; the best is {best}."
    worth = show(truth.worth(run.move))
    return (
        f"It chooses {move_name(tree, run.move)}, which is worth {worth}; "
        f"{best} is worth {show(value)}."
    )


def first_difference(
    tree: Tree, settings: Settings, run: Run, move_order: MoveOrder | None = None
) -> Difference | None:
    """In what it reads. To a search that skips nothing, the order does not matter."""
    trace, limit = record_trace(tree, settings, move_order), settings.depth_limit
    end, read = Frame.last(trace), nodes_read(tree, limit, run.looked)
    expected = solve(tree, settings, move_order).evaluated
    at = agreement(read, expected)
    if at > len(read) or (settings.algorithm == EXHAUSTIVE and set(read) == set(expected)):
        return None
    names = [tree.name(node) for node in read[:at]]
    opening = f"After reading {in_a_sentence(names[:8], len(names))}, it" if names else "It"
    node = read[at] if at < len(read) else None
    if node is not None and (cut := end.cut_above(node)) is not None:
        deed = f"{opening} reads {tree.name(node)}, which should be pruned."
        return Difference(cut, node, deed, Frame.at(trace, cut).presenter.narration().why)
    if node is not None and limit is not None and tree.depths[node] > limit:
        step = min(end.entry_index(tree.lineage(node)[limit]), end.index)
        deed = f"{opening} reads {tree.name(node)}, which is below the depth limit."
        return Difference(step, node, deed)
    missed = expected[min(at, len(expected) - 1)]
    instead = "returns" if node is None else f"reads {tree.name(node)}"
    deed = f"{opening} {instead} without reading {tree.name(missed)}."
    return Difference(end.entry_index(missed), missed, deed)


def at_the_root(tree: Tree, settings: Settings, truth: Truth, run: Run) -> Difference:
    """For a run that reads the right leaves, or whose reads are not known."""
    end = Frame.last(record_trace(tree, settings))
    node = ROOT if run.move is None or run.move in truth.moves else run.move
    return Difference(end.return_index(ROOT), node, wrong_answer(tree, truth, run))
