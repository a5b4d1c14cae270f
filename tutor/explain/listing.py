"""The pseudo-code for a node of a depth-first search, and which line a step is on."""

from typing import NamedTuple

from tutor.core.frame import Frame
from tutor.core.node_rules import CombiningRule, PlayerRule, rule_at
from tutor.core.presenter import Listing
from tutor.core.steps import Event, StepKind
from tutor.core.tree import ROOT
from tutor.core.values import show


class CodeLine(NamedTuple):
    """A line of pseudo-code, and the kind of step at which it is the current one."""

    event: Event | None
    text: str


class Lister:
    """Writes the function that is running at a step. A leaf is read on its caller's line."""

    arguments = ""  # what a call takes after its node
    arguments_when_combining = ""  # what a node where nobody chooses passes to its children
    lone_leaf = "return the leaf's value"  # the whole function, if the root has no children

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.tree = frame.tree

    def listing(self) -> Listing:
        """Return the running function, with the line that the step is on."""
        frame = self.frame
        node = max(frame.current, ROOT)
        event: StepKind | None = frame.event
        if not frame.move_order.children(node):
            if node == ROOT:
                return Listing(self._heading(node, is_leaf=True), [self.lone_leaf], 0)
            node = self.tree.parents[node]
            event = Event.LEAF
        elif event is Event.CUT or (event is Event.RETURN and frame.step.test_passed):
            event = Event.TEST

        lines = self.body(node)
        events = [line.event for line in lines]
        if event is Event.LEAF and event not in events:
            event = Event.FOLD
        current = events.index(event) if event is not None and event in events else None
        return Listing(self._heading(node, is_leaf=False), [line.text for line in lines], current)

    def _heading(self, node: int, is_leaf: bool) -> str:
        """Return the call of a node, as `max_value(A, α, β)`."""
        return f"{self.function_name(node, is_leaf)}({self.tree.name(node)}{self.arguments})"

    def function_name(self, node: int, is_leaf: bool) -> str:
        """Return the name of the function that searches a node."""
        return "value" if is_leaf else f"{rule_at(self.tree, node).name.lower()}_value"

    def body(self, node: int) -> list[CodeLine]:
        """Return the lines of the function that searches an inner node."""
        rule = rule_at(self.tree, node)
        if isinstance(rule, CombiningRule):
            start, fold, result = rule.code(f"value(c{self.arguments_when_combining})")
            ending = self.after_combining(result)
        else:
            callee = "value"
            if self.tree.alternates:
                callee = f"{self.tree.kinds[node].opponent.value}_value"
            start = f"v = {show(rule.start)}"
            fold = f"v = {rule.function}(v, {callee}(c{self.arguments}))"
            ending = self.after_choosing(rule)
        loop = self.loop_line()
        if self.frame.move_order.is_limited(node):
            names = map(self.tree.name, self.frame.move_order.children(node))
            loop = CodeLine(None, f"for c in [{', '.join(names)}]:")
        return [CodeLine(Event.ENTER, start), loop, CodeLine(Event.FOLD, f"  {fold}"), *ending]

    def loop_line(self) -> CodeLine:
        """Return the line that begins the loop over the children."""
        order = "" if self.frame.settings.order == "left" else ", right first"
        return CodeLine(None, f"for each child c{order}:")

    def after_choosing(self, player: PlayerRule) -> list[CodeLine]:
        """Return the lines that follow the new v at a player's node."""
        return [CodeLine(Event.RETURN, "return v")]

    def after_combining(self, last_line: str) -> list[CodeLine]:
        """Return the lines that follow the new v at a node where nobody chooses."""
        return [CodeLine(Event.RETURN, last_line)]
