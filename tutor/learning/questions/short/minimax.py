"""Short questions on plain minimax: turns, the best move, the cost, depth limits and averages."""

from fractions import Fraction
from random import Random

from tutor.core.draft import Draft
from tutor.core.editing import blank_tree
from tutor.core.frame import BEFORE_START, Frame
from tutor.core.node_rules import player_rule, weighted_term
from tutor.core.run import record_trace, solve, true_values
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, MAX, MIN, ROOT
from tutor.core.values import show
from tutor.explain import phrases
from tutor.formats.document import Document
from tutor.learning.answers.nodes import move_type
from tutor.learning.answers.numbers import NUMBER
from tutor.learning.question import (
    Misconception,
    Question,
    QuestionSet,
    fixed_explanation,
    fixed_predictions,
)
from tutor.learning.questions.alphabeta.from_trace import move_question
from tutor.learning.questions.depth_first import chance_predictions
from tutor.learning.questions.short.building import (
    leaf_drafts,
    number_type,
    stepwise_set,
    unsearched_context,
)
from tutor.learning.questions.tree_spec import one_of, shuffled
from tutor.system.text import listed

WRONG_PLAYER = Misconception(
    "choosing for the wrong player",
    "MAX takes the largest score and MIN the smallest, whoever is winning.",
    "trees",
)
MULTIPLYING_B_BY_M = Misconception(
    "multiplying b by m", "Each level multiplies the leaves by b, so there are b^m.", "cost"
)
KEEPING_THE_WHOLE_TREE = Misconception(
    "keeping the whole tree in memory",
    "A call closes once it has its value, so only one way down is open.",
    "cost",
)
LOOKING_PAST_THE_LIMIT = Misconception(
    "looking past the depth limit", "The search sees nothing below its limit.", "horizon"
)
EVALUATING_TOO_SOON = Misconception(
    "evaluating too soon", "Only the evaluations at the limit are used.", "horizon"
)

_MINIMAX = Settings(algorithm="minimax")
_DRAWN_LEVELS = 2  # of the tree that a question on cost shows
_SUPPOSED_LEVELS = {2: (4, 5, 6, 7, 8), 3: (3, 4, 5), 4: (3, 4)}  # by the moves at each node
_DEPTH_LIMIT = 2
# A chance node's probabilities, as shares of their sum. Its leaves are multiples of that sum, so
# that every product is a whole number.
_SHARES = ((1, 3), (1, 4), (2, 3), (1, 9), (3, 7), (1, 1, 2), (1, 1, 3), (1, 2, 2), (2, 3, 5))


# Whose turn it is


def turn_questions(random: Random, settings: Settings) -> QuestionSet:
    """Return the question of what the score will be, when one move ends the game."""
    player = one_of(random, (MAX, MIN))
    wins = shuffled(random, range(1, 10))[:2]
    losses = shuffled(random, range(-9, 0))[:2]
    scores = shuffled(random, wins + losses)[: one_of(random, (3, 4))]
    tree = StoredTree(Draft(leaf_drafts(scores), kind=player))
    trace = record_trace(tree, _MINIMAX)
    score = trace.result.value
    best = player_rule(player).best
    choices = listed([show(choice) for choice in scores])
    question = Question(
        label="score",
        answer_type=number_type("score", "3 or -2"),
        answer=score,
        skill="values",
        prompt=f"{player.name} is to move at {tree.name(ROOT)}. What will the score be?",
        explain=fixed_explanation(
            f"{player.name} moves to leaf {tree.name(trace.result.line[0])}, "
            f"because {show(score)} is the {best} of {choices}."
        ),
        predict=fixed_predictions((WRONG_PLAYER, min(scores) if player is MAX else max(scores))),
        context=unsearched_context(
            trace,
            ROOT,
            after=Frame.at(trace, BEFORE_START),  # a searched node shows v, which comes later
            situation="One move ends this game. Each leaf's score is written from MAX's side.",
            hints=(f"{player.name} wants the {best} score.", f"Which is the {best} of {choices}?"),
        ),
    )
    return stepwise_set(Document(tree, _MINIMAX), trace, [question])


# The best move


def best_move_questions(random: Random, settings: Settings) -> QuestionSet:
    """Return the question of the best move, on a tree where nothing has been worked out."""
    blank = blank_tree([3, 2]).with_first_player(one_of(random, (MAX, MAX, MIN)))
    tree = blank.with_values(
        dict(zip(blank.leaves(), shuffled(random, range(-6, 10)), strict=False))
    )
    trace = record_trace(tree, _MINIMAX)
    end = Frame.last(trace)
    mover = player_rule(tree.kinds[ROOT])
    replier = player_rule(tree.kinds[ROOT].opponent)
    worths = [
        f"{tree.name(step.node)} is worth {show(step.v)}" for step in end.returned_children(ROOT)
    ]
    question = move_question(end)
    question.context = unsearched_context(
        trace,
        ROOT,
        after=end,
        situation="Both sides play as well as they can.",
        hints=(
            f"After each move {replier.name} takes the {replier.best} leaf. "
            f"{mover.name} wants the {mover.best} of those.",
            f"{listed(worths)}.",
        ),
    )
    return stepwise_set(Document(tree, _MINIMAX), trace, [question])


