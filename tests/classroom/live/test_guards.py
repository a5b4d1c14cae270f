"""What a student, or a host, cannot do to the other end or to the rest of the class."""

import json
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.lab import follow, unused_address
from tests.support.terminal import run, wait_until
from tutor.classroom.live import admission, background, marker, messages
from tutor.classroom.live.addresses import listen_locally, read_network_address
from tutor.classroom.live.admission import RefusedError
from tutor.classroom.live.json_lines import MalformedError, decode, encode
from tutor.classroom.live.messages import Answers, Hello, Update
from tutor.formats.reading import read_received_text
from tutor.system.consent import allow
from tutor.system.errors import TutorError

KEY = "k" * 32


# Who is who


def test_the_first_on_an_account_needs_no_name_until_another_shares_it(classroom):
    teacher = classroom.host()
    first = classroom.join("")
    account = first.seat.label
    with pytest.raises(RefusedError, match="If you share it, type your name"):
        classroom.join("")
    classroom.join("Bo")
    follow(first, lambda: first.seat.needs_name)
    first.give_name("bo")
    follow(first, lambda: "Someone else has joined as bo" in first.status().text)
    first.give_name("  Ada   L ")
    follow(first, lambda: not first.seat.needs_name)
    labels = [student.label for student in teacher.lab.students.values()]
    assert labels == [f"Ada L ({account})", f"Bo ({account})"]
    with pytest.raises(RefusedError, match="Several students share"):
        classroom.join("", takes_seat=True)


def test_a_seat_is_taken_over_only_on_request_and_the_old_copy_gives_up(classroom):
    teacher = classroom.host()
    old = classroom.join("Ada")
    with pytest.raises(RefusedError, match="Ada is in the lab now"):
        classroom.join("ADA")
    new = classroom.join("Ada", takes_seat=True)
    wait_until(lambda: "from somewhere else" in old.status().text)
    assert new.client.is_connected and teacher.connected == {1}


@pytest.mark.parametrize("name", ["a\x1b[2Jb", "x" * 31, "ab\u202ecd", "\ud800"])
def test_a_name_that_is_not_plain_text_is_refused(classroom, name):
    teacher = classroom.host()
    assert classroom.raw().hello(name=name)["asks_for_name"]
    assert not teacher.lab.students


def test_over_the_network_a_student_needs_the_code_and_keeps_their_seat_by_a_key(classroom):
    teacher = classroom.host(listen=True)
    code = teacher.lab.opened.code
    assert teacher.status().text == f"minimax-tutor join {classroom.address} --code {code}"

    def hello(**fields):
        return classroom.raw(classroom.address).hello(**fields)

    assert "code is wrong" in hello(name="Ada", key=KEY)["message"]
    assert hello(code=code, key=KEY)["asks_for_name"]
    ada = classroom.raw(classroom.address)
    seat = ada.hello(code=f"{code[:3].lower()} {code[3:]}", key=KEY, name="Ada")["seat"]
    classroom.ask()
    ada.answer(1, 1, texts=["10"])

    impostor = hello(
        code=code, key="i" * 32, name="Ada", takes_seat=True, student=1, lab_id=seat["lab_id"]
    )
    assert impostor["type"] == "Refusal"
    assert hello(code=code, key=KEY, name="Ada", takes_seat=True)["answers"]["texts"] == ["10"]


def test_a_typed_name_cannot_pass_for_an_account(classroom):
    teacher = classroom.host(listen=True)
    account = classroom.join("").seat.label
    remote = classroom.raw(classroom.address)
    seat = remote.hello(code=teacher.lab.opened.code, key=KEY, name=account, student=1)["seat"]
    assert (seat["student"], seat["label"]) == (2, f"{account} (by code)")


def test_wrong_codes_lock_out_newcomers_for_a_minute_but_not_the_class(classroom, monkeypatch):
    code = classroom.host(listen=True).lab.opened.code

    def hello(code, key, name):
        return classroom.raw(classroom.address).hello(
            code=code, key=key, name=name, takes_seat=True
        )

    assert "seat" in hello(code, KEY, "Ada")
    for _ in range(5):
        assert "code is wrong" in hello("000000", "g" * 32, "Guess")["message"]
    assert "too many wrong codes" in hello(code, "g" * 32, "Guess")["message"]
    assert "seat" in hello(code, KEY, "Ada")
    monkeypatch.setattr(admission, "_MINUTE", 0)
    assert "seat" in hello(code, "g" * 32, "Guess")


