"""A round of practice or a drill, in which the learner says what comes next."""

from random import Random

from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.learning.answers.numbers import YES_OR_NO
from tutor.learning.course.recommendation import recommend
from tutor.learning.course.report import skills_line
from tutor.learning.practice.drill import Drill
from tutor.learning.practice.rounds import feedback_on
from tutor.learning.practice.step_practice import StepPractice
from tutor.learning.question import context_of
from tutor.learning.result import Result
from tutor.render.terminal import bars, boxes, prose
from tutor.render.terminal.buttons import Button, draw_buttons
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.prose import QuestionLayout
from tutor.render.terminal.view import is_folded
from tutor.session.actions.action import Action
from tutor.session.actions.table import PRACTICE, Sections
from tutor.tui.host import MaybeAwaitable
from tutor.tui.screens.following import MarkedWorkScreen, begin_recommended
from tutor.tui.screens.practice_levels import SETTING_QUESTIONS, next_tree_handlers
from tutor.tui.views.tree_and_panel import TreeAndPanel
from tutor.tui.widgets import keypad
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.course_bars import START, draw_lines, recommendation_lines
from tutor.tui.widgets.fields import TextField
from tutor.tui.widgets.question_panel import CHOOSE, VERDICTS, QuestionPanel, choice_buttons
from tutor.tui.widgets.tree_view import TreeView

_OTHER_ROWS = 3  # the places, the heading and the footer
_TITLE_WIDTH = 52  # columns of the panel's top border that the ticks and crosses leave alone
_AT_THE_END = (START, Button("More of these", "again"), Button("Back to the lecture", "leave_work"))
_REST_OF_YES_OR_NO = {"y": "es", "n": "o"}


