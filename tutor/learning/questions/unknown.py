"""The questions on an unknown leaf: for which values a node is pruned, or a move is best."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import ClassVar

from tutor.algorithms.unknown.cases import UnknownCase, case_split_of, range_of
from tutor.algorithms.unknown.intervals import interval_text
from tutor.core.editing import filled_tree
from tutor.core.frame import BEFORE_START, Frame, Status
from tutor.core.options import LET
from tutor.core.recorder import Recorder
from tutor.core.run import empty_trace, record_trace, solve
from tutor.core.settings import Settings
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT, Kind, Tree
from tutor.core.unknowns import free_letters, unknown_values, with_unknowns_set
from tutor.core.values import INF, UNKNOWNS, Value, show, show_ascii
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.numbers import NUMBER
from tutor.learning.answers.ranges import (
    EVERYTHING,
    Ranges,
    complement,
    counter_example,
    ranges_type,
    with_other_ends,
)
from tutor.learning.question import (
    BEST_MOVE,
    ROOT_VALUE,
    Misconception,
    Question,
    StepContext,
    fixed_explanation,
    fixed_predictions,
)
from tutor.learning.questions.depth_first import narration_text
from tutor.learning.questions.generator import (
    Level,
    TreeSurvey,
    WrappingGenerator,
    rank,
    shown_misconceptions,
)
from tutor.learning.questions.letters import reads_several_letters, without_trial_values
from tutor.learning.questions.rules import FIRST_MOVE_KEEPS_A_TIE
from tutor.learning.questions.tree_spec import TreeSpec, one_of, random_tree
from tutor.system.errors import TutorError
from tutor.system.text import listed

RANGES = "ranges"  # a skill, and a part of a sheet

_LESSON = "unknown"
_MOST_PRUNED_ASKED = 4

WRONG_END = Misconception(
    "an end open or closed wrongly",
    "Try the end itself: the rule for equality decides a cut there, "
    "and the first child keeps a tie.",
    _LESSON,
)
WRONG_SIDE = Misconception(
    "the wrong side of the end",
    "Try a value on each side: MIN cuts on small values, and MAX on large.",
    _LESSON,
)
ONE_END = Misconception(
    "missing a second end",
    "A range can stop on both sides: further out, another cut may come first.",
    _LESSON,
)


def _wrong_ranges(right: Ranges) -> list[tuple[Misconception, Ranges]]:
    """Return the ranges that each misconception gives in place of the right ones."""
    wrong = [(WRONG_END, ranges) for ranges in with_other_ends(right)]
    opposite = complement(right)
    wrong += [(WRONG_SIDE, ranges) for ranges in (opposite, *with_other_ends(opposite))]
    for interval in right:
        halves = (
            interval._replace(low=-INF, includes_low=False),
            interval._replace(high=INF, includes_high=False),
        )
        wrong += [(ONE_END, (half,)) for half in halves if half != EVERYTHING]
    return wrong


class Cases:
    """The ranges of the unknown that make a difference to a search, and the questions on them."""

    skill = RANGES

    def __init__(self, search: Recorder) -> None:
        split = case_split_of(search)
        if split is None or not split.is_free:
            raise TutorError("The search never reads the unknown, so there is nothing to ask.")
        self.cases = split.cases
        self._where = split.where
        self.letter = split.letter
        self._settings = search.settings
        self._tree = without_trial_values(search.tree)
        self.domain = range_of(self.letter, self._tree, self._settings)

    def situation(self) -> str:
        """Return the rules that a learner is reminded of beside each question."""
        settings = self._settings
        rule = settings.implementation.main_rule(settings)
        return f"Alpha-beta, from the {settings.order}: {rule}."

    def wrong_ranges(self, right: Ranges) -> list[tuple[Misconception, Ranges]]:
        """Return the ranges that each misconception gives in place of the right ones."""
        return _wrong_ranges(right)

    def prunable(self) -> list[int]:
        """Return the first few nodes that some value of the unknown prunes."""
        return sorted({top for case in self.cases for top in case.pruned})[:_MOST_PRUNED_ASKED]

    def last_move(self) -> int:
        """Return the last of the root's moves that is ever chosen, or NO_NODE."""
        return max(case.best for case in self.cases)

    def _searched(self, value: Value) -> Frame:
        """Return the last frame of the search with this value put in for the unknown."""
        settings = self._settings.with_changes(let=f"{self.letter}={show_ascii(value)}")
        return Frame.last(record_trace(self._tree, settings))

    def _context(self, node: int, hints: tuple[str, str], advice: str = "") -> StepContext:
        """Return the context of a question on a node, which shows the tree before any search."""
        settings = self._settings
        blank = Frame.at(
            empty_trace(with_unknowns_set(self._tree, settings), settings), BEFORE_START
        )
        situation = f"{self.situation()} {advice}".strip()
        return StepContext(node=node, before=blank, after=blank, situation=situation, hints=hints)

    def _range_question(
        self,
        word: str,
        node: int,
        claim: str,
        holds: Callable[[UnknownCase], bool],
        hint: str,
        describe: Callable[[Frame], str],
    ) -> Question:
        """Return the question of which values of the unknown make `claim` true of a node.

        `holds` says whether it is true in one case, and `describe` reports on one finished search.
        The label is `word` and the node's name.
        """
        letter = self.letter
        right = tuple(self._where(holds))
        name = self._tree.name(node)
        all_ends = {end for interval in right for end in (interval.low, interval.high)}
        ends = sorted(all_ends - {self.domain.low, self.domain.high})
        answer_type = ranges_type(letter, self.domain)
        numbers = f"Try a very low {letter}, and a very high one."
        if ends:
            numbers = f"Try {letter} below, at and above {listed([show(end) for end in ends])}."

        def explain(given: Ranges) -> str:
            is_right = answer_type.same(given, right)
            if is_right and not ends:
                return f"No value of {letter} makes a difference to that."
            value = ends[0] if is_right else counter_example(given, right)
            return f"Try {letter} = {show(value)}. {describe(self._searched(value))}"

        return Question(
            label=f"{word} {name}",
            answer_type=answer_type,
            answer=right,
            part=RANGES,
            skill=self.skill,
            prompt=f"For which {letter} is {claim}?",
            aliases=[f"{name} {word}"],
            explain=explain,
            predict=fixed_predictions(*self.wrong_ranges(right)),
            context=lambda: self._context(node, (hint, numbers), answer_type.advice),
        )

    def pruned_question(self, node: int) -> Question:
        """Return the question of which values of the unknown prune a node."""
        tree = self._tree

        def describe(end: Frame) -> str:
            cut = end.cut_above(node)
            if cut is not None and end.status(node) is Status.PRUNED:
                return narration_text(end.trace, cut)
            entered = next(index for index, step in enumerate(end.trace) if step.node == node)
            before = Frame.at(end.trace, entered - 1)
            test = " ".join(before.presenter.narration().working[-1].split())
            return (
                f"{phrases.node_subject(tree, node)} is searched, as "
                f"{phrases.node_name(tree, before.current)} does not cut: {test}."
            )

        return self._range_question(
            "pruned",
            node,
            claim=f"{phrases.node_name(tree, node)} pruned",
            holds=partial(UnknownCase.skips, tree=tree, node=node),
            hint="Find the cuts that could skip it, and what each compares.",
            describe=describe,
        )

    def describe_choice(self, end: Frame) -> str:
        """Return sentences on which move one finished search chose, and why."""
        best = end.best_child(ROOT)
        if best == NO_NODE:
            return "No move is shown to be good enough."
        return (
            f"The root is worth {end.final_state(ROOT).bound_text}, and "
            f"{phrases.move_name(self._tree, best)} is the first move that gets it."
        )

    def chosen_question(self, move: int) -> Question:
        """Return the question of which values of the unknown make this the move chosen."""
        question = self._range_question(
            "chosen",
            move,
            claim=f"{phrases.move_name(self._tree, move)} the move chosen",
            holds=lambda case: case.best == move,
            hint="It must beat each earlier move, and be no worse than any later one.",
            describe=self.describe_choice,
        )
        question.part = BEST_MOVE
        return question

    def value_question(self, case: UnknownCase) -> Question:
        """Return the question of the root's value, for one value of the unknown in this case."""
        letter = self.letter
        value = case.sample

        def context() -> StepContext:
            working = self._searched(value).presenter.inspection(ROOT).working[0]
            return self._context(ROOT, (f"Put that in for {letter}, and search as usual.", working))

        return Question(
            label=f"root at {show_ascii(value)}",
            answer_type=NUMBER,
            answer=case.value_at(value),
            part=ROOT_VALUE,
            skill=self.skill,
            prompt=f"What is the root worth for {letter} = {show(value)}?",
            aliases=("root", "value"),
            explain=fixed_explanation(
                f"For {interval_text(case.interval, letter)} it is {case.value_text(letter)}."
            ),
            context=context,
        )


