"""The table of skills: the lesson of each, its tricky cases, and where its questions come from."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import NamedTuple

from tutor.core.settings import Settings
from tutor.core.tree import MAX, MIN, Kind
from tutor.formats.document import Document
from tutor.learning.practice.levels import document_at, levels
from tutor.learning.question import Misconception, Question, QuestionSet
from tutor.learning.questions import (
    bounds,
    letters,
    maxn,
    mcts,
    negamax,
    node_rules,
    probability,
    prunable,
    random_play,
    transform,
    unknown,
    window,
)
from tutor.learning.questions.alphabeta import misconceptions as alphabeta
from tutor.learning.questions.alphabeta.practice_trees import small_tree
from tutor.learning.questions.depth_first import CHOOSING_AT_CHANCE, UNWEIGHTED
from tutor.learning.questions.pruning import EARLY_CUT, MISSED_CUT
from tutor.learning.questions.short import minimax, ordering, playouts, table
from tutor.system.errors import TutorError
from tutor.system.text import did_you_mean, listed, quoted

# Given the learner's convention, it returns questions on a new random tree.
QuestionMaker = Callable[[Random, Settings], QuestionSet]


class Case(NamedTuple):
    """A tricky case: a kind of question that someone with a common mistake gets wrong."""

    mistake: Misconception
    player: Kind | None = None  # who must be moving, where a learner may err for only one
    prune: str = ""  # the rule for ties under which it arises, if it does not under both

    @property
    def name(self) -> str:
        """The name that sentences and saved records give this case."""
        return f"{self.mistake.name} at {self.player.name}" if self.player else self.mistake.name

    def is_tested_by(self, question: Question) -> bool:
        """Return whether a question would reveal the mistake.

        Every form of the mistake that bears on it must get it wrong, and not just as a simpler
        error would.
        """
        predictions = [
            prediction
            for prediction in question.predictions
            if prediction.misconception == self.mistake
        ]
        if any(question.is_right(prediction.answer) for prediction in predictions):
            return False
        if not any(prediction.is_telling for prediction in predictions):
            return False
        if self.player is None:
            return True
        if question.context is None:
            return False
        context = question.context()
        return context.before.tree.kinds[context.node] is self.player


class Skill(NamedTuple):
    """One thing that a learner can master."""

    name: str  # as in `Question.skill` and in saved records
    lesson: str
    make_questions: QuestionMaker
    cases: tuple[Case, ...]
    needs_settings: bool = False  # whether the search's settings must be on show to answer

    @property
    def flag(self) -> str:
        """The skill's name as one word, for a command line."""
        return self.name.replace(" ", "-")

    def cases_under(self, settings: Settings) -> list[Case]:
        """Return the tricky cases that can arise under a convention."""
        return [case for case in self.cases if case.prune in ("", settings.prune)]


def _cases(*mistakes: Misconception) -> tuple[Case, ...]:
    return tuple(map(Case, mistakes))


def _for_each_player(mistake: Misconception) -> tuple[Case, Case]:
    return Case(mistake, MAX), Case(mistake, MIN)


def _on_a_small_tree(
    level: str, height: int, has_ties: bool, random: Random, settings: Settings
) -> QuestionSet:
    """Return every question of a level of minimax or alpha-beta, on a small random tree."""
    document = document_at(level, Document(small_tree(random, height, has_ties), settings))
    return levels()[level].generator.steps(document, level, is_thorough=True)


def _on_a_practice_tree(level: str, random: Random, settings: Settings) -> QuestionSet:
    """Return the questions of a level, on a tree such as a round of it would have."""
    generator = levels()[level].generator
    tree = generator.practice_tree(level, settings, random, None, MAX)
    return generator.steps(document_at(level, Document(tree, settings)), level)


def _small(level: str, height: int, has_ties: bool = False) -> QuestionMaker:
    return partial(_on_a_small_tree, level, height, has_ties)


def _level(level: str) -> QuestionMaker:
    return partial(_on_a_practice_tree, level)


