"""Polls, rounds and exams: what is marked, what is shown, and what is kept."""

import csv
import json
import stat
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.lab import follow, until_saved, work_of
from tests.support.learners import Careful, MissesDeepCuts, PassesUp
from tests.support.sampling import sampled
from tests.support.terminal import Terminal, run, wait_until
from tutor.classroom.live import marker, messages, report
from tutor.classroom.live.messages import ActivityPhase, Answers
from tutor.classroom.live.work import open_work
from tutor.core.panels import Ruler, find_panel
from tutor.formats.sources import example
from tutor.learning.course.progress import Progress
from tutor.learning.lessons.loader import find_lesson
from tutor.learning.practice.exam import Exam
from tutor.learning.practice.history import History
from tutor.learning.practice.levels import levels
from tutor.render.terminal.chart import Bar
from tutor.render.terminal.highlights import VALUE
from tutor.session import hosted_lab, joined_poll
from tutor.system.errors import TutorError

BEFORE_THE_DEEP_CUT = 18  # in the example deep-cut, where G has v = 4 and α = 10


def table_of(classroom):
    [path] = Path().glob(f"{classroom.name}*.csv")
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def answer_round(student, work, learner=Careful, count=99):
    while count and not work.is_over:
        work.round.answer(learner(work.round.question).typed())
        work.save()
        count -= 1
    until_saved(student)


def vote(student, activity, text):
    work_of(student, activity).answer(text)
    until_saved(student)


def test_a_poll_is_hidden_until_it_is_revealed_and_then_names_the_mistake(classroom):
    teacher = classroom.host()
    classroom.go_to(BEFORE_THE_DEEP_CUT)
    students = [classroom.join(name) for name in ("Ada", "Bo", "Cy", "Di")]
    classroom.ask()
    for student, text in zip(students, ("yes", "n", "No"), strict=False):
        vote(student, 1, text)
    activity = teacher.activity
    assert activity.headline == "3 of 4 answered"
    assert activity.bars() == [Bar("answered", 3)]
    assert activity.picture()[0].index == teacher.lecture.workspace.cursor.index == 18
    assert "deep cut" not in " ".join([*activity.lines(), *teacher.table_lines()])
    assert not students[0].standing.class_result

    teacher.reveal()
    assert activity.bars() == [
        Bar("yes", 1, True),
        Bar("no", 2, False, 'fits "missing a deep cut"'),
    ]
    assert not {"Ada", "Bo", "Cy", "Di"} & set(" ".join(activity.lines()).split())
    assert teacher.lecture.workspace.cursor.index == 20
    follow(students[1], lambda: students[1].phase is ActivityPhase.REVEALED)
    verdict = joined_poll.verdict(students[1], students[1].work)
    assert verdict.working == ["There is a cut here."] and "1 of 3 right" in verdict.why


def test_an_answer_can_be_changed_until_the_reveal_and_counts_once(classroom):
    teacher = classroom.host()
    student = classroom.join("Ada")
    classroom.ask()
    for text in ("3", "20/2"):
        vote(student, 1, text)
    teacher.reveal()
    assert teacher.activity.bars() == [Bar("10", 1, True)]
    [attempt] = History().attempts()
    assert attempt.marks == {"values": "1"}

    late = classroom.raw_student("Bo")
    assert "saved_revision" not in late.answer(1, 1, texts=["10"])
    assert teacher.activity.headline == "1 of 1 right"


def test_a_poll_asks_about_the_step_whose_result_is_hidden(classroom):
    teacher = classroom.host()
    classroom.go_to(1)
    teacher.lecture.predicts = True
    teacher.lecture.forward()
    classroom.ask()
    assert teacher.activity.title == "What is v at A now?"
    teacher.reveal()
    assert teacher.lecture.explanation().working == ["v = max(-∞, 10) = 10"]


