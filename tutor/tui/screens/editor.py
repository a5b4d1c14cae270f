"""The tree's editor. Digits and small letters type a value; capitals change the tree's shape."""

from collections.abc import Iterable, Sequence
from functools import partial
from inspect import isawaitable

from textual import events
from textual.message import Message
from textual.widget import Widget

from tutor.core import editing
from tutor.core.frame import BEFORE_START, Frame
from tutor.core.move_order import MoveOrder
from tutor.core.presenter import Explanation
from tutor.core.tree import NO_NODE, ROOT
from tutor.explain.phrases import evaluation_text
from tutor.render.terminal import labels
from tutor.render.terminal.canvas import Canvas
from tutor.session import changes, selection
from tutor.session.actions.action import Action
from tutor.session.actions.changing import edit_node
from tutor.session.actions.table import EDITOR
from tutor.session.workspace import Workspace
from tutor.tui.screens.base import BaseScreen
from tutor.tui.views.stepping import SteppingView
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.fields import LabelledField, TextField
from tutor.tui.widgets.tree_view import TreeView

_SHAPE_KEYS = "A adds a child, D deletes, R renames, K sets the kind, < and > reorder."


class ValueField(TextField):
    """The field for a node's value. Space ends a value as Enter does, and Esc discards it."""

    class Pasted(Message):
        """Text was pasted, which may be the values of many leaves."""

        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self) -> None:
        super().__init__(command_keys=("left", "right", "e"))

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if key == "escape":
            return bool(self.value)
        return super().check_consume_key(key, character)

    def insert_paste(self, text: str) -> None:
        """Post the pasted text, and leave the field as it is."""
        self.post_message(self.Pasted(text))

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            self.take_text()
        elif event.key == "space":
            event.prevent_default()
            is_inside_a_row = self.value.endswith(",")
            is_inside_a_tuple = self.value.count("(") > self.value.count(")")
            if self.value and not (is_inside_a_row or is_inside_a_tuple):
                self.post_message(self.Submitted(self, self.value))