# What it costs


def cost_questions(random: Random, settings: Settings) -> QuestionSet:
    """Return the questions of how many leaves and open calls a deeper tree would take."""
    moves = one_of(random, list(_SUPPOSED_LEVELS))
    levels = one_of(random, _SUPPOSED_LEVELS[moves])
    blank = blank_tree([moves] * _DRAWN_LEVELS)
    tree = blank.with_values({leaf: one_of(random, range(1, 10)) for leaf in blank.leaves()})
    trace = record_trace(tree, _MINIMAX)
    end = Frame.last(trace)
    situation = (
        f"This tree has b = {moves} moves at each turn, and is {_DRAWN_LEVELS} levels deep. "
        f"Suppose that it went on in the same way until it was m = {levels} levels deep."
    )
    leaves = moves**levels
    nodes = sum(moves**level for level in range(levels + 1))
    product = " × ".join([str(moves)] * levels)
    leaves_question = Question(
        label="leaves",
        answer_type=number_type("leaves", "12"),
        answer=leaves,
        skill="cost",
        prompt="How many leaves would minimax read?",
        explain=fixed_explanation(
            f"Minimax reads every leaf. These {_DRAWN_LEVELS} levels have "
            f"{trace.result.counts.evaluated}, and {levels} levels have {product} = {leaves}."
        ),
        predict=fixed_predictions((MULTIPLYING_B_BY_M, moves * levels)),
        context=unsearched_context(
            trace,
            ROOT,
            after=end,
            situation=situation,
            hints=("It reads them all, and each level multiplies them by b.", product),
        ),
    )
    at_a_leaf = Frame.at(trace, end.entry_index(next(tree.leaves())))
    stack_question = Question(
        label="calls",
        answer_type=number_type("calls", "12"),
        answer=levels + 1,
        skill="cost",
        prompt="At most how many calls would be open at once, counting root and leaf?",
        explain=fixed_explanation(
            "One call is open for the root, and one for each level. Here that makes "
            f"{len(at_a_leaf.stack)}: {phrases.path_text(tree, at_a_leaf.stack)}. "
            f"With {levels} levels it makes 1 + {levels} = {levels + 1}."
        ),
        predict=fixed_predictions(
            (KEEPING_THE_WHOLE_TREE, nodes), (KEEPING_THE_WHOLE_TREE, leaves)
        ),
        context=unsearched_context(
            trace,
            ROOT,
            after=at_a_leaf,
            situation=situation,
            hints=(
                "The open calls lie on one way down, from the root to a leaf.",
                f"Count the root, and one node on each of the {levels} levels below it.",
            ),
        ),
    )
    return stepwise_set(Document(tree, _MINIMAX), trace, [leaves_question, stack_question])


# Depth limits


def depth_limit_questions(random: Random, settings: Settings) -> QuestionSet:
    """Return the questions of a node's value and of the best move, under a depth limit."""
    document = Document(_random_evaluated_tree(random), _MINIMAX._replace(depth=_DEPTH_LIMIT))
    trace = record_trace(document.tree, document.settings)
    end = Frame.last(trace)
    node = one_of(random, document.tree.children(ROOT))
    return stepwise_set(document, trace, [_limited_value_question(end, node), _move_question(end)])


def _random_evaluated_tree(random: Random) -> StoredTree:
    """Return a tree of three levels, with no two numbers alike and a new best move at each."""
    blank = blank_tree([3, 2, 2]).with_first_player(one_of(random, (MAX, MIN)))
    nodes = range(ROOT + 1, len(blank))
    while True:
        tree = blank.with_values(dict(zip(nodes, shuffled(random, range(-9, 16)), strict=False)))
        if len({_best_move(tree, depth) for depth in (1, 2, 3)}) == 3:
            return tree


def _best_move(tree: StoredTree, depth: int | None) -> int:
    """Return the move that minimax chooses under this depth limit."""
    return solve(tree, _MINIMAX._replace(depth=depth)).result.line[0]


def _limit_situation(end: Frame) -> str:
    """Return the sentences that say where the search stops, and what the evaluations are."""
    return (
        f"Minimax searches with a depth limit of {_DEPTH_LIMIT}, where {end.tree.name(ROOT)} is at "
        "depth 0. Each eval is the evaluation function's guess at a node."
    )


def _choice_text(end: Frame, node: int) -> str:
    """Return a player's choice among the values that its children returned, as `min(4, 7)`."""
    values = ", ".join(show(step.v) for step in end.returned_children(node))
    return f"{player_rule(end.tree.kinds[node]).function}({values})"


