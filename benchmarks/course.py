"""How simulated students fare when they follow the course's recommendations."""

import os
import tempfile
from contextlib import contextmanager
from statistics import median
from unittest.mock import patch

from tests.support.followers import MISTAKEN_STUDENTS, Guesser, Student, trial_of_a_mistake
from tutor.learning.course.progress import Progress

RIGHT_STUDENTS = 200
GUESSERS = 20
GUESSES = 1_000
STUDENTS_FOR_EACH_MISTAKE = 20


@contextmanager
def no_progress():
    """Give the block an empty state folder."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, XDG_STATE_HOME=folder):
        yield


def questions_until_ready(seed):
    with no_progress():
        student = Student(seed)
        student.follow_until_ready(1_000)
        return student.questions


def skills_mastered_by_guessing(seed):
    """Return whether a guesser was ever ready, and how many skills they have at the end."""
    with no_progress():
        is_ready = Guesser(seed).follow_until_ready(GUESSES)
        return is_ready, sum(status.is_mastered for status in Progress().course_skills)


def main():
    counts = [questions_until_ready(seed) for seed in range(RIGHT_STUDENTS)]
    print(
        f"\n{RIGHT_STUDENTS} students who are always right were ready after {min(counts)} to "
        f"{max(counts)} questions; the median is {median(counts):g}."
    )
    ready, mastered = zip(*map(skills_mastered_by_guessing, range(GUESSERS)), strict=True)
    print(
        f"Of {GUESSERS} guessers, {sum(ready)} were ready within {GUESSES:,} questions. "
        f"The luckiest had mastered {max(mastered)} skills."
    )
    print("\n| A student who keeps... | Sent within two rounds | Mastered it | Did after |")
    print("|---|---|---|---|")
    for learner in MISTAKEN_STUDENTS:
        trials = []
        for seed in range(STUDENTS_FOR_EACH_MISTAKE):
            with no_progress():
                trials.append(trial_of_a_mistake(learner, seed))
        sent = sum(trial.rounds_until_sent <= 2 for trial in trials)
        wrongly = sum(trial.mastered_with_it for trial in trials)
        after = sum(trial.ready_without_it for trial in trials)
        print(f"| {learner.mistake} | {sent} | {wrongly} | {after} |")
