"""Whole labs of real processes on ptys: other accounts, OpenSSH, and being killed."""

import csv
import os
import pwd
import shlex
import shutil
import signal
import subprocess
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from tests.support.lab import RawClient, unused_address, unused_name
from tests.support.terminal import TUTOR, Terminal, wait_until
from tutor.classroom.live.lab import Lab

RIGHT = "\x1b[C"
LEFT = "\x1b[D"


def own_state(name):
    return {"XDG_STATE_HOME": str(Path(name).resolve())}


def rows_of_table():
    [path] = Path().glob("*.csv")
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


@pytest.fixture
def as_account():
    """Yield a function that runs the tutor on a pty as a system account, with a home of its own."""
    # Python and the tutor may be in root's home, so the account is allowed to read files.
    setpriv = ["setpriv", "--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    if os.getuid() or not shutil.which("setpriv") or subprocess.call([*setpriv, "true"]):
        pytest.skip("needs root and setpriv, to run a process as another account")
    with ExitStack() as cleanup:

        def start(account, *arguments):
            home = cleanup.enter_context(TemporaryDirectory())
            user = pwd.getpwnam(account)
            os.chown(home, user.pw_uid, user.pw_gid)
            switch = [*setpriv, f"--reuid={user.pw_uid}", "--regid=65534", "--clear-groups"]
            environment = {"HOME": home, "XDG_STATE_HOME": home, "USER": "root", "LOGNAME": "root"}
            return cleanup.enter_context(
                Terminal(*arguments, command=[*switch, *TUTOR], env=environment)
            )

        yield start


def test_two_other_accounts_follow_answer_and_are_known_by_the_kernel(as_account):
    name = unused_name()
    with Terminal("present", "deep-cut", "--share", name) as teacher:
        teacher.expect(f"join {name}")
        on_screen = as_account("www-data", "join", name).expect("The account root is hosting")
        in_plain = as_account("daemon", "join", name, "--plain").expect("Nothing else is sent")
        teacher.expect("2 here").send("c" + LEFT * 2).expect("step 19/35")
        on_screen.expect("step 19/35").send(LEFT).expect("stepped away").expect("step 18/35")
        on_screen.send("r").expect("step 19/35")
        in_plain.expect("β = min(20, 4) = 4")

        teacher.send("v").expect("0 of 2 answered")
        on_screen.expect("Does G cut here").send("n").expect("The teacher has your answer: no")
        in_plain.expect("Does G cut here").send("yes\n").expect("The teacher has your answer: yes")
        teacher.expect("2 of 2 answered").send(RIGHT).expect('fits "missing a deep cut"')
        assert b"www-data" not in teacher.received and b"daemon" not in teacher.received
        on_screen.expect("There is a cut here")
        in_plain.expect("The class: 1 of 2 right")
        teacher.send("ty").expect("www-data").send("t")

        assert teacher.send("q").expect("End the lab").send("y").status() == 0
        on_screen.expect("The lab has ended")
        assert in_plain.expect("The lab has ended").send("q\nq\n").status() == 0
    rows = [(row["account"], row["question_1_answer"], row["right"]) for row in rows_of_table()]
    assert rows == [("daemon", "yes", "1"), ("www-data", "no", "0")]


@pytest.mark.slow
def test_another_account_that_takes_the_labs_name_is_sent_nothing(as_account):
    name = unused_name()
    with Terminal("present", "--share", name) as teacher:
        teacher.expect(f"join {name}")
        student = as_account("www-data", "join", name).expect("hosted by root")
        assert as_account("daemon", "present", "--share", name).expect("account root").status() == 2
    student.expect("not connected")
    impostor = as_account("daemon", "present", "tie", "--share", name).expect("0 here")
    assert "not connected" in student.drain(2.5).text and "0 here" in impostor.drain().text
    impostor.process.kill()
    impostor.process.wait()
    with Terminal("present", "--share", name):
        student.expect("hosted by root")


@pytest.mark.slow
def test_over_openssh_the_teacher_and_a_student_both_drop_and_come_back(ssh, tmp_path):
    name = unused_name()

    def log_in(who, *arguments):
        tutor = ["env", "LC_ALL=C.UTF-8", f"XDG_STATE_HOME={tmp_path}/{who}", *TUTOR, *arguments]
        return Terminal(f"cd {tmp_path}; exec {shlex.join(tutor)}", command=ssh)

    present = ("teacher", "present", "deep-cut", "--share", name)
    with log_in(*present) as teacher:
        teacher.expect(f"join {name}").send(RIGHT * 3).expect("step 4/35")
        with log_in("student", "join", name) as student:
            student.expect("step 4/35")
            teacher.send("x").expect("Set the class").send("jj" + RIGHT * 2 + "\r")
            student.expect("Question 1 of").send("n").expect("score 1/1")
            teacher.send("ty").expect("1 of 10")
            teacher.process.kill()
            student.expect("not connected").send("y").expect("Question 2 of").expect("score 1/2")
            wait_until(lambda: list(Path().glob("*-summary.txt")))
    with log_in(*present) as teacher:
        teacher.expect("Resumed the lab").send("ty").expect("1 of 10")
        with log_in("student", "join", name) as student:
            student.expect("score 1/2")
            teacher.expect("2 of 10").send("t" + RIGHT + "y" + RIGHT).expect("step 4/35")
            student.expect("step 4/35")
            assert teacher.send("qy").status() == 0
    assert [(row["answered"], row["right"]) for row in rows_of_table()] == [("2", "1")]


@pytest.mark.slow
@pytest.mark.parametrize("is_suspended", [False, True])
def test_the_same_command_takes_over_from_a_terminal_that_has_hung(is_suspended):
    name = unused_name()
    with Terminal("present", "--share", name) as hung:
        hung.expect(f"join {name}").send(RIGHT * 4).expect("step 5/")
        with Terminal("join", name, env=own_state("student")) as student:
            student.expect("step 5/")
            with Terminal("present", "--share", name) as declined:
                assert declined.expect("resume it here?").send("n\n").status() == 2
            assert hung.process.poll() is None
            if is_suspended:
                hung.process.send_signal(signal.SIGSTOP)
            with Terminal("present", "--share", name) as teacher:
                teacher.expect("resume it here?").send("y\n").expect("step 5/").expect("1 here")
                teacher.send(RIGHT)
                student.expect("step 6/")
            assert hung.status() == (-signal.SIGKILL if is_suspended else 128 + signal.SIGTERM)
            assert is_suspended or hung.is_restored


@pytest.mark.slow
def test_a_plain_teacher_and_a_student_on_the_network_sit_an_exam():
    address = unused_address()
    arguments = ("[[3,5],[2,9]]", "--share", unused_name(), "--listen", address, "--plain")
    with Terminal("present", *arguments, size=(120, 40)) as teacher:
        code = teacher.expect("q ends the lab").text.split("--code ")[1][:6]
        with Terminal("join", address, "--code", code, env=own_state("student")) as student:
            student.expect("Type your name").send("[b]Ada[/]\n").expect("encrypted")
            teacher.send("exam values this\n").expect("0 of 1 finished")
            student.expect("0 of 3 filled").send("3\r2\r3\rbB\rH").expect("Hand it in?").send("y")
            student.expect("Your marks come when")
            teacher.until(lambda: "handed in" in teacher.send("class\n").drain().text)
            teacher.send("\n").expect("4 of the 4 given")
            student.expect("score 4/4").expect("[b]Ada[/] (by code)")
            assert student.received.count(b"no mistakes") == 1
            teacher.send("q\ny\n")
            assert teacher.status() == 0 and student.send("qq").status() == 0
    assert [(row["student"], row["exam_1_right"]) for row in rows_of_table()] == [
        ("[b]Ada[/]", "4")
    ]


def vote_until_stopped(name, student, acknowledged, stop):
    """Keep changing an answer, through any number of dropped connections, and note each receipt."""
    revision = 0
    while not stop.is_set():
        with suppress(OSError, AssertionError):
            client = RawClient(name)
            try:
                client.hello(name=student, takes_seat=True)
                client.until(lambda state: "standing" in state)
                while not stop.is_set():
                    revision += 1
                    client.send("Answers", activity=1, revision=revision, texts=[str(revision)])
                    while client.state["standing"].get("saved_revision") != revision:
                        assert client.read()
                    acknowledged[student] = revision
            finally:
                client.close()
        time.sleep(0.02)


@pytest.mark.parametrize("kills", [2, pytest.param(15, marks=pytest.mark.slow)])
def test_no_acknowledged_answer_is_lost_when_the_host_and_students_are_killed(kills):
    """Eight quick voters and two real students answer, while processes get SIGKILL at random."""
    random = Random(kills)
    name = unused_name()
    acknowledged = {}
    stop = threading.Event()

    def start_host():
        return Terminal("present", "deep-cut", "--share", name).expect(f"join {name}")

    def start_student(student):
        arguments = ("join", name, "--name", student, "--plain")
        return Terminal(*arguments, env=own_state(student)).expect("What is v at A now?")

    def check_journal(receipts):
        lab = Lab(name)
        saved = {
            lab.students[number].name: int(latest.marks.choice)
            for number, latest in lab.latest.answered.items()
        }
        assert all(saved[student] >= answer for student, answer in receipts.items())
        assert len({student.name for student in lab.students.values()}) == len(lab.students)

    with ExitStack() as cleanup:
        host = cleanup.enter_context(start_host())
        host.send("v").expect("What is v at A now?")
        cleanup.callback(stop.set)
        for number in range(8):
            voter = (name, f"v{number}", acknowledged, stop)
            threading.Thread(target=vote_until_stopped, args=voter, daemon=True).start()
        students = {who: cleanup.enter_context(start_student(who)) for who in ("Ada", "Bo")}
        for turn in range(1, kills + 1):
            for who, student in students.items():
                student.send(f"{2 * turn}\n").expect(f"has your answer: {2 * turn}.")
                acknowledged[who] = 2 * turn
                student.send(f"{2 * turn + 1}\n")  # this one may or may not get through
            victim = random.choice([*students, None])
            if victim:
                time.sleep(random.uniform(0, 0.05))
                students[victim].process.kill()
            time.sleep(random.uniform(0, 0.2))
            host.process.kill()
            host.process.wait()
            check_journal(dict(acknowledged))
            host = cleanup.enter_context(start_host())
            if victim:
                students[victim] = cleanup.enter_context(start_student(victim))
        wait_until(lambda: len(acknowledged) == 10)
        check_journal(dict(acknowledged))
