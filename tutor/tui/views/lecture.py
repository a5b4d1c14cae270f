"""A lecture's tree and its one box of text, for a lecturer or for a student who follows."""

from collections.abc import Sequence

from tutor.render.terminal import boxes, panel
from tutor.render.terminal.canvas import Canvas, Pieces, Style
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.panes import CODE, Panes
from tutor.session.lecture import ShownLecture
from tutor.tui.views.stepping import SteppingFrontend, SteppingView
from tutor.tui.widgets.canvas_view import CanvasView


class LectureView(SteppingView):
    """Shows the tree as large as it will go, with a question, a caption or the step's narration."""

    def __init__(self, frontend: SteppingFrontend, lecture: ShownLecture) -> None:
        self._lecture = lecture
        panel_view = CanvasView(self._draw_lecture_panel, id="panel")
        super().__init__(frontend, lecture.workspace, panel_view, get_highlights=self._highlights)
        self.other_rows = 3  # the heading, the timeline and the footer
        self.preferred_rows = range(6, 8)

    def _highlights(self) -> Highlights:
        _, highlights = self._lecture.picture()
        return highlights

    def show_lecture(self) -> None:
        """Show the lecture as it now stands."""
        lecture = self._lecture
        self.workspace = lecture.workspace
        self.click_selects = not lecture.question  # it would give the answer away
        frame, _ = lecture.picture()
        self.show_step(None, frame)

    def draw_lecture_heading(self, canvas: Canvas, modes: Sequence[str] = ()) -> None:
        """Draw the slide's title and its place, any modes that are on, and the step's number."""
        lecture = self._lecture
        facts = [lecture.place_text, *modes, "" if lecture.caption else self.step_count]
        self.draw_heading(canvas, lecture.title, [fact for fact in facts if fact])

    def _draw_lecture_panel(self, canvas: Canvas) -> None:
        """Draw a question, a lesson's text or the step's explanation, beside any pseudo-code."""
        lecture = self._lecture
        frame = self.frame
        panes = Panes(frame, self.workspace.cursor.selected)
        is_narrating = not (lecture.question or lecture.caption)
        if is_narrating and frame.tree.is_lazy and not lecture.shows_code:
            self.draw_panel(canvas, lecture.explanation())  # with the game's board
            return
        rows = canvas.height - 2
        width = canvas.width
        if lecture.shows_code:
            code_width = min(panes.width_needed(CODE, canvas.glyphs), canvas.width * 3 // 5)
            width -= code_width
            listing = frame.presenter.listing()
            has_room_for_call = len(listing.lines) < rows
            code_title = CODE if has_room_for_call else canvas.fit(listing.heading, code_width - 6)
            code_box = boxes.draw_box(canvas, width, code_width, rows, [(code_title, Style.STRONG)])
            panes.draw(canvas, code_box, CODE)
        title: Pieces = []
        if lecture.question:
            title = [("Predict", Style.CURRENT)]
        elif is_narrating:
            title = panel.explanation_title(canvas, panes, width - 6)
        box = boxes.draw_box(canvas, 0, width, rows, title)
        window = panes.number_line if is_narrating else None
        panel.draw_explanation(canvas, box, frame, lecture.explanation(), window)