# fmt: off
_TABLE = (
    Skill("values", "minimax", _small("values", height=3), (
        *_for_each_player(alphabeta.SWAPPED_PLAYERS),
        *_for_each_player(alphabeta.STARTING_AT_ZERO),
        *_cases(alphabeta.CHASING_THE_BEST_LEAF, alphabeta.NOT_WAITING))),
    Skill("best move", "promise", minimax.best_move_questions,
          _cases(alphabeta.CHASING_THE_BEST_LEAF, alphabeta.NOT_WAITING)),
    Skill("cost", "cost", minimax.cost_questions,
          _cases(minimax.MULTIPLYING_B_BY_M, minimax.KEEPING_THE_WHOLE_TREE)),

    Skill("cuts", "cut", _small("cuts", height=3), (
        *_for_each_player(MISSED_CUT),
        *_for_each_player(alphabeta.USING_A_PRUNED_LEAF),
        *_cases(alphabeta.REVERSED_TEST, EARLY_CUT, alphabeta.CUT_AFTER_LAST_CHILD))),
    Skill("windows", "window", _small("everything", height=4),
          _cases(alphabeta.OPEN_WINDOW_FOR_A_CHILD, alphabeta.FRESH_WINDOW,
                 alphabeta.MISSED_DEEP_CUT)),
    Skill("updates", "window", _small("everything", height=3), (
        *_for_each_player(alphabeta.WRONG_UPDATE),
        *_for_each_player(alphabeta.FORGOTTEN_UPDATE))),
    Skill("deep cuts", "window", _small("cuts", height=4),
          (*_for_each_player(alphabeta.MISSED_DEEP_CUT), Case(EARLY_CUT))),
    Skill("ties", "ties", _small("cuts", height=2, has_ties=True), (
        Case(MISSED_CUT, prune="equal"),
        Case(alphabeta.BOUND_AS_EXACT, prune="equal"),
        Case(EARLY_CUT, prune="strict")), needs_settings=True),
    Skill("ordering", "ordering", ordering.ordering_questions,
          _cases(ordering.LARGEST_FIRST, ordering.IGNORING_THE_ORDER), needs_settings=True),
    Skill("ranges", "unknown", _level("unknown"),
          _cases(unknown.WRONG_END, unknown.WRONG_SIDE, unknown.ONE_END), needs_settings=True),

    Skill("averages", "chance", minimax.average_questions, _cases(UNWEIGHTED, CHOOSING_AT_CHANCE)),
    Skill("tuples", "players", _level("maxn"),
          _cases(maxn.ZERO_SUM, maxn.WRONG_PLAYER, maxn.MIXED, maxn.FOR_ALL, maxn.PRUNING)),
    Skill("intervals", "bounds", _level("chance"),
          _cases(bounds.LEFT_OUT, bounds.UNWEIGHTED_BOUNDS), needs_settings=True),
    Skill("chance cuts", "bounds", _level("chance"),
          _cases(bounds.BY_THE_SUM, bounds.NEVER_CUTS), needs_settings=True),

    Skill("playouts", "mcts", playouts.playout_questions,
          _cases(playouts.MOST_WINS, playouts.DIVIDING_BY_ALL_PLAYOUTS)),
    Skill("back-up", "backup", _level("mcts"), (
        *_for_each_player(mcts.ONE_SIDED), *_cases(mcts.ONLY_THE_NEW_NODE, mcts.DRAW_AS_LOSS))),
    Skill("scores", "selection", _level("mcts"),
          _cases(mcts.GREEDY, mcts.WRONG_LOG, mcts.NO_CONSTANT, mcts.FROM_THE_ROOT)),
    Skill("selection", "selection", _level("mcts"),
          _cases(mcts.GREEDY, mcts.BY_VISITS, mcts.BEST_MEAN)),

    Skill("depth limits", "horizon", minimax.depth_limit_questions,
          _cases(minimax.LOOKING_PAST_THE_LIMIT, minimax.EVALUATING_TOO_SOON), needs_settings=True),
    Skill("tables", "tables", table.table_questions,
          _cases(table.TRUSTING_ANY_ENTRY, table.IGNORING_BOUNDS), needs_settings=True),
    Skill("given windows", "aspiration", _level("window"),
          _cases(window.IGNORED, MISSED_CUT, EARLY_CUT), needs_settings=True),
    Skill("root bounds", "aspiration", _level("window"),
          _cases(window.TAKEN_AS_EXACT, window.REVERSED, window.UNREAD), needs_settings=True),
    Skill("signs", "negamax", _level("negamax"),
          _cases(negamax.NO_MINUS, negamax.MINIMUM, negamax.MAX_SIDE), needs_settings=True),
    Skill("negated windows", "negamax", _level("negamax"),
          _cases(negamax.NO_SWAP, negamax.NO_NEGATING, MISSED_CUT), needs_settings=True),

    Skill("conditions", "letters", _level("letters"),
          _cases(letters.WRONG_TIE, letters.REVERSED_SIGN, letters.MISSING_TERM),
          needs_settings=True),
    Skill("formulas", "letters", _level("letters"),
          _cases(letters.SWAPPED_FUNCTIONS, letters.MISSING_TERM)),
    Skill("prunable", "prunable", _level("prunable"),
          _cases(prunable.ANY_LATER_CHILD, prunable.FIRST_CHILD_IS_SAFE)),

    Skill("node rules", "opponents", _level("rules"),
          _cases(node_rules.IGNORING_THE_RULE, node_rules.TAKING_THE_MEAN)),
    Skill("random play", "opponents", _level("random"),
          _cases(random_play.FEARING_THE_WORST, random_play.HOPING_FOR_THE_BEST)),
    Skill("transforms", "transform", _level("transform"),
          _cases(transform.KEEPING_THE_OLD_RESULT, transform.ORDER_IS_ENOUGH,
                 transform.ONLY_LINEAR_IS_SAFE), needs_settings=True),
    Skill("probabilities", "probability", _level("probability"),
          _cases(probability.TIE_AT_AN_END, probability.WRONG_SIDE_OF_A_TIE,
                 probability.SWAPPED_OUTCOMES)),
)
# fmt: on

SKILLS = {skill.name: skill for skill in _TABLE}

# The first lesson can ask only about a single move. Its answers count towards `values`.
_INTRODUCTORY = {
    "turns": Skill(
        "values", "trees", minimax.turn_questions, _for_each_player(minimax.WRONG_PLAYER)
    )
}


def find_skills(names: Iterable[str]) -> list[Skill]:
    """Return the skills that these names give, in any case, and with hyphens or spaces.

    Raise TutorError for a name that is no skill's.
    """
    known = {skill.flag: skill for skill in _TABLE} | _INTRODUCTORY
    skills = []
    for name in names:
        flag = "-".join(name.lower().split())
        if flag not in known:
            hint = did_you_mean(flag, known) or f" They are {listed([s.flag for s in _TABLE])}."
            raise TutorError(f"{quoted(name)} is not a skill.{hint}")
        skills.append(known[flag])
    return list(dict.fromkeys(skills))


def case_key(skill: Skill, case: Case) -> str:
    """Return the text by which a record says that one of a skill's cases was answered rightly."""
    return f"{skill.name}: {case.name}"