@pytest.mark.parametrize("lesson", sampled([str(number) for number in range(1, 25)], every=12))
def test_on_a_lessons_screen_the_class_is_asked_the_lessons_own_question(classroom, lesson):
    teacher = classroom.host(lesson)
    student = classroom.join("Ada")
    screens = [screen for screen in find_lesson(lesson).screens if screen.ask]
    slides = [index for index, slide in enumerate(teacher.lecture.slides) if slide.asks]
    for number, (screen, index) in enumerate(zip(screens, slides, strict=True), 1):
        teacher.lecture.turn_to(index)
        teacher.lecture.workspace.cursor.recording.wait()
        classroom.ask()
        assert screen.ask.startswith(teacher.activity.title)
        vote(student, number, screen.answer)
        teacher.reveal()
        assert teacher.activity.headline == "1 of 1 right"
        assert len(teacher.activity.bars()) == 1
        assert f"Answer: {screen.answer}" in teacher.lecture.caption.working
        teacher.return_to_lecture()
    assert not Progress().notices
    if screens:
        total = f"- the lessons' own questions: {len(screens)} of {len(screens)}"
        assert total in report.summary_lines(teacher.lab)


def test_the_ruler_that_would_answer_a_lessons_question_is_hidden_everywhere(classroom):
    teacher = classroom.host("20")
    lecture = teacher.lecture
    index = next(i for i, s in enumerate(lecture.slides) if s.asks and "G pruned" in s.asks.ask)
    student = classroom.join("Ada")

    def has_ruler(shown, *arguments):
        return find_panel(shown.picture(*arguments)[0].presenter.panels(), Ruler) is not None

    lecture.turn_to(index)
    teacher.catch_up()
    classroom.ask()
    vote(student, 1, "B < min(5, A)")
    assert not any(map(has_ruler, (lecture, teacher.activity, student.lecture)))
    assert not has_ruler(student.work, False)
    assert "B = " in student.work.result.reasoning
    teacher.reveal()
    teacher.catch_up()
    follow(student, lambda: has_ruler(student.lecture))


def test_a_reveal_waits_for_an_answer_that_has_come_but_is_not_yet_marked(classroom, monkeypatch):
    teacher = classroom.host()
    client = classroom.raw_student("Ada")
    classroom.ask()
    client.until(lambda state: "activity" in state)
    is_marking = threading.Event()

    def open_slowly(activity):
        is_marking.set()
        time.sleep(0.3)
        return open_work(activity)

    monkeypatch.setattr(marker, "open_work", open_slowly)
    client.send("Answers", activity=1, revision=1, texts=["10"])
    wait_until(is_marking.is_set)
    teacher.reveal()
    assert teacher.activity.headline == "1 of 1 right"


def test_free_text_never_reaches_the_projector(classroom):
    Path("own.toml").write_text(
        'version = 1\ntitle = "T"\nthink = "Why?"\n[[screen]]\ntree = "[3, 5]"\nsay = "Look."\n'
        'ask = "Which way?"\nanswer = "uphill"\nthen = "Yes."\n'
    )
    teacher = classroom.host("own.toml")
    student = classroom.join("Ada")
    classroom.ask()
    vote(student, 1, "Bo is a fool")
    teacher.reveal()
    assert teacher.activity.bars() == [Bar("uphill", 0, True), Bar("something else", 1)]


def test_an_exams_marks_wait_until_the_teacher_has_stopped_it(classroom):
    teacher = classroom.host()
    student = classroom.join("Ada")
    classroom.set_work("exam")
    exam = work_of(student, 1)
    exam.hand_in()
    assert student.scene is student.lecture and not student.has_work
    exam.save()
    until_saved(student)
    teacher.reveal()
    follow(student, lambda: student.scene is exam)


def test_a_question_brings_a_student_back_and_shows_no_step_that_answers_it(classroom):
    classroom.host()
    classroom.go_to(22)
    student = classroom.join("Ada")
    student.lecture.step(-1)
    student.catch_up()
    classroom.go_to(BEFORE_THE_DEEP_CUT)
    classroom.ask()
    work_of(student, 1)
    assert student.lecture.workspace.cursor.index == BEFORE_THE_DEEP_CUT
    with pytest.raises(TutorError, match="not gone any further"):
        student.lecture.step(1)


