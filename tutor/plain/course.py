"""Going from a round, a drill or an exam to what the course recommends, line by line."""

from random import Random

from tutor.learning.course.progress import Progress
from tutor.learning.course.recommendation import recommend
from tutor.learning.course.report import next_lines
from tutor.learning.practice.drill import Drill
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.step_practice import StepPractice
from tutor.plain.console import Console
from tutor.plain.exam import ExamDialogue
from tutor.plain.practice import PracticeDialogue
from tutor.session.course import Work, start_recommended
from tutor.session.session import Session


def run_quiz(console: Console, session: Session, practice: StepPractice | Drill) -> bool:
    """Run a round or a drill, and return whether the learner wants what is recommended next."""
    PracticeDialogue(console, session, practice).run()
    return practice.is_over and offer_what_is_next(console)


def run_exam(console: Console, session: Session, exam: Exam) -> bool:
    """Run an exam, and return whether the learner wants what is recommended next."""
    dialogue = ExamDialogue(console, session, exam)
    dialogue.run()
    return dialogue.wants_what_is_next


def offer_what_is_next(console: Console) -> bool:
    """Print the recommendation, and return whether it is to be started.

    Only a person is asked. A script's next line is meant for whatever the script does next.
    """
    console.say("", *next_lines(Progress()))
    if not console.is_interactive:
        return False
    answer = console.ask("Enter starts it now; q stops:")
    return answer is not None and answer.strip().lower() in ("", "y", "yes", "continue")


def start_next() -> Work:
    """Return what is recommended, ready to run."""
    progress = Progress()
    return start_recommended(progress, recommend(progress), Random())