def test_a_real_client_comes_back_over_the_network_as_the_same_student(classroom):
    teacher = classroom.host(listen=True)
    for _ in range(2):
        client = classroom.client(read_network_address(classroom.address), teacher.lab.opened.code)
        client.join("Ada")
        client.leave(0)
        wait_until(lambda: not teacher.connected)
    assert len(teacher.lab.students) == 1


def test_without_listen_no_port_is_opened(classroom):
    listeners = classroom.host()._server._listeners
    assert [listener.family for listener in listeners] == [socket.AF_UNIX]


def test_one_account_cannot_fill_the_lab(classroom, monkeypatch):
    monkeypatch.setattr(admission, "MOST_FROM_ONE_ORIGIN", 2)
    classroom.host()
    replies = [classroom.raw().hello(name=name)["type"] for name in "abc"]
    assert replies == ["Update", "Update", "Refusal"]


def test_another_version_is_told_of_both(classroom, monkeypatch):
    classroom.host()
    refusal = classroom.raw().hello(version="9.0, lab protocol 7", name=["any", "shape"])
    assert f"has minimax-tutor {messages.VERSION}, and you have 9.0, lab" in refusal["message"]


def test_a_copy_that_was_in_an_earlier_lab_does_not_slip_into_the_next(classroom):
    classroom.host()
    old_seat = classroom.raw_student("Ada").state["seat"]
    classroom.end()
    teacher = classroom.host()
    refusal = classroom.raw().hello(lab_id=old_seat["lab_id"], student=1)
    assert "has ended" in refusal["message"] and not teacher.lab.students


# What a student can send


def test_a_student_hears_nothing_of_anothers_answers_and_cannot_give_them(classroom):
    teacher = classroom.host()
    ada, bo = classroom.raw_student("Ada"), classroom.raw_student("Bo")
    classroom.ask()
    ada.answer(1, 1, texts=["4321"])
    bo.answer(1, 5, texts=["7"], student=1, marks={"right": 1})
    teacher.reveal()
    bo.until(lambda state: state["standing"]["phase"] == "revealed")
    assert b"4321" not in bo.received and b"Ada" not in bo.received
    latest = teacher.lab.latest.answered
    assert [(entry.marks.choice, entry.marks.right) for entry in latest.values()] == [
        ("4321", 0),
        ("7", 0),
    ]


def test_a_marked_answer_cannot_be_taken_back(classroom):
    teacher = classroom.host()
    client = classroom.raw_student("Ada")
    classroom.set_work("round")
    assert client.answer(1, 1, texts=["y"])["saved_revision"] == 1
    assert "cannot be changed" in client.answer(1, 2, texts=["n"])["problem"]
    teacher.return_to_lecture()
    classroom.set_work("exam")
    assert client.answer(2, 1, is_handed_in=True)["saved_revision"] == 1
    assert "cannot be changed" in client.answer(2, 2, written=[[[], "value", "10"]])["problem"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("question", {"texts": ["rude words"]}),
        ("question", {"texts": []}),
        ("question", {"texts": ["1" * 401]}),
        ("round", {"texts": ["1"] * 50}),
        ("exam", {"written": [[[9, 9], "value", "1"]]}),
        ("exam", {"written": [[[], "../x", "1"]]}),
        ("exam", {"best": [1, 1]}),
    ],
)
def test_answers_that_do_not_fit_are_refused_with_a_reason(classroom, kind, fields):
    teacher = classroom.host()
    client = classroom.raw_student("Ada")
    classroom.ask() if kind == "question" else classroom.set_work(kind)
    assert client.answer(1, 1, **fields)["problem"]
    assert not teacher.lab.latest.answered


PATHS = st.lists(st.integers(0, 2), max_size=4)
TEXTS = st.sampled_from(["", "-", "x", "3", "y", "inf", "<=4", "B", "1/0", "9^9^9", "\ud800", "("])
ANY_ANSWERS = st.builds(
    Answers,
    activity=st.just(1),
    revision=st.just(1),
    texts=st.lists(TEXTS | st.none(), max_size=4),
    hinted=st.lists(st.integers(0, 50), max_size=2),
    written=st.lists(st.tuples(PATHS, st.sampled_from(["value", "α", "edge"]), TEXTS), max_size=3),
    struck=st.lists(PATHS, max_size=2),
    best=st.none() | PATHS,
    says_nothing_is_skipped=st.booleans(),
    is_handed_in=st.booleans(),
)


