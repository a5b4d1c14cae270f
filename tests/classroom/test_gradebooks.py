"""A gradebook goes back with our scores in it, and with nothing else changed."""

import csv
import io
from pathlib import Path

import pytest

from tests.support.terminal import run

ASSIGNMENT = """version = 1
title = "Week 3"
[[question]]
tree = "[[3, 5], [2, 9]]"
ask = ["values", "best-move"]
marks = [3, 1.5]
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (41),Notes,Current Score
    Points Possible,,,,,4.50,,(read only)
"Hopper, Grace",ada,11,gh,A,{},- asked for time,
"Noether, Emmy",bo,12,en,A,{},=1+1,
"Student, Test",99,,5f2c9a0b7d4e6f1a3b8c0d2e4f6a8b0c1d3e5f70,A,,,
"""
ENGLISH = "Identifier,Full name,ID number,Status,Grade,Maximum grade,Grade can be changed,Feedback"
SPANISH = "Identificador,Nombre,Número de ID,Estado,Calificación,Máxima,Puede cambiarse,Comentarios"
JAPANESE = "ID,フルネーム,IDナンバー,ステータス,評点,最大評点,評定は変更可能です。,コメント"


def moodle(header, participant, maximum, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(
        [
            header.split(","),
            [f"{participant}71", "Grace Hopper", "ada", "Ok", "", maximum, "Y", "- good work\n+1"],
            [f"{participant}72", "Emmy Noether", "bo", "Ok", "", maximum, "Y", " @home "],
        ]
    )
    return out.getvalue()


def set_and_answer(roster, *options):
    Path("a.toml").write_text(ASSIGNMENT)
    Path("class.csv").write_bytes(roster if isinstance(roster, bytes) else roster.encode())
    Path("in").mkdir()
    Path("in/ada.txt").write_text("A = 3\nB = 3\nC = 2\nbest move = B")
    Path("in/bo.txt").write_text("A = 3\nB = 3\nC = 2\nbest move = C")
    arguments = ["--assignment=a.toml", "--roster=class.csv", "--seed=s", "--out=set"]
    return run("worksheets", *arguments, *options)


def table(text, delimiter=","):
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"), newline=""), delimiter=delimiter))


def gradebook(*options):
    status, output, errors = run("mark", "set/keys", "in", "--roster=class.csv", *options)
    assert status == 0, errors
    return output, errors


@pytest.mark.parametrize(
    ("cells", "options", "after", "message"),
    [
        (("", "-"), [], ("4.5", "3"), "under 'Week 3 (41)'"),
        (("EX", "N/A"), [], ("EX", "N/A"), "left as it was: ada (EX, not 4.5)"),
        (("EX", "1"), ["--replace-scores"], ("EX", "3"), "replaced 1 other score"),
        (("4.50", "1"), [], ("4.50", "1"), "bo (it had 1, and ours is 3)"),
    ],
)
def test_an_excuse_or_another_score_stays_without_the_teachers_word(cells, options, after, message):
    set_and_answer(CANVAS.format(*cells))
    output, errors = gradebook(*options)
    assert table(output) == table(CANVAS.format(*after)) and message in errors


def test_canvass_test_student_gets_no_sheet():
    assert "Wrote 2 sheets" in set_and_answer(CANVAS.format("", ""))[1]
    assert "Warning" not in gradebook()[1]


@pytest.mark.parametrize(
    ("header", "participant", "maximum", "delimiter"),
    [
        (ENGLISH, "Participant ", "9.00", ","),
        (ENGLISH, "Participant ", "9.00", ";"),
        (SPANISH, "Participante", "9,00", ";"),
        (JAPANESE, "参加者", "9.00", ","),
    ],
)
def test_moodle_is_known_by_its_shape_and_other_cells_go_back_as_they_came(
    header, participant, maximum, delimiter
):
    worksheet = moodle(header, participant, maximum, delimiter)
    set_and_answer(worksheet)
    expected = table(worksheet, delimiter)
    expected[1][4] = "9"
    expected[2][4] = "6"
    assert table(gradebook()[0], delimiter) == expected


def test_a_score_always_has_a_decimal_point():
    set_and_answer(moodle(SPANISH, "Participante", "10,00", ";"))
    assert [row[4] for row in table(gradebook()[0], ";")[1:]] == ["10", "6.67"]


def test_a_grade_scale_is_refused_with_the_reason():
    set_and_answer(moodle(ENGLISH, "Participant ", "Not yet\nCompetent"))
    status, output, errors = run("mark", "set/keys", "in", "--roster=class.csv")
    assert (status, output) == (2, "") and "on a scale (Not yet, Competent)" in errors


def test_a_header_of_ours_is_guarded_against_formulas():
    set_and_answer("id\nada\nbo\n")
    assert table(gradebook("--column==SUM(A1)")[0])[0] == ["id", "'=SUM(A1)"]


@pytest.mark.parametrize(("name", "encoding"), [("Софья Ковалевская", "cp1251"), ("华罗庚", "gbk")])
def test_a_roster_that_is_not_unicode_says_what_was_assumed(name, encoding):
    roster = f"Name,ID\n{name},ada\nEmmy,bo\n".encode(encoding)
    _, output, errors = set_and_answer(roster)
    assert "Windows-1252" in output + errors and "--encoding" in output + errors
    assert roster.decode("cp1252").split("\n")[1].split(",")[0] in output + errors

    arguments = ["--assignment=a.toml", "--roster=class.csv", "--seed=s", "--out=set", "--force"]
    _, output, errors = run("worksheets", *arguments, f"--encoding={encoding}")
    assert name in Path("set/sheets/ada.txt").read_text() and "1252" not in output + errors
    assert table(gradebook(f"--encoding={encoding}")[0])[1] == [name, "ada", "4.5"]


def test_an_encoding_that_does_not_fit_or_does_not_exist_is_named():
    _, _, errors = set_and_answer("Name,ID\nZoë,ada\n".encode("cp1252"), "--encoding=utf-8")
    assert "line 2: this is not utf-8" in errors
    arguments = ["--roster=class.csv", "--seed=s", "--out=set", "--encoding=klingon"]
    assert "No encoding is called 'klingon'" in run("worksheets", *arguments)[2]
