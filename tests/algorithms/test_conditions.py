"""The formulas and conditions of several unknowns agree with the reference at sampled values."""

import re
from copy import deepcopy
from fractions import Fraction
from itertools import product
from math import inf
from random import Random

import pytest

from tests.support.mixes import all_nodes
from tests.support.reference import AlphaBeta, Node, minimax, random_tree
from tests.support.samples import MIXES, frames, leaves_of, paths, stored_tree
from tests.support.sampling import seed_ranges
from tests.support.terminal import run
from tutor.algorithms.unknown.conditions import MOST_LEAVES, TreeConditions
from tutor.algorithms.unknown.formulas import (
    Extreme,
    Inequality,
    Junction,
    condition_code,
    holds,
    letters_in_condition,
)
from tutor.algorithms.unknown.solver import Solver, TooHardError
from tutor.api import TutorError, solve, trace
from tutor.core import run as search
from tutor.core.panels import table_panels
from tutor.core.settings import Settings
from tutor.explain.json_data import result_data
from tutor.formats.sources import load

LETTERS = "ABCDEFGH"
WITH_CONDITIONS = [mix for mix in MIXES if (mix["prune"], mix["fail"]) != ("strict", "hard")]


def python_value(code, values):
    """Return the value of a formula or a condition, as Python itself reads it."""
    exact = re.sub(r"(?<![\w.])\d+(?:\.\d+)?(?![\w.])", r"Fraction('\g<0>')", code)
    names = {"min": min, "max": max, "Fraction": Fraction, "__builtins__": {}}
    return eval(exact, names, dict(values))


def tree_with_letters(seed):
    """Return a reference tree in which two to eight letters stand at some leaves, and options."""
    random = Random(seed)
    root = Node()
    while not 4 <= len(leaves_of(root)) <= 27:
        root = random_tree(random, random.choice([2, 3, 4]))
    letters = LETTERS[: random.randint(2, 8)]
    leaves = leaves_of(root)
    chosen = random.sample(leaves, random.randint(2, len(leaves)))
    for place, leaf in enumerate(chosen):
        leaf.value = letters[place % len(letters)]
    if seed % 5 == 0:
        node = random.choice([node for node in all_nodes(root)[1:] if node.children] or [root])
        node.rule = "fixed"
        node.argument = random.randrange(len(node.children))
    return root, WITH_CONDITIONS[seed % len(WITH_CONDITIONS)]


def with_values(root, values):
    root = deepcopy(root)
    for leaf in leaves_of(root):
        leaf.value = values.get(leaf.value, leaf.value)
    return root


def sampled_values(letters, random, count):
    """Yield values for the letters, from pools that make ties with each other and with leaves."""
    pools = [range(-5, 6), [0, 1], [Fraction(1, 2), Fraction(-7, 3), 0, 9], [-4, 4]]
    for index in range(count):
        yield {letter: random.choice(pools[index % len(pools)]) for letter in letters}


@pytest.mark.parametrize("seeds", seed_ranges(600, 30))
def test_each_condition_agrees_with_the_reference(seeds):
    for seed in seeds:
        root, options = tree_with_letters(seed)
        tree = stored_tree(root)
        data = result_data(search.solve(tree, Settings(**options)))
        for values in sampled_values(tree.letters, Random(seed), 24):
            reference = AlphaBeta(with_values(root, values), **options)
            assert python_value(data["formula"], values) == reference.value
            for row in data["pruned_when"]:
                is_pruned = tuple(row["path"]) not in reference.read
                assert python_value(row["condition"], values) == is_pruned
                assert row["pruned"] != ("never" if is_pruned else "always")
            moves = [
                row for row in data["best_move_when"] if python_value(row["condition"], values)
            ]
            assert paths(moves) == [(reference.best[()],)]
            assert python_value(data["nothing_pruned_when"], values) == (not reference.cuts)
            if data["value"] is not None:
                value = python_value(data["exact_value"].replace("inf", "1e999"), values)
                assert value == reference.value
            if data["counts"] is not None:
                assert data["counts"]["evaluated"] == len(reference.read)