class UnknownQuestions(WrappingGenerator):
    """Asks for which values of an unknown leaf a node is pruned, or a move is chosen."""

    option = LET
    lesson = _LESSON
    misconceptions: ClassVar[Sequence[Misconception]] = (WRONG_END, WRONG_SIDE, ONE_END)
    levels: ClassVar[Mapping[str, Level]] = {
        "unknown": Level(
            about="An unknown leaf: for which x is it pruned?",
            skills=(RANGES,),
            exam_about="An unknown leaf: for which x?",
            exam_parts=(RANGES, BEST_MOVE, ROOT_VALUE),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {RANGES: 2, BEST_MOVE: 1, ROOT_VALUE: 1}
    instructions: ClassVar[Mapping[str, str]] = {
        RANGES: "Find the values of the unknown that prune each node, so that it is never "
        "visited. Write a range as in x <= 3 or 2 < x < 5; or write none, or all.",
        BEST_MOVE: "Find the values of the unknown that decide the move.",
        ROOT_VALUE: "Put in a value for the unknown.",
    }
    sample_size = 300
    options_for_one_tree: ClassVar[Sequence[str]] = (LET,)

    def prepare_practice(self, document: Document) -> Document:
        tree = document.tree
        if tree.unknown_probabilities and not tree.unknowns:
            raise TutorError("This tree's unknown is a probability. Use the level probability.")
        if not tree.unknowns:
            raise TutorError(
                "This tree has no unknown leaf. In the editor, type x for a leaf's value."
            )
        if reads_several_letters(tree, document.settings):
            raise TutorError("This tree has several unknown leaves. Use the level letters.")
        return self.with_a_free_letter(document)

    def with_a_free_letter(self, document: Document) -> Document:
        """Return the document with a free unknown. If all have values, the last is set free."""
        settings = document.settings
        if not free_letters(document.tree, settings):
            settings = settings.with_changes(let=f"{list(unknown_values(settings))[-1]}=?")
        return document._replace(settings=settings)

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        search = Cases(trace)
        yield from map(search.pruned_question, search.prunable())
        if search.last_move() != NO_NODE:
            yield search.chosen_question(search.last_move())
        count = len(search.cases)
        for index in sorted({count // 2, count - 1}):
            yield search.value_question(search.cases[index])

    def parts_for(self, document: Document) -> list[str]:
        search = Cases(solve(document.tree, document.settings))
        can_ask = {RANGES: bool(search.prunable()), BEST_MOVE: search.last_move() != NO_NODE}
        return [part for part in super().parts_for(document) if can_ask.get(part, True)]

    def rules(self, document: Document) -> list[str]:
        return [*super().rules(document), FIRST_MOVE_KEEPS_A_TIE]

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        search = Cases(end.trace)
        if part == RANGES:
            return map(search.pruned_question, search.prunable())
        if part == BEST_MOVE:
            return [search.chosen_question(search.last_move())]
        return [search.value_question(search.cases[len(search.cases) // 2])]

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        values: list[Value | str] = [*random.sample(range(1, 13), 8)]
        for place in random.sample(range(7), random.choice([1, 2, 2, 2])):
            values[place] = UNKNOWNS[0]
        return filled_tree((2, 2, 2), values, root)

    def is_worth_practising(self, document: Document) -> bool:
        """Return whether the answers vary. The letter stands twice only for a two-ended range."""
        trace = record_trace(document.tree, document.settings)
        if case_split_of(trace) is None:
            return False
        questions = list(self.step_questions(trace, "unknown", is_thorough=False))
        is_varied = len({question.answer for question in questions}) >= 4
        stands_once = len(document.tree.unknowns) == 1
        return is_varied and (stands_once or ONE_END in shown_misconceptions(questions))

    def random_document(self, spec: TreeSpec, settings: Settings, random: Random) -> Document:
        tree = random_tree(spec, settings, random)
        leaves = list(tree.leaves())
        before_the_last = leaves[:-1] if settings.order == "left" else leaves[:0:-1]
        return Document(tree.with_values({one_of(random, before_the_last): UNKNOWNS[0]}), settings)

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Return a tree's survey. It is better if the unknown decides the move, and some cuts."""
        split = case_split_of(solve(document.tree, document.settings))
        cases = split.cases if split else []
        tops = sorted({top for case in cases for top in case.pruned})[:_MOST_PRUNED_ASKED]
        always_pruned = [
            top for top in tops if all(case.skips(document.tree, top) for case in cases)
        ]
        merit = rank(
            bool(cases),
            len({tuple(case.pruned) for case in cases}) > 1,
            len({case.best for case in cases}) > 1,
            not always_pruned,
            len(tops) > 1,
        )
        work = {"ranges": len(cases), "nodes that may be pruned": len(tops)}
        intervals = tuple(case.interval for case in cases)
        return TreeSurvey(work=work, move=NO_NODE, answer=intervals, merit=lambda: merit)
