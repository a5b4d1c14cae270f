"""An exam, line by line."""

import re

from tutor.drawing.marks import VALUE
from tutor.drawing.outline import outline
from tutor.model.tree import NO_NODE
from tutor.plain.console import Console
from tutor.plain.front import PlainFront
from tutor.practice.answers import read_node, read_nodes, read_value
from tutor.practice.blank_tree import in_symbols
from tutor.practice.exam import Exam
from tutor.practice.paper import ExamPaper
from tutor.practice.script import Outcome
from tutor.search.frame import Frame
from tutor.search.run import record
from tutor.session.actions.table import EXAM
from tutor.session.session import Session
from tutor.system.errors import TutorError
from tutor.system.text import listed, quoted

_NAMES = {"v": VALUE, "value": VALUE, "a": "α", "alpha": "α", "b": "β", "beta": "β"}
_ENTRY = re.compile(
    r"(?:\b(value|alpha|beta|[vabαβ])\b\s*[=:]?\s*)?((?:[<>]=?\s*|[≤≥]\s*)?[^\s,;=]+)",
    re.IGNORECASE,
)


class Examiner(PlainFront):
    SECTIONS = EXAM

    def __init__(self, console: Console, session: Session, exam: Exam) -> None:
        super().__init__(console, session)
        self._exam = exam
        session.add_sitting(exam)

    @property
    def paper(self) -> ExamPaper:
        return self._exam.paper

    @property
    def is_marked(self) -> bool:
        return self._exam.is_over

    def run(self) -> None:
        self._introduce()
        while (line := self.ask()) is not None:
            try:
                if line.strip():
                    self._take(line.strip())
            except TutorError as error:
                self.say(str(error))
        if not self.is_marked:
            self.say(self._exam.parting_words())

    def _introduce(self) -> None:
        exam, paper = self._exam, self.paper
        first = paper.tree.name(paper.blanks()[0][0])
        how = [f"`{first} 4{' alpha -inf beta 4' * bool(paper.held)}` fills in a node"]
        how += ["`strike NODE` strikes out the edge down to one"] * paper.can_strike
        how += ["`best NODE` names the best move"] * bool(paper.moves)
        self.console.say(
            *filter(None, [exam.take_notice()]),
            f"Exam: {exam.level}, {paper.document.settings.describe()}",
            paper.task(),
            f"{'; '.join(how)}. Type answers to hear yours, hand to hand it in, or ? for more.",
        )
        self.do_tree("")
        if paper.written or paper.struck:
            self.do_answers("")

    def _take(self, line: str) -> None:
        """A node may have a command's name: it is the node if numbers follow."""
        if not self.is_marked and (not self.action_for(line) or self._is_an_answer(line)):
            self.do_write(line)
        else:
            self.perform(line)

    def _is_an_answer(self, line: str) -> bool:
        try:
            return bool(self._read(line)[1])
        except TutorError:
            return False

    def _node(self, name: str) -> int:
        if (node := read_node(self.paper.tree, range(len(self.paper.tree)), name)) is None:
            raise TutorError(f"No node is called {quoted(name)}.")
        return node

    def _read(self, line: str) -> tuple[int, dict[str, str]]:
        """`B 4`, `B = 4, α = -inf, β = 4`, or the three numbers in that order."""
        paper = self.paper
        for gap in reversed([*re.finditer(r"\s*[=:]\s*|\s+|$", line[:200])]):
            node = read_node(paper.tree, range(len(paper.tree)), line[: gap.start()])
            if node is not None:
                break
        else:
            word = line.split()[0]
            raise TutorError(
                f"{quoted(word)} is neither a node nor a command. Type ? for the list."
            )
        unnamed, texts = [VALUE, *paper.held], {}
        for name, text in _ENTRY.findall(line[gap.end() :]):
            part = _NAMES.get(name.lower(), name) or next(iter(unnamed), "")
            if not part or part in texts:
                raise TutorError(f"That is more than {paper.tree.name(node)} is asked for.")
            unnamed = [each for each in unnamed if each != part]
            texts[part] = text.replace(" ", "")
            read_value(in_symbols(texts[part]))
        return node, texts

    def _written_at(self, node: int) -> str:
        paper = self.paper
        texts = {part: paper.written.get((node, part)) for part in (VALUE, *paper.parts[node][:-1])}
        facts = [f"{part} {in_symbols(text) if text else 'blank'}" for part, text in texts.items()]
        return f"{paper.tree.name(node)}: {', '.join(facts)}."

    def do_write(self, line: str) -> None:
        node, texts = self._read(line)
        if not texts:
            raise TutorError(f"Give a number too, as in: {self.paper.tree.name(node)} 4")
        for part in texts:
            self.paper.check_blank((node, part))
        for part, text in texts.items():
            self.paper.write((node, part), text)
        self._exam.save()
        self.say(self._written_at(node))

    def do_clear(self, name: str) -> None:
        node = self._node(name)
        for part in self.paper.parts.get(node, [VALUE]):
            self.paper.write((node, part), "")
        self._exam.save()
        self.say(self._written_at(node))

    def do_strike(self, names: str) -> None:
        paper = self.paper
        for node in read_nodes(paper.tree, names) or [self._node(names)]:
            paper.strike(node)
            self._exam.save()
            state = "struck out" if node in paper.struck else "no longer struck out"
            self.say(f"The edge to {paper.tree.name(node)} is {state}.")

    def do_best(self, text: str) -> None:
        name = re.sub(r"^(?:move\b)?\s*[=:]?\s*", "", text) or text
        self.paper.choose(self._node(name))
        self._exam.save()
        self.say(f"Best move: {self.paper.tree.name(self.paper.best)}.")

    def do_answers(self, _: str) -> None:
        paper, skipped = self.paper, self.paper.skipped
        self.console.say(*(self._written_at(node) for node in paper.parts if node not in skipped))
        if paper.can_strike:
            struck = listed([paper.tree.name(node) for node in sorted(paper.struck)])
            self.say(f"Struck out: {struck or 'nothing'}.")
        if paper.moves:
            self.say(
                f"Best move: {'none' if paper.best == NO_NODE else paper.tree.name(paper.best)}."
            )

    def do_tree(self, _: str) -> None:
        self.console.say(*outline(self.paper.frame))

    async def do_hand_in(self, _: str) -> None:
        missing = self.paper.missing()
        if not missing or await self.confirm(f"Hand it in without {missing}?"):
            self.paper.hand_in()
            self._exam.save()
            self.do_read("")
            self.say(
                "Type why NODE for the step that explains a node, again for another tree, or q."
            )

    def do_read(self, _: str) -> None:
        assert self.paper.marking is not None
        score = f"Score {self.paper.marking.score}"
        self.console.say(score, *self.paper.report(), *self._exam.lately(), *self._exam.recurring())

    def do_explain(self, name: str) -> None:
        paper, node = self.paper, self._node(name)
        assert paper.marking is not None
        findings = [each for each in paper.marking.findings if each.node == node]
        finding = min(findings, key=lambda each: each.outcome is not Outcome.WRONG, default=None)
        document, step = paper.explaining(finding, node)
        told = Frame.at(record(document.tree, document.settings), step).words.narration()
        lines = paper.lines_on(finding) if finding else []
        self.console.say(*lines, f"Step {step + 1} of the search:", *told.working, told.why)

    def do_again(self, _: str) -> None:
        self._exam.start_next(self._exam.level)
        self._introduce()
