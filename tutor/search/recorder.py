"""What an algorithm reports as it runs, and the result that any recorder can give."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from tutor.model.tree import NO_NODE, Tree
from tutor.model.values import Value
from tutor.search.settings import Settings
from tutor.system.errors import TutorError


class Counts(NamedTuple):
    visited: int  # nodes reached, the root and the leaves included
    evaluated: int  # values read, at leaves or at the depth limit
    cuts: int  # cuts that skipped something


class Outcome(NamedTuple):
    value: Value
    line: list[int]  # best play from below the root, as far as a leaf or a chance node
    counts: Counts
    first_tie: int  # the first node at which the other equality rule would act otherwise


class OverBudget(TutorError):
    def __init__(self, budget: int) -> None:
        super().__init__(
            f"The search passed its budget of {budget:,} steps and stopped. Lower the depth."
        )


class Recorder(ABC):
    """One method for each teachable line of the listings."""

    def __init__(self, tree: Tree, settings: Settings) -> None:
        self.tree = tree
        self.settings = settings
        self.first_tie = NO_NODE
        self.pause: Callable[[], None] = lambda: None  # called often; may wait, or raise to stop

    @abstractmethod
    def enter(self, node: int, v: Value, alpha: Value, beta: Value) -> None: ...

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
    def finish(self, value: Value) -> None: ...

    def _check_in(self, steps: int) -> None:
        if self.tree.step_budget and steps > self.tree.step_budget:
            raise OverBudget(self.tree.step_budget)
        self.pause()

    def _skips(self, child: int, passed: bool, tied: bool) -> bool:
        """Whether a test after this child cuts anything off; notes a tie that matters."""
        if not self.settings.after(self.tree, child):
            return False
        if tied and self.first_tie == NO_NODE:
            self.first_tie = self.tree.parents[child]
        return passed
