"""The questions on an unknown probability: for which of its values each move is best."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import ClassVar

from tutor.algorithms.unknown.cases import case_split_of
from tutor.algorithms.unknown.intervals import union
from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.depth_first import require_values
from tutor.core.draft import Draft
from tutor.core.frame import Frame
from tutor.core.linear import UnknownProbability
from tutor.core.options import NONE
from tutor.core.panels import Interval
from tutor.core.run import solve, true_values
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, NO_NODE, ROOT, Kind, Tree
from tutor.core.unknowns import free_letters, unknown_values
from tutor.core.values import show
from tutor.formats.document import Document
from tutor.learning.answers.ranges import Ranges, clipped, complement, with_other_ends
from tutor.learning.question import BEST_MOVE, ROOT_VALUE, Misconception, Question
from tutor.learning.questions.generator import Level, TreeSurvey, rank
from tutor.learning.questions.tree_spec import TreeSpec, random_tree, shuffled
from tutor.learning.questions.unknown import RANGES, Cases, UnknownQuestions
from tutor.system.errors import TutorError
from tutor.system.text import listed

PROBABILITIES = "probabilities"  # a skill

_LESSON = "probability"
_LETTER = "p"
_MOST_MOVES_ASKED = 4
_SIMPLEST_ENDS = 10  # in a generated tree, each end of a range is a fraction of at most so many

TIE_AT_AN_END = Misconception(
    "giving a tie to the wrong move",
    "Where two moves are worth the same, the first that is searched is chosen.",
    _LESSON,
)
WRONG_SIDE_OF_A_TIE = Misconception(
    "the wrong side of the tie",
    "Try a probability on each side of the one at which the moves are equal.",
    _LESSON,
)
SWAPPED_OUTCOMES = Misconception(
    "exchanging the two probabilities",
    "Multiply each outcome by the probability on its own edge.",
    _LESSON,
)


def asks_about_a_probability(tree: Tree, settings: Settings) -> bool:
    """Return whether a letter with no value, or else the last to get one, is a probability."""
    letters = free_letters(tree, settings) or list(unknown_values(settings))[-1:]
    return any(odds.letter in letters for odds in tree.unknown_probabilities.values())


class _ProbabilityCases(Cases):
    """The ranges of an unknown probability, and the questions on them."""

    skill = PROBABILITIES

    def situation(self) -> str:
        return f"{_domain_sentence(self.letter, self.domain)} On a tie, the first move is chosen."

    def wrong_ranges(self, right: Ranges) -> list[tuple[Misconception, Ranges]]:
        total = self.domain.low + self.domain.high
        mirrored = union(
            Interval(total - high, total - low, includes_high, includes_low)
            for low, high, includes_low, includes_high in right
        )
        opposite = clipped(complement(right), self.domain)
        wrong = [(TIE_AT_AN_END, ranges) for ranges in with_other_ends(right, self.domain)]
        wrong += [(WRONG_SIDE_OF_A_TIE, opposite)]
        wrong += [(WRONG_SIDE_OF_A_TIE, other) for other in with_other_ends(opposite, self.domain)]
        wrong += [(SWAPPED_OUTCOMES, tuple(mirrored))]
        return [(mistake, ranges) for mistake, ranges in wrong if ranges != right]

    def describe_choice(self, end: Frame) -> str:
        moves = end.move_order.reachable_children(ROOT)
        tree = end.tree.stored().with_unknowns_replaced(end.tree.stored().letter_values)
        value_of = true_values(tree, end.settings.with_changes(let=NONE))
        worths = listed([f"{tree.name(move)} = {show(value_of(move))}" for move in moves])
        return f"Then {worths}. {super().describe_choice(end)}"

    def move_questions(self) -> list[Question]:
        """Return a question for each of the first few moves that are ever chosen."""
        moves = sorted({case.best for case in self.cases} - {NO_NODE})
        return [self.chosen_question(move) for move in moves[:_MOST_MOVES_ASKED]]


def _domain_sentence(letter: str, domain: Interval) -> str:
    return f"{letter} can be any number from {show(domain.low)} to {show(domain.high)} inclusive."


def _with_unknown_odds(tree: StoredTree) -> StoredTree:
    """Return the tree with p and 1 - p under each chance node, which must have two outcomes."""
    drafts = tree.drafts()
    for draft in drafts:
        if draft.kind is CHANCE:
            first, second = draft.children
            first.probability = UnknownProbability(_LETTER)
            second.probability = UnknownProbability(_LETTER, slope=-1, offset=1)
    return StoredTree(drafts[ROOT])


class ProbabilityQuestions(UnknownQuestions):
    """Asks for which values of an unknown probability each move is chosen."""

    algorithm = EXHAUSTIVE
    lesson = _LESSON
    misconceptions: ClassVar[Sequence[Misconception]] = (
        TIE_AT_AN_END,
        WRONG_SIDE_OF_A_TIE,
        SWAPPED_OUTCOMES,
    )
    levels: ClassVar[Mapping[str, Level]] = {
        "probability": Level(
            about="An unknown probability: for which p?",
            skills=(PROBABILITIES,),
            exam_about="An unknown probability: for which p?",
            exam_parts=(BEST_MOVE, ROOT_VALUE),
        )
    }
    parts: ClassVar[Mapping[str, int]] = {BEST_MOVE: 4, ROOT_VALUE: 1, RANGES: 2}
    extra_parts: ClassVar[Sequence[str]] = (RANGES,)
    instructions: ClassVar[Mapping[str, str]] = {
        **UnknownQuestions.instructions,
        BEST_MOVE: "Find the probabilities for which each move is chosen. Write a range as in "
        "p <= 1/3 or 0.2 < p < 0.5; or write none, or all.",
    }
    shape: ClassVar[Sequence[int]] = (3, 2)
    needs_chance = True

    def prepare_sheet(self, document: Document) -> Document:
        require_values(document.tree, document.settings.depth)  # to say what each move is worth
        return document

    def prepare_practice(self, document: Document) -> Document:
        if not asks_about_a_probability(document.tree, document.settings):
            raise TutorError(
                "This tree has no unknown probability. In the editor, type p for a probability."
            )
        return self.prepare_sheet(self.with_a_free_letter(document))

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterator[Question]:
        search = _ProbabilityCases(trace)
        yield search.value_question(search.cases[0])
        yield from search.move_questions()
        if len(search.cases) > 1:
            yield search.value_question(search.cases[-1])

    def rules(self, document: Document) -> list[str]:
        search = _ProbabilityCases(solve(document.tree, document.settings))
        return [*super().rules(document), _domain_sentence(search.letter, search.domain)]

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        search = _ProbabilityCases(end.trace)
        if part == RANGES:
            return map(search.pruned_question, search.prunable())
        if part == BEST_MOVE:
            return search.move_questions()
        return [search.value_question(search.cases[len(search.cases) // 2])]

    def random_practice_tree(self, random: Random, root: Kind) -> Tree:
        """Return a choice among two gambles and a sure value."""
        leaves = [Draft(value=value) for value in shuffled(random, range(11))]
        moves = [Draft(leaves[:2], kind=CHANCE), Draft(leaves[2:4], kind=CHANCE), leaves[4]]
        return _with_unknown_odds(StoredTree(Draft(shuffled(random, moves), kind=root)))

    def is_worth_practising(self, document: Document) -> bool:
        survey = self.survey(document, ())
        return survey.merit() == rank(True, True, True)

    def random_document(self, spec: TreeSpec, settings: Settings, random: Random) -> Document:
        if len(spec.chance) != 1 or spec.shape[spec.chance[0] - 1] != 2:
            raise TutorError(
                "An unknown probability needs one level of chance nodes, with two outcomes each."
            )
        return Document(_with_unknown_odds(random_tree(spec, settings, random)), settings)

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Return a tree's survey. It is better if the move changes, and at simple fractions."""
        split = case_split_of(solve(document.tree, document.settings))
        assert split is not None  # the search always has the probability to solve for
        cases = split.cases
        moves = {case.best for case in cases}
        ends = [case.interval.high for case in cases[:-1]]
        merit = rank(
            len(moves) > 1,
            all(0 < end < 1 for end in ends),
            all(end.as_integer_ratio()[1] <= _SIMPLEST_ENDS for end in ends),
        )
        answer = tuple((case.interval, case.best) for case in cases)
        work = {"moves that can be best": len(moves)}
        return TreeSurvey(work=work, move=NO_NODE, answer=answer, merit=lambda: merit)
