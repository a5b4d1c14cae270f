"""What a search reports its steps to, and the result that any recorder can give.

There are two recorders. A `Trace` keeps every step, and a `CountingRecorder` only the result.
"""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import is_player_node
from tutor.core.settings import Settings
from tutor.core.steps import BestLine, Bound, TableEntry
from tutor.core.tree import NO_NODE, ROOT, Tree
from tutor.core.values import Value
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint

if TYPE_CHECKING:
    from tutor.core.algorithm import Algorithm
    from tutor.core.report import Report


class Counts(NamedTuple):
    """The work that a search has done."""

    visited: int = 0  # nodes reached, the root and the leaves included
    evaluated: int = 0  # values read, at leaves or at the depth limit
    cuts: int = 0  # cuts that skipped something
    table_hits: int = 0  # calls that a table's entry ended

    def since(self, earlier: Counts) -> Counts:
        """Return the work done between an earlier moment and this one."""
        return Counts(*(now - then for now, then in zip(self, earlier, strict=True)))

    def plus(self, other: Counts) -> Counts:
        return Counts(*(first + second for first, second in zip(self, other, strict=True)))


class SearchResult(NamedTuple):
    """What a search, or one pass of it, found."""

    value: Value
    line: list[int]  # best play from below the root, as far as a leaf or a chance node
    counts: Counts
    first_tie: int  # the first node at which the other equality rule would act otherwise
    guess_flags: int  # `GUESS` and `INFINITE_GUESS`, if the value rests on evaluations
    deeper_hits: int  # table hits by an entry that looked further ahead than was needed
    bound: Bound = Bound.EXACT  # what the value proves

    @property
    def best_move(self) -> int:
        """The child of the root that was chosen, or NO_NODE."""
        return self.line[0] if self.line else NO_NODE


class Pass:
    """One search from the root. Iterative deepening makes several, and all others make one."""

    def __init__(self, move_order: MoveOrder, counts_before: Counts, first_step: int) -> None:
        self.move_order = move_order
        self.counts_before = counts_before
        self.first_step = first_step
        self.outcome: SearchResult | None = None  # None until the pass has finished
        self.stop_reason = ""  # the algorithm's key for why no pass follows, if none does


class StepBudgetExceeded(TutorError):
    """The search of a game took too many steps, or passed its deadline."""

    def __init__(self, budget: int, has_table: bool) -> None:
        advice = "Lower the depth." if has_table else "Lower the depth, or turn the table on."
        super().__init__(f"The search passed its budget of {budget:,} steps and stopped. {advice}")


