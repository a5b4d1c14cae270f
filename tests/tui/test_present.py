from pathlib import Path

import pytest

from tests.support.sampling import sampled
from tests.support.screen import Screen
from tests.support.terminal import run
from tutor.learning.lessons.loader import bundled_lessons
from tutor.session.lecture import read_lecture
from tutor.system.errors import TutorError


def seen(talk):
    talk.workspace.cursor.recording.wait(60)
    return talk.number, talk.workspace.cursor.index


def to_the_end(move, talk):
    places = [seen(talk)]
    with pytest.raises(TutorError, match="That was the"):
        while True:
            move()
            places.append(seen(talk))
    return places


@pytest.mark.parametrize("number", range(1, len(bundled_lessons()) + 1))
def test_two_keys_go_through_a_lesson_and_back_and_no_key_is_named(number):
    talk = read_lecture([str(number), "tie"], {})
    places = to_the_end(talk.forward, talk)
    assert len(set(places)) == len(places) and to_the_end(talk.back, talk) == places[::-1]
    assert not any("Press " in slide.caption.why for slide in talk.slides if slide.caption)


@pytest.mark.parametrize("number", sampled(range(1, len(bundled_lessons()) + 1), every=9))
def test_every_slide_of_a_lesson_fits_at_80_by_24(number):
    talk = read_lecture([str(number)], {})
    screen = Screen(at=("explore", talk))
    for slide in talk.slides:
        assert not slide.caption or " ".join(slide.caption.why.split()) in screen.words, screen.text
        screen.press("]")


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
    talk = read_lecture(["talk"], {})
    assert [*dict.fromkeys(slide.title for slide in talk.slides)] == ["2", "My lesson", "10"]
    assert len(talk.notes) == 1 and talk.notes[0].startswith("Left out notes.md")


def test_what_cannot_be_shown_is_refused_before_the_lecture():
    Path("empty").mkdir()
    assert "holds no tree and no lesson" in run("present", "empty")[2]
    assert "blank" in run("present", "tie", "[1,?]")[2]


def test_a_hidden_result_is_nowhere_on_the_screen():
    talk = read_lecture(["[[3,5],[2,9]]"], {})
    screen, questions = Screen(at=("explore", talk)).press("b"), []
    while "Value 3" not in screen.press("pagedown").text:
        if talk.question:
            questions.append(talk.question.why)
            assert "Predict" in screen.text and "yes: cut" not in screen.words
            assert "cut here" not in talk.question.why or "╳" not in screen.text
            assert "What is β at C" not in talk.question.why or "β=2" not in screen.text
    assert {"Does C cut here?", "What is β at C now?"} <= set(questions)


def test_a_clickers_other_buttons_do_nothing():
    screen = Screen(at=("explore", read_lecture(["tie"], {})))
    assert screen.text == screen.press("f5 escape").text


def test_a_larger_window_has_larger_numbers():
    def picture(size):
        return Screen(at=("explore", read_lecture(["tie"], {})), size=size).text

    assert "╺━┛" in picture((200, 55)) and "╺━┛" not in picture((60, 18))


def test_a_lecture_can_be_followed_in_plain_mode():
    status, output, _ = run("present", "5", "--plain", input="\n\nb\npredict\n\n")
    assert status == 0 and "A first cut" in output
    assert "hidden at first" in output
