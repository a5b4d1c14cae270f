"""What practice and assignments can ask on minimax and on alpha-beta."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

from tutor.core.depth_first import require_values
from tutor.core.frame import Frame
from tutor.core.options import BOUNDS
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, Kind, Tree
from tutor.formats.document import Document
from tutor.games.ordering import reordered
from tutor.learning.diagnosis import ONE_ANSWER
from tutor.learning.question import (
    ALPHA,
    BEST_MOVE,
    BETA,
    PRUNED,
    VALUES,
    WINDOWS,
    Answers,
    Key,
    Misconception,
    Question,
)
from tutor.learning.questions import depth_first, pruning, random_play, rules
from tutor.learning.questions.alphabeta import from_trace, practice_trees
from tutor.learning.questions.alphabeta.from_trace import DECISIONS
from tutor.learning.questions.alphabeta.misconceptions import FORGOTTEN_UPDATE, MODELS
from tutor.learning.questions.alphabeta.ordering import ORDERING, Orderings
from tutor.learning.questions.alphabeta.rework import rework
from tutor.learning.questions.alphabeta.situation import Decision
from tutor.learning.questions.generator import Level, QuestionGenerator, TreeSurvey, rank
from tutor.learning.questions.random_play import RANDOM_MIN

_VALUE_SKILLS = ("values", "best move")
_CUT_SKILLS = (*_VALUE_SKILLS, "cuts", "deep cuts", "ties")
_LEVELS_FOR_A_DEEP_CUT = 4
_MERIT_OF_REORDERING = 16  # more than all the other merits together


class MinimaxQuestions(QuestionGenerator):
    """Asks for each node's minimax value, and for the best move."""

    lesson = "minimax"
    other_lessons: ClassVar[Mapping[str, str]] = {RANDOM_MIN: "opponents"}
    misconceptions: ClassVar[Sequence[Misconception]] = (
        *(model.misconception for model in MODELS),
        *pruning.CUT_MISCONCEPTIONS,
        FORGOTTEN_UPDATE,
        ONE_ANSWER,
        depth_first.UNWEIGHTED,
        depth_first.CHOOSING_AT_CHANCE,
        depth_first.FIRST_LEAF,
        depth_first.LAST_LEAF,
    )
    levels: ClassVar[Mapping[str, Level]] = {
        "values": Level(
            about="Minimax: each node's value and the best move.",
            skills=_VALUE_SKILLS,
            exam_about="Values and the best move.",
            exam_parts=(VALUES, BEST_MOVE),
        )
    }
    most_steps = None
    polled_decisions: ClassVar[Sequence[Decision]] = (Decision.V,)  # that a class is asked about
    parts: ClassVar[Mapping[str, int]] = {VALUES: 4, BEST_MOVE: 1, RANDOM_MIN: 2}
    extra_parts: ClassVar[Sequence[str]] = (RANDOM_MIN,)
    instructions: ClassVar[Mapping[str, str]] = {
        VALUES: "Write in each node its value.",
        RANDOM_MIN: random_play.INSTRUCTION,
    }

    def prepare_practice(self, document: Document) -> Document:
        require_values(document.tree, document.settings.depth)  # to judge moves that tie
        return document

    def prepare_sheet(self, document: Document) -> Document:
        return self.prepare_practice(document)

    def step_questions(self, trace: Trace, level: str, is_thorough: bool) -> Iterable[Question]:
        questions = list(from_trace.step_questions(trace, DECISIONS[level]))
        return questions if is_thorough else from_trace.worth_asking(trace, questions)

    def questions_after(self, trace: Trace, step: int) -> Iterable[Question]:
        return from_trace.step_questions(trace, self.polled_decisions, first_step=step + 1)

    def parts_for(self, document: Document) -> list[str]:
        parts = super().parts_for(document)
        return [part for part in parts if part != RANDOM_MIN or random_play.can_ask(document)]

    def worked_document(self, document: Document, part: str) -> tuple[Document, str]:
        if part == RANDOM_MIN:
            return random_play.against_random_play(document), "with MIN playing at random"
        return super().worked_document(document, part)

    def rules(self, document: Document) -> list[str]:
        """Return the rules. The order matters only to a search that runs this one."""
        if document.settings.active_options:
            return rules.order_rules(document)
        return rules.tree_rules(document)

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        if part == RANDOM_MIN:
            return random_play.part_questions(end)
        if part == BEST_MOVE:
            return [from_trace.move_question(end)]
        return [
            from_trace.value_question(end, node) for node in depth_first.inner_nodes(end.move_order)
        ]

    def rework(self, end: Frame, parts: Sequence[str], answers: Answers) -> Mapping[Key, Question]:
        return rework(end, parts, answers)

    def practice_tree(
        self, level: str, settings: Settings, random: Random, skill: str | None, root: Kind
    ) -> Tree:
        return practice_trees.generate(level, settings, random, skill, root)


