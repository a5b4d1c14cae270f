"""Short questions on judging moves by the playouts that they have won."""

from fractions import Fraction
from random import Random

from tutor.core.draft import Draft
from tutor.core.frame import BEFORE_START, Frame
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.trace import Trace
from tutor.core.tree import ROOT, PlayoutCounts
from tutor.core.values import show
from tutor.formats.document import Document
from tutor.learning.answers.nodes import move_type
from tutor.learning.question import (
    Misconception,
    Question,
    QuestionSet,
    fixed_explanation,
    fixed_predictions,
)
from tutor.learning.questions.short.building import number_type, stepwise_set, unsearched_context
from tutor.learning.questions.tree_spec import one_of, shuffled
from tutor.system.text import listed

MOST_WINS = Misconception(
    "going by the most wins",
    "More visits give more chances to win, so compare wins divided by visits.",
    "mcts",
)
DIVIDING_BY_ALL_PLAYOUTS = Misconception(
    "dividing by all the playouts", "A move's mean counts only that move's own visits.", "mcts"
)

_MCTS = Settings(algorithm="mcts")
_MOVES = 3
_VISITS = (4, 5, 10, 20, 25, 50)  # each divides 100, so that two decimals are exact
_CLEAR_GAP = Fraction(1, 20)  # between the best mean and the next
_MEAN_RULE = "A move's mean is its wins divided by its visits."


def playout_questions(random: Random, settings: Settings) -> QuestionSet:
    """Return the questions of one move's mean, and of which move has the best mean."""
    counts = _random_counts(random)
    visits = sum(move.visits for move in counts)
    losses = visits - sum(move.total for move in counts)  # the root counts the other player's wins
    moves = [Draft(extra=move) for move in counts]
    tree = StoredTree(Draft(moves, extra=PlayoutCounts(losses, visits)))
    trace = record_trace(tree, _MCTS)
    move = one_of(random, tree.children(ROOT))
    questions = [_mean_question(trace, move), _best_mean_question(trace)]
    return stepwise_set(Document(tree, _MCTS), trace, questions)


def _mean(counts: PlayoutCounts) -> Fraction:
    return Fraction(counts.total) / counts.visits


def _random_counts(random: Random) -> list[PlayoutCounts]:
    """Return the counts of moves of which one has the best mean, and another the most wins."""
    visits = sorted(shuffled(random, _VISITS)[:_MOVES])
    best_place = one_of(random, range(_MOVES - 1))  # or the fewest visits would usually be best
    while True:
        # No mean is under a tenth, where a wrong division could round to the right answer.
        counts = [
            PlayoutCounts(one_of(random, range(count // 10 + 1, count)), count) for count in visits
        ]
        *_, runner_up, best = sorted(counts, key=_mean)
        wins = {move.total for move in counts}
        is_clear = _mean(best) - _mean(runner_up) >= _CLEAR_GAP and len(wins) == _MOVES
        if is_clear and best is counts[best_place] and best.total < max(wins):
            return shuffled(random, counts)


def _situation(trace: Trace) -> str:
    """Return the sentences that say what the counts on the tree are."""
    tree = trace.tree
    moves = listed([tree.name(move) for move in tree.children(ROOT)])
    return (
        f"MAX has tried the moves {moves} in playouts. Each shows MAX's wins/visits. "
        f"{tree.name(ROOT)} shows how many of all those playouts MIN won."
    )


def _division(counts: PlayoutCounts) -> str:
    return f"{show(counts.total)} / {counts.visits}"


def _mean_question(trace: Trace, move: int) -> Question:
    """Return the question of a move's mean."""
    name = trace.tree.name(move)
    counts = trace.tree.playout_counts[move]
    all_playouts = trace.tree.playout_counts[ROOT].visits
    return Question(
        label="mean",
        answer_type=number_type("mean", "0.35"),
        answer=_mean(counts),
        node=move,
        skill="playouts",
        prompt=f"What is the mean of {name}, to two decimals?",
        explain=fixed_explanation(
            f"MAX won {show(counts.total)} of the {counts.visits} playouts through {name}, "
            f"so its mean is {_division(counts)} = {show(_mean(counts))}."
        ),
        predict=fixed_predictions(
            (DIVIDING_BY_ALL_PLAYOUTS, Fraction(counts.total) / all_playouts)
        ),
        context=unsearched_context(
            trace,
            move,
            after=Frame.at(trace, BEFORE_START),
            situation=_situation(trace),
            hints=(_MEAN_RULE, _division(counts)),
        ),
    )


def _best_mean_question(trace: Trace) -> Question:
    """Return the question of which move has the largest mean."""
    tree = trace.tree
    moves = tree.children(ROOT)
    counts = tree.playout_counts
    best = max(moves, key=lambda move: _mean(counts[move]))
    means = [
        f"{tree.name(move)} has {_division(counts[move])} = {show(_mean(counts[move]))}"
        for move in moves
    ]
    return Question(
        label="best mean",
        answer_type=move_type(tree, moves),
        answer=best,
        skill="playouts",
        prompt="Which move looks best by its mean?",
        explain=fixed_explanation(f"{listed(means)}. The largest mean is {tree.name(best)}'s."),
        predict=fixed_predictions((MOST_WINS, max(moves, key=lambda move: counts[move].total))),
        context=unsearched_context(
            trace,
            ROOT,
            after=Frame.at(trace, BEFORE_START),
            situation=_situation(trace),
            hints=(_MEAN_RULE, f"Compare {listed([_division(counts[move]) for move in moves])}."),
        ),
    )
