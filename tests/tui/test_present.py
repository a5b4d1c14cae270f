import os
import shutil
from pathlib import Path
from random import Random

import pytest

from tests.support.pilot import run_tutor, screen_text, screen_words
from tests.support.sampling import sampled
from tests.support.screen import Screen
from tests.support.terminal import Terminal, run
from tutor import api
from tutor.learning.lessons.loader import bundled_lessons
from tutor.session.lecture import read_lecture
from tutor.session.lecture_bookmark import LECTURE_PLACES, LectureBookmark
from tutor.session.saved_work import saved_trees
from tutor.system.errors import TutorError


def seen(lecture):
    lecture.workspace.cursor.recording.wait(60)
    return lecture.number, lecture.workspace.cursor.index


def to_the_end(move, lecture):
    places = [seen(lecture)]
    with pytest.raises(TutorError, match="That was the"):
        while True:
            move()
            places.append(seen(lecture))
    return places


@pytest.mark.parametrize("number", range(1, len(bundled_lessons()) + 1))
def test_two_keys_go_through_a_lesson_and_back_and_no_key_is_named(number):
    lecture = read_lecture([str(number), "tie"], {})
    places = to_the_end(lecture.forward, lecture)
    assert len(set(places)) == len(places) and to_the_end(lecture.back, lecture) == places[::-1]
    assert not any("Press " in slide.caption.why for slide in lecture.slides if slide.caption)


@pytest.mark.parametrize("number", sampled(range(1, len(bundled_lessons()) + 1), every=9))
async def test_every_slide_of_a_lesson_fits_at_80_by_24(number):
    lecture = read_lecture([str(number)], {})
    async with run_tutor(at=("explore", lecture)) as pilot:
        for slide in lecture.slides:
            assert not slide.caption or " ".join(slide.caption.why.split()) in screen_words(
                pilot
            ), screen_text(pilot)
            await pilot.press("]")


def test_a_folder_comes_in_the_order_of_its_names_and_says_what_it_leaves_out():
    Path("talk").mkdir()
    for name, text in {
        "10.tree": "[1,2]",
        "2.txt": "[3,4]",
        "notes.md": "[",
        ".hidden": "[",
    }.items():
        Path("talk", name).write_text(text)
    Path("talk/3.toml").write_text(run("template", "lesson")[1], "utf-8")
    lecture = read_lecture(["talk"], {})
    assert [*dict.fromkeys(slide.title for slide in lecture.slides)] == ["2", "My lesson", "10"]
    assert len(lecture.notes) == 1 and lecture.notes[0].startswith("Left out notes.md")


def test_what_cannot_be_shown_is_refused_before_the_lecture():
    Path("empty").mkdir()
    assert "holds no tree and no lesson" in run("present", "empty")[2]
    assert "blank" in run("present", "tie", "[1,?]")[2]


async def test_a_hidden_result_is_nowhere_on_the_screen():
    lecture = read_lecture(["[[3,5],[2,9]]"], {})
    async with run_tutor(at=("explore", lecture)) as pilot:
        await pilot.press("b")
        questions = []
        while "Value 3" not in screen_text(pilot):
            await pilot.press("pagedown")
            if lecture.question:
                questions.append(lecture.question.why)
                assert "Predict" in screen_text(pilot)
                assert "yes: cut" not in screen_words(pilot)
                assert "cut here" not in lecture.question.why or "╳" not in screen_text(pilot)
                assert "What is β at C" not in lecture.question.why or "β=2" not in screen_text(
                    pilot
                )
        assert {"Does C cut here?", "What is β at C now?"} <= set(questions)


async def test_a_clickers_other_buttons_do_nothing():
    async with run_tutor(at=("explore", read_lecture(["tie"], {}))) as pilot:
        before = screen_text(pilot)
        await pilot.press("f5", "escape")
        assert screen_text(pilot) == before


async def test_a_larger_window_has_larger_numbers():
    for size, has_large_numbers in [((200, 55), True), ((60, 18), False)]:
        async with run_tutor(at=("explore", read_lecture(["tie"], {})), size=size) as pilot:
            assert ("╺━┛" in screen_text(pilot)) == has_large_numbers


