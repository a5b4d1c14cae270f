"""Explore: step through a tree, change it, and save or export it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events

from tutor.core.presenter import Explanation
from tutor.render.terminal import boxes, prose
from tutor.render.terminal.buttons import Button, draw_buttons
from tutor.render.terminal.canvas import Canvas, Style
from tutor.render.terminal.highlights import Highlights
from tutor.session import changes
from tutor.session.actions import filing, stepping
from tutor.session.actions.table import EXPLORE
from tutor.session.welcome import INTRODUCTION
from tutor.session.workspace import Workspace
from tutor.tui.host import MaybeAwaitable, layout_size
from tutor.tui.screens.base import BaseScreen
from tutor.tui.views.stepping import SteppingView
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.canvas_view import CanvasView

if TYPE_CHECKING:
    from tutor.tui.views.run_comparison import RunComparison

_OTHER_ROWS = 4  # the places, the heading, the timeline and the footer
_FEWEST_ROWS_FOR_ALL = 26  # to have the places and the timeline as well as a comparison


class ExploreScreen(BaseScreen):
    """The main screen, which steps through the search of the open tree."""

    SECTIONS = EXPLORE
    WHEEL_ACTIONS = ("back", "next")

    view: SteppingView

    def __init__(
        self, side_workspace: Workspace | None = None, comparison: RunComparison | None = None
    ) -> None:
        """Make the screen.

        `side_workspace` replaces the session's own, as for the search behind a game's move.
        `comparison` is shown for as long as its own tree and settings are open.
        """
        super().__init__()
        self._is_side_trip = side_workspace is not None
        self._comparison = comparison
        self.view = SteppingView(
            self,
            side_workspace or self.session.workspace,
            CanvasView(self._draw_panel, id="panel"),
            get_highlights=self._highlights,
            strip=comparison,
        )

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
    def closes_to_another_screen(self) -> bool:
        return self._is_side_trip or super().closes_to_another_screen

    def handlers(self) -> Handlers:
        return {
            "read": lambda: self.read_panel(self._explanation()),
            "new": self._make_new_tree,
            "exam": self._begin_exam,
            "save": self._save,
            "export": self._export,
            "compare": self._compare_searches,
            "paste": self._open_paste_dialog,
            "practice": lambda: self.host.offer_practice_on(self.workspace.document),
            "learn": partial(self.host.go_to_start_of, "learn"),
            "recommended": self._begin_recommended,
            "library": partial(self.host.go_to_start_of, "library"),
            "close": self._close,
        }

    # What is shown

    @property
    def _active_comparison(self) -> RunComparison | None:
        """The comparison with a learner's run, if there is one and its tree is still open."""
        if self._comparison is not None and self._comparison.applies_to(self.workspace):
            return self._comparison
        return None

    def update_view(self) -> None:
        super().update_view()
        if self._comparison is not None:
            self._make_room_for(self._comparison)
        self.view.show_step(self.place_bar)

    def _make_room_for(self, comparison: RunComparison) -> None:
        """Show the comparison if it applies.

        In a short window it takes the rows of the places and the timeline, so that the smallest
        tree with a deep cut is still whole at 80x24.
        """
        applies = comparison.applies_to(self.workspace)
        is_cramped = applies and self.app.size.height < _FEWEST_ROWS_FOR_ALL
        for widget, is_shown in (
            (comparison, applies),
            (self.place_bar, not is_cramped),
            (self.view.timeline, not is_cramped),
        ):
            if widget is not None and widget.display != is_shown:
                widget.display = is_shown
        self.view.other_rows = _OTHER_ROWS
        if applies and not is_cramped:
            self.view.other_rows += comparison.ROWS
        comparison.redraw()

    def _highlights(self) -> Highlights:
        """Return the cursor's highlights, with those of any comparison."""
        highlights = self.view.cursor_highlights()
        comparison = self._active_comparison
        return highlights if comparison is None else comparison.with_leaves_starred(highlights)

    def _explanation(self) -> Explanation:
        """Return the panel's text, which is on the step or on where a learner's run differs."""
        usual = self.view.explanation()
        comparison = self._active_comparison
        return usual if comparison is None else comparison.explain(self.workspace, usual)

    def draw_heading(self, canvas: Canvas) -> None:
        self.view.draw_heading(canvas, self.workspace.document.title)

    def _draw_panel(self, canvas: Canvas) -> None:
        if self.host.is_introducing:
            _draw_introduction(canvas)
        else:
            self.view.draw_panel(canvas, self._explanation())

    # Actions

    def _close(self) -> None:
        """Return to the screen that led to this search, or else leave Explore."""
        if self._is_side_trip:
            self.workspace.cursor.recording.cancel()
            self.app.pop_screen()
        else:
            self.host.go_back()

    async def _make_new_tree(self) -> None:
        """Let a new tree be typed, and open it."""
        from tutor.tui.dialogs.new_tree import NewTreeDialog

        result = await self.app.push_screen_wait(NewTreeDialog(self.workspace.document))
        if isinstance(result, str):
            await self._open_paste_dialog(result)
        elif result:
            self.workspace.open(result, "the new tree", is_edited=True)
            self.say_all(result.note_lines())

    async def _begin_exam(self) -> None:
        """Begin an exam on the open tree. Raise TutorError if it has no questions."""
        from tutor.learning.practice.exam import Exam
        from tutor.learning.practice.levels import level_for
        from tutor.tui.screens.practice_levels import SETTING_QUESTIONS

        document = self.workspace.document
        level = level_for(None, document.settings, document.tree)
        exam = Exam()
        await self.run_with_progress(SETTING_QUESTIONS, lambda: exam.start(document, level))
        self.host.begin("practise", exam)

    async def _begin_recommended(self) -> None:
        from tutor.learning.course.progress import Progress
        from tutor.tui.screens.following import begin_recommended

        await begin_recommended(self, Progress())

    def _save(self) -> MaybeAwaitable:
        """Ask for a file's name, suggesting one, and save the tree in it."""
        suggestion = f"{filing.file_stem(self.workspace.document)}.tree"
        return self.ask_and_start(self.find_action("save"), suggestion)

    async def _export(self) -> None:
        """Ask what to export, in which format and to which file, and export it."""
        from tutor.tui.dialogs.export import ExportChoices

        choices = ExportChoices(self)
        if await self.app.push_screen_wait(choices.form()):
            await self.ask("Export as:", choices.export, choices.suggested_name(), is_path=True)

    async def _compare_searches(self) -> None:
        """Show the work that each search does on this tree; for MCTS, games against alpha-beta."""
        from tutor.explain.comparison_text import heading
        from tutor.render.terminal.comparison import comparison_rows
        from tutor.tui.dialogs.pager import PagerDialog, text_pager

        glyphs = self.host.glyphs
        if lines := await stepping.play_contest(self):
            width = layout_size(self).width
            self.app.push_screen(text_pager("Games against alpha-beta", lines, width, glyphs))
            return
        comparison, extremes, advice = await stepping.compare_move_orders(self)
        width, height = layout_size(self)
        rows = [
            *comparison_rows(comparison, extremes, (width - 4, height - 3), glyphs),
            [(advice, Style.FAINT)],
        ]
        title = heading(comparison, self.workspace.document.title)
        self.app.push_screen(PagerDialog(title, len(rows), rows.__getitem__))

    async def _open_paste_dialog(self, pasted: str = "") -> None:
        """Let a tree be pasted or typed, starting from any text that was pasted, and open it."""
        from tutor.tui.dialogs.paste import PasteDialog

        if document := await self.app.push_screen_wait(PasteDialog(pasted)):
            filing.open_document(self, changes.with_a_title(document), is_edited=True)

    def on_paste(self, event: events.Paste) -> None:
        self.host.attempt(lambda: self._open_paste_dialog(event.text))


def _draw_introduction(canvas: Canvas) -> None:
    """Draw what a newcomer must know to read the tree, in place of the usual panel."""
    box = boxes.draw_box(
        canvas, 0, canvas.width, boxes.rows_inside(canvas), [("Welcome", Style.STRONG)]
    )
    lines = prose.lines_in(canvas, box, Explanation([], INTRODUCTION))
    advice = "Press → to watch the best move being found, or L to take the course."
    lines += [prose.BLANK_LINE, *prose.lines_in(canvas, box, Explanation([advice], ""))]
    prose.draw_text(canvas, box, lines[: box.height])
    draw_buttons(canvas, box.x + 1, box.bottom, [Button("Start the course", "learn")], box.right)