@pytest.mark.parametrize("seeds", seed_ranges(300, 15))
def test_a_leaf_that_is_sometimes_pruned_has_values_each_way(seeds):
    for seed in seeds:
        root, options = tree_with_letters(seed)
        tree = stored_tree(root)
        conditions = TreeConditions(tree, Settings(**options))
        unread = dict.fromkeys(tree.letters, 0)
        for leaf in conditions.leaves:
            path = tuple(tree.path(leaf))
            values = conditions.values_that_prune(leaf)
            assert (values is None) == (conditions.how_often_pruned(leaf) == "never")
            if values is not None:
                assert path not in AlphaBeta(with_values(root, unread | values), **options).read
            if conditions.how_often_pruned(leaf) == "sometimes":
                values = Solver().counter_example(True, conditions.pruned_when(leaf))
                assert path in AlphaBeta(with_values(root, unread | values), **options).read


def shown(text):
    """Return a formula or a condition from the screen in Python's syntax."""
    text = text.replace("≤", "<=").replace("≥", ">=").replace("∞", "1e999")
    return {"always": "True", "never": "False"}.get(text, text)


class StepChecker:
    """Checks each sentence in letters against the reference, at several values of the letters."""

    def __init__(self, root, options, tree, seed):
        self.tree = tree
        self.paths = {tree.name(node): tuple(tree.path(node)) for node in range(len(tree))}
        self.here = dict.fromkeys(tree.letters, 0) | dict(tree.letter_values)
        self.searches = []
        for values in [self.here, *sampled_values(tree.letters, Random(seed), 8)]:
            valued = with_values(root, values)
            self.searches.append((values, valued, AlphaBeta(valued, **options)))
        self.is_from_left = options["order"] == "left"

    def is_just_when(self, condition, happens):
        return all(
            python_value(shown(condition), values) == happens(root, reference)
            for values, root, reference in self.searches
        )

    def leads(self, path, root):
        parent = root.at(path[:-1])
        earlier = (
            parent.children[: path[-1]] if self.is_from_left else parent.children[path[-1] + 1 :]
        )
        sign = 1 if parent.kind == "max" else -1
        return all(sign * minimax(root.at(path)) > sign * minimax(other) for other in earlier)

    def check(self, text, subject):
        """Assert each claim in a text, in which "It" is the `subject`. Return how many it makes."""
        name = r"(?:node )?([A-Z]+)"
        claims = []
        for node, formula in re.findall(rf"In letters, {name} is worth (.*?)\.(?: |$)", text):
            claims.append(all(
                python_value(shown(formula), values) == minimax(root.at(self.paths[node]))
                for values, root, _ in self.searches
            ))  # fmt: skip
        when = rf"(?:{name}|It) is (pruned|the best \w+)(?: far)? when (.*?)\.(?: |$)"
        events = re.findall(when, text)
        for often, event in re.findall(r"It is (never|always) (pruned|the best move)", text):
            events.append(("", event, often))
        for node, event, condition in events:
            path = self.paths[node] if node else subject
            happens = {
                "pruned": lambda _, reference, path=path: path not in reference.visited,
                "the best move": lambda _, reference, path=path: (reference.best[()],) == path,
                "the best so": lambda root, _, path=path: self.leads(path, root),
            }[event]
            claims.append(self.is_just_when(condition, happens))
        for condition, numbers, verdict in re.findall(r"when (.*)\. Here (.*) is (\w+)\.", text):
            claims.append(python_value(shown(condition), self.here) == (verdict == "true"))
            if numbers != "that":
                claims.append(python_value(shown(numbers), {}) == (verdict == "true"))
        assert all(claims), text
        return len(claims)


@pytest.mark.parametrize("seeds", seed_ranges(120, 6))
def test_each_sentence_in_letters_is_true(seeds):
    claim_count = 0
    for seed in seeds:
        root, options = tree_with_letters(seed)
        recorded = search.record_trace(stored_tree(root), Settings(**options))
        tree = recorded.tree
        checker = StepChecker(root, options, tree, seed)
        for frame in frames(recorded):
            claim_count += checker.check(frame.presenter.narration().why, None)
        for node in range(len(tree)):
            claim_count += checker.check(
                frame.presenter.inspection(node).why, tuple(tree.path(node))
            )
    assert claim_count > 10 * len(seeds)