def _limited_value_question(end: Frame, node: int) -> Question:
    """Return the question of the value of a node whose children are at the depth limit."""
    tree = end.tree
    name = phrases.node_name(tree, node)
    children = phrases.node_names(tree, tree.children(node))
    value = end.final_state(node).v
    choice = _choice_text(end, node)
    return Question(
        label="value",
        answer_type=NUMBER,
        answer=value,
        node=node,
        skill="depth limits",
        prompt=f"What value does this search give {name}?",
        explain=fixed_explanation(
            f"The search stops at {children}, and takes their evaluations. "
            f"{tree.kinds[node].name} moves at {name}, so it gets {choice} = {show(value)}."
        ),
        predict=fixed_predictions(
            (LOOKING_PAST_THE_LIMIT, true_values(tree, _MINIMAX)(node)),
            (EVALUATING_TOO_SOON, tree.value(node)),
        ),
        context=unsearched_context(
            end.trace,
            node,
            after=Frame.at(end.trace, end.return_index(node)),
            situation=_limit_situation(end),
            hints=(
                "The nodes at the limit count as leaves, worth their evaluations.",
                f"The limit is at {children}, so take {choice}.",
            ),
        ),
    )


def _move_question(end: Frame) -> Question:
    """Return the question of which move is chosen under the depth limit."""
    tree = end.tree.stored()
    moves = tree.children(ROOT)
    best = end.trace.result.line[0]
    player = player_rule(tree.kinds[ROOT])
    choices = [f"{tree.name(move)} = {_choice_text(end, move)}" for move in moves]
    values = [f"{tree.name(move)} = {show(end.final_state(move).v)}" for move in moves]
    return Question(
        label="best move",
        answer_type=move_type(tree, moves),
        answer=best,
        skill="depth limits",
        prompt=f"Which move does this search choose for {player.name}?",
        explain=fixed_explanation(
            f"The evaluations at the limit give {listed(values)}. "
            f"{player.name} takes the {player.best}, which is {tree.name(best)}."
        ),
        predict=fixed_predictions(
            (LOOKING_PAST_THE_LIMIT, _best_move(tree, None)),
            (EVALUATING_TOO_SOON, _best_move(tree, _DEPTH_LIMIT - 1)),
        ),
        context=unsearched_context(
            end.trace,
            ROOT,
            after=end,
            situation=_limit_situation(end),
            hints=(
                "The nodes at the limit count as leaves, worth their evaluations.",
                f"Compare {listed(choices)}.",
            ),
        ),
    )


# Averages


def average_questions(random: Random, settings: Settings) -> QuestionSet:
    """Return the question of what a chance node is worth, for each of a player's two moves."""
    gambles = [_random_chance_node(random), _random_chance_node(random)]
    tree = StoredTree(Draft(gambles, kind=one_of(random, (MAX, MIN))))
    trace = record_trace(tree, _MINIMAX)
    end = Frame.last(trace)
    questions = [_average_question(end, node) for node in tree.children(ROOT)]
    return stepwise_set(Document(tree, _MINIMAX), trace, questions)


def _random_chance_node(random: Random) -> Draft:
    """Return a chance node on whose value no two ways of working it out agree."""
    shares = shuffled(random, one_of(random, _SHARES))
    whole = sum(shares)
    while True:
        multiples = shuffled(random, (-2, -1, 1, 2, 3, 4, 5))[: len(shares)]
        values = [whole * multiple for multiple in multiples]
        average = sum(share * multiple for share, multiple in zip(shares, multiples, strict=True))
        answers = [average, *(prediction.answer for prediction in chance_predictions(values))]
        if len(set(answers)) == len(answers) and average not in values:
            break
    outcomes = leaf_drafts(values)
    for outcome, share in zip(outcomes, shares, strict=True):
        outcome.probability = Fraction(share, whole)
    return Draft(outcomes, kind=CHANCE)


def _average_question(end: Frame, node: int) -> Question:
    """Return the question of what a chance node is worth."""
    tree = end.tree
    name = phrases.node_name(tree, node)
    outcomes = end.returned_children(node)
    values = [outcome.v for outcome in outcomes]
    working = " + ".join(weighted_term(tree, outcome.node, outcome.v) for outcome in outcomes)
    average = end.final_state(node).v
    return Question(
        label="value",
        answer_type=NUMBER,
        answer=average,
        node=node,
        skill="averages",
        prompt=f"What is {name} worth?",
        explain=fixed_explanation(f"{name} is worth {working} = {show(average)}."),
        predict=lambda: chance_predictions(values),
        context=unsearched_context(
            end.trace,
            node,
            after=Frame.at(end.trace, end.return_index(node)),
            situation=f"{name} is a chance node. Each p is the probability of one outcome.",
            hints=("Multiply each outcome by its probability, and add the results.", working),
        ),
    )
