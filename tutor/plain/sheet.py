"""Filling in an answer sheet line by line, as an exam and a student's own sheet both do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from tutor.learning.answer_sheet import AnswerSheet, texts_by_label
from tutor.learning.answers.lines import ParsedAnswers, read_lines
from tutor.learning.answers.nodes import node_type, sequence_type
from tutor.learning.question import NODE_SLOTS, Question
from tutor.plain.dialogue import CommandHandler, Dialogue
from tutor.render.terminal.highlights import EDGE
from tutor.render.terminal.outline import outline
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted


class SheetDialogue(Dialogue, ABC):
    """A dialogue in which answers are typed just as they are on a sheet's text form."""

    is_on_a_line = False  # there is no cursor here, so the commands for the tree always apply

    @property
    @abstractmethod
    def answer_sheet(self) -> AnswerSheet:
        """The sheet that is being filled in."""

    def on_sheet_changed(self) -> None:
        """Save the sheet. It does nothing in a dialogue that saves after every line."""

    def handlers(self) -> dict[str, CommandHandler]:
        return super().handlers() | {
            "write": self.write_answers,
            "strike": self._strike_out,
            "answers": self.show_answers,
            "tree": self.show_blank_tree,
        }

    def handle(self, line: str) -> None:
        """Write the answers in a line on the sheet, or else run the line as a command.

        A node may have a command's name. The word means the node if its answer follows.
        """
        responses = self._parse(line).responses
        has_node_answer = any(
            slot in NODE_SLOTS and not response.problem
            for (_node, slot), response in responses.items()
        )
        has_labels = bool(texts_by_label(self.answer_sheet.questions, responses))
        is_answer = has_labels and ("=" in line or has_node_answer)
        if self.find_action(line) and not is_answer:
            self.run_command(line)
        else:
            self.write_answers(line)

    def _parse(self, line: str) -> ParsedAnswers:
        """Return the answers to this sheet's questions that a line holds."""
        return read_lines([line], self.answer_sheet.questions, is_complete=False)

    def find_node(self, name: str) -> int:
        """Return the sheet's node with this name. Raise TutorError if there is none."""
        try:
            return int(node_type(self.answer_sheet.tree).parse(name))
        except TutorError:
            raise TutorError(f"No node is called {quoted(name)}.") from None

    def write_answers(self, line: str) -> None:
        """Write every answer in a line on the sheet, and print them back.

        Raise TutorError, and write none, if any part of the line is not understood.
        """
        parsed = self._parse(line)
        answers = [
            (question, parsed.responses[question.key].text)
            for question in self.answer_sheet.questions.questions
            if question.key in parsed.responses
        ]
        if not answers:
            raise TutorError(
                f"{quoted(line)} is neither a command nor a label with its answer. "
                f"An answer looks like `{self._example_answer()}`. "
                "Type `answers` for the labels, or ? for the commands."
            )
        for question, text in answers:
            question.answer_type.parse(text)  # it raises if the answer is of the wrong type
        if leftovers := [*parsed.unread, *parsed.passed_over]:
            raise TutorError(
                f"{quoted(leftovers[0])} is not asked for. Type `answers` for the labels."
            )
        for question, text in answers:
            self._write_answer(question, text)
        self.on_sheet_changed()
        self._print_answers(question for question, _text in answers)

    def _example_answer(self) -> str:
        """Return a line in the form of an answer to this sheet. It owes nothing to the key."""
        sheet = self.answer_sheet
        if not sheet.slots:
            return f"{sheet.questions.questions[0].label} = ANSWER"
        node, slots = next(iter(sheet.slots.items()))
        value = "(1,2,3)" if sheet.tree.utilities else "3"
        return f"{sheet.questions.by_key[node, slots[-1]].label} = {value}"

    def _write_answer(self, question: Question, text: str) -> None:
        """Write one answer, in place of any striking out that it overrules."""
        sheet = self.answer_sheet
        if question.slot == EDGE:
            sheet.struck.clear()
        elif question.slot in NODE_SLOTS:
            sheet.struck.discard(question.node)
            if question.answer_type.parse(text) is not None:
                sheet.require_blank(question.key)
        sheet.enter_answer(question, text)

    def _strike_out(self, names: str) -> None:
        """Strike out the edge down to each named node, or restore it if it is struck out."""
        sheet = self.answer_sheet
        try:
            nodes = sequence_type(sheet.tree, range(len(sheet.tree))).parse(names)
        except TutorError:
            nodes = [self.find_node(names)]
        for node in nodes:
            sheet.strike(node)
            self.on_sheet_changed()
        struck = listed([sheet.tree.name(node) for node in sorted(sheet.struck)])
        self.say(f"Struck out: {struck or 'nothing'}.")

    def _print_answers(self, questions: Iterable[Question]) -> None:
        """Print each question's label, with what is written for it."""
        texts = self.answer_sheet.texts()
        for question in questions:
            self.say(f"{question.label} = {texts.get(question.label, 'blank')}")

    def show_answers(self, _: str = "") -> None:
        """Print every label on the sheet, with what is written for it."""
        self._print_answers(self.answer_sheet.questions.questions)

    def show_blank_tree(self, _: str = "") -> None:
        """Print the sheet's tree with no answers on it."""
        self.console.say(*outline(self.answer_sheet.questions.blank_frame))
