import csv
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.mutation import mutations
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.classroom.assignments.feedback import feedback_page
from tutor.classroom.assignments.marking import mark_text
from tutor.classroom.assignments.sheet import Sheet, from_counted_key
from tutor.core.options import PRESETS
from tutor.formats.sources import load

# D=5, E≥6 (K skipped), B=5; F=2, C≤2 (G skipped); A=5.
KEY = Sheet("ada", [from_counted_key(load("[[[3, 5], [6, 9]], [[1, 2], [0, -1]]]"))])
RIGHT = {
    "A": 5,
    "B": 5,
    "C": 2,
    "D": 5,
    "E": 6,
    "F": 2,
    "G": "x",
    "skipped": "K N O",
    "best move": "B",
}


class Result(NamedTuple):
    score: int
    first_error: str
    diagnosis: str
    review: str = ""


def result_of(text):
    marked_sheet = mark_text(KEY, text)
    return Result(
        marked_sheet.score, marked_sheet.first_error, marked_sheet.diagnosis, marked_sheet.review
    )


def marked(**changes):
    changes = {label.replace("_", " "): answer for label, answer in changes.items()}
    text = "\n".join(f"{label} = {answer}" for label, answer in (RIGHT | changes).items())
    return result_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "a=5, b=5, c<=2, d=5, e>=6, f=2, g=X\npruned: k, n and o\nBest: b",
        "A: 5.\nB : 5\nC ≤ 2\nD = max(3, 5) = 5\nE = ≥6 (cut)\nF 2\nG = pruned\n"
        "skipped = K\nmove = A->B",
        "- **A** = __5__\n- B (min) = 5\nnode C = at most 2\nD=5.0\nE = 6 I think\nF = ２\nG = -\n"
        "Skipped leaves:\n\n9, 0, -1\nbest move = left",
        "A = 5  B = 5  C = 2  D = 5\nE = 6  F = 2  G = x\nskipped = K N O  best move = B",
        "A=5 B=5 C=2 D=5 E=6 F=2 G=x skipped=K N O best move=B",
        "v(A) = 5\nv(B) = 5\nv(C) = 2\nv(D) = 5\nv(E) = 6\nv(F) = 2\nK, N and O are pruned\nmove B",
        "root = 5\nB [5, 5]\nC = [-inf, 2]\nD in [5,5]\nE = [6, +∞)\nF = (−∞; 2]\nG =   best = B\n"
        "pruned = E-K, C->G",
        "G =     A = 5 B = 5\nC = 2, D = 5\tE = 6\tF = 2\nskipped = K N O\nbest move = B\nBest "
        "regards",
        "A = 5\nB = 5\nC = 2\nD = 5\nE = 6\nF = 2\nG =\nskipped = K; G  # all\nbest move = B",
    ],
)
def test_answers_as_students_type_them(text):
    assert result_of(text) == (KEY.out_of, "", "", "") and KEY.out_of == 10


@pytest.mark.parametrize(
    ("changes", "lost", "first_error", "diagnosis"),
    [
        ({"D": 4, "B": 4, "A": 4}, 1, "D: wrote 4, should be 5", ""),
        ({"D": 4}, 1, "D: wrote 4, should be 5", ""),
        ({"D": 3, "B": 3, "A": 3}, 1, "D: wrote 3, should be 5", "swapping MAX and MIN"),
        # After this slip F no longer cuts, and the student rightly goes on to G.
        ({"F": 7, "G": 0, "C": 0, "skipped": "K"}, 1, "F: wrote 7, should be 2", ""),
        ({"G": 0, "C": 0, "skipped": "K"}, 1, "G: should be skipped", "a fresh window"),
        ({"best_move": "C"}, 1, "best move: wrote C, should be B", "swapping"),
        ({"E": ""}, 1, "E: none given, should be 6", ""),
        ({"E": "max(6)\n  = 7", "B": 5}, 1, "E: wrote 7, should be 6", ""),
        ({"E": "6,5"}, 1, "E: wrote 6.5, should be 6", ""),
        ({"skipped": "H K N O"}, 1, "H: should not be skipped", ""),
        ({"C": "x", "F": "x"}, 3, "C: should not be skipped", ""),
        ({"C": 5}, 1, "C: wrote 5, should be 2", "where the value belongs"),
        ({"C": 5, "F": 5, "E": 5}, 2, "E: wrote 5, should be 6", "another convention, fail-hard"),
        ({"D": 99, "B": 9, "E": 9, "A": 9, "skipped": "N O"}, 1, "D: wrote 99, should be 5", ""),
        ({"E": 9, "G": 0, "C": 0, "skipped": "none"}, 5, "K: should be skipped", "never cutting"),
    ],
)
def test_an_error_is_punished_once(changes, lost, first_error, diagnosis):
    result = marked(**changes)
    assert (KEY.out_of - result.score, result.first_error) == (lost, first_error)
    assert diagnosis in result.diagnosis


