"""Keys, marks and feedback are private, and no link in what a class hands in is followed."""

import csv
import os
import shutil
import stat
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.support.sampling import sampled
from tests.support.terminal import TUTOR, run
from tutor.classroom.submissions import read_submissions

SET = ("worksheets", "--roster", "roster.txt", "--seed", "1", "--out", "week")
MARK = ("mark", "week/keys")
PROGRAM = """
def minimax(tree, is_max):
    if isinstance(tree, int):
        return tree
    return (max if is_max else min)(minimax(child, not is_max) for child in tree)
"""


@pytest.fixture(autouse=True)
def open_umask():
    before = os.umask(0)
    Path("roster.txt").write_text("ada\nbob\n")
    Path("answers").mkdir()
    yield
    os.umask(before)


def copy_keys():
    """Give Ada and Bob a stored key each, which is quicker than setting an assignment."""
    shutil.copytree(Path(__file__).parents[1] / "stored" / "v1" / "keys", "week/keys")
    for suffix in (".tree", ".txt"):
        text = Path(f"week/keys/ada{suffix}").read_text("utf-8")
        Path(f"week/keys/bob{suffix}").write_text(text.replace("ada", "bob"), "utf-8")


def is_private(path):
    return Path(path).stat().st_mode & 0o077 == 0


def rows(output):
    return {row["id"]: row for row in csv.DictReader(output.splitlines())}


def add_link(archive, name, target):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    archive.writestr(member, target)


def test_keys_are_private_in_a_folder_that_already_exists():
    Path("week/keys").mkdir(parents=True)
    Path("week/keys/ada.txt").write_text("last week's")
    assert run(*SET, "--force")[0] == 0
    keys = list(Path("week/keys").iterdir())
    assert len(keys) == 7 and all(map(is_private, ["week/keys", *keys]))
    assert not any(map(is_private, ["week", "week/sheets", "week/sheets/ada.txt"]))


@pytest.mark.parametrize("already_exist", [False, True])
def test_marks_and_feedback_are_private(already_exist):
    copy_keys()
    if already_exist:
        Path("pages").mkdir()
        Path("pages/ada.html").touch()
        Path("marks.csv").touch()
    assert run(*MARK, "answers", "-o", "marks.csv", "--feedback", "pages", "--force")[0] == 0
    pages = list(Path("pages").iterdir())
    assert len(pages) == 3 and all(map(is_private, ["marks.csv", *pages]))
    assert is_private("pages") != already_exist  # the teacher's own folder is left as it was


@pytest.mark.parametrize("earlier_text", sampled(["", "A shared log\n"], every=2))
def test_redirected_marks_are_private_unless_they_are_added_to_a_file(earlier_text):
    copy_keys()
    Path("marks.csv").write_text(earlier_text)
    with open("marks.csv", "a") as output:
        subprocess.run([*TUTOR, *MARK, "answers"], stdout=output, check=True)
    assert "ada,0," in Path("marks.csv").read_text()
    assert is_private("marks.csv") == (not earlier_text)


@pytest.mark.parametrize(
    ("link", "name", "target", "reason"),
    [
        (os.symlink, "ada.txt", "week/keys/ada.txt", "symbolic link"),
        (os.symlink, "ada.txt", "nowhere", "symbolic link"),
        (os.symlink, "ada.txt", "answers/ada.txt", "symbolic link"),
        (os.symlink, "ada", "week/keys", "symbolic link"),
        (os.link, "ada.txt", "week/keys/ada.txt", "one of the keys"),
    ],
)
def test_a_link_to_a_key_earns_nothing_and_is_reported(link, name, target, reason):
    copy_keys()
    link(os.path.abspath(target), f"answers/{name}")
    shutil.copy("week/keys/bob.txt", "answers")
    _, output, errors = run(*MARK, "answers")
    ada, bob = rows(output).values()
    assert (
        ada["score"] == ""
        and reason in ada["review"]
        and reason in ada["first_error"]
        and reason in errors
    )
    assert bob["score"] == bob["out_of"]


def test_keys_within_the_answers_folder_are_not_marked_as_answers():
    copy_keys()
    assert {row["score"] for row in rows(run(*MARK, "week")[1]).values()} == {""}


def test_links_in_a_zip_are_reported_whoever_they_belong_to():
    copy_keys()
    with zipfile.ZipFile("answers.zip", "w") as archive:
        add_link(archive, "ada.txt", "week/keys/ada.txt")
        add_link(archive, "other.txt", "week/keys/bob.txt")
    _, output, errors = run(*MARK, "answers.zip")
    assert "symbolic link" in rows(output)["ada"]["first_error"]
    assert "'other.txt' matches no key, and was not marked. It is a symbolic link." in errors


def test_a_folder_that_cannot_be_opened_holds_up_only_its_student(monkeypatch):
    def scandir(path):
        if Path(path).name == "ada":
            raise PermissionError("Permission denied")
        return real_scandir(path)

    real_scandir = os.scandir
    Path("answers/ada").mkdir()
    Path("answers/bob.txt").write_text("A = 1")
    monkeypatch.setattr(os, "scandir", scandir)
    ada, bob = read_submissions(Path("answers"))
    assert "Permission denied" in ada.problem and bob.text == "A = 1"


@pytest.mark.parametrize("paths", [["answers"], ["answers/ada.py", "answers/bob"]])
def test_check_follows_no_link_and_keeps_its_marks_private(paths):
    Path("solution").mkdir()
    Path("solution/search.py").write_text(PROGRAM)
    os.symlink("../solution/search.py", "answers/ada.py")
    os.symlink("../solution", "answers/bob")
    _, _, errors = run("check", *paths, "-o", "marks.csv")
    rows_by_id = rows(Path("marks.csv").read_text("utf-8-sig"))
    assert errors.count("was left out: it is a symbolic link") == 2
    assert [row["score"] for row in rows_by_id.values()] == ["", ""] and is_private("marks.csv")


def test_check_reports_a_link_beside_a_program():
    Path("answers/ada").mkdir()
    Path("answers/bob").mkdir()
    Path("solution.py").write_text(PROGRAM)
    Path("answers/ada/main.py").write_text("from helper import minimax")
    os.symlink("../../solution.py", "answers/ada/helper.py")
    _, output, errors = run("check", "answers")
    assert "'ada/helper.py' was left out" in errors and rows(output)["ada"]["verdict"] != "right"
