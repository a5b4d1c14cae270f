"""Equally hard trees, one for each student.

A change to how they are drawn changes the sheets that a seed gives; a test pins it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from tutor.formats.document import Document
from tutor.learning.questions.generator import QuestionGenerator, Survey
from tutor.learning.questions.tree_spec import (
    TreeSpec,
    one_of,
    with_new_values,
    with_two_leaves_swapped,
)
from tutor.model.tree import NO_NODE
from tutor.search.settings import Settings
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint
from tutor.system.text import listed

_FEWEST_FOUND = 3  # with each best move in the sample, or such a tree would take too long to find
_SWAPS = 5  # that are tried on a student's tree, to vary its answers further
_MOST_UNVISITED = 0.8  # the share of the sheets on which any one node may be skipped

Work = tuple[tuple[str, int], ...]


class _Candidate(NamedTuple):
    document: Document
    survey: Survey


def _work(survey: Survey) -> Work:
    return tuple(survey.work.items())


def _in_words(work: Mapping[str, int]) -> str:
    return ", ".join(f"{what}: {count}" for what, count in work.items())


class _Family:
    """The sampled trees that have one merit and take the same work."""

    def __init__(self, merit: int, work: Work, candidates: Sequence[_Candidate]) -> None:
        self.merit = merit
        self.work = work
        counts = Counter(candidate.survey.move for candidate in candidates)
        # By best move, and then by answer.
        self.trees: dict[int, dict[Hashable, list[_Candidate]]] = {
            move: defaultdict(list) for move in sorted(counts) if counts[move] >= _FEWEST_FOUND
        }
        for candidate in candidates:
            if candidate.survey.move in self.trees:
                self.trees[candidate.survey.move][candidate.survey.answer].append(candidate)

    def has_a_node_always_skipped(self) -> bool:
        """Return whether some node is skipped on nearly every sheet, so that all can guess it."""
        shares: dict[int, float] = defaultdict(float)
        for by_answer in self.trees.values():
            for first, *_ in by_answer.values():
                for node in first.survey.unvisited():
                    shares[node] += 1 / (len(self.trees) * len(by_answer))
        return max(shares.values(), default=0) > _MOST_UNVISITED

    def rank(self) -> tuple[int, int, bool, int]:
        answers = {answer for by_answer in self.trees.values() for answer in by_answer}
        return self.merit, len(self.trees), not self.has_a_node_always_skipped(), len(answers)


class EvenTrees:
    """Draws trees that have one shape and take the same work.

    That amount is chosen to allow the most varied answers, so that they cannot be passed round.
    """

    def __init__(
        self,
        generator: QuestionGenerator,
        spec: TreeSpec,
        settings: Settings,
        parts: Sequence[str],
        demands: Mapping[str, int],
    ) -> None:
        """Sample trees of the shape. `demands` fix some of the work, such as the number of cuts."""
        self._generator = generator
        self._spec = spec
        self._settings = settings
        self._parts = parts
        sample = list(islice(self._candidates(Random("what is usual")), generator.sample_size))
        groups: dict[tuple[int, Work], list[_Candidate]] = defaultdict(list)
        for candidate in sample:
            if demands.items() <= candidate.survey.work.items():
                groups[candidate.survey.merit(), _work(candidate.survey)].append(candidate)
        families = [_Family(merit, work, groups[merit, work]) for merit, work in sorted(groups)]
        families = [family for family in families if family.trees]
        if not families:
            raise _too_rare([candidate.survey for candidate in sample], demands)
        self._family = max(families, key=_Family.rank)

    @property
    def has_one_best_move(self) -> bool:
        return len(self._family.trees) == 1 and NO_NODE not in self._family.trees

    @property
    def has_a_node_always_skipped(self) -> bool:
        return self._family.has_a_node_always_skipped()

    def effort(self) -> str:
        """Return what is true of every sheet, such as `leaves read: 9, cuts: 3`."""
        return _in_words(dict(self._family.work))

    def document_for(self, seed: str) -> Document:
        random = Random(seed)
        move = one_of(random, list(self._family.trees))
        has_only_leaves = self._settings.limit is None and not self._spec.chance
        if self._generator.compares_only and has_only_leaves:
            return self._varied(move, random)
        candidates = self._candidates(random)
        return next(each.document for each in candidates if self._fits(each.survey, move))

    def _candidates(self, random: Random) -> Iterator[_Candidate]:
        while True:
            checkpoint()
            document = self._generator.random_document(self._spec, self._settings, random)
            yield _Candidate(document, self._generator.survey(document, self._parts))

    def _fits(self, survey: Survey, move: int) -> bool:
        family = self._family
        return (_work(survey), survey.move) == (
            family.work,
            move,
        ) and survey.merit() >= family.merit

    def _varied(self, move: int, random: Random) -> Document:
        """Return a sampled tree with new values, which is far quicker than drawing until one fits.

        Each of the sample's answers is as likely as any other, however rare it is by chance.
        """
        with_one_answer = one_of(random, list(self._family.trees[move].values()))
        tree = one_of(random, with_one_answer).document.tree.stored()
        for _ in range(_SWAPS):
            swapped = with_two_leaves_swapped(tree, random)
            survey = self._generator.survey(Document(swapped, self._settings), self._parts)
            if self._fits(survey, move):
                tree = swapped
        return Document(with_new_values(tree, self._settings, random), self._settings)


def _too_rare(sample: Sequence[Survey], demands: Mapping[str, int]) -> TutorError:
    if idle := [what for what in demands if what not in sample[0].work]:
        return TutorError(f"This search has no number of {idle[0]} to set.")
    if not demands:
        return TutorError(
            "Trees of this shape vary too much to be made equally hard. Use fewer levels."
        )
    counts = Counter(_in_words({what: survey.work[what] for what in demands}) for survey in sample)
    usual = listed([f"({words})" for words, _ in counts.most_common(3)], joiner="or")
    return TutorError(f"Too few trees of this shape have ({_in_words(demands)}). Try {usual}.")
