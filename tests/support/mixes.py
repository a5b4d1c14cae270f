"""Every mix of options that the tutor allows, with seeded trees to search under each."""

from itertools import combinations
from math import inf
from random import Random
from typing import NamedTuple

from tests.support.reference import Node, add_random_rules, random_tree
from tests.support.samples import MIXES, leaves_of, stored_tree
from tutor.core import catalogue
from tutor.core.settings import Settings
from tutor.formats.document import Document

WINDOWS = [(-1, 2), (0, 1), (1, 3), (-inf, 0), (2, inf), (-9, -4), (2, 7)]
# With "quiet_leaves", which needs a game, these are all of the catalogue's wrappers.
TREE_OPTIONS = [key for key in catalogue.WRAPPERS if key != "quiet_leaves"]
RULES = "rules"  # in a mix, this stands for a tree whose nodes have rules
REFUSED_PAIRS = [
    {"bounds", "table"},
    {"window", "deepen"},
    {"bounds", RULES},
    {"transform", "bounds"},
    {"transform", "window"},
    {"transform", "let"},
]
TRANSFORMS = {
    "2*u + 1": lambda u: 2 * u + 1,
    "u^3": lambda u: u**3,
    "u^2": lambda u: u**2,
    "-u": lambda u: -u,
    "max(u, 0)": lambda u: max(u, 0),
    "min(u, 50)": lambda u: min(u, 50),
}


class Case(NamedTuple):
    root: Node  # the reference's tree
    document: Document  # the tutor's
    options: dict
    unknown: Node | None


def allowed_mixes():
    """Return each algorithm that searches depth first, with each set of options that it takes."""
    mixes = []
    for algorithm in ("minimax", "alphabeta", "negamax"):
        taken = [key for key in TREE_OPTIONS if Settings(algorithm).accepts(key)]
        if catalogue.algorithm(algorithm).follows_node_rules:
            taken.append(RULES)
        for count in range(len(taken) + 1):
            for keys in combinations(taken, count):
                if not any(pair <= set(keys) for pair in REFUSED_PAIRS):
                    mixes.append((algorithm, *keys))
    return mixes


def nodes_at(root, depth):
    if depth == 0:
        return [root]
    return [node for child in root.children for node in nodes_at(child, depth - 1)]


def all_nodes(root):
    return [root, *(node for child in root.children for node in all_nodes(child))]


def _share_nodes(root, random):
    """Make some inner nodes the children of several parents, and return their names by id."""
    names = {}
    for depth, name in ((3, "ZY"), (2, "ZZ")):
        inner = [node for node in nodes_at(root, depth) if node.children]
        if inner:
            shared = random.choice(inner)
            names[id(shared)] = name
            for parent in nodes_at(root, depth - 1):
                if parent.children and not any(child is shared for child in parent.children):
                    parent.children[random.randrange(len(parent.children))] = shared
    return names


def _transform(root, function):
    """Give each node a new value, once, and keep the one that it had as `old_value`."""
    for node in {id(node): node for node in all_nodes(root)}.values():
        node.old_value = node.value
        node.value = function(node.value)


def _alternate(node, kind):
    node.kind = kind
    for child in node.children:
        _alternate(child, "min" if kind == "max" else "max")


def case(mix, seed):
    """Return a tree and options for a mix. Every 16 seeds go through all of the conventions."""
    algorithm, *keys = mix
    random = Random(f"{mix} {seed}")
    has_chance = algorithm != "negamax" and random.random() < (0.8 if "bounds" in keys else 0.25)
    root = Node()
    while len(leaves_of(root)) < 3:
        root = random_tree(random, random.choice([3, 4, 4]), has_chance)
    if algorithm == "negamax":
        _alternate(root, root.kind)
    needs_finite_values = "bounds" in keys or RULES in keys
    has_many_ties = random.random() < 0.5
    for node in all_nodes(root):
        if has_many_ties or (needs_finite_values and abs(node.value) == inf):
            node.value = random.randint(0, 2)

    if not has_chance and not needs_finite_values and random.random() < 0.2:
        shallowest = next(
            node for depth in range(5) for node in nodes_at(root, depth) if not node.children
        )
        shallowest.value = random.choice([inf, -inf])

    options = {"algorithm": algorithm, **MIXES[seed % len(MIXES)]}
    options["depth"] = random.choice([None, None, None, 2, 3])
    names = {}
    unknown = None
    if "window" in keys:
        options["window"] = random.choice(WINDOWS)
    if "bounds" in keys:
        low, high = (0, 2) if has_many_ties else (-4, 4)
        options["bounds"] = random.choice(
            [(low, high), (low, high), (-inf, high), (low, inf), (-inf, inf)]
        )
        random.choice(leaves_of(root)).value = random.choice(options["bounds"])
    if "deepen" in keys:
        options |= {"deepen": True, "reorder": random.choice(["none", "root", "best"])}
    if RULES in keys:
        add_random_rules(root, random)
    if "table" in keys:
        options["table"] = True
        names = _share_nodes(root, random)
    if "let" in keys:
        unknown = random.choice(leaves_of(root))
        unknown.value = "x"
        if random.random() < 0.5:  # or else x is free, and the tutor picks its value
            options["let"] = "x=1"
    document = Document(stored_tree(root, names))
    if unknown:
        unknown.value = 1
    if "transform" in keys:
        options["transform"] = random.choice(list(TRANSFORMS))
        _transform(root, TRANSFORMS[options["transform"]])
    return Case(root, document.with_overrides(options), options, unknown)
