"""One student's sheet. It holds no answers: the key is the same sheet, searched."""

import json
import re
from binascii import crc32
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from tutor.formats.document import Document
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.games.played import Played
from tutor.model.stored import StoredTree
from tutor.model.tree import ROOT
from tutor.search.lets import settled
from tutor.search.options import QUIET
from tutor.search.route import Route
from tutor.search.unfolding import unfolded
from tutor.system.errors import TutorError
from tutor.system.text import printable
from tutor.worksheets.handed_in import HEADING
from tutor.worksheets.protocol import Markable, setter_for
from tutor.worksheets.task import Task
from tutor.worksheets.tokens import spelling

VERSION = 1
MOST_NODES = 600
_NAME = re.compile(r"[^\W\d_](?:[\w' ]{0,22}[\w'])?")
_TAKEN = re.compile(r"(?i)inf(inity)?|alpha|beta|[αβ]|none|skipped|pruned|best|move|read|order")


def _can_be_typed(tree: StoredTree, may_repeat: bool) -> bool:
    """Whether an answer can name each node, and be taken for nothing else."""
    names = [tree.name(node) for node in range(len(tree))]
    if any(
        not _NAME.fullmatch(name) or _TAKEN.fullmatch(name) or HEADING.match(name)
        for name in tree.given_names.values()
    ):
        return False
    spellings = {*map(spelling, names)}
    is_root_clear = ("root",) not in spellings - {spelling(names[ROOT])}
    return is_root_clear and len(spellings) == len({*names} if may_repeat else names)


def as_set(source: Document) -> Document:
    """Written out, with letters for names that would not do, and with nothing said about it."""
    tree, settings = settled(*source[:2])
    if settings.search.grows_a_tree and tree.grows:
        raise TutorError(f"A question on {settings.search.title} needs a tree, not a game.")
    settings.search_of(tree).refuse(tree, settings)
    tree = unfolded(tree, settings, MOST_NODES, "A question")
    if settings.is_on(QUIET):  # the captures are now part of the tree
        settings = settings.changed(**{QUIET: False}, depth=None)
    if not Route(tree, settings).children(ROOT):
        raise TutorError("The search reads one value and stops, so there is nothing to ask.")
    setter, notes = setter_for(tree, settings), []
    if not _can_be_typed(tree, setter.shares_names and not isinstance(tree, Played)):
        if not isinstance(tree, Played):
            if setter.shares_names:
                raise TutorError("Name its nodes with plain words, which students can type.")
            notes.append("Its nodes are lettered afresh: answers could not tell their names apart.")
        tree = tree.lettered()
    return setter.prepared(Document(tree, settings, notes=tuple(notes)))


class Question:
    def __init__(
        self, source: Document, marks: Mapping[str, int], title: str = "", text: str = ""
    ) -> None:
        """`marks` are by ask, in the order of the parts."""
        self.source, self.marks, self.title, self.text = source, marks, title, text
        self.setter = setter_for(*self.document[:2])

    @cached_property
    def document(self) -> Document:
        return as_set(self.source)

    @cached_property
    def task(self) -> Task:
        return self.setter.task(self.document, [*self.marks])

    @cached_property
    def rules(self) -> str:
        title = self.document.settings.search.title
        return " ".join([f"Use {title}.", *self.setter.rules(self.document)])

    @cached_property
    def tree_text(self) -> str:
        """A bundled game is kept as a game, for its boards. No sheet ever runs a user's code."""
        tree = self.source.tree
        is_a_game = isinstance(tree, Played) and not tree.position.runs_users_code
        return write_text(Document(*(self.source if is_a_game else self.document)[:2]))

    @property
    def out_of(self) -> int:
        return sum(self.marks.values())

    def lesson(self, ask: str) -> str:
        return self.setter.other_lessons.get(ask, self.setter.lesson)


class CountedQuestion(Question):
    """That of a key which is a bare tree."""

    def __init__(self, source: Document) -> None:
        if not isinstance(algorithm := source.settings.search, Markable):
            raise TutorError(f"There is no marking for {source.settings.describe()}.")
        self.task, marks = algorithm.key(source)
        self.document = source
        super().__init__(source, marks)


class Sheet(NamedTuple):
    student: str
    questions: Sequence[Question]
    name: str = ""
    course: str = ""
    title: str = ""
    instructions: str = ""

    @property
    def is_counted(self) -> bool:
        return isinstance(self.questions[0], CountedQuestion)

    @property
    def out_of(self) -> int:
        return sum(question.out_of for question in self.questions)

    @property
    def heading(self) -> str:
        return self.title or f"Sheet for {self.student}"

    @property
    def who(self) -> str:
        return f"{self.name} ({self.student})" if self.name else self.student

    @property
    def tasks(self) -> list[Task]:
        return [question.task for question in self.questions]

    @property
    def code(self) -> str:
        """It tells these trees from those of another assignment, or another seed."""
        trees = (question.tree_text for question in self.questions)
        return f"{crc32(''.join(trees).encode()):08x}"


def as_json(sheet: Sheet, indent: int | None = None) -> str:
    data: dict[str, Any] = {"minimax-tutor sheet": VERSION, **sheet._asdict()}
    data["counted"] = sheet.is_counted
    data["questions"] = [
        {"title": each.title, "text": each.text, "marks": each.marks, "tree": each.tree_text}
        for each in data.pop("questions")
    ]
    return json.dumps(data, indent=indent)


def _question(data: Mapping[str, Any], is_counted: bool) -> Question:
    source = read_text(data["tree"])
    if is_counted:
        return CountedQuestion(source)
    marks = {ask: int(count) for ask, count in data["marks"].items()}
    question = Question(source, marks, printable(data["title"]), str(data["text"]))
    if not marks or not marks.keys() <= {*question.setter.offers(question.document)}:
        raise ValueError
    return question


def from_json(text: str) -> Sheet:
    try:
        data = json.loads(text)
        if data["minimax-tutor sheet"] > VERSION:
            raise TutorError("This sheet needs a newer minimax-tutor.")
        first, *others = (_question(each, data["counted"]) for each in data["questions"])
        words = {key: printable(data[key]) for key in ("student", "name", "course", "title")}
        return Sheet(questions=[first, *others], instructions=str(data["instructions"]), **words)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        raise TutorError("This sheet is damaged. Use a fresh copy.") from None
