"""Every claim that any search makes, under every allowed mix of options, is true."""

import json
import re
from collections import Counter
from itertools import product
from random import Random
from textwrap import indent

import pytest

from tests.support.claims.depth_first import DEPTH_FIRST
from tests.support.claims.maxn import MAXN, TupleTruth
from tests.support.claims.mcts import MCTS, CountTruth
from tests.support.claims.negamax import NEGAMAX
from tests.support.claims.options import BOUNDS, DEEPENING, TABLE, UNKNOWN, WINDOW
from tests.support.claims.truth import Truth
from tests.support.claims.variations import RULES, TRANSFORM
from tests.support.mixes import REFUSED_PAIRS, allowed_mixes, case
from tests.support.reference import Node, random_tree
from tests.support.samples import frames, leaves_of
from tutor.algorithms.mcts.journal import Phase
from tutor.core import catalogue
from tutor.core.run import record_trace
from tutor.core.steps import Bound
from tutor.formats.reading import read_text
from tutor.system.errors import TutorError

PHRASES = {
    "window": WINDOW,
    "bounds": BOUNDS,
    "table": TABLE,
    "deepen": DEEPENING,
    "let": UNKNOWN,
    "transform": TRANSFORM,
    "rules": RULES,
}


def phrasebook_for(mix):
    algorithm, *keys = mix
    phrasebook = NEGAMAX if algorithm == "negamax" else DEPTH_FIRST
    for key in keys:
        phrasebook = PHRASES[key] | phrasebook
    return phrasebook


def explanations(frame):
    """Return what is said of the step, and of one node; or at the end, of every node."""
    count = len(frame.tree)
    nodes = range(count) if frame.is_done else [frame.index % count]
    inspections = [(node, frame.presenter.inspection(node)) for node in nodes]
    return [(frame.step.node, frame.presenter.narration()), *inspections]


def check_explanation(phrasebook, truth, explanation):
    assert not re.match("node", explanation.why)
    texts = [*explanation.working, explanation.why]
    return [phrase for text in texts for phrase in phrasebook.check(truth, text)]


def check_search(phrasebook, root, document, options, unknown):
    """Check each step of one search, and return how often each claim was met."""
    trace = record_trace(document.tree, document.settings)
    tree = trace.tree
    if unknown:
        unknown.value = tree.value(next(iter(tree.unknowns)))
    truth = Truth(root, tree, options, unknown)
    assert trace.result.value == truth.passes[-1].value
    met = Counter()
    for frame in frames(trace):
        step = frame.step
        truth.pass_number = max(frame.pass_number, 1)
        truth.child = tuple(tree.path(step.child))
        value = truth.value(tuple(tree.path(step.node)))
        assert value >= step.v or not step.bound & Bound.LOWER
        assert value <= step.v or not step.bound & Bound.UPPER
        for node, explanation in explanations(frame):
            truth.here = tuple(tree.path(node))
            met.update(check_explanation(phrasebook, truth, explanation))
    return met


def check_mix(mix, seeds):
    phrasebook = phrasebook_for(mix)
    met = Counter()
    for seed in seeds:
        met += check_search(phrasebook, *case(mix, seed))
    return met


MIXES = allowed_mixes()


@pytest.mark.parametrize("mix", MIXES, ids="-".join)
def test_a_sample_of_each_mix_of_options(mix):
    first = 5 * MIXES.index(mix)  # so that the samples differ in their conventions
    assert check_mix(mix, range(first, first + 9, 3))


@pytest.mark.slow
@pytest.mark.parametrize("mix", MIXES, ids="-".join)
def test_each_mix_of_options_under_every_convention(mix):
    assert check_mix(mix, range(48))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("phrasebook", "mixes"),
    [
        (DEPTH_FIRST, [("alphabeta",), ("minimax",)]),
        (WINDOW, [("alphabeta", "window")]),
        (BOUNDS, [("alphabeta", "bounds"), ("alphabeta", "bounds", "window")]),
        (TABLE, [("alphabeta", "table"), ("alphabeta", "table", "deepen")]),
        (DEEPENING, [("alphabeta", "deepen")]),
        (UNKNOWN, [("alphabeta", "let")]),
        (RULES, [("alphabeta", "rules")]),
        (TRANSFORM, [("alphabeta", "transform")]),
    ],
)
def test_the_trees_provoke_every_claim(phrasebook, mixes):
    met = {phrase for mix in mixes for phrase in check_mix(mix, range(128))}
    assert phrasebook.claims.keys() - met == set()


