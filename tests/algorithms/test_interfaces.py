"""The interfaces that an algorithm is built on: wrappers, node rules, and the test of equations."""

import inspect

import pytest

from tests.support.equations import check_lines, check_search, check_text
from tests.support.pilot import has_ended, run_tutor, screen_text
from tutor.core import catalogue
from tutor.core.algorithm import Algorithm
from tutor.core.presenter import Presenter
from tutor.core.report import Report
from tutor.core.run import record_trace, solve, solve_for_counts
from tutor.core.settings import Settings
from tutor.core.wrapper import Wrapper
from tutor.explain.json_data import result_data
from tutor.explain.wrapping import WrappedPresenter, WrappedReport
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.system.errors import TutorError

# Each is true as it stands, and false once the first part is replaced with the second.
EQUATIONS = [
    ("v = min(1, 5) = 1", ") = 1", ") = 5"),
    ("v = max(1, -(-2)) = 2", "= 2", "= 1"),
    ("v = -2/3 + 1/3×(-2) = -4/3 ≈ -1.333", "-1.333", "-1.334"),
    ("v = 0×∞ + 1×2 = 2", "= 2", "= ∞"),
    ("α = -(-1) = 1, β = -(-∞) = ∞", "= ∞", "= -∞"),
    ("Cut at C: v = -3 ≤ α = 4, so G is skipped.", "≤", "≥"),
    ("v ≥ β ?  3 ≥ 1  yes: cut", "yes", "no"),
    ("v > β ?  1 > 1  no", "no", "yes"),
    ("([0], 9) > ([5], 3) ?  no", "[0]", "[6]"),
    ("v = (1, 2) + 0.5×(4, 2) = (3, 3)", "(3, 3)", "(3, 4)"),
    ("H = 1/2 + 1.4×√(ln 4 / 2)\n≈ 0.50 + 1.17 ≈ 1.67", "ln 4", "ln 5"),
    ("evaluation = 2 (X's open lines) - 1 (O's open lines) = 1", ") = 1", ") = 3"),
]


@pytest.mark.parametrize(("text", "part", "false_part"), EQUATIONS)
def test_each_form_of_equation_is_evaluated(text, part, false_part):
    assert check_lines([text]) > 0
    with pytest.raises(AssertionError, match="false"):
        check_lines([text.replace(part, false_part)])


def test_a_function_that_cannot_be_evaluated_does_not_pass():
    with pytest.raises(AssertionError, match="add mode to FUNCTIONS"):
        check_text("v = mode(1, 5) = 5")


def test_a_search_whose_narration_is_false_fails_the_contract(monkeypatch):
    monkeypatch.setitem(catalogue.ALGORITHMS, "false", "tests.support.false_search")
    trace = record_trace(read_text("[[1, 5], [2, 3]]").tree, Settings(algorithm="false"))
    with pytest.raises(AssertionError, match=r"false: '.*min\(1, 5\)"):
        check_search(trace)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setitem(catalogue.ALGORITHMS, "hasty", "tests.support.hasty_search")
    return Settings(algorithm="hasty")


@pytest.mark.parametrize(
    ("text", "bound", "lines"),
    [
        ("[[3, 5], [4, 9]]", "exact", ["Value 4", "Best move: C"]),
        ("[[3, 5], [4, 9], [8, 9]]", "lower", ["Value ≥4, only a bound", "Chosen move: C"]),
        ("[[3, 5, 1], [2, 9]]", "upper", ["Value ≤3, only a bound", "Chosen move: B"]),
        ("[[2, 9], [3, 5, 1], [8, 9]]", "none", ["Value 3, unproven", "Chosen move: C"]),
    ],
)
def test_a_search_with_unsafe_cuts_says_what_its_value_proves(hasty, text, bound, lines):
    tree = read_text(text).tree
    counted = solve(tree, hasty)
    assert counted.report.answer_lines()[:2] == lines
    assert result_data(counted)["bound"] == bound
    trace = record_trace(tree, hasty)
    assert trace.result == counted.result
    assert check_search(trace) > 0


def test_a_search_with_unsafe_cuts_refuses_chance_and_narrates_a_game(hasty):
    with pytest.raises(TutorError, match="need exact values"):
        solve(read_text("max(chance(2, 9, 4), 1)").tree, hasty)
    game = open_source(None, {"game": "tictactoe", "moves": "1 5 9"}).tree
    assert check_search(record_trace(game, hasty)) > 0
    assert solve_for_counts(game, hasty).result.line


async def test_every_place_opens_under_a_search_that_has_no_questions(hasty):
    async with run_tutor(read_text("[[3, 5], [2, 9]]")._replace(settings=hasty)) as pilot:
        for key, words in zip(
            "2345", ["Learn", "Practise: predict", "Play", "Library"], strict=True
        ):
            await pilot.press(key)
            assert words in screen_text(pilot)
            assert not has_ended(pilot.app)


@pytest.mark.parametrize(
    ("interface", "wrapper", "not_passed_on"),
    [
        (Algorithm, Wrapper, {"run", "search"}),
        (Presenter, WrappedPresenter, set()),
        (Report, WrappedReport, {"work_and_savings"}),
    ],
)
def test_a_wrapper_passes_on_every_method_of_its_interface(interface, wrapper, not_passed_on):
    methods = {name for name, member in vars(interface).items() if inspect.isfunction(member)}
    assert methods - vars(wrapper).keys() == not_passed_on
