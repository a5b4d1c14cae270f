"""Practice on alpha-beta: its levels, and the marking of one answer."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import ClassVar

from tutor.algorithms.alphabeta.answers import read_answer, show_answer
from tutor.algorithms.alphabeta.diagnosis import convention_for, diagnoser, other_conventions
from tutor.algorithms.alphabeta.generator import generate
from tutor.algorithms.alphabeta.questions import ALL_SKILLS, ASKS, CUT_SKILLS, questions
from tutor.algorithms.alphabeta.situation import Answer, Ask, Situation
from tutor.explain import phrases
from tutor.model.tree import Kind, Tree
from tutor.model.values import show
from tutor.practice.protocol import Judgement, Level, Misconception, Quiz, Verdict
from tutor.search.run import record, true_values
from tutor.search.settings import Settings
from tutor.search.trace import Trace

_ROUNDING = Fraction(1, 200)


class AlphaBetaCoach:
    levels: ClassVar[Mapping[str, Level]] = {
        "cuts": Level("Alpha-beta: the same, and cut or no cut.", CUT_SKILLS),
        "everything": Level("Alpha-beta: every window, v, α and β too.", ALL_SKILLS),
    }

    def quiz(self, trace: Trace, level: str) -> Quiz:
        return _Quiz(trace, level)

    def tree(
        self, level: str, settings: Settings, random: Random, skill: str | None, root: Kind
    ) -> Tree:
        return generate(level, settings, random, skill, root)


def _is_rounded(given: Answer, right: Answer) -> bool:
    """0.33 will do for an average of 1/3."""
    if not isinstance(right, Fraction) or "/" not in show(right) or isinstance(given, tuple):
        return False
    return right - _ROUNDING <= given <= right + _ROUNDING


class _Quiz:
    def __init__(self, trace: Trace, level: str) -> None:
        self._trace, self.questions = trace, questions(trace, ASKS[level])
        self._diagnoser = diagnoser()
        self._wrong: list[tuple[Situation, Answer]] = []

    def judge(self, number: int, text: str) -> Judgement:
        question = self.questions[number]
        situation, right = question.situation, question.answer
        given = read_answer(situation, text)
        if given == right or _is_rounded(given, right):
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
            why = f"Under {situation.settings.convention} the answer is {ours}. {reasoning}"
            return Judgement(
                Verdict.OTHER_CONVENTION, f"Right under another convention: {other}.", why
            )
        self._diagnoser.observe(situation, right, given)
        self._wrong.append((situation, given))
        if mistake := self._diagnoser.diagnose(situation, given):
            reasoning = (
                f"This looks like {mistake.name}. {mistake.explain(situation, given)}\n{reasoning}"
            )
        headline = f"The answer is {ours}, not {theirs}."
        if situation.ask is Ask.CUT:
            headline = f"There is {'a' if right else 'no'} cut here."
        return Judgement(Verdict.WRONG, headline, reasoning, mistake)

    def mistakes(self) -> list[Misconception | None]:
        return [self._diagnoser.diagnose(situation, given) for situation, given in self._wrong]

    @cached_property
    def _elsewhere(self) -> dict[tuple[object, Answer], str]:
        """What whole searches under the other conventions answer to the same questions."""
        found: dict[tuple[object, Answer], str] = {}
        for words, settings in other_conventions(self._trace.settings):
            for question in questions(record(self._trace.tree, settings)):
                found.setdefault((question.key, question.answer), words)
        return found
