"""The teacher's review: what a student handed in, how it was read, the tree, and a score."""

from collections.abc import Iterable

from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input

from tutor.classroom.assignments.exercise import TreeExercise
from tutor.classroom.assignments.review import Review, ReviewItem
from tutor.core.tree import ROOT
from tutor.core.values import show
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.sheet_view import as_drawn
from tutor.render.terminal import boxes, chrome, prose
from tutor.render.terminal.canvas import Box, Canvas, Style
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.prose import TextLines
from tutor.session.actions.table import REVIEW
from tutor.system.text import capitalised
from tutor.tui.screens.page import FIXED_ROWS
from tutor.tui.screens.tree_page import TreePage
from tutor.tui.widgets.fields import Field, FieldRow


class ReviewScreen(TreePage):
    SECTIONS = REVIEW
    digits_are_typed = True
    fixed_rows = FIXED_ROWS - 1  # it has no places and no timeline, but a row of fields
    liked_rows = range(7, 13)

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.review = review
        self._score = Field(starts_text=lambda key: key != "?")
        self._comment = Field(placeholder="for the student", starts_text=lambda key: True)
        self._score_row = FieldRow("Score", self._score)
        self._shown: ReviewItem | None = None
        self._sheet: AnswerSheet | None = None
        if review.began_with_none_held:
            self.say("Nothing is held, so this goes through every question. F3 finds a student.")

    def body(self) -> Iterable[Widget]:
        self._score_row.id = "score"
        fields = Horizontal(self._score_row, FieldRow("Comment", self._comment), id="decision")
        return self.panel, self.tree_view, fields

    # What is shown

    def update(self) -> None:
        super().update()
        item = self.review.item
        if item != self._shown:
            self._put_up(item)
        self.tree_view.display = self._sheet is not None
        if self._sheet is None:
            self.fill_with_the_panel()
            return
        results = [] if item.marked.section.is_empty else item.marked.grading.shown
        errors = [result for result in results if result.is_error]
        marks = Highlights(
            asked=errors[0].place[0] if errors else ROOT,
            paper=as_drawn(self._sheet, None, self.tutor.glyphs, results),
        )
        frame = self._sheet.questions.blank_frame
        self.show_tree(frame, marks if self._sheet.is_drawn_on else Highlights(), is_folded=False)

    def _put_up(self, item: ReviewItem) -> None:
        self._shown = item
        exercise = item.marked.exercise
        self._sheet = None
        if isinstance(exercise, TreeExercise):
            self._sheet = AnswerSheet(exercise.questions, item.marked.section.texts())
        with self._comment.prevent(Input.Changed):
            self._comment.value = item.comment
        self._score.value = item.suggested_score
        self._score_row.show(f"Score, out of {show(exercise.out_of)}")
        self._score.select_all()

    def draw_heading(self, canvas: Canvas) -> None:
        review = self.review
        place = f"Review {review.index + 1} of {len(review.items)}"
        chrome.header(canvas, place, review.item.title, [review.progress()])

    def draw_panel(self, canvas: Canvas) -> None:
        item, rows = self.review.item, canvas.height - 2
        if not isinstance(item.marked.exercise, TreeExercise):
            box = boxes.titled(canvas, 0, canvas.width, rows, [("Handed in", Style.STRONG)])
            question = [(line, Style.STRONG) for line in item.marked.exercise.text.split("\n")]
            answer = [(line, Style.PLAIN) for line in item.handed_in()]
            self._draw_lines(canvas, box, [*question, ("", Style.PLAIN), *answer])
            return

        half = canvas.width // 2
        box = boxes.titled(canvas, 0, half, rows, [("Handed in", Style.STRONG)])
        self._draw_lines(canvas, box, _doubted_first(item, box.height))
        box = boxes.titled(canvas, half, canvas.width - half, rows, [("Read as", Style.STRONG)])
        lines = [(capitalised(doubt), Style.ERROR) for doubt in item.doubts()]
        readings = sorted(item.readings(), key=lambda reading: reading[1])
        for reading, is_full in readings:
            sign = canvas.glyphs.right_mark if is_full else canvas.glyphs.wrong_mark
            lines.append((f"{sign} {reading}", Style.PLAIN))
        self._draw_lines(canvas, box, lines)

    def _draw_lines(self, canvas: Canvas, box: Box, lines: TextLines) -> None:
        wrapped = [
            (row, ink)
            for line, ink in lines[: box.height + 1]
            for row in canvas.wrap(line, box.width - 2) or [""]
        ]
        prose.draw_text(canvas, box, wrapped, "F2")

    # Actions

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self._comment and self._shown == self.review.item:
            self.tutor.attempt(lambda: self.review.keep_comment(self._comment.value))

    def _keep_a_changed_score(self) -> None:
        """Save a score that was typed, though Enter was not pressed."""
        if self._score.value.strip() not in ("", self.review.item.suggested_score):
            self.review.decide(self._score.value, self._comment.value)

    def do_decide(self, _: str) -> None:
        self.review.decide(self._score.value, self._comment.value)
        saved = f"Saved {self.review.item.suggested_score} for {self.review.item.title}."
        self.say(saved if self.review.advance() else f"{saved} None is left: Esc finishes.")

    def do_switch_field(self, _: str) -> None:
        self.set_focus(self._score if self._comment.has_focus else self._comment)

    def do_previous(self, _: str) -> None:
        self._keep_a_changed_score()
        self.review.move(-1)

    def do_next(self, _: str) -> None:
        self._keep_a_changed_score()
        self.review.move(1)

    def do_open(self, text: str) -> None:
        self._keep_a_changed_score()
        self.review.open(text)

    def do_read(self, _: str) -> None:
        self.read(self.review.item.title, self.review.item.in_full())

    def do_close(self, text: str) -> None:
        self._keep_a_changed_score()
        super().do_close(text)


def _doubted_first(item: ReviewItem, rows: int) -> TextLines:
    """Return the student's lines. If not all fit, those that were not understood come first."""
    doubts = item.marked.section.parsed.doubts()
    lines = [
        (line, Style.STRONG if any(doubt in line for doubt in doubts) else Style.PLAIN)
        for line in item.handed_in()
    ]
    return sorted(lines, key=lambda line: line[1] is Style.PLAIN) if len(lines) > rows else lines
