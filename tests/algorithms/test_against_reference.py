from math import inf

import pytest

from tests.support.reference import AlphaBeta, minimax
from tests.support.samples import MIXES, frames, sample, searches
from tests.support.sampling import sampled
from tutor.algorithms.alphabeta.cuts import cut_cause
from tutor.core.frame import Frame, Status
from tutor.core.move_order import MoveOrder
from tutor.core.run import record_trace, solve
from tutor.core.settings import Settings
from tutor.core.steps import Bound, Event
from tutor.core.tree import NO_NODE, ROOT
from tutor.formats.sources import load
from tutor.system.errors import TutorError


def true_value(reference, tree, settings, node):
    left = None if settings.depth is None else settings.depth - tree.depths[node]
    return minimax(reference.at(tree.path(node)), left)


@pytest.mark.parametrize("mix", sampled(MIXES, every=3), ids=lambda mix: "-".join(mix.values()))
def test_every_mix_of_switches_agrees_with_the_reference(mix):
    for seed in range(120):
        reference, tree, depth = sample(seed)
        settings, expected = Settings(depth=depth, **mix), AlphaBeta(reference, depth=depth, **mix)
        tally, trace = solve(tree, settings), record_trace(tree, settings)
        assert tally.outcome == trace.outcome
        assert tally.outcome.value == expected.value == minimax(reference, depth)
        assert [tuple(tree.path(node)) for node in tally.visited] == expected.visited
        assert [tuple(tree.path(node)) for node in tally.evaluated] == expected.read
        assert tally.outcome.counts.cuts == expected.cuts
        for node in tally.visited:
            last, path = Frame.last(trace).final_state(node), tuple(tree.path(node))
            assert last.v == expected.returned[path]
            assert (last.alpha, last.beta) == expected.windows.get(path, (last.alpha, last.beta))


def test_every_value_and_bound_is_true_of_the_full_tree():
    seen = set()
    for reference, tree, settings in searches(400):
        for step in record_trace(tree, settings):
            truth = true_value(reference, tree, settings, step.node)
            assert not step.bound & Bound.LOWER or truth >= step.v
            assert not step.bound & Bound.UPPER or truth <= step.v
            assert step.bound or step.event not in (Event.RETURN, Event.DONE)
            seen.add(step.bound)
    assert seen == set(Bound)


def test_the_best_line_is_the_first_best_child_all_the_way():
    for reference, tree, settings in searches(400):
        outcome = record_trace(tree, settings).outcome
        for node in outcome.line:
            siblings = MoveOrder(tree, settings).children(tree.parents[node])
            best = [
                n for n in siblings if true_value(reference, tree, settings, n) == outcome.value
            ]
            assert node == best[0]


def test_a_chosen_child_is_at_least_as_good_as_its_parent_claims():
    for reference, tree, settings in searches(300):
        trace = record_trace(tree, settings)
        frame = Frame(trace, len(trace) - 1)
        for node in range(len(tree)):
            if (child := frame.best_child(node)) != NO_NODE:
                sign = 1 if tree.kinds[node].value == "max" else -1
                truth = true_value(reference, tree, settings, child)
                assert sign * truth >= sign * frame.state(node).v


def test_changing_pruned_leaves_never_changes_the_root():
    changed = 0
    for reference, tree, settings in searches(300):
        tally = solve(tree, settings)
        skipped = [node for top in tally.pruned() for node in tree.walk(top)]
        changed += len(skipped)
        for value in (-1000, 1000):
            for node in skipped:
                reference.at(tree.path(node)).value = value
            assert minimax(reference, settings.depth) == tally.outcome.value
    assert changed > 500


def test_seeking_equals_replay():
    for _, tree, settings in searches(60):
        trace, states, pruned = record_trace(tree, settings), {}, set()
        for frame in frames(trace):
            step = frame.step
            states[step.node] = step
            if step.event is Event.CUT:
                pruned |= {
                    n for top in frame.move_order.siblings_after(step.child) for n in tree.walk(top)
                }
            for node in range(len(tree)):
                assert frame.state(node) == states.get(node)
                if frame.status(node) is not Status.BEYOND:
                    assert (frame.status(node) is Status.PRUNED) == (node in pruned)
            assert trace.counts(frame.index).visited == len(states)


def test_a_tie_is_reported_exactly_when_the_other_rule_reads_other_leaves():
    for _, tree, settings in searches(400):
        other = settings._replace(prune="strict" if settings.prune == "equal" else "equal")
        ours, theirs = solve(tree, settings), solve(tree, other)
        assert (ours.outcome.first_tie != NO_NODE) == (ours.evaluated != theirs.evaluated)


def test_a_cut_is_caused_by_an_open_ancestor_of_the_other_player():
    for reference, tree, settings in searches(300):
        trace = record_trace(tree, settings)
        for frame in (Frame(trace, index) for index in trace.cut_steps):
            is_max, cause = tree.kinds[frame.current].value == "max", cut_cause(frame)
            limit = frame.step.beta if is_max else frame.step.alpha
            if cause is None:
                assert abs(limit) == inf
                continue
            assert cause.value == limit and cause.node in frame.stack[:-1]
            assert tree.kinds[cause.node] is tree.kinds[frame.current].opponent
            truth = true_value(reference, tree, settings, cause.via)
            assert truth <= limit if is_max else truth >= limit


def test_the_deepest_allowed_tree_is_searched():
    tree = load("[" * 200 + "7" + "]" * 200).tree
    assert record_trace(tree, Settings()).outcome.value == 7
    assert solve(tree, Settings("minimax")).outcome.value == 7


def test_a_single_leaf_has_no_best_move():
    outcome = record_trace(load("5").tree, Settings()).outcome
    assert (outcome.value, outcome.line, outcome.counts.visited) == (5, [], 1)


@pytest.mark.parametrize(
    ("text", "depth", "message"),
    [
        ("[[1, ?], [?, 2]]", None, "2 leaves are blank: E and F"),
        ("[[1, 2], [3, 4]]", 1, "depth limit of 1, B and C have no evaluation"),
        ('{"type": "chance", "children": ["inf", "-inf"]}', None, "no average"),
    ],
)
def test_a_tree_that_cannot_be_searched_says_why(text, depth, message):
    with pytest.raises(TutorError, match=message):
        record_trace(load(text).tree, Settings(depth=depth))


def test_averages_are_exact():
    tree = load('{"type": "chance", "children": [0.1, 0.2, 0.7]}').tree
    trace = record_trace(tree, Settings())
    assert Frame.last(trace).final_state(ROOT).bound_text == "1/3"