def conditions_of(text, **options):
    return [row["condition"] for row in solve(text, **options)["pruned_when"]]


def test_the_exam_question_is_answered_as_a_teacher_would_write_it():
    assert run("solve", "[[5,A],[B,9]]")[1].splitlines()[:6] == [
        "Value max(min(5, A), min(B, 9))",
        "D is the best move when B ≤ min(5, A)",
        "E is the best move when B > min(5, A)",
        "G (9) is pruned when B ≤ min(5, A)",
        "Never pruned: F (5), A and B",
        "Nothing is pruned when B > min(5, A)",
    ]
    assert conditions_of("[[5,A],[B,9]]", prune="strict")[3] == "B < min(5, A)"
    assert conditions_of("[[5,A],[B,9]]", order="right")[0] == "A <= min(B, 9)"


@pytest.mark.parametrize(
    ("text", "last_condition"),
    [
        ("max(min(5, A), min(7, B, 0))", "B <= min(5, A)"),  # the 7 cannot be at most 5
        ("max(min(5, A), min(3, B, 0))", "A >= min(3, B)"),  # nor can the 5 be below 3
        ("max(3, A, min(5, B, 0))", "min(5, B) <= max(3, A)"),
        ("max(3, A, min(5, 7, B))", "A >= 5"),
        ("max(min(A, B), min(A, 0))", "A <= B"),
        ("max(A, min(A, B))", "True"),
        ("max(min(3, A), min(max(4, B), 0))", "False"),
        ("max(inf, min(A, B))", "True"),
    ],
)
def test_a_part_that_cannot_matter_is_left_out(text, last_condition):
    assert conditions_of(text)[-1] == last_condition


def test_the_parts_of_a_condition_do_not_repeat_each_other():
    data = solve("max(2, min(A, 9), min(B, 9))")
    assert data["nothing_pruned_when"] == "A > 2 and B > min(A, 9)"
    assert solve("max(3, min(A, 9), min(A, 8), min(7, A, 6))")["nothing_pruned_when"] == "False"


def test_a_formula_keeps_only_what_can_be_the_value():
    assert solve("max(min(3, A), min(5, 8), min(B, 9, 12))")["formula"] == "max(5, min(B, 9))"
    assert solve("max(min(3, A), min(B, 2), 5)")["value"] == 5


def test_only_the_fourth_and_sixth_of_six_letters_can_be_pruned():
    for text in ("[[V1,V2],[V3,V4],[V5,V6]]", "[[?,?],[?,?],[?,?]]"):
        marks = [row["pruned"] for row in solve(text)["pruned_when"]]
        assert marks == ["never", "never", "never", "sometimes", "never", "sometimes"]


