"""Simulated students, who do whatever the course recommends.

They show that the course's logic works. They say nothing about how people learn.
"""

from math import inf
from random import Random
from typing import NamedTuple

from tests.support.learners import MISTAKEN, Careful, kind_of
from tutor.learning.course.progress import Progress
from tutor.learning.course.recommendation import recommend
from tutor.learning.practice.exam import Exam
from tutor.learning.question import MOVE_KEY, SKIPPED_KEY
from tutor.session.course import closing_questions, start_recommended
from tutor.session.lesson import LessonProgress

# The skills whose questions the learners of `learners.py` work out for themselves.
WORKED_SKILLS = ("values", "best move", "cuts", "windows", "updates", "deep cuts", "ties")


def right_answer(question):
    return question.answer_type.describe(question.answer)


class Student:
    """Follows the recommendations, and answers as a kind of learner from `learners.py` would."""

    def __init__(self, seed, learner=Careful):
        self.random = Random(seed)
        self.learner = learner
        self.questions = 0  # a lesson's own, those that are generated, and each blank of a sheet
        self.followed = []  # the recommendations
        self.quizzes = []  # the rounds and drills, with the questions that end lessons

    def answer(self, question):
        is_worked = question.skill in WORKED_SKILLS and kind_of(question) is not None
        return self.learner(question).typed() if is_worked else right_answer(question)

    def write(self, question):
        """Return what is written in one blank of a sheet."""
        return question.solution

    def follow(self):
        """Do the one thing that is recommended, and return the recommendation."""
        progress = Progress()
        recommendation = recommend(progress)
        self.followed.append(recommendation)
        self.do(start_recommended(progress, recommendation, self.random))
        return recommendation

    def follow_until_ready(self, most_questions):
        """Return whether the student becomes ready before passing this number of questions."""
        while self.questions <= most_questions:
            if Progress().is_ready:
                return True
            self.follow()
        return False

    def do(self, work):
        if isinstance(work, LessonProgress):
            self.questions += sum(bool(screen.ask) for screen in work.lesson.screens)
            work.go(len(work.lesson.screens))
            self.do(closing_questions(work.lesson, self.random))
        elif isinstance(work, Exam):
            self.sit(work)
        else:
            self.quizzes.append(work.round)
            while not work.round.is_over:
                self.questions += 1
                work.round.answer(self.answer(work.round.question))
            work.save()

    def sit(self, exam):
        sheet = exam.sheet
        for question in sheet.questions.questions:
            if question.answer is None:  # the node is never visited
                continue
            self.questions += 1
            if question.key == SKIPPED_KEY:
                sheet.struck = self.strike(question, sheet)
            elif question.key == MOVE_KEY and sheet.moves:
                sheet.choose(question.answer_type.parse(self.write(question)))
            else:
                sheet.write(question.key, self.write(question))
        exam.hand_in()
        exam.save()

    def strike(self, question, sheet):
        end = sheet.questions.solved_frame
        return {node for node in sheet.nodes if node and not end.state(node)}


class Guesser(Student):
    """Guesses well: among the choices, or among the right answer and those of common mistakes."""

    def answer(self, question):
        if choices := question.answer_type.choices:
            return self.random.choice(choices)
        answers = [question.answer, *(wrong.answer for wrong in question.wrong_predictions)]
        texts = {question.answer_type.describe(answer) for answer in answers}
        return self.random.choice(sorted(texts))

    write = answer

    def strike(self, question, sheet):
        return {node for node in sheet.nodes if node and self.random.random() < 0.2}


class NeverCuts(Careful):
    mistake = "missing every cut"

    def give_cut(self):
        return False


class PrunesStrictly(Careful):
    mistake = "to another rule for ties"

    def __init__(self, question):
        super().__init__(question)
        self.rules = self.rules._replace(prune="strict")


MISTAKEN_STUDENTS = [*MISTAKEN, NeverCuts, PrunesStrictly]

# For each mistaken learner: the lesson that corrects the mistake, and the skill that it spoils.
CORRECTIONS = {
    "Swaps": ("minimax", "values"),
    "ScoresForTheMover": ("minimax", "values"),
    "Chases": ("minimax", "values"),
    "Hurries": ("minimax", "values"),
    "StartsAtZero": ("minimax", "values"),
    "CutsBackwards": ("cut", "cuts"),
    "CutsNothing": ("cut", "cuts"),
    "NeverCuts": ("cut", "cuts"),
    "WritesAlpha": ("window", "cuts"),
    "MissesDeepCuts": ("window", "deep cuts"),
    "StartsAfresh": ("window", "windows"),
    "PassesUp": ("window", "updates"),
    "UpdatesBetaAtMax": ("window", "updates"),
    "ForgetsToUpdate": ("window", "updates"),
    "TrustsBounds": ("ties", "ties"),
    "PrunesStrictly": ("ties", "ties"),
}


class Trial(NamedTuple):
    """What became of a student who kept one mistake for a while, and then dropped it."""

    rounds_until_sent: float  # from the first with an error, until its lesson is recommended
    mastered_with_it: bool
    ready_without_it: bool


def trial_of_a_mistake(learner, seed, rounds_kept=6):
    """Follow the course until a mistake shows, keep it for some rounds more, and then drop it."""
    lesson, skill = CORRECTIONS[learner.__name__]
    student = Student(seed, learner)
    mastered = False
    rounds = 0
    rounds_until_sent = inf
    while rounds < rounds_kept and not Progress().is_ready:
        recommendation = student.follow()
        if rounds and recommendation.command == f"minimax-tutor learn {lesson}":
            rounds_until_sent = min(rounds_until_sent, rounds)
        if rounds or any(result.is_error for result in student.quizzes[-1].results):
            rounds += 1
        mastered = mastered or Progress().skills[skill].is_mastered
    student.learner = Careful
    return Trial(rounds_until_sent, mastered, student.follow_until_ready(student.questions + 150))
