import pytest

from tutor.formats.sources import load
from tutor.session.changes import with_values
from tutor.session.typed_values import split_values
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


@pytest.mark.parametrize(
    ("first", "limit"),
    [
        (6, "G is the last leaf"),
        (5, "there is room for only 2, from F to G"),
        (2, "C is the last inner node on its level"),
    ],
)
def test_a_row_that_is_too_long_says_how_much_room_there_is(first, limit):
    with pytest.raises(TutorError, match=f"You typed 3 values, but {limit}"):
        with_values(load("[[1, 2], [3, 4]]"), first, "1,2,3")
