"""Generating trees, and choosing one question on each, to test the cases that a learner needs."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from tutor.core.settings import Settings
from tutor.formats.writing import write_text
from tutor.learning.practice.skills import Case, Skill
from tutor.learning.question import Evidence, Misconception, Prediction, Question, QuestionSet
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint

_FEWEST_CANDIDATES = 16  # questions on a skill, among which one is chosen
_MOST_TREES = 2_000  # that are generated for one question
_MOST_TREES_FOR_CLARITY = 30  # in all, to find questions whose wrong answers are telling
_MOST_TREES_FOR_A_MISTAKE = 50  # it may be one that no tree of this skill provokes
# Whether each question in turn is to provoke the learner's mistake. If all did, one answer might
# always be right, and a similar mistake could not be told from it.
_PROVOKING = (True, False, True, True, False)


class Need(NamedTuple):
    """What a drill should ask on one skill."""

    skill: Skill
    trees: int  # how many more right answers, on different trees, would master it
    cases: Sequence[Case]  # those that are still to be passed
    mistake: Misconception | None = None  # one that most of its questions should provoke


class _Habit(NamedTuple):
    """One form of a mistake, in one kind of question."""

    misconception: Misconception
    form: Hashable
    topic: Hashable


class _Candidate(NamedTuple):
    """A question that could be asked, with its tree and what it tests."""

    question_set: QuestionSet
    question: Question
    cases: frozenset[Case]
    wrong_answers: Mapping[_Habit, str]  # of each habit that would get it wrong
    is_telling: bool  # whether each of those answers points to one lesson
    provokes: bool  # whether it would reveal the learner's own mistake

    def tells_apart(self, habit: _Habit, mistake: Misconception | None) -> bool:
        """Return whether someone with a habit would answer differently from one with a mistake."""
        answers = [
            answer for other, answer in self.wrong_answers.items() if other.misconception == mistake
        ]
        if habit in self.wrong_answers:
            return self.wrong_answers[habit] not in answers
        return bool(answers)


class _SkillQuestions:
    """Gives one question after another on a skill, each on a new tree."""

    def __init__(self, need: Need, settings: Settings, random: Random) -> None:
        self._need = need
        self._settings = settings
        self._random = random
        self._cases = need.skill.cases_under(settings)
        self._missing = set(need.cases)
        self._candidates: list[_Candidate] = []
        self._trees_seen: set[str] = set()
        self.asked: list[_Candidate] = []

    @property
    def is_satisfied(self) -> bool:
        """Whether the questions so far cover all the trees and the cases that are needed."""
        return len(self.asked) >= self._need.trees and not self._missing

    def next_question(self) -> QuestionSet:
        """Return a set of one question, the best that was found."""
        targets = self._missing or self._least_tested_cases()
        should_provoke = _PROVOKING[len(self.asked) % len(_PROVOKING)]
        self._generate_until_tested(targets)
        if self._need.mistake and should_provoke:
            self._generate_until(self._can_provoke)
        rivals = self._rivals()
        self._generate_until(lambda: all(map(self._can_tell_apart, rivals)))
        mistakes_tested = {case.mistake for candidate in self.asked for case in candidate.cases}
        kinds_asked = [candidate.wrong_answers.keys() for candidate in self.asked]
        gists_asked = {_gist(candidate.question) for candidate in self.asked}

        def merit(candidate: _Candidate) -> tuple[float, ...]:
            """Rank by what is needed, and then by how well mistakes can be told apart."""
            rivals_tested = {
                habit.misconception
                for habit in rivals
                if candidate.tells_apart(habit, self._need.mistake)
            }
            return (
                candidate.provokes == should_provoke,
                len(rivals_tested),
                len(candidate.cases & self._missing),
                any(case.mistake not in mistakes_tested for case in candidate.cases),
                bool(candidate.cases & targets),
                candidate.is_telling,
                _gist(candidate.question) not in gists_asked,
                candidate.wrong_answers.keys() not in kinds_asked,
                len(set(candidate.wrong_answers.values())),
                self._random.random(),
            )

        best = max(self._candidates, key=merit)
        self.asked.append(best)
        self._missing -= best.cases
        self._candidates = [
            other for other in self._candidates if other.question_set is not best.question_set
        ]
        question_set = replace(best.question_set, questions=[best.question])
        if not self._need.skill.needs_settings:  # so no answer is put down to another convention
            question_set.variants = tuple
        return question_set

    def _rivals(self) -> set[_Habit]:
        """Return the habits that the questions so far cannot tell from the learner's mistake.

        The mistake may have been named on little evidence, and be one of these in truth.
        """
        return {
            habit
            for candidate in self.asked
            for habit in candidate.wrong_answers
            if habit.misconception != self._need.mistake
            and habit.misconception.evidence is not Evidence.SHORTCUT  # no drill names one
            and not any(other.tells_apart(habit, self._need.mistake) for other in self.asked)
        }

    def _least_tested_cases(self) -> set[Case]:
        times = Counter(case for candidate in self.asked for case in candidate.cases)
        fewest = min(times[case] for case in self._cases)
        return {case for case in self._cases if times[case] == fewest}

    def _generate_until_tested(self, targets: set[Case]) -> None:
        """Add trees until there is a fair choice of questions, and each target has one.

        For the first few trees, only a telling question will do.
        """
        for _ in range(_MOST_TREES):
            takes_any = len(self._trees_seen) >= _MOST_TREES_FOR_CLARITY
            tested = {
                case
                for candidate in self._candidates
                if candidate.is_telling or takes_any
                for case in candidate.cases
            }
            if len(self._candidates) >= _FEWEST_CANDIDATES and tested >= targets:
                return
            self._add_tree()
        raise TutorError(f"No tree was found for a question on {self._need.skill.name}. Try again.")

    def _generate_until(self, is_enough: Callable[[], bool]) -> None:
        """Add trees until the candidates meet a condition, or that seems hopeless."""
        for _ in range(_MOST_TREES_FOR_A_MISTAKE):
            if is_enough():
                return
            self._add_tree()

    def _can_provoke(self) -> bool:
        """Return whether some candidate provokes the learner's mistake."""
        return any(candidate.provokes for candidate in self._candidates)

    def _can_tell_apart(self, rival: _Habit) -> bool:
        """Return whether some candidate tells a habit from the learner's mistake."""
        mistake = self._need.mistake
        return any(candidate.tells_apart(rival, mistake) for candidate in self._candidates)

    def _add_tree(self) -> None:
        """Generate a tree, and make candidates of its questions on the skill."""
        checkpoint()
        skill = self._need.skill
        question_set = skill.make_questions(self._random, self._settings)
        text = write_text(question_set.document)
        if text in self._trees_seen:
            return
        self._trees_seen.add(text)
        self._candidates += [
            self._candidate(question_set, question)
            for question in question_set.questions
            if question.skill == skill.name
        ]

    def _candidate(self, question_set: QuestionSet, question: Question) -> _Candidate:
        wrong = question.wrong_predictions
        return _Candidate(
            question_set=question_set,
            question=question,
            cases=frozenset(case for case in self._cases if case.is_tested_by(question)),
            wrong_answers={
                _habit_behind(prediction): str(prediction.answer) for prediction in wrong
            },
            is_telling=isinstance(question.answer, bool) or _point_to_one_lesson_each(wrong),
            provokes=any(
                prediction.misconception == self._need.mistake and prediction.is_telling
                for prediction in wrong
            ),
        )


