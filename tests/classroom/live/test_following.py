"""A student's copy replays the teacher's lecture."""

from pathlib import Path

import pytest

from tests.support.lab import follow
from tests.support.sampling import sampled
from tests.support.terminal import wait_until
from tutor.explain.phrases import node_name
from tutor.formats.sources import example_names
from tutor.learning.lessons.loader import bundled_lessons
from tutor.render.terminal.outline import outline
from tutor.session import changes
from tutor.system.consent import allow
from tutor.system.errors import TutorError

LESSON_NUMBERS = [str(number) for number in range(1, len(bundled_lessons()) + 1)]


def shown(lecture):
    lecture.workspace.cursor.recording.wait()
    frame, highlights = lecture.picture()
    pointed_at = [
        node_name(frame.tree, node) for node in (highlights.selected, highlights.asked) if node >= 0
    ]
    text = lecture.explanation()
    return lecture.title, lecture.place_text, text[:2], pointed_at, list(outline(frame))


def catches_up(student, teacher):
    teacher.lecture.workspace.cursor.recording.wait()
    teacher.catch_up()
    sent = teacher._server._lecture
    follow(student, lambda: student.client.update[1:4] == sent[1:4])
    student.catch_up()
    assert shown(student.lecture) == shown(teacher.lecture)


@pytest.mark.parametrize("source", sampled([*example_names(), *LESSON_NUMBERS], every=20))
def test_a_student_sees_what_the_teacher_sees(classroom, source):
    teacher = classroom.host(source)
    teacher.lecture.predicts = True
    student = classroom.join("Ada")
    for _ in range(40):
        catches_up(student, teacher)
        try:
            teacher.lecture.forward()
        except TutorError:
            break


def test_a_what_if_is_followed_and_a_late_student_is_brought_up_to_date(classroom):
    teacher = classroom.host("deep-cut", "tie")
    early = classroom.join("Ada")
    classroom.go_to(20)
    workspace = teacher.lecture.workspace
    workspace.apply(changes.with_values(workspace.document, 1, "0"))
    catches_up(early, teacher)
    late = classroom.join("Bo")
    assert late.lecture.place_text == "what if?"
    assert shown(late.lecture) == shown(teacher.lecture)


def test_a_student_who_steps_away_stays_there_until_they_return(classroom):
    teacher = classroom.host("deep-cut", "tie")
    classroom.go_to(5)
    student = classroom.join("Ada")
    student.lecture.step(-1)
    student.catch_up()
    teacher.lecture.turn_to(1)
    teacher.catch_up()
    follow(student, lambda: student.client.update.slide.place == "2 of 2")
    student.catch_up()
    assert (student.lecture.title, student.lecture.workspace.cursor.index) == ("A deep cut", 4)
    assert teacher.lecture.workspace.cursor.index == 0
    student.lecture.rejoin()
    assert shown(student.lecture) == shown(teacher.lecture)


def test_a_student_cannot_look_past_the_teacher_or_at_a_hidden_result(classroom):
    teacher = classroom.host()
    classroom.go_to(1)
    teacher.lecture.predicts = True
    teacher.lecture.forward()
    teacher.catch_up()
    student = classroom.join("Ada")
    assert "v = max(-∞, 10) = ?" in student.lecture.explanation().working
    with pytest.raises(TutorError, match="not gone any further"):
        student.lecture.step(1)
    student.lecture.workspace.cursor.go(30)  # as a click on the timeline does
    student.lecture.workspace.cursor.selected = 0
    student.catch_up()
    assert student.lecture.picture()[0].index == 1


def test_only_a_steps_number_is_sent_after_the_tree(classroom):
    classroom.host()
    client = classroom.raw_student("Ada")
    assert client.state["tree"].startswith("minimax-tutor tree")
    classroom.go_to(17)
    assert client.read() == {"type": "Update", "step": {"step": 17}}


def test_a_student_goes_on_when_the_teacher_is_gone_and_follows_again(classroom):
    classroom.host()
    classroom.go_to(9)
    student = classroom.join("Ada")
    classroom.teacher.close()
    wait_until(lambda: not student.client.is_connected)
    assert "not connected" in student.status().text
    assert student.lecture.workspace.cursor.index == 9
    classroom.host()
    classroom.go_to(12)
    follow(student, lambda: student.lecture.workspace.cursor.index == 12)
    assert len(classroom.teacher.lab.students) == 1


def test_a_lecture_that_needs_the_teachers_code_is_not_shared(classroom):
    Path("mine.py").write_text("def evaluate(board):\n    return 0\n")
    Path("game.tree").write_text(
        "minimax-tutor tree 1\ngame: tictactoe\ndepth: 1\nevaluate: mine.py\n"
    )
    allow("mine.py")
    with pytest.raises(TutorError, match="code is never sent"):
        classroom.host("game.tree")


def test_the_teachers_own_words_in_a_file_are_not_sent(classroom):
    Path("quiz.tree").write_text("minimax-tutor tree 1\nabout: the answer is 5\n\nA max [3, 5]\n")
    classroom.host("quiz.tree")
    classroom.ask()
    assert b"the answer is" not in classroom.raw_student("Ada").received
