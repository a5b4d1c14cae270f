"""Editing. Digits and small letters type a value; capitals change the tree's shape."""

from collections.abc import Iterable
from inspect import isawaitable

from textual import events
from textual.widget import Widget

from tutor.core import editing
from tutor.core.frame import BEFORE_START, Frame
from tutor.core.move_order import MoveOrder
from tutor.core.presenter import Explanation
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain.phrases import evaluation_text
from tutor.render.terminal import labels
from tutor.session import changes, selection
from tutor.session.actions.action import Action
from tutor.session.actions.changing import at_node
from tutor.session.actions.table import EDITOR
from tutor.session.workspace import Workspace
from tutor.tui.screens.page import MaybeAwaitable
from tutor.tui.screens.stepping import SteppingPage
from tutor.tui.widgets.fields import Field, FieldRow


class _ValueField(Field):
    def __init__(self) -> None:
        super().__init__(ending_keys=("left", "right", "e"))
        self.hands_on_pastes = True

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return bool(self.value) if key == "escape" else super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            self.take()
        elif event.key == "space":
            event.prevent_default()
            if self.value.endswith(",") or self.value.count("(") > self.value.count(")"):
                return  # it is in the middle of a tuple, or of a row
            if self.value:
                self.post_message(self.Submitted(self, self.value))


class Editor(SteppingPage):
    SECTIONS = EDITOR
    digits_are_typed = True

    def __init__(
        self,
        workspace: Workspace,
        wants_folds: bool | None,
        task: str,
        keeps_selection: bool = False,
    ) -> None:
        super().__init__(workspace)
        self.wants_folds, self._lesson_task = wants_folds, task
        self._row = FieldRow("", _ValueField())
        chosen = workspace.cursor.selected
        if not NO_NODE < chosen < len(workspace.tree) or not (
            keeps_selection or workspace.tree.is_leaf(chosen)
        ):
            workspace.cursor.selected = self._first_to_fill()

    def _first_to_fill(self) -> int:
        """The first evaluation that the search lacks, or else the first leaf."""
        tree, settings = self.workspace.tree, self.workspace.settings
        first_leaf, is_any_level = (
            next(tree.leaves()),
            settings.implementation.needs_inner_evaluations,
        )
        if not self.workspace.cursor.problem or not (is_any_level or settings.depth is not None):
            return first_leaf
        read = (
            n for n in range(len(tree)) if tree.depths[n] == settings.depth or (n and is_any_level)
        )
        return next((node for node in read if tree.value(node) is None), first_leaf)

    @property
    def node(self) -> int:
        return self.workspace.cursor.selected

    @property
    def move_order(self) -> MoveOrder:
        return MoveOrder(self.workspace.tree, self.workspace.settings)

    def body(self) -> Iterable[Widget]:
        yield from (*super().body(), self._row)

    def frame_to_show(self) -> Frame:
        """A pass may show the children in another order than the one that is being edited."""
        frame = self.workspace.cursor.frame
        return (
            Frame.at(frame.trace, BEFORE_START)
            if frame.pass_number or frame.move_order.is_growing
            else frame
        )

    def update(self) -> None:
        if self.node == NO_NODE:  # an undo went back to before the editing
            if self.workspace.tree.is_lazy:
                self.do_done("")
                return
            self.workspace.cursor.selected = self._first_to_fill()
        super().update()
        self._row.show(f"{labels.short_name(self.workspace.tree, self.node)} =")

    def in_full(self) -> Explanation:
        tree, cursor, node = self.workspace.tree, self.workspace.cursor, max(self.node, ROOT)
        if tree.is_leaf(node):
            fact = f"Editing leaf {tree.name(node)} = {labels.leaf_text(tree, node)}"
            advice = "Type a value (3, -2.5, inf, x) or a row (2,4,6), then Enter."
            if self.workspace.settings.implementation.uses_utilities:
                advice = "Type a number for each player (1,2,6), then Enter."
        else:
            fact = f"Editing {tree.name(node)}: {evaluation_text(tree, node) or 'no evaluation'}"
            advice = "Type its evaluation for depth limits, or _ for none, then Enter."
        if tree.playout_counts:
            fact = f"Editing {tree.name(node)}: {tree.playout_counts.get(node, 'no counts')}"
        if tree.playout_counts or self.workspace.settings.implementation.uses_playout_counts:
            advice = "Type wins/visits (27/35), or a value where the game ends, then Enter."
        shape = "A adds a child, D deletes, R renames, K sets the kind, < and > reorder."
        facts = cursor.trace.report.answer() if cursor.trace.outcome else []
        result = " ".join(f"{label} {fact}." for label, fact in facts[:2])
        if facts and facts[0][0] == "Value":
            result = f"The root's value is now {facts[0][1]}."
        lines = [self._lesson_task] if self._lesson_task else [advice, shape]
        return Explanation([fact], "\n".join([*lines, cursor.problem or result]))

    async def _take_value(self, text: str = "") -> None:
        if text := self._row.field.take() + text:
            await at_node(changes.with_values, self, text)

    async def perform(self, action: Action) -> None:
        """What has been typed is taken first, whatever comes next."""
        await self._take_value()
        if action.name == "probability":
            editing.require_chance_child(self.workspace.tree.stored(), self.node)
        name = labels.short_name(self.workspace.tree, self.node)
        asked = action._replace(question=action.question.replace("{node}", name))
        if isawaitable(rest := super().perform(asked)):
            await rest

    async def click(self, node: int) -> None:
        await self._take_value()
        self.workspace.cursor.selected = node

    def wheel(self, direction: int) -> MaybeAwaitable:
        return self.perform(self.named("next_node" if direction > 0 else "previous_node"))

    def on_input_submitted(self) -> None:
        self.tutor.attempt(lambda: self.perform(self.named("accept")))

    def on_field_pasted(self, message: Field.Pasted) -> None:
        async def fill() -> None:
            await self._take_value(message.text)
            self.do_accept("")

        self.tutor.attempt(fill)

    def _select(self, node: int | None) -> None:
        self.workspace.cursor.selected = self.node if node is None else node

    def do_accept(self, _: str) -> None:
        following = changes.next_to_fill(self.workspace.document, self.node)
        self._select(following)
        if following is None:
            what = "leaf" if self.workspace.tree.is_leaf(self.node) else "in its row"
            self.say(
                f"{self.tutor.notice} That was the last {what}. Press e to stop editing.".strip()
            )

    def do_previous_leaf(self, _: str) -> None:
        self._select(selection.next_leaf(self.move_order, self.node, -1))

    def do_next_leaf(self, _: str) -> None:
        self._select(selection.next_leaf(self.move_order, self.node, 1))

    def do_parent(self, _: str) -> None:
        self._select(max(self.workspace.tree.parents[self.node], ROOT))

    def do_next_node(self, _: str) -> None:
        self._select(selection.next_node(self.move_order, self.node, 1))

    def do_previous_node(self, _: str) -> None:
        self._select(selection.next_node(self.move_order, self.node, -1))

    def do_done(self, _: str) -> None:
        self.app.pop_screen()

    def on_unmount(self) -> None:
        self.workspace.cursor.selected = NO_NODE

    def do_close(self, _: str) -> None:
        self.app.exit()
