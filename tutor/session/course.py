"""Starting what the course recommends, and the questions that end a lesson."""

from random import Random

from tutor.learning.course.progress import Progress
from tutor.learning.course.recommendation import Activity, Recommendation
from tutor.learning.lessons.loader import Lesson, bundled_lessons, read_lesson
from tutor.learning.practice.drill import Drill
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.skills import find_skills
from tutor.learning.practice.step_practice import StepPractice
from tutor.session.lesson import LessonProgress

Work = LessonProgress | Drill | StepPractice | Exam


def start_recommended(progress: Progress, recommendation: Recommendation, random: Random) -> Work:
    """Return the lesson, drill, round or exam that is recommended, ready for a front end."""
    match recommendation.activity:
        case Activity.LESSON:
            name = recommendation.subjects[0]
            return LessonProgress(read_lesson(bundled_lessons()[name], name))
        case Activity.DRILL:
            return progress.drill(find_skills(recommendation.subjects), random)
        case Activity.ROUND:
            practice = StepPractice()
            practice.start_generated(recommendation.subjects[0], progress.syllabus.settings)
            return practice
        case Activity.MOCK_EXAM:
            return progress.mock_exam(random)


def closing_questions(lesson: Lesson, random: Random | None = None) -> Drill:
    """Return the generated questions that end a lesson. It must name some skills."""
    return Progress().drill(find_skills(lesson.skills), random or Random(), lesson.name)
