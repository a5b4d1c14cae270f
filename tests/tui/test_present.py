from pathlib import Path

import pytest

from tests.support.pilot import run_tutor, screen_text, screen_words
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.learning.lessons.loader import bundled_lessons
from tutor.session.lecture import read_lecture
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
