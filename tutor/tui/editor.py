"""Edit mode. Digits and small letters type a value; capitals change the tree's shape."""

from collections.abc import Callable
from functools import partial

from tutor.drawing import labels
from tutor.drawing.canvas import Canvas, Target
from tutor.explain.phrases import Explanation
from tutor.model import editing
from tutor.model.tree import CHANCE, MAX, MIN, NO_NODE, ROOT
from tutor.model.values import show
from tutor.search.frame import Frame
from tutor.system.errors import TutorError
from tutor.tui.dialogs import Prompt
from tutor.tui.field import Field
from tutor.tui.help import show_help
from tutor.tui.page import Key
from tutor.tui.stepper import Stepper

EDIT_KEYS = (
    Key("enter tab", "accept", "take it; go to next leaf", "next"),
    Key("left h", "previous_leaf", "the leaf to the left", "leaf"),
    Key("right l", "next_leaf", "the leaf to the right", "leaf"),
    Key("up k", "select_previous", "the previous node", "node"),
    Key("down j", "select_next", "the next node", "node"),
    Key("A", "add", "add a child", "add"),
    Key("D delete", "delete", "delete this subtree", "delete"),
    Key("R", "rename", "rename the node"),
    Key("M", "name_move", "label the move to it"),
    Key("K", "kind", "MAX, MIN or chance"),
    Key("P", "probability", "set its probability"),
    Key("<", "shift_left", "swap with its left sibling"),
    Key(">", "shift_right", "swap with its right sibling"),
    Key("u", "undo", "undo", "undo"),
    Key("U", "redo", "redo"),
    Key("r", "randomize", "random leaves and root"),
    Key("m", "swap_players", "swap MAX and MIN"),
    Key("q", "quit", "quit"),
    Key("?", "help", "this help", "help"),
    Key("e escape", "close", "stop editing", "done"),
)
_ENDS_A_VALUE = ("enter", "tab", "left", "right", "up", "down", "e")


class Editor(Stepper):
    KEYS = EDIT_KEYS
    uses_status_row = True

    def __init__(self, under: Stepper) -> None:
        super().__init__(under.shell, under.study)
        self.wants_folds, self._task = under.wants_folds, under.task
        self._field = Field()
        tree, start = self.study.editable_tree(), max(self.study.selected, ROOT)
        limit = self.study.settings.depth
        unevaluated = (
            n for n in range(len(tree)) if tree.depths[n] == limit and tree.value(n) is None
        )
        first = next(tree.leaves())
        if self.study.problem and limit is not None:
            first = next(unevaluated, first)
        self.study.selected = start if tree.is_leaf(start) else first

    @property
    def node(self) -> int:
        return self.study.selected

    def press(self, key: str) -> None:
        if not self._field.text:
            super().press(key)
        elif key == "escape":
            self._field.take()
        elif key in _ENDS_A_VALUE or key == "space":
            self._take_value()
            super().press("enter" if key == "space" else key)
        else:
            self._field.press(key)
        if self.node == NO_NODE and self in self.shell.pages:  # an undo went back before editing
            self._stay_or_leave()

    def _stay_or_leave(self) -> None:
        if self.study.tree.grows:
            self.do_close()
        else:
            self.study.selected = next(self.study.tree.leaves())

    def unbound(self, key: str) -> None:
        if len(key) == 1:
            self._field.press(key)

    def paste(self, text: str) -> None:
        """A pasted row of numbers fills leaf after leaf."""
        for word in text.replace(", ", " ").replace(";", " ").split():
            self._field.insert(word)
            self._take_value()
            if not self.study.select_leaf(1):
                break

    def scroll(self, direction: int) -> None:
        self.press("down" if direction > 0 else "up")

    def click(self, target: Target) -> None:
        if target.kind == "node":
            self._take_value()
            self.study.selected = int(target.value)
        else:
            super().click(target)

    def _take_value(self) -> None:
        if text := self._field.take():
            try:
                self.study.set_value(self.node, text)
            except TutorError as error:
                name = self.study.tree.name(self.node)
                raise TutorError(f"{error} {name} keeps its value.") from None

    def _select(self, direction: int) -> None:
        self.study.select_next(direction)

    def do_accept(self) -> None:
        study, tree = self.study, self.study.tree
        following = self.node + 1  # on the same level, while evaluations are being typed
        if not tree.is_leaf(self.node) and tree.depths[self.node] == study.settings.depth:
            if following < len(tree) and tree.depths[following] == study.settings.depth:
                study.selected = following
        elif not study.select_leaf(1):
            self.shell.say("That was the last leaf. Press e to stop editing.")

    def do_previous_leaf(self) -> None:
        self.study.select_leaf(-1)

    def do_next_leaf(self) -> None:
        self.study.select_leaf(1)

    def do_add(self) -> None:
        self.study.add_child(self.node)

    def do_delete(self) -> None:
        self.study.delete(self.node)

    def do_shift_left(self) -> None:
        self.study.shift(self.node, -1)

    def do_shift_right(self) -> None:
        self.study.shift(self.node, 1)

    def do_kind(self) -> None:
        following = {MAX: MIN, MIN: CHANCE, CHANCE: MAX}[self.study.tree.kinds[self.node]]
        self.study.set_kind(self.node, following.value)

    def _ask(self, what: str, change: Callable[[int, str], None]) -> None:
        question = f"New {what} {self.study.tree.name(self.node)}:"
        self.shell.open(Prompt(self.shell, question, partial(change, self.node)))

    def do_rename(self) -> None:
        self._ask("name for", self.study.rename)

    def do_name_move(self) -> None:
        self._ask("label (_ for none) for the move to", self.study.set_move)

    def do_probability(self) -> None:
        editing.require_outcome(self.study.tree, self.node)
        self._ask("probability of", self.study.set_probability)

    def do_help(self) -> None:
        show_help(self.shell, {"Editing: type a number to replace a value": EDIT_KEYS})

    def do_close(self) -> None:
        self.study.selected = NO_NODE
        super().do_close()

    def do_quit(self) -> None:
        self.shell.quit()

    def explanation(self, frame: Frame) -> Explanation:
        tree, node, outcome = self.study.tree, self.node, self.study.trace.outcome
        name = tree.name(node)
        if tree.is_leaf(node):
            fact = f"Editing leaf {name} = {labels.leaf_text(tree, node)}"
            advice = "Type a value (3, -2.5, inf), then Enter."
        else:
            fact = f"Editing {name}: {labels.evaluation(tree, node) or 'no evaluation'}"
            advice = "Type its evaluation for depth limits, or _ for none, then Enter."
        shape = "A adds a child, D deletes, R renames, K sets the kind, < and > reorder."
        result = f"The root's value is now {show(outcome.value)}." if outcome else ""
        lines = [self._task] if self._task else [advice, shape]
        return Explanation([fact], "\n".join([*lines, self.study.problem or result]))

    def draw_status(self, canvas: Canvas, frame: Frame) -> None:
        self._field.draw(canvas, canvas.height - 2, f"{self.study.tree.name(self.node)} =")
