"""The rubric, the required searches, and the reports that go back to students."""

import csv
import json
import os
from pathlib import Path

import pytest

from tests.support.checking import ALPHABETA, MINIMAX, bundle, rows, sample_program
from tests.support.planted import changed, host
from tests.support.terminal import run

BOTH = MINIMAX + ALPHABETA
NEVER_CUTS = changed(ALPHABETA, "break", "pass")
WRONG_VALUES = changed(ALPHABETA, 'float("-inf")', "0")
CRASHES = changed(ALPHABETA, "return v", "return valeu")
STUB = "def alphabeta(node, depth, alpha, beta, maximizing):\n    raise NotImplementedError\n"


def scores(files, *options):
    return {row["id"]: row["score"] for row in rows(bundle(files), *options)}


def test_each_line_of_the_rubric_earns_its_share():
    files = {"a.py": ALPHABETA, "b.py": NEVER_CUTS, "c.py": WRONG_VALUES, "d.py": CRASHES}
    assert scores({**files, "e.py": STUB, "f.py": "def ("}) == {
        "a": "100",
        "b": "50",
        "c": "20",
        "d": "0",
        "e": "0",
        "f": "",
    }


def test_a_function_that_searches_nothing_earns_nothing():
    static = "def minimax(node, depth, maximizing):\n    return node.value\n"
    (row,) = rows(bundle({"a.py": static}))
    assert row["score"] == "0" and "does not search" in row["remarks"]


def test_a_fault_that_seldom_shows_costs_as_much_as_any():
    rare = changed(MINIMAX, "node.children", "node.children[:4]")
    assert scores({"a.py": rare}) == {"a": "20"}


def test_what_half_of_the_class_wrote_is_required_of_all():
    files = {"a.py": BOTH, "b.py": MINIMAX + NEVER_CUTS, "c.py": MINIMAX, "d.py": MINIMAX + STUB}
    status, output, errors = run("check", bundle(files))
    found = [(r["verdict"], r["score"], r["remarks"]) for r in csv.DictReader(output.splitlines())]
    missing = ("fault", "50", "alpha-beta earns 0 of 50: it is missing or unwritten.")
    assert [row[:2] for row in found[:2]] == [("right", "100"), ("fault", "75")]
    assert found[2:] == [missing, missing] and status == 1
    summary = " ".join(errors.split())
    assert "minimax (4 of 4 wrote it) and alpha-beta (2 of 4 wrote it)" in summary


@pytest.mark.slow
def test_an_attempt_at_more_than_is_required_costs_nothing():
    tries_to_prune = NEVER_CUTS.replace("alphabeta", "minimax")
    files = {f"{name}.py": MINIMAX for name in "abc"}
    found = scores({**files, "d.py": MINIMAX + CRASHES, "e.py": tries_to_prune})
    assert set(found.values()) == {"100"}


@pytest.mark.slow
def test_a_program_that_cannot_be_read_has_no_say_in_what_is_required():
    files = {"a.py": BOTH, "b.py": BOTH, "c.py": MINIMAX, "d.py": "def (", "e.py": "def ("}
    assert scores(files) == {"a": "100", "b": "100", "c": "50", "d": "", "e": ""}


@pytest.mark.slow
def test_a_helper_that_prunes_is_no_second_search():
    move = "search(board, -math.inf, math.inf)[1]"
    as_a_list = changed(host("cs50"), move, f"list({move})")
    Path("mine.py").write_text(as_a_list)
    report = json.loads(run("check", "mine.py", "--json")[1])
    assert (report["required"], report["score"]) == (["minimax"], 50)


@pytest.mark.slow
def test_two_searches_behind_one_chooser_both_count():
    pruning = sample_program("board_alphabeta_never_prunes")
    chooser = """
def best_move(board, prunes=False):
    def worth(cell):
        after = [*board[:cell], "O", *board[cell + 1:]]
        return -alphabeta(after, 0, -99, 99, True) if prunes else minimax(after, 0, False)
    return max((cell for cell in range(9) if board[cell] == " "), key=worth)
"""
    narrow = "alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))"
    pruning = changed(pruning, "if alpha >= beta:", f"{narrow}\n            if alpha >= beta:")
    (row,) = rows(bundle({"a.py": host("nine_cells") + pruning + chooser}))
    assert row["score"] == "100" and row["detail"].count(": right") == 3


