"""Several files, a folder or a zip."""

import csv
import json
from pathlib import Path

import pytest

from tests.support.checking import bundle, verdicts
from tests.support.planted import changed, host
from tests.support.terminal import run

RIGHT = host("lists")
FAULTY = changed(RIGHT, "-999 if maximizing else 999", "0")
HANGS = "def minimax(node, depth, maximizing):\n    while True: pass\n"
DIES = "import os\ndef minimax(node, depth, maximizing):\n    os.abort()\n"
USES_A_MODULE = "import rules\n" + changed(RIGHT, "isinstance(tree, list)", "rules.is_inner(tree)")
RULES = "def is_inner(tree): return isinstance(tree, list)"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["class", "class.zip"])
def test_one_that_hangs_or_crashes_does_not_stop_the_rest(name):
    files = {"a.py": HANGS, "b.py": DIES, "c.py": "def (", "d.py": FAULTY, "e.py": RIGHT}
    status, output, errors = run("check", bundle(files, name))
    table = csv.DictReader(output.splitlines())
    assert [(row["id"], row["verdict"], row["mistake"]) for row in table] == [
        ("a", "fault", "a loop that never ends"),
        ("b", "unchecked", ""),
        ("c", "unchecked", ""),
        ("d", "fault", "starting v at 0"),
        ("e", "right", ""),
    ]
    assert status == 1 and "1 right, 2 with a fault, 2 could" in errors


@pytest.mark.slow
def test_files_named_on_the_command_line_are_told_apart():
    bundle({"ada/mine.py": RIGHT, "bob/mine.py": FAULTY, "cy.py": RIGHT})
    paths = "class/ada/mine.py", "class/bob/mine.py", "class/cy.py", "gone.py"
    assert verdicts(*paths) == [
        ("ada", "right"),
        ("bob", "fault"),
        ("cy", "right"),
        ("gone", "unchecked"),
    ]
    programs = json.loads(run("check", *paths[:2], "--json")[1])["programs"]
    assert [(report["id"], report["ok"]) for report in programs] == [("ada", True), ("bob", False)]


def test_canvas_gives_each_student_their_own_modules_under_their_own_names():
    files = {
        "kingada_11_901_search-1.py": USES_A_MODULE,
        "kingada_11_902_rules.py": RULES,
        "leebob_LATE_12_903_search.py": USES_A_MODULE,
        "leebob_13_904_essay.pdf": "%PDF",
    }
    assert verdicts(bundle(files, "c.zip")) == [
        ("kingada", "right"), ("leebob_12", "unchecked"), ("leebob_13", "unchecked"),
    ]  # fmt: skip


def test_moodle_and_a_zipped_folder_and_a_module_for_everyone():
    files = {
        "week3/Ada King_7_assignsubmission_file_/search.py": USES_A_MODULE,
        "week3/Ada King_7_assignsubmission_file_/runner.py": "import search\ninput()",
        "week3/bob.py": USES_A_MODULE,
        "week3/rules.py": RULES,
        "__MACOSX/week3/._bob.py": "",
    }
    assert verdicts(bundle(files, "c.zip")) == [("Ada King", "right"), ("bob", "right")]


def test_a_student_named_like_a_library_harms_nobody():
    files = {
        "copy.py": RIGHT,
        "ada.py": f"from copy import deepcopy\n{RIGHT}".replace("(branch", "(deepcopy(branch)"),
    }
    assert verdicts(bundle(files)) == [("ada", "right"), ("copy", "right")]


def test_a_roster_comes_back_with_the_scores():
    Path("roster.csv").write_text("id,name\ns001,Ada King\ns002,Bob Lee\ns003,Cy Orr\n")
    files = {"Ada King_7_assignsubmission_file_/a.py": RIGHT, "lab3_s002.py": DIES, "x.py": RIGHT}
    _, output, errors = run("check", bundle(files), "--roster", "roster.csv")
    assert [row[2] for row in csv.reader(output.splitlines())] == ["Score", "100", "", ""]
    assert "not in the roster: x (100)" in errors and "had no program: s003" in errors


def test_names_stay_text_and_lead_nowhere(tmp_path):
    files = {"=1+1.py": RIGHT, "../../escape/x.py": RIGHT}
    assert ("'=1+1", "right") in verdicts(bundle(files, "c.zip"))
    assert not [*tmp_path.parent.glob("escape")]


def test_the_table_overwrites_nothing_unasked():
    folder = bundle({"a.py": RIGHT})
    assert run("check", folder, "-o", "marks.csv")[0] == 0
    assert Path("marks.csv").read_text("utf-8-sig").startswith("id,file,verdict,mistake,score")
    assert "--force" in run("check", folder, "-o", "marks.csv")[2]


def test_an_empty_folder_or_a_broken_zip_is_bad_input():
    Path("empty").mkdir()
    Path("c.zip").write_text("PK")
    assert "No Python file" in run("check", "empty")[2] and "whole zip" in run("check", "c.zip")[2]


def test_the_names_on_the_files_pick_the_rosters_column():
    Path("roster.csv").write_text("Student,ID,SIS Login ID,Section\nKing,11,ada,A\nLee,12,bob,A\n")
    output = run("check", bundle({"ada.py": RIGHT, "bob.py": RIGHT}), "--roster", "roster.csv")[1]
    assert [row[-1] for row in csv.reader(output.splitlines())][1:] == ["100", "100"]


def test_an_essay_beside_a_program_is_no_second_student():
    assert verdicts(bundle({"ada.py": RIGHT, "ada.pdf": "%PDF"})) == [("ada", "right")]
