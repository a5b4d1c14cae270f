import pytest

from tutor.formats.sources import load
from tutor.session.changes import split_values, with_values
from tutor.system.errors import TutorError


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2,4,6", "2 4 6"),
        ("[2, 4.5, -6]", "2 4.5 -6"),
        ("1;2;3;", "1 2 3"),
        ("1,5; 2,5", "1.5 2.5"),
        ("1,2\n3,4", "1 2 3 4"),
        ("1\t2", "1 2"),
    ],
)
def test_a_row_of_values(text, values):
    assert split_values(text) == values.split()


@pytest.mark.parametrize("text", ["1,000", "1,5 2,5", "1,2,3;4", "1,,2"])
def test_a_row_that_could_be_read_two_ways_is_refused(text):
    with pytest.raises(TutorError, match=r"commas|missing"):
        split_values(text)


@pytest.mark.parametrize("text", ["1,2,3", "1,o"])
def test_a_row_is_taken_whole_or_not_at_all(text):
    with pytest.raises(TutorError, match="Nothing was changed"):
        with_values(load("[7, 8]"), 1, text)
