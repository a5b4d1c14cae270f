"""The teacher has the last word: the review, adjustments, written questions and half marks."""

import csv
import html
import re
import shutil
from pathlib import Path

import pytest

from tests.support.mutation import mutations
from tests.support.pilot import run_tutor, screen_text, screen_words, type_text
from tests.support.terminal import Terminal, run
from tutor.classroom.assignments.adjustments import AdjustmentsFile
from tutor.classroom.assignments.class_set import read_key
from tutor.classroom.assignments.marking import mark_text
from tutor.classroom.assignments.review import Review, ReviewItem

STORED = Path(__file__).parents[1] / "stored"
ASSIGNMENT = """version = 1
title = "Pruning"
[[question]]
tree = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
ask = ["values", "pruned"]
marks = [2, 1.5]
[[question]]
text = "Why is the root's value unchanged?"
marks = 2.5
"""
VALUES = "Question 1\nA = 3\nB = 3\nC <= 2\nD = 2\n"
ANSWERS = {
    "ada": f"{VALUES}skipped = I J\nQuestion 2\n",
    "bo": f"{VALUES}We prune I, and maybe the last one too\nQuestion 2\n",
    "cy": f"{VALUES}skipped = I J\nQuestion 2\nanswer = MIN would <b>never</b> allow it.\n",
}
ADJUSTMENTS = Path("set/keys/adjustments.csv")


@pytest.fixture(autouse=True)
def class_set(own_state):
    Path("a.toml").write_text(ASSIGNMENT)
    Path("class.csv").write_text("id,Score\nada,\nbo,\ncy,\n")
    assert worksheets()[0] == 0
    Path("in").mkdir()
    for student, text in ANSWERS.items():
        Path(f"in/{student}.txt").write_text(text)


def worksheets(*options):
    return run(
        "worksheets", "--assignment=a.toml", "--roster=class.csv", "--seed=s", "--out=set", *options
    )


def marks(*options, typed=""):
    status, output, errors = run("mark", "set/keys", "in", *options, input=typed)
    assert status == 0, errors
    return {row["id"]: row for row in csv.DictReader(output.lstrip("\ufeff").splitlines())}


def scores(*options, **typed):
    return [row["score"] for row in marks(*options, **typed).values()]


def page_of(student):
    marks("--feedback=pages", "--force")
    return Path(f"pages/{student}.html").read_text()


def test_a_held_sheet_has_no_score_and_no_diagnosis_and_stays_out_of_the_gradebook():
    rows = marks()
    assert [row["score"] for row in rows.values()] == ["3.5", "", ""]
    assert "and maybe the last one too" in rows["bo"]["review"]
    assert (rows["bo"]["first_error"], rows["bo"]["diagnosis"]) == ("", "")
    assert rows["cy"]["review"] == "Q2 written answer"
    gradebook = marks("--roster=class.csv", "--column=Score")
    assert [row["Score"] for row in gradebook.values()] == ["3.5", "", ""]


def test_a_written_question_has_a_box_and_no_tree():
    sheet = Path("set/sheets/ada.html").read_text()
    assert sheet.count("<svg") == 1 and 'class="box"' in sheet


def test_decisions_made_line_by_line_are_applied_by_every_later_run():
    typed = "9\n3 You meant J too.\n2,5\nquit\n"
    assert scores("--review", "--plain", typed=typed) == ["3.5", "3", "6"]
    assert scores() == ["3.5", "3", "6"]
    page_text = html.unescape(page_of("bo"))
    assert "You meant J too." in page_text and "We prune I, and maybe the last one too" in page_text
    assert "MIN would &lt;b&gt;never&lt;/b&gt; allow it." in page_of("cy")


def test_a_sheet_that_is_not_held_can_be_reviewed_too():
    assert scores("--review", "--plain", typed="open ada 1\n0.5\nquit\n") == ["0.5", "", ""]


