"""A lesson on the live tree, and the menu of lessons."""

from collections.abc import Iterable
from functools import partial

from tutor.drawing.canvas import Canvas, Ink, Target
from tutor.lessons.loader import bundled, find_lesson, title_of
from tutor.search.frame import Frame
from tutor.session.lesson import Course, finished_lessons
from tutor.tui import chrome, panel, treeview
from tutor.tui.dialogs import Choice, Menu
from tutor.tui.field import Field
from tutor.tui.help import show_help
from tutor.tui.page import Key
from tutor.tui.shell import Shell
from tutor.tui.stepper import LOOK_KEYS, STEP_KEYS
from tutor.tui.workbench import CHANGE_KEYS, Workbench

_GO_ON = Key("enter", "go_on", "answer, or go on", "go on")
_SHOW = Key("tab", "show", "show me", "show me")
_BACK = Key("backspace", "back", "the screen before", "back")
_QUIT = Key("q escape", "close", "leave the lesson", "quit")
_HELP = Key("?", "help", "this help", "help")
_CHANGES = tuple(key._replace(footer="") for key in CHANGE_KEYS if key.keys not in "rn")
_STEP_WIDTH = 31


def lesson_menu(shell: Shell, after: str = "") -> Menu:
    def start(name: str) -> None:
        shell.open(LessonPage(shell, Course(find_lesson(name))))

    lessons, done = bundled(), finished_lessons()
    choices = [
        Choice(f"{number:2}", title_of(path) + " (done)" * (name in done), partial(start, name))
        for number, (name, path) in enumerate(lessons.items(), 1)
    ]
    menu = Menu(shell, "Lessons, five minutes each", choices)
    first = list(lessons).index(after) if after in lessons else 0
    menu.row = next((n for n, name in enumerate(lessons) if n >= first and name not in done), 0)
    return menu


class LessonPage(Workbench):
    def __init__(self, shell: Shell, course: Course) -> None:
        super().__init__(shell, course.study)
        self.course = course
        self._field = Field()
        self.uses_status_row = course.is_asking

    @property
    def title(self) -> str:
        return "Lesson"

    @property
    def task(self) -> str:
        return "" if self.course.result or self.course.is_over else self.course.screen.say

    def keys(self) -> Iterable[Key]:
        course = self.course
        if course.is_asking:
            return _GO_ON._replace(footer="answer"), _SHOW, _BACK, _HELP, _QUIT
        if course.is_over:
            first = [_GO_ON._replace(footer="lessons")]
        else:
            first = [_GO_ON] if course.result else [_GO_ON._replace(footer=""), _SHOW]
        return *first, *STEP_KEYS, *LOOK_KEYS, *_CHANGES, _BACK, _HELP, _QUIT

    def _check(self) -> None:
        """Before every key and picture, because an editor or a form may have done the task."""
        if self.course.check():
            self.is_playing = False

    def press(self, key: str) -> None:
        self._check()
        is_typed = self._field.text and key not in ("enter", "tab", "escape")
        if self.course.is_asking and (is_typed or (len(key) == 1 and key not in "q?")):
            self._field.press(key)
        else:
            super().press(key)
        self.study = self.course.study
        self.uses_status_row = self.course.is_asking

    def click(self, target: Target) -> None:
        if target.kind == "key" or not self.course.is_asking:
            super().click(target)

    def paste(self, text: str) -> None:
        if self.course.is_asking:
            self._field.insert(text.strip())

    def do_go_on(self) -> None:
        course = self.course
        if course.is_over:
            self.do_close()
            self.shell.open(lesson_menu(self.shell, course.lesson.name))
        elif course.result:
            course.go(course.number + 1)
        elif text := self._field.take():
            course.answer(text)
        else:
            self.shell.say("There is something to do first. Tab shows you.")

    def do_show(self) -> None:
        self._field.take()
        self.course.show()

    def do_back(self) -> None:
        self.course.go(self.course.number - 1)

    def do_help(self) -> None:
        own = (_GO_ON, _SHOW, _BACK, _QUIT)
        show_help(self.shell, {"In a lesson": own, "Stepping": STEP_KEYS, "Changing": _CHANGES})

    def do_read(self) -> None:
        words, step = self.course.words, self.explanation(self.study.frame)
        rest = [self.course.screen.ask] if self.course.is_asking else [*step.working, step.why]
        why = "\n".join([words.why, "", *rest])
        panel.read_in_full(self.shell, words._replace(why=why))

    def draw(self, canvas: Canvas) -> None:
        self._check()
        super().draw(canvas)

    def draw_body(self, canvas: Canvas, frame: Frame) -> None:
        course = self.course
        rows = 9 if frame.tree.height < 4 else 7
        box = treeview.draw_tree(canvas, frame, self.marks, self.is_folded, rows)
        chrome.rule(canvas, box.y - 1)
        width = max(_STEP_WIDTH, box.width * 2 // 5 - 1)
        beside = panel.text_lines(canvas, course.words, box.width - width - 3, box.height)
        if course.screen.goal and not course.is_over and len(beside) <= box.height:
            box, side = panel.column(canvas, box, width, "this step")
            lines = panel.text_lines(canvas, self.explanation(frame), width - 2, side.height)
            panel.draw_text(canvas, side, lines)
        count = len(course.lesson.screens)
        place = "The end" if course.is_over else f"{course.number + 1} of {count}"
        heading = canvas.fit(course.lesson.title, box.width - len(place) - 7)
        canvas.put(1, box.y - 1, f" {heading} · {place} ", Ink.BEST if course.result else Ink.KEY)
        width = min(box.width - 2, 90)
        lines = panel.text_lines(canvas, course.words, width, box.height)
        if course.is_asking:
            lines += [(line, Ink.STRONG) for line in ["", *canvas.wrap(course.screen.ask, width)]]
        panel.draw_text(canvas, box, lines)

    def draw_status(self, canvas: Canvas, frame: Frame) -> None:
        if self.course.is_asking:
            self._field.draw(canvas, canvas.height - 2, "Your answer:")
        else:
            super().draw_status(canvas, frame)
