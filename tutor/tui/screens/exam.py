"""An exam: the learner moves about a blank tree, writes in it, and hands it in."""

from tutor.core.presenter import Explanation
from tutor.core.tree import ROOT
from tutor.explain import phrases
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.practice.exam import Exam, lines_on
from tutor.learning.question import Key
from tutor.learning.result import Grading, Outcome
from tutor.learning.sheet_view import CARRIED_MARK, sign_of
from tutor.render.terminal import boxes, chrome, prose
from tutor.render.terminal.canvas import Box, Canvas, Pieces, Style
from tutor.render.terminal.highlights import VALUE
from tutor.render.terminal.keypad import Button, draw_buttons
from tutor.session.actions.table import EXAM
from tutor.session.workspace import Workspace
from tutor.tui.screens.page import MaybeAwaitable
from tutor.tui.screens.practice_page import PracticePage
from tutor.tui.screens.writing import KEY, KEYPAD, WritingPage


class ExamScreen(PracticePage, WritingPage):
    SECTIONS = EXAM
    is_exam = True

    def __init__(self, exam: Exam) -> None:
        super().__init__(exam)
        self.exam = exam
        self.begin_tree()

    def begin_tree(self) -> None:
        super().begin_tree()
        self.start_writing()

    def save(self) -> None:
        self.exam.save()

    @property
    def paper(self) -> AnswerSheet:
        return self.exam.sheet

    @property
    def is_marked(self) -> bool:
        return self.exam.is_over

    @property
    def why_no_slip(self) -> str:
        return "" if self.exam.grading and self.exam.grading.errors else "There are no mistakes."

    # What is shown

    def update(self) -> None:
        super().update()
        self.liked_rows = range(7, 12) if self.is_on_a_line else range(5, 8)
        self.show_paper(self.exam.grading.shown if self.exam.grading else ())

    def draw_heading(self, canvas: Canvas) -> None:
        paper, describe = self.paper, self.paper.document.settings.describe
        blanks = len(paper.blanks())
        state = f"{blanks - paper.count_empty()} of {blanks} filled"
        if paper.lacks_a_move and not paper.count_empty():
            state = "no best move yet"
        if self.exam.grading:
            state = f"score {self.exam.grading.score}"
        chrome.header(canvas, f"Exam: {self.exam.level}", describe(), [state], describe(True))

    def instructions(self) -> str:
        task = self.exam.task()
        if self.cursor in self.paper.lines:
            questions = self.paper.questions
            task = questions.instructions[questions.by_key[self.cursor].part]
        return f"{task} {self.exam.rules}".strip()

    def in_full(self) -> Explanation:
        if self.exam.grading is None:
            return Explanation([], self.instructions())
        report = [*self.exam.report(), *self.exam.lately()]
        return Explanation([f"Score {self.exam.grading.score}"], "\n".join(report))

    def draw_panel(self, canvas: Canvas) -> None:
        rows = canvas.height - 2 if canvas.height > self.liked_rows.start + 1 else canvas.height - 1
        if self.is_on_a_line:
            rows = boxes.rows_inside(canvas)
        box = boxes.titled(canvas, 0, canvas.width, rows, self._title())
        if self.exam.grading:
            self._draw_marks(canvas, box, self.exam.grading)
        elif self.is_on_a_line:
            prose.draw_text(canvas, box, self.line_question(canvas)[0], "Ctrl+R")
        else:
            self._draw_task(canvas, box)

    def _title(self) -> Pieces:
        paper, node, grading = self.paper, self.cursor[0], self.exam.grading
        if self.is_on_a_line:
            return [
                (self.line_title(), Style.STRONG),
                (" · Ctrl+R shows all the rules", Style.PLAIN),
            ]
        if grading is None:
            if self.cursor in paper.blanks():
                return [
                    (f"Type {paper.name_of(self.cursor)}", Style.STRONG),
                    (", then Enter", Style.PLAIN),
                ]
            if node in paper.skipped:
                return [(f"{phrases.node_subject(paper.tree, node)} is struck out", Style.STRONG)]
            return [(f"At {phrases.node_name(paper.tree, node)}: the arrows move", Style.STRONG)]
        errors, result = grading.errors, self.exam.result_at(self.cursor)
        title = [(f"Score {grading.score}", Style.STRONG if errors else Style.BEST)]
        if result in errors:
            return [
                *title,
                (f" · mistake {errors.index(result) + 1} of {len(errors)}", Style.ERROR),
            ]
        return title if errors else [*title, (" · no mistakes", Style.BEST)]

    def _draw_task(self, canvas: Canvas, box: Box) -> None:
        above = box._replace(height=box.height - 2)
        lines = prose.lines_in(canvas, above, Explanation([], self.instructions()))
        prose.draw_text(canvas, above, lines[: above.height])
        if len(lines) > above.height:
            canvas.put(box.right - 23, 0, " Ctrl+R all the rules ")
        keys = [Button(key, KEY, number) for number, key in enumerate(KEYPAD)]
        keys += [Button("erase", "erase"), Button("next", "next_empty")]
        draw_buttons(canvas, box, box.x + 1, box.bottom - 2, keys)
        self.draw_buttons_row(canvas, box, [Button("H hand in", "hand_in")])

    def _draw_marks(self, canvas: Canvas, box: Box, grading: Grading) -> None:
        remarks = self.exam.remarks()
        told = Explanation([], "\n".join(["Nothing is marked here.", *remarks]))
        if result := self.exam.result_at(self.cursor):
            headline, why = lines_on(result)
            others = [remark for remark in remarks if remark != why]
            sign = sign_of(result, canvas.glyphs)[0]
            told = Explanation([f"{sign} {headline}"], "\n".join([why, *others]))
        prose.draw_text(canvas, box, prose.lines_in(canvas, box, told), "r")
        if any(result.outcome is Outcome.CARRIED for result in grading.shown):
            boxes.footnote(
                canvas, box, [(f"{CARRIED_MARK} follows from a slip: no cost", Style.PLAIN)]
            )

    # Actions

    def when_all_is_filled(self) -> MaybeAwaitable:
        if not self.is_on_a_line:
            self.say("Everything is filled in. Press H to hand it in.")
            return None
        if self.paper.lacks_strokes:
            self.go(self.paper.nodes[0])
            self.say("Strike out any pruned edges with x. Then press H to hand it in.")
            return None
        return self._offer_to_hand_in()

    async def _offer_to_hand_in(self) -> None:
        if await self.confirm("Everything is filled in. Hand it in?"):
            await self.do_hand_in("")

    def do_next_slip(self, _: str) -> None:
        errors = self.exam.grading.errors if self.exam.grading else []
        here = self.exam.result_at(self.cursor)
        index = (errors.index(here) + 1) % len(errors) if here in errors else 0
        self.cursor = errors[index].place

    async def do_hand_in(self, _: str) -> None:
        paper = self.paper
        if unreadable := paper.unreadable():
            self.cursor = unreadable[0]
            paper.validate(self.cursor)
        missing = paper.missing()
        if missing and not await self.confirm(f"Hand it in without {missing}?"):
            return
        await self.work("Marking", self.exam.hand_in)
        self.exam.save()
        self.is_typing = False
        self.cursor = (ROOT, VALUE) if paper.slots or not paper.lines else paper.lines[0]
        if self.exam.grading and self.exam.grading.errors:
            self.cursor = self.exam.grading.errors[0].place

    def do_explain(self, _: str) -> None:
        from tutor.tui.screens.explore import ExploreScreen

        step = self.exam.step_for(self.exam.result_at(self.cursor), self.cursor[0])
        self.app.push_screen(ExploreScreen(aside=Workspace(self.paper.document, step)))
        self.say("Press q to go back to your paper.")

    def click_on(self, key: Key) -> None:
        if not self.is_marked:
            super().click_on(key)
            return
        if key == self.cursor:
            self.do_explain("")
        self.go(*key)