def _habit_behind(prediction: Prediction) -> _Habit:
    return _Habit(prediction.misconception, prediction.habit, prediction.topic)


def _gist(question: Question) -> tuple[str, str]:
    """Return what would make a question feel like a repeat, even on another tree."""
    return question.prompt, question.solution


def _point_to_one_lesson_each(predictions: Sequence[Prediction]) -> bool:
    """Return whether no one answer is given by the habits of two different lessons."""
    pairs = {
        (str(prediction.answer), prediction.misconception.lesson)
        for prediction in predictions
        if prediction.misconception.evidence is Evidence.HABIT
    }
    return len(pairs) == len({answer for answer, _ in pairs})


def choose_questions(
    needs: Sequence[Need], sizes: range, settings: Settings, random: Random
) -> list[QuestionSet]:
    """Return a drill's questions, each in a set of its own, shared evenly among the skills.

    Their number is in `sizes`, and is more than the least only while some need is not met.
    """
    sources = [_SkillQuestions(need, settings, random) for need in needs]
    chosen: list[QuestionSet] = []
    while len(chosen) < sizes[-1]:
        unsatisfied = [source for source in sources if not source.is_satisfied]
        if not unsatisfied and len(chosen) >= sizes[0]:
            break
        source = min(unsatisfied or sources, key=lambda source: len(source.asked))
        chosen.append(source.next_question())
    random.shuffle(chosen)  # otherwise a yes or a no could be foretold from its place
    return chosen