def test_a_student_who_works_on_after_the_end_stays_connected(classroom, monkeypatch):
    monkeypatch.setattr(messages, "PING_INTERVAL", 0.3)
    classroom.host()
    student = classroom.join("Ada")
    [connection] = classroom.teacher._server._connections.values()
    pings = []
    monkeypatch.setattr(connection.writer, "write", pings.append)
    wait_until(lambda: student.client.send_answers(Answers(1)) or len(pings) > 1)


def test_the_table_can_be_watched_from_a_second_terminal(classroom):
    assert "You have no lab called" in run("present", "--share", classroom.name, "--watch")[2]
    teacher = classroom.host()
    student = classroom.join("Ada")
    with Terminal("present", "--share", classroom.name, "--watch") as watcher:
        watcher.expect("Nothing has been set yet").expect("Ada (")
        classroom.ask()
        vote(student, 1, "-3")
        watcher.expect("1 of 1    hidden")
        assert teacher.connected == {1}
        classroom.end()
        assert watcher.expect("has ended").status() == 0
    assert table_of(classroom)[0]["question_1_answer"] == "-3"


@pytest.mark.parametrize("level", sampled(list(levels()), every=8))
@pytest.mark.parametrize("trees", ["all", "each"])
def test_the_teachers_marks_are_the_students_own_at_every_level(
    classroom, monkeypatch, level, trees
):
    # The seed is fixed, since at some levels two random trees are now and then the same.
    monkeypatch.setattr(hosted_lab, "secrets", SimpleNamespace(token_hex=lambda size: "a seed"))
    teacher = classroom.host()
    students = [classroom.join(name) for name in ("Ada", "Bo")]
    classroom.set_work("round", level, trees)
    works = [work_of(student, 1) for student in students]
    assert (works[0].activity.tree == works[1].activity.tree) == (trees == "all")
    for student, work in zip(students, works, strict=True):
        quiz = work.round
        while not quiz.is_over:
            if len(quiz.results) % 3 == 2:
                quiz.hint()
            else:
                quiz.answer(quiz.question.answer_type.show(quiz.question.answer))
            work.save()
        until_saved(student)
        marks = teacher.lab.latest.answered[student.seat.student].marks
        count = len(quiz.questions)
        assert (marks.right, marks.out_of) == (count - count // 3, count)

    teacher.return_to_lecture()
    classroom.set_work("exam", level, trees)
    exam = work_of(students[0], 2)
    for question in exam.sheet.questions.questions:
        exam.sheet.enter_answer(question, question.answer_type.show(question.answer))
    exam.hand_in()
    exam.save()
    until_saved(students[0])
    marks = teacher.lab.latest.answered[1].marks
    assert marks.is_finished and marks.answered == marks.right == marks.out_of > 0
    assert exam.grading.score == f"{marks.right}/{marks.out_of}"


def test_the_table_puts_the_stuck_first_and_the_files_say_what_to_teach_again(classroom):
    teacher = classroom.host()
    ada, bo, cy, _di = (classroom.join(name) for name in ("Ada", "Bo", "Cy", "=Di()"))
    classroom.set_work("round", "everything")
    answer_round(ada, work_of(ada, 1))
    answer_round(bo, work_of(bo, 1), MissesDeepCuts)
    answer_round(cy, work_of(cy, 1), PassesUp, count=3)
    count = len(ada.work.round.questions)
    bos_right = sum(not result.is_error for result in bo.work.round.results)
    assert bos_right < count

    _heading, *rows = report.table_cells(teacher.lab, {1, 2, 3, 4}, time.time() + 6 * 60)
    assert [(row[0].split()[0], *row[1:]) for row in rows] == [
        ("=Di()", "none", "", "6 min", ""),
        ("Cy", f"3 of {count}", "3", "6 min", ""),
        ("Bo", f"{count} of {count}", str(bos_right), "", "missing a deep cut"),
        ("Ada", f"{count} of {count}", str(count), "", ""),
    ]

    classroom.end()
    table = {row["student"]: row for row in table_of(classroom)}
    assert list(table) == ["'=Di()", "Ada", "Bo", "Cy"]
    assert table["Bo"]["round_1_right"] == table["Bo"]["right"] == str(bos_right)
    assert table["Bo"]["repeated_mistake"] == "missing a deep cut"
    assert [row["round_1_finished"] for row in table.values()] == ["no", "yes", "yes", "no"]
    [summary] = Path().glob("*-summary.txt")
    assert "answers fit:\n- missing a deep cut: 1 student." in summary.read_text()
    assert "Bo" not in summary.read_text() + teacher.exit_message()
    private_files = [*Path().glob(f"{classroom.name}*"), *Path().glob("state/**/*.jsonl")]
    assert [stat.S_IMODE(path.stat().st_mode) for path in private_files] == [0o600] * 3


def test_an_unfinished_exam_is_marked_as_it_stands(classroom):
    teacher = classroom.host("[[3,5],[2,9]]")
    student = classroom.join("Ada")
    classroom.set_work("exam", "values")
    exam = work_of(student, 1)
    exam.sheet.write((1, VALUE), "3")
    exam.sheet.write((2, VALUE), "9")
    exam.save()
    until_saved(student)
    marks = teacher.lab.latest.answered[1].marks
    assert (marks.answered, marks.right, marks.out_of, marks.is_finished) == (2, 1, 4, False)


def test_answers_from_outside_the_lab_are_not_sent(classroom):
    earlier = Exam()
    earlier.start(example("deep-cut")._replace(about="", credit=""), "cuts")
    earlier.sheet.write((0, VALUE), "77")
    earlier.save()
    teacher = classroom.host()
    student = classroom.join("Ada")
    classroom.set_work("exam")
    assert not work_of(student, 1).sheet.written
    assert not teacher.lab.latest.answered
    assert Exam().unfinished() == "Level cuts, with 1 filled in."


@pytest.mark.parametrize("keeps_own_files", [True, False])
def test_a_student_who_joins_again_has_their_answers_once(classroom, monkeypatch, keeps_own_files):
    classroom.host()
    student = classroom.join("Ada")
    classroom.set_work("round")
    answer_round(student, work_of(student, 1), count=2)
    student.close()
    if not keeps_own_files:
        monkeypatch.setenv("XDG_STATE_HOME", str(Path("elsewhere").resolve()))
    again = classroom.join("ada", takes_seat=True)
    assert again.scene is work_of(again, 1)
    assert again.work.round.score == "2/2"
    answer_round(again, again.work, count=1)
    [attempt] = History().attempts()
    assert "".join(attempt.marks.values()) == "111"


def test_answers_given_while_the_teacher_is_gone_arrive_even_after_a_restart(classroom):
    classroom.host()
    stays, restarts = classroom.join("Ada"), classroom.join("Bo")
    classroom.set_work("round")
    for student in (stays, restarts):
        answer_round(student, work_of(student, 1), count=1)
    classroom.teacher.close()
    for student in (stays, restarts):
        wait_until(lambda student=student: not student.client.is_connected)
        student.work.round.answer(Careful(student.work.round.question).typed())
        student.work.save()
    restarts.close()
    assert "have not reached the teacher" in restarts.exit_message()

    teacher = classroom.host()
    assert teacher.activity.is_open
    for student in (stays, classroom.join("Bo")):
        until_saved(student)
    assert [latest.marks.right for latest in teacher.lab.latest.answered.values()] == [2, 2]


def test_an_answer_is_not_acknowledged_until_it_is_on_the_disk(classroom, monkeypatch):
    teacher = classroom.host()
    client = classroom.raw_student("Ada")
    classroom.ask()

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as failing:
        failing.setattr("os.fsync", disk_full)
        standing = client.answer(1, 1, texts=["10"])
    assert "saved_revision" not in standing and "cannot write" in standing["problem"]
    assert "No space left" in teacher.problem and "state" not in json.dumps(standing)
    assert client.answer(1, 1, texts=["10"]) == {
        "activity": 1,
        "phase": "open",
        "saved_revision": 1,
    }
    assert not teacher.problem
