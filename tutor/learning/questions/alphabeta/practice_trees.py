"""Small trees that are worth working by hand."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from tutor.algorithms.alphabeta.cuts import cut_cause, is_deep_cut
from tutor.core.draft import Draft
from tutor.core.frame import Frame
from tutor.core.run import record_trace, solve, true_values
from tutor.core.settings import Settings
from tutor.core.steps import Event
from tutor.core.stored_tree import StoredTree
from tutor.core.trace import Trace
from tutor.core.tree import MAX, MIN, NO_NODE, ROOT, Kind, Tree
from tutor.learning.questions.alphabeta.from_trace import (
    DECISIONS,
    has_false_tie,
    situation_at,
    step_questions,
)
from tutor.learning.questions.alphabeta.habits import best_leaf_under
from tutor.learning.questions.alphabeta.situation import Decision
from tutor.system.errors import TutorError

_ATTEMPTS = 50_000
_CANDIDATES = 3
_MOST_LEAVES_FOR_ONE_QUESTION = 9
_VALUES_THAT_TIE = 4  # so few different values make ties common
_VALUES = [value for value in range(-6, 10) if value]  # no 0, which would hide a v started there


def has_deep_cut(trace: Trace) -> bool:
    """Return whether there is a deep cut that rests on no tie, so that any convention makes it."""
    cuts = (Frame.at(trace, index) for index in trace.cut_steps)
    causes = ((cut.step.v, cut_cause(cut)) for cut in cuts if is_deep_cut(cut))
    return any(cause and cause.value != v for v, cause in causes)


def _subtree(random: Random, levels: int, is_tall: bool) -> Draft:
    """Return a ragged binary tree. A tall one reaches the last level somewhere."""
    if levels == 0 or not (is_tall or random.random() < 0.3):
        return Draft(value=random.choice(_VALUES))
    tall = random.randrange(2)
    return Draft([_subtree(random, levels - 1, is_tall and tall == index) for index in range(2)])


def _random_trees(random: Random, is_deep: bool, root: Kind) -> Iterator[Tree]:
    """Yield random ragged trees of at most 11 leaves. Deep ones have room for a deep cut."""
    for _ in range(_ATTEMPTS):
        heights = [1, 2, 3 if is_deep else 2]
        random.shuffle(heights)
        tree = StoredTree(Draft([_subtree(random, height, True) for height in heights], kind=root))
        if (tree.leaf_count() or 0) <= 11:
            yield tree


def small_tree(random: Random, height: int, has_ties: bool) -> Tree:
    """Return a ragged tree for a single question. Unless it `has_ties`, no two leaves are equal."""
    while True:
        heights = [random.randint(0, 1) for _ in range(random.randint(1, 2))]
        heights.insert(random.randint(1, len(heights)), height - 1)
        children = [_subtree(random, child_height, True) for child_height in heights]
        tree = StoredTree(Draft(children, kind=random.choice([MAX, MAX, MIN])))
        leaves = list(tree.leaves())
        if len(leaves) <= _MOST_LEAVES_FOR_ONE_QUESTION:
            break
    if has_ties:
        values = random.choices(random.sample(_VALUES, _VALUES_THAT_TIE), k=len(leaves))
    else:
        values = random.sample(_VALUES, len(leaves))
    return tree.with_values(dict(zip(leaves, values, strict=True)))


def _is_worth_doing(tree: Tree, settings: Settings, level: str, skill: str | None) -> bool:
    """Return whether the tree has the cuts, ties and traps that the level and the skill need."""
    outcome = solve(tree, settings).result
    needs_tie = level == "everything" or skill == "ties"
    if outcome.counts.cuts < 2 or (needs_tie and outcome.first_tie == NO_NODE):
        return False
    trace = record_trace(tree, settings)
    if (level == "everything" or skill == "deep cuts") and not has_deep_cut(trace):
        return False
    if level == "everything" and not has_false_tie(Frame.last(trace)):
        return False
    truth = true_values(tree, settings)
    if [truth(child) for child in tree.children(ROOT)].count(outcome.value) > 1:
        return False
    return _sets_traps(trace, level)


def _sets_traps(trace: Trace, level: str) -> bool:
    """Return whether the usual misconceptions would show, each in a way of its own."""
    returns = [
        situation_at(Decision.RETURN, Frame.at(trace, index - 1), step.node, step.child)
        for index, step in enumerate(trace)
        if step.event is Event.RETURN
    ]
    catches_chasing = best_leaf_under(returns[-1], ROOT) != returns[-1].v
    catches_zero = any(situation.pick([0, situation.v]) == 0 for situation in returns)
    catches_haste = any(
        situation.pick([child.first, situation.v]) != situation.v
        for situation in returns
        for child in situation.returned
    )
    passes_too_late = any(situation.passes and not situation.remaining for situation in returns)
    has_tests = level != "everything" or passes_too_late
    return catches_chasing and catches_zero and catches_haste and has_tests


def generate(level: str, settings: Settings, random: Random, skill: str | None, root: Kind) -> Tree:
    """Return a tree for this level. Of a few, it has the most questions on `skill`.

    It is judged under the usual convention, so that one seed gives one tree under all.
    """
    usual = Settings(order=settings.order)
    is_deep = level == "everything" or skill == "deep cuts"
    trees = _random_trees(random, is_deep, root)
    worthwhile = (tree for tree in trees if _is_worth_doing(tree, usual, level, skill))

    def questions_on_the_skill(tree: Tree) -> int:
        questions = step_questions(record_trace(tree, usual), DECISIONS[level])
        return sum(question.skill == skill for question in questions)

    candidates = list(islice(worthwhile, _CANDIDATES if skill else 1))
    if not candidates:
        raise TutorError("No tree worth doing was found. Try another seed.")
    return max(candidates, key=questions_on_the_skill)