def test_a_score_is_not_carried_over_to_answers_that_are_handed_in_later():
    assert scores("--review", "--plain", typed="0 Too vague.\n2\nquit\n") == ["3.5", "0", "5.5"]
    Path("in/bo.txt").write_text(ANSWERS["ada"])
    Path("in/cy.txt").write_text(ANSWERS["cy"].replace("\n", " \r\n").replace("A = 3", "A=3"))
    rows = marks()
    assert [row["score"] for row in rows.values()] == ["3.5", "", "5.5"]
    assert rows["bo"]["review"] == "Q1 has changed since you gave it 0"
    assert scores("--review", "--plain", typed="\nquit\n") == ["3.5", "3.5", "5.5"] == scores()


def test_a_scored_answer_whose_file_has_gone_is_not_said_to_have_changed():
    scores("--review", "--plain", typed="3\n2\nquit\n")
    Path("in/bo.txt").unlink()
    assert marks()["bo"]["review"] == "Q1 had 3 from you, but there is now no answer file"
    assert "No file from: bo." in run("mark", "set/keys", "in")[2]


def test_the_summary_says_what_its_figures_rest_on():
    Path("in/ada.txt").write_text(f"{VALUES}skipped = none\nQuestion 2\n")
    Path("in/cy.txt").unlink()
    assert scores("--review", "--plain", typed="2.5\nquit\n") == ["2", "2.5", "0"]
    summary = run("mark", "set/keys", "in")[2]
    assert "Mean 2.25, median 2.25, lowest 2, highest 2.5." in summary
    assert "0%  Question 1 (b), pruning, from 1 student: minimax-tutor learn cut" in summary
    assert "0%  Question 2, written, from 2 students\n" in summary
    assert "leave out some answers from: bo." in summary


def test_a_reading_names_the_answers_that_lost_marks():
    marked = mark_text(read_key(Path("set/keys/ada.json")), "Question 1\nA = 3\nD = 2\n")
    line, _ = ReviewItem(marked, marked.exercises[0]).readings()[0]
    assert line == "1/2 for values: B is blank (key: 3). Also wrong or blank: C"


def new_review():
    sheets = [read_key(Path(f"set/keys/{student}.json")) for student in ANSWERS]
    marked = [mark_text(sheet, ANSWERS[sheet.student]) for sheet in sheets]
    return Review(marked, AdjustmentsFile(Path("set/keys"), sheets))


async def test_the_review_screen_shows_both_readings_and_saves_each_decision():
    async with run_tutor(at=("practise", new_review())) as pilot:
        assert "Review 1 of 2" in screen_text(pilot)
        assert "bo · question 1" in screen_text(pilot)
        assert "Handed in" in screen_text(pilot)
        assert "Read as" in screen_text(pilot)
        assert "▲A" in screen_text(pilot)
        await type_text(pilot, "4\n")
        assert "more than the 3.5" in screen_words(pilot)
        await pilot.press("backspace")
        await type_text(pilot, "3")
        await pilot.press("tab")
        await type_text(pilot, "=J too?\n")
        assert "cy · question 2" in screen_text(pilot)
        assert "<b>never</b>" in screen_text(pilot)
        await type_text(pilot, "1.5\n")
        assert "Nothing is left to review" in screen_words(pilot)
        assert scores() == ["3.5", "3", "5"]
        assert "'=J too?" in ADJUSTMENTS.read_text()
        assert "=J too?" in page_of("bo")


@pytest.mark.slow
def test_a_decision_outlives_a_dropped_connection():
    with Terminal("mark", "set/keys", "in", "--review") as terminal:
        terminal.expect("Review 1 of 2").send("3\r").expect("Review 2 of 2").hang_up()
        terminal.process.wait()
    assert scores() == ["3.5", "3", ""]