class Recorder(ABC):
    """Is told of each line of pseudo-code as a search runs it, and ends up with the result."""

    __slots__ = (
        "_first_tie", "algorithm", "algorithm_state", "deadline", "deeper_hits", "guess_flags",
        "move_order", "on_return", "outcome", "passes", "returned_line", "root_bound", "settings",
        "step_budget", "table", "tree", "whole_search",
    )  # fmt: skip

    def __init__(self, tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> None:
        self.tree = tree
        self.settings = settings
        self.algorithm = settings.implementation_for(tree)
        self.move_order = move_order or MoveOrder(tree, settings)  # of the pass being recorded
        self.whole_search = Pass(self.move_order, Counts(), 0)
        self.passes: list[Pass] = []  # empty unless the algorithm begins passes of its own
        self.outcome: SearchResult | None = None  # None until the search has finished

        # A caller may set these before the search.
        self.step_budget = tree.step_budget
        self.deadline: float | None = None  # a monotonic time, after which only a first pass runs
        # This is called as each node returns, with the node, its value and its best child.
        self.on_return: Callable[[int, Value, int], None] | None = None

        # The search keeps these as it runs.
        self.table: dict[Hashable, TableEntry] = {}
        self.returned_line: BestLine = None  # best play from the call that last ended
        self.guess_flags = 0  # in this pass
        self.deeper_hits = 0
        self.algorithm_state: dict[type, Any] = {}  # all else that it keeps, each by its class
        # If the root's value may be only a bound, what it proves, and the line to report.
        self.root_bound: tuple[Bound, list[int]] | None = None
        self._first_tie = NO_NODE

    # Before the first step

    def check_blank_leaves(self, algorithm: Algorithm) -> None:  # noqa: B027
        """Raise BlankLeafError now, if the steps that lead to a blank should not be shown."""

    def replace_tree(self, tree: Tree) -> None:
        """Search another tree, which has the same nodes with more values or children."""
        self.tree = tree
        self.move_order = copy(self.move_order)
        self.move_order.tree = tree
        self.whole_search.move_order = self.move_order

    # The steps

    @abstractmethod
    def enter(
        self, node: int, children: Sequence[int], v: Value, alpha: Value, beta: Value
    ) -> None:
        """Note that an inner node is called, and that v has its starting value."""

    @abstractmethod
    def leaf(self, node: int, value: Value, alpha: Value, beta: Value) -> None:
        """Note that a value is read, at a leaf or at the depth limit."""

    @abstractmethod
    def fold(self, child: int, v: Value) -> None:
        """Note the open node's new v, now that this child has returned."""

    @abstractmethod
    def update(self, alpha: Value, beta: Value) -> None:
        """Note the open node's α and β, now that they have taken v into account."""

    @abstractmethod
    def test(self, child: int, passed: bool, tied: bool = False) -> None:
        """Note the cut test after this child. If it passed, the node must return next.

        If children are then left, this makes a second step, the cut, which skips them. `tied` is
        for a search whose rule on equality is an option: whether v equals what it is tested with.
        """

    @abstractmethod
    def leave(self, value: Value) -> Value:
        """Note that the open node returns `value`, and return it."""

    @abstractmethod
    def table_hit(self, node: int, entry: TableEntry, v: Value, alpha: Value, beta: Value) -> Value:
        """Note that a table's entry ends a call with `v`, and return that."""

    @abstractmethod
    def table_skip(self, node: int, entry: TableEntry, alpha: Value, beta: Value) -> None:
        """Note that a node's entry is of no use. The node is entered next."""

    @abstractmethod
    def table_store(self, key: Hashable, entry: TableEntry) -> None:
        """Put the node that has just returned in the table."""

    def begin_pass(self, move_order: MoveOrder) -> None:
        """Note that a new search from the root begins."""
        self.move_order = move_order
        self.guess_flags = 0
        self.passes.append(Pass(move_order, self._counts_so_far(), len(self)))

    def end_pass(self, value: Value, reason_to_stop: Callable[[SearchResult], str]) -> str:
        """Note the root's value in this pass, and return what `reason_to_stop` says of it."""
        this_pass = self.passes[-1]
        outcome = self._root_result(value, self._counts_so_far().since(this_pass.counts_before))
        this_pass.stop_reason = reason_to_stop(outcome)
        this_pass.outcome = outcome
        return this_pass.stop_reason

    def finish(self, value: Value) -> None:
        """Note the end of the search. Its result is the last finished pass's, with all counts."""
        if not self.passes:
            self.whole_search.outcome = self._root_result(value, self._counts_so_far())
        last = self.final_pass
        assert last.outcome is not None
        self.outcome = last.outcome._replace(counts=last.counts_before.plus(last.outcome.counts))

    # Reading the result

    @abstractmethod
    def __len__(self) -> int:
        """Return the number of steps so far."""

    @abstractmethod
    def skipped_by_cut(self, number: int) -> Sequence[int]:
        """Return the children that a cut skipped. Cuts are numbered from 0."""

    @property
    def result(self) -> SearchResult:
        """The result of the search, which must have finished."""
        assert self.outcome is not None, "the search has not finished"
        return self.outcome

    @property
    def report(self) -> Report:
        """The algorithm's account of the finished search."""
        return self.algorithm.report(self)

    @property
    def final_pass(self) -> Pass:
        """The last pass that finished, whose answer stands."""
        for search_pass in reversed(self.passes):
            if search_pass.outcome:
                return search_pass
        return self.whole_search

    def pruned_in(self, search_pass: Pass) -> Iterator[int]:
        """Yield the top node of each subtree that a finished pass skipped."""
        if search_pass.outcome:
            first = search_pass.counts_before.cuts
            for number in range(first, first + search_pass.outcome.counts.cuts):
                yield from self.skipped_by_cut(number)

    # For subclasses

    @abstractmethod
    def _counts_so_far(self) -> Counts: ...

    def _root_result(self, value: Value, counts: Counts) -> SearchResult:
        """Return the result of the root's call, which has just ended."""
        bound = Bound.EXACT
        line = self.best_line_from_root()
        if self.root_bound:
            bound, line = self.root_bound
        return SearchResult(
            value=value,
            line=line,
            counts=counts,
            first_tie=self._first_tie,
            guess_flags=self.guess_flags,
            deeper_hits=self.deeper_hits,
            bound=bound,
        )

    def best_line_from_root(self) -> list[int]:
        """Return best play as nodes of the tree. Part of it may have come from a table's entry."""
        tree = self.move_order.tree
        line = []
        node = ROOT
        rest = self.returned_line
        while rest and is_player_node(tree, node):
            best_child, rest = rest
            node = tree.matching_child(node, best_child)
            if node == NO_NODE:
                break
            line.append(tree.permanent_id(node))
        return line

    def _check_limits(self, node: int) -> None:
        """Raise StepBudgetExceeded if the search must stop, and report its progress otherwise."""
        is_late = self.deadline and len(self.passes) > 1 and time.monotonic() > self.deadline
        if self.step_budget and (is_late or len(self) > self.step_budget):
            raise StepBudgetExceeded(self.step_budget, bool(self.table))
        checkpoint(lambda: self.move_order.progress_before(node))

    def _note_test(self, child: int, passed: bool, tied: bool) -> Sequence[int]:
        """Note the first tie that matters, and return what the test after this child cuts off."""
        tree = self.move_order.tree
        remaining = self.move_order.siblings_after(child)
        if remaining and tied and self._first_tie == NO_NODE:
            self._first_tie = tree.permanent_id(tree.parents[child])
        return remaining if passed else ()
