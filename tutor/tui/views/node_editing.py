"""Changing a tree without leaving its search: at the selected node, and at its blank leaves."""

from collections.abc import Callable
from functools import partial

from tutor.core.presenter import Explanation
from tutor.core.tree import NO_NODE
from tutor.explain.phrases import node_name, node_subject
from tutor.render.terminal.buttons import Button
from tutor.session import blanks, changes
from tutor.session.actions import changing, conditions
from tutor.session.actions.action import TreeFrontend
from tutor.session.actions.changing import NodeEdit
from tutor.system.errors import TutorError
from tutor.system.text import counted
from tutor.tui.host import host_of
from tutor.tui.terminal.driver import punctuation_for_key
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.tree_view import TreeView

_FOR_BLANKS = (
    Button("Type the values", "fill"),
    Button("Roll the dice", "random"),
    Button("Y Which can be pruned?", "make_letters"),
)
_FOR_A_NEW_TREE = (Button("space Watch it", "play"), Button("E Try it as an exam", "exam"))
# A double click on a node takes the first of these that applies.
DOUBLE_CLICK_OFFERS = (
    Button("Swap MAX and MIN", "swap_root"),
    Button("Change value", "change_value"),
)
_FOR_A_NODE = (
    *DOUBLE_CLICK_OFFERS,
    Button("P Prune it", "prune"),
    Button("Add children", "add_children"),
    Button("Change player", "change_player"),
    Button("Delete", "delete_node"),
    Button("More…", "edit"),
)