@pytest.mark.parametrize(
    ("label", "typed"),
    [
        ("best_move", "not B, C"),
        ("best_move", "B or C"),
        *(
            ("E", text)
            for text in ["six", "[6, 9]", "-six", "6 + 1", "6\nE = 7", "6 or 7", "6 (or 7)"]
        ),
        ("E", "5, no wait, 6"),
        ("skipped", "K and the last two"),
        ("skipped", "K because E reaches beta, and N O"),
        ("skipped", "K\nand also everything under the last node"),
        ("skipped", "K\n# N O"),
        ("skipped", "all except H I J L M"),
    ],
)
def test_an_answer_that_is_not_understood_is_held_and_not_diagnosed(label, typed):
    score, first_error, diagnosis, review = marked(**{label: typed}, G="")
    assert (score, first_error, diagnosis) == (None, "", "") and "not understood" in review


@pytest.mark.parametrize(
    ("label", "typed"),
    [
        *(
            ("C", text)
            for text in ["2, alpha=5, beta=2", "2 since 2 <= 5", "2 a=5 b=2", "(2)", "2?"]
        ),
        *(("C", text) for text in ["cut at 2", "not more than 2", "< 2", "returns 2", "2 [5, 2]"]),
        *(("B", text) for text in ["min(D = 5, E = 6) = 5", "min(5, 6) -> 5", "α=-inf β=5 v=5"]),
        *(
            ("B", text)
            for text in ["min{6, 5} = 5", "min 6, 5 = 5", "0.5*4 + 0.5*6 = 2 + 3 = 5", "10/2 = 5"]
        ),
        *(("G", text) for text in ["X (pruned)", "not visited", "n/a", "—"]),
        *(
            ("skipped", text)
            for text in ["K, N-O", "K (N, O)", "K/N/O", "K and all under G", "K N O (3)"]
        ),
        *(("skipped", text) for text in ["leaves K, N to O", "\n- K\n- N\n- O", "K,\nN, O"]),
        *(("skipped", text) for text in ["K (cut at E), N, O", "K under E, N - O", "K-N-O"]),
        *(("skipped", text) for text in ["K, N and O are pruned", "K N O\nI hope B is right"]),
        *(("D", text) for text in ["3 -> 5", "5\nD is better than F"]),
        *(("best_move", text) for text in ["\nThe best move is B", "\nMy best move: B"]),
        *(("best_move", text) for text in ["first", "B because C is at most 2", "B\nA 2nd try"]),
    ],
)
def test_a_right_answer_with_its_working(label, typed):
    assert marked(**{label: typed}) == (KEY.out_of, "", "", "")


@pytest.mark.parametrize("form", ["{}\t{}", "{} - {}", "{},{}", "{};{}", "| {} | {} |"])
def test_other_ways_to_write_a_line(form):
    text = "\n".join(form.format(*entry) for entry in (RIGHT | {"C": "<= 2"}).items())
    assert result_of(text).score == KEY.out_of


@pytest.mark.parametrize("number", [7, 99, -99])
def test_one_number_on_every_line_earns_next_to_nothing(number):
    result = marked(**dict.fromkeys("ABCDEFG", number), skipped="none")
    assert result.score <= 1 and "one answer everywhere" in result.diagnosis


