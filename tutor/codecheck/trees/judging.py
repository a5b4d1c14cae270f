"""Whether one run of a learner's function on a tree is right."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tutor.codecheck.cases.trees import COUNT, Case
from tutor.codecheck.crashes import Crash
from tutor.codecheck.protocol import Checker
from tutor.core.move_order import MoveOrder
from tutor.core.run import solve, true_values
from tutor.core.settings import Settings
from tutor.core.tree import ROOT, Tree
from tutor.core.values import Value


class Run(NamedTuple):
    looked: Sequence[int]  # the nodes whose value it looked at, in order
    value: float | None = None  # from MAX's side
    move: int | None = None
    owes_a_value: bool = False
    owes_a_move: bool = False
    searched: Sequence[int] = ()  # of those that it looked at, the ones that it recursed into
    generated: Sequence[int] = ()  # the nodes that it made by playing a move
    crash: Crash | None = None
    said: str = ""  # what it returned


class Standard(NamedTuple):
    checker: Checker
    settings: Settings
    demands_rule: bool = False
    demands_style: bool = False
    demands_order: bool = False
    counts_successors: bool = False  # so that a node may be generated only to be searched

    def references(self, case: Case) -> list[Settings]:
        settings = self.settings._replace(depth=case.limit)
        return self.checker.accepted(settings, self.demands_rule, self.demands_style)


class Truth(NamedTuple):
    value: Value  # of the root
    moves: tuple[int, ...]  # all that keep it
    worth: Callable[[int], Value]  # of any node


def truth_of(tree: Tree, settings: Settings) -> Truth:
    worth, moves = true_values(tree, settings), MoveOrder(tree, settings).reachable_children(ROOT)
    return Truth(worth(ROOT), tuple(move for move in moves if worth(move) == worth(ROOT)), worth)


@lru_cache(maxsize=4 * COUNT)
def _truth(case: Case) -> Truth:
    return truth_of(case.tree(), Settings(depth=case.limit))


def true_value(case: Case) -> Value:
    return _truth(case).value


def best_moves(case: Case) -> tuple[int, ...]:
    return _truth(case).moves


def is_close(given: float | None, value: Value) -> bool:
    """An average is exact here, and a float there."""
    return given is not None and math.isclose(given, value, abs_tol=1e-9)


def is_answered(case: Case, run: Run) -> bool:
    return (
        not run.crash
        and (not run.owes_a_value or is_close(run.value, true_value(case)))
        and (not run.owes_a_move or run.move in best_moves(case))
    )


def nodes_read(tree: Tree, limit: int | None, looked: Sequence[int]) -> list[int]:
    """A glance at an inner node's evaluation above the limit does no harm, and is left out."""
    return [n for n in looked if tree.is_leaf(n) or (limit is not None and tree.depths[n] >= limit)]


def own_move_order(tree: Tree, settings: Settings, read: Sequence[int]) -> MoveOrder:
    """In the order in which these nodes were read. Children that were skipped come last."""
    usual, first = MoveOrder(tree, settings), dict[int, int]()
    for at, node in enumerate(read):
        for above in tree.lineage(node):
            first.setdefault(above, at)
    reordered: dict[int, Sequence[int]] = {}
    for node in first:
        children = [*usual.children(node)]
        if (own := sorted(children, key=lambda each: first.get(each, len(read)))) != children:
            reordered[node] = own
    return MoveOrder(tree, settings, reordered)


def _is_pruned_rightly(standard: Standard, case: Case, read: list[int]) -> bool:
    """Any mix of equality rules and fail styles reads something between the two extremes."""
    tree, references = case.tree(), standard.references(case)
    move_order = None if standard.demands_order else own_move_order(tree, references[0], read)
    if solve(tree, references[0], move_order).evaluated == read:
        return True
    fewest, most = (solve(tree, references[at], move_order).evaluated for at in (0, -1))
    return read == [node for node in most if node in read] and set(fewest) <= set(read)


def readings(case: Case, run: Run) -> Iterator[list[int]]:
    """A program that sorts its moves looks at more values than it searches."""
    for looked in (run.looked, *([run.searched] if run.searched != run.looked else [])):
        yield nodes_read(case.tree(), case.limit, looked)


def needless_successors(case: Case, run: Run) -> list[int]:
    """Return the nodes that it generated, though it read no value at them or below them."""
    tree = case.tree()
    read = nodes_read(tree, case.limit, run.looked)
    searched = {above for node in read for above in tree.lineage(node)}
    return [node for node in run.generated if node not in searched]


def is_right(standard: Standard, case: Case, run: Run) -> bool:
    if standard.counts_successors and needless_successors(case, run):
        return False
    return is_answered(case, run) and reads_rightly(standard, case, run)


def reads_rightly(standard: Standard, case: Case, run: Run) -> bool:
    if standard.checker.takes_window:
        return any(_is_pruned_rightly(standard, case, read) for read in readings(case, run))
    depths = case.tree().depths
    return all(depths[node] <= case.depth for node in run.looked)