class NodeEditing:
    """Says what can be done to a tree in the panel, and asks for the values that that needs."""

    def __init__(self, tree_view: TreeView, frontend: TreeFrontend) -> None:
        self._tree_view = tree_view
        self._frontend = frontend

    def handlers(self) -> Handlers:
        """Return the handlers of the actions that ask for values."""
        return {
            "change_value": self._ask_for_values,
            "type_value": lambda: self._ask_for_values(self._last_character()),
            "fill": self._fill_blanks,
            "add_children": self._ask_for_children,
        }

    @property
    def _selected(self) -> int:
        return self._frontend.workspace.cursor.selected

    @property
    def _awaited(self) -> tuple[int, ...]:
        return self._frontend.workspace.cursor.awaited_leaves

    # What the panel shows

    def offers(self) -> list[Button]:
        """Return the buttons for the selected node, for blank leaves, or for a tree just made."""
        workspace = self._frontend.workspace
        if self._selected == NO_NODE:
            if self._awaited:
                return list(_FOR_BLANKS)
            is_just_made = workspace.work.is_handmade and workspace.cursor.index == 0
            return list(_FOR_A_NEW_TREE) if is_just_made else []
        if not conditions.can_edit_selected(self._frontend):
            return []
        if conditions.is_at_blank_leaf(self._frontend):
            return [
                button._replace(label="Give a value") if button.action == "change_value" else button
                for button in _FOR_A_NODE
            ]
        if self._selected in workspace.tree.unknowns:
            return [
                Button(f"; Move {workspace.tree.unknowns[self._selected]}", "letter"),
                *_FOR_A_NODE,
            ]
        return list(_FOR_A_NODE)

    def describe_blanks(self) -> str:
        """Return how many leaves still want values, as `3 leaves need values`."""
        return counted(len(self._awaited), "leaf needs a value", "leaves need values")

    def explain_blanks(self) -> Explanation:
        """Return the panel's text while the search is waiting for blank leaves."""
        tree = self._frontend.workspace.tree
        node = self._selected
        if node in self._awaited:
            why = f"Type a value for {node_name(tree, node)}, and press Enter."
        elif node == NO_NODE:
            why = (
                "Click a ? and type its value, or roll the dice. "
                "Click the root to choose MAX or MIN."
            )
        elif tree.is_leaf(node):
            why = f"{node_subject(tree, node)} is {tree.stored().leaf_text(node)}."
        else:
            mover = self._frontend.workspace.cursor.frame.presenter.node_view(node).mover
            why = f"{node_subject(tree, node)} is a {mover.name} node."
        return Explanation([self.describe_blanks()], why)

    # Actions

    def _last_character(self) -> str:
        """Return the character of the key that is being answered, or "" if it has none."""
        key = host_of(self._tree_view).last_key
        return key if len(key) == 1 else punctuation_for_key(key) or ""

    async def _fill_blanks(self) -> None:
        self._frontend.workspace.cursor.selected = self._awaited[0]
        await self._ask_for_values()

    async def _ask_for_values(self, typed: str = "") -> None:
        """Ask for the selected node's value. After a blank leaf, go on to the next blank one."""
        if not conditions.is_at_blank_leaf(self._frontend):
            await self._ask_for_new_value(typed)
            return
        goes_on = True
        while goes_on and conditions.is_at_blank_leaf(self._frontend):
            question = f"Value of {node_name(self._frontend.workspace.tree, self._selected)}"
            goes_on = await self._ask(question, changes.with_values, self._select_next_blank, typed)
            typed = ""

    async def _ask_for_new_value(self, typed: str) -> None:
        """Ask for a value in place of the selected node's own. `typed` is any start of it."""
        tree = self._frontend.workspace.tree.stored()
        node = self._selected
        word = "value" if tree.is_leaf(node) else "evaluation"
        what = f"{word} of {node_name(tree, node)}"

        def report() -> None:
            own_message = host_of(self._tree_view).notice  # a row of several values has one
            changing.say_undoable(self._frontend, own_message or f"Changed the {what}.")

        text = typed or tree.leaf_text(node)
        await self._ask(f"New {what}", changes.with_values, report, text, is_suggestion=not typed)

    def _select_next_blank(self) -> None:
        """Select the next blank leaf, going round at the end; or say that the search can start."""
        workspace = self._frontend.workspace
        leaves = blanks.blank_leaves(workspace.document)
        if leaves:
            path = workspace.tree.path
            later = (leaf for leaf in leaves if path(leaf) > path(self._selected))
            workspace.cursor.selected = next(later, leaves[0])
            return
        workspace.cursor.selected = NO_NODE
        if not workspace.cursor.problem:
            how = self._frontend.how_to("next")
            self._frontend.say(f"The search can start: click Next, or {how}.")

    async def _ask_for_children(self) -> None:
        workspace = self._frontend.workspace
        name = node_name(workspace.tree, self._selected)
        example = "(1,2) (3,4)" if workspace.settings.implementation.uses_utilities else "3,12,8"
        await self._ask(
            f"New leaves under {name}, such as {example}",
            changes.with_children,
            partial(changing.say_undoable, self._frontend, f"Added to the children of {name}."),
        )

    async def _ask(
        self,
        question: str,
        edit: NodeEdit,
        on_change: Callable[[], None],
        text: str = "",
        is_suggestion: bool = False,
    ) -> bool:
        """Ask a question, and edit the selected node with the answer. Ask again if it is refused.

        Return whether the tree was changed and the user has not turned to something else.
        """
        from tutor.tui.dialogs.node_prompt import NodePrompt

        app = host_of(self._tree_view)
        workspace = self._frontend.workspace
        document = workspace.document
        locate = partial(self._tree_view.region_of, self._selected)
        prompt = NodePrompt(question, text, locate, is_suggestion=is_suggestion)
        while answer := await app.push_screen_wait(prompt):
            try:
                await changing.edit_node(edit, self._frontend, answer)
                break
            except TutorError as error:
                app.say(str(error), is_error=True)
            prompt = NodePrompt(question, answer, locate, is_suggestion=False)
        has_changed = workspace.document is not document
        if has_changed:
            on_change()
        if prompt.clicked_at is not None:
            app.click_next(prompt.clicked_at)
        return has_changed and prompt.clicked_at is None