class AlphaBetaQuestions(MinimaxQuestions):
    """Asks for alpha-beta's values, cuts, windows and best order."""

    lesson = "cut"
    other_lessons: ClassVar[Mapping[str, str]] = {
        VALUES: "minimax",
        BEST_MOVE: "minimax",
        WINDOWS: "window",
        ORDERING: "ordering",
    }
    levels: ClassVar[Mapping[str, Level]] = {
        "cuts": Level(
            about="Alpha-beta: the same, and cut or no cut.",
            skills=_CUT_SKILLS,
            exam_about="Values, cuts and the best move.",
            exam_parts=(VALUES, PRUNED, BEST_MOVE),
        ),
        "everything": Level(
            about="Alpha-beta: every window, v, α and β too.",
            skills=(*_CUT_SKILLS, "windows", "updates"),
            exam_about="The same, with each node's last α and β.",
            exam_parts=(VALUES, WINDOWS, PRUNED, BEST_MOVE),
        ),
    }
    parts: ClassVar[Mapping[str, int]] = {
        VALUES: 4,
        PRUNED: 6,
        WINDOWS: 3,
        BEST_MOVE: 1,
        ORDERING: 2,
    }
    extra_parts: ClassVar[Sequence[str]] = (WINDOWS, ORDERING)
    instructions: ClassVar[Mapping[str, str]] = {
        WINDOWS: "Give the last α and β of each MAX or MIN node that is visited. A value that "
        "causes a cut may be counted in them, or not.",
        ORDERING: "Reorder the tree, so that at every node its player's best move is searched "
        "first.",
    }
    polled_decisions: ClassVar[Sequence[Decision]] = tuple(Decision)
    shape: ClassVar[Sequence[int]] = (2, 2, 2, 2)
    sample_size = 2_000
    compares_only = True

    def has_conventions(self) -> bool:
        return True

    def rules(self, document: Document) -> list[str]:
        settings = document.settings
        sentences = rules.order_rules(document)
        sentences += [rules.tie_rule(settings), rules.return_rule(settings)]
        if document.tree.has_chance and BOUNDS not in settings.active_options:
            sentences.append(
                "A chance node never cuts, and each outcome starts with α = -∞, β = ∞."
            )
        return sentences

    def part_questions(self, end: Frame, part: str) -> Iterable[Question]:
        if part == PRUNED:
            return [pruning.skipped_question(end, from_trace.cut_question)]
        if part == ORDERING:
            return Orderings(end.tree, end.settings).questions()
        if part == WINDOWS:
            return [
                from_trace.bound_question(end, node, slot)
                for node in depth_first.inner_nodes(end.move_order)
                for slot in (ALPHA, BETA)
                if end.tree.kinds[node] is not CHANCE
            ]
        return super().part_questions(end, part)

    def worked_document(self, document: Document, part: str) -> tuple[Document, str]:
        if part != ORDERING:
            return super().worked_document(document, part)
        best_first = reordered(document.tree.stored(), document.settings, best_first=True)
        return Document(best_first, document.settings), "in the best order"

    def survey(self, document: Document, parts: Sequence[str]) -> TreeSurvey:
        """Return a tree's survey. It is better with a deep cut.

        If it is to be reordered, it is better still when its order is poor.
        """
        usual = super().survey(document, parts)
        tree = document.tree
        settings = document.settings

        def merit() -> int:
            is_tall = tree.stored().height >= _LEVELS_FOR_A_DEEP_CUT
            has_deep_cut = is_tall and practice_trees.has_deep_cut(record_trace(tree, settings))
            if ORDERING not in parts:
                return rank(has_deep_cut, after=usual.merit())
            orderings = Orderings(tree, settings)
            misordered = orderings.misordered(orderings.given)
            fewest_read = len(orderings.leaves_read(orderings.best))
            saves_leaves = fewest_read < len(orderings.leaves_read(orderings.given))
            changes_two_levels = len({tree.depths[node] for node in misordered}) > 1
            need = rank(bool(misordered), saves_leaves, changes_two_levels)
            return _MERIT_OF_REORDERING * need + rank(has_deep_cut, after=usual.merit())

        return usual._replace(merit=merit)
