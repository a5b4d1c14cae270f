import errno
import json
import os
import shutil
import signal
import sys
import time
from fractions import Fraction
from pathlib import Path

import pytest

from tests.support.pilot import run_tutor, screen_text, screen_words, type_text
from tests.support.sampling import sampled
from tests.support.terminal import Terminal, run
from tutor.formats.sources import load
from tutor.session import changes
from tutor.session.saved_work import SAVED_TREES, resume, saved_trees
from tutor.session.session import Session
from tutor.session.workspace import Workspace
from tutor.system.errors import TutorError
from tutor.system.files import state_folder, write_file

STORED = Path(__file__).parents[1] / "stored"


def edit_and_save(source, value):
    session = Session(workspace := Workspace(load(source)))
    workspace.apply(changes.with_values(workspace.document, next(workspace.tree.leaves()), value))
    workspace.apply(changes.with_setting(workspace.document, "convention", "cs188"))
    workspace.cursor.go(5)
    session.autosave(workspace)
    session.save()
    return session


def is_saved_as_edited(text):
    return any(text in saved.text and saved.is_edited for saved in saved_trees([]))


def test_the_tree_settings_and_step_come_back():
    left = edit_and_save("chance", "7/3").workspace
    again = resume([])
    assert (again.cursor.index, again.settings) == (5, left.settings)
    assert list(again.cursor.trace) == list(left.cursor.trace)


def test_copies_keep_their_work_apart():
    edit_and_save("tie", "77")
    edit_and_save("ragged", "88")
    assert {saved.title for saved in saved_trees([])} == {"A tie", "A ragged tree"}


@pytest.mark.parametrize(
    "keys",
    sampled(
        [
            "e 7 7 e O j j j enter",
            "v 7 7 space 1 ctrl+d u",
            "v 7 7 space 1 ctrl+d u m",
            "e 7 7 e n enter u",
            "e 7 7 e r r",
            "4 enter 1 enter s n 1 enter e 7 7 e q q",
            "L j enter enter e 7 7 e q",
        ],
        every=4,
    ),
    ids=[
        "opening",
        "undone",
        "undone, and another edit",
        "a new one undone",
        "random",
        "game",
        "lesson",
    ],
)
async def test_no_tree_takes_the_place_of_an_edited_one(keys):
    async with run_tutor() as pilot:
        await pilot.press(*keys.split())
    assert is_saved_as_edited("77")


async def test_an_edited_tree_can_be_opened_however_much_is_newer():
    edit_and_save("tie", "77")
    os.utime(SAVED_TREES.paths()[0], (1, 1))
    for number in range(400):
        tree = {"title": "", "step": 1, "edited": number % 2 == 0, "tree": f"[{number}, -1]"}
        SAVED_TREES.write(SAVED_TREES.folder / f"{number}.json", tree)
    async with run_tutor() as pilot:
        await pilot.press("5")
        await type_text(pilot, "edited tie\n")
        assert "77" in screen_text(pilot)


def test_a_full_folder_is_said_all_the_while_and_unsaved_trees_are_printed():
    full = "import os; os.fsync = lambda _: os.write(os.open('/dev/full', 1), b'x')\n"
    full += "import tutor.__main__"
    for stop in ("q", None):
        with Terminal(command=[sys.executable, "-c", full]) as terminal:
            terminal.expect("step 1/").send("e77\re").expect("not being saved")
            terminal.send("Ojjj\rll").expect("step 3/").expect("not being saved")
            if stop:
                terminal.send(stop)
            else:
                terminal.process.terminate()
            terminal.status()
            assert b"[77, 4]" in terminal.received


def test_the_warning_goes_once_saving_works_again(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: os.close(-1))
        session = edit_and_save("tie", "77")
        assert "not being saved" in session.warning
    session.save()
    assert not session.exit_message() and is_saved_as_edited("77")


@pytest.mark.parametrize(
    "newer", [{"version": 2}, {"version": 1, "you": "max", "tree": "minimax-tutor tree 2"}]
)
async def test_a_game_from_a_newer_version_is_not_skipped_in_silence(newer):
    (state_folder() / "games").mkdir(parents=True)
    (path := (state_folder() / "games" / "newer.json")).write_text(json.dumps(newer))
    assert "skipped" in run("play", "--resume", "--plain")[2]
    run("play", "nim", "--plain", input="A1\n")
    os.utime(path, (2**31 - 1, 2**31 - 1))
    assert "skipped" in run("play", "--resume", "--plain")[1]
    async with run_tutor() as pilot:
        await pilot.press("4")
        assert "skipped" in screen_words(pilot)