def test_a_lecture_can_be_followed_in_plain_mode():
    status, output, _ = run("present", "5", "--plain", input="\n\nb\npredict\n\n")
    assert status == 0 and "Alpha-beta: a first cut" in output
    assert "hidden at first" in output


# What if?


def lecture_screen(*sources):
    lecture = read_lecture(sources, {})
    return lecture, Screen(at=("explore", lecture))


def test_a_changed_leaf_is_searched_from_where_it_is_read_and_one_key_returns():
    lecture, screen = lecture_screen("aima-5-2", "tie")
    at_the_cut = screen.press("c").text
    screen.press("e").type("H=7").press("enter")
    assert (
        "what if?" in screen.text and "H is a leaf, so its value is simply read: 7" in screen.words
    )
    screen.press("G")
    changed = api.solve("[[3,12,8],[7,4,6],[14,5,2]]")
    assert f"Value {changed['value']}" in screen.words and changed["value"] == 4
    assert "Press r to return" in screen.press("right").words and lecture.number == 0
    assert screen.press("a p r").text == at_the_cut
    assert lecture.slide.document.tree.value(7) == 2


def test_a_leaf_that_has_not_been_read_is_changed_without_moving():
    _, screen = lecture_screen("aima-5-2")
    screen.press("c").double_click_on(" 14 ").type("1").press("enter")
    assert "what if? · step 24/" in screen.text and "yes: cut" in screen.words


def test_another_algorithm_goes_on_from_the_same_node():
    _, screen = lecture_screen("aima-5-2")
    assert "v = min(∞, 2) = 2" in screen.press("c a").words and "minimax" in screen.text
    assert "I = 4" in screen.press("right").words


def test_a_lessons_text_is_not_shown_of_a_tree_that_has_been_changed():
    lecture, screen = lecture_screen("5")
    prepared = screen.press("] ]").text
    caption = " ".join(lecture.slide.caption.why.split())
    assert caption in screen.words and caption not in screen.press("a").words
    assert screen.press("right left q").text == prepared


def test_while_predicting_a_change_gives_no_result_away_and_the_question_comes_back():
    _, screen = lecture_screen("aima-5-2")
    question = screen.press("c left left b right").text
    assert "Does C cut here?" in question
    screen.press("e").type("K 1").press("enter")
    assert "Does C cut here?" in screen.text and "╳" not in screen.text
    assert screen.press("r").text == question


@pytest.mark.parametrize(
    ("text", "message"),
    [("7", "as in E=1"), ("Z=1", "'Z'"), ("B=1", "B is not a leaf"), ("H=2", "already")],
)
def test_a_change_that_cannot_be_made_leaves_the_lecture_as_it_was(text, message):
    lecture, screen = lecture_screen("aima-5-2")
    assert message in screen.press("e").type(text).press("enter").words
    assert not lecture.is_on_detour


def test_a_changed_tree_is_kept_and_plain_mode_has_the_same_detours():
    commands = "\n" * 4 + "value E=1\ncode\nreturn\nalgorithm\nq\n"
    output = run("present", "aima-5-2", "--plain", input=commands)[1]
    assert "E = 1" in output and "(now)" in output and "minimax, changed: type return" in output
    assert [saved.load().tree.value(4) for saved in saved_trees([])] == [1]


# A dropped connection


@pytest.mark.parametrize("signal", ["hang-up", "none: the old process lives on"])
def test_a_lecture_resumes_after_a_dropped_connection_but_not_after_a_quit(signal):
    arguments = ["present", "tie", "aima-5-2"]
    with Terminal(*arguments) as old:
        old.expect("step 1/")
        old.send("]ceH=7\r")
        old.expect("what if? · step 20/")
        if signal == "hang-up":
            old.hang_up()
            old.process.wait(30)
        else:
            old.until(
                lambda: any('changed_step": 19' in p.read_text() for p in LECTURE_PLACES.paths())
            )
        with Terminal(*arguments) as new:
            new.expect("Resumed where")
            new.expect("what if? · step 20/")
            new.send("r")
            new.expect("2 of 2 · step 24/")
            new.send("q")
            assert new.status() == 0
    assert LECTURE_PLACES.paths() == []


