"""The tree's editor. Digits and small letters type a value; capitals change the tree's shape."""

from collections.abc import Iterable, Sequence
from functools import partial
from inspect import isawaitable

from textual import events
from textual.message import Message
from textual.widget import Widget

from tutor.core import editing
from tutor.core.frame import Frame
from tutor.core.move_order import MoveOrder
from tutor.core.node_rules import rule_at
from tutor.core.presenter import Explanation
from tutor.core.run import unsearched_frame
from tutor.core.tree import CHANCE, NO_NODE, ROOT
from tutor.explain.hiding import hide_parts
from tutor.explain.phrases import evaluation_text
from tutor.formats.document import Document
from tutor.render.terminal import bars, boxes, labels, prose
from tutor.render.terminal.buttons import Button, draw_buttons_at_foot
from tutor.render.terminal.canvas import Canvas, Style
from tutor.session import changes, selection, typed_values
from tutor.session.actions.action import Action
from tutor.session.actions.changing import edit_node, set_rule
from tutor.session.actions.table import EDITOR
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError
from tutor.tui.screens.base import BaseScreen
from tutor.tui.views.stepping import SteppingView
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.fields import LabelledField, TextField
from tutor.tui.widgets.tree_view import TreeView

_CHILDREN_ADVICE = "Type its children: 3,12,8. With names, begin with a bracket: (X(3,5),Y=2)."
_MOST_NODES_PREVIEWED = 1_000  # in a larger tree, typed text is drawn only once it is taken
_PANEL_ROWS = range(4, 5)


class ValueField(TextField):
    """The field for a node's value. Space ends a lone value as Enter does; Esc discards it."""

    class Pasted(Message):
        """Text was pasted, which may be the values of many leaves."""

        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self) -> None:
        super().__init__(command_keys=("left", "right", "e"))
        self.lists_children = False  # whether a row that is typed now is the node's children

    @property
    def _is_inside_brackets(self) -> bool:
        return self.value.count("(") > self.value.count(")")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if key == "escape":
            return bool(self.value)
        if self._is_inside_brackets and key in ("left", "right", "e"):  # as in a node's name
            return True
        return super().check_consume_key(key, character)

    def insert_paste(self, text: str) -> None:
        """Post the pasted text, and leave the field as it is."""
        self.post_message(self.Pasted(text))

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            self.take_text()
        elif event.key == "space":
            if self.value and (self.lists_children or self._is_inside_brackets):
                return
            event.prevent_default()
            if self.value and not self.value.endswith(","):
                self.post_message(self.Submitted(self, self.value))


