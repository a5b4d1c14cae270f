"""Sets that have been handed out: late students, classmates' trees, and earlier releases."""

import csv
import shutil
from pathlib import Path

import pytest

from tests.support.reference import AlphaBeta
from tests.support.students import NeverPrunes, as_reference, form
from tests.support.terminal import run
from tutor.classroom.assignments.class_set import read_key
from tutor.classroom.assignments.marking import mark_text

STORED = Path(__file__).parents[1] / "stored" / "v1"


def worksheets(students, *options):
    Path("class.csv").write_text("\n".join(["id", *students]))
    return run("worksheets", "--roster=class.csv", "--seed=s", "--out=set", *options)


def files():
    return {str(path): path.read_bytes() for path in Path("set").rglob("*") if path.is_file()}


def rows(keys, answers):
    return list(csv.DictReader(run("mark", keys, answers)[1].splitlines()))


@pytest.mark.parametrize("options", [[], pytest.param(["--pdf"], marks=pytest.mark.slow)])
def test_a_late_student_is_added_and_nothing_else_changes(options):
    worksheets(["ada", "bo"], *options)
    before = files()
    status, output, _ = worksheets(["ada", "cy", "bo"], *options)
    assert status == 0 and "Added 1 sheet to set/sheets, for cy." in output
    after = files()
    assert before.items() < after.items()
    assert all("cy." in name or "-2." in name for name in after.keys() - before.keys())
    assert ("set/sheets-2.pdf" in after) == bool(options)

    assert "nothing was changed" in worksheets(["ada", "cy", "bo"])[1] and files() == after
    shutil.rmtree("set")
    worksheets(["ada", "cy", "bo"])
    assert files()["set/sheets/cy.txt"] == after["set/sheets/cy.txt"]


@pytest.mark.parametrize("option", ["--seed=t", "--assignment=minimax", "--levels=3"])
def test_a_late_student_never_gets_another_assignment(option):
    worksheets(["ada"])
    before = files()
    status, _, errors = worksheets(["ada", "bo"], option)
    assert status == 2 and "another assignment or seed" in errors and files() == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sample", "options"), [("counted", []), ("bundled", ["--assignment=alphabeta"])]
)
def test_a_late_student_of_a_released_set_gets_an_equally_hard_sheet(sample, options):
    shutil.copytree(STORED / sample / "keys", "set/keys")
    assert worksheets(["ada", "bo"], *options)[0] == 0
    early = read_key(next(Path("set/keys").glob("ada.[jt][sr]*")))
    late = read_key(Path("set/keys/bo.json"))
    for pair in zip(early.exercises, late.exercises, strict=True):
        searches = [AlphaBeta(as_reference(exercise.document.tree)) for exercise in pair]
        assert len({(len(search.read), search.cuts) for search in searches}) == 1
        assert pair[0].marks == pair[1].marks


def test_a_counted_sheet_of_the_second_release_still_opens_and_marks():
    shutil.copytree(STORED / "counted", "old")
    for answers in ("old/answers", "old/keys"):
        [row] = rows("old/keys", answers)
        assert (row["score"], row["out_of"], row["review"]) == ("19", "19", "")
    output = run("answer", "old/ada.txt", "-o", "old/answers/ada-answers.txt", input="hand\n")[1]
    assert "the answers that you left" in output and "without" not in output
    assert rows("old/keys", "old/answers")[0]["score"] == "19"


def test_a_key_of_a_bundled_assignment_of_the_second_release_still_marks():
    shutil.copytree(STORED / "bundled" / "keys", "keys")
    assert [(row["score"], row["out_of"]) for row in rows("keys", "keys")] == [("20", "20")]


def test_the_default_sheet_cannot_be_passed_without_pruning():
    students = [f"s{number}" for number in range(10)]
    assert "Warning" not in worksheets(students)[2]
    for student in students:
        sheet = read_key(Path(f"set/keys/{student}.json"))
        assert mark_text(sheet, form(sheet, NeverPrunes)).score < sheet.out_of / 2


@pytest.mark.parametrize("is_the_whole_file", [False, True])
def test_answers_that_fit_a_classmates_tree_say_whose(is_the_whole_file):
    worksheets(["ada", "bo", "cy"])
    text = form(read_key(Path("set/keys/cy.json")))
    if is_the_whole_file:
        text = Path("set/keys/cy.txt").read_text()
    Path("in").mkdir()
    Path("in/ada.txt").write_text(text.replace("student = cy", "").replace("Sheet for cy", ""))
    row = rows("set/keys", "in")[0]
    assert (row["score"], row["diagnosis"]) == ("", "") and "of cy" in row["review"]
