"""The public Python API."""

from fractions import Fraction

import pytest

from tutor import api


def test_the_public_names():
    assert set(api.__all__) >= {"TutorError", "solve", "trace"}


def test_a_list_and_its_text_give_one_answer():
    assert api.solve([[3, 5], [2, 9]], root="min") == api.solve("[[3,5],[2,9]]", root="min")
    assert api.solve([[3, 5], [2, 9]], root="min")["value"] == 5


def test_values_stay_exact():
    assert api.solve([Fraction(1, 3), 0.25, float("-inf")])["exact_value"] == "1/3"


def test_trace_ends_with_the_result():
    *_, last = api.trace([1, 2, 3], order="right")
    assert (last["kind"], last["v"]) == ("done", 3)


@pytest.mark.parametrize("options", [{"root": "x"}, {"prune": "x"}, {"depth": -1}])
def test_a_bad_choice_is_a_tutor_error(options):
    with pytest.raises(api.TutorError, match=next(iter(options))):
        api.solve([1, 2], **options)


def test_an_unknown_option_is_a_type_error():
    with pytest.raises(TypeError, match="colour"):
        api.solve([1, 2], colour="red")


def test_what_was_assumed_about_a_text_is_logged(caplog):
    assert api.solve(list(range(8)))["value"] == 7 and not caplog.text
    assert api.solve(str(list(range(8))))["value"] == 7 and "--branching 2" in caplog.text
