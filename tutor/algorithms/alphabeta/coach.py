"""Practice on alpha-beta: its levels, and the marking of one answer."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import ClassVar

from tutor.algorithms.alphabeta.answers import read_answer, show_answer
from tutor.algorithms.alphabeta.diagnosis import convention_for, diagnoser, other_conventions
from tutor.algorithms.alphabeta.generator import generate
from tutor.algorithms.alphabeta.mistakes import BACKWARDS, EARLY_CUT, MISSED_CUT, MISTAKES, Mistake
from tutor.algorithms.alphabeta.questions import (
    ALL_SKILLS,
    ASKS,
    CUT_SKILLS,
    Question,
    questions,
    worth_asking,
)
from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.model.tree import Kind, Tree
from tutor.model.values import show
from tutor.practice.answers import is_rounded
from tutor.practice.protocol import Judgement, Level, Quiz, Verdict
from tutor.practice.script import Answers, Marking, Misconception
from tutor.search.recursion import require_values
from tutor.search.run import record, true_values
from tutor.search.settings import Settings
from tutor.search.trace import Trace


class AlphaBetaCoach:
    levels: ClassVar[Mapping[str, Level]] = {
        "cuts": Level(
            "Alpha-beta: the same, and cut or no cut.",
            CUT_SKILLS,
            "Values, cuts and the best move.",
        ),
        "everything": Level(
            "Alpha-beta: every window, v, α and β too.",
            ALL_SKILLS,
            "The same, with each node's last α and β.",
        ),
    }
    lessons: ClassVar[Mapping[str, str]] = {
        "values": "minimax",
        "best move": "minimax",
        "cuts": "cut",
        "ties": "ties",
        **dict.fromkeys(("deep cuts", "windows", "updates"), "window"),
    }
    mistakes: ClassVar[Sequence[Misconception]] = (*MISTAKES, MISSED_CUT, EARLY_CUT)

    def prepared(self, document: Document) -> Document:
        """Marking needs every node's true value."""
        require_values(document.tree, document.settings.depth)
        return document

    def quiz(self, trace: Trace, level: str, is_thorough: bool) -> Quiz:
        asked = questions(trace, ASKS[level])
        return _Quiz(trace, asked if is_thorough else worth_asking(asked))

    def held(self, level: str) -> Sequence[str]:
        return ("α", "β") if Ask.BOUNDS in ASKS[level] else ()

    def can_skip(self, level: str) -> bool:
        return Ask.CUT in ASKS[level]

    def mark(self, trace: Trace, answers: Answers) -> Marking:
        from tutor.algorithms.alphabeta.marking import mark_exam

        return mark_exam(trace, answers)

    def tree(
        self, level: str, settings: Settings, random: Random, skill: str | None, root: Kind
    ) -> Tree:
        return generate(level, settings, random, skill, root)


class _Quiz:
    def __init__(self, trace: Trace, asked: list[Question]) -> None:
        self._trace, self.questions = trace, asked
        self._diagnoser = diagnoser()
        self._wrong: list[tuple[Situation, Answer]] = []

    def judge(self, number: int, text: str) -> Judgement:
        question = self.questions[number]
        situation, right = question.situation, question.answer
        given = read_answer(situation, text)
        if given == right or is_rounded(given, right):
            self._diagnoser.observe(situation, right, right)
            return Judgement(Verdict.RIGHT, "Right.")
        ours, theirs = show_answer(situation, right), show_answer(situation, given)
        reasoning = question.wording.reasoning()
        if situation.ask is Ask.MOVE and isinstance(given, int):
            value = true_values(situation.tree, situation.settings)(given)
            if value == question.after.step.v:
                why = f"Both are worth {show(value)}. The search keeps the one that it met first."
                return Judgement(Verdict.RIGHT, f"Right: it ties with {ours}.", why)
            move = phrases.subject(situation.tree, given)
            reasoning += f" {move} is really worth {show(value)}."
        elif other := convention_for(situation, given) or self._elsewhere.get(
            (question.key, given)
        ):
            why = f"This is {situation.settings.describe()}, so it is {ours}. {reasoning}"
            return Judgement(
                Verdict.OTHER_CONVENTION, f"Right under another convention: {other}.", why
            )
        self._diagnoser.observe(situation, right, given)
        self._wrong.append((situation, given))
        if mistake := self._diagnose(situation, given):
            reasoning = (
                f"This looks like {mistake.name}. {mistake.explain(situation, given)}\n{reasoning}"
            )
        headline = f"The answer is {ours}, not {theirs}."
        if situation.ask is Ask.CUT:
            headline = f"There is {'a' if right else 'no'} cut here."
        return Judgement(Verdict.WRONG, headline, reasoning, mistake)

    def mistakes(self) -> list[Misconception | None]:
        return [self._diagnose(situation, given) for situation, given in self._wrong]

    def _diagnose(self, situation: Situation, given: Answer) -> Mistake | None:
        """Missed cuts alone do not show a reversed test, which makes false ones too."""
        mistake = self._diagnoser.diagnose(situation, given)
        has_cut_falsely = any(s.ask is Ask.CUT and answer for s, answer in self._wrong)
        return MISSED_CUT if mistake is BACKWARDS and not has_cut_falsely else mistake

    @cached_property
    def _elsewhere(self) -> dict[tuple[object, Answer], str]:
        """What whole searches under the other conventions answer to the same questions."""
        found: dict[tuple[object, Answer], str] = {}
        for words, settings in other_conventions(self._trace.settings):
            for question in questions(record(self._trace.tree, settings)):
                found.setdefault((question.key, question.answer), words)
        return found
