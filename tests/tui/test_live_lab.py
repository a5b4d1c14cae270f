"""Every key and every plain command of a live lab, at both ends."""

import asyncio
import io

import pytest

from tests.support.lab import follow, work_of
from tests.support.pilot import has_ended, run_session, screen_lines, screen_words, settle
from tests.support.sampling import sampled
from tests.support.terminal import PATIENCE
from tutor.plain.console import Console
from tutor.plain.following import LabFollower
from tutor.plain.hosting import run_hosted_lab
from tutor.plain.live_console import LiveConsole
from tutor.render.terminal.glyphs import ASCII, UNICODE
from tutor.session.actions import table
from tutor.session.session import Session

LAB_SECTIONS = [
    table.SHARED_LECTURE,
    table.HOSTED_ACTIVITY,
    table.FOLLOWED_LECTURE,
    table.LAB_POLL,
    table.LAB_ROUND,
    table.LAB_EXAM,
]
# An action; keys, in which * stands for each of its own; and what the screen then says.
TEACHER = [
    ("ask_class", "*", "0 of 1 answered"),
    ("set_work", "* right down left down right enter", "Exam: values, a tree each"),
    ("class_table", "*", "Is the projector off"),
    ("class_table", "* y * *", "Ada ("),
    ("reveal", "v *", "No answers"),
    ("go_on", "v v *", "step 21/35"),
    ("withdraw", "v *", "step 19/35"),
    ("read", "v *", "The totals"),
    ("end_lab", "*", "End the lab, and save its table?"),
]
STUDENT = [
    ("back", "*", "step 18/35"),
    ("next", "left left *", "step 18/35"),
    ("rejoin", "left *", "step 19/35"),
    ("open_work", "ASK escape *", "Does G cut here"),
    ("privacy", "*", "What the teacher sees"),
    ("give_name", "*", "The teacher knows you as Ada"),
    ("leave_work", "ASK *", "step 19/35"),
]
TEACHER_IN_PLAIN = [
    ("ask_class", "*", "0 of 1 answered"),
    ("set_round", "* everything each", "Round: everything, a tree each"),
    ("set_exam", "* this", "Exam: cuts, one tree for all"),
    ("class_table", "*", "Ada ("),
    ("reveal", "ask\n*", "yes (right): 0"),
    ("go_on", "ask\nreveal\n*", "4 ≤ 10  yes: cut"),
    ("withdraw", "ask\n*\nb", "v = min(∞, 4) = 4\nH is worth 4"),
    ("read", "round\n*", "not begun: 1\n>"),
    ("end_lab", "*\nn", "End the lab, and save its table?"),
]
STUDENT_IN_PLAIN = [
    ("back", "*", "H is worth 4"),
    ("next", "*", "not gone any further"),
    ("rejoin", "why B\n*\n*", "You are at the teacher's step"),
    ("open_work", "*", "has set nothing"),
    ("privacy", "*", "You are Ada ("),
    ("give_name", "* Bo", "The teacher knows you as Ada"),
    ("leave_work", "ASK*", "Back to the lecture. Type `answer`"),
]


def action_named(name):
    groups = (table.HOSTING, *table.HOSTED_ACTIVITY.values(), table.FOLLOWING)
    actions = [action for group in (*groups, *table.LAB_POLL.values()) for action in group]
    return next(action for action in actions if action.name == name)


def each_way(rows, field):
    """Return a case for each key or command of each row's action."""
    return [
        (script.replace("*", way), expected)
        for name, script, expected in rows
        for way in getattr(action_named(name), field).split()
    ]


async def shows(pilot, text):
    """Wait until the screen says something."""
    async with asyncio.timeout(PATIENCE):
        while text not in screen_words(pilot):
            await asyncio.sleep(0.01)
            await settle(pilot.app)


def at_the_deep_cut(classroom):
    """Return the sessions of a teacher and a student, just before G cuts."""
    teaching, learning = Session(), Session()
    teaching.lab = classroom.host()
    classroom.go_to(18)
    classroom.join("Ada", learning)
    return teaching, learning


@pytest.mark.parametrize(("script", "expected"), sampled(each_way(TEACHER, "keys"), every=9))
async def test_each_of_the_teachers_keys(classroom, script, expected):
    teaching, _learning = at_the_deep_cut(classroom)
    async with run_session(teaching) as pilot:
        await pilot.press(*script.split())
        await shows(pilot, expected)


@pytest.mark.parametrize(("script", "expected"), sampled(each_way(STUDENT, "keys"), every=6))
async def test_each_of_a_students_keys(classroom, script, expected):
    _teaching, learning = at_the_deep_cut(classroom)
    async with run_session(learning) as pilot:
        if script.startswith("ASK"):
            classroom.ask()
            await shows(pilot, "The teacher asks")
        await pilot.press(*script.removeprefix("ASK").split())
        assert expected in screen_words(pilot)


@pytest.mark.parametrize(("script", "expected"), each_way(TEACHER_IN_PLAIN, "plain_commands"))
def test_each_of_the_teachers_commands(classroom, capsys, script, expected):
    teaching, _learning = at_the_deep_cut(classroom)
    run_hosted_lab(Console(io.BytesIO(f"{script}\n".encode()), False), teaching, teaching.lab)
    assert expected in capsys.readouterr().out
    assert not teaching.lab.is_over


