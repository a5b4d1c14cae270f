"""An exam, line by line."""

from tutor.core.frame import Frame
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.practice.exam import Exam, lines_on
from tutor.learning.question import MOVE_KEY, Key
from tutor.plain.console import Console
from tutor.plain.writing import SheetFront
from tutor.render.terminal.highlights import VALUE
from tutor.session.actions.table import EXAM
from tutor.session.session import Session
from tutor.system.errors import TutorError


class Examiner(SheetFront):
    SECTIONS = EXAM

    def __init__(self, console: Console, session: Session, exam: Exam) -> None:
        super().__init__(console, session)
        self._exam = exam
        session.add_practice(exam)

    @property
    def paper(self) -> AnswerSheet:
        return self._exam.sheet

    @property
    def is_marked(self) -> bool:
        return self._exam.is_over

    def after_a_change(self) -> None:
        self._exam.save()

    def run(self) -> None:
        self._introduce()
        while (line := self.ask()) is not None:
            try:
                if line.strip():
                    (self.perform if self.is_marked else self.take)(line.strip())
            except TutorError as error:
                self.say(str(error))
        if not self.is_marked:
            self.say(self._exam.parting_words())

    def _how_to_answer(self) -> str:
        paper, ways = self.paper, []
        if paper.slots:
            first = paper.tree.name(next(iter(paper.slots)))
            answer = "(1,2,3)" if paper.tree.utilities else "4"
            window = " alpha -inf beta 4" if paper.has_windows else ""
            ways.append(f"`{first} {answer}{window}` fills in a node")
        if paper.lines:
            ways.append("`LABEL = ANSWER` answers the question with that label")
        if paper.can_strike:
            ways.append("`strike NODE` strikes out the edge down to one")
        if paper.moves:
            ways.append("`best NODE` names the best move")
        return f"{'; '.join(ways)}. Type answers to hear yours, hand to hand it in, or ? for more."

    def _introduce(self) -> None:
        exam, paper = self._exam, self.paper
        questions = paper.questions
        lines = [exam.take_notice(), f"Exam: {exam.level}, {paper.document.settings.describe()}"]
        lines.append(f"{exam.task()} {exam.rules}".strip())
        for part, instruction in questions.instructions.items():
            if asked := [question for question in questions.lines if question.part == part]:
                lines += [instruction, *(f"{q.prompt} ({q.label})" for q in asked)]
        self.console.say(*filter(None, lines), self._how_to_answer())
        self.do_tree("")
        if paper.written or paper.struck:
            self.do_answers("")

    def _key_named(self, name: str) -> Key:
        """Return the place of a question's label, or of a node's name."""
        for question in self.paper.questions.lines:
            if question.label.casefold() == " ".join(name.casefold().split()):
                return question.key
        return self.node_named(name), VALUE

    def do_clear(self, name: str) -> None:
        paper, key = self.paper, self._key_named(name)
        keys = [key]
        if key not in paper.lines:
            keys = [(key[0], slot) for slot in paper.slots.get(key[0], [VALUE])]
        for each in keys:
            paper.write(each, "")
        self._exam.save()
        self.say(f"{name} is blank now.")

    def do_best(self, text: str) -> None:
        if self.paper.why_no_move:
            raise TutorError(self.paper.why_no_move)
        self.do_write(
            f"{self.paper.questions.by_key[MOVE_KEY].label} = {text.removeprefix('move')}"
        )

    async def do_hand_in(self, _: str) -> None:
        missing = self.paper.missing()
        if not missing or await self.confirm(f"Hand it in without {missing}?"):
            self._exam.hand_in()
            self._exam.save()
            self.do_read("")
            self.say(
                "Type why NODE for the step that explains a node, again for another tree, or q."
            )

    def do_read(self, _: str) -> None:
        exam = self._exam
        self.console.say(exam.parting_words(), *exam.report(), *exam.lately(), *exam.recurring())

    def do_explain(self, name: str) -> None:
        key = self._key_named(name)
        result = self._exam.result_at(key)
        step = self._exam.step_for(result, key[0])
        told = Frame.at(self.paper.questions.solved_frame.trace, step).presenter.narration()
        lines = lines_on(result) if result else ()
        self.console.say(*lines, f"Step {step + 1} of the search:", *told.working, told.why)

    def do_again(self, _: str) -> None:
        self._exam.start_next(self._exam.level)
        self._introduce()
