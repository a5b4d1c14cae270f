"""Short questions on move ordering: which move to try first, and how much work is then left."""

from random import Random

from tutor.core.draft import Draft
from tutor.core.frame import Frame
from tutor.core.node_rules import player_rule
from tutor.core.run import record_trace, solve, true_values
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.trace import Trace
from tutor.core.tree import MAX, MIN, ROOT
from tutor.core.values import show
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.games.ordering import RankedMoveOrder
from tutor.learning.answers.nodes import move_type
from tutor.learning.question import (
    Misconception,
    Question,
    QuestionSet,
    fixed_explanation,
    fixed_predictions,
)
from tutor.learning.questions.short.building import (
    alphabeta_settings,
    leaf_drafts,
    number_type,
    stepwise_set,
    unsearched_context,
)
from tutor.learning.questions.tree_spec import one_of, shuffled
from tutor.system.text import listed

LARGEST_FIRST = Misconception(
    "trying the largest value first at MIN too",
    "Each player's own best move comes first, and MIN's is the smallest.",
    "ordering",
)
IGNORING_THE_ORDER = Misconception(
    "counting in the order that is drawn",
    "What alpha-beta skips depends on the order, so reorder the moves first.",
    "ordering",
)

_CHOICES = 3  # the children of a node whose first move is asked for
_OTHER_WIDTHS = (2, 4, 5)  # the root's children differ in width, so that the count varies
_TOP = 20  # the leaves lie between 0 and this


def ordering_questions(random: Random, settings: Settings) -> QuestionSet:
    """Return the questions on the best order: a MAX's and a MIN's first move, and the leaves read.

    The feedback shows the search in the best order, and not the set's own trace.
    """
    settings = alphabeta_settings(settings)
    tree = _random_misordered_tree(random, settings)
    trace = record_trace(tree, settings)
    best_end = Frame.last(record_trace(tree, settings, _best_order(tree, settings)))
    nodes = [node for node in tree.walk() if len(tree.children(node)) == _CHOICES]
    questions = [_first_move_question(trace, best_end, node) for node in nodes]
    questions.append(_count_question(trace, best_end))
    return stepwise_set(Document(tree, settings), trace, questions)


def _best_order(tree: StoredTree, settings: Settings) -> RankedMoveOrder:
    return RankedMoveOrder(tree, settings, true_values(tree, settings), best_first=True)


def _random_misordered_tree(random: Random, settings: Settings) -> StoredTree:
    """Return a tree of two levels, with no ties, of which the best order reads fewer leaves."""
    player = one_of(random, (MAX, MIN))
    while True:
        groups = _random_leaf_groups(random)
        if player is MIN:
            groups = [[_TOP - value for value in group] for group in groups]
        tree = StoredTree(Draft([Draft(leaf_drafts(group)) for group in groups], kind=player))
        fewest = solve(tree, settings, _best_order(tree, settings)).evaluated
        if len(solve(tree, settings).evaluated) > len(fewest):
            return tree


def _random_leaf_groups(random: Random) -> list[list[int]]:
    """Return the leaves under each of MAX's three moves.

    Only one reply rules out the move that has three. So no other first reply saves as much work.
    """
    best_width, other_width = shuffled(random, _OTHER_WIDTHS)[:2]
    worth = one_of(random, range(5, 12))
    worse = shuffled(random, range(1, worth))
    better = shuffled(random, range(worth + 1, _TOP))
    best = [worth, *(better.pop() for _ in range(best_width - 1))]
    asked = [worse.pop(), *(better.pop() for _ in range(_CHOICES - 1))]
    other = [worse.pop(), *shuffled(random, worse + better)[: other_width - 1]]
    return shuffled(random, [shuffled(random, group) for group in (best, asked, other)])


def _first_move_question(trace: Trace, best_end: Frame, node: int) -> Question:
    """Return the question of which child of a node comes first in the best order."""
    tree = trace.tree
    name = phrases.node_name(tree, node)
    player = player_rule(tree.kinds[node])
    children = tree.children(node)
    value_of = true_values(tree, trace.settings)
    first = best_end.move_order.children(node)[0]
    values = listed([f"{tree.name(child)} = {show(value_of(child))}" for child in children])
    return Question(
        label="first move",
        answer_type=move_type(tree, children),
        answer=first,
        node=node,
        skill="ordering",
        prompt=f"In the best order, which child of {name} comes first?",
        explain=fixed_explanation(
            f"The children of {name} are worth {values}. {player.name}'s best move is the "
            f"{player.best}, so {phrases.node_name(tree, first)} comes first."
        ),
        predict=fixed_predictions((LARGEST_FIRST, max(children, key=value_of))),
        context=unsearched_context(
            trace,
            node,
            after=best_end,
            situation=f"Alpha-beta may try each node's children in any order. "
            f"{player.name} moves at {name}.",
            hints=(
                "The best order tries the best move first, for the player who is to move.",
                f"Which of {values} is best for {player.name}?",
            ),
        ),
    )


def _count_question(trace: Trace, best_end: Frame) -> Question:
    """Return the question of how many leaves alpha-beta reads in the best order."""
    tree = trace.tree
    first, *others = best_end.move_order.children(ROOT)
    name = phrases.node_name(tree, first)
    width = len(tree.children(first))
    count = best_end.trace.result.counts.evaluated
    replies = [best_end.move_order.children(other)[0] for other in others]
    return Question(
        label="leaves read",
        answer_type=number_type("leaves", "12"),
        answer=count,
        skill="ordering",
        prompt="How many leaves does alpha-beta read in that order?",
        explain=fixed_explanation(
            f"{name} is best, so it comes first and its {width} leaves are all read. "
            f"{phrases.node_names(tree, others)} are each ruled out by one leaf: "
            f"{listed([show(best_end.final_state(reply).v) for reply in replies])}. "
            f"That makes {width} + {len(others)} = {count}."
        ),
        predict=fixed_predictions((IGNORING_THE_ORDER, trace.result.counts.evaluated)),
        context=unsearched_context(
            trace,
            ROOT,
            after=best_end,
            situation="Suppose that the moves are put in the best order, at every node.",
            hints=(
                "The best move is searched in full. One reply rules out each other move.",
                f"{tree.kinds[ROOT].name}'s best move is {name}, which has {width} leaves.",
            ),
        ),
    )
