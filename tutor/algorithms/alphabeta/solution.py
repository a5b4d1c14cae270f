"""The right answer to a whole tree, and the step that shows each part of it."""

from collections.abc import Callable
from typing import TypeVar

from tutor.algorithms.alphabeta.diagnosis import other_conventions
from tutor.algorithms.alphabeta.questions import cut_skill
from tutor.model.tree import MAX
from tutor.model.values import Value
from tutor.search.frame import Frame
from tutor.search.run import record
from tutor.search.steps import Event
from tutor.search.trace import Trace

Marked = TypeVar("Marked")

_SLIPS_ELSEWHERE = 2  # with more, answers cannot be said to keep to another convention


class Solution:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.tree, self.settings = trace, trace.tree, trace.settings
        self.end = Frame.last(trace)
        self.route = self.end.route
        # By the child that comes before each.
        self.cuts = {trace[index].child: index for index in trace.cut_steps}
        self._tests = {step.child: at for at, step in enumerate(trace) if step.event is Event.TEST}

    def _or_its_cut(self, node: int, index: int) -> int:
        return index if self.end.state(node) else self.end.cut_above(node) or 0

    def entry_of(self, node: int) -> int:
        return self._or_its_cut(node, self.end.entered(node))

    def return_of(self, node: int) -> int:
        return self._or_its_cut(node, self.end.left(node))

    def decision_after(self, child: int) -> int:
        return self.cuts.get(child) or self._tests.get(child) or self.return_of(child)

    def skill_after(self, child: int) -> str:
        is_tested = child in self._tests
        return cut_skill(Frame.at(self.trace, self.decision_after(child))) if is_tested else "cuts"

    def last_held(self, node: int, side: int) -> list[Value]:
        """A node's last α (side 0) or β. Courses differ on whether its own is updated before
        the test that ends it, so then there are two: this convention's comes first."""
        if (state := self.end.state(node)) is None:
            return []
        found = [(state.alpha, state.beta)[side]]
        if state.passed and side == (self.tree.kinds[node] is not MAX):
            handed = self.trace[self.end.entered(state.child)]
            before = (handed.alpha, handed.beta)[side]
            found += [before, (max, min)[side](before, self.end.final(state.child).v)]
        return found

    def fairest(
        self, mark: Callable[["Solution"], Marked], lost: Callable[[Marked], int]
    ) -> tuple[Marked, str]:
        """Another convention is allowed for only if the answers as a whole keep to it. With the
        marking come words for that convention, if it was."""
        best, convention = mark(self), ""
        for words, settings in other_conventions(self.settings) if lost(best) else ():
            other = mark(Solution(record(self.tree, settings)))
            if lost(other) < lost(best) and lost(other) <= _SLIPS_ELSEWHERE:
                best, convention = other, words
        return best, convention
