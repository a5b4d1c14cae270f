"""Filling in an answer sheet line by line, as an exam and a student's own sheet both do."""

from tutor.learning.answer_sheet import AnswerSheet, texts_by_label
from tutor.learning.answers.lines import ParsedAnswers, read_lines
from tutor.learning.answers.nodes import node_type, sequence_type
from tutor.learning.question import NODE_SLOTS, Question
from tutor.plain.front import PlainFront
from tutor.render.terminal.highlights import EDGE
from tutor.render.terminal.outline import outline
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted


class SheetFront(PlainFront):
    """Answers are typed just as they are on a sheet's form."""

    is_on_a_line = False

    @property
    def paper(self) -> AnswerSheet:
        raise NotImplementedError

    def _parse(self, line: str) -> ParsedAnswers:
        return read_lines([line], self.paper.questions, is_complete=False)

    def take(self, line: str) -> None:
        """Enter the answers in a line; or else run it as a command."""
        parsed = self._parse(line)
        labels = texts_by_label(self.paper.questions, parsed.responses)
        # A node may have a command's name: it is the node if its answer follows.
        at_nodes = [r for key, r in parsed.responses.items() if key[1] in NODE_SLOTS]
        is_an_answer = "=" in line or any(not response.problem for response in at_nodes)
        if self.action_for(line) and not (labels and is_an_answer):
            self.perform(line)
        else:
            self.do_write(line)

    def node_named(self, name: str) -> int:
        try:
            return int(node_type(self.paper.tree).parse(name))
        except TutorError:
            raise TutorError(f"No node is called {quoted(name)}.") from None

    def do_write(self, line: str) -> None:
        paper, parsed = self.paper, self._parse(line)
        questions = [q for q in paper.questions.questions if q.key in parsed.responses]
        if not questions:
            raise TutorError(
                f"{quoted(line)} is neither a command nor a label with its answer. Type answers "
                "for the labels, or ? for the commands."
            )
        for question in questions:
            question.answer_type.parse(parsed.responses[question.key].text)
        if parsed.unread or parsed.passed_over:
            extra = quoted([*parsed.unread, *parsed.passed_over][0])
            raise TutorError(f"{extra} is not asked for. Type answers for the labels.")
        for question in questions:
            self._enter(question, parsed.responses[question.key].text)
        self.after_a_change()
        self._tell(questions)

    def _enter(self, question: Question, text: str) -> None:
        paper = self.paper
        if question.slot == EDGE:
            paper.struck.clear()
        elif question.slot in NODE_SLOTS:
            paper.struck.discard(question.node)
            if question.answer_type.parse(text) is not None:
                paper.require_blank(question.key)
        paper.take(question, text)

    def after_a_change(self) -> None:
        """Save the sheet, where that is not done after every line."""

    def _tell(self, questions: list[Question]) -> None:
        texts = self.paper.texts()
        self.console.say(*(f"{q.label} = {texts.get(q.label, 'blank')}" for q in questions))

    def do_strike(self, names: str) -> None:
        paper = self.paper
        try:
            nodes = sequence_type(paper.tree, range(len(paper.tree))).parse(names)
        except TutorError:
            nodes = [self.node_named(names)]
        for node in nodes:
            paper.strike(node)
            self.after_a_change()
        struck = listed([paper.tree.name(node) for node in sorted(paper.struck)])
        self.say(f"Struck out: {struck or 'nothing'}.")

    def do_answers(self, _: str) -> None:
        self._tell(list(self.paper.questions.questions))

    def do_tree(self, _: str) -> None:
        self.console.say(*outline(self.paper.questions.blank_frame))
