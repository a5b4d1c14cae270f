"""Resuming a lab from its journal, and the files that it leaves."""

import os
import shutil
import time
from pathlib import Path

import pytest

from tutor.classroom.live import report
from tutor.classroom.live.journal import LabJournal
from tutor.classroom.live.lab import Lab
from tutor.learning.course.progress import Progress
from tutor.system.errors import TutorError
from tutor.system.files import state_folder

STORED = Path(__file__).parents[2] / "stored" / "live-lab"


def paused_lab(classroom):
    """Leave a lab with one answer paused, and return its journal's path."""
    teacher = classroom.host()
    client = classroom.raw_student("Ada")
    classroom.ask()
    client.answer(1, 1, texts=["10"])
    teacher.close()
    return teacher.lab.journal.path


def test_a_journal_that_is_cut_off_anywhere_keeps_every_whole_line(classroom):
    path = paused_lab(classroom)
    whole = path.read_bytes()
    for length in range(0, len(whole), 37):
        path.write_bytes(whole[:length])
        lab = Lab(classroom.name)
        lab.record(lab.opened)
        assert len(LabJournal(classroom.name).read()) >= whole[:length].count(b"\n") + 1


def test_a_damaged_line_is_reported_and_the_rest_is_kept(classroom):
    path = paused_lab(classroom)
    path.write_bytes(b"\xff{]\n" + path.read_bytes())
    teacher = classroom.host()
    assert "Passed over 1 damaged line in the lab's journal." in teacher.lecture.notes
    assert teacher.activity.headline == "1 of 1 answered"


def test_a_journal_from_a_later_version_is_left_alone(classroom):
    path = paused_lab(classroom)
    later = path.read_bytes().replace(b'"version":1', b'"version":2')
    path.write_bytes(later)
    with pytest.raises(TutorError, match="another version"):
        Lab(classroom.name)
    assert path.read_bytes() == later


def test_the_table_of_a_paused_lab_is_replaced_only_if_it_is_untouched(classroom):
    paused_lab(classroom)
    classroom.host().close()
    [table] = Path().glob("*.csv")
    table.write_text("my own notes")
    classroom.host()
    classroom.end()
    assert table.read_text() == "my own notes"
    assert "Ada" in table.with_stem(f"{table.stem}-2").read_text()


def test_a_lab_that_has_ended_or_is_another_days_is_not_resumed(classroom):
    path = paused_lab(classroom)
    classroom.host()
    classroom.end()
    assert not classroom.host().lab.students
    classroom.teacher.close()

    [finished] = path.parent.glob("finished/*")
    lines = finished.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(line for line in lines if b"Reported" not in line))  # as if killed
    os.utime(path, (0, time.time() - 13 * 60 * 60))
    teacher = classroom.host()
    assert not teacher.lab.students and "was never ended" in teacher.lecture.notes[0]
    assert ["Ada" in table.read_text() for table in Path().glob("*.csv")] == [True, True]


def test_the_table_goes_beside_the_journal_if_the_folder_is_gone(classroom, monkeypatch):
    os.mkdir("gone")
    monkeypatch.chdir("gone")
    os.rmdir("../gone")
    path = paused_lab(classroom)
    [table] = path.parent.glob("*.csv")
    assert str(table) in classroom.teacher.exit_message()


def test_the_stored_lab_and_its_students_work_still_open():
    shutil.copytree(STORED, state_folder())
    lab = Lab("week3")
    assert lab.journal.damaged_lines == 0
    _heading, *rows = report.csv_text(lab, 0).splitlines()
    assert rows == ["Ada,,13,11,,missing a deep cut,no,0,10,9,10,yes,2,2,5,yes"]
    progress = Progress()
    assert len(progress.attempts) == 3 and not progress.notices
