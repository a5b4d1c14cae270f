"""A round of practice, in which the learner says what comes next."""

from textual.widgets import Input

from tutor.core.frame import Frame
from tutor.core.presenter import Explanation
from tutor.learning.answers.numbers import YES_OR_NO
from tutor.learning.practice.rounds import context_of, feedback_on
from tutor.learning.practice.step_practice import StepPractice
from tutor.learning.result import Outcome, Result
from tutor.render.terminal import boxes, chrome, prose, view
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style
from tutor.render.terminal.highlights import Highlights
from tutor.render.terminal.prose import TextLines
from tutor.session.actions.action import Action
from tutor.session.actions.table import PRACTICE
from tutor.tui.screens.page import MaybeAwaitable
from tutor.tui.screens.practice_page import PracticePage
from tutor.tui.widgets.asking_panel import AskingPanel
from tutor.tui.widgets.fields import Field

_VERDICTS = {
    Outcome.RIGHT: ("right", Style.BEST),
    Outcome.WRONG: ("not quite", Style.ERROR),
    Outcome.BLANK: ("the answer", Style.STRONG),
}
_RESTS = {"y": "es", "n": "o"}


class RoundScreen(PracticePage):
    SECTIONS = PRACTICE
    liked_rows = range(7, 10)
    panel: AskingPanel

    def __init__(self, practice: StepPractice) -> None:
        super().__init__(practice)
        self.practice = practice
        self.panel = AskingPanel(self.draw_panel, Field(starts_text=self._starts_an_answer))
        self.begin_tree()

    def begin_tree(self) -> None:
        super().begin_tree()
        self.panel.field.take()
        self._review: Result | None = None
        # After a y or an n, what a typist may add from habit; Enter follows it.
        self._rest: str | None = None

    @property
    def is_reviewing(self) -> bool:
        return self._review is not None

    @property
    def is_over(self) -> bool:
        return self.practice.round.is_over and not self.is_reviewing

    @property
    def is_asking(self) -> bool:
        return not (self.is_reviewing or self.is_over)

    def _starts_an_answer(self, character: str) -> bool:
        """A letter is a command only where it cannot be part of an answer."""
        names = self.practice.round.question.answer_type.words if self.is_asking else []
        return any(name[0].lower() == character.lower() for name in names)

    def update(self) -> None:
        super().update()
        current = self.practice.round
        frame, marks = Frame.last(current.trace), Highlights()
        if self._review:
            frame = context_of(self._review.question).after
        elif self.is_asking:
            context = current.context
            frame, marks = context.before, context.marks or Highlights(asked=context.node)
        self.show_tree(frame, marks, view.is_folded(frame.tree))
        if self.is_asking:
            self.panel.ask(*self._question(self.blank_panel())[1:])
        else:
            self.panel.ask(None)

    def _hints(self) -> list[str]:
        current = self.practice.round
        return [f"Hint: {hint}" for hint in current.context.hints[: current.hints_given]]

    def in_full(self) -> Explanation:
        current = self.practice.round
        if self._review:
            return feedback_on(self._review)
        if current.is_over:
            return Explanation([f"Score {current.score}"], "\n".join(self.practice.report()))
        told = "\n".join([current.context.situation, *self._hints()])
        return Explanation([current.question.prompt], told)

    def draw_heading(self, canvas: Canvas) -> None:
        current = self.practice.round
        describe, score = current.document.settings.describe, [f"score {current.score}"]
        chrome.header(canvas, f"Practice: {current.level}", describe(), score, describe(True))

    def _question(self, canvas: Canvas) -> tuple[TextLines, str, Box]:
        question, box = self.practice.round.question, boxes.inside(canvas)
        told = Explanation([], self.in_full().why)
        lines = prose.lines_in(canvas, box, told)
        return prose.with_question(
            canvas, box, lines, question.prompt, question.answer_type.field_label
        )

    def _title(self) -> Pieces:
        current = self.practice.round
        if self.is_over:
            return [("The round is over", Style.STRONG)]
        number = len(current.results) + 1 if self.is_asking else len(current.results)
        title = [(f"Question {number} of {len(current.questions)}", Style.STRONG)]
        if self._review:
            title += [(": ", Style.STRONG), _VERDICTS[self._review.outcome]]
        return title

    def draw_panel(self, canvas: Canvas) -> None:
        box = boxes.titled(canvas, 0, canvas.width, boxes.rows_inside(canvas), self._title())
        self._draw_marks(canvas)
        if self.is_asking:
            lines = self._question(canvas)[0]
        else:
            lines = prose.lines_in(canvas, box, self.in_full())
        prose.draw_text(canvas, box, lines, "Tab")
        if self._review and self._rest is not None:
            boxes.footnote(canvas, box, [("space goes on", Style.PLAIN)])
        elif self.is_over:
            boxes.footnote(canvas, box, [("F3 shows your progress, and its lessons", Style.PLAIN)])

    def _draw_marks(self, canvas: Canvas) -> None:
        """The answers so far, on the border, the latest last."""
        glyphs, marks = canvas.glyphs, self.practice.round.results[-max(1, canvas.width - 52) :]
        pieces = [
            (glyphs.right_mark, Style.CHOSEN)
            if not each.is_error
            else (glyphs.wrong_mark, Style.ERROR)
            for each in marks
        ]
        if pieces:
            canvas.write(
                canvas.width - len(pieces) - 4, 0, [(" ", Style.PLAIN), *pieces, (" ", Style.PLAIN)]
            )

    def _marked(self, result: Result) -> None:
        self.panel.field.take()
        self.practice.save()
        self._review = result if feedback_on(result).why else None

    def on_input_changed(self, event: Input.Changed) -> None:
        text = self.panel.field.value.lower()
        if not text:
            return
        if self._rest and self._rest.startswith(text):
            self._rest = self._rest[len(self.panel.field.take()) :]
            return
        self._rest = None
        if (
            self.is_asking
            and text in _RESTS
            and self.practice.round.question.answer_type is YES_OR_NO
        ):
            self._marked(self.practice.round.answer(text))
            self._rest = _RESTS[text]

    def perform(self, action: Action) -> MaybeAwaitable:
        is_habit, self._rest = self._rest is not None and self.tutor.last_key == "enter", None
        return None if is_habit else super().perform(action)

    def do_answer(self, _: str) -> None:
        if text := self.panel.field.take():
            self._marked(self.practice.round.answer(text))

    def do_hint(self, _: str) -> None:
        if result := self.practice.round.hint():
            self._marked(result)

    def do_go_on(self, _: str) -> None:
        self._review = None
