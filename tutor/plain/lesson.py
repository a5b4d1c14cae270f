"""A lesson, line by line. Between its questions, the dialogue's commands all work."""

from tutor.plain.console import Console
from tutor.plain.dialogue import Dialogue
from tutor.session.lesson import Course
from tutor.system.errors import TutorError


def run_lesson(console: Console, course: Course) -> None:
    console.say(
        course.lesson.title,
        "Where the lesson says to press a letter, type it and Enter; → is Enter alone. "
        "`why B` selects B, `value B 3` edits it, `set` changes a setting, and `depth 2` the "
        "depth. Type show to be shown, or q to stop.",
    )
    while not course.is_over:
        console.say("", f"{course.number + 1} of {len(course.lesson.screens)}")
        if not _take_screen(console, course):
            return
        console.say(*course.words.working, course.words.why)
        course.go(course.number + 1)
    console.say("", *course.words.working, course.words.why)


def _take_screen(console: Console, course: Course) -> bool:
    dialogue = Dialogue(console, course.study)
    dialogue.show_tree()
    console.say(*filter(None, [course.screen.say, course.screen.ask]))
    while not course.result:
        line = console.ask("Your answer:" if course.is_asking else ">")
        if line is None or line.strip() in ("q", "quit", "exit"):
            return False
        try:
            if line.strip() == "show":
                course.show()
                Dialogue(console, course.study).show_step()
            elif course.is_asking and line.strip() != "tree":
                course.answer(line)
            else:
                dialogue.handle(line)
                course.check()
        except TutorError as error:
            console.say(str(error))
    return True
