"""A lecture: the tree as large as it will go, and one box of text."""

from collections.abc import Sequence
from functools import partial

from tutor.core.tree import NO_NODE
from tutor.explain.phrases import node_name
from tutor.render.terminal.canvas import Canvas
from tutor.session.actions import hosting, lecturing
from tutor.session.actions.table import LECTURE, Sections
from tutor.session.lecture import Lecture
from tutor.session.workspace import Workspace
from tutor.tui.host import MaybeAwaitable
from tutor.tui.screens.base import BaseScreen
from tutor.tui.views.lecture import LectureView
from tutor.tui.widgets.action_view import Handlers


class LectureScreen(BaseScreen):
    """Presents trees and lessons to a class, step by step, with a clicker's few keys."""

    SECTIONS = LECTURE
    HAS_PLACE_BAR = False
    WHEEL_ACTIONS = ("back", "next")

    view: LectureView

    def __init__(self, lecture: Lecture, lab_sections: Sections | None = None) -> None:
        super().__init__(lab_sections)
        self.lecture = lecture
        self.view = LectureView(self, lecture)
        self.say("\n".join(lecturing.opening_notes(self)))

    @property
    def workspace(self) -> Workspace:
        return self.lecture.workspace

    def open_nodes(self) -> Sequence[int] | None:
        """Return the nodes whose children are on show, or None if the tree has no folds."""
        return self.view.open_nodes()

    async def take_node(self, text: str) -> tuple[int, str]:
        """Return the node that an action is meant for, which is the selected one, and its text."""
        return self.workspace.cursor.selected, text

    def handlers(self) -> Handlers:
        return {
            "change_leaf": self._ask_for_a_leaf,
            "read": lambda: self.read_panel(self.lecture.explanation()),
            "close": self._close,
            "set_work": self._set_work,
            "class_table": self._open_class_table,
        }

    def _ask_for_a_leaf(self) -> MaybeAwaitable:
        """Ask for a leaf's new value. Its name is not needed if it is selected."""
        cursor = self.workspace.cursor
        tree = self.workspace.tree
        example = tree.name(next(tree.leaves()))
        question = f"A leaf and its new value, such as {example}=1:"
        if NO_NODE < cursor.selected < len(tree) and tree.is_leaf(cursor.selected):
            question = f"A new value for {node_name(tree, cursor.selected)}, or NAME=VALUE:"
        return self.ask(question, partial(lecturing.change_leaf, self))

    def _close(self) -> None:
        """Go back from a changed search to the lecture, as from any other screen; or else quit."""
        if self.lecture.is_on_detour:
            self.lecture.return_to_prepared()
        else:
            lecturing.finish(self)
            self.host.go_back()

    def update_view(self) -> None:
        lecturing.after_action(self)
        self.view.workspace = self.lecture.workspace
        super().update_view()
        self.view.show_lecture()

    def draw_heading(self, canvas: Canvas) -> None:
        self.view.draw_lecture_heading(canvas, ["predicting"] if self.lecture.predicts else [])

    # In a lecture that is shared. The others start sooner without these imports.

    async def _set_work(self) -> None:
        from tutor.tui.dialogs.set_work import ask_what_to_set

        if chosen := await ask_what_to_set(self.app, hosting.hosted_lab(self).usual_level()):
            kind_name, text = chosen
            await hosting.set_work(self, text, kind_name)

    async def _open_class_table(self) -> None:
        from tutor.tui.dialogs.class_table import show_class_table

        await show_class_table(self.app, hosting.hosted_lab(self))