@pytest.mark.parametrize(("script", "expected"), each_way(STUDENT_IN_PLAIN, "plain_commands"))
def test_each_of_a_students_commands(classroom, capsys, script, expected):
    _teaching, learning = at_the_deep_cut(classroom)
    if script.startswith("ASK"):
        classroom.ask()
        work_of(learning.lab, 1)
    lines = io.BytesIO(f"{script.removeprefix('ASK')}\n".encode())
    LabFollower(LiveConsole(lines, False), learning, learning.lab).run()
    assert expected in capsys.readouterr().out


def test_in_plain_mode_too_an_exams_marks_wait_for_the_teacher(classroom, capsys):
    _teaching, learning = at_the_deep_cut(classroom)
    classroom.set_work("exam")
    work_of(learning.lab, 1)
    LabFollower(LiveConsole(io.BytesIO(b"hand\ny\nanswer\n"), False), learning, learning.lab).run()
    output = capsys.readouterr().out
    assert "Handed in." in output and "Score" not in output and "should be" not in output
    classroom.teacher.reveal()
    follow(learning.lab, lambda: learning.lab.scene is learning.lab.work)
    LabFollower(LiveConsole(io.BytesIO(), False), learning, learning.lab).run()
    assert "Your marks:\nScore 0/" in capsys.readouterr().out


def test_no_action_of_the_lab_is_left_untested_and_each_fits_the_help():
    own = [*table.HOSTING, *table.WHILE_THE_CLASS_ANSWERS]
    own += [action for action in table.FOLLOWING if action.name not in table_names(table.LOOKING)]
    assert {action.name for action in own if action.keys} <= {row[0] for row in TEACHER + STUDENT}
    in_plain = {row[0] for row in TEACHER_IN_PLAIN + STUDENT_IN_PLAIN}
    assert {action.name for action in own if action.plain_commands} <= in_plain
    for sections in LAB_SECTIONS:
        actions = table.actions_in(sections)
        keys = [key for action in actions if not action.when for key in action.keys.split()]
        assert len(keys) == len(set(keys))
        assert max(len(action.help) for action in actions if action.is_on_screen) < 27


def table_names(actions):
    return {action.name for action in actions}


async def test_a_typed_yes_is_one_answer_and_nothing_is_said_of_it_until_the_reveal(classroom):
    _teaching, learning = at_the_deep_cut(classroom)
    async with run_session(learning) as pilot:
        classroom.ask()
        await shows(pilot, "The teacher asks")
        await pilot.press("n", "o", "enter", "y", "e", "s", "enter")
        await shows(pilot, "The teacher has your answer: yes")
        assert not {"Right.", "α=10", "╳"} & set(screen_words(pilot).split())
        classroom.teacher.reveal()
        await shows(pilot, "Revealed: right")
        await pilot.press("n")
        assert learning.lab.work.choice == "yes"
        classroom.teacher.return_to_lecture()
        classroom.teacher.catch_up()
        await shows(pilot, "step 21/35")


async def test_the_first_on_a_shared_account_is_asked_for_a_name(classroom):
    teacher = classroom.host()
    learning = Session()
    classroom.join("", learning)
    async with run_session(learning) as pilot:
        classroom.join("Bo")
        await shows(pilot, "Your name:")
        await pilot.press(*"[/]Ada", "enter")
        await shows(pilot, "[/]Ada (")
    teaching = Session()
    teaching.lab = teacher
    async with run_session(teaching) as pilot:
        await pilot.press("t", "y")
        assert "[/]Ada (" in screen_words(pilot)


async def test_a_student_who_wanders_off_from_an_exam_finds_the_lab_again(classroom):
    _teaching, learning = at_the_deep_cut(classroom)
    classroom.set_work("exam")
    work_of(learning.lab, 1)
    async with run_session(learning) as pilot:
        await pilot.press("H", "y", "a")
        await shows(pilot, "its marks are not out yet")
        classroom.teacher.reveal()
        await shows(pilot, "Score 0/")
        await pilot.press("n", "c", "enter", "f5", "f1", "f1")
        await shows(pilot, "Exam: cuts")
        assert learning.lab.work.is_over and not has_ended(pilot.app)


@pytest.mark.parametrize(
    ("size", "glyphs"), sampled([((56, 16), ASCII), ((80, 24), UNICODE), ((160, 50), UNICODE)], 3)
)
async def test_many_different_answers_fit_the_projected_screen(classroom, size, glyphs):
    teaching = Session()
    teaching.lab = classroom.host()
    classroom.ask()
    for number in range(12):
        student = classroom.join(f"s{number}")
        work_of(student, 1).answer(str(number))
        follow(student, lambda student=student: student.is_work_saved)
    async with run_session(teaching, size, glyphs) as pilot:
        await pilot.press("right")
        lines = screen_lines(pilot)
        assert len(lines) == size[1] and "1 of 12 right" in screen_words(pilot)
        bars = [line.strip("|│ ").split() for line in lines if "█" in line or "#." in line]
        assert bars[0][1] == "10" and bars[-1][0] == "other"
        assert sum(int(next(w for w in bar[2:] if w.isdigit())) for bar in bars) == 12
