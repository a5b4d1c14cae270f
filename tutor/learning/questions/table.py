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
from tutor.learning.question import BEST_MOVE, PRUNED, ROOT_VALUE, Question, fixed_explanation
from tutor.learning.questions import depth_first
from tutor.learning.questions.generator import TreeSurvey, WrappingGenerator, usual_survey
from tutor.learning.questions.tree_spec import TreeSpec, one_of, random_tree, shuffled
from tutor.system.errors import TutorError

HITS = "hits"
_MERIT_OF_A_HIT = 8  # more than all the other merits together
_SHARED_NODES = 2  # in a generated tree


class TableQuestions(WrappingGenerator):
    """Asks how much work a transposition table saves, and for the root's value and move."""

    option = "table"
    parts: ClassVar[Mapping[str, int]] = {HITS: 2, ROOT_VALUE: 1, BEST_MOVE: 1}
    lesson = "tables"
    instructions: ClassVar[Mapping[str, str]] = {HITS: "Count the work that is done."}
    shape: ClassVar[Sequence[int]] = (3, 2, 2)
    shares_names = True

    def rules(self, document: Document) -> list[str]:
        identity = "name" if document.tree.stored().first_copies else "position"
        rules = [
            *super().rules(document),
            "Each inner node that returns is stored in a table, and one that is met again, with "
            f"the same {identity}, is looked up.",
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
        level = [*tree.levels()][-2]
        drafts = tree.drafts()
        if len({tree.parents[node] for node in level}) < 2 or spec.chance:
            raise TutorError(
                "Nodes can be shared only in a tree of 3 or more levels, with no chance."
            )
        later = [node for node in level if tree.parents[node] != tree.parents[level[0]]]
        for node in sorted(shuffled(random, later)[:_SHARED_NODES]):
            parent = drafts[tree.parents[node]]
            cousins = [drafts[other] for other in level if tree.parents[other] < tree.parents[node]]
            if fresh := [cousin for cousin in cousins if cousin not in parent.children]:
                copied = one_of(random, fresh)
                parent.children = [
                    copied if child is drafts[node] else child for child in parent.children
                ]
                drafts[node] = copied
        return Document(StoredTree(drafts[ROOT]), settings)

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Return a tree's survey. Its counts are what is asked, so they are left to vary."""
        search = solve(document.tree, document.settings)
        usual = usual_survey(document, search)
        counts = search.result.counts
        bonus = _MERIT_OF_A_HIT if counts.table_hits else 0
        return TreeSurvey(
            work={}, move=usual.move, answer=counts, merit=lambda: bonus + usual.merit()
        )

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
                explain=fixed_explanation(". ".join(totals(end)) + "."),
            )
            for label, alias, count, prompt in asked
        ]