def test_blank_lines_get_no_diagnosis():
    assert result_of("best move = B") == (1, "D: none given, should be 5", "", "")


@pytest.mark.parametrize(
    ("text", "first_error"),
    [
        ("D = 5\nskipped = none", "E: none given, should be 6"),
        ("D = 5\nskipped = N O", "E: none given, should be 6"),
        ("D = 5\nskipped = M", "M: should not be skipped"),
        ("A = 2", "A: wrote 2, should be 5"),
        ("best move = C", "best move: wrote C, should be B"),
    ],
)
def test_a_part_that_is_not_worked_gets_no_diagnosis(text, first_error):
    assert result_of(text)[1:] == (first_error, "", "")
    assert "looks like" not in feedback_page(mark_text(KEY, text))
    assert "never cutting" not in feedback_page(mark_text(KEY, text))


def test_the_worked_part_of_an_unfinished_tree_is_diagnosed():
    result = result_of("D = 5\nE = 9\nskipped = none")
    assert result[1:3] == ("K: should be skipped", "missing a cut")


def test_feedback_gives_a_slip_before_the_blanks():
    page = feedback_page(mark_text(KEY, "D = 5\nskipped = M N O"))
    assert "First slip. </b>M: should not be skipped." in page
    assert "Left blank: </b>E, B, F, C" in page
    assert "In the part that you left blank, the search skips K." in page


def test_skipping_everything_earns_next_to_nothing():
    assert result_of("A = x").score == 0


def rows(keys, answers):
    status, output, errors = run("mark", keys, answers)
    assert status == 0
    return {row["id"]: row for row in csv.DictReader(output.splitlines())}, errors


@pytest.mark.parametrize(
    "options", sampled([["--convention", name] for name in PRESETS] + [["--ascii"]], every=5)
)
def test_keys_mark_as_full_scores_and_blank_sheets_as_none(options):
    Path("roster").write_text("\n".join(f"s{number}" for number in range(15)))
    run("worksheets", "--roster", "roster", "--seed", "1", "--out", ".", *options)
    full = rows("keys", "keys")[0].values()
    empty = rows("keys", "sheets")[0].values()
    assert len(full) == 15 and len({row["out_of"] for row in full}) == 1
    assert all(row["score"] == row["out_of"] and not row["diagnosis"] for row in full)
    assert {row["score"] for row in empty} == {"0"}


def test_trouble_with_one_answer_stops_nothing():
    Path("roster").write_text("=1+1\nbinary\nfolder\nmissing\nwindows")
    run("worksheets", "--roster", "roster", "--seed", "1", "--out", ".")
    Path("in/folder.txt").mkdir(parents=True)
    Path("in/binary.txt").write_bytes(b"PK\x03\x04")
    Path("in/stranger.txt").write_text("A = 1")
    Path("in/Windows.txt.txt").write_text(Path("keys/windows.txt").read_text(), "utf-16")
    rows_by_id, errors = rows("keys", "in")
    assert list(rows_by_id) == ["'=1+1", "binary", "folder", "missing", "windows"]
    assert [row["first_error"][:10] for row in rows_by_id.values()] == [
        "no answer ", "unreadable", "unreadable", "no answer ", "",
    ]  # fmt: skip
    assert (
        rows_by_id["windows"]["score"] == rows_by_id["windows"]["out_of"] and "stranger" in errors
    )


def test_version_1_of_a_key_and_form_still_mark():
    shutil.copytree(Path(__file__).parents[1] / "stored" / "v1" / "keys", "keys")
    (row,) = rows("keys", "keys")[0].values()
    assert row["score"] == row["out_of"] == "19"


@pytest.mark.slow
def test_any_mutated_form_gets_a_score_within_range():
    form = "\n".join(f"{label} = {answer}" for label, answer in RIGHT.items())
    scores = {result_of(text).score for text in mutations(form, 600)}
    assert scores <= {None, *range(11)} and len(scores) > 3


def test_one_false_cut_is_not_called_a_reversed_test():
    assert marked(skipped="K M N O", F=1, C=1)[1:3] == (
        "M: should not be skipped",
        "cutting too soon",
    )