class EditorScreen(BaseScreen):
    """Edits the selected node of a workspace's tree, and draws what is typed at each key.

    It shows nothing of the search, so that the tree can still be tried as an exam. Only a lesson's
    task, which is about the result, has that shown.
    """

    SECTIONS = EDITOR
    DIGITS_ARE_TYPED = True
    WHEEL_ACTIONS = ("previous_node", "next_node")

    view: SteppingView

    def __init__(
        self,
        workspace: Workspace,
        wants_folds: bool | None,
        lesson_task: str = "",
    ) -> None:
        """Make the screen.

        It starts at any selected node, and otherwise at the first node to fill in. A `lesson_task`
        is shown in place of the usual advice.
        """
        super().__init__()
        self._lesson_task = lesson_task
        self._first_document = workspace.document
        self._shown_document = workspace.document  # with the text that is being typed
        self._unsearched_frame: Frame | None = None
        self._field = ValueField()
        self._value_row = LabelledField("", self._field)
        panel = CanvasView(self._draw_panel, id="panel")
        self.view = SteppingView(self, workspace, panel, has_timeline=False)
        self.view.wants_folds = wants_folds
        if not lesson_task:
            self.view.preferred_rows = _PANEL_ROWS
        self.view.click_selects = False  # any typed value has to be applied first
        if not NO_NODE < self._node < len(workspace.tree):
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
            "previous_leaf": self._select_previous_leaf,
            "left": partial(self._select_along_level, -1),
            "right": partial(self._select_along_level, 1),
            "previous_node": partial(self._select_node, -1),
            "next_node": partial(self._select_node, 1),
            "parent": self._select_parent,
            "rule": partial(self._choose_rule, is_for_level=False),
            "level_rule": partial(self._choose_rule, is_for_level=True),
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
        document = self.workspace.document
        self._field.lists_children = typed_values.lists_children(document, self._node, ",")
        if document is not self._first_document and not self._lesson_task:
            self.workspace.cursor.wanted_step = 0  # a later step would give the answer away
        self.view.show_step(None, self._frame_to_show())
        self._value_row.show(f"{labels.short_name(self.workspace.tree, self._node)} =")

    def _frame_to_show(self) -> Frame:
        """Return the tree with whatever is being typed; or for a lesson's task, its search."""
        document = self._with_typed_text()
        if document is not self._shown_document:
            self._shown_document = document
            self._unsearched_frame = None
        if self._lesson_task and document is self.workspace.document:
            frame = self.workspace.cursor.frame
            # Another pass, or a growing tree, may hide children or show them in another order.
            if not (frame.pass_number or frame.move_order.is_growing):
                return frame
        if self._unsearched_frame is None:
            self._unsearched_frame = unsearched_frame(document.tree, document.settings)
            hide_parts(self._unsearched_frame.trace, self.workspace.hidden)
        return self._unsearched_frame

    def _with_typed_text(self) -> Document:
        """Return the document as it will be once the field's text is taken.

        While the text cannot be read, as half way through `27/35`, return the one last shown.
        """
        document = self.workspace.document
        text = self._field.value.strip()
        if not text or len(document.tree) > _MOST_NODES_PREVIEWED:
            return document
        try:
            return changes.with_typed_text(document, self._node, text).document
        except TutorError:
            return self._shown_document if len(text) > 1 else document

    def draw_heading(self, canvas: Canvas) -> None:
        title = self.workspace.document.title
        presenter = self.view.frame.presenter
        brief_settings = presenter.settings_text(is_brief=True)
        bars.draw_heading(canvas, title, presenter.settings_text(), [], brief_settings)

    def _draw_panel(self, canvas: Canvas) -> None:
        """Draw what the node holds, what can be typed there, and a button for each other edit."""
        node = max(self._node, ROOT)
        title = [(self._describe_node(node), Style.STRONG)]
        box = boxes.draw_box(canvas, 0, canvas.width, boxes.rows_inside(canvas), title)
        lines = [self._lesson_task or self._advice(node)]
        if self._lesson_task:
            lines.append(self.workspace.cursor.problem or self._describe_result())
        elif self.workspace.cursor.problem:
            lines.append(self.workspace.cursor.problem)
        explanation = Explanation([], "\n".join(lines))
        if len(prose.lines_in(canvas, box, explanation)) < box.height:
            box = draw_buttons_at_foot(canvas, box, self._buttons(node))
        for y, (line, style) in enumerate(prose.lines_in(canvas, box, explanation)[: box.height]):
            canvas.write(box.x + 1, box.y + y, prose.coloured(line, style))

    def _buttons(self, node: int) -> list[Button]:
        """Return a button for each edit that suits a node. Its label begins with its key."""
        tree = self.workspace.tree
        labels_by_action = {"add": "add child", "rename": "rename"}
        if node != ROOT:
            labels_by_action["delete"] = "delete"
        if not tree.is_leaf(node):
            labels_by_action["kind"] = "kind"
            labels_by_action["level_kind"] = "level"
            labels_by_action["rule"] = "rule"
        if node != ROOT and tree.kinds[tree.parents[node]] is CHANCE:
            labels_by_action["probability"] = "probability"
        labels_by_action["done"] = "done"
        return [
            Button(f"{self.key_for(action)} {label}", action)
            for action, label in labels_by_action.items()
        ]

    def _describe_node(self, node: int) -> str:
        """Return the panel's first line, which names the node and what it holds."""
        tree = self.workspace.tree
        if tree.playout_counts:
            return f"Editing {tree.name(node)}: {tree.playout_counts.get(node, 'no counts')}"
        if labels.is_named_after_its_letter(tree, node):
            return f"Editing the unknown leaf {tree.name(node)}"
        if tree.is_leaf(node):
            return f"Editing leaf {tree.name(node)} = {labels.leaf_text(tree, node)}"
        description = f"Editing {tree.name(node)}, a {rule_at(tree, node).name} node"
        if node in tree.rules:
            description = f"Editing {tree.name(node)}, with the rule {labels.rule_text(tree, node)}"
        if evaluation := evaluation_text(tree, node):
            return f"{description}: {evaluation}"
        return description

    def _advice(self, node: int) -> str:
        """Return a sentence on what can be typed at a node."""
        document = self.workspace.document
        is_leaf = document.tree.is_leaf(node)
        if document.settings.implementation.uses_utilities:
            if is_leaf:
                return "Type a number for each player (1,2,6), then Enter."
            return "Type its children, such as (1,2,6) (4,2,3), then Enter."
        if document.tree.playout_counts:
            return "Type wins/visits: 27/35. Brackets give it children: (3/5,1/2). Then Enter."
        if is_leaf:
            return "Type a value (3, -2.5, inf, x, =A) or a row 2,4,6. Brackets give children."
        if typed_values.reads_own_number(document, node):
            return "Type its evaluation, or _ for none. Brackets give it children: (3,12,8)."
        if node == ROOT:
            return f"{_CHILDREN_ADVICE} For MCTS, type its wins/visits, such as 4/10."
        return f"{_CHILDREN_ADVICE} One number fills a blank child, or else is its evaluation."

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
            await edit_node(changes.with_typed_text, self, text)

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

    # Rules

    async def _choose_rule(self, is_for_level: bool) -> None:
        """Give the node, or its whole level, a rule that is chosen from a menu or typed."""
        from tutor.session.rules import inner_nodes_at
        from tutor.tui.dialogs.rule_menu import TYPE_IT, rule_menu

        tree = self.workspace.tree.stored()
        nodes = inner_nodes_at(tree, tree.depths[self._node]) if is_for_level else [self._node]
        apply_rule = partial(set_rule, self, is_for_level=is_for_level)
        text = await self.app.push_screen_wait(rule_menu(tree, nodes, can_type=True))
        if text == TYPE_IT:
            await self.ask("The rule, such as rank=2:", apply_rule)
        elif text:
            await apply_rule(text)

    # Moving the selection

    def _select(self, node: int | None) -> None:
        """Select a node. Given None, keep the selection."""
        if node is not None:
            self.workspace.cursor.selected = node

    def _select_next_to_fill(self) -> None:
        """Select the next leaf, or the next node of the row; or say that there is none."""
        document = self.workspace.document
        if typed_values.reads_own_number(document, self._node):
            following = typed_values.next_to_fill(document, self._node)
        else:
            following = selection.next_on_level(document.tree.stored(), self._node, 1)
        self._select(following)
        if following is None:
            is_a_leaf = document.tree.is_leaf(self._node) and not document.tree.playout_counts
            which = "leaf" if is_a_leaf else "node in its row"
            self.host.add_notice(f"That was the last {which}. Press e to stop editing.")

    def _select_previous_leaf(self) -> None:
        move_order = MoveOrder(self.workspace.tree, self.workspace.settings)
        self._select(selection.next_leaf(move_order, self._node, -1))

    def _select_along_level(self, direction: int) -> None:
        """Select the next node at the same depth, to the right (1) or to the left (-1)."""
        self._select(selection.next_on_level(self.workspace.tree.stored(), self._node, direction))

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
