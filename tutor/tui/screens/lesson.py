"""A lesson, which is taught on a live tree."""

from collections.abc import Sequence

from tutor.core.panels import table_panels
from tutor.core.presenter import Explanation
from tutor.explain.hiding import ScreenPart
from tutor.render.terminal import boxes, panel, panes, prose
from tutor.render.terminal.buttons import Button, buttons_width, draw_buttons
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style
from tutor.render.terminal.card import draw_card
from tutor.render.terminal.prose import QuestionLayout
from tutor.session.actions.action import Action, as_sentence
from tutor.session.actions.table import LESSON, PLACES
from tutor.session.course import closing_questions
from tutor.session.lesson import LessonProgress
from tutor.session.workspace import Workspace
from tutor.tui.dialogs.search_settings import settings_form, short_settings_form
from tutor.tui.screens.base import BaseScreen
from tutor.tui.screens.practice_levels import SETTING_QUESTIONS
from tutor.tui.views.stepping import SteppingView
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.fields import TextField
from tutor.tui.widgets.question_panel import QuestionPanel

_NARROWEST_STEP_BOX = 33  # columns
_TABLE_WIDTH = 31
# While a question is open, any other action might give its answer away.
_ACTIONS_WHILE_ASKING = frozenset(
    ["answer", "clear_field", "show", "previous_screen", "read", "glossary"]
    + ["help", "close", "palette", "theme"]
    + [action.name for action in PLACES]
)
_ACTIONS_WITHOUT_A_TREE = _ACTIONS_WHILE_ASKING | {"go_on"}


