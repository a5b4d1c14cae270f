"""Questions that each stand alone, with the wrong answers that known mistakes would give."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from tutor.drawing.marks import Marks
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.model.tree import Kind, Tree
from tutor.practice.answers import is_rounded, read_move, read_value, read_window, read_yes_or_no
from tutor.practice.protocol import Judgement, Question, Quiz, Verdict, Wording
from tutor.practice.script import Misconception
from tutor.search.frame import Frame
from tutor.search.settings import Settings
from tutor.search.trace import Trace
from tutor.system.errors import TutorError

_MOST_CARDS = 40
_ATTEMPTS = 5_000


class Slip(NamedTuple):
    name: str
    rule: str
    lesson: str


def _is_near(given: Any, right: Any) -> bool:
    if isinstance(right, tuple):
        return len(given) == len(right) and all(map(_is_near, given, right))
    return given == right or is_rounded(given, right)


class Form(NamedTuple):
    """A kind of answer."""

    read: Callable[[str], Any]
    show: Callable[[Any], str]
    label: str = ""
    names: Sequence[str] = ()  # that an answer may begin with
    is_same: Callable[[Any, Any], bool] = _is_near


NUMBER = Form(read_value, phrases.about)
WINDOW = Form(read_window, lambda pair: phrases.window(*pair), "α β =", ("alpha", "beta"))
YES_OR_NO = Form(read_yes_or_no, lambda answer: "yes" if answer else "no", "(y or n)")


def move_among(tree: Tree, children: Sequence[int]) -> Form:
    names = [name for child in children for name in (tree.name(child), tree.move(child)) if name]
    return Form(partial(read_move, tree, children), partial(phrases.move_name, tree), "", names)


@dataclass
class Card:
    node: int
    skill: str
    before: Frame
    after: Frame
    question: str
    form: Form
    right: Any
    given: str  # where the search stands
    rule: str
    numbers: str  # to put into the rule
    reasoning: str
    slips: Sequence[tuple[Slip, Any]] = ()
    others: Mapping[Any, str] = field(default_factory=dict)  # answers as good, each with why
    against: Callable[[Any], str] | None = None  # reasoning that fits one wrong answer
    spoken: str = ""  # what only the picture shows
    hides: bool = False  # whether the node's own writing would give the answer away

    @property
    def wording(self) -> Wording:
        return self

    def asking(self) -> str:
        return self.question

    def setting(self) -> str:
        return self.given

    def unseen(self) -> str:
        return self.spoken

    def label(self) -> str:
        return self.form.label

    def is_yes_or_no(self) -> bool:
        return self.form is YES_OR_NO

    def hints(self) -> tuple[str, str]:
        return self.rule, self.numbers

    def solution(self) -> Judgement:
        return Judgement(
            Verdict.SHOWN, f"The answer is {self.form.show(self.right)}.", self.reasoning
        )

    def marks(self) -> Marks:
        return Marks(asked=self.node, masked={self.node: "?"} if self.hides else {})

    def names(self) -> list[str]:
        return [*self.form.names]

    def judged(self, text: str) -> Judgement:
        form, answer = self.form, self.form.read(text)
        if form.is_same(answer, self.right):
            return Judgement(Verdict.RIGHT, "Right.")
        if answer in self.others:
            return Judgement(Verdict.RIGHT, "Right.", self.others[answer])
        slip = next((slip for slip, wrong in self.slips if form.is_same(answer, wrong)), None)
        reasoning = self.against(answer) if self.against else self.reasoning
        why = f"This looks like {slip.name}. {slip.rule}\n{reasoning}" if slip else reasoning
        return Judgement(
            Verdict.WRONG,
            f"The answer is {form.show(self.right)}, not {form.show(answer)}.",
            why,
            slip,
        )


def on_a_step(
    frame: Frame, skill: str, question: str, form: Form, right: Any, **words: Any
) -> Card:
    """It is asked with the step before on show, and the step's own sentence is its reasoning."""
    words.setdefault("reasoning", frame.words.narration().why)
    before = Frame.at(frame.trace, frame.index - 1)
    return Card(
        words.pop("node", frame.current), skill, before, frame, question, form, right, **words
    )


def frames_of(trace: Trace) -> Iterable[Frame]:
    return (Frame.at(trace, index) for index in range(len(trace)))


class _Quiz:
    def __init__(self, cards: list[Card]) -> None:
        self._cards = cards
        self._mistakes: list[Misconception | None] = []

    @property
    def questions(self) -> Sequence[Question]:
        return self._cards

    def judge(self, number: int, text: str) -> Judgement:
        judgement = self._cards[number].judged(text)
        if judgement.verdict is Verdict.WRONG:
            self._mistakes.append(judgement.mistake)
        return judgement

    def mistakes(self) -> list[Misconception | None]:
        return self._mistakes


class CardCoach(ABC):
    def prepared(self, document: Document) -> Document:
        return document

    @abstractmethod
    def cards(self, trace: Trace) -> Iterable[Card]: ...

    @abstractmethod
    def drawn(self, random: Random, root: Kind) -> Tree:
        """Any small tree of the right kind."""

    @abstractmethod
    def is_worth_doing(self, tree: Tree, settings: Settings) -> bool: ...

    def quiz(self, trace: Trace, level: str, is_thorough: bool) -> Quiz:
        return _Quiz([*islice(self.cards(trace), _MOST_CARDS)])

    def tree(
        self, level: str, settings: Settings, random: Random, skill: str | None, root: Kind
    ) -> Tree:
        """It is judged under the usual rules, so that one seed gives one tree under all."""
        for _ in range(_ATTEMPTS):
            if self.is_worth_doing(
                tree := self.drawn(random, root), Settings(order=settings.order)
            ):
                return tree
        raise TutorError("No tree worth doing was found. Try another seed.")
