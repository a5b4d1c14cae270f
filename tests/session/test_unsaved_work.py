"""A half-made board outlives a hang-up, and work that a full disk refuses is printed."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from tests.support.pilot import run_tutor, screen_text, screen_words, type_text
from tests.support.terminal import Terminal
from tutor.formats.document import game_document
from tutor.formats.sources import example
from tutor.games.position import load_position
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.step_practice import StepPractice
from tutor.session.session import Session
from tutor.session.setting_up import SAVED_BOARDS, BoardDraft, BoardEditor

STORED_BOARDS = Path(__file__).parents[1] / "stored" / "v1" / "boards"


@pytest.fixture
def full_disk(monkeypatch):
    """Make every save fail. The fixture's value is a function that frees the disk again."""

    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    fsync = os.fsync
    monkeypatch.setattr(os, "fsync", fail)
    return lambda: monkeypatch.setattr(os, "fsync", fsync)


def game_in_progress():
    return game_document(load_position("tictactoe", moves="1 2 5 3"))


async def test_a_board_being_set_up_outlives_a_hang_up():
    with Terminal("play", "tictactoe") as terminal:
        terminal.expect("edit board").send("z").expect("setting up").send("x\x1b[Cx")
        terminal.expect(".../.../XX.").hang_up()
        terminal.process.wait(30)
    async with run_tutor(game_in_progress()) as pilot:
        await pilot.press("e")
        assert "left unfinished" in screen_words(pilot)
        assert ".../.../XX." in screen_text(pilot)


@pytest.mark.parametrize("ending", ["enter", "escape"])
async def test_a_board_that_is_accepted_or_cancelled_is_forgotten(ending):
    async with run_tutor(game_in_progress()) as pilot:
        await pilot.press("e", "x")
        assert len(SAVED_BOARDS.paths()) == 1
        await pilot.press(*ending.split())
    assert SAVED_BOARDS.paths() == []


@pytest.mark.parametrize(
    ("game", "start", "moves"),
    [
        ("tictactoe", "", "5"),
        ("connect4", "", "4 4"),
        ("nim", "30 2, take at most 3", ""),
        ("checkers", "", "11-15"),
        ("chess", "", "e4"),
    ],
)
def test_each_games_board_comes_back_as_it_was_left(game, start, moves):
    left = BoardEditor(load_position(game, start, moves))
    draft = BoardDraft(left)
    left.toggle()
    left.is_first_players_turn = not left.is_first_players_turn
    draft.save()
    other_game = "nim" if game != "nim" else "tictactoe"
    assert not BoardDraft(BoardEditor(load_position(other_game))).restore()
    again = BoardEditor(load_position(game))
    assert BoardDraft(again).restore()
    assert (again.rows, again.text) == (left.rows, left.text)


def test_version_1_of_a_saved_board_opens_whole():
    shutil.copytree(STORED_BOARDS, SAVED_BOARDS.folder)
    board = BoardEditor(load_position("nim"))
    assert BoardDraft(board).restore()
    assert board.text == "3 2, last stick loses, Player 2 to move"


@pytest.mark.parametrize("damage", [{"rows": []}, {"rows": ["X", 1]}, {"start": "nonsense"}])
def test_a_damaged_board_is_skipped(damage):
    record = {"game": "tictactoe", "start": "", "rows": ["X.."] * 3, "first_to_move": True}
    SAVED_BOARDS.folder.mkdir(parents=True)
    SAVED_BOARDS.new_path().write_text(json.dumps({"version": 1, **record, **damage}))
    assert not BoardDraft(BoardEditor(load_position("tictactoe"))).restore()


async def test_a_board_that_cannot_be_saved_is_printed(full_disk):
    async with run_tutor(game_in_progress()) as pilot:
        await pilot.press("e", "x")
        assert "not being saved" in screen_words(pilot)
        assert "XOO/.X./X.." in pilot.app.session.exit_message()


async def test_exam_answers_that_cannot_be_saved_are_printed_with_their_tree(full_disk):
    exam = Exam()
    exam.start(example("aima-5-2"), "values")
    async with run_tutor(at=("practise", exam)) as pilot:
        await type_text(pilot, "42")
    printed = pilot.app.session.exit_message()
    assert "B = 42" in printed
    assert "14" in printed


def test_unsaved_answers_outlast_the_next_tree_and_are_saved_once_there_is_room(full_disk):
    session = Session()
    practice = StepPractice()
    practice.start(example("aima-5-2"), "values")
    session.add_practice(practice)
    practice.round.answer("42")
    practice.save()
    practice.start_next("values")
    session.add_practice(Exam())
    assert "Question 1: 42" in session.exit_message()
    full_disk()
    session.close()
    assert session.exit_message() == "" and StepPractice().unfinished()