class LessonScreen(BaseScreen):
    """Shows a lesson's pages under its tree, and takes the answers to its questions."""

    SECTIONS = LESSON
    DIGITS_ARE_TYPED = True
    WHEEL_ACTIONS = ("back", "next")

    view: SteppingView

    def __init__(self, progress: LessonProgress) -> None:
        super().__init__()
        self._progress = progress
        self.session.lesson = progress
        field = TextField(starts_text=lambda character: character not in "q?")
        self._panel = QuestionPanel(self._draw_panel, field)
        self.view = SteppingView(self, progress.workspace, self._panel)
        self.say(" ".join(progress.notices))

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
    def is_asking(self) -> bool:
        """Whether the page has a question that has not been answered."""
        return self._progress.is_asking

    @property
    def has_task(self) -> bool:
        """Whether the page has a question or a task that has not been done."""
        return self._progress.has_task

    @property
    def has_typed_text(self) -> bool:
        return self.is_asking and bool(self._panel.field.value)

    def has(self, action: Action) -> bool:
        """Return whether an action applies at present. Few do at a question, or with no tree."""
        if self.is_asking and action.name not in _ACTIONS_WHILE_ASKING:
            return False
        if not self._progress.screen.shows_tree and action.name not in _ACTIONS_WITHOUT_A_TREE:
            return False
        return super().has(action)

    def handlers(self) -> Handlers:
        return {
            "answer": self._submit_answer,
            "clear_field": self._panel.field.clear,
            "go_on": self._go_to_next_page,
            "show": self._show_answer,
            "previous_screen": lambda: self._progress.go(self._progress.number - 1),
            "read": self._read_page_and_step,
            "edit": self._open_editor,
            "set": self._open_settings,
        }

    # What is shown

    def update_view(self) -> None:
        if self._progress.check():  # here, because the editor or a form may have done the task
            self.view.autoplay.stop()
        self.view.workspace = self._progress.workspace
        tree = self.workspace.tree
        is_tall = tree.is_lazy or tree.stored().height >= 4
        self.view.preferred_rows = range(7 if is_tall else 8, 11)
        self.view.click_selects = not self.is_asking
        self.view.timeline_seeks = not self.is_asking
        super().update_view()
        shows_tree = self._progress.screen.shows_tree
        if self.view.timeline is not None and self.view.timeline.display != shows_tree:
            self.view.timeline.display = shows_tree
        if shows_tree:
            self.view.show_step(self.place_bar)
        else:
            self.view.show_no_step(self.place_bar)
        if self.is_asking:
            self._panel.show_field(self._lay_out_question(self.view.blank_panel()))
        else:
            self._panel.hide_field()

    def draw_heading(self, canvas: Canvas) -> None:
        if self._progress.screen.shows_tree:  # otherwise the card has the title
            self.view.draw_heading(canvas, self._progress.lesson.title)

    def _page_text(self) -> Explanation:
        """Return the page's text, with advice if the learner has changed what its task needs."""
        text = self._progress.explanation
        if not self._progress.has_strayed:
            return text
        advice = f"the task needs the tree and settings as they were: {self.how_to('undo')} to undo"
        return text._replace(why=f"{text.why}\n{as_sentence(advice)}")

    def _table_beside_text(self, canvas: Canvas) -> str | None:
        """Return the name of the search's table, if it has one and the text fits beside it."""
        if self._progress.is_over:
            return None
        tables = table_panels(self.view.frame.presenter.panels())
        if not tables:
            return None
        width = canvas.width - _TABLE_WIDTH - 4
        rows = boxes.rows_inside(canvas)
        if self.is_asking:
            rows -= len(canvas.wrap(self._progress.screen.ask, width)) + 1
        fits = len(prose.text_lines(canvas, self._page_text(), width, rows)) <= rows
        return tables[0].name if fits else None

    def _lay_out_question(self, canvas: Canvas) -> QuestionLayout:
        """Lay out the page's text, its question and the field, beside any table."""
        box = boxes.inside(canvas)
        if self._table_beside_text(canvas):
            box = box._replace(width=box.width - _TABLE_WIDTH)
        lines = prose.lines_in(canvas, box, self._page_text())
        question = self._progress.screen.ask
        return prose.lay_out_question(canvas, box, lines, question, "Your answer:")

    def _draw_panel(self, canvas: Canvas) -> None:
        if not self._progress.screen.shows_tree:
            title = self._progress.lesson.title
            box = draw_card(canvas, self._page_title(), title, self._page_text().why)
            self._draw_page_buttons(canvas, box)
            return
        width = self._draw_side_box(canvas)
        box = boxes.draw_box(canvas, 0, width, boxes.rows_inside(canvas), self._page_title())
        if self.is_asking:
            lines = self._lay_out_question(canvas).lines
        else:
            lines = prose.lines_in(canvas, box, self._page_text())
        prose.draw_text(canvas, box, lines)
        self._draw_page_buttons(canvas, box)

    def _draw_page_buttons(self, canvas: Canvas, box: Box) -> None:
        """Draw the buttons that turn the page or help with its task, in the box's bottom border.

        The one that goes on is far from Show me, so that a double click gives no answer away.
        """
        progress = self._progress
        helps = [Button("Page before", "previous_screen")] if progress.number else []
        helps = self.available_buttons([*helps, Button("Show me", "show")])
        x = draw_buttons(canvas, box.x + 1, box.bottom, helps, box.right)
        if self.is_asking:
            onward = [Button("Answer", "answer")]
        elif progress.is_over:
            onward = [Button("Questions" if progress.lesson.skills else "What next", "go_on")]
        else:
            onward = [] if self.has_task else [Button("Next page", "go_on")]
        x = max(x, box.right - 1 - buttons_width(canvas, onward))
        draw_buttons(canvas, x, box.bottom, onward, box.right)

    def _draw_side_box(self, canvas: Canvas) -> int:
        """Draw the search's table or the step's explanation on the right, if there is room.

        Return the width that is left for the page's text.
        """
        progress = self._progress
        frame = self.view.frame
        rows = boxes.rows_inside(canvas)
        if table := self._table_beside_text(canvas):
            x = canvas.width - _TABLE_WIDTH
            box = boxes.draw_box(canvas, x, _TABLE_WIDTH, rows, [(table, Style.PLAIN)])
            panes.Panes(frame).draw(canvas, box, table)
            return x
        if progress.is_over or not (progress.screen.goal or frame.index != progress.opening_step):
            return canvas.width
        x = canvas.width - max(_NARROWEST_STEP_BOX, canvas.width * 2 // 5)
        if len(prose.text_lines(canvas, self._page_text(), x - 4, rows)) > rows:
            return canvas.width
        box = boxes.draw_box(canvas, x, canvas.width - x, rows, [("This step", Style.PLAIN)])
        window = panes.Panes(frame, self.workspace.cursor.selected).number_line
        panel.draw_explanation(canvas, box, frame, self.view.explanation(), window)
        return x

    def _page_title(self) -> Pieces:
        """Return the page's number, and the key that leads on from it."""
        progress = self._progress
        number = f"{progress.number + 1} of {len(progress.lesson.screens)}"
        style = Style.BEST if progress.result else Style.KEY
        title = [("The end" if progress.is_over else number, style)]
        if progress.is_over and self.has_task:
            title.append((" · Tab shows an answer", Style.PLAIN))
        elif not progress.is_over and not self.has_task:
            title.append((" · Enter goes on", Style.PLAIN))
        return title

    # Actions

    def _submit_answer(self) -> None:
        """Give the typed answer to the lesson. With nothing typed, try to go on."""
        if text := self._panel.field.take_text():
            self._progress.answer(text)
        else:
            self._go_to_next_page()

    async def _begin_closing_questions(self) -> None:
        lesson = self._progress.lesson
        drill = await self.run_with_progress(SETTING_QUESTIONS, lambda: closing_questions(lesson))
        self.host.begin("learn", drill)

    def _go_to_next_page(self) -> None:
        """Turn the page, unless it has a question. After the last come the generated questions."""
        if self._progress.is_over and self._progress.lesson.skills:
            self.host.attempt(self._begin_closing_questions)
        elif self._progress.is_over:
            self.host.go_to_start_of("learn")
        elif self.is_asking:
            self.say("Type your answer, or press Tab to see it.")
        else:
            self._progress.go(self._progress.number + 1)

    def _show_answer(self) -> None:
        self._panel.field.take_text()
        self._progress.show_solution()

    def _read_page_and_step(self) -> None:
        """Show the page's whole text in a dialog, with its question or the step's explanation."""
        text = self._page_text()
        screen = self._progress.screen
        step = self.view.explanation()
        shows_step = screen.shows_tree and not self.is_asking
        rest = [*step.working, step.why] if shows_step else [screen.ask]
        self.read_panel(text._replace(why="\n".join([text.why, "", *rest])))

    def _open_settings(self) -> None:
        """Open the form of settings. If the others are hidden, it has only those of the task."""
        screen = self._progress.screen
        if screen.goal_options and ScreenPart.OTHER_SETTINGS in screen.hidden:
            self.app.push_screen(short_settings_form(self, screen.goal_options))
        else:
            self.app.push_screen(settings_form(self))

    def _open_editor(self) -> None:
        """Open the editor, which keeps the page's task in sight."""
        has_open_task = self.has_task and not self._progress.is_over
        self.view.open_editor(self._progress.screen.text_with_keys if has_open_task else "")