def test_function_names_and_weights_the_searches():
    renamed = MINIMAX + NEVER_CUTS.replace("alphabeta", "alpha_beta")
    options = "--function", "minimax=3", "--function", "alphabeta=4.5"
    found = rows(bundle({"a.py": renamed, "b.py": MINIMAX}), *options)
    assert [(row["score"], row["out_of"]) for row in found] == [("5.25", "7.5"), ("3", "7.5")]
    status, output, _ = run("check", "class/b.py", *options)
    assert status == 1 and output.startswith("Score: 3 of 7.5")


def test_a_name_that_nobody_has_gives_nobody_a_zero():
    _, output, errors = run("check", bundle({"a.py": MINIMAX}), "--function", "minimx=5")
    assert next(csv.DictReader(output.splitlines()))["score"] == ""
    assert "No program has minimx" in errors


@pytest.mark.parametrize("argument", ["=3", "minimax=", "minimax=-1", "minimax=0", "minimax=1e9"])
def test_bad_marks_are_refused(argument):
    status, _, errors = run("check", bundle({"a.py": MINIMAX}), "--function", argument)
    assert status == 2 and "such as alphabeta=6" in errors


@pytest.mark.slow
def test_a_students_files_are_scored_together():
    files = {
        "ada/minimax.py": MINIMAX,
        "ada/pruning.py": ALPHABETA,
        "ada/tests.py": "def test_minimax(): pass",
        "bob/search.py": BOTH,
        "bob/search_old.py": MINIMAX + NEVER_CUTS,
    }
    found = rows(bundle(files))
    assert [row["score"] for row in found] == ["100", "100", "", ""]
    assert "different marks for alpha-beta" in found[-1]["remarks"]
    named = rows("class", "--function", "minimax", "--function", "alphabeta")
    assert named[0]["score"] == "100" and "no such function" not in named[0]["detail"]


def test_the_table_and_the_json_carry_the_remarks():
    folder = bundle({"a.py": changed(host("lists"), "999", "99")})
    assert "right with values between -99 and 99" in rows(folder)[0]["remarks"]
    (report,) = json.loads(run("check", folder, "--json")[1])["programs"]
    assert (report["score"], report["out_of"], report["required"]) == (100, 100, ["minimax"])


def test_each_student_gets_a_private_report_of_their_own():
    files = {"ada.py": WRONG_VALUES, "summary.py": "def (", "../x.py": "def ("}
    errors = run("check", bundle(files, "c.zip"), "--feedback", "reports")[2]
    assert sorted(os.listdir("reports")) == ["_..txt", "ada.txt", "summary (2).txt", "summary.txt"]
    report = " ".join(Path("reports/ada.txt").read_text().split())
    assert "Score: 20 of 100" in report and "starting v at 0" in report and "--show" not in report
    assert "No score" in Path("reports/summary (2).txt").read_text()
    assert "mark these yourself: summary and .." in errors
    assert os.stat("reports/ada.txt").st_mode & 0o077 == 0
    assert "--force" in run("check", "c.zip", "--feedback", "reports")[2]


def test_weighted_scores_are_scaled_for_a_gradebook():
    Path("roster.csv").write_text("Student,ID,SIS Login ID,Section,Lab\nPoints Possible,,,,20\n")
    with open("roster.csv", "a") as roster:
        roster.write("King,11,ada,A,\n")
    options = "--roster", "roster.csv", "--column", "Lab", "--function", "alphabeta=2.5"
    assert (
        run("check", bundle({"ada.py": NEVER_CUTS}), *options)[1].split()[-1] == "King,11,ada,A,10"
    )
