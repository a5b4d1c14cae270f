"""The teacher's question on a student's screen, and then its answer."""

from tutor.classroom.live.messages import ActivityPhase
from tutor.classroom.live.work import LabPoll
from tutor.core.presenter import Explanation
from tutor.learning.answers.numbers import YES_OR_NO
from tutor.render.terminal import bars, boxes, prose
from tutor.render.terminal.buttons import Button, draw_buttons
from tutor.render.terminal.canvas import Canvas, Pieces, Style
from tutor.render.terminal.prose import QuestionLayout
from tutor.render.terminal.view import is_folded
from tutor.session import joined_poll
from tutor.session.actions.following import joined_lab
from tutor.session.actions.table import LAB_POLL
from tutor.tui.host import MaybeAwaitable
from tutor.tui.screens.base import BaseScreen
from tutor.tui.views.tree_and_panel import TreeAndPanel
from tutor.tui.widgets import keypad
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.fields import TextField
from tutor.tui.widgets.question_panel import CHOOSE, VERDICTS, QuestionPanel, choice_buttons
from tutor.tui.widgets.tree_view import TreeView

_OTHER_ROWS = 2  # the heading and the footer


class PollScreen(BaseScreen):
    """Takes an answer that can be changed, and says nothing of it until the teacher reveals."""

    SECTIONS = LAB_POLL
    DIGITS_ARE_TYPED = True
    HAS_PLACE_BAR = False

    view: TreeAndPanel

    def __init__(self, poll: LabPoll) -> None:
        super().__init__()
        self._poll = poll
        self._lab = joined_lab(self)
        self._field = TextField(starts_text=poll.question.answer_type.could_start_with)
        self._panel = QuestionPanel(self._draw_panel, self._field)
        self.view = TreeAndPanel(self._panel, _OTHER_ROWS, preferred_rows=range(6, 9))
        self._has_keypad = False  # from the first click

    @property
    def is_asking(self) -> bool:
        """Whether the teacher is still taking answers."""
        return self._lab.phase is ActivityPhase.OPEN

    @property
    def has_typed_text(self) -> bool:
        return self.is_asking and bool(self._field.value)

    @property
    def _is_revealed(self) -> bool:
        return self._lab.phase is ActivityPhase.REVEALED

    def handlers(self) -> Handlers:
        return {
            "answer": self._submit_answer,
            "clear_field": self._field.clear,
            "read": self._read_all,
        }

    # What is shown

    def update_view(self) -> None:
        frame, highlights = self._poll.picture(self._is_revealed)
        self.view.show_tree(frame, highlights, is_folded(frame.tree))
        if self.is_asking:
            self._panel.show_field(self._lay_out_question(self.view.blank_panel()))
        else:
            self._panel.hide_field()
        super().update_view()  # last, because the footer depends on the field

    def draw_heading(self, canvas: Canvas) -> None:
        settings = self._poll.document.settings
        brief_settings = settings.describe(is_brief=True)
        bars.draw_heading(canvas, "The teacher asks", settings.describe(), [], brief_settings)

    def _panel_text(self) -> Explanation:
        """Return where the search stands and what has become of the answer; or the verdict."""
        poll = self._poll
        if self._is_revealed:
            verdict = joined_poll.verdict(self._lab, poll)
            return verdict._replace(working=[poll.question.prompt, *verdict.working])
        lines = [poll.context.situation, joined_poll.receipt(self._lab, poll)]
        return Explanation([poll.question.prompt], "\n".join(filter(None, lines)))

    def _read_all(self) -> None:
        self.read_panel(self._panel_text())

    def _lay_out_question(self, canvas: Canvas) -> QuestionLayout:
        question = self._poll.question
        box = boxes.inside(canvas)
        lines = prose.lines_in(canvas, box, Explanation([], self._poll.context.situation))
        label = question.answer_type.field_label
        return prose.lay_out_question(canvas, box, lines, question.prompt, label)

    def _panel_title(self) -> Pieces:
        """Return the verdict; or until there is one, what has become of the answer."""
        if self._is_revealed:
            return [("Revealed: ", Style.STRONG), VERDICTS[self._poll.result.outcome]]
        if self.is_asking and self._poll.choice:
            style = Style.STRONG if self._lab.is_work_saved else Style.PLAIN
            return [(joined_poll.receipt(self._lab, self._poll), style)]
        return [("Predict", Style.CURRENT)]

    def _draw_panel(self, canvas: Canvas) -> None:
        rows = boxes.rows_inside(canvas)
        box = boxes.draw_box(canvas, 0, canvas.width, rows, self._panel_title())
        if not self.is_asking:
            prose.draw_text(canvas, box, prose.lines_in(canvas, box, self._panel_text()), "Tab")
            return
        prose.draw_text(canvas, box, self._lay_out_question(canvas).lines, "Tab")
        choices = self._poll.question.answer_type.choices
        if self._has_keypad and not choices:
            keypad.draw_keypad(canvas, box, box.bottom, [Button("OK", "answer")])
        else:
            buttons = choice_buttons(canvas, box, choices)
            draw_buttons(canvas, box.x + 1, box.bottom, buttons, box.right)

    # Answering

    def on_input_changed(self) -> None:
        """Take a y or an n as the answer at once, and swallow the rest of its word."""
        if self.is_asking and self._poll.question.answer_type is YES_OR_NO and self._field.value:
            for letter in self._field.take_text().lower():
                if letter in "yn":
                    self._poll.answer(letter)

    def _submit_answer(self) -> None:
        if text := self._field.take_text():
            self._poll.answer(text)
        elif not self._poll.choice:
            self.say(self._poll.question.answer_type.advice)

    # The mouse

    def on_mouse_down(self) -> None:
        self._has_keypad = True

    def press_button(self, action_name: str, number: int) -> MaybeAwaitable:
        if action_name == keypad.KEYPAD:
            keypad.press_in_field(self._field, number)
        elif action_name == CHOOSE and self.is_asking:
            self._poll.answer(self._poll.question.answer_type.choices[number])
        else:
            return super().press_button(action_name, number)
        return None

    def on_tree_view_node_clicked(self, message: TreeView.NodeClicked) -> None:
        answer_type = self._poll.question.answer_type
        if self.is_asking and answer_type is not YES_OR_NO:
            keypad.type_node(self._field, answer_type, self._poll.context.before.tree, message.node)
