"""From what a class hands in to what goes back: files, gradebooks, feedback and the summary."""

import csv
import io
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.support.sampling import sampled
from tests.support.students import MakesOneError, NeverPrunes, Right, assignment, form
from tests.support.terminal import run
from tutor.classroom import submissions
from tutor.classroom.assignments.sheet import as_json
from tutor.system.errors import TutorError

NAMES = {"101": "King, Ada", "102": "Müller, Zoë", "103": "=Bo <i>Li</i>"}
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (77),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"King, Ada",7,101,ada,A,-3,80
"Müller, Zoë",8,102,zoe,A,9.5,90
=Bo <i>Li</i>,9,103,bo,A,,70
"""
MOODLE = """Identifier,"Full name","ID number",Status,Grade,"Maximum Grade","Last modified (grade)"
"Participant 103","Ada King",101,Submitted,,50.00,-
"Participant 101","Zoë Müller",102,Submitted,,50.00,-
"Participant 55","Bo Li",103,None,12.00,50.00,-
"""


def sheet_of(student, name="alphabeta", seed="secret"):
    return assignment(name).sheet_for(seed, student, NAMES[student])


def answers(student, who=Right, has_id=False, **options):
    text = form(sheet_of(student), who, **options)
    return text if has_id else text.partition("\n")[2]


@pytest.fixture(autouse=True)
def keys(own_state):
    Path("keys").mkdir()
    for student in NAMES:
        Path(f"keys/{student}.json").write_text(as_json(sheet_of(student)))


def zipped(files):
    with zipfile.ZipFile("in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return "in.zip"


def scores(files, *options):
    status, output, errors = run("mark", "keys", zipped(files), *options)
    assert status == 0, errors
    rows = csv.DictReader(output.splitlines())
    return [row["review"] or row["score"].lstrip("0") or row["first_error"] for row in rows], errors


@pytest.mark.parametrize(
    ("name", "has_id"),
    sampled(
        [
            ("101.txt", False),
            ("kingada_101_5551_homework 2.txt", False),
            ("kingada_LATE_101_103_answers-1.txt", False),
            ("kingada_7_5551_101-answers.txt", False),
            ("kingada_7_5551_answers.txt", True),
            ("anon_Xy1_5551_answers.txt", True),
            ("Ada King_103_assignsubmission_file_/answers.txt", False),
            ("A King_102_assignsubmission_file/101.txt", False),
            ("Participant_102_assignsubmission_file_work.txt", True),
            ("week 3/101/my work.md", False),
            ("week 3\\hw_101_final.TXT.txt", False),
            ("../../101.txt", False),
        ],
        every=3,
    ),
)
def test_a_student_is_found_by_the_id_in_the_file_its_name_or_its_folder(name, has_id):
    litter = {"__MACOSX/._101.txt": b"\0", ".DS_Store": b"\0"}
    results, errors = scores({name: answers("101", has_id=has_id), **litter})
    assert results == ["20", "no answer file", "no answer file"] and "Warning" not in errors
    assert sorted(path.name for path in Path().iterdir()) == ["in.zip", "keys"]


def test_a_folder_gives_what_its_zip_does_and_a_text_box_is_read():
    typed = "".join(f"<p>{line.replace(' ', '&nbsp;')}</p>" for line in answers("102").split("\n"))
    files = {
        "Ada King_5_assignsubmission_file_/a.txt": answers("101", MakesOneError, only=0).encode(
            "utf-16"
        ),
        "Zoë Müller_6_assignsubmission_onlinetext_/onlinetext.html": f"<title>A = 1</title>{typed}",
    }
    assert scores(files)[0] == ["19", "20", "no answer file"]
    shutil.unpack_archive("in.zip", "in")
    assert run("mark", "keys", "in") == run("mark", "keys", "in.zip")


def test_nothing_is_guessed_at():
    results, errors = scores({
        "101.txt": answers("101"), "kingada_101_9_again.txt": answers("101"),
        "102.txt": answers("103", has_id=True), "mine.txt": answers("102"),
    })  # fmt: skip
    assert results == [
        "there are several answer files",
        *["a file names this student and another"] * 2,
    ]
    for expected in (
        "'101.txt' and 'kingada_101_9_again.txt'",
        "'102.txt' names 102 and 103",
        "'mine.txt' matches no key",
    ):
        assert expected in errors


def test_a_file_with_no_answers_is_reported_and_is_no_rival():
    other = f"# minimax-tutor form 2, sheet {sheet_of('103', seed='old').code}\n{answers('103')}"
    results, errors = scores({
        "101/a.txt": answers("101"), "101/photo.jpg": b"\xff", "101/note.txt": "Sorry I am late",
        "102.docx": b"PK", "103.txt": other,
    })  # fmt: skip
    assert results[:2] == ["20", "unreadable: it is a .docx file, not plain text"]
    assert "another sheet" in results[2] and "photo.jpg" in errors and "note.txt" in errors


@pytest.mark.parametrize(
    "heading",
    sampled(["Q{}", "Problem {}:", "## Exercise {}", "**Tree {}**", "{}.", "{})", "#{}"], every=4),
)
def test_headings_as_students_type_them(heading):
    text = re.sub(r"Question (\d)", lambda match: heading.format(match[1]), answers("101"))
    results, errors = scores({"101.txt": text})
    assert results[0] == "20" and "Warning" not in errors


def test_a_comment_is_no_heading_on_a_sheet_that_has_them():
    assert scores({"101.txt": answers("101").replace("\n", "\n# Tree 3\n", 1)})[0][0] == "20"


def test_the_teacher_hears_of_what_could_not_be_read():
    results, errors = scores({
        "101.txt": answers("101").replace("Question", "Aufgabe"),
        "102.txt": answers("102").partition("Question 3")[0],
        "103.txt": re.sub("best move = .*", "best move = either", answers("103")),
    })  # fmt: skip
    assert "no headings" in results[0] and results[1:] == ["15", "Q1 not understood: 'either'"]
    assert "Held for review, with no score yet: King, Ada (101) and =Bo <i>Li</i> (103)" in errors


def test_a_zip_is_read_under_limits(monkeypatch):
    assert "larger than 1 MB" in scores({"101.txt": " " * (2 << 20)})[0][0]
    path = Path(zipped({f"{number}.txt": " " * 1000 for number in range(4)}))
    for limit, value, expected in (
        ("MOST_FILES", 3, "3 files"),
        ("MOST_TEXT_BYTES", 3000, "of text"),
        ("MOST_ZIP_BYTES", 99, "larger"),
    ):
        with monkeypatch.context() as patch, pytest.raises(TutorError, match=expected):
            patch.setattr(submissions, limit, value)
            submissions.read_submissions(path)


def test_a_damaged_zip_is_refused_or_its_file_reported():
    whole = Path(zipped({"101.txt": answers("101"), "102.txt": answers("102")})).read_bytes()
    texts = [answers(student) for student in NAMES]
    outcomes = set()
    for at in range(0, len(whole), 3):
        Path("bad.zip").write_bytes(whole[:at] + bytes([whole[at] ^ 0x81]) + whole[at + 1 :])
        try:
            results = submissions.read_submissions(Path("bad.zip"))
            assert all(submission.problem or submission.text in texts for submission in results)
            outcomes.add(any(submission.problem for submission in results))
        except TutorError:
            outcomes.add("refused")
    assert outcomes == {True, False, "refused"}


def gradebook(text, files, *options, encoding="utf-8"):
    Path("roster.csv").write_text(text, encoding)
    status, output, errors = run("mark", "keys", zipped(files), "--roster", "roster.csv", *options)
    assert status == 0 and output.startswith("\ufeff"), errors
    return [*csv.reader(io.StringIO(output[1:]), delimiter=";" if ";" in text else ",")], errors


def test_a_canvas_gradebook_gets_a_column_and_keeps_its_own():
    files = {
        "kingada_7_1_a.txt": answers("101"),
        "müllerzoë_8_2_a.txt": answers("102", MakesOneError, only=1),
    }
    rows, _ = gradebook(CANVAS, files)
    assert [row[-1] for row in rows] == ["Alpha-beta pruning", "", "20", "20", "19", ""]
    assert [row[:-1] for row in rows] == [*csv.reader(CANVAS.splitlines())]
    rows, errors = gradebook(CANVAS, files, "--column", "essay", "--replace-scores")
    assert [row[5] for row in rows[2:]] == ["10.00", "10", "9.5", ""] and len(rows[0]) == 7
    assert "scaled from 20 to its maximum of 10" in errors and "replaced 1 other score" in errors
    assert gradebook(CANVAS, files, "--column", "My Final Grade")[0][0][-1] == "My final grade"


def test_a_moodle_worksheet_has_its_grades_filled_in():
    files = {"Participant_103_assignsubmission_file_a.txt": answers("101", MakesOneError, only=2)}
    rows, _ = gradebook(MOODLE, files)
    assert rows == [
        *csv.reader(MOODLE.replace("101,Submitted,", "101,Submitted,47.5").splitlines())
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_any_other_roster_gets_a_score_and_keeps_its_accents(encoding):
    text = "sep=;\nName;Nr.;Score\nZoë;102;1,5\nCy;104;2\n"
    rows, errors = gradebook(
        text, {f"{n}.txt": answers(n) for n in ("101", "102")}, encoding=encoding
    )
    assert rows == [
        ["Name", "Nr.", "Score", "Score 2"],
        ["Zoë", "102", "1,5", "20"],
        ["Cy", "104", "2", ""],
    ]
    assert "not in the roster: 101 (20)" in errors and "had no sheet: 104" in errors


def test_feedback_and_the_summary():
    files = {
        "101.txt": answers("101", NeverPrunes),
        "103.txt": answers("103", MakesOneError, only=0),
    }
    _, errors = scores(files, "--feedback", "back")
    pages = {student: Path(f"back/{student}.html").read_text() for student in NAMES}
    for expected in (
        "19 / 20",
        "First slip",
        "H: wrote",
        "This looks like",
        "The worked answer",
        "--step",
        "✗",
        "&lt;i&gt;",
    ):
        assert expected in pages["103"]
    assert "<i>" not in pages["103"] and "never cutting" in pages["101"].lower()
    assert "Not marked: no answer file" in pages["102"] and "<svg" not in pages["102"]
    summary = Path("back/summary.txt").read_text()
    assert summary in errors and "Marked 2 of 3 students, out of 20" in summary
    assert (
        "highest 19" in summary
        and "50%  Question 1 (c), pruning, from 2 students: minimax-tutor learn cut" in summary
    )
    assert "1  never cutting: minimax-tutor learn cut" in summary
    status, _, errors = run("mark", "keys", "in.zip", "--feedback", "back")
    assert status == 2 and "--force" in errors
    assert "End -o in .csv" in run("mark", "keys", "in.zip", "-o", "marks.xlsx")[2]


def test_a_backup_is_no_rival_to_the_answers():
    Path("in").mkdir()
    Path("in/101-answers.txt").write_text(answers("101", has_id=True), "utf-8")
    Path("in/101-answers.txt.old1").write_text(answers("101", NeverPrunes, has_id=True), "utf-8")
    assert "101,20,20" in run("mark", "keys", "in")[1]
