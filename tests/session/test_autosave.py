import errno
import os
import shutil
from pathlib import Path

import pytest

from tutor.formats.sources import load
from tutor.session.autosave import Autosaver, resume, saved_work
from tutor.session.workspace import Study
from tutor.system.errors import TutorError
from tutor.system.files import state_folder, write_file

STORED = Path(__file__).parents[1] / "stored"


def edit_and_save(source, value):
    study = Study(load(source))
    saver = Autosaver(study)
    study.set_value(next(study.tree.leaves()), value)
    study.set_settings(convention="cs188")
    study.go(5)
    saver.note_change()
    saver.flush()
    return study, saver


def test_the_tree_settings_and_step_come_back():
    study, _ = edit_and_save("chance", "7/3")
    again = resume([])
    assert (again.index, again.settings) == (5, study.settings)
    assert list(again.trace) == list(study.trace)


def test_copies_keep_their_work_apart():
    edit_and_save("tie", "77")
    edit_and_save("ragged", "88")
    assert {work.title for work in saved_work([])} == {"A tie", "A ragged tree"}


def test_opening_another_tree_does_not_replace_an_edited_one():
    study, saver = edit_and_save("tie", "77")
    study.open(load("ragged"), "the opening")
    saver.note_change()
    saver.flush()
    assert any("77" in work.text for work in saved_work([]))


@pytest.mark.parametrize("damage", [b"", b"\xff\0", b"[]", b'{"version": 1}', b'{"version": 99}'])
def test_a_damaged_file_is_skipped_with_a_notice_and_left_alone(damage):
    edit_and_save("tie", "77")
    damaged, notices = state_folder() / "work" / "newer.json", []
    damaged.write_bytes(damage)
    os.utime(damaged, (2**31 - 1, 2**31 - 1))
    assert resume(notices).document.title == "A tie"
    assert "skipped" in notices[0] and damaged.read_bytes() == damage


def test_a_full_disk_loses_nothing_and_gives_a_notice(monkeypatch, tmp_path):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "mine").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TutorError, match="No space left"):
        write_file(tmp_path / "mine", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    assert "No space left" in edit_and_save("tie", "77")[1].take_notice()


def test_version_1_of_the_tree_file_still_opens_whole():
    document = load(str(STORED / "v1" / "everything.tree"))
    tree = document.tree
    assert document[2:5] == ("Everything", "Each feature once.", "The minimax-tutor project")
    assert document.settings == ("alphabeta", "strict", "before", "hard", "right", 2)
    assert [tree.name(n) for n in range(4)] == ["top", "a roll", "B", "end"]
    assert [kind.value for kind in tree.kinds[:3]] == ["min", "chance", "min"]
    assert [str(tree.value(n)) for n in range(3, 8)] == ["-inf", "5/2", "1/3", "None", "4"]
    assert (tree.value(2), tree.move(1), str(tree.probability(4))) == (7, "roll", "1/4")


def test_version_1_of_saved_work_still_resumes():
    shutil.copytree(STORED / "v1" / "state", state_folder())
    study = resume([])
    assert (study.index, study.is_edited, study.settings.preset) == (5, True, "cs188")
    assert (study.document.title, study.tree.value(4)) == ("A tie", 77)
