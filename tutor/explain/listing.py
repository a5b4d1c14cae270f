"""The pseudo-code for a node of a depth-first search, and which line a step is on."""

from tutor.core.frame import Frame
from tutor.core.presenter import Listing
from tutor.core.steps import Event
from tutor.core.tree import CHANCE, ROOT
from tutor.explain.phrases import PlayerWords, player_words

Lines = list[tuple[Event | None, str]]


class Lister:
    arguments = ""  # what a call takes after its node
    arguments_under_chance = ""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame

    def listing(self) -> Listing:
        """The function that is running. A leaf is read on its caller's line."""
        frame, tree, event = self.frame, self.frame.tree, self.frame.event
        node = max(frame.current, ROOT)
        if not frame.move_order.children(node):
            if node == ROOT:
                heading = f"value({tree.name(node)}{self.arguments})"
                return Listing(heading, ["return the leaf's value"], 0)
            node, event = tree.parents[node], Event.FOLD
        kind = tree.kinds[node]
        if kind is CHANCE:
            start, fold = "0", f"v + p(c)×value(c{self.arguments_under_chance})"
            ending = self.after_outcome()
        else:
            me = player_words(kind)
            callee = f"{kind.opponent.value}_value" if tree.alternates else "value"
            start, fold = me.worst, f"{me.function}(v, {callee}(c{self.arguments}))"
            ending = self.after_fold(me)
        order = "" if frame.settings.order == "left" else ", right first"
        lines: Lines = [
            (Event.ENTER, f"v = {start}"),
            (None, f"for each child c{order}:"),
            (Event.FOLD, f"  v = {fold}"),
            *ending,
        ]
        if event is Event.CUT or (event is Event.RETURN and frame.step.test_passed):
            event = Event.TEST
        events = [on_line for on_line, _ in lines]
        current = events.index(event) if event is not None and event in events else None
        heading = f"{kind.value}_value({tree.name(node)}{self.arguments})"
        return Listing(heading, [text for _, text in lines], current)

    def after_outcome(self) -> Lines:
        return [(Event.RETURN, "return v")]

    def after_fold(self, me: PlayerWords) -> Lines:
        return [(Event.RETURN, "return v")]
