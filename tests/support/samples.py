"""Seeded random trees, each in the reference's form and in the tutor's."""

import json
from itertools import product
from random import Random

from tests.support.reference import random_tree
from tutor.core.draft import Draft, RuleSpec
from tutor.core.frame import Frame
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import Kind
from tutor.formats.reading import read_text

MIXES = [
    dict(zip(("prune", "update", "fail", "order"), mix, strict=True))
    for mix in product(
        ("equal", "strict"), ("before", "after"), ("soft", "hard"), ("left", "right")
    )
]


def sample(seed, levels=4):
    """The reference's tree, the tutor's, and a depth limit."""
    random = Random(seed)
    reference = random_tree(random, levels, chance=seed % 3 == 0)
    tree = read_text(json.dumps(reference.as_json())).tree
    return reference, tree, random.choice([None, None, None, 1, 2, 3])


def stored_tree(root, names=None):
    """Return the tutor's form of a reference tree. A leaf's value may be a letter.

    `names` gives the names of some nodes, by their `id`.
    """

    def draft(node, probability=None):
        is_letter = isinstance(node.value, str)
        shares = node.weights or [None] * len(node.children)
        children = list(map(draft, node.children, shares))
        rule = None
        if node.rule == "fixed":
            rule = RuleSpec("fixed", child=children[node.argument])
        elif node.rule:
            rule = RuleSpec(node.rule, str(node.argument) if node.rule == "rank" else "")
        return Draft(
            children,
            value=None if is_letter else node.value,
            name=(names or {}).get(id(node)),
            kind=Kind(node.kind),
            probability=probability,
            extra=node.value if is_letter else None,
            rule=rule,
        )

    return StoredTree(draft(root))


def searches(count, levels=4):
    """Samples under every mix of switches in turn, with minimax now and then."""
    for seed in range(count):
        reference, tree, depth = sample(seed, levels)
        algorithm = "minimax" if seed % 7 == 6 else "alphabeta"
        yield reference, tree, Settings(algorithm, depth=depth, **MIXES[seed % len(MIXES)])


def frames(trace):
    return (Frame.at(trace, index) for index in range(len(trace)))


def paths(nodes):
    return [tuple(node["path"]) for node in nodes]


def leaves_of(node):
    return [leaf for child in node.children for leaf in leaves_of(child)] or [node]


def few_steps(trace):
    """All of a short trace; of a long one, its start and its end."""
    steps = range(len(trace))
    return steps if len(steps) < 400 else [*steps[:60], *steps[-60:]]
