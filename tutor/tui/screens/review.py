"""The teacher's review: what a student handed in, how it was read, the tree, and a score."""

from collections.abc import Iterable
from functools import partial

from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Input

from tutor.classroom.assignments.exercise import TreeExercise
from tutor.classroom.assignments.review import Review, ReviewItem
from tutor.core.tree import ROOT
from tutor.core.values import show
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.sheet_view import sheet_highlights
from tutor.render.terminal import bars, boxes, prose
from tutor.render.terminal.canvas import Box, Canvas, Style, width_of
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.prose import TextLines
from tutor.session.actions.table import REVIEW
from tutor.system.text import capitalised
from tutor.tui.screens.base import BaseScreen
from tutor.tui.views.tree_and_panel import TreeAndPanel
from tutor.tui.widgets.action_view import Handlers
from tutor.tui.widgets.canvas_view import CanvasView
from tutor.tui.widgets.fields import LabelledField, TextField

_OTHER_ROWS = 3  # the heading, the fields and the footer


class ReviewScreen(BaseScreen):
    """Goes through the answers that need a person, and takes a score and a comment for each."""

    SECTIONS = REVIEW
    DIGITS_ARE_TYPED = True
    HAS_PLACE_BAR = False

    view: TreeAndPanel

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review
        panel = CanvasView(self._draw_panel, id="panel")
        self.view = TreeAndPanel(panel, _OTHER_ROWS, range(3, 13), is_panel_first=True)
        self._score = TextField(starts_text=lambda character: character != "?")
        self._score_row = LabelledField("Score", self._score, id="score")
        self._comment = TextField(placeholder="for the student", starts_text=lambda character: True)
        self._shown_item: ReviewItem | None = None
        self._sheet: AnswerSheet | None = None  # None for an answer in words
        if review.began_with_none_held:
            self.say("No answer needs review, so every question is shown. F3 finds a student.")

    def handlers(self) -> Handlers:
        review = self._review
        return {
            "decide": self._save_and_advance,
            "switch_field": self._switch_field,
            "previous": partial(self._skip, -1),
            "next": partial(self._skip, 1),
            "open": lambda: self.ask(self.find_action("open").question, self._open_question),
            "read": lambda: self.show_text(review.item.title, review.item.full_account()),
            "close": self._close,
        }

    # What is shown

    def compose_body(self) -> Iterable[Widget]:
        yield self.view
        yield Horizontal(self._score_row, LabelledField("Comment:", self._comment), id="decision")

    def update_view(self) -> None:
        super().update_view()
        item = self._review.item
        if item != self._shown_item:
            self._load_item(item)
        if self._sheet is None:
            self.view.show_only_panel()
        else:
            highlights = self._marked_answers(item, self._sheet)
            self.view.show_tree(self._sheet.questions.blank_frame, highlights, is_folded=False)

    def _load_item(self, item: ReviewItem) -> None:
        """Read an item's answers onto its tree, and put its score and comment in the fields."""
        self._shown_item = item
        exercise = item.marked.exercise
        self._sheet = None
        if isinstance(exercise, TreeExercise):
            self._sheet = AnswerSheet(exercise.questions, item.marked.section.texts())
        with self._comment.prevent(Input.Changed):
            self._comment.value = item.comment
        self._score.value = item.suggested_score
        self._score_row.show(f"Score, out of {show(exercise.out_of)}:")
        self._score.select_all()

    def _marked_answers(self, item: ReviewItem, sheet: AnswerSheet) -> Highlights:
        """Return highlights that write the answers on the tree, with the first mistake in sight."""
        if not sheet.is_drawn_on:
            return Highlights()
        results = [] if item.marked.section.is_empty else item.marked.grading.shown
        mistake = item.marked.grading.first_error if results else None
        return Highlights(
            asked=mistake.place[0] if mistake else ROOT,
            exam=sheet_highlights(sheet, None, self.host.glyphs, results),
        )

    def draw_heading(self, canvas: Canvas) -> None:
        review = self._review
        title = f"Review {review.index + 1} of {len(review.items)}"
        bars.draw_heading(canvas, title, review.item.title, [review.progress()])

    def _draw_panel(self, canvas: Canvas) -> None:
        """Draw what was handed in: beside how it was read, or under a question in words."""
        item = self._review.item
        rows = canvas.height - 2
        if not isinstance(item.marked.exercise, TreeExercise):
            box = boxes.draw_box(canvas, 0, canvas.width, rows, [("Handed in", Style.STRONG)])
            question = [(line, Style.STRONG) for line in item.marked.exercise.text.split("\n")]
            answer = [(line, Style.PLAIN) for line in item.submitted_lines()]
            _draw_wrapped(canvas, box, [*question, ("", Style.PLAIN), *answer])
            return
        half = canvas.width // 2
        box = boxes.draw_box(canvas, 0, half, rows, [("Handed in", Style.STRONG)])
        _draw_wrapped(canvas, box, _submitted_lines(item, box))
        box = boxes.draw_box(canvas, half, canvas.width - half, rows, [("Read as", Style.STRONG)])
        _draw_wrapped(canvas, box, _reading_lines(item, canvas))

    # Actions

    def on_input_changed(self, event: Input.Changed) -> None:
        """Keep the comment as it is typed."""
        if event.input is self._comment and self._shown_item == self._review.item:
            self.host.attempt(lambda: self._review.keep_comment(self._comment.value))

    def _save_score_if_changed(self) -> None:
        """Save a score that was typed, though Enter was not pressed."""
        if self._score.value.strip() not in ("", self._review.item.suggested_score):
            self._review.decide(self._score.value, self._comment.value)

    def _save_and_advance(self) -> None:
        """Save the score and the comment, and go to the next item that is left."""
        review = self._review
        review.decide(self._score.value, self._comment.value)
        saved = f"Saved {review.item.suggested_score} for {review.item.title}."
        if review.advance():
            self.say(saved)
        else:
            self.say(f"{saved} Nothing is left to review. Press Esc to finish.")

    def _switch_field(self) -> None:
        self.set_focus(self._score if self._comment.has_focus else self._comment)

    def _skip(self, direction: int) -> None:
        """Go to the next item (1) or the one before (-1), without deciding this one."""
        self._save_score_if_changed()
        self._review.move(direction)

    def _open_question(self, student_and_number: str) -> None:
        self._save_score_if_changed()
        self._review.open(student_and_number)

    def _close(self) -> None:
        self._save_score_if_changed()
        self.host.go_back()


