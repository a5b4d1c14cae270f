"""What if MIN plays at random?"""

import json
from fractions import Fraction
from random import Random

import pytest

from tests.support.terminal import run
from tutor.explain.random_opponent import compare_opponents, comparison_lines
from tutor.formats.options import open_source
from tutor.system.errors import TutorError


def compared(source, **options):
    document = open_source(source, options)
    return compare_opponents(document.tree, document.settings)


def reference(node, is_max, min_combines):
    if isinstance(node, int):
        return node
    values = [reference(child, not is_max, min_combines) for child in node]
    return max(values) if is_max else min_combines(values)


def mean(values):
    return Fraction(sum(values), len(values))


def random_lists(random, depth):
    if not depth:
        return random.randint(-4, 4)
    return [random_lists(random, depth - 1) for _ in range(random.randint(2, 3))]


@pytest.mark.parametrize("seed", range(30))
def test_each_move_has_the_reference_values(seed):
    lists = random_lists(Random(seed), 2 + seed % 3)
    result = compared(str(lists))
    against_best = [reference(child, False, min) for child in lists]
    against_random = [reference(child, False, mean) for child in lists]
    assert [move.against_best for move in result.moves] == against_best
    assert [move.against_random for move in result.moves] == against_random
    assert result.minimax_move == result.moves[against_best.index(max(against_best))]
    assert result.random_move == result.moves[against_random.index(max(against_random))]


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        ("[[3,4],[0,20]]", {}, "averages 10. But if MIN plays well after all, it is worth only 0,"),
        ("[[3,4],[3,20]]", {}, "averages 11.5. It risks nothing"),
        ("[[3,9],[0,12]]", {}, "No move does better"),
        ("[[3,4],[0,x]]", {"let": "x=8"}, "C is better: it averages 4."),
        ("[[3,4],[0,6]]", {"transform": "u*u"}, "C is better: it averages 18."),
        (None, {"game": "tictactoe", "position": "XO.XO...."}, "Minimax plays"),
    ],
)
def test_the_verdict_follows_the_numbers(source, options, words):
    assert words in " ".join(comparison_lines(compared(source, **options)))


@pytest.mark.parametrize(
    ("source", "options", "reason"),
    [
        ("[3,4]", {}, "MIN has no free choice"),
        ("max(median(1,2,3),4)", {}, "MIN has no free choice"),
        ("[[3,4],[0,2]]", {"root": "min"}, "The root is a MIN node"),
        ("[[5,A],[B,9]]", {}, "needs a value for A and B"),
        ("three-players", {}, "there is no MIN"),
        ("[[3,4],[0,2]]", {"depth": 0}, "stops at the root"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(source, options, reason):
    with pytest.raises(TutorError, match=reason):
        compared(source, **options)


def test_the_command_gives_exact_values_as_json():
    data = json.loads(run("compare", "[[3,4],[0,10,10]]", "--random-min", "--json")[1])
    assert data["minimax_move"]["move"]["name"] == "B"
    assert data["best_against_random"] == data["moves"][1]
    assert data["moves"][1]["exact_against_random"] == "20/3"
