"""Small trees that are worth working by hand."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from tutor.algorithms.alphabeta.cuts import cut_cause, is_deep_cut
from tutor.algorithms.alphabeta.habits import dream_leaf
from tutor.algorithms.alphabeta.questions import ASKS, Question, has_false_tie, questions
from tutor.algorithms.alphabeta.situation import Ask
from tutor.model.stored import Draft, StoredTree
from tutor.model.tree import NO_NODE, ROOT, Kind, Tree
from tutor.search.frame import Frame
from tutor.search.run import record, solve, true_values
from tutor.search.settings import Settings
from tutor.search.trace import Trace
from tutor.system.errors import TutorError

_ATTEMPTS = 50_000
_CANDIDATES = 3
_VALUES = [value for value in range(-6, 10) if value]  # no 0, which would hide a v started there


def has_deep_cut(trace: Trace) -> bool:
    """One that does not rest on a tie, so that every convention makes it."""
    cuts = (Frame.at(trace, index) for index in trace.cut_steps)
    causes = ((cut.step.v, cut_cause(cut)) for cut in cuts if is_deep_cut(cut))
    return any(cause and cause.value != v for v, cause in causes)


def _subtree(random: Random, levels: int, is_tall: bool) -> Draft:
    """Binary and ragged; a tall one reaches the last level somewhere."""
    if levels == 0 or not (is_tall or random.random() < 0.3):
        return Draft(value=random.choice(_VALUES))
    tall = random.randrange(2)
    return Draft([_subtree(random, levels - 1, is_tall and tall == n) for n in range(2)])


def _trees(random: Random, is_deep: bool, root: Kind) -> Iterator[Tree]:
    for _ in range(_ATTEMPTS):
        heights = [1, 2, 3 if is_deep else 2]
        random.shuffle(heights)
        tree = StoredTree(Draft([_subtree(random, height, True) for height in heights], kind=root))
        if (tree.leaf_count() or 0) <= 11:
            yield tree


def _is_worth_doing(tree: Tree, settings: Settings, level: str, skill: str | None) -> bool:
    """Judged as aima4 searches it, so that one seed gives one tree under every convention."""
    outcome = solve(tree, settings).result
    needs_tie = level == "everything" or skill == "ties"
    if outcome.counts.cuts < 2 or (needs_tie and outcome.first_tie == NO_NODE):
        return False
    trace = record(tree, settings)
    if (level == "everything" or skill == "deep cuts") and not has_deep_cut(trace):
        return False
    if level == "everything" and not has_false_tie(Frame.last(trace)):
        return False
    truth = true_values(tree, settings)
    if [truth(child) for child in tree.children(ROOT)].count(outcome.value) > 1:
        return False
    return _sets_traps(questions(trace), level)


def _sets_traps(asked: list[Question], level: str) -> bool:
    """Whether the usual mistakes would show, each in a way of its own."""
    last = asked[-1].situation
    if dream_leaf(last, ROOT) == last.v:
        return False
    situations = [question.situation for question in asked]
    returns = [s for s in situations if s.ask is Ask.RETURN]
    tests = [s for s in situations if s.ask is Ask.CUT]
    traps = [
        any(s.pick([0, s.v]) == 0 for s in returns),
        any(s.pick([c.first, s.v]) != s.v for s in returns for c in s.returned),
    ]
    if level == "everything":
        traps.append(any(s.passes and not s.remaining for s in tests))
    return all(traps)


def generate(level: str, settings: Settings, random: Random, skill: str | None, root: Kind) -> Tree:
    """A tree for this level; of a few, the one with the most questions on `skill`."""
    judged_by = Settings(order=settings.order)
    is_deep = level == "everything" or skill == "deep cuts"
    found = (
        t for t in _trees(random, is_deep, root) if _is_worth_doing(t, judged_by, level, skill)
    )

    def exercise(tree: Tree) -> int:
        asked = questions(record(tree, judged_by), ASKS[level])
        return sum(question.skill == skill for question in asked)

    candidates = list(islice(found, _CANDIDATES if skill else 1))
    if not candidates:
        raise TutorError("No tree worth doing was found. Try another seed.")
    return max(candidates, key=exercise)
