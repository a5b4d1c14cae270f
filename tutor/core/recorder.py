"""What an algorithm reports as it runs, and the result that any recorder can give."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.core.move_order import MoveOrder
from tutor.core.settings import Settings
from tutor.core.steps import BestLine, Bound, TableEntry
from tutor.core.tree import CHANCE, NO_NODE, ROOT, Tree
from tutor.core.values import Value
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint

if TYPE_CHECKING:
    from tutor.core.algorithm import Algorithm
    from tutor.core.report import Report


class Counts(NamedTuple):
    visited: int = 0  # nodes reached, the root and the leaves included
    evaluated: int = 0  # values read, at leaves or at the depth limit
    cuts: int = 0  # cuts that skipped something
    table_hits: int = 0  # calls that an entry ended

    def since(self, earlier: Counts) -> Counts:
        return Counts(*(now - then for now, then in zip(self, earlier, strict=True)))


class SearchResult(NamedTuple):
    value: Value
    line: list[int]  # best play from below the root, as far as a leaf or a chance node
    counts: Counts
    first_tie: int  # the first node at which the other equality rule would act otherwise
    guess_flags: int  # what it rests on besides real leaves, in the bits of `steps.GUESS`
    deeper_hits: int  # those by an entry with more plies left than were needed
    bound: Bound = Bound.EXACT  # what the value proves


class Pass:
    """One search from the root. Most algorithms make just one."""

    def __init__(self, move_order: MoveOrder, before: Counts, first_step: int) -> None:
        self.move_order, self.counts_before, self.first_step = move_order, before, first_step
        self.outcome: SearchResult | None = None
        self.stop_reason = ""  # the algorithm's own note of what followed


class StepBudgetExceeded(TutorError):
    def __init__(self, budget: int, has_table: bool) -> None:
        advice = "Lower the depth." if has_table else "Lower the depth, or turn the table on."
        super().__init__(f"The search passed its budget of {budget:,} steps and stopped. {advice}")


class Recorder(ABC):
    """One method for each teachable line of the listings."""

    __slots__ = (
        "_first_tie",
        "algorithm",
        "algorithm_state",
        "deadline",
        "deeper_hits",
        "guess_flags",
        "move_order",
        "on_return",
        "outcome",
        "passes",
        "returned_line",
        "root_bound",
        "settings",
        "step_budget",
        "table",
        "tree",
        "whole_search",
    )  # fmt: skip

    def __init__(self, tree: Tree, settings: Settings, move_order: MoveOrder | None = None) -> None:
        self.tree, self.settings, self.algorithm = tree, settings, settings.implementation_for(tree)
        self.move_order = move_order or MoveOrder(
            tree, settings
        )  # of the pass that is being recorded
        self.whole_search = Pass(self.move_order, Counts(), 0)
        self.passes: list[Pass] = []  # empty unless the algorithm begins passes of its own
        self.outcome: SearchResult | None = None
        # Told each node's value as it goes up, and the child that it came from.
        self.on_return: Callable[[int, Value, int], None] | None = None
        self.step_budget = tree.step_budget
        self.deadline: float | None = None  # after which only a first pass goes on
        self.table: dict[Hashable, TableEntry] = {}
        self.returned_line: BestLine = None  # of the call that last ended
        self.guess_flags = self.deeper_hits = 0  # in this pass
        self._first_tie = NO_NODE
        self.algorithm_state: dict[type, Any] = {}  # all else that an algorithm keeps, by its class
        # Where the root was searched in a window: what its value proves, and the move that does.
        self.root_bound: tuple[Bound, list[int]] | None = None

    def check_blank_leaves(self, algorithm: Algorithm) -> None:  # noqa: B027
        """Meet any blank leaf now, if steps that lead only to it should not be shown."""

    def replace_tree(self, tree: Tree) -> None:
        """Before the first step: a tree with the same nodes, and more to them."""
        self.move_order = copy(self.move_order)
        self.tree = self.move_order.tree = tree
        self.whole_search.move_order = self.move_order

    @abstractmethod
    def enter(
        self, node: int, children: Sequence[int], v: Value, alpha: Value, beta: Value
    ) -> None: ...

    @abstractmethod
    def leaf(self, node: int, value: Value, alpha: Value, beta: Value) -> None: ...

    @abstractmethod
    def fold(self, child: int, v: Value) -> None: ...

    @abstractmethod
    def update(self, alpha: Value, beta: Value) -> None: ...

    @abstractmethod
    def test(self, child: int, passed: bool, tied: bool) -> None: ...

    @abstractmethod
    def leave(self, value: Value) -> Value:
        """Note that the open node returns `value`, and hand it back."""

    @abstractmethod
    def table_hit(self, node: int, entry: TableEntry, v: Value, alpha: Value, beta: Value) -> Value:
        """Note that an entry ends a call with `v`, and hand that back."""

    @abstractmethod
    def table_skip(self, node: int, entry: TableEntry, alpha: Value, beta: Value) -> None:
        """Note that a node's entry is of no use. The node is entered next."""

    @abstractmethod
    def table_store(self, key: Hashable, entry: TableEntry) -> None:
        """Put the node that has just returned in the table."""

    @abstractmethod
    def __len__(self) -> int:
        """The steps so far."""

    @abstractmethod
    def skipped_by_cut(self, number: int) -> Sequence[int]:
        """The children that a cut skipped. Cuts are numbered from 0."""

    @abstractmethod
    def _counts(self) -> Counts: ...

    def _outcome(self, value: Value, counts: Counts) -> SearchResult:
        """Of the root, which has just returned. Its line may go on from an entry's."""
        tree, line, node, rest = self.move_order.tree, [], ROOT, self.returned_line
        while rest and tree.kinds[node] is not CHANCE:
            node, rest = tree.matching_child(node, rest[0]), rest[1]
            if node == NO_NODE:
                break
            line.append(tree.permanent_id(node))
        bound, line = self.root_bound or (Bound.EXACT, line)
        return SearchResult(
            value, line, counts, self._first_tie, self.guess_flags, self.deeper_hits, bound
        )

    def begin_pass(self, move_order: MoveOrder) -> None:
        self.move_order, self.guess_flags = move_order, 0
        self.passes.append(Pass(move_order, self._counts(), len(self)))

    def end_pass(self, value: Value, verdict: Callable[[SearchResult], str]) -> str:
        last = self.passes[-1]
        outcome = self._outcome(value, self._counts().since(last.counts_before))
        last.stop_reason, last.outcome = verdict(outcome), outcome
        return last.stop_reason

    def finish(self, value: Value) -> None:
        """The answer is the last finished pass's, and the counts are those of all up to it."""
        if not self.passes:
            self.whole_search.outcome = self._outcome(value, self._counts())
        last = self.final_pass
        assert last.outcome is not None
        counts = Counts(*map(sum, zip(last.counts_before, last.outcome.counts, strict=True)))
        self.outcome = last.outcome._replace(counts=counts)

    @property
    def final_pass(self) -> Pass:
        """The pass whose answer stands."""
        return next((each for each in reversed(self.passes) if each.outcome), self.whole_search)

    def pruned_in(self, one: Pass) -> Iterator[int]:
        """The top node of each subtree that a finished pass skipped."""
        first, count = one.counts_before.cuts, one.outcome.counts.cuts if one.outcome else 0
        return (
            top for number in range(first, first + count) for top in self.skipped_by_cut(number)
        )

    @property
    def result(self) -> SearchResult:
        assert self.outcome is not None, "the search has not finished"
        return self.outcome

    @property
    def report(self) -> Report:
        return self.algorithm.report(self)

    def _check_in(self, node: int) -> None:
        is_late = self.deadline and self.passes[1:] and time.monotonic() > self.deadline
        if self.step_budget and (is_late or len(self) > self.step_budget):
            raise StepBudgetExceeded(self.step_budget, bool(self.table))
        checkpoint(lambda: self.move_order.progress_before(node))

    def _skipped(self, child: int, passed: bool, tied: bool) -> Sequence[int]:
        """What a test after this child cuts off; notes a tie that matters."""
        rest = self.move_order.siblings_after(child)
        if rest and tied and self._first_tie == NO_NODE:
            self._first_tie = self.move_order.tree.permanent_id(self.move_order.tree.parents[child])
        return rest if passed else ()