class EditorScreen(BaseScreen):
    """Edits the selected node of a workspace's tree, and shows the search's result as it goes."""

    SECTIONS = EDITOR
    DIGITS_ARE_TYPED = True
    WHEEL_ACTIONS = ("previous_node", "next_node")

    view: SteppingView

    def __init__(
        self,
        workspace: Workspace,
        wants_folds: bool | None,
        lesson_task: str = "",
        keeps_selection: bool = False,
    ) -> None:
        """Make the screen.

        It starts at the selected node if that is a leaf or `keeps_selection` is set, and otherwise
        at the first node to fill in. A `lesson_task` is shown in place of the usual advice.
        """
        super().__init__()
        self._lesson_task = lesson_task
        self._value_row = LabelledField("", ValueField())
        panel = CanvasView(self._draw_panel, id="panel")
        self.view = SteppingView(self, workspace, panel, has_timeline=False)
        self.view.wants_folds = wants_folds
        self.view.click_selects = False  # any typed value has to be applied first
        is_a_node = NO_NODE < self._node < len(workspace.tree)
        if not is_a_node or not (keeps_selection or workspace.tree.is_leaf(self._node)):
            self._select(self._first_node_to_fill())

    @property
    def workspace(self) -> Workspace:
        return self.view.workspace

    def open_nodes(self) -> Sequence[int] | None:
        """Return the nodes whose children are on show, or None if the tree has no folds."""
        return self.view.open_nodes()

    async def take_node(self, text: str) -> tuple[int, str]:
        """Return the node that an action is meant for, which is the selected one, and its text."""
        return self.workspace.cursor.selected, text

    @property
    def _node(self) -> int:
        """The node that is being edited."""
        return self.workspace.cursor.selected

    def handlers(self) -> Handlers:
        return {
            "accept": self._select_next_to_fill,
            "previous_leaf": partial(self._select_leaf, -1),
            "next_leaf": partial(self._select_leaf, 1),
            "previous_node": partial(self._select_node, -1),
            "next_node": partial(self._select_node, 1),
            "parent": self._select_parent,
            "done": self._stop_editing,
            "close": self.app.exit,
        }

    def _first_node_to_fill(self) -> int:
        """Return the first node whose evaluation the search lacks, or else the first leaf."""
        tree = self.workspace.tree
        settings = self.workspace.settings
        reads_every_level = settings.implementation.needs_inner_evaluations
        if self.workspace.cursor.problem and (reads_every_level or settings.depth is not None):
            for node in range(len(tree)):
                is_at_the_limit = tree.depths[node] == settings.depth
                is_read = is_at_the_limit or (reads_every_level and node != ROOT)
                if is_read and tree.value(node) is None:
                    return node
        return next(tree.leaves())

    # What is shown

    def compose_body(self) -> Iterable[Widget]:
        return [self.view, self._value_row]

    def update_view(self) -> None:
        if self._node == NO_NODE:  # an undo went back to before the editing
            if self.workspace.tree.is_lazy:
                self._stop_editing()
                return
            self._select(self._first_node_to_fill())
        super().update_view()
        frame = self.workspace.cursor.frame
        if frame.pass_number or frame.move_order.is_growing:
            # This step may hide children, or show them in another order than is being edited.
            frame = Frame.at(frame.trace, BEFORE_START)
        self.view.show_step(self.place_bar, frame)
        self._value_row.show(f"{labels.short_name(self.workspace.tree, self._node)} =")

    def draw_heading(self, canvas: Canvas) -> None:
        self.view.draw_heading(canvas, self.workspace.document.title)

    def _draw_panel(self, canvas: Canvas) -> None:
        node = max(self._node, ROOT)
        lines = [self._lesson_task] if self._lesson_task else [self._advice(node), _SHAPE_KEYS]
        lines.append(self.workspace.cursor.problem or self._describe_result())
        self.view.draw_panel(canvas, Explanation([self._describe_node(node)], "\n".join(lines)))

    def _describe_node(self, node: int) -> str:
        """Return the panel's first line, which names the node and what it holds."""
        tree = self.workspace.tree
        if tree.playout_counts:
            return f"Editing {tree.name(node)}: {tree.playout_counts.get(node, 'no counts')}"
        if tree.is_leaf(node):
            return f"Editing leaf {tree.name(node)} = {labels.leaf_text(tree, node)}"
        return f"Editing {tree.name(node)}: {evaluation_text(tree, node) or 'no evaluation'}"

    def _advice(self, node: int) -> str:
        """Return a sentence on what can be typed at a node."""
        tree = self.workspace.tree
        algorithm = self.workspace.settings.implementation
        if tree.playout_counts or algorithm.uses_playout_counts:
            return "Type wins/visits (27/35), or a value where the game ends, then Enter."
        if not tree.is_leaf(node):
            return "Type its evaluation for depth limits, or _ for none, then Enter."
        if algorithm.uses_utilities:
            return "Type a number for each player (1,2,6), then Enter."
        return "Type a value (3, -2.5, inf, x) or a row (2,4,6), then Enter."

    def _describe_result(self) -> str:
        """Return the search's answer on the tree as it stands, or nothing if it has none yet."""
        trace = self.workspace.cursor.trace
        facts = trace.report.answer() if trace.outcome else []
        if facts and facts[0][0] == "Value":
            return f"The root's value is now {facts[0][1]}."
        return " ".join(f"{label} {fact}." for label, fact in facts[:2])

    # Typing values

    async def _apply_typed_value(self, pasted: str = "") -> None:
        """Give the node the field's text and any pasted text. Raise TutorError if it is refused."""
        if text := self._value_row.field.take_text() + pasted:
            await edit_node(changes.with_values, self, text)

    async def perform(self, action: Action) -> None:
        """Apply any value that has been typed, and then perform the action at the node."""
        await self._apply_typed_value()
        if action.name == "probability":  # so that its question is not asked in vain
            editing.require_chance_child(self.workspace.tree.stored(), self._node)
        name = labels.short_name(self.workspace.tree, self._node)
        action = action._replace(question=action.question.replace("{node}", name))
        if isawaitable(pending := super().perform(action)):
            await pending

    def on_input_submitted(self) -> None:
        self.host.attempt(lambda: self.perform(self.find_action("accept")))

    def on_value_field_pasted(self, message: ValueField.Pasted) -> None:
        async def apply_and_go_on() -> None:
            await self._apply_typed_value(message.text)
            self._select_next_to_fill()

        self.host.attempt(apply_and_go_on)

    def on_tree_view_node_clicked(self, message: TreeView.NodeClicked) -> None:
        async def apply_and_select() -> None:
            await self._apply_typed_value()
            self._select(message.node)

        self.host.attempt(apply_and_select)

    # Moving the selection

    def _select(self, node: int | None) -> None:
        """Select a node. Given None, keep the selection."""
        if node is not None:
            self.workspace.cursor.selected = node

    def _select_next_to_fill(self) -> None:
        """Select the next leaf, or the next node of the row; or say that there is none."""
        following = changes.next_to_fill(self.workspace.document, self._node)
        self._select(following)
        if following is None:
            which = "leaf" if self.workspace.tree.is_leaf(self._node) else "in its row"
            message = f"That was the last {which}. Press e to stop editing."
            self.say(f"{self.host.notice} {message}".strip())

    def _select_leaf(self, direction: int) -> None:
        """Select the leaf to the right (1) or to the left (-1)."""
        move_order = MoveOrder(self.workspace.tree, self.workspace.settings)
        self._select(selection.next_leaf(move_order, self._node, direction))

    def _select_node(self, direction: int) -> None:
        """Select the next node (1) or the one before (-1), in depth-first order."""
        move_order = MoveOrder(self.workspace.tree, self.workspace.settings)
        self._select(selection.next_node(move_order, self._node, direction))

    def _select_parent(self) -> None:
        self._select(max(self.workspace.tree.parents[self._node], ROOT))

    def _stop_editing(self) -> None:
        self.app.pop_screen()

    def on_unmount(self) -> None:
        self._select(NO_NODE)