async def test_a_lesson_is_taken_up_at_the_screen_that_was_reached():
    async with run_tutor() as pilot:
        await pilot.press("L", "enter", "enter", "enter")
    async with run_tutor() as pilot:
        await pilot.press("L")
        assert "at screen 3" in screen_text(pilot)
        await pilot.press("enter")
        assert "3 of 9" in screen_text(pilot)
    assert "3 of 9" in run("learn", "1", "--plain")[1]
    assert "1 of 9" in run("learn", "1", "--plain", "--restart")[1]


async def test_version_1_of_the_small_records_still_counts():
    shutil.copytree(STORED / "v1" / "state", state_folder())
    async with run_tutor() as pilot:
        await pilot.press("2")
        assert pilot.app.theme == "projector"
        assert "✓ 2 Minimax: the best move" in screen_words(pilot)
        assert "◐ 5 Alpha-beta: a first cut" in screen_words(pilot)
        Path("mine.txt").write_text("[1, 2]")
        await pilot.press("5")
        await type_text(pilot, "mine")
        assert "mine.txt" in screen_text(pilot)
        assert load(str(STORED / "v1" / "deepening.tree")).settings.choice("reorder") == "root"


@pytest.mark.parametrize("damage", [b"", b"\xff\0", b"[]", b'{"version": 1}', b'{"version": 99}'])
def test_a_damaged_file_is_skipped_with_a_notice_and_left_alone(damage):
    edit_and_save("tie", "77")
    damaged = state_folder() / "work" / "newer.json"
    notices = []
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
    assert "No space left" in edit_and_save("tie", "77").warning


def test_version_1_of_the_tree_file_still_opens_whole():
    document = load(str(STORED / "v1" / "everything.tree"))
    tree = document.tree
    assert document.title == "Everything"
    assert document.about == "Each feature once."
    assert document.credit == "The minimax-tutor project"
    assert document.settings[:6] == ("alphabeta", "strict", "before", "hard", "right", 2)
    assert [tree.name(n) for n in range(4)] == ["top", "a roll", "B", "end"]
    assert [kind.value for kind in tree.kinds[:3]] == ["min", "chance", "min"]
    assert [str(tree.value(n)) for n in range(3, 8)] == ["-inf", "5/2", "1/3", "None", "4"]
    assert (tree.value(2), tree.move(1), str(tree.probability(4))) == (7, "roll", "1/4")


def test_version_1_of_saved_work_still_resumes():
    shutil.copytree(STORED / "v1" / "state", state_folder())
    workspace = resume([])
    assert (workspace.cursor.index, workspace.work.is_edited, workspace.settings.preset) == (
        5,
        True,
        "cs188",
    )
    assert (workspace.document.title, workspace.tree.value(4)) == ("A tie", 77)


async def test_a_tree_half_typed_is_there_next_time():
    async with run_tutor() as pilot:
        await pilot.press("v")
        await type_text(pilot, "[[7,8],")
        await pilot.press("ctrl+c")
    async with run_tutor() as pilot:
        await pilot.press("v", "right")
        await type_text(pilot, "1]")
        await pilot.press("ctrl+d", "G")
        assert "Value 7" in screen_text(pilot)
        await pilot.press("v")
        assert "[[7" not in screen_text(pilot)


def test_a_hang_up_during_the_last_save_loses_nothing():
    slow = "import os, time; os.fsync = lambda _: time.sleep(2); import tutor.__main__"
    with Terminal(command=[sys.executable, "-c", slow]) as terminal:
        terminal.expect("step 1/").send("e77\rq").until(lambda: b"Saving your" in terminal.received)
        terminal.process.send_signal(signal.SIGCONT)  # as the kernel does, beside SIGHUP
        time.sleep(0.2)
        terminal.hang_up()
        terminal.process.wait()
    assert is_saved_as_edited("77")


def test_version_1_trees_with_counts_tuples_and_unknowns_open_whole():
    counts, tuples, unknowns = (
        load(str(STORED / "v1" / f"{name}.tree")) for name in ("counts", "tuples", "unknowns")
    )
    assert counts.tree.playout_counts == {0: (-3, 10), 1: (4, 7), 2: (-1, 3)}
    assert dict(counts.settings.active_options) == {
        "exploration": "sqrt2",
        "seed": "week3",
        "expand": "all",
        "rewards": "1,0,-1",
        "playouts": "win,draw",
    }
    assert tuples.tree.utilities == {2: (0, Fraction(1, 3), 2), 3: (1, 2, 6), 4: (4, 2, 3)}
    assert unknowns.tree.unknowns == {2: "y", 3: "x"}
    assert dict(unknowns.settings.active_options) == {
        "window": "0,8",
        "bounds": "-9,9",
        "let": "y=2",
    }