@pytest.mark.parametrize(
    "data",
    [
        b"id,question,score,comment\nbo,1,2.5,\ncy,all,4,Good\n",
        b"\xef\xbb\xbfID;Question;Score;Comment\r\nBO;Q1;2,5;\r\n\r\ncy;total;4;Tr\xc3\xa8s\r\n",
        "score\tid\tquestion\n2½\tbo\t1\n4\tcy\tall".encode("utf-16"),
    ],
)
def test_adjustments_can_be_typed_by_hand(data):
    ADJUSTMENTS.write_bytes(data)
    assert scores() == ["3.5", "2.5", "4"]


def test_a_review_keeps_the_rows_and_columns_that_were_added_by_hand():
    ADJUSTMENTS.write_text("id,question,score,comment,why\ncy,2,1,,appeal\n")
    assert scores("--review", "--plain", typed="3\nquit\n") == ["3.5", "3", "4.5"]
    assert "cy,2,1,,appeal" in ADJUSTMENTS.read_text()


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("boo,1,2,", "line 2: There is no key for the id 'boo'"),
        ("bo,3,2,", "line 2: The question is a number from 1 to 2, or all"),
        ("bo,1,4,", "line 2: The score 4 is more than the 3.5"),
        ("bo,1,good,", "line 2: The score 'good' is not a number"),
        ("bo,1,2,5,half", "line 2: It has more cells than the header"),
        ("bo,1,2,\nbo,1,3,", "line 3: An earlier line is for this question"),
    ],
)
def test_an_unclear_adjustment_is_refused_with_its_line(row, message):
    ADJUSTMENTS.write_text(f"id,question,score,comment,checksum v1\n{row}\n")
    status, output, errors = run("mark", "set/keys", "in")
    assert (status, output) == (2, "") and message in errors


def test_adjustments_of_a_later_version_are_refused():
    ADJUSTMENTS.write_text("id,question,score,comment,checksum v2\n")
    assert "needs a newer minimax-tutor" in run("mark", "set/keys", "in")[2]


@pytest.mark.slow
def test_any_mutated_adjustments_give_scores_in_range_or_a_clear_error():
    for text in mutations('id,question,score,comment\nbo,1,2.5,"a, b"\ncy,all,4,\n', 150):
        ADJUSTMENTS.write_text(text, errors="replace")
        status, output, _ = run("mark", "set/keys", "in")
        assert status in (0, 2)
        assert all(0 <= float(row[1] or 0) <= 6 for row in csv.reader(output.splitlines()[1:]))


def test_adjustments_are_set_aside_when_their_sheets_are_replaced():
    ADJUSTMENTS.write_text("id,question,score\nbo,1,3\n")
    assert worksheets("--force")[0] == 0 and ADJUSTMENTS.exists()
    Path("a.toml").write_text(ASSIGNMENT.replace("12", "13"))
    assert "adjustments.csv.old" in worksheets("--force")[2]
    assert "bo,1,3" in Path(f"{ADJUSTMENTS}.old").read_text() and not ADJUSTMENTS.exists()


def test_a_written_answer_is_typed_line_by_line_and_comes_back_whole():
    typed = "next\nQuestion 1 shows it.\n# so it is safe\nhand\ny\n"
    Path("in/ada.txt").unlink()
    assert run("answer", "set/sheets/ada.txt", "-o", "in/ada.txt", "--plain", input=typed)[0] == 0
    text = Path("in/ada.txt").read_text()
    written = mark_text(read_key(Path("set/keys/ada.json")), text).exercises[1]
    assert (
        written.is_held and written.section.typed_text() == "Question 1 shows it.\n# so it is safe"
    )


def test_version_2_of_a_sheet_and_version_1_of_adjustments_still_work():
    shutil.copytree(STORED / "v2" / "assignment", "old")
    row = run("mark", "old/keys", "old/answers", "--feedback=pages")[1].splitlines()[1]
    assert re.fullmatch(r"ada,5,6,,,3\.5,1\.5,", row)
    assert "- say which player, and why" in Path("pages/ada.html").read_text()
    output = run("answer", "old/ada.txt", "-o", "old/answers/ada-answers.txt", input="hand\n")[1]
    assert "the answers that you left" in output and "without" not in output