def test_no_wrapper_or_allowed_mix_is_left_out():
    assert {*PHRASES, "quiet_leaves"} == {*catalogue.WRAPPERS, "rules"}
    for pair in REFUSED_PAIRS:
        with pytest.raises(TutorError, match=r"Turn one of them off|needs numbers|cannot follow"):
            record_trace(*case(("alphabeta", *sorted(pair)), seed=0).document[:2])


def test_a_false_sentence_and_an_unknown_one_are_both_caught():
    root, document, options, _ = case(("alphabeta",), seed=0)
    truth = Truth(root, document.tree, options)
    with pytest.raises(AssertionError, match="false"):
        DEPTH_FIRST.check(truth, "A is worth 99.")
    with pytest.raises(AssertionError, match="unchecked"):
        DEPTH_FIRST.check(truth, "The bounds save nothing.")


def tree_of_tuples(random, players, levels=3, kind="max"):
    """Return a tree for the reference, and the same tree as an outline."""
    if levels == 0 or (levels < 3 and random.random() < 0.2):
        value = tuple(random.randint(0, 3) for _ in range(players))
        return Node(value=value), str(value)
    if levels < 3 and random.random() < 0.25:
        own_kind, kind_below = "chance", kind
    else:
        own_kind, kind_below = kind, "min" if kind == "max" else "max"
    below = [
        tree_of_tuples(random, players, levels - 1, kind_below) for _ in range(random.randint(2, 3))
    ]
    outline = indent("\n".join(text for _, text in below), "  ")
    return Node(own_kind, children=[node for node, _ in below]), f"{own_kind}\n{outline}"


def test_maxn():
    met = set()
    for seed in range(36):
        players = 2 + seed % 3
        order = "right" if seed % 2 else "left"
        root, text = tree_of_tuples(Random(seed), players)
        if seed == 0:
            root = Node(children=[Node(value=(1, 3)), Node(value=(2, 2))])
            text = "max\n  (1, 3)\n  (2, 2)"  # the tuples have one sum
        document = read_text(f"minimax-tutor tree 1\nalgorithm: maxn\n\n{text}")
        tree = document.tree
        truth = TupleTruth(root, tree, players, order)
        for frame in frames(record_trace(tree, document.settings.with_changes(order=order))):
            truth.child = tuple(tree.path(frame.step.child))
            for node, explanation in explanations(frame):
                truth.here = tuple(tree.path(node))
                met.update(check_explanation(MAXN, truth, explanation))
    assert MAXN.claims.keys() - met == set()


def tree_of_results(random, has_chance):
    """Return a tree with a win for each player among its leaves, which are 1, 0 and -1."""
    root = Node()
    while len(leaves_of(root)) < 4:
        root = random_tree(random, 3, has_chance)
    leaves = leaves_of(root)
    for leaf in leaves:
        leaf.value = random.choice([1, 0, -1])
    win, loss = random.sample(leaves, 2)
    win.value = 1
    loss.value = -1
    return root


def check_mcts(root, options):
    document = read_text(json.dumps(root.as_json())).with_overrides(
        {"algorithm": "mcts", **options}
    )
    tree = document.tree
    truth = CountTruth(root, tree, options)
    met = set()
    selected = ()
    for frame in frames(record_trace(tree, document.settings)):
        path = tuple(tree.path(max(frame.current, 0)))
        if frame.event is Phase.SELECT:
            selected = path
        elif frame.event is Phase.EXPAND and path != selected:
            truth.expand(selected, path)
        elif frame.event is Phase.SIMULATE:
            playout = frame.journal.playout(frame.iteration)
            truth.start = path
            truth.end = tuple(tree.path(playout[-1])) if playout else path
        elif frame.event is Phase.BACK_UP:
            truth.back_up()
        for node, explanation in explanations(frame):
            truth.here = tuple(tree.path(node))
            met.update(check_explanation(MCTS, truth, explanation))
    return met


def test_mcts():
    choices = {
        "expand": ["one", "all", "second-visit"],
        "rollout": ["random", "first"],
        "rewards": ["1,0.5,0", "1,0,-1"],
        "exploration": ["1.4", "0", "5"],
        "order": ["left", "right"],
    }
    met = set()
    for seed, chosen in enumerate(product(*choices.values())):
        options = dict(zip(choices, chosen, strict=True)) | {"seed": seed}
        options["iterations"] = 6 + seed % 12
        met |= check_mcts(tree_of_results(Random(seed), has_chance=seed % 3 == 0), options)
    assert MCTS.claims.keys() - met == set()