@pytest.mark.parametrize("kind", ["question", "round", "exam"])
def test_any_well_formed_answers_are_marked_or_refused(classroom, kind):
    teacher = classroom.host("[[[1,2],[3,4]],[[5,6],[7,8]]]")
    classroom.ask() if kind == "question" else classroom.set_work(kind, "everything")
    work = teacher.activity.work

    @given(ANY_ANSWERS)
    def check(answers):
        with suppress(TutorError):
            work.restore(decode(encode(answers), [Answers]))
            marks = work.marks()
            assert 0 <= marks.right <= marks.answered <= marks.out_of

    check()


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["step", "phase", "kind", "activity"]), inner)
    ),
)


@given(st.sampled_from([Answers, Hello, Update]), st.data())
def test_a_line_is_read_as_its_types_say_or_not_at_all(cls, data):
    fields = data.draw(st.dictionaries(st.sampled_from(cls._fields), ANY_JSON))
    with suppress(MalformedError):
        message = decode(json.dumps({"type": cls.__name__, **fields}).encode(), [cls])
        assert decode(encode(message), [cls]) == message
        hash(message)  # nothing in it is a list or a dict of the sender's


@pytest.mark.parametrize(
    "line",
    [
        b'{"type":"Update","step":{"step":30}}\n',
        b'{"type":"Advanced","phase":"revealed","time":1.0}\n',
        b'{"type":"Answers","activity":true}\n',
        b"[" * 50_000 + b"\n",
        b"x" * 200_000,
        b"\xff\xfe\n",
    ],
    ids=["a step", "a reveal", "a wrong type", "deep", "long", "binary"],
)
def test_a_student_who_sends_anything_else_is_dropped_and_nothing_changes(classroom, line, capfd):
    teacher = classroom.host()
    honest, other = classroom.raw_student("Ada"), classroom.raw_student("Bo")
    classroom.ask()
    with suppress(OSError):
        other.socket.sendall(line)
    other.until_closed()
    assert honest.answer(1, 1, texts=["10"])["phase"] == "open"
    assert honest.state["step"] == {"step": 0} and teacher.lecture.workspace.cursor.index == 0
    assert capfd.readouterr().err == ""


def test_a_flood_is_taken_slowly_and_only_up_to_a_limit(classroom, monkeypatch):
    monkeypatch.setattr(marker, "_MOST_BYTES_FROM_A_STUDENT", 2_000)
    teacher = classroom.host()
    flooder, honest = classroom.raw_student("Flood"), classroom.raw_student("Ada")
    classroom.ask()
    flooder.until(lambda state: "activity" in state)
    start = time.monotonic()
    lines = (encode(Answers(1, revision, texts=["3"])) for revision in range(1, 1_001))
    flooder.socket.sendall(b"".join(lines))
    assert honest.answer(1, 1, texts=["10"])["saved_revision"] == 1
    taken = teacher.lab.latest.answered[1].answers.revision
    assert taken <= 2 + 20 * (time.monotonic() - start)
    flooder.until(lambda state: "more than a lab keeps" in state["standing"].get("problem", ""))


def test_a_stalled_student_holds_nobody_up_and_nothing_piles_up_for_them(classroom):
    for name in "ab":  # each is larger than a socket's buffer
        Path(f"{name}.tree").write_text(
            f"minimax-tutor tree 1\ntitle: {name * 400_000}\n\nA max [1]"
        )
    teacher = classroom.host("a.tree", "b.tree")
    stalled, reader = classroom.raw_student("Stalled"), classroom.raw_student("Ada")
    for turn in range(1, 7):
        teacher.lecture.turn_to(turn % 2)
        teacher.catch_up()
        reader.until(lambda state, turn=turn: state["slide"]["title"][0] == "ab"[turn % 2])
    classroom.go_to(5)
    reader.until(lambda state: state["step"]["step"] == 5)
    stalled.until(lambda state: state["step"]["step"] == 5)
    assert len(stalled.received) < len(reader.received) / 2


