"""The questions on a transposition table."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

from tutor.core.frame import Frame
from tutor.core.run import solve
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import ROOT
from tutor.explain.working import totals
from tutor.formats.document import Document
from tutor.learning.answers.numbers import NUMBER
from tutor.learning.question import Question, always
from tutor.learning.questions import depth_first
from tutor.learning.questions.generator import Survey, WrappingGenerator
from tutor.learning.questions.parts import BEST_MOVE, PRUNED, ROOT_VALUE
from tutor.learning.questions.tree_spec import TreeSpec, one_of, random_tree, shuffled
from tutor.system.errors import TutorError

HITS = "hits"
_MERIT_OF_A_HIT = 8  # more than all the other merits together
_SHARED = 2  # nodes, in a generated tree


class TableQuestions(WrappingGenerator):
    parts: ClassVar[Mapping[str, int]] = {HITS: 2, ROOT_VALUE: 1, BEST_MOVE: 1}
    lesson = "tables"
    instructions: ClassVar[Mapping[str, str]] = {HITS: "Count the work that is done."}
    shape: ClassVar[Sequence[int]] = (3, 2, 2)
    shares_names = True

    def rules(self, document: Document) -> list[str]:
        rules = [
            *super().rules(document),
            "Each inner node that returns is stored in a table, and one that is met again, with "
            f"the same {'name' if document.tree.stored().first_copies else 'position'}, is looked up.",
        ]
        if PRUNED in self.inner.parts:
            rules.append(
                "A value that was not strictly between the α and β that its node was handed is "
                "stored as a bound. An entry ends the call if it is exact, a lower bound of at "
                "least β, or an upper bound of at most α. Otherwise it is ignored."
            )
        return rules

    def random_document(self, spec: TreeSpec, settings: Settings, random: Random) -> Document:
        """Return a tree in which some nodes just above the leaves are copies of their cousins."""
        tree = random_tree(spec, settings, random)
        level, drafts = [*tree.levels()][-2], tree.drafts()
        if len({tree.parents[node] for node in level}) < 2 or spec.chance:
            raise TutorError(
                "Nodes can be shared only in a tree of 3 or more levels, with no chance."
            )
        later = [node for node in level if tree.parents[node] != tree.parents[level[0]]]
        for node in sorted(shuffled(random, later)[:_SHARED]):
            family = drafts[tree.parents[node]]
            cousins = [drafts[each] for each in level if tree.parents[each] < tree.parents[node]]
            if fresh := [each for each in cousins if each not in family.children]:
                copied = one_of(random, fresh)
                family.children = [copied if c is drafts[node] else c for c in family.children]
                drafts[node] = copied
        return Document(StoredTree(drafts[ROOT]), settings)

    def survey(self, document: Document, parts: Sequence[str]) -> Survey:
        """Measure a tree. Its counts are what is asked, so they are left to vary."""
        usual = super().survey(document, parts)
        counts = solve(document.tree, document.settings).result.counts
        bonus = _MERIT_OF_A_HIT if counts.table_hits else 0
        return Survey({}, usual.move, counts, lambda: bonus + usual.merit())

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        if part == BEST_MOVE:
            return [depth_first.move_question(end)]
        if part == ROOT_VALUE:
            return [depth_first.root_value_question(end)]
        counts = end.trace.result.counts
        asked = [
            (
                "table hits",
                "hits",
                counts.table_hits,
                "How many calls does an entry of the table end?",
            ),
            ("leaves read", "read", counts.evaluated, "How many times is a leaf's value read?"),
        ]
        return [
            Question(
                label=label,
                answer_type=NUMBER,
                answer=count,
                part=HITS,
                prompt=prompt,
                aliases=[alias],
                explain=always(". ".join(totals(end)) + "."),
            )
            for label, alias, count, prompt in asked
        ]
