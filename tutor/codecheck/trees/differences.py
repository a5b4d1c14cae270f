"""Where a learner's run parts from the right one, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.codecheck.call_traces import is_close
from tutor.codecheck.trees.judging import ObservedRun, TreeSolution, frontier_reads
from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.run import record_trace, solve
from tutor.core.settings import Settings
from tutor.core.tree import ROOT, Tree
from tutor.core.values import INF, show
from tutor.system.text import listed, listed_nodes


class Difference(NamedTuple):
    """The step of the right search, and the node, at which a learner's run first differs."""

    step: int
    node: int
    sentence: str  # what the learner's run does there
    why: str = ""  # why the right search does otherwise
    is_missed_cut: bool = False  # whether the run reads a node that should be pruned


def first_mismatch_index(read: Sequence[int], expected: Sequence[int]) -> int:
    """Return where the sequences first differ, or `len(read) + 1` if they are the same."""
    pairs = zip([*read, None], [*expected, None], strict=False)
    mismatches = (index for index, (actual, wanted) in enumerate(pairs) if actual != wanted)
    return next(mismatches, len(read) + 1)


def format_number(value: float) -> str:
    """Return a number that a program returned, to ten significant digits."""
    return show(value) if abs(value) == INF else f"{value + 0:.10g}"


def move_name(tree: Tree, node: int) -> str:
    """Return the label of the move that leads to the node, or else the node's name."""
    return tree.move(node) or tree.name(node)


def describe_best_moves(tree: Tree, solution: TreeSolution) -> str:
    """Return the root's best moves in words, such as "B or C"."""
    return listed([move_name(tree, move) for move in solution.best_moves], joiner="or")


def describe_wrong_answer(tree: Tree, solution: TreeSolution, run: ObservedRun) -> str:
    """Return a sentence on what is wrong with the run's value or move, or "" if both are right."""
    if run.must_give_value and not is_close(run.value, solution.value):
        given = run.result_text if run.value is None else format_number(run.value)
        return f"It returns {given}; the right value is {show(solution.value)}."
    if not run.must_give_move or run.move in solution.best_moves:
        return ""
    best = describe_best_moves(tree, solution)
    if run.move is None:
        return (
            f"It returns {run.result_text}, which is not one of the root's moves; "
            f"the best move is {best}."
        )
    return (
        f"It chooses {move_name(tree, run.move)}, which is worth "
        f"{show(solution.value_of(run.move))}; {best} is worth {show(solution.value)}."
    )


def first_difference_in_reads(
    tree: Tree, settings: Settings, run: ObservedRun, move_order: MoveOrder | None = None
) -> Difference | None:
    """Return the first node that the run reads wrongly or skips, or None if its reads are right.

    To a search that skips nothing, the order does not matter.
    """
    limit = settings.depth_limit
    trace = record_trace(tree, settings, move_order)
    end = Frame.last(trace)
    read = frontier_reads(tree, limit, run.read)
    expected = solve(tree, settings, move_order).evaluated
    index = first_mismatch_index(read, expected)
    if index > len(read) or (settings.algorithm == EXHAUSTIVE and set(read) == set(expected)):
        return None
    names = [tree.name(node) for node in read[:index]]
    opening = f"After reading {listed_nodes(names[:8], len(names))}, it" if names else "It"
    node = read[index] if index < len(read) else None
    if node is not None and (cut := end.cut_above(node)) is not None:
        sentence = f"{opening} reads {tree.name(node)}, which should be pruned."
        why = Frame.at(trace, cut).presenter.narration().why
        return Difference(cut, node, sentence, why, is_missed_cut=True)
    if node is not None and limit is not None and tree.depths[node] > limit:
        step = min(end.entry_index(tree.lineage(node)[limit]), end.index)
        sentence = f"{opening} reads {tree.name(node)}, which is below the depth limit."
        return Difference(step, node, sentence)
    missed = expected[min(index, len(expected) - 1)]
    instead = "returns" if node is None else f"reads {tree.name(node)}"
    sentence = f"{opening} {instead} without reading {tree.name(missed)}."
    return Difference(end.entry_index(missed), missed, sentence)


def difference_in_answer(
    tree: Tree, settings: Settings, solution: TreeSolution, run: ObservedRun
) -> Difference:
    """Return the difference at the root's return, for a run whose reads are right or unknown."""
    end = Frame.last(record_trace(tree, settings))
    node = ROOT if run.move is None or run.move in solution.best_moves else run.move
    return Difference(end.return_index(ROOT), node, describe_wrong_answer(tree, solution, run))
