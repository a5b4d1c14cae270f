"""An exam: the learner moves about a blank tree, writes in it, and hands it in."""

from textual import events

from tutor.core.presenter import Explanation
from tutor.core.tree import ROOT
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.course.recommendation import recommend
from tutor.learning.course.report import after_exam_lines
from tutor.learning.practice.exam import Exam, result_texts
from tutor.learning.question import Key
from tutor.learning.result import Grading, Outcome, Result
from tutor.learning.sheet_view import CARRIED_MARK, verdict_symbol
from tutor.render.terminal import bars, boxes, prose
from tutor.render.terminal.buttons import Button, buttons_width, draw_buttons
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style
from tutor.render.terminal.highlights import VALUE
from tutor.session.actions.table import EXAM, Sections
from tutor.session.workspace import Workspace
from tutor.tui.host import MaybeAwaitable
from tutor.tui.screens.following import MarkedWorkScreen, begin_recommended
from tutor.tui.screens.practice_levels import next_tree_handlers
from tutor.tui.views.answer_sheet import AnswerSheetView
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.course_bars import START

_OTHER_ROWS = 3  # the places, the heading and the footer


class ExamScreen(MarkedWorkScreen):
    """Shows an exam's sheet to be filled in, and after that its marks."""

    SECTIONS = EXAM
    DIGITS_ARE_TYPED = True

    view: AnswerSheetView

    def __init__(self, exam: Exam, lab_sections: Sections | None = None) -> None:
        super().__init__(lab_sections)
        self._exam = exam
        self.session.add_practice(exam)
        self.view = AnswerSheetView(self, _OTHER_ROWS)
        self.start_writing()

    def start_writing(self) -> None:
        """Show any notice about a new sheet, and put the cursor on its first empty blank."""
        self.say(self._exam.take_notice())
        self.view.reset_cursor()
        self.forget_progress()

    @property
    def answer_sheet(self) -> AnswerSheet:
        return self._exam.sheet

    @property
    def cursor(self) -> Key:
        """The node that the cursor is at, and which of its blanks."""
        return self.view.cursor

    @property
    def is_on_a_line(self) -> bool:
        """Whether the cursor is in the field, to answer a question under the tree."""
        return self.view.is_on_a_line

    @property
    def is_marked(self) -> bool:
        return self._exam.is_over

    @property
    def _mistakes(self) -> list[Result]:
        """The wrong answers, once the sheet has been marked."""
        return self._exam.grading.errors if self._exam.grading else []

    @property
    def why_no_mistake(self) -> str:
        """The reason why there is no next mistake to go to, or nothing if there is one."""
        return "" if self._mistakes else "There are no mistakes."

    def save(self) -> None:
        self._exam.save()

    def task_at_cursor(self) -> str:
        """Return what to do at the cursor."""
        return self._task_at(self.cursor)

    def all_tasks(self) -> list[str]:
        return [self._exam.task(), *map(self._task_at, self.answer_sheet.lines)]

    def _task_at(self, key: Key) -> str:
        if key not in self.answer_sheet.lines:
            return self._exam.task()
        questions = self.answer_sheet.questions
        return questions.instructions[questions.by_key[key].part]

    def handlers(self) -> Handlers:
        return {
            **next_tree_handlers(self, self._exam, self.start_writing, is_exam=True),
            "recommended": lambda: begin_recommended(self, self.final_progress),
            "next_slip": self._go_to_next_mistake,
            "hand_in": self._hand_in,
            "explain": self._explain_answer,
            "read": self._read_rules_or_report,
        }

    # What is shown

    def update_view(self) -> None:
        self.view.show_sheet(self._exam.grading.shown if self._exam.grading else ())
        super().update_view()  # last, because the footer depends on the field

    def draw_heading(self, canvas: Canvas) -> None:
        sheet = self.answer_sheet
        if self._exam.grading:
            progress = f"score {self._exam.grading.score}"
        elif sheet.lacks_a_move and not sheet.count_empty():
            progress = "no best move yet"
        else:
            blanks = len(sheet.blanks())
            progress = f"{blanks - sheet.count_empty()} of {blanks} filled"
        settings = sheet.document.settings
        brief_settings = settings.describe(is_brief=True)
        bars.draw_heading(canvas, self._exam.title, settings.describe(), [progress], brief_settings)

    def draw_panel(self, canvas: Canvas) -> None:
        """Draw the feedback at the cursor; or until the sheet is marked, the task and buttons."""
        if grading := self._exam.grading:
            title = self._title_after_marking(grading)
            box = boxes.draw_box(canvas, 0, canvas.width, canvas.height - 2, title)
            self._draw_feedback(canvas, box)
            return
        title = self.view.title()
        if not (self.answer_sheet.missing() or self.view.is_typing or self.is_on_a_line):
            title.append((" · H hands it in", Style.PLAIN))
        self.view.draw_writing_panel(canvas, title, Button("Hand in", "hand_in"))

    def _title_after_marking(self, grading: Grading) -> Pieces:
        """Return the panel's title: the score, and which mistake the cursor is on."""
        score = f"Score {grading.score}"
        mistakes = grading.errors
        if not mistakes:
            return [(score, Style.BEST), (" · no mistakes", Style.BEST)]
        title = [(score, Style.STRONG)]
        result = self._exam.result_at(self.cursor)
        if result in mistakes:
            number = mistakes.index(result) + 1
            title.append((f" · mistake {number} of {len(mistakes)}", Style.ERROR))
        if any(result.outcome is Outcome.CARRIED for result in grading.shown):
            title.append((f" · {CARRIED_MARK} follows from a mistake: no marks lost", Style.PLAIN))
        return title

    def _draw_feedback(self, canvas: Canvas, box: Box) -> None:
        """Draw the verdict on the answer at the cursor, and the remarks on the whole sheet."""
        remarks = self._exam.remarks()
        if result := self._exam.result_at(self.cursor):
            headline, reason = result_texts(result)
            other_remarks = [remark for remark in remarks if remark != reason]
            sign = verdict_symbol(result, canvas.glyphs)[0]
            text = Explanation([f"{sign} {headline}"], "\n".join([reason, *other_remarks]))
        else:
            text = Explanation([], "\n".join(["Nothing is marked here.", *remarks]))
        prose.draw_text(canvas, box, prose.lines_in(canvas, box, text), "r")
        if self.offers("recommended"):
            self._draw_recommendation(canvas, box)

    def _draw_recommendation(self, canvas: Canvas, box: Box) -> None:
        """Draw what to do next in the panel's bottom border, with its reason if that fits."""
        recommendation = recommend(self.final_progress)
        width = box.width - buttons_width(canvas, [START]) - 4
        text = recommendation.text
        if len(canvas.wrap(text, width)) > 1:
            text = f"Next: {recommendation.what}. r says why."
        x = canvas.put(box.x + 1, box.bottom, f" {canvas.fit(text, width)} ", Style.BEST)
        draw_buttons(canvas, x, box.bottom, [START], box.right)

    # Input

    def takes_as_text(self, key: str) -> bool:
        return self.view.takes_as_text(key) or super().takes_as_text(key)

    def on_key(self, event: events.Key) -> None:
        self.view.type_key(event)

    def on_paste(self, event: events.Paste) -> None:
        self.view.type_paste(event)

    def press_button(self, action_name: str, number: int) -> MaybeAwaitable:
        return self.view.press_button(action_name, number)

    def on_answer_sheet_view_place_clicked(self, message: AnswerSheetView.PlaceClicked) -> None:
        self.host.attempt(lambda: self._click_place(message.place))

    def _click_place(self, place: Key) -> None:
        """Move to a place, or strike its edge. After marking, a second click explains it."""
        if not self.is_marked:
            self.view.move_or_strike(place)
            return
        if place == self.cursor:
            self._explain_answer()
        self.view.move_to(*place)

    def on_answer_sheet_view_filled(self) -> None:
        self.host.attempt(self._suggest_handing_in)

    async def _suggest_handing_in(self) -> None:
        """Say what is left to do on a full sheet. On a line H would be typed, so ask instead."""
        if not self.is_on_a_line:
            self.host.add_notice("Everything is filled in. Press H to hand it in.")
        elif self.answer_sheet.lacks_pruning:
            self.view.move_to(self.answer_sheet.nodes[0])
            self.say("Strike out any pruned edges with x. Then press H to hand it in.")
        else:
            await self._hand_in()

    # Actions

    def _handing_in_question(self) -> str:
        """Return the question that comes before marking. It names anything that is left out."""
        sheet = self.answer_sheet
        if missing := sheet.missing():
            return f"Hand it in without {missing}?"
        if sheet.lacks_pruning:
            return "Hand it in with no edge struck out?"
        return "Everything is filled in. Hand it in?"

    async def _hand_in(self) -> None:
        """Mark the sheet, and go to its first mistake. Ask first, since H may be a node's name.

        Raise TutorError, and go to the answer, if one cannot be read.
        """
        sheet = self.answer_sheet
        self.view.finish_answer()
        if unreadable := sheet.unreadable():
            self.view.cursor = unreadable[0]
            sheet.validate(self.cursor)
        if not await self.confirm(self._handing_in_question()):
            return
        await self.run_with_progress("Marking", self._exam.hand_in)
        self._exam.save()
        if self._mistakes:
            self.view.cursor = self._mistakes[0].place
        elif sheet.lines and not sheet.slots:
            self.view.cursor = sheet.lines[0]
        else:
            self.view.cursor = ROOT, VALUE
        if self._exam.ends_a_mock_exam:
            progress = self.final_progress
            lines = [*after_exam_lines(progress, self._exam), "", recommend(progress).text]
            self.show_text("Are you ready?", lines)

    def _go_to_next_mistake(self) -> None:
        mistakes = self._mistakes
        current = self._exam.result_at(self.cursor)
        index = mistakes.index(current) + 1 if current in mistakes else 0
        self.view.cursor = mistakes[index % len(mistakes)].place

    def _explain_answer(self) -> None:
        """Open the real search at the step that shows the answer at the cursor."""
        step = self._exam.step_for(self._exam.result_at(self.cursor), self.cursor[0])
        self.host.step_through(Workspace(self.answer_sheet.document, step))
        self.say("Press q to go back to your exam.")

    def _read_rules_or_report(self) -> None:
        """Show the task and the rules; or, after marking, the whole report."""
        grading = self._exam.grading
        if grading is None:
            self.show_text("The rules", [self.task_at_cursor(), "", self._exam.rules])
        else:
            progress = self.final_progress
            report = [*after_exam_lines(progress, self._exam), recommend(progress).text, ""]
            report += self._exam.report()
            self.read_panel(Explanation([f"Score {grading.score}"], "\n".join(report)))