def bookmark_at_a_cut(*sources, **options):
    lecture = read_lecture(sources, options)
    bookmark = LectureBookmark(lecture, sources)
    lecture.workspace.cursor.go(23)
    lecture.follow_workspace()
    bookmark.schedule_save()
    bookmark.flush()
    return LECTURE_PLACES.paths()[0]


def resumed(*sources, **options):
    lecture = read_lecture(sources, options)
    return lecture if LectureBookmark(lecture, sources).resume() else None


def test_only_the_same_lecture_resumes_and_only_on_the_same_day():
    path = bookmark_at_a_cut("aima-5-2")
    assert resumed("aima-5-2").workspace.cursor.index == 23
    assert not resumed("aima-5-2", "tie") and not resumed("aima-5-2", convention="cs188")
    a_day_ago = path.stat().st_mtime - 24 * 60 * 60
    os.utime(path, (a_day_ago, a_day_ago))
    assert not resumed("aima-5-2")


@pytest.mark.parametrize(("old", "new"), [('"slide": 0', '"slide": 7'), ("23", "-5"), ("{", "")])
def test_a_damaged_place_is_reported_and_the_lecture_starts(old, new):
    path = bookmark_at_a_cut("aima-5-2")
    path.write_text(path.read_text().replace(old, new))
    status, output, _ = run("present", "aima-5-2", "--plain")
    assert status == 0 and "is damaged" in output and "MAX moves at A" in output


def test_a_stored_place_of_version_1_opens():
    sample = Path(__file__).parent.parent / "stored" / "lecture" / "place.json"
    shutil.copyfile(sample, bookmark_at_a_cut("aima-5-2"))
    lecture = resumed("aima-5-2")
    assert lecture.is_on_detour and lecture.workspace.tree.value(7) == 7 and lecture.shows_code
    lecture.return_to_prepared()
    assert lecture.workspace.cursor.index == 23


# Exporting from the tutor


@pytest.mark.parametrize("keys", ["right", "right right", "right right right"])
def test_a_figure_such_as_the_blank_one_never_becomes_a_page_with_the_answer(keys):
    screen = Screen("aima-5-2").press(f"x {keys} enter ctrl+u").type("exam.html").press("enter")
    assert "shows every step, with the answer" in screen.words and not Path("exam.html").exists()


def test_x_exports_a_page_and_a_range_of_slides():
    screen = Screen("aima-5-2").press("x left enter enter")
    assert "Exported aima-figure-5-2-steps.html" in screen.words
    assert Path("aima-figure-5-2-steps.html").read_text("utf-8").count("<li id=") == 47
    screen.press("x left down left down ctrl+u").type("9-3").press("down")
    assert "earlier step first" in screen.words
    screen.press("ctrl+u").type("3-9").press("down right right enter enter")
    assert Path("aima-figure-5-2-steps.tex").read_text().count(r"\begin{frame}") == 7


@pytest.mark.parametrize("seed", sampled(range(12), every=7))
def test_any_detour_can_be_stored_and_returned_from(seed):
    random = Random(seed)
    sources = random.choice(
        [["aima-5-2", "12"], ["17"], ["deepening", "nim-table"], ["3", "chance"]]
    )
    lecture, screen = lecture_screen(*sources)
    bookmark = screen.app.session.lecture_bookmark = LectureBookmark(lecture, sources)
    screen.press(random.choice(["b", "f12"]))
    changes = ["a", "A down enter", "A up enter", "s down right enter", "u"]
    edits = [f"e ctrl+u E = {value} enter escape" for value in "1?x"]
    for _ in range(6):
        prepared = screen.press(random.choice(["]", "right right right", "G"]) + " f12").text
        for _ in range(4):
            screen.press(
                random.choice(changes if lecture.workspace.tree.is_lazy else changes + edits)
            )
            if lecture.is_on_detour:
                screen.press(random.choice(["right right", "left", "G", "c", "p"]))
        bookmark.flush()
        assert not lecture.is_on_detour or resumed(*sources).is_on_detour
        assert screen.press("r f12").text == prepared
