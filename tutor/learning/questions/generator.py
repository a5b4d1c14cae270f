"""The interface of an algorithm's questions: what can be asked, and on which trees."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from random import Random
from typing import ClassVar, NamedTuple

from tutor.core.catalogue import DEFAULT
from tutor.core.counting import CountingRecorder
from tutor.core.frame import Frame
from tutor.core.run import record_trace, solve, true_values
from tutor.core.settings import Settings
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, NO_NODE, ROOT, Kind, Tree
from tutor.formats.document import Document
from tutor.learning.question import (
    BEST_MOVE,
    PRUNED,
    ROOT_VALUE,
    VALUES,
    Answers,
    Key,
    Misconception,
    Question,
    QuestionSet,
)
from tutor.learning.questions import rules
from tutor.learning.questions.tree_spec import TreeSpec, random_tree
from tutor.system.errors import TutorError

LEAVES_READ = "leaves read"
CUTS = "cuts"

_ATTEMPTS = 5_000  # to find a tree for practice
_INSTRUCTIONS = {
    VALUES: "Write in each node the value that it returns, or x if it is never visited.",
    PRUNED: "Name the leaves that are skipped, or strike out the edges that are pruned.",
    BEST_MOVE: "Name the child of the root that is the best move.",
    ROOT_VALUE: "Give the value that the root returns.",
}


class Level(NamedTuple):
    """A level of practice: what it asks at each step, and what its exam asks."""

    about: str
    skills: tuple[str, ...]
    exam_about: str
    exam_parts: tuple[str, ...]


class TreeSurvey(NamedTuple):
    """How hard a generated tree is, and how well it would serve in an assignment."""

    work: Mapping[str, int]  # counts, such as of cuts, that must be the same on every sheet
    move: int  # the best move, which is spread evenly over the sheets
    answer: Hashable  # what a student could pass on, which is made as varied as it can be
    merit: Callable[[], int]  # only trees with the highest merit that is common are used
    unvisited: Callable[[], Iterable[int]] = tuple  # no node should be among these on every sheet


class QuestionGenerator(ABC):
    """Makes one algorithm's questions from its trace, and trees that are worth asking about.

    The defaults suit a depth-first search on numbers.
    """

    option: ClassVar[str] = ""  # the search option that its questions are about, such as `window`
    lesson: ClassVar[str]  # the name of the lesson that teaches the algorithm
    other_lessons: ClassVar[Mapping[str, str]] = {}  # by part of a sheet, where that differs
    misconceptions: ClassVar[Sequence[Misconception]] = ()
    levels: ClassVar[Mapping[str, Level]] = {}
    most_steps: ClassVar[int | None] = 40  # questions in a round

    parts: ClassVar[Mapping[str, int]]  # the parts that a sheet can have, with their usual marks
    extra_parts: ClassVar[Sequence[str]] = ()  # those of them that are set only on request
    instructions: ClassVar[Mapping[str, str]] = {}  # by part, where the usual ones do not fit

    shape: ClassVar[Sequence[int]] = (2, 2, 2)  # of a generated tree, unless another is asked for
    sample_size: ClassVar[int] = 1_500  # trees that are tried, to learn what is usual for a shape
    needs_chance: ClassVar[bool] = False  # whether a generated tree must have chance nodes
    takes_players: ClassVar[bool] = False  # whether a generated tree may have any number of them
    unfolds_games: ClassVar[bool] = True  # whether a game is written out in full, to be asked about
    options_for_one_tree: ClassVar[Sequence[str]] = ()  # these are cleared for the next tree
    shares_names: ClassVar[bool] = False  # whether nodes of one name are one position
    compares_only: ClassVar[bool] = False  # whether only the order of the leaves' values matters

    def lesson_for(self, part: str) -> str:
        """Return the name of the lesson that teaches a part of a sheet."""
        return self.other_lessons.get(part, self.lesson)

    def value_sign(self, tree: Tree, node: int) -> int:
        """Return -1 if a learner writes this node's value from MIN's side, and otherwise 1."""
        return 1

    def step_for_node(self, end: Frame, node: int) -> int:
        """Return the step at which to show the search, to someone who points at this node."""
        if end.state(node):
            return end.entry_index(node)
        return end.cut_above(node) or 0

    def has_conventions(self) -> bool:
        """Return whether courses differ on the rules of this search."""
        return False

    # Questions, one at each step

    def prepare_practice(self, document: Document) -> Document:
        """Return the document with any setting that practice needs, or raise TutorError."""
        return document

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterable[Question]:
        """Yield the questions of a level in order. If `is_thorough`, obvious ones are kept."""
        return ()

    def questions_after(self, trace: Trace, step: int) -> Iterable[Question]:
        """Yield every question that could be asked at a later step than this one, in order.

        Some on earlier steps may come first, where they cost little to make.
        """
        if not self.levels:
            return ()
        return self.step_questions(trace, list(self.levels)[-1], is_thorough=True)

    def steps(self, document: Document, level: str, is_thorough: bool = False) -> QuestionSet:
        """Return the questions of a round of step practice."""

        def make(variant: Document, is_thorough: bool = True) -> QuestionSet:
            trace = record_trace(variant.tree, variant.settings)
            questions = list(
                islice(self.step_questions(trace, level, is_thorough), self.most_steps)
            )
            return QuestionSet(document=variant, questions=questions, trace=trace, is_stepwise=True)

        return self._with_variants(make(document, is_thorough), make)

    # Questions, all at once

    def prepare_sheet(self, document: Document) -> Document:
        """Return the document with any setting that a sheet needs, or raise TutorError."""
        return document

    def parts_for(self, document: Document) -> list[str]:
        """Return the parts that make sense on this tree."""
        has_a_move = document.tree.kinds[ROOT] is not CHANCE
        return [part for part in self.parts if has_a_move or part != BEST_MOVE]

    def rules(self, document: Document) -> list[str]:
        """Return all that a student must be told to arrive at the key's answer, in sentences."""
        return rules.order_rules(document)

    def instruction(self, end: Frame, part: str) -> str:
        """Return the sentence that tells a student what to do in one part of a sheet."""
        return self.instructions.get(part) or _INSTRUCTIONS[part]

    @abstractmethod
    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        """Yield the questions of one part. `end` is the last frame of the search."""

    def rework(self, end: Frame, parts: Sequence[str], answers: Answers) -> Mapping[Key, Question]:
        """Return the questions as they stand in a learner's own working, where that is modelled."""
        return {}

    def sheet(self, document: Document, parts: Sequence[str]) -> QuestionSet:
        """Return the questions of an exam, or of one tree in an assignment."""

        def make(variant: Document) -> QuestionSet:
            end = Frame.last(record_trace(variant.tree, variant.settings))
            return QuestionSet(
                document=variant,
                questions=[
                    question for part in parts for question in self.part_questions(end, part)
                ],
                trace=end.trace,
                instructions={part: self.instruction(end, part) for part in parts},
                can_prune=PRUNED in self.parts,
                rework=lambda answers: self.rework(end, parts, answers),
            )

        return self._with_variants(make(document), make)

    def worked_document(self, document: Document, part: str) -> tuple[Document, str]:
        """Return the document whose search shows a part's answers, and words on how it is set."""
        return document, "as it is given"

    def _with_variants(
        self, questions: QuestionSet, make: Callable[[Document], QuestionSet]
    ) -> QuestionSet:
        """Give the questions their variants under other conventions, and return them.

        `make` sets the same questions on another document. It is called only when a variant is
        needed.
        """
        document = questions.document

        def variants() -> Iterator[tuple[Misconception, QuestionSet]]:
            for misconception, settings in rules.other_conventions(document.settings):
                try:
                    yield misconception, make(document._replace(settings=settings))
                except TutorError:  # there, the search may skip what the questions are about
                    continue

        if self.has_conventions():
            questions.variants = cache(lambda: list(variants()))
        return questions

    # Trees for practice

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        """Return any small tree of the right kind. A generator that has levels must define it."""
        raise NotImplementedError

    def is_worth_practising(self, document: Document) -> bool:
        """Return whether a random tree would show the usual misconceptions."""
        return True

    def practice_tree(
        self, level: str, settings: Settings, random: Random, skill: str | None, root: Kind
    ) -> Tree:
        """Return a tree that is worth working by hand, and exercises `skill` if that is given.

        It is judged under the usual convention, so that one seed gives one tree under all.
        """
        for _ in range(_ATTEMPTS):
            tree = self.random_practice_tree(random, root)
            if self.is_worth_practising(Document(tree, Settings(order=settings.order))):
                return tree
        raise TutorError("No tree worth doing was found. Try another seed.")

    # Trees for assignments

    def random_document(self, spec: TreeSpec, settings: Settings, random: Random) -> Document:
        """Return a random tree of this kind, with the settings under which it is set."""
        return Document(random_tree(spec, settings, random), settings)

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Search a generated tree, and return how hard it is and how well it suits these parts."""
        return usual_survey(document, solve(document.tree, document.settings))


class WrappingGenerator(QuestionGenerator):
    """The questions on something that is added to an algorithm, whose rules it starts from."""

    algorithm: ClassVar[str] = DEFAULT  # that its levels are practised under

    def __init__(self, inner: QuestionGenerator) -> None:
        self.inner = inner

    def has_conventions(self) -> bool:
        return self.inner.has_conventions()

    def rules(self, document: Document) -> list[str]:
        return self.inner.rules(document)


def usual_survey(document: Document, search: CountingRecorder) -> TreeSurvey:
    """Return the survey of a tree, given its finished depth-first search.

    A tree is better with one best move, no tie, and a pruned subtree.
    """
    tree = document.tree
    result = search.result
    pruned = tuple(search.pruned())

    def merit() -> int:
        values = list(map(true_values(tree, document.settings), tree.children(ROOT)))
        is_clear = values.count(result.value) <= 1 and result.first_tie == NO_NODE
        return rank(is_clear, bool(pruned), any(map(search.move_order.children, pruned)))

    return TreeSurvey(
        work={LEAVES_READ: result.counts.evaluated, CUTS: result.counts.cuts},
        move=result.best_move,
        answer=pruned or result.value,
        merit=merit,
        unvisited=lambda: [node for top in pruned for node in tree.walk(top)],
    )


def rank(*qualities: bool, after: int = 0) -> int:
    """Return a number that ranks trees by `after`, and then by each of the qualities in turn."""
    merit = after
    for quality in qualities:
        merit = 2 * merit + int(quality)
    return merit


def shown_misconceptions(questions: Iterable[Question]) -> set[Misconception]:
    """Return the misconceptions that would give a wrong answer to one of these questions."""
    return {
        prediction.misconception
        for question in questions
        for prediction in question.predictions
        if not question.answer_type.same(prediction.answer, question.answer)
    }