@pytest.mark.parametrize(("branching", "plies"), [(2, 4), (3, 3), (3, 4), (2, 7), (5, 3)])
def test_the_leaves_that_are_never_pruned_are_knuth_and_moores_minimal_tree(branching, plies):
    text = "?"
    for _ in range(plies):
        text = f"[{','.join([text] * branching)}]"
    never = [row for row in solve(text)["pruned_when"] if row["pruned"] == "never"]
    assert len(never) == branching ** -(-plies // 2) + branching ** (plies // 2) - 1


def test_minimax_has_a_formula_and_prunes_nothing():
    data = solve("[[5,A],[B,9]]", algorithm="minimax")
    assert data["formula"] == "max(min(5, A), min(B, 9))"
    assert {row["condition"] for row in data["pruned_when"]} == {"False"}


def test_a_letter_that_is_given_a_value_leaves_the_conditions():
    assert conditions_of("[[C,A],[B,9]]", let="c=5")[3] == "B <= min(5, A)"
    assert solve("[[5,A],[B,9]]", let={"A": 4})["unknown"] == "B"
    assert solve("[[5,A],[B,9]]", let="A=4,B=7")["value"] == 7


@pytest.mark.parametrize(("b", "is_pruned"), [(3, True), (4, True), (5, False), (inf, False)])
def test_the_table_says_which_conditions_hold_as_a_letter_moves(b, is_pruned):
    document = load("[[5,A],[B,9]]").with_overrides({"let": f"A=4,B={b}"})
    *_, end = frames(search.record_trace(document.tree, document.settings))
    (table,) = [
        panel for panel in table_panels(end.presenter.panels()) if panel.name == "Conditions"
    ]
    rows = [row for row in table.contents(None).rows if "true" in row]
    assert any("prunes G" in " ".join(row) for row in rows) == is_pruned
    assert end.trace.result.counts.cuts == int(is_pruned)


def test_the_steps_name_the_values_that_they_take():
    first, *_ = trace("[[5,A],[B,9]]")
    assert first["let"] == {"A": 1, "B": 6}
    assert first["text"].endswith("This search takes A = 1, B = 6.")


def test_automatic_names_give_way_to_letters():
    tree = load("[[5,A],[B,9]]").tree
    assert [tree.name(node) for node in range(len(tree))] == list("CDEFABG")
    edited = tree.with_values({3: "D"})
    assert [edited.name(node) for node in range(len(tree))] == list("CFEDABG")
    assert [load("[[5,x],[y,9]]").tree.name(node) for node in range(7)] == list("ABCDEFG")


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("max(chance(A, B), 3)", {}, "chance decides at"),
        ("max(median(A, B, 1), 3)", {}, "the median decides at"),
        ("[[5,A],[B,9]]", {"algorithm": "negamax"}, "this is negamax"),
        ("[[5,A],[B,9]]", {"window": "0,7"}, "plain minimax and alpha-beta"),
        ("[[5,A],[B,9]]", {"prune": "strict", "fail": "hard"}, "strict fail-hard"),
        ("[[5,A],[B,?]]", {}, "is blank"),
        (f"max({','.join(f'V{n}' for n in range(MOST_LEAVES + 1))})", {}, "up to 128 leaves"),
        (f"max({','.join([f'V{n}' for n in range(11)] * 2)})", {}, "at most 10 letters"),
    ],
)
def test_elsewhere_it_refuses_with_the_reason_and_points_to_let(text, options, reason):
    with pytest.raises(TutorError, match=f"{reason}.*--let"):
        solve(text, **options)


def random_condition(random, levels):
    def formula(depth):
        if depth == 0 or random.random() < 0.5:
            return random.choice(["A", "B", "C", 0, 4, "A", "B", inf])
        return Extreme(random.choice(["min", "max"]), (formula(depth - 1), formula(depth - 1)))

    if levels == 0:
        return Inequality(formula(2), random.choice("<≤>≥"), formula(2))
    parts = (random_condition(random, levels - 1), random_condition(random, 0))
    return Junction(random.choice(["and", "or"]), parts)


def test_the_solver_finds_an_example_just_when_trying_every_order_does():
    # With three letters, these values give every order among themselves, 0 and 4.
    every_order = [
        dict(zip("ABC", values, strict=True)) for values in product(range(-3, 8), repeat=3)
    ]
    outcomes = set()
    for seed in range(150):
        condition = random_condition(Random(seed), seed % 4)
        values = Solver().example(condition)
        is_possible = any(holds(condition, values) for values in every_order)
        assert (values is not None) == is_possible, condition
        if values is not None:
            assert set(values) == set(letters_in_condition(condition))
            assert python_value(shown(condition_code(condition)), values)
        outcomes.add(is_possible)
    assert outcomes == {True, False}


def test_the_solver_tells_conditions_apart_by_meaning():
    key = Inequality("B", "≤", Extreme("min", (5, "A")))
    same = Junction("and", (Inequality(5, "≥", "B"), Inequality("A", "≥", "B")))
    assert Solver().counter_example(key, same) is None
    tie = Solver().counter_example(key, key._replace(sign="<"))
    assert tie["B"] == min(5, tie["A"])
    assert Solver().counter_example(Inequality("A", "<", 4), Inequality("A", "≤", 3)) == {"A": 3.5}
    with pytest.raises(TooHardError):
        Solver(budget=3).counter_example(key, same)
