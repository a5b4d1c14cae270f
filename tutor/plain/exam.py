"""An exam, line by line."""

from tutor.core.frame import Frame
from tutor.learning.answer_sheet import AnswerSheet
from tutor.learning.course.progress import Progress
from tutor.learning.course.report import after_exam_lines, next_lines
from tutor.learning.practice.exam import Exam, result_texts
from tutor.learning.question import MOVE_KEY, Key
from tutor.plain.console import Console
from tutor.plain.dialogue import CommandHandler
from tutor.plain.sheet import SheetDialogue
from tutor.render.terminal.highlights import VALUE
from tutor.session.actions.table import EXAM, Sections
from tutor.session.session import Session
from tutor.system.errors import TutorError


class ExamDialogue(SheetDialogue):
    """The dialogue of a practice exam: filling it in, handing it in, and going over the marks."""

    def __init__(
        self, console: Console, session: Session, exam: Exam, sections: Sections = EXAM
    ) -> None:
        super().__init__(console, session, sections)
        self._exam = exam
        self.wants_what_is_next = False  # whether the learner left by asking for that
        session.add_practice(exam)

    @property
    def answer_sheet(self) -> AnswerSheet:
        """The exam's answer sheet."""
        return self._exam.sheet

    @property
    def is_marked(self) -> bool:
        """Whether the exam has been handed in."""
        return self._exam.is_over

    def on_sheet_changed(self) -> None:
        """Save the exam."""
        self._exam.save()

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {
            "clear": self._clear_answer,
            "best": self._name_best_move,
            "hand_in": self._hand_in,
            "read": self._show_report,
            "explain": self._explain_answer,
            "again": self._start_next_exam,
            "recommended": self._leave_for_what_is_next,
        }

    def run(self) -> None:
        """Print the exam, and take lines until the user quits or the input ends."""
        if self.is_marked:
            self.show_marks()
        else:
            self._show_exam()
        while (line := self.ask()) is not None:
            line = line.strip()
            if not line:
                continue
            with self.printing_errors():
                if self.is_marked:
                    self.run_command(line)
                else:
                    self.handle(line)
        if not self.is_marked:
            self.say(self._exam.exit_message())

    def _show_exam(self) -> None:
        """Print the task, the questions, how to answer, the tree, and any answers so far."""
        exam = self._exam
        sheet = self.answer_sheet
        lines = [
            exam.take_notice(),
            f"{exam.title}, {sheet.document.settings.describe()}",
            f"{exam.task()} {exam.rules}".strip(),
        ]
        for part, instruction in sheet.questions.instructions.items():
            prompts = [
                f"{question.prompt} ({question.label})"
                for question in sheet.questions.lines
                if question.part == part
            ]
            if prompts:
                lines += [instruction, *prompts]
        self.console.say_nonempty(*lines, self._how_to_answer())
        self.show_blank_tree()
        if sheet.written or sheet.struck:
            self.show_answers()

    def _how_to_answer(self) -> str:
        """Return sentences with an example of each kind of line that this exam takes."""
        sheet = self.answer_sheet
        examples = []
        if sheet.slots:
            name = sheet.tree.name(next(iter(sheet.slots)))
            value = "4"
            if sheet.tree.utilities:
                players = len(next(iter(sheet.tree.utilities.values())))
                value = f"({','.join(str(number + 1) for number in range(players))})"
            window = " alpha -inf beta 4" if sheet.has_windows else ""
            examples.append(f"`{name} {value}{window}` fills in a node")
        if sheet.lines:
            examples.append("`LABEL = ANSWER` answers the question with that label")
        if sheet.can_strike:
            examples.append("`strike NODE` strikes out the edge down to a node")
        if sheet.moves:
            examples.append("`best NODE` names the best move")
        commands = "Type `answers` to list yours, `hand` to hand it in, or ? for more."
        return f"{'; '.join(examples)}. {commands}"

    def _find_key(self, name: str) -> Key:
        """Return the key of the question with this label, or else of the named node's value.

        Raise TutorError if there is neither.
        """
        label = " ".join(name.casefold().split())
        for question in self.answer_sheet.questions.lines:
            if question.label.casefold() == label:
                return question.key
        return self.find_node(name), VALUE

    def _clear_answer(self, name: str) -> None:
        """Erase the answer with this label, or everything written at the node with this name."""
        sheet = self.answer_sheet
        key = self._find_key(name)
        if key in sheet.lines:
            sheet.write(key, "")
        else:
            node, _slot = key
            for slot in sheet.slots.get(node, [VALUE]):
                sheet.write((node, slot), "")
        self._exam.save()
        self.say(f"{name} is blank now.")

    def _name_best_move(self, text: str) -> None:
        """Write the text as the best move. It may be typed as `best B` or `best move B`."""
        if self.answer_sheet.why_no_move:
            raise TutorError(self.answer_sheet.why_no_move)
        label = self.answer_sheet.questions.by_key[MOVE_KEY].label
        self.write_answers(f"{label} = {text.removeprefix('move')}")

    async def _hand_in(self, _: str) -> None:
        """Mark the exam and print the report. If anything is left blank, ask first."""
        missing = self.answer_sheet.missing()
        if missing and not await self.confirm(f"Hand it in without {missing}?"):
            return
        self._exam.hand_in()
        self._exam.save()
        self.show_marks()

    def show_marks(self) -> None:
        """Print the report on an exam that is handed in, and what can be done next."""
        self._show_report()
        if self.offers("recommended"):
            self.say(
                "Type `continue` to start that, `why NODE` to have a node explained, "
                "`again` for another tree, or q."
            )
        else:
            self.say("Type `why NODE` to have a node explained, or q.")

    def _show_report(self, _: str = "") -> None:
        """Print the score, the mistakes, the skills, and what to do next."""
        exam = self._exam
        progress = Progress()
        self.console.say_nonempty(
            exam.exit_message(),
            *exam.report(),
            *after_exam_lines(progress, exam),
            *(next_lines(progress) if self.offers("recommended") else ()),
        )

    def _explain_answer(self, name: str) -> None:
        """Print how a node or a label was marked, and the search's step that gives its answer."""
        key = self._find_key(name)
        node, _slot = key
        result = self._exam.result_at(key)
        step = self._exam.step_for(result, node)
        narration = Frame.at(
            self.answer_sheet.questions.solved_frame.trace, step
        ).presenter.narration()
        if result:
            self.console.say(*result_texts(result))
        self.console.say(f"Step {step + 1} of the search:", *narration.working, narration.why)

    def _leave_for_what_is_next(self, _: str) -> None:
        self.wants_what_is_next = True
        self.is_closed = True

    def _start_next_exam(self, _: str) -> None:
        """Start an exam on another tree, at the same level."""
        self._exam.start_next(self._exam.level)
        self._show_exam()