def test_a_silent_connection_is_dropped(classroom, monkeypatch):
    teacher = classroom.host()
    monkeypatch.setattr(background, "LONGEST_SILENCE", 0.5)
    classroom.raw().until_closed()
    classroom.raw_student("Ada").until_closed()
    wait_until(lambda: not teacher.connected)


# What a host can send


@pytest.mark.parametrize("header", ["game: {}", "game: tictactoe\nevaluate: {}"])
def test_a_tree_from_the_wire_never_leads_to_a_file(header, monkeypatch):
    path = Path("evil.py").resolve()
    path.write_text("open('ran', 'w')")
    allow(str(path))
    looked_for = []
    monkeypatch.setattr("os.path.exists", looked_for.append)
    with pytest.raises(TutorError, match="may not name a file"):
        read_received_text(f"minimax-tutor tree 1\n{header.format(path)}\n")
    assert not looked_for and not Path("ran").is_file()


def false_host(name, *messages_to_send):
    """Answer one student's hello with these messages, in a thread."""
    listener = listen_locally(name)

    def serve():
        with listener, listener.accept()[0] as connection:
            connection.recv(4096)
            connection.sendall(b"".join(json.dumps(m).encode() + b"\n" for m in messages_to_send))
            connection.recv(4096)

    threading.Thread(target=serve, daemon=True).start()


def first_update(**parts):
    seat = {"lab_id": "../../x", "lab_name": "\x1b[2J", "host": "h", "student": 1, "label": "\a"}
    lecture = {"tree": "[3, 5]", "slide": {"title": "\x1b]0;x\a"}, "step": {"step": 10**9}}
    return {"type": "Update", "seat": seat, **lecture, **parts}


def test_a_hosts_text_stays_text_and_names_no_file(classroom):
    activity = {"number": 1, "kind": "question", "tree": "[3, 5]"}
    standing = {"activity": 1, "phase": "open"}
    false_host(classroom.name, first_update(activity=activity, standing=standing))
    status, output, _errors = run("join", classroom.name, "--plain", input=b"3\nq\nq\n")
    assert status == 0 and "What is v at A now?" in output
    assert output.replace("\n", "").isprintable()
    assert [path.parent.name for path in Path().rglob("*.json")] == ["drills"]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (first_update(tree="minimax-tutor tree 1\ngame: /x.py\n"), "may not name a file"),
        (first_update(tree="[3, "), "cannot be opened here"),
        (first_update(step=None), "is not a lab"),
        ({"type": "Refusal", "message": "no\x1b[2J"}, "Error: no?[2J"),
        ("HTTP/1.1 400", "is not a lab"),
    ],
)
def test_a_bad_host_gives_an_error(classroom, message, expected):
    false_host(classroom.name, message)
    status, _output, errors = run("join", classroom.name, "--plain")
    assert status == 2 and expected in errors


def test_work_that_cannot_be_made_leaves_the_lecture_on_show(classroom):
    activity = {"number": 1, "kind": "round", "tree": "[3, 5]", "level": "nonsense"}
    false_host(classroom.name, first_update(activity=activity))
    student = classroom.join("Ada")
    assert student.scene is student.lecture and "does not have" in student.status().text


# The commands


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["present", "--listen", "127.0.0.1:7000"], "needs --share"),
        (["present", "--share", "../week 3"], "cannot be a lab's name"),
        (["present", "--share", "x", "--listen", "7000"], "is not HOST:PORT"),
        (["present", "--share", "x", "--listen", "127.0.0.1:70000"], "from 1 to 65535"),
        (["join", "127.0.0.1:7000"], "Add --code"),
        (["join", "week3", "--code", "ABC"], "Give HOST:PORT"),
    ],
)
def test_a_mistyped_command_says_what_is_wrong(arguments, expected):
    status, _output, errors = run(*arguments, "--plain")
    assert status == 2 and expected in errors


def test_a_lab_that_is_not_there_or_is_there_already(classroom):
    assert "No lab called" in run("join", classroom.name)[2]
    assert "No lab is open at" in run("join", unused_address(), "--code", "ABC")[2]
    classroom.host(listen=True)
    assert "is running already" in run("present", "--share", classroom.name, "--plain")[2]
    errors = run("present", "--share", f"{classroom.name}b", "--listen", classroom.address)[2]
    assert f"Cannot listen on {classroom.address}: Address already in use." in errors
    classroom.join("")
    assert "add --name NAME" in run("join", classroom.name)[2]
