"""Practice on the tree screen: the search waits, and the learner says what comes next."""

from collections.abc import Callable, Iterable
from functools import partial

from tutor.algorithms.alphabeta.prompts import Prompts
from tutor.algorithms.alphabeta.questions import LEVELS, level_for
from tutor.algorithms.alphabeta.situation import Ask
from tutor.drawing.canvas import Canvas, Ink
from tutor.drawing.painter import Marks
from tutor.explain.phrases import Explanation
from tutor.formats.document import Document
from tutor.practice.progress import Practice
from tutor.practice.rounds import Mark, Verdict
from tutor.search.frame import Frame
from tutor.tui import chrome, panel, treeview
from tutor.tui.dialogs import Choice, Menu
from tutor.tui.field import Field
from tutor.tui.page import Key, Page
from tutor.tui.shell import Shell

_ALWAYS = (
    Key("tab", "read", "read the panel in full"),
    Key("L", "level", "start again at another level", "level"),
    Key("q escape", "close", "stop; the round is kept", "quit"),
)
ASKING_KEYS = (
    Key("enter", "answer", "give the answer", "answer"),
    Key("?", "hint", "a hint: the rule, then the numbers, then the answer", "hint"),
    *_ALWAYS,
)
_REVIEW_KEYS = (Key("enter space right", "go_on", "the next question", "go on"), *_ALWAYS)
_END_KEYS = (Key("enter", "again", "another tree", "another tree"), *_ALWAYS)
_VERDICTS = {
    Verdict.RIGHT: ("Right", Ink.BEST),
    Verdict.OTHER_CONVENTION: ("Another convention", Ink.BEST),
    Verdict.WRONG: ("Not quite", Ink.ERROR),
    Verdict.SHOWN: ("The answer", Ink.STRONG),
}


def _level_menu(shell: Shell, level: str, start: Callable[[str], None]) -> Menu:
    choices = [Choice(name, each.about, partial(start, name)) for name, each in LEVELS.items()]
    menu = Menu(shell, "Practice", choices)
    menu.row = list(LEVELS).index(level)
    return menu


def practise_on(shell: Shell, document: Document) -> None:
    def start(level: str) -> None:
        practice = Practice()
        practice.start(document, level)
        shell.open(PracticePage(shell, practice))

    shell.open(_level_menu(shell, level_for(None, document.settings), start))


class PracticePage(Page):
    uses_status_row = True

    def __init__(self, shell: Shell, practice: Practice) -> None:
        super().__init__(shell)
        self.practice = practice
        self._field = Field()
        self._review: Mark | None = None
        shell.say(practice.take_notice())

    @property
    def _is_asking(self) -> bool:
        return not (self._review or self.practice.round.is_over)

    def keys(self) -> Iterable[Key]:
        return ASKING_KEYS if self._is_asking else _REVIEW_KEYS if self._review else _END_KEYS

    def press(self, key: str) -> None:
        if self._is_asking and key.isalpha() and len(key) == 1 and self._is_typing(key):
            self._field.press(key)
        else:
            super().press(key)

    def _is_typing(self, letter: str) -> bool:
        """A letter is a command only where it cannot be part of an answer."""
        situation = self.practice.round.question.situation
        tree = situation.tree
        moves = tree.children(situation.node) if situation.ask is Ask.MOVE else ()
        words = [word or "" for node in moves for word in (tree.name(node), tree.move(node))]
        return bool(self._field.text) or any(w.lower().startswith(letter.lower()) for w in words)

    def unbound(self, key: str) -> None:
        if self._is_asking:
            self._field.press(key)

    def paste(self, text: str) -> None:
        if self._is_asking:
            self._field.insert(text.strip())

    def do_answer(self) -> None:
        if text := self._field.take():
            self._marked(self.practice.round.answer(text))

    def do_hint(self) -> None:
        if mark := self.practice.round.hint():
            self._field.take()
            self._marked(mark)

    def _marked(self, mark: Mark) -> None:
        self.practice.save()
        self._review = mark if mark.feedback.why else None
        self.shell.say(self.practice.take_notice())

    def do_go_on(self) -> None:
        self._review = None

    def do_again(self) -> None:
        self._start(self.practice.round.level)

    def do_level(self) -> None:
        self.shell.open(_level_menu(self.shell, self.practice.round.level, self._start))

    def _start(self, level: str) -> None:
        self.practice.start_next(level)
        self._field, self._review = Field(), None
        self.shell.say(self.practice.take_notice())

    def do_read(self) -> None:
        panel.read_in_full(self.shell, self._words())

    def _words(self) -> Explanation:
        current = self.practice.round
        if self._review:
            return self._review.feedback
        if current.is_over:
            return Explanation([f"Score {current.score}"], "\n".join(self.practice.report()))
        prompts = Prompts(current.question)
        hints = [f"Hint: {hint}" for hint in prompts.hints()[: current.hints_given]]
        return Explanation([prompts.asking()], "\n".join([prompts.setting(), *hints]))

    def _view(self) -> tuple[Frame, Marks]:
        """What to draw, with whatever would give the answer away hidden."""
        current = self.practice.round
        if self._review:
            return self._review.question.after, Marks()
        if current.is_over:
            return Frame(current.trace, len(current.trace) - 1), Marks()
        frame, situation = current.question.before, current.question.situation
        node = situation.node
        if situation.ask is Ask.WINDOW:
            return frame, Marks(asked=situation.child, windowless=frame.stack)
        if situation.ask is Ask.RETURN:
            return frame, Marks(asked=node, masked={node: "?"}, windowless=[node])
        return frame, Marks(asked=node)

    def _heading(self) -> list[tuple[str, Ink]]:
        current = self.practice.round
        if self._review:
            return [_VERDICTS[self._review.verdict]]
        was_right = current.marks and not current.marks[-1].feedback.why
        place = "The round is over" if current.is_over else f"Question {len(current.marks) + 1}"
        return [*[("Right!", Ink.BEST)] * bool(was_right), (place, Ink.PLAIN)]

    def draw(self, canvas: Canvas) -> None:
        current, (frame, marks) = self.practice.round, self._view()
        title, method = f"Practice: {current.level}", frame.settings.describe()
        chrome.header(canvas, title, method, [f"score {current.score}"])
        box = treeview.draw_tree(canvas, frame, marks, treeview.is_folded(frame.tree))
        chrome.rule(canvas, box.y - 1)
        x = 1
        for text, ink in self._heading():
            x = canvas.put(x, box.y - 1, f" {text} ", ink)
        lines = panel.text_lines(canvas, self._words(), min(box.width - 2, 100), box.height)
        panel.draw_text(canvas, box, lines, "Tab")
        if self._is_asking:
            self._field.draw(canvas, canvas.height - 2, Prompts(current.question).label())