class RoundScreen(MarkedWorkScreen):
    """Asks a round's questions one by one, and shows the feedback on each answer."""

    SECTIONS = PRACTICE
    DIGITS_ARE_TYPED = True

    view: TreeAndPanel

    def __init__(
        self, practice: StepPractice | Drill, lab_sections: Sections | None = None
    ) -> None:
        super().__init__(lab_sections)
        self._practice = practice
        self.session.add_practice(practice)
        self._field = TextField(starts_text=self._could_start_an_answer)
        self._panel = QuestionPanel(self._draw_panel, self._field)
        self.view = TreeAndPanel(self._panel, _OTHER_ROWS, preferred_rows=range(7, 10))
        self._reviewed: Result | None = None  # the answer whose feedback is on show
        # A y or an n is taken at once. This is the rest of its word, which a typist may add from
        # habit, and which is ignored. It is None once anything else has been pressed.
        self._habitual_rest: str | None = None
        self._has_keypad = False  # from the first click
        self._start_round()

    def _start_round(self) -> None:
        self.say(self._practice.take_notice())
        self._field.take_text()
        self._reviewed = None
        self._habitual_rest = None
        self.forget_progress()

    @property
    def has_levels(self) -> bool:
        """Whether this is a round, whose level can be changed, and not a drill."""
        return isinstance(self._practice, StepPractice)

    @property
    def is_reviewing(self) -> bool:
        """Whether the feedback on an answer is on show."""
        return self._reviewed is not None

    @property
    def is_over(self) -> bool:
        """Whether the round's final score is on show."""
        return self._practice.round.is_over and not self.is_reviewing

    @property
    def is_asking(self) -> bool:
        """Whether a question is waiting for its answer."""
        return not (self.is_reviewing or self.is_over)

    @property
    def has_typed_text(self) -> bool:
        return self.is_asking and bool(self._field.value)

    @property
    def can_look_back(self) -> bool:
        """Whether the answer before had feedback, which can be shown again."""
        results = self._practice.round.results
        if self.is_reviewing or self.has_typed_text or not results:
            return False
        return bool(feedback_on(results[-1]).why)

    def handlers(self) -> Handlers:
        practice = self._practice
        if isinstance(practice, Drill):
            more: Handlers = {"again": lambda: self._begin_another_drill(practice)}
        else:
            more = next_tree_handlers(self, practice, self._start_round, is_exam=False)
        return {
            **more,
            "recommended": lambda: begin_recommended(self, self.final_progress, closes=True),
            "answer": self._submit_answer,
            "clear_field": self._field.clear,
            "hint": self._give_hint,
            "go_on": self._dismiss_feedback,
            "look_back": self._look_back,
            "read": lambda: self.read_panel(self._panel_text()),
        }

    async def _begin_another_drill(self, last: Drill) -> None:
        progress = self.final_progress
        drill = await self.run_with_progress(
            SETTING_QUESTIONS, lambda: progress.drill(last.skills, Random(), last.lesson)
        )
        self.host.begin(self.app.current_mode, drill)

    # What is shown

    def update_view(self) -> None:
        this_round = self._practice.round
        highlights = Highlights()
        if self._reviewed:
            frame = context_of(self._reviewed.question).after
        elif self.is_asking:
            context = this_round.context
            frame = context.before
            highlights = context.highlights
        elif isinstance(self._practice, Drill):  # its last tree need not be searched to the end
            frame = context_of(this_round.questions[-1]).after
        else:
            frame = Frame.last(this_round.trace)
        self.view.show_tree(frame, highlights, is_folded(frame.tree))
        if self.is_asking:
            self._panel.show_field(self._lay_out_question(self.view.blank_panel()))
        else:
            self._panel.hide_field()
        super().update_view()  # last, because the footer depends on the field

    def draw_heading(self, canvas: Canvas) -> None:
        this_round = self._practice.round
        if self._reviewed:
            question = self._reviewed.question
        else:
            question = this_round.questions[-1] if this_round.is_over else this_round.question
        settings = self._practice.settings_to_show(question)
        method = settings.describe() if settings else ""
        brief_method = settings.describe(is_brief=True) if settings else ""
        facts = [f"score {this_round.score}"]
        bars.draw_heading(canvas, self._practice.title, method, facts, brief_method)

    def _panel_text(self) -> Explanation:
        """Return the feedback on an answer, the final report, or the question with its hints."""
        this_round = self._practice.round
        if self._reviewed:
            return feedback_on(self._reviewed)
        if this_round.is_over:
            skills = (question.skill for question in this_round.questions)
            report = [*this_round.summary(), skills_line(self.final_progress, skills)]
            return Explanation([], "\n".join(report))
        context = this_round.context
        hints = [f"Hint: {hint}" for hint in context.hints[: this_round.hints_given]]
        return Explanation([this_round.question.prompt], "\n".join([context.situation, *hints]))

    def _lay_out_question(self, canvas: Canvas) -> QuestionLayout:
        """Lay out the situation, any hints, the question and the field."""
        question = self._practice.round.question
        box = boxes.inside(canvas)
        lines = prose.lines_in(canvas, box, Explanation([], self._panel_text().why))
        label = question.answer_type.field_label
        return prose.lay_out_question(canvas, box, lines, question.prompt, label)

    def _panel_title(self) -> Pieces:
        """Return the question's number, with the verdict once it has been answered."""
        this_round = self._practice.round
        if self.is_over:
            return [(f"The {self._practice.NOUN} is over. Score {this_round.score}", Style.STRONG)]
        number = len(this_round.results) + 1 if self.is_asking else len(this_round.results)
        title = [(f"Question {number} of {len(this_round.questions)}", Style.STRONG)]
        if self._reviewed:
            title += [(": ", Style.STRONG), VERDICTS[self._reviewed.outcome]]
        return title

    def _draw_panel(self, canvas: Canvas) -> None:
        box = boxes.draw_box(
            canvas, 0, canvas.width, boxes.rows_inside(canvas), self._panel_title()
        )
        self._draw_ticks(canvas)
        self._draw_buttons(canvas, box)
        if self.is_asking:
            lines = self._lay_out_question(canvas).lines
        elif self.is_over:
            if self.offers("recommended"):
                box = self._draw_recommendation(canvas, box)
            lines = prose.lines_in(canvas, box, self._panel_text())
            if len(lines) > box.height:  # the mistakes matter more than the line on skills
                summary = "\n".join(self._practice.round.summary())
                lines = prose.lines_in(canvas, box, Explanation([], summary))
        else:
            lines = prose.lines_in(canvas, box, self._panel_text())
        prose.draw_text(canvas, box, lines, "Tab")

    def _draw_recommendation(self, canvas: Canvas, box: Box) -> Box:
        """Draw what to do next on the last rows of a box, and return the space left above."""
        recommendation = recommend(self.final_progress)
        lines = recommendation_lines(canvas, recommendation, box.width - 2)[: box.height - 1]
        draw_lines(canvas, Box(box.x, box.bottom - len(lines), box.width, len(lines)), lines)
        return box._replace(height=box.height - len(lines))

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        """Draw the choices, the keypad or the way on, over the panel's bottom border."""
        if self.is_reviewing:
            buttons = [Button("Go on", "go_on")]
        elif self.is_over:
            buttons = self.available_buttons(_AT_THE_END)
        else:
            choices = self._practice.round.question.answer_type.choices
            buttons = choice_buttons(canvas, box, choices)
            if self._has_keypad and not choices:
                keypad.draw_keypad(canvas, box, box.bottom, [Button("OK", "answer")])
            elif self._has_keypad and self.has_typed_text:
                buttons.append(Button("OK", "answer"))
        draw_buttons(canvas, box.x + 1, box.bottom, buttons, box.right)

    def _draw_ticks(self, canvas: Canvas) -> None:
        """Draw a tick or a cross for each of the latest answers, on the panel's top border."""
        room = max(1, canvas.width - _TITLE_WIDTH)
        tick = canvas.glyphs.right_mark, Style.CHOSEN
        cross = canvas.glyphs.wrong_mark, Style.ERROR
        results = self._practice.round.results[-room:]
        marks = [cross if result.is_error else tick for result in results]
        if marks:
            space = " ", Style.PLAIN
            canvas.write(canvas.width - len(marks) - 4, 0, [space, *marks, space])

    # Answering

    def _could_start_an_answer(self, character: str) -> bool:
        """Return whether an answer to the question can begin with a letter that is a command."""
        if not self.is_asking:
            return False
        return self._practice.round.question.answer_type.could_start_with(character)

    def on_input_changed(self) -> None:
        """Take a y or an n as the answer at once, and swallow the rest of its word."""
        text = self._field.value.lower()
        if not text:
            return
        if self._habitual_rest and self._habitual_rest.startswith(text):
            self._habitual_rest = self._habitual_rest[len(self._field.take_text()) :]
            return
        self._habitual_rest = None
        this_round = self._practice.round
        wants_yes_or_no = self.is_asking and this_round.question.answer_type is YES_OR_NO
        # After the last question, an Enter from habit would leave the score unseen.
        is_last = len(this_round.results) + 1 == len(this_round.questions)
        if wants_yes_or_no and text in _REST_OF_YES_OR_NO and not is_last:
            self._show_result(this_round.answer(text))
            self._habitual_rest = _REST_OF_YES_OR_NO[text]

    def perform(self, action: Action) -> MaybeAwaitable:
        """Perform an action. If an Enter from habit may hide a verdict, repeat that as a notice."""
        follows_y_or_n = self._habitual_rest is not None and self.host.last_key == "enter"
        self._habitual_rest = None
        if follows_y_or_n and self.is_asking:
            return None  # the answer was right, and nothing is typed for the next question
        if follows_y_or_n and self._reviewed and self._reviewed.is_error:
            verdict = feedback_on(self._reviewed).working[0]
            self.say(f"That was wrong. {verdict} Press {self.key_for('look_back')} to see why.")
        return super().perform(action)

    def _show_result(self, result: Result) -> None:
        """Save the round after an answer, and show the feedback if there is any."""
        self._field.take_text()
        self._practice.save()
        self._reviewed = result if feedback_on(result).why else None

    def _submit_answer(self) -> None:
        if text := self._field.take_text():
            self._show_result(self._practice.round.answer(text))
        else:
            self.say(f"Type your answer, or {self.how_to('hint')} for a hint.")

    def _give_hint(self) -> None:
        """Show the next hint. After the last, give the answer."""
        if result := self._practice.round.hint():
            self._show_result(result)

    def _dismiss_feedback(self) -> None:
        self._reviewed = None

    def _look_back(self) -> None:
        self._reviewed = self._practice.round.results[-1]

    # The mouse

    def on_mouse_down(self) -> None:
        self._has_keypad = True

    def press_button(self, action_name: str, number: int) -> MaybeAwaitable:
        self._has_keypad = True
        self._habitual_rest = None
        this_round = self._practice.round
        if action_name == keypad.KEYPAD:
            keypad.press_in_field(self._field, number)
        elif action_name == CHOOSE:
            self._show_result(this_round.answer(this_round.question.answer_type.choices[number]))
        else:
            return super().press_button(action_name, number)
        return None

    def on_tree_view_node_clicked(self, message: TreeView.NodeClicked) -> None:
        this_round = self._practice.round
        if self.is_asking and this_round.question.answer_type is not YES_OR_NO:
            answer_type = this_round.question.answer_type
            keypad.type_node(self._field, answer_type, this_round.context.before.tree, message.node)