def _submitted_lines(item: ReviewItem, box: Box) -> TextLines:
    """Return the student's lines.

    If not all fit, those that were not understood come first, and the others share rows.
    """
    doubts = item.marked.section.parsed.doubts()
    lines = [
        (line, Style.STRONG if any(doubt in line for doubt in doubts) else Style.PLAIN)
        for line in item.submitted_lines()
    ]
    if len(lines) <= box.height:
        return lines
    rows: list[str] = []
    for line in (line for line, style in lines if style is Style.PLAIN):
        if rows and width_of(f"{rows[-1]} · {line}") <= box.width - 2:
            rows[-1] += f" · {line}"
        else:
            rows.append(line)
    doubtful = [(line, style) for line, style in lines if style is Style.STRONG]
    return doubtful + [(row, Style.PLAIN) for row in rows]


def _reading_lines(item: ReviewItem, canvas: Canvas) -> TextLines:
    """Return what was not understood, and then each part as it was read, the wrong ones first."""
    lines = [(capitalised(doubt), Style.ERROR) for doubt in item.doubts()]
    for text, has_full_marks in sorted(item.readings(), key=lambda reading: reading[1]):
        sign = canvas.glyphs.right_mark if has_full_marks else canvas.glyphs.wrong_mark
        lines.append((f"{sign} {text}", Style.PLAIN))
    return lines


def _draw_wrapped(canvas: Canvas, box: Box, lines: TextLines) -> None:
    """Draw lines wrapped to a box. If they overflow it, say that F2 shows them all."""
    rows = [
        (row, style)
        for line, style in lines[: box.height + 1]
        for row in canvas.wrap(line, box.width - 2) or [""]
    ]
    prose.draw_text(canvas, box, rows, "F2")
