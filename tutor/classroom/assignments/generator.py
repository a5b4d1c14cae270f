"""Equally hard trees, one for each student.

A change to how they are drawn changes the sheets that a seed gives; a test pins it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter
from random import Random
from typing import NamedTuple

from tutor.core.settings import Settings
from tutor.core.tree import NO_NODE
from tutor.formats.document import Document
from tutor.learning.questions.generator import QuestionGenerator, TreeSurvey
from tutor.learning.questions.tree_spec import (
    TreeSpec,
    one_of,
    weighted_one_of,
    with_new_values,
)
from tutor.system.errors import TutorError
from tutor.system.jobs import checkpoint
from tutor.system.text import listed

_FEWEST_FOUND = 3  # with each best move in the sample, or such a tree would take too long to find
_BALANCED_SHARE = 0.75  # of the sheets: no node is skipped on more, if the shape allows that
_GUESSABLE_SHARE = 0.85  # of the sheets: the teacher is warned of a node that is skipped on more
_BALANCING_ROUNDS = 30
_BALANCING_STEP = 1.25

Work = tuple[tuple[str, int], ...]


class _Candidate(NamedTuple):
    """A random tree, with the measure of how hard it is."""

    document: Document
    survey: TreeSurvey


def _work(survey: TreeSurvey) -> Work:
    """Return a survey's counts of work as a tuple, which can be a dictionary's key."""
    return tuple(survey.work.items())


def _in_words(work: Mapping[str, int]) -> str:
    """Return counts of work as text, such as `leaves read: 9, cuts: 3`."""
    return ", ".join(f"{what}: {count}" for what, count in work.items())


class _Pattern:
    """The sampled trees that have one answer, such as one set of pruned nodes."""

    def __init__(self, candidates: Sequence[_Candidate], weight: float) -> None:
        self.candidates = candidates
        self.weight = weight  # its share of the sheets that have its best move

    @cached_property
    def unvisited(self) -> frozenset[int]:
        """The nodes that the search skips in these trees."""
        return frozenset(self.candidates[0].survey.unvisited())


class _Family:
    """The sampled trees that have one merit and take the same work."""

    def __init__(self, merit: int, work: Work, candidates: Sequence[_Candidate]) -> None:
        self.merit = merit
        self.work = work
        groups: dict[int, dict[Hashable, list[_Candidate]]] = defaultdict(lambda: defaultdict(list))
        for candidate in candidates:
            groups[candidate.survey.move][candidate.survey.answer].append(candidate)
        self.patterns: dict[int, list[_Pattern]] = {}  # by best move
        for move, by_answer in sorted(groups.items()):
            if sum(map(len, by_answer.values())) >= _FEWEST_FOUND:
                weight = 1 / len(by_answer)
                self.patterns[move] = [_Pattern(group, weight) for group in by_answer.values()]

    def _most_skipped(self) -> tuple[int, float]:
        """Return the node that is skipped on the largest share of the sheets, and that share."""
        shares: dict[int, float] = defaultdict(float)
        for pattern in chain.from_iterable(self.patterns.values()):
            for node in sorted(pattern.unvisited):
                shares[node] += pattern.weight / len(self.patterns)
        # Rounding keeps a seed's trees the same on Pythons that add floats differently.
        rounded = [(node, round(share, 6)) for node, share in shares.items()]
        return max(rounded, key=itemgetter(1), default=(NO_NODE, 0))

    def balance(self) -> None:
        """Give more of the sheets to the answers that visit a node which most others skip."""
        for _ in range(_BALANCING_ROUNDS):
            node, share = self._most_skipped()
            if share <= _BALANCED_SHARE:
                return
            for patterns in self.patterns.values():
                for pattern in patterns:
                    if node not in pattern.unvisited:
                        pattern.weight *= _BALANCING_STEP
                total = sum(pattern.weight for pattern in patterns)
                for pattern in patterns:
                    pattern.weight /= total

    def has_a_node_always_skipped(self) -> bool:
        """Return whether some node is skipped on nearly every sheet, so that all can guess it."""
        return self._most_skipped()[1] > _GUESSABLE_SHARE

    def quality(self) -> tuple[int, int]:
        """Return a sort key that prefers a higher merit, and then more different best moves."""
        return self.merit, len(self.patterns)

    def variety(self) -> tuple[bool, int]:
        """Return a sort key that prefers no node that is always skipped, and then more answers."""
        return not self.has_a_node_always_skipped(), sum(map(len, self.patterns.values()))


class TreeSampler:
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
        families = [family for family in families if family.patterns]
        if not families:
            raise _too_rare_error([candidate.survey for candidate in sample], demands)
        best = max(family.quality() for family in families)
        families = [family for family in families if family.quality() == best]
        for family in families:
            family.balance()
        self._family = max(families, key=_Family.variety)

    @property
    def has_one_best_move(self) -> bool:
        """Whether every sheet would have the same best move."""
        return len(self._family.patterns) == 1 and NO_NODE not in self._family.patterns

    @property
    def has_a_node_always_skipped(self) -> bool:
        """Whether some node would be skipped on nearly every sheet."""
        return self._family.has_a_node_always_skipped()

    def describe_work(self) -> str:
        """Return what is true of every sheet, such as `leaves read: 9, cuts: 3`."""
        return _in_words(dict(self._family.work))

    def document_for(self, seed: str) -> Document:
        """Return one student's tree. The same seed gives the same one."""
        random = Random(seed)
        move = one_of(random, list(self._family.patterns))
        has_only_leaves = self._settings.depth_limit is None and not self._spec.chance
        if self._generator.compares_only and has_only_leaves:
            return self._sampled_with_new_values(move, random)
        candidates = self._candidates(random)
        return next(document for document, survey in candidates if self._fits(survey, move))

    def _candidates(self, random: Random) -> Iterator[_Candidate]:
        """Yield random trees of the shape without end, each with its survey."""
        while True:
            checkpoint()
            document = self._generator.random_document(self._spec, self._settings, random)
            yield _Candidate(document, self._generator.survey(document, self._parts))

    def _fits(self, survey: TreeSurvey, move: int) -> bool:
        """Return whether a tree takes the chosen work, has this best move, and is good enough."""
        family = self._family
        if _work(survey) != family.work or survey.move != move:
            return False
        return survey.merit() >= family.merit

    def _sampled_with_new_values(self, move: int, random: Random) -> Document:
        """Return a sampled tree with new values, which is far quicker than drawing until one fits.

        An answer that is rare by chance gets its full share of the sheets.
        """
        patterns = self._family.patterns[move]
        pattern = weighted_one_of(random, patterns, [pattern.weight for pattern in patterns])
        tree = one_of(random, pattern.candidates).document.tree.stored()
        return Document(with_new_values(tree, self._settings, random), self._settings)


def _too_rare_error(sample: Sequence[TreeSurvey], demands: Mapping[str, int]) -> TutorError:
    """Return the error for a sample in which too few trees take the work that was demanded."""
    if unknown := [what for what in demands if what not in sample[0].work]:
        return TutorError(f"This search has no number of {unknown[0]} to set.")
    if not demands:
        return TutorError(
            "Trees of this shape vary too much to be made equally hard. Use fewer levels."
        )
    counts = Counter(_in_words({what: survey.work[what] for what in demands}) for survey in sample)
    usual = listed([f"({work})" for work, _ in counts.most_common(3)], joiner="or")
    return TutorError(f"Too few trees of this shape have ({_in_words(demands)}). Try {usual}.")
